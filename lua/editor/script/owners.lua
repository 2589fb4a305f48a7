-- All that can have scripts, and what each is called.
local documents = require "editor.documents"
local json = require "editor.json"
local model = require "editor.model"
local state = require "editor.state"

local owners = {}

local labels, listed, listed_for = {}, {}, {}

---@param owner table
---@param label string
local function add(owner, label)
  labels[owner], listed[#listed + 1] = label, owner
  for i, each in ipairs(model.children(owner)) do
    add(each.child, ("%s / %s"):format(label, each.name or i))
  end
end

---Templates, then entities, each before its children.
---@return table[]
function owners.all()
  local now = { documents.revision, state.files_revision, state.level }
  if now[1] == listed_for[1] and now[2] == listed_for[2] and now[3] == listed_for[3] then
    return listed
  end
  labels, listed, listed_for = {}, {}, now
  local templates = model.templates()
  for _, name in ipairs(json.keys(templates)) do add(templates[name], "template " .. name) end
  for i, entity in ipairs(model.entities()) do
    add(entity, json.strings(entity.name)[1]
      or ("entity %d (%s)"):format(i, json.strings(entity.template)[1] or "no name"))
  end
  return listed
end

---@param owner table
---@return string
function owners.label(owner)
  owners.all()
  return labels[owner] or json.strings(owner.name)[1] or "entity"
end

return owners
