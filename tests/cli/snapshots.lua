-- `weft test --check-snapshots`.
local graph = require "support.graph"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local function game(body, scenario, files)
  return weft.game({
    ["level.json"] = graph.level { graph.entity("it", {
      graph.script("own", { own = { type = "own" } }, { on = { "tick" } }) }) },
    ["nodes/own.lua"] = ([[
      local count = coroutine.wrap(function() for i = 1, math.huge do coroutine.yield(i) end end)
      weft.node { name = "own", doc = "Its own.", run = function() %s return true end }
    ]]):format(body),
    ["tests/t.lua"] = ("weft.scenario('s', function(t) %s end)"):format(scenario),
  }, files)
end

test.case("nothing that a tick does is seen twice", function()
  local folder = game("local n = count() print('printed', n) weft.log('logged ' .. n)", [[
    t:step(3) t:ran("own", { times = 3 }) t:logged("logged 3") t:not_logged("logged 4")
    print(#t:log(), t:hash())]])
  local once = weft.test(folder, "--coverage"):shows("1 passed, 0 failed")
  local twice = weft.test(folder, "--coverage --check-snapshots")
  test.equal(twice.stdout, once.stdout)
  test.equal(twice.stderr, once.stderr)
end)

test.case("saves, loads, remembered levels and kept variables go the same way twice", function()
  local folder = weft.game(require "support.winding_game", { ["tests/t.lua"] = [[
    weft.scenario("s", function(t)
      t:step(260)
      t:logged("hall 60 0 false") t:logged("saved") t:logged("loaded")
      t:logged("hall 70 1 true") t:logged("hall 120 2 true")
      print(#t:log(), t:hash())
    end)]] })
  local twice = weft.test(folder, "--check-snapshots"):shows("1 passed, 0 failed")
  local once = weft.test(folder)
  test.equal(twice.stdout .. twice.stderr, once.stdout .. once.stderr)
end)

-- How often a node has run is counted outside the simulation, and only for the second run.
local LEAK = "t:step(2) function leak() return t:times_ran('own') end t:step(2) t:check(true)"

test.case("a tick that depends on something outside the snapshot is named", function()
  local folder = game("if leak then weft.log('ran ' .. leak()) end", LEAK)
  weft.test(folder):shows("1 passed, 0 failed")
  weft.test(folder, "--check-snapshots"):exits(1):shows(
    "tests/t.lua:1: tick 2 went another way when it ran again from a snapshot\n",
    'first it logged "ran 2"\n', 'then it logged "ran 3"\n')
  weft.test(game("if leak then kept = leak() end", LEAK), "--check-snapshots"):exits(1)
    :shows("tick 2 went another way", "what differs after it: lua\n")
end)

test.case("garbage does not pile up in proportion to a table that is only read", function()
  local rows = { "id" }
  for i = 1, 20000 do rows[i + 1] = "row" .. i end
  local folder = game("for _ = 1, 100 do junk = {} end", [[
    t:step(1) local least, most = math.huge, 0
    for _ = 1, 1000 do
      t:step(1)
      local kilobytes = collectgarbage("count")
      least, most = math.min(least, kilobytes), math.max(most, kilobytes)
    end
    t:check(least > 2000 and most - least < 200, least .. " to " .. most)]], {
    ["rows.csv"] = table.concat(rows, "\n"),
    ["game.json"] = { format = 1, level = "level.json",
      records = { row = { { name = "id", type = "string" } } },
      data = { rows = { file = "rows.csv", of = "row" } } },
  })
  weft.test(folder):shows("1 passed, 0 failed")
end)

-- cli/games checks the short games whole, but these three would take minutes. The scenarios here
-- have contacts, joints, screens, saves and Lua of the game's own. The sanitizers get the first.
local SAMPLES = {
  { "door", "a seesaw" }, { "door", "restarting a level" }, { "door", "random input breaks" },
  { "door", "a moving lift" },
  { "shmup", "a lost game" }, { "shmup", "a dying mob" }, { "starmaze", "a hunter" },
  { "adventure", "saved in a talk" },
}

for index, sample in ipairs(SAMPLES) do
  local name, filter = table.unpack(sample)
  if index == 1 or not weft.is_sanitized() then
    test.case(("%s goes the same way twice: %s"):format(name, filter), function()
      weft.call({ "test", ".", "--check-snapshots", "--filter", filter },
        system.top .. "/games/" .. name):exits(0):shows("ok   ")
    end)
  end
end
