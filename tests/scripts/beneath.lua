-- What a screen reads of the level beneath it.
local graph = require "support.graph"
local test = require "support.test"
local weft = require "support.weft"
local node, script, entity, variable = graph.node, graph.script, graph.entity, graph.variable

local function opens(how, level)
  local settings = { level = "levels/" .. level .. ".json" }
  if how == "push_screen" then settings.modal = false end
  return node(how, settings)
end

local function field(changes)
  local bag = variable("bag", "map", { herb = 2 }, "controller")
  bag.of = "integer"
  local level = graph.level {
    entity("hero", script("idle>open>nap>earn", {
      idle = node("state", { name = "idle", start = true }), open = opens("push_screen", "hud"),
      nap = graph.wait(3), earn = graph.expression("score + 1", "score"),
    }, { variables = { variable("gold", "integer", 9, "controller"), bag } }),
      { tags = { "good" }, components = { health = { max = 8 }, transform = { x = 3, y = 4 } } }),
  }
  level.variables = { variable("score", "integer", 5), variable("leader", "entity", "hero") }
  for key, value in pairs(changes or {}) do level[key] = value end
  return level
end

local function screen(chains, nodes, more)
  return graph.level { entity("text", script(chains, nodes, more)) }
end

local function shows(formula) return screen("say", { say = graph.show(formula) }) end

local function game(hud, files)
  files = files or {}
  files["game.json"] = { format = 1, level = "level.json" }
  files["levels/hud.json"] = hud
  return weft.game(files["level.json"] or field(), files)
end

local function run(folder, ...) return weft.execute({ weft.binary, ... }, folder) end
local function play(folder, path) return run(folder, "run", path or ".", "--headless", "--ticks",
  "20") end

test.case("beneath: variables, fields, collections, states and links are read", function()
  local folder = game(screen("say>nap>again", {
    say = graph.show("format('{0} {1} {2} {3} {4} {5}', score, hero.health.current, hero.gold, "
      .. "hero.bag['herb'], find('hero').x, state(hero))"),
    nap = graph.wait(6),
    again = graph.show("format('{0} {1} {2} {3} {4} {5}', score, leader.gold, "
      .. "has_tag(hero, 'good'), "
      .. "distance(hero, self), state(hero) == 'idle', length(hero.bag))") }))
  run(folder, "check", "."):exits(0)
  run(folder, "check", "levels/hud.json"):exits(0)
  play(folder):exits(0):shows("] 5 8 9 2 3 idle", "] 6 9 true 5 true 1")
  play(folder, "levels/hud.json"):exits(0):shows("] 0 0 0 0 0 ")
end)

test.case("beneath: a bound share is no error in a screen that is played alone", function()
  local folder = game(graph.level { { name = "life", components = {
    slider = { value = { expr = "hero.health.current / hero.health.max" } } } } })
  play(folder):exits(0)
  play(folder, "levels/hud.json"):exits(0)
end)

test.case("beneath: names pass through screens, and the nearest wins", function()
  local hud = screen("open", { open = opens("push_screen", "menu") })
  hud.variables = { variable("score", "string", "own") }
  local folder = game(hud, {
    ["levels/menu.json"] = screen("open", { open = opens("replace_screen", "options") }),
    ["levels/options.json"] = shows("score + hero.gold") })
  run(folder, "check", "."):exits(0)
  play(folder):exits(0):shows("] own9")
end)

test.case("beneath: a screen reads the one that pushed it, not one in between", function()
  local level = field()
  level.entities[2] = entity("other", script("nap>open",
    { nap = graph.wait(6), open = opens("push_screen", "menu") }))
  local hud = shows("1")
  hud.variables = { variable("score", "string", "own") }
  play(game(hud, { ["level.json"] = level, ["levels/menu.json"] = shows("score * 7") }))
    :exits(0):shows("] 42")
end)

test.case("beneath: check finds typos, and levels that disagree", function()
  local function check(hud, files) return run(game(hud, files), "check", "levels/hud.json")
    :exits(1) end
  check(shows("scroe")):reports('unknown variable "scroe"; did you mean "score"?')
  check(shows("hero.gild")):reports('has no Controller variable "gild"; did you mean "gold"?')
  local opener = screen("open", { open = opens("push_screen", "hud") })
  check(shows("score"), { ["levels/cave.json"] = opener })
    :reports('"score" is in level.json, but levels/cave.json can be beneath this screen too')
  opener.variables = { variable("score", "string", "") }
  check(shows("score"), { ["levels/cave.json"] = opener })
    :reports("a string variable in levels/cave")
  check(shows("score"), { ["levels/cave.json"] =
    screen("go", { go = opens("change_level", "hud") }) })
    :reports("with none beneath")
end)

test.case("beneath: a template's called graph may be what pushes", function()
  local level = field { entities = { entity("maker", script("make",
    { make = node("spawn", { template = "opener" }) })) },
      variables = { variable("score", "integer", 5) } }
  local folder = game(shows("score"), { ["level.json"] = level,
    ["templates/opener.json"] = { format = 1,
      scripts = { script("call", { call = node("call", { graph = "graphs/open.json" }) }) } },
    ["graphs/open.json"] = { format = 1,
      nodes = { { id = "open", type = "push_screen",
        settings = { level = "levels/hud.json" } } } } })
  run(folder, "check", "."):exits(0)
  play(folder):exits(0):shows("] 5")
end)

test.case("beneath: nothing there can be changed", function()
  local aimed = node("destroy")
  aimed.target = "hero"
  for _, change in ipairs { graph.expression("1", "score"), graph.expression("1", "hero.gold"),
    aimed } do
    run(game(screen("it", { it = change })), "check", "."):exits(1):reports("can only read")
  end
  aimed.target = "who"
  play(game(screen("keep>it", { keep = graph.expression("hero", "who"), it = aimed },
    { variables = { variable("who", "entity") } }))):exits(1):reports("can only read")
end)

test.case("beneath: tags and names that mean the screen's own are pointed out", function()
  local folder = game(shows("'good: ' + count('good')"))
  run(folder, "check", "."):warns('count("good") sees only this screen')
  play(folder):succeeds():shows("] good: 0")
  run(game(graph.level { { name = "score",
    components = { label = { text = { expr = "score" } } } } }),
    "check", "."):warns("hides the variable of the level beneath")
end)

test.case("beneath: a menu of tweakables refuses a collection", function()
  run(game(graph.level { { components =
    { tweakables = { values = "hero.bag", level = "level.json" } } } }),
    "check", "."):fails('cannot tweak "hero.bag": it is a map')
end)
