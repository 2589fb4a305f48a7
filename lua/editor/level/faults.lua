-- The problems of each entity: those of its components, links and scripts, but not its children's.
local problems = require "editor.problems"

local faults = {}

local known, known_at = {}, nil

---@param part table
---@param found editor.Problem[]
local function gather(part, found)
  for _, problem in ipairs(problems.by_item[part] or {}) do found[#found + 1] = problem end
  for key, inner in pairs(part) do
    if type(inner) == "table" and key ~= "children" then gather(inner, found) end
  end
end

---@param owner table?
---@return editor.Problem[]? # Errors first. nil if there is none.
function faults.of(owner)
  if not owner or not problems.all[1] then return nil end
  if known_at ~= problems.revision then known, known_at = {}, problems.revision end
  if not known[owner] then
    known[owner] = {}
    gather(owner, known[owner])
    table.sort(known[owner], function(a, b)
      if a.severity ~= b.severity then return a.severity == "error" end
      return a.line < b.line or (a.line == b.line and a.message < b.message)
    end)
  end
  return known[owner][1] and known[owner] or nil
end

return faults
