-- Wren and the villagers. Each is drawn from the front, from the back and from the side.
local ink, picture = require "adventure.ink", require "lib.picture"
local sheet = require "adventure.sheet"
local P, new, strip = ink.palette, picture.new, ink.strip

local FACINGS = { "down", "up", "right" }

-- Standing, and the two strides. The ramp is the boots' shade and light, then the legs.
local LEGS = [[
  ...33..33... ...33..33... ...33..33...
  ...21..21... ...21..11... ...11..21...
  ...21..21... ...21....... .......21...]]
local SIDE_LEGS = [[
  ....333..... ...33..33... ...33.33....
  ....122..... ..22....11.. ..11...22...
  ....1222.... ..22....111. ..11...222..]]

local WREN = { legs = "bBn", head = strip [[
  ......oB.... ....oB...... ....oB......
  ..ooooooBB.. ..ooooooBB.. ..oooooooB..
  .ooyyyooooB. .ooyyyooooB. .ooyyyoooooB
  .oyoooooooB. .oyoooooooB. .oyooooooooB
  .oooooBooBB. .ooooooooBB. .oooooooBooB
  BooBofffBBBb BooooooooBBb BoooooBffBf.
  BoBfffffffBb BoooooooBBBb BoooBBfffff.
  bBffkffkffBb bBoBooBoBBbb bBoBFfffkff.
  bBffkffkffbb bBBBoBBBBBbb bBBBFfffkff.
  .bFiffffiFb. .bBbBBBbBbb. .bbBbFfifff.
  ...FffffF... ...bbbbbb... ...bb.Ffff..]], body = strip [[
  ..rrrrrrrm.. ..rrrrrrrm.. .rrrrrrrrm..
  .TTmmrrmmtt. .TTmrrmmmtt. rrmmTTttm...
  .TtTTrmTtat. .TtTrrTttat. m..TTTttt...
  .ftTTmTttaF. .ftTrmTttaF. ...TTfFtt...
  ..TTtttttt.. ..TTtttttt.. ..TTttttt...]] }

