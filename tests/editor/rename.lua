local editor = require "support.editor"
local graph = require "support.graph"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local script, node, show, variable = graph.script, graph.node, graph.show, graph.variable

local function run(name, arguments) return editor.current.commands:run(name, arguments) end
local function entity(name) return editor.current.model:entity(name) end
local function status() return editor.current.status end

local function rename_variable(declaration, name)
  return run("rename.variable", { variable = declaration, name = name })
end

local function saved(user, path)
  user.press("ctrl+s")
  return system.read(path)
end

local function still_logs(...)
  local lines = { ... }
  return function(folder)
    weft.check(folder):succeeds()
    weft.run(folder, "--ticks 3"):logs(table.unpack(lines))
  end
end

local YARD = {
  ["game.json"] = { format = 1, level = "levels/a.json" },
  ["levels/a.json"] = graph.level({
    graph.entity("lamp", script("a", { a = show '"lamp " + lit' },
      { on = { "poke" }, variables = { variable("lit", "integer", 1, "controller") } }),
      { values = { lit = 2 }, components = { transform = { x = 5 } } }),
    graph.entity("bulb", {}, { parent = "lamp" }),
    graph.entity("user", script("a>b>c", {
      a = node("send", { event = "poke" }, { target = "lamp" }),
      b = show 'lamp.x + find("lamp").lit + " lamp.x " + own.lit',
      c = show "lit",
    }, { variables = { variable("lit", "integer", 9) } }), { links = { own = "lamp" } }),
    graph.entity("other", script("a", { a = show "lamp + self.lit" }, { variables = {
      variable("lamp", "integer", 3), variable("lit", "integer", 4, "controller") } })),
  }),
  ["levels/b.json"] = graph.level { graph.entity("lamp", script("go", {
    go = node("change_level", { level = "levels/a.json", arrival = "lamp", traveller = "user" }),
  })) },
}
local YARD_LOG = { "[0] 7 lamp.x 2", "[0] 9", "[0] 7", "[0] lamp 2" }

