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

local function traveller(scripts, more)
  more = more or {}
  more.travels = true
  return entity("hero", scripts, more)
end

local function every(ticks, text, more)
  return script("timer>tell:tick",
    { timer = node("timer", { seconds = ticks / 60 }), tell = show(text) }, more)
end

test.case("a game variable that holds a traveller still does, also after a restart", function()
  weft.run(weft.game {
    ["game.json"] = { format = 1, level = "a.json", variables = { variable("player", "entity"),
      { name = "party", type = "list", of = "entity" } } },
    ["a.json"] = level { door(1, going("b")), traveller(script("one>all",
      { one = expression("self", "player"), all = expression("[self]", "party") })) },
    ["b.json"] = level { door(1, node("restart"), show("player + ' ' + party")) },
  }, "--ticks 6"):logs("[3] hero [hero]", "[5] hero [hero]")
end)

test.case("a traveller's links, fields and event nodes mean the entities of the level it is in",
  function()
  local function bell(x)
    return entity("bell", script("wait>ring",
      { wait = wait(2), ring = node("send", { event = "ring" }) },
      { on = { "spawn", "resume" } }), { components = { transform = { x = x } } })
  end
  local listener = traveller(script("hear>tell", {
    hear = node("event", { name = "ring" }, { target = "bell" }),
    tell = show("pal.x + ' ' + self.camera.follow.x"),
  }, { on = {} }), { links = { pal = "bell" }, components = { camera = { follow = "bell" } } })
  play({
    ["a.json"] = level({ listener, bell(1), door(4, going("b")) }, { settings = REMEMBER }),
    ["b.json"] = level { bell(2), door(4, going("a")) },
  }, 13):logs("[2] 1 1", "[7] 2 2", "[12] 1 1")
end)

test.case("an arrival takes a traveller that has no namesake, or no name", function()
  local function game(leave, who)
    return weft.game {
      ["game.json"] = { format = 1, level = "a.json",
        variables = { variable("who", "string", "hero") } },
      ["a.json"] = level { who or traveller(every(3, "self.x")), door(1, leave) },
      ["b.json"] = level { mat(9) },
    }
  end
  local unnamed = entity(nil, every(3, "self.x"), { travels = true })
  table.insert(unnamed.scripts,
    script("go", { go = going("b", { arrival = "mat" }) }, { name = "go" }))
  for _, folder in ipairs {
    game(going("b", ARRIVING())), game(going("b", { arrival = "mat" })),
    game(graph.null(), unnamed),
    game(going("b", { arrival = "mat", traveller = graph.expr("who") })),
  } do
    weft.check(folder):succeeds()
    weft.run(folder, "--ticks 4"):logs("[3] 9")
  end
  weft.check(game(going("b", { arrival = "mat", traveller = "heor" }))):fails('no entity "heor"')
  unnamed.travels = false
  weft.run(game(graph.null(), unnamed), "--ticks 4"):fails("has no name, and nobody travels")
end)

test.case("a traveller keeps its progress when its level is forgotten and entered again", function()
  play({ ["a.json"] = level({ hero(0), hat(),
    door(5, going("a"), node("forget_level", { level = "a.json" })) },
    { settings = REMEMBER }) }, 9)
    :logs("[0] born", "[4] 1 at 0, hat at 1", "[8] 2 at 0, hat at 1")
end)

test.case("a remembered level has its traveller only if that did not go along", function()
  local function back_by(leave, return_by)
    local eye = entity("eye", script("tell", { tell = show("!!hero") }, { on = { "resume" } }))
    return play({
      ["a.json"] = level({ traveller(), eye, door(2, node(leave, { level = "b.json" })) },
        { settings = REMEMBER }),
      ["b.json"] = level { door(1, node(return_by, { level = "a.json" })) },
    }, 6)
  end
  back_by("replace_screen", "change_level"):logs("[5] true")
  back_by("change_level", "push_screen"):logs("[5] false")
end)

test.case("each traveller of a template brings its Object variables", function()
  local pet = { format = 1, travels = true, scripts = { script("count>wait>tell",
    { count = expression("pets + 1", "pets"), wait = wait(4), tell = show("pets") },
    { variables = { variable("pets", "integer", 0, "object") } }) } }
  play({
    ["templates/pet.json"] = pet, ["b.json"] = level {},
    ["a.json"] = level { { template = "pet" },
      door(1, going("b"), node("spawn", { template = "pet" })) },
  }, 6):logs("[4] 2", "[5] 2")
end)

test.case("find may name a traveller that its level lacks", function()
  local folder = weft.game {
    ["game.json"] = { format = 1, level = "a.json" },
    ["a.json"] = level { traveller(), door(1, going("b")) },
    ["b.json"] = level(script("tell", { tell = show("find('hero').name") })),
  }
  weft.check(folder):succeeds()
  weft.run(folder, "--ticks 3"):logs("[2] hero")
end)

test.case("a screen reads the traveller in the level beneath", function()
  play({
    ["a.json"] = level { hero(7), hat(), door(1, going("b")) },
    ["b.json"] = level { hero(100), hat(),
      entity("menu", script("open", { open = node("push_screen", { level = "hud.json" }) })) },
    ["hud.json"] = level(script("tell", { tell = show("hero.gold + ' ' + find('hero').name") })),
  }, 4):logs("[0] born", "[3] 7 hero")
end)

test.case("travellers from an include still know each other without its prefix", function()
  local party = { level = "party.json", prefix = "p_" }
  for _, includes in ipairs { {}, { { level = "empty.json" }, party } } do
    play({
      ["party.json"] = level { traveller(every(3, "pal.name")),
        entity("pal", nil, { travels = true }) },
      ["empty.json"] = level {}, ["b.json"] = level({}, { includes = includes }),
      ["a.json"] = level({ door(1, going("b")) }, { includes = { party } }),
    }, 4):logs("[3] p_pal")
  end
end)

test.case("those who wait for a traveller go on if it does not come back", function()
  local pet = entity("pet", script("wait>die", { wait = wait(3), die = node("destroy") }),
    { travels = true })
  local function waiter(name, waits)
    return entity(name, script("wait>" .. name, { wait = waits }))
  end
  play({
    ["a.json"] = level({ pet, door(1, going("b")),
      waiter("listener", node("wait_event", { event = "activate" }, { target = "pet" })),
      waiter("mourner", node("wait_until_dead", nil, { target = "pet" })),
    }, { settings = REMEMBER }),
    ["b.json"] = level { door(3, going("a")), traveller(every(7, "self.name")) },
  }, 10):logs("[6] listener", "[6] mourner", "[9] hero")
end)

test.case("a traveller that left on navigate is no walker when it is back and stands", function()
  local function walker(name, x, to, more)
    local it = entity(name, script("go>" .. name .. "?true",
      { go = node("navigate", { to = { to, 16 }, speed = 600 }) }, more))
    it.components = { transform = { x = x, y = 16 },
      body = { type = "kinematic", width = 20, height = 20 } }
    return it
  end
  local player = walker("hero", 48, 112)
  player.travels = true
  local result = play({
    ["a.json"] = level({ player, walker("guard", 16, 208, { on = { "resume" } }),
      entity("door", script("wait>go", { wait = wait(2), go = going("b") })) },
      { settings = REMEMBER }),
    ["b.json"] = level { door(9, going("a")) },
  }, 60)
  result:succeeds():shows("] hero", "] guard")
end)
