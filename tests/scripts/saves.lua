local graph = require "support.graph"
local nodes = require "support.nodes"
local saves = require "support.saves"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local node, script, entity = graph.node, graph.script, graph.entity
local show, set, level, variable = graph.show, graph.expression, graph.level, graph.variable
local doing, game, player, files_in = saves.doing, saves.game, saves.player, saves.files_in

local SAVE, LOAD = node("save_game"), node("load_game")
local FILE = "/weft/My Game/save.json"

local PURSE = { variable("coins", "integer", 0), variable("volume", "float", 1) }
local EARN, TELL = set("coins + 500", "coins"), show "coins + ' ' + volume"

local function tries(type, settings)
  return { ["a.json"] = level(script("n>true?true n>false?false", {
    n = node(type, settings, { store = "v" }), ["false"] = show "'false: ' + v",
  }, nodes.with_v("string"))) }
end

test.case("load_game reads what save_game wrote in another process", function()
  local play, data = player()
  local loading = game(PURSE, { LOAD }, nil, tries "load_game")
  play(loading):logs("[0] false: ")
  play(game(PURSE, { EARN, SAVE })):logs()
  test.equal(files_in(data), "weft/My Game/save.json")
  play(loading):logs("[0] true")
  play(game(PURSE, { LOAD, TELL })):logs("[0] 500 1")
end)

test.case("save_game keeps to the variables that it is given", function()
  local after = { volume = "0 0.5", coins = "500 1", ["volume, coins"] = "500 0.5" }
  for names, loaded in pairs(after) do
    local play = player()
    play(game(PURSE, { EARN, set("0.5", "volume"), node("save_game", { variables = names }) }))
    play(game(PURSE, { LOAD, TELL })):logs("[0] " .. loaded)
  end
end)

test.case("saving some variables keeps the rest of the slot, on disk and in a replay", function()
  local play = player()
  local partial = game(PURSE,
    { set("0.5", "volume"), node("save_game", { variables = "volume" }), LOAD, TELL })
  play(game(PURSE, { EARN, SAVE })):logs()
  play(partial, "run . --headless --record r"):logs("[0] 500 0.5")
  player()(partial, "run . --headless --replay r"):logs("[0] 500 0.5")
end)

test.case("a variable that this version of the game lacks stays in the slot", function()
  local play = player()
  play(game(PURSE, { EARN, SAVE })):logs()
  play(game({ PURSE[2] }, { LOAD, set("0.25", "volume"), SAVE })):logs()
  play(game(PURSE, { LOAD, TELL })):logs("[0] 500 0.25")
end)

test.case("a misspelt name is found by check, or else when it is saved", function()
  local function saving(names) return game(PURSE, { node("save_game", { variables = names }) }) end
  weft.check(saving "volume, cions")
    :fails('node "n1"', 'game.json has no variable "cions"; did you mean "coins"?')
  weft.check(saving " volume coins,"):logs()
  weft.run(saving(graph.expr "'cion' + coins")):fails('cannot save "cion0"')
end)

test.case("NaN, infinity and bytes that are not text are saved, with the rest", function()
  local play = player()
  local variables = { PURSE[1], variable("a", "float"), variable("b", "float"),
    variable("v", "vector"), variable("c", "color"), variable("s", "string") }
  local own = { ["nodes/n.lua"] = [[
    weft.node { name = "cut", run = function() weft.set_var("s", ("é!"):sub(2)) end }
    weft.node { name = "bytes", run = function(ctx)
      ctx:log(table.concat({ weft.var("s"):byte(1, -1) }, ","))
    end }]] }
  play(game(variables, { EARN, set("a / b", "a"), set("-1 / b", "b"), node "cut",
    set("vector(a, b, -b)", "v"), set("color(1, 1, 1) * 3 / (coins - 500.0)", "c"), SAVE },
    nil, own)):logs()
  play(game(variables, { LOAD, show "coins + ' ' + a + ' ' + b + v + c", node "bytes" }, nil, own))
    :logs("[0] 500 nan -inf(nan, -inf, inf)(inf, inf, inf, inf)", "[0] 169,33")
end)

