-- Every place in the game's documents that names an entity, a variable or a template.
local expression = require "editor.rename.expression"
local json = require "editor.json"

---@alias editor.Role
---| "name" # In an expression: a variable, or else an entity.
---| "target" # An entity variable, or else an entity.
---| "entity"
---| "link" # An entity that a link leads to.
---| "store" # A variable.
---| "member" # A Controller variable of `base`, or of `template`, or with neither of anyone.
---| "argument" # A Script variable of the graph `called`.
---| "template"

---@class editor.Site
---@field document editor.Document Whose entities, templates and variables are meant.
---@field users editor.Owner[] Whose links, children and Controller variables are.
---@field graph? table|false
---@field base? string|false
---@field template? string
---@field called? table

---@class editor.Mention: editor.Site
---@field name string
---@field role editor.Role
---@field in_expression? boolean
---@field replace fun(edit: editor.Edit, name: string)

local ROLES = { entity = "target", place = "target", template = "template", variable = "member" }

---@param site editor.Site
---@param more table
---@return any
local function with(site, more) return setmetatable(more, { __index = site }) end

---@class editor.Collector
---@field editor editor.Editor
---@field found editor.Mention[]
---@field entity_variables table<any, true> Their names.
local Collector = {}
Collector.__index = Collector

---@param site editor.Site
---@param role editor.Role
---@param holder table
---@param key string|integer Under which is a name, or an array of them.
function Collector:name(site, role, holder, key)
  local value = holder[key]
  if type(value) == "string" then
    table.insert(self.found, with(site, { name = value, role = role,
      replace = function(edit, name) edit:set(holder, key, name) end }))
  elseif json.is_array(value) then
    for index in ipairs(value) do self:name(site, role, value, index) end
  end
end

---@param site editor.Site
---@param role editor.Role
---@param object table Whose keys are names.
function Collector:keys(site, role, object)
  for _, key in ipairs(json.keys(object)) do
    table.insert(self.found, with(site, { name = key, role = role, replace = function(edit, name)
      edit:set(object, name, object[key])
      edit:set(object, key, nil)
    end }))
  end
end

---@param site editor.Site
---@param holder table
---@param key string
function Collector:expression(site, holder, key)
  if type(holder[key]) ~= "string" then return self:value(site, nil, holder, key) end
  local pieces, words = expression.scan(holder[key])
  for _, word in ipairs(words) do
    local base = word.base
    local is_field = base and base.role == "member" and self.editor.components[base.name]
    self.found[#self.found + 1] = not is_field and with(site, {
      name = word.name, role = word.role, in_expression = true,
      base = base and base.role ~= "member" and base.name or false,
      replace = function(edit, name)
        pieces[word.piece] = expression.spell(word, name)
        edit:set(holder, key, table.concat(pieces))
      end,
    }) or nil
  end
end

---@param site editor.Site
---@param holder table
---@param key string Under which are names of the game's variables, between commas.
function Collector:game_variables(site, holder, key)
  local in_game = with(site, { document = self.editor.game, users = {}, graph = false })
  for old in holder[key]:gmatch("[^,%s]+") do
    table.insert(self.found, with(in_game, { name = old, role = "store",
      replace = function(edit, name)
        edit:set(holder, key, (holder[key]:gsub("[^,%s]+", { [old] = name })))
      end }))
  end
end

---A setting, a field or a variable's value.
---@param site editor.Site
---@param type_name? string
---@param holder table
---@param key string
function Collector:value(site, type_name, holder, key)
  local value = holder[key]
  if json.is_object(value) and type(value.expr) == "string" then
    self:expression(site, value, "expr")
  elseif json.is_object(value) then
    for _, inner in ipairs(json.keys(value)) do self:value(site, nil, value, inner) end
  elseif type(value) == "string" and (type_name == "expression" or type_name == "condition") then
    self:expression(site, holder, key)
  elseif type(value) == "string" and type_name == "game_variables" then
    self:game_variables(site, holder, key)
  elseif ROLES[type_name] then
    self:name(site, ROLES[type_name], holder, key)
  end
end

---@param site editor.Site
---@param declaration? editor.Declaration
---@param values table
function Collector:fields(site, declaration, values)
  local types = {}
  for _, field in ipairs(declaration and declaration.fields or {}) do
    types[field.name] = field.type
  end
  for _, key in ipairs(json.keys(values)) do self:value(site, types[key], values, key) end
end

---@param site editor.Site
---@param components table
function Collector:components(site, components)
  for _, name in ipairs(json.keys(components)) do
    local fields = json.object(components, name)
    self:fields(site, self.editor.components[name], fields)
    if name == "tweakables" then
      local level = type(fields.level) == "string" and self.editor.documents:get(fields.level)
      self:expression(with(site, { document = level or nil }), fields, "values")
    end
  end
