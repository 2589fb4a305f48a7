-- Fibers, outputs, cases, side inputs, joins and `first`. tests/properties has the four laws.
local graph = require "support.graph"
local probes = require "support.probes"
local test = require "support.test"

local expression, script, wait = graph.expression, graph.script, graph.wait
local hold, pulse, run = probes.hold, probes.pulse, probes.run

local FIRST = graph.node("first")
local COUNTER = { variables = { graph.variable("n", "integer", 0) } }

-- For graphs that `check` warns of, which must still run by the rule.
local function prints(result, ...) result:exits(0):prints(...) end

test.case("a fiber is followed always, or by the result", function()
  local chains = "ask>always ask>yes?true ask>no?false"
  for _, row in ipairs {
    { expression("2"), "yes" }, { expression("0"), "no" }, { graph.null(), "yes" },
    { probes.lua "return nil", "yes" }, { probes.lua "return false", "no" },
  } do
    run(script(chains, { ask = row[1] })):logs_in_any_order("[0] always", "[0] " .. row[2])
  end
end)

test.case("fibers from one node run in parallel", function()
  run(script("a>slow>b a>quick>c", { slow = wait(5), quick = wait(2) }))
    :logs("[0] a", "[2] c", "[5] b")
end)

test.case("cases are exclusive, and a join after them runs once", function()
  local chains = "ask>r:red>done ask>b:blue>pause>done"
  run(script(chains, { ask = probes.pick("red"), pause = wait(2) })):logs("[0] r", "[0] done")
  run(script(chains, { ask = probes.pick("blue"), pause = wait(2) })):logs("[0] b", "[2] done")
end)

test.case("a case that the node does not declare is an error", function()
  run(script("ask>r:red", { ask = probes.pick("green") })):fails('node "ask"', "green"):prints()
end)

test.case("an output fires while its node runs", function()
  run(script("p>step:step p>done", { p = pulse(2, 3) })):logs("[0] step", "[3] step", "[6] done")
end)

test.case("a closed branch off an output runs in full every time, with joins of its own", function()
  run(script("p>fork:step p>done fork>slow>both fork>quick>both",
    { p = pulse(3, 1), fork = graph.null(), slow = wait(10), quick = wait(5) }))
    :logs("[3] done", "[10] both", "[11] both", "[12] both")
end)

test.case("a closed branch off a loop runs in full every time", function()
  run(script("go>count>pause>more>count?true more>done?false count>fork>slow>both fork>both", {
    go = graph.null(), count = expression("n + 1", "n"), pause = wait(1),
    more = expression("n < 3"),
    fork = graph.null(), slow = wait(10),
  }, COUNTER)):logs("[3] done", "[10] both", "[11] both", "[12] both")
end)

test.case("passes that overlap at a waiting join merge", function()
  prints(run(script("go>p>both:step go>slow>both", { p = pulse(3, 1), slow = wait(10) })),
    "[0] go", "[10] both")
end)

test.case("a side input acts without starting its node, which is still a root", function()
  run(graph.level { graph.entity("it", {
    script("latch>yes?true latch>no?false pause>latch@open",
      { latch = probes.latch(), pause = wait(1) }, { on = { "go" } }),
    probes.director("target:send('go') ctx:wait(2 / 60) target:send('go')", { name = "director" }),
  }) }):logs("[0] no", "[2] yes")
end)

test.case("a side input counts for no join", function()
  run(script("go>latch>yes?true latch>no?false go>slow>latch@open",
    { latch = probes.latch(), slow = wait(5) })):logs("[0] go", "[0] no")
end)

test.case("a side input may depend on a result, a case or an output", function()
  for _, row in ipairs {
    { expression("1"), "?true", "yes" }, { expression("0"), "?true", "no" },
    { probes.pick("red"), ":red", "yes" }, { probes.pick("blue"), ":red", "no" },
    { pulse(1, 0), ":step", "yes" }, { pulse(0, 0), ":step", "no" },
  } do
    run(script(("ask>latch%s@open ask>latch>yes?true latch>no?false"):format(row[2]),
      { ask = row[1], latch = probes.latch() })):logs("[0] " .. row[3])
  end
end)

test.case("two fibers with the same ends are an error, unless an output differs", function()
  probes.check(script("a>b?true a>b?false")):fails("duplicate fiber", 'node "a"')
  run(script("ask>b:red ask>b:blue", { ask = probes.pick("blue") })):logs("[0] b")
end)

test.case("a join does not wait for a fiber that can no longer be live", function()
  run(script("go>ask>slow?true>both go>quick>both",
    { ask = expression("false"), slow = wait(9), quick = wait(2) })):logs("[0] go", "[2] both")
end)

test.case("a join waits until a fiber is known to be dead", function()
  run(script("go>slow>ask>both?true go>both", { ask = expression("false"), slow = wait(9) }))
    :logs("[0] go", "[9] both")
end)

test.case("a join with no live fiber is skipped, with what follows it", function()
  run(script("x>both?true y>both?true both>after>last y>last",
    { x = expression("0"), y = expression("0") })):logs("[0] last")
end)

test.case("a join resets for each pass of a loop", function()
  run(script("go>top>slow>both top>quick>both>count>top?true", {
    go = graph.null(), top = graph.null(), slow = wait(3), quick = wait(1),
    count = expression("(n + 1) % 3", "n"),
  }, COUNTER)):logs("[3] both", "[6] both", "[9] both")
end)