test.case("a value of another type is converted or reported, and the rest load", function()
  local play, data = player()
  local function version(a, b, c, d)
    return { variable("a", a), variable("b", b), variable("c", c), variable("d", d), PURSE[1] }
  end
  play(game(version("string", "float", "vector", "integer"), { EARN, set("'sword'", "a"),
    set("2.5", "b"), set("vector(1, 2)", "c"), set("7", "d"), SAVE })):logs()
  local before = system.read(data .. FILE)
  local patched = game(version("integer", "integer", "string", "string"),
    { LOAD, show "coins + ' ' + a + ' ' + b + ' ' + c + d", SAVE })
  play(patched):warns('save.json:', '"a" is not loaded', "an integer", "save.json.kept-1")
    :prints("[0] 500 0 2 (1, 2, 0)7")
  test.equal(system.read(data .. FILE .. ".kept-1"), before)
  play(patched):logs("[0] 500 0 2 (1, 2, 0)7")
end)

test.case("a value that no longer fits is reported though play never changed it", function()
  local play = player()
  play(game({ PURSE[1], variable("weapon", "string", "sword") }, { EARN, SAVE })):logs()
  local patched = game({ PURSE[1], variable("weapon", "integer", 3) },
    { set("9", "weapon"), LOAD, show "coins + ' ' + weapon", SAVE })
  play(patched):warns("save.json:", '"weapon" takes its starting value'):prints("[0] 500 3")
  play(patched):logs("[0] 500 3")
end)

test.case("a value that play never changed follows a patched default", function()
  local play = player()
  local function version(volume, steps)
    return game({ PURSE[1], variable("volume", "float", volume) }, steps)
  end
  play(version(100, { EARN, SAVE })):logs()
  play(version(60, { set("5", "volume"), LOAD, TELL, node("save_game", { variables = "coins" }) }))
    :logs("[0] 500 60")
  play(version(30, { LOAD, TELL, set("7", "volume"), SAVE })):logs("[0] 500 30")
  -- The player's choice stays theirs, though a version has had it as its default.
  play(version(7, { LOAD, SAVE })):logs()
  play(version(8, { LOAD, TELL })):logs("[0] 500 7")
end)

test.case("a value that play changed and changed back stays", function()
  local play = player()
  play(game(PURSE, { set("2", "volume"), graph.wait(1), set("1", "volume"), SAVE })):logs()
  play(game({ PURSE[1], variable("volume", "float", 9) }, { LOAD, TELL })):logs("[0] 0 1")
end)

test.case("a new game has changed nothing yet", function()
  local play = player()
  play(game(PURSE, { set("2", "volume"), SAVE })):logs()
  local again = level(script("n>load?false load>restart?true n>save?true", {
    n = node "is_again", load = LOAD, save = SAVE, restart = node("restart", { new_game = true }),
  }))
  play(game(PURSE, { LOAD }, nil, { ["a.json"] = again, ["nodes/n.lua"] = [[
    local times = 0
    weft.node { name = "is_again", can_fail = true,
      run = function() times = times + 1 return times > 1 end }]] })):logs()
  play(game({ PURSE[1], variable("volume", "float", 9) }, { LOAD, TELL })):logs("[0] 0 9")
end)

local UNUSABLE = {
  ['{ "format": 1, "variables": { "coins": 5, "volume": [ } }'] = "is damaged",
  ['{ "format": 1, "variables": [5] }'] = "is damaged",
  ['{ "format": 1, "variables": { "coins": 5 } }\0\0\xff'] = "is damaged",
  [""] = "is damaged",
  ['{ "format": 2, "variables": { "coins": 5 } }'] = "is from a newer Weft",
}

