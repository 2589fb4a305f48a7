-- The pictures and sounds of games/door. Every picture is drawn at half its size, and doubled.
package.path = arg[0]:gsub("[^/]*$", "?.lua;", 1) .. package.path
local files, picture, sound = require "lib.files", require "lib.picture", require "lib.sound"

local P = {
  k = "#14121f", n = "#211e36", v = "#2c2947", d = "#41446e", s = "#5b6291", l = "#939cc9",
  w = "#e9ecf5", t = "#36b39a", g = "#217a74", o = "#f09a3e", b = "#a85b34", u = "#5e3535",
  r = "#e0485a", y = "#ffdf7a", f = "#f5c9a0", c = "#62d0ff",
}
local new, sheet, mix = picture.new, picture.sheet, picture.mix
local function art(text) return picture.art(text, P) end

local function frames(count, draw)
  local list = {}
  for index = 1, count do list[index] = draw(index - 1) end
  return sheet(list)
end

-- People

local HERO = art [[
  ...tttttt...
  ..tttttttt..
  ..tttttttt..
  ..gggggggggg
  ..uuffffff..
  ..uffkffkf..
  ..uffkffkf..
  ...fffffff..
  .rrrrrrrrr..
  rr.wwwwww...
  ..fwwwwwwf..
  ..fuuyyuuf..]]
-- Standing, four of running, and in the air.
local LEGS = {
  "...gggggg... ...gg..gg... ...gg..gg... ...bbb.bbb..",
  "...gggggg... ..gg....gg.. .bg.....ggb. .bb.....bb..",
  "...gggggg... ....gggg.... ...bbgg..... .....bbb....",
  "...gggggg... ..ggg..ggg.. .bbg....gg.. ........bbb.",
  "...gggggg... ....gggg.... ....ggbbb... ....bbb.....",
  "...ggggggg.. .bgg....gg.. .bb.....bbb. ............",
}
local function hero(frame)
  local dip = (frame == 2 or frame == 4) and 1 or 0
  return new(12, 16):draw(art(LEGS[frame + 1]), 0, 12):draw(HERO, 0, dip)
end

local SENTRY = art [[
  ....rrrrr.....
  ..rrrrrrrrr...
  .rrfrrrrrrrr..
  .rrrrkkkkkkk..
  .rrrrkkyykyy..
  .rrrrkkkkkkk..
  .urrrrrrrrllll
  .uurrrrrrrssss
  ..uuuuuuuuu...]]
local FEET = {
  "..ss.....ss... ..ss.....ss... .llll....llll.",
  "....ss.ss..... ....ss.lll.... ...llll.......",
}
local function sentry(frame)
  return new(14, 12):draw(SENTRY, 0, 0):draw(art(FEET[frame + 1]), 0, 9)
end

-- Masonry

