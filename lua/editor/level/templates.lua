-- Making, opening and deleting templates.
local Commands = require "editor.commands"
local Documents = require "editor.documents"
local gui = require "editor.native.gui"
local json = require "editor.json"
local mentions = require "editor.rename.mentions"
local Model = require "editor.model"
local owners = require "editor.level.owners"
local packages = require "editor.packages"
local Scene = require "editor.level.scene"
local theme = require "editor.theme"

local templates = {}
templates.commands = Commands.list()

---@param model editor.Model
---@param name string
---@return string?
local function objection(model, name)
  local unfit = Documents.objection_to(name)
  if unfit then return unfit end
  if model:template(name) then return ('There is a template named "%s".'):format(name) end
end

---The file of a template that is shared from the open level.
---@param editor editor.Editor
---@param name string
---@return string
local function file_for(editor, name)
  return packages.folder_of(editor.level.path) .. "templates/" .. name .. ".json"
end

---@param editor editor.Editor
---@param edit editor.Edit
---@param name string
---@param template table
---@param shared? boolean It goes in templates/, for every level.
local function store(editor, edit, name, template, shared)
  local documents = editor.documents
  local path = file_for(editor, name)
  if shared and documents:stays_on_disk(path) then Commands.refuse(path .. " already exists.") end
  edit:set(template, "format", shared and 1 or nil)
  if not shared then return edit:put(editor.level.root, { "templates", name }, template) end
  Model.each_owner(template, function(owner)
    local base = owner.template or owner.extends
    if base and json.get(editor.level.root, "templates", base) then
      Commands.refuse(('It is made from "%s", which only this level has.'):format(base))
    end
  end)
  documents:create(edit, path, template)
end

---@param editor editor.Editor
---@param edit editor.Edit
---@param name string
---@param template table
local function discard(editor, edit, name, template)
  local file = editor.documents:at_root(template)
  if not file then return edit:put(editor.level.root, { "templates", name }, nil) end
  edit:set(file, "root", { format = 1 })
  edit:set(file, "removed", true)
end

---Whether only some entities, and their children, use a mention.
---@param mention editor.Mention
---@param entities table<table, any>
---@return boolean
local function is_among(mention, entities)
  for user in pairs(mention.users) do
    if not entities[user] then return false end
  end
  return next(mention.users) ~= nil
end

