local graph = require "support.graph"
local nodes = require "support.nodes"
local probes = require "support.probes"
local test = require "support.test"

local node, script, entity = graph.node, graph.script, graph.entity
local show, wait = graph.show, graph.wait
local play, try, at, RESULT = nodes.play, nodes.try, nodes.at, nodes.RESULT

local NOBODY = graph.expr("null")
local OTHER = { target = "other" }

local function with_other(more, store)
  local variables = probes.reporter({ "never" }, "v", nodes.with_v("integer", 3, "controller"))
  return { store = store, others = { entity("other", not store and variables or nil, more) } }
end

local function foes(extra)
  extra = extra or {}
  extra.level = { templates = { foe = { components = { health = { max = 5 } }, scripts = {
    probes.reporter({ "spawn" }, "'foe ' + rank + ' at ' + self.x + ' ' + self.y",
      { variables = { graph.variable("rank", "integer", 1, "controller") } }),
  } } } }
  return extra
end

test.case("spawn gives its entity at once, at a point, an entity or its target", function()
  local function spawn(settings, more)
    settings.template = "foe"
    return try(node("spawn", settings, more), "count('t') + ' ' + v.x",
      foes { store = "entity", it = at(1, 2), others = { entity("other", nil, at(30, 40)) } })
  end
  spawn {}:logs("[0] true 0 1", "[0] foe 1 at 1 2")
  spawn { at = { 7, 8 }, values = { rank = 4 }, tag = "t" }:logs("[0] true 1 7", "[0] foe 4 at 7 8")
  spawn { at = "other", offset = { 1, -1 } }:logs("[0] true 0 31", "[0] foe 1 at 31 39")
  spawn({}, OTHER):logs("[0] true 0 30", "[0] foe 1 at 30 40")
  spawn { at = NOBODY }:logs("[0] false 0 0")
end)

local function wave(settings)
  settings.template, settings.count = "foe", 2
  return node("spawn_wave", settings)
end

test.case("spawn_wave spaces its entities in time and place", function()
  play(script("n>one:spawned" .. RESULT, { n = wave { spacing = 0.1, offset = { 9, 0 } } }), foes())
    :logs("[0] one", "[0] foe 1 at 0 0", "[6] one", "[6] true", "[6] foe 1 at 9 0")
  try(wave { spacing = 0 }, "count('wave')", foes())
    :logs("[0] true 2", "[0] foe 1 at 0 0", "[0] foe 1 at 0 0")
  try(wave { at = NOBODY }, nil, foes()):logs("[0] false")
end)

test.case("a cancelled wave spawns no more", function()
  play(script("n w>f", { n = wave {}, w = wait(1), f = node("finish") }), foes())
    :logs("[0] foe 1 at 0 0")
end)

test.case("wait_until_dead waits for a wave, a link or a target", function()
  local function outlive(settings, more)
    return try(node("wait_until_dead", settings, more), nil, {
      it = { links = { pair = { "b", "a" } } },
      others = {
        entity("a", script("w>d", { w = wait(2), d = node("destroy") }), { tags = { "wave" } }),
        entity("b", script("w>d", { w = wait(5), d = node("damage", { amount = 9 }) }),
          { tags = { "wave" }, components = { health = { max = 9 } } }),
      },
    })
  end
  outlive():logs("[5] true")
  outlive { link = "pair" }:logs("[5] true")
  outlive(nil, { target = "pair" }):logs("[5] true")
  outlive(nil, { target = "a" }):logs("[2] true")
  outlive { tag = "nobody" }:logs("[0] true")
  outlive { timeout = 0.05 }:logs("[3] false")
end)

test.case("wait_until_dead waits for newcomers too", function()
  try(node("wait_until_dead"), nil, { others = { entity("a", probes.director([[
    ctx:wait(0.05)
    weft.spawn(nil, { tags = { "wave" }, components = { lifetime = { seconds = 0.1 } } })
    target:destroy()
  ]]), { tags = { "wave" } }) } }):logs("[8] true")
end)

test.case("destroy", function()
  try(node("destroy", nil, OTHER), "!other", with_other()):logs("[0] true true")
end)

test.case("enable and disable", function()
  try(node("disable", nil, OTHER), "other.enabled", with_other()):logs("[0] true false")
  try(node("enable", nil, OTHER), "other.enabled", with_other { enabled = false })
    :logs("[0] true true")
end)

test.case("show and hide, which need something to draw", function()
  for type, visible in pairs { show = true, hide = false } do
    try(node(type), "self.sprite.visible",
      { it = at(0, 0, { sprite = { visible = not visible } }) })
      :logs("[0] true " .. tostring(visible))
    try(node(type)):warns('has no component with "visible"'):prints("[0] false")
  end
end)

test.case("attach keeps the place, or snaps", function()
  local where = "self.parent.name + ' ' + self.x + ' ' + self.position.x"
  try(node("attach", { to = "other" }), where, with_other(at(10, 0))):logs("[0] true other -10 0")
  try(node("attach", { to = "other", snap = true }), where, with_other(at(10, 0)))
    :logs("[0] true other 0 10")
  try(node("attach", { to = NOBODY })):logs("[0] false")
  try(node("attach", { to = "self" })):fails('node "n"')
end)

