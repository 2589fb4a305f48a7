-- Runs a program some times, and gives the least of each figure that it prints as name=value.
local system = require "support.system"

return function(rounds, folder, words)
  local best = {}
  for _ = 1, rounds do
    local result = system.run(folder, words, 600)
    assert(result.status == 0, result.command .. " failed\n" .. result.stderr:sub(1, 1000))
    for name, value in result.stdout:gmatch("(%a+)=(%S+)") do
      best[name] = math.min(best[name] or math.huge, tonumber(value))
    end
  end
  return best
end
