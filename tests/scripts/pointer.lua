-- The pointer on entities, and the `draggable` component.
local graph = require "support.graph"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"
local expr, node, script = graph.expr, graph.node, graph.script

local ALL = { "hover", "unhover", "click", "drag", "drop" }

-- A square of 40 pixels, which logs these events.
local function thing(name, x, y, events, components, more)
  local entity = more or {}
  entity.name, entity.components = name, components or {}
  entity.components.transform = { x = x, y = y }
  if entity.components.shape == nil then entity.components.shape = { width = 40, height = 40 } end
  entity.components.shape = entity.components.shape or nil
  entity.scripts = events and { script("say", { say = graph.show(
    "self.name + ' ' + event.name + (initiator ? ' ' + initiator.name : '')") }, { on = events }) }
  return entity
end

local function camera(name, x, y, fields)
  return { name = name, components = { transform = { x = x, y = y }, camera = fields } }
end

-- `heard` steps, and compares what was logged in that tick.
local function play(level, body, files)
  files = files or {}
  files["game.json"] = { format = 1, level = "level.json", window = { width = 800, height = 600 } }
  files["tests/t.lua"] = ([[weft.scenario("s", function(t)
    local find, seen = weft.find, 0
    local function heard(text)
      t:step()
      local all = weft.var("heard")
      t:equal(all:sub(seen + 1), text == "" and "" or text .. ", ")
      seen = #all
    end
    %s
  end)]]):format(body)
  level = level.entities and level or graph.level(level)
  files["game.json"].variables = { graph.variable("heard", "string") }
  for _, entity in ipairs(level.entities) do
    local say = entity.scripts and entity.scripts[1].nodes and entity.scripts[1].nodes[1]
    if say and say.id == "say" then
      say.type, say.store = "expression", "heard"
      say.settings = { text = "heard + " .. say.settings.message.expr .. " + ', '" }
    end
  end
  local result = weft.test(weft.game(level, files), "--check-snapshots")
  test.check(result.status == 0, result.stdout .. result.stderr)
  return result:succeeds()
end

test.case("the topmost listener gets a click, through decoration, and from its children", function()
  play({
    thing("high", 100, 100, { "click" }, { shape = { width = 40, height = 40, layer = 1 } }),
    thing("low", 120, 100, { "click" }), thing("late", 150, 100, { "click" }),
    thing("fog", 120, 100, nil, { shape = { width = 400, layer = 9 } }),
    thing("badge", 0, 40, nil, nil, { parent = "low" }),
    thing("ball", 300, 100, { "click" }, { shape = { type = "circle", radius = 20 } }),
    thing("zone", 400, 100, { "click" }, { shape = false,
      body = { type = "static", sensor = true } }),
  }, [[
    for _, case in ipairs { { 110, 100, "high click" }, { 125, 100, "low click" },
      { 135, 100, "late click" }, { 120, 140, "low click" }, { 317, 117, "" },
      { 317, 100, "ball click" }, { 400, 100, "zone click" } } do
      t:click(case[1], case[2])
      heard(case[3])
    end
    find("high").shape.visible, find("late").enabled = false, false
    t:click(110, 100) heard "low click"
    t:click(135, 100) heard "low click"
    t:drag("low", "ball") heard ""
  ]])
end)

test.case("in a level sorted by y, what stands lower is on top", function()
  play(graph.level({ thing("near", 100, 110, { "click" }), thing("far", 100, 100, { "click" }) },
    { settings = { y_sort = true } }), [[
    t:click(100, 105) heard "near click"
    t:click("far") heard "far click"
  ]])
end)

test.case("hover follows the pointer, and the world beneath a still one", function()
  play({ thing("a", 0, 0, ALL), thing("b", 200, 100, ALL) }, [[
    heard ""
    t:move_pointer("a") heard "a hover"
    t:move_pointer("b") heard "a unhover, b hover"
    heard ""
    find("b").x = 400 heard "b unhover"
    find("b").x = 200 heard "b hover"
    find("b"):destroy() heard ""
  ]])
end)

test.case("the pointer goes through the camera that shows it, with parallax", function()
  play({
    camera("left", 1000, 0, { viewport_width = 400, zoom = 2 }),
    camera("right", 0, 0, { viewport_x = 400 }),
    camera("map", 0, 5000, { viewport_x = 700, viewport_height = 100, background = "#000000" }),
    thing("a", 1050, 0, { "click" }), thing("b", 100, 0, { "click" }),
    thing("sky", 450, 100, { "click" }, { shape = { parallax = 0.5 } }),
    thing("hidden", -250, -150, { "click" }),
  }, [[
    t:click(335, 300) heard "a click"
    t:click(345, 300) heard ""
    t:click(700, 300) heard "b click"
    t:click(2 * (450 + 400 - 1000) + 400, 2 * (100 - 150) + 300) heard ""
    find("sky").x = 600
    t:click(200, 200) heard "sky click"
    t:click("sky") heard "sky click"
    find("right").angle = 90
    t:click(600, 200) heard "b click"
    find("hidden").position = find("right").camera:screen_to_world(weft.point(750, 50))
    t:click(750, 50) heard ""
    find("map").camera.background = "#00000000"
    t:click(750, 50) heard "hidden click"
    find("left").camera.min_layer = 1
    t:click(335, 300) heard ""
  ]])
end)

