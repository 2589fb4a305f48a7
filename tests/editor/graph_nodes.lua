local editor = require "support.editor"
local graph = require "support.graph"
local test = require "support.test"
local weft = require "support.weft"

local function run(name, arguments) return editor.current.commands:run(name, arguments) end

local function add(user, button, name)
  user.click(button)
  user.type(name)
  user.press("return")
end

local function choose(user, label, option)
  user.click(label)
  user.click(option)
end

local function add_node(user, type_name, from, output)
  local made = run("script.add_node",
    { type = type_name, link = from and { from = from, output = output } or nil })
  user.wait()
  return made
end

local GAME = {
  ["game.json"] = [[{ "format": 1, "level": "levels/a.json",
    "records": { "item": [{ "name": "price", "type": "integer" },
      { "name": "tags", "type": "list", "of": "string" }] },
    "variables": [{ "name": "got", "type": "integer" }, { "name": "worn", "type": "item" },
      { "name": "stock", "type": "list", "of": "item", "value": [{ "price": 9 }] }] }]],
  ["levels/a.json"] = graph.level { graph.entity("hero", {}),
    graph.entity("chest", graph.script("a", { a = graph.null() }, { variables = {
      { name = "loot", type = "list", of = "item", scope = "controller" } } })) },
}

local function start_script(user)
  run("script.open", { owner = editor.current.model:entity("hero") })
  run("script.new")
  user.wait()
end

local function log(user, text, from, output)
  add_node(user, "log", from, output)
  user.click("expression message")
  user.fill("##message", text)
end

editor.case("a node is made of a graph in forms, and is used before it is saved", GAME,
  { function(user)
    user.press("ctrl+2")
    run("script.new_node")
    user.wait()
    user.type("deal")
    user.press("return")
    user.fill("output 1", "dealt")
    user.fill("case 1", "empty")
    choose(user, "type of the value", "integer")
    add(user, "Add setting", "count")
    user.fill("value of count", "5")
    local fire = add_node(user, "fire")
    choose(user, "pick output", "dealt")
    user.click("expression value")
    choose(user, "pick value", "count")
    add_node(user, "finish", fire)
    choose(user, "pick case", "empty")
    start_script(user)
    local deal = add_node(user, "deal")
    test.equal(#editor.current.script_view.session:scene().shapes[deal].outs, 3)
    choose(user, "pick store", "worn.price")
    log(user, "worn.price", deal, "dealt")
    log(user, "'out'", deal, "empty")
    user.press("ctrl+s")
  end }, function(folder) weft.run(folder):logs("[0] 5", "[0] out") end)

editor.case("the list nodes pick their paths, and an item has the form of its list's", GAME,
  { function(user)
    start_script(user)
    local added = add_node(user, "add_item")
    user.click("pick list")
    test.check(user.sees("worn.tags") and not user.sees("got"), user.labels())
    user.click("chest.loot")
    user.click("value")
    test.check(user.sees("cell price"), user.labels())
    user.click("value")
    choose(user, "pick list", "stock")
    user.click("value")
    user.fill("cell price", "2")
    user.click("expression value")
    test.equal(added.settings.value.expr, '{"price": 2}')
    local sorted = add_node(user, "sort", added)
    user.fill("##list", "stock")
    choose(user, "pick by", "price")
    log(user, "stock[0].price", sorted)
    user.press("ctrl+s")
  end }, function(folder) weft.run(folder):logs("[0] 2") end)

editor.case("states are starts, the first is begun in, and their names are picked", GAME,
  { function(user)
    start_script(user)
    local first, second = add_node(user, "state"), add_node(user, "state")
    user.fill("##name", "chase")
    run("script.connect", { from = first, to = second })
    test.contains(editor.current.status, "go_to_state")
    test.equal(editor.current.script_view.session:scene().shapes[second].kind, "root")
    add_node(user, "go_to_state", first)
    choose(user, "pick name", "chase")
    log(user, "state()", second)
    user.press("ctrl+s")
  end }, function(folder) weft.run(folder):logs("[0] chase") end)
