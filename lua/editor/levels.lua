-- Choosing the level to edit.
local commands = require "editor.commands"
local dialogs = require "editor.dialogs"
local documents = require "editor.documents"
local files = require "editor.native.files"
local gui = require "editor.native.gui"
local json = require "editor.json"
local names = require "editor.names"
local state = require "editor.state"

local levels = {}

---The game's levels, those not yet saved included. With none in levels/, those beside game.json.
---@return string[]
function levels.all()
  local found = {}
  for _, path in ipairs(names.of("level")) do found[path] = true end
  for _, document in ipairs(documents.open) do
    local is_level = document == state.level or document.path:find("^levels/")
    if is_level then found[document.path] = true end
  end
  for _, path in ipairs(next(found) and {} or state.files) do
    if path:find("^[^/]+%.json$") and path ~= "game.json" then found[path] = true end
  end
  return json.keys(found)
end

---@param path string
---@return string? why_not
function levels.open(path)
  local document, problem = documents.get(path, { format = 1 })
  if not document then return problem end
  state.level, state.selection, state.view = document, {}, "level"
end

commands.add {
  name = "file.new_level", title = "New level…", menu = "File", keys = { "ctrl+n" },
  run = function()
    dialogs.prompt("Name of the new level", "", function(name)
      local path = "levels/" .. name:gsub("%.json$", "") .. ".json"
      local unfit = documents.objection_to(name)
      if unfit then return unfit end
      if files.stamp(path) ~= 0 then return path .. " already exists." end
      return levels.open(path)
    end)
  end,
}

commands.add {
  name = "file.open_level", title = "Open level…", menu = "File", keys = { "ctrl+o" },
  run = function()
    dialogs.show { title = "Open a level", draw = function()
      for _, path in ipairs(levels.all()) do
        if gui.choice(path, path == state.level.path) then
          local problem = levels.open(path)
          if problem then dialogs.tell("Cannot open it", problem) end
          return true
        end
      end
      gui.separator()
      if gui.button("New level…") then return function() commands.run("file.new_level") end end
      gui.same_line()
      return gui.button("Cancel")
    end }
  end,
}

return levels
