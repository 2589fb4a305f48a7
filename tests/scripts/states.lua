local collections = require "support.collections"
local graph = require "support.graph"
local test = require "support.test"
local weft = require "support.weft"

local node, show, wait, entity = graph.node, graph.show, graph.wait, graph.entity
local play = collections.play

local function state(name, start) return node("state", { name = name, start = start }) end
local function go(name, target) return node("go_to_state", { name = name }, { target = target }) end
local function on(event, within) return node("event", { name = event, state = within }) end

local function machine(chains, nodes, name)
  local script = graph.script(chains, nodes, { name = name })
  script.on = nil
  return script
end

local function sender(ticks, event)
  return graph.script("w>s", { w = wait(ticks),
    s = node("send", { event = event or "poke" }, { target = "it" }) },
    { name = "at" .. ticks })
end

test.case("go_to_state cancels the state, fires its exit, and starts the next", function()
  play(machine("a>in_a>w>go>never a>long>late a>out:exit b>in_b", {
    a = state("a", true), b = state("b"), w = wait(2), long = wait(5), go = go("b"),
    in_a = show("'in ' + state()"), out = show("'out ' + state()"), in_b = show("'in ' + state()"),
  })):logs("[0] in a", "[2] out a", "[2] in b")
end)

test.case("an event node listens only in its state, and not to the event that led there", function()
  play { entity("it", machine("a>in_a b>in_b ea>to_b eb>to_a eb2>w>late", {
    a = state("a", true), b = state("b"), ea = on("poke", "a"), eb = on("poke", "b"),
    eb2 = on("tick", "b"), w = wait(10), to_a = go("a"), to_b = go("b"),
  })), entity("hand", { sender(1), sender(3) }) }:logs("[0] in_a", "[1] in_b", "[3] in_a")
end)

test.case("a run of no state goes on after the change, and an exit may wait", function()
  play { entity("it", machine("a>out:exit>w>left b>in_b e>go>after", {
    a = state("a", true), b = state("b"), e = on("poke"), go = go("b"), w = wait(2),
    in_b = show("initiator.name"), after = show("state()"),
  })), entity("hand", sender(1)) }:logs("[1] out", "[1] hand", "[1] b", "[3] left")
end)

test.case("each entity has its own state, which another may read and change", function()
  local both = machine("a b>say", { a = state("a", true), b = state("b"), say = show("self.name") })
  play { entity("boss", graph.script("go>say", { go = go("b", "y"),
    say = show("state(x) + state(y) + '.' + state()") })), entity("x", both), entity("y", both) }
    :logs("[0] y", "[0] ab.")
end)

test.case("going to the present state starts it again", function()
  play(machine("a>in_a>w>go a>out:exit", { a = state("a", true), w = wait(2), go = go("a") }), nil,
    3)
    :logs("[0] in_a", "[2] out", "[2] in_a")
end)

test.case("a called graph changes the state of its caller, which cancels it", function()
  play(machine("a>call>never b>in_b", { a = state("a", true), b = state("b"),
    call = node("call", { graph = "graphs/g.json" }) }),
    { ["graphs/g.json"] = graph.script("w>go>nor", { w = wait(1), go = go("b") }, { format = 1 }) })
    :logs("[1] in_b")
end)

test.case("states that lead to each other with no wait do not freeze the game", function()
  play { entity("it", machine("a>to_b b>to_a", { a = state("a", true), b = state("b"),
    to_a = go("a"), to_b = go("b") })), entity("clock", graph.script("w>alive", { w = wait(3) })) }
    :warns("changed 10000 times in one tick"):prints("[3] alive")
end)

test.case("check finds a wrong state", function()
  local function refused(chains, nodes, message)
    nodes.a = nodes.a or state("patrol", true)
    weft.check(collections.game(machine(chains, nodes))):fails(message)
  end
  refused("a>go", { go = go("patorl") }, 'no state "patorl"; did you mean "patrol"?')
  refused("a>go", { go = go(graph.expr "time() ? 'patrol' : random(2) ? 'partol' : 'patrol'") },
    'no state "partol"; did you mean "patrol"?')
  refused("a e", { e = on("tick", "chase") }, 'no state "chase"')
  refused("a>is", { is = graph.expression("state() == 'Patrol'") }, 'did you mean "patrol"?')
  refused("a", { a = state("patrol") }, "no state is the first one")
  refused("a b", { b = state("b", true) }, 'only one state can have "start"')
  refused("a b", { b = state("patrol") }, 'duplicate state "patrol"')
  refused("a>b", { b = state("b") }, 'no fiber can enter a "state" node')
end)

test.case("a sequence goes on only when the change of state that it began is done", function()
  collections.play(graph.script("e>both>go:1 both>after:2 a>left:exit b>entered", {
    e = graph.node("event", { name = "tick", ["if"] = "state() == 'a'" }),
      both = graph.node("sequence"),
    a = graph.node("state", { name = "a", start = true }), b = graph.node("state", { name = "b" }),
    go = graph.node("go_to_state", { name = "b" }) }, { on = {} }))
    :logs(collections.at_once("left", "entered", "after"))
end)
