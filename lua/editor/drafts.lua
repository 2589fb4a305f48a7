-- Text fields whose value is set when the typing ends. Until then the text is a draft, which is in
-- no document. So whatever could take the field away, or reads the documents, finishes it first.
local gui = require "editor.native.gui"
local history = require "editor.history"
local state = require "editor.state"

---@class editor.TextField
---@field label string
---@field text string
---@field set fun(text: string) Only if the text has changed. See also `drafts.preview`.
---@field hint? string
---@field is_outside_documents? boolean `set` does something that undo would not take back.

---@class editor.Draft
---@field id integer
---@field field editor.TextField As of the first key, so that `set` is for what was then selected.
---@field original string
---@field text string
---@field typed_at number
---@field previewed? string
---@field is_hovered? boolean
---@field is_drawn? boolean In this frame.

local drafts = {}

local PAUSE_SECONDS = 0.25

local draft ---@type editor.Draft? Of the field that has the keyboard.

---@return boolean
function drafts.is_pending() return draft ~= nil and draft.text ~= draft.original end

---Sets the value that is being typed, if there is one, and leaves its field.
function drafts.finish()
  if not draft then return end
  local ended, has_changed = draft, drafts.is_pending()
  draft = nil
  gui.end_typing(ended.id)
  if has_changed then ended.field.set(ended.text) end
end

---@param field editor.TextField
function drafts.field(field)
  local id = gui.id(field.label)
  local own = draft and draft.id == id and draft or nil
  local typed = gui.input(field.label, own and own.text or field.text, field.hint)
  local is_active = gui.active()
  if is_active and not own then
    drafts.finish()
    own = { id = id, field = field, original = field.text, text = field.text, typed_at = 0 }
    draft = own
  end
  if not own then return end
  if not drafts.is_pending() then own.field = field end
  if typed then own.text, own.typed_at = typed, state.seconds end
  own.is_hovered, own.is_drawn = gui.hovered(), true
  if not is_active then drafts.finish() end
end

---Call it before a frame's views, any of which may act on a click.
function drafts.begin_frame()
  if not draft then return end
  local mouse = gui.mouse()
  local is_clicked = mouse.left.clicked or mouse.right.clicked or mouse.middle.clicked
  if not draft.is_drawn or (is_clicked and not draft.is_hovered) then return drafts.finish() end
  draft.is_drawn = false
end

---Calls `look` with the documents as they would be if the typing ended now, and then puts them
---back. That costs as much as an edit, so it is done only once at each pause in the typing.
---@param look function
function drafts.preview(look)
  local held = draft
  if not held or held.field.is_outside_documents then return end
  if held.previewed == held.text or state.seconds - held.typed_at < PAUSE_SECONDS then return end
  local status, status_at = state.status, state.status_at
  held.previewed, draft = held.text, nil -- Or the command that sets it would finish it.
  local fine, problem = pcall(history.try, function()
    held.field.set(held.text)
    state.status, state.status_at = status, status_at
    look()
  end)
  draft = held
  if not fine then error(problem, 0) end
end

return drafts
