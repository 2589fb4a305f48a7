-- Reading a level's document as the engine would: templates, what is inherited, and names.
-- An *owner* is an entity, a template or a child of either.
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
  }
  return setmetatable(self, Model)
end

---Every template that the level can use without an include.
---@return table<string, table>
function Model:templates()
  local found = {}
  for _, path in ipairs(self.editor.files) do
    local name = path:match("^templates/([^/]+)%.json$")
    if name then found[name] = self:template(name) end
  end
  for _, document in ipairs(self.editor.documents.open) do
    local name = document.path:match("^templates/([^/]+)%.json$")
    if name then found[name] = self:template(name) end
  end
  for name in pairs(json.object(self.editor.level.root, "templates")) do
    found[name] = self:template(name)
  end
  return found
end

---@param name any
---@return table?
function Model:template(name)
  if type(name) ~= "string" then return nil end
  local own = json.get(self.editor.level.root, "templates", name)
  if json.is_object(own) then return own end
  local document = self.editor.documents:get("templates/" .. name .. ".json")
  return document and document.root
end

---@param template table
---@return string?
function Model:name_of_template(template)
  for name, each in pairs(self:templates()) do
    if each == template then return name end
  end
end

---The template that an owner is made from, or extends.
---@param owner table
---@return table?
function Model:base(owner) return self:template(owner.template or owner.extends) end

---The owner, then its template, and then each that that one extends.
---@param owner table
---@return table[]
function Model:lineage(owner)
  local lineage, met = {}, {}
  local link = owner ---@type table?
  while link and not met[link] do
    lineage[#lineage + 1], met[link] = link, true
    link = self:base(link)
  end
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
  local document = self.editor.documents:get(script.graph)
  return document and document.root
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
  for _, source in ipairs(self:lineage(owner)) do
    for _, script in ipairs(json.objects(source, "scripts")) do
      for _, variable in ipairs(json.objects(self:graph_of(script), "variables")) do
        if Model.lasts(variable) and type(variable.name) == "string" then
          found[variable.name] = found[variable.name] or variable
        end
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
