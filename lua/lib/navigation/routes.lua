-- Finding a walker's way on a grid, for the `navigate` node.
local routes = {}

local BATCHES_A_TICK = 4 -- Of 64 cells, for all searches together.
local NEARBY_CELLS = 1000
local SQUARE_WAYS = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 }, { 0, 0 } }
local HEX_WAYS = { { 1, 0 }, { 0, 1 }, { -1, 1 }, { -1, 0 }, { 0, -1 }, { 1, -1 }, { 0, 0 } }
local budget = { tick = -1, left = 0 }

---@class weft.Board
---@field search fun(options: weft.SearchOptions): table[]?
---@field diagonal? boolean
---@field ways integer[][] From a cell to its neighbours.
---@field cell_at fun(point: weft.Vector): table
---@field parts fun(cell: table): integer, integer
---@field middle fun(a: integer, b: integer): weft.Vector

---@param kind string
---@param size number
---@param x number
---@param y number
---@return weft.Board
function routes.board(kind, size, x, y)
  local astar, orientation = require "weft.astar", kind:match("^hex_(.*)")
  if orientation then
    local grid = require("weft.hex").grid { orientation = orientation, size = size, x = x, y = y }
    local first = grid:position { q = 0, r = 0 }
    local q, r = grid:position { q = 1, r = 0 } - first, grid:position { q = 0, r = 1 } - first
    return {
      search = astar.hex, ways = HEX_WAYS,
      cell_at = function(point) return grid:cell_at(point.x, point.y) end,
      parts = function(cell) return cell.q, cell.r end,
      middle = function(a, b) return weft.point(x + a * q.x + b * r.x, y + a * q.y + b * r.y) end,
    }
  end
  return {
    search = astar.square, diagonal = kind == "square_diagonal", ways = SQUARE_WAYS,
    cell_at = function(at) return { column = (at.x - x) // size, row = (at.y - y) // size } end,
    parts = function(cell) return cell.column, cell.row end,
    middle = function(a, b) return weft.point(x + (a + 0.5) * size, y + (b + 0.5) * size) end,
  }
end

---@param ctx weft.Context
local function take_turn(ctx)
  while true do
    if budget.tick ~= weft.tick() then budget.tick, budget.left = weft.tick(), BATCHES_A_TICK end
    if budget.left > 0 then break end
    ctx:wait(0)
  end
  budget.left = budget.left - 1
end

---Other walkers do not count, since they will have moved.
---@param trip weft.Trip
---@param from weft.Vector
---@param to weft.Vector
---@return boolean
local function clear(trip, from, to)
  local obstacle = weft.obstacle(trip.walker, from, to, trip.ignored)
  local body = obstacle and obstacle.body
  if body and body.type ~= "static" then trip.met_movable = true end
  return not obstacle
end

routes.clear = clear

---Where the trip ends: at the goal, or in the middle of its cell if it is too near a wall.
---@param trip weft.Trip
---@param middle weft.Vector
---@return weft.Vector?
local function ending(trip, middle)
  if clear(trip, trip.goal, trip.goal) then return trip.goal end
  local in_sight = not weft.raycast(middle, trip.goal, trip.walker, trip.quarry)
  return in_sight and clear(trip, middle, middle) and middle or nil
end

---@param trip weft.Trip
---@return weft.Vector[]?
function routes.plan(trip)
  local board, start = trip.board, trip.walker.position
  local from, to = board.cell_at(start), board.cell_at(trip.goal)
  local from_a, from_b = board.parts(from)
  local to_a, to_b = board.parts(to)
  local first, last = board.middle(from_a, from_b), board.middle(to_a, to_b)
  local goal = ending(trip, last)
  if not goal then return nil end
  if from_a == to_a and from_b == to_b and clear(trip, start, goal) then return { start, goal } end
  -- An end whose cell is partly solid stands in for the middle of that cell.
  if not clear(trip, start, first) then first = start end
  if not clear(trip, goal, last) then last = goal end
  local function spot(a, b)
    return a == from_a and b == from_b and first or a == to_a and b == to_b and last
      or board.middle(a, b)
  end
  -- Only the walker's own place may be inside something, which it is then free to leave.
  local leaving, fits, leaving_a, leaving_b = first, true, from_a, from_b
  local cells = board.search {
    from = from, to = to, diagonal = board.diagonal, limit = trip.limit,
    cost = function(a, b, last_a, last_b)
      if last_a ~= leaving_a or last_b ~= leaving_b then
        leaving, leaving_a, leaving_b = spot(last_a, last_b), last_a, last_b
        fits = leaving == first or clear(trip, leaving, leaving)
      end
      return fits and clear(trip, leaving, spot(a, b))
    end,
    pause = function() take_turn(trip.ctx) end,
  }
  if not cells then return nil end
  local points = { start }
  for i, cell in ipairs(cells) do points[i + 1] = spot(board.parts(cell)) end
  points[#points + 1] = goal
  -- It does not go back to the middle of its own cell, or past the goal to the middle of that.
  if clear(trip, start, points[3]) then table.remove(points, 2) end
  if points[3] and clear(trip, points[#points - 2], goal) then table.remove(points, #points - 1) end
  return clear(trip, points[#points - 1], goal) and points or nil
end

---The way to the nearest cell that `suits`, if there is one close by.
---@param trip weft.Trip
---@param ignored table<weft.Entity, true>
---@param suits fun(point: weft.Vector): boolean
---@return weft.Vector[]?
function routes.to_nearest(trip, ignored, suits)
  local board, start = trip.board, trip.walker.position
  local a, b = board.parts(board.cell_at(start))
  local queue, seen = { { a = a, b = b, point = start } }, {}
  for index, cell in ipairs(queue) do
    if index > 1 and suits(cell.point) then
      local points = {}
      while cell do
        table.insert(points, 1, cell.point)
        cell = cell.before
      end
      return points
    end
    if index > NEARBY_CELLS then return nil end
    if index % 64 == 0 then take_turn(trip.ctx) end
    -- The last way is none at all, which leads from the walker's place to the middle of its cell.
    for _, way in ipairs(board.ways) do
      a, b = cell.a + way[1], cell.b + way[2]
      local key, point = a .. " " .. b, board.middle(a, b)
      if not seen[key] and not weft.obstacle(trip.walker, cell.point, point, ignored)
        and not weft.obstacle(trip.walker, point, point, ignored) then
        seen[key], queue[#queue + 1] = true, { a = a, b = b, point = point, before = cell }
      end
    end
  end
end

return routes
