local graph = require "support.graph"
local test = require "support.test"
local weft = require "support.weft"

local PRELUDE = [[
local function solid(x, y, width, height, more)
  local body = more or {}
  body.type, body.width, body.height = "static", width, height
  return weft.spawn(nil, { x = x, y = y, components = { body = body } })
end
-- Sends the walker off, and sees that it never enters a solid. Gives the result and the ticks.
local function walk(t, to, each_tick)
  local it, began, lines = weft.find("it"), t:tick(), #t:log()
  it:send("go", to)
  t:wait_until(function()
    for _, other in ipairs(weft.overlapping(it, 9)) do
      t:check(other == it or other == to or other:has_tag("soft"), "inside a solid")
    end
    if each_tick then each_tick(it) end
    return #t:log() > lines
  end, 3000)
  return t:log()[lines + 1], t:tick() - began
end
]]

local function scenario(name, settings, body, files)
  test.case(name, function()
    settings.to, settings.speed = graph.expr("event.value"), 600
    local script = graph.script("n>true?true n>false?false",
      { n = graph.node("navigate", settings) }, { on = { "go" } })
    local components = { transform = { x = 16, y = 16 },
      body = { type = "kinematic", shape = "circle", radius = 10, group = "walker" } }
    files = files or {}
    files["game.json"] =
      { format = 1, level = "level.json", groups = { ghost = { hits = { "ghost" } } } }
    files["tests/it.lua"] = PRELUDE .. "weft.scenario('it', function(t) " .. body .. " end)"
    local level = graph.level { graph.entity("it", script, { components = components }) }
    local result = weft.test(weft.game(level, files))
    test.check(result.status == 0, result.stdout .. result.stderr)
  end)
end

for _, grid in ipairs { "square", "square_diagonal", "hex_pointy", "hex_flat" } do
  scenario(grid .. ": it goes round a wall, and not into a pen", { grid = grid }, [[
    solid(100, 0, 2, 300)
    t:equal(walk(t, weft.point(203, 21)), "true")
    t:equal(weft.find("it").position, weft.point(203, 21))
    for _, side in ipairs { -60, 60 } do solid(500 + side, 0, 4, 124) solid(500, side, 124, 4) end
    local result, ticks = walk(t, weft.point(500, 0))
    t:equal({ result, weft.find("it").x }, { "false", 203 })
    t:check(ticks <= 2)
    t:equal(walk(t, weft.point(100, 0)), "false")
    t:equal(walk(t, solid(16, 16, 20, 20)), "true")
  ]])
end

scenario("it takes the shortest way through a maze of thin walls", {}, [[
  local maze = require("weft.maze").generate { columns = 9, rows = 9, size = 32, loops = 0.1 }
  for _, wall in ipairs(maze:walls(4)) do solid(wall.x, wall.y, wall.width, wall.height) end
  local far = maze:farthest(0, 0)
  local result, ticks = walk(t, weft.point(far.x, far.y))
  t:equal(result, "true")
  t:near(ticks, (#maze:route(0, 0, far.column, far.row) - 1) * 3.2, 3)
]])

scenario("sensors and other groups are not in the way, and a narrow gap is", {}, [[
  solid(100, 16, 10, 900, { sensor = true }):tag("soft")
  solid(200, 16, 10, 900, { group = "ghost" }):tag("soft")
  t:near(select(2, walk(t, weft.point(316, 16))), 31, 1)
  solid(400, -92, 10, 200) solid(400, 124, 10, 200)
  t:check(select(2, walk(t, weft.point(496, 16))) > 50)
]])

scenario("it finds another way when a door shuts, and leaves what it starts in", {}, [[
  local door
  t:equal(walk(t, weft.point(400, 16), function(it)
    door = door or it.x > 100 and solid(250, 16, 10, 200)
  end), "true")
  solid(400, 30, 200, 10)
  t:equal(walk(t, weft.point(464, -48)), "true")
]])

scenario("a dynamic box walks too, and two walkers pass each other", {}, [[
  local it = weft.find("it")
  it:set { body = { type = "dynamic", shape = "box", width = 32, height = 32 } }
  solid(112, 16, 32, 96)
  t:equal(walk(t, weft.point(208, 16)), "true")
  local other = it:clone()
  other.x = 528
  other:send("go", weft.point(176, 16))
  it:send("go", weft.point(560, 16))
  t:step(200)
  t:equal(t:log(), { "true", "true", "true" })
  t:near(it.position, weft.point(560, 16), 1)
]])

scenario("a long search is spread over ticks, and gives up at its limit", { limit = 3000 }, [[
  solid(100, 0, 10, 100000)
  t:equal({ walk(t, weft.point(200, 16)) }, { "false", 12 })
]])

scenario("it goes round solid tiles", {}, [[
  weft.spawn(nil, { components = { tilemap = { file = "map.tmx" } } })
  local result, ticks = walk(t, weft.point(80, 16))
  t:equal(result, "true")
  t:near(ticks, 14, 1)
]], { ["map.tmx"] = [[
<map orientation="orthogonal" width="3" height="2" tilewidth="32" tileheight="32">
<tileset firstgid="1" name="t" tilewidth="32" tileheight="32" tilecount="1"><tile id="0"/></tileset>
<layer name="walls" width="3" height="2">
<properties><property name="solid" type="bool" value="true"/>
</properties><data encoding="csv">0,1,0,0,1,0</data></layer></map>]] })
