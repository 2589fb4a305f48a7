-- The list of entities, under their parents.
local canvas = require "editor.level.canvas"
local commands = require "editor.commands"
local faults = require "editor.level.faults"
local forms = require "editor.forms"
local gui = require "editor.native.gui"
local json = require "editor.json"
local scene = require "editor.level.scene"
local selection = require "editor.level.selection"
local state = require "editor.state"
local theme = require "editor.theme"

---@alias editor.Row { item: editor.Item?, include: table?, depth: integer }

local outline = {}

local ROW_HEIGHT, MOST_INDENTS = 20, 8

local search, rows, listed = "", {}, {} ---@type string, editor.Row[], table
local anchor, followed, carried = 1, nil, nil

---By its name, its template, a tag or a component.
---@param item editor.Item
---@return boolean
local function matches(item)
  local words = json.keys(item.has)
  words[#words + 1] = (item.name or "") .. " " .. (item.template or "")
  words[#words + 1] = table.concat(json.strings(json.get(item.source, "tags")), " ")
  return table.concat(words, " "):lower():find(search:lower(), 1, true) ~= nil
end

local function list_rows()
  rows, listed = {}, { revision = scene.revision, search = search }
  local stack = {}
  for i = #scene.items, 1, -1 do
    local item = scene.items[i]
    if not item.parent then stack[#stack + 1] = { item = item, depth = 0 } end
  end
  while #stack > 0 do
    local row = table.remove(stack)
    local item = row.item
    local is_listed = scene.editable(item).source or search ~= ""
    if is_listed and (search == "" or matches(item)) then rows[#rows + 1] = row end
    for i = #item.below, 1, -1 do
      stack[#stack + 1] = { item = item.below[i], depth = search == "" and row.depth + 1 or 0 }
    end
  end
  for _, include in ipairs(scene.template and {} or json.objects(state.level.root, "includes")) do
    if tostring(include.level):lower():find(search:lower(), 1, true) then
      rows[#rows + 1] = { include = include, depth = 0 }
    end
  end
end

---@param index integer
local function choose(index)
  local row = rows[index]
  if row.include then return selection.set_include(row.include) end
  if gui.key_down("shift") then
    local range = {}
    for i = anchor, index, anchor <= index and 1 or -1 do
      range[#range + 1] = rows[i] and rows[i].item and rows[i].item.source
    end
    selection.set(range)
  else
    selection.choose(row.item, gui.key_down("ctrl"))
    anchor = index
  end
  followed = state.selection
end

---@param row editor.Row
---@return string text
---@return string detail
---@return integer color
local function describe(row)
  local item = row.item
  local found = faults.of(row.include or item and item.source)
  local color = found and theme[found[1].severity]
  if not item then
    return tostring(row.include.level):match("[^/]*$"), "included", color or theme.accent
  end
  local has_scripts = item.source and json.get(item.source, "scripts", 1)
  local detail = item.name and item.template ~= item.name and item.template or ""
  return scene.label(item), detail .. (has_scripts and " ◆" or ""),
    color or (item.source and item.enabled and theme.text or theme.faint)
end

---@param index integer
local function draw_row(index)
  local row, mouse = rows[index], gui.mouse()
  local item, x, y, width = row.item, gui.room()
  local text, detail, color = describe(row)
  local is_selected =
    item and selection.has(item) or (not item and row.include == selection.include)
  gui.with_id(tostring(index), function()
    gui.tinted(color, function()
      local indent = ("    "):rep(math.min(row.depth, MOST_INDENTS))
      if gui.choice(("%s%s##entity %s"):format(indent, text, text),
        is_selected) and not carried then
        choose(index)
      end
    end)
  end)
  if gui.hovered() and mouse.left.doubled then commands.run("level.frame_selection") end
  if gui.hovered() and mouse.right.released then
    if not is_selected then choose(index) end
    listed.wants_menu = true
  end
  if gui.active() and mouse.left.dragging and item and item.source and not carried then
    carried = { items = is_selected and selection.tops() or { item }, index = index }
  end
  if carried and mouse.y >= y - 2 and mouse.y < y - 2 + ROW_HEIGHT then
    carried.over = index
    if index ~= carried.index then
      gui.draw_box(x, y - 2, width, ROW_HEIGHT, theme.selected, 3, 1)
    end
  end
  local detail_x = x + width - gui.text_width(detail) - 4
  if detail_x > x + gui.text_width(text) + row.depth * 16 + 8 then
    gui.draw_text(detail_x // 1, y, detail, theme.faint)
  end
end

---Dropping on a row makes that the parent, and dropping below them all clears it.
local function draw_rows()
  local x, top, width, height = gui.room()
  local mouse = gui.mouse()
  if carried then carried.over = nil end
  local target = followed ~= state.selection and selection.only()
  followed = state.selection
  local split = 0
  for index, row in ipairs(target and rows or {}) do
    if row.item == target then split = index end
  end
  if split > 0 then
    gui.rows(split - 1, draw_row)
    local _, y = gui.room()
    draw_row(split)
    if y < listed.top or y > listed.top + height - ROW_HEIGHT then gui.reveal() end
  end
  gui.rows(#rows - split, function(index) draw_row(split + index) end)
  if #rows == 0 then gui.text(search == "" and "No entities yet." or "None.", theme.faint) end
  if not carried or mouse.left.down then return end
  local parent = carried.over and rows[carried.over].item
  local is_inside = mouse.x >= x and mouse.x <= x + width and mouse.y >= math.max(top, listed.top)
    and mouse.y <= listed.top + height
  if is_inside and (carried.over == carried.index) then choose(carried.index) end
  if is_inside and carried.over ~= carried.index and (parent or not carried.over) then
    commands.run("level.set_parent", { items = carried.items, parent = parent })
  end
  carried = nil
end

function outline.draw()
  forms.title(scene.template and "Template" or "Entities")
  gui.same_line()
  gui.next_width(-1)
  search = gui.input("##find an entity", search, "Search") or search
  if listed.revision ~= scene.revision or listed.search ~= search then list_rows() end
  listed.top = select(2, gui.room())
  gui.child("rows", 0, 0, draw_rows)
  if listed.wants_menu then gui.show_popup("outline menu") end
  listed.wants_menu = false
  gui.popup("outline menu", canvas.menu_items)
end

return outline
