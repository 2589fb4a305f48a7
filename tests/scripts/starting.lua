-- What starts a run, and what the run knows of its cause.
local graph = require "support.graph"
local json = require "support.json"
local probes = require "support.probes"
local test = require "support.test"
local weft = require "support.weft"

local entity, level, script, variable = graph.entity, graph.level, graph.script, graph.variable
local director, reporter, run = probes.director, probes.reporter, probes.run

local function event(name, settings, more)
  settings = settings or {}
  settings.name = name
  return graph.node("event", settings, more)
end

local CAUSE = [[self.name + " " + event.name + " by " + (initiator ? initiator.name : "none")
  + " at " + (trigger ? trigger.name : "none")]]

test.case("every root starts, and no event node does", function()
  run(script("a>b c e>never", { e = event("other") })):logs_in_any_order("[0] a", "[0] b", "[0] c")
end)

test.case("each event in `on` starts a run, and no other does", function()
  run(level { entity("it", {
    reporter({ "a", "b" }, 'event.name + " " + event.value'),
    director "target:send('b', 1) target:send('c', 2) target:send('a', 'x')",
  }) }):logs("[0] b 1", "[0] a x")
end)

test.case("only ids, types and a fiber's ends are required", function()
  run { format = 1 }:logs()
  run(level { { scripts = { { nodes = { { id = "e", type = "event", settings = { name = "spawn" } },
    { id = "n", type = "null" } }, fibers = { { from = "e", to = "n" } } } } } }):logs()
end)

test.case("spawn reaches everyone before the first tick", function()
  local scripts = { reporter({ "tick" }, CAUSE), reporter({ "spawn" }, CAUSE) }
  run(level { entity("a", scripts), entity("b", scripts) }, "--ticks 2"):logs(
    "[0] a spawn by none at none", "[0] b spawn by none at none",
    "[0] a tick by none at none", "[0] b tick by none at none",
    "[1] a tick by none at none", "[1] b tick by none at none")
end)

test.case("one graph listens to a name, a link and a variable", function()
  local listener = script("by_name>say by_link>say by_variable>say own>say", {
    by_name = event("ring", nil, { target = "a" }),
    by_link = event("ring", nil, { target = "pair" }),
    by_variable = event("ring", nil, { target = "friend" }),
    own = event("ring"),
    say = graph.show('self.name + " hears " + event.value'),
  }, { on = {}, variables = { variable("friend", "entity", "d", "controller") } })
  run(level {
    entity("it", listener, { links = { pair = { "b", "c" } } }),
    entity("a"), entity("b"), entity("c"), entity("d"), entity("e"),
    entity("boss", director [[for _, name in ipairs { "a", "b", "c", "d", "e", "it" } do
      weft.find(name):send("ring", name) end]]),
  }):logs("[0] it hears a", "[0] it hears b", "[0] it hears c", "[0] it hears d", "[0] it hears it")
end)

test.case("an event node's target is bound when its entity spawns", function()
  local listener = script("e>say change", {
    e = event("ring", nil, { target = "friend" }),
    say = graph.show("event.value"),
    change = graph.expression("b", "friend"),
  }, { variables = { variable("friend", "entity", "a", "controller") } })
  run(level {
    entity("it", listener), entity("a"), entity("b"),
    entity("boss", director [[ctx:wait(0) weft.find("b"):send("ring", "b")
      weft.find("a"):send("ring", "a")]]),
  }):logs("[1] a")
end)

test.case("an event node hears the spawn and the destruction of another", function()
  local listener = script("born>say gone>say", {
    born = event("spawn", nil, { target = "a" }),
    gone = event("destroy", nil, { target = "a" }),
    say = graph.show("event.name"),
  }, { on = {} })
  run(level { entity("a", director "ctx:wait(2 / 60) target:destroy()"), entity("it", listener) })
    :logs("[0] spawn", "[2] destroy")
end)

test.case("a spawned entity's event node can listen to its spawner", function()
  local minion = script("e>say", { e = event("ring", nil, { target = "initiator" }) }, { on = {} })
  run(level({ entity("boss", director "weft.spawn('minion') ctx:wait(0) target:send('ring')") },
    { templates = { minion = { scripts = { minion } } } })):logs("[1] say")
end)

