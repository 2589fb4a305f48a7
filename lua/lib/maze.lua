-- Random mazes on a square grid, in which every cell can be reached. See docs/toolkits.md.
local arguments = require "weft.arguments"
local random = require "weft.random"

local maze = {}

local LENGTH = { type = "integer", min = 1, max = 512, required = true }
local OPTIONS = {
  columns = LENGTH, rows = LENGTH, seed = { type = "integer" },
  loops = { type = "number", default = 0, min = 0, max = 1 },
  size = { type = "number", default = 64, min = 0.01, max = 1e6 },
}
local RIGHT, DOWN, LEFT, UP = 1, 2, 4, 8
local SIDES = { RIGHT, DOWN, LEFT, UP }
local SIDE_NAMED = { right = RIGHT, down = DOWN, left = LEFT, up = UP }
local SIDE = { type = "string", choices = { "right", "down", "left", "up" } }
local OPPOSITE = { [RIGHT] = LEFT, [DOWN] = UP, [LEFT] = RIGHT, [UP] = DOWN }

---Columns and rows count from 0. Its top left corner is at (0, 0).
---@class weft.Maze
---@field columns integer
---@field rows integer
---@field size number Of a cell, in pixels.
---@field package exits integer[] The open sides of each cell as bits, row by row from 1.
local Maze = {}
Maze.__index = Maze

---@class weft.MazeCell
---@field column integer
---@field row integer
---@field x number Of its centre.
---@field y number

---@class weft.Box
---@field x number Of its centre.
---@field y number
---@field width number
---@field height number

---@param self weft.Maze
---@param index integer
---@param side integer
---@return integer? # nil past the edge.
local function beside(self, index, side)
  local columns = self.columns
  if side == RIGHT then return index % columns ~= 0 and index + 1 or nil end
  if side == LEFT then return (index - 1) % columns ~= 0 and index - 1 or nil end
  local other = side == DOWN and index + columns or index - columns
  return self.exits[other] and other
end

---@param self weft.Maze
---@param index integer
---@param side integer
---@return integer other
local function join(self, index, side)
  local exits, other = self.exits, assert(beside(self, index, side))
  exits[index], exits[other] = exits[index] | side, exits[other] | OPPOSITE[side]
  return other
end

