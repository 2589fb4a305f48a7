local collections = require "support.collections"
local graph = require "support.graph"
local test = require "support.test"
local weft = require "support.weft"

local node, script, show, wait, entity = graph.node, graph.script, graph.show, graph.wait,
  graph.entity
local expr, play, at_once = graph.expr, collections.play, collections.at_once

local function declared(declaration, chains, nodes, variables)
  local made = script(chains, nodes, { format = 1, node = declaration, variables = variables })
  made.on, made.name = nil, nil
  return made
end

local V = { variables = { graph.variable("v", "string") } }

local function deal(pause)
  return declared({ name = "deal", outputs = { "dealt" }, cases = { "empty" }, value = "string",
    settings = { { name = "count", type = "integer", default = 2, min = 1 } } },
    "r>take:each>fire?true>pause take>out?false r>done", {
      r = node("repeat", { times = expr "count", wait = true }),
      take = node("take_item", { list = "deck" }, { store = "card" }),
      fire = node("fire", { output = "dealt", value = expr "card" }), pause = pause or graph.null(),
      out = node("finish", { case = "empty" }), done = node("finish", { value = "all" }),
    }, { graph.variable("card", "string") })
end

test.case("a graph node has settings, outputs, cases and a value", function()
  local function dealt(settings, pause)
    return play(script("n>say:dealt n>none:empty n>last",
      { n = node("deal", settings, { store = "v" }),
      say = show("v + length(deck)"), last = show("'then ' + v") }, V),
        { ["graphs/deal.json"] = deal(pause) })
  end
  dealt():logs(at_once("ace2", "two1", "then all"))
  dealt({ count = 4 }, wait(1)):logs_in_any_order("[0] ace2", "[1] two1", "[2] ten0", "[3] none",
    "[3] then ten")
  dealt({ count = expr "length(piles)" }):fails('"count" must be at least 1')
end)

test.case("passes from a graph node's output keep their own value", function()
  play(script("n>w:dealt>say", { n = node("deal", nil, { store = "v" }), w = wait(1),
    say = show("v") }, V),
    { ["graphs/sub/deal.json"] = deal() }):logs("[1] ace", "[1] two")
end)

test.case("a graph node ends in its turn, before the next entity hears the same event", function()
  local ticker = script("n>say:dealt n>done",
    { n = node("deal", { count = 1 }), say = show("self.name") },
    { on = { "tick" } })
  play({ entity("a", ticker), entity("b", ticker) }, { ["graphs/deal.json"] = deal() }, 1)
    :logs(at_once("a", "done", "b", "done"))
end)

local PAY = declared({ name = "pay",
  settings = { { name = "coins", type = "list", of = "integer" } } },
  "add>w>say", { add = graph.expression("gold + sum(coins)", "gold"), w = wait(2),
    say = show("self.name + self.gold") }, { graph.variable("gold", "integer", nil, "controller") })

local function purse(name, gold)
  return entity(name, script("", nil,
    { variables = { graph.variable("gold", "integer", gold, "controller") } }))
end

test.case("self is the node's target, each of them, and the node ends false without one", function()
  local function pays(target, ...)
    return play({ entity("it", script("n>yes?true n>no?false",
      { n = node("pay", { coins = { 1, 2 } }, { target = target }) }),
      { links = { both = { "a", "b" } } }), purse("a", 10), purse("b", 20), entity("poor"), ... },
      { ["graphs/pay.json"] = PAY })
  end
  pays(nil):logs("[2] it3", "[2] yes")
  pays("both"):logs("[2] a13", "[2] b23", "[2] yes")
  pays("a", entity("end", script("w>d",
    { w = wait(1), d = node("destroy", nil, { target = "a" }) }))):logs("[1] no")
  pays("poor"):fails('needs its target to have the Controller variable "gold"')
end)

test.case("graph nodes nest, and each use remembers for itself", function()
  local files = {
    ["graphs/deal.json"] = deal(),
    ["graphs/first_deal.json"] = declared({ name = "first_deal", outputs = { "card" } },
      "once>d?true>f:dealt", { once = node("once"),
        d = node("deal", { count = 1 }, { store = "v" }),
        f = node("fire", { output = "card", value = expr "upper(v)" }) }, V.variables),
  }
  play(script("r>a:each>b a>x:card b>y:card",
    { r = node("repeat"), a = node("first_deal", nil, { store = "v" }),
    b = node("first_deal", nil, { store = "v" }), x = show("v"), y = show("v") }, V), files)
    :logs(at_once("ACE", "TWO"))
end)