local VILLAGERS = {
  keeper = { legs = "ubn", head = strip [[
    ....wwSS.... ....wwSS.... .wwS........
    ....wSSs.... ...wwSSSs... wwSSswwS....
    ..wwwsssSS.. ..wwSSSssS.. wSSswwwwwS..
    .wwwwwwSSSS. .wwwssssSSS. .sswwwwwSSS.
    .wwSffffSSs. .wwwwwwSSSs. .wwwwwSffff.
    .wSffffffSs. .wwwwwSSSSs. .wwwSSfffff.
    .SfLkffkLfs. .SwSwSSSSss. .SwSFbbbLkf.
    .SfLLffLLfs. .SSSSSSSsss. .SSSFfffLLff
    ..FiffffiF.. ..sSsSssss.. ..ssSFfffF..
    ...FffffF... ...FFFFFF... .....FFff...]], body = strip [[
    ..ppVwwVVV.. ..ppppVVVV.. ...pppVVw...
    .ppppyyVVVv. .pppppVVVVv. ..ppppVVVy..
    .pVAppVVavv. .pVAppVVavv. ..pppVVVAa..
    .ffAAVVaaFF. .fAAApVaaaF. ..AVVffAaa..
    ..AAAAAaaa.. ..AAAAAaaa.. ..AAAAAaaa..
    ..AAaAAaaa.. ..AAaAAaaa.. ..AAaAAaaa..
    .AAAaAAaaaa. .AAAaAAaaaa. .AAAaAAaaa..]], hem = 2 },
  trader = { legs = "ubd", head = strip [[
    ....rrrm.... ....rrrm.... ....rrrm....
    ...rFrrmm... ...rFrrmmy.. ..yrFrrmm...
    ..fyyyoooF.. ..fyyyoooo.. ..oyyyooof..
    .ffwffffffF. .ffwffffffF. .ffwfffffff.
    .bffffffffu. .bffffffFFu. .bbbfffffff.
    bbffkffkffuu bbbbffFFbuuu .bbbbFffkff.
    FbffkFFkffuF FbbbbbbbuuuF .bbbFFffkfFF
    .fibbFFbbiF. .ubbbbbuuuu. .ubbFfifbbbF
    .Fbbbffbbuu. .FuuuuuuuuF. ..uuFffbbfb.
    ..FFffffFF.. ..FFFFFFFF.. ....FFffff..]], body = strip [[
    .wwGwwwwgSS. .wwGwwwwgSS. ...wwwwGS...
    wwwGGGGGgSSS wwwwGwwgSSSS ..wwwwwGGg..
    wwSyGGGGysSS wwSwwGgSSsSS ..wwwSSGGGg.
    ffGGGGGGggFF ffGGGhhgggFF ..GGffGGGGg.
    .GGGhhhhGgg. .wwwGwSgSSS. ..SSFFGGGGg.
    ..GGGGGggg.. ..ddddddnn.. ...dddGGgg..]] },
  child = { legs = "mra", head = strip [[
    ...AllAAA... ...AllAAA... ...AllAA....
    ..AllwAAAa.. ..AllAAAAa.. ..AllAAAAa..
    .AAlAAAAAaa. .AAlAAAAAaa. .AAlAAAAAa..
    .aaaaaaaaaa. .AAAAuuAaaa. .aaaaaaallll
    .uuFuFFFuuu. .uuuuuuuuuu. .uuuuuFuFF..
    .uFFkFFkFFu. .ubuuuuuuuu. .uuuuFFFkF..
    .BFFkFFkFFB. .BuuuuuuuuB. .uuuBFFFkFF.
    ..FFFmmFFB.. ..BuuuuuuB.. ..uuBFFFFm..
    ...BFFFBB... ...BBBBBB... ....BBFFF...]], body = strip [[
    ..yyyyyyyo.. ..yyyyyyyo.. ...yyyyyo...
    ..FrrrrrmB.. ..FrrrrrmB.. ...rrFFrm...
    ...yyyyoo... ...yyyyoo... ...yyyyoo...]] },
  fisher = { legs = "ega", head = strip [[
    ....yyyy.... ....yyyy.... ....yyyy....
    ...ywyyyo... ...ywyyyo... ...ywyyyo...
    ..yyyyyyoo.. ..yyyyyyoo.. ..yyyyyyoo..
    .yBBBBBBBBo. .yBBBBBBBBo. .yBBBBBBBByy
    yyyyyyyyyooo yyyyyyyyyooo yyyyyyyyyooo
    .mmFFFFFFmm. yyyyyyyyoooo yoomFFFFFF..
    .rffkffkffm. .oyyyyyoooo. oorrmfffkf..
    .rffkffkffm. .rmoooooomm. .rrmFfffkff.
    .rFiffffiFm. ..rrmrrmmm.. .rmmFffiff..
    .rmFfmmfF... ...mrrrmm... .rm..FFff...]], body = strip [[
    .rrwwwwwSS.. ..wwwrmwSS.. .rrwwwwwS...
    .rmAaAAaAaa. .AAAArmAaaa. .rmAAAAaa...
    .ywwawwawSS. .wwwwrmwSSS. .y.wwwSaa...
    .fAaaaaaaaF. .fAaayyaaaF. ...aaffaa...
    ..AaayaaaA.. ..Aaaaaaaa.. ...Aaaaaa...]] },
  hermit = { legs = "Ffu", head = strip [[
    .....hG..... .....hG..... .hG.........
    ....hhGg.rw. .wr.hhGg.... .GhhhGg.....
    ...hhGGGgcr. .rchhGGGg... ..GhhGGGg...
    ..hhGGGGGg.. ..hhGGGGGg.. ..hhGGGGGgg.
    .hhGeeeeGgg. .hhGGGGGGgg. .hhGGGGeeeg.
    .hGeFFFFegg. .hGGGGGGggg. .hGGGGeFFF..
    .GewwffwwSg. .GGGGGGGggg. .GGGGeffww..
    .GefkffkfFg. .GGGGGGgggg. .GGGgefffkf.
    .GwffFFffSg. .gGGGGggggg. .gGggwfffFFF
    .gwwwwwwSSg. ..eggGggge.. ..gggwwwwwS.]], body = strip [[
    .BbwwSSwSbu. .BBbeggebbu. ..BBbbwwwSS.
    BBbwwwwSSbuu BBBbbeebbbuu ..BBbbbwwS..
    BbBbwwwSbuuu BbBBbbbbbuuu ..BBBbbwwS..
    ffBbbwSbbuFF ffCCCCCCBBFF ..CCffCCw...
    .BBbbwbbbuu. .BBbbbbbbuu. ..BBbbbbbu..
    .BbbubbGbuu. .BbGubbbbuu. .BBbubbGbu..
    .Bb.bbu.buu. .Bb.bbu.buu. .Bb.bbu.bu..]], hem = 2 },
}

