-- Pictures that maps cut into tiles: houses, furniture, and what lies about on the ground.
local ink, picture = require "adventure.ink", require "lib.picture"
local P, art, new, lined = ink.palette, ink.art, picture.new, ink.lined

local WINDOW = art [[
  .uuuuuuuuuu.
  .uwyyuuyyou.
  .uyyyuuyoou.
  .uuuuuuuuuu.
  .uyyouuooou.
  .uyoouuooou.
  .uuuuuuuuuu.
  GiGhwGGrGhiG
  bBBBBBBBBBBb
  .bbbbbbbbbb.]]
local DOOR = ink.doubled(art([[
  ...sSSS
  .sSSuuu
  .Suu122
  sSu1212
  Su21212
  su21212
  Sukk212
  Su21212
  su21212
  Su21212
  Su21212
  sukk212
  Su21212
  Su11111
  sSSSSSS
  dssssss]], "bB"))
local OPEN_DOOR = new(14, 16):draw(DOOR, 0, 0):box(4, 2, 6, 1, P.k):box(3, 3, 8, 1, P.k)
  :paint(function(x, y)
    return x > 1 and x < 12 and y > 3 and y < 14 and ink.along("kkkuubo", y / 14)
  end)
local CHIMNEY = lined(art "SSSSSSs SkkkkkS SSSSsss .sssdd. .SSdsd. .sssdd. .sdSsd. .sssdd.")
local SHOP_SIGN = lined(art [[
  cccccccccC
  ccccbbcccC
  cccwLLsccC
  ccwrrrrmcC
  ccrrrrmmcC
  cccmmmmccC
  CCCCCCCCCC]], P.u)
local SHINGLE = "34333332 33333332 33333322 23333221 12222211"
local THATCH = "33433343 34333433 33332333 32332332 21221221"

