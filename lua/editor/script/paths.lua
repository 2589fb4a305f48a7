-- The paths that a script can store into, such as `bag["herb"]`, `worn.price` or `hero.gold`.
local json = require "editor.json"
local targets = require "editor.script.targets"
local types = require "editor.types"

local paths = {}

local DEEPEST = 3
local PARTS = { vector = { "x", "y" }, point = { "x", "y" }, entity = { "name", "x", "y" } }

---What follows a dot: a record's fields, or else the variables of an entity.
---@param editor editor.Editor
---@param field? editor.Field
---@param entity? table
---@return editor.Field[]
local function members_of(editor, field, entity)
  if field then return field.record and types.fields_of(editor, field.record) or {} end
  local variables, found = entity and editor.model:variables(entity) or {}, {}
  for i, key in ipairs(json.keys(variables)) do found[i] = types.field(editor, variables[key]) end
  return found
end

---The type of what a path leads to, if that is known before the game runs.
---@param view editor.ScriptView
---@param path any
---@return editor.Field?
function paths.field_at(view, path)
  if type(path) ~= "string" then return nil end
  -- A key may have brackets in its quotes.
  local bare = path:gsub("\\.", ""):gsub('%b""', ""):gsub("%b''", ""):gsub("%s", "")
  local root, rest = bare:gsub("%b[]", ".#"):match("^([^.]*)(.*)$")
  local declared = targets.declarations(view)[root]
  local field = declared and types.field(view.editor, declared)
  local entity = not field and targets.of(view, { target = root }) or nil
  for step in rest:gmatch("[^.]+") do
    local inner = step == "#" and field and field.of or nil
    for _, member in ipairs(members_of(view.editor, field, entity)) do
      if member.name == step then inner = member end
    end
    if not inner then return nil end
    field = inner
  end
  return field
end

---@param view editor.ScriptView
---@param kind? "list"|"map" Only the paths to one of those.
---@return editor.script.Groups
function paths.options(view, kind)
  local own, others = { title = "Variables" }, { title = "Of other entities" }
  local function add(group, path, field, depth, entity)
    if field and (not kind or field.of and field.type == kind) then group[#group + 1] = path end
    if depth == DEEPEST then return end
    for _, member in ipairs(members_of(view.editor, field, entity)) do
      add(group, path .. "." .. member.name, member, depth + 1)
    end
    local holds_more = field and field.of and types.is_collection(field.of)
    if holds_more and kind then
      add(group, path .. (field.type == "list" and "[0]" or '[""]'), field.of, depth + 1)
    end
  end
  local declared = targets.declarations(view)
  for _, name in ipairs(json.keys(declared)) do
    add(own, name, types.field(view.editor, declared[name]), 1)
  end
  local named = {}
  for _, entity in ipairs(view.editor.model:entities()) do
    if type(entity.name) == "string" then named[entity.name] = entity end
  end
  for _, link in ipairs(targets.links(view)) do
    named[link] = targets.of(view, { target = link })
  end
  for _, name in ipairs(json.keys(named)) do
    local is_other = named[name] ~= view.session.owner and not declared[name]
    if is_other and view.editor.native.names.is_word(name) then
      add(others, name, nil, 1, named[name])
    end
  end
  return { own, others }
end

---What the items of a list can be sorted by.
---@param editor editor.Editor
---@param item? editor.Field
---@return editor.script.Groups
function paths.members(editor, item)
  local group = targets.group("Its items have", item and PARTS[item.type] or {})
  for _, field in ipairs(item and item.record and types.fields_of(editor, item.record) or {}) do
    if not types.is_collection(field) then group[#group + 1] = field.name end
  end
  return { group }
end

return paths
