-- Grids of hexagons, in axial coordinates: `q` goes right and `r` down. See docs/toolkits.md.
local arguments = require "weft.arguments"

local hex = {}

local ROOT_3 = math.sqrt(3)
local NUMBER = { type = "number", min = -1e10, max = 1e10 }
local WHOLE = { type = "integer", min = -(1 << 50), max = 1 << 50 }
local RADIUS = { type = "integer", min = 0, max = 256 }
local LEVELS = { type = "integer", min = 1, max = 16 }
local SMALLEST, LONGEST_LINE = 1e-3, 100000
local OPTIONS = {
  orientation = { type = "string", choices = { "pointy", "flat" }, default = "pointy" },
  size = { type = "number", min = SMALLEST, max = 1e6, default = 32 },
  divisions = { type = "integer", min = 2, max = 16, default = 3 },
  x = { type = "number", min = -1e9, max = 1e9, default = 0 },
  y = { type = "number", min = -1e9, max = 1e9, default = 0 },
}
local WAYS = { { 1, 0 }, { 0, 1 }, { -1, 1 }, { -1, 0 }, { 0, -1 }, { 1, -1 } } -- Clockwise.
-- Moves a point off the edges and corners of cells, the same way everywhere, to settle ties.
local NUDGE_Q, NUDGE_R = 1e-6, 3e-6

---@class weft.Hex
---@field q integer
---@field r integer

---@param owner string
---@param cell any
---@return integer q
---@return integer r
local function coordinates(owner, cell)
  arguments.one(owner, "a cell", cell, { type = "table" }, 1)
  return arguments.one(owner, "a cell's q", cell.q, WHOLE, 1),
    arguments.one(owner, "a cell's r", cell.r, WHOLE, 1)
end

---@param q number
---@param r number
---@return weft.Hex
local function nearest(q, r)
  local whole_q, whole_r = math.floor(q + 0.5), math.floor(r + 0.5)
  local off_q, off_r = q - whole_q, r - whole_r
  if math.abs(off_q) >= math.abs(off_r) then
    return { q = whole_q + math.floor(off_q + off_r / 2 + 0.5), r = whole_r }
  end
  return { q = whole_q, r = whole_r + math.floor(off_r + off_q / 2 + 0.5) }
end

---@param q integer
---@param r integer
---@return integer
local function length(q, r) return math.max(math.abs(q), math.abs(r), math.abs(q + r)) end

---The six cells round one, clockwise.
---@param cell weft.Hex
---@return weft.Hex[]
function hex.neighbours(cell)
  local cells, q, r = {}, coordinates("hex.neighbours", cell)
  for i, way in ipairs(WAYS) do cells[i] = { q = q + way[1], r = r + way[2] } end
  return cells
end

---In steps.
---@param from weft.Hex
---@param to weft.Hex
---@return integer
function hex.distance(from, to)
  local q, r = coordinates("hex.distance", from)
  local to_q, to_r = coordinates("hex.distance", to)
  return length(to_q - q, to_r - r)
end

