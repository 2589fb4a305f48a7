-- Renaming an entity, a variable or a template, with every use of it. Where one use can mean
-- several things, as in a template that two levels place, they are all renamed.
local Commands = require "editor.commands"
local Documents = require "editor.documents"
local json = require "editor.json"
local renaming = require "editor.rename.renaming"

local rename = {}
rename.commands = Commands.list()

---@param documents editor.Documents
---@param item table
---@return table # The array or object that it is in.
local function holder_of(documents, item)
  local trail = assert(select(2, documents:locate(item)))
  return trail[#trail - 1]
end

---@param documents editor.Documents
---@param entity table
---@return string?
local function name_of(documents, entity)
  for key, each in pairs(holder_of(documents, entity)) do
    if each == entity then return json.strings(type(key) == "string" and key or entity.name)[1] end
  end
end

rename.commands:add {
  name = "rename.entity", title = "Rename entity",
  run = function(editor, edit, arguments)
    local old, new = name_of(editor.documents, arguments.entity), arguments.name
    if new == old then return true end
    if new == "" then Commands.refuse("Give it a name.") end
    if renaming.RESERVED[new] then renaming.refuse_clash(new) end
    local function declare(entity)
      local siblings = holder_of(editor.documents, entity)
      if old and json.is_object(siblings) then return renaming.rekey(edit, siblings, old, new) end
      for _, other in ipairs(siblings) do
        if json.get(other, "name") == new then renaming.refuse_clash(new) end
      end
      edit:set(entity, "name", new)
    end
    if old and old ~= "" then
      renaming.perform(editor, edit,
        { kind = "entity", item = arguments.entity, old = old, new = new, declare = declare })
    else
      declare(arguments.entity)
    end
    return true
  end,
}

rename.commands:add {
  name = "rename.variable", title = "Rename variable",
  run = function(editor, edit, arguments)
    local old, new = tostring(arguments.variable.name), arguments.name
    if new == old then return true end
    local objection = renaming.objection_to_word(editor, "variable", new)
    if objection then Commands.refuse(objection) end
    renaming.perform(editor, edit, { kind = "variable", item = arguments.variable, old = old,
      new = new, declare = function(variable) edit:set(variable, "name", new) end })
    return true
  end,
}

rename.commands:add {
  name = "rename.template", title = "Rename template",
  run = function(editor, edit, arguments)
    local documents, old, new = editor.documents, arguments.old, arguments.name
    local template = editor.model:template(old)
    if not template then return Commands.refuse("There is no such template.") end
    if new == old then return true end
    local unfit = Documents.objection_to(new)
    if unfit then Commands.refuse(unfit) end
    local path = documents:named_by(template, "templates/" .. new .. ".json")
    if editor.model:template(new) or documents:stays_on_disk(path) then
      renaming.refuse_clash(new)
    end
    local function declare(item)
      local file = documents:at_root(item)
      if file then return documents:move(edit, file, path) end
      renaming.rekey(edit, holder_of(documents, item), old, new)
    end
    renaming.perform(editor, edit,
      { kind = "template", item = template, old = old, new = new, declare = declare })
    return true
  end,
}

return rename
