-- Which part of the level the canvas shows, and the grid.
local geometry = require "editor.level.geometry"
local gui = require "editor.native.gui"

local viewport = {
  x = 0.0, y = 0.0, width = 1.0, height = 1.0, -- The canvas, in the window.
  centre_x = 0.0, centre_y = 0.0, zoom = 1.0,
  grid = 8, snaps = true, shows_grid = true, shows_arrows = true, shows_names = true,
  shows_widgets = true,
}

local LEAST_ZOOM, MOST_ZOOM, MOST_FRAMING_ZOOM, MARGIN = 1 / 128, 32, 3, 48

---@param x number
---@param y number
---@return number, number
function viewport.to_window(x, y)
  local zoom = viewport.zoom
  return math.floor(viewport.x + viewport.width / 2 - viewport.centre_x * zoom) + x * zoom,
    math.floor(viewport.y + viewport.height / 2 - viewport.centre_y * zoom) + y * zoom
end

---@param x number
---@param y number
---@return number, number
function viewport.to_level(x, y)
  local origin_x, origin_y = viewport.to_window(0, 0)
  return (x - origin_x) / viewport.zoom, (y - origin_y) / viewport.zoom
end

---@return number, number
function viewport.pointer()
  local mouse = gui.mouse()
  return viewport.to_level(mouse.x, mouse.y)
end

---@param margin number In the window's pixels.
---@return editor.Bounds
function viewport.visible(margin)
  local box = geometry.extend(nil, viewport.to_level(viewport.x - margin, viewport.y - margin))
  return geometry.extend(box,
    viewport.to_level(viewport.x + viewport.width + margin, viewport.y + viewport.height + margin))
end

---@return boolean
function viewport.has_pointer() return geometry.holds(viewport.visible(0), viewport.pointer()) end

---@param dx number In the window's pixels.
---@param dy number
function viewport.pan(dx, dy)
  viewport.centre_x = viewport.centre_x - dx / viewport.zoom
  viewport.centre_y = viewport.centre_y - dy / viewport.zoom
end

---Keeps a point of the level where it is in the window.
---@param zoom number
---@param x number
---@param y number
function viewport.zoom_at(zoom, x, y)
  zoom = math.max(LEAST_ZOOM, math.min(zoom, MOST_ZOOM))
  local share = viewport.zoom / zoom
  viewport.centre_x = x + (viewport.centre_x - x) * share
  viewport.centre_y = y + (viewport.centre_y - y) * share
  viewport.zoom = zoom
end

---@param box editor.Bounds
function viewport.frame(box)
  local zoom = math.min((viewport.width - MARGIN) / math.max(box.right - box.left, 1),
    (viewport.height - MARGIN) / math.max(box.bottom - box.top, 1), MOST_FRAMING_ZOOM)
  viewport.zoom = math.max(zoom > 1 and math.floor(zoom * 8) / 8 or zoom, LEAST_ZOOM)
  viewport.centre_x, viewport.centre_y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
end

---Ctrl turns it the other way while it is held.
---@return boolean
function viewport.is_snapping() return viewport.snaps ~= gui.key_down("ctrl") end

---To the grid, or else to whole pixels.
---@param x number
---@param y number
---@return number, number
function viewport.snap(x, y)
  local step = viewport.is_snapping() and viewport.grid or 1
  return math.floor(x / step + 0.5) * step, math.floor(y / step + 0.5) * step
end

return viewport
