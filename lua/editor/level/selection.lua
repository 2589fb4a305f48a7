-- What is selected: some of the scene's entities, in state.selection, or else one include.
local scene = require "editor.level.scene"
local state = require "editor.state"

local selection = {
  include = nil, ---@type table?
}

local known = {}

---What has been worked out about the selection as it is now.
---@return table
local function memo()
  if known.owners ~= state.selection or known.include ~= selection.include
    or known.revision ~= scene.revision then
    known = { owners = state.selection, include = selection.include, revision = scene.revision,
      members = {} }
    for _, owner in ipairs(state.selection) do known.members[owner] = true end
  end
  return known
end

---@param owners table[]
function selection.set(owners)
  state.selection, selection.include, state.busy = owners, nil, true
end

---@param include table
function selection.set_include(include)
  selection.set {}
  selection.include = include
end

---@param item editor.Item
---@return boolean
function selection.has(item)
  if item.include then return item.include == selection.include end
  return memo().members[item.source] == true
end

---@param item editor.Item
---@param toggles? boolean It joins the others, or leaves them.
function selection.choose(item, toggles)
  item = scene.editable(item)
  if item.include then return selection.set_include(item.include) end
  if not item.source then
    state.say(scene.label(item) .. " is an object of a map: edit it in Tiled.")
  end
  local owners = {}
  for _, owner in ipairs(toggles and state.selection or {}) do
    if owner ~= item.source then owners[#owners + 1] = owner end
  end
  if not (toggles and selection.has(item)) then owners[#owners + 1] = item.source end
  selection.set(owners)
end

---@return editor.Item[] # Not to be changed.
function selection.items()
  if memo().items then return known.items end
  local items = {}
  known.items = items
  for _, owner in ipairs(state.selection) do items[#items + 1] = scene.by_source[owner] end
  for _, item in ipairs(selection.include and scene.items or {}) do
    if item.include == selection.include then items[#items + 1] = item end
  end
  return items
end

---Those that no other selected one carries along. A template itself stays where it is.
---@return editor.Item[]
function selection.tops()
  if memo().tops then return known.tops end
  local tops = {}
  known.tops = tops
  for _, item in ipairs(selection.items()) do
    local above = item.parent
    while above and not selection.has(above) do above = above.parent end
    local is_carried = above and (not scene.template or above.source ~= scene.template)
    local is_template = scene.template and item.source == scene.template
    if not is_carried and not is_template then tops[#tops + 1] = item end
  end
  return tops
end

---The entity that is selected, if there is just one.
---@return editor.Item?
function selection.only()
  return #state.selection == 1 and scene.by_source[state.selection[1]] or nil
end

return selection
