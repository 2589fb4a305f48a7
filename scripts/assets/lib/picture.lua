-- Pictures in memory. (0, 0) is the top left pixel, and a color is "#rrggbb" or "#rrggbbaa".
-- What draws gives the picture back, so that calls chain.
local png = require "lib.png"

local picture = {}
local Picture = {}
Picture.__index = Picture

local function parse(color)
  if math.type(color) == "integer" then return color end
  local digits = tostring(color):match("^#(%x+)$") or ""
  if #digits ~= 6 and #digits ~= 8 then error("not a color: " .. tostring(color)) end
  return tonumber(#digits == 6 and digits .. "ff" or digits, 16)
end

local function over(top, below)
  local cover = (top & 255) / 255
  if cover == 1 then return top end
  if cover == 0 then return below end
  local alpha = cover + (below & 255) / 255 * (1 - cover)
  local result = math.floor(alpha * 255 + 0.5)
  for shift = 8, 24, 8 do
    local from, to = below >> shift & 255, top >> shift & 255
    result = result | math.floor(from + (to - from) * cover / alpha + 0.5) << shift
  end
  return result
end

-- Transparent, unless it has a `color`.
function picture.new(width, height, color)
  local pixels, value = {}, parse(color or 0)
  for index = 1, width * height do pixels[index] = value end
  return setmetatable({ width = width, height = height, pixels = pixels }, Picture)
end

-- A row a line and a pixel a character, which `palette` maps to a color. "." is transparent.
function picture.art(text, palette)
  local rows = {}
  for row in text:gmatch("%S+") do rows[#rows + 1] = row end
  for _, row in ipairs(rows) do
    if #row ~= #rows[1] then error(("the row %s is not %d wide"):format(row, #rows[1]), 2) end
  end
  return picture.new(#rows[1], #rows):paint(function(x, y)
    local key = rows[y + 1]:sub(x + 1, x + 1)
    return key ~= "." and (palette[key] or error("the palette has no " .. key))
  end)
end

-- Frames of one size, in rows of `columns`, or else all in one row.
function picture.sheet(frames, columns)
  columns = columns or #frames
  local width, height = frames[1].width, frames[1].height
  local sheet = picture.new(width * columns, height * math.ceil(#frames / columns))
  for index, frame in ipairs(frames) do
    assert(frame.width == width and frame.height == height, "the frames differ in size")
    sheet:draw(frame, (index - 1) % columns * width, (index - 1) // columns * height)
  end
  return sheet
end

-- The color `share` of the way between two others.
function picture.mix(from, to, share)
  local result = 0
  for shift = 0, 24, 8 do
    local a, b = parse(from) >> shift & 255, parse(to) >> shift & 255
    result = result | math.floor(a + (b - a) * share + 0.5) << shift
  end
  return result
end

function Picture:holds(x, y) return x >= 0 and y >= 0 and x < self.width and y < self.height end

-- Gives 0xrrggbbaa, which serves as a color too. Outside the picture it is transparent.
function Picture:get(x, y) return self:holds(x, y) and self.pixels[y * self.width + x + 1] or 0 end

-- Blends one pixel in.
function Picture:dot(x, y, color)
  x, y = math.floor(x), math.floor(y)
  if self:holds(x, y) then
    self.pixels[y * self.width + x + 1] = over(parse(color), self:get(x, y))
  end
  return self
end

-- Blends in the color that `shader(x, y)` gives for each pixel, if it gives one.
function Picture:paint(shader)
  for y = 0, self.height - 1 do
    for x = 0, self.width - 1 do
      local color = shader(x, y)
      if color then self:dot(x, y, color) end
    end
  end
  return self
end

function Picture:box(left, top, width, height, color)
  for y = top, top + height - 1 do
    for x = left, left + width - 1 do self:dot(x, y, color) end
  end
  return self
end

-- A disc around (8, 8) with a radius of 8 fills a picture of 16 by 16.
function Picture:disc(centre_x, centre_y, radius, color)
  return self:paint(function(x, y)
    return (x + 0.5 - centre_x) ^ 2 + (y + 0.5 - centre_y) ^ 2 <= radius ^ 2 and color
  end)
end

function Picture:line(x1, y1, x2, y2, color)
  local steps = math.ceil(math.max(math.abs(x2 - x1), math.abs(y2 - y1), 1))
  for step = 0, steps do
    self:dot(x1 + (x2 - x1) * step / steps + 0.5, y1 + (y2 - y1) * step / steps + 0.5, color)
  end
  return self
end

function Picture:draw(other, left, top)
  for y = 0, other.height - 1 do
    for x = 0, other.width - 1 do self:dot(left + x, top + y, other:get(x, y)) end
  end
  return self
end

-- These four give a new picture.

function Picture:scaled(times)
  return picture.new(self.width * times, self.height * times)
    :paint(function(x, y) return self:get(x // times, y // times) end)
end

function Picture:mirrored()
  return picture.new(self.width, self.height)
    :paint(function(x, y) return self:get(self.width - 1 - x, y) end)
end

-- A quarter turn clockwise.
function Picture:turned()
  return picture.new(self.height, self.width)
    :paint(function(x, y) return self:get(y, self.height - 1 - x) end)
end

-- Colors each transparent pixel beside one that is not. The size stays, so leave a margin.
function Picture:outlined(color)
  return picture.new(self.width, self.height):paint(function(x, y)
    if self:get(x, y) & 255 > 0 then return self:get(x, y) end
    local around = self:get(x - 1, y) | self:get(x + 1, y) | self:get(x, y - 1) | self:get(x, y + 1)
    return around & 255 > 0 and color
  end)
end

-- The bytes of a PNG file.
function Picture:encode() return png.encode(self.width, self.height, self.pixels) end

return picture
