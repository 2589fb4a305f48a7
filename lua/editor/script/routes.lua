-- Which ports of its boxes a fiber may use. The engine finds its way between them.
local diagram = require "editor.native.diagram"
local scene = require "editor.script.scene"
local space = require "editor.script.space"

local routes = {}

local HEADER_MIDDLE, INPUT_RADIUS, SHORT_DROP = 13, 5, 48

---@param box editor.Rectangle
---@param port editor.Port An output, or a side input.
---@return editor.RoutePort
local function port_of(box, port)
  if port.input then return { x = box.x - INPUT_RADIUS, y = box.y + port.y, side = "left" } end
  return { x = box.x + port.x, y = box.y + port.y, side = "bottom" }
end

---A fiber that is being made, from a port to a point.
---@param box editor.Box
---@param port editor.Port
---@param x number
---@param y number
---@return editor.Route
function routes.loose(box, port, x, y)
  local fixed, loose = port_of(box, port), { x = x, y = y, side = port.input and "bottom" or "top" }
  return diagram.route { last_resort = port.input and { loose, fixed } or { fixed, loose } }
end

---@param box editor.Rectangle
---@return editor.RoutePort left
---@return editor.RoutePort right
local function sides_of(box)
  return { x = box.x, y = box.y + HEADER_MIDDLE, side = "left" },
    { x = box.x + box.width, y = box.y + HEADER_MIDDLE, side = "right" }
end

---@param wire editor.Wire
---@param a editor.Rectangle Where the box that it leaves is, as `b` is for the other.
---@param b editor.Rectangle
---@param boxes editor.Space What is in the way.
---@return editor.Route
function routes.find(wire, a, b, boxes)
  local out = scene.port(wire.from.outs, "output", wire.item.output) or wire.from.outs[1]
  local input = wire.enters_input and scene.port(wire.to.ins, "input", wire.item.input)
  local bottom, top = port_of(a, out), { x = b.x + b.width / 2, y = b.y, side = "top" }
  local own_left, own_right = sides_of(a)
  local left, right = sides_of(b)
  if input then left = port_of(b, input) end
  local below, may_leave_by_side = b.y - bottom.y, not out.output and not wire.looping
  local is_short = not input and below >= 0 and below < SHORT_DROP
  local is_beside = not wire.looping and b.x > bottom.x + SHORT_DROP and below < 20
  local request = {
    last_resort = { bottom, not is_short and (input or is_beside) and left or top },
    may_go_round = not is_short,
    -- A box that is being dragged takes its fibers out of their rectangles.
    least_x = math.min(wire.x, a.x - SHORT_DROP, b.x - SHORT_DROP),
    most_x = math.max(wire.x + wire.width, a.x + a.width, b.x + b.width),
    lane = (wire.from_index + 2 * wire.to_index + math.floor(out.x) // 16) % 3,
  }
  local function offer(is_allowed, from, to)
    if is_allowed then request[#request + 1] = { from, to } end
  end
  offer(not input, bottom, top)
  offer(may_leave_by_side, own_right, left)
  offer(may_leave_by_side and not input, own_left, right)
  offer(true, bottom, left)
  offer(not input, bottom, right)
  return diagram.route(request, function(x, y, width, height)
    return space.around(boxes:within { x = x, y = y, width = width, height = height })
  end)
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
