-- The graph under the mouse.
local camera = require "editor.script.camera"
local commands = require "editor.commands"
local drags = require "editor.script.drags"
local gui = require "editor.native.gui"
local json = require "editor.json"
local paint = require "editor.script.paint"
local palette = require "editor.script.palette"
local problems = require "editor.problems"
local routes = require "editor.script.routes"
local scene = require "editor.script.scene"
local session = require "editor.script.session"
local space = require "editor.script.space"
local state = require "editor.state"
local theme = require "editor.theme"

---What is under the mouse.
---@class editor.script.Hit
---@field box? editor.Box
---@field port? editor.Port
---@field wire? editor.Wire
---@field section? editor.Section Its title, or with `corner` its corner.
---@field corner? boolean
---@field item? table
---@field kind? editor.script.Kind

local canvas = {}

local PORT_REACH, WIRE_REACH, WHEEL_STEP = 10, 7, 2 ^ 0.25

local drag ---@type editor.script.Drag?
local menu_kind, rested_on, rested_since = "", nil, 0

---@param view editor.Scene
---@param x number
---@param y number
---@return editor.script.Hit
local function hit_at(view, x, y)
  local point, hit, least = space.between(x, y, x, y, 0.01), {}, PORT_REACH
  for _, box in ipairs(view.box_space:within(space.between(x, y, x, y, PORT_REACH))) do
    if not hit.box and space.overlap(box, point) then hit.box = box end
    for _, ports in ipairs { box.outs, box.ins } do
      for _, port in ipairs(ports) do
        local distance = math.sqrt((box.x + port.x - x) ^ 2 + (box.y + port.y - y) ^ 2)
        if distance < least then hit, least = { box = box, port = port }, distance end
      end
    end
  end
  if hit.box then return { box = hit.box, port = hit.port, item = hit.box.item, kind = "nodes" } end
  least = WIRE_REACH / math.min(camera.zoom, 1)
  for _, wire in ipairs(view.wire_space:within(point)) do
    local distance = routes.distance(routes.of(wire, view.box_space), x, y)
    if distance < least then
      hit, least = { wire = wire, item = wire.item, kind = "fibers" }, distance
    end
  end
  for _, section in ipairs(hit.wire and {} or view.section_space:within(point)) do
    local reach = 18 / camera.zoom
    local corner = section.x + section.width - x < reach and section.y + section.height - y < reach
    if corner or y - section.y < math.max(scene.SECTION_TITLE, reach) then
      hit = { section = section, corner = corner, item = section.item, kind = "sections" }
    end
  end
  return hit
end

---@param view editor.Scene
---@param hit editor.script.Hit
---@param mouse editor.Mouse
local function begin_drag(view, hit, mouse)
  for _, button in ipairs { "left", "right", "middle" } do
    if mouse[button].clicked and not drag then
      drag = button == "left" and drags.press(view, hit, mouse) or drags.scrolling(mouse)
      drag.button, drag.view = button, view
    end
  end
  if not drag or drag.button ~= "right" then return end
  function drag.click()
    if not hit.item then return commands.run("script.palette") end
    if not session.selected[hit.item] then session.select { [hit.item] = hit.kind } end
    menu_kind = hit.kind
    gui.show_popup("item")
  end
end

---@param at number
---@param low number
---@param size number
---@return number pixels
local function overshoot(at, low, size)
  return math.max(-16, math.min((math.max(low, math.min(at, low + size)) - at) / 4, 16)) // 1
end

---@param own editor.script.Drag
---@param hit editor.script.Hit
---@param mouse editor.Mouse
---@param is_over boolean Whether the mouse is on the canvas.
local function continue_drag(own, hit, mouse, is_over)
  local button, area = mouse[own.button], camera.canvas
  own.has_moved = own.has_moved or button.dragging
  if own.has_moved and own.scrolls and not is_over then
    camera.scroll(overshoot(mouse.x, area.x, area.width), overshoot(mouse.y, area.y, area.height))
    state.busy = true
  end
  local x, y = camera.to_graph(mouse.x, mouse.y)
  if own.has_moved and own.move then own.move(x, y, mouse) end
  if button.down then return end
  drag, state.busy = nil, true
  if own.has_moved and own.drop then own.drop(x, y, hit) end
  if not own.has_moved and own.click then own.click() end
