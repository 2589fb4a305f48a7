-- The Lua that the open script compiles to, with the lines of the selected node lit.
local gui = require "editor.native.gui"
local theme = require "editor.theme"

---@class editor.script.Code
local Code = {}
Code.__index = Code

local COMMENT, ROW_HEIGHT = 0x7FA37FFF, 20

---@param view editor.ScriptView
---@return editor.script.Code
function Code.new(view)
  ---@class editor.script.Code
  local self = {
    view = view, editor = view.editor,
    lines = {}, made_for = {}, shown_node = nil,
    node_at = {}, ---@type table<integer, table> The node that each line comes from.
  }
  return setmetatable(self, Code)
end

---How well a chunk of the level's Lua suits the open script. Its heading names the file, the owner
---and the script, and its comments the nodes.
---@param view editor.ScriptView
---@param heading string
---@param chunk string
---@param path string
---@param by_id table<string, table>
---@return integer
local function likeness(view, heading, chunk, path, by_id)
  if heading:sub(1, #path + 1) ~= path .. ":" then return 0 end
  local holder, name = view.scripts:holder(), view.scripts:name_of(view.session.script or {})
  local first = chunk:match("\n%s*%-%- (%S+): [%w_]+\n")
  if first and not by_id[first] then return 0 end
  local function says(words) return heading:find('"' .. words .. '"', 1, true) ~= nil end
  local is_named = heading:find('script "[^"]*"$')
  if is_named and view.session.owner and not says(name) then return 0 end
  local own_name = holder and view.owners:label(holder):match("[^ ]*$")
  return 1 + (own_name and says(own_name) and 1 or 0)
end

---@param code editor.script.Code
local function find_lines(code)
  local session = code.view.session
  local document, by_id, best, most = code.editor.documents:locate(session.graph or {}), {}, "", 0
  for _, box in ipairs(session:scene().boxes) do by_id[box.item.id] = box.item end
  local at, text = 1, code.editor.problems.lua
  while document and at < #text do
    local stop = text:find("\nend\n", at, true) or #text
    local chunk = text:sub(at, stop)
    local heading, body = chunk:match("^%s*do\n  %-%- ([^\n]*)\n(.*)$")
    local score = heading and likeness(code.view, heading, chunk, document.path, by_id) or 0
    if score > most then best, most = body, score end
    at = stop + 5
  end
  code.lines, code.node_at, code.shown_node = {}, {}, nil
  local node
  for line in best:gmatch("([^\n]*)\n") do
    local id = line:match("^%s*%-%- (.*): [%w_]+$")
    node = by_id[id] or line:find("^    ") and node or nil
    code.lines[#code.lines + 1], code.node_at[#code.lines + 1] = line:sub(3), node
  end
end

---@param code editor.script.Code
---@param index integer
local function draw_line(code, index)
  local session = code.view.session
  local line, node = code.lines[index], code.node_at[index]
  local x, y = gui.room()
  if session.selected[node] then gui.draw_box(x - 8, y - 2, 4000, ROW_HEIGHT, 0xFFC85722) end
  gui.text(line, line:find("^%s*%-%-") and COMMENT or theme.text)
  if node and gui.hovered() and gui.mouse().left.clicked then
    session:select { [node] = "nodes" }
    session.sought, code.shown_node = node, node
  end
end

function Code:draw()
  local session, problems = self.view.session, self.editor.problems
  if self.made_for.graph ~= session.graph or self.made_for.revision ~= problems.revision then
    self.made_for = { graph = session.graph, revision = problems.revision }
    find_lines(self)
  end
  if #self.lines == 0 then
    gui.text("There is Lua once the script is in use and has no errors.", theme.faint, true)
    return
  end
  gui.child("lines", 0, 0, function()
    local node = session:only()
    for index = 1, node ~= self.shown_node and #self.lines or 0 do
      if node and self.node_at[index] == node then
        gui.scroll_to_row(index)
        break
      end
    end
    self.shown_node = node
    gui.mono(function() gui.rows(#self.lines, function(index) draw_line(self, index) end) end)
  end)
end

return Code
