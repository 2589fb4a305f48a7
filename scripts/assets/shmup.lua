-- Generates the pictures, model and sounds of games/shmup: lua5.4 scripts/assets/shmup.lua [FOLDER]
package.path = arg[0]:gsub("[^/]*$", "", 1) .. "?.lua;" .. package.path
local files = require "lib.files"
local model = require "lib.model"
local picture = require "lib.picture"
local sound = require "lib.sound"

-- An enemy wears the color of the weapon that beats it: orange, yellow or cyan.
local INK, WHITE, PALE, BLUE = "#141a2e", "#f4f7ff", "#b4c2dc", "#3d7be0"
local ORANGE, RUST, YELLOW, CYAN = "#ff8a3d", "#c2502e", "#ffd84a", "#5ef0ff"
local STEEL, SLATE, VIOLET, PINK, GREEN = "#77819b", "#434b66", "#6a4fc4", "#ff3d8b", "#7dff9b"

-- A form gives a point's distance from its edge, below 0 inside. The centre of a picture is
-- (0, 0), and everything faces right.

local function disc(radius, centre_x, centre_y)
  return function(x, y)
    return math.sqrt((x - (centre_x or 0)) ^ 2 + (y - (centre_y or 0)) ^ 2) - radius
  end
end

local function ring(radius, width)
  local edge = disc(radius)
  return function(x, y) return math.abs(edge(x, y)) - width / 2 end
end

-- `corners` is x, y, x, y and so on.
local function polygon(corners)
  return function(x, y)
    local nearest, inside = math.huge, false
    for index = 1, #corners, 2 do
      local following = (index + 1) % #corners + 1
      local from_x, from_y = corners[index] - x, corners[index + 1] - y
      local run, rise = corners[following] - x - from_x, corners[following + 1] - y - from_y
      local along = math.max(0, math.min(1, -(from_x * run + from_y * rise) / (run ^ 2 + rise ^ 2)))
      nearest = math.min(nearest, (from_x + run * along) ^ 2 + (from_y + rise * along) ^ 2)
      if (from_y > 0) ~= (from_y + rise > 0) and from_x - from_y * run / rise > 0 then
        inside = not inside
      end
    end
    return math.sqrt(nearest) * (inside and -1 or 1)
  end
end

local function box(left, top, right, bottom)
  return polygon { left, top, right, top, right, bottom, left, bottom }
end

