-- `weft explore`, on small levels that are built here, with budgets in ticks.
local graph = require "support.graph"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

-- A search costs fifteen times as much under the sanitizers, so they get only the other cases.
local function long_case(name, body)
  if not weft.is_sanitized() then test.case(name, body) end
end

local function box(name, x, y, width, height, more)
  local body = { type = "static", width = width, height = height }
  for key, value in pairs(more or {}) do body[key] = value end
  return { name = name, components = { transform = { x = x, y = y }, body = body } }
end

-- Its script starts when the hero steps on it.
local function pad(name, x, y, chains, nodes)
  local entity = box(name, x, y, 24, 24, { sensor = true })
  entity.scripts = { graph.script(chains, nodes, { on = { "enter" } }) }
  return entity
end

local function hero(component, x, y)
  return { name = "hero", components = { transform = { x = x or 0, y = y or 0 },
    [component] = { speed = 200 },
    body = { width = 16, height = 16, fixed_rotation = true } } }
end

-- Seen from above, with walls all round.
local function room(entities, variables)
  local all = { hero("mover"), box(nil, 0, -100, 280, 20), box(nil, 0, 100, 280, 20),
    box(nil, -130, 0, 20, 200), box(nil, 130, 0, 20, 200), table.unpack(entities) }
  return graph.level(all, { variables = variables })
end

local function remembered(entities)
  local level = room { { name = "middle" }, table.unpack(entities) }
  level.settings, level.entities[1].travels = { remember = true }, true
  return level
end

local WON = { graph.variable("won", "boolean") }

local function exit_at(x, y)
  return pad("exit", x, y, "win", { win = graph.expression("true", "won") })
end

