local graph = require "support.graph"
local saves = require "support.saves"
local system = require "support.system"
local test = require "support.test"

local node, entity, show, set = graph.node, graph.entity, graph.show, graph.expression
local doing, game, player = saves.doing, saves.game, saves.player

local SAVE, LOAD = node("save_game"), node("load_game")
local FILE = "/weft/My Game/save.json"

local function declared(name, type, of, value)
  return { name = name, type = type, of = of, value = value }
end

local function add(list, value)
  return node("add_item", { list = list, value = graph.expr(value) })
end

local function with_item(...) return { records = { item = { ... } } } end
local TITLE, PRICE = declared("title", "string"), declared("price", "integer", nil, 1)

test.case("lists, maps and records come back nested and in order, saved or kept", function()
  for _, keep in ipairs { false, true } do
    local play, records = player(), with_item(TITLE, PRICE, declared("at", "list", "vector"))
    local variables = { declared("values", "map", "integer"), declared("worn", "item"),
      declared("nodes", "map", { type = "list", of = "item" }), declared("three", "list", "float") }
    for _, variable in ipairs(variables) do variable.keep = keep end
    local tell = show "values + ' ' + nodes + ' ' + three"
    local told =
      "[0] {z: 1, name: 2, a: 3} {b: [{title: Axe, price: 1, at: [(1, 2, 0)]}]} [1, 2, 3]"
    play(game(variables, { set("1", 'values["z"]'), set("2", 'values["name"]'),
      set("3", 'values["a"]'), set("'Axe'", "worn.title"), add("worn.at", "vector(1, 2)"),
      add('nodes["b"]', "worn"), set("[1, 2, 3]", "three"), SAVE, tell }, records)):logs(told)
    play(game(variables, { LOAD, node("save_game", { variables = "worn" }), tell }, records))
      :logs(told)
    play(game(variables, { LOAD, tell }, records)):logs(told)
  end
end)

test.case("NaN, infinity and bytes that are not text are saved inside them", function()
  local play = player()
  local variables = { declared("odd", "map", { type = "list", of = "float" }),
    declared("words", "list", "string") }
  local files = { ["nodes/n.lua"] = [[
    weft.node { name = "fill", run = function()
      weft.set_var("odd", { ["\xFF"] = { 0 / 0, -1 / 0 }, bytes = { 1 / 0 } })
      weft.set_var("words", { "\xA9!", "nan" })
    end }
    weft.node { name = "verify", run = function()
      local odd, words = weft.var("odd"), weft.var("words")
      weft.log(odd["\xFF"][1] ~= odd["\xFF"][1] and odd["\xFF"][2] == -1 / 0 and
        odd.bytes[1] == 1 / 0 and words[1] == "\xA9!" and words[2] == "nan")
    end }]] }
  play(game(variables, { node "fill", SAVE }, nil, files)):logs()
  play(game(variables, { LOAD, node "verify" }, nil, files)):logs("[0] true")
end)

test.case("an untouched list follows a patched default, and one changed back does not", function()
  local play = player()
  local function version(n)
    return { declared("a", "list", "integer", { n }), declared("b", "list", "integer", { n }),
      declared("c", "list", "integer", { n }) }
  end
  play(game(version(1), { graph.wait(2), set("5", "b[0]"), set("1", "c[0]"), graph.wait(1),
    set("1", "b[0]"), SAVE })):logs()
  play(game(version(2), { LOAD, show "a + b + c" })):logs("[0] [2, 1, 2]")
end)

test.case("a kept collection is saved again when it is changed in place", function()
  local play, scores = player(), { declared("scores", "list", { type = "list", of = "integer" }) }
  scores[1].keep = true
  play(game(scores, { add("scores", "[1]"), graph.wait(2), add("scores[0]", "2"), graph.wait(2),
    set("3", "scores[0][0]") })):logs()
  play(game(scores, { show "scores" })):logs("[0] [[3, 2]]")
end)

local BAG = { declared("bag", "list", "item"), declared("worn", "item") }

