-- All that can have scripts, and what each is called.
local json = require "editor.json"
local Model = require "editor.model"

---@class editor.script.Owners
local Owners = {}
Owners.__index = Owners

---@param editor editor.Editor
---@return editor.script.Owners
function Owners.new(editor)
  ---@class editor.script.Owners
  local self = {
    editor = editor,
    labels = {}, listed = {}, listed_for = {},
  }
  return setmetatable(self, Owners)
end

---@param owners editor.script.Owners
---@param owner table
---@param label string
local function add(owners, owner, label)
  owners.labels[owner], owners.listed[#owners.listed + 1] = label, owner
  for i, each in ipairs(Model.children(owner)) do
    add(owners, each.child, ("%s / %s"):format(label, each.name or i))
  end
end

---Templates, then entities, each before its children.
---@return table[]
function Owners:all()
  local model = self.editor.model
  local now = { self.editor.documents.revision, self.editor.files_revision, self.editor.level }
  if now[1] == self.listed_for[1] and now[2] == self.listed_for[2]
    and now[3] == self.listed_for[3] then
    return self.listed
  end
  self.labels, self.listed, self.listed_for = {}, {}, now
  local templates = model:templates()
  for _, name in ipairs(json.keys(templates)) do add(self, templates[name], "template " .. name) end
  for i, entity in ipairs(model:entities()) do
    add(self, entity, json.strings(entity.name)[1]
      or ("entity %d (%s)"):format(i, json.strings(entity.template)[1] or "no name"))
  end
  return self.listed
end

---@param owner table
---@return string
function Owners:label(owner)
  self:all()
  return self.labels[owner] or json.strings(owner.name)[1] or "entity"
end

return Owners
