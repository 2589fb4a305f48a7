-- What Wren finds, opens and breaks, the small effects, and the sheet of items.
local icons, ink = require "adventure.icons", require "adventure.ink"
local picture, sheet = require "lib.picture", require "adventure.sheet"
local P, new, art, lined, strip = ink.palette, picture.new, ink.art, ink.lined, ink.strip

local function standing(thing, color)
  local shadow = ink.oval(new(16, 16), 8, 14, thing.width / 2 + 1.5, 2, ink.SHADOW)
  return ink.stand(shadow, lined(thing, color), thing.height < 14 and 1 or 0)
end

local function floating(thing, color) return ink.centred(16, lined(thing, color)) end

local CHESTS = strip [[
  .............. .yobbbbbbbbyo.
  .............. .youuuuuuuuoB.
  .yyCCCCCCCCyo. .youuuuuuuuoB.
  ywyBBBBBBBByoo .yyyyyyyyoooB.
  yyoBBBBBBBByoB yokkkkkkkkkkoB
  yyobbbbbbbbyoB yokkkkkkkkkkoB
  yyoBBBwyBBByoB youuuuuuuuuuoB
  oooooyyyoooooB yyyyyyyyyooooB
  uuuuuykkouuuuu yobbbykkobbboB
  yoBBByykoBBboB yoBBByykoBBboB
  yobbbboobbbboB yobbbboobbbboB
  yoBBBBBBBBbboB yoBBBBBBBBbboB
  ooBuuuuuuuuoBB ooBuuuuuuuuoBB]]

local SIGN, BUSH, POT, BOULDER = table.unpack(strip [[
  ......CB...... ....hHHh.hh... ............ ....SSSSSs....
  cccccccccccccC ..hHHwHhhHhG.. ...FffffF... ..SSwwSSSSss..
  cCCCCCCCCCCCCB .hHHHHhhHHhGG. ..FfuuuubF.. .SSwSSSSSsssd.
  cCbbCbbbCbbbCB .hHHhhGhhhGrG. ..FFukkubB.. .SSSSSSdssssd.
  BCCCCCCCCCCCCB hhhhirGGGGGGGg ...BFFFBb... SSSSSSsdsssddd
  cCbbbCbbCbCCBb hHhGrmhHhGGgGg ..FFbbbbBb.. SSSSssssdssddd
  cCCCCCCCCCCCCB GhhGGhHhhGGGgg .FffFFFFBBb. SSsssssdSsdddd
  BBBBBBBBBBBBBb GGGGGGhhGGirgg FfwfFFFFBBbb Sssssssssddddv
  ......uu...... gGhhGGGGGgrmgg TTFTTFTtBttb ssssssssdddddv
  ......Bb...... gGGGGgGGggggge FFTFFTFBtBbb dssssssddddvvv
  ......Bb...... .ggGgggggggge. .FFFFFBBBbb. .dddddddddvvv.
  .....GBbG..... ..eggegggeee.. ..BBBBbbbb.. ..vddddvvvvv..]])

local BOWL = art [[
  ..SSSSSSss..
  .SkkkkkkkkS.
  SskubuubukSd
  .SSSSSssssd.
  ..sSssdddv..
  ....sddv....
  ...Sssddv...
  ..Sssssddv..]]
local FLAMES = { icons.flame, icons.flame_left, icons.flame_right }
local function brazier(flame) return standing(BOWL):draw(ink.cropped(flame, 0, 1, 8, 10), 4, -1) end

local GATES = strip [[
  kkkkkkkkkkkkkkkk kkkkkkkkkkkkkkkk
  kSSSSSSSSSSSSssk kSSSSSSSSSSSSssk
  kssddddddddddddk kssddddddddddddk
  kSdkSdkSdkSdkSdk kSdkSdkSdkSdkSdk
  kSdkSdkSdkSdkSdk kSdkskkskkskkSdk
  kSd.Sd.Sd.Sd.Sdk kSdkk..k..k.kSdk
  kSSSSSyyyoSSSSdk kSdk........kSdk
  ksddddykkodddddk kSdk........kSdk
  kSdkSdyykoSdkSdk kSdk........kSdk
  kSdkSdoooBSdkSdk kSdk........kSdk
  kSd.SdkkkkSd.Sdk kSdk........kSdk
  kSSSSSSSSSSSSsdk kSdk........kSdk
  ksdddddddddddddk kSdk........kSdk
  kSdkSdkSdkSdkSdk kSdk........kSdk
  kSdkskkskkskkSdk kSdk.k..k..kkSdk
  kkkkk..k..k.kkkk kkkk........kkkk]]

