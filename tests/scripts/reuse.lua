-- One fix reaches every use: shared and called graphs, includes, children and `extends`.
local graph = require "support.graph"
local probes = require "support.probes"
local test = require "support.test"
local weft = require "support.weft"

local entity, level, node, script = graph.entity, graph.level, graph.node, graph.script
local expr, run, show, variable = graph.expr, probes.run, graph.show, graph.variable

local function file(content)
  content.format = 1
  return content
end

local function called(chains, nodes, variables)
  return script(chains, nodes, { format = 1, on = {}, variables = variables })
end

local function call(path, values, more)
  return node("call", { graph = path, values = values }, more)
end

local function at(x, y) return { transform = { x = x, y = y } } end

test.case("a shared graph has each user's values and links", function()
  local use = { { graph = "graphs/g.json" } }
  run(level {
    entity("a", use, { values = { n = 5 }, links = { lamp = "b" } }),
    entity("b", use, { links = { lamp = "a" } }),
    entity("c", { { graph = "graphs/g.json", on = { "never" } } }, { links = { lamp = "a" } }),
  }, nil, { ["graphs/g.json"] = file(probes.reporter({ "spawn" }, "self.name + n + lamp.name",
    { variables = { variable("n", "integer", 1, "controller") } })) }):logs("[0] a5b", "[0] b1a")
end)

test.case("a called graph takes inputs, waits, and gives a result and a value", function()
  run(script("one>say1?true>two>say2?false", {
    one = call("graphs/double.json", { n = expr("got + 4") }, { store = "got" }),
    say1 = show("got"),
    two = call("graphs/double.json", nil, { store = "got" }), say2 = show("got"),
  }, { variables = { variable("got", "integer") } }), nil, {
    ["graphs/double.json"] = called("pause>out", { pause = graph.wait(2),
      out = node("finish", { result = expr("n > 0"), value = expr("n * 2") }) },
      { variable("n", "integer", -1) }),
  }):logs("[2] 8", "[4] -2")
end)

test.case("a call lasts until its last branch ends, and shares the caller's cause", function()
  run(script("c>done?true", { c = call "graphs/g.json" }), nil, {
    ["graphs/g.json"] = called("say pause>late",
      { say = show("self.name + event.name"), pause = graph.wait(3) }),
  }):logs("[0] itspawn", "[3] late", "[3] done")
end)

test.case("each call of a recursive graph has its own variables", function()
  run(script("c>say", { c = call("graphs/f.json", { n = 5 }, { store = "r" }), say = show("r") },
    { variables = { variable("r", "integer") } }), nil, {
    ["graphs/f.json"] = called("more>again?true>out more>out?false", {
      more = graph.expression("n > 1"), out = node("finish", { value = expr("n * r") }),
      again = call("graphs/f.json", { n = expr("n - 1") }, { store = "r" }),
    }, { variable("n", "integer"), variable("r", "integer", 1) }),
  }):logs("[0] 120")
end)

test.case("cancelling a call cancels its graph, and an error in it ends the caller", function()
  run(script("c>won pause>won>done", { c = call "graphs/g.json", pause = graph.wait(2),
    won = node("first") }), nil,
    { ["graphs/g.json"] = called("h>never", { h = probes.hold("inner", 9) }) })
    :logs("[2] inner cancelled", "[2] done")
  run(script("c>never", { c = call "graphs/g.json" }), nil,
    { ["graphs/g.json"] = called("bad", { bad = probes.lua "error('oops')" }) })
    :fails("graphs/g.json:", 'node "bad"', "oops"):prints()
end)

test.case("a call's inputs are checked", function()
  probes.check(script("c", { c = call("graphs/g.json", { sped = 1, to = true }) }), {
    ["graphs/g.json"] = called("a", nil, { variable("speed", "float"), variable("to", "point") }),
  }):fails('did you mean "speed"?', '"to" must be a point')
end)

local WHERE = 'self.name + " " + self.position'

test.case("an include is moved and prefixed, and sees its own entities first", function()
  run(level({ entity("lamp"), entity("sun"),
    entity("it", probes.reporter({ "spawn" }, "east_lamp.x")) },
    { includes = { { level = "parts/lift.json", prefix = "east_", x = 640, y = 1 },
      { level = "parts/lift.json", prefix = "west_" } } }), nil, {
    ["parts/lift.json"] = level {
      entity("lamp", nil, { components = at(5, 0) }),
      entity("car", probes.reporter({ "spawn" }, WHERE .. ' + " " + lamp.name + " " + sun.name'),
        { parent = "lamp", components = at(1, 1) }),
    },
  }):logs("[0] 645", "[0] east_car (646, 2, 0) east_lamp sun",
    "[0] west_car (6, 1, 0) west_lamp sun")
end)

