-- The Lua that the open script compiles to, with the lines of the selected node lit.
local documents = require "editor.documents"
local gui = require "editor.native.gui"
local owners = require "editor.script.owners"
local problems = require "editor.problems"
local scripts = require "editor.script.scripts"
local session = require "editor.script.session"
local theme = require "editor.theme"

local code = {}

local COMMENT, ROW_HEIGHT = 0x7FA37FFF, 20

local lines, made_for, shown_node = {}, {}, nil
local node_at = {} ---@type table<integer, table> The node that each line comes from.

---How well a chunk of the level's Lua suits the open script. Its heading names the file, the owner
---and the script, and its comments the nodes.
---@param heading string
---@param chunk string
---@param path string
---@param by_id table<string, table>
---@return integer
local function likeness(heading, chunk, path, by_id)
  if heading:sub(1, #path + 1) ~= path .. ":" then return 0 end
  local holder, name = scripts.holder(), scripts.name_of(session.script or {})
  local first = chunk:match("\n%s*%-%- (%S+): [%w_]+\n")
  if first and not by_id[first] then return 0 end
  local function says(words) return heading:find('"' .. words .. '"', 1, true) ~= nil end
  local is_named = heading:find('script "[^"]*"$')
  if is_named and session.owner and not says(name) then return 0 end
  local own_name = holder and owners.label(holder):match("[^ ]*$")
  return 1 + (own_name and says(own_name) and 1 or 0)
end

local function find_lines()
  local document, by_id, best, most = documents.locate(session.graph or {}), {}, "", 0
  for _, box in ipairs(session.scene().boxes) do by_id[box.item.id] = box.item end
  local at, text = 1, problems.lua
  while document and at < #text do
    local stop = text:find("\nend\n", at, true) or #text
    local chunk = text:sub(at, stop)
    local heading, body = chunk:match("^%s*do\n  %-%- ([^\n]*)\n(.*)$")
    local score = heading and likeness(heading, chunk, document.path, by_id) or 0
    if score > most then best, most = body, score end
    at = stop + 5
  end
  lines, node_at, shown_node = {}, {}, nil
  local node
  for line in best:gmatch("([^\n]*)\n") do
    local id = line:match("^%s*%-%- (.*): [%w_]+$")
    node = by_id[id] or line:find("^    ") and node or nil
    lines[#lines + 1], node_at[#lines + 1] = line:sub(3), node
  end
end

---@param index integer
local function draw_line(index)
  local line, node = lines[index], node_at[index]
  local x, y = gui.room()
  if session.selected[node] then gui.draw_box(x - 8, y - 2, 4000, ROW_HEIGHT, 0xFFC85722) end
  gui.text(line, line:find("^%s*%-%-") and COMMENT or theme.text)
  if node and gui.hovered() and gui.mouse().left.clicked then
    session.select { [node] = "nodes" }
    session.sought, shown_node = node, node
  end
end

function code.draw()
  if made_for.graph ~= session.graph or made_for.revision ~= problems.revision then
    made_for = { graph = session.graph, revision = problems.revision }
    find_lines()
  end
  if #lines == 0 then
    gui.text("There is Lua once the script is in use and has no errors.", theme.faint, true)
    return
  end
  gui.child("lines", 0, 0, function()
    local node = session.only()
    for index = 1, node ~= shown_node and #lines or 0 do
      if node and node_at[index] == node then
        gui.scroll_to_row(index)
        break
      end
    end
    shown_node = node
    gui.mono(function() gui.rows(#lines, draw_line) end)
  end)
end

return code