local PLATES = strip [[
  wSSSSSSSSSSs nnnnnnnnnnnn
  SSSSSssSSSSs nddddddddddd
  SSSSsSSsSSSs nddddTTdddds
  SSSsSSSSsSSs ndddTddTddds
  SSSsSSSSsSSs nddTdLLdTdds
  SSSSsSSsSSSs nddTdLLdTdds
  SSSSSssSSSSs ndddTddTddds
  ssssssssssss nddddTTdddds
  dddddddddddd ndddddddddds
  vvvvvvvvvvvv ddssssssssss]]

local function puff(reach, radius)
  local cloud = new(16, 16)
  for ball = 0, 4 do
    local angle = ball * 2 * math.pi / 5 - 1.2
    local x, y = 8 + reach * math.cos(angle), 8 + reach * math.sin(angle)
    cloud:disc(x, y, radius, P.S):disc(x - 0.5, y - 0.6, radius - 0.6, P.w)
  end
  return cloud
end

local SPARKLES = strip [[
  ....... ....... ...y... y.....y
  ....... ...y... ...w... .......
  ...y... ...w... ..yww.. .......
  ..ywy.. .ywwwy. ywwwwwy ...w...
  ...y... ...w... ..wwy.. .......
  ....... ...y... ...w... .......
  ....... ....... ...y... y.....y]]
local SHOTS = strip [[
  ..cC.. ...... ..pp.. .p..p.
  .cCBb. .cCCB. .pwwp. ppwwpp
  .CCBb. cCCBBb pwwwwp .wwww.
  .CBBb. CBBBbb pwwwwp .wwww.
  .BBbb. .Bbbb. .pwwp. ppwwpp
  ..bb.. ...... ..pp.. .p..p.]]
local TALK = lined(art [[
  .wwwwwwwww.
  wwwwwwwwwww
  wwvwwvwwvww
  wwwwwwwwwww
  .SSwwwSSSS.
  ...wS......
  ...S.......]])

local function glowing(radius)
  return new(16, 16):disc(8, 8, radius, P.L .. "50"):draw(floating(icons.mushroom, P.e), 0, 0)
end

local function each(name, ms, draw, list)
  local tag = { name, ms = ms }
  for index, entry in ipairs(list) do tag[index + 1] = draw(entry) end
  return tag
end

local function bobbing(name, thing)
  return each(name, 380, function(gap) return ink.stand(new(16, 16), thing, gap) end, { 2, 3 })
end

local assets = sheet({}, "things", {
  { "chest_closed", standing(CHESTS[1]) }, { "chest_open", standing(CHESTS[2]) },
  { "sign", standing(SIGN) }, { "bush", standing(BUSH) }, { "pot", standing(POT) },
  each("coin", 110, floating, { icons.coin, icons.coin_turned, icons.coin_edge,
    icons.coin_turned:mirrored() }),
  bobbing("heart", lined(icons.heart)),
  each("mushroom", 240, glowing, { 6, 7.2, 8.4, 7.2 }),
  each("seed", 90, floating, { SHOTS[1], SHOTS[2] }),
  each("dust", 90, function(shot) return floating(shot, P.v) end, { SHOTS[3], SHOTS[4] }),
  each("flame", 120, function(flame) return floating(flame, P.m) end, FLAMES),
  { "brazier_off", standing(BOWL) }, each("brazier_on", 120, brazier, FLAMES),
  { "gate_closed", GATES[1] }, { "gate_open", GATES[2] }, { "boulder", standing(BOULDER) },
  { "plate_up", floating(PLATES[1]) }, { "plate_down", floating(PLATES[2]) },
  { "puff", puff(1.5, 2.6), puff(3.6, 3.4), puff(5.4, 2.4), puff(6.6, 1.3), ms = 70 },
  each("sparkle", 90, function(star) return ink.centred(16, star) end, SPARKLES),
  bobbing("talk", TALK),
})

local items = {}
for name in ([[coin heart heart_empty tonic bread mushroom key lantern staff iron_staff charm boots
  flame bell shell]]):gmatch("%S+") do
  items[#items + 1] = { name, floating(icons[name]) }
end
return sheet(assets, "items", items)
