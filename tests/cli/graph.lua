-- weft graph. tests/unit/graph_layout.c covers the geometry.
local graph = require "support.graph"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local function draw(game, flags, path)
  return weft.call(("graph %s %s"):format(path or ".", flags or ""),
    type(game) == "table" and weft.game(game) or game)
end

local function matches(result, pattern)
  local found = {}
  for part in result.stdout:gmatch(pattern) do found[#found + 1] = part end
  return table.concat(found, " | ")
end

local function titles(result)
  return (matches(result, '<g class="script">.-<text.->(.-)<'):gsub("&quot;", ""))
end

-- A box's lines of text, without their markup.
local function box(result, id)
  local markup = result.stdout:match(('data%%-id="%s">(.-)</g>'):format(id))
  return (markup:gsub("</text>", ";"):gsub("<.->", ""):gsub("&quot;", '"'))
end

local function named(name) return graph.script("a", nil, { name = name }) end

test.case("a box shows its variable, type, target and settings", function()
  local result = draw(graph.script("a>b>c>d", {
    a = graph.node("find_nearest", { range = graph.expr "2 * reach", tag = "foe" },
      { target = "hero", store = "foe" }),
    b = { type = "wait" },
    c = graph.node("change_settings", { components = { sprite = { visible = false } } }),
    d = graph.log(("long "):rep(1000)),
  })):succeeds()
  test.equal(box(result, "a"), 'foe = find_nearest (hero);a;"foe";range: 2 * reach;')
  test.equal(box(result, "b"), "wait;b;seconds: 1;")
  test.equal(box(result, "c"), "change_settings;c;sprite.visible: false;")
  test.equal(box(result, "d"), 'log;d;"' .. ("long "):rep(8) .. "lo…;")
end)

test.case("roots, dead code and each kind of fiber are told apart", function()
  local result = draw(graph.script("a>b>c?true b>d?false c>b d>e:began d>f@open x>y>x"))
  test.equal(matches(result, 'class="(node.-)"'),
    "node root | node | node | node | node | node root | node dead | node dead")
  test.equal(matches(result, 'class="(fiber.-)"'),
    "fiber | fiber true | fiber false | fiber looping | fiber output | fiber | fiber | fiber")
  test.equal(matches(result, 'class="label">.-<text.->(.-)<'), "T | F | began | → open")
  test.equal(matches(result, 'class="([%a ]+)"><path [^>]-dasharray'), "fiber looping")
end)

test.case("a node with `at` is drawn there", function()
  local result = draw(graph.script("a>b", {
    a = { type = "null", at = { -40, 7 } }, b = { type = "null", at = { 300, 90.5 } },
  })):succeeds()
  result:shows('data-id="a"><rect x="-40" y="7"', 'data-id="b"><rect x="300" y="90.5"')
end)

test.case("a section is drawn with its title, and the card holds it", function()
  local result = draw(graph.script("a", nil, { sections = {
    { title = "<Start>", at = { -40, -50 }, width = 900, height = 200 } } })):succeeds()
  test.equal(matches(result, '<g class="section">.-<rect (x.-) rx'),
    'x="-40" y="-50" width="900" height="200"')
  test.equal(matches(result, '<g class="section">.-<text.->(.-)<'), "&lt;Start&gt;")
  test.equal(matches(result, '<svg.- width="(%d+)"'), "940")
end)

test.case("the order of the file does not change the picture", function()
  test.equal(draw(graph.script("a>b>d a>c>d>a2>b")):succeeds().stdout,
    draw(graph.script("a2>b d>a2 c>d a>c b>d a>b")):succeeds().stdout)
end)

test.case("text stays text", function()
  local nasty = '<i>&"]]>\1\n\u{85}\u{FFFE}\u{FFFF}'
  local script = { name = nasty, on = { nasty }, nodes = {
    { id = nasty, type = nasty, target = nasty, store = nasty, settings = { [nasty] = nasty } },
  }, fibers = { { from = nasty, to = nasty, output = nasty, input = nasty } } }
  local svg = draw { ["level.json"] = graph.level(script),
    ["graphs/\xFF\xED\xA0\x80\xC0\xAF.json"] = { format = 1, nodes = {} } }:exits(0).stdout
  test.check(utf8.len(svg), "the picture is not UTF-8")
  test.contains(svg, "&lt;i&gt;&amp;&quot;]]&gt;")
  test.contains(svg, "graphs/\u{FFFD}")
  for _, part in ipairs { "<i>", '&"', "]]>", "\1", "\u{85}", "\u{FFFE}", "\u{FFFF}" } do
    test.lacks(svg, part)
  end
end)

test.case("a script with faults is still drawn", function()
  draw(graph.script("a>b", { b = graph.node("wobble", { times = 3 }) }))
    :warns('unknown node type "wobble"'):shows('class="node unknown" data-id="b"', "times: ")
  local script = graph.script("a>b", { b = { type = 7, at = "here", settings = { 1 } } })
  script.fibers[2] = { from = "a", to = "nowhere" }
  draw(script):fails('"nowhere"', '"at"'):shows('data-id="a"', 'data-id="b"')
end)

local GAME = {
  ["game.json"] = { format = 1 },
  ["levels/one.json"] = { format = 1, entities = {
    { name = "gate", template = "door",
      scripts = { named "creak", { graph = "graphs/hum.json" } } },
    { name = "hatch", template = "door", scripts = { { graph = "graphs/hum.json" } } },
    { name = "nest", scripts = { graph.script("a>b", {
      a = graph.node("spawn", { template = "bat" }),
      b = graph.node("call", { graph = "graphs/sum.json" }) }) } },
  } },
  ["levels/two.json"] = { format = 1, includes = { { level = "levels/one.json" } } },
  ["templates/door.json"] = { format = 1, scripts = { named "open" } },
  ["templates/bat.json"] = { format = 1, children = { wing = { scripts = { named "flap" } } } },
  ["templates/spare.json"] = { format = 1, extends = "door", scripts = { named "idle" } },
  ["graphs/hum.json"] = graph.script("a", nil, { format = 1, name = "hum" }),
  ["graphs/sum.json"] = { format = 1, nodes = { { id = "a", type = "null" } } },
}

test.case("a level shows the scripts that it uses, each once", function()
  test.equal(titles(draw(GAME, "", "levels/one.json"):succeeds()),
    "template door, script open | entity gate, script creak | entity gate, script hum | "
    .. "entity nest, script main | template bat, child wing, script flap | graph graphs/sum.json")
end)

test.case("a game shows all its scripts, each once", function()
  test.equal(titles(draw(GAME):succeeds()),
    "template door, script open | entity gate, script creak | entity gate, script hum | "
    .. "entity nest, script main | template spare, script idle | "
    .. "template bat, child wing, script flap | graph graphs/sum.json")
end)

test.case("a game's included level may use the names of the level that includes it", function()
  test.equal(titles(draw {
    ["game.json"] = { format = 1 },
    ["levels/map.json"] = { format = 1, entities = {
      { name = "map", components = { camera = { follow = "hero" } }, scripts = { named "zoom" } },
    } },
    ["levels/yard.json"] = { format = 1, includes = { { level = "levels/map.json" } },
      entities = { { name = "hero" } } },
  }:succeeds()), "entity map, script zoom")
end)

test.case("a template or a graph file can be drawn by itself", function()
  local game = weft.game(GAME)
  test.equal(titles(draw(game, "", "templates/door.json")), "template door, script open")
  test.equal(titles(draw(game, "", "graphs/sum.json")), "graph graphs/sum.json")
  test.equal(titles(draw(game, "", "graphs/hum.json")), "graphs/hum.json, script hum")
end)

test.case("--entity and --script choose scripts", function()
  local game = weft.game(GAME)
  test.equal(titles(draw(game, "--entity hatch")),
    "template door, script open | entity hatch, script hum")
  test.equal(titles(draw(game, "--script flap")), "template bat, child wing, script flap")
  test.equal(titles(draw(game, "--script sum")), "graph graphs/sum.json")
  test.equal(titles(draw(game, "--entity gate --script creak")), "entity gate, script creak")
  draw(game, "--entity hatc"):fails('did you mean "hatch"?'):prints()
  draw(game, "--script flop"):fails('did you mean "flap"?'):prints()
end)

test.case("-o writes a file, and a failure leaves it alone", function()
  local game = weft.game(named "open")
  local svg = draw(game):succeeds().stdout
  draw(game, "-o out/picture.svg"):logs()
  test.equal(system.read(game .. "/out/picture.svg"), svg)
  draw(game, "-o out"):fails('cannot write "out"')
  system.write(game .. "/level.json", "{")
  draw(game, "-o out/picture.svg"):fails("level.json:1:")
  test.equal(system.read(game .. "/out/picture.svg"), svg)
end)

test.case("a level with no scripts says so", function()
  test.equal(titles(draw({ format = 1 }):succeeds()), "No scripts")
end)