test.case("a level that is only included may use names of the level that includes it", function()
  weft.check {
    ["game.json"] = { format = 1, level = "levels/main.json" },
    ["levels/main.json"] = level({ entity("sun") },
      { includes = { { level = "levels/lift.json", prefix = "east_" } } }),
    ["levels/lift.json"] = level(probes.reporter({ "spawn" }, "sun.x")),
  }:logs()
end)

test.case("a level that is included and also played is checked by itself", function()
  local files = {
    ["game.json"] = { format = 1, level = "levels/main.json" },
    ["levels/main.json"] = level(
      { entity("sun", script("go",
        { go = node("change_level", { level = "levels/lift.json" }) })) },
      { includes = { { level = "levels/lift.json" } } }),
    ["levels/lift.json"] = level(probes.reporter({ "spawn" }, "sun.x")),
  }
  weft.check(files):fails("levels/lift.json:", '"sun"')
  weft.check {
    ["levels/a.json"] = level({}, { includes = { { level = "levels/b.json" } } }),
    ["levels/b.json"] = level({}, { includes = { { level = "levels/a.json" } } }),
  }:fails("cycle")
end)

test.case("includes nest", function()
  run(level({}, { includes = { { level = "parts/a.json", prefix = "a_", x = 10 } } }), nil, {
    ["parts/a.json"] = level({},
      { includes = { { level = "parts/b.json", prefix = "b_", x = 1 } } }),
    ["parts/b.json"] = level(probes.reporter({ "spawn" }, WHERE)),
  }):logs("[0] a_b_it (11, 0, 0)")
end)

test.case("children spawn together, and know each other by local names", function()
  local gate = file { children = {
    entity("door", probes.reporter({ "activate" }, '"door " + self.position'),
      { components = at(1, 0) }),
    entity("switch", script("tell", { tell = node("activate", nil, { target = "door" }) })),
  } }
  run(level {
    { template = "gate", components = at(10, 0) }, { template = "gate", components = at(20, 0) },
    entity("boss", script("pause>make", { pause = graph.wait(1),
      make = node("spawn", { template = "gate", at = { 30, 0 } }) })),
  }, nil, { ["templates/gate.json"] = gate })
    :logs("[0] door (11, 0, 0)", "[0] door (21, 0, 0)", "[1] door (31, 0, 0)")
end)

test.case("a child's transform is relative to its parent", function()
  run(level {
    entity("arm", nil, { components = { transform = { x = 100, angle = 90, scale_x = 2,
      scale_y = 2 } } }),
    entity("hand", probes.reporter({ "spawn" }, 'self.x + " " + round(self.position)'),
      { parent = "arm", components = at(10, 0) }),
  }):logs("[0] 10 (100, 20, 0)")
end)

test.case("extends and an entity each override field by field, and add scripts", function()
  local variables = { variable("a", "integer", 1, "controller"),
    variable("b", "integer", 1, "controller"),
    variable("c", "integer", 1, "controller") }
  run(level { entity("it", script("own"),
    { template = "big", values = { c = 3 }, components = { transform = { angle = 3 } } }) }, nil, {
    ["templates/base.json"] = file {
      components = { transform = { x = 1, y = 1, angle = 1 } },
      scripts = { script("replaced"), probes.reporter({ "spawn" },
        '"" + a + b + c + " " + self.x + self.y + self.angle', { variables = variables }) },
    },
    ["templates/big.json"] = file { extends = "base", values = { b = 2, c = 2 },
      components = { transform = { y = 2, angle = 2 } }, scripts = { script("replacement") } },
  }):logs_in_any_order("[0] 123 123", "[0] replacement", "[0] own")
end)

test.case("a target is a variable, each entity of a link, or a name", function()
  local function telling(target) return node("send", { event = "ring" }, { target = target }) end
  local ear = probes.reporter({ "ring" }, "self.name")
  run(level {
    entity("it", script("x>y>z", { x = telling "friend", y = telling "pair", z = telling "d" },
      { variables = { variable("friend", "entity", "a") } }), { links = { pair = { "b", "c" } } }),
    entity("a", ear), entity("b", ear), entity("c", ear), entity("d", ear),
  }):logs("[0] a", "[0] b", "[0] c", "[0] d")
end)
