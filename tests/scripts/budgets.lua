-- A bad script never freezes the game.
local graph = require "support.graph"
local probes = require "support.probes"
local test = require "support.test"
local weft = require "support.weft"

local entity, level, script, variable = graph.entity, graph.level, graph.script, graph.variable
local expression, null, run, show = graph.expression, graph.null, probes.run, graph.show

local COUNTER = { variables = { variable("n", "integer", 0) } }

local function count_of(text, part) return select(2, text:gsub(part, "")) end

test.case("a phase delivers 16 cycles of events, and the rest waits", function()
  -- `spawn` is the first cycle, and a tick has two phases.
  local result = run(script("count>say>more>again?true", {
    count = expression("n + 1", "n"), say = show("n"), more = expression("n < 70"),
    again = graph.node("send", { event = "again" }),
  }, { on = { "spawn", "again" }, variables = { variable("n", "integer", 0, "controller") } }))
  result:succeeds():shows("[0] 32\n[1] 33\n", "[1] 64\n[2] 65\n", "[2] 70\n")
end)

test.case("a chain of events does not hold up tick or a wait", function()
  run(level {
    entity("a", script("again", { again = graph.node("send", { event = "spawn" }) })),
    entity("b", { probes.reporter({ "tick" }, '"tick"'), script("p>done", { p = graph.wait(2) }) }),
  }, "--ticks 3"):logs("[0] tick", "[1] tick", "[2] done", "[2] tick")
end)

-- Each makes `passes` passes, and so follows one looping fiber fewer.
local LOOPS = {
  plain = "go>count>more>count?true more>done?false",
  forked = "go>count>a>more>count?true count>b>more more>done?false",
  ["beside a wait"] = "go>count>more>count?true more>done?false go>pause",
}

for _, name in ipairs { "plain", "forked", "beside a wait" } do
  test.case(("a loop (%s) pauses at 10,000 looping fibers, and warns once"):format(name), function()
    local function loop(passes)
      return run(script(LOOPS[name], {
        go = null(), count = expression("n + 1", "n"), more = expression("n < " .. passes),
        a = name == "forked" and null() or nil, b = name == "forked" and null() or nil,
        pause = name == "beside a wait" and graph.wait(9) or nil,
      }, COUNTER))
    end
    loop(10000):logs("[0] done")
    local result = loop(35000):warns("10000", 'entity "it"', 'script "main"'):prints("[3] done")
    test.equal(count_of(result.stderr, "warning"), 1)
  end)
end

test.case("the count of looping fibers is by the tick", function()
  run(script("go>count>more>count?true more>pause?false>again>count?true again>done?false", {
    go = null(), count = expression("n + 1", "n"), more = expression("n % 9000"),
    pause = graph.wait(1), again = expression("n < 27000"),
  }, COUNTER)):logs("[3] done")
end)

test.case("a fire counts as a looping fiber", function()
  for _, chains in ipairs { "p>done", "p>done p>step:step" } do
    run(script(chains, { p = probes.pulse(25000, 0), step = null() }))
      :warns("10000"):prints("[2] done")
  end
end)

test.case("an endless loop leaves the other runs their ticks", function()
  run(level {
    entity("a", script("go>spin>spin", { go = null(), spin = null() })),
    entity("b", script("pause>done", { pause = graph.wait(2) })),
  }, "--ticks 5"):warns('node "spin"'):prints("[2] done")
end)

test.case("past the budget of a tick, runs take turns", function()
  -- 300 runs want 3,000,000 looping fibers a tick.
  local spin = script("go>mine>all>mine", {
    go = null(), mine = expression("mine + 1", "mine"), all = expression("all + 1", "all"),
  }, { variables = { variable("mine", "integer", 0, "controller") } })
  local entities = {}
  for i = 1, 300 do entities[i] = { template = "spinner" } end
  weft.test(weft.game(level(entities, {
    templates = { spinner = { tags = { "spinner" }, scripts = { spin } } },
    variables = { variable("all", "integer", 0) },
  }), { ["tests/turns.lua"] = [[weft.scenario("turns", { level = "level.json" }, function(t)
    local spinners = weft.tagged("spinner")
    for tick = 1, 6 do
      t:step(1)
      t:near(spinners[1]:var("all"), tick * 2000000, tick * 1000)
    end
    for _, spinner in ipairs(spinners) do t:near(spinner:var("mine"), 40000, 11000) end
  end)]] })):exits(0):shows("1 passed, 0 failed")
end)

