-- What a fault in a game's files looks like, and that `check` finds each missing name.
local graph = require "support.graph"
local json = require "support.json"
local probes = require "support.probes"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local entity, level, node, script = graph.entity, graph.level, graph.node, graph.script
local show, variable = graph.show, graph.variable

local FAULTY = [[
{ "format": 1, "entities": [
  { "name": "gate", "scripts": [ { "name": "open", "on": ["activate"],
    "variables": [ { "name": "delay", "type": "float" } ],
    "nodes": [
      { "id": "pause", "type": "wiat" },
      { "id": "é", "type": "wait", "settings": { "seconds": { "expr": "dealy" } } },
      { "id": "tell", "type": "send", "target": "lmap", "settings": { "event": "e" } } ],
    "fibers": [ { "from": "pause", "to": "tel" } ] } ] },
  { "name": "lamp", "components": { "transform": { "x": "far" } } } ] }
]]

test.case("every fault comes in one go, with its place, owner and near spelling", function()
  local about = 'error: entity "gate", script "open", node '
  for _, command in ipairs { weft.check, weft.run, weft.compile } do
    command { ["level.json"] = FAULTY }:exits(1):prints():reports(
      "level.json:5:32: " .. about .. '"pause": unknown node type "wiat"; did you mean "wait"?',
      "level.json:6:71: " .. about .. '"é": unknown variable "dealy"; did you mean "delay"?',
      "level.json:7:49: " .. about .. '"tell": unknown target "lmap"; did you mean "lamp"?',
      "level.json:8:42: " .. about .. '"pause"', 'did you mean "tell"?',
      'level.json:9:57: error: entity "lamp"')
  end
end)

