-- The way of a fiber from its port to its node: a curve where that meets no box, or else a lane
-- that goes round.
local scene = require "editor.script.scene"
local space = require "editor.script.space"

---@class editor.Route
---@field points number[] x, y, x, y... It ends where its arrow begins.
---@field heading_x number Of the arrow, as is `heading_y`.
---@field heading_y number
---@field label_x number
---@field label_y number

local routes = { ARROW = 9 }

local STEPS, CORNER, CLEARANCE = 14, 10, 18

---A Bézier curve that sets out along one heading and arrives along another.
---@param from number[] x, y and a heading, as is `to`.
---@param to number[]
---@return editor.Route
function routes.curve(from, to)
  local x1, y1 = from[1], from[2]
  local x4, y4 = to[1] - to[3] * routes.ARROW, to[2] - to[4] * routes.ARROW
  local function reach(tip)
    return math.max(((x4 - x1) * tip[3] + (y4 - y1) * tip[4]) * 0.6, 20)
  end
  local x2, y2 = x1 + from[3] * reach(from), y1 + from[4] * reach(from)
  local x3, y3 = x4 - to[3] * reach(to), y4 - to[4] * reach(to)
  local points = {}
  for step = 0, STEPS do
    local t = step / STEPS
    local a, b, c, d = (1 - t) ^ 3, 3 * (1 - t) ^ 2 * t, 3 * (1 - t) * t ^ 2, t ^ 3
    points[2 * step + 1] = a * x1 + b * x2 + c * x3 + d * x4
    points[2 * step + 2] = a * y1 + b * y2 + c * y3 + d * y4
  end
  local is_upright = x1 == x2 and x2 == x3 and x3 == x4 and y4 > y1
  return { points = is_upright and { x1, y1, x4, y4 } or points,
    heading_x = to[3], heading_y = to[4], label_x = points[STEPS + 1], label_y = points[STEPS + 2] }
end