local function saved_bag()
  local play, data = player()
  play(game(BAG, { set("'Axe'", "worn.title"), set("7", "worn.price"), add("bag", "worn"), SAVE },
    with_item(TITLE, PRICE))):logs()
  return play, data, system.read(data .. FILE)
end

test.case("a record that gains a field loads with its starting value", function()
  local play, data = saved_bag()
  play(game(BAG, { LOAD, show "bag", SAVE }, with_item(declared("new", "float", nil, 0.5), PRICE,
    TITLE)))
    :logs("[0] [{new: 0.5, price: 7, title: Axe}]")
  test.equal(saves.files_in(data), FILE:sub(2))
end)

test.case("a field that is gone, or no longer fits, stays in a file kept aside", function()
  local play, data, text = saved_bag()
  play(game(BAG, { LOAD, show "bag" }, with_item(PRICE))):logs("[0] [{price: 7}]")
  play(game(BAG, { LOAD, SAVE }, with_item(PRICE))):warns("save.json.kept-1")
  test.equal(system.read(data .. FILE .. ".kept-1"), text)
  play, data = saved_bag()
  play(game(BAG, { LOAD, show "bag", SAVE }, with_item(declared("title", "color"),
    declared("price", "string"))))
    :warns('the field "title" in "bag" takes its starting value: the game has it as a color')
    :prints("[0] [{title: (0, 0, 0, 0), price: 7}]")
  test.equal(system.read(data .. FILE .. ".kept-1"), text)
end)

test.case("items are converted to a new type, or their variable is left out", function()
  local play, data = player()
  local function version(of) return { declared("a", "list", of), declared("b", "map", of) } end
  play(game(version "string", { set("['1', 'sword']", "a"), set("'2.5'", 'b["k"]'), SAVE })):logs()
  local text = system.read(data .. FILE)
  play(game(version "float", { LOAD, show "a + ' ' + b", SAVE }))
    :warns('"a" is not loaded: the game has it as a list of floats'):prints("[0] [] {k: 2.5}")
  test.equal(system.read(data .. FILE .. ".kept-1"), text)
end)

test.case("entities in a list are known by name, wherever they have been moved", function()
  local play, party = player(), { declared("party", "list", "entity") }
  local both = { entity("ann"), entity("bob") }
  local function onward(level) return node("change_level", { level = level }) end
  play(game(party, {}, nil, {
    ["a.json"] = doing({ set("[find('ann'), null, find('bob')]", "party"), onward "b.json" }, both),
    ["b.json"] = doing { SAVE } })):logs()
  play(game(party, {}, nil, {
    ["a.json"] = doing { LOAD, show "party[0] == null",
      set("[party[2], party[0], party[1]]", "party"), SAVE, onward "b.json" },
    ["b.json"] = doing({ show "party[0] + ' ' + (party[1] == null)", onward "c.json" },
      { both[2] }),
    ["c.json"] = doing({ show "party[0] + ' ' + party[1] + ' ' + (party[2] == null)" }, both),
  })):logs("[0] true", "[1] bob true", "[2] bob ann true")
  play(game(party, {}, nil, { ["a.json"] = doing({ LOAD, show "party[0] + ' ' + party[1]" },
    both) }))
    :logs("[0] bob ann")
end)

test.case("a collection too large to save is refused, and the old save stays", function()
  local play, data = player()
  local variables = { declared("row", "list", "integer", { 1 }),
    declared("grid", "list", { type = "list", of = "integer" }) }
  play(game(variables, { SAVE })):logs()
  local text, steps = system.read(data .. FILE), {}
  for i = 1, 17 do steps[i] = set("row + row", "row") end
  steps[#steps + 1] = set("[row]", "grid")
  for _ = 1, 10 do steps[#steps + 1] = set("grid + grid", "grid") end
  steps[#steps + 1] = SAVE
  play(game(variables, steps)):warns("larger than the limit")
  test.equal(system.read(data .. FILE), text)
end)
