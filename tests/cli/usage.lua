-- Commands, flags, streams and exit statuses.
local graph = require "support.graph"
local test = require "support.test"
local weft = require "support.weft"

local function says(message) return graph.level(graph.script("a", { a = graph.log(message) })) end

local function choosing(level) return { format = 1, level = level } end

for _, command in ipairs { "--help", "-h", "help" } do
  test.case(command .. " lists the commands", function()
    weft.call(command):succeeds():shows("weft run PATH", "weft test", "weft check", "weft compile")
  end)
end

test.case("a command has help of its own", function()
  weft.call("run --help"):succeeds():shows("--level FILE", "--headless", "--ticks N", "--seed N")
  weft.call("help test"):succeeds():shows("--filter TEXT")
end)

test.case("--version", function()
  test.check(weft.call("--version"):succeeds().stdout:find("^weft %d+%.%d+%.%d+\n$"), "no version")
end)

for _, wrong in ipairs {
  { "", "usage: weft" },
  { "chek .", 'unknown command "chek"; did you mean "check"?' },
  { "--verison", 'did you mean "--version"?' },
  { "run", "needs a PATH" },
  { "run a b", "takes one PATH" },
  { "run . --headles", 'did you mean "--headless"?' },
  { "run . --headless=yes", "takes no value" },
  { "run . --ticks", "--ticks needs a value" },
  { "run . --level --headless", "--level needs a value" },
  { "run . --ticks -1", "whole number" },
  { "run . --ticks=1.5", "whole number" },
  { "run . --seed 99999999999999999999", "too large" },
  { "check . --ticks 1", 'unknown flag "--ticks" for "check"' },
} do
  test.case(("wrong usage: %q"):format(wrong[1]), function()
    weft.call(wrong[1]):exits(2):prints():reports(wrong[2], "usage: weft")
  end)
end

test.case("a PATH that does not exist is a fault", function()
  for _, command in ipairs { "run", "test", "check", "compile" } do
    weft.call(command .. " nowhere"):fails('"nowhere"'):prints()
  end
end)

test.case("--ticks N runs ticks 0 to N-1", function()
  local game = weft.game(graph.script("a", nil, { on = { "tick" } }))
  weft.run(game, "--ticks 2"):logs("[0] a", "[1] a")
  weft.run(game, "--ticks=1"):logs("[0] a")
  weft.run(game, "--ticks 0"):logs()
end)

test.case("without --ticks, a run ends when nothing more can happen", function()
  weft.run(graph.script("pause>a", { pause = graph.wait(1000) })):logs("[1000] a")
end)

test.case("the seed decides the random numbers, and is 0 by default", function()
  local game = weft.game(graph.script("a", { a = graph.show("random()") }))
  local function output(flags) return weft.run(game, flags):succeeds().stdout end
  test.equal(output(""), output("--seed 0"))
  test.equal(output("--seed 7"), output("--seed 7"))
  test.check(output("--seed 7") ~= output("--seed 8"), "two seeds gave the same number")
end)

test.case("which level runs", function()
  local game = weft.game { ["levels/a.json"] = says "a" }
  weft.run(game):logs("[0] a")
  local two = { ["levels/a.json"] = says "a", ["levels/b.json"] = says "b" }
  weft.run(two):fails("has 2 levels", "game.json")
  weft.run({ ["notes.txt"] = "" }):fails("has no level")

  game = weft.game(two, { ["game.json"] = choosing "levels/b.json" })
  weft.run(game):logs("[0] b")
  weft.run(game, "--level levels/a.json"):logs("[0] a")
  weft.call("run a.json --headless", game .. "/levels"):logs("[0] a")
  weft.call("run .. --headless --level a.json", game .. "/levels"):logs("[0] a")
  weft.run(game, "--level levels/c.json"):fails('no file "levels/c.json"', "did you mean")
  weft.run(game, "--level " .. weft.game(says "c") .. "/level.json"):fails("leaves the game")
end)

test.case("a failed write is exit 1, and ends the run", function()
  local game = weft.game(graph.script("a", nil, { on = { "tick" } }))
  weft.call("run . --headless", game, "/dev/full"):fails("cannot write to standard output")
  weft.call("--version", game, "/dev/full"):fails("cannot write to standard output")
end)

test.case("a script error ends its run alone, and the status is 1", function()
  local level = graph.level {
    graph.entity("broken", graph.script("oops>never", { oops = graph.node("explode") })),
    graph.entity("sound", graph.script("pause>later", { pause = graph.wait(5) })),
  }
  local node = 'weft.node { name = "explode", run = function()\n error("boom") end }'
  weft.run(weft.game(level, { ["nodes/explode.lua"] = node }))
    :fails('"broken"', '"oops"', "nodes/explode.lua:2", "boom"):prints("[5] later")
end)

test.case("faults of game.json, nodes and the level come together, and nothing runs", function()
  local faults = {
    ["game.json"] = { format = 1, title = 3 },
    ["nodes/bad.lua"] = "local x = = 1",
  }
  local level = graph.script("a>b", { b = graph.node("wiat") })
  weft.run(weft.game(level, faults)):prints()
    :fails("game.json:1:", "nodes/bad.lua:1:", "level.json:", 'did you mean "wait"?')
  weft.run(weft.game(says "hi", faults)):prints():fails("game.json:1:", "nodes/bad.lua:1:")
end)

for _, broken in ipairs {
  { "a trailing comma", '{ "format": 1,\n  "entities": [1,] }', "level.json:2:" },
  { "an empty file", "", "level.json" },
  { "text after the end", '{ "format": 1 } x', "level.json:1:17:" },
  { "an array", "[]", "level.json" },
  { "no format", "{}", '"format"' },
  { "a newer format", '{ "format": 2 }', "format" },
} do
  test.case("bad JSON: " .. broken[1], function()
    local game = weft.game { ["level.json"] = broken[2] }
    for _, command in ipairs { weft.run, weft.check, weft.compile } do
      command(game):fails(broken[3]):prints()
    end
  end)
end

test.case("check is silent on a sound game", function() weft.check(says "hi"):logs() end)

test.case("check covers a whole folder, or one level", function()
  local wrong = graph.script("a", { a = graph.node("nothing_of_the_kind") })
  local game = weft.game {
    ["game.json"] = choosing "levels/a.json",
    ["levels/a.json"] = says "a",
    ["levels/b.json"] = graph.level(wrong),
    ["templates/unused.json"] = { format = 1, scripts = { wrong } },
    ["tests/t.lua"] = "\nlocal x = = 1",
  }
  weft.check(game):fails("levels/b.json:", "templates/unused.json:", "tests/t.lua:2:1: error:")
  local one = weft.call("check levels/a.json", game)
  test.lacks(one.stderr, "levels/b.json")
  test.lacks(one.stderr, "tests/t.lua")
end)

test.case("compile prints Lua for every level", function()
  local result = weft.compile { ["levels/a.json"] = says "alpha", ["levels/b.json"] = says "beta" }
  assert(load(result:succeeds():shows('"alpha"', '"beta"').stdout))
end)