-- The lower half of an outline, from nose to tail, and its mirror image.
local function hull(half)
  local corners = table.move(half, 1, #half, 1, {})
  for index = #half - 1, 1, -2 do
    if half[index + 1] ~= 0 then
      table.move({ half[index], -half[index + 1] }, 1, 2, #corners + 1, corners)
    end
  end
  return polygon(corners)
end

local function regular(sides, radius)
  local corners = {}
  for corner = 1, sides do
    local angle = (corner + 0.5) / sides * 2 * math.pi
    corners[2 * corner - 1] = radius * math.cos(angle)
    corners[2 * corner] = radius * math.sin(angle)
  end
  return polygon(corners)
end

local function paired(form) return function(x, y) return form(x, math.abs(y)) end end

local function around(times, form)
  return function(x, y)
    local sector, radius = 2 * math.pi / times, math.sqrt(x * x + y * y)
    local angle = (math.atan(y, x) + sector / 2) % sector - sector / 2
    return form(radius * math.cos(angle), radius * math.sin(angle))
  end
end

-- Paints parts from back to front. Each is a form and a color, and may be `inked` or `blurred`.
local function figure(size, parts)
  local result = picture.new(size, size)
  local function fill(part, color, grown)
    result:paint(function(x, y)
      local outside = part[1](x + 0.5 - size / 2, y + 0.5 - size / 2) - grown
      local cover = math.min(1, 0.5 - outside / (part.blurred or 1))
      return cover > 0 and picture.mix(color:sub(1, 7) .. "00", color, cover)
    end)
  end
  for _, part in ipairs(parts) do
    if part.inked then fill(part, INK, 1.5) end
    fill(part, part[2], 0)
  end
  return result
end

local function crate(color, emblem)
  return {
    { disc(19), color .. "70", blurred = 12 }, { regular(4, 18), color, inked = true },
    { regular(4, 14.5), INK }, { emblem, color },
  }
end

local FRAMES = {
  { -- 0: the ship, for its shadow and the title
    { hull { 8, 4, -8, 22, -17, 23, -13, 8, -20, 0 }, PALE, inked = true },
    { paired(polygon { -4, 17, -8, 22, -17, 23, -15.5, 17 }), BLUE },
    { hull { 27, 0, 12, 5, -14, 7, -21, 4 }, WHITE, inked = true },
    { hull { 17, 0, 9, 3, 1, 2.5 }, BLUE }, { box(-19, -1, -5, 1), PALE },
  },
  { -- 1: the pod
    { box(2, -2, 14, 2), PALE, inked = true }, { disc(8), WHITE, inked = true }, { disc(4), GREEN },
  },
  { -- 2: a dart
    { hull { 20, 0, -14, 16, -7, 0 }, ORANGE, inked = true },
    { polygon { 20, 0, -14, 16, -7, 0 }, RUST }, { hull { 9, 0, 0, 3, -3, 0 }, WHITE },
  },
  { -- 3: a wasp
    { paired(polygon { -10, 4, 2, 4, 8, 14, 19, 19, -2, 23, -14, 15 }), RUST, inked = true },
    { hull { 18, 0, 10, 8, -8, 8, -23, 0 }, ORANGE, inked = true },
    { box(-9, -7, -6, 7), INK }, { box(-2, -8, 1, 8), INK }, { disc(3.5, 9, 0), WHITE },
  },
  { -- 4: a warden
    { around(6, box(10, -3, 21, 3)), PALE, inked = true }, { regular(6, 17), VIOLET, inked = true },
    { disc(9), INK }, { disc(6.5), CYAN },
  },
  { -- 5: a shield
    { disc(28), WHITE .. "28" }, { ring(26, 5), WHITE .. "60", blurred = 4 },
    { ring(28, 2), WHITE },
  },
  { -- 6: a turret's base
    { regular(8, 25), SLATE, inked = true }, { around(4, box(16, -6, 22, 6)), YELLOW },
    { disc(14), INK },
  },
  { -- 7: a barrel
    { paired(box(4, 2, 25, 5)), PALE, inked = true }, { disc(10), STEEL, inked = true },
    { disc(4.5), YELLOW },
  },
  { -- 8: a gunboat
    { hull { 31, 0, 15, 15, -30, 17 }, WHITE .. "50", blurred = 3 },
    { hull { 28, 0, 13, 12, -24, 12, -27, 7 }, SLATE, inked = true },
    { hull { 24, 0, 14, 8, 14, 0 }, YELLOW }, { box(-24, -8, -18, 8), YELLOW },
  },
  { -- 9: a slug
    { hull { 11, 0, 6, 4, -20, 0 }, ORANGE, blurred = 2 }, { hull { 9, 0, 5, 2, -6, 0 }, WHITE },
  },
  { -- 10: a bomb
    { hull { -3, 0, -13, 7, -11, 0 }, PALE, inked = true },
    { hull { 11, 0, 7, 5, -2, 5, -8, 0 }, YELLOW, inked = true },
  },
  { -- 11: an enemy's shot
    { disc(8), PINK, inked = true }, { disc(4.8), WHITE, blurred = 2 },
  },
  { -- 12: the bomb sight
    { ring(15, 1.5), YELLOW }, { around(4, box(10, -1, 22, 1)), YELLOW }, { disc(1.5), YELLOW },
  },
  crate(ORANGE, function(x, y) return hull { 8, 0, 4, 2.5, -7, 2.5 }(x, math.abs(y) - 4) end),
  crate(YELLOW, hull { 8, 0, 5, 5, -1, 5, -4, 1.5, -8, 5, -7, 0 }),
  crate(WHITE, around(4, box(-1, -2.2, 7.5, 2.2))),
  crate(GREEN, function(x, y) return math.min(ring(6.5, 2)(x, y), disc(3)(x, y)) end),
}

local function sheet()
  local frames = {}
  for index, parts in ipairs(FRAMES) do frames[index] = figure(64, parts) end
  return picture.sheet(frames, 6)
end

local function fortress()
  return figure(192, {
    { regular(8, 94), WHITE .. "50", blurred = 6 }, { regular(8, 86), SLATE, inked = true },
    { around(8, box(68, -13, 76, 13)), YELLOW }, { regular(8, 66), STEEL, inked = true },
    { around(8, box(36, -2, 60, 2)), SLATE }, { disc(38), SLATE, inked = true }, { disc(28), INK },
  })
end

local function cloud()
  local puffs = { disc(30, -22, 4), disc(36, 8, -4), disc(22, 34, 10), disc(18, -40, 12) }
  return figure(144, { { function(x, y)
    local nearest = math.huge
    for _, puff in ipairs(puffs) do nearest = math.min(nearest, puff(x, y)) end
    return nearest
  end, WHITE, blurred = 22 } })
end

local tone = sound.tone

local function jingle(step, notes)
  return sound.melody({ duty = 0.25, volume = 0.3, fade = 0.7, cutoff = 3500 }, step, notes)
end

local function boom(seconds, pitch)
  return tone { wave = "noise", pitch = pitch, to = pitch / 8, seconds = seconds, fade = 2,
                volume = 0.6, cutoff = 2500 }
    :add(tone { wave = "sine", pitch = 120, to = 35, seconds = seconds * 0.7, volume = 0.5 })
end

local function theme()
  return sound.music(0.105, {
    { wave = "saw", volume = 0.24, cutoff = 600, fade = 0.6, notes = [[
      a2 . a2 a2 a3 . a2 . a2 . a2 a2 g3 . e3 . | f2 . f2 f2 f3 . f2 . f2 . f2 f2 e3 . c3 . |
      c3 . c3 c3 c4 . c3 . c3 . c3 c3 g3 . e3 . | g2 . g2 g2 g3 . g2 . e2 . e2 e2 e3 . g#2 . ]] },
    { duty = 0.25, volume = 0.12, cutoff = 2600, fade = 0.5, vibrato = 0.1, echo = 3, notes = [[
      e5 - - a4 - - c5 - e5 - d5 - c5 - d5 - | c5 - - a4 - - f4 - a4 - - - . . . . |
      g4 - - c5 - - e5 - g5 - e5 - c5 - e5 - | d5 - - b4 - - g4 - b4 - - - g#4 - b4 - ]] },
    { wave = "sine", pitch = 140, to = 40, seconds = 0.12, volume = 0.45, notes = "x . . ." },
    { wave = "noise", pitch = 2500, seconds = 0.1, volume = 0.16, notes = ". . . . x . . ." },
    { wave = "noise", pitch = 9000, seconds = 0.03, volume = 0.07, notes = ". . x ." },
  })
end

local function ship()
  local craft, tube = model.new(), model.tube
  local white = craft:material("hull", { color = WHITE })
  local pale = craft:material("wing", { color = PALE })
  local blue = craft:material("trim", { color = BLUE })
  local slate = craft:material("engine", { color = SLATE })
  local flame = craft:material("flame", { color = CYAN, glow = 1 })
  local glass = craft:material("canopy", { color = "#2f6fe8", transparency = 0.25, glow = 0.3 })

  -- A cut through a wing, or with `lean` through a fin: a diamond from `back` to `front`.
  local function foil(y, z, back, front, thickness, lean)
    local middle, dy, dz = back + (front - back) * 0.6, 0, thickness
    if lean then dy, dz = -thickness, 0 end
    return { { front, y, z }, { middle, y - dy, z - dz }, { back, y, z },
      { middle, y + dy, z + dz } }
  end

  craft:loft(white, tube({ { -21, 3.6, 3 }, { -14, 6.5, 4.6 }, { 0, 6.4, 5 }, { 12, 4.8, 3.8 },
    { 21, 2.6, 2 }, { 28, 0.3, 0.3 } }, 0, 0), true)
  craft:loft(slate, tube({ { 3, 1, 1 }, { 6, 1.8, 2 }, { 9, 1, 1 } }, 0, 3.8), true)
  craft:loft(glass, tube({ { -1, 0.5, 0.5 }, { 3, 3, 3.2 }, { 9, 3.2, 3.4 }, { 14, 2, 2.2 },
    { 18, 0.3, 0.3 } }, 0, 3), true)
  craft:pair(pale, { foil(4, 0, -15, 10, 2.6), foil(17, -1, -16, -3, 1.5) })
  craft:pair(blue, { foil(17, -1, -16, -3, 1.5), foil(23, 1.5, -18, -9, 0.6) })
  craft:pair(blue, { foil(3, 3, -20, -7, 1, true), foil(6.5, 12, -23, -18, 0.4, true) })
  craft:pair(slate, tube({ { -20, 2.2, 2.2 }, { -16, 2.9, 2.9 }, { -5, 2.7, 2.7 },
    { -2, 1.6, 1.6 } },
    9.5, 1), true)
  craft:pair(flame, tube({ { -24, 0.4, 0.4 }, { -20, 1.8, 1.8 } }, 9.5, 1), true)
  craft:pair(slate, tube({ { -6, 0.9, 0.9 }, { 7, 0.7, 0.7 } }, 15, -1.5), true)
  return craft
end

files.save("shmup", {
  ["art/ship.3ds"] = ship(),
  ["art/sheet.png"] = sheet(),
  ["art/fortress.png"] = fortress(),
  ["art/cloud.png"] = cloud(),
  ["sounds/theme.wav"] = theme(),
  ["sounds/slug.wav"] = tone { pitch = 900, to = 180, seconds = 0.07, volume = 0.2, cutoff = 3000 },
  ["sounds/bomb.wav"] = tone { wave = "sine", pitch = 1300, to = 450, seconds = 0.4, volume = 0.2 },
  ["sounds/beam.wav"] = tone { wave = "saw", pitch = 220, seconds = 0.12, volume = 0.16, fade = 0,
                               vibrato = 3, vibrato_rate = 40, cutoff = 2000 },
  ["sounds/reload.wav"] = sound.melody({ wave = "noise", seconds = 0.04, volume = 0.3 }, 0.09,
                                       "c6 . g6"),
  ["sounds/empty.wav"] = tone { pitch = 110, seconds = 0.06, volume = 0.2 },
  ["sounds/roll.wav"] = tone { wave = "noise", pitch = 500, to = 4000, seconds = 0.4, attack = 0.15,
                               volume = 0.5, cutoff = 1800 },
  ["sounds/glance.wav"] = tone { wave = "triangle", pitch = 2100, seconds = 0.05, volume = 0.15 },
  ["sounds/shot.wav"] = tone { wave = "sine", pitch = 520, to = 260, seconds = 0.1, volume = 0.2 },
  ["sounds/hurt.wav"] = tone { wave = "saw", pitch = 260, to = 60, seconds = 0.3, volume = 0.5 },
  ["sounds/burst.wav"] = boom(0.35, 3000),
  ["sounds/blast.wav"] = boom(0.8, 1200),
  ["sounds/pickup.wav"] = jingle(0.05, "e5 a5 e6 -"),
  ["sounds/upgrade.wav"] = jingle(0.06, "a4 c#5 e5 a5 c#6 e6 - -"),
  ["sounds/alarm.wav"] = jingle(0.16, "a4 eb4 a4 eb4 a4 eb4"),
  ["sounds/win.wav"] = jingle(0.11, "c5 e5 g5 c6 - g5 c6 - - -"),
  ["sounds/lose.wav"] = jingle(0.18, "e4 d4 c4 b3 a3 - - -"),
})
