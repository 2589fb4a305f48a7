-- Whatever the editor does is a named command. Menus, keys, views and tests all run it by name.
local drafts = require "editor.drafts"
local gui = require "editor.native.gui"
local history = require "editor.history"
local state = require "editor.state"

---@class editor.Command
---@field name string Such as "script.delete".
---@field title string
---@field run fun(edit: editor.Edit, arguments: table): any What it changes is one step of undo.
---@field enabled? fun(): any
---@field checked? fun(): any
---@field menu? string
---@field keys? string[] Such as "ctrl+shift+z". The menu shows the first.
---@field view? string It is in the menu, and has its keys, only in this view.
---@field repeats? boolean While its key is held.

local commands = {
  all = {}, ---@type editor.Command[]
}

local by_name = {}

---@param command editor.Command
function commands.add(command)
  assert(not by_name[command.name], "declared twice: " .. command.name)
  by_name[command.name] = command
  table.insert(commands.all, command)
end

---@param name string
---@return editor.Command
function commands.get(name) return by_name[name] or error("no command " .. name) end

---@param command editor.Command
---@return boolean
function commands.is_enabled(command) return not command.enabled or not not command.enabled() end

---Leaves a command with nothing changed, and tells the user why.
---@param reason string
function commands.refuse(reason) error({ refusal = reason }) end

---@param name string
---@param arguments? table
---@param gesture? any Commands in a row with the same one are undone together.
---@return any result # nil if it is disabled, or refused.
function commands.run(name, arguments, gesture)
  local command = commands.get(name)
  drafts.finish()
  if not commands.is_enabled(command) then return nil end
  state.busy = true
  local fine, result = pcall(history.perform, command.title,
    function(edit) return command.run(edit, arguments or {}) end, gesture)
  if fine then return result end
  if type(result) ~= "table" then error(result, 0) end
  state.say(result.refusal)
end

---@param command editor.Command
---@return string? shown # Such as "Ctrl+S".
function commands.shortcut(command)
  return command.keys and (command.keys[1]:gsub("%f[%w]%l", string.upper)) or nil
end

---@param chord string
---@param repeats? boolean
---@return boolean
local function is_pressed(chord, repeats)
  if not gui.key_pressed(chord:match("[^+]+$"), repeats) then return false end
  for _, modifier in ipairs { "ctrl", "shift", "alt" } do
    if gui.key_down(modifier) ~= (chord:find(modifier .. "+", 1, true) ~= nil) then return false end
  end
  return true
end

---Whether a text field has no use for it.
---@param chord string
---@return boolean
local function works_while_typing(chord)
  return (chord:find("f%d+$") or chord:find("^ctrl%+[^acvxyz]$")) ~= nil
end

---Runs the command whose keys were just pressed.
function commands.take_keys()
  if gui.in_popup() then return end
  for _, command in ipairs(commands.all) do
    local is_here = not command.view or command.view == state.view
    for _, chord in ipairs(is_here and command.keys or {}) do
      if is_pressed(chord, command.repeats) and commands.is_enabled(command) then
        if not gui.typing() then return commands.run(command.name) end
        if works_while_typing(chord) then
          gui.end_typing()
          return commands.run(command.name)
        end
      end
    end
  end
end

---Its line in a menu.
---@param name string
---@param arguments? table
function commands.menu_item(name, arguments)
  local command, chosen = commands.get(name), false
  gui.disabled(not commands.is_enabled(command), function()
    chosen = gui.menu_item(command.title, command.checked and command.checked(),
      commands.shortcut(command))
  end)
  if chosen then commands.run(name, arguments) end
end

---A button for it, which tells its keys when the mouse rests there.
---@param name string
---@param label? string
---@param arguments? table
function commands.button(name, label, arguments)
  local command, clicked = commands.get(name), false
  gui.disabled(not commands.is_enabled(command), function()
    clicked = gui.button(label or command.title, command.checked and command.checked())
  end)
  if command.keys and gui.hovered() then
    local help = ("%s (%s)"):format(command.title, commands.shortcut(command))
    gui.tooltip(function() gui.text(help) end)
  end
  if clicked then commands.run(name, arguments) end
end

return commands
