-- The problems of each entity: those of its components, links and scripts, but not its children's.

---@class editor.level.Faults
local Faults = {}
Faults.__index = Faults

---@param editor editor.Editor
---@return editor.level.Faults
function Faults.new(editor)
  ---@class editor.level.Faults
  local self = {
    editor = editor,
    known = {}, known_at = nil,
  }
  return setmetatable(self, Faults)
end

---@param problems editor.Problems
---@param part table
---@param found editor.Problem[]
local function gather(problems, part, found)
  for _, problem in ipairs(problems.by_item[part] or {}) do found[#found + 1] = problem end
  for key, inner in pairs(part) do
    if type(inner) == "table" and key ~= "children" then gather(problems, inner, found) end
  end
end

---@param owner table?
---@return editor.Problem[]? # Errors first. nil if there is none.
function Faults:of(owner)
  local problems = self.editor.problems
  if not owner or not problems.all[1] then return nil end
  if self.known_at ~= problems.revision then self.known, self.known_at = {}, problems.revision end
  if not self.known[owner] then
    self.known[owner] = {}
    gather(problems, owner, self.known[owner])
    table.sort(self.known[owner], function(a, b)
      if a.severity ~= b.severity then return a.severity == "error" end
      return a.line < b.line or (a.line == b.line and a.message < b.message)
    end)
  end
  return self.known[owner][1] and self.known[owner] or nil
end

return Faults
