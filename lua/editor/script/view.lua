-- The script view: its panels, its tools, and going to an item of a script.
local camera = require "editor.script.camera"
local canvas = require "editor.script.canvas"
local code = require "editor.script.code"
local commands = require "editor.commands"
local edits = require "editor.script.edits"
local gui = require "editor.native.gui"
local inspector = require "editor.script.inspector"
local json = require "editor.json"
local model = require "editor.model"
local owners = require "editor.script.owners"
local palette = require "editor.script.palette"
local panes = require "editor.panes"
local scripts = require "editor.script.scripts"
local session = require "editor.script.session"
local shell = require "editor.shell"
local space = require "editor.script.space"
local theme = require "editor.theme"

require "editor.script.clipboard"

local NARROWEST_VIEW, LUA_WIDTH, EDGE = 1220, 640, panes.EDGE
local TOOLS_HEIGHT, NOTE_HEIGHT = 35, 27

edits.command {
  name = "script.palette", title = "Add a node…", menu = "Script", keys = { "space" },
  run = function(_, arguments)
    local x, y = table.unpack(not arguments.in_the_middle and session.pointer or {})
    palette.open { x = x, y = y }
  end,
}

edits.command {
  name = "script.settings", title = "Settings", menu = "Script", keys = { "ctrl+i" },
  run = function() session.shows_settings, session.wants_focus = true, true end,
}

for _, tool in ipairs { { "select", "Select and move", "1" }, { "scroll", "Scroll", "6" },
  { "zoom", "Zoom", "7" } } do
  edits.command {
    name = "script.tool_" .. tool[1], title = tool[2], menu = "Script", keys = { tool[3] },
    checked = function() return session.tool == tool[1] end,
    run = function() session.tool = tool[1] end,
  }
end

