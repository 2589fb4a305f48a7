-- The canvas: what the mouse does there.
local commands = require "editor.commands"
local drags = require "editor.level.drags"
local gui = require "editor.native.gui"
local handles = require "editor.level.handles"
local history = require "editor.history"
local overlay = require "editor.level.overlay"
local preview = require "editor.native.preview"
local scene = require "editor.level.scene"
local selection = require "editor.level.selection"
local state = require "editor.state"
local theme = require "editor.theme"
local thumbnails = require "editor.level.thumbnails"
local viewport = require "editor.level.viewport"

local canvas = {
  placing = nil, ---@type editor.Kind? What the next click puts down.
  drag = nil, ---@type editor.Drag?
}

local ZOOM_PER_NOTCH, BACKDROP_SHARE, MOST_CHOICES = 2 ^ (1 / 4), 0.25, 8
local HINT = "Wheel zooms  ·  Right-drag pans  ·  Shift-click adds  ·  Ctrl toggles snapping"

local has_moved, pan, menu, dragged_at = false, nil, nil, 0

---One that fills much of the canvas must be selected before it is dragged, so that a box can
---start on it.
---@param item editor.Item
---@return boolean
local function is_backdrop(item)
  local bounds = item.bounds
  local area = (bounds.right - bounds.left) * (bounds.bottom - bounds.top) * viewport.zoom ^ 2
  return item.box ~= nil and area > viewport.width * viewport.height * BACKDROP_SHARE
end

---@param x number
---@param y number
---@return editor.Drag
local function press(x, y)
  local hit, adds = drags.under(x, y)[1], gui.key_down("shift")
  hit = hit and scene.editable(hit)
  local is_selected = hit and selection.has(hit)
  local drag
  if hit and (is_selected or not (adds or is_backdrop(hit))) then
    if not is_selected then selection.choose(hit) end
    drag = drags.move(hit, x, y)
  else
    drag = drags.select(x, y, adds)
  end
  function drag.click()
    if hit then selection.choose(hit, adds) elseif not adds then selection.set {} end
  end
  return drag
end

---@param mouse editor.Mouse
---@param handle editor.Handle?
local function start_drag(mouse, handle)
  local x, y = viewport.pointer()
  has_moved, dragged_at = false, history.revision
  if canvas.placing then
    canvas.drag = drags.place(canvas.placing, x, y)
    if not gui.key_down("shift") then canvas.placing = nil end
  elseif handle and handle.remove and mouse.left.doubled then
    handle.remove()
  elseif handle then
    canvas.drag = handle.start(x, y)
  else
    canvas.drag = press(x, y)
    if mouse.left.doubled and selection.only() and not gui.key_down("shift") then
      canvas.drag.click = function() commands.run("script.open", { owner = state.selection[1] }) end
    end
  end
end

---@param drag editor.Drag
---@param mouse editor.Mouse
local function continue_drag(drag, mouse)
  -- A key has changed the level, or the button was let go in another view.
  if dragged_at ~= history.revision or not (mouse.left.down or mouse.left.released) then
    canvas.drag, state.busy = nil, true
    return
  end
  local x, y = viewport.pointer()
  has_moved = has_moved or mouse.left.dragging
  if has_moved and drag.move then drag.move(x, y) end
  dragged_at = history.revision
  if mouse.left.down then return end
  canvas.drag, state.busy = nil, true
  local finish = has_moved and drag.drop or not has_moved and drag.click
  if finish then finish(x, y) end
end

