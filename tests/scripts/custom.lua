-- Nodes and components that a game declares.
local graph = require "support.graph"
local json = require "support.json"
local probes = require "support.probes"
local test = require "support.test"
local weft = require "support.weft"

local entity, level, node, script = graph.entity, graph.level, graph.node, graph.script

local function with(lua, game, files)
  files = files or {}
  files["nodes/own.lua"] = lua
  return probes.game(game, files)
end

test.case("a node logs, fires, waits, and gives a result and a value", function()
  weft.run(with([[weft.node {
    name = "countdown", settings = { { name = "from", type = "integer", default = 3 } },
    outputs = { "step" }, value = "integer", waits = true,
    run = function(ctx, target, from)
      for i = from, 1, -1 do ctx:log("t minus " .. i) ctx:fire("step") ctx:wait(1) end
      return true, from
    end }]], script("count>beep:step count>say?true",
    { count = node("countdown", nil, { store = "n" }), say = graph.show("n") },
    { variables = { graph.variable("n", "string") } })))
    :logs("[0] t minus 3", "[0] beep", "[60] t minus 2", "[60] beep", "[120] t minus 1",
      "[120] beep", "[180] 3")
end)

test.case("fire returns when its branch has finished or waits", function()
  weft.run(with([[weft.node { name = "once_only", outputs = { "go" }, waits = true,
    run = function(ctx) ctx:fire("go") ctx:log("back") end }]],
    script("n>a:go>b>pause>c", { n = node("once_only"), pause = graph.wait(1) })))
    :logs("[0] a", "[0] b", "[0] back", "[1] c")
end)

test.case("settings arrive in order, converted", function()
  weft.run(with([[weft.node { name = "all",
    settings = { { name = "z", type = "integer" }, { name = "y", type = "float" },
      { name = "x", type = "boolean" }, { name = "w", type = "string" },
      { name = "c", type = "color" }, { name = "p", type = "point" },
      { name = "e", type = "entity" },
      { name = "k", type = "choice", choices = { "a", "b" } }, { name = "act", type = "action" },
      { name = "f", type = "file" }, { name = "t", type = "template" } },
    run = function(ctx, _, z, y, x, w, c, p, e, k, act, f, t)
      ctx:log(table.concat({ math.type(z), z, math.type(y), tostring(x), type(w), c.g, p.y, e.name,
        k, act, f, t }, " "))
    end }]], level(script("n", { n = node("all", {
    z = graph.expr("2.9"), y = 3, x = graph.expr('"0"'), w = 5, c = "#00ff00", p = { 1, 2.5 },
    e = "it", k = "b", act = "use", f = "notes.txt", t = "crate",
  }) }), { templates = { crate = json.object {} } }), { ["notes.txt"] = "" }))
    :logs("[0] integer 2 float false string 1.0 2.5 it b use notes.txt crate")
end)

test.case("a condition arrives as a function that sees the run's variables", function()
  weft.run(with([[weft.node { name = "until_", waits = true,
    settings = { { name = "test", type = "condition" } },
    run = function(ctx, _, test) ctx:wait_until(test) end }]],
    script("u>done pause>set", { u = node("until_", { test = "n > 0" }), pause = graph.wait(3),
      set = graph.expression("1", "n") }, { variables = { graph.variable("n", "integer") } })))
    :succeeds():shows("] done")
end)

test.case("a computed choice is checked when the node starts", function()
  weft.run(with([[weft.node { name = "n", run = function() end,
    settings = { { name = "k", type = "choice", choices = { "a", "b" } } } }]],
    script("n>never", { n = node("n", { k = graph.expr("self.name") }) })))
    :fails('node "n"', '"a" or "b"'):prints()
end)

test.case("state is for one node on one entity, and outlasts runs", function()
  local count = probes.lua [[ctx.state.n = (ctx.state.n or 0) + 1
    ctx:log(ctx.self.name .. ctx.state.n)]]
  probes.run(level({ { name = "a", template = "t" }, { name = "b", template = "t" } },
    { templates = { t = { scripts = { script("x>y", { x = count, y = count },
      { on = { "tick" } }) } } } }),
    "--ticks 2"):logs("[0] a1", "[0] a1", "[0] b1", "[0] b1", "[1] a2", "[1] a2", "[1] b2",
      "[1] b2")
end)

