local graph = require "support.graph"
local nodes = require "support.nodes"
local probes = require "support.probes"
local test = require "support.test"

local node, script, entity = graph.node, graph.script, graph.entity
local show, wait = graph.show, graph.wait
local play, try, at, RESULT = nodes.play, nodes.try, nodes.at, nodes.RESULT

local NOBODY = graph.expr("null")
local POSE = "floor(it.x + 0.5) + ' ' + floor(it.y + 0.5) + ' ' + floor(it.angle + 0.5)"

local function marked(extra)
  extra = extra or {}
  extra.others = { entity("mark", nil, at(0, 60)), table.unpack(extra.others or {}) }
  return extra
end

-- Each takes 60 ticks. Then come its pose after 15 of them, and at its end.
local MOTIONS = {
  { "move_to", { to = "mark", speed = 60 }, "0 15 0", "0 60 0" },
  { "move_by", { offset = { 120, 0 }, seconds = 1 }, "30 0 0", "120 0 0" },
  { "follow_path", { points = { { 10, 0 }, { 10, 50 } }, speed = 60 }, "10 5 0", "10 50 0" },
  { "chase", { quarry = "mark", speed = 60 }, "0 15 0", "0 60 0" },
  { "oscillate", { offset = { 8, 0 }, times = 1 }, "8 0 0", "0 0 0" },
  { "rotate", { angle = -120, seconds = 1 }, "0 0 -30", "0 0 -120" },
  { "spin", { speed = 40, seconds = 1 }, "0 0 10", "0 0 40" },
  { "point_at", { at = "mark", speed = 90 }, "0 0 23", "0 0 90" },
  { "animate", { field = "transform.x", to = 40 }, "10 0 0", "40 0 0" },
}

for _, row in ipairs(MOTIONS) do
  local type, settings, early, final = table.unpack(row)
  local function after(stopper)
    return play(script("n>false?false w>stop", {
      n = node(type, settings), w = wait(15), stop = stopper,
    }), marked { others = { entity("eye", script("w>say", { w = wait(90), say = show(POSE) })) } })
  end
  test.case(type .. " fires began, and ends on arrival", function()
    play(script("n>began:began n>say?true", { n = node(type, settings), say = show(POSE) }),
      marked()):logs("[0] began", "[59] " .. final)
  end)
  test.case(type .. " stops when it is cancelled", function()
    after(node("finish")):logs("[90] " .. early)
  end)
  test.case(type .. " ends false on stop_moving", function()
    after(node("stop_moving")):logs("[15] false", "[90] " .. early)
  end)
end

local OWN = [[
local own = require("weft.function_node").declaration("transform.move_by", "Custom")
own.name = "own_move_by"
weft.node(own)]]

-- A built-in motion node runs in C, and a game's in Lua.
for _, type in ipairs { "move_by", "own_move_by" } do
  local function played(chains, more, mover)
    more.n = node(type, { offset = { 60, 0 }, seconds = 1 }, mover)
    return play(script(chains, more), { files = { ["nodes/own.lua"] = OWN }, ticks = 100, others = {
      entity("mark"),
      entity("eye", script("w>say", { w = wait(90), say = show("it.x + ' ' + mark.x") })),
    } })
  end
  test.case(type .. " starts afresh each time that a loop comes to it", function()
    played("start>n>true?true true>n n>began:began", { start = graph.null() })
      :logs("[0] began", "[59] true", "[59] began", "[90] 90 0")
  end)
  test.case(type .. " stops the motion of another entity when it is cancelled", function()
    played("n w>stop", { w = wait(15), stop = node("finish") }, { target = "mark" })
      :logs("[90] 0 15")
  end)
  test.case(type .. " ends false when its target is destroyed", function()
    played("n>false?false w>kill",
      { w = wait(15), kill = node("destroy", nil, { target = "mark" }) },
      { target = "mark" }):logs("[15] false", "[90] 0 0")
  end)
end

test.case("a motion towards nobody ends false, and never begins", function()
  for type, setting in pairs { move_to = "to", chase = "quarry", point_at = "at" } do
    play(script("n>began:began" .. RESULT, { n = node(type, { [setting] = NOBODY }) }))
      :logs("[0] false")
  end
  try(node("teleport", { to = NOBODY })):logs("[0] false")
end)

test.case("chase ends false when its quarry is destroyed", function()
  try(node("chase", { quarry = "prey" }), nil, { others = {
    entity("prey", script("w>d", { w = wait(3), d = node("destroy") }), at(500, 0)) } })
    :logs("[3] false")
end)

test.case("a new move ends the old one false, and is not stopped by it", function()
  play(script("w>second>say" .. RESULT, {
    n = node("move_to", { to = { 600, 0 } }), w = wait(6), say = show(POSE),
    second = node("move_to", { to = { 0, 5 }, seconds = 0.1 }),
  })):logs("[6] false", "[11] 0 5 0")
end)

