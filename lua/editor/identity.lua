-- The game's id, which its saves and updates go by. The editor adds it when it writes a game.json
-- that has none. That is no step of undo: the id must never change once it has been on disk.
local documents = require "editor.documents"
local files = require "editor.native.files"
local game = require "editor.native.game"
local history = require "editor.history"
local json = require "editor.json"
local state = require "editor.state"

local identity = {}

---@return table # As it is on disk, or failing that as it last was. Empty if there is none.
local function saved_root()
  return json.decode(files.read(state.game.path) or "", "")
    or json.decode(state.game.bytes or "", "") or {}
end

---What a game with no id keeps its saves under.
---@param root table
---@return string
local function title_of(root)
  local title = root.title
  return type(title) == "string" and title ~= "" and title or files.root:match("[^/]*$")
end

---Gives game.json an id, unless it has one.
function identity.require()
  local root = state.game.root
  if json.get(root, "id") then return end
  local saved = saved_root()
  local former_title = json.get(root, "former_title") or json.get(saved, "former_title")
  -- An undo can bring back a version from before the id was added.
  root.id = json.get(saved, "id")
  if not root.id then
    root.id = game.new_id()
    if not state.is_new_game then former_title = former_title or title_of(saved) end
  end
  root.former_title = former_title
  history.revision = history.revision + 1
  documents.refresh()
end

return identity
