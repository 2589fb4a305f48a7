-- Writes the pictures and sounds of games/starmaze: lua5.4 scripts/assets/starmaze.lua [FOLDER]
-- Each picture is neon: figures given by their distance from a pixel, lit along their edges.
package.path = arg[0]:gsub("[^/]*$", "", 1) .. "?.lua;" .. package.path
local files, picture, sound = require "lib.files", require "lib.picture", require "lib.sound"

local NIGHT, SLATE, BLUE, CYAN, WHITE = "#060818", "#1a2456", "#3f7bff", "#5fe6ff", "#eaf6ff"
local GOLD, GREEN, PINK, ORANGE = "#ffd24a", "#5dffa0", "#ff4f8b", "#ff9440"

local function faded(color, share)
  return picture.mix(color, color, 0) & ~255 | math.floor(255 * math.max(0, math.min(share, 1)))
end

-- A figure is a function that gives a point's distance from its edge, negative inside.

local function circle(radius)
  return function(x, y) return math.sqrt(x * x + y * y) - radius end
end

-- Through the points x1, y1, x2, y2 and so on.
local function stroke(points)
  return function(x, y)
    local nearest = math.huge
    for index = 1, #points - 3, 2 do
      local px, py = x - points[index], y - points[index + 1]
      local dx, dy = points[index + 2] - points[index], points[index + 3] - points[index + 1]
      local along = math.max(0, math.min(1, (px * dx + py * dy) / (dx * dx + dy * dy)))
      nearest = math.min(nearest, (px - dx * along) ^ 2 + (py - dy * along) ^ 2)
    end
    return math.sqrt(nearest)
  end
end

