-- Spawning, destroying, and what becomes of runs and handles.
local graph = require "support.graph"
local probes = require "support.probes"
local test = require "support.test"
local weft = require "support.weft"

local entity, level, node, script = graph.entity, graph.level, graph.node, graph.script
local director, hold, reporter, run = probes.director, probes.hold, probes.reporter, probes.run
local show, variable, wait = graph.show, graph.variable, graph.wait

local function destroy(target) return node("destroy", nil, { target = target }) end

local function spawn(store) return node("spawn", { template = "t" }, { store = store }) end

local function with_template(main, scripts)
  main.variables = { variable("old", "entity"), variable("new", "entity") }
  return level(main, { templates = { t = { tags = { "t" }, scripts = scripts } } })
end

test.case("spawn gives its entity at once, and queues the event", function()
  run(with_template(script("make>say",
    { make = spawn "new", say = show('count("t") + " " + new.n') }),
    { reporter({ "spawn" }, '"born"',
      { variables = { variable("n", "integer", 7, "controller") } }) }))
    :logs("[0] 1 7", "[0] born")
end)

test.case("a stale handle never reaches a new entity", function()
  run(with_template(script("make>kill>pause>again>say>tell>missed?false", {
    make = spawn "old", kill = destroy "old", pause = wait(2), again = spawn "new",
    say = show('!old + " " + (old == new) + " " + old.scale_x + " " + new.scale_x'),
    tell = node("send", { event = "ring" }, { target = "old" }),
  }), { reporter({ "ring" }, '"never"') })):logs("[2] true false 0 1", "[2] missed")
end)

test.case("a destroyed entity is at once neither found nor counted", function()
  run(level {
    entity("it", script("kill>say>again>missed?false", { kill = destroy "a", again = destroy "a",
      say = show('count("t") + " " + count(both) + " " + !a + " " + !find("a") + " " + both') }),
      { links = { both = { "a", "b" } } }),
    entity("a", nil, { tags = { "t" } }), entity("b", nil, { tags = { "t" } }),
  }):logs("[0] 1 1 true true b", "[0] missed")
end)

test.case("a destroyed entity's runs go on to the end of the tick", function()
  run(level { entity("it", {
    script("pause>kill>after",
      { pause = wait(2), kill = destroy(), after = show('"at " + self.x') }),
    script("pause>same_tick", { pause = wait(2) }, { name = "second" }),
    script("held>never", { held = hold("held", 3) }, { name = "third" }),
    reporter({ "destroy" }, '"farewell " + self.name'),
  }, { components = { transform = { x = 5 } } }) })
    :logs("[2] at 5", "[2] same_tick", "[2] farewell it", "[2] held cancelled")
end)

test.case("a destroyed entity's nodes still act for the rest of the tick", function()
  run(level({
    entity("it", script("kill>tell>make>done?true", { kill = destroy(), make = spawn(),
      tell = node("send", { event = "ring" }, { target = "other" }) }),
      { components = { transform = { x = 5 } } }),
    entity("other", reporter({ "ring" }, '"ring"')),
  }, { templates = { t = { scripts = { reporter({ "spawn" }, '"drop at " + self.x') } } } }))
    :logs_in_any_order("[0] done", "[0] ring", "[0] drop at 5")
end)

test.case("a destroyed entity gets no later tick, and its queued runs never start", function()
  run(level {
    entity("a", { reporter({ "tick" }, '"tick"'),
      script("began>pause", { pause = wait(5) }, { on = { "tick" }, retrigger = "queue" }) }),
    entity("b", script("pause>kill", { pause = wait(1), kill = destroy "a" })),
  }, "--ticks 9"):succeeds():prints("[0] tick", "[0] began", "[1] tick")
end)

test.case("children are destroyed with their parent", function()
  local farewell = reporter({ "destroy" }, "self.name")
  run(level {
    entity("top", script("kill>say", { kill = destroy(), say = show("!low") })),
    entity("middle", farewell, { parent = "top" }), entity("low", farewell, { parent = "middle" }),
  }):logs_in_any_order("[0] true", "[0] middle", "[0] low")
end)

