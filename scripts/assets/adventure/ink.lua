-- The game's palette, and the ways of drawing with it that all its pictures share.
local picture = require "lib.picture"

local ink = {}

local P = {
  k = "#221a2b", n = "#2f2a4a", v = "#4a3f6b", V = "#7a5c9e", p = "#b98fd0", -- Night to lilac.
  d = "#5a5c7a", s = "#8589a3", S = "#b6b9c9", w = "#fbf5e6", -- Stone to white.
  u = "#4a2f2f", b = "#7a4a35", B = "#ad7445", C = "#d4b07c", c = "#eedaa8", -- Earth to sand.
  F = "#d9926e", f = "#f8cda4", i = "#f09aa8", -- Skin and blush.
  m = "#8a2f3f", r = "#cf4a45", o = "#ee8a3c", y = "#fbd05e", -- Fire.
  e = "#1f4040", g = "#2f6645", G = "#4f9149", h = "#74ad52", H = "#a9d46c", -- Leaves.
  a = "#27497a", A = "#3877ad", l = "#58a8cf", L = "#aee6e8", -- Water.
  t = "#27807f", T = "#4fbfa5", -- Teal.
}
ink.palette = P
ink.SHADOW = P.k .. "48"

-- Character art in the palette. The digits 1, 2, ... stand for the letters of `ramp`.
function ink.art(text, ramp)
  local colors = setmetatable({}, { __index = P })
  for index = 1, #(ramp or "") do colors[tostring(index)] = P[ramp:sub(index, index)] end
  return picture.art(text, colors)
end

-- Several pictures that are written side by side, with spaces between them.
function ink.strip(text, ramp)
  local columns = {}
  for line in text:gmatch("[^\n]+") do
    local index = 0
    for row in line:gmatch("%S+") do
      index = index + 1
      columns[index] = (columns[index] or "") .. " " .. row
    end
  end
  for index, rows in ipairs(columns) do columns[index] = ink.art(rows, ramp) end
  return columns
end

-- A copy with a line round it, and so two pixels larger each way.
function ink.lined(art, color)
  return picture.new(art.width + 2, art.height + 2):draw(art, 1, 1):outlined(color or P.k)
end

-- Draws `art` in the middle of `frame`, with `gap` pixels beneath it.
function ink.stand(frame, art, gap)
  return frame:draw(art, (frame.width - art.width) // 2, frame.height - art.height - (gap or 0))
end

function ink.centred(size, art)
  return ink.stand(picture.new(size, size), art, (size - art.height) // 2)
end

-- `color` may be a function of the place in the oval, from -1 to 1 each way, and of the pixel.
function ink.oval(target, centre_x, centre_y, radius_x, radius_y, color)
  return target:paint(function(x, y)
    local across, down = (x + 0.5 - centre_x) / radius_x, (y + 0.5 - centre_y) / radius_y
    if across ^ 2 + down ^ 2 > 1 then return nil end
    if type(color) == "function" then return color(across, down, x, y) end
    return color
  end)
end

-- A left half with its mirror image.
function ink.doubled(half)
  return picture.new(half.width * 2, half.height):draw(half, 0, 0)
    :draw(half:mirrored(), half.width, 0)
end

function ink.cropped(art, left, top, width, height)
  return picture.new(width, height):paint(function(x, y) return art:get(left + x, top + y) end)
end

-- A number from 0 to 1 that looks random, and is the same on every run.
function ink.chance(x, y, seed)
  local hash = (x * 7919 + y * 104729 + (seed or 0) * 1299709 + 1) * 0x9e3779b97f4a7c15
  hash = (hash ~ hash >> 29) * 0xd1342543de82ef95
  return (hash >> 40) / (1 << 24)
end

-- The color `share` of the way along `ramp`, a string of the palette's letters.
function ink.along(ramp, share)
  local index = math.max(1, math.min(#ramp, math.floor(share * #ramp) + 1))
  return P[ramp:sub(index, index)]
end

-- A bunch of leaves, of which trees and the forest are built. `ramp` runs from dark to light.
function ink.leaves(ramp)
  return ink.art([[
    .....333.33.....
    ...3344433332...
    ..334443343332..
    .33443334433222.
    .34333433332322.
    3333443333232222
    2333333323222221
    .233233222222221
    2223222322221221
    1222222222122111
    .12212221221111.
    .11121121111111.
    ...1111111111...
    .....11.111.....]], ramp)
end

-- An asset that is text.
function ink.text(lines)
  return { encode = function() return table.concat(lines, "\n") .. "\n" end }
end

return ink