test.case("events that multiply are dropped at the limit, and later storms far sooner", function()
  local send = graph.node("send", { event = "go" })
  local result = run(level({
    entity("a", script("count>x>y", { count = expression("n + 1", "n"), x = send, y = send },
      { on = { "go", "tick" } })),
    entity("b", script("p>reset>q>few", { p = graph.wait(2), reset = expression("0", "n"),
      q = graph.wait(8), few = show("n > 8 && n < 8 * 10000") })),
  }, COUNTER), "--ticks 11")
  result:fails('entity "a", script "main", node "y"', "limit of 1000000", '"go" has flooded')
    :prints("[10] true")
end)

test.case("an error ends its run alone, and names the node and the Lua line", function()
  local game = weft.game(level {
    entity("a", { script("go>slow>never go>pause>bad>never2", {
      go = null(), slow = graph.wait(5), pause = graph.wait(1), bad = graph.node("bad"),
    }), script("pause>same_entity", { pause = graph.wait(2) }, { name = "other" }) }),
    entity("b", script("pause>other_entity", { pause = graph.wait(3) })),
  }, { ["nodes/bad.lua"] = 'weft.node {\nname = "bad",\nrun = function()\nerror("oops") end }' })
  weft.run(game):fails('entity "a", script "main", node "bad"', "nodes/bad.lua:4", "oops")
    :prints("[2] same_entity", "[3] other_entity")
end)

test.case("an error cleans up the run's other branches, and lets a queued run start", function()
  run(level { entity("it", {
    script("a p>bad", { a = probes.hold("a", 9), p = graph.wait(1),
      bad = probes.lua "assert(ctx.event_value)" }, { on = { "go" }, retrigger = "queue" }),
    probes.director("target:send('go', false) target:send('go', true)", { name = "director" }),
  }) }):fails('node "bad"'):prints("[1] a cancelled", "[10] a ended")
end)

test.case("an error may be any Lua value", function()
  for _, code in ipairs { "error({})", "error()", "error(42)", "coroutine.yield()",
    "error(setmetatable({}, { __tostring = function() error('again') end }))" } do
    run(script("bad>never", { bad = probes.lua(code) })):fails('node "bad"'):prints()
  end
end)

test.case("an error in an expression names its node", function()
  run(level { entity("it", {
    script("a>sum>never", { sum = expression("event.value", "n") },
      { on = { "go" }, variables = COUNTER.variables }),
    probes.director("target:send('go', target.position)", { name = "director" }),
  }) }):fails('node "sum"'):prints("[0] a")
end)

test.case("a position, velocity, size or duration must be finite", function()
  local nodes = {
    graph.node("wait", { seconds = graph.expr("1.0 / 0") }),
    graph.node("wait", { seconds = graph.expr("sqrt(-1)") }),
    probes.lua "ctx:wait(1 / 0)", probes.lua "target.x = 0 / 0", probes.lua "target.angle = 1 / 0",
    probes.lua "target.body.vx = 1 / 0", probes.lua "target.body.width = 0 / 0",
    probes.lua "target.position = { 0 / 0, 0 }", probes.lua "weft.spawn(nil, { x = 1 / 0 })",
    probes.lua "target.transform:move_to({ 1 / 0, 0 }, 5)",
    probes.lua "weft.set_gravity { 0, 0 / 0 }",
  }
  local entities = {}
  for i, node in ipairs(nodes) do
    entities[i] = entity("e" .. i, script("bad>never", { bad = node }),
      { components = { transform = { x = i * 50 }, body = { width = 9, height = 9 } } })
  end
  local result = run(level(entities), "--ticks 3"):fails():prints()
  test.equal(count_of(result.stderr, 'node "bad"[^\n]*finite'), #nodes, result.stderr)
  weft.check { ["level.json"] =
    '{ "format": 1, "entities": [ { "components": { "transform": { "x": 1e999 } } } ] }' }
    :fails("finite")
end)