test.case("a node whose target is missing ends false", function()
  for _, type in ipairs { "null", "log", "wait", "destroy", "latch" } do
    run(script("n>yes?true n>no?false", { n = node(type, nil, { target = "initiator" }) }))
      :logs("[0] no")
  end
end)

test.case("a node whose target vanishes while it waits ends false, and cleans up", function()
  local function vanishing(waiter)
    waiter.target = "victim"
    return run(level {
      entity("it", script("n>yes?true n>no?false", { n = waiter })),
      entity("victim", script("pause>kill", { pause = wait(3), kill = destroy() })),
    }, "--ticks 99")
  end
  vanishing(hold("held", 50)):logs("[3] held cancelled", "[3] no")
  vanishing(wait(50)):logs("[3] no")
  vanishing(node("wait_event", { event = "never" })):logs("[3] no")
  vanishing(node("move_to", { to = { 900, 0 }, speed = 1 })):logs("[3] no")
  vanishing(probes.lua "ctx:wait_until(function() end)"):logs("[3] no")
  vanishing(probes.lua "pcall(ctx.wait, ctx, 9) ctx:wait(9)"):logs("[3] no")
end)

test.case("a wait for another's event ends false when that one is destroyed", function()
  run(level {
    entity("it", director "ctx:log(ctx:wait_event(weft.find('victim'), 'never'))"),
    entity("victim", script("pause>kill", { pause = wait(3), kill = destroy() })),
  }):logs("[3] false")
end)

test.case("a cancelled move stops", function()
  run(script("move>won timeout>won>a>pause>b", {
    move = node("move_to", { to = { 900, 0 }, speed = 60 }), timeout = wait(10),
    won = node("first"),
    a = show("round(self.x)"), pause = wait(10), b = show("round(self.x)"),
  })):logs("[10] 10", "[20] 10")
end)

test.case("timers belong to the run, and once to the entity", function()
  local main = script("pause>waited only>first?true", { pause = wait(4), only = node("once") },
    { on = { "go" }, retrigger = "restart" })
  local boss = director [[for _ = 1, 2 do
    weft.find("a"):send("go") weft.find("b"):send("go") ctx:wait(3 / 60) end]]
  run(level({ { name = "a", template = "t" }, { name = "b", template = "t" },
    entity("boss", boss) },
    { templates = { t = { scripts = { main } } } }))
    :logs("[0] first", "[0] first", "[7] waited", "[7] waited")
end)

test.case("an entity may be destroyed before its spawn event, or as a node cleans up", function()
  run(with_template(script("make>kill", { make = spawn "new", kill = destroy "new" }),
    { reporter({ "spawn", "destroy" }, "event.name") })):logs("[0] spawn", "[0] destroy")
  run(level {
    entity("a", { director [[local _ <close> = weft.defer(function() weft.find("b"):destroy() end)
      ctx:wait(9)]], script("kill", { kill = destroy() }, { name = "second" }) }),
    entity("b", script("pause>never", { pause = wait(1) })),
  }):logs()
end)

test.case("an entity destroyed in a tick's last cycle hears of it, but resumes nothing", function()
  run(level { entity("it", {
    script("count>again?true count>kill?false", {
      count = graph.expression("(n + 1) % 32", "n"), kill = destroy(),
      again = node("send", { event = "again" }),
    }, { on = { "spawn", "again" }, variables = { variable("n", "integer", 0, "controller") } }),
    script("held>never", { held = hold("held", 1) }, { name = "second" }),
    reporter({ "destroy" }, '"farewell"'),
  }) }):logs("[0] held cancelled", "[1] farewell")
end)

test.case("a loop that a motion paces does not spin when its entity is destroyed", function()
  for _, motion in ipairs {
    graph.node("rotate", { angle = 90, seconds = 1 }),
    graph.node("move_by", { offset = { 10, 0 }, seconds = 1 }),
    graph.node("animate", { field = "transform.scale_x", to = 2, seconds = 1 }),
  } do
    weft.run(graph.script("start>move>shoot>move start>pause>die", {
      start = graph.null(), move = motion, pause = graph.wait(3), die = graph.node("destroy"),
    })):logs("[3] shoot", "[3] shoot")
  end
end)