test.case("a fault in a template or a graph is placed in that file, once", function()
  local result = weft.check(weft.game(level { { template = "t" }, { template = "t" } }, {
    ["templates/t.json"] = { format = 1, scripts = { { graph = "graphs/g.json" } } },
    ["graphs/g.json"] =
      '{ "format": 1, "on": ["spawn"],\n"nodes": [ { "id": "a", "type": "nul" } ] }',
  })):fails('graphs/g.json:2:33: error: template "t"', 'did you mean "null"?')
  test.equal(#test.lines(result.stderr), 1)
end)

test.case("an unknown key is a warning wherever it stands", function()
  local main = script("a>b", nil,
    { retriger = "ignore", variables = { { name = "n", vaule = 1 } } })
  main.nodes[1].stor, main.nodes[1].settings.mesage, main.fibers[1].wen = "n", "hi", true
  weft.run(weft.game(level({ entity("it", main,
    { tagz = {}, components = { transform = { xx = 1 } } }) },
    { entites = {}, settings = { gravty = { 0, 1 } } }),
      { ["game.json"] = { format = 1, titel = "" } }))
    :warns('"retrigger"?', '"value"?', '"store"?', '"message"?', '"when"?', '"tags"?', '"xx"',
      '"entities"?', '"gravity"?', '"title"?'):prints("[0] a", "[0] b")
end)

test.case("a newer format is refused by name, in every kind of file", function()
  for _, path in ipairs { "levels/a.json", "game.json", "templates/t.json", "graphs/g.json" } do
    local files = { ["levels/a.json"] = { format = 1 } }
    files[path] = { format = 2 }
    weft.check(files):fails(path .. ":1:12: error: format 2 is newer")
  end
  weft.check { ["level.json"] = '{ "entities": [] }' }:fails('"format" is missing')
end)

test.case("what is required, and what cannot be", function()
  for _, row in ipairs {
    { { nodes = { { type = "null" } } }, '"id" is missing' },
    { { nodes = { { id = "a" } } }, '"type" is missing' },
    { { nodes = { { id = "a", type = "null" }, { id = "a", type = "null" } } }, "duplicate id" },
    { { nodes = { { id = "a", type = "null" } }, fibers = { { from = "a" } } }, '"to" is missing' },
    { script("a", nil, { retrigger = "restrat" }), 'did you mean "restart"?' },
    { script("a", nil, { variables = { variable("n", "intger") } }), 'did you mean "integer"?' },
    { script("a", nil, { variables = { variable("n", "float", 0, "objet") } }), '"object"?' },
    { script("a>e", { e = node("event", { name = "ring" }) }), '"event" node' },
    { script("a>b:stpe", { a = probes.pulse(1, 1) }), 'did you mean "step"?' },
    { script("a>b@opne", { b = probes.latch() }), 'did you mean "open"?' },
    { script("a>b?true:step", { a = probes.pulse(1, 1) }), "not both" },
    { script("a", { a = node("send") }), '"event" is missing' },
  } do
    probes.check(row[1]):fails(row[2])
  end
  weft.check(level { entity("a"), entity("a") }):fails('"a"')
end)

test.case("a path cannot leave the game", function()
  local outer = weft.game { ["g.json"] = { format = 1 } }
  for _, path in ipairs { "../g.json", "graphs/../../g.json", outer .. "/g.json", "..\\g.json" } do
    system.write(outer .. "/game/level.json", json.encode(
      level({ entity("it", { { graph = path } }) }, { includes = { { level = path } } })))
    test.equal(select(2, weft.check(outer .. "/game"):fails().stderr:gsub("leaves the game", "")),
      2)
  end
end)

local HOLDER = script("a", nil,
  { variables = { variable("held", "boolean", false, "controller") } })

local function alone(one) return level(script("n", { n = one })) end

local function using(lamp_user, more)
  return level({ entity("it", nil, { template = "t", links = more }), entity("plate", HOLDER),
    entity("rock") }, { templates = { t = { scripts = { script("n", { n = lamp_user }) } } } })
end

-- Each game misses the name "nope".
for _, row in ipairs {
  { "a template", level { { template = "nope" } } },
  { "a template to extend", level({}, { templates = { t = { extends = "nope" } } }) },
  { "a child's template",
    level({}, { templates = { t = { children = { { template = "nope" } } } } }) },
  { "a parent", level { { parent = "nope" } } },
  { "a link's entity", level { { links = { to = "nope" } } } },
  { "one of a link's entities", level { { name = "a", links = { to = { "a", "nope" } } } } },
  { "a component", level { { components = { nope = json.object {} } } } },
  { "a value's variable", level { { values = { nope = 1 } } } },
  { "an include", level({}, { includes = { { level = "nope.json" } } }) },
  { "a graph", level { { scripts = { { graph = "nope.json" } } } } },
  { "a called graph", alone(node("call", { graph = "nope.json" })) },
  { "a variable to store in", alone(graph.expression("1", "nope")) },
  { "a variable in a filter", level(script("a", nil, { ["if"] = "nope" })) },
  { "an event node's target", alone(node("event", { name = "e" }, { target = "nope" })) },
  { "a member", alone(show("initiator.nope")) },
  { "a function", alone(show("nope(1)")) },
  { "an action", alone(node("wait_action", { action = "nope" })) },
  { "an action in an expression", alone(show('held("nope")')) },
  { "an axis", alone(show('axis("nope")')) },
  { "a template to spawn", alone(node("spawn", { template = "nope" })) },
  { "a level to change to", alone(node("change_level", { level = "nope.json" })) },
  { "a level variable's entity", level({}, { variables = { variable("e", "entity", "nope") } }) },
  { "the first level", { ["game.json"] = { format = 1, level = "nope.json" } } },
  { "a link that one use of a template lacks", level(
    { { template = "t", links = { nope = "b" } }, { name = "b", template = "t" } },
    { templates = { t = { scripts = { script("n", { n = show("nope.x") }) } } } }) },
  { "a name in a template that is spawned", level(
    script("n", { n = node("spawn", { template = "t" }) }),
    { templates = { t = { scripts = { script("n", { n = show("nope.x") }) } } } }) },
  { "a link that only a placed use of a spawned template has", level(
    { entity("it", script("n", { n = node("spawn", { template = "t" }) })),
      { template = "t", links = { nope = "it" } } },
    { templates = { t = { scripts = { script("n", { n = show("nope.x") }) } } } }) },
  { "a name in another level", {
    ["game.json"] = { format = 1, level = "levels/a.json" }, ["levels/a.json"] = { format = 1 },
    ["levels/b.json"] = alone(show("nope")) } },
  { "a name in a level that is reached from outside levels/", {
    ["levels/a.json"] = alone(node("change_level", { level = "extra/b.json" })),
    ["extra/b.json"] = alone(show("nope")) } },
  { "a name in a template that nothing uses", {
    ["level.json"] = { format = 1 },
    ["templates/t.json"] = { format = 1, scripts = { script("n", { n = show("nope") }) } } } },
  { "a name in a graph that nothing uses", {
    ["level.json"] = { format = 1 },
    ["graphs/g.json"] = script("n", { n = show("nope") }, { format = 1 }) } },
} do
  test.case("check finds that " .. row[1] .. " is missing", function()
    weft.check(row[2]):fails("nope")
  end)
end

test.case("check finds a variable that another entity has, but not this one", function()
  weft.check(level { entity("it", script("n", { n = show("rock.held") })), entity("plate", HOLDER),
    entity("rock") }):fails('"held"')
  weft.check(level { entity("it", script("n", { n = show("self.held") })),
    entity("plate", HOLDER) })
    :fails('"held"')
  weft.check(using(show("rock.held"))):fails('"held"')
  weft.check(using(show("lamp.held"), { lamp = "rock" })):fails('"held"')
  weft.check(using(show("lamp.held"), { lamp = "plate" })):logs()
  weft.check(using(show("initiator.held"))):logs()
end)

test.case("what cannot be read gives one error, and none that only follows from it", function()
  local user = level { { name = "it", template = "t", values = { n = 1 } },
    entity("other", script("n", { n = show("it.held") })), entity("plate", HOLDER) }
  for _, files in ipairs {
    {}, { ["templates/t.json"] = '{ "format": 1, }' },
    { ["templates/t.json"] = { format = 1, scripts = { { graph = "nope.json" } } } },
  } do
    local result = weft.check(weft.game(user, files)):fails()
    test.equal(#test.lines(result.stderr), 1, result.stderr)
  end
end)

test.case("a built-in event in the wrong case is a warning", function()
  weft.check(script("a", nil, { on = { "Activate" } })):warns('did you mean "activate"?')
  weft.check(alone(node("event", { name = "enter " }))):warns('did you mean "enter"?')
  weft.check(script("a", nil, { on = { "activated", "tock" } })):warns('"activate"?', '"tick"?')
end)

test.case("an object in place of a setting is told how to be an expression", function()
  weft.check(alone(node("log", { message = { Expr = "1" } }))):fails('{"expr": "..."}')
end)