---@param corners number[] Of a path of level and upright lines.
---@return number[]
local function rounded(corners)
  local points = { corners[1], corners[2] }
  for i = 3, #corners - 3, 2 do
    local x, y = corners[i], corners[i + 1]
    local ax, ay = corners[i - 2] - x, corners[i - 1] - y
    local bx, by = corners[i + 2] - x, corners[i + 3] - y
    local before, after = math.abs(ax + ay), math.abs(bx + by)
    local radius = math.min(CORNER, before / 2, after / 2)
    for step = 0, radius > 0.5 and 4 or -1 do
      local a, b = (1 - step / 4) ^ 2 * radius / before, (step / 4) ^ 2 * radius / after
      points[#points + 1] = x + ax * a + bx * b
      points[#points + 1] = y + ay * a + by * b
    end
  end
  return table.move(corners, #corners - 1, #corners, #points + 1, points)
end

---@param route editor.Route
---@param boxes editor.Space
---@return boolean
local function is_clear(route, boxes)
  local p = route.points
  for i = 1, #p - 3, 2 do
    -- The first piece starts on its own box's edge, which does not count.
    local piece = space.between(p[i], p[i + 1], p[i + 2], p[i + 3], i == 1 and 0 or 1)
    if (i > 1 or #p == 4) and boxes:within(piece)[1] then return false end
  end
  return true
end

---The nearest upright line on one side of `x` that meets no box between two heights.
---@param wire editor.Wire
---@param boxes editor.Space
---@param line { x: number, top: number, bottom: number, margin: number }
---@param side -1|1
---@return number?
local function free_lane(wire, boxes, line, side)
  local x = line.x
  while x > wire.x and x < wire.x + wire.width do
    local strip = space.between(x - CLEARANCE + 1, line.top, x + CLEARANCE - 1, line.bottom)
    local obstacles = space.around(boxes:within(strip), line.margin)
    if not obstacles then return x end
    x = side > 0 and obstacles.x + obstacles.width or obstacles.x
  end
end

---@param wire editor.Wire
---@param from number[]
---@param to number[]
---@param boxes editor.Space
---@return editor.Route
local function detour(wire, from, to, boxes)
  -- Fibers that go round the same boxes keep to lanes of their own, as far as chance allows.
  local own = (wire.from_index + 2 * wire.to_index + math.floor(from[1] - wire.from.x) // 16) % 3
  local top, bottom = from[2] + 14 + 4 * own, to[2] - (22 + 3 * own) * to[4]
  local line = { x = to[1] - 26 * to[3], top = top, bottom = bottom, margin = CLEARANCE + 10 * own }
  local left, right = free_lane(wire, boxes, line, -1), free_lane(wire, boxes, line, 1)
  local function length(x) return x and math.abs(x - from[1]) + math.abs(x - to[1]) or math.huge end
  local x = (to[3] == 0 and length(right) <= length(left)) and right or left
    or math.min(wire.from.x, wire.to.x) - line.margin
  local corners = { from[1], from[2], from[1], top, x, top, x, bottom }
  if to[3] == 0 then table.move({ to[1], bottom }, 1, 2, 9, corners) end
  local base = { to[1] - to[3] * routes.ARROW, to[2] - to[4] * routes.ARROW }
  table.move(base, 1, 2, #corners + 1, corners)
  return { points = rounded(corners), heading_x = to[3], heading_y = to[4],
    label_x = x, label_y = top + math.max(-60, math.min((bottom - top) / 2, 60)) }
end

---@param wire editor.Wire
---@param a editor.Rectangle Where the box that it leaves is, as `b` is for the other.
---@param b editor.Rectangle
---@param boxes editor.Space What is in the way.
---@return editor.Route
function routes.find(wire, a, b, boxes)
  local out = scene.port(wire.from.outs, "output", wire.item.output) or wire.from.outs[1]
  local input = wire.enters_input and scene.port(wire.to.ins, "input", wire.item.input)
  local bottom, top = { a.x + out.x, a.y + out.y, 0, 1 }, { b.x + b.width / 2, b.y, 0, 1 }
  local left, right = { b.x, b.y + 13, 1, 0 }, { b.x + b.width, b.y + 13, -1, 0 }
  if input then left = { b.x - 5, b.y + input.y, 1, 0 } end
  local ways = {}
  local function try(possible, from, to)
    if possible then ways[#ways + 1] = { from, to } end
  end
  local below, forward = b.y - bottom[2], not wire.looping
  try(not input and below >= 20, bottom, top)
  try(not out.output and forward and b.x - a.x - a.width >= 24,
    { a.x + a.width, a.y + 13, 1, 0 }, left)
  try(not out.output and forward and not input and a.x - b.x - b.width >= 24,
    { a.x, a.y + 13, -1, 0 }, right)
  try(left[2] > bottom[2] + 12 and b.x > bottom[1] + 24, bottom, left)
  try(not input and right[2] > bottom[2] + 12 and right[1] < bottom[1] - 24, bottom, right)
  for _, way in ipairs(ways) do
    local route = routes.curve(way[1], way[2])
    local is_short = math.abs(b.x - a.x) + math.abs(b.y - a.y) < 4000
    if not is_short or is_clear(route, boxes) then return route end
  end
  if not input and below >= 0 and below < 48 then return routes.curve(bottom, top) end
  local is_beside = forward and b.x > bottom[1] + 48 and below < 20
  return detour(wire, bottom, (input or is_beside) and left or top, boxes)
end

---@param wire editor.Wire
---@param boxes editor.Space
---@return editor.Route
function routes.of(wire, boxes)
  wire.route = wire.route or routes.find(wire, wire.from, wire.to, boxes)
  return wire.route
end

---@param route editor.Route
---@param x number
---@param y number
---@return number
function routes.distance(route, x, y)
  local p, least = route.points, math.huge
  for i = 1, #p - 3, 2 do
    local dx, dy, px, py = p[i + 2] - p[i], p[i + 3] - p[i + 1], x - p[i], y - p[i + 1]
    local t = math.max(0, math.min((px * dx + py * dy) / (dx * dx + dy * dy + 1e-9), 1))
    least = math.min(least, (px - t * dx) ^ 2 + (py - t * dy) ^ 2)
  end
  return math.sqrt(least)
end

return routes
