-- `weft check` follows names across the whole game.
local graph = require "support.graph"
local test = require "support.test"
local weft = require "support.weft"

local node, expr, variable, entity = graph.node, graph.expr, graph.variable, graph.entity

local function does(one, more) return graph.script("", { n = one }, more) end
local function hears(event) return does(graph.null(), { on = { event } }) end
local function sends(event, more) return does(node("send", { event = event }), more) end

--- The files of a game whose first level has an entity for each script, or each entity, given.
local function files_of(things, files, settings)
  local entities = {}
  for i, thing in ipairs(things) do entities[i] = thing.nodes and entity("e" .. i, thing) or
    thing end
  files = files or {}
  files["game.json"] = settings or {}
  files["game.json"].format, files["game.json"].level = 1, "levels/a.json"
  files["levels/a.json"] = graph.level(entities)
  return files
end

local function check(...) return weft.check(weft.game(files_of(...))) end

local function rooms()
  return {
    ["levels/forest.json"] = graph.level { entity("west"), entity("hero") },
    ["levels/cave.json"] = graph.level { entity("mouth"), entity("hero") },
  }
end

--- The text of the file, from the place that the first message names.
local function pointed_at(result, folder)
  local path, line, column = result.stderr:match("^([^:]+):(%d+):(%d+):")
  local number = 0
  for text in io.lines(folder .. "/" .. path) do
    number = number + 1
    if number == tonumber(line) then return text:sub(tonumber(column)) end
  end
end

test.case("an event that nothing sends is found wherever it is listened for", function()
  local listeners = {
    hears("opne"),
    does(node("event", { name = "opne" })),
    does(node("wait_event", { event = "opne" })),
    does(node("all_of", { events = "open, opne" })),
    does(graph.show("'opne' != event.name")),
    does(graph.show("contains(['opne'], event.name)")),
    graph.script("w>a:opne", { w = node("which_event") }),
    graph.script("w>a:opne", { w = node("switch", { value = "event.name" }) }),
    does(node("wait_event", { event = expr("e") }),
      { variables = { variable("e", "string", "opne") } }),
  }
  for _, listener in ipairs(listeners) do
    check({ listener, sends("open"), hears("open") })
      :warns('nothing sends the event "opne"', 'did you mean "open"?')
  end
  check({ hears("ring") }):warns('nothing sends the event "ring"')
  check({ hears("Spawn") }):warns('did you mean "spawn"?')
end)

test.case("a message points at the text that is wrong", function()
  local folder = weft.game(files_of { does(graph.null(), { on = { "tick", "opne" } }) })
  test.equal(pointed_at(weft.check(folder), folder):sub(1, 6), '"opne"')
  check({ does(graph.show("1 + count('enmey')")) }):warns("    1 + count('enmey')\n              ^")
end)

test.case("an event that nothing hears is reported only as a near miss", function()
  check({ sends("opne"), sends("open"), hears("open") })
    :warns('nothing listens for the event "opne"; did you mean "open"?')
  check({ sends("opne"), hears("open") }):warns('listens for "open"; spell them alike')
  check({ sends("unlock"), sends("wave2"), sends("lock"), sends("wave1"), hears("lock"),
    hears("wave1") })
    :succeeds()
end)

test.case("whatever may send an event counts", function()
  local function with(sender, files) check({ hears("open"), sender }, files):succeeds() end
  with(sends(expr("e"), { variables = { variable("e", "string", "open") } }))
  with(sends(expr("'op' + time()")))
  with(sends(expr("format('op{0}', time())")))
  with(sends(expr("lower(e)"), { variables = { variable("e", "string", "OPEN") } }))
  with(nil, { ["levels/b.json"] = graph.level(sends("open")) })
  with(nil, { ["tests/t.lua"] = 'return "open"' })
  with(nil, { ["nodes/n.lua"] = 'require "code.names"', ["code/names.lua"] = 'return "op" .. 1' })
  with(does(node("relay", { what = "open" })), { ["nodes/n.lua"] = [[
    weft.node { name = "relay", settings = { { name = "what", type = "string" } },
      run = function(_, target, what) target:send(what) end }]] })
  check({ hears("open") }, { ["nodes/n.lua"] = '-- "open"' }):warns("nothing sends")
end)

test.case("a computed sender leaves other typos to be found", function()
  check({ sends(expr("'hit_' + time()")), hears("hit_1"), hears("ring") }):warns('"ring"')
  check({ sends(expr("self.name")), sends("open"), hears("opne") }):warns('sends the event "opne"')
end)

