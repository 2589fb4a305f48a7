-- The level's templates as the engine reads them: what each name means, what each is based on, and
-- which scripts it ends up with. The engine is asked again only once something that it read has
-- changed, so that editing a large level's entities costs nothing here.
local packages = require "editor.packages"

---@class editor.Templates
---@field by_name table<string, table>
---@field blueprints table<table, editor.Blueprint> By each template, and each child of one.

---@class editor.Inheritance
local Inheritance = {}
Inheritance.__index = Inheritance

---@param editor editor.Editor
---@return editor.Inheritance
function Inheritance.new(editor)
  ---@class editor.Inheritance
  local self = {
    editor = editor,
    known = nil, ---@type editor.Templates?
    known_for = {},
    sources = {}, ---@type table<table, true> The tables that it was read from.
  }
  table.insert(editor.history.observers, function(changed)
    if self.sources[changed] then self.known = nil end
  end)
  return setmetatable(self, Inheritance)
end

---All of a template's file, and of any other what bears on templates.
---@param document editor.Document
---@return table
local function part_to_read(document)
  local root = document.root
  if packages.within(document.path):find("^templates/") then return root end
  return { format = 1, templates = root.templates, includes = root.includes }
end

---@param value any
---@param set table<table, true>
local function add_tables(value, set)
  if type(value) ~= "table" then return end
  set[value] = true
  for _, inner in pairs(value) do add_tables(inner, set) end
end

---@param editor editor.Editor
---@return editor.Templates
local function read(editor)
  local known = { by_name = {}, blueprints = {} }
  local texts, root_of = editor.documents:for_engine(part_to_read)
  for _, blueprint in ipairs(editor.native.names.templates(texts, root_of, editor.level.path)) do
    local item = blueprint.place.value
    if item then known.blueprints[item] = blueprint end
    if blueprint.name then known.by_name[blueprint.name] = item end
  end
  return known
end

---@return editor.Templates
function Inheritance:templates()
  local editor, known_for = self.editor, self.known_for
  local open = editor.documents.open
  if self.known and known_for.level == editor.level and known_for.files == editor.files_revision
    and known_for.open == #open then
    return self.known
  end
  self.known, self.sources = read(editor), {}
  self.known_for = { level = editor.level, files = editor.files_revision, open = #open }
  for _, document in ipairs(open) do
    self.sources[document], self.sources[document.root] = true, true
    add_tables(part_to_read(document), self.sources)
  end
  return self.known
end

return Inheritance