test.case("a looping fiber goes after all else that can run", function()
  run(script("go>a>count>a?true count>y>z", {
    go = graph.null(), count = expression("(n + 1) % 2", "n"),
  }, COUNTER)):logs("[0] a", "[0] y", "[0] z", "[0] a", "[0] y", "[0] z")
end)

test.case("a node may loop to itself", function()
  run(script("go>count>count?true count>say?false", {
    go = graph.null(), count = expression("(n + 1) % 50", "n"), say = graph.show("n"),
  }, COUNTER)):logs("[0] 0")
end)

test.case("joins that wait only for each other start nearest the root first", function()
  prints(run(script("go>a>b>count>a?true go>b", { count = expression("(n + 1) % 2", "n") },
    COUNTER)), "[0] go", "[0] a", "[0] b", "[0] a", "[0] b")
end)

test.case("first starts on its first live fiber, and cancels the rest", function()
  run(script("go>quick>won>done go>slow>late>won",
    { quick = hold("quick", 2), slow = hold("slow", 9), won = FIRST }))
    :logs("[0] go", "[2] quick ended", "[2] slow cancelled", "[2] done")
end)

test.case("first goes on waiting after a dead fiber", function()
  run(script("go>quick>won?false>done go>slow>won",
    { quick = wait(2), slow = wait(9), won = FIRST })):logs("[0] go", "[9] done")
end)

test.case("first starts once when two fibers arrive together", function()
  run(script("a>won>done b>won", { a = wait(2), b = wait(2), won = FIRST })):logs("[2] done")
  run(script("a>won>done b>won", { a = graph.null(), b = graph.null(), won = FIRST }))
    :logs("[0] done")
end)

test.case("first leaves alone what is not between it and its fork", function()
  run(script("go>aside go>fork>quick>won>done fork>slow>won fork>beside", {
    go = graph.null(), fork = graph.null(), aside = hold("aside", 5), beside = hold("beside", 6),
    quick = wait(2), slow = hold("slow", 9), won = FIRST,
  })):logs("[2] slow cancelled", "[2] done", "[5] aside ended", "[6] beside ended")
end)

test.case("first cancels a loop, a join and a node that fires", function()
  local function race(chains, nodes)
    nodes.go, nodes.timeout, nodes.won = graph.null(), wait(5), FIRST
    return run(script("go>timeout>won>done " .. chains, nodes), "--ticks 30")
  end
  race("go>lap>pause>lap?true pause>won?false", { pause = wait(2) })
    :logs("[0] lap", "[2] lap", "[4] lap", "[5] done")
  race("go>a>both>won go>b>both", { a = wait(1), b = wait(9) }):logs("[5] done")
  race("go>p>won p>step:step", { p = pulse(9, 3) }):logs("[0] step", "[3] step", "[5] done")
end)

test.case("first races anew on each pass of a loop", function()
  run(script("go>top>a>won top>b>won>count>top?true", {
    go = graph.null(), top = graph.null(), won = FIRST, count = expression("(n + 1) % 2", "n"),
    a = hold("a", 3), b = graph.node("wait", { seconds = graph.expr("n ? 1 : 0") }),
  }, COUNTER)):logs("[1] a cancelled", "[4] a ended")
end)

test.case("one first inside another", function()
  run(script("go>fork>a>inner fork>b>inner>c>outer go>d>outer>done", {
    go = graph.null(), fork = graph.null(), inner = FIRST, outer = FIRST,
    a = wait(1), b = hold("b", 9), c = hold("c", 9), d = wait(4),
  })):logs("[1] b cancelled", "[4] c cancelled", "[4] done")
end)

test.case("a join after first does not wait for what was cancelled", function()
  run(script("go>quick>won>both go>slow>won slow>both",
    { go = graph.null(), quick = wait(2), slow = wait(9), won = FIRST })):logs("[2] both")
end)

test.case("first cancels only its own run", function()
  local race = script("quick>won slow>won>done",
    { quick = wait(3), slow = hold("slow", 9), won = FIRST }, { on = { "go" } })
  run(graph.level { graph.entity("it", { race,
    probes.director("target:send('go') ctx:wait(0) target:send('go')", { name = "director" }) }) })
    :logs("[3] slow cancelled", "[3] done", "[4] slow cancelled", "[4] done")
end)

test.case("a to-be-closed variable cannot wait", function()
  run(script("quick>won slow>won>done", { quick = wait(1), won = FIRST, slow = probes.lua [[
    local _ <close> = setmetatable({}, { __close = function() ctx:wait(1) ctx:log("never") end })
    ctx:wait(9)]] })):fails('node "slow"', "cannot wait"):prints("[1] done")
end)

test.case("the order of branches does not depend on the file or the canvas", function()
  local fan = script("go>a>e go>b>e go>c go>d>f r>s")
  local expected = run(fan):succeeds().stdout
  for _, list in ipairs { fan.nodes, fan.fibers } do
    for i = 1, #list // 2 do list[i], list[#list + 1 - i] = list[#list + 1 - i], list[i] end
  end
  for i, node in ipairs(fan.nodes) do node.at = { i * 40, -i } end
  test.equal(run(fan):succeeds().stdout, expected)
end)
