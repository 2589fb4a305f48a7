-- Changes to entities, templates and children, which several commands share.
local geometry = require "editor.level.geometry"
local json = require "editor.json"

local owners = {}

---What a field is if the owner does not set it, and the template that says so, if one does.
---@param editor editor.Editor
---@param owner table
---@param component string
---@param field string
---@return any value
---@return table? template
function owners.fallback(editor, owner, component, field)
  local base = editor.model:base(owner)
  if base then
    local value, source = editor.model:inherited(base, "components", component, field)
    if value ~= nil then return value, source end
  end
  for _, declared in ipairs(json.get(editor.components[component], "fields") or {}) do
    if declared.name == field then return declared.default end
  end
end

---@param editor editor.Editor
---@param owner table
---@param component string
---@param field string
---@return any
function owners.field(editor, owner, component, field)
  local value = json.get(owner, "components", component, field)
  if value == nil then value = owners.fallback(editor, owner, component, field) end
  return value
end

---@param model editor.Model
---@param owner table
---@param component string
---@return boolean
function owners.inherits(model, owner, component)
  local base = model:base(owner)
  return base ~= nil and model:inherited(base, "components", component) ~= nil
end

---A component whose last field is unset stays, unless it would be there anyway.
---@param model editor.Model
---@param edit editor.Edit
---@param owner table
---@param component string
---@param field string
---@param value any
function owners.set_field(model, edit, owner, component, field, value)
  edit:put(owner, { "components", component, field }, value)
  local is_gone = not json.get(owner, "components", component)
  if is_gone and component ~= "transform" and not owners.inherits(model, owner, component) then
    edit:put(owner, { "components", component }, {})
  end
end

---The same, but a value that it would have anyway is not written down, and a field that follows an
---expression goes on doing so.
---@param editor editor.Editor
---@param edit editor.Edit
---@param owner table
---@param component string
---@param field string
---@param value any
function owners.adjust(editor, edit, owner, component, field, value)
  if json.get(owners.field(editor, owner, component, field), "expr") then return end
  if type(value) == "number" then value = geometry.tidy(value) end
  if json.equal(value, (owners.fallback(editor, owner, component, field))) then value = nil end
  owners.set_field(editor.model, edit, owner, component, field, value)
end

---Where an entity's transform puts it. A widget that is anchored or laid out shows elsewhere.
---@param preview editor.native.preview
---@param item editor.Item
---@return editor.Frame
function owners.place_of(preview, item)
  if not item.is_widget then return item end
  local x, y =
    geometry.to_world(item.parent and owners.place_of(preview, item.parent) or geometry.WORLD,
    preview.get(item.id, "transform", "x", "y"))
  return { x = x, y = y, angle = item.angle, scale_x = item.scale_x, scale_y = item.scale_y }
end

---Writes the transform that puts an owner somewhere in the world, under a parent.
---@param editor editor.Editor
---@param edit editor.Edit
---@param owner table
---@param place editor.Frame
---@param parent editor.Frame?
function owners.put(editor, edit, owner, place, parent)
  parent = parent or geometry.WORLD
  local x, y = geometry.to_own(parent, place.x, place.y)
  for field, value in pairs { x = x, y = y, angle = place.angle - parent.angle,
    scale_x = geometry.unscaled(place.scale_x, parent.scale_x),
    scale_y = geometry.unscaled(place.scale_y, parent.scale_y) } do
    owners.adjust(editor, edit, owner, "transform", field, value)
  end
end

---A name like `wanted` that is not among those taken, which it then joins.
---@param wanted string
---@param taken table<string, any>
---@return string
function owners.fresh_name(wanted, taken)
  local name, stem, number = wanted, wanted:gsub("%d+$", ""), 1
  while taken[name] do
    number = number + 1
    name = stem .. number
  end
  taken[name] = true
  return name
end

---The names that a new entity or child cannot have.
---@param scene editor.level.Scene
---@return table<string, any>
function owners.taken_names(scene)
  local taken = { self = true, parent = true, initiator = true, trigger = true }
  for _, item in ipairs(scene.items) do
    if item.name and (scene.template or not item.is_child or item.source) then
      taken[item.name] = true
    end
    for _, link in ipairs(item.links or {}) do taken[link] = true end
  end
  return taken
end

---Adds a child to a holder, in the way that its others are written, or else an entity to the level.
---@param editor editor.Editor
---@param edit editor.Edit
---@param holder table?
---@param owner table New, with its name in it.
function owners.add(editor, edit, holder, owner)
  if not holder then
    edit:append(editor.level.root, "entities", owner)
  elseif json.is_array(holder.children) or (not owner.name and not holder.children) then
    edit:append(holder, "children", owner)
  else
    local name = owner.name or owners.fresh_name("child", json.copy(holder.children))
    owner.name = nil
    json.place_last(json.object(holder, "children"), owner)
    edit:put(holder, { "children", name }, owner)
  end
end

---@param editor editor.Editor
---@param edit editor.Edit
---@param items editor.Item[]
function owners.remove(editor, edit, items)
  local going = {}
  for _, item in ipairs(items) do going[item.source or item] = true end
  local function is_going(owner) return going[owner] end
  edit:remove_where(editor.level.root, "entities", is_going)
  for _, item in ipairs(items) do
    local holder = item.source and item.holder and item.holder.source
    if holder and json.is_array(holder.children) then
      edit:remove_where(holder, "children", is_going)
    elseif holder then
      edit:put(holder, { "children", item.name }, nil)
    end
  end
end

---An item's name, which it is given if it has none.
---@param scene editor.level.Scene
---@param edit editor.Edit
---@param item editor.Item
---@return string?
function owners.name(scene, edit, item)
  if not item.name and item.source then
    edit:set(item.source, "name", owners.fresh_name(item.template or "entity",
      owners.taken_names(scene)))
  end
  return item.name or item.source and item.source.name
end

---Visits each place where an owner itself names an entity, apart from expressions.
---@param editor editor.Editor
---@param owner table
---@param visit fun(holder: table, key: string|integer, kind: "parent"|"link"|"field"|"script")
function owners.each_reference(editor, owner, visit)
  local function try(holder, key, kind)
    if type(holder[key]) == "string" then visit(holder, key, kind) end
  end
  local function try_fields(values, declaration, kind)
    for _, field in ipairs(declaration and declaration.fields or {}) do
      if field.type == "entity" or field.type == "place" then try(values, field.name, kind) end
    end
  end
  try(owner, "parent", "parent")
  for name, targets in pairs(json.object(owner, "links")) do
    try(owner.links, name, "link")
    for i = json.is_array(targets) and #targets or 0, 1, -1 do try(targets, i, "link") end
  end
  for name in pairs(json.object(owner, "components")) do
    try_fields(json.object(owner.components, name), editor.components[name], "field")
  end
  for _, script in ipairs(json.objects(owner, "scripts")) do
    for _, node in ipairs(json.objects(script, "nodes")) do
      try(node, "target", "script")
      try_fields(json.object(node, "settings"), editor.nodes[node.type], "script")
    end
  end
end

---Visits each place inside a table that names a template.
---@param root table
---@param visit fun(holder: table, key: string)
function owners.each_template_use(root, visit)
  for key, value in pairs(root) do
    if type(value) == "table" then owners.each_template_use(value, visit) end
    if (key == "template" or key == "extends") and type(value) == "string" then visit(root, key) end
  end
end

return owners
