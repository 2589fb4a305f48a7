local editor = require "support.editor"
local graph = require "support.graph"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local script, node, show, expr = graph.script, graph.node, graph.show, graph.expr

local function run(name, arguments) return editor.current.commands:run(name, arguments) end
local function game() return editor.current.game.root end
local function status() return editor.current.status end

local function saved(user, path)
  user.press("ctrl+s")
  return system.read(path)
end

local function still_logs(...)
  local lines = { ... }
  return function(folder) weft.run(folder, "--ticks 3"):logs(table.unpack(lines)) end
end

local SHOP = {
  ["game.json"] = [[{ "format": 1, "level": "levels/a.json",
    "records": {
      "item": [{ "name": "price", "type": "integer" }, { "name": "by", "type": "entity" }],
      "other": [{ "name": "best", "type": "item", "value": { "price": 8 } }] },
    "variables": [{ "name": "i", "type": "integer" }, { "name": "crate", "type": "other" },
      { "name": "bag", "type": "map", "of": "integer", "value": { "price": 1, "i": 2 } },
      { "name": "stock", "type": "list", "of": "item", "value": [{ "price": 5 }] }] }]],
  ["levels/a.json"] = graph.level { graph.entity("clerk", script("a>b>c>d>e>f>g", {
    a = node("add_item", { list = "stock", value = { price = expr "bag['i'] + i", by = "clerk" } }),
    b = graph.expression("stock + [{price: 3}, {'price': [i, 4][1]}]", "stock"),
    c = node("sort", { list = "stock", by = "price" }),
    d = graph.expression("bag['price'] + {price: 6}['price']", "stock[i].price"),
    e = show "stock[i].price + ' ' + stock[2].price + ' ' + stock[0].by.name",
    f = show "crate.best.price + shelf[0][0].price",
    g = node("send", { event = "sold", value = expr "stock[3]" }),
  }, { variables = { { name = "shelf", type = "list", of = { type = "list", of = "item" },
    scope = "controller" } } }), { values = { shelf = { { { price = 1, by = "clerk" } } } } }),
    graph.entity("till", script("a>b", { a = node("event", { name = "sold" }, { target = "clerk" }),
      b = show "event.value.price" })) },
}
local SHOP_LOGS = still_logs("[0] 7 4 clerk", "[0] 9", "[0] 5")

editor.case("a field is renamed in members, literals, paths and `by`, and a map's key is left",
  SHOP,
  SHOP_LOGS, { function(user)
    run("rename.field", { variable = game().records.item[1], name = "by" })
    test.contains(status(), "taken")
    run("rename.field", { variable = game().records.item[1], name = "cost" })
    local text = saved(user, "levels/a.json")
    test.equal(select(2, text:gsub("price", "")), 3)
    test.contains(text, "bag['price'] + {price: 6}['price']")
    test.contains(system.read("game.json"), '{ "price": 1, "i": 2 }')
  end }, SHOP_LOGS)

editor.case("a record, and variables and entities in collections and paths, are renamed", SHOP,
  { function(user)
    run("rename.record", { old = "item", name = "list" })
    test.contains(status(), "There is a type")
    run("rename.record", { old = "item", name = "ware" })
    run("rename.variable", { variable = game().variables[1], name = "at" })
    run("rename.variable", { variable = game().variables[4], name = "goods" })
    run("rename.entity", { entity = editor.current.model:entity("clerk"), name = "ann" })
    local text = saved(user, "levels/a.json")
    for _, old in ipairs { "stock", "clerk", '"item"' } do test.lacks(text, old) end
    test.contains(text, "goods[at].price")
    test.contains(text, "bag['i'] + at")
  end }, still_logs("[0] 7 4 ann", "[0] 9", "[0] 5"))

local function state(name, start) return node("state", { name = name, start = start }) end

