-- What the script view shows of a game that is being played. Keys are the documents' own tables.

---@class editor.Marks
---@field running table<table, integer> Nodes that runs are waiting in, and how many.
---@field glow table<table, number> Nodes and fibers that just ran: 1 at first, fading to 0.
---@field stopped_at? table The node that the game is paused before.
---@field breakpoints table<table, true> Nodes. They last while the editor is open.
local marks = { running = {}, glow = {}, breakpoints = {} }

return marks
