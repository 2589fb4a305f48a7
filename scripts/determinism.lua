-- lua5.4 scripts/determinism.lua RELEASE DEBUG [FLAGS] [GAME...]: see scripts/determinism.
package.path = arg[0]:match("^(.-)[^/]*$") .. "../tests/?.lua;" .. package.path
local determinism = require "support.determinism"
local system = require "support.system"

local options, games = { ticks = 10000, processes = 20, seed = 1 }, {}
local at = 3
while arg[at] do
  local flag = arg[at]:match("^%-%-(.*)")
  if flag then
    options[flag] = options[flag] and math.tointeger(tonumber(arg[at + 1]))
      or error("the flags are --ticks N, --processes N and --seed N", 0)
  else
    games[#games + 1] = system.absolute(arg[at])
  end
  at = at + (flag and 2 or 1)
end

local release, binaries = system.absolute(arg[1]), { system.absolute(arg[2]) }
for _ = 2, options.processes do binaries[#binaries + 1] = release end

local failed = false
for _, game in ipairs(#games > 0 and games or determinism.games()) do
  local agreed, outcome =
    pcall(determinism.check, game, release, binaries, options.ticks, options.seed)
  print(("%s %s: %s"):format(agreed and "ok  " or "FAIL", game:match("[^/]*$"), outcome))
  io.stdout:flush()
  failed = failed or not agreed
end
if failed then system.keep() end
system.clean_up()
os.exit(not failed)
