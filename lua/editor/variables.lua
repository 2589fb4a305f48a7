-- An editable list of variable declarations: a script's, a level's or the game's.
local Commands = require "editor.commands"
local Forms = require "editor.forms"
local gui = require "editor.native.gui"
local json = require "editor.json"

---@class editor.Variables
local Variables = {}
Variables.__index = Variables
Variables.commands = Commands.list()

local TYPES = { "boolean", "integer", "float", "string", "color", "vector", "point", "entity" }
local ZEROS = { boolean = false, integer = 0, float = 0, color = "#00000000", vector = { 0, 0 },
  point = { 0, 0 } }
local SCOPES = { "script", "controller", "object" }
local SCOPE_HELP = {
  script = "Each run of the script has its own, and starts afresh.",
  controller = "Each entity has its own, which lasts, and can be set where it is placed.",
  object = "All the entities of one template share it.",
}
local BUTTON_ROOM = 30

---@param editor editor.Editor
---@return editor.Variables
function Variables.new(editor)
  ---@class editor.Variables
  local self = {
    editor = editor,
    just_added = nil, ---@type table?
  }
  return setmetatable(self, Variables)
end

Variables.commands:add {
  name = "variable.add", title = "Add variable",
  run = function(_, edit, arguments)
    local taken, name = {}, "variable"
    for _, variable in ipairs(json.objects(arguments.holder, "variables")) do
      taken[variable.name or ""] = true
    end
    for number = 2, math.maxinteger do
      if not taken[name] then break end
      name = "variable" .. number
    end
    return edit:append(arguments.holder, "variables", { name = name, type = "integer" })
  end,
}

Variables.commands:add {
  name = "variable.remove", title = "Remove variable",
  run = function(_, edit, arguments)
    edit:remove_where(arguments.holder, "variables",
      function(variable) return variable == arguments.variable end)
  end,
}

Variables.commands:add {
  name = "variable.set", title = "Change variable",
  run = function(_, edit, arguments)
    local variable, key, value = arguments.variable, arguments.key, arguments.value
    local keeps_value = value == variable.type or (value == "float" and variable.type == "integer")
    if key == "type" and not keeps_value then edit:set(variable, "value", nil) end
    if key == "scope" and value == "script" then value = nil end
    edit:put(variable, { key }, value)
  end,
}

---@param editor editor.Editor
---@param variable table
---@param key string
---@param shown any
---@param options string[]
local function choose(editor, variable, key, shown, options)
  gui.combo("##" .. key .. " of " .. tostring(variable.name), tostring(shown), function()
    for _, option in ipairs(options) do
      if gui.choice(option, option == shown) then
        editor.commands:run("variable.set", { variable = variable, key = key, value = option })
      end
      Forms.help(SCOPE_HELP[option])
    end
  end)
end

---@class editor.VariableList
---@field holder table What has the "variables".
---@field scopes? boolean Whether they have a scope, as a script's do.
---@field owner? table Whose links an entity variable may name.

---@param variables editor.Variables
---@param list editor.VariableList
---@param variable table
local function draw_variable(variables, list, variable)
  local commands, editor = variables.editor.commands, variables.editor
  local name = tostring(variable.name or "")
  local _, _, width = gui.room()
  if variable == variables.just_added then gui.next_focus() end
  variables.just_added = variable ~= variables.just_added and variables.just_added or nil
  gui.next_width(width * 0.55 - BUTTON_ROOM / 2)
  editor.drafts:field { label = "##name of " .. name, text = name, hint = "name",
    set = function(new) commands:run("rename.variable", { variable = variable, name = new }) end }
  gui.same_line()
  gui.next_width(-BUTTON_ROOM)
  choose(editor, variable, "type", variable.type, TYPES)
  gui.same_line()
  if gui.button("×##remove " .. name) then
    commands:run("variable.remove", { holder = list.holder, variable = variable })
  end
  Forms.help("Remove this variable.")
  if list.scopes then
    gui.next_width(width * 0.55 - BUTTON_ROOM / 2)
    choose(editor, variable, "scope", variable.scope or "script", SCOPES)
    Forms.help(SCOPE_HELP[variable.scope or "script"])
  else
    gui.disabled(true, function() gui.button("starts as") end)
  end
  gui.same_line()
  editor.forms:value {
    field = { name = "value of " .. name, type = tostring(variable.type) },
    value = json.get(variable, "value"), fallback = ZEROS[variable.type], owner = list.owner,
    set = function(value, gesture)
      commands:run("variable.set", { variable = variable, key = "value", value = value }, gesture)
    end,
  }
  gui.separator()
end

---@param list editor.VariableList
function Variables:draw(list)
  for index, variable in ipairs(json.objects(list.holder, "variables")) do
    gui.with_id("variable " .. index, function() draw_variable(self, list, variable) end)
  end
  if gui.button("Add variable") then
    self.just_added = self.editor.commands:run("variable.add", { holder = list.holder })
  end
end

return Variables
