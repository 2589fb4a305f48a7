-- Saves a game at some ticks, loads each save in another process, and compares what follows.
local graph = require "support.graph"
local saves = require "support.saves"
local test = require "support.test"
local weft = require "support.weft"

local resuming = {}

local SAVER = [[
weft.node {
  name = "save_now", settings = { { name = "slot", type = "string" } },
  run = function(_, _, slot) weft.save_state(slot) end,
}]]

-- An entity that saves at the end of each of these ticks, in slots named after them.
local function saver(ticks)
  local scripts = {}
  for i, tick in ipairs(ticks) do
    scripts[i] = graph.script("wait>save",
      { wait = graph.wait(tick), save = graph.node("save_now", { slot = "at" .. tick }) },
      { name = "at" .. tick })
  end
  return graph.entity("saver", scripts)
end

-- The lines of a log from a tick on, with their ticks counted from there.
function resuming.from(output, first)
  local lines = {}
  for tick, rest in output:gmatch("%[(%d+)%] ([^\n]*)") do
    tick = tonumber(tick)
    if tick >= first then lines[#lines + 1] = ("[%d] %s\n"):format(tick - first, rest) end
  end
  return table.concat(lines)
end

function resuming.loader(slot) return saves.doing { graph.node("load_state", { slot = slot }) } end

-- `level` gets the saver. Gives the log of the game that was never stopped.
function resuming.check(level, ticks, length, files)
  table.insert(level.entities, saver(ticks))
  local game = { ["level.json"] = level, ["nodes/save_now.lua"] = SAVER }
  for _, tick in ipairs(ticks) do game["load" .. tick .. ".json"] =
    resuming.loader("at" .. tick) end
  local folder, play = weft.game(game, files), saves.player()
  local whole = play(folder, "run level.json --headless --ticks " .. length):exits(0)
  for _, tick in ipairs(ticks) do
    local loaded = play(folder, ("run load%d.json --headless --ticks %d")
      :format(tick, length - tick))
    loaded:exits(0)
    local expected, actual = resuming.from(whole.stdout, tick + 1), resuming.from(loaded.stdout, 1)
    local rest = actual:gmatch("[^\n]+")
    for line in expected:gmatch("[^\n]+") do
      local other = rest()
      test.check(other == line, ("after the save at tick %d in %s\nexpected %s\nbut got  %s\n%s")
        :format(tick, folder, line, other, loaded.stderr))
    end
    test.equal(rest(), nil)
    test.lacks(loaded.stderr, "is gone")
  end
  return whole.stdout
end

return resuming
