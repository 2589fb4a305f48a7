-- `weft explore` on the open level: where the player can get to, and what went wrong on the way.
local Commands = require "editor.commands"
local gui = require "editor.native.gui"
local json = require "editor.json"
local theme = require "editor.theme"

---@class editor.level.Exploration
local Exploration = {}
Exploration.__index = Exploration
Exploration.commands = Commands.list()

local BUDGET = "--seconds=15"
local BAR_HEIGHT, ROW_HEIGHT, MOST_ROWS = 35, 20, 5
local SHADE = 0x3FE08048

---@param editor editor.Editor
---@return editor.level.Exploration
function Exploration.new(editor)
  ---@class editor.level.Exploration
  local self = {
    editor = editor,
    program = editor.native.jobs.own_program, budget = BUDGET,
    job = nil, ---@type editor.Job? It stays after it has ended, for the sake of its recordings.
    is_running = false,
    level = nil, ---@type string? The path of the one that was explored.
    text = "", summary = "",
    rows = {}, ---@type editor.Bounds[] Runs of places that were reached.
    findings = {}, ---@type table[] As `weft explore --json` writes them.
  }
  table.insert(editor.shell.tasks, function() self:update() end)
  return setmetatable(self, Exploration)
end

function Exploration:clear()
  if self.job then self.job:stop() end
  self.job, self.level, self.is_running = nil, nil, false
  self.text, self.rows, self.findings = "", {}, {}
end

function Exploration:start()
  self:clear()
  local path = self.editor.level.path
  local job, problem = self.editor.native.jobs.explore(self.program, path, self.budget)
  if not job then return self.editor:say("Cannot explore: " .. problem) end
  self.job, self.level, self.is_running, self.summary = job, path, true, "Exploring…"
end

---Neighbours are joined, so that a large level takes few boxes to draw.
---@param places integer[][]
---@param size number
---@return editor.Bounds[]
local function rows_of(places, size)
  local rows = {}
  table.sort(places, function(a, b) return a[2] < b[2] or (a[2] == b[2] and a[1] < b[1]) end)
  for _, place in ipairs(places) do
    local left, top, last = place[1] * size, place[2] * size, rows[#rows]
    if last and last.top == top and last.right == left then
      last.right = left + size
    else
      rows[#rows + 1] = { left = left, top = top, right = left + size, bottom = top + size }
    end
  end
  return rows
end

---@param self editor.level.Exploration
---@param results table
local function take_results(self, results)
  local places = {}
  for _, level in ipairs(json.objects(results, "levels")) do
    if level.level == self.level then table.move(level.places, 1, #level.places, 1, places) end
  end
  self.rows, self.findings = rows_of(places, results.place_size), {}
  for _, recording in ipairs(json.objects(results, "recordings")) do
    if recording.kind ~= "cover" then table.insert(self.findings, recording) end
  end
  local reach = ("%d place%s"):format(#places, #places == 1 and "" or "s")
  self.summary = not results.fibers and "Exploring… " .. reach
    or ("Reached %s, and found %d fault%s%s"):format(reach, #self.findings,
      #self.findings == 1 and "" or "s", self.findings[1] and ". Click one to debug it." or ".")
end

function Exploration:update()
  if not self.is_running then return end
  self.is_running = not self.job:has_ended()
  local text = self.job:read("results.json")
  if text == self.text and self.is_running then return end
  local results = json.decode(text, "")
  self.text, self.editor.busy = text, true
  if results then take_results(self, results) end
  if not self.is_running and not (results and results.fibers) then
    self.summary = "Cannot explore: " .. (self.job:read("output"):match("[^\n]+") or "it was ended")
  end
end

---@return boolean
function Exploration:is_shown()
  return self.level == self.editor.level.path and not self.editor.level_view.scene.template
end

---@param viewport editor.level.Viewport
function Exploration:shade(viewport)
  if not self:is_shown() then return end
  local seen = viewport:visible(0)
  for _, row in ipairs(self.rows) do
    if row.right > seen.left and row.left < seen.right and row.bottom > seen.top
      and row.top < seen.bottom then
      local left, top = viewport:to_window(row.left, row.top)
      local right, bottom = viewport:to_window(row.right, row.bottom)
      gui.draw_box(left // 1, top // 1, right // 1 - left // 1, bottom // 1 - top // 1, SHADE)
    end
  end
  for index, finding in ipairs(self.findings) do
    if finding.level == self.level then
      local x, y = viewport:to_window(finding.at[1], finding.at[2])
      local number = tostring(index)
      gui.draw_circle(x, y, 10, theme.error)
      gui.draw_text((x - gui.text_width(number) / 2) // 1, y // 1 - 8, number, theme.canvas)
    end
  end
end

---Of its panel, under the level.
---@return integer
function Exploration:height()
  return self:is_shown() and BAR_HEIGHT + math.min(#self.findings, MOST_ROWS) * ROW_HEIGHT or 0
end

function Exploration:draw()
  self.editor.commands:button("level.end_exploring", self.is_running and "Cancel" or "Close")
  gui.same_line()
  gui.text(self.summary, self.findings[1] and theme.text or theme.faint)
  gui.rows(#self.findings, function(index)
    local finding, clicked = self.findings[index], false
    gui.tinted(theme.error, function()
      local text = finding.text:gsub("#+", "#"):gsub("%c", " ")
      clicked = gui.choice(("%d  %s ##%d"):format(index, text, index))
    end)
    if clicked then self.editor.play_view:open_recording(self.job:read(finding.file)) end
  end)
end

Exploration.commands:add {
  name = "level.explore", title = "Save and explore the level", menu = "Play", keys = { "ctrl+f4" },
  enabled = function(self) return not self.is_running end,
  run = function(self)
    self.editor.disk:save_all(function()
      self:start()
      self.editor.view_name = "level"
    end)
  end,
}

Exploration.commands:add {
  name = "level.end_exploring", title = "Close the exploration", menu = "Play",
  enabled = function(self) return self.job end,
  run = function(self) self:clear() end,
}

return Exploration
