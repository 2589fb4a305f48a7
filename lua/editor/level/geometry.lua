-- Frames, boxes and distances.

---@class editor.Frame
---@field x number
---@field y number
---@field angle number
---@field scale_x number
---@field scale_y number

---@alias editor.Bounds { left: number, top: number, right: number, bottom: number }

local geometry = {
  WORLD = { x = 0, y = 0, angle = 0, scale_x = 1, scale_y = 1 }, ---@type editor.Frame
}

---@param x number
---@param y number
---@param degrees number
---@return number, number
function geometry.turned(x, y, degrees)
  if degrees == 0 then return x, y end
  local cosine, sine = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
  return x * cosine - y * sine, x * sine + y * cosine
end

---As the engine does it, a scale of 0 counts as 1.
---@param number number
---@param scale number
---@return number
function geometry.unscaled(number, scale) return scale == 0 and number or number / scale end

---@param frame editor.Frame
---@param x number
---@param y number
---@return number, number
function geometry.to_world(frame, x, y)
  x, y = geometry.turned(x * frame.scale_x, y * frame.scale_y, frame.angle)
  return frame.x + x, frame.y + y
end

---@param frame editor.Frame
---@param x number
---@param y number
---@return number, number
function geometry.to_own(frame, x, y)
  x, y = geometry.turned(x - frame.x, y - frame.y, -frame.angle)
  return geometry.unscaled(x, frame.scale_x), geometry.unscaled(y, frame.scale_y)
end

---Grows a box to hold a point, or makes one.
---@param box editor.Bounds?
---@param x number
---@param y number
---@return editor.Bounds
function geometry.extend(box, x, y)
  if not box then return { left = x, top = y, right = x, bottom = y } end
  if x < box.left then box.left = x elseif x > box.right then box.right = x end
  if y < box.top then box.top = y elseif y > box.bottom then box.bottom = y end
  return box
end

---@param box editor.Bounds?
---@param other editor.Bounds
---@return editor.Bounds
function geometry.include(box, other)
  return geometry.extend(geometry.extend(box, other.left, other.top), other.right, other.bottom)
end

---@param box editor.Bounds
---@return number[][] # Clockwise from the top left.
function geometry.corners(box)
  return { { box.left, box.top }, { box.right, box.top }, { box.right, box.bottom },
    { box.left, box.bottom } }
end

---@param width number
---@param height number
---@return editor.Bounds
function geometry.centred(width, height)
  return { left = -width / 2, top = -height / 2, right = width / 2, bottom = height / 2 }
end

---@param box editor.Bounds
---@param x number
---@param y number
---@return boolean
function geometry.holds(box, x, y)
  return x >= box.left and x <= box.right and y >= box.top and y <= box.bottom
end

---@param a editor.Bounds
---@param b editor.Bounds
---@return boolean
function geometry.overlap(a, b)
  return a.left <= b.right and b.left <= a.right and a.top <= b.bottom and b.top <= a.bottom
end

---@param x number
---@param y number
---@return number
function geometry.length(x, y) return math.sqrt(x * x + y * y) end

---From a point to the segment between two others.
---@param x number
---@param y number
---@param from number[]
---@param to number[]
---@return number
function geometry.distance(x, y, from, to)
  local dx, dy = to[1] - from[1], to[2] - from[2]
  local share = geometry.unscaled((x - from[1]) * dx + (y - from[2]) * dy, dx * dx + dy * dy)
  share = math.max(0, math.min(share, 1))
  return geometry.length(from[1] + dx * share - x, from[2] + dy * share - y)
end

---A number as it should be written in a file.
---@param number number
---@return number
function geometry.tidy(number)
  number = math.floor(number * 1e4 + 0.5) / 1e4
  return math.tointeger(number) or number
end

return geometry
