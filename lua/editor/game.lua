-- The view of game.json: the game's settings, variables, actions, axes and collision groups.
local commands = require "editor.commands"
local catalogue = require "editor.native.catalogue"
local dialogs = require "editor.dialogs"
local forms = require "editor.forms"
local gui = require "editor.native.gui"
local json = require "editor.json"
local shell = require "editor.shell"
local state = require "editor.state"
local theme = require "editor.theme"
local variables = require "editor.variables"

local NAMES_WIDTH, CHIP_MARGIN = 130, 21

commands.add {
  name = "game.set", title = "Change the game's settings",
  run = function(edit, arguments) edit:put(state.game.root, arguments.keys, arguments.value) end,
}

---@param keys string[]
---@param value any
---@param gesture? any
local function set(keys, value, gesture)
  commands.run("game.set", { keys = keys, value = value }, gesture)
end

---@param list string[]
---@param name string
---@return table # A new array, with the name taken out if it was there, and else added.
local function toggled(list, name)
  local result, was_there = json.array(), false
  for _, each in ipairs(list) do
    if each == name then was_there = true else result[#result + 1] = each end
  end
  if not was_there then result[#result + 1] = name end
  return result
end

---@param noun string
---@param key string Of game.json.
---@param known table<string, any>
---@param blank table
local function add_button(noun, key, known, blank)
  if not gui.button("Add " .. noun) then return end
  dialogs.prompt("Name of the new " .. noun, "", function(name)
    if name == "" then return "Give it a name." end
    if known[name] then return "There is one of that name." end
    set({ key, name }, blank)
  end)
end

---The name in a row. One that game.json declares has a button that takes that away.
---@param key string
---@param name string
local function name_cell(key, name)
  local is_declared = json.get(state.game.root, key, name) ~= nil
  gui.next_cell()
  gui.text(name, is_declared and theme.accent or theme.faint)
  if is_declared then
    gui.same_line()
    if gui.small_button("×##remove " .. name) then set({ key, name }, nil) end
    forms.help("Remove it, or go back to the built-in one.")
  end
  gui.next_cell()
end

local function draw_settings()
  gui.grid("settings", NAMES_WIDTH, function()
    for _, group in ipairs(catalogue.game_settings()) do
      for _, field in ipairs(group.fields) do
        local keys = group.name == "" and { field.name } or { group.name, field.name }
        forms.row { field = field, value = json.get(state.game.root, table.unpack(keys)),
          set = function(value, gesture) set(keys, value, gesture) end }
      end
    end
  end)
end

local search = ""

---@param name string
---@param bindings string[]
local function draw_binding_picker(name, bindings)
  if not gui.typing() and not gui.mouse().left.down then gui.next_focus() end
  gui.next_width(240)
  search = gui.input("##search bindings", search, "Search, as in space or pad") or search
  local found, exact = {}, 0
  for _, binding in ipairs(catalogue.bindings()) do
    if binding:match(":(.*)") == search:lower() then
      exact = exact + 1
      table.insert(found, exact, binding)
    elseif binding:find(search:lower(), 1, true) then
      found[#found + 1] = binding
    end
  end
  local chosen = gui.key_pressed("return") and found[1]
  gui.child("bindings", 240, 260, function()
    gui.rows(#found, function(i) chosen = gui.choice(found[i]) and found[i] or chosen end)
  end)
  if not chosen then return end
  set({ "actions", name }, toggled(bindings, chosen))
  gui.hide_popup()
end

---@param name string
local function draw_action(name)
  local own = json.get(state.game.root, "actions", name)
  local bindings = own and json.strings(own) or state.actions[name]
  name_cell("actions", name)
  local _, _, width = gui.room()
  local used = 0
  for index, binding in ipairs(bindings) do
    if gui.small_button(binding) then set({ "actions", name }, toggled(bindings, binding)) end
    forms.help("Click to unbind it.")
    used = used + gui.text_width(binding) + CHIP_MARGIN
    local next_width = gui.text_width(bindings[index + 1] or "+") + CHIP_MARGIN
    if used + next_width < width then gui.same_line() else used = 0 end
  end
  if gui.small_button("+##bind " .. name) then
    search = ""
    gui.show_popup("bind")
  end
  forms.help("Bind a key, a button or a stick.")
  gui.popup("bind", function() draw_binding_picker(name, bindings) end)
end

---@param name string
local function draw_axis(name)
  name_cell("axes", name)
  local ends = state.axes[name]
  for index, side in ipairs { "negative", "positive" } do
    if index == 2 then gui.same_line() end
    gui.next_width(120)
    gui.combo(("##%s of %s"):format(side, name), ends[index], function()
      for _, action in ipairs(json.keys(state.actions)) do
        local changed = json.array { ends[1], ends[2] }
        changed[index] = action
        if gui.choice(action, action == ends[index]) then set({ "axes", name }, changed) end
      end
    end)
    forms.help("The " .. side .. " end.")
  end
end

---@param id string
---@param rows table<string, any>
---@param draw_row fun(name: string)
local function draw_table(id, rows, draw_row)
  gui.grid(id, NAMES_WIDTH, function()
    for _, name in ipairs(json.keys(rows)) do
      gui.with_id(name, function() draw_row(name) end)
    end
  end)
end

---@return table<string, true> # Those that are declared, and those that they hit.
local function all_groups()
  local found = {}
  for name, group in pairs(json.object(state.game.root, "groups")) do
    found[name] = true
    for _, other in ipairs(json.strings(json.get(group, "hits"))) do found[other] = true end
  end
  return found
end

---@param name string
local function draw_group(name)
  name_cell("groups", name)
  local hits = json.get(state.game.root, "groups", name, "hits")
  local list = json.strings(hits)
  local shown = not hits and "everything" or #list == 0 and "nothing" or table.concat(list, ", ")
  gui.next_width(-1)
  gui.combo("##hits of " .. name, "hits " .. shown, function()
    if gui.checkbox("everything", not hits) then
      set({ "groups", name }, hits and {} or { hits = json.array() })
    end
    for _, other in ipairs(hits and json.keys(all_groups()) or {}) do
      local changed = toggled(list, other)
      if gui.checkbox(other .. "##hit " .. other, #changed < #list) then
        set({ "groups", name, "hits" }, changed)
      end
    end
  end)
end

local function draw_general()
  gui.header("Settings", true, draw_settings)
  gui.header("Variables of the whole game", true, function()
    variables.draw { holder = state.game.root }
  end)
end

local function draw_input()
  gui.header("Actions", true, function()
    draw_table("actions", state.actions, draw_action)
    add_button("action", "actions", state.actions, json.array())
  end)
  gui.header("Axes", true, function()
    draw_table("axes", state.axes, draw_axis)
    add_button("axis", "axes", state.axes, json.array { "left", "right" })
  end)
end

local function draw_groups()
  gui.header("Collision groups", true, function()
    gui.text("A body names its group. One with no group hits everything.", theme.faint, true)
    draw_table("groups", all_groups(), draw_group)
    add_button("group", "groups", json.object(state.game.root, "groups"), {})
  end)
end

shell.add_view {
  name = "game", title = "Game",
  draw = function(x, y, width, height)
    local third = width // 3
    gui.panel("game general", x, y, third, height, draw_general)
    gui.panel("game input", x + third, y, third, height, draw_input)
    gui.panel("game groups", x + 2 * third, y, width - 2 * third, height, draw_groups)
  end,
  reveal = function(document) return document == state.game end,
}
