-- Random land: a grid of heights with no step higher than it is long. See docs/toolkits.md.
local arguments = require "weft.arguments"
local random = require "weft.random"

local terrain = {}

local MOST_SAMPLES = 512 * 512
local OPTIONS = {
  columns = { type = "integer", min = 1, max = MOST_SAMPLES, required = true },
  rows = { type = "integer", min = 1, max = MOST_SAMPLES, default = 1 },
  spacing = { type = "number", min = 0.01, max = 1e6, default = 16 },
  height = { type = "number", min = 0, max = 1e7 },
  peaks = { type = "integer", min = 0, max = MOST_SAMPLES },
  jitter = { type = "number", min = 0, max = 1, default = 0.3 },
  slope = { type = "number", min = 0.001, max = 1, default = 1 },
  seed = { type = "integer" },
}
local NUMBER = { type = "number" }
local DIAGONAL = math.sqrt(2)
local HILLSIDE = 0.6 -- Of the steepest slope, which leaves room for jitter.

---Columns and rows count from 0. The first sample is at (0, 0).
---@class weft.Terrain
---@field columns integer
---@field rows integer
---@field spacing number Pixels between samples.
---@field heights number[] Row by row, from 1.
local Terrain = {}
Terrain.__index = Terrain

---Raises each sample until no neighbour is more than `drop()` a step above it. With a constant
---drop, a sweep each way is enough to settle the whole grid.
---@param self weft.Terrain
---@param drop fun(): number
local function bank_up(self, drop)
  local heights, columns, rows, max = self.heights, self.columns, self.rows, math.max
  for way = 1, -1, -2 do
    local index = way == 1 and 1 or #heights
    for row = 1, rows do
      for column = 1, columns do
        local fall, height, behind = drop(), heights[index], index - way * columns
        if column > 1 then height = max(height, heights[index - way] - fall) end
        if row > 1 then
          local left = column > 1 and heights[behind - way] or 0
          local right = column < columns and heights[behind + way] or 0
          height = max(height, heights[behind] - fall, max(left, right) - fall * DIAGONAL)
        end
        heights[index], index = height, index + way
      end
    end
  end
end

---@param self weft.Terrain
local function blend(self)
  local old, new, columns = self.heights, {}, self.columns
  for index, height in ipairs(old) do
    local left = (index - 1) % columns ~= 0 and old[index - 1] or height
    local right = index % columns ~= 0 and old[index + 1] or height
    local above, below = old[index - columns] or height, old[index + columns] or height
    new[index] = (2 * height + left + right + above + below) / 6
  end
  self.heights = new
end

---@class weft.TerrainOptions
---@field columns integer
---@field rows? integer The default is 1: a side view.
---@field spacing? number Pixels between samples. The default is 16.
---@field height? number That no peak passes. The default is 8 times `spacing`.
---@field peaks? integer The default covers most of the ground with hills.
---@field jitter? number From 0, smooth, to 1. The default is 0.3.
---@field slope? number The highest step, as a share of its length. The default is 1.
---@field seed? integer

---@param options weft.TerrainOptions
---@return weft.Terrain
function terrain.generate(options)
  local given = arguments.options("terrain.generate", options, OPTIONS)
  local columns, rows, jitter = given.columns, given.rows, given.jitter
  local count = columns * rows
  if count > MOST_SAMPLES then
    error(("terrain.generate: %d by %d samples is past the limit of %d in all")
      :format(columns, rows, MOST_SAMPLES), 2)
  end
  local top, draw = given.height or (8 * given.spacing), random.stream(given.seed)
  -- Short of the limit by more than rounding can add to a height.
  local step = math.max(0, given.spacing * given.slope * (1 - 1e-12) - top * 1e-12)
  local reach = math.max(1, top / (given.spacing * given.slope * HILLSIDE))
  local peaks = given.peaks
    or math.ceil(count / (math.min(reach, columns) * math.min(reach, rows)))

  local self = setmetatable(
    { columns = columns, rows = rows, spacing = given.spacing, heights = {} }, Terrain)
  for index = 1, count do self.heights[index] = 0.0 end
  for _ = 1, peaks do
    self.heights[1 + math.floor(draw() * count)] = top * (0.35 + 0.65 * draw())
  end
  bank_up(self, function() return step * HILLSIDE * (1 + jitter * (2 * draw() - 1)) end)
  blend(self)
  blend(self)
  for index, height in ipairs(self.heights) do
    self.heights[index] = math.max(0, math.min(top, height + jitter * step * (draw() - 0.5)))
  end
  bank_up(self, function() return step end)
  return self
end