test.case("an action in event.value is looked up where an action starts the run", function()
  local press = { on = { "press" } }
  local scripts = {
    does(graph.null(), { on = { "press", "release" }, ["if"] = "event.value == 'ues'" }),
    does(graph.show("'ues' != event.value"), press),
    does(node("event", { name = "release", ["if"] = "event.value == 'ues'" })),
    graph.script("w>a:ues w>b:default", { w = node("switch", { value = "event.value" }) }, press),
    does(graph.show("event.value == 'ues'"), { on = { "press", "change" } }),
  }
  for _, script in ipairs(scripts) do
    check({ script }):warns('unknown action "ues"; did you mean "use"?')
  end
  check({ does(graph.show("event.value == 'teleport'"), press) }):warns('"teleport"')
  check({ does(graph.show("event.value == 'teleport'"), { on = { "press", "change" } }),
    does(graph.show("event.value == 'ues'"), { on = { "change" } }) }):succeeds()
end)

test.case("a tag that nothing has is found wherever it is looked for", function()
  local function seekers(tag)
    return {
      does(graph.show("count('" .. tag .. "')")),
      does(graph.show("has_tag(self, '" .. tag .. "')")),
      does(graph.show("tagged('" .. tag .. "')")),
      does(node("for_each", { tag = tag })),
      does(node("broadcast", { event = "tick", tag = tag })),
      does(node("find_nearest", { tag = tag })),
      does(node("wait_until_dead", { tag = tag })),
      does(node("remove_tag", { tag = tag })),
      entity("spike", nil, { components = { damage = { tag = tag } } }),
    }
  end
  for _, seeker in ipairs(seekers("enmey")) do
    check({ seeker, entity("foe", nil, { tags = { "enemy" } }) })
      :warns('nothing has the tag "enmey"; did you mean "enemy"?')
  end
  local bat = { ["templates/bat.json"] = { format = 1 } }
  for tag, giver in pairs {
    a = node("add_tag", { tag = "a" }),
    b = node("spawn", { template = "bat", tag = "b" }),
    wave = node("spawn_wave", { template = "bat" }),
  } do
    check({ does(giver), table.unpack(seekers(tag)) }, bat):succeeds()
  end
end)

local function door_files()
  local files = rooms()
  files["templates/door.json"] = { format = 1, scripts = { does(
    node("change_level", { level = expr("to"), arrival = expr("at"), traveller = "hero" }),
    { on = { "activate" }, variables = { variable("to", "string", nil, "controller"),
      variable("at", "string", nil, "controller") } }) } }
  return files
end

local function door(to, at) return { template = "door", values = { to = to, at = at } } end

test.case("each door's level and arrival are checked as a pair", function()
  local west, mouth = door("levels/forest.json", "west"), door("levels/cave.json", "mouth")
  check({ west, mouth, door("levels/cave.json", "") }, door_files()):succeeds()
  check({ west, door("levels/cave.json", "west") }, door_files())
    :warns('level "levels/cave.json" has no entity "west" (used at templates/door.json:')
  check({ mouth, door("levels/forrest.json", "west") }, door_files())
    :warns('"levels/forrest.json"', "forest.json")
  check({ does(node("spawn", door("levels/forest.json", "wset"))) }, door_files())
    :warns('no entity "wset"', 'did you mean "west"?')
  local folder = weft.game(files_of({ door("levels/forest.json", "wset") }, door_files()))
  test.equal(pointed_at(weft.check(folder), folder):sub(1, 6), '"wset"')
  weft.run(folder):succeeds()
end)

test.case("a name is followed through stores, calls, lists and graph nodes", function()
  local go = node("change_level", { level = expr("to") })
  local to = { variables = { variable("to", "string") } }
  local wrong = "levels/forrest.json"
  local function finds(script)
    local files = rooms()
    files["graphs/go.json"] = { format = 1, variables = to.variables, nodes = does(go).nodes }
    files["graphs/leave.json"] = { format = 1, nodes = does(go).nodes,
      node = { name = "leave", settings = { { name = "to", type = "string" } } } }
    check({ script }, files):warns(wrong, "used at")
  end
  finds(does(go, { variables = { variable("to", "string", wrong) } }))
  finds(graph.script("s>go", { s = graph.expression("'" .. wrong .. "'", "to"), go = go }, to))
  finds(graph.script("s>go:each",
    { s = node("for_each", { items = "['" .. wrong .. "']" }, { store = "to" }), go = go }, to))
  finds(does(node("call", { graph = "graphs/go.json", values = { to = wrong } })))
  finds(does(node("leave", { to = wrong })))
  check({ does(node("spawn", { template = expr("t") }),
    { variables = { variable("t", "string", "bta") } }) },
    { ["templates/bat.json"] = { format = 1 } }):warns('unknown template "bta"', '"bat"')
end)

