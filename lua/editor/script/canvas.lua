-- The mouse on the graph. A drag only shows what it would do, and is one command when it ends.
local camera = require "editor.script.camera"
local commands = require "editor.commands"
local diagram = require "editor.native.diagram"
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

---Points are the graph's.
---@class editor.script.Drag: editor.script.Preview
---@field button? "left"|"right"|"middle"
---@field has_moved? boolean
---@field view? editor.Scene
---@field scrolls? boolean When the mouse leaves the canvas.
---@field move? fun(x: number, y: number, mouse: editor.Mouse)
---@field draw? fun(x: number, y: number, hit: editor.script.Hit)
---@field drop? fun(x: number, y: number, hit: editor.script.Hit)
---@field click? fun() In place of `drop`, if the mouse never moved.

local canvas = {}

local PORT_REACH, WIRE_REACH, WHEEL_STEP, MAGNET = 10, 7, 2 ^ 0.25, 10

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

---@param mouse editor.Mouse
---@return editor.script.Drag
local function scrolling(mouse)
  return { move = function(_, _, now)
    camera.scroll(now.x - mouse.x, now.y - mouse.y)
    mouse = now
  end }
end

---@param mouse editor.Mouse
---@return editor.script.Drag
local function zooming(mouse)
  local last = mouse
  return {
    move = function(_, _, now)
      camera.zoom_at(1.006 ^ (last.y - now.y + now.x - last.x), mouse.x, mouse.y)
      last = now
    end,
    click = function() camera.zoom_at(gui.key_down("shift") and 0.5 or 2, mouse.x, mouse.y) end,
  }
end

---@return table<table, editor.script.Kind>
local function copy_of_selection()
  local items = {}
  for item, kind in pairs(session.selected) do items[item] = kind end
  return items
end

---@param view editor.Scene
---@param start_x number
---@param start_y number
---@param adds boolean
---@return editor.script.Drag
local function box_selecting(view, start_x, start_y, adds)
  if not adds then session.select {} end
  return {
    scrolls = true,
    draw = function(x, y) paint.marquee(space.between(start_x, start_y, x, y)) end,
    drop = function(x, y)
      local area, items = space.between(start_x, start_y, x, y), copy_of_selection()
      for _, box in ipairs(view.box_space:within(area)) do items[box.item] = "nodes" end
      for _, section in ipairs(view.section_space:within(area)) do
        if space.contains(area, section) then items[section.item] = "sections" end
      end
      session.select(items)
    end,
  }
end

---The selection, with all that is inside its sections.
---@param view editor.Scene
---@return editor.script.Drag
local function carried(view)
  local load = { moving = {}, shapes = space.new(), wires = {}, scrolls = true }
  local function take(shape)
    if not shape or load.moving[shape.item] then return end
    load.moving[shape.item] = true
    load.shapes:add(shape)
  end
  for _, node in ipairs(session.picked("nodes")) do take(view.shapes[node]) end
  for _, item in ipairs(session.picked("sections")) do
    for _, shapes in ipairs { view.box_space, view.section_space } do
      for _, shape in ipairs(shapes:within(view.shapes[item])) do
        if space.contains(view.shapes[item], shape) then take(shape) end
      end
    end
  end
  for _, wire in ipairs(view.wires) do
    if load.moving[wire.from.item] or load.moving[wire.to.item] then
      table.insert(load.wires, wire)
    end
  end
  return load
end

---@param view editor.Scene
---@param held editor.Box|editor.Section
---@param start_x number
---@param start_y number
---@return editor.script.Drag
local function moving(view, held, start_x, start_y)
  local load, straight = carried(view), {}
  -- The shifts at which one of its fibers would run straight down.
  for _, wire in ipairs(load.wires) do
    local slant = wire.from.x + wire.from.outs[1].x - wire.to.x - wire.to.width / 2
    if wire.to == held and not load.moving[wire.from.item] then table.insert(straight, slant) end
    if wire.from == held and not load.moving[wire.to.item] then table.insert(straight, -slant) end
  end
  function load.move(x, y)
    load.dx = scene.snap(held.x + x - start_x) - held.x
    load.dy = scene.snap(held.y + y - start_y) - held.y
    for _, shift in ipairs(straight) do
      if math.abs(shift - (x - start_x)) < MAGNET then load.dx = shift end
    end
  end
  function load.drop()
    commands.run("script.move", { items = load.moving, dx = load.dx, dy = load.dy })
  end
  return load
