local graph = require "support.graph"
local nodes = require "support.nodes"
local test = require "support.test"
local weft = require "support.weft"

local node, script, entity = graph.node, graph.script, graph.entity
local show, wait = graph.show, graph.wait
local level, variable = graph.level, graph.variable

local function game(files)
  return weft.game(files, { ["game.json"] = {
    format = 1, title = "My Game", level = "levels/a.json",
    variables = { variable("score", "integer", 0), variable("hero", "string", "nobody") },
  } })
end

local SCORE = graph.expression("score + 1", "score")

test.case("play_sound records what played, and its file is checked", function()
  local function playing(file)
    return weft.game(script("w>n", { w = wait(2), n = node("play_sound", { file = file }) }), {
      ["beep.wav"] = "",
      ["tests/t.lua"] = [[weft.scenario("beep", function(t)
        t:step(5) t:equal({ t:sounds() }, { { "beep.wav" }, { 2 } })
      end)]],
    })
  end
  weft.test(playing("beep.wav")):shows("1 passed, 0 failed")
  weft.check(playing("boop.wav")):fails("boop.wav")
end)

local function journey(settings, more)
  settings.level = "levels/b.json"
  return game {
    ["levels/a.json"] = level { entity("pet"),
      entity("it", script("add>n", { add = SCORE, n = node("change_level", settings, more) })) },
    ["levels/b.json"] = level { entity("pet"), entity("porch", nil, nodes.at(70, 0)),
      entity("it", script("say", { say = show("score + ' ' + it.x + ' ' + pet.x") })) },
  }
end

test.case("change_level keeps game variables, and puts the traveller at the arrival", function()
  weft.run(journey {}):logs("[1] 1 0 0")
  weft.run(journey { arrival = "porch" }):logs("[1] 1 70 0")
  weft.run(journey { arrival = "porch", traveller = "pet" }):logs("[1] 1 0 70")
  weft.run(journey({ arrival = "porch" }, { target = "pet" })):logs("[1] 1 0 70")
end)

test.case("the names that change_level needs are checked in the other level", function()
  weft.check(journey { arrival = "poach" }):fails('has no entity "poach"')
  weft.check(journey { arrival = "porch", traveller = "cat" }):fails('has no entity "cat"')
end)

test.case("restart resets the level, and for a new game the game's variables too", function()
  local function restart(new_game)
    return weft.run(game { ["levels/a.json"] = level(script("add>own>say>n", {
      add = SCORE, own = graph.expression("v + 1", "v"), say = show("score + ' ' + v"),
      n = node("restart", { new_game = new_game }),
    }, nodes.with_v("integer", 0, "controller"))) }, "--ticks 2")
  end
  restart():logs("[0] 1 1", "[1] 2 1")
  restart(true):logs("[0] 1 1", "[1] 1 1")
end)

test.case("quit ends the game with its tick", function()
  nodes.play(script("n>last>w>never", { n = node("quit"), w = wait(1) })):logs("[0] last")
end)

test.case("assert is an error that names its node, and ends its run", function()
  nodes.try(node("assert", { condition = "1 < 2" })):logs("[0] true")
  nodes.try(node("assert", { condition = "1 > 2", message = "out of order" }))
    :fails('node "n"', "assertion failed: out of order"):prints()
end)