editor.case("a state is renamed in its uses, and another entity's of that name is left", {
  ["levels/a.json"] = graph.level {
    graph.entity("guard", script("idle>go chase>ask ask>yes:chase hit>no", {
      idle = state("idle", true), chase = state("chase"),
      go = node("go_to_state", { name = expr "state() == 'chase' ? 'idle' : 'chase'" }),
      ask = node("switch", { value = "state()" }),
      hit = node("event", { name = "poke", state = "chase" }),
    }, { on = {} })),
    graph.entity("dog", script("chase>wait>say>order", { chase = state("chase", true),
      wait = graph.wait(1), say = show "state(guard) == 'chase' && 'chase' == state()",
      order = node("go_to_state", { name = "chase" }, { target = "guard" }),
    }, { on = {} })),
  }, ["game.json"] = { format = 1, level = "levels/a.json" },
}, { function(user)
  local guard, chase = editor.current.model:entity("guard"), nil
  for _, each in ipairs(guard.scripts[1].nodes) do chase = each.id == "chase" and each or chase end
  run("rename.state", { node = chase, name = "idle" })
  test.contains(status(), "taken")
  run("script.open", { owner = guard })
  editor.current.script_view.session:select { [chase] = "nodes" }
  user.wait()
  user.fill("##name", "hunt")
  local text = saved(user, "levels/a.json")
  test.equal(select(2, text:gsub("hunt", "")), 7)
  test.contains(text, [[state(guard) == \"hunt\" && 'chase' == state()]])
end }, still_logs("[0] yes", "[1] true", "[1] yes"))

editor.case("a graph node's name, settings, outputs and cases are renamed in its uses", {
  ["game.json"] = { format = 1, level = "levels/a.json" },
  ["nodes/deal.json"] = [[{ "format": 1,
    "node": { "name": "deal", "settings": [{ "name": "count", "type": "integer" }],
      "outputs": ["dealt"], "cases": ["empty"], "value": "integer" },
    "nodes": [{ "id": "a", "type": "fire",
        "settings": { "output": "dealt", "value": { "expr": "count" } } },
      { "id": "b", "type": "finish", "settings": { "case": "empty" } }],
    "fibers": [{ "from": "a", "to": "b" }] }]],
  ["levels/a.json"] = graph.level { graph.entity("table", script("a>b:dealt a>c:empty", {
    a = node("deal", { count = expr "count + 1" }, { store = "count" }), b = show "count",
  }, { variables = { graph.variable("count", "integer", 2) } })) },
}, { function(user)
  local deal = editor.current.documents:root_of("nodes/deal.json")
  run("rename.variable", { variable = deal.node.settings[1], name = "cards" })
  run("rename.node_type", { graph = deal, name = "wait" })
  test.contains(status(), "There is a node")
  run("rename.node_type", { graph = deal, name = "hand_out" })
  run("rename.port", { graph = deal, noun = "output", index = 1, name = "gave" })
  run("rename.port", { graph = deal, noun = "case", index = 1, name = "none" })
  test.contains(saved(user, "levels/a.json"),
    '"type": "hand_out", "settings": { "cards": { "expr": "count + 1" } }, "store": "count"')
end }, still_logs("[0] 3", "[0] c"))

editor.case("a name follows into the screens that read it, and no further", {
  ["game.json"] = { format = 1, level = "levels/a.json" },
  ["levels/a.json"] = graph.level({ graph.entity("hero",
    script("a", { a = node("push_screen", { level = "levels/hud.json" }) },
      { variables = { graph.variable("gold", "integer", 2, "controller") } })) },
    { variables = { graph.variable("score", "integer", 5) } }),
  ["levels/hud.json"] = graph.level { graph.entity("status",
    script("a", { a = show "score + hero.gold" })) },
  ["levels/b.json"] = graph.level({}, { variables = { graph.variable("score", "integer") } }),
}, { function(user)
  local hero = editor.current.model:entity("hero")
  run("rename.variable", { variable = editor.current.level.root.variables[1], name = "points" })
  run("rename.variable", { variable = hero.scripts[1].variables[1], name = "coins" })
  run("rename.entity", { entity = hero, name = "ann" })
  test.contains(saved(user, "levels/hud.json"), "points + ann.coins")
  test.contains(system.read("levels/b.json"), "score")
end }, still_logs("[1] 7"))

editor.case("a table is declared, shown with its faults, and renamed", {
  ["game.json"] = [[{ "format": 1, "level": "levels/a.json",
    "records": { "item": [{ "name": "price", "type": "integer" }] } }]],
  ["data/items.csv"] = "id,Price\nherb,217\naxe,lots\n",
  ["levels/a.json"] = graph.level { graph.entity("shop",
    script("a", { a = show "items['herb'].price" })) },
}, { function(user)
  user.click("Game")
  user.click("Add table")
  user.type("items")
  user.press("return")
  user.fill("key of items", "id")
  user.click("rows of items")
  test.check(user.sees("herb") and user.sees("217") and not user.sees("Add row"), user.labels())
  test.contains(user.labels(), 'row 3, column "Price"')
  user.fill("name of table items", "wares")
  test.contains(saved(user, "levels/a.json"), "wares['herb'].price")
  system.write("data/items.csv", "id,Price\nherb,3\n")
end }, still_logs("[0] 3"))
