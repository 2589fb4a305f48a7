-- What the script view shows of a played or tested game. Keys are the documents' own tables.

---@class editor.Marks
---@field running table<table, integer> Nodes that runs are waiting in, and how many.
---@field glow table<table, number> Nodes and fibers that just ran: 1 at first, fading to 0.
---@field stopped_at? table The node that the game is paused before.
---@field breakpoints table<table, true> Nodes. They last while the editor is open.
---@field reached table<table, integer> How often the last scenarios reached each node and fiber.
---@field shows_coverage boolean
local Marks = {}
Marks.__index = Marks

---@return editor.Marks
function Marks.new()
  ---@class editor.Marks
  local self = {
    running = {}, glow = {}, breakpoints = {}, reached = {}, shows_coverage = false,
  }
  return setmetatable(self, Marks)
end

---@param item table A node or a fiber.
---@return integer? # nil if it is not to be colored by coverage.
function Marks:count_of(item) return self.shows_coverage and self.reached[item] or nil end

return Marks
