-- Every game in games/ that has scenarios passes them, and passes `check` without a warning.
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

-- These are short enough to run each tick twice. cli/snapshots has a few scenarios of the others.
local SHORT = { gallery = true, recipes = true, starter = true }

local seen = {}
for _, path in ipairs(system.find(system.top .. "/games", "*.lua")) do
  local name = path:match("^([^/]+)/tests/")
  if name and not seen[name] then
    seen[name] = true
    local game = system.top .. "/games/" .. name
    test.case(name .. " passes check", function() weft.check(game):logs() end)
    test.case(name .. " is canonical", function() weft.call("fmt . --check", game):logs() end)
    test.case(name .. " passes its scenarios, which reach 90% of it", function()
      local twice = SHORT[name] and not weft.is_sanitized()
      local result = weft.test(game, "--min-coverage 90" .. (twice and " --check-snapshots" or ""))
      test.check(result.status == 0, result.stdout .. result.stderr)
    end)
  end
end