end

local MENUS = {
  nodes = { "settings", "toggle_breakpoint", "-", "cut", "copy", "duplicate", "delete", "-",
    "add_section", "arrange" },
  fibers = { "settings", "cycle_condition", "delete" },
  sections = { "settings", "-", "cut", "copy", "duplicate", "delete" },
}

local function draw_menu()
  for _, name in ipairs(MENUS[menu_kind]) do
    if name == "-" then gui.separator() else commands.menu_item("script." .. name) end
  end
end

---@param hit editor.script.Hit
local function draw_help(hit)
  local subject = hit.port or hit.item
  if subject ~= rested_on then rested_on, rested_since = subject, state.seconds end
  local faults = problems.by_item[hit.item]
  if not hit.box and not faults then return end
  if state.seconds - rested_since < 0.6 then
    state.busy = true
    return
  end
  local declared = hit.box and state.nodes[hit.item.type]
  local help = hit.port and "Drag to a node to make a fiber, or to an empty place for a new node."
    or json.strings(hit.item.comment)[1] or declared and declared.doc
  if not help and not faults then return end
  gui.tooltip(function()
    for _, problem in ipairs(faults or {}) do gui.text(problem.message, theme[problem.severity]) end
    if help then gui.text(help) end
  end)
end

---@param view editor.Scene
local function seek(view)
  local shape = view.shapes[session.sought]
  if session.sought == "all" then
    local area = space.around(view.boxes, 64) or { x = 0, y = 0, width = 0, height = 0 }
    if not camera.fit(area, 0.7) then
      local first = view.boxes[1]
      for _, box in ipairs(view.boxes) do first = box.y < first.y and box or first end
      camera.zoom = 1
      camera.centre_on(first)
      camera.scroll(0, 96 - camera.canvas.height // 2)
    end
  elseif shape then
    camera.bring(shape.from or shape)
  end
  session.sought = nil
end

---Fills the window that is open.
function canvas.draw()
  local x, y, width, height = gui.surface("graph")
  camera.canvas = { x = x, y = y, width = width, height = height }
  local view, mouse, hovered = session.scene(), gui.mouse(), gui.hovered()
  if session.sought then seek(view) end
  if drag and (drag.view ~= view or gui.key_pressed("escape")) then drag = nil end
  local is_over = space.contains(camera.canvas, space.between(mouse.x, mouse.y, mouse.x, mouse.y))
  if hovered and (mouse.wheel ~= 0 or mouse.wheel_x ~= 0) then
    camera.zoom_at(WHEEL_STEP ^ mouse.wheel, mouse.x, mouse.y)
    camera.scroll(mouse.wheel_x * 40, 0)
  end
  local at_x, at_y = camera.to_graph(mouse.x, mouse.y)
  local hit = is_over and (hovered or drag) and hit_at(view, at_x, at_y) or {}
  if not gui.in_popup() then session.pointer = is_over and { at_x, at_y } or nil end
  if hovered and not drag then begin_drag(view, hit, mouse) end
  if drag then continue_drag(drag, hit, mouse, is_over) end

  local shown, request = drag and drag.has_moved and drag or {}, palette.request()
  paint.graph(session.scene(), shown.moving and {} or hit, shown)
  if shown.draw then shown.draw(at_x, at_y, hit) end
  if request and request.draw then request.draw() end
  draw_help(drag and {} or hit)
  gui.popup("item", draw_menu)
  palette.draw()
end

---Where the window shows a node, a fiber or a section's title, as { x, y }.
---@param item table
---@param port? string|true A case, an output or a side input. true: where the node ends.
---@return number[]
function canvas.place_of(item, port)
  local view = session.scene()
  local shape = view.shapes[item]
  if shape.from then
    local route = routes.of(shape, view.box_space)
    return { camera.to_window(route.label_x, route.label_y) }
  end
  local at = port == true and shape.outs[1] or port and (scene.port(shape.outs, "label", port)
    or scene.port(shape.ins, "label", port)) or { x = shape.width / 2, y = 11 }
  return { camera.to_window(shape.x + at.x, shape.y + at.y) }
end

return canvas
