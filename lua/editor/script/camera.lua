-- Which part of the graph the canvas shows.
local space = require "editor.script.space"

---@class editor.script.Camera
local Camera = {}
Camera.__index = Camera

local LEAST_ZOOM, MOST_ZOOM = 0.125, 2

---@return editor.script.Camera
function Camera.new()
  ---@class editor.script.Camera
  local self = {
    x = 0, y = 0, zoom = 1, -- The point of the graph that is in the middle.
    canvas = { x = 0, y = 0, width = 800, height = 600 }, ---@type editor.Rectangle
  }
  return setmetatable(self, Camera)
end

---@param x number
---@param y number
---@return number
---@return number
function Camera:to_window(x, y)
  local canvas = self.canvas
  return canvas.x + canvas.width // 2 + (x - self.x) * self.zoom,
    canvas.y + canvas.height // 2 + (y - self.y) * self.zoom
end

---@param x number
---@param y number
---@return number
---@return number
function Camera:to_graph(x, y)
  local canvas = self.canvas
  return self.x + (x - canvas.x - canvas.width // 2) / self.zoom,
    self.y + (y - canvas.y - canvas.height // 2) / self.zoom
end

---@param margin? number In the graph's units.
---@return editor.Rectangle
function Camera:sight(margin)
  local width = self.canvas.width / self.zoom + 2 * (margin or 0)
  local height = self.canvas.height / self.zoom + 2 * (margin or 0)
  return { x = self.x - width / 2, y = self.y - height / 2, width = width, height = height }
end

---@param dx number In the window, as is `dy`.
---@param dy number
function Camera:scroll(dx, dy)
  self.x, self.y = self.x - dx / self.zoom, self.y - dy / self.zoom
end

---Keeps what is at a point of the window there.
---@param factor number
---@param x number
---@param y number
function Camera:zoom_at(factor, x, y)
  local old_x, old_y = self:to_graph(x, y)
  self.zoom = math.max(LEAST_ZOOM, math.min(self.zoom * factor, MOST_ZOOM))
  if math.abs(self.zoom - 1) < 0.001 then self.zoom = 1 end
  local new_x, new_y = self:to_graph(x, y)
  self.x, self.y = self.x + old_x - new_x, self.y + old_y - new_y
end

---@param area editor.Rectangle
function Camera:centre_on(area)
  self.x, self.y = area.x + area.width // 2, area.y + area.height // 2
end

---Scrolls as little as will do for what is near, and to the middle for what is not.
---@param area editor.Rectangle
function Camera:bring(area)
  if not space.overlap(self:sight(100), area) then return self:centre_on(area) end
  if space.contains(self:sight(-8), area) then return end
  local sight = self:sight(-80)
  local function shift(low, size, from, length)
    return math.min(low - from, math.max(low + size - from - length, 0)) // 1
  end
  self.x = self.x + shift(area.x, area.width, sight.x, sight.width)
  self.y = self.y + shift(area.y, area.height, sight.y, sight.height)
end

---@param area editor.Rectangle
---@param least_zoom? number
---@return boolean fits
function Camera:fit(area, least_zoom)
  local zoom = math.min(self.canvas.width / area.width, self.canvas.height / area.height, 1)
  self.zoom = math.max(zoom, least_zoom or LEAST_ZOOM)
  self:centre_on(area)
  return self.zoom == zoom
end

return Camera
