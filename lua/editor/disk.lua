-- Saving, quitting, files that change on disk, and recovery after a crash. Nothing is dropped or
-- overwritten without asking.
local commands = require "editor.commands"
local dialogs = require "editor.dialogs"
local documents = require "editor.documents"
local drafts = require "editor.drafts"
local files = require "editor.native.files"
local history = require "editor.history"
local identity = require "editor.identity"
local json = require "editor.json"
local state = require "editor.state"

local disk = {}

local SECONDS_BETWEEN_LOOKS = 0.5
local stamps, looked_at = {}, -math.huge
local kept, recovery_is_pending = nil, false

---@param list editor.Document[]
---@return string
local function names_of(list)
  local paths = {}
  for i, document in ipairs(list) do paths[i] = document.path end
  return table.concat(paths, ", ")
end

---Keeps the unsaved work where the next start will find it.
local function keep_for_recovery()
  if recovery_is_pending then return end
  documents.refresh()
  local texts = {}
  for _, document in ipairs(documents.unsaved()) do texts[document.path] = document.text end
  local text = next(texts) and json.encode { format = 1, unsaved = texts } or nil
  if text == kept then return end
  kept = text
  local written, problem = files.write_recovery(text)
  if text and not written then state.say(problem or "Unsaved work cannot be kept: set HOME.") end
end

---@param texts table<string, string>
local function recover(texts)
  history.perform("Recover unsaved work", function(edit)
    for _, path in ipairs(json.keys(texts)) do
      local root = json.decode(tostring(texts[path]), path)
      local document, problem = documents.get(path, { format = 1 })
      if root and document then edit:set(document, "root", root) end
      if document and texts[path] == "" then edit:set(document, "removed", true) end
      if problem then error(problem, 0) end
    end
  end)
  recovery_is_pending = false
end

function disk.offer_recovery()
  kept = files.read_recovery()
  local texts = json.object(kept and json.decode(kept, ""), "unsaved")
  recovery_is_pending = next(texts) ~= nil
  if not recovery_is_pending then return end
  dialogs.ask("Unsaved work",
    "The editor last ended without saving " .. table.concat(json.keys(texts), ", ") .. ".", {
      { "Recover it", function() recover(texts) end },
      { "Discard it", function() recovery_is_pending = false end },
    })
end

---@param path string
local function follow_change(path)
  local document = documents.opened(path)
  if not document or not documents.changed_on_disk(document) then return end
  local read, problem
  if document.text == document.saved_text then read, problem = documents.revert(document) end
  state.say(read and "Reloaded " .. path or problem or path .. " has changed on disk.")
end

function disk.look()
  documents.refresh()
  local paths, now = files.list(), {}
  local changed = #paths ~= #state.files
  for _, path in ipairs(paths) do
    now[path] = files.stamp(path)
    if now[path] ~= stamps[path] then
      changed = true
      follow_change(path)
    end
  end
  state.files, stamps, looked_at = paths, now, state.seconds
  if changed then state.files_revision = state.files_revision + 1 end
  keep_for_recovery()
end

function disk.look_now_and_then()
  -- Reading a file again would take away what the typed value is meant for.
  if drafts.is_pending() then return drafts.preview(keep_for_recovery) end
  if state.seconds - looked_at >= SECONDS_BETWEEN_LOOKS then disk.look() end
end

---A game with a new level needs a game.json that says which comes first. That is no step of undo,
---since the user did not ask for it.
local function name_first_level()
  if state.game.root.level then return end
  local first = state.first_level
  for _, document in ipairs(documents.unsaved()) do
    if document.path:find("^levels/") and files.stamp(document.path) == 0 then
      local is_kept = files.stamp(first.path) ~= 0 or first.text ~= first.saved_text
      state.game.root.level = (is_kept and first or document).path
      history.revision = history.revision + 1
      return documents.refresh()
    end
  end
end

---Saves all that has changed, and calls `after` if all of it was saved.
---@param after? function
---@param approved? editor.Document One that may be overwritten.
local function save_all(after, approved)
  documents.refresh()
  name_first_level()
  if state.is_new_game and not state.game.bytes then identity.require() end
  local list = documents.unsaved()
  -- A file that moved is written before its old one goes.
  table.sort(list, function(a, b)
    if a.removed ~= b.removed then return b.removed == true end
    return a.path < b.path
  end)
  for _, document in ipairs(list) do
    if document ~= approved and documents.changed_on_disk(document) then
      return dialogs.ask("Changed on disk",
        document.path .. " has been changed by something else since it was opened here.", {
          { "Overwrite it", function() save_all(after, document) end },
          { "Take the file's version", function()
            local read, problem = documents.revert(document)
            if read then save_all(after) else dialogs.tell("Cannot read it", problem or "") end
          end },
          { "Cancel" },
        })
    end
    if document == state.game then identity.require() end
    local saved, problem = documents.save(document)
    if not saved then return dialogs.tell("Not saved", problem or "") end
  end
  state.say(#list > 0 and "Saved " .. names_of(list) or "Everything is saved.")
  disk.look()
  if after then after() end
end

disk.save_all = save_all

local function quit()
  if not recovery_is_pending then files.write_recovery(nil) end
  state.quit = true
end

commands.add {
  name = "file.save", title = "Save", menu = "File", keys = { "ctrl+s" },
  run = function()
    -- A level that is new is saved even if it is still empty.
    if files.stamp(state.level.path) == 0 then state.level.saved_text = "" end
    save_all()
  end,
}

commands.add {
  name = "file.quit", title = "Quit", menu = "File", keys = { "ctrl+q" },
  run = function()
    keep_for_recovery()
    if #documents.unsaved() == 0 then return quit() end
    local message = "There are changes to " .. names_of(documents.unsaved()) .. "."
    dialogs.ask("Unsaved changes", message, {
      { "Save and quit", function() save_all(quit) end },
      { "Quit without saving", quit },
      { "Cancel" },
    })
  end,
}

return disk
