-- The cat, and Wren's enemies.
local ink, picture = require "adventure.ink", require "lib.picture"
local sheet = require "adventure.sheet"
local P, new, art = ink.palette, picture.new, ink.art

-- Frames of 16 by 16 from a strip, each on a shadow.
local function standing(text, radius)
  local frames = ink.strip(text)
  for index, frame in ipairs(frames) do
    local shadow = ink.oval(new(16, 16), 8, 14, radius, 2, ink.SHADOW)
    frames[index] = ink.stand(shadow, ink.lined(frame), 1)
  end
  return table.unpack(frames)
end

local sit, flick, step, stride = standing([[
  ......o....o.. ......o....o.. .............. ..............
  ......oi..io.. ......oi..io.. .w......o...o. ........o...o.
  ......oyBoBo.. ......oyBoBo.. .o......oi.io. w.......oi.io.
  ......okooko.. ......oooooo.. o.......oyBoo. o.......oyBoo.
  .w....okooko.. ......kkookk.. o.......okooko o.......okooko
  o.....Bwiiww.. ......Bwiiww.. .oyBoyBoBowiww .oyBoyBoBowiww
  o....oyrrrr... w....oyrrrr... .ooBooBoorrrr. .ooBooBoorrrr.
  o...oyBowyw... o...oyBowyw... .ooooooooowy.. .ooooooooowy..
  Bo.ooBoowww... .o.ooBoowww... .BoBwwwwBoB... .BoBwwwwBoB...
  .BBoooBoBwo... .BBoooBoBwo... oo.B....B.oo.. ..oB....oB....
  ...BBwwwBww... ...BBwwwBww... w..S....S..w.. ..wS....wS....]], 6)

local round, squat, tall = standing([[
  .............. .............. .....pppp.....
  .............. .............. ....pwwppV....
  .....pppp..... .............. ...pwwppppV...
  ...ppwwpppV... .............. ...pwpppppV...
  ..ppwwpppppV.. ....pppppp.... ..pppkppkppV..
  .pppwppppppVV. ..ppwwwppppV.. ..pppkppkpVV..
  .ppppkppkppVV. .ppwwppppppVV. ..ppppppppVV..
  .ppppkppkppVV. ppppkkppkkpVVV ..ppppvvpVVV..
  .VpppppppVVVV. ppppppppppVVVV ...VpppVVVv...
  .VVpppvvVVVVv. VVppppvvVVVVVv ....VVVVVv....
  ..VVVVVVVVvv.. .VVVVVVVVVVvv. ..............]], 7)

local asleep, snoring, high, level, low = standing([[
  .............. .............. p............p .............. ..............
  ....p....p.... .............. pp..p....p..pp .............. ....p....p....
  ....pi..iV.... ....p....p.... pip.pi..iV.pip ....p....p.... ....pi..iV....
  ....ppppVV.... ....pi..iV.... pimpppppVVVmip ....pi..iV.... ....ppppVV....
  ...pkkpVkkV... ....ppppVV.... pimmpypVyVmmip .pppppppVVVVV. ...ppypVyVV...
  ...ppppVVVV... ...pkkpVkkV... .m.mpppVVVm.m. piimpypVyVmiiV ..pmpppVVVmV..
  ...imppVVmm... ..pppppVVVVV.. ....VwVVwv.... pimmpppVVVmmiV .pimVwVVwvmiV.
  ...iimmmimm... ..piimmmimmV.. .....VVvv..... m.m.VwVVwv.m.m .pim.VVvv.miV.
  ....imvvmm.... ...iimvvmmm... .............. .....VVvv..... .pm........mV.
  .....mvvm..... .....mvvm..... .............. .............. ..m........m..
  .....y..y..... .....y..y..... .............. .............. ..............
  .............. .............. .............. .............. ..............]], 4)

local shut, nodding, swollen, spitting = standing([[
  ......cc...... .............. .............. ..c..rrrr..c..
  ..c.rrrrrm.c.. ......cc...... ..c...cc...c.. ...ryrrrrym...
  ...riirrrrm... ..c.rrrrrm.c.. ...rrrrrrrm... ..rrwkwwkwmm..
  ..rrykrrkymm.. ...riirrrrm... .criiirrrrrmc. .crkkkkkkkkmc.
  .crrrrrrrrmmc. ..rrykrrkymm.. .rrikkrrkkrmm. ..rkkkiikkkm..
  ..rkwkwwkwkm.. .crrrrrrrrmmc. .rrrrrrrrrrmm. ..rrwkwwkwmm..
  ...mrrrrmmm... ..rkwkwwkwkm.. .rrirrkkrrimm. ...mrrrrmmm...
  ....mmmmmm.... ...mrrrrmmm... ..mrrrrrrmmm.. H...mmmmmm...h
  .Hh...Gg...hG. ....mmmmmm.... ...mmmmmmmm... hHh...Gg...hGg
  .GHhh.Gg.hhGg. HHhhh.Gg.hhhGg HHhhh.Gg.hhhGg .GHhh.Gg.hhGg.
  ..GGhhGghGGg.. .GGGhhGghGGgg. .GGGhhGghGGgg. ..GGhhGghGGg..
  ....gggggg.... ....gggggg.... ....gggggg.... ....gggggg....]], 6)

