-- What src/engine/editor calls.
local levels = require "editor.levels"
local disk = require "editor.disk"
local commands = require "editor.commands"
local dialogs = require "editor.dialogs"
local documents = require "editor.documents"
local drafts = require "editor.drafts"
local gui = require "editor.native.gui"
local json = require "editor.json"
local problems = require "editor.problems"
local shell = require "editor.shell"
local state = require "editor.state"

-- These add their commands and views. The views' tabs are in this order.
require "editor.level.view"
require "editor.rename.commands"
require "editor.script.view"
require "editor.game"
require "editor.play.view"
require "editor.tests.view"

local main = {}

---@param file? string A level, template or graph.
---@return string? why_not
function main.start(file)
  disk.look()
  state.is_new_game = #state.files == 0
  local game, problem = documents.get("game.json", { format = 1 })
  if not game then return problem end
  state.game = game
  local is_part = file and (file:find("^templates/") or file:find("^graphs/"))
  local first = not is_part and file or json.strings(game.root.level)[1] or levels.all()[1]
  problem = levels.open(first or "levels/main.json")
  if problem then return problem end
  state.first_level = state.level
  problems.refresh()
  if file and is_part then
    local part, why_not = documents.get(file)
    if not part then return why_not end
    shell.reveal(part.root)
  end
  disk.offer_recovery()
end

---@param width number
---@param height number
---@param seconds number Since the last frame.
---@param asked_to_quit boolean
---@return string title
---@return boolean busy
---@return boolean? quit
function main.frame(width, height, seconds, asked_to_quit)
  state.seconds, state.busy = state.seconds + seconds, false
  drafts.begin_frame()
  if asked_to_quit then commands.run("file.quit") end
  -- A drag changes the document on each frame, and is checked once it ends.
  if not gui.mouse().left.down and not state.quit and not problems.can_wait() then
    disk.look_now_and_then()
    problems.refresh()
  end
  for _, task in ipairs(shell.tasks) do task() end
  shell.draw(width, height)
  commands.take_keys()
  dialogs.draw()
  local mark = #documents.unsaved() > 0 and "* " or ""
  return mark .. state.level.path .. " - Weft", state.busy, state.quit
end

---After an error in a frame. The view may be what fails, so the user must be able to save without.
---@param message string
function main.fault(message)
  state.say("A fault in the editor: " .. message)
  commands.take_keys()
  dialogs.draw()
end

return main
