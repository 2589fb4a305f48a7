-- The icons of what Wren can carry, without their lines. Some lie about in the world too.
local ink = require "adventure.ink"

local icons = {}

icons.coin, icons.coin_turned, icons.coin_edge = table.unpack(ink.strip [[
  ..yyyy.. ..yy.. wy
  .ywwyyo. .wyyo. wy
  ywyooyyo wyoyoB yo
  ywyoyyyo wyoyoB yo
  yyyoyyyo yyoyoB yo
  yyyyyyoo yyyyoB yo
  .oyyyoo. .yyoB. oB
  ..oooo.. ..oB.. oB]])

local HEART = [[
  .222...222.
  23322.22221
  23222222221
  22222222221
  .222222211.
  ..2222211..
  ...22211...
  ....211....
  .....1.....]]
icons.heart, icons.heart_empty = ink.art(HEART, "mrw"), ink.art(HEART, "nvd")

icons.tonic, icons.bread, icons.mushroom, icons.key = table.unpack(ink.strip [[
  ....CB.... ............. ....TTTT.... ..yyyy..
  ....Bb.... ............. ..TTLwTTTt.. .ywyyyo.
  ...wLLS... .....CCCCB... .TLLTTTTwLt. yy....yo
  ....LS.... ...CCcCoCBBb. TTwLTTTTLLtt yy....oo
  ...LLLS... ..CcoBcoBcBBb TTTTTLwTTttt .yyyyoo.
  .LLwLLLSS. .CCoccBccBcBb tTTTTTTTtttt ...yo...
  LwrrrrrrmS CCcoBcoBcBBbb .ttaaaaaatt. ...yo...
  LwirrrrrmS CoccBBBBBBbb. ....wwcC.... ...yoyy.
  LrrrrirmmS CoBcBBBBbbb.. ....wwcC.... ...yoo..
  LrrrrrmmmS BBBBBbbbb.... ...wwccC.... ...yoyy.
  .SmmmmmmS. .bbbbb....... ...wccCC.... ...ooBB.
  ..SSSSSS.. ............. ............ ........]])

icons.lantern, icons.charm, icons.boots, icons.bell = table.unpack(ink.strip [[
  ...CCBB... .CCC....BBB. ..cccccC.... ....rr.rr...
  ..C....B.. C..........B ..CCCCCB.ww. .....rmm....
  ...CBBb... C..........B ...BBBbbwwL. ....yyyo....
  ..CCBBbb.. .C........B. ...BBBbwwL.. ...ywyyyo...
  .CBBBBbbb. ..C......B.. ...BBBbLL... ..ywyyyyoo..
  .Byyyyyob. ...CCyoBB... ...BByyb.... ..ywyyyyoo..
  .Byywyyob. ....yyyo.... ..BBBBbb.... ..yyyyyyoo..
  .Bywwwyob. ...yLwTTo... BCBBBBbb.... ..yyyyyooo..
  .Bywwwyob. ...yLTTto... CBBBBBbb.... .yyyyyyyooB.
  .Boyyyoob. ...yTTtto... BBBBbbbb.... yywyyyyooooB
  CCBBBBbbbb ....otto.... uuuuu.uu.... .BBBbbbbBBB.
  .bbbbbbbb. .....oo..... ............ .....yo.....]])

local STAFF = [[
  .........445.
  ........46455
  ........44455
  ........34553
  .......2133..
  ......21.....
  .....21......
  ....rm.......
  ...rm........
  ..21.........
  .21..........
  33...........]]
icons.staff, icons.iron_staff = ink.art(STAFF, "BCbyow"), ink.art(STAFF, "sSdLlw")

icons.shell = ink.art [[
  ....wwii....
  ..wiwwiwiF..
  .wwiwwiwiiF.
  wiwiwwiwiFiF
  wwiwiwiiFiiF
  iwiwiwiiFiFF
  .iwiiwiFiFF.
  ..iiiwiFFF..
  ....iiFF....
  ...wiiiFF...]]

icons.flame, icons.flame_left, icons.flame_right = table.unpack(ink.strip [[
  ....r... ..r..... ........
  ...rr... ..rr.... .....r..
  ...ror.. ..ror..r ....rr..
  .r.roor. ..roor.. r..ror..
  .rrooor. .rooorr. ..rooor.
  rrooyorr .royoorr .rooyorr
  rooyyoor rooyyoor rooyyoor
  royywyor roywyyor royyyyor
  roywwyor roywwyor roywwyor
  .oywwyo. .oywwyo. .oywwyo.
  ..oyyo.. ..oyyo.. ..oyyo..]])

return icons
