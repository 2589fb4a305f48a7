-- Reading a level's document as the engine would: templates, what is inherited, and names.
-- An *owner* is an entity, a template or a child of either.
local documents = require "editor.documents"
local json = require "editor.json"
local state = require "editor.state"

local model = {}

---Every template that the level can use without an include.
---@return table<string, table>
function model.templates()
  local found = {}
  for _, path in ipairs(state.files) do
    local name = path:match("^templates/([^/]+)%.json$")
    if name then found[name] = model.template(name) end
  end
  for _, document in ipairs(documents.open) do
    local name = document.path:match("^templates/([^/]+)%.json$")
    if name then found[name] = model.template(name) end
  end
  for name in pairs(json.object(state.level.root, "templates")) do
    found[name] = model.template(name)
  end
  return found
end

---@param name any
---@return table?
function model.template(name)
  if type(name) ~= "string" then return nil end
  local own = json.get(state.level.root, "templates", name)
  if json.is_object(own) then return own end
  local document = documents.get("templates/" .. name .. ".json")
  return document and document.root
end

---@param template table
---@return string?
function model.name_of_template(template)
  for name, each in pairs(model.templates()) do
    if each == template then return name end
  end
end

---The template that an owner is made from, or extends.
---@param owner table
---@return table?
function model.base(owner) return model.template(owner.template or owner.extends) end

---The owner, then its template, and then each that that one extends.
---@param owner table
---@return table[]
function model.lineage(owner)
  local lineage, met = {}, {}
  local link = owner ---@type table?
  while link and not met[link] do
    lineage[#lineage + 1], met[link] = link, true
    link = model.base(link)
  end
  return lineage
end

---What lies along some keys, in the owner or else in the nearest template that has it.
---@param owner table
---@param ... string
---@return any value
---@return table? source
function model.inherited(owner, ...)
  for _, source in ipairs(model.lineage(owner)) do
    local value = json.get(source, ...)
    if value ~= nil then return value, source end
  end
end

---The names under "components", "links" or "values", its templates' included.
---@param owner table
---@param key string
---@return string[] sorted
function model.names_in(owner, key)
  local names = {}
  for _, source in ipairs(model.lineage(owner)) do
    for name in pairs(json.object(source, key)) do names[name] = true end
  end
  return json.keys(names)
end

---An owner's own children, whether they are written as an array or by name.
---@param owner table
---@return { name: string?, child: table }[]
function model.children(owner)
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
function model.each_owner(owner, visit)
  visit(owner)
  for _, each in ipairs(model.children(owner)) do model.each_owner(each.child, visit) end
end

---The object that holds a script's nodes: itself, or the root of the graph file that it names.
---@param script table
---@return table?
function model.graph_of(script)
  if type(script.graph) ~= "string" then return script end
  local document = documents.get(script.graph)
  return document and document.root
end

---Whether a variable outlasts a run of its script.
---@param variable table
---@return boolean
function model.lasts(variable)
  return variable.scope == "controller" or variable.scope == "object"
end

---The Controller and Object variables of an owner's scripts, its templates' included.
---@param owner table
---@return table<string, table> declarations
function model.variables(owner)
  local found = {}
  for _, source in ipairs(model.lineage(owner)) do
    for _, script in ipairs(json.objects(source, "scripts")) do
      for _, variable in ipairs(json.objects(model.graph_of(script), "variables")) do
        if model.lasts(variable) and type(variable.name) == "string" then
          found[variable.name] = found[variable.name] or variable
        end
      end
    end
  end
  return found
end

---@return table[]
function model.entities() return json.objects(state.level.root, "entities") end

---@param name any
---@return table?
function model.entity(name)
  for _, entity in ipairs(name and model.entities() or {}) do
    if entity.name == name then return entity end
  end
end

return model