test.case("a word that a script tests for is no name, and namesakes stay apart", function()
  local go = node("change_level", { level = expr("to") })
  check({
    does(go, { ["if"] = "to != 'none'",
      variables = { variable("to", "string", "none", "controller") } }),
    does(graph.show("to"), { variables = { variable("to", "string", "Dear Ann", "controller") } }),
  }):succeeds()
end)

test.case("one variable may hold the arrivals of several levels", function()
  local function leads(level, at)
    return graph.script("s>go", { s = graph.expression("'" .. at .. "'", "at"),
      go = node("change_level", { level = level, arrival = expr("at") }) })
  end
  check({ leads("levels/forest.json", "west"), leads("levels/cave.json", "mouth") }, rooms(),
    { variables = { variable("at", "string") } }):succeeds()
end)

test.case("every value of a type that is looked up must exist", function()
  for _, type in ipairs { "level", "template", "image", "sound", "music", "action" } do
    check({}, nil, { variables = { variable("v", type, "nope") } }):fails("game.json:", '"nope"')
    check({}, nil, { variables = { variable("v", type, "") } }):succeeds()
  end
  local own = { variables = { variable("v", "action", nil, "controller") } }
  local records = { key = { { name = "does", type = "action" } } }
  local function fails(things, settings, files)
    local result = check(things, files, settings):fails('unknown action "ues"')
    test.equal(select(2, result.stderr:gsub("unknown action", "")), 1)
  end
  fails { entity("it", does(graph.null(), own), { values = { v = "ues" } }) }
  fails { does(graph.expression("'ues'", "v"), own) }
  fails { does(node("set_variable", { name = "v", value = "ues" }), own) }
  fails({}, { variables = { { name = "v", type = "list", of = "action",
    value = { "use", "ues" } } } })
  fails({}, { records = records, variables = { variable("v", "key", { does = "ues" }) } })
  fails({ does(graph.expression("'ues'", "v.does")) },
    { records = records, variables = { variable("v", "key") } })
  fails({}, { records = { key = { variable("does", "action", "ues") } } })
  fails({}, nil, { ["graphs/g.json"] = { format = 1, nodes = does(graph.null()).nodes,
    node = { name = "g", settings = { { name = "a", type = "action", default = "ues" } } } } })
end)

test.case("a level or a template that only a variable names is like any other", function()
  check({}, { ["extra/b.json"] = graph.level(does(node("wiat"))) },
    { variables = { variable("v", "level", "extra/b.json") } }):fails("extra/b.json:", '"wiat"')
  weft.run(weft.game(files_of({ does(node("spawn", { template = expr("v") })) },
    { ["templates/bat.json"] = { format = 1, scripts = { does(graph.log("flap")) } } },
    { variables = { variable("v", "template", "bat") } }))):logs("[0] flap")
end)

test.case("one level is checked against the whole game, and alone reported", function()
  local folder = weft.game(files_of({ hears("open"), hears("shut") },
    { ["levels/b.json"] = graph.level { entity("x", sends("open")), entity("y", hears("ring")),
      entity("z", does(node("wiat"))) } }))
  local result = weft.call({ "check", "levels/a.json" }, folder):warns('"shut"')
  test.equal(select(2, result.stderr:gsub("\n", "")), 1)
end)

test.case("a component's handler listens, and its fields and a function's text may be sent",
  function()
  local function bell(event)
    return { ["nodes/bell.lua"] = [[
      weft.component { name = "bell", fields = { { name = "calls", type = "string" } }, on = {
        ]] .. event .. [[ = function() end } }
      weft.expression_function { name = "shout", settings = { { name = "what", type = "string" } },
        value = "boolean", run = function() return true end }]] }
  end
  check({ sends("ring"), hears("ring") }, bell("rnig"))
    :warns('nodes/bell.lua:2:1: warning: component "bell": nothing sends the event "rnig"')
  check({ sends("ring"), hears("a"), hears("b"), does(graph.show("shout('b')")),
    entity("it", nil, { components = { bell = { calls = "a" } } }) }, bell("ring")):succeeds()
end)