test.case("a motion moves all of a link together, and waits for the last", function()
  try(node("move_to", { to = { 0, 0 }, speed = 60 }, { target = "both" }), "a.x + b.x", {
    it = { links = { both = { "a", "b" } } },
    others = { entity("a", nil, at(10, 0)), entity("b", nil, at(4, 0)) },
  }):logs("[9] true 0")
end)

test.case("rotate turns by an angle or to one", function()
  local function rotate(mode, shortest)
    return try(node("rotate", { mode = mode, angle = 10, speed = 600, shortest = shortest }),
      "floor(self.angle + 0.5) % 360", { it = { components = { transform = { angle = 340 } } } })
  end
  rotate("by"):logs("[0] true 350")
  rotate("to"):logs("[32] true 10")
  rotate("to", true):logs("[2] true 10")
end)

test.case("animate changes a color, and is false without the component", function()
  local fade = node("animate", { field = "sprite.tint", to = "#ff000000", seconds = 0.1 })
  try(fade, "self.sprite.tint", { it = at(0, 0, { sprite = { layer = 1 } }) })
    :logs("[5] true (1, 0, 0, 0)")
  try(fade):logs("[0] false")
end)

test.case("point_at is right across different parents", function()
  -- In the world, "it" is at (100, 10) and the mark at (150, 60).
  try(node("point_at", { at = "mark" }), "floor(self.angle + 0.5)", {
    it = at(10, 0, nil, { parent = "tank" }),
    others = {
      entity("tank", nil, at(100, 0, { transform = { angle = 90 } })),
      entity("ship", nil, at(190, 80, { transform = { angle = 180, scale_x = 2, scale_y = 2 } })),
      entity("mark", nil, at(20, 10, nil, { parent = "ship" })),
    },
  }):logs("[0] true -45")
end)

test.case("teleport", function()
  try(node("teleport", { to = "mark" }), POSE, marked()):logs("[0] true 0 60 0")
end)

test.case("impulse and set_velocity, which need a body", function()
  local extra = { it = at(0, 0, { body = { mass = 2, vx = 1 } }) }
  try(node("impulse", { impulse = { 10, 0 } }), "self.body.vx", extra):logs("[0] true 6")
  try(node("set_velocity", { velocity = { 10, 0 } }), "self.body.vx", extra):logs("[0] true 10")
  try(node("impulse", { impulse = { 10, 0 } })):warns('has no "body"'):prints("[0] false")
end)

local FALLING = { settings = { gravity = { 0, 900 } } }

test.case("jump", function()
  play(script("w>n>rise>say", {
    w = wait(10), n = node("jump"), rise = wait(25), say = show("self.y < -70"),
  }), {
    level = FALLING, it = at(0, 0, { body = { mass = 1 }, character = { jump_height = 80 } }),
    others = { entity("ground", nil, at(0, 32, { body = { type = "static", width = 500 } })) },
  }):logs("[35] true")
end)

test.case("a moving kinematic body carries its rider, and pushes what is in its way", function()
  play(script("w>n>say", {
    w = wait(20),
    n = node("move_by", { offset = { 100, -40 }, seconds = 2, easing = "ease_in_out" }),
    say = show("(abs(rider.x - 100) < 3 && abs(rider.y + 72) < 1) + ' ' + (crate.x > 165)"),
  }), {
    level = FALLING, it = at(0, 0, { body = { type = "kinematic", width = 100 } }),
    others = { entity("rider", nil, at(0, -32, { body = { mass = 1 } })),
      entity("crate", nil, at(80, -20,
        { body = { gravity = false, fixed_rotation = true, height = 90, drag = 20 } })) },
  }):logs("[139] true true")
end)

local function fire(settings, shooter)
  settings.template, settings.speed = "shot", 600
  return try(node("fire_projectile", settings),
    "floor(v.x + 0.5) + ' ' + floor(v.body.vx + 0.5) + ' ' + floor(v.body.vy + 0.5)", {
    store = "entity", it = shooter,
    level = { templates = { shot = { components = {
      body = { sensor = true, width = 2, height = 2 }, damage = { destroy_self = true } } } } },
    others = { entity("victim", probes.reporter({ "damaged" }, "'hit by ' + initiator.name"),
      at(0, 102, { body = { type = "static" }, health = { max = 9 } })),
      entity("mount", nil, { components = { transform = { angle = 90 } } }) },
  })
end

test.case("fire_projectile hurts its victim in the shooter's name, and not the shooter", function()
  fire({ toward = "victim" }, at(0, 0, { body = { type = "kinematic" }, health = { max = 9 } }))
    :logs("[0] true 0 0 600", "[8] hit by it")
end)

test.case("fire_projectile otherwise aims the way that the shooter faces in the world", function()
  fire({ distance = 5 }):logs("[0] true 5 600 0")
  fire({ angle = 90, distance = 5 }, { parent = "mount" }):logs("[0] true -5 -600 0")
end)

test.case("fire_projectile refuses a shot that has no body", function()
  try(node("fire_projectile", { template = "shot" }), nil,
    { level = { templates = { shot = { tags = { "shot" } } } } }):fails('give it a "body"')
end)