edits.command {
  name = "script.fit", title = "Fit in view", menu = "View", keys = { "f", "home" },
  run = function()
    local view, boxes = session.scene(), {}
    for _, node in ipairs(session.picked("nodes")) do boxes[#boxes + 1] = view.shapes[node] end
    local area = space.around(boxes[1] and boxes or view.boxes, 64)
    if area then camera.fit(area) end
  end,
}

edits.command {
  name = "script.show_lua", title = "Generated Lua", menu = "View", keys = { "ctrl+l" },
  checked = function() return session.shows_lua end,
  run = function() session.shows_lua = not session.shows_lua end,
}

edits.command {
  name = "script.show_settings", title = "Settings panel", menu = "View",
  checked = function() return session.shows_settings end,
  run = function() session.shows_settings = not session.shows_settings end,
}

local TOOLS = {
  { "palette", "+ Node" }, { "add_section", "+ Section" },
  { "tool_select", "Select" }, { "tool_scroll", "Scroll" }, { "tool_zoom", "Zoom" },
  { "fit", "Fit" }, { "arrange", "Arrange" },
  { "show_lua", "Lua" }, { "show_settings", "Settings##panel" },
}

local function draw_tools()
  for i, tool in ipairs(TOOLS) do
    if i == 3 or i == 6 or i == 8 then
      gui.text(" ")
      gui.same_line()
    end
    commands.button("script." .. tool[1], tool[2], { in_the_middle = true })
    gui.same_line()
  end
  gui.text((" %.0f%%"):format(camera.zoom * 100), theme.faint)
end

---Who else an edit of this script affects.
---@return string?
local function note()
  local holder = scripts.holder()
  if session.graph and session.graph ~= session.script then
    return ("Editing %s, for every script that uses it."):format(session.script.graph)
  elseif holder and holder ~= session.owner then
    return ("Editing %s, for every entity that is made from it."):format(owners.label(holder))
  end
end

---@param words string
local function draw_notice(words)
  local area = camera.canvas
  gui.draw_text(area.x + (area.width - gui.text_width(words)) // 2, area.y + area.height // 3,
    words, theme.faint)
end

local function draw_canvas()
  if session.graph then
    canvas.draw()
    if not session.scene().boxes[1] then draw_notice("Right-click, or press Space, for a node.") end
    return
  end
  local x, y, width, height = gui.surface("no script")
  local is_asked = gui.hovered() and gui.mouse().right.released
    or gui.key_pressed("space") and not gui.typing() and not gui.in_popup()
  camera.canvas = { x = x, y = y, width = width, height = height }
  gui.draw_box(x, y, width, height, theme.canvas)
  draw_notice(session.script and "Its graph file cannot be read."
    or session.owner and "It has no script yet. Right-click, or press Space, to start one."
    or "Choose whose scripts to edit, on the left.")
  if is_asked and not session.script and commands.run("script.new") then palette.open {} end
end

local searched ---@type table[]?

---With nothing chosen, any script is better than an empty view.
local function open_the_first()
  if session.owner or session.script or searched == owners.all() then return end
  searched = owners.all()
  for _, owner in ipairs(searched) do
    if json.objects(owner, "scripts")[1] then return session.open(owner) end
  end
end

---Where room is short, as beside a played game or the Lua, the settings go under the list.
---@return number left The width that is taken there.
---@return number middle The width that is free.
local function draw_side_panels(x, y, width, height)
  local has_settings = session.graph and session.shows_settings
  local left = panes.edge("left", x, y, width, height)
  local is_short = width < NARROWEST_VIEW + (session.shows_lua and LUA_WIDTH or 0)
  local right, top = 0.0, height
  if has_settings and is_short then
    top = panes.edge("top", x, y, left - EDGE, height) - EDGE
    local below = top + EDGE
    gui.panel("script settings", x, y + below, left - EDGE, height - below, inspector.draw)
  elseif has_settings then
    right = panes.edge("right", x, y, width, height)
    gui.panel("script settings", x + width - right + EDGE, y, right - EDGE, height, inspector.draw)
  end
  gui.panel("scripts", x, y, left - EDGE, top, scripts.draw)
  return left, width - left - right
end

local function draw(x, y, width, height)
  session.refresh()
  open_the_first()
  -- The canvas comes last, so that a field which is being left is set before the selection changes.
  local left, middle = draw_side_panels(x, y, width, height)
  gui.panel("script tools", x + left, y, middle, TOOLS_HEIGHT, true, draw_tools)
  session.refresh()
  local top, words = y + TOOLS_HEIGHT, note()
  if words then
    gui.panel("script note", x + left, top, middle, NOTE_HEIGHT, true,
      function() gui.text(words, theme.warning) end)
    top = top + NOTE_HEIGHT
  end
  local lua = session.graph and session.shows_lua and middle // 2 or 0
  if lua > 0 then
    gui.panel("lua", x + left + middle - lua, top, lua, y + height - top, code.draw)
  end
  gui.pad("script canvas", x + left, top, middle - lua, y + height - top, draw_canvas)
end

---@param document editor.Document
---@param trail table[]
---@return table? owner
---@return integer? depth Of the script, in the trail.
local function script_in(document, trail)
  for i = #trail, 3, -1 do
    if trail[i - 2].scripts == trail[i - 1] then return trail[i - 2], i end
  end
  local root = document.root
  if document.path:find("^graphs/") or root.nodes or root.fibers then return nil, 1 end
end

---@param document editor.Document
---@param trail table[]
local function reveal(document, trail)
  local owner, depth = script_in(document, trail)
  if not depth then return false end
  local script = trail[depth]
  session.refresh()
  local graph = model.graph_of(script)
  if not graph or graph ~= session.graph then session.open(owner, script) end
  session.select {}
  for _, kind in ipairs(session.KINDS) do
    local item = trail[depth + 2]
    if json.is_object(item) and script[kind] == trail[depth + 1] then
      session.select { [item] = kind }
      session.sought = item
    end
  end
  return true
end

shell.add_view { name = "script", title = "Script", draw = draw, reveal = reveal }