editor.case("an entity is renamed in targets, links, parents, expressions and arrivals", YARD, {
  function(user)
    run("rename.entity", { entity = entity "lamp", name = "torch" })
    local text = saved(user, "levels/a.json")
    test.contains(text, [[torch.x + find(\"torch\").lit + \" lamp.x \" + own.lit]])
    test.contains(text, "lamp + self.lit")
    test.contains(system.read("levels/b.json"), '"arrival": "torch"')
    test.contains(system.read("levels/b.json"), '"name": "lamp"')
  end,
}, still_logs(table.unpack(YARD_LOG)))

editor.case("a name that is not a word is found by its text", YARD, { function(user)
  run("rename.entity", { entity = entity "lamp", name = 'the "old" lamp' })
  user.press("ctrl+s")
end }, still_logs(table.unpack(YARD_LOG)))

editor.case("a Controller variable is renamed where it is meant, and nowhere else", YARD, {
  function(user)
    rename_variable(entity("lamp").scripts[1].variables[1], "glow")
    local text = saved(user, "levels/a.json")
    test.contains(text, [[.glow + \" lamp.x \" + own.glow]])
    test.contains(text, "lamp + self.lit")
    test.equal(entity("user").scripts[1].variables[1].name, "lit")
  end,
}, still_logs(table.unpack(YARD_LOG)))

editor.case("a name that is taken, or would hide another, is refused", YARD, { function()
  test.equal(run("rename.entity", { entity = entity "lamp", name = "bulb" }), nil)
  test.equal(run("rename.entity", { entity = entity "lamp", name = "lit" }), nil)
  test.equal(run("rename.entity", { entity = entity "lamp", name = "self" }), nil)
  test.equal(rename_variable(entity("user").scripts[1].variables[1], "lamp"), nil)
  test.equal(rename_variable(entity("other").scripts[1].variables[1], "lit"), nil)
  test.contains(status(), "is taken")
  test.equal(#editor.current.history.done, 0)
end })

local function level_with_hero(more)
  return graph.level({ graph.entity("hero", {}), { template = "guard" }, more },
    { variables = { variable("alarm", "integer", 7) } })
end

local SHARED = {
  ["game.json"] = { format = 1, level = "levels/a.json" },
  ["levels/a.json"] = level_with_hero(graph.entity("maker",
    script("make", { make = node("spawn", { template = "guard" }) }))),
  ["levels/b.json"] = level_with_hero(),
  ["templates/guard.json"] = { format = 1, scripts = { { graph = "graphs/look.json" } } },
  ["templates/chief.json"] = { format = 1, extends = "guard" },
  ["graphs/look.json"] = script("a", { a = show "hero.x + alarm" }, { format = 1 }),
  ["tests/mine.lua"] = 'local _ = "hero"',
}

editor.case("what a shared graph names is renamed in every level", SHARED, { function(user)
  run("rename.entity", { entity = entity "hero", name = "thief" })
  test.contains(status(), "1 more")
  test.contains(status(), "tests/mine.lua still has")
  rename_variable(editor.current.level.root.variables[1], "noise")
  test.contains(saved(user, "graphs/look.json"), "thief.x + noise")
end }, still_logs("[0] 7", "[0] 7"))

editor.case("a template's file moves with its name, and back", SHARED, { function(user)
  local files = editor.current.native.files
  run("rename.template", { old = "guard", name = "watch" })
  test.contains(saved(user, "templates/chief.json"), '"watch"')
  test.equal(files.stamp("templates/guard.json"), 0)
  test.equal(editor.current.problems.errors, 0)
  user.press("ctrl+z")
  test.contains(saved(user, "templates/guard.json"), "graphs/look.json")
  test.equal(files.stamp("templates/watch.json"), 0)
  user.press("ctrl+y")
  user.press("ctrl+s")
end }, still_logs("[0] 7", "[0] 7"))

editor.case("an included entity is renamed under each of its prefixes", {
  ["game.json"] = { format = 1, level = "levels/a.json" },
  ["levels/a.json"] = graph.level({ graph.entity("user", script("a", { a = show "east_door.x" })) },
    { includes = { { level = "levels/room.json", prefix = "east_", x = 3 } } }),
  ["levels/room.json"] = graph.level { graph.entity("door", {}) },
}, { function(user)
  require("editor.levels").open(editor.current, "levels/room.json")
  run("rename.entity", { entity = entity "door", name = "gate" })
  test.contains(saved(user, "levels/a.json"), "east_gate.x")
end }, still_logs("[0] 3"))

editor.case("a game's variable is renamed in the lists of save_game", {
  ["game.json"] = { format = 1, level = "level.json",
    variables = { variable("gold", "integer"), variable("golden", "boolean") } },
  ["level.json"] = graph.level(script("a",
    { a = node("save_game", { variables = "golden, gold" }) })),
}, { function(user)
  rename_variable(editor.current.game.root.variables[1], "coins")
  test.contains(saved(user, "level.json"), '"variables": "golden, coins"')
end }, still_logs())

local FAULTY = graph.level {
  graph.entity("lamp",
    script("a", {}, { variables = { variable("lit", "integer", 1, "controller") } })),
  graph.entity("user", { { name = "main", ["if"] = "lamp.lit >", nodes = {
    { id = "a", type = "expression",
      settings = { text = [[max(lamp.lit, 2 + ) = "\q" find('lamp').]] } },
    { id = "a", type = "send", target = "lamp", store = "nothing" },
    { type = "log", settings = { message = { expr = "lamp.x" }, more = { expr = "lamp.y" } } },
    { id = "b", type = "from_a_mod", settings = { deep = { { expr = "lamp.lit" } } } },
  } } }, { template = "missing", links = { far = { "lamp", 3, "nobody" } },
    values = { none = 1 } }),
}

editor.case("names are renamed among faults, and in what is not saved", FAULTY, { function(user)
  editor.current.history:perform("Add", function(edit)
    edit:append(editor.current.level.root, "entities", { name = "new", parent = "lamp" })
  end)
  rename_variable(entity("lamp").scripts[1].variables[1], "glow")
  run("rename.entity", { entity = entity "lamp", name = "torch" })
  local text = saved(user, "level.json")
  test.lacks(text, "lamp")
  test.lacks(text, "lit")
  test.equal(entity("user").scripts[1].nodes[1].settings.text,
    [[max(torch.glow, 2 + ) = "\q" find("torch").]])
  test.equal(entity("new").parent, "torch")
end })

editor.case("a child is renamed after a dot, and a variable cannot take a field's name",
  graph.level {
  graph.entity("door", script("a", { a = graph.null() },
    { variables = { variable("open", "integer", 1, "controller") } }),
    { children = { zone = { components = { transform = { x = 4 } } } } }),
  graph.entity("user", script("a", { a = show "door.zone.x + door.open" })),
}, { function(user)
  local zone = entity("door").children.zone
  test.equal(rename_variable(entity("door").scripts[1].variables[1], "angle"), nil)
  test.equal(run("rename.entity", { entity = zone, name = "two words" }), nil)
  run("rename.entity", { entity = zone, name = "porch" })
  test.contains(saved(user, "level.json"), "door.porch.x + door.open")
end }, still_logs("[0] 5"))

editor.case("a variable is renamed where it is given to a template or to a called graph", {
  ["level.json"] = graph.level({ graph.entity("hero", script("a>b", {
    a = node("spawn", { template = "dog", values = { master = "hero" } }),
    b = node("call", { graph = "graphs/say.json", values = { count = 3 } }),
  })) }, { templates = { dog = { scripts = { script("a", { a = show "master.name" },
    { variables = { variable("master", "entity", nil, "controller") } }) } } } }),
  ["graphs/say.json"] = script("a", { a = show "count" },
    { format = 1, variables = { variable("count", "integer") } }),
}, { function(user)
  rename_variable(editor.current.model:template("dog").scripts[1].variables[1], "keeper")
  rename_variable(editor.current.documents:root_of("graphs/say.json").variables[1], "times")
  run("rename.entity", { entity = entity "hero", name = "thief" })
  local text = saved(user, "level.json")
  test.contains(text, '"keeper": "thief"')
  test.contains(text, '"times": 3')
end }, still_logs("[0] 3", "[0] thief"))

editor.case("a child that replaces an inherited one is renamed with it, and self is left", {
  ["level.json"] = graph.level({ { name = "it", template = "tank", links = { other = "it" } } },
    { templates = { base = { children = { gun = { tags = { "a" } } }, links = { own = "self" } },
      tank = { extends = "base", children = { gun = { tags = { "b" } } } } } }),
}, { function(user)
  run("rename.entity",
    { entity = editor.current.model:template("tank").children.gun, name = "arm" })
  run("rename.entity", { entity = entity "it", name = "that" })
  local text = saved(user, "level.json")
  test.lacks(text, "gun")
  test.contains(text, '"own": "self"')
  test.contains(text, '"other": "that"')
end }, still_logs())