test.case("ctx gives the cause of the run, and waits for an event", function()
  probes.run(level {
    entity("a", probes.director([[ctx:log(ctx.initiator.name .. " " .. ctx.trigger.name)
      ctx:log(ctx:wait_event(ctx.trigger, "bell"))]], { on = { "go" } })),
    entity("b", probes.director "weft.find('a'):send('go') ctx:wait(1) target:send('bell')"),
  }):logs("[0] b b", "[60] true")
end)

test.case("a node whose target lacks its component ends false", function()
  local lua = 'weft.node { name = "nurse", target = "health", run = function() end }'
  local nursing = script("n>yes?true n>no?false", { n = node("nurse") })
  weft.run(with(lua, level { entity("it", nursing, { components = { health = { max = 1 } } }) }))
    :logs("[0] yes")
  weft.run(with(lua, nursing)):warns('"health"'):prints("[0] no")
end)

test.case("waiting and firing need waits = true", function()
  for _, call in ipairs { "wait(1)", "fire('go')", "wait_until(print)",
    "wait_event(ctx.self, 'e')" } do
    weft.run(with(('weft.node { name = "n", outputs = { "go" }, run = function(ctx) ctx:%s end }')
      :format(call), script("n>never", { n = node("n") }))):fails("waits = true"):prints()
  end
end)

test.case("a faulty declaration is reported at its line", function()
  for _, row in ipairs {
    { "weft.node { run = print }", '"name"' }, { 'weft.node { name = "n" }', '"run"' },
    { 'weft.node { name = "wait", run = print }', "already" },
    { 'weft.node { name = "n", run = print, settings = { { name = "s", type = "flaot" } } }',
      '"float"' },
    { 'weft.node { name = "n", run = print, target = "helth" }', '"health"' },
    { 'weft.component { name = "health" }', "health" }, { "weft.node {", "expected" },
  } do
    weft.check(with("\n" .. row[1], script "a")):fails("nodes/own.lua:2:", row[2])
  end
end)

local FUEL = [[weft.component { name = "fuel", doc = "A tank.", fields = {
  { name = "left", type = "float", default = 5 },
  { name = "grade", type = "string", default = "a" },
  { name = "pump", type = "entity" } } }]]

test.case("a game's component has defaults, and shows in expressions and Lua", function()
  weft.run(with(FUEL, level { entity("p"), entity("it", script("a>burn>b", {
    a = graph.show('self.fuel.left + self.fuel.grade + self.fuel.pump.name + p.fuel.left'),
    burn = probes.lua "target.fuel.left = target.fuel.left - 1.5", b = graph.show("self.fuel.left"),
  }), { components = { fuel = { grade = "b", pump = "p" } } }) })):logs("[0] 5bp0", "[0] 3.5")
end)

test.case("a game's component is checked like any other", function()
  weft.check(with(FUEL, level {
    entity("a", nil, { components = { fuel = { left = "lots", pump = "nobody" } } }),
    entity("b", script("s", { s = graph.show("a.fuel.lef") }),
      { components = { feul = json.object {} } }),
  })):fails('"left" must be', '"nobody"', 'did you mean "left"', 'did you mean "fuel"')
end)

test.case("a node made from a function is a direct call, unless it asks for more", function()
  local source = [[
    local function declare(name, change)
      local node = require("weft.function_node").declaration("transform.teleport", "Custom")
      node.name = name
      change(node, node.run)
      weft.node(node)
    end
    declare("same", function() end)
    declare("near", function(node) node.settings[1].max = 10 end)
    declare("solid", function(node) node.target = "body" end)
    declare("loud", function(node, run)
      function node.run(ctx, target, to) ctx:log(to) return run(ctx, target, to) end
    end)
  ]]
  local function game(type)
    return weft.game(graph.script("go>say", {
      go = graph.node(type, { to = graph.expr "point(self.x + 20, 1)" }), say = graph.show "self.x",
    }), { ["nodes/made.lua"] = source })
  end
  weft.compile(game "same"):shows('direct["transform.teleport"](self, self_x')
  weft.run(game "same"):logs("[0] 20")
  weft.run(game "near"):fails('node "go"', "to 10, not 20")
  weft.run(game "solid"):exits(0):prints("[0] 0")
  weft.run(game "loud"):logs("[0] (20, 1, 0)", "[0] 20")
end)
