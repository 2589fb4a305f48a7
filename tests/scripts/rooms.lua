-- Levels that remember, and entities that travel.
local graph = require "support.graph"
local saves = require "support.saves"
local test = require "support.test"
local weft = require "support.weft"

local entity, level, node, script = graph.entity, graph.level, graph.node, graph.script
local expression, show, variable, wait = graph.expression, graph.show, graph.variable, graph.wait
local REMEMBER = { remember = true }

local function going(to, more)
  local settings = more or {}
  settings.level = to .. ".json"
  return node("change_level", settings)
end

-- Leaves after so many ticks of each visit.
local function door(ticks, leave, before)
  return entity("door", script("wait>before>leave",
    { wait = wait(ticks), before = before or graph.null(), leave = leave },
    { on = { "spawn", "resume" } }))
end

local function play(files, ticks)
  files["game.json"] = { format = 1, level = "a.json" }
  return weft.run(weft.game(files), "--ticks " .. ticks)
end

local function clock()
  return entity("clock", {
    script("timer>count:tick>tell", {
      timer = node("timer", { seconds = 4 / 60 }), count = expression("n + 1", "n"),
        tell = show("'beat ' + n"),
    }),
    script("tell", { tell = show("event.name") }, { name = "events", on = { "spawn", "resume" } }),
  })
end

local function hall(more)
  return level({ clock(), door(5, going("b")), more },
    { settings = REMEMBER, variables = { variable("n", "integer") } })
end

test.case("a level that remembers is as it was left, and gets resume", function()
  play({ ["a.json"] = hall(), ["b.json"] = level { door(9, going("a")) } }, 20)
    :logs("[0] spawn", "[4] beat 1", "[16] resume", "[18] beat 2")
end)

test.case("forget_level, restart and a new game drop what was remembered", function()
  for _, leaving in ipairs {
    door(9, going("a"), node("forget_level", { level = "a.json" })),
      door(9, node("restart", { new_game = true })),
  } do
    play({ ["a.json"] = hall(), ["b.json"] = level { leaving } }, 21)
      :logs("[0] spawn", "[4] beat 1", "[16] spawn", "[20] beat 1")
  end
  play({ ["a.json"] = level({ clock(), door(5, node("restart")) },
    { settings = REMEMBER, variables = { variable("n", "integer") } }) }, 11)
    :logs("[0] spawn", "[4] beat 1", "[6] spawn", "[10] beat 1")
end)

local function hero(gold)
  return entity("hero", script("born>timer>earn:tick>tell", {
    timer = node("timer", { seconds = 4 / 60 }), earn = expression("gold + 1", "gold"),
    tell = show("gold + ' at ' + self.x + ', hat at ' + hat.position.x"),
  }, { variables = { variable("gold", "integer", gold, "controller") } }), { travels = true })
end

local function hat() return entity("hat", nil,
  { parent = "hero", components = { transform = { x = 1 } } }) end
local function mat(x) return entity("mat", nil, { components = { transform = { x = x } } }) end
local ARRIVING = function() return { arrival = "mat", traveller = "hero" } end

test.case("a traveller goes along with its children, variables and runs, for its namesake",
  function()
  play({
    ["a.json"] = level { hero(0), hat(), door(5, going("b", ARRIVING())) },
    ["b.json"] = level { hero(100), hat(), mat(50),
      entity("eye", script("wait>tell", { wait = wait(3), tell = show("hero.gold") })) },
  }, 13):logs("[0] born", "[4] 1 at 0, hat at 1", "[8] 2 at 50, hat at 51", "[9] 2",
    "[12] 3 at 50, hat at 51")
end)

test.case("a traveller needs no namesake, and may use the variables and templates of its home",
  function()
  local shooter = entity("hero", script("timer>fire:tick>tell", {
    timer = node("timer", { seconds = 4 / 60 }), fire = node("spawn", { template = "shot" }),
      tell = show("wind"),
  }), { travels = true })
  play({
    ["a.json"] = level({ shooter, door(5, going("b")) }, {
      variables = { variable("wind", "integer", 3) },
        templates = { shot = { scripts = { script("bang") } } },
    }),
    ["b.json"] = level({}, { variables = { variable("wind", "integer", 9) } }),
  }, 9):logs("[4] 3", "[4] bang", "[8] 9", "[8] bang")
end)

local function two_rooms(more)
  local listener = entity("guard", script("hit>ouch",
    { hit = node("event", { name = "ping" }, { target = "hero" }) }, { on = {} }))
  local pinger = entity("bell", script("ring",
    { ring = node("send", { event = "ping" }, { target = "hero" }) }, { on = { "resume" } }))
  return {
    ["a.json"] = level({ hero(0), hat(), mat(7), listener, pinger,
      door(5, going("b", ARRIVING())) }, { settings = REMEMBER }),
    ["b.json"] = level({ hero(100), hat(), mat(50), door(5, going("a", ARRIVING())), more },
      { settings = REMEMBER }),
  }
end

test.case("a traveller comes back once, and those who listened to it still do", function()
  play(two_rooms(), 21):logs("[0] born", "[4] 1 at 0, hat at 1", "[8] 2 at 50, hat at 51",
    "[12] 3 at 7, hat at 8", "[12] ouch", "[16] 4 at 7, hat at 8", "[20] 5 at 50, hat at 51")
end)

test.case("restart brings a traveller back as it came", function()
  play({
    ["a.json"] = level { hero(0), hat(), door(5, going("b", ARRIVING())) },
    ["b.json"] = level { hero(100), hat(), mat(50),
      door(3, node("restart"), node("destroy", nil, { target = "hero" })) },
  }, 13):logs("[0] born", "[4] 1 at 0, hat at 1", "[8] 2 at 50, hat at 51",
    "[12] 2 at 50, hat at 51")
end)

test.case("a save holds remembered levels, and a traveller away from home", function()
  local files = two_rooms(entity("saver",
    script("wait>save", { wait = wait(3), save = node("save_state") })))
  files["load.json"] = saves.doing { node("load_state") }
  local player, folder = saves.player(), weft.game(files)
  player(folder, "run a.json --headless --ticks 11"):succeeds()
  player(folder, "run load.json --headless --ticks 12")
    :logs("[3] 3 at 7, hat at 8", "[3] ouch", "[7] 4 at 7, hat at 8", "[11] 5 at 50, hat at 51")
end)
