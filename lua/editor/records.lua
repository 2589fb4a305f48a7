-- The part of the Game view that declares records and data tables.
local Forms = require "editor.forms"
local gui = require "editor.native.gui"
local json = require "editor.json"
local renaming = require "editor.rename.renaming"
local theme = require "editor.theme"
local types = require "editor.types"

local records = {}

local NAMES_WIDTH, BUTTON_ROOM = 90, 30

---@param editor editor.Editor
---@param keys string[]
---@param value any
local function set(editor, keys, value)
  editor.commands:run("game.set", { keys = keys, value = value })
end

---@param editor editor.Editor
---@param noun "record"|"table"
---@param key string Of game.json.
---@param name string
local function draw_name(editor, noun, key, name)
  gui.next_width(-BUTTON_ROOM)
  gui.tinted(theme.accent, function()
    editor.drafts:field { label = ("##name of %s %s"):format(noun, name), text = name,
      set = function(new) editor.commands:run("rename." .. noun, { old = name, name = new }) end }
  end)
  gui.same_line()
  if gui.button(("×##remove %s %s"):format(noun, name)) then set(editor, { key, name }, nil) end
  Forms.help(("Remove this %s."):format(noun))
end

---@param editor editor.Editor
local function draw_records(editor)
  local all = types.records(editor)
  for _, name in ipairs(json.keys(all)) do
    gui.with_id("record " .. name, function()
      draw_name(editor, "record", "records", name)
      editor.problems:draw(all[name])
      if all[name] == nil then return end
      gui.indent(function() editor.variables:draw { holder = all, key = name, noun = "field" } end)
      gui.separator()
    end)
  end
  if not gui.button("Add record") then return end
  editor.dialogs:prompt("Name of the new record", "", function(name)
    local objection = types.objection_to_record(editor, name)
    if objection then return objection end
    set(editor, { "records", name }, json.array())
  end)
end

---@param editor editor.Editor
---@param name string
---@param declared table
local function draw_table(editor, name, declared)
  local record, columns = json.strings(declared.of)[1] or "", {}
  for i, field in ipairs(types.fields_of(editor, record)) do columns[i] = field.name end
  gui.grid("table", NAMES_WIDTH, function()
    for _, field in ipairs {
      { name = "file", type = "table_file", required = true,
        doc = "CSV, or a JSON array of objects." },
      { name = "of", type = "string", choices = json.keys(types.records(editor)),
        doc = "The record that each row is." },
      { name = "key", type = "string", suggestions = columns,
        doc = "The column by which rows are looked up. With none, the table is a list." },
      { name = "decimal", type = "string", choices = { ".", "," },
        doc = "The decimal mark, where the file leaves it in doubt." },
    } do
      editor.forms:row { field = field, label = field.name .. " of " .. name,
        value = json.get(declared, field.name),
        set = function(value) editor.commands:run("variable.set",
          { variable = declared, key = field.name, value = value }) end }
    end
    gui.next_cell()
    gui.text("rows", theme.faint)
    gui.next_cell()
    editor.tables[name] = editor.tables[name] or editor.native.catalogue.table_rows(name)
    editor.value_table:button({ field = types.of_table(editor, name) }, editor.tables[name],
      "rows of " .. name)
  end)
  editor.problems:draw(declared)
  editor.problems:draw(declared.file)
end

---@param editor editor.Editor
local function draw_tables(editor)
  local all = json.object(editor.game.root, "data")
  for _, name in ipairs(json.keys(all)) do
    gui.with_id("table " .. name, function()
      draw_name(editor, "table", "data", name)
      if json.is_object(all[name]) then draw_table(editor, name, all[name]) end
      gui.separator()
    end)
  end
  if not gui.button("Add table") then return end
  editor.dialogs:prompt("Name of the new table", "", function(name)
    local objection = renaming.objection_to_word(editor, "table", name)
    for _, variable in ipairs(json.objects(editor.game.root, "variables")) do
      if variable.name == name then return "A variable has that name." end
    end
    if objection or all[name] then return objection or "There is one of that name." end
    set(editor, { "data", name },
      { file = "data/" .. name .. ".csv", of = json.keys(types.records(editor))[1] })
  end)
end

---@param editor editor.Editor
function records.draw(editor)
  gui.header("Records", true, function() draw_records(editor) end)
  gui.header("Data tables", true, function() draw_tables(editor) end)
end

return records
