-- A node's settings, from its declaration. What one setting names shapes the next: the arguments
-- are those of the function, and the value has the type of the field.
local commands = require "editor.commands"
local documents = require "editor.documents"
local fields = require "editor.script.fields"
local forms = require "editor.forms"
local gui = require "editor.native.gui"
local json = require "editor.json"
local model = require "editor.model"
local session = require "editor.script.session"
local state = require "editor.state"
local targets = require "editor.script.targets"
local theme = require "editor.theme"

local settings = {}

---@class editor.script.Named
---@field type? string Such as "function".
---@field name? string Such as "health.heal".

---@param list? table[]
---@param name any
---@return table?
local function named_in(list, name)
  for _, each in ipairs(list or {}) do
    if each.name == name then return each end
  end
end

---@param key "fields"|"functions"
---@param path? string Such as "health.heal".
---@return table?
local function member(key, path)
  local component, name = (path or ""):match("^([^.]*)%.(.*)$")
  return named_in(state.components[component] and state.components[component][key], name)
end

---@param variable table
---@return editor.Field
local function as_field(variable)
  return { name = tostring(variable.name), type = tostring(variable.type),
    default = variable.value }
end

---What a setting of the type "values" can hold.
---@param named editor.script.Named
---@return editor.Field[]
local function fields_for(named)
  local found = {}
  if named.type == "function" then return (member("functions", named.name) or {}).fields or {} end
  if named.type == "component" then return (state.components[named.name] or {}).fields or {} end
  local template = named.type == "template" and model.template(named.name)
  local variables = template and model.variables(template) or {}
  for _, name in ipairs(json.keys(variables)) do
    if variables[name].scope == "controller" then found[#found + 1] = as_field(variables[name]) end
  end
  local called = named.type == "graph" and named.name and documents.get(named.name)
  for _, variable in ipairs(json.objects(called and called.root, "variables")) do
    if (variable.scope or "script") == "script" then found[#found + 1] = as_field(variable) end
  end
  return found
end

---Rows for the declared keys of an object in a node, and for any others that it has.
---@param node table
---@param keys string[] They lead to the object.
---@param declared editor.Field[]
---@param fallbacks? fun(name: string): any
local function rows(node, keys, declared, fallbacks)
  local object = json.object(node, table.unpack(keys))
  local function row(field)
    local path = table.move(keys, 1, #keys, 1, {})
    path[#path + 1] = field.name
    fields.setting { field = field, value = json.get(object, field.name), owner = session.owner,
      fallback = fallbacks and fallbacks(field.name),
      set = fields.setter(node, table.unpack(path)) }
  end
  gui.grid(table.concat(keys, "."), fields.NAMES_WIDTH, function()
    for _, field in ipairs(declared) do
      if not field.read_only then row(field) end
    end
    for _, name in ipairs(json.keys(object)) do
      if not named_in(declared, name) then row { name = name, type = "any" } end
    end
  end)
end

---The components that the target has, or every one if it is not known.
---@param node table
---@param key string
local function draw_components(node, key)
  local target, shown, given = targets.of(node), { transform = true }, {}
  for _, name in ipairs(target and model.names_in(target, "components")
    or json.keys(state.components)) do
    shown[name] = true
  end
  for name in pairs(json.object(node, "settings", key)) do shown[name], given[name] = true, true end
  for _, name in ipairs(json.keys(shown)) do
    gui.header(name .. "##component " .. name, given[name] or false, function()
      rows(node, { "settings", key, name }, (state.components[name] or {}).fields or {},
        function(field) return target and (model.inherited(target, "components", name, field)) end)
    end)
  end
end

---@param field editor.Field
---@param named editor.script.Named
---@param target? table
---@return editor.Field
local function narrowed(field, named, target)
  if field.type ~= "any" then return field end
  local variable = named.type == "variable" and target and model.variables(target)[named.name]
  local exact = variable and as_field(variable) or named.type == "field"
    and member("fields", named.name)
  if not exact then return field end
  return { name = field.name, doc = field.doc, required = field.required, type = exact.type,
    choices = exact.choices, min = exact.min, max = exact.max }
end

local OF_THE_TARGET = { field = 1, ["function"] = 1, variable = 1, script = 1, link = 1 }
local SHAPING = { field = 1, ["function"] = 1, variable = 1, component = 1, template = 1,
  graph = 1 }

---@param node table
---@param declared editor.NodeType
---@param field editor.Field
---@param named editor.script.Named
---@param target? table
local function draw_setting(node, declared, field, named, target)
  local outdates = {}
  for _, other in ipairs(SHAPING[field.type] and declared.fields or {}) do
    if other.type == "values" then outdates[#outdates + 1] = other.name end
  end
  local is_event = field.name == "event" or (node.type == "event" and field.name == "name")
  local old, owner = json.get(node, "settings", field.name), session.owner
  if OF_THE_TARGET[field.type] then owner = target end
  fields.setting({
    field = narrowed(field, named, target), value = old, owner = owner,
    set = function(value, gesture)
      commands.run("script.set", { item = node, keys = { "settings", field.name }, value = value,
        outdates = value ~= old and type(value) == "string" and outdates or nil }, gesture)
    end,
  }, is_event and field.type == "string" and targets.events or nil)
end

---@param node table
---@param declared editor.NodeType
local function draw_declared(node, declared)
  local named, larger, target = {}, {}, targets.of(node)
  gui.grid("settings", fields.NAMES_WIDTH, function()
    for _, field in ipairs(declared.fields) do
      if field.type == "values" or field.type == "fields" then
        larger[#larger + 1] = { field = field, named = named }
      else
        draw_setting(node, declared, field, named, target)
      end
      local value = json.get(node, "settings", field.name)
      if SHAPING[field.type] then named = { type = field.type, name = json.strings(value)[1] } end
    end
    for _, name in ipairs(json.keys(json.object(node, "settings"))) do
      if not named_in(declared.fields, name) then
        fields.setting { field = { name = name, type = "any", doc = "It has no such setting." },
          value = node.settings[name], set = fields.setter(node, "settings", name) }
      end
    end
  end)
  for _, each in ipairs(larger) do
    local field, inner = each.field, fields_for(each.named)
    local called = each.named.type == "function" and member("functions", each.named.name)
    if called then gui.text(called.doc or "", theme.faint, true) end
    if field.type == "fields" then
      draw_components(node, field.name)
    elseif #inner > 0 or json.get(node, "settings", field.name) then
      gui.text(field.name)
      forms.help(field.doc)
      rows(node, { "settings", field.name }, inner)
    end
  end
end

---@param node table
function settings.draw(node)
  local declared = state.nodes[node.type]
  gui.text(declared and declared.doc or "No such type of node is declared. It is kept as it is.",
    theme.faint, true)
  gui.separator()
  gui.grid("target", fields.NAMES_WIDTH, function()
    local set = fields.setter(node, "target")
    fields.name("target", "The entity that the node acts on.", node.target, set)
    if declared and #declared.fields == 0 then fields.offer_focus() end
    fields.text { name = "target", value = node.target, hint = "self", options = targets.entities,
      set = function(name) set(name ~= "self" and name or nil) end }
  end)
  if declared then draw_declared(node, declared) else rows(node, { "settings" }, {}) end
  gui.separator()
  gui.grid("node", fields.NAMES_WIDTH, function()
    if node.store or not declared or declared.value then
      local set = fields.setter(node, "store")
      fields.name("store in", "The variable that gets the node's value.", node.store, set)
      fields.text { name = "store", value = node.store, set = set, hint = "no variable",
        options = function() return { targets.group("Variables", targets.variables()) } end }
    end
    fields.name("id", "What messages and the Lua call it. Parallel branches go in order of id.")
    fields.text { name = "id", value = node.id,
      set = function(id) commands.run("script.rename_node", { node = node, id = id }) end }
    fields.name("comment", nil, node.comment)
    fields.text { name = "comment", value = node.comment, set = fields.setter(node, "comment") }
  end)
end

return settings