local moths = ink.strip [[
  ...y..y... ...y..y...
  ww..CC..ww ....CC....
  wpw.cC.wpw ..w.cC.w..
  wwwwcCwwwS .wpwcCwpS.
  .SwwcCwwS. .wwwcCwwS.
  ..ppcCpp.. ..SpcCpS..
  ..pV..Vp.. ...V..V...]]

-- The Moth Queen is symmetrical, so these are her left halves.
local WING = art [[
  .wwwww..............
  wccppwwww...........
  wcppppppwww.........
  wcppVVVppppww.......
  wppVkkkVpppppw......
  wpVkyyykVpppppw.....
  wpVkywokVppVpppw....
  wpVkyookVpppVpppw...
  .wpVkkkVpppppVVppw..
  .wppVVVpppVVpppVVpw.
  .wcpppppppppVVVppVpw
  ..wcppVVVVppppVVVVVp
  ..wccppppVVVVVVVVVVV
  ...wwccppppVVVVVvvvv
  .....wwwwSSvvvvvvvvv
  ........vvvvVVVVVVVv
  .......wppVVVVVVVVvv
  ......wppppVVVVVvVVv
  .....wppTTppVVvvVVv.
  .....wpTLkTpVvVVVVv.
  .....wpTkkTpVVVVVv..
  .....wppTTppVVVVv...
  ......wpppppVVVv....
  ......wcpppVVSS.....
  .....wcpwwwSS.......
  ....wcpw............
  ....wpw.............
  ....ww..............]]
local QUEEN = [[
  cc.c.......
  .cccc......
  c.cCc.....y
  ..ccC..y..y
  ....CC.yy.y
  ......Cyyyr
  .......oooo
  ......wwwww
  .....wwwwww
  .....kkwwww
  .....w12kww
  .....w112ww
  .....Sw11ww
  ...cc.Swwww
  ..cwwccSwwm
  ..cwwwccSSS
  ..Ccwwwwccw
  ...CcwcwwwC
  ....CCcCcCo
  ....nnVVCoy
  ...nn.VVVoy
  ...n..vVVVo
  ......cCCCC
  ......Vpppp
  ......vVVVV
  ......cCCCC
  .......Vppp
  .......vVVV
  ........cCC
  ........vVV
  .........vV
  ..........v]]

-- The wings are narrowed to `spread` of their width, and their tips are raised by `lift` pixels.
local function queen(eyes, spread, lift, height)
  local frame, width = new(48, 48), math.floor(WING.width * spread)
  local half = new(24, 48):paint(function(x, y)
    local out = (20 - x) / width
    return x <= 20 and WING:get(19 - math.floor(out * 20), y - 13 + height + math.floor(out * lift))
  end):outlined(P.k):draw(ink.lined(art(QUEEN, eyes)), 12, 10 - height)
  ink.oval(frame, 24, 44.5, 13 - height / 2, 3, ink.SHADOW)
  return frame:draw(ink.doubled(half), 0, 0)
end

local STAR = ink.lined(art ".y. ywy .y.")
local function stunned(turn)
  local frame = queen("Sk", 0.9, -7, -1)
  for star = 0, 2 do
    local angle = (star + turn / 3) * 2 * math.pi / 3
    frame:draw(STAR, 21.5 + 12 * math.cos(angle), 6.5 + 3 * math.sin(angle))
  end
  return frame
end

local assets = {}
sheet(assets, "cat", {
  { "idle_right", sit, sit, sit, flick, ms = 350 }, { "walk_right", step, stride, ms = 140 },
})
sheet(assets, "slime", {
  { "idle", round, squat, ms = 400 }, { "walk", squat, round, tall, round, ms = 130 },
})
sheet(assets, "bat", {
  { "idle", asleep, snoring, ms = 700 }, { "walk", high, level, low, level, ms = 80 },
})
sheet(assets, "thorn", {
  { "idle", shut, nodding, ms = 450 }, { "attack", swollen, spitting, ms = 200 },
})
sheet(assets, "moth", {
  { "idle", ink.centred(12, ink.lined(moths[1])), ink.centred(12, ink.lined(moths[2])), ms = 90 },
})
return sheet(assets, "queen", {
  { "idle", queen("mk", 1, 3, 4), queen("mk", 0.85, 0, 5), queen("mk", 0.65, -3, 6),
    queen("mk", 0.85, 0, 5), ms = 110 },
  { "charge", queen("ry", 1, 5, 6), queen("yr", 0.95, 4, 7), ms = 70 },
  { "dive", queen("rr", 0.55, 9, 2), queen("rr", 0.5, 10, 2), ms = 80 },
  { "stunned", stunned(0), stunned(1), stunned(2), ms = 140 },
})