test.case("a broken or newer save is reported, and is kept aside when it is replaced", function()
  local play, data = player()
  local loading, kept = game(PURSE, { LOAD }, nil, tries "load_game"), 0
  for text, fault in pairs(UNUSABLE) do
    system.write(data .. FILE, text)
    local logged = '[0] false: the save "save" ' .. fault
    play(loading, "run . --headless --record r"):warns(fault, data .. FILE):prints(logged)
    player()(loading, "run . --headless --replay r"):exits(0):prints(logged)
    test.equal(system.read(data .. FILE), text)
    kept = kept + 1
    play(game(PURSE, { EARN, SAVE, SAVE })):warns("is kept as", FILE .. ".kept-" .. kept)
    test.equal(system.read(data .. FILE .. ".kept-" .. kept), text)
    play(game(PURSE, { LOAD, TELL })):logs("[0] 500 1")
  end
  test.equal(#system.find(data, "*"), kept + 1)
end)

test.case("a save that cannot be written is false, and says so", function()
  local play, data = player()
  system.write(data .. "/weft", "a file where a folder should be")
  play(game(PURSE, { SAVE }, nil, tries "save_game"))
    :warns('the game was not saved in "save"', data .. FILE):shows("[0] false: cannot write")
end)

test.case("save_game replaces the file whole, and never writes into the old one", function()
  local play, data = player()
  system.write(data .. FILE, '{ "format": 1 }')
  local old <close> = assert(io.open(data .. FILE))
  play(game(PURSE, { EARN, SAVE })):logs()
  test.equal(old:read("a"), '{ "format": 1 }')
  test.contains(system.read(data .. FILE), '"coins": 500')
  test.equal(#system.find(data, "*"), 1)
end)

test.case("a save may be a link to another folder", function()
  local play, data = player()
  play(game(PURSE, { EARN, SAVE })):logs()
  weft.execute({ "sh", "-c", 'mv "$0" synced; ln -s "$PWD/synced" "$0"', data .. FILE }, data)
  play(game(PURSE, { LOAD, EARN, TELL, SAVE })):logs("[0] 1000 1")
  test.contains(system.read(data .. "/synced"), '"coins": 1000')
end)

test.case("a slot's name stays inside the game's own folder of saves", function()
  local play, data = player()
  play(game(PURSE, { node("save_game", { slot = "../up" }) })):logs()
  test.equal(files_in(data), "weft/My Game/%2E%2E%2Fup.json")
end)

local MARK = { variable("mark", "entity") }
local FLAG = { entity("flag", nil, nodes.at(70, 0)) }

local function go(path) return node("change_level", { level = path }) end

test.case("a loaded entity is there once its level is", function()
  local play = player()
  local folder = game(MARK, { LOAD, SAVE, go "b.json" }, nil, {
    ["b.json"] = doing({ show "mark + ' ' + mark.x", set("flag", "mark"), SAVE }, FLAG),
  })
  play(folder):logs("[1]  0")
  play(folder):logs("[1] flag 70")
end)

test.case("an entity is saved from a menu above it, or after its level has closed", function()
  for _, leave in ipairs { go "b.json", node("push_screen", { level = "b.json" }) } do
    local play = player()
    play(game(MARK, { SAVE }, nil, {
      ["a.json"] = doing({ set("flag", "mark"), leave }, FLAG), ["b.json"] = doing { SAVE },
    })):logs()
    -- The level that was open as it loaded gives way to another with such an entity.
    play(game(MARK, { LOAD }, nil, {
      ["a.json"] = doing({ LOAD, show "mark.x", go "b.json" }, { entity "flag" }),
      ["b.json"] = doing({ show "mark.x" }, FLAG),
    })):logs("[0] 0", "[1] 70")
  end
end)

test.case("only a loaded entity comes to mean its namesake in another level", function()
  local play = player()
  local function journey(steps)
    return game(MARK, { LOAD }, nil, {
      ["a.json"] = doing(steps, FLAG), ["b.json"] = doing({ show "mark.x" }, FLAG) })
  end
  play(journey { set("flag", "mark"), SAVE, go "b.json" }):logs("[1] 0")
  play(journey { LOAD, set("null", "mark"), go "b.json" }):logs("[1] 0")
  play(journey { LOAD, node("destroy", {}, { target = "flag" }), go "b.json" }):logs("[1] 0")
  play(journey { LOAD, go "b.json" }):logs("[1] 70")
end)

local VISIT = { LOAD, EARN, TELL, SAVE }

test.case("two new games of one name share no saves, with each other or an older one", function()
  local play = player()
  local function new()
    local folder = system.temporary() .. "/My Game"
    weft.call { "new", folder }:exits(0)
    local id = system.read(folder .. "/game.json"):match('"id": "(.-)"')
    return game(PURSE, VISIT, { id = id }), id
  end
  play(game(PURSE, VISIT)):logs("[0] 500 1")
  local alice, id = new()
  play(alice):logs("[0] 500 1")
  play((new())):logs("[0] 500 1")
  play(alice):logs("[0] 1000 1")
  play(game(PURSE, VISIT, { id = id, title = "A Better Name" })):logs("[0] 1500 1")
end)

test.case("every slot from before a game had its id comes along", function()
  local other = { slot = "other" }
  for _, keys in ipairs { { id = "typed.by.hand" },
    { id = "weft-" .. ("0"):rep(24), former_title = "My Game", title = "Renamed" } } do
    local play, data = player()
    play(game(PURSE, { EARN, SAVE, EARN, node("save_game", other) })):logs()
    local before = system.read(data .. FILE)
    play(game(PURSE, VISIT, keys)):logs("[0] 1000 1")
    play(game(PURSE, { node("load_game", other), TELL }, { id = keys.id, title = "Again" }))
      :logs("[0] 1000 1")
    play(game(PURSE, VISIT, keys)):logs("[0] 1500 1")
    test.equal(system.read(data .. FILE), before)
  end
end)

test.case("an id that could name no folder is refused", function()
  for _, id in ipairs { "", 7, ("x"):rep(65) } do
    weft.check(game(PURSE, VISIT, { id = id })):fails("game.json:", '"id" must be a string')
  end
end)

test.case("no command but run reads or writes the player's saves", function()
  local play, data = player()
  play(game(PURSE, { EARN, SAVE })):logs()
  local before = system.read(data .. FILE)
  local folder = game(PURSE, VISIT, nil, {
    ["nodes/n.lua"] = 'weft.load_game() print("coins", weft.var("coins")) weft.save_game()'
      .. ' weft.save_game("other")',
    ["tests/t.lua"] = 'weft.scenario("s", function(t) t:step(2) t:check(true) end)',
    r = "weft recording 1\nlevel a.json\n2 end\n",
  })
  for _, command in ipairs { "check .", "compile .", "test .", "graph .", "edit . --ticks 2",
    "render . -o a.png", "reference .", "schema .", "scenario . --replay r", "pack . -o a.zip",
    "run . --headless --replay r" } do
    test.lacks(play(folder, command):exits(0):reports("coins\t0").stderr, "500")
    test.equal(files_in(data .. "/weft/My Game"), "save.json")
    test.equal(system.read(data .. FILE), before)
  end
end)

test.case("of several saves in one tick the last one stays, and no temporary file does", function()
  local play, data = player()
  play(game(PURSE, { EARN, SAVE, EARN, SAVE, node("save_game", { slot = "b" }), EARN, SAVE }))
    :logs()
  test.equal(files_in(data), "weft/My Game/b.json|weft/My Game/save.json")
  play(game(PURSE, { LOAD, TELL, node("load_game", { slot = "b" }), TELL }))
    :logs("[0] 1500 1", "[0] 1000 1")
end)
