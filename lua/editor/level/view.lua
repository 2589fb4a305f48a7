-- The level view: its panels, and the commands that only change what is shown.
local canvas = require "editor.level.canvas"
local commands = require "editor.commands"
local drafts = require "editor.drafts"
local forms = require "editor.forms"
local geometry = require "editor.level.geometry"
local gui = require "editor.native.gui"
local inspector = require "editor.level.inspector"
local json = require "editor.json"
local model = require "editor.model"
local outline = require "editor.level.outline"
local palette = require "editor.level.palette"
local panes = require "editor.panes"
local scene = require "editor.level.scene"
local selection = require "editor.level.selection"
local shell = require "editor.shell"
local state = require "editor.state"
local theme = require "editor.theme"
local viewport = require "editor.level.viewport"

-- These add their commands, in the order of the menus.
require "editor.level.templates"
require "editor.level.copies"

local TOOLS_HEIGHT, EDGE = 35, panes.EDGE
local MOST_REBUILT_LIVE = 300 -- A larger level waits until a color has been picked.

local shown, checked_at, wants_framing = nil, nil, false
local looks = setmetatable({}, { __mode = "k" }) -- The last view of each level and template.

local function frame_all()
  local box = scene.bounds(scene.items)
  local has_window = scene.has_widgets and viewport.shows_widgets and not scene.template
  if has_window then box = geometry.include(box, scene.window) end
  local is_sparse = not box or (#scene.items == 1 and not scene.items[1].box)
  viewport.frame(is_sparse and not scene.template and scene.window or box or scene.window)
end

local function frame_selection()
  local box = scene.bounds(scene.with_descendants(selection.items()))
  if box then viewport.frame(box) else frame_all() end
end

---Undo can take away what is selected.
local function prune_selection()
  local kept = {}
  for _, owner in ipairs(state.selection) do kept[#kept + 1] = scene.by_source[owner] and owner end
  if #kept < #state.selection then state.selection = kept end
  local is_there = false
  for _, include in ipairs(json.objects(state.level.root, "includes")) do
    is_there = is_there or include == selection.include
  end
  if not is_there or scene.template then selection.include = nil end
end

local function refresh()
  local is_held = canvas.drag or (gui.mouse().left.down and #scene.items > MOST_REBUILT_LIVE)
  if not is_held then scene.refresh() end
  if checked_at ~= scene.revision then prune_selection() end
  checked_at = scene.revision
  if scene.template and not is_held and #state.selection == 0 then
    selection.set { scene.template }
  end
  local subject = scene.template or state.level
  if shown ~= subject and not is_held then
    if shown then looks[shown] = { viewport.centre_x, viewport.centre_y, viewport.zoom } end
    shown, canvas.placing = subject, nil
    if looks[subject] then
      viewport.centre_x, viewport.centre_y, viewport.zoom = table.unpack(looks[subject])
    else
      frame_all()
    end
  end
  if wants_framing and not is_held then
    local box = scene.bounds(selection.items())
    if box and not geometry.overlap(box, viewport.visible(0)) then frame_selection() end
    wants_framing = false
  end
end

local function draw_tools()
  if scene.template then
    commands.button("template.close", "← Level")
    gui.same_line()
    gui.text(("Template %s  "):format(scene.template_name), theme.selected)
    gui.same_line()
  end
  commands.button("level.snap", "Snap")
  gui.same_line()
  gui.next_width(44)
  drafts.field { label = "##grid size", text = ("%g"):format(viewport.grid),
    is_outside_documents = true, set = function(text)
      viewport.grid = math.max(1, math.min(tonumber(text) or viewport.grid, 4096))
    end }
  forms.help("The grid's step, in pixels.")
  for _, name in ipairs { "grid", "names", "arrows", "widgets", "frame_all" } do
    if name ~= "widgets" or scene.has_widgets then
      gui.same_line()
      commands.button("level." .. name)
    end
  end
  gui.same_line()
  commands.button("level.actual_size", ("%.0f%%###zoom"):format(viewport.zoom * 100))
  if viewport.has_pointer() then
    gui.same_line()
    gui.text(("  %.0f, %.0f"):format(viewport.pointer()), theme.faint)
  end
end

---@param x number
---@param y number
---@param width number
---@param height number
local function draw(x, y, width, height)
  local left = panes.edge("left", x, y, width, height)
  local right = panes.edge("right", x, y, width, height)
  local split = panes.edge("top", x, y, left - EDGE, height)
  viewport.x, viewport.y = x + left, y + TOOLS_HEIGHT
  viewport.width = math.max(width - left - right, 1)
  viewport.height = math.max(height - TOOLS_HEIGHT, 1)
  refresh()
  -- The inspector comes first, so that a field which is being left is set before a click selects.
  gui.panel("inspector", x + width - right + EDGE, y, right - EDGE, height, inspector.draw)
  refresh()
  gui.panel("outline", x, y, left - EDGE, split - EDGE, true, outline.draw)
  gui.panel("palette", x, y + split, left - EDGE, height - split, true, palette.draw)
  gui.panel("level tools", viewport.x, y, viewport.width, TOOLS_HEIGHT, true, draw_tools)
  gui.pad("level", viewport.x, viewport.y, viewport.width, viewport.height, canvas.draw)
end

---@param document editor.Document
---@param trail table[]
---@return boolean
local function reveal(document, trail)
  local template
  for _, each in pairs(model.templates()) do
    if each == trail[1] or each == trail[3] then template = each end
  end
  if not template and document ~= state.level then return false end
  scene.template, wants_framing = template, true
  scene.refresh()
  selection.set {}
  for i, part in ipairs(trail) do
    if scene.by_source[part] then selection.set { part } end
    if i == 3 and trail[2] == document.root.includes then selection.set_include(part) end
  end
  return true
end

shell.add_view { name = "level", title = "Level", draw = draw, reveal = reveal }

for _, toggle in ipairs {
  { "snap", "Snap to the grid", "snaps", "s" }, { "grid", "Grid", "shows_grid", "g" },
  { "names", "Names", "shows_names", "n" }, { "arrows", "Arrows", "shows_arrows", "l" },
  { "widgets", "Widgets", "shows_widgets", "w" },
} do
  commands.add {
    name = "level." .. toggle[1], title = toggle[2], menu = "View", view = "level",
    keys = { toggle[4] }, checked = function() return viewport[toggle[3]] end,
    run = function() viewport[toggle[3]] = not viewport[toggle[3]] end,
  }
end

commands.add {
  name = "level.frame_all", title = "Frame all", menu = "View", view = "level", keys = { "home" },
  run = frame_all,
}

commands.add {
  name = "level.frame_selection", title = "Frame the selection", menu = "View", view = "level",
  keys = { "f" }, run = frame_selection,
}

commands.add {
  name = "level.actual_size", title = "Actual size", menu = "View", view = "level", keys = { "0" },
  run = function() viewport.zoom = 1 end,
}

commands.add {
  name = "level.cancel", title = "Cancel", view = "level", keys = { "escape" },
  run = function()
    if not canvas.cancel() then selection.set {} end
  end,
}
