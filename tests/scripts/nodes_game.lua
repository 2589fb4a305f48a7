local graph = require "support.graph"
local nodes = require "support.nodes"
local system = require "support.system"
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

local function saving_game(slot, variables)
  return game {
    ["levels/a.json"] = level(script("add>name>n" .. nodes.RESULT, {
      add = SCORE, name = graph.expression([['"Al"']], "hero"),
      n = node("save_game", { slot = slot, variables = variables }),
    })),
    ["levels/load.json"] = level(script("n>true?true n>false?false", {
      n = node("load_game", { slot = slot }, { store = "v" }),
      ["true"] = show("score + ' ' + hero"), ["false"] = show("score + ' not loaded: ' + v"),
    }, nodes.with_v("string"))),
  }
end

-- Runs a level with this as the user's data folder.
local function run_with_data(folder, data, path)
  local result = system.run(folder,
    { "env", "XDG_DATA_HOME=" .. data, weft.binary, "run", path, "--headless" }, 60)
  test.equal(result.stderr, "")
  test.equal(result.status, 0)
  return result.stdout
end

test.case("load_game reads what save_game wrote in another process", function()
  local folder, data = saving_game(), system.temporary()
  test.equal(run_with_data(folder, data, "levels/load.json"), "[0] 0 not loaded: \n")
  test.equal(run_with_data(folder, data, "levels/a.json"), "[0] true\n")
  test.equal(table.concat(system.find(data, "*"), "|"), "weft/My Game/save.json")
  test.equal(run_with_data(folder, data, "levels/load.json"), '[0] 1 "Al"\n')
end)

test.case("save_game keeps to the variables that it is given", function()
  local after = { hero = '0 "Al"', score = "1 nobody", ["hero, score"] = '1 "Al"' }
  for variables, loaded in pairs(after) do
    local folder, data = saving_game(nil, variables), system.temporary()
    test.equal(run_with_data(folder, data, "levels/a.json"), "[0] true\n")
    test.equal(run_with_data(folder, data, "levels/load.json"), "[0] " .. loaded .. "\n")
  end
  local words = { "env", "XDG_DATA_HOME=" .. system.temporary(), weft.binary, "run", "--headless" }
  words[#words + 1] = "levels/a.json"
  local result = system.run(saving_game(nil, "score, scor"), words, 60)
  test.equal(result.status, 1)
  test.contains(result.stderr, 'cannot save "scor": game.json has no such variable')
end)

test.case("save_game replaces the file whole, and never writes into the old one", function()
  local folder, data = saving_game(), system.temporary()
  local path = data .. "/weft/My Game/save.json"
  system.write(path, "the old save")
  local old <close> = assert(io.open(path))
  run_with_data(folder, data, "levels/a.json")
  test.equal(old:read("a"), "the old save")
  test.contains(system.read(path), '"score": 1')
  test.equal(#system.find(data, "*"), 1)
end)

test.case("a slot's name stays inside the game's own folder of saves", function()
  local folder, data = saving_game("../up"), system.temporary()
  run_with_data(folder, data, "levels/a.json")
  test.equal(table.concat(system.find(data, "*"), "|"), "weft/My Game/%2E%2E%2Fup.json")
end)

test.case("a broken save loads nothing, and a save that cannot be written is false", function()
  local folder, data = saving_game(), system.temporary()
  local path = data .. "/weft/My Game/save.json"
  system.write(path, '{ "format": 1, "variables": { "score": 5, "hero": [ } }')
  test.contains(run_with_data(folder, data, "levels/load.json"), "[0] 0 not loaded: " .. path)
  test.equal(run_with_data(folder, path, "levels/a.json"), "[0] false\n")
end)
