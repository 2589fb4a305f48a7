-- Every document of the game, and who can run each script in them.
local Commands = require "editor.commands"
local json = require "editor.json"
local Model = require "editor.model"

---An entity, a template or a child of either.
---@class editor.Owner
---@field item table
---@field document editor.Document
---@field holder? editor.Owner Whose child it is.
---@field lineage table[] Its item, and then its templates.
---@field graphs table[] Of its scripts and its templates', and those that they call.

---@class editor.Survey
---@field editor editor.Editor
---@field levels editor.Document[]
---@field templates editor.Document[]
---@field graphs editor.Document[]
---@field owners editor.Owner[]
---@field owner_of table<table, editor.Owner> By item.
---@field users table<table, editor.Owner[]> Whose lineage or graphs hold a table.
---@field is_level table<editor.Document, true>
local Survey = {}
Survey.__index = Survey

---@param documents editor.Documents
---@param list editor.Document[]
---@param path any
---@return editor.Document?
local function open(documents, list, path)
  if type(path) ~= "string" then return nil end
  local document = documents:get(path)
  for _, known in ipairs(list) do
    if known == document then return document end
  end
  list[#list + 1] = document
  return document
end

function Survey:open_all()
  local editor, documents = self.editor, self.editor.documents
  local paths = table.move(editor.files, 1, #editor.files, 1, {})
  for _, document in ipairs(documents.open) do paths[#paths + 1] = document.path end
  open(documents, self.levels, editor.level.path)
  open(documents, self.levels, editor.game.root.level)
  for _, path in ipairs(paths) do
    local folder = path:match("^(%l+)/.*%.json$")
    local is_ours = folder == "levels" or folder == "templates" or folder == "graphs"
    if is_ours and not open(documents, self[folder], path) and not documents:is_removed(path) then
      Commands.refuse(path .. " cannot be read, and may use the name. Mend it first.")
    end
  end
  for _, level in ipairs(self.levels) do
    self.is_level[level] = true
    for _, include in ipairs(json.objects(level.root, "includes")) do
      open(documents, self.levels, include.level)
    end
  end
end

---The templates that a name may mean in a document.
---@param document editor.Document
---@param name any
---@return table[]
function Survey:templates_named(document, name)
  if type(name) ~= "string" then return {} end
  local own = json.get(document.root, "templates", name)
  if self.is_level[document] and json.is_object(own) then return { own } end
  local file = self.editor.documents:get("templates/" .. name .. ".json")
  if file and self.is_level[document] then return { file.root } end
  local found = { file and file.root }
  for _, level in ipairs(self.levels) do
    local template = json.get(level.root, "templates", name)
    if json.is_object(template) then found[#found + 1] = template end
  end
  return found
end

---@param owner editor.Owner
---@param item table
---@param list table[]
---@return boolean is_new
function Survey:use(owner, item, list)
  local users = self.users[item] or {}
  if users[#users] == owner then return false end
  self.users[item], users[#users + 1], list[#list + 1] = users, owner, item
  return true
end

---@param owner editor.Owner
---@param script table
function Survey:add_graph(owner, script)
  local file = open(self.editor.documents, self.graphs, script.graph)
  local graph = file and file.root or script
  if not self:use(owner, graph, owner.graphs) then return end
  for _, node in ipairs(json.objects(graph, "nodes")) do
    if node.type == "call" then self:add_graph(owner, json.object(node, "settings")) end
  end
end

---@param item table
---@param document editor.Document
---@param holder? editor.Owner
function Survey:add_owner(item, document, holder)
  local owner = { item = item, document = document, holder = holder, lineage = {}, graphs = {} }
  self.owners[#self.owners + 1], self.owner_of[item] = owner, owner
  local source = item ---@type table?
  while source and self:use(owner, source, owner.lineage) do
    for _, script in ipairs(json.objects(source, "scripts")) do self:add_graph(owner, script) end
    source = self:templates_named(document, source.template or source.extends)[1]
  end
  for _, each in ipairs(Model.children(item)) do self:add_owner(each.child, document, owner) end
end

---Reads the whole game, or refuses the command if some of it cannot be read.
---@param editor editor.Editor
---@return editor.Survey
function Survey.new(editor)
  local survey = setmetatable({ editor = editor, levels = {}, templates = {}, graphs = {},
    owners = {}, owner_of = {}, users = {}, is_level = {} }, Survey)
  survey:open_all()
  for _, document in ipairs(survey.templates) do survey:add_owner(document.root, document) end
  for _, level in ipairs(survey.levels) do
    local templates = json.object(level.root, "templates")
    for _, name in ipairs(json.keys(templates)) do
      if json.is_object(templates[name]) then survey:add_owner(templates[name], level) end
    end
    for _, entity in ipairs(json.objects(level.root, "entities")) do
      survey:add_owner(entity, level)
    end
  end
  return survey
end

return Survey
