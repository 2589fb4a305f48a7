-- Reading Tiled maps, turning their objects into entities, and `weft render`.
local graph = require "support.graph"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local PICTURE = system.read(system.top .. "/games/door/pictures/floor.png")
local SET = '<tileset tilewidth="16" tileheight="16"><image source="../art/floor.png"/>%s</tileset>'

local function tmx(parts, attributes)
  return ('<map width="2" height="2" tilewidth="16" tileheight="16" %s>\n'):format(attributes or "")
    .. '<tileset firstgid="1" source="../sets/a.tsx"/>\n' .. parts .. "</map>"
end

local function layer(data, attributes)
  return ('<layer name="ground"><data %s>%s</data></layer>'):format(
    attributes or 'encoding="csv"', data)
end

local function objects(list) return tmx("<objectgroup>\n" .. list .. "</objectgroup>") end

-- Each is a name, a value and perhaps a type.
local function properties(...)
  local text = "<properties>"
  for _, p in ipairs { ... } do
    text = text .. ('<property name="%s" value="%s" type="%s"/>'):format(p[1], p[2], p[3] or "")
  end
  return text .. "</properties>"
end

local TEMPLATES = {
  spot = { tags = { "spot" } },
  sign = { components = { label = { space = "world", size = 30 } } },
  wall = { components = { sprite = { image = "art/floor.png", width = 16, repeat_x = true } } },
  zone = { components = { body = { type = "static", sensor = true } } },
  door = { scripts = { { on = { "activate" }, nodes = { { id = "a", type = "null" } }, variables = {
    graph.variable("delay", "float", 1, "controller"),
    graph.variable("push", "vector", nil, "controller"),
    graph.variable("glow", "color", nil, "controller"),
  } } } },
}

-- The map is at (100, 0). `checks` is the body of a scenario.
local function game(map, checks, files)
  files = files or {}
  files["maps/m.map"], files["art/floor.png"] = map, files["art/floor.png"] or PICTURE
  files["sets/a.tsx"] = files["sets/a.tsx"] or SET:format ""
  files["tests/t.lua"] = ([[weft.scenario("it", function(t)
    local map, find, point = weft.find("map").tilemap, weft.find, weft.point
    local function at(name, x, y) t:near(find(name).x, x) t:near(find(name).y, y) end
    %s end)]]):format(checks or "")
  return weft.game(graph.level({ { name = "map", components = {
    transform = { x = 100 }, tilemap = { file = "maps/m.map" },
  } } }, { templates = TEMPLATES }), files)
end

local function holds(...) weft.test(game(...)):shows("1 passed"):succeeds() end