end

---Values by name, where a string may be the name of an entity.
---@param site editor.Site
---@param role editor.Role
---@param values table
function Collector:values(site, role, values)
  for _, key in ipairs(json.keys(values)) do
    if self.entity_variables[key] then self:name(site, "entity", values, key) end
  end
  self:keys(site, role, values)
end

---@param site editor.Site
---@param node table
function Collector:node(site, node)
  local editor, documents = self.editor, self.editor.documents
  local settings, declared = json.object(node, "settings"), editor.nodes[node.type]
  local function text(key) return type(settings[key]) == "string" and settings[key] or nil end
  self:name(site, "target", node, "target")
  self:name(site, "store", node, "store")
  local on_target = with(site, { base = type(node.target) == "string" and node.target or "self" })
  if node.type == "change_settings" then
    return self:components(site, json.object(settings, "components"))
  end
  self:fields(on_target, declared, settings)
  if node.type == "add_component" then
    self:typed(site, editor.components[text "component"], json.object(settings, "fields"))
  elseif node.type == "call_function" then
    local component, name = (text "function" or ""):match("^(.-)%.(.*)$")
    for _, each in ipairs(editor.components[component] and editor.components[component].functions
      or {}) do
      if each.name == name then self:typed(site, each, json.object(settings, "arguments")) end
    end
  elseif node.type == "set_variable" and self.entity_variables[text "name"] then
    self:name(site, "entity", settings, "value")
  elseif node.type == "call" then
    local file = text "graph" and documents:get(settings.graph)
    self:values(with(site, { called = file and file.root }), "argument",
      json.object(settings, "values"))
  elseif node.type == "change_level" then
    local there = text "level" and documents:get(settings.level)
    if not there then return end
    self:name({ document = there, users = {} }, "entity", settings, "arrival")
    self:name({ document = there, users = {} }, "entity", settings, "traveller")
  elseif json.get(settings, "template") then
    self:values(with(site, { template = text "template" }), "member",
      json.object(settings, "values"))
  end
end

---Only the constants among some fields, whose expressions have been collected already.
---@param site editor.Site
---@param declaration? editor.Declaration
---@param values table
function Collector:typed(site, declaration, values)
  for _, field in ipairs(declaration and declaration.fields or {}) do
    if ROLES[field.type] then self:name(site, ROLES[field.type], values, field.name) end
  end
end

---@param site editor.Site
---@param holder table A graph, a level or the game.
function Collector:variables(site, holder)
  for _, variable in ipairs(json.objects(holder, "variables")) do
    if variable.type == "entity" then self:name(site, "entity", variable, "value") end
  end
end

---@param site editor.Site
---@param script table
function Collector:script(site, script)
  local file = type(script.graph) == "string" and self.editor.documents:get(script.graph)
  site = with(site, { graph = file and file.root or script })
  self:expression(site, script, "if")
  self:variables(site, script)
  for _, node in ipairs(json.objects(script, "nodes")) do self:node(site, node) end
end

---@param site editor.Site
---@param item table
function Collector:owner(site, item)
  self:name(site, "template", item, "template")
  self:name(site, "template", item, "extends")
  self:name(site, "link", item, "parent")
  local links = json.object(item, "links")
  for _, name in ipairs(json.keys(links)) do self:name(site, "link", links, name) end
  self:values(with(site, { base = "self" }), "member", json.object(item, "values"))
  self:components(site, json.object(item, "components"))
  for _, script in ipairs(json.objects(item, "scripts")) do self:script(site, script) end
end

---@param survey editor.Survey
---@return editor.Mention[]
return function(survey)
  local editor = survey.editor
  local collector = setmetatable({ editor = editor, found = {}, entity_variables = {} }, Collector)
  for holder in pairs(survey.users) do
    for _, variable in ipairs(json.objects(holder, "variables")) do
      if variable.type == "entity" and variable.name then
        collector.entity_variables[variable.name] = true
      end
    end
  end
  collector:variables({ document = editor.game, users = {} }, editor.game.root)
  for _, level in ipairs(survey.levels) do
    collector:variables({ document = level, users = {} }, level.root)
  end
  for _, owner in ipairs(survey.owners) do
    collector:owner({ document = owner.document, users = survey.users[owner.item] }, owner.item)
  end
  for _, graph in ipairs(survey.graphs) do
    collector:script({ document = graph, users = survey.users[graph.root] or {} }, graph.root)
  end
  return collector.found
end
