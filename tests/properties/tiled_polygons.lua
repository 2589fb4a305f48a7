-- Concave polygons of a Tiled map collide as they are drawn, wherever they are used.
local graph = require "support.graph"
local test = require "support.test"
local weft = require "support.weft"

local SEED = math.tointeger(os.getenv("WEFT_TEST_SEED")) or 1
local SIDE = 128

-- Corners around the middle of a tile, each at its own distance, in either direction.
local function star(count)
  local points, direction = {}, math.random(0, 1) * 2 - 1
  local lobes, phase, roughness = math.random(2, 5), math.random() * 6, math.random() * 8
  for i = 1, count do
    local angle = direction * (i + math.random() * 0.8) * 2 * math.pi / count
    local radius = 36 + 18 * math.sin(lobes * angle + phase) + math.random() * roughness
    points[i] = { SIDE / 2 + radius * math.cos(angle), SIDE / 2 + radius * math.sin(angle) }
  end
  return points
end

local function polygon(points)
  local pairs_of = {}
  for i, point in ipairs(points) do pairs_of[i] = ("%.6f,%.6f"):format(point[1], point[2]) end
  return ('<polygon points="%s"/>'):format(table.concat(pairs_of, " "))
end

-- Whether a point is inside, or nil if it is so near an edge that rounding decides.
local function holds(points, x, y)
  local inside = false
  for i, a in ipairs(points) do
    local b = points[i % #points + 1]
    local across, down = b[1] - a[1], b[2] - a[2]
    local along = ((x - a[1]) * across + (y - a[2]) * down) / (across ^ 2 + down ^ 2)
    along = math.min(math.max(along, 0), 1)
    if (a[1] + along * across - x) ^ 2 + (a[2] + along * down - y) ^ 2 < 2 then return nil end
    if (a[2] > y) ~= (b[2] > y) and x < a[1] + (y - a[2]) * across / down then
      inside = not inside
    end
  end
  return inside
end

local function turned(x, y, degrees)
  local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
  return x * cos - y * sin, x * sin + y * cos
end

local function object_of(class)
  return function(points)
    local angle = math.random(0, 1) * math.random(359)
    local object = ('<object type="%s" x="40" y="-9" rotation="%d">'):format(class, angle)
    return "<objectgroup>" .. object .. polygon(points) .. "</object></objectgroup>", function(x, y)
      x, y = turned(x, y, angle)
      return x + 40, y - 9
    end
  end
end

-- Each function gives a layer that uses the polygon, and where a point of that is in the map.
local USES = {
  { "a tile's shape", function()
    local flips = math.random(0, 7)
    local layer = ('<layer><data encoding="csv">%d</data></layer>'):format(flips << 29 | 1)
    return layer, function(x, y)
      if flips & 1 > 0 then x, y = y, x end
      return flips & 4 > 0 and SIDE - x or x, flips & 2 > 0 and SIDE - y or y
    end
  end },
  { "a tile object's shape", function()
    local flips, angle = math.random(0, 3), math.random(0, 359)
    local width, height = math.random(60, 400), math.random(60, 400)
    local object = ('<object gid="%d" x="7" y="90" width="%d" height="%d" rotation="%d"/>')
      :format(flips << 30 | 1, width, height, angle)
    return "<objectgroup>" .. object .. "</objectgroup>", function(x, y)
      x, y = flips & 2 > 0 and SIDE - x or x, flips & 1 > 0 and SIDE - y or y
      x, y = turned(x / SIDE * width, (y / SIDE - 1) * height, angle)
      return x + 7, y + 90
    end
  end },
  { "a solid object", object_of "solid" },
  { "a body", object_of "rock" },
  { "a sensor", object_of "zone" },
}

local TEMPLATES = {
  rock = { components = { body = { type = "static" } } },
  zone = { components = { body = { type = "static", sensor = true } } },
}

local function try(use, points)
  local layer, place = use(points)
  local map = { x = 100, y = 50, angle = math.random(0, 1) * math.random(359),
    scale_x = ({ 1, -1, 2 })[math.random(3)] }
  map.scale_y = math.abs(map.scale_x)
  local checks, seen = {}, {}
  while #checks < 300 do
    local x, y = math.random() * SIDE, math.random() * SIDE
    local inside = holds(points, x, y)
    if inside ~= nil then
      x, y = place(x, y)
      x, y = turned(x * map.scale_x, y * map.scale_y, map.angle)
      checks[#checks + 1] = ("t:equal(#weft.overlapping(weft.point(%f, %f)) > 0, %s)")
        :format(map.x + x, map.y + y, inside)
      seen[inside] = true
    end
  end
  test.check(seen[true] and seen[false], "the points are all on one side")
  local grid = ('tilewidth="%d" tileheight="%d"'):format(SIDE, SIDE)
  weft.test(weft.game(graph.level({
    { components = { transform = map, tilemap = { file = "m.tmx" } } },
  }, { templates = TEMPLATES }), {
    ["m.tmx"] = ('<map width="1" height="1" %s><tileset firstgid="1" %s><tile id="0"><objectgroup>'
      .. "<object>%s</object></objectgroup></tile></tileset>%s</map>")
      :format(grid, grid, polygon(points), layer),
    ["tests/t.lua"] = ('weft.scenario("it", function(t)\n%s\nend)')
      :format(table.concat(checks, "\n")),
  })):shows("1 passed"):succeeds()
end

for _, use in ipairs(USES) do
  test.case(("a concave polygon collides as drawn, as %s"):format(use[1]), function()
    math.randomseed(SEED)
    for _, count in ipairs { 7, 12, 30, 64, 65, 150, 400, 1000 } do try(use[2], star(count)) end
  end)
end
