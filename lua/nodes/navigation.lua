-- Walking round what is solid. The toolkits load on first use, since most games need neither.

local BATCHES_A_TICK = 4 -- Of 64 cells, for all searches together.
local budget = { tick = -1, left = 0 }

---@class weft.Trip
---@field ctx weft.Context
---@field walker weft.Entity
---@field goal weft.Vector
---@field ignored? weft.Entity The goal, if it is an entity.
---@field board weft.Board
---@field limit integer

---@class weft.Board
---@field search fun(options: weft.SearchOptions): table[]?
---@field diagonal? boolean
---@field cell_at fun(point: weft.Vector): table
---@field parts fun(cell: table): integer, integer
---@field middle fun(a: integer, b: integer): weft.Vector

---@param kind string
---@param size number
---@param x number
---@param y number
---@return weft.Board
local function board_of(kind, size, x, y)
  local astar, orientation = require "weft.astar", kind:match("^hex_(.*)")
  if orientation then
    local grid = require("weft.hex").grid { orientation = orientation, size = size, x = x, y = y }
    local first = grid:position { q = 0, r = 0 }
    local q, r = grid:position { q = 1, r = 0 } - first, grid:position { q = 0, r = 1 } - first
    return {
      search = astar.hex,
      cell_at = function(point) return grid:cell_at(point.x, point.y) end,
      parts = function(cell) return cell.q, cell.r end,
      middle = function(a, b) return weft.point(x + a * q.x + b * r.x, y + a * q.y + b * r.y) end,
    }
  end
  return {
    search = astar.square, diagonal = kind == "square_diagonal",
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

---@param trip weft.Trip
---@param from weft.Vector
---@param to weft.Vector
---@return boolean
local function clear(trip, from, to)
  return not weft.obstacle(trip.walker, from, to, trip.ignored)
end

---Where the trip ends: at the goal, or in the middle of its cell if it is too near a wall.
---@param trip weft.Trip
---@param middle weft.Vector
---@return weft.Vector?
local function ending(trip, middle)
  if clear(trip, trip.goal, trip.goal) then return trip.goal end
  local in_sight = not weft.raycast(middle, trip.goal, trip.walker, trip.ignored)
  return in_sight and clear(trip, middle, middle) and middle or nil
end

---@param trip weft.Trip
---@return weft.Vector[]?
local function plan(trip)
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

---@param point weft.Vector
---@param from weft.Vector
---@param to weft.Vector
---@return boolean
local function is_between(point, from, to)
  return weft.distance(from, point) + weft.distance(point, to) < weft.distance(from, to) + 1e-3
end

---@param trip weft.Trip
---@param points weft.Vector[]
---@param motion weft.Motion
---@return "arrived"|"stopped"|"running" # The last: something has come into the way.
local function watch(trip, points, motion)
  local ahead = 2
  repeat
    trip.ctx:wait(0)
    local here = trip.walker.position
    for leg = ahead, #points do
      if is_between(here, points[leg - 1], points[leg]) then
        ahead = here == points[leg] and math.min(leg + 1, #points) or leg
        break
      end
    end
  until motion:status() ~= "running" or not clear(trip, here, points[ahead])
  return motion:status()
end

weft.node {
  name = "navigate", category = "Motion", waits = true, outputs = { "began" }, can_fail = true,
  doc = "Walks to a place by the [shortest way on a grid](toolkits.md#navigate), round solid "
    .. "bodies and tiles. False if there is none.",
  settings = {
    { name = "to", type = "place", required = true,
      doc = "A point in the world, or an entity: where it is now." },
    { name = "speed", type = "float", default = 100, min = 0.001, doc = "In pixels a second." },
    { name = "grid", type = "choice",
      choices = { "square", "square_diagonal", "hex_pointy", "hex_flat" },
      doc = "Squares with four or eight ways out, or hexagons with a point or a side at the top." },
    { name = "size", type = "float", default = 32, min = 1, max = 1e6,
      doc = "From the centre of one cell to the next, in pixels." },
    { name = "origin", type = "place",
      doc = "A square's corner or a hexagon's centre, such as a tilemap. With none, (0, 0)." },
    { name = "face", type = "boolean", doc = "Whether it turns to face the way that it goes." },
    { name = "limit", type = "integer", default = 20000, min = 1, max = 200000,
      doc = "How many cells it looks at before it gives up." },
  },
  run = function(ctx, target, to, speed, grid, size, origin, face, limit)
    local x, y = weft.locate(to)
    if not x then return false end
    local origin_x, origin_y = weft.locate(origin)
    local trip = {
      ctx = ctx, walker = target, goal = weft.point(x, y), limit = limit,
      ignored = weft.type(to) == "entity" and to or nil,
      board = board_of(grid, size, origin_x or 0, origin_y or 0),
    }
    local began, status = false, "running"
    while status == "running" do
      local points = plan(trip)
      if not points then return false end
      local motion <close> = target.transform:follow_path(points, speed, "once", nil, face)
      if not motion then return false end
      if not began then ctx:fire("began") end
      began, status = true, watch(trip, points, motion)
    end
    return status == "arrived"
  end,
}
