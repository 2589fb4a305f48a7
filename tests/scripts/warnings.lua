-- Each warning of `check`, beside the near misses that it must let pass.
local graph = require "support.graph"
local probes = require "support.probes"
local test = require "support.test"

-- An id says what its node is.
local KINDS = {
  ask = graph.expression("random(2)"), wait = graph.wait(1), pulse = probes.pulse(2, 1),
  set = graph.expression("n + 1", "n"), get = graph.show("n"), other = graph.expression("1", "m"),
  first = graph.node("first"), pick = probes.pick("red"), destroy = graph.node("destroy"),
  kill = graph.node("destroy", nil, { target = "initiator" }),
  event = graph.node("event", { name = "activate" }),
  overlapping = graph.node("repeat", { times = 2 }),
  serial = graph.node("repeat", { times = 2, wait = true }),
}

local function check(chains)
  local nodes = {}
  for id in pairs(select(2, graph.fibers(chains))) do nodes[id] = KINDS[id:match("^%a+")] end
  return probes.check(graph.script(chains, nodes,
    { variables = { graph.variable("n", "integer"), graph.variable("m", "integer") } }))
end

local function warning(words, hits, misses)
  for _, chains in ipairs(hits) do
    test.case(("%s: %s"):format(words, chains), function()
      check(chains):warns(words, 'entity "it", script "main", node "', "; "):prints()
    end)
  end
  for _, chains in ipairs(misses) do
    test.case(("no %s: %s"):format(words, chains), function() check(chains):logs() end)
  end
end

warning("dead code", { "a>b>a", "go x>x", "go>end a>b>a b>end" },
  { "go>a>wait>a", "event>a>wait>a" })

warning("enter this loop at two nodes",
  { "go>a>b>ask>a?true go>b", "x>a>wait>b>a y>b", "go>wait1>a>b>wait3>a go>wait2>b" },
  { "ask1>a?true>b>ask2>a?true ask1>b?false", "go>x>a>b>ask>a?true go>y>a",
    "pick>a:red>b>wait>a pick>b:blue", "event1>a>b>wait>a event2>b" })

warning("passes double",
  { "go>top>wait1>top top>wait2>top", "go>top>fork>wait1>top fork>wait2>ask>top?true",
    "go>top>wait>a>top wait>top" },
  { "go>top>wait1>both>top top>wait2>both", "go>ask>wait1?true>ask ask>wait2?false>ask",
    "go>top>wait1>top top>wait2>a>wait2", "go>pick>wait1:red>pick pick>wait2:blue>pick",
    "go>top>wait1>first>top top>wait2>first" })

warning("is not closed",
  { "go>top>wait>ask>top?true top>side>both ask>both?false", "pulse>side:step>both pulse>both",
    "go>pulse>both:step go>wait>both", "go>top>wait>top top>side>both go>both",
    "overlapping>wait:each>both overlapping>a:each>both", "serial>wait:each>both serial>both",
    "go>serial>a:each>both go>wait>both" },
  { "serial>wait:each>both serial>a:each>both serial>done",
    "go>top>wait>ask>top?true top>side>x>both side>y>both ask>done?false",
    "pulse>side:step>x>both side>y>both pulse>done", "go>top>ask>top?true ask>both?false go>both",
    "go>top>wait>top top>side>x>ask>x?true", "pulse>side:step>wait>side",
    "go>top>ask1>done?true ask1>wait?false>ask2>done?true ask2>top?false" })

warning("race on variable \"n\"",
  { "go>set1 go>set2", "go>set go>get", "set get", "go>a>set>both go>b>get>both",
    "ask>set?true ask>get", "go>wait1>set1 go>wait2>set2", "go>wait1>set>both go>wait2>get>both" },
  { "go>set1>set2", "go>get1 go>get2", "go>set go>other", "ask>set?true ask>get?false",
    "go>set>both>get go>a>both", "set>get1 set>get2", "event1>set1 event2>set2",
    "go>set>get go>get",
    "go>set go>wait>get", "go>wait1>set go>wait2>wait3>get", "go>a>wait>both>set a>both go>get",
    "pick>set:red pick>get:blue", "go>wait1>set1>wait2>set2 go>a" })

warning("destroys self",
  { "destroy>wait", "destroy>a>b>pulse", "go>ask>destroy?true>wait ask>wait?false",
    "go>wait>ask>wait?false ask>destroy?true>wait" },
  { "wait>destroy>a", "kill>wait", "ask>destroy?true ask>wait?false" })

test.case("a graph that is warned of still runs, and dead code does not", function()
  probes.run(graph.script "go>end a>b>a b>end"):warns("dead code"):prints("[0] go", "[0] end")
end)

test.case("a script that nothing starts is dead code", function()
  probes.check(graph.script("a>b", nil, { on = {} })):warns("dead code", '"on"')
end)
