-- Which part of the graph the canvas shows.
local space = require "editor.script.space"

---@class editor.script.Camera
local camera = {
  x = 0, y = 0, zoom = 1, -- The point of the graph that is in the middle.
  canvas = { x = 0, y = 0, width = 800, height = 600 }, ---@type editor.Rectangle
}

local LEAST_ZOOM, MOST_ZOOM = 0.125, 2

---@param x number
---@param y number
---@return number
---@return number
function camera.to_window(x, y)
  local canvas = camera.canvas
  return canvas.x + canvas.width // 2 + (x - camera.x) * camera.zoom,
    canvas.y + canvas.height // 2 + (y - camera.y) * camera.zoom
end

---@param x number
---@param y number
---@return number
---@return number
function camera.to_graph(x, y)
  local canvas = camera.canvas
  return camera.x + (x - canvas.x - canvas.width // 2) / camera.zoom,
    camera.y + (y - canvas.y - canvas.height // 2) / camera.zoom
end

---@param margin? number In the graph's units.
---@return editor.Rectangle
function camera.sight(margin)
  local width = camera.canvas.width / camera.zoom + 2 * (margin or 0)
  local height = camera.canvas.height / camera.zoom + 2 * (margin or 0)
  return { x = camera.x - width / 2, y = camera.y - height / 2, width = width, height = height }
end

---@param dx number In the window, as is `dy`.
---@param dy number
function camera.scroll(dx, dy)
  camera.x, camera.y = camera.x - dx / camera.zoom, camera.y - dy / camera.zoom
end

---Keeps what is at a point of the window there.
---@param factor number
---@param x number
---@param y number
function camera.zoom_at(factor, x, y)
  local old_x, old_y = camera.to_graph(x, y)
  camera.zoom = math.max(LEAST_ZOOM, math.min(camera.zoom * factor, MOST_ZOOM))
  if math.abs(camera.zoom - 1) < 0.001 then camera.zoom = 1 end
  local new_x, new_y = camera.to_graph(x, y)
  camera.x, camera.y = camera.x + old_x - new_x, camera.y + old_y - new_y
end

---@param area editor.Rectangle
function camera.centre_on(area)
  camera.x, camera.y = area.x + area.width // 2, area.y + area.height // 2
end

---Scrolls as little as will do for what is near, and to the middle for what is not.
---@param area editor.Rectangle
function camera.bring(area)
  if not space.overlap(camera.sight(100), area) then return camera.centre_on(area) end
  if space.contains(camera.sight(-8), area) then return end
  local sight = camera.sight(-80)
  local function shift(low, size, from, length)
    return math.min(low - from, math.max(low + size - from - length, 0)) // 1
  end
  camera.x = camera.x + shift(area.x, area.width, sight.x, sight.width)
  camera.y = camera.y + shift(area.y, area.height, sight.y, sight.height)
end

---@param area editor.Rectangle
---@param least_zoom? number
---@return boolean fits
function camera.fit(area, least_zoom)
  local zoom = math.min(camera.canvas.width / area.width, camera.canvas.height / area.height, 1)
  camera.zoom = math.max(zoom, least_zoom or LEAST_ZOOM)
  camera.centre_on(area)
  return camera.zoom == zoom
end

return camera