-- The person without a line, 12 wide and 20 high. `stride` is 1 for standing, or 2 or 3.
local function figure(person, facing, stride, dip)
  local head, body = person.head[facing], person.body[facing]
  local top = 17 + (person.hem or 0) - body.height
  local legs = strip(facing == 3 and SIDE_LEGS or LEGS, person.legs)[stride]
  return new(12, 20):draw(legs, 0, 17):draw(body, 0, top + (person.hem and 0 or dip))
    :draw(head, 0, top - head.height + dip)
end

local function shadow(size)
  return ink.oval(new(size, size), size / 2, size / 2 + 9, 7, 2.6, ink.SHADOW)
end

local function pose(size, person, facing, stride, dip)
  local body = ink.lined(figure(person, facing, stride, dip))
  return shadow(size):draw(body, size // 2 - 7, size // 2 - 12)
end

-- `draw(facing, stride, dip)` gives a frame.
local function moves(draw)
  local tags = {}
  for facing, name in ipairs(FACINGS) do
    tags[facing] = { "idle_" .. name, draw(facing, 1, 0), draw(facing, 1, 1), ms = 600 }
    tags[facing + 3] = { "walk_" .. name, draw(facing, 2, 1), draw(facing, 1, 0),
      draw(facing, 3, 1), draw(facing, 1, 0), ms = 130 }
  end
  return tags
end

local function staff(foot_x, foot_y, tip_x, tip_y)
  return new(32, 32):line(foot_x, foot_y, tip_x, tip_y, P.C)
    :draw(ink.art ".y. ywo .o.", math.floor(tip_x - 0.5), math.floor(tip_y - 0.5)):outlined(P.k)
end

local function with_staff(body, stick, behind)
  return behind and stick:draw(body, 0, 0) or body:draw(stick, 0, 0)
end

local function carrying(facing, stride, dip)
  local foot, tip = ({ 9, 22, 19 })[facing], ({ 7, 24, 25 })[facing]
  local body = pose(32, WREN, facing, stride, dip)
  return with_staff(body, staff(foot, 23 + dip, tip, (facing == 3 and 14 or 11) + dip), facing == 2)
    :box(facing == 3 and 20 or foot - facing % 2, 18 + dip + facing // 3 * 2, 2, 2, P.f)
end

-- The staff sweeps clockwise through the way that she faces, and leaves a crescent behind it.
local function swing(facing, step)
  local ahead = ({ math.pi / 2, -math.pi / 2, 0 })[facing]
  local turn = ({ -0.9, 0.35, 1.15 })[step]
  local from, to = ({ -1.5, -1.4, -0.3 })[step], turn + 0.15
  local frame = new(32, 32):paint(function(x, y)
    local reach = math.sqrt((x - 15.5) ^ 2 + (y - 15.5) ^ 2)
    local angle = (math.atan(y - 15.5, x - 15.5) - ahead + math.pi) % (2 * math.pi) - math.pi
    local share = (angle - from) / (to - from)
    if share < 0 or share > 1 or reach > 16 or reach < 15.3 - share * (step == 2 and 6 or 3.5) then
      return nil
    end
    return reach > 14 and step < 3 and P.w or reach > 12 and P.y or P.o
  end)
  local across, down = math.cos(ahead + turn), math.sin(ahead + turn)
  local stick = staff(15 + across * 4, 18 + down * 2, 15.5 + across * 12.5, 15.5 + down * 12.5)
  local body = pose(32, WREN, facing, step == 1 and 1 or 2, step == 1 and 0 or 1)
  return frame:draw(with_staff(body, stick, facing == 2 or down < -0.5), 0, 0)
end

local function fainting()
  local head = new(12, 11):draw(WREN.head[1], 0, 0):draw(ink.art "ffffff kkffkk", 3, 7)
  local dazed = { legs = WREN.legs, head = { head }, body = WREN.body }
  local kneeling = ink.lined(new(12, 14):draw(WREN.body[1], 0, 9):draw(head, 0, 0))
  local lying = ink.lined(figure(dazed, 1, 1, 0)):turned()
  return { "fall", pose(32, dazed, 1, 1, 1),
    shadow(32):draw(staff(7, 24, 2, 15), 0, 0):draw(kneeling, 9, 10),
    shadow(32):draw(staff(20, 28, 6, 28), 0, 0):draw(lying, 5, 13), ms = 220 }
end

local wren = moves(carrying)
for facing, name in ipairs(FACINGS) do
  wren[#wren + 1] =
    { "attack_" .. name, swing(facing, 1), swing(facing, 2), swing(facing, 3), ms = 80 }
end
wren[#wren + 1] = fainting()

local assets = sheet({}, "wren", wren)
for name, person in pairs(VILLAGERS) do
  sheet(assets, name, moves(function(...) return pose(24, person, ...) end))
end
return assets
