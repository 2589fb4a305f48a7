-- What the parts of the editor share, apart from the documents.

---@class editor.State
---@field level editor.Document The one being edited.
---@field first_level editor.Document The one that the editor opened on.
---@field game editor.Document game.json.
---@field is_new_game boolean Its folder was empty when the editor opened it.
---@field view string The name of the view that is showing.
---@field selection table[] Of the level view: entities, templates or their children.
---@field files string[] Every file of the game.
---@field files_revision integer Counts up when a file changes on disk.
---@field nodes table<string, editor.NodeType>
---@field components table<string, editor.Component>
---@field actions table<string, string[]>
---@field axes table<string, string[]>
---@field seconds number Since the editor started.
---@field busy boolean Set it during a frame to get another at once, with no input.
---@field status? string A passing message.
---@field status_at number
---@field quit? boolean
local state = {
  view = "level", selection = {}, files = {}, files_revision = 0, seconds = 0, busy = false,
  status_at = 0, nodes = {}, components = {}, actions = {}, axes = {}, is_new_game = false,
}

---@param message string
function state.say(message) state.status, state.status_at = message, state.seconds end

return state