---The height of one sample.
---@param column integer
---@param row? integer The default is 0.
---@return number
function Terrain:sample(column, row)
  local rule = { type = "integer", min = 0, max = self.columns - 1 }
  column = arguments.one("terrain:sample", "column", column, rule)
  rule.max, rule.default = self.rows - 1, 0
  return self.heights[arguments.one("terrain:sample", "row", row, rule) * self.columns + column + 1]
end

---The height at any point, blended from the samples round it. Past an edge it stays level.
---@param x number
---@param y? number The default is 0.
---@return number
function Terrain:height_at(x, y)
  x = arguments.one("terrain:height_at", "x", x, NUMBER) / self.spacing
  y = arguments.one("terrain:height_at", "y", y or 0, NUMBER) / self.spacing
  x, y = math.max(0, math.min(self.columns - 1, x)), math.max(0, math.min(self.rows - 1, y))
  local function along(row)
    local first = row * self.columns + 1
    local left = self.heights[first + math.floor(x)]
    return left + (self.heights[first + math.ceil(x)] - left) * (x % 1)
  end
  local above = along(math.floor(y))
  return above + (along(math.ceil(y)) - above) * (y % 1)
end

---The height that this share of the samples do not pass: a sea level.
---@param share number From 0 to 1.
---@return number
function Terrain:level(share)
  share = arguments.one("terrain:level", "share", share, { type = "number", min = 0, max = 1 })
  local sorted = table.move(self.heights, 1, #self.heights, 1, {})
  table.sort(sorted)
  return sorted[math.max(1, math.ceil(share * #sorted))]
end

---A row as seen from the side, with heights going up from y = 0.
---@param row? integer The default is 0.
---@return weft.Vector[]
function Terrain:profile(row)
  row = arguments.one("terrain:profile", "row", row,
    { type = "integer", min = 0, max = self.rows - 1, default = 0 })
  local points = {}
  for i = 1, self.columns do
    points[i] = weft.point((i - 1) * self.spacing, -self.heights[row * self.columns + i])
  end
  return points
end

---@class weft.Contour
---@field points weft.Vector[] A closed outline.
---@field hole boolean What is inside is lower: a lake, not an island.
---@field area number In square pixels.

---Marching squares, on the grid with a border of low ground, so that every outline closes. A
---crossing is named by the two samples that it lies between.
---@param self weft.Terrain
---@param level number
---@return table<integer, integer> following
---@return table<integer, weft.Vector> places
local function crossings(self, level)
  local columns, rows, width = self.columns, self.rows, self.columns + 2
  local padded, following, places = {}, {}, {}
  for index, height in ipairs(self.heights) do
    padded[((index - 1) // columns + 1) * width + (index - 1) % columns + 1] = height
  end
  local function high(at) return (padded[at] or level) > level end
  local function name(a, b) return 2 * math.min(a, b) + (math.abs(a - b) == 1 and 0 or 1) end
  local clockwise = { [0] = 0, 1, width + 1, width }
  for corner = 0, (rows + 1) * width - 2 do
    for side = 0, corner % width <= columns and 3 or -1 do
      local a, b = corner + clockwise[side], corner + clockwise[(side + 1) % 4]
      if high(a) and not high(b) then
        local rise = side + 2
        while not high(corner + clockwise[rise % 4]) do rise = rise + 1 end
        following[name(a, b)] =
          name(corner + clockwise[(rise - 1) % 4], corner + clockwise[rise % 4])
        local share = padded[b] and (padded[a] - level) / (padded[a] - padded[b]) or 0
        places[name(a, b)] = weft.point(
          (a % width - 1 + (b % width - a % width) * share) * self.spacing,
          (a // width - 1 + (b // width - a // width) * share) * self.spacing)
      end
    end
  end
  return following, places
end

---The outlines of all that is above a height, the largest first, which is the order to paint in.
---@param level number
---@return weft.Contour[]
function Terrain:contours(level)
  level = arguments.one("terrain:contours", "level", level, NUMBER)
  local following, places = crossings(self, level)
  local contours, seen = {}, {}
  for first in pairs(following) do
    local points, area, at = {}, 0, first
    while not seen[at] do
      local here, there = places[at], places[following[at]]
      if here ~= there then points[#points + 1] = here end
      area = area + (here.x * there.y - there.x * here.y) / 2
      seen[at], at = true, following[at]
    end
    if #points >= 3 and area ~= 0 then
      contours[#contours + 1] = { points = points, hole = area < 0, area = math.abs(area) }
    end
  end
  table.sort(contours, function(a, b) return a.area > b.area end)
  return contours
end

return terrain
