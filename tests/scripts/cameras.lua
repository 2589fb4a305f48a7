-- Where cameras go, and what scripts can ask of them. The window is 960 by 540.
local graph = require "support.graph"
local nodes = require "support.nodes"
local probes = require "support.probes"
local test = require "support.test"
local weft = require "support.weft"

local at = nodes.at

local PRELUDE = [[
  local eye, hero = weft.find("eye"), target
  local function say(...)
    local words = {}
    for i, number in ipairs { ... } do words[i] = ("%.5g"):format(number + 0.0) end
    ctx:log(table.concat(words, " "))
  end
]]

-- Runs Lua on "it", the hero, which stands at (1000, 1000) and is followed by "eye".
local function follow(camera, code, ...)
  camera.follow = "it"
  return nodes.play(probes.director(PRELUDE .. code), { it = at(1000, 1000),
    others = { graph.entity("eye", nil, at(0, 0, { camera = camera })), ... } })
end

test.case("a camera starts on its subject, and then chases it with a lag", function()
  -- After one lag, 100 / e is left.
  follow({ lag = 0.5, offset_y = -20 }, [[
    ctx:wait(0) say(eye.x, eye.y)
    hero.x = 1100 ctx:wait(0.5) say(eye.x)
    eye.camera:snap() ctx:wait(0) say(eye.x)
    hero:destroy() say(eye.x)]]):logs("[1] 1000 980", "[31] 1063.2", "[32] 1100", "[32] 1100")
end)

test.case("a subject moves freely in the dead zone", function()
  follow({ dead_zone_width = 100 }, [[
    ctx:wait(0) hero.x = 1050 ctx:wait(0) say(eye.x)
    hero.x, hero.y = 1080, 1010 ctx:wait(0) say(eye.x, eye.y)]]):logs("[2] 1000", "[3] 1030 1010")
end)

test.case("a camera turns with its subject, by the shorter way", function()
  follow({ rotate = true, angle_offset = 90, offset_y = -10 }, [[
    ctx:wait(0) say(eye.angle, eye.x, eye.y)
    local ahead = weft.world_to_screen { 1110, 1000 } say(ahead.x, ahead.y)]])
    :logs("[1] 90 1010 1000", "[1] 480 170")
  follow({ rotate = true, lag = 0.5 }, [[
    ctx:wait(0) hero.angle = 350 ctx:wait(0.5) say(eye.angle)]]):logs("[31] 353.68")
end)

local WHERE = "ctx:wait(0) say(eye.x, eye.y) hero.x, hero.y = -9000, 9000 ctx:wait(0) "
  .. "say(eye.x, eye.y)"

test.case("a clamped camera keeps its view in its bounds, or centres on them", function()
  follow({ clamp = true, zoom = 2, bounds_x = 100, bounds_width = 1000, bounds_height = 200 },
    WHERE):logs("[1] 860 100", "[2] 340 100")
  follow({ clamp = true, rotate = true, angle_offset = 90, bounds_width = 1100,
    bounds_height = 1100 }, WHERE):logs("[1] 830 620", "[2] 270 620")
end)

test.case("a level reaches as far as its static bodies and what it draws", function()
  follow({ clamp = true }, WHERE,
    graph.entity("floor", nil, at(0, 1990, { body = { type = "static", width = 4000,
      height = 20 } })),
    graph.entity("sun", nil, at(0, 0, { shape = { type = "circle" } })),
    graph.entity("sky", nil, at(0, 0, { shape = { width = 1e6, parallax = 0.5 } })),
    graph.entity("pit", nil, at(0, 5000, { body = { type = "static", sensor = true } })))
    :logs("[1] 1000 1000", "[2] -1520 1730")
  follow({ clamp = true }, WHERE):logs("[1] 1000 1000", "[2] -9000 9000")
end)

test.case("a level with a tilemap reaches as far as that", function()
  local map = [[<map orientation="orthogonal" width="2" height="1" tilewidth="600" tileheight="700">
    <layer name="ground" width="2" height="1"><data encoding="csv">0,0</data></layer></map>]]
  nodes.play(probes.director(PRELUDE .. WHERE), {
    it = at(1000, 1000, { shape = { width = 9000 } }), files = { ["map.tmx"] = map },
    others = { graph.entity("eye", nil, at(0, 0, { camera = { follow = "it", clamp = true } })),
      graph.entity("map", nil, at(10, 20, { tilemap = { file = "map.tmx" } })) },
  }):logs("[1] 730 450", "[2] 490 450")
end)

test.case("what the first tick builds is part of the level", function()
  follow({ clamp = true }, [[
    weft.screen_to_world { 0, 0 }
    eye:add("shape", { width = 2000, height = 2000 }) ctx:wait(0) say(eye.x, eye.y)]])
    :logs("[1] 520 730")
end)

local function two_cameras()
  return { it = at(110, 220), others = {
    graph.entity("map", nil, at(0, 0, { camera = { order = 1, zoom = 0.1, viewport_x = 760,
      viewport_height = 100 } })),
    graph.entity("eye", nil, at(100, 200, { camera = { zoom = 2 } })),
  } }
end

test.case("expressions go between the window and the world", function()
  local script, lines = probes.table {
    { "world_to_screen(self)", "(500, 310, 0)" },
    { "world_to_screen(point(100, 200))", "(480, 270, 0)" },
    { "screen_to_world(point(500, 310))", "(110, 220, 0)" },
    { "screen_to_world(point(870, 50))", "(100, 0, 0)" },
    { "screen_to_world(point(-20, 270))", "(-150, 200, 0)" },
    { "world_pointer()", "(-140, 65, 0)" },
    { "map.camera.viewport_width", "200" },
  }
  nodes.play(script, two_cameras()):logs(table.unpack(lines))
  script, lines = probes.table { { "screen_to_world(point(3, 4))", "(3, 4, 0)" } }
  nodes.play(script):logs(table.unpack(lines))
  nodes.play(probes.table { { "screen_to_world(3)", "" } }, nil):fails("screen_to_world(point)")
end)

test.case("each camera has its own map, and a scenario can ask it", function()
  local extra = two_cameras()
  weft.test({ ["level.json"] = graph.level(extra.others), ["tests/t.lua"] = [[
    weft.scenario("maps", { level = "level.json" }, function(t)
      local map = weft.find("map").camera
      t:equal(map:world_to_screen { 100, 0 }, weft.point(870, 50))
      t:equal(map:screen_to_world { 0, 50 }, weft.point(-8600, 0))
      t:equal(weft.camera(), weft.find("eye"))
      weft.find("eye").enabled = false
      t:equal(weft.camera(), weft.find("map"))
    end)]] }):shows("1 passed, 0 failed")
end)

test.case("shake finds the main camera, and changes nothing that scripts read", function()
  nodes.try(graph.node("shake")):logs("[0] false")
  nodes.play(graph.script("n>pause?true pause>say", { n = graph.node("shake"),
    pause = graph.wait(2), say = graph.show("world_to_screen(self)") }), two_cameras())
    :logs("[2] (500, 310, 0)")
end)