local function polygon(points)
  table.move(points, 1, 2, #points + 1)
  local edge = stroke(points)
  return function(x, y)
    local sign = 1
    for index = 1, #points - 3, 2 do
      local x1, y1, x2, y2 = table.unpack(points, index, index + 3)
      if (y1 > y) ~= (y2 > y) and x < x1 + (y - y1) / (y2 - y1) * (x2 - x1) then sign = -sign end
    end
    return sign * edge(x, y)
  end
end

local function add_polar(points, angle, radius)
  points[#points + 1] = radius * math.cos(angle)
  points[#points + 1] = radius * math.sin(angle)
end

-- Its corners take turns at two radii.
local function star(corners, outer, inner)
  local points = {}
  for corner = 1, corners do
    add_polar(points, 2 * math.pi * corner / corners, corner % 2 == 0 and outer or inner)
  end
  return polygon(points)
end

local function thickened(figure, by)
  return function(x, y) return figure(x, y) - by end
end

-- Each part is { figure, color }, with perhaps a `fill`, a line `width` and the reach of its
-- `glow`. The origin is the picture's centre.
local function neon(width, height, parts)
  -- Clear pixels have the glow's hue, or smoothing would darken the edges.
  local result = picture.new(width, height, faded(parts[1][2], 0))
  for _, part in ipairs(parts) do
    local figure, color, half = part[1], part[2], (part.width or 2) / 2
    local core = picture.mix(color, WHITE, 0.35)
    result:paint(function(x, y)
      local distance = figure(x + 0.5 - width / 2, y + 0.5 - height / 2)
      local away = math.abs(distance)
      if part.fill and distance < 0.5 then result:dot(x, y, faded(part.fill, 0.5 - distance)) end
      if part.glow and away < part.glow then
        result:dot(x, y, faded(color, 0.55 * (1 - away / part.glow) ^ 2))
      end
      return half > 0 and faded(core, half + 0.5 - away)
    end)
  end
  return result
end

local function shaded(color) return picture.mix(NIGHT, color, 0.25) end

-- The facets slide by one place over the frames, so that the stone seems to turn.
local function jewel()
  local frames = {}
  for frame = 0, 7 do
    local parts = {
      { polygon { -10, -15, 10, -15, 19, -5, 0, 19, -19, -5 }, GOLD, fill = "#a8680f", glow = 12 },
      { stroke { -19, -5, 19, -5 }, GOLD, width = 1.5 },
    }
    for facet = 0, 2 do
      local x = math.cos((facet + frame / 8) * math.pi / 3)
      parts[#parts + 1] = { stroke { 10 * x, -15, 19 * x, -5, 0, 19 }, GOLD, width = 1.5 }
    end
    frames[frame + 1] = neon(64, 64, parts)
  end
  return picture.sheet(frames)
end

local function gate()
  local parts = { { circle(52), WHITE, glow = 14, width = 3 } }
  for blade = 1, 6 do
    local points = {}
    for step = 0, 8 do add_polar(points, blade * math.pi / 3 - step * 0.16, 20 + step * 3.3) end
    parts[#parts + 1] = { stroke(points), WHITE, glow = 6 }
  end
  return neon(136, 136, parts)
end

-- Strokes on a grid of 2 by 4.
local LETTERS = {
  S = { { 2, 0, 0, 0, 0, 2, 2, 2, 2, 4, 0, 4 } },
  T = { { 0, 0, 2, 0 }, { 1, 0, 1, 4 } },
  A = { { 0, 4, 0, 0, 2, 0, 2, 4 }, { 0, 2.4, 1.2, 2.4 } },
  R = { { 0, 4, 0, 0, 2, 0, 2, 2, 0.8, 2, 2, 4 } },
  M = { { 0, 4, 0, 0, 2, 0, 2, 4 }, { 1, 0, 1, 2.4 } },
  Z = { { 0, 0, 2, 0, 0, 4, 2, 4 } },
  E = { { 2, 0, 0, 0, 0, 4, 2, 4 }, { 0.8, 2, 2, 2 } },
}

local function logo()
  local letters = {}
  for letter in ("STARMAZE"):gmatch(".") do
    local strokes = {}
    for index, grid in ipairs(LETTERS[letter]) do
      local points = {}
      for at, value in ipairs(grid) do
        points[at] = at % 2 == 1 and (value - 1) * 25 or (value - 2) * 18
      end
      strokes[index] = stroke(points)
    end
    local function figure(x, y) return math.min(strokes[1](x, y), strokes[#strokes](x, y)) end
    local color = #letters < 4 and GOLD or CYAN
    letters[#letters + 1] = neon(82, 108, { { figure, color, width = 6, glow = 16 } })
  end
  return picture.sheet(letters)
end

local function stars(size, count, radius, seed)
  math.randomseed(seed)
  local sky, hues = picture.new(size, size, faded(WHITE, 0)), { WHITE, CYAN, BLUE, BLUE, PINK }
  for _ = 1, count do
    local left, top = math.random(0, size - 8), math.random(0, size - 8)
    local hue, brightness = hues[math.random(#hues)], 0.35 + 0.65 * math.random()
    sky:draw(picture.new(7, 7):paint(function(x, y)
      return faded(hue, brightness * (1 - circle(0)(x - 3, y - 3) / radius))
    end), left, top)
  end
  return sky
end

local function spark()
  return picture.new(16, 16, "#ffffff00"):paint(function(x, y)
    return faded("#ffffff", math.max(0, 1 - circle(0)(x - 7.5, y - 7.5) / 8) ^ 1.5 * 1.3)
  end)
end

local function chime(step, notes, wave)
  local voice = { wave = wave or "triangle", seconds = 0.25, fade = 2, cutoff = 3500 }
  return sound.melody(voice, step, notes):echoed(0.06, 0.3)
end

-- Held at one volume with no slopes at its ends, so that it loops.
local function rumble()
  local long = sound.tone { wave = "noise", pitch = 900, cutoff = 320, seconds = 0.8, fade = 0,
    volume = 0.9 }
  return table.move(long, 1000, 1000 + #sound.silence(0.7) - 1, 1, sound.silence(0))
end

local tone = sound.tone

files.save("starmaze", {
  ["pictures/ship.png"] = neon(64, 56, {
    { polygon { 21, 0, -15, 15, -8, 0, -15, -15 }, CYAN, fill = shaded(CYAN), glow = 10 },
    { polygon { 9, 0, -1, 3.5, -1, -3.5 }, WHITE, fill = WHITE, width = 1 },
  }),
  ["pictures/wall.png"] = neon(296, 56, {
    { thickened(stroke { -120, 0, 120, 0 }, 6), BLUE, fill = SLATE, glow = 21 },
  }),
  ["pictures/post.png"] = neon(48, 48, {
    { circle(11), BLUE, fill = SLATE, glow = 12 }, { circle(3), CYAN, fill = CYAN, glow = 5 },
  }),
  ["pictures/fuel.png"] = neon(52, 60, {
    { thickened(polygon { -8, -12, 8, -12, 8, 12, -8, 12 }, 4), GREEN, fill = shaded(GREEN),
      glow = 12 },
    { polygon { 3, -10, -6, 2, -1, 2, -3, 10, 6, -2, 1, -2 }, GREEN, fill = GREEN, width = 1 },
  }),
  ["pictures/mine.png"] = neon(64, 64, {
    { star(16, 20, 11), PINK, fill = shaded(PINK), glow = 11 },
    { circle(3), PINK, fill = WHITE, glow = 5 },
  }),
  ["pictures/sentry.png"] = neon(72, 72, {
    { star(6, 20, 20), ORANGE, fill = shaded(ORANGE), glow = 11 },
    { thickened(stroke { 0, 0, 25, 0 }, 3.5), ORANGE, fill = shaded(ORANGE), glow = 5 },
    { circle(7), ORANGE, fill = ORANGE },
  }),
  ["pictures/hunter.png"] = neon(68, 64, {
    { polygon { 22, -7, 2, -19, -20, -13, -11, 0, -20, 13, 2, 19, 22, 7, 5, 7, 1, 0, 5, -7 }, PINK,
      fill = shaded(PINK), glow = 11 },
    { circle(2.5), WHITE, fill = WHITE, glow = 6 },
  }),
  ["pictures/shot.png"] = neon(36, 20, { { stroke { -8, 0, 8, 0 }, WHITE, width = 5, glow = 9 } }),
  ["pictures/arrow.png"] = neon(24, 28, { { stroke { -4, -7, 4, 0, -4, 7 }, WHITE, glow = 6 } }),
  ["pictures/ring.png"] = neon(112, 112, { { circle(44), WHITE, glow = 11 } }),
  ["pictures/jewel.png"] = jewel(),
  ["pictures/gate.png"] = gate(),
  ["pictures/logo.png"] = logo(),
  ["pictures/spark.png"] = spark(),
  ["pictures/stars_far.png"] = stars(512, 150, 1.5, 1),
  ["pictures/stars_near.png"] = stars(640, 45, 2.8, 2),

  ["sounds/thrust.wav"] = rumble(),
  ["sounds/shot.wav"] = tone { pitch = 1300, to = 260, seconds = 0.12, duty = 0.3, cutoff = 3500 },
  ["sounds/bolt.wav"] = tone { wave = "saw", pitch = 420, to = 110, seconds = 0.25, cutoff = 1800 },
  ["sounds/hit.wav"] = tone { wave = "noise", pitch = 3000, seconds = 0.06 },
  ["sounds/bump.wav"] = tone { wave = "sine", pitch = 150, to = 55, seconds = 0.16, volume = 0.8 },
  ["sounds/hurt.wav"] = tone { wave = "saw", pitch = 260, to = 60, seconds = 0.35, vibrato = 3,
    vibrato_rate = 30 },
  ["sounds/blast.wav"] = tone { wave = "noise", pitch = 1800, to = 90, seconds = 0.6, fade = 2,
    cutoff = 1600, volume = 0.8 },
  ["sounds/warning.wav"] = sound.melody({ seconds = 0.07, cutoff = 2000 }, 0.11, "a5 e5"),
  ["sounds/hunter.wav"] = tone { wave = "saw", pitch = 110, to = 330, seconds = 0.7, vibrato = 2,
    vibrato_rate = 11, cutoff = 1200, attack = 0.2 },
  ["sounds/blip.wav"] = tone { wave = "triangle", pitch = "e5", seconds = 0.06 },
  ["sounds/fuel.wav"] = tone { wave = "sine", pitch = 220, to = 880, seconds = 0.3, vibrato = 3,
    vibrato_rate = 18, volume = 0.5 },
  ["sounds/warp.wav"] = tone { wave = "triangle", pitch = 110, to = 2600, seconds = 0.9,
    vibrato = 1, vibrato_rate = 20, volume = 0.6 },
  ["sounds/jewel.wav"] = chime(0.06, "e5 a5 e6"),
  ["sounds/gate.wav"] = chime(0.1, ". . a4 c5 e5 a5", "square"),
  ["sounds/won.wav"] = chime(0.12, "a4 c#5 e5 a5 . e5 a5 c#6", "square"),
  ["sounds/lost.wav"] = chime(0.2, "e4 c4 b3 a3"),
  ["sounds/theme.wav"] = sound.music(0.14, {
    { wave = "triangle", volume = 0.35, fade = 0.5,
      notes = [[a2 - - a2 - - a2 - a2 - - a2 - - g2 - | f2 - - f2 - - f2 - f2 - - f2 - - e2 -
                d2 - - d2 - - d2 - d2 - - d2 - - f2 - | e2 - - e2 - - e2 - e2 - - e2 - - g#2 -]] },
    { wave = "sine", volume = 0.16, seconds = 0.3, fade = 2, echo = 3,
      notes = [[a4 . e5 . c5 . . b4 . . a4 . e4 . . . | a4 . f5 . c5 . . a4 . . c5 . e5 . . .
                d5 . f5 . a5 . . f5 . . e5 . d5 . . . | b4 . e5 . g#4 . . b4 . . e4 . . . . .]] },
    { wave = "noise", pitch = 7000, volume = 0.04, seconds = 0.04, notes = ". . x . . . x x" },
  }),
})