test.case("`if` filters a script and an event node", function()
  run(level { entity("it", {
    reporter({ "n" }, '"script " + event.value', { ["if"] = "event.value % 2 == 0" }),
    script("e>say", { e = event("n", { ["if"] = "event.value > least" }),
      say = graph.show('"node " + event.value') },
      { name = "other", on = {}, variables = { variable("least", "integer", 2, "controller") } }),
    director "for n = 1, 4 do target:send('n', n) ctx:wait(0) end",
  }) }):logs_in_any_order("[1] script 2", "[2] node 3", "[3] script 4", "[3] node 4")
end)

-- `go` comes on ticks 0, 2 and 3 with that number, and a run takes 5 ticks.
local RETRIGGERS = {
  { "parallel", "[0] in 0", "[2] in 2", "[3] in 3", "[5] out 0", "[7] out 2", "[8] out 3" },
  { "ignore", "[0] in 0", "[5] out 0" },
  { "restart", "[0] in 0", "[2] in 2", "[3] in 3", "[8] out 3" },
  { "queue", "[0] in 0", "[5] out 0", "[5] in 2", "[10] out 2", "[10] in 3", "[15] out 3" },
}

local function retriggered(chains, start, more)
  return run(level { entity("it", {
    script(chains, { e = start, enter = graph.show('"in " + event.value'), pause = graph.wait(5),
      leave = graph.show('"out " + event.value') }, more),
    director([[target:send("go", 0) ctx:wait(2 / 60) target:send("go", 2)
      ctx:wait(1 / 60) target:send("go", 3)]], { name = "director" }),
  }) })
end

for _, row in ipairs(RETRIGGERS) do
  local mode = row[1]
  test.case("retrigger " .. mode, function()
    retriggered("enter>pause>leave", nil, { on = { "go" }, retrigger = mode })
      :logs(table.unpack(row, 2))
    retriggered("e>enter>pause>leave", event("go", { retrigger = mode }), { on = {} })
      :logs(table.unpack(row, 2))
  end)
end

test.case("retrigger is parallel by default", function()
  retriggered("enter>pause>leave", nil, { on = { "go" } }):logs(table.unpack(RETRIGGERS[1], 2))
end)

test.case("an event that `if` refuses restarts nothing", function()
  retriggered("enter>pause>leave", nil,
    { on = { "go" }, retrigger = "restart", ["if"] = "event.value != 3" })
    :logs("[0] in 0", "[2] in 2", "[7] out 2")
end)

test.case("retrigger looks only at the same start on the same entity", function()
  local ignoring = script("a>pause>say b>pause", {
    a = event("spawn", { retrigger = "ignore" }), b = event("spawn", { retrigger = "ignore" }),
    pause = graph.wait(1), say = graph.show("self.name"),
  }, { on = {} })
  run(level({ entity("x", nil, { template = "t" }), entity("y", nil, { template = "t" }) },
    { templates = { t = { scripts = { ignoring } } } })):logs("[1] x", "[1] x", "[1] y", "[1] y")
end)

test.case("a run is under way until its last branch ends", function()
  run(level { entity("it", {
    script("a>quick a>slow", { slow = graph.wait(3) }, { on = { "go" }, retrigger = "ignore" }),
    director("for _ = 0, 4 do target:send('go') ctx:wait(0) end", { name = "director" }),
  }) }):logs("[0] a", "[0] quick", "[3] a", "[3] quick")
end)

test.case("a script can restart itself", function()
  run(script("count>again?true>held count>done?false", {
    count = graph.expression("(n + 1) % 3", "n"),
    again = graph.node("send", { event = "spawn" }),
    held = probes.hold("run", 9),
  }, { retrigger = "restart", variables = { variable("n", "integer", 0, "controller") } }))
    :logs("[0] run cancelled", "[0] run cancelled", "[0] done")
end)

test.case("spawn, death and destroy come from who caused them", function()
  local victim = { components = { health = { max = 1 } },
    scripts = { reporter({ "spawn", "death", "destroy" }, CAUSE) } }
  run(level({ entity("boss", director [[
    local victim = weft.spawn("victim", { name = "v" }) ctx:wait(0)
    victim.health:damage(5, target) ctx:wait(0)
    ctx:log(victim:alive()) victim:destroy()]]) }, { templates = { victim = victim } }))
    :logs("[0] v spawn by boss at none", "[1] v death by boss at none", "[2] true",
      "[2] v destroy by boss at none")
end)

