-- Games that save, and players who keep what they save.
local graph = require "support.graph"
local system = require "support.system"
local weft = require "support.weft"

local saves = {}

-- A level whose one script does these nodes in turn. `more` are other entities.
function saves.doing(steps, more)
  local ids, by_id = {}, {}
  for i, step in ipairs(steps) do ids[i], by_id["n" .. i] = "n" .. i, step end
  local it = graph.entity("it", graph.script(table.concat(ids, ">"), by_id))
  return graph.level { it, table.unpack(more or {}) }
end

-- `keys` change game.json.
function saves.game(variables, steps, keys, files)
  local settings = { format = 1, title = "My Game", level = "a.json", variables = variables }
  for key, value in pairs(keys or {}) do settings[key] = value end
  return weft.game({ ["game.json"] = settings, ["a.json"] = saves.doing(steps) }, files)
end

-- Gives a function that runs weft in a folder as one player, and that player's data folder.
function saves.player()
  local data = system.temporary()
  return function(folder, command)
    local line = 'XDG_DATA_HOME=$1 "$0" ' .. (command or "run . --headless")
    return weft.execute({ "sh", "-c", line, weft.binary, data }, folder)
  end, data
end

function saves.files_in(data) return table.concat(system.find(data, "*"), "|") end

return saves