local function explore(game, flags, ...)
  local folder = type(game) == "table" and weft.game(game) or game
  local words = { "explore", ".", "-o", "out", ... }
  for word in flags:gmatch("%S+") do words[#words + 1] = word end
  return weft.call(words, folder), folder
end

local function files(folder, pattern) return system.find(folder .. "/out", pattern) end

local function listing(folder, pattern) return table.concat(files(folder, pattern), " ") end

local function replay(folder, name) return weft.run(folder, "--replay out/" .. name) end

-- A wrong pad starts the count again.
local function lock()
  local pads = {}
  for i, at in ipairs { { 100, 70 }, { -100, -70 }, { 100, -70 }, { -100, 70 } } do
    pads[i] = pad("pad" .. i, at[1], at[2], "count>done>open?true", {
      count = graph.expression(("step == %d ? step + 1 : 0"):format(i - 1), "step"),
      done = graph.expression("step == 4"),
    })
  end
  return room(pads, { graph.variable("step", "integer") })
end

long_case("it solves a puzzle whose steps must come in order", function()
  local result, folder = explore(lock(), "--ticks 16000", "--goal", "step == 4")
  result:succeeds():shows("out/goal.replay", "0 findings")
  replay(folder, "goal.replay"):succeeds():shows("open")
end)

long_case("it finds a sequence of presses that a list keeps, with no hero", function()
  local listener = graph.script("add>check>clear?false check>done?true>open?true", {
    add = graph.node("add_item", { list = "keys", value = graph.expr("event.value") }),
    check = graph.expression('keys == slice(["up", "up", "fire", "left", "use"], 0, length(keys))'),
    clear = graph.expression("slice(keys, 0, 0)", "keys"),
    done = graph.expression("length(keys) == 5"),
  }, { on = { "press" } })
  local result, folder = explore(graph.level(listener,
    { variables = { { name = "keys", type = "list", of = "string" } } }),
    "--ticks 16000", "--goal", "length(keys) == 5")
  result:succeeds()
  replay(folder, "goal.replay"):succeeds():shows("open")
end)

long_case("it waits for what takes time, and sees a goal as its level is left", function()
  local folder = weft.game {
    ["game.json"] = { format = 1, level = "levels/a.json" },
    ["levels/a.json"] = graph.level(graph.script("pause>win>go", { pause = graph.wait(600),
      win = graph.expression("true", "won"),
      go = graph.node("change_level", { level = "levels/b.json" }) }), { variables = WON }),
    ["levels/b.json"] = graph.level { graph.entity("it") },
  }
  explore(folder, "--goal won --ticks 20000"):succeeds():shows("goal.replay: tick 600")
end)

long_case("a recording is shortened to what matters", function()
  local result, folder = explore(room({ exit_at(100, 0) }, WON), "--goal won --ticks 3000")
  result:succeeds()
  local text = system.read(folder .. "/out/goal.replay")
  test.check(tonumber(text:match("(%d+) end")) <= 32, "walking there takes 24 ticks:\n" .. text)
  test.equal(text:gsub("hold right", ""):match("hold %l+"), nil)
end)

long_case("a seed gives the same files with any number of jobs", function()
  local folder = weft.game(lock())
  local function everything(flags)
    local text = explore(folder, "--ticks 1500 " .. flags, "--never", "step == 1").stdout
    for _, name in ipairs(files(folder, "*")) do
      text = text .. system.read(folder .. "/out/" .. name)
    end
    return text
  end
  local alone = everything("--seed 3 --jobs 1")
  test.contains(alone, "came true")
  test.equal(everything("--seed 3 --jobs 3"), alone)
end)

long_case("it clicks through a menu to a level, and leaves the player's saves alone", function()
  local function button(text, y, node)
    return graph.entity(text, graph.script("a", { a = node }, { on = { "activate" } }),
      { components = { transform = { x = 200, y = y }, button = { text = text } } })
  end
  local folder = weft.game {
    ["game.json"] = { format = 1, level = "levels/title.json", variables = WON },
    ["levels/title.json"] = graph.level { button("Quit", 100, graph.node("quit")),
      button("Play", 200, graph.node("change_level", { level = "levels/room.json" })) },
    ["levels/room.json"] = room { pad("exit", 100, 70, "save>go", { save = graph.node("save_game"),
      go = graph.node("change_level", { level = "levels/end.json" }) }) },
    ["levels/end.json"] = graph.level(graph.script("arrived")),
  }
  local home = system.temporary()
  weft.execute({ "env", "HOME=" .. home, "XDG_DATA_HOME=" .. home, weft.binary, "explore", ".",
    "-o",
    "out", "--reach", "levels/end.json", "--ticks", "5000" }, folder):succeeds()
  test.equal(#system.find(home, "*"), 0)
  replay(folder, "goal.replay"):succeeds()
end)

-- The key is two rooms from the door, and rooms that have been left keep what was done in them.
long_case("it goes back through remembered rooms and saves, the same with any jobs", function()
  local function go(x, to)
    return pad(nil, x, 0, "go", { go = graph.node("change_level",
      { level = "levels/" .. to .. ".json", arrival = "middle" }) })
  end
  local folder = weft.game {
    ["game.json"] = { format = 1, level = "levels/a.json", variables = { WON[1],
      graph.variable("has_key", "boolean"), { name = "best", type = "integer", keep = true } } },
    ["levels/a.json"] = remembered { go(60, "b"), pad("exit", 0, 50, "check>win?true>opened",
      { check = graph.expression("has_key"), win = graph.expression("true", "won") }) },
    ["levels/b.json"] = remembered { go(-60, "a"), go(60, "c"), pad("shrine", 0, 50,
      "save>count:loaded>back", { count = graph.expression("1", "best"),
        save = graph.node("save_state") }),
      pad("curse", 0, -50, "ask>load?true", { ask = graph.expression('has_save("save")'),
        load = graph.node("load_state") }) },
    ["levels/c.json"] = remembered { go(-60, "b"), pad("key", 0, 50, "take>vanish",
      { take = graph.expression("true", "has_key"), vanish = graph.node("destroy") }) },
  }
  local home = system.temporary()
  local function everything(jobs)
    local text = weft.execute({ "env", "HOME=" .. home, "XDG_DATA_HOME=" .. home, weft.binary,
      "explore", ".", "-o", "out", "--goal", "won && best == 1", "--ticks", "200000",
      "--jobs", jobs }, folder):succeeds().stdout
    for _, name in ipairs(files(folder, "*")) do
      text = text .. system.read(folder .. "/out/" .. name)
    end
    return text
  end
  test.equal(everything("1"), everything("2"))
  test.equal(#system.find(home, "*"), 0)
  replay(folder, "goal.replay"):succeeds():shows("opened", "back")
end)

long_case("--stay keeps to one level, and --json has its places and findings", function()
  local folder = weft.game {
    ["game.json"] = { format = 1, level = "levels/a.json" },
    ["levels/a.json"] = room { pad("door", 40, 0, "go",
      { go = graph.node("change_level", { level = "levels/b.json" }) }) },
    ["levels/b.json"] = room {},
  }
  explore(folder, "--ticks 600 --stay --json found.json", "--never", "hero.x < -40"):exits(1)
  local text = system.read(folder .. "/found.json")
  test.contains(text, '{"level":"levels/a.json","places":[[0,0],')
  test.contains(text, '"text":"hero.x < -40 came true","level":"levels/a.json","at":[-4')
  test.lacks(text, "b.json")
  explore(folder, "--ticks 600 --json found.json"):succeeds()
  test.contains(system.read(folder .. "/found.json"), "b.json")
end)

test.case("each distinct fault gets one recording that shows it", function()
  local folder = weft.game(room({
    pad("trap", 60, 0, "check", { check = graph.node("assert",
      { condition = "false", message = "<b>&" }) }),
    pad("bomb", -60, 0, "explode", { explode = graph.node("explode") }),
  }), { ["nodes/n.lua"] =
    'weft.node { name = "explode", run = function() error("boom " .. math.random(99)) end }' })
  explore(folder, "--ticks 2000", "--never", "hero.y < -60", "--never", "hero.x > 500"):exits(1)
    :shows("assertion failed: <b>&", "boom", "hero.y < -60 came true", "3 findings")
  test.equal(listing(folder, "fault-*"), "fault-1.replay fault-2.replay fault-3.replay")
  local said = ""
  for _, name in ipairs(files(folder, "fault-*")) do said = said .. replay(folder, name).stderr end
  test.contains(said, "assertion failed")
  test.contains(said, "boom")
  test.lacks(said, "diverges")
  local page = system.read(folder .. "/out/report.html")
  test.contains(page, "assertion failed: &lt;b&gt;&amp;")
  test.contains(page, '<path class="reached" d="M')
  test.lacks(page, "<b>&")
end)

long_case("it finds faults that are planted in a copy of the door game", function()
  local folder = system.temporary()
  weft.execute({ "cp", "-r", system.top .. "/games/door/.", folder }):succeeds()
  local room_text = system.read(folder .. "/levels/room.json")
  local planted = room_text:gsub('"x": 240, "y": 224', '"x": 150, "y": 224')
  system.write(folder .. "/levels/room.json", planted)
  explore(folder, "--level levels/room.json --ticks 4000", "--never", "door.y < 100"):exits(1)
    :shows('entity "player" has left the world', "door.y < 100 came true", "2 findings")
  replay(folder, "fault-1.replay"):succeeds()
end)

local function ledge(more)
  return graph.level({ hero("character", 0, -20), box(nil, 0, 0, 200, 20), table.unpack(more) },
    { settings = { gravity = { 0, 900 } }, variables = WON })
end

long_case("a fall out of the world is a fault, unless a script catches it", function()
  explore(ledge {}, "--ticks 500"):exits(1):shows('entity "hero" has left the world', "1 finding")
  local net = graph.entity("net", graph.script("back",
    { back = graph.node("teleport", { to = { 0, -20 } }, { target = "hero" }) },
    { on = { "tick" }, ["if"] = "hero.y > 1000" }))
  explore(ledge { net }, "--ticks 1000"):succeeds()
end)

long_case("a gap in the walls is a way out of the world, and an open field is not", function()
  local leaky = room {}
  leaky.entities[5] = box(nil, 130, -80, 20, 40)
  explore(leaky, "--ticks 3000"):exits(1):shows("has left the world")
  explore(graph.level { hero("mover"), box(nil, 100, 0, 20, 200) }, "--ticks 2000"):succeeds()
end)

local function vault(more)
  return room({
    pad("key", -60, -60, "take>vanish",
      { take = graph.expression("true", "has_key"), vanish = graph.node("destroy") }),
    pad("exit", 60, 0, "check>win?true",
      { check = graph.expression("has_key"), win = graph.expression("true", "won") }),
    more,
  }, { WON[1], graph.variable("has_key", "boolean") })
end

long_case("losing the only key is a dead end, and a sound level has none", function()
  local fire = pad("fire", -60, 60, "holds>burn?true>burnt",
    { holds = graph.expression("has_key"), burn = graph.expression("false", "has_key") })
  local result, folder = explore(vault(fire), "--goal won --dead-ends --ticks 20000")
  result:exits(1):shows("goal.replay", "dead-end-1.replay", "1 finding")
  replay(folder, "dead-end-1.replay"):succeeds():shows("burnt")
  explore(vault(), "--goal won --dead-ends --ticks 8000"):succeeds()
end)

long_case("ore that is gone from a remembered room is a dead end", function()
  local function go(to) return pad(nil, 0, 60, "go", { go = graph.node("change_level",
    { level = to .. ".json", arrival = "middle" }) }) end
  local function mine(more)
    return {
      ["game.json"] = { format = 1, level = "forge.json",
        variables = { WON[1], graph.variable("has_ore", "boolean") } },
      ["forge.json"] = remembered { go "cave", pad("anvil", 60, 0, "check>win?true",
        { check = graph.expression("has_ore"), win = graph.expression("true", "won") }) },
      ["cave.json"] = remembered { go "forge", pad("ore", -60, 0, "take>vanish",
        { take = graph.expression("true", "has_ore"), vanish = graph.node("destroy") }), more },
    }
  end
  local well = pad("well", 60, 0, "holds>drop?true>splash",
    { holds = graph.expression("has_ore"), drop = graph.expression("false", "has_ore") })
  local result, folder = explore(mine(well), "--goal won --dead-ends --ticks 60000")
  result:exits(1):shows("dead-end-1.replay")
  replay(folder, "dead-end-1.replay"):succeeds():shows("splash")
  explore(mine(), "--goal won --dead-ends --ticks 20000"):succeeds()
end)

test.case("a pit that is too deep is a dead end", function()
  local pit = graph.level({ hero("character", 0, -20), box(nil, 0, 90, 100, 200), box(nil, 160,
    90, 100, 200),
    box(nil, 80, 180, 60, 20), box(nil, -60, -100, 20, 400), box(nil, 220, -100, 20, 400),
      exit_at(190, -24) },
    { settings = { gravity = { 0, 900 } }, variables = WON })
  explore(pit, "--goal won --dead-ends --ticks 12000"):exits(1):shows("dead-end-1.replay",
    "1 finding")
end)

long_case("the covering recordings make scenarios that follow the same fibers", function()
  local result, folder = explore(vault(pad("walled_off", 400, 0, "a>b")), "--ticks 5000")
  result:succeeds():shows("followed 2 of 3 fibers")
  test.contains(system.read(folder .. "/out/report.html"),
    "fiber from &quot;a&quot; to &quot;b&quot;")
  for i, name in ipairs(files(folder, "cover-*")) do
    weft.call(("scenario . --replay out/%s -o tests/%d.lua"):format(name, i), folder):succeeds()
  end
  weft.test(folder, "--coverage"):succeeds():shows("2/3")
end)

long_case("a goal that is not reached is not called impossible, and old results go", function()
  local result, folder = explore(room({ exit_at(40, 0) }, WON), "--goal won --ticks 1000")
  result:succeeds()
  explore(folder, "--ticks 500", "--goal",
    "hero.x > 900"):exits(1):shows("not found in this budget")
  test.equal(listing(folder, "goal*"), "")
  system.write(folder .. "/out/report.html", "mine")
  explore(folder, "--ticks 500"):fails("is not a report that Weft wrote")
  test.equal(system.read(folder .. "/out/report.html"), "mine")
end)

test.case("a mistake in the command is told before any search", function()
  local folder = weft.game(room({}, WON))
  explore(folder, "--goal wno"):fails('--goal "wno"', 'did you mean "won"')
  explore(folder, "--never (won"):fails('--never "(won"')
  explore(folder, "--reach nowhere.json"):fails("nowhere.json")
  explore(folder, "--dead-ends"):exits(2):reports("--dead-ends needs --goal or --reach")
  test.equal(listing(folder, "*"), "")
end)
