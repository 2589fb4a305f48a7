-- Renaming a record, one of its fields, or a data table, with every use of it.
local Commands = require "editor.commands"
local json = require "editor.json"
local mentions = require "editor.rename.mentions"
local renaming = require "editor.rename.renaming"
local types = require "editor.types"

local rename = {}
rename.commands = Commands.list()

---@param edit editor.Edit
---@param holder table
---@param key string Of a type's name, or of an object with a "type" and an "of".
---@param old string
---@param new string
local function rename_type(edit, holder, key, old, new)
  if holder[key] == old then edit:set(holder, key, new) end
  for _, inner in ipairs(json.is_object(holder[key]) and { "type", "of" } or {}) do
    rename_type(edit, holder[key], inner, old, new)
  end
end

---Every list or object in the game whose items declare a type.
---@param editor editor.Editor
---@return table[]
local function lists_of_declarations(editor)
  local game = editor.game.root
  local found = { json.object(game, "data"), json.get(game, "variables") }
  for _, fields in pairs(types.records(editor)) do found[#found + 1] = fields end
  for _, holder in ipairs(mentions.holders_of_variables(editor)) do
    found[#found + 1] = json.get(holder, "variables")
    found[#found + 1] = json.get(holder, "node", "settings")
  end
  return found
end

rename.commands:add {
  name = "rename.record", title = "Rename record",
  run = function(editor, edit, arguments)
    local old, new = arguments.old, arguments.name
    if new == old then return true end
    local objection = types.objection_to_record(editor, new)
    if objection then Commands.refuse(objection) end
    for _, list in ipairs(lists_of_declarations(editor)) do
      for key in pairs(type(list) == "table" and list or {}) do
        rename_type(edit, list, key, old, new)
      end
    end
    for _, holder in ipairs(mentions.holders_of_variables(editor)) do
      rename_type(edit, json.object(holder, "node"), "value", old, new)
      rename_type(edit, json.object(holder, "node"), "of", old, new)
    end
    renaming.rekey(edit, types.records(editor), old, new)
    renaming.report(editor, old, {})
    return true
  end,
}

---A table's file is not the editor's to change, and its columns go by the fields' names.
---@param editor editor.Editor
---@param edit editor.Edit
---@param field table
---@param old string
local function follow_in_tables(editor, edit, field, old)
  for _, name in ipairs(json.keys(json.object(editor.game.root, "data"))) do
    local declared = json.object(editor.game.root, "data", name)
    for _, each in ipairs(json.objects(types.records(editor), declared.of or "")) do
      if each == field then
        if declared.key == old then edit:set(declared, "key", field.name) end
        editor:say(("%s Rename its column in %s too."):format(editor.status, declared.file))
      end
    end
  end
end

rename.commands:add {
  name = "rename.field", title = "Rename field",
  run = function(editor, edit, arguments)
    local field, old, new = arguments.variable, tostring(arguments.variable.name), arguments.name
    if new == old then return true end
    local objection = renaming.objection_to_word(editor, "field", new)
    if objection then Commands.refuse(objection) end
    renaming.perform(editor, edit, { kind = "field", item = field, old = old,
      new = new, declare = function(item) edit:set(item, "name", new) end })
    follow_in_tables(editor, edit, field, old)
    return true
  end,
}

rename.commands:add {
  name = "rename.table", title = "Rename table",
  run = function(editor, edit, arguments)
    local old, new, data = arguments.old, arguments.name, json.object(editor.game.root, "data")
    if new == old then return true end
    local objection = renaming.objection_to_word(editor, "table", new)
    if objection then Commands.refuse(objection) end
    for _, variable in ipairs(json.objects(editor.game.root, "variables")) do
      if variable.name == new then renaming.refuse_clash(new) end
    end
    renaming.perform(editor, edit, { kind = "variable", item = data[old], old = old, new = new,
      declare = function() renaming.rekey(edit, data, old, new) end })
    return true
  end,
}

return rename