end

---@param section editor.Section
---@return editor.script.Drag
local function resizing(section)
  local new = { item = section.item, x = section.x, y = section.y,
    width = section.width, height = section.height }
  return {
    resized = new, scrolls = true,
    move = function(x, y)
      new.width = math.max(scene.snap(x - new.x + 6), 96)
      new.height = math.max(scene.snap(y - new.y + 6), 64)
    end,
    drop = function()
      commands.run("script.resize_section",
        { section = new.item, width = new.width, height = new.height })
    end,
  }
end

---@param box editor.Box
---@param port editor.Port
---@param x number Of its loose end, as is `y`.
---@param y number
local function draw_loose_fiber(box, port, x, y)
  local route = port.input and routes.curve({ x, y, 0, 1 }, { box.x - 5, box.y + port.y, 1, 0 })
    or routes.curve({ box.x + port.x, box.y + port.y, 0, 1 }, { x, y, 0, 1 })
  paint.route(route, port.label and diagram.colors.output or diagram.colors.always)
end

---@param hit editor.script.Hit
---@param x number
---@param y number
---@return string? input The one whose dot or name is there.
local function input_at(hit, x, y)
  for _, port in ipairs(hit.box.ins) do
    local on_name = math.abs(hit.box.y + port.y - y) <= 9 and x < hit.box.x + hit.box.width / 2 - 8
    if port == hit.port or on_name then return port.input end
  end
end

---@param box editor.Box
---@param port editor.Port
---@return editor.script.Drag
local function connecting(box, port)
  local link = port.input and { to = box.item, input = port.input }
    or { from = box.item, output = port.output, adds_case = port.adds_case }
  local function offer_nodes(x, y)
    palette.open { x = x, y = y, link = link,
      draw = function() draw_loose_fiber(box, port, x, y) end }
  end
  return {
    scrolls = true,
    draw = function(x, y) draw_loose_fiber(box, port, x, y) end,
    click = function()
      if not port.input then offer_nodes(box.x + port.x, box.y + box.height + 56) end
    end,
    drop = function(x, y, hit)
      if not hit.box then return offer_nodes(x, y) end
      if hit.port == port then return end
      if port.input then
        link.from, link.output = hit.item, hit.port and hit.port.output
      else
        link.to, link.input = hit.item, input_at(hit, x, y)
      end
      commands.run("script.connect", link)
    end,
  }
end

---@param view editor.Scene
---@param hit editor.script.Hit
---@param mouse editor.Mouse
---@return editor.script.Drag
local function press(view, hit, mouse)
  local x, y = camera.to_graph(mouse.x, mouse.y)
  local adds = gui.key_down("shift") or gui.key_down("ctrl")
  if session.tool == "scroll" or gui.key_down("alt") then return scrolling(mouse) end
  if session.tool == "zoom" then return zooming(mouse) end
  if hit.port then return connecting(hit.box, hit.port) end
  if mouse.left.doubled and not adds then
    return { click = function()
      commands.run(hit.item and "script.settings" or "script.palette")
    end }
  end
  if not hit.item then return box_selecting(view, x, y, adds) end
  local alone, was_selected = { [hit.item] = hit.kind }, session.selected[hit.item]
  if adds then
    local items = copy_of_selection()
    items[hit.item] = not was_selected and hit.kind or nil
    session.select(items)
  elseif not was_selected then
    session.select(alone)
  end
  if hit.wire or not session.selected[hit.item] then return {} end
  local started = hit.corner and resizing(hit.section)
    or moving(view, view.shapes[hit.item], x, y)
  if not adds then function started.click() session.select(alone) end end
  return started
end

---@param view editor.Scene
---@param hit editor.script.Hit
---@param mouse editor.Mouse
local function begin_drag(view, hit, mouse)
  for _, button in ipairs { "left", "right", "middle" } do
    if mouse[button].clicked and not drag then
      drag = button == "left" and press(view, hit, mouse) or scrolling(mouse)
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
  if gui.key_pressed("escape") then gui.hide_popup() end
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
