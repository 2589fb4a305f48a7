local graph = require "support.graph"
local test = require "support.test"
local weft = require "support.weft"
local script, node, show, wait = graph.script, graph.node, graph.show, graph.wait

-- `levels` maps names to a script, or a list of entities. The game starts at "main".
local function game(levels, files)
  files = files or {}
  files["game.json"] = { format = 1, level = "levels/main.json",
    variables = { graph.variable("score", "integer", 0), graph.variable("friend", "entity") } }
  for name, content in pairs(levels) do
    files["levels/" .. name .. ".json"] = graph.level(content)
  end
  return weft.game(files)
end

local function opens(type, name, settings, more)
  settings = settings or {}
  settings.level = "levels/" .. name .. ".json"
  return node(type, settings, more)
end

local function push(name, settings, more) return opens("push_screen", name, settings, more) end

local function scenario(body)
  return { ["tests/t.lua"] = "weft.scenario('s', function(t)\n" .. body .. "\nend)" }
end

test.case("a modal screen pauses the one below, and answers it", function()
  weft.run(game {
    main = script("start>ask>say start>pause>late", {
      start = graph.null(), ask = push("menu", {}, { store = "answer" }), say = show("answer"),
      pause = wait(3), late = show('"late at " + floor(time() * 60 + 0.5)'),
    }, { variables = { graph.variable("answer", "string") } }),
    menu = script("hello>pause>close",
      { pause = wait(10), close = node("pop_screen", { value = "yes" }) }),
  }):logs("[1] hello", "[12] yes", "[14] late at 3")
end)

test.case("a screen that is not modal runs beside the one below, and shares the game", function()
  weft.run(game {
    main = script("open>pause>add>more>close>again", {
      open = push("hud", { modal = false }), pause = wait(2), more = wait(1),
      add = graph.expression("7", "score"), close = node("pop_screen"),
    }),
    hud = script("say", { say = show("score") }, { on = { "tick" } }),
  }):logs("[1] 0", "[2] 7", "[3] again", "[3] 7")
end)

test.case("pop_screen is false with nothing to close", function()
  weft.run(game { main = script("close>none?false", { close = node("pop_screen") }) })
    :logs("[0] none")
end)

test.case("a replacement answers whoever opened the screen that it replaced", function()
  weft.run(game {
    main = script("ask>back", { ask = push("one") }),
    one = script("one>swap", { swap = opens("replace_screen", "two", { transition = "fade" }) }),
    two = script("two>close", { close = node("pop_screen", { transition = "slide_up" }) }),
  }):logs("[1] one", "[2] two", "[3] back")
end)

test.case("restart from a menu closes it, and starts the level beneath", function()
  weft.run(game {
    main = script("add>say>first>ask?true>never", {
      add = graph.expression("score + 1", "score"), say = show("score"),
      first = graph.expression("score == 1"), ask = push("menu"),
    }),
    menu = script("again", { again = node("restart") }),
  }):logs("[0] 1", "[2] 2")
end)

test.case("an entity of another screen is missing", function()
  weft.run(game {
    main = script("keep>ask", { keep = graph.expression("self", "friend"), ask = push("menu") }),
    menu = script("look>missing?false", { look = graph.expression("friend") }),
  }):logs("[1] missing")
end)

test.case("a screen that opens itself stops at the limit", function()
  weft.run(game { main = script("ask", { ask = push("main") }) }):fails("limit of 64 screens")
end)

test.case("a game's own component works in every screen", function()
  local tank = graph.entity("tank", script("say", { say = show("self.fuel.litres") }),
    { components = { fuel = { litres = 5 } } })
  weft.run(game({ main = script("ask", { ask = push("menu") }), menu = { tank } }, {
    ["nodes/fuel.lua"] = "weft.component { name = 'fuel', fields = "
      .. "{ { name = 'litres', type = 'integer' } } }",
  })):logs("[1] 5")
end)

test.case("a modal screen takes the input, and a release is not lost behind it", function()
  local tell = show('"main " + event.name + " " + event.value')
  weft.test(game({
    main = { graph.entity("hero", {
      script("say", { say = tell }, { on = { "press", "release" } }),
      script("ask", { ask = push("menu") }, { name = "ask", on = { "activate" } }),
    }, { components = { transform = { x = 7 } } }) },
    menu = { graph.entity("sign", script("key>close",
      { key = node("wait_action", { action = "use" }), close = node("pop_screen") })) },
  }, scenario [[
    t:hold("right")
    weft.find("hero"):send("activate")
    t:step(2)
    t:equal(weft.screens(), { "levels/main.json", "levels/menu.json" })
    t:equal({ weft.find("hero").x, weft.find("sign").name, weft.count() }, { 7, "sign", 1 })
    t:release("right")
    t:step()
    t:press("use")
    t:step()
    t:equal(t:log(), { "main press right" })
    t:step()
    t:logged("main release right")
    t:not_logged("main press use")
    t:equal(weft.find("sign"), nil)
  ]])):succeeds()
end)

local function asker(name, level, settings)
  return graph.entity(name, script("ask>say", {
    ask = push(level, settings, { store = "answer" }), say = show("self.name + answer"),
  }, { variables = { graph.variable("answer", "string") } }))
end

test.case("pushes of one modal level in a tick open it once, and all get its answer", function()
  local askers, answers = {}, { "[1] hello" }
  for i = 1, 70 do askers[i], answers[i + 1] = asker("n" .. i, "menu"), "[3] n" .. i .. "yes" end
  weft.run(game {
    main = askers,
    menu = script("hello>next", { next = opens("replace_screen", "last") }),
    last = script("close", { close = node("pop_screen", { value = "yes" }) }),
  }):logs(table.unpack(answers))
end)

test.case("an entity that pushes a level twice gets one resume", function()
  weft.run(game {
    main = { graph.entity("it", {
      script("a>first b>second", { a = push "menu", b = push "menu" }),
      script("resumed", {}, { name = "told", on = { "resume" } }),
    }) },
    menu = script("close", { close = node("pop_screen") }),
  }):logs_in_any_order("[2] first", "[2] second", "[2] resumed")
end)

test.case("a level that is not modal opens as often as it is pushed", function()
  weft.run(game {
    main = { asker("a", "hud", { modal = false }), asker("b", "hud", { modal = false }) },
    hud = script("hello"),
  }):logs("[0] a", "[0] b", "[1] hello", "[1] hello")
end)
