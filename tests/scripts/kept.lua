local graph = require "support.graph"
local saves = require "support.saves"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local node, script, entity = graph.node, graph.script, graph.entity
local show, set, level, variable = graph.show, graph.expression, graph.level, graph.variable
local doing, game, player, files_in = saves.doing, saves.game, saves.player, saves.files_in

local SAVE, LOAD = node("save_game"), node("load_game")
local NEW_GAME = node("restart", { new_game = true })
local FOLDER = "/weft/My Game/"
local FILE = FOLDER .. "kept.variables.json"

local function kept(...)
  local declared = variable(...)
  declared.keep = true
  return declared
end

local BEST = { kept("best", "integer", 1), variable("coins", "integer", 0) }
local TELL = show "best + ' ' + coins"

test.case("a kept variable is there before spawn in the next process", function()
  local play, data = player()
  play(game(BEST, { TELL })):logs("[0] 1 0")
  test.equal(files_in(data), "")
  play(game(BEST, { set("7", "best"), set("5", "coins") })):logs()
  test.equal(files_in(data), FILE:sub(2))
  play(game(BEST, { TELL })):logs("[0] 7 0")
end)

test.case("one that play never changed follows a new starting value", function()
  local play = player()
  local function version(n) return { kept("a", "integer", n), kept("b", "integer", n) } end
  play(game(version(1), { set("5", "a"), graph.wait(1), set("1", "a") })):logs()
  play(game(version(2), { show "a + ' ' + b" })):logs("[0] 1 2")
end)

test.case("it outlives a new game and a loaded save, and save_game leaves it out", function()
  local play, data = player()
  local steps = { TELL, set("7", "best"), set("5", "coins"), SAVE, set("9", "best"), LOAD, TELL,
    NEW_GAME }
  play(game(BEST, steps), "run . --headless --ticks 2")
    :logs("[0] 1 0", "[0] 9 5", "[1] 9 0", "[1] 9 5")
  test.lacks(system.read(data .. FOLDER .. "save.json"), "best")
  play(game(BEST, { LOAD, TELL })):logs("[0] 9 5")
end)

test.case("no slot shares its file", function()
  local play = player()
  play(game(BEST, { set("7", "best"), graph.wait(1), node("save_game", { slot = "kept.variables" }),
    node("save_game", { slot = "kept" }) })):logs()
  play(game(BEST, { TELL })):logs("[0] 7 0")
end)

test.case("a variable that becomes kept takes its value from an old save, once", function()
  local play, old = player(), { variable("best", "integer", 1), variable("coins", "integer", 0) }
  play(game(old, { set("40", "best"), SAVE })):logs()
  play(game(BEST, { set("3", "best"), LOAD, TELL })):logs("[0] 3 0")
  play = player()
  play(game(old, { set("40", "best"), SAVE })):logs()
  play(game(BEST, { TELL, SAVE, LOAD, TELL })):logs("[0] 1 0", "[0] 40 0")
  play(game(BEST, { TELL, set("1", "best") })):logs("[0] 40 0")
  play(game(BEST, { LOAD, TELL })):logs("[0] 1 0")
end)

local function counting()
  return game(BEST, {}, nil, {
    ["a.json"] = level(script("n", { n = set("best + 1", "best") }, { on = "tick" })),
  })
end

test.case("the last value of one that changes on every tick is saved at the end", function()
  local play = player()
  play(counting(), "run . --headless --ticks 200"):logs()
  play(game(BEST, { TELL })):logs("[0] 201 0")
  play(game(BEST, {}, nil, { ["a.json"] = level { entity("it", {
    script("n", { n = set("best + 1", "best") }, { on = "tick", name = "count" }),
    script("w>q", { w = graph.wait(30), q = node("quit") }) }) } })):logs()
  play(game(BEST, { TELL })):logs("[0] 232 0")
end)

