-- The played game reads a copy of the documents, and tells of nodes and fibers by their lines in
-- it. Editing goes on meanwhile, so each copy keeps what its lines were about.
local documents = require "editor.documents"
local files = require "editor.native.files"
local json = require "editor.json"
local state = require "editor.state"

---@class editor.Edition
---@field texts table<string, string>
---@field lines table<string, (table|false)[]> Of the files that were open, or have been since.

local editions = {
  all = {}, ---@type table<integer, editor.Edition> By the game's number for each.
}

local closed = {} ---@type table<string, { stamp: integer, text: string? }>

---What a file's text would be if it were opened.
---@param path string
---@return string?
local function canonical_text(path)
  local stamp = files.stamp(path)
  if not closed[path] or closed[path].stamp ~= stamp then
    local root = json.decode(files.read(path) or "", path)
    closed[path] = { stamp = stamp, text = root and json.encode(root) }
  end
  return closed[path].text
end

---@return editor.Edition
function editions.copy()
  documents.refresh()
  local edition = { texts = {}, lines = {} }
  for _, document in ipairs(documents.open) do
    -- Something else has saved a text that the editor cannot read. The game will say why.
    local is_broken = document.text == document.saved_text and documents.changed_on_disk(document)
      and not canonical_text(document.path)
    if not is_broken then
      edition.texts[document.path], edition.lines[document.path] = document.text, document.lines
    end
  end
  for _, path in ipairs(state.files) do
    if path:find("%.json$") and not edition.texts[path] then
      edition.texts[path] = canonical_text(path)
    end
  end
  return edition
end

---Takes note of the files that have been opened since a copy was made, before they are edited.
---@return boolean any
function editions.follow_documents()
  local any = false
  for _, edition in pairs(editions.all) do
    for _, document in ipairs(documents.open) do
      if not edition.lines[document.path] and edition.texts[document.path] == document.text then
        edition.lines[document.path], any = document.lines, true
      end
    end
  end
  return any
end

---The document's own table for what stands at a spot.
---@param spot editor.Spot
---@param opens? boolean Opens its file if need be.
---@return table?
function editions.item_at(spot, opens)
  if opens and documents.get(spot.file) then editions.follow_documents() end
  local edition = editions.all[spot.edition]
  local lines = edition and edition.lines[spot.file]
  return lines and lines[spot.line] or nil
end

---A node's id, or its type if the editor made the id up.
---@param spot editor.Spot
---@return string
function editions.node_name(spot)
  local id = spot.node or ""
  local node = id:find("^n%d%w%w%w%w%w%w$") and editions.item_at(spot)
  return node and tostring(node.type) or id
end

---@param items table<table, any>
---@return editor.Spot[]
function editions.spots_of(items)
  local spots = {}
  for number, edition in pairs(next(items) and editions.all or {}) do
    for file, lines in pairs(edition.lines) do
      for line, item in ipairs(lines) do
        if items[item] then spots[#spots + 1] = { file = file, edition = number, line = line } end
      end
    end
  end
  return spots
end

return editions
