-- The JSON files that are open, and how each stands to the disk.
local files = require "editor.native.files"
local game = require "editor.native.game"
local history = require "editor.history"
local json = require "editor.json"

---@class editor.Document
---@field path string
---@field root table Change it only through an edit.
---@field text string Canonical, as of the last `refresh`.
---@field lines (table|false)[] What each line of `text` is about.
---@field saved_text string What `text` was when it was last read or saved.
---@field bytes? string What the file then held, if there was one.
---@field removed? boolean Saving deletes the file. Its `text` is empty.

local documents = {
  open = {}, ---@type editor.Document[]
  revision = 0, -- Counts up when the text of any has changed.
}

local by_path, refreshed_at = {}, 0

---@param document editor.Document
local function encode(document)
  local old = document.text
  document.text, document.lines = json.encode(document.root)
  if document.removed then document.text = "" end
  if document.text == old then return end
  game.set_text(document.path, not document.removed and document.text or nil)
end

---Brings each document's `text` up to date.
function documents.refresh()
  if refreshed_at == history.revision then return end
  for _, document in ipairs(documents.open) do encode(document) end
  refreshed_at, documents.revision = history.revision, documents.revision + 1
end

---Opens a file. With `blank`, one that does not exist starts as that, and is written once changed.
---@param path string
---@param blank? table
---@return editor.Document?
---@return string? why_not
function documents.get(path, blank)
  path = path:gsub("\\", "/"):gsub("^%./", "")
  local known = by_path[path]
  if known and known.removed and not blank then return nil, path .. " has been removed" end
  if known then return known end
  local bytes, problem = files.read(path)
  local root = files.stamp(path) == 0 and blank or nil
  if bytes then root, problem = json.decode(bytes, path) end
  if not root then return nil, problem end
  local document = { path = path, root = root, bytes = bytes }
  encode(document)
  document.saved_text = document.text
  by_path[path], documents.revision = document, documents.revision + 1
  table.insert(documents.open, document)
  return document
end

---The document at a path, without opening one.
---@param path string
---@return editor.Document?
function documents.opened(path) return by_path[path] end

---Why a name that was typed cannot be a file's, or nil.
---@param name string
---@return string?
function documents.objection_to(name)
  if not name:find("^[^%s./\\][^/\\]*$") then return "Give it a name, with no slash." end
end

---Whether there is a file that the next save will not delete.
---@param path string
---@return boolean
function documents.stays_on_disk(path)
  return files.stamp(path) ~= 0 and not documents.is_removed(path)
end

---@param path string
---@return boolean?
function documents.is_removed(path) return by_path[path] and by_path[path].removed end

---Starts a document where there is no file. The disk changes when it is saved.
---@param edit editor.Edit
---@param path string
---@param root table
function documents.create(edit, path, root)
  local is_new = not by_path[path]
  local made = assert(documents.get(path, { format = 1 }))
  if is_new then made.removed, made.text, made.saved_text = true, "", "" end
  edit:set(made, "root", root)
  edit:set(made, "removed", nil)
end

---Gives a document another path, where there is no file.
---@param edit editor.Edit
---@param document editor.Document
---@param path string
function documents.move(edit, document, path)
  documents.create(edit, path, document.root)
  edit:set(document, "root", { format = 1 })
  edit:set(document, "removed", true)
end

---The documents that have changed since they were saved, as of the last `refresh`.
---@return editor.Document[]
function documents.unsaved()
  local found = {}
  for _, document in ipairs(documents.open) do
    if document.text ~= document.saved_text then found[#found + 1] = document end
  end
  return found
end

---Whether something else has written the file. One that is gone holds nothing to lose.
---@param document editor.Document
---@return boolean
function documents.changed_on_disk(document)
  return files.stamp(document.path) ~= 0 and files.read(document.path) ~= document.bytes
end

---@param document editor.Document
---@return boolean? saved
---@return string? why_not
function documents.save(document)
  documents.refresh()
  local saved, problem
  if document.removed then
    saved, problem = files.remove(document.path)
  else
    saved, problem = files.write(document.path, document.text)
  end
  if saved then document.saved_text, document.bytes = document.text, document.text end
  return saved, problem
end

---Reads the file again. That is a step of undo, so nothing is lost by it.
---@param document editor.Document
---@return boolean? read
---@return string? why_not
function documents.revert(document)
  local bytes, problem = files.read(document.path)
  local root
  if bytes then root, problem = json.decode(bytes, document.path) end
  if not root then return nil, problem end
  history.perform("Reload " .. document.path, function(edit)
    if not json.equal(document.root, root) then edit:set(document, "root", root) end
  end)
  documents.refresh()
  document.saved_text, document.bytes = document.text, bytes
  return true
end

---@param root table
---@return editor.Document?
function documents.at_root(root)
  for _, document in ipairs(documents.open) do
    if document.root == root then return document end
  end
end

---The open document that holds a table, and the tables from its root down to that one.
---@param item table
---@return editor.Document?
---@return table[]?
function documents.locate(item)
  for _, document in ipairs(documents.open) do
    local trail = json.trail(document.root, item)
    if trail then return document, trail end
  end
end

return documents