---A depth-first walk, which makes long winding passages and one way between any two cells.
---@param self weft.Maze
---@param draw fun(): number
local function carve(self, draw)
  local exits, choices = self.exits, {}
  local trail = { 1 + math.floor(draw() * #exits) }
  while trail[1] do
    local index, count = trail[#trail], 0
    for i = 1, #SIDES do
      if exits[beside(self, index, SIDES[i])] == 0 then
        count = count + 1
        choices[count] = SIDES[i]
      end
    end
    if count == 0 then
      trail[#trail] = nil
    else
      trail[#trail + 1] = join(self, index, choices[1 + math.floor(draw() * count)])
    end
  end
end

---Each wall that is taken out of a finished maze makes exactly one more loop.
---@param self weft.Maze
---@param share number
---@param draw fun(): number
local function open_loops(self, share, draw)
  local walls = {}
  for index, exits in ipairs(self.exits) do
    for side = RIGHT, DOWN do
      if exits & side == 0 and beside(self, index, side) then
        walls[#walls + 1] = index << 2 | side
      end
    end
  end
  for done = 1, math.floor(share * #walls + 0.5) do
    local pick = done + math.floor(draw() * (#walls - done + 1))
    join(self, walls[pick] >> 2, walls[pick] & 3)
    walls[pick] = walls[done]
  end
end

---@param options { columns: integer, rows: integer, loops?: number, size?: number, seed?: integer }
---@return weft.Maze
function maze.generate(options)
  local given = arguments.options("maze.generate", options, OPTIONS)
  local self = setmetatable(
    { columns = given.columns, rows = given.rows, size = given.size, exits = {} }, Maze)
  for index = 1, self.columns * self.rows do self.exits[index] = 0 end
  local draw = random.stream(given.seed)
  carve(self, draw)
  if given.loops > 0 then open_loops(self, given.loops, draw) end
  return self
end

---@param self weft.Maze
---@param owner string
---@param column any
---@param row any
---@return integer
local function index_of(self, owner, column, row)
  local rule = { type = "integer", min = 0, max = self.columns - 1 }
  column = arguments.one(owner, "column", column, rule, 1)
  rule.max = self.rows - 1
  return arguments.one(owner, "row", row, rule, 1) * self.columns + column + 1
end

---@param self weft.Maze
---@param index integer
---@return weft.MazeCell
local function cell_of(self, index)
  local column, row = (index - 1) % self.columns, (index - 1) // self.columns
  return { column = column, row = row, x = (column + 0.5) * self.size, y = (row + 0.5) * self.size }
end

---@param column integer
---@param row integer
---@return weft.MazeCell
function Maze:cell(column, row) return cell_of(self, index_of(self, "maze:cell", column, row)) end

---The cell that holds a point, or nil outside the maze.
---@param x number
---@param y number
---@return weft.MazeCell?
function Maze:cell_at(x, y)
  local column = arguments.one("maze:cell_at", "x", x, { type = "number" }) // self.size
  local row = arguments.one("maze:cell_at", "y", y, { type = "number" }) // self.size
  if column < 0 or column >= self.columns or row < 0 or row >= self.rows then return nil end
  return self:cell(column, row)
end

---@param column integer
---@param row integer
---@param side "right"|"down"|"left"|"up"
---@return boolean
function Maze:is_open(column, row, side)
  local exits = self.exits[index_of(self, "maze:is_open", column, row)]
  return exits & SIDE_NAMED[arguments.one("maze:is_open", "side", side, SIDE)] ~= 0
end

---The cells that are one step away, with no wall between.
---@param column integer
---@param row integer
---@return weft.MazeCell[]
function Maze:neighbours(column, row)
  local index, cells = index_of(self, "maze:neighbours", column, row), {}
  for _, side in ipairs(SIDES) do
    if self.exits[index] & side ~= 0 then
      cells[#cells + 1] = cell_of(self, assert(beside(self, index, side)))
    end
  end
  return cells
end

---The cells with one way out, row by row.
---@return weft.MazeCell[]
function Maze:dead_ends()
  local cells = {}
  for index, exits in ipairs(self.exits) do
    if OPPOSITE[exits] then cells[#cells + 1] = cell_of(self, index) end
  end
  return cells
end

---@param self weft.Maze
---@param start integer
---@return integer[] order # Every cell, the nearest first.
---@return table<integer, integer> toward # Each cell's next on a shortest way to the start.
local function flood(self, start)
  local order, toward = { start }, { [start] = start }
  for _, index in ipairs(order) do
    for i = 1, #SIDES do
      local other = self.exits[index] & SIDES[i] ~= 0 and beside(self, index, SIDES[i])
      if other and not toward[other] then order[#order + 1], toward[other] = other, index end
    end
  end
  return order, toward
end

---The cell that takes the most steps to reach from this one.
---@param column integer
---@param row integer
---@return weft.MazeCell
function Maze:farthest(column, row)
  local order = flood(self, index_of(self, "maze:farthest", column, row))
  return cell_of(self, order[#order])
end

---A shortest way, with both of its ends.
---@param column integer
---@param row integer
---@param to_column integer
---@param to_row integer
---@return weft.MazeCell[]
function Maze:route(column, row, to_column, to_row)
  local index = index_of(self, "maze:route", column, row)
  local _, toward = flood(self, index_of(self, "maze:route", to_column, to_row))
  local cells = { cell_of(self, index) }
  while toward[index] ~= index do
    index = toward[index]
    cells[#cells + 1] = cell_of(self, index)
  end
  return cells
end

---Every wall, the outer ones too, as boxes. Walls that are in line make one box.
---@param thickness? number The default is an eighth of a cell.
---@return weft.Box[]
function Maze:walls(thickness)
  local size, columns, rows, boxes = self.size, self.columns, self.rows, {}
  thickness = arguments.one("maze:walls", "thickness", thickness,
    { type = "number", default = size / 8, min = 0, max = size })
  local function sweep(lines, length, side)
    for line = 0, lines do
      local first
      for along = 0, length do
        local index = side == UP and line * columns + along + 1 or along * columns + line + 1
        local walled = along < length and (line == lines or self.exits[index] & side == 0)
        if first and not walled then
          local middle, long = (first + along) / 2 * size, (along - first) * size + thickness
          boxes[#boxes + 1] = side == UP
            and { x = middle, y = line * size, width = long, height = thickness }
            or { x = line * size, y = middle, width = thickness, height = long }
        end
        first = walled and (first or along) or nil
      end
    end
  end
  sweep(rows, columns, UP)
  sweep(columns, rows, LEFT)
  return boxes
end

return maze
