-- An editable list of variable declarations: a script's, a level's or the game's.
local commands = require "editor.commands"
local drafts = require "editor.drafts"
local forms = require "editor.forms"
local gui = require "editor.native.gui"
local json = require "editor.json"

local variables = {}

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

local just_added ---@type table?

commands.add {
  name = "variable.add", title = "Add variable",
  run = function(edit, arguments)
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

commands.add {
  name = "variable.remove", title = "Remove variable",
  run = function(edit, arguments)
    edit:remove_where(arguments.holder, "variables",
      function(variable) return variable == arguments.variable end)
  end,
}

commands.add {
  name = "variable.set", title = "Change variable",
  run = function(edit, arguments)
    local variable, key, value = arguments.variable, arguments.key, arguments.value
    local keeps_value = value == variable.type or (value == "float" and variable.type == "integer")
    if key == "type" and not keeps_value then edit:set(variable, "value", nil) end
    if key == "scope" and value == "script" then value = nil end
    edit:put(variable, { key }, value)
  end,
}

---@param variable table
---@param key string
---@param shown any
---@param options string[]
local function choose(variable, key, shown, options)
  gui.combo("##" .. key .. " of " .. tostring(variable.name), tostring(shown), function()
    for _, option in ipairs(options) do
      if gui.choice(option, option == shown) then
        commands.run("variable.set", { variable = variable, key = key, value = option })
      end
      forms.help(SCOPE_HELP[option])
    end
  end)
end

---@class editor.VariableList
---@field holder table What has the "variables".
---@field scopes? boolean Whether they have a scope, as a script's do.
---@field owner? table Whose links an entity variable may name.

---@param list editor.VariableList
---@param variable table
local function draw_variable(list, variable)
  local name = tostring(variable.name or "")
  local _, _, width = gui.room()
  if variable == just_added then gui.next_focus() end
  just_added = variable ~= just_added and just_added or nil
  gui.next_width(width * 0.55 - BUTTON_ROOM / 2)
  drafts.field { label = "##name of " .. name, text = name, hint = "name",
    set = function(new) commands.run("rename.variable", { variable = variable, name = new }) end }
  gui.same_line()
  gui.next_width(-BUTTON_ROOM)
  choose(variable, "type", variable.type, TYPES)
  gui.same_line()
  if gui.button("×##remove " .. name) then
    commands.run("variable.remove", { holder = list.holder, variable = variable })
  end
  forms.help("Remove this variable.")
  if list.scopes then
    gui.next_width(width * 0.55 - BUTTON_ROOM / 2)
    choose(variable, "scope", variable.scope or "script", SCOPES)
    forms.help(SCOPE_HELP[variable.scope or "script"])
  else
    gui.disabled(true, function() gui.button("starts as") end)
  end
  gui.same_line()
  forms.value {
    field = { name = "value of " .. name, type = tostring(variable.type) },
    value = json.get(variable, "value"), fallback = ZEROS[variable.type], owner = list.owner,
    set = function(value, gesture)
      commands.run("variable.set", { variable = variable, key = "value", value = value }, gesture)
    end,
  }
  gui.separator()
end

---@param list editor.VariableList
function variables.draw(list)
  for index, variable in ipairs(json.objects(list.holder, "variables")) do
    gui.with_id("variable " .. index, function() draw_variable(list, variable) end)
  end
  if gui.button("Add variable") then
    just_added = commands.run("variable.add", { holder = list.holder })
  end
end

return variables
