-- Fields of any component that follow an expression.
local graph = require "support.graph"
local resuming = require "support.resuming"
local test = require "support.test"
local weft = require "support.weft"
local expr, variable = graph.expr, graph.variable

local function entity(name, components, more)
  more = more or {}
  more.name, more.components = name, components
  return more
end

local function play(entities, body, more, files)
  more, files = more or {}, files or {}
  more.variables = { variable("n", "float", 2) }
  files["tests/t.lua"] = ('weft.scenario("s", function(t)\n%s\nend)'):format(body)
  return weft.test(weft.game(graph.level(entities, more), files))
end

test.case("fields of every type follow their expressions, in a game's component too", function()
  play({
    entity("it", { transform = { x = expr("n * 10") }, camera = { zoom = expr("n"),
      follow = expr("n > 2 ? other : null") }, mood = { word = expr("'n' + n") },
      shape = { color = expr("color(n / 4, 0, 0)"), visible = expr("n > 2"),
        type = expr("n > 2 ? 'circle' : 'box'") },
      line = { points = expr("[point(0, 0), point(n, 1)]") } }),
    entity("other"),
  }, [[
    local it = weft.find("it")
    local function all()
      return { it.x, it.camera.zoom, it.camera.follow or false, it.mood.word, it.shape.color.r,
        it.shape.visible, it.shape.type, it.line.points[2].x }
    end
    t:equal(all(), { 20, 2, false, "n2", 0.5, false, "box", 2 })
    weft.set_var("n", 3)
    t:step()
    t:equal(all(), { 30, 3, weft.find("other"), "n3", 0.75, true, "circle", 3 })
  ]], nil, { ["nodes/mood.lua"] =
    'weft.component { name = "mood", fields = { { name = "word", type = "string" } } }' })
    :succeeds()
end)

test.case("a spawned template has its values before it acts, and health starts full", function()
  play({ graph.entity("maker", graph.script("make",
    { make = graph.node("spawn", { template = "foe", values = { size = 5 } }) })) }, [[
    t:step()
    t:logged("[0] 500 of 500")
    t:equal(weft.count("foe"), 1)
    t:step(3)
    t:equal(weft.count("foe"), 0)
  ]], { templates = { foe = { tags = { "foe" },
    components = { health = { max = expr("size * 100") }, lifetime = { seconds = expr("n / 60") } },
    scripts = { graph.script("say",
      { say = graph.show("self.health.current + ' of ' + self.health.max") },
      { variables = { variable("size", "integer", 1, "controller") } }) } } } }):succeeds()
end)

test.case("a binding that has not changed disturbs nothing", function()
  local function game(mass, x, seconds)
    return graph.level({
      entity("floor", { transform = { y = 100 }, body = { type = "static", width = 400 } }),
      entity("crate", { transform = { x = x }, body = { mass = mass } }),
      entity("spark", { lifetime = { seconds = seconds } }),
      graph.entity("eye", graph.script("nap>say", { nap = graph.wait(200),
        say = graph.show("crate.y + ' ' + crate.body.vy + ' ' + !!spark") })),
    }, { settings = { gravity = { 0, 900 } }, variables = { variable("n", "float", 2) } })
  end
  local plain = weft.run(game(2, 2, 2)):succeeds():shows(" 0 false")
  test.equal(weft.run(game(expr("n"), expr("n"), expr("n"))):succeeds().stdout, plain.stdout)
end)

test.case("fields that only fit together change together", function()
  play({ entity("it", { slider = { min = expr("n * 10"), max = expr("n * 10 + 1") } }) }, [[
    weft.set_var("n", 5)
    t:step()
    t:equal({ weft.find("it").slider.min, weft.find("it").slider.max }, { 50, 51 })
  ]]):succeeds()
end)

test.case("what cannot be bound is refused, with the reason", function()
  local function check(components) return weft.check(graph.level { entity("it", components) }) end
  check { tilemap = { file = expr("'a.tmx'") } }:fails('"file" cannot follow an expression')
  check { character = { grounded = expr("true") } }:fails('"grounded" is read-only')
  check { bar = { min = 5, max = expr("9") } }:fails('"min" is 5', "starts as its default")
  check { camera = { zoom = expr("nobody") } }:fails('field "camera.zoom"', '"nobody"')
  weft.run(graph.level { entity("it", { camera = { zoom = expr("0") } }) })
    :fails('field "camera.zoom"', '"zoom" must be')
end)

test.case("bound fields go on from a save as if never stopped", function()
  resuming.check(graph.level {
    entity("a", { transform = { x = expr("time() * 60 + random(9)") }, shape = { width = 9 } }),
    entity("b", { transform = { y = expr("a.x") }, camera = { follow = expr("a") } },
      { scripts = { graph.script("say", { say = graph.show("self.position") },
        { on = { "tick" } }) } }),
  }, { 3 }, 8)
end)

test.case("a child or a variable that has a new component's name keeps it", function()
  weft.run(graph.level({ { name = "it", template = "hero" } }, { templates = { hero = {
    children = { { name = "bar", components = { transform = { x = 3 }, shape = { width = 4 } } } },
    scripts = { graph.script("say",
      { say = graph.show("self.bar.x + self.bar.shape.width + self.light.y") },
      { variables = { variable("light", "vector", { 1, 2 }, "controller") } }) } } } }))
    :logs("[0] 9")
end)
