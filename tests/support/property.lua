-- Tests of Lua that only runs inside a game.
local test = require "support.test"
local weft = require "support.weft"

local SEED = math.tointeger(os.getenv("WEFT_TEST_SEED")) or 1
local PRELUDE = [[
local maze, terrain, turtle = require "weft.maze", require "weft.terrain", require "weft.turtle"
local hex, astar = require "weft.hex", require "weft.astar"
local function refused(t, text, call, ...)
  local ran, message = pcall(call, ...)
  t:check(not ran and message:find(text, 1, true), ("%s: got %s"):format(text, message))
end
]]

-- Declares a test whose `body` is a scenario's, with `t`, the toolkits and `refused` in scope.
return function(name, body)
  test.case(name, function()
    local source = ("%s weft.scenario('it', { seed = %d }, function(t) %s end)")
      :format(PRELUDE:gsub("\n", " "), SEED, body)
    local result = weft.test(weft.game({ format = 1 }, { ["tests/it.lua"] = source }))
    test.check(result.status == 0, result.stdout .. result.stderr)
  end)
end
