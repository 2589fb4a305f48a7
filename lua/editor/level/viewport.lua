-- Which part of the level the canvas shows, and the grid.
local geometry = require "editor.level.geometry"
local gui = require "editor.native.gui"

---@class editor.level.Viewport
local Viewport = {}
Viewport.__index = Viewport

local LEAST_ZOOM, MOST_ZOOM, MOST_FRAMING_ZOOM, MARGIN = 1 / 128, 32, 3, 48

---@return editor.level.Viewport
function Viewport.new()
  ---@class editor.level.Viewport
  local self = {
    x = 0.0, y = 0.0, width = 1.0, height = 1.0, -- The canvas, in the window.
    centre_x = 0.0, centre_y = 0.0, zoom = 1.0,
    grid = 8, snaps = true, shows_grid = true, shows_arrows = true, shows_names = true,
    shows_widgets = true,
  }
  return setmetatable(self, Viewport)
end

---@param x number
---@param y number
---@return number, number
function Viewport:to_window(x, y)
  local zoom = self.zoom
  return math.floor(self.x + self.width / 2 - self.centre_x * zoom) + x * zoom,
    math.floor(self.y + self.height / 2 - self.centre_y * zoom) + y * zoom
end

---@param x number
---@param y number
---@return number, number
function Viewport:to_level(x, y)
  local origin_x, origin_y = self:to_window(0, 0)
  return (x - origin_x) / self.zoom, (y - origin_y) / self.zoom
end

---@return number, number
function Viewport:pointer()
  local mouse = gui.mouse()
  return self:to_level(mouse.x, mouse.y)
end

---@param margin number In the window's pixels.
---@return editor.Bounds
function Viewport:visible(margin)
  local box = geometry.extend(nil, self:to_level(self.x - margin, self.y - margin))
  return geometry.extend(box,
    self:to_level(self.x + self.width + margin, self.y + self.height + margin))
end

---@return boolean
function Viewport:has_pointer() return geometry.holds(self:visible(0), self:pointer()) end

---@param dx number In the window's pixels.
---@param dy number
function Viewport:pan(dx, dy)
  self.centre_x = self.centre_x - dx / self.zoom
  self.centre_y = self.centre_y - dy / self.zoom
end

---Keeps a point of the level where it is in the window.
---@param zoom number
---@param x number
---@param y number
function Viewport:zoom_at(zoom, x, y)
  zoom = math.max(LEAST_ZOOM, math.min(zoom, MOST_ZOOM))
  local share = self.zoom / zoom
  self.centre_x = x + (self.centre_x - x) * share
  self.centre_y = y + (self.centre_y - y) * share
  self.zoom = zoom
end

---@param box editor.Bounds
function Viewport:frame(box)
  local zoom = math.min((self.width - MARGIN) / math.max(box.right - box.left, 1),
    (self.height - MARGIN) / math.max(box.bottom - box.top, 1), MOST_FRAMING_ZOOM)
  self.zoom = math.max(zoom > 1 and math.floor(zoom * 8) / 8 or zoom, LEAST_ZOOM)
  self.centre_x, self.centre_y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
end

---Ctrl turns it the other way while it is held.
---@return boolean
function Viewport:is_snapping() return self.snaps ~= gui.key_down("ctrl") end

---To the grid, or else to whole pixels.
---@param x number
---@param y number
---@return number, number
function Viewport:snap(x, y)
  local step = self:is_snapping() and self.grid or 1
  return math.floor(x / step + 0.5) * step, math.floor(y / step + 0.5) * step
end

return Viewport
