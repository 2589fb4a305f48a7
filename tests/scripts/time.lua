-- The clock, the order of a tick, and repeatability.
local graph = require "support.graph"
local probes = require "support.probes"
local test = require "support.test"

local entity, level, script, wait = graph.entity, graph.level, graph.script, graph.wait
local director, reporter, run = probes.director, probes.reporter, probes.run

test.case("wait rounds to the nearest tick, and lasts at least one", function()
  local entities, lines = {}, {}
  for _, row in ipairs {
    { -5, 1 }, { 0, 1 }, { 0.001, 1 }, { 0.024, 1 }, { 0.025, 2 }, { 0.04, 2 }, { 0.125, 8 },
    { 0.5, 30 }, { 1, 60 }, { 4.27, 256 }, { 17.07, 1024 }, { 68.27, 4096 }, { 3600, 216000 },
  } do
    for _, pause in ipairs {
      graph.node("wait", { seconds = row[1] }), graph.node("wait", { seconds = graph.expr("s") }),
      probes.lua(("ctx:wait(%s)"):format(row[1])),
    } do
      entities[#entities + 1] = entity(nil, script("pause>done", { pause = pause },
        { variables = { graph.variable("s", "float", row[1], "controller") } }))
      lines[#lines + 1] = ("[%d] done"):format(row[2])
    end
  end
  run(level(entities)):logs(table.unpack(lines))
end)

test.case("a wait of ages does not come early", function()
  run(script("pause>done", { pause = graph.node("wait", { seconds = 1e300 }) }), "--ticks 9"):logs()
end)

test.case("waits that end together resume in the order that they began", function()
  for _, ending in ipairs { 10, 256, 1030, 70000 } do
    local entities, lines = {}, {}
    for i, began in ipairs { ending - 1, ending // 2, 2, 1 } do
      entities[i] = entity("e" .. began, script("a>b>say",
        { a = wait(began), b = wait(ending - began), say = graph.show("self.name") }))
      table.insert(lines, 1, ("[%d] e%d"):format(ending, began))
    end
    run(level(entities)):logs(table.unpack(lines))
  end
end)

test.case("waits resume before the tick's events", function()
  run(level {
    entity("a", { reporter({ "tick" }, '"tick"'), reporter({ "ring" }, '"ring"') }),
    entity("b", director "ctx:wait(0) weft.find('a'):send('ring') ctx:log('b')"),
    entity("c", script("pause>c", { pause = wait(1) })),
  }, "--ticks 2"):succeeds():shows("[0] tick\n[1] b\n[1] c\n", "[1] ring\n", "[1] tick\n")
end)

test.case("scripts run before physics, and again for what it raises", function()
  local function body(fields)
    fields.width, fields.height = 2, 2
    return fields
  end
  run(level {
    entity("ball", reporter({ "tick" }, '"tick " + round(self.x)'),
      { components = { body = body { vx = 600 } } }),
    entity("zone", reporter({ "enter" }, '"enter " + round(initiator.x)'),
      { components = { transform = { x = 20 }, body = body { type = "static", sensor = true } } }),
  }, "--ticks 3"):logs("[0] tick 0", "[1] tick 10", "[1] enter 20", "[2] tick 20")
end)

test.case("an event is queued, and never runs inside its sender", function()
  run(level { entity("it", {
    script("tell>after", { tell = graph.node("send", { event = "ring" }) }),
    reporter({ "ring" }, '"ring"'),
  }) }):logs("[0] after", "[0] ring")
end)

test.case("a level changes at the end of the tick", function()
  run(level {
    entity("a", script("go", { go = graph.node("change_level", { level = "levels/b.json" }) })),
    entity("b", { reporter({ "tick" }, '"tick"'), script("pause>never", { pause = wait(1) }) }),
  }, "--level level.json --ticks 3", { ["levels/b.json"] = level(script "arrived") })
    :logs("[0] tick", "[1] arrived")
end)

test.case("the same files and seed give the same ticks", function()
  local entities = { entity("floor", nil, { components = { transform = { y = 100 },
    body = { type = "static", width = 900, height = 20 } } }) }
  for i = 1, 20 do
    entities[i + 1] = entity("box" .. i, {
      reporter({ "contact" }, 'self.name + initiator.name + " " + self.x + " " + random()'),
      director [[target.body.vx = math.random(-99, 99)
        for key in pairs { a = 1, b = 1, c = 1, [2.5] = 1, [true] = 1 } do ctx:log(key) end]],
    }, { components = { transform = { x = i % 5 * 12, y = -i * 12 },
      body = { width = 10, height = 10 } } })
  end
  local game = level(entities, { settings = { gravity = { 0, 900 } } })
  local first = run(game, "--ticks 90 --seed 5"):succeeds():shows("floor").stdout
  test.equal(run(game, "--ticks 90 --seed 5").stdout, first)
  test.check(run(game, "--ticks 90 --seed 6").stdout ~= first, "another seed must differ")
end)

test.case("pairs does not depend on how a table was filled", function()
  run(director [[
    local keys, orders = { "x", "y", 1, 2, -1, 0.5, true, false, target, weft.spawn() }, {}
    for turn = 1, #keys do
      local set, order = {}, {}
      for i = 1, #keys do set[keys[(i + turn) % #keys + 1] ] = (i + turn) % #keys end
      for _, index in pairs(set) do order[#order + 1] = index end
      orders[turn] = table.concat(order, " ")
      assert(#order == #keys and orders[turn] == orders[1])
    end
    ctx:log(#orders)]]):logs("[0] 10")
end)
