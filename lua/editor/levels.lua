-- Choosing the level to edit.
local Commands = require "editor.commands"
local Documents = require "editor.documents"
local gui = require "editor.native.gui"
local json = require "editor.json"
local names = require "editor.names"
local packages = require "editor.packages"

local levels = {}
levels.commands = Commands.list()

---The game's levels, those not yet saved included. With none in levels/, those beside game.json.
---@param editor editor.Editor
---@return string[]
function levels.all(editor)
  local found = {}
  for _, path in ipairs(names.of(editor, "level")) do found[path] = true end
  for _, document in ipairs(editor.documents.open) do
    local is_level = document == editor.level or document.path:find("^levels/")
    if is_level then found[document.path] = true end
  end
  local has_own = false
  for path in pairs(found) do has_own = has_own or packages.folder_of(path) == "" end
  for _, path in ipairs(has_own and {} or editor.files) do
    if path:find("^[^/]+%.json$") and path ~= "game.json" then found[path] = true end
  end
  return json.keys(found)
end

---@param editor editor.Editor
---@param path string
---@return string? why_not
function levels.open(editor, path)
  local document, problem = editor.documents:get(path, { format = 1 })
  if not document then return problem end
  editor.level, editor.level_view.selection.owners, editor.view_name = document, {}, "level"
end

levels.commands:add {
  name = "file.new_level", title = "New level…", menu = "File", keys = { "ctrl+n" },
  run = function(editor)
    editor.dialogs:prompt("Name of the new level", "", function(name)
      local path = "levels/" .. name:gsub("%.json$", "") .. ".json"
      local unfit = Documents.objection_to(name)
      if unfit then return unfit end
      if editor.native.files.stamp(path) ~= 0 then return path .. " already exists." end
      return levels.open(editor, path)
    end)
  end,
}

levels.commands:add {
  name = "file.open_level", title = "Open level…", menu = "File", keys = { "ctrl+o" },
  run = function(editor)
    editor.dialogs:show { title = "Open a level", draw = function()
      for _, path in ipairs(levels.all(editor)) do
        if gui.choice(path, path == editor.level.path) then
          local problem = levels.open(editor, path)
          if problem then editor.dialogs:tell("Cannot open it", problem) end
          return true
        end
      end
      gui.separator()
      if gui.button("New level…") then
        return function() editor.commands:run("file.new_level") end
      end
      gui.same_line()
      return gui.button("Cancel")
    end }
  end,
}

return levels