-- A cottage four cells high, with its door in the middle. The last row is its shadow.
local function cottage(cells, pattern, ramp, door)
  local width, roof = cells * 16, art(pattern, ramp)
  local house = new(width, 64):box(3, 34, width - 6, 29, P.c):paint(function(x, y)
    if x < 3 or x > width - 4 or y < 34 or y > 62 then return nil end
    if y > 56 then
      return (y == 57 or y == 60 or (x + y // 3 * 3) % 7 == 0) and P.d or y % 3 == 1 and P.S or P.s
    end
    if x < 5 or x > width - 6 then return x % 2 == 1 and P.B or P.b end
    return y < 42 and P.C or ink.chance(x // 2, y) < 0.05 and P.w
  end):box(3, 38, width - 6, 2, P.u)
  house:paint(function(x, y)
    local inset = math.max(0, (30 - y) // 4) + 1
    if y < 5 or y > 37 or x < inset or x >= width - inset then return nil end
    if y < 8 then return ink.along(ramp, (8 - y) / 4) end
    local color = roof:get((x + (y - 8) // 5 * 4) % 8, (y - 8) % 5)
    local hip = 18 - (y - 8) * 0.55
    if x < hip then return picture.mix(color, ink.along(ramp, 1), 0.4) end
    return picture.mix(color, ink.along(ramp, 0), width - 1 - x < hip and 0.5 or 0)
  end)
  house = house:outlined(P.k):draw(CHIMNEY, width - 30, 1):draw(door, width // 2 - 7, 48)
    :draw(WINDOW, cells * 4 - 8, 44):draw(WINDOW, width - cells * 4 - 4, 44)
  return new(width, 80):box(5, 62, width - 5, 6, ink.SHADOW):draw(house, 0, 0)
end

local function cave_mouth()
  local function arch(x, y, radius)
    return (x - 23.5) ^ 2 + math.min(0, y - 14) ^ 2 < radius ^ 2
  end
  return new(48, 32):paint(function(x, y)
    if arch(x, y, 8.5) then return ink.along("kkkknv", y / 32) end
    if not arch(x, y, 14) then return nil end
    local joint = y > 12 and y % 6 == 1
      or y <= 12 and (x == 20 or x == 27 or x - y == 8 or x + y == 39)
    return joint and P.d or x < 24 and not arch(x, y, 11) and P.S or P.s
  end):outlined(P.k)
end

local WARES = {
  art ".b. .L. rrr wrm rmm", art ".b. .L. lll wlA lAA", art ".... .... .CC. CcCB BBBb",
  art "mm.. mmAA yyAA mmyy mmAA", art "wwww .yy. ywyo yyyo .oo.", art "... .G. hHh hhG .G.",
}

local function shelves(seed)
  local case = new(32, 32):box(1, 2, 30, 29, P.b):box(1, 2, 30, 2, P.C):box(1, 4, 1, 27, P.B)
  for row = 0, 2 do
    case:box(3, 5 + row * 8, 26, 7, P.u):box(2, 12 + row * 8, 28, 1, P.B)
    for place = 0, 4 do
      case:draw(WARES[1 + (seed + row * 2 + place // 2) % #WARES], 4 + place * 5, 7 + row * 8)
    end
  end
  return case:outlined(P.k)
end

local function counter(cells)
  local width = cells * 16
  local bar = new(width, 16, P.k):box(1, 1, width - 2, 7, P.C):box(1, 1, width - 2, 1, P.c)
    :box(1, 8, width - 2, 7, P.b):box(1, 8, width - 2, 1, P.u)
  for x = 3, width - 12, 16 do bar:box(x, 10, 10, 4, P.u):box(x + 1, 11, 9, 3, P.B) end
  return bar:draw(lined(WARES[1]), 20, 0):draw(lined(WARES[2]), 27, 0)
    :draw(art "uuuuuuuuuuu uwwwwCwwwwu uwsswCwsswu uwwwwCwwwwu uuuuuuuuuuu", width - 44, 2)
    :draw(art ".yy... oyyoyy .oo.oo", width - 26, 3)
end

local function rug(width, height)
  return new(width, height):paint(function(x, y)
    local edge = math.min(x - 3, width - 4 - x, y - 2, height - 3 - y)
    if edge < 0 then return y > 1 and y < height - 2 and y % 2 == 0 and P.c end
    if edge < 7 then return edge == 3 and (x + y) % 4 < 2 and P.y or edge == 6 and P.o or P.m end
    local diamond = math.abs((x + 8) % 16 - 7.5) + math.abs(y - height / 2 + 0.5)
    return diamond < 3 and P.y or diamond > 5 and diamond < 8 and P.m or P.r
  end)
end

-- The walls of a room, with a doorway two cells wide in the middle of the front.
local function room(width, height)
  return new(width, height):paint(function(x, y)
    local edge = math.min(x - 32, width - 33 - x, y - 16, height - 17 - y)
    if y >= height - 16 and math.abs(x + 0.5 - width / 2) < 16 then return nil end
    if edge < 0 then return edge < -7 and P.k or ink.along("ubBBbuk", (edge + 7.5) / 7) end
    if y >= 48 then return nil end
    if y > 36 then return (y == 37 or y == 47 or x % 8 == 0) and P.u or y == 38 and P.B or P.b end
    return x % 64 > 29 and x % 64 < 34 and P.b or y < 20 and P.C or P.c
  end)
end

local PILLAR = lined(art [[
  ..wwwwwwSS....
  .wSSSSsSSSSS..
  wSSSSSSsSSSSSs
  SSSSSSSssSSSss
  sSSSSSSSSSSssd
  ssssssssssdddd
  .dddddddddvvv.
  ..ssdsddvdvv..
  ..SSsSssdsdv..
  ..SSsSssdsdv..
  ..SSsSssdsdv..
  ..ppSSssspVv..
  ..pppVwVppVv..
  ..SVppwppVdv..
  ..SSpVwVpsdv..
  ..SpVSssVpdv..
  ..SSsSssdsdv..
  ..SSsSssdsdv..
  ..sdsSssdsdv..
  ..SSddssdsdv..
  ..SSsSdddsdv..
  ..SSsSssdsdv..
  ..STsSssdsdv..
  .STtsSssdsdvd.
  SSSttSSssssddd
  SSSSSSssssdddv
  sssssssddddvvv
  .dddddddvvvvv.]])

-- Five cells long. Its middle two rows are the deck, between rails.
local function bridge()
  local span = new(80, 64):box(8, 52, 64, 6, ink.SHADOW):paint(function(x, y)
    local level = y + math.floor(math.sin(x / 79 * math.pi) * 4)
    if x < 2 or x > 77 or level < 17 or level > 54 then return nil end
    if level > 50 then return level == 54 and P.k or P.u end
    if x % 5 == 2 then return P.b end
    return picture.mix(P.B, P.C, (x % 5 == 3 and 0.4 or 0) + ink.chance((x + 2) // 5, 1) * 0.35)
  end)
  local post = lined(art "ccC CCB CBb CBb CBb CBb CBb CBb Bbb", P.u)
  for _, top in ipairs { 10, 45 } do
    local function level(x) return top - math.floor(math.sin(x / 79 * math.pi) * 4) end
    for x = 2, 77 do span:draw(art "u c B u", x, level(x) + 1) end
    for x = 1, 75, 18 do span:draw(post, x, level(x + 2) - 1) end
  end
  return span
end

local function ring(size)
  return new(size, size):paint(function(x, y)
    local across, down = x + 0.5 - size / 2, y + 0.5 - size / 2
    local reach, turn = math.sqrt(across ^ 2 + down ^ 2), math.atan(down, across) / math.pi * 8
    local band = (size / 2 - reach) // 12
    if band < 0 then return nil end
    if reach < 12 then
      return (across - 4) ^ 2 + (down + 2) ^ 2 > 70 and reach < 10 and P.p or P.v
    end
    local joint = (size / 2 - reach) % 12 < 1 or (turn + band / 2) % 1 * reach < 2.6
    return joint and P.v or picture.mix(P.d, band % 2 == 0 and P.s or P.V, 0.35)
  end)
end

local function tile(text, ramp) return ink.centred(16, art(text, ramp)) end
local function block(text)
  return ink.stand(ink.oval(new(16, 16), 9, 13.5, 7, 2.5, ink.SHADOW), lined(art(text)), 1)
end

local FLOWERS = [[
  .1..........
  121.....1...
  .1.....121..
  .G.G....1...
  .GG...G.G...
  .......GG...
  ...1........
  ..121.......
  ...1........
  ...GG.......]]

local COBBLES = [[
  ..333.......
  .33321..33..
  ..111..3321.
  ........11..
  33..3333....
  11.333321...
  ....1111..3.
  ..........1.]]

return {
  red_house = cottage(5, SHINGLE, "umrF", DOOR),
  thatched_house = cottage(5, THATCH, "bBCc", DOOR),
  hut = cottage(5, THATCH, "egGh", DOOR),
  shop = cottage(7, SHINGLE, "naAl", OPEN_DOOR):draw(SHOP_SIGN, 50, 38),
  cave_mouth = cave_mouth(), pillar = ink.stand(new(16, 32), PILLAR), bridge = bridge(),
  ring = ring(96), room = room(320, 192), shelves = shelves(0), more_shelves = shelves(3),
  counter = counter(10), rug = rug(96, 48), window = ink.stand(new(16, 16), WINDOW, 0),
  doorway = new(32, 16):paint(function(_, y) return picture.mix(P.c .. "00", P.c, y // 4 / 4) end),
  darkness = new(32, 32):paint(function(_, y) return picture.mix(P.k, P.k .. "00", y // 4 / 8) end),
  daisies = tile(FLOWERS, "wy"), poppies = tile(FLOWERS, "ru"):mirrored(),
  bluebells = tile(FLOWERS, "Lw"):mirrored(), buttercups = tile(FLOWERS, "yo"),
  pebbles = tile ".SS...... SSsd..... .dd...Ss. ......dd. ..Ss..... ..dd.....",
  fern = tile "...H...H.. H..G..G... .G.g.G..H. .gG.Gg.G.. ..gGgGGg.. ...ggg....",
  starfish = tile "...o... ..oo... ooyoooF .Fooo.. ..oFoF. .oF..o.",
  seashell = tile ".iwi. iwiwi iwiwF .iiF. .CFC.",
  lily = tile "..hHh..... .hHhiw.... hhh.wiG... .GhhhG.... ..aaa..hH. ......hhhG .......aa.",
  reeds = tile "..b..... ..b...b. b.G...b. b.G.H.G. G.G.G.G. .GG.GG.. .gGgGg.. ..ggg...",
  lichen = tile ".T....... TLT...T.. .t...TLT. .t....t.. ...T..t.. ...t.....",
  rock = block [[
    ...SSSSs....
    ..SwSSSSss..
    .SSSSSSsssd.
    .SSSSssssdd.
    SSSsssdssddd
    SsssssdSsddd
    sssssdsssddd
    .sddddddddd.]],
  stalagmite = block [[
    ...S........
    ...Ss.......
    ..SSd.......
    ..Ssd....S..
    ..Ssdd...Sd.
    .SSsdd..Ssd.
    .Sssdd..Ssd.
    .Sssddv.Sddv
    SSssddvSssdv
    Sssdddvssddv
    .sddvv.ddvv.]],
  stump = block [[
    ..cccccC..
    .cCBBBCcC.
    .cCBcCBCC.
    .BcCCCCCb.
    .BBbBbbbu.
    .BBbBbbuu.
    BBbbBbubuu
    Bb..bb..uu]],
  barrel = block [[
    ..CCCCCC..
    .CbbbbbbB.
    CbBBBBBBbB
    BCbbbbbbBb
    SBCCBBBBbd
    BSSssssddb
    BCBbBBbBbb
    BCBbBBbBbu
    SCBbBBbBbd
    .SSssssdd.
    ..Bbbbbu..]],
  crate = block [[
    cCCCCCCCCCCB
    CBBBBBBBBBBB
    CBBBBBBBBBBB
    CCCCCCCCCCCB
    BBBBBBBBBBBb
    BuuuuuuuBBub
    BubbbbBBbbub
    BubbBBbbbbub
    BuBBbbbbbbub
    BBBBBBBBBBBb
    bbbbbbbbbbbb]],
  fence = tile [[
    ......uuuu......
    .....ucCCBu.....
    uuuuuuCCBbuuuuuu
    CCCCCuCBBbuCCCCC
    BBBBBuCBBbuBBBBB
    uuuuuuCBBbuuuuuu
    .....uCBBbu.....
    uuuuuuCBBbuuuuuu
    BBBBBuCBBbuBBBBB
    uuuuuuCBBbuuuuuu
    .....uBbbbuGG...
    ......uuuuGG....]],
  cobbles = tile(COBBLES, "BCc"),
  grit = tile ".B....cc.. .....cCCB. ......BB.. cc........ BB........ .......B.. ..BBB.....",
  cabbages = new(16, 16, P.b):box(0, 14, 16, 2, P.u):box(0, 0, 16, 1, P.B)
    :draw(lined(art "..hHHh.. .hHwHHG. GhHHHhGG GGhhhGGg .GgGGgg.", P.e), 3, 5),
}