test.case("widgets and modal screens take the pointer first", function()
  play({ thing("a", 100, 100, { "click" }),
    { name = "box", components = { transform = { x = 90, y = 100 }, panel = { width = 20 } } },
    { components = { transform = { x = 110, y = 100 }, label = { text = "passes" } } } }, [[
    t:click(90, 100) heard ""
    t:click(110, 100) heard "a click"
    weft.push_screen("over.json", false) t:step()
    t:click(110, 100) heard "a click"
    weft.push_screen("over.json", true) t:step()
    t:click(110, 100) heard ""
  ]], { ["over.json"] = { format = 1 } })
end)

local function table_top(draggable, more)
  more = more or {}
  more.draggable = draggable
  return { thing("card", 100, 100, { "click", "drag", "drop" }, more),
    thing("slot", 300, 100, { "drop" }),
    thing("other", 500, 100, { "drop" }, { draggable = draggable }),
    thing("pile", 500, 300, nil, nil, { tags = { "pile" } }) }
end

test.case("a draggable follows with its grip, and both sides hear of the drop", function()
  for _, body in ipairs { false, { type = "dynamic" }, { type = "kinematic" },
    { type = "static" } } do
    play(table_top({ returns = true }, { body = body or nil }), [[
      local card = find("card")
      t:move_pointer(110, 105) t:hold_pointer()
      t:move_pointer(112, 105) heard ""
      t:move_pointer(210, 205) heard "card drag"
      t:near(card.position, weft.point(200, 200))
      t:check(card.draggable.dragging)
      t:move_pointer("slot") t:step()
      t:release_pointer() heard "card drop slot, slot drop card"
      t:step(20)
      t:near(card.position, weft.point(290, 95))
      t:drag("card", "other") heard "card drag, card drop"
      t:step(20)
      t:near(card.position, weft.point(290, 95))
      card.draggable.onto = "pile"
      t:drag("card", "pile") heard "card drag, card drop pile"
      card.draggable:go_home()
      t:step(20)
      t:near(card.position, weft.point(290, 95))
      t:click("card") heard "card click"
      card.draggable.enabled = false
      t:drag("card", "pile") t:step()
      t:near(card.position, weft.point(290, 95))
    ]])
  end
end)

test.case("a dragged crate is held against gravity, and stops at a wall", function()
  play(graph.level({ thing("crate", 100, 100, nil, { draggable = { lifts = false },
    body = { fixed_rotation = true } }),
    thing("wall", 300, 100, nil, { body = { type = "static", height = 900 } }),
  }, { settings = { gravity = { 0, 900 } } }), [[
    t:move_pointer("crate") t:hold_pointer() t:move_pointer(500, 100)
    t:step(30)
    t:near(find("crate").position, weft.point(268, 100), 1)
    t:release_pointer()
    t:step(30)
    t:check(find("crate").y > 150)
  ]])
end)

test.case("a bound position lets go while its entity is dragged", function()
  local level = table_top { returns = false }
  level[1].components.transform.x = expr("100")
  play(level, [[
    t:move_pointer("card") t:hold_pointer() t:move_pointer(200, 200) t:step(2)
    t:equal(find("card").x, 200)
    t:release_pointer() t:step()
    t:equal(find("card").position, weft.point(100, 200))
  ]])
end)

test.case("a release that a pause or a load hides is a drop on nothing", function()
  play(table_top { returns = true }, [[
    local function carry()
      t:move_pointer("card") t:hold_pointer() t:move_pointer(300, 100) heard "card drag"
    end
    carry()
    weft.push_screen("over.json", true) t:step()
    t:release_pointer() heard ""
    weft.pop_screen() t:step()
    heard "card drop"
    t:step(20)
    carry()
    weft.save_state("s") t:step()
    weft.load_state("s") t:step()
    t:move_pointer(400, 400) t:step()
    t:equal(find("card").position, weft.point(400, 400))
    weft.load_state("s") t:release_pointer() t:step()
    heard "card drop"
    t:step(20)
    t:near(find("card").position, weft.point(100, 100))
  ]], { ["over.json"] = { format = 1 } })
end)

