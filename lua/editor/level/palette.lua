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
local thumbnails = require "editor.level.thumbnails"
local viewport = require "editor.level.viewport"

local palette = {}

local THUMBNAIL_SIZE, ROW_HEIGHT = 30, 36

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

---@param kind editor.Kind
---@return boolean
local function is_armed(kind)
  local placing = canvas.placing
  return placing ~= nil and placing.title == kind.title and json.equal(placing.entity, kind.entity)
end

---A kind is clicked and then put down, or else dragged to the canvas. It is the last item.
---@param kind editor.Kind
---@param clicked boolean
local function offer(kind, clicked)
  if clicked then canvas.placing = not is_armed(kind) and kind or nil end
  if gui.active() and gui.mouse().left.dragging then carried, canvas.placing = kind, kind end
  if not carried then forms.help(kind.help) end
end

---@param kind editor.Kind
---@return boolean
local function matches(kind) return kind.title:lower():find(search:lower(), 1, true) ~= nil end

---Buttons in rows that wrap.
local function draw_ready_made()
  local _, _, width = gui.room()
  local used = 0.0
  for _, kind in ipairs(kinds) do
    if matches(kind) then
      local needed = gui.text_width(kind.title) + 20
      if used > 0 and used + needed <= width then gui.same_line() else used = 0 end
      used = used + needed
      offer(kind, gui.button(("%s##kind %s"):format(kind.title, kind.title), is_armed(kind)))
    end
  end
end

---@param kind editor.Kind
---@param label string
local function draw_row(kind, label)
  local x, y, width = gui.surface(label)
  local is_hovered, mouse = gui.hovered(), gui.mouse()
  if is_armed(kind) or is_hovered then
    gui.draw_box(x, y, width, ROW_HEIGHT, is_armed(kind) and 0x3D74C4FF or 0x44506AFF, 4)
  end
  offer(kind, is_hovered and mouse.left.clicked)
  local likeness = thumbnails.of(kind)
  gui.draw_box(x + 2, y + 2, ROW_HEIGHT - 4, ROW_HEIGHT - 4, theme.canvas, 3)
  if likeness then
    thumbnails.draw(likeness, x + ROW_HEIGHT / 2, y + ROW_HEIGHT / 2,
      THUMBNAIL_SIZE / math.max(likeness.width, likeness.height, THUMBNAIL_SIZE / 2), 1)
  end
  gui.draw_text(x + ROW_HEIGHT + 6, y + 10, kind.title, theme.text)
end

---Only the rows in sight load their pictures.
---@param list editor.Kind[]
---@param id "template"|"picture"
local function draw_rows(list, id)
  for i, kind in ipairs(list) do
    local _, y = gui.room()
    local is_in_sight = y > viewport.y and y < viewport.y + viewport.height
    if matches(kind) then
      gui.child(id .. i, id == "template" and -46 or 0, ROW_HEIGHT, function()
        if is_in_sight then draw_row(kind, id .. " " .. kind.title) end
      end)
    end
    if matches(kind) and id == "template" then
      gui.same_line()
      if gui.button("Edit##edit " .. kind.name, kind.name == scene.template_name) then
        commands.run("template.open", { template = model.template(kind.name) })
      end
    end
  end
end

local function draw_templates()
  draw_rows(templates, "template")
  if #templates == 0 then gui.text("Select an entity and press Ctrl+T.", theme.faint, true) end
end

function palette.draw()
  if listed_at ~= scene.revision then list_kinds() end
  forms.title("Place")
  gui.same_line()
  gui.next_width(-1)
  search = gui.input("##find a kind", search, "Search") or search
  gui.child("kinds", 0, 0, function()
    gui.header("Ready-made", true, draw_ready_made)
    gui.header("Templates", true, draw_templates)
    if #pictures > 0 then
      gui.header("Pictures and maps", true, function() draw_rows(pictures, "picture") end)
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