---What hangs from an entity and can become its children. Nothing outside can name a child, so one
---that is named from there must stay in the level, with all that it names or carries.
---@param editor editor.Editor
---@param item editor.Item
---@return editor.Item[]
local function future_children(editor, item)
  local hanging, going = {}, {}
  for _, below in ipairs(Scene.with_descendants { item }) do
    if below.source and not below.holder then going[below.source] = below end
    if below ~= item and going[below.source] then hanging[#hanging + 1] = below end
  end
  if #hanging == 0 then return {} end
  local all, staying = mentions.find(editor), {}
  repeat
    local before = #staying
    for _, mention in ipairs(all) do
      local meant = not is_among(mention, going) and mentions.meaning(mention, "entity")
      for _, named in ipairs(meant or {}) do
        if going[named] and named ~= item.source then
          staying[#staying + 1] = going[named].name
          for _, below in ipairs(Scene.with_descendants { going[named] }) do
            going[below.source or below] = nil
          end
        end
      end
    end
  until #staying == before
  if staying[1] then
    editor:say("Left out of the template, since others use them: " .. table.concat(staying, ", "))
  end
  local found = {}
  for _, below in ipairs(hanging) do found[#found + 1] = going[below.source] end
  return found
end

---@param editor editor.Editor
---@param edit editor.Edit
---@param item editor.Item
---@param taken editor.Item[] They become the template's children.
---@param template table
local function take_in(editor, edit, item, taken, template)
  for _, below in ipairs(taken) do
    local child = assert(json.copy(below.source))
    if below.parent == item then
      child.parent = nil
      owners.each_reference(editor, child, function(holder, key)
        if holder[key] == item.name then holder[key] = "parent" end
      end)
    end
    owners.add(editor, edit, template, child)
  end
  owners.remove(editor, edit, taken)
end

templates.commands:add {
  name = "template.make", title = "Make a template",
  run = function(view, edit, arguments)
    local editor = view.editor
    local entity, name = arguments.entity, arguments.name
    local problem = objection(editor.model, name)
    if problem then Commands.refuse(problem) end
    local template = { extends = entity and entity.template }
    if entity then
      local taken = future_children(editor, view.scene.by_source[entity])
      for _, key in ipairs { "components", "scripts", "values", "tags", "children" } do
        template[key] = entity[key]
        edit:set(entity, key, nil)
      end
      -- Where it stands, and whom it is linked to, stay its own.
      for _, field in ipairs { "x", "y", "angle" } do
        local keys = { "components", "transform", field }
        edit:put(entity, keys, json.get(template, table.unpack(keys)))
        edit:put(template, keys, nil)
      end
      for link in pairs(json.object(entity, "links")) do
        edit:put(template, { "links", link }, json.null)
      end
      edit:set(entity, "template", name)
      take_in(editor, edit, view.scene.by_source[entity], taken, template)
    end
    store(editor, edit, name, template, arguments.shared)
    return template
  end,
}

---@param editor editor.Editor
---@param entity? table
local function ask_for_template(editor, entity)
  local commands = editor.commands
  local wanted = entity and json.strings(entity.name)[1] or "template"
  local name, shared, problem = owners.fresh_name(wanted, editor.model:templates()), false, nil
  editor.dialogs:show { title = "New template", draw = function(appearing)
    if appearing then gui.next_focus() end
    gui.next_width(-1)
    name = gui.input("##template name", name) or name
    if gui.checkbox("For every level, in templates/", shared) then shared = not shared end
    if problem then gui.text(problem, theme.error, true) end
    if gui.button("OK") or (not appearing and gui.key_pressed("return")) then
      problem = objection(editor.model, name)
      if not problem then
        local made =
          commands:run("template.make", { entity = entity, name = name, shared = shared })
        if made and not entity then commands:run("template.open", { template = made }) end
        return true
      end
    end
    gui.same_line()
    return gui.button("Cancel")
  end }
end

templates.commands:add {
  name = "template.from_entity", title = "Make a template of it…", menu = "Level", view = "level",
  keys = { "ctrl+t" }, enabled = function(view)
    return view.selection:only() and not view.scene.template
  end,
  run = function(view) ask_for_template(view.editor, view.selection.owners[1]) end,
}

templates.commands:add {
  name = "template.new", title = "New template…", menu = "Level", view = "level",
  run = function(view) ask_for_template(view.editor, nil) end,
}

templates.commands:add {
  name = "template.open", title = "Edit its template", menu = "Level", view = "level",
  run = function(view, _, arguments)
    local selection = view.selection
    local template = arguments.template or selection.owners[1]
      and view.editor.model:base(selection.owners[1])
    if not template then Commands.refuse("Select something that is made from a template.") end
    if not view.editor.model:name_of_template(template) then
      Commands.refuse("Its template is included or hidden here. Edit it from another level.")
    end
    view.scene.template = template
    selection:set { template }
  end,
}

---@param view editor.LevelView
local function is_open(view) return view.scene.template ~= nil end

templates.commands:add {
  name = "template.close", title = "Back to the level", enabled = is_open,
  run = function(view)
    view.scene.template = nil
    view.selection:set {}
  end,
}

templates.commands:add {
  name = "template.share", title = "Move the template", enabled = is_open,
  run = function(view, edit, arguments)
    local editor = view.editor
    local name, template = assert(view.scene.template_name), assert(view.scene.template)
    if arguments.shared and editor.documents:get(file_for(editor, name)) then
      Commands.refuse(file_for(editor, name) .. " already exists.")
    end
    local home = packages.folder_of(editor.documents:package_file_of(template))
    if home ~= packages.folder_of(editor.level.path) then
      Commands.refuse("A template cannot move into or out of a package: its paths would be wrong.")
    end
    if not arguments.shared then
      editor:say("Other levels can no longer use it. Undo puts it back.")
    end
    discard(editor, edit, name, template)
    store(editor, edit, name, template, arguments.shared)
  end,
}

templates.commands:add {
  name = "template.delete", title = "Delete the template", enabled = is_open,
  run = function(view, edit)
    local scene = view.scene
    local name, template = assert(scene.template_name), assert(scene.template)
    for _, root in ipairs { view.editor.level.root, view.editor.model:templates() } do
      owners.each_template_use(root, function(holder, key)
        if holder[key] == name then Commands.refuse(('"%s" is still in use.'):format(name)) end
      end)
    end
    discard(view.editor, edit, name, template)
    scene.template = nil
  end,
}

templates.commands:add {
  name = "template.apply", title = "Apply to the template",
  run = function(view, edit, arguments)
    local model = view.editor.model
    local owner, component = arguments.owner, arguments.component
    local template = model:base(owner) or Commands.refuse("It has no template.") or {}
    if not model:inherited(template, "components", component) then
      edit:put(template, { "components", component }, {})
    end
    for field, value in pairs(json.object(owner, "components", component)) do
      edit:put(template, { "components", component, field }, value)
    end
    edit:put(owner, { "components", component }, nil)
  end,
}

return templates