test.case("a button or a sprite in a panel can be dragged into the world", function()
  local function child(name, events, components)
    return thing(name, 0, 0, events, components, { parent = "bag" })
  end
  play({ { name = "bag", components = { panel = { anchor = "bottom", layout = "row" } } },
    child("gem", { "activate", "drop" }, { shape = false, button = { text = "Gem" },
      draggable = { returns = true } }),
    child("icon", { "click", "drop" }, { draggable = { returns = true } }),
    camera("eye", 900, 0, { zoom = 2 }), thing("chest", 900, 0, { "drop" }) }, [[
    t:click("gem") heard "gem activate"
    t:click("icon") heard "icon click"
    t:move_pointer("gem") t:hold_pointer() t:move_pointer("chest") t:step(2)
    t:release_pointer() heard "gem drop chest, chest drop gem"
    t:move_pointer("gem") t:step()
    t:equal(weft.pointer(), weft.point(400, 300))
    t:drag("icon", weft.point(50, 50)) heard "icon drop"
    t:step(20)
    t:near(find("icon").position, weft.point(0, 0))
  ]])
end)

test.case("a script that waits, one that listens to another, and a handler all count", function()
  play({ thing("a", 100, 100), thing("b", 200, 100), thing("c", 300, 100, nil, { ear = { n = 0 } }),
    graph.entity("it", { script("wait>got", { wait = node("wait_event", { event = "click" },
      { target = "a" }) }), { name = "other", nodes = { { id = "on", type = "event", target = "b",
        settings = { name = "click" } }, { id = "log", type = "log", settings = {
        message = expr("event.value") } } }, fibers = { { from = "on", to = "log" } } } }) }, [[
    t:click(205, 100) t:step()
    t:logged("(205, 100")
    t:click("a") t:click("c") t:step()
    t:logged("got")
    t:equal(find("c").ear.n, 1)
  ]], { ["nodes/ear.lua"] = [[weft.component { name = "ear",
    fields = { { name = "n", type = "integer" } },
    on = { click = function(self) self.ear.n = self.ear.n + 1 end } }]] })
end)

test.case("a game that sends its own click gets no second one, and still fires", function()
  local function sender(step, variables)
    return graph.entity("it", script("step", { step = step }, { on = { "press" },
      variables = variables }))
  end
  for _, case in ipairs {
    { sender(node("send", { event = "click" }, { target = "a" })) },
    { sender(node("send", { event = expr("word") }, { target = "a" }),
      { graph.variable("word", "string", "click") }) },
    { sender(node("poke", nil, { target = "a" })), { ["nodes/poke.lua"] =
      'weft.node { name = "poke", run = function(_, target) target:send("click") end }' } },
  } do
    play({ thing("a", 100, 100, { "click", "hover" }), case[1] }, [[
      t:click("a") heard "a hover, a click it"
    ]], case[2])
  end
  weft.check(graph.level { thing("a", 0, 0, { "drop" }, { draggable = { returns = true } }),
    sender(node("send", { event = "drop" }, { target = "a" })) })
    :warns('the pointer raises no "drop"')
end)

-- A search is slow under the sanitizers.
if weft.is_sanitized() then return end

test.case("explore finds a click and a drop, and its recording replays", function()
  local folder = weft.game(graph.level({
    graph.entity("lever", script("set", { set = graph.expression("true", "open") },
      { on = { "click" } }),
      { components = { transform = { x = 700, y = 50 }, shape = { width = 9 } } }),
    thing("key", 100, 400, nil, { draggable = { returns = true, enabled = expr("open") } }),
    graph.entity("lock", script("set>opened", { set = graph.expression("true", "won") },
      { on = { "drop" } }),
      { components = { transform = { x = 500, y = 200 }, shape = { width = 9 } } }),
  }, { variables = { graph.variable("open", "boolean"), graph.variable("won", "boolean") } }))
  weft.call("explore . --goal won --ticks 5000 --jobs 1 -o out", folder):exits(0)
  test.contains(system.read(folder .. "/out/goal.replay"), "hold_pointer")
  weft.call("run . --headless --replay out/goal.replay", folder):succeeds():shows("opened")
end)

test.case("a traveller that is being dragged goes home as the level changes", function()
  local card = thing("card", 100, 100, nil, { draggable = { returns = true } }, { travels = true })
  play(graph.level { card }, [[
    t:move_pointer("card") t:hold_pointer() t:step() t:move_pointer(300, 300) t:step(2)
    t:equal(find("card").x, 300)
    weft.change_level("next.json") t:step(2)
    t:equal(weft.level(), "next.json")
    t:equal(find("card").x, 100)
  ]], { ["next.json"] = graph.level {} })
end)