test.case("detach", function()
  try(node("detach"), "!self.parent + ' ' + self.x",
    { it = at(1, 0, nil, { parent = "other" }), others = { entity("other", nil, at(10, 0)) } })
    :logs("[0] true true 11")
  try(node("detach")):logs("[0] false")
end)

test.case("add_tag and remove_tag", function()
  try(node("add_tag", { tag = "t" }), "count('t')"):logs("[0] true 1")
  try(node("remove_tag", { tag = "t" }), "count('t')", { it = { tags = { "t" } } })
    :logs("[0] true 0")
  try(node("remove_tag", { tag = "t" })):logs("[0] false")
end)

test.case("find_nearest measures in the world, and passes over itself and the disabled", function()
  local function find(range)
    return try(node("find_nearest", { tag = "t", range = range }), "v.name", {
      store = "entity", it = { tags = { "t" } },
      others = {
        entity("far", nil, at(50, 0, nil, { tags = { "t" } })),
        entity("child", nil, at(1, 0, nil, { tags = { "t" }, parent = "far" })),
        entity("near", nil, at(0, -20, nil, { tags = { "t" } })),
        entity("off", nil, at(2, 0, nil, { tags = { "t" }, enabled = false })),
        entity("plain", nil, at(3, 0)),
      },
    })
  end
  find():logs("[0] true near")
  find(20):logs("[0] true near")
  find(19):logs("[0] false ")
end)

test.case("line_of_sight is blocked by solids, but not by either end or a sensor", function()
  local function solid(x, y, sensor)
    return at(x, y, { body = { type = "static", sensor = sensor } })
  end
  local function look(settings)
    return try(node("line_of_sight", settings), "v.name", {
      store = "entity", it = solid(0, 0),
      others = { entity("fog", nil, solid(50, 0, true)), entity("wall", nil, solid(100, 0)),
        entity("hidden", nil, solid(200, 0)) },
    })
  end
  look { to = "wall" }:logs("[0] true ")
  look { to = { 0, 500 } }:logs("[0] true ")
  look { to = "hidden" }:logs("[0] false wall")
  look { to = "wall", range = 99 }:logs("[0] false ")
  look { to = NOBODY }:logs("[0] false ")
end)

test.case("get_variable and set_variable", function()
  try(node("set_variable", { name = "v", value = 8 }, OTHER), "other.v", with_other())
    :logs("[0] true 8")
  local extra = with_other()
  extra.store = "string"
  try(node("get_variable", { name = "v" }, OTHER), "v", extra):logs("[0] true 3")
  for _, type in ipairs { "get_variable", "set_variable" } do
    try(node(type, { name = "v" }), nil, with_other()):logs("[0] false")
  end
end)

test.case("add_component and remove_component", function()
  try(node("add_component", { component = "health", fields = { max = 7 } }), "self.health.current")
    :logs("[0] true 7")
  local remove = node("remove_component", { component = "health" })
  try(remove, "self.health.max", { it = at(0, 0, { health = { max = 7 } }) }):logs("[0] true 0")
  try(remove):logs("[0] false")
end)

test.case("change_settings sets the chosen fields, or none if a component is missing", function()
  local function change(components)
    return try(node("change_settings", { components = components }),
      "self.x + ' ' + self.y + ' ' + self.sprite.layer",
      { it = at(1, 2, { sprite = { layer = 3 } }) })
  end
  change { sprite = { layer = graph.expr("self.x + 8") } }:logs("[0] true 1 2 9")
  change { sprite = { layer = 4 }, transform = { x = 5 } }:logs("[0] true 5 2 4")
  change { health = { max = 4 } }:logs("[0] false 1 2 3")
  change { health = { max = 4 }, transform = { x = 5 } }:logs("[0] false 1 2 3")
  change { transform = { x = graph.expr("self.x / 0") } }:fails("finite")
end)

local function wounded()
  return { store = "float", it = at(0, 0, { health = { max = 9, current = 5 } }) }
end

test.case("damage and heal give the health that is left", function()
  try(node("damage", { amount = 2 }), "v", wounded()):logs("[0] true 3")
  try(node("heal", { amount = 20 }), "v", wounded()):logs("[0] true 9")
end)

test.case("damage is credited to the script's entity, unless it says otherwise", function()
  for by, name in pairs { [false] = "it", other = "other" } do
    try(node("damage", { amount = 9, by = by or nil }, OTHER), nil, { others = {
      entity("other", probes.reporter({ "death" }, "initiator.name"),
        at(0, 0, { health = { max = 9 } })),
    } }):logs("[0] true", "[0] " .. name)
  end
end)

test.case("call_function stores a value, waits for a motion, and needs the component", function()
  local function call(name, arguments)
    return node("call_function", { ["function"] = name, arguments = arguments })
  end
  try(call("health.heal", { amount = 2 }), "v", wounded()):logs("[0] true 7")
  try(call("health.heal"), "v", wounded()):logs("[0] true 6")
  try(call("transform.move_to", { to = { 6, 0 }, seconds = 0.1 }), "self.x"):logs("[5] true 6")
  try(call("transform.move_to", { to = NOBODY })):logs("[0] false")
  try(call("health.heal")):logs("[0] false")
  try(call("transform.move_to")):fails('"to"')
  play(script("n w>f", { n = call("transform.spin"), w = wait(2), f = node("finish") }),
    { others = { entity("other", script("w>say", { w = wait(9), say = show("it.angle") })) } })
    :logs("[9] 3")
end)