local CELLS = [[for i, tile in ipairs { 1, 0, 2, 3 } do
  t:equal(map:tile_at(map:cell_position(point((i - 1) % 2, (i - 1) // 2))), tile) end]]
local PACKED = {
  [""] = "AQAAAAAAAAACAAAAAwAAgA==", zlib = "eJxjZIAAJiBmZmBoAAAAvACH",
  gzip = "H4sIAAAAAAACA2NkgAAmIGZmYGgAAHfx+/8QAAAA",
  zstd = "KLUv/SAQgQAAAQAAAAAAAAACAAAAAwAAgA==",
}

local function json_map(tiles)
  tiles.type = "tilelayer"
  return { width = 2, height = 2, tilewidth = 16, tileheight = 16, layers = { tiles },
    tilesets = { { firstgid = 1, source = "../sets/a.tsx" } } }
end

test.case("tiled: each encoding gives the same cells, in TMX and JSON", function()
  holds(tmx(layer "1,0,\r\n2,2147483651\r\n"), CELLS)
  holds(tmx(layer('<tile gid="1"/><tile/><tile gid="2"/><tile gid="3"/>', "")), CELLS)
  holds(json_map { data = { 1, 0, 2, 2147483651 } }, CELLS)
  for name, data in pairs(PACKED) do
    holds(tmx(layer(data, ('encoding="base64" compression="%s"'):format(name))), CELLS)
    holds(json_map { data = data, encoding = "base64", compression = name }, CELLS)
  end
end)

test.case("tiled: a layer with no data is empty", function()
  holds(tmx('<layer name="bare"/>' .. layer " " .. layer "1,0,2,3"), CELLS)
end)

test.case("tiled: a tile has the properties that old versions kept elsewhere", function()
  local checks = 't:equal(map:tile_property(point(108, 8), "%s"), %s)'
  holds(tmx(layer "1,0,2,3"), checks:format("a", 1) .. checks:format("b", 3), {
    ["sets/a.tsx"] = SET:format('<tile id="0">' .. properties { "b", 3, "int" } .. "<objectgroup>"
      .. properties({ "a", 1, "int" }, { "b", 2, "int" }) .. "</objectgroup></tile>") })
  holds(tmx(layer "1,0,2,3"), checks:format("a", "weft.color(1, 0, 0)"), { ["sets/a.tsx"] = [[{
    "tilewidth": 16, "tileheight": 16, "image": "../art/floor.png",
    "tileproperties": { "0": { "a": "#ffff0000" } }, "tilepropertytypes": { "0": { "a": "color" } }
  }]] })
end)

test.case("tiled: the automapping tileset needs no file", function()
  holds(tmx('<tileset firstgid="900" source=":/automap-tiles.tsx"/>' .. layer "1,0,2,3"), CELLS)
end)

test.case("tiled: objects stand where Tiled shows them, and shape their bodies", function()
  holds(objects [[
    <object id="1" name="p" type="spot" x="3" y="4"><point/></object>
    <object id="2" name="box" class="zone" x="10" y="20" width="40" height="8" rotation="90"/>
    <object id="3" name="ball" type="zone" width="12" height="12"><ellipse/></object>
    <object id="4" name="tile" type="spot" gid="2147483650" x="0" y="32" width="32" height="16"/>
    <object id="5" name="way" type="spot" x="5" y="5"><polyline points="1,1 9,1"/></object>
    <object id="6" name="twin" type="spot" x="1"/><object id="7" name="twin" type="spot" x="2"/>
    <object id="8" name="note" type="unknown"/>]], [[
    at("p", 103, 4) at("box", 106, 40) at("ball", 106, 6) at("tile", 116, 24) at("way", 106, 6)
    t:equal(find("box").body.width, 40) t:equal(find("box").transform.angle, 90)
    t:equal(find("ball").body.shape, "circle") t:equal(find("ball").body.radius, 6)
    t:equal(find("tile").transform.scale_x, -2) t:equal(find("tile").tile.tile, 2)
    at("twin#6", 101, 0) at("twin#7", 102, 0) t:equal(find("note"), nil)]])
end)

test.case("tiled: properties become values, fields, tags and links", function()
  holds(objects('<object id="1" name="gate" type="door">' .. properties(
    { "delay", 0.5, "float" }, { "push", "0, -300" }, { "glow", "#80ff0000", "color" },
    { "stop", 2, "object" }, { "health.max", 7, "int" }, { "tags", "red, heavy" }
  ) .. '</object><object id="2" x="30" y="40"/>'), [[
    local gate = find("gate")
    t:equal(gate:var("delay"), 0.5) t:equal(gate:var("push").y, -300)
    t:equal(gate:var("glow").r, 1) t:near(gate:var("glow").a, 128 / 255)
    t:equal(gate.health.max, 7) t:equal(gate:has_tag("heavy"), true)
    t:equal(gate:link("stop"), find("object#2")) at("object#2", 130, 40)]])
end)

test.case("tiled: an object builds on its Tiled template, and on its tile", function()
  holds(objects('<object id="1" name="a" template="../parts/a.tx" y="16"/>'
    .. '<object id="2" name="b" template="../parts/a.tx">' .. properties { "delay", 3, "int" }
    .. '</object><object id="3" name="c" gid="2"/>'), [[
    at("a", 108, 8) t:equal(find("a").tile.tile, 2)
    for name, delay in pairs { a = 2, b = 3, c = 9 } do
      t:equal(find(name):var("delay"), delay)
    end]], {
    ["sets/a.tsx"] = SET:format('<tile id="1" type="door">'
      .. properties({ "delay", 9, "int" }, { "footstep", "wood" }) .. "</tile>"),
    ["parts/a.tx"] = '<template><tileset firstgid="11" source="../sets/a.tsx"/><object gid="12">'
      .. properties { "delay", 2, "int" } .. "</object></template>",
  })
end)

test.case("tiled: a rectangle sizes a sprite that has a size of its own", function()
  holds(objects '<object name="a" type="wall" width="200" height="48"/>',
    't:equal(find("a").sprite.width, 200) t:equal(find("a").sprite.height, 0)')
end)

test.case("tiled: a text object gives its entity a label", function()
  holds(objects [[<object name="a" type="spot" width="90" height="20">
    <text pixelsize="12" color="#ff0000" wrap="1" halign="right">Keep &lt;out&gt;</text></object>
    <object name="b" type="sign"><text pixelsize="12">Exit</text></object>]], [[
    local a, b = find("a").label, find("b").label
    t:equal(a.text, "Keep <out>") t:equal(a.size, 12) t:equal(a.color.r, 1) t:equal(a.color.g, 0)
    t:equal(a.width, 90) t:equal(a.align, "right") t:equal(a.space, "world")
    t:equal(b.text, "Exit") t:equal(b.size, 30)]])
end)

test.case("tiled: a fault is reported at its line, with the entity", function()
  local function refused(map, files, ...)
    weft.check(game(map, "", files)):fails('entity "map"', ...)
  end
  local whole = tmx(layer "1,0,2,3")
  refused(whole:sub(1, -20), nil, "maps/m.map:3:", "truncated")
  refused("", nil, "maps/m.map:1:1: ", '": the file is empty')
  refused(tmx(layer "1,0,2"), nil, 'layer "ground"', "holds 3 tiles, but 2 by 2 needs 4")
  refused(tmx(layer(PACKED.zlib:sub(1, 12), 'encoding="base64" compression="zlib"')), nil,
    "zlib data is truncated")
  refused(whole:gsub('"2"', '"90000"'), nil, "limit of 32000000 cells")
  refused(tmx("", 'orientation="oblique" skewx="8" skewy="32"'), nil, "flatten the map")
  refused(whole:gsub("a.tsx", "A.tsx"), nil, "maps/m.map:2:", "letter case")
  refused(whole:gsub("sets/", "../"), nil, "maps/m.map:2:", "game")
  refused(whole, { ["art/floor.png"] = PICTURE:sub(1, 99) }, '"art/floor.png" is truncated')
  refused(objects('<object type="spot">' .. properties { "to", 9, "object" } .. "</object>"), nil,
    "maps/m.map:4:", "object 9")
end)

test.case("tiled: a property that means nothing here is only a warning", function()
  weft.run(game(objects('<object type="door">' .. properties({ "dealy", 1 }, { "bdy.mass", 2 })
    .. "</object>"))):warns("maps/m.map:4:", 'did you mean "delay"?', 'did you mean "body"?')
end)

test.case("tiled: render gives a lone map the size that Tiled does, and a level its own", function()
  local function size(folder, file)
    weft.call({ "render", file, "-o", "out.png" }, folder):succeeds()
    return ("%dx%d"):format(string.unpack(">I4I4", system.read(folder .. "/out.png"), 17))
  end
  for attributes, wanted in pairs {
    [""] = "32x32", ['orientation="isometric"'] = "32x32", ['orientation="staggered"'] = "40x24",
    ['orientation="hexagonal" hexsidelength="8" staggeraxis="x"'] = "28x40",
    ['infinite="1"'] = "256x256", ['orientation="oblique" skewx="8" skewy="-2"'] = "48x36",
  } do
    test.equal(size(game(tmx(layer "1,0,2,3", attributes)), "maps/m.map"), wanted, attributes)
  end
  test.equal(size(game(tmx(layer "1,0,2,3")), "level.json"), "32x32")
end)
