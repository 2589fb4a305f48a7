-- What can be placed: templates, ready-made kinds, and the game's pictures and maps.
local canvas = require "editor.level.canvas"
local commands = require "editor.commands"
local forms = require "editor.forms"
local gui = require "editor.native.gui"
local json = require "editor.json"
local kinds = require "editor.level.kinds"
local model = require "editor.model"
local names = require "editor.names"
local scene = require "editor.level.scene"
local theme = require "editor.theme"
local viewport = require "editor.level.viewport"

local palette = {}

local search, carried = "", nil
local templates, pictures, listed_at = {}, {}, nil

local function list_kinds()
  templates, pictures, listed_at = {}, {}, scene.revision
  local all = model.templates()
  for i, name in ipairs(json.keys(all)) do
    templates[i] = { title = name, name = name, help = json.strings(all[name].doc)[1],
      entity = { template = name } }
  end
  for _, sort in ipairs { { "image", "sprite", "image" }, { "map", "tilemap", "file" } } do
    for _, path in ipairs(names.of(sort[1])) do
      local file = path:match("[^/]+$")
      pictures[#pictures + 1] = { title = file, help = path,
        name = file:gsub("%.%w+$", ""):gsub("[^%w_]", "_"),
        entity = { components = { [sort[2]] = { [sort[3]] = path } } } }
    end
  end
end

---A kind is clicked and then put down, or else dragged to the canvas.
---@param kind editor.Kind
---@param label string
local function offer(kind, label)
  local is_armed = canvas.placing ~= nil and json.equal(canvas.placing.entity, kind.entity)
    and canvas.placing.title == kind.title
  if gui.button(label, is_armed) then canvas.placing = not is_armed and kind or nil end
  if gui.active() and gui.mouse().left.dragging then carried, canvas.placing = kind, kind end
  if not carried then forms.help(kind.help) end
end

---Buttons in rows that wrap.
---@param list editor.Kind[]
---@param id string
local function draw_kinds(list, id)
  local _, _, width = gui.room()
  local used = 0.0
  for i, kind in ipairs(list) do
    if kind.title:lower():find(search:lower(), 1, true) then
      local needed = gui.text_width(kind.title) + 20
      if used > 0 and used + needed <= width then gui.same_line() else used = 0 end
      used = used + needed
      gui.with_id(tostring(i), function() offer(kind, ("%s##%s %s"):format(kind.title, id,
        kind.title)) end)
    end
  end
end

local function draw_templates()
  for _, kind in ipairs(templates) do
    if kind.title:lower():find(search:lower(), 1, true) then
      if gui.button("Edit##edit " .. kind.name, kind.name == scene.template_name) then
        commands.run("template.open", { template = model.template(kind.name) })
      end
      gui.same_line()
      offer(kind, ("%s##template %s"):format(kind.title, kind.title))
    end
  end
  if #templates == 0 then gui.text("Select an entity and press Ctrl+T.", theme.faint, true) end
end

function palette.draw()
  if listed_at ~= scene.revision then list_kinds() end
  forms.title("Place")
  gui.same_line()
  gui.next_width(-1)
  search = gui.input("##find a kind", search, "Search", true) or search
  gui.child("kinds", 0, 0, function()
    gui.header("Ready-made", true, function() draw_kinds(kinds, "kind") end)
    gui.header("Templates", true, draw_templates)
    if #pictures > 0 then
      gui.header("Pictures and maps", true, function() draw_kinds(pictures, "picture") end)
    end
  end)
  if carried and not gui.mouse().left.down then
    local x, y = viewport.snap(viewport.pointer())
    if viewport.has_pointer() and canvas.placing then
      commands.run("level.place", { kind = carried, x = x, y = y })
      canvas.placing = nil
    end
    carried = nil
  end
end

return palette
