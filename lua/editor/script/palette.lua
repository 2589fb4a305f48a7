-- The list of node types, to search and choose from.
local commands = require "editor.commands"
local gui = require "editor.native.gui"
local json = require "editor.json"
local state = require "editor.state"
local theme = require "editor.theme"

local palette = {}

local CATEGORIES_WIDTH, LIST_WIDTH, HELP_WIDTH, HEIGHT = 90, 190, 290, 340

local COMMON = { event = true, wait = true, move_to = true, expression = true, play_sound = true,
  change_settings = true, spawn = true, destroy = true, activate = true, log = true }

local request ---@type table? The arguments of "script.add_node", but for the type.
local asked, query, found, current, scrolls = false, "", {}, 1, false
local categories, chosen_category = {}, nil

---@param declared editor.NodeType
---@return string
local function category_of(declared) return declared.category or "Custom" end

---What it is listed under, before any search. The whole list starts with those used most.
---@param declared editor.NodeType
---@return string heading
---@return string order
local function heading_of(declared)
  if COMMON[declared.name] and not chosen_category then return "Common", "" end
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

local function search()
  local wanted = query:lower():gsub("_", " "):match("^%s*(.-)%s*$")
  local needs_entrance, keys = request and request.link and request.link.from, {}
  found, current, scrolls = {}, 1, true
  local known = {}
  for name, declared in pairs(state.nodes) do
    known[category_of(declared)] = true
    local rank = wanted == "" and select(2, heading_of(declared)) or rank_of(declared, wanted)
    local is_listed = not chosen_category or chosen_category == category_of(declared)
    if rank and is_listed and not (needs_entrance and name == "event") then
      keys[rank .. " " .. name] = declared
    end
  end
  for i, key in ipairs(json.keys(keys)) do found[i] = keys[key] end
  categories = json.keys(known)
end

---@param arguments table Where the node goes, and the fiber that leads to it.
function palette.open(arguments)
  request, asked, query, chosen_category, state.busy = arguments, true, "", nil, true
end

---@return table? request While it is open.
function palette.request() return request end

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

local function draw_categories()
  for i = 0, #categories do
    if gui.choice((categories[i] or "All") .. "##category", categories[i] == chosen_category) then
      chosen_category = categories[i]
      search()
    end
  end
end

local last_x, last_y

---@return editor.NodeType? chosen
local function draw_list()
  local mouse, chosen = gui.mouse(), nil
  local moved = mouse.x ~= last_x or mouse.y ~= last_y
  last_x, last_y = mouse.x, mouse.y
  for i, declared in ipairs(found) do
    local heading = heading_of(declared)
    if not query:find("%S") and (i == 1 or heading ~= heading_of(found[i - 1])) then
      gui.text(heading, theme.accent)
    end
    gui.indent(function()
      if gui.choice(declared.name .. "##node " .. declared.name, i == current) then
        chosen = declared
      end
      if moved and not scrolls and gui.hovered() then current = i end
      if scrolls and i == current then gui.reveal() end
    end)
  end
  if #found == 0 then gui.text("No node matches.", theme.faint) end
  scrolls = false
  return chosen
end

function palette.draw()
  local appearing, chosen = asked, nil
  if asked then
    gui.show_popup("palette")
    search()
  end
  asked = false
  local open = gui.popup("palette", function()
    if appearing or (not gui.typing() and not gui.mouse().left.down) then gui.next_focus() end
    gui.next_width(CATEGORIES_WIDTH + LIST_WIDTH + HELP_WIDTH + 12)
    local typed = gui.input("##search nodes", query, "Search for a node")
    if typed then
      query, chosen_category = typed, nil
      search()
    end
    local step = gui.key_pressed("down", true) and 1 or gui.key_pressed("up", true) and -1
    if step and #found > 0 then current, scrolls = (current + step - 1) % #found + 1, true end
    gui.child("categories", CATEGORIES_WIDTH, HEIGHT, draw_categories)
    gui.same_line()
    gui.child("nodes", LIST_WIDTH, HEIGHT, function() chosen = draw_list() end)
    gui.same_line()
    gui.child("help", HELP_WIDTH, HEIGHT, function()
      if found[current] then draw_help(found[current]) end
    end)
    if gui.key_pressed("return") then chosen = found[current] end
    if chosen then gui.hide_popup() end
  end)
  if chosen and request then
    request.type = chosen.name
    commands.run("script.add_node", request)
  end
  if chosen or not open then request = nil end
end

return palette
