-- A game's components with handlers and functions, and its functions for expressions.
local graph = require "support.graph"
local json = require "support.json"
local test = require "support.test"
local weft = require "support.weft"
local entity, node, script, show = graph.entity, graph.node, graph.script, graph.show

local EMPTY = json.object {}

local function game(lua, entities, more)
  local files = { ["nodes/own.lua"] = lua, ["levels/main.json"] = graph.level(entities) }
  return weft.game(files, more)
end

local function teller(...)
  return ([[
    local function tell(it, event)
      weft.log(it.name .. " " .. event.name .. (event.value and " " .. tostring(event.value) or "")
        .. (event.initiator and " by " .. event.initiator.name or ""))
    end
    local on = {}
    for _, name in ipairs { "%s" } do on[name] = tell end
    weft.component { name = "teller", on = on }]]):format(table.concat({ ... }, '", "'))
end

local TELLS = { components = { teller = EMPTY } }

test.case("handlers: each event reaches them just before the scripts", function()
  weft.run(game(teller("spawn", "tick", "poke", "destroy"), {
    entity("a", script("script", nil, { on = { "spawn", "tick", "poke" } }), TELLS),
    entity("b", script("poke>nap>kill", { nap = graph.wait(1),
      poke = node("send", { event = "poke", value = 7 }, { target = "a" }),
      kill = node("destroy", nil, { target = "a" }) })),
  }), "--ticks 3"):logs("[0] a spawn", "[0] script", "[0] a tick", "[0] script",
    "[0] a poke 7 by b", "[0] script", "[1] a destroy by b", "[1] script")
end)

test.case("handlers: a component that is added or cloned starts with its spawn", function()
  weft.run(game(teller("spawn", "tick"), {
    entity("a", script("nap>add>again>remove", { nap = graph.wait(1), again = graph.wait(2),
      add = node("add_component", { component = "teller" }),
      remove = node("remove_component", { component = "teller" }) })),
  })):logs("[1] a spawn", "[1] a tick", "[2] a tick")
  weft.run(game([[
    local count = 0
    weft.component { name = "cell", on = { spawn = function(it)
      count = count + 1
      weft.log(count)
      if count < 3 then it:clone() end
    end } }]], { { components = { cell = EMPTY } } })):logs("[0] 1", "[0] 2", "[0] 3")
end)

test.case("handlers: a disabled entity hears only of its destruction", function()
  local function to_a(type, settings) return node(type, settings, { target = "a" }) end
  weft.run(game(teller("spawn", "tick", "poke", "destroy"), {
    { name = "a", enabled = false, components = TELLS.components },
    entity("b", script("poke>nap>on>again>off>kill", { poke = to_a("send", { event = "poke" }),
      nap = graph.wait(2), again = graph.wait(1), on = to_a("enable"), off = to_a("disable"),
      kill = to_a("destroy") })),
  })):logs("[2] a spawn", "[2] a tick", "[3] a destroy by b")
end)

test.case("handlers: an error names its place, and stops nothing else", function()
  weft.run(game([[weft.component { name = "fuse", on = { tick = function(it)
      if it.name == "a" then error("blown") end
      if it.name == "b" then coroutine.yield() end
      weft.log(it.name)
    end } }]], { { name = "a", components = { fuse = EMPTY } },
    { name = "b", components = { fuse = EMPTY } }, { name = "c", components = { fuse = EMPTY } } }),
  "--ticks 2"):fails('nodes/own.lua:2:1: error: entity "a", component "fuse", on "tick": blown',
    'entity "b", component "fuse"'):prints("[0] c", "[1] c")
end)

test.case("handlers: they act as their entity, and keep the game from being idle", function()
  weft.run(game([[weft.component { name = "clock", on = { tick = function(it)
      if weft.tick() < 200 then return end
      weft.find("mate"):send("ring")
      it:remove("clock")
    end } }]], { { name = "a", links = { mate = "b" }, components = { clock = EMPTY } },
    entity("b", script("a", { a = show "trigger.name" }, { on = { "ring" } })) }))
    :logs("[200] a")
end)

test.case("handlers: the state hash sees what they keep", function()
  local function hash(step)
    return weft.test(game(([[local kept = 0
      weft.component { name = "c", on = { tick = function() kept = kept + %d end } }]])
      :format(step), { { components = { c = EMPTY } } }, { ["tests/a.lua"] =
        'weft.scenario("s", function(t) t:step(2) t:equal(t:hash(), "") end)' }))
      .stdout:match("%x+%-%x+%-[%x-]+")
  end
  test.equal(hash(1), hash(1))
  test.check(hash(1) ~= hash(2), "the hashes are equal")
end)

local FUEL = [[
  local BURN = { name = "burn", doc = "Uses some up.", value = "float",
    settings = { { name = "amount", type = "float", default = 1, min = 0 } },
    run = function(it, amount)
      it.fuel.litres = it.fuel.litres - amount
      return it.fuel.litres
    end }
  weft.component { name = "fuel", fields = { { name = "litres", type = "float", default = 40 } },
    functions = %s }
  weft.node(require("weft.function_node").declaration("fuel.burn", "Custom"))
  weft.node { name = "try", run = function(ctx, it) ctx:log(%s) end }]]