---The cells that are no more than `radius` steps away, by `r` and then by `q`.
---@param cell weft.Hex
---@param radius integer
---@return weft.Hex[]
function hex.within(cell, radius)
  local cells, q, r = {}, coordinates("hex.within", cell)
  radius = arguments.one("hex.within", "radius", radius, RADIUS)
  for down = -radius, radius do
    for right = math.max(-radius, -radius - down), math.min(radius, radius - down) do
      cells[#cells + 1] = { q = q + right, r = r + down }
    end
  end
  return cells
end

---The cells that are exactly `radius` steps away, clockwise.
---@param cell weft.Hex
---@param radius integer
---@return weft.Hex[]
function hex.ring(cell, radius)
  local q, r = coordinates("hex.ring", cell)
  radius = arguments.one("hex.ring", "radius", radius, RADIUS)
  local cells = { { q = q + radius, r = r } }
  for step = 1, 6 * radius - 1 do
    local way, last = WAYS[((step - 1) // radius + 2) % 6 + 1], cells[step]
    cells[step + 1] = { q = last.q + way[1], r = last.r + way[2] }
  end
  return cells
end

---The cells on a straight line, with both ends.
---@param from weft.Hex
---@param to weft.Hex
---@return weft.Hex[]
function hex.line(from, to)
  local q, r = coordinates("hex.line", from)
  local to_q, to_r = coordinates("hex.line", to)
  local cells, steps = {}, length(to_q - q, to_r - r)
  arguments.one("hex.line", "its length", steps, { type = "integer", min = 0, max = LONGEST_LINE })
  for step = 0, steps do
    local share = step / math.max(steps, 1)
    local cell = nearest((to_q - q) * share + NUDGE_Q, (to_r - r) * share + NUDGE_R)
    cells[step + 1] = { q = q + cell.q, r = r + cell.r }
  end
  return cells
end

---Where cells are in the world.
---@class weft.HexGrid
---@field orientation "pointy"|"flat" What a cell has at its top.
---@field size number From one centre to the next.
---@field divisions integer How many cells of the finer grid span one of these.
---@field x number The centre of the cell (0, 0).
---@field y number
local Grid = {}
Grid.__index = Grid

---@class weft.HexOptions
---@field orientation? "pointy"|"flat"
---@field size? number
---@field divisions? integer
---@field x? number
---@field y? number

---@param options? weft.HexOptions
---@return weft.HexGrid
function hex.grid(options)
  return setmetatable(arguments.options("hex.grid", options, OPTIONS), Grid)
end

---@param cell weft.Hex
---@return weft.Vector
function Grid:position(cell)
  local q, r = coordinates("grid:position", cell)
  local x, y = q + r / 2, r * ROOT_3 / 2
  if self.orientation == "flat" then x, y = q * ROOT_3 / 2, r + q / 2 end
  return weft.point(self.x + x * self.size, self.y + y * self.size)
end

---The six corners, clockwise. With no cell they are round (0, 0), as a `shape` takes them.
---@param cell? weft.Hex
---@return weft.Vector[]
function Grid:corners(cell)
  local middle, corners = cell and self:position(cell) or weft.point(0, 0), {}
  for i = 1, 6 do
    local way = weft.direction(60 * i - (self.orientation == "flat" and 60 or 30))
    corners[i] = middle + way * (self.size / ROOT_3)
  end
  return corners
end

---@param x number
---@param y number
---@return weft.Hex
function Grid:cell_at(x, y)
  x = (arguments.one("grid:cell_at", "x", x, NUMBER) - self.x) / self.size
  y = (arguments.one("grid:cell_at", "y", y, NUMBER) - self.y) / self.size
  if self.orientation == "flat" then return nearest(2 * x / ROOT_3, y - x / ROOT_3) end
  return nearest(x - y / ROOT_3, 2 * y / ROOT_3)
end

---The next level of subdivision. It has a cell on the centre of each of this grid's.
---@return weft.HexGrid
function Grid:finer()
  local size = self.size / self.divisions
  if size < SMALLEST then
    error(("grid:finer: its cells would be under the limit of %g pixels"):format(SMALLEST), 2)
  end
  return hex.grid {
    orientation = self.orientation, size = size, divisions = self.divisions, x = self.x, y = self.y,
  }
end

---The cell of this grid that a cell of the finer one belongs to.
---@param child weft.Hex
---@return weft.Hex
function Grid:parent(child)
  local n, q, r = self.divisions, coordinates("grid:parent", child)
  local cell = nearest(q % n / n + NUDGE_Q, r % n / n + NUDGE_R)
  return { q = q // n + cell.q, r = r // n + cell.r }
end

---The cells of the finer grid that belong to one of this: `divisions` squared of them.
---@param cell weft.Hex
---@return weft.Hex[]
function Grid:children(cell)
  local children, n, q, r = {}, self.divisions, coordinates("grid:children", cell)
  for _, child in ipairs(hex.within({ q = q * n, r = r * n }, n)) do
    local parent = self:parent(child)
    if parent.q == q and parent.r == r then children[#children + 1] = child end
  end
  return children
end

---The cell under a point in this grid, then in the finer one, and so on.
---@param x number
---@param y number
---@param levels integer
---@return weft.Hex[]
function Grid:pick(x, y, levels)
  x, y = arguments.one("grid:pick", "x", x, NUMBER), arguments.one("grid:pick", "y", y, NUMBER)
  local cells, grid = { self:cell_at(x, y) }, self
  for level = 2, arguments.one("grid:pick", "levels", levels, LEVELS) do
    grid = grid:finer()
    cells[level] = grid:cell_at(x, y)
  end
  return cells
end

return hex
