-- Scripts that only compute and log take a shortcut on `tick`, which must not show.
local graph = require "support.graph"
local test = require "support.test"
local weft = require "support.weft"

local function on_tick(chains, nodes, variables)
  return graph.script(chains, nodes, { on = { "tick" }, variables = variables })
end

local function plain(name)
  return graph.entity(name, on_tick("count>say", {
    count = graph.expression("n + 1", "n"),
    say = graph.show("self.name + n"),
  }, { graph.variable("n", "integer", 0, "controller") }))
end

test.case("they keep their turn among the others, as entities come and go", function()
  local boss = graph.entity("boss", on_tick("say>kill>make", {
    say = graph.log("boss"),
    kill = graph.node("destroy", {}, { target = "b" }),
    make = graph.node("spawn", { template = "late" }),
  }))
  local late = { scripts = { on_tick("late") } }
  weft.run(graph.level({ plain "a", plain "b", boss, plain "c" }, { templates = { late = late } }),
    "--ticks 3"):logs(
    "[0] a1", "[0] b1", "[0] boss", "[0] c1",
    "[1] a2", "[1] boss", "[1] c2", "[1] late",
    "[2] a3", "[2] boss", "[2] c3", "[2] late", "[2] late")
end)

test.case("an error in one is blamed on it, and those after it still run", function()
  local doubling = on_tick("grow", { grow = graph.expression("text + text", "text") },
    { graph.variable("text", "string", ("x"):rep(600000), "controller") })
  weft.run(graph.level { plain "a", graph.entity("greedy", doubling), plain "b" }, "--ticks 1")
    :fails('entity "greedy", script "main", node "grow"', "1 MB"):prints("[0] a1", "[0] b1")
end)

test.case("each of many runs once a tick", function()
  local entities = {}
  for i = 1, 700 do entities[i] = { template = "counter" } end
  entities[701] = graph.entity("teller", on_tick("say", { say = graph.show("total") }))
  local counter = on_tick("add", { add = graph.expression("total + 1", "total") })
  weft.run(graph.level(entities, {
    templates = { counter = { scripts = { counter } } },
    variables = { graph.variable("total", "integer", 0) },
  }), "--ticks 2"):logs("[0] 700", "[1] 1400")
end)

test.case("a refused direct call names its node, and the rest of the batch moves", function()
  local function mover(name, x)
    return graph.entity(name, on_tick("go>say", {
      go = graph.node("teleport", { to = graph.expr(("point(self.x + %s, 0)"):format(x)) }),
      say = graph.show("self.name + self.x"),
    }))
  end
  weft.run(graph.level { mover("a", 2), mover("far", "1e10"), mover("b", 3) }, "--ticks 1")
    :fails('entity "far", script "main", node "go"', '"to" must be from -1000000000 to')
    :prints("[0] a2", "[0] b3")
end)