local function fuelled(functions, call, chains, nodes)
  return game(FUEL:format(functions, call), { entity("car",
    script(chains or "a", nodes or { a = node("try") },
      { variables = { graph.variable("left", "float", 0) } }), { components = { fuel = EMPTY } }) })
end

test.case("a component's functions are called by nodes and by Lua", function()
  for _, functions in ipairs { "{ BURN }", "{ burn = BURN }" } do
    local folder = fuelled(functions, "it.fuel:burn('2')", "a>b>c>d>e", {
      a = node("call_function", { ["function"] = "fuel.burn", arguments = { amount = 4 } },
        { store = "left" }),
      b = show "left", c = node("burn", nil, { store = "left" }), d = show "left", e = node("try"),
    })
    weft.run(folder):logs("[0] 36", "[0] 35", "[0] 33")
    weft.call("reference . --format components", folder):shows("### fuel.burn", "Uses some up.")
  end
  weft.run(fuelled("{ burn = function(it, a, b) return it.name .. a .. b.c end }",
    "it.fuel:burn(1, { c = 2 })")):logs("[0] car12")
end)

test.case("a component's functions are checked", function()
  weft.run(fuelled("{ BURN }", "it.fuel:burn(-1)")):fails('"amount" must be at least 0')
  weft.check(fuelled("{ BURN }", "0", "a", { a = node("call_function",
    { ["function"] = "fuel.burn", arguments = { amuont = 1 } }) })):fails('did you mean "amount"')
  for functions, message in pairs { ["{ BURN, BURN }"] = "declared twice",
    ["{ litres = print }"] = "a field and a function", ["{ burn = {} }"] = 'needs a "run"',
    ["{ 3 }"] = "must be a table", ['{ ["a b"] = print }'] = "letters, digits" } do
    weft.check(fuelled(functions, "0")):fails("nodes/own.lua:", message)
  end
end)

test.case("handlers and functions get collections as plain tables", function()
  weft.run(game([[
    weft.component { name = "c",
      on = { spawn = function(it) it:send("bag", { herb = 2 }) end,
        bag = function(_, event) weft.log(event.value.herb) end },
      functions = { grown = { value = "list", of = "integer",
        settings = { { name = "items", type = "list", of = "integer", default = { 4, 5 } } },
        run = function(_, items)
          table.insert(items, 9.5)
          return items
        end } } }
    weft.node(require("weft.function_node").declaration("c.grown", "Custom"))]],
  { entity("it", script("a>b", { a = node("grown", nil, { store = "list" }), b = show "list" },
    { variables = { { name = "list", type = "list", of = "integer" } } }),
    { components = { c = EMPTY } }) })):logs("[0] [4, 5, 9]", "[0] 2")
end)

local FUNCTIONS = [[
  local calls = 0
  weft.expression_function { name = "next_id", value = "integer",
    run = function() calls = calls + 1 return calls + 0.5 end }
  weft.expression_function { name = "scaled", doc = "Makes it larger.", returns = "vector",
    parameters = { { name = "v", type = "vector", required = true },
      { name = "by", type = "float", default = 2, min = 0 } },
    run = function(v, by) return { v.x * by, v.y * by } end }
  weft.expression_function { name = "upper", value = "string",
    settings = { { name = "text", type = "string" } }, run = function() return "own" end }
  weft.expression_function { name = "doubled", value = { type = "list", of = "integer" },
    settings = { { name = "numbers", type = "list", of = "integer" } },
    run = function(numbers)
      for i = 1, #numbers do numbers[i] = numbers[i] * 2 end
      return numbers
    end }
  weft.expression_function { name = "broken", value = "float", run = function() return print end }]]

local function showing(text, lua)
  return game(lua or FUNCTIONS, { entity("it", script("a", { a = show(text) },
    { variables = { { name = "list", type = "list", of = "integer", value = { 1, 2 } } } })) })
end

test.case("expression functions: typed, with defaults, and never folded", function()
  weft.run(showing "next_id() * 10 + next_id()"):logs("[0] 12")
  weft.run(showing "scaled(vector(1, 2)).y + scaled(vector(1, 2), 10).x"):logs("[0] 14")
  weft.run(showing "upper('a')"):logs("[0] own")
  weft.run(showing "'' + doubled(list) + list"):logs("[0] [2, 4][1, 2]")
  weft.call("reference .", showing "1"):shows("### scaled", "Makes it larger.")
end)

test.case("expression functions: mistakes", function()
  weft.check(showing "scaled()"):fails("write scaled(v, by)")
  weft.check(showing "next_id(1)"):fails("write next_id()")
  weft.check(showing "scaled(self)"):fails('cannot convert an entity to a vector for "v"')
  weft.check(showing "scaled(vector(1, 1), -1)"):fails('"by" must be at least 0')
  weft.check(showing "next_di()"):fails('did you mean "next_id"')
  weft.run(showing "broken()"):fails('node "a"', "broken", "must be a float")
  weft.check(showing("1",
    'weft.expression_function { name = "abs", value = "float", run = print }'))
    :fails("nodes/own.lua:1", "already declared by Weft")
  weft.check(showing("1", 'weft.expression_function { name = "f", run = print }'))
    :fails('needs a "value"')
end)