---Drops what is being placed or dragged, as if it had not begun.
---@return boolean? # Whether there was anything.
function canvas.cancel()
  local last, drag, placing = history.done[#history.done], canvas.drag, canvas.placing
  if drag and last and last.gesture == drag then
    history.undo()
    table.remove(history.undone)
  end
  canvas.drag, canvas.placing = nil, nil
  return (drag or placing) ~= nil
end

---@param mouse editor.Mouse
---@param is_over boolean
---@param handle editor.Handle?
local function take_mouse(mouse, is_over, handle)
  local pans_left = gui.key_down("space") or gui.key_down("alt")
  for _, button in ipairs { "right", "middle", pans_left and "left" or nil } do
    if is_over and mouse[button].clicked then
      pan = { button = button, x = mouse.x, y = mouse.y }
    end
  end
  if (is_over or canvas.drag) and mouse.wheel ~= 0 then
    viewport.zoom_at(viewport.zoom * ZOOM_PER_NOTCH ^ mouse.wheel, viewport.pointer())
  end
  if is_over then viewport.pan(mouse.wheel_x * 32, 0) end
  if pan then
    pan.moved = pan.moved or mouse[pan.button].dragging
    if pan.moved then
      viewport.pan(mouse.x - pan.x, mouse.y - pan.y)
      pan.x, pan.y = mouse.x, mouse.y
    end
    if mouse[pan.button].down then return end
    if pan.button == "right" and not pan.moved and not canvas.cancel() then
      local x, y = viewport.pointer()
      menu = { x = x, y = y, under = drags.under(x, y), handle = handle }
      local hit = menu.under[1] and scene.editable(menu.under[1])
      if hit and not handle and not selection.has(hit) then selection.choose(hit) end
      gui.show_popup("canvas menu")
    end
    pan = nil
  elseif canvas.drag then
    continue_drag(canvas.drag, mouse)
  elseif is_over and mouse.left.clicked then
    start_drag(mouse, handle)
  end
end

---The commands for the selection, as the lines of a menu.
---@param place? { x: number, y: number } To paste at.
function canvas.menu_items(place)
  local only = selection.only()
  if only and gui.menu_item("Edit scripts", false, "Ctrl+E") then
    commands.run("script.open", { owner = only.source })
  end
  if only and only.template then commands.menu_item("template.open") end
  commands.menu_item("template.from_entity")
  gui.separator()
  for _, name in ipairs { "cut", "copy", "paste", "duplicate", "delete", "parent", "unparent" } do
    if name == "parent" then gui.separator() end
    commands.menu_item("level." .. name, place)
  end
end

local function draw_menu()
  if not menu then return end
  if menu.handle and menu.handle.remove and gui.menu_item("Remove the point") then
    menu.handle.remove()
  end
  canvas.menu_items(menu)
  if #menu.under > 1 then gui.separator() end
  for i = 1, #menu.under > 1 and math.min(#menu.under, MOST_CHOICES) or 0 do
    local item = menu.under[i]
    if gui.menu_item(("Select %s##%d"):format(scene.label(item), i)) then selection.choose(item) end
  end
end

---@param drag editor.Drag
---@param mouse editor.Mouse
local function draw_drag(drag, mouse)
  if drag.box then overlay.marquee(drag.box) end
  if drag.arrow then
    local x, y = viewport.pointer()
    local to = drag.arrow.to
    local is_aimed = to and not is_backdrop(to)
    overlay.arrow(drag.arrow.from, is_aimed and to or { x = x, y = y }, theme.accent)
    if to then overlay.highlight(to, theme.accent, 2) end
    drag.caption = to and scene.label(to)
  end
  if drag.caption then overlay.tag(mouse.x + 40, mouse.y + 22, drag.caption, theme.text) end
end

---@param kind editor.Kind
local function draw_placing(kind)
  local x, y = viewport.snap(viewport.pointer())
  local at_x, at_y = viewport.to_window(x, y)
  local likeness = thumbnails.of(kind)
  if likeness then thumbnails.draw(likeness, at_x, at_y, viewport.zoom, 0.6) end
  gui.draw_box(at_x // 1 - 12, at_y // 1, 25, 1, theme.selected)
  gui.draw_box(at_x // 1, at_y // 1 - 12, 1, 25, theme.selected)
  overlay.tag(at_x, at_y + 20, ("%s at %g, %g"):format(kind.title, x, y), theme.selected)
end

---@param handle editor.Handle?
local function draw_hint(handle)
  local hint = canvas.placing and "Click to place it, or drag for a size  ·  Shift places more"
    or handle and handles.HELP[handle.kind] or HINT
  overlay.tag(viewport.x + 10 + gui.text_width(hint, 11.2) / 2, viewport.y + viewport.height - 22,
    hint, (handle or canvas.placing) and theme.text or theme.faint)
  if #scene.items == 0 and not canvas.placing and not canvas.drag then
    local text = "This level is empty. Choose something under Place, and click here."
    gui.draw_text((viewport.x + (viewport.width - gui.text_width(text)) / 2) // 1,
      (viewport.y + viewport.height / 2) // 1, text, theme.faint)
  end
end

function canvas.draw()
  gui.surface("level canvas")
  local mouse, is_over = gui.mouse(), gui.hovered() and not gui.in_popup()
  local is_free = is_over and not canvas.drag and not canvas.placing
  local list = handles.all()
  local handle = is_free and handles.at(list, mouse.x, mouse.y) or nil
  take_mouse(mouse, is_over, handle)

  gui.draw_box(viewport.x, viewport.y, viewport.width, viewport.height, theme.canvas)
  local origin_x, origin_y = viewport.to_window(0, 0)
  preview.draw(viewport.x, viewport.y, viewport.width, viewport.height, origin_x, origin_y,
    viewport.zoom, viewport.shows_widgets)
  if viewport.shows_grid then overlay.grid() end
  local hovered = is_free and not handle and not pan and drags.under(viewport.pointer())[1] or nil
  overlay.level(hovered and not is_backdrop(hovered) and scene.editable(hovered) or nil)
  overlay.handles((canvas.drag or pan or mouse.wheel ~= 0) and handles.all() or list, handle)
  if canvas.drag then draw_drag(canvas.drag, mouse) end
  if canvas.placing and not canvas.drag and viewport.has_pointer() then
    draw_placing(canvas.placing)
  end
  draw_hint(handle)
  gui.popup("canvas menu", draw_menu)
end

return canvas
