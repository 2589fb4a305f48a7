local collections = require "support.collections"
local graph = require "support.graph"
local test = require "support.test"
local weft = require "support.weft"

local node, script, show, wait = graph.node, graph.script, graph.show, graph.wait
local play, at_once = collections.play, collections.at_once

local VARIABLES = { variables = { graph.variable("v", "string"), graph.variable("i", "integer"),
  graph.variable("j", "integer"), graph.variable("who", "entity") } }

local function each(items, settings)
  settings = settings or {}
  settings.items = items
  return node("for_each", settings, { store = "v" })
end

local function repeats(times, store, waits)
  return node("repeat", { times = times, wait = waits }, { store = store })
end

test.case("for_each takes a list as it was, or a map's keys, and is false for none", function()
  local function visits(items, body)
    return play(script("n>say:each>body n>yes?true n>no?false",
      { n = each(items), say = show("v"), body = body or graph.null() }, VARIABLES))
  end
  visits("deck", node("add_item", { list = "deck", value = "x" }))
    :logs(at_once("ace", "two", "ten", "yes"))
  visits("bag", node("remove_key", { map = "bag", key = "coin" }))
    :logs(at_once("herb", "coin", "yes"))
  visits("[false, true]"):logs(at_once("false", "true", "yes"))
  visits({ 1, 2.5, 3 }):logs(at_once("1", "2.5", "3", "yes"))
  visits("[]"):logs("[0] no")
  visits("event.value"):logs("[0] no")
end)

test.case("passes that overlap each keep their own item", function()
  play(script("n>w:each>say n>done", { n = each("deck"), w = wait(2), say = show("v") }, VARIABLES))
    :logs("[0] done", "[2] ace", "[2] two", "[2] ten")
  play { graph.entity("a", nil, { tags = { "t" } }), graph.entity("b", script("n>w:each>say", {
    n = node("for_each", { tag = "t" }, { store = "who" }), w = wait(1), say = show("who.name"),
  }, VARIABLES), { tags = { "t" } }) }:logs("[1] a", "[1] b")
end)

test.case("nested passes, and their forks and joins, see the right copies", function()
  play(script("a>b:each b>fork:each>x>join fork>y>join>say", {
    a = repeats(2, "i"), b = repeats(2, "j"), fork = graph.null(), x = wait(1), y = wait(2),
    join = graph.expression("j + 10 * i", "j"), say = show("j"),
  }, VARIABLES)):logs("[2] 11", "[2] 12", "[2] 21", "[2] 22")
  play(script("a>b:each b>w:each>say",
    { a = repeats(2, "i"), b = repeats(2, "j", true), w = wait(1),
    say = show("i + ' ' + j") }, VARIABLES)):logs("[1] 1 1", "[1] 2 1", "[2] 1 2", "[2] 2 2")
end)

test.case("with wait, a pass ends with its last branch before the next begins", function()
  play(script("n>fork:each>short>say fork>long n>done", { n = each("deck", { wait = true }),
    fork = graph.null(), short = wait(1), long = wait(3), say = show("v") }, VARIABLES))
    :logs("[1] ace", "[4] two", "[7] ten", "[9] done")
  play(script("n>w:each>say n>done", { n = repeats(2, "i", true), w = wait(2), say = show("i") },
    VARIABLES))
    :logs("[2] 1", "[4] 2", "[4] done")
end)

test.case("first cancels a waiting loop with its pass", function()
  play(script("go>n>w:each>say n>f go>limit>f>over", { go = graph.null(), n = repeats(9, "i", true),
    w = wait(2), say = show("i"), limit = wait(5), f = node("first") }, VARIABLES))
    :logs("[2] 1", "[4] 2", "[5] over")
end)

test.case("a loop that never waits is a Lua for, and still has the budget of a tick", function()
  local game = collections.game(script("a>b:each b>test:each>add?true>skip test>skip?false a>say", {
    a = repeats(150, "i"), b = repeats(100, "j"), test = graph.expression("j % 2"),
    add = node("add_item", { list = "board[1]", value = graph.expr "i" }), skip = graph.null(),
    say = show("sum(board[1]) + ' ' + i"),
  }, VARIABLES))
  weft.compile(game):shows("for i = 1, times do")
  weft.run(game):warns("limit of 10000 looping fibers"):prints("[1] 566253 150")
end)

test.case("a loop on a link makes every pass for each of its entities", function()
  local function passes(waits)
    local loop = node("repeat", { wait = waits }, { store = "i", target = "pals" })
    return play { graph.entity("a"), graph.entity("b"), graph.entity("it",
      script("n>w:each>say", { n = loop, w = wait(1), say = show("i") }, VARIABLES),
      { links = { pals = { "a", "b" } } }) }
  end
  passes(true):logs("[1] 1", "[1] 1", "[2] 2", "[2] 2")
  passes(false):logs_in_any_order("[1] 1", "[1] 1", "[1] 2", "[1] 2")
end)

test.case("passes that two linked entities begin together each have their own item", function()
  local loop = node("for_each", { link = "near" }, { store = "who", target = "pals" })
  play { graph.entity("a", nil, { links = { near = "b" } }),
    graph.entity("b", nil, { links = { near = "a" } }),
    graph.entity("it", script("n>say:each", { n = loop, say = show("who.name") }, VARIABLES),
      { links = { pals = { "a", "b" } } }) }:logs("[0] b", "[0] a")
end)

test.case("a join waits for a loop that has paused", function()
  play(script("go>n>j go>other>j n>body:each", { go = graph.null(), n = repeats(15000, "i"),
    body = graph.null(), other = graph.null(), j = show("i") }, VARIABLES))
    :warns("limit of 10000"):prints("[1] 15000")
end)

test.case("a loop that fills a list leaves other copies alone, and meets the limit", function()
  local function fills(times)
    return play(script("keep>n>say n>add:each", {
      keep = graph.expression("list", "board[0]"), n = repeats(times, "i"),
      add = node("add_item", { list = "list", value = graph.expr "i" }),
      say = show("length(list) + ' ' + list[length(list) - 1] + board[0]"),
    }, { variables = { graph.variable("i", "integer"),
      collections.list("list", "integer", { 0 }) } }),
      nil, 101)
  end
  fills(999999):warns("limit of 10000"):prints("[99] 1000000 999999[0]")
  fills(1000000):fails('"list" would pass the limit of 1000000 items')
end)
