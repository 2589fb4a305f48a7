-- What the editor's C calls.
local Editor = require "editor.editor"

local main = {}

---@param file? string A level, template or graph.
---@return string? why_not
function main.start(file)
  local native = {}
  for _, name in ipairs { "catalogue", "files", "game", "play", "preview", "tests" } do
    native[name] = require("editor.native." .. name)
  end
  local problem
  main.editor, problem = Editor.new(native, file)
  return problem
end

function main.frame(...) return main.editor:frame(...) end

function main.fault(message) main.editor:fault(message) end

return main
