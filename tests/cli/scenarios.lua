-- `weft test`: what passes, what fails, and what a failure says.
local graph = require "support.graph"
local test = require "support.test"
local weft = require "support.weft"

local LEVEL = graph.level {
  graph.entity("greeter", graph.script("hello>pause>later", { pause = graph.wait(10) })),
  graph.entity("ear", graph.script("a", { a = graph.show('event.name + " " + event.value') },
    { on = { "press", "release" } })),
  graph.entity("bell", graph.script("a", { a = graph.node("ring") }, { on = { "ring" } })),
  graph.entity("bomb", graph.script("a", { a = graph.node("explode") }, { on = { "light" } })),
}

local NODES = [[
weft.node { name = "ring", run = function() weft.play_sound("sounds/bell.wav") end }
weft.node { name = "explode", run = function() error("boom") end }
]]

local function game_with(tests, level)
  return weft.game(level or LEVEL,
    { ["nodes/n.lua"] = NODES, ["sounds/bell.wav"] = "", ["tests/t.lua"] = tests })
end

-- The body starts on line 2.
local function scenario(body, options)
  return ('weft.scenario("it", %s, function(t)\n%s\nend)\n'):format(options or "{}", body)
end

local function ends_with(result, last_line)
  local lines = test.lines(result.stdout)
  test.equal(lines[#lines], last_line, "the last line")
  return result
end

local function passes(name, body)
  test.case(name, function()
    weft.test(game_with(scenario(body))):prints("ok   it", "1 passed, 0 failed"):succeeds()
  end)
end

local function fails(name, body, ...)
  local parts = { ... }
  test.case("fails: " .. name, function()
    local result = weft.test(game_with(scenario(body))):exits(1)
    ends_with(result:shows("FAIL it", table.unpack(parts)), "0 passed, 1 failed")
  end)
end

passes("a scenario starts before tick 0", [[
  t:equal(t:tick(), 0) t:equal(t:log(), {})
  t:step() t:equal(t:log(), { "hello" })
  t:step(9) t:not_logged("later") t:not_logged("0")
  t:step(1) t:logged("ate") t:logged("[10] later") t:equal(t:tick(), 11)]])

passes("press holds an action for the next tick alone", [[
  t:step() t:press("use") t:equal(t:tick(), 1) t:step(5)
  t:logged("[1] press use") t:logged("[2] release use")]])

passes("hold, release and axis", [[
  t:hold("jump") t:step(3) t:release("jump") t:step()
  t:logged("[0] press jump") t:logged("[3] release jump")
  t:axis("x", -0.75) t:step() t:near(weft.axis("x"), -0.75) t:logged("press left")]])

passes("wait_until steps no more than it must", [[
  t:equal(t:wait_until(function() return "now" end, 0), "now")
  t:wait_until(function() return t:log()[2] end, 11) t:equal(t:tick(), 11)]])

passes("wait_until is a check", "t:wait_until(function() return true end)")

passes("sounds", [[
  t:not_played("bell.wav") weft.find("bell"):send("ring") t:step()
  t:played("bell.wav") t:played("sounds/bell.wav") t:not_played("ell.wav")
  t:equal({ t:sounds() }, { { "sounds/bell.wav" }, { 0 } })]])

passes("equal and near take tables and vectors", [[
  t:equal({ 1, { a = 2 } }, { 1.0, { a = 2 } }) t:equal(weft.point(1, 2), weft.point(1, 2))
  t:near(weft.vector(1, 2), { 1.05, 2 }, 0.1) t:near(0.1 + 0.2, 0.3)]])

test.case("a failure gives the line, both values, the tick, the seed and the last nodes", function()
  weft.test(game_with(scenario("t:step(20)\nt:equal(41, 42)", "{ seed = 7 }"))):exits(1)
    :shows("tests/t.lua:3: expected 42, got 41", "tick 20", "seed 7")
    :shows("last nodes", "pause", "later")
end)

fails("equal, on a missing key", "t:equal({ 1 }, { 1, a = 2 })", "expected {1, a = 2}, got {1}")
fails("equal, on the last digit", "t:equal(0.1 + 0.2, 0.3)", "got 0.30000000000000004")
fails("equal, on a type", 't:equal("1", 1)', 'expected 1, got "1"')
fails("near", "t:near(1, 2, 0.5)", "expected 2 within 0.5, got 1")
fails("near, on NaN", "t:near(0 / 0, 0, math.huge)", "expected 0 within")
fails("near, on nil", "t:near(nil, 0)", "got nil")
fails("check", 't:check(false, "the lamp")', "t.lua:2: the lamp")
fails("logged", 't:step() t:logged("bye")', '"bye"', "[0] hello")
fails("not_logged", 't:step() t:not_logged("hell")', '"hell"', "[0] hello")
fails("played", 't:played("bell.wav")', '"bell.wav"', "got nothing")
fails("wait_until", "t:wait_until(function() end, 5)", "t.lua:2:", "within 5 ticks", "tick 5")
fails("in spite of pcall", "pcall(t.equal, t, 1, 2)\nt:check(true)", "t.lua:2: expected 2, got 1")
fails("in a helper", "local function f() t:check(nil) end\nf()", "called from tests/t.lua:3")
fails("checking nothing", "t:step(5)", "t.lua:1: the scenario checks nothing")
fails("a Lua error", "t:check(true)\nlocal _ = nothing.x", "t.lua:3: attempt to index")
fails("an error that is no string", "error({})", "t.lua:2:", "table")
fails("a yield", "t:check(true) coroutine.yield()", "cannot yield")
fails("an unknown action", 't:press("jmup")', '2: unknown action "jmup"; did you mean "jump"?')
fails("an unknown method", 't:loged("x")', 'did you mean "logged"?')
fails("a dot for a colon", "t.step(1)", "write t:step(...)")
fails("a wrong count", "t:step(-1)", "whole number")
fails("too many ticks", "t:step(1 << 40)", "at most 5184000 ticks")
fails("a script error", 't:check(true) weft.find("bomb"):send("light")\npcall(t.step, t, 5)',
  "t.lua:3: a script failed", "boom")
fails("the watchdog", "t:step()\nwhile true do end", "t.lua:3: stopped by the watchdog")

test.case("scenarios share nothing, and go on after a failure", function()
  local body = "runs = (runs or 0) + 1 t:equal(runs, 1) t:equal(t:tick(), 0) t:step(3)"
  local tests = scenario(body) .. scenario("t:check(false)") .. scenario(body)
  ends_with(weft.test(game_with(tests)):exits(1), "2 passed, 1 failed")
end)

test.case("the seed is the scenario's", function()
  local body = "t:check(true) print(math.random(1 << 40))"
  local tests = scenario(body) .. scenario(body, "{ seed = 0 }") .. scenario(body, "{ seed = 1 }")
  local numbers = test.lines(weft.test(game_with(tests)):exits(0).stderr)
  test.equal(numbers[1], numbers[2])
  test.check(numbers[1] ~= numbers[3], "two seeds gave the same number")
end)

test.case("--filter, and no scenario", function()
  local game = game_with [[
    weft.scenario("red door", function(t) t:check(true) end)
    weft.scenario("blue door", function(t) t:check(false) end)]]
  weft.test(game, "--filter red"):logs("ok   red door", "1 passed, 0 failed")
  weft.test(game, "--filter green"):fails('no scenario has "green"'):prints("0 passed, 0 failed")
  weft.test(game_with ""):fails("there is no scenario"):prints("0 passed, 0 failed")
end)

test.case("PATH may be a level or one test file", function()
  local game = weft.game(graph.script("a"), {
    ["tests/good.lua"] = scenario("t:step() t:logged('a')"),
    ["tests/bad.lua"] = scenario("t:check(false)"),
  })
  ends_with(weft.call("test level.json", game):exits(1), "1 passed, 1 failed")
  ends_with(weft.call("test tests/good.lua", game):succeeds(), "1 passed, 0 failed")
end)

test.case("a file that does not load is a failure", function()
  for text, part in pairs {
    ["\nlocal x = = 1"] = "tests/t.lua:2:",
    ["\nerror('early')"] = "tests/t.lua:2: early",
    [scenario("", "{ levle = 'x' }")] = 'did you mean "level"?',
  } do
    ends_with(weft.test(game_with(text)):exits(1):shows(part), "0 passed, 1 failed")
  end
end)

test.case("a level with faults fails each of its scenarios", function()
  local twice = scenario("t:check(true)"):rep(2)
  local result = weft.test(game_with(twice, graph.script("a", { a = graph.node("wiat") })))
  ends_with(result:fails('did you mean "wait"?'), "0 passed, 2 failed")
  weft.test(game_with(scenario("t:check(true)", "{ level = 'levle.json' }"))):exits(1)
    :shows('tests/t.lua:1: there is no file "levle.json"; did you mean "level.json"?')
end)

test.case("a level's warning is shown once", function()
  local level = graph.level({}, { mystery = true })
  local result = weft.test(game_with(scenario("t:check(true)"):rep(3), level)):warns("mystery")
  test.equal(#test.lines(result.stderr), 1)
end)