local function box(x, body)
  body.width, body.height = 10, 10
  return { transform = { x = x }, body = body }
end

test.case("sensors and triggers name the visitor and the entity touched", function()
  local zone = box(100, { type = "static", sensor = true })
  zone.trigger = json.object {}
  -- At 4 pixels a tick from 0, the boxes overlap for x from 92 (tick 22) to 108 (tick 26).
  run(level {
    entity("hero", nil, { components = box(0, { vx = 240 }) }),
    entity("zone", reporter({ "enter", "exit" }, CAUSE),
      { components = zone, links = { opens = "door" } }),
    entity("door", reporter({ "activate", "deactivate" }, CAUSE)),
  }, "--ticks 40"):logs_in_any_order(
    "[22] zone enter by hero at zone", "[22] door activate by hero at zone",
    "[27] zone exit by hero at zone", "[27] door deactivate by hero at zone")
end)

test.case("contact goes to both solids", function()
  local result = run(level {
    entity("ball", reporter({ "contact" }, CAUSE), { components = box(0, { vx = 60 }) }),
    entity("wall", reporter({ "contact" }, CAUSE), { components = box(20, { type = "static" }) }),
  }, "--ticks 30")
  result:succeeds():shows("ball contact by wall at ball", "wall contact by ball at wall")
  test.equal(#test.lines(result.stdout), 2)
end)

test.case("each enter gets one exit, however the visitor leaves", function()
  local scripts = { reporter({ "enter", "exit" }, "event.name") }
  for _, leave in ipairs { "target:destroy()", "target.enabled = false", "target.x = 500" } do
    run(level {
      entity("zone", scripts, { components = box(0, { type = "static", sensor = true }) }),
      entity("hero", director("ctx:wait(3 / 60) " .. leave), { components = box(0, {}) }),
    }, "--ticks 9"):logs("[0] enter", "[3] exit")
  end
  run(level {
    entity("zone", scripts, { components = box(500, { type = "static", sensor = true }) }),
    entity("shot", nil, { components = box(0, { vx = 600000 }) }),
  }, "--ticks 9"):logs("[0] enter", "[0] exit")
end)

test.case("send passes on the sender's initiator, else the sender", function()
  local function relay(on, to)
    return script("tell", { tell = graph.node("send", { event = "ring" }, { target = to }) },
      { on = { on } })
  end
  run(level {
    entity("a", relay("spawn", "b")),
    entity("b", { reporter({ "ring" }, CAUSE), relay("ring", "c") }),
    entity("c", reporter({ "ring" }, CAUSE)),
  }):logs("[0] b ring by a at a", "[0] c ring by a at b")
end)

test.case("an event carries a value of any type, which an event node can store", function()
  local ids, nodes = {}, {}
  for i, value in ipairs { "true", "7", "2.5", '"text"', "vector(1, 2)", "color(1, 0, 0)" } do
    ids[i] = "send" .. i
    nodes[ids[i]] = graph.node("send", { event = "ring", value = graph.expr(value) })
  end
  nodes.e, nodes.say = event("ring", nil, { store = "heard" }), graph.show("heard")
  run(script("e>say " .. table.concat(ids, ">"), nodes,
    { variables = { variable("heard", "string") } }))
    :logs("[0] true", "[0] 7", "[0] 2.5", "[0] text", "[0] (1, 2, 0)", "[0] (1, 0, 0, 1)")
end)

test.case("press and release carry the action", function()
  local folder = probes.game(level { entity("it", {
    reporter({ "press", "release" }, CAUSE .. ' + " " + event.value'),
  }) }, { ["tests/keys.lua"] = [[weft.scenario("keys", { level = "level.json" }, function(t)
    t:step(2) t:press("use") t:step(3)
    t:logged("it press by none at none use") t:logged("it release by none at none use")
  end)]] })
  weft.test(folder):succeeds():shows("1 passed, 0 failed")
end)
