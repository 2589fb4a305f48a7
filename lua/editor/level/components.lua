-- The inspector's sections for components, made from their declarations.
local entities = require "editor.level.entities"
local Forms = require "editor.forms"
local gui = require "editor.native.gui"
local json = require "editor.json"
local owners = require "editor.level.owners"
local theme = require "editor.theme"

---@class editor.level.Components
local Components = {}
Components.__index = Components

local NAMES_WIDTH, USUAL_ROWS = 118, 7
local FORM_OF_FIELD = { width = "box", height = "box", corner_radius = "box", radius = "circle",
  points = "polygon" }
-- Fields that are wanted often, though they are declared late.
local USUAL = { layer = true, sensor = true, color = true, tint = true, zoom = true, clamp = true,
  anchor = true, visible = true }
local UNUSUAL = { first_frame = true, last_frame = true, fps = true, loop = true, playing = true }

---@param view editor.LevelView
---@return editor.level.Components
function Components.new(view)
  ---@class editor.level.Components
  local self = {
    view = view, editor = view.editor,
    unfolded = {}, search = "",
  }
  return setmetatable(self, Components)
end

---@param id string
---@param body function
function Components.grid(id, body) gui.grid(id, NAMES_WIDTH, body) end

---The scene is quick to ask, but leaves out a component that has a fault.
---@param view editor.LevelView
---@param list table[]
---@param name string
---@return boolean
local function all_have(view, list, name)
  for _, owner in ipairs(name == "transform" and {} or list) do
    local has = view.scene.by_source[owner].has[name]
      or view.editor.model:inherited(owner, "components", name)
    if not has then return false end
  end
  return true
end

---@param editor editor.Editor
---@param list table[]
---@param name string
---@param field editor.Field
local function draw_field(editor, list, name, field)
  local owner = list[1]
  local fallback, template = owners.fallback(editor, owner, name, field.name)
  editor.forms:row { field = field, owner = owner, label = name .. "." .. field.name,
    fallback = fallback, binds = true,
    value = json.get(owner, "components", name, field.name), inherited = template ~= nil,
    set = function(value, gesture)
      editor.commands:run("level.set_field",
        { owners = list, component = name, field = field.name, value = value }, gesture)
    end }
end

---@param components editor.level.Components
---@param list table[]
---@param name string
---@return boolean # Whether some are folded away, or could be.
local function draw_fields(components, list, name)
  local editor = components.editor
  local owner, count, has_more = list[1], 0, false
  local form = entities.FORMS[name] and owners.field(editor, owner, name, entities.FORMS[name])
  local fields = json.objects(editor.components[name], "fields")
  for _, field in ipairs(fields) do
    local is_set = editor.model:inherited(owner, "components", name, field.name) ~= nil
    local applies = not form or (FORM_OF_FIELD[field.name] or form) == form
    if not field.read_only and (applies or is_set) then
      count = count + 1
      local is_usual = is_set or USUAL[field.name] or #fields <= USUAL_ROWS + 2
        or (count <= USUAL_ROWS and not UNUSUAL[field.name])
      has_more = has_more or not is_usual
      if is_usual or components.unfolded[name] then draw_field(editor, list, name, field) end
    end
  end
  return has_more
end

---@param components editor.level.Components
---@param list table[]
---@param name string
local function draw_component(components, list, name)
  local model, commands = components.editor.model, components.editor.commands
  local owner, has_more = list[1], false
  if not components.editor.components[name] then
    gui.text("There is no such component.", theme.error)
  end
  Components.grid("fields", function() has_more = draw_fields(components, list, name) end)
  if name == "transform" then return end
  local is_own = json.get(owner, "components", name) ~= nil
  local arguments = { owners = list, owner = owner, component = name }
  if has_more then
    if gui.small_button((components.unfolded[name] and "Fewer" or "More…") .. "##more "
      .. name) then
      components.unfolded[name] = not components.unfolded[name]
    end
    gui.same_line()
  end
  if is_own then
    local verb = owners.inherits(model, owner, name) and "Reset" or "Remove"
    if gui.small_button(("%s##%s %s"):format(verb, verb:lower(), name)) then
      commands:run("level.remove_component", arguments)
    end
    gui.same_line()
  end
  if is_own and #list == 1 and model:base(owner) then
    if gui.small_button("Apply to template##apply " .. name) then
      commands:run("template.apply", arguments)
    end
  else
    gui.text(is_own and "" or "From the template.", theme.faint)
  end
end

---@param components editor.level.Components
---@param list table[]
local function draw_choices(components, list)
  local editor = components.editor
  if not gui.typing() and not gui.mouse().left.down then gui.next_focus() end
  gui.next_width(220)
  components.search = gui.input("##find a component", components.search, "Search")
    or components.search
  local takes_first = components.search ~= "" and gui.key_pressed("return")
  for _, name in ipairs(json.keys(editor.components)) do
    if not all_have(components.view, list, name)
      and name:find(components.search:lower(), 1, true) then
      if gui.choice(name .. "##component " .. name) or takes_first then
        editor.commands:run("level.add_component", { owners = list, component = name })
        return gui.hide_popup()
      end
      Forms.help(editor.components[name].doc)
    end
  end
end

---Shows the first owner's values, and changes them all.
---@param list table[]
function Components:draw(list)
  for i, name in ipairs { "transform",
    table.unpack(self.editor.model:names_in(list[1], "components")) } do
    if (i == 1 or name ~= "transform") and all_have(self.view, list, name) then
      gui.with_id(name, function()
        local title = name:gsub("_", " "):gsub("^%l", string.upper)
        gui.header(title, true, function() draw_component(self, list, name) end)
      end)
    end
  end
end

---@param list table[]
function Components:add_button(list)
  if gui.button("Add component…") then
    self.search = ""
    gui.show_popup("components")
  end
  gui.popup("components", function() draw_choices(self, list) end)
end

return Components