test.case("a graph node that never stops firing or calling itself meets a limit", function()
  local function runs(chains, nodes)
    return play(script("n>x:out", { n = node("g"), x = graph.null() }),
      { ["graphs/g.json"] = declared({ name = "g", outputs = { "out" } }, chains, nodes) }, 2)
  end
  runs("a>f>f", { a = graph.null(), f = node("fire", { output = "out" }) }):warns("limit of 10000")
  runs("a", { a = node("g") }):fails("limit of 64 deep")
end)

test.case("check holds a graph node and its uses to the declaration", function()
  local function refused(use, files, message)
    files["graphs/deal.json"] = deal()
    weft.check(collections.game(use, files)):fails(message)
  end
  local function lone(inner, declaration)
    return { ["graphs/g.json"] = declared(declaration or
      { name = "g", outputs = { "out" }, value = "point" }, "n", { n = inner }) }
  end
  local nothing = script("x")
  refused(script("n>x:delt", { n = node("deal") }), {}, 'did you mean "dealt"?')
  refused(script("n", { n = node("deal", { count = "many" }) }), {}, '"count" must be an integer')
  refused(script("n", { n = node("fire", { output = "a" }) }), {},
    'only a graph file that declares a "node"')
  refused(nothing, lone(node("fire", { output = "otu" })),
    'declares no output "otu"; did you mean "out"?')
  refused(nothing, lone(node("finish", { case = "x" })), 'declares no case "x"')
  refused(nothing, lone(node("finish", { value = expr "deck" })),
    "cannot convert a list of strings to a point")
  refused(nothing, lone(graph.null(), { name = "deal" }),
    'node "deal" is already declared, at graphs/deal.json')
  refused({ entity("it", { { graph = "graphs/deal.json" } }) }, {}, "this graph declares a node")
end)

test.case("a fire is no wait to a loop inside the graph, or to one around its node", function()
  local function counter(times)
    local inside = graph.script("loop>tell:each>fired", { fired = graph.null(),
      loop = graph.node("repeat", { times = times }, { store = "k" }),
      tell = graph.node("fire", { output = "out", value = graph.expr "k" }) })
    return { ["graphs/count.json"] = { format = 1, nodes = inside.nodes, fibers = inside.fibers,
      node = { name = "count", outputs = { "out" }, value = "integer" },
      variables = { graph.variable("k", "integer") } } }
  end
  local nodes = { twice = graph.node("repeat"), count = graph.node("count", nil, { store = "i" }),
    say = graph.show("i") }
  local variables = { variables = { graph.variable("i", "integer") } }
  collections.play(graph.script("twice>count:each>say:out count>pass twice>done", nodes, variables),
    counter(2)):logs(collections.at_once("1", "2", "pass", "1", "2", "pass", "done"))
  nodes.twice = graph.null()
  collections.play(graph.script("count>twice:out count>say", nodes, variables), counter(15000))
    :warns("limit of 10000"):shows("] 15000")
end)

test.case("a graph can fire a missing entity", function()
  local inside = graph.script("one>none", {
    one = graph.node("fire", { output = "out", value = graph.expr "self" }),
    none = graph.node("fire", { output = "out", value = graph.expr "null" }) })
  collections.play(graph.script("look>say:out",
    { look = graph.node("look", nil, { store = "who" }), say = graph.show("who == null") },
    { variables = { graph.variable("who", "entity") } }),
    { ["graphs/look.json"] = { format = 1, nodes = inside.nodes, fibers = inside.fibers,
      node = { name = "look", outputs = { "out" }, value = "entity" } } })
    :logs("[0] false", "[0] true")
end)

test.case("a fault in a graph node is reported once, however many use it", function()
  local function user(name) return entity(name, script("n", { n = node("tell") })) end
  local result = weft.check(collections.game({ user "a", user "b", user "c" },
    { ["graphs/tell.json"] = declared({ name = "tell" }, "n", { n = show "dekc" }) }))
  result:fails('entity "a", graph "graphs/tell.json"', 'did you mean "deck"?')
  test.equal(select(2, result.stderr:gsub("error:", "")), 1)
end)
