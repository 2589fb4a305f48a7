-- Writes a game's generated files.
local files = {}

local function quoted(text) return "'" .. text:gsub("'", [['\'']]) .. "'" end

-- `assets` maps paths to pictures and sounds. They go into games/GAME, or into the folder that is
-- the script's first argument.
function files.save(game, assets)
  local folder = arg[1] or arg[0]:gsub("[^/]*$", "", 1) .. "../../games/" .. game
  for name, asset in pairs(assets) do
    local path = folder .. "/" .. name
    assert(os.execute("mkdir -p -- " .. quoted(path:match("^(.*)/"))))
    local file <close> = assert(io.open(path, "wb"))
    assert(file:write(asset:encode()))
  end
end

return files