test.case("it is written at the end of its tick, but after a burst only once a second", function()
  -- What a process that is killed in that tick leaves behind.
  local function saved_by(ticks)
    local play, data = player()
    local folder = game(BEST, {}, nil, { ["a.json"] = level { entity("it", {
      script("n", { n = set("best + 1", "best") }, { on = "tick", name = "count" }),
      script("w>stall", { w = graph.wait(ticks), stall = node("stall") }) }) },
      ["nodes/stall.lua"] = [[weft.node { name = "stall", run = function()
        print("stalled") while true do end end }]] })
    play(folder, 'run . --headless 2>err & ' ..
      'until grep -qs stalled err; do sleep 0.01; done; kill -9 $!')
    return tonumber(system.read(data .. FILE):match('"best": (%d+)'))
  end
  test.equal(saved_by(2), 3)
  test.equal(saved_by(50), 6)
  test.equal(saved_by(110), 63)
end)

test.case("a damaged or newer file is reported, and kept aside when it is replaced", function()
  local faults = { ['{ "format": 1, "variables": { "best": 7'] = "is damaged",
    ['{ "format": 99, "variables": { "best": 7 } }'] = "is from a newer Weft",
    ['{ "format": 1, "variables": { "best": "sword" } }'] = '"best" is not loaded' }
  for text, fault in pairs(faults) do
    local play, data = player()
    system.write(data .. FILE, text)
    play(game(BEST, { TELL })):warns(fault, "kept.variables.json"):prints("[0] 1 0")
    test.equal(system.read(data .. FILE), text)
    play(game(BEST, { set("2", "best") })):warns("the file of kept variables could not all be")
    test.equal(system.read(data .. FILE .. ".kept-1"), text)
    play(game(BEST, { TELL })):logs("[0] 2 0")
  end
end)

test.case("a file that cannot be written is a warning", function()
  local play, data = player()
  system.write(data .. "/weft", "in the way")
  play(game(BEST, { set("2", "best"), TELL })):warns("the kept variables were not saved")
    :prints("[0] 2 0")
end)

test.case("a version that lacks a kept variable leaves it in the file", function()
  local play = player()
  play(game(BEST, { set("7", "best") })):logs()
  play(game({ kept("other", "string", "") }, { set("'x'", "other") })):logs()
  play(game(BEST, { TELL })):logs("[0] 7 0")
end)

test.case("a replay has the recorded player's values, and writes none", function()
  local play = player()
  local folder = game(BEST, { TELL, set("best + 1", "best") })
  play(folder):logs("[0] 1 0")
  play(folder, "run . --headless --ticks 70 --record r"):logs("[0] 2 0")
  play(folder, "run . --headless --replay r"):logs("[0] 2 0")
  local other, data = player()
  other(folder, "run . --headless --replay r"):logs("[0] 2 0")
  other(folder, "scenario . --replay r -o tests/r.lua"):exits(0)
  test.contains(system.read(folder .. "/tests/r.lua"), "t:set_save(")
  other(folder, "test ."):exits(0)
  test.equal(files_in(data), "")
  play(folder):logs("[0] 3 0")
end)

test.case("a scenario supplies and inspects kept values, apart from the player's", function()
  local play = player()
  local folder = game(BEST, { set("best + 1", "best") }, nil, { ["tests/a.lua"] = [[
    weft.scenario("none", function(t) t:step() t:equal(weft.var("best"), 2) end)
    weft.scenario("set", function(t)
      weft.set_var("best", 5)
      t:step()
      t:equal(weft.var("best"), 6)
    end)
    weft.scenario("file", function(t)
      t:set_save("", '{ "format": 1, "variables": { "best": 9 } }')
      t:step()
      t:equal(weft.var("best"), 10)
    end)]] })
  play(folder):logs()
  play(folder, "test ."):exits(0)
  play(game(BEST, { TELL })):logs("[0] 2 0")
end)

test.case("a kept entity is known by name, over a new game and a restart", function()
  local play, home = player(), { kept("home", "entity") }
  local flag = { entity("flag") }
  local first = doing({ show "home == null", set("find('flag')", "home"), NEW_GAME }, flag)
  play(game(home, {}, nil, { ["a.json"] = first }), "run . --headless --ticks 2")
    :logs("[0] true", "[1] false")
  play(game(home, {}, nil, { ["a.json"] = doing({ show "home" }, flag) })):logs("[0] flag")
end)

test.case("only a variable of game.json can be kept", function()
  local message = "only a variable of game.json can be kept"
  weft.check(level({ entity("it") }, { variables = { kept("a", "integer") } })):fails(message)
  weft.check(script("a", {}, { variables = { kept("a", "integer") } })):fails(message)
end)
