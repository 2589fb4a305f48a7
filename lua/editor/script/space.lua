-- Finds the rectangles in an area without looking at the others. Each is filed once, by its corner,
-- in the grid whose cells are just large enough for it.

---@class editor.Space
---@field private grids table<integer, { width: integer, height: integer, cells: table }>
---@field private count integer
local Space = {}
Space.__index = Space

local SMALLEST_CELL, ROW = 256, 1 << 31
local floor = math.floor

local space = {}

---@return editor.Space
function space.new() return setmetatable({ grids = {}, count = 0 }, Space) end

---@param a editor.Rectangle
---@param b editor.Rectangle
---@return boolean
function space.overlap(a, b)
  return a.x < b.x + b.width and b.x < a.x + a.width
    and a.y < b.y + b.height and b.y < a.y + a.height
end

---@param outer editor.Rectangle
---@param inner editor.Rectangle
---@return boolean
function space.contains(outer, inner)
  return outer.x <= inner.x and inner.x + inner.width <= outer.x + outer.width
    and outer.y <= inner.y and inner.y + inner.height <= outer.y + outer.height
end

---The rectangle with two corners, grown by a margin.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param margin? number
---@return editor.Rectangle
function space.between(x1, y1, x2, y2, margin)
  margin = margin or 0
  return { x = math.min(x1, x2) - margin, y = math.min(y1, y2) - margin,
    width = math.abs(x2 - x1) + 2 * margin, height = math.abs(y2 - y1) + 2 * margin }
end

---@param rectangles editor.Rectangle[]
---@param margin? number
---@return editor.Rectangle?
function space.around(rectangles, margin)
  if #rectangles == 0 then return nil end
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, each in ipairs(rectangles) do
    left, right = math.min(left, each.x), math.max(right, each.x + each.width)
    top, bottom = math.min(top, each.y), math.max(bottom, each.y + each.height)
  end
  return space.between(left, top, right, bottom, margin)
end

---@param rectangle editor.Rectangle It must stay where it is.
function Space:add(rectangle)
  local width, height = SMALLEST_CELL, SMALLEST_CELL
  while width < rectangle.width do width = width * 2 end
  while height < rectangle.height do height = height * 2 end
  local shape = width // SMALLEST_CELL * ROW + height // SMALLEST_CELL
  local grid = self.grids[shape] or { width = width, height = height, cells = {} }
  local key = floor(rectangle.y / height) * ROW + floor(rectangle.x / width)
  local cell = grid.cells[key] or {}
  cell[#cell + 1], grid.cells[key], self.grids[shape] = rectangle, cell, grid
  self.count = self.count + 1
end

---@param cell table[]
---@param area editor.Rectangle
---@param found table[]
local function gather(cell, area, found)
  for i = 1, #cell do
    if space.overlap(cell[i], area) then found[#found + 1] = cell[i] end
  end
end

---@param area editor.Rectangle
---@return table[] overlapping
function Space:within(area)
  local found = {}
  for _, grid in pairs(self.grids) do
    local width, height, cells = grid.width, grid.height, grid.cells
    if (area.width / width + 1) * (area.height / height + 1) > self.count + 16 then
      for _, cell in pairs(cells) do gather(cell, area, found) end
    else
      for row = floor(area.y / height) - 1, floor((area.y + area.height) / height) do
        for column = floor(area.x / width) - 1, floor((area.x + area.width) / width) do
          local cell = cells[row * ROW + column]
          if cell then gather(cell, area, found) end
        end
      end
    end
  end
  return found
end

local MOST_TRIES = 200

---The least shift that leaves some rectangles clear of those here.
---@param group editor.Rectangle[]
---@param gap number What a shift leaves between them.
---@param ignored? table<table, any> The `item`s of those that are not in the way.
---@return number dx
---@return number dy
function Space:make_room(group, gap, ignored)
  local function collision(dx, dy)
    for _, own in ipairs(group) do
      local moved = { x = own.x + dx, y = own.y + dy, width = own.width, height = own.height }
      for _, other in ipairs(self:within(moved)) do
        if not (ignored and ignored[other.item]) then return moved, other end
      end
    end
  end
  local shifts, met, dx, dy = {}, {}, 0, 0
  local function offer(x, y)
    if not met[x * ROW + y] then met[x * ROW + y], shifts[#shifts + 1] = true, { x, y } end
  end
  for tries = 1, math.maxinteger do
    local own, other = collision(dx, dy)
    if not own or not other then break end
    local right = dx + other.x + other.width + gap - own.x
    if tries < MOST_TRIES then
      offer(right, dy)
      offer(dx, dy + other.y + other.height + gap - own.y)
      offer(dx + other.x - gap - own.width - own.x, dy)
      offer(dx, dy + other.y - gap - own.height - own.y)
    end
    local best, least = nil, math.huge
    for i, shift in ipairs(tries < MOST_TRIES and shifts or {}) do
      local distance = shift[1] ^ 2 + shift[2] ^ 2
      if distance < least then best, least = i, distance end
    end
    if best then dx, dy = table.unpack(table.remove(shifts, best)) else dx = right end
  end
  return dx, dy
end

return space