-- Joints and highlights alone, to lay over a flat color.
local function mortar(x, y)
  local along = (x + y // 8 % 2 * 8) % 16
  if y % 8 == 7 or along == 15 then return P.k .. "48" end
  if y % 8 == 0 then return P.w .. "0c" end
  return ((x + y // 8 % 2 * 8) % 64 // 16 * 3 + y % 32 // 8 * 5) % 7 < 2 and P.k .. "18"
end

local function masonry(width, height, boxes)
  local wall = new(width, height)
  for _, box in ipairs(boxes) do wall:box(box[1], box[2], box[3], box[4], P.s) end
  return new(width, height):paint(function(x, y)
    if wall:get(x, y) == 0 then return nil end
    for _, step in ipairs { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } } do
      local beside_x, beside_y = x + step[1], y + step[2]
      if wall:holds(beside_x, beside_y) and wall:get(beside_x, beside_y) == 0 then return P.l end
    end
    return P.s
  end):paint(function(x, y) return wall:get(x, y) ~= 0 and mortar(x, y) end)
end

-- One repeat of the joints, inside a border.
local function stone()
  return new(66, 34):box(0, 0, 66, 34, P.l):box(1, 1, 64, 32, P.s):paint(mortar)
end

local function arch(width, height, color)
  return new(width, height):disc(width / 2, width / 2, width / 2, color)
    :box(0, width // 2, width, height, color)
end

local function window()
  local glass = arch(14, 24, P.w)
  return arch(18, 28, P.d):paint(function(x, y)
    return glass:get(x - 2, y - 2) ~= 0 and mix(P.k, "#35508a", y // 4 / 6)
  end):dot(5, 9, P.w):dot(12, 6, P.y):dot(13, 17, P.l):box(8, 2, 2, 24, P.d):box(2, 13, 14, 1, P.d)
end

local function room_floor()
  return new(240, 144, P.v):paint(mortar):draw(masonry(240, 144, { { 0, 80, 240, 64 } }), 0, 0)
    :box(163, 80, 10, 9, P.k):draw(window(), 31, 24):draw(window(), 131, 24)
end

-- Ground, its top, the wall behind, a battlement, a shelf, and a window in the wall behind.
local function tiles()
  local function block(color) return new(16, 16, color):paint(mortar) end
  local top = block(P.s):box(0, 0, 16, 1, P.t):draw(art "ggtggggggtgggggg g.gg..g..gg...g.", 0, 1)
  local shelf = new(16, 16):box(0, 0, 16, 3, P.b):box(0, 0, 16, 1, P.o):box(6, 3, 4, 2, P.u)
  local merlon = new(16, 16):box(0, 11, 16, 5, P.d):box(3, 5, 10, 6, P.d):box(3, 5, 10, 1, P.s)
  local lit = block(P.v):draw(arch(6, 11, P.o), 5, 2)
  return sheet { block(P.s), top, block(P.v), merlon, shelf, lit }
end

-- Machines

local function door()
  return new(8, 32, P.u):paint(function(x, y)
    if y < 2 or y > 29 then return P.l end
    return x > 0 and x < 7 and ((x + y) % 8 < 4 and P.o or P.b)
  end)
end

local function switch(on)
  local knob, color = on and 13 or 3, on and P.t or P.r
  return new(16, 16):line(8, 11, knob, 4, P.l):line(7, 11, knob - 1, 4, P.l)
    :disc(knob, 3, 2.3, color):box(2, 10, 12, 5, P.s)
    :box(2, 10, 12, 1, P.w):box(6, 12, 4, 2, color):outlined(P.k)
end

local function crate()
  return new(15, 15, P.u):box(1, 1, 13, 13, P.o):box(3, 3, 9, 9, P.u):box(4, 4, 8, 8, P.b)
    :line(3, 3, 11, 11, P.o):line(3, 11, 11, 3, P.o):box(1, 1, 13, 1, P.y)
end

local function plate(frame)
  local top = frame * 2
  return new(20, 4):box(2, top, 16, 3, frame == 0 and P.r or P.t):box(0, 3, 20, 1, P.w)
end

local function lift()
  return new(48, 6, P.d):box(0, 0, 48, 1, P.w):box(0, 1, 48, 1, P.l)
    :paint(function(x, y) return y > 1 and y < 5 and (x + y) % 8 < 4 and P.y end)
end

local function plank(width)
  return new(width, 4, P.b):box(0, 0, width, 1, P.o):box(0, 3, width, 1, P.u)
    :dot(1, 1, P.w):dot(width - 2, 1, P.w)
end

local function flag(frame)
  local pole = new(16, 24):box(2, 1, 1, 22, P.l):box(0, 22, 5, 2, P.w):dot(2, 0, P.y)
  if frame == 0 then return pole:box(3, 13, 3, 7, P.r):box(3, 13, 5, 3, P.r) end
  for x = 0, 10 do
    local wave = math.floor(math.sin(x * 0.7 - frame * math.pi / 2) * math.min(x / 3, 1) + 0.5)
    pole:box(3 + x, 2 + wave + x // 4, 1, 8 - x // 4 * 2, x < 2 and P.g or P.t)
  end
  return pole
end

local function exit()
  local light = arch(18, 29, P.w)
  return arch(24, 32, P.l):paint(function(x, y)
    if light:get(x - 3, y - 3) ~= 0 then return mix(P.o, "#fff6d0", y // 4 / 7) end
    return y > 11 and y % 5 == 2 and P.s
  end)
end

local TURRET = art [[
  llls........
  lsssffffffw.
  lssrrrrrrrrw
  lssrrrrrrryk
  lssrrrrrrryk
  lssuuuuuuuul
  lsssuuuuuul.
  lddd........]]
local GEM = art "..cwwc.. .ccwccc. cwwccccl cccccccl .lccccl. ..lccl.. ...ll..."
local TORCH = art "llll .bb. .bu. .bu. ssss .uu."

local function spikes()
  return new(16, 8):paint(function(x, y)
    local aside = math.abs(x % 8 - 3.5)
    return aside <= y / 2 + 0.5 and (y < 2 and P.r or x % 8 < 4 and P.w or P.l)
  end)
end

local function lava(frame)
  return new(32, 48):paint(function(x, y)
    local depth = y - 2 - 1.5 * math.sin((x / 32 + frame / 8) * 2 * math.pi)
    return depth >= 0 and (depth < 2 and P.y or depth < 7 and P.o or mix(P.r, P.u, y // 6 / 9))
  end)
end

local function glow()
  return new(48, 48):paint(function(x, y)
    local near = math.max(0, 1 - math.sqrt((x - 23.5) ^ 2 + (y - 23.5) ^ 2) / 24)
    return mix("#ffffff00", "#ffffffff", (math.ceil(near * 5) / 5) ^ 2)
  end)
end

-- Distance

local function sky()
  local night = new(240, 144)
    :paint(function(_, y) return mix(P.k, "#5a4878", (y // 8 / 17) ^ 1.5) end)
  for star = 1, 60 do
    night:dot(star * star * 37 % 239, star * star * star * 11 % 97, star % 4 == 0 and P.w or P.s)
  end
  return night:disc(196, 34, 15, P.w .. "14"):disc(196, 34, 11, P.w):disc(192, 31, 2.5, P.l)
    :disc(200, 38, 2, P.l)
end

local function hills(color, phase)
  return new(240, 120):paint(function(x, y)
    local turn = x / 240 * 2 * math.pi + phase
    local ridge = 38 - 20 * math.abs(math.sin(turn * 1.5)) + 9 * math.sin(turn * 2)
    return y > ridge + 2 * math.sin(turn * 11) and color
  end)
end

local function logo()
  local word = art [[
    oooo...ooo...ooo..oooo.
    oo.oo.oo.oo.oo.oo.oo.oo
    oo.oo.oo.oo.oo.oo.oo.oo
    oo.oo.oo.oo.oo.oo.oooo.
    oo.oo.oo.oo.oo.oo.oo.oo
    oooo...ooo...ooo..oo.oo]]:scaled(4)
  return new(96, 30):paint(function(x, y)
    if word:get(x - 2, y - 2) ~= 0 then return y < 7 and P.y or y < 20 and P.o or P.b end
    return word:get(x - 2, y - 4) ~= 0 and P.u
  end):outlined(P.k)
end

local pictures = {
  hero = hero(0), hero_moves = frames(6, hero), sentry = frames(2, sentry),
  floor = room_floor(), bricks = new(64, 32):paint(mortar), window = window(), tiles = tiles(),
  stone = stone(),
  walls = masonry(240, 144,
    { { 0, 0, 176, 16 }, { 0, 0, 16, 80 }, { 160, 0, 16, 56 }, { 224, 0, 16, 80 } }),
  door = door(), switch_off = switch(false), switch_on = switch(true), crate = crate(),
  plate = frames(2, plate), lift = lift(), plank = plank(16), seesaw = plank(80),
  flag = frames(5, flag), exit = exit(), turret = TURRET, gem = GEM, torch = TORCH,
  spikes = spikes(), lava = frames(8, lava), glow = glow(), logo = logo(),
  sky = sky(), far_hills = hills("#3a3560", 0), near_hills = hills(P.n, 2),
}

-- Sounds

local tone = sound.tone
local function jingle(step, notes)
  return sound.melody({ duty = 0.25, volume = 0.22, cutoff = 4000 }, step, notes):echoed(0.09, 0.3)
end

local sounds = {
  slide = tone { wave = "noise", pitch = 300, seconds = 0.8, fade = 0.3, cutoff = 500 }
    :add(tone { wave = "saw", pitch = 55, to = 70, seconds = 0.8, fade = 0.3, volume = 0.12 }),
  thud = tone { wave = "sine", pitch = 110, to = 40, seconds = 0.3, fade = 2, volume = 0.7 }
    :add(tone { wave = "noise", pitch = 900, seconds = 0.08, volume = 0.25 }),
  jump = tone { pitch = 240, to = 560, seconds = 0.14, duty = 0.25, volume = 0.16 },
  click = tone { pitch = 700, to = 350, seconds = 0.05, volume = 0.18 },
  shot = tone { wave = "saw", pitch = 620, to = 140, seconds = 0.2, volume = 0.2 },
  stomp = tone { pitch = 160, to = 620, seconds = 0.16, volume = 0.22 }
    :add(tone { wave = "noise", pitch = 2000, seconds = 0.15, fade = 2, volume = 0.3 }),
  hurt = tone { pitch = 520, to = 60, seconds = 0.5, vibrato = 2, vibrato_rate = 22, volume = 0.2 },
  gem = jingle(0.05, "e6 b6 -"),
  flag = jingle(0.08, "a4 c5 e5 a5 -"),
  exit = jingle(0.09, "c5 e5 g5 c6 g5 c6 - -"),
  lose = jingle(0.22, "e4 d4 c4 b3 a3 - - -"),
  win = jingle(0.13, "c5 c5 g5 - e5 g5 c6 - b5 c6 d6 - e6 - - - - -"),
}

local theme = sound.music(0.17, {
  { duty = 0.25, volume = 0.13, cutoff = 2200, vibrato = 0.1, echo = 3, notes = [[
    a4 - c5 e5 - d5 c5 b4 | c5 - a4 - - . f4 a4 | g4 - c5 e5 - g5 f5 e5 | d5 - - b4 - . g4 b4 |
    a4 - c5 e5 - a5 g5 e5 | f5 - e5 d5 - c5 d5 f5 | e5 - b4 - g#4 - b4 d5 | c5 - b4 a4 - - . . ]] },
  { wave = "triangle", volume = 0.3, fade = 0.6, notes = [[
    a2 . e3 . a2 a2 e3 . | f2 . c3 . f2 f2 c3 . | c3 . g3 . c3 c3 g3 . | g2 . d3 . g2 g2 d3 . |
    a2 . e3 . a2 a2 e3 . | d3 . a3 . d3 d3 a3 . | e2 . b2 . e2 e2 b2 . | a2 . e3 . a2 . e2 . ]] },
  { wave = "sine", pitch = 120, to = 45, seconds = 0.12, volume = 0.3, notes = "x . . . x . . ." },
  { wave = "noise", pitch = 7000, seconds = 0.04, volume = 0.05, notes = ". . x . . . x x" },
})

local assets = { ["music/theme.wav"] = theme }
for name, half in pairs(pictures) do assets["pictures/" .. name .. ".png"] = half:scaled(2) end
for name, effect in pairs(sounds) do assets["sounds/" .. name .. ".wav"] = effect end
files.save("door", assets)
