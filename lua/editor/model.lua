-- Questions about a level's document: its templates, what an owner inherits, and names.
-- An *owner* is an entity, a template or a child of either.
local Inheritance = require "editor.inheritance"
local json = require "editor.json"

---@class editor.Model
local Model = {}
Model.__index = Model

---@param editor editor.Editor
---@return editor.Model
function Model.new(editor)
  ---@class editor.Model
  local self = {
    editor = editor,
    inheritance = Inheritance.new(editor),
  }
  return setmetatable(self, Model)
end

---Every template that the level can use without an include.
---@return table<string, table>
function Model:templates()
  local found = {}
  for name in pairs(self.inheritance:templates().by_name) do found[name] = self:template(name) end
  return found
end

---One of those.
---@param name any
---@return table?
function Model:template(name)
  local known = self.inheritance:templates()
  local template = known.by_name[name]
  return template and not known.blueprints[template].is_included and template or nil
end

---@param template table
---@return string? # nil unless it is one of those.
function Model:name_of_template(template)
  local blueprint = self.inheritance:templates().blueprints[template]
  return blueprint and not blueprint.is_included and blueprint.name or nil
end

---The template that an owner is made from, or extends.
---@param owner table
---@return table?
function Model:base(owner)
  local known = self.inheritance:templates()
  local blueprint = known.blueprints[owner]
  if not blueprint then return known.by_name[owner.template] end
  return blueprint.base and blueprint.base.value
end

---The owner, then its template, and then each that that one extends.
---@param owner table
---@return table[]
function Model:lineage(owner)
  local lineage = { owner }
  for _, each in ipairs(lineage) do lineage[#lineage + 1] = self:base(each) end
  return lineage
end

---What lies along some keys, in the owner or else in the nearest template that has it.
---@param owner table
---@param ... string
---@return any value
---@return table? source
function Model:inherited(owner, ...)
  for _, source in ipairs(self:lineage(owner)) do
    local value = json.get(source, ...)
    if value ~= nil then return value, source end
  end
end

---The names under "components", "links" or "values", its templates' included.
---@param owner table
---@param key string
---@return string[] sorted
function Model:names_in(owner, key)
  local names = {}
  for _, source in ipairs(self:lineage(owner)) do
    for name in pairs(json.object(source, key)) do names[name] = true end
  end
  return json.keys(names)
end

---An owner's own children, whether they are written as an array or by name.
---@param owner table
---@return { name: string?, child: table }[]
function Model.children(owner)
  local found, by_name = {}, json.object(owner, "children")
  for i, child in ipairs(json.objects(owner, "children")) do
    found[i] = { name = child.name, child = child }
  end
  for _, name in ipairs(json.keys_in_order(by_name)) do
    if json.is_object(by_name[name]) then
      found[#found + 1] = { name = name, child = by_name[name] }
    end
  end
  return found
end

---An owner, and its children however deep.
---@param owner table
---@param visit fun(owner: table)
function Model.each_owner(owner, visit)
  visit(owner)
  for _, each in ipairs(Model.children(owner)) do Model.each_owner(each.child, visit) end
end

---The object that holds a script's nodes: itself, or the root of the graph file that it names.
---@param script table
---@return table?
function Model:graph_of(script)
  if type(script.graph) ~= "string" then return script end
  local documents = self.editor.documents
  return documents:root_of(documents:named_by(script, script.graph))
end

---The scripts that an owner runs, its templates' first, and who holds each.
---@param owner table
---@return { script: table, holder: table }[]
function Model:scripts(owner)
  local blueprints, holders, found = self.inheritance:templates().blueprints, {}, {}
  for _, source in ipairs(self:lineage(owner)) do
    for _, script in ipairs(json.objects(source, "scripts")) do holders[script] = source end
  end
  local is_template = json.get(blueprints[owner], "scripts") ~= nil
  local template = blueprints[is_template and owner or self:base(owner)]
  for i, place in ipairs(template and template.scripts or {}) do
    found[i] = { script = place.value, holder = holders[place.value] }
  end
  for _, script in ipairs(is_template and {} or json.objects(owner, "scripts")) do
    found[#found + 1] = { script = script, holder = owner }
  end
  return found
end

---Whether a variable outlasts a run of its script.
---@param variable table
---@return boolean
function Model.lasts(variable)
  return variable.scope == "controller" or variable.scope == "object"
end

---The Controller and Object variables of an owner's scripts, its templates' included.
---@param owner table
---@return table<string, table> declarations
function Model:variables(owner)
  local found = {}
  for _, each in ipairs(self:scripts(owner)) do
    for _, variable in ipairs(json.objects(self:graph_of(each.script), "variables")) do
      if Model.lasts(variable) and type(variable.name) == "string" then
        found[variable.name] = each.holder ~= owner and found[variable.name] or variable
      end
    end
  end
  return found
end

---@return table[]
function Model:entities() return json.objects(self.editor.level.root, "entities") end

---@param name any
---@return table?
function Model:entity(name)
  for _, entity in ipairs(name and self:entities() or {}) do
    if entity.name == name then return entity end
  end
end

return Model
