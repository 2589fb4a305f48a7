-- The list of node types, to search and choose from.
local gui = require "editor.native.gui"
local json = require "editor.json"
local targets = require "editor.script.targets"
local theme = require "editor.theme"

---@class editor.script.Palette
local Palette = {}
Palette.__index = Palette

local CATEGORIES_WIDTH, LIST_WIDTH, HELP_WIDTH, HEIGHT = 90, 190, 290, 340

local COMMON = { event = true, wait = true, move_to = true, expression = true, play_sound = true,
  change_settings = true, spawn = true, destroy = true, activate = true, log = true }

---@param editor editor.Editor
---@return editor.script.Palette
function Palette.new(editor)
  ---@class editor.script.Palette
  local self = {
    editor = editor,
    request = nil, ---@type table? The arguments of "script.add_node", but for the type.
    asked = false, query = "", found = {}, current = 1, scrolls = false,
    categories = {}, chosen_category = nil,
    last_x = nil, last_y = nil,
  }
  return setmetatable(self, Palette)
end

---@param declared editor.NodeType
---@return string
local function category_of(declared) return declared.category or "Custom" end

---What it is listed under, before any search. The whole list starts with those used most.
---@param palette editor.script.Palette
---@param declared editor.NodeType
---@return string heading
---@return string order
local function heading_of(palette, declared)
  if COMMON[declared.name] and not palette.chosen_category then return "Common", "" end
  return category_of(declared), category_of(declared)
end

---@param declared editor.NodeType
---@param wanted string
---@return integer? rank The best is the lowest.
local function rank_of(declared, wanted)
  local name = declared.name:lower():gsub("_", " ")
  if name == wanted then return 1 end
  local at = name:find(wanted, 1, true)
  if at then return at == 1 and 2 or 3 end
  local all = (name .. " " .. category_of(declared) .. " " .. (declared.doc or "")):lower()
  for word in wanted:gmatch("%S+") do
    if not all:find(word, 1, true) then return nil end
  end
  return 4
end

---@param palette editor.script.Palette
local function search(palette)
  local wanted = palette.query:lower():gsub("_", " "):match("^%s*(.-)%s*$")
  local needs_entrance, keys = palette.request and palette.request.link
    and palette.request.link.from, {}
  palette.found, palette.current, palette.scrolls = {}, 1, true
  local known = {}
  for name, declared in pairs(palette.editor.nodes) do
    known[category_of(declared)] = true
    local rank = wanted == "" and select(2, heading_of(palette, declared))
      or rank_of(declared, wanted)
    local is_listed = not palette.chosen_category
      or palette.chosen_category == category_of(declared)
    local is_barred = needs_entrance and targets.is_start(palette.editor, name)
    if rank and is_listed and not is_barred then
      keys[rank .. " " .. name] = declared
    end
  end
  for i, key in ipairs(json.keys(keys)) do palette.found[i] = keys[key] end
  palette.categories = json.keys(known)
end

---@param arguments table Where the node goes, and the fiber that leads to it.
function Palette:open(arguments)
  self.request, self.asked, self.query, self.chosen_category, self.editor.busy =
    arguments, true, "", nil, true
end

---@param declared editor.NodeType
local function draw_help(declared)
  gui.text(declared.name .. "  ", theme.accent)
  gui.same_line()
  gui.text(category_of(declared), theme.faint)
  gui.text(declared.doc or "", nil, true)
  local function note(wanted, words)
    if wanted then gui.text(words, theme.faint, true) end
  end
  note(declared.target, ("Its target needs the %s component."):format(declared.target))
  note(declared.takes_time, "It can take time.")
  note(declared.can_fail, "It can end false.")
  note(declared.value, "It gives a value that can be stored.")
  for _, key in ipairs { "cases", "outputs", "inputs" } do
    local ports = declared[key]
    note(#ports > 0, ("Its %s: %s."):format(key, table.concat(ports, ", ")))
  end
  if #declared.fields > 0 then gui.separator() end
  for _, field in ipairs(declared.fields) do
    gui.text(field.name, theme.expression)
    if field.doc then gui.indent(function() gui.text(field.doc, theme.faint, true) end) end
  end
end

---@param palette editor.script.Palette
local function draw_categories(palette)
  for i = 0, #palette.categories do
    if gui.choice((palette.categories[i] or "All") .. "##category",
      palette.categories[i] == palette.chosen_category) then
      palette.chosen_category = palette.categories[i]
      search(palette)
    end
  end
end

---@param palette editor.script.Palette
---@return editor.NodeType? chosen
local function draw_list(palette)
  local mouse, chosen = gui.mouse(), nil
  local moved = mouse.x ~= palette.last_x or mouse.y ~= palette.last_y
  palette.last_x, palette.last_y = mouse.x, mouse.y
  for i, declared in ipairs(palette.found) do
    local heading = heading_of(palette, declared)
    if not palette.query:find("%S")
      and (i == 1 or heading ~= heading_of(palette, palette.found[i - 1])) then
      gui.text(heading, theme.accent)
    end
    gui.indent(function()
      if gui.choice(declared.name .. "##node " .. declared.name, i == palette.current) then
        chosen = declared
      end
      if moved and not palette.scrolls and gui.hovered() then palette.current = i end
      if palette.scrolls and i == palette.current then gui.reveal() end
    end)
  end
  if #palette.found == 0 then gui.text("No node matches.", theme.faint) end
  palette.scrolls = false
  return chosen
end

function Palette:draw()
  local appearing, chosen = self.asked, nil
  if self.asked then
    gui.show_popup("palette")
    search(self)
  end
  self.asked = false
  local open = gui.popup("palette", function()
    if appearing or (not gui.typing() and not gui.mouse().left.down) then gui.next_focus() end
    gui.next_width(CATEGORIES_WIDTH + LIST_WIDTH + HELP_WIDTH + 12)
    local typed = gui.input("##search nodes", self.query, "Search for a node")
    if typed then
      self.query, self.chosen_category = typed, nil
      search(self)
    end
    local step = gui.key_pressed("down", true) and 1 or gui.key_pressed("up", true) and -1
    if step and #self.found > 0 then
      self.current, self.scrolls = (self.current + step - 1) % #self.found + 1, true
    end
    gui.child("categories", CATEGORIES_WIDTH, HEIGHT, function() draw_categories(self) end)
    gui.same_line()
    gui.child("nodes", LIST_WIDTH, HEIGHT, function() chosen = draw_list(self) end)
    gui.same_line()
    gui.child("help", HELP_WIDTH, HEIGHT, function()
      if self.found[self.current] then draw_help(self.found[self.current]) end
    end)
    if gui.key_pressed("return") then chosen = self.found[self.current] end
    if chosen then gui.hide_popup() end
  end)
  if chosen and self.request then
    self.request.type = chosen.name
    self.editor.commands:run("script.add_node", self.request)
  end
  if chosen or not open then self.request = nil end
end

return Palette
