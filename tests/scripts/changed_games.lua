-- Loading the whole game into a later version of it.
local graph = require "support.graph"
local saves = require "support.saves"
local test = require "support.test"
local weft = require "support.weft"

local entity, level, node, script = graph.entity, graph.level, graph.node, graph.script
local expression, show, variable, wait = graph.expression, graph.show, graph.variable, graph.wait

local function saver(tick)
  return entity("saver", script("wait>save", { wait = wait(tick), save = node("save_state") }))
end

-- `version(new)` gives the files of the old game or the new, and its variables. The old one starts
-- in a.json, and the new one loads its save and plays on from tick 1.
local function upgraded(version, ticks)
  local play = saves.player()
  local function game(new)
    local files, variables = version(new)
    files["game.json"] = { format = 1, id = "one", variables = variables }
    files["load.json"] = saves.doing { node("load_state") }
    return weft.game(files)
  end
  play(game(false), "run a.json --headless --ticks 40"):succeeds()
  return play(game(true), "run load.json --headless --ticks " .. (ticks or 12))
end

-- The same for the scripts of one entity, saved at the end of tick 25.
local function rewritten(version, files)
  return upgraded(function(new)
    local all = { ["a.json"] = level({ entity("it", version(new)), saver(25) },
      { templates = { ant = { tags = { "ant" } } } }) }
    for path, file in pairs(files and files(new) or {}) do all[path] = file end
    return all
  end)
end

test.case("a new period counts from the next beat", function()
  local function timer(before, after)
    return rewritten(function(new)
      return script("timer>beat:tick",
        { timer = node("timer", { seconds = (new and after or before) / 60 }) })
    end)
  end
  timer(10, 3):logs("[5] beat", "[8] beat", "[11] beat")
  timer(2, 5):logs("[1] beat", "[6] beat", "[11] beat")
  timer(0, 5):logs("[1] beat", "[6] beat", "[11] beat")
  local function wave(spacing)
    return rewritten(function(new)
      return script("wave>ant:spawned", { wave = node("spawn_wave",
        { template = "ant", count = 5, spacing = (new and spacing or 10) / 60 }) })
    end)
  end
  wave(4):logs("[5] ant", "[9] ant")
  wave(0):logs("[5] ant", "[5] ant")
end)

test.case("a loop that has become shorter still waits for the pass under way", function()
  for _, loop in ipairs {
    function(new) return node("repeat", { times = new and 1 or 9, wait = true }) end,
    function(new) return node("for_each", { items = new and "[1]" or "[1,2,3]", wait = true }) end,
  } do
    rewritten(function(new)
      return script("loop>wait:each>pass loop>done", { loop = loop(new), wait = wait(10) })
    end):logs("[5] pass", "[5] done")
  end
end)

test.case("a run waits for an event by its new name", function()
  rewritten(function(new)
    local event = { event = new and "ring" or "knock" }
    return script("listen>heard wait>send",
      { listen = node("wait_event", event), wait = wait(28), send = node("send", event) })
  end):logs("[3] heard")
end)

test.case("a run goes on though the node that started it is gone", function()
  for _, event in ipairs { "spawn", "activate" } do
    rewritten(function(new)
      local id = new and "second" or "first"
      return script(id .. ">wait>done", { wait = wait(28),
        [id] = node("event", { name = new and event or "spawn" }) }, { on = {} })
    end):logs("[3] done")
  end
end)

test.case("what is no longer a join runs once", function()
  local function without(chains)
    return rewritten(function(new)
      return script(new and chains or "fork>slow>join fork>quick>join", { slow = wait(28) })
    end)
  end
  without("fork>slow>join"):logs("[3] join")
  without("fork>slow fork>quick>join"):logs("[1] join")
end)

test.case("a motion stops with the node that started it", function()
  local watch = script("wait>tell", { wait = wait(30), tell = show("round(self.angle)") },
    { name = "watch" })
  local function spinning() return script("spin", { spin = node("spin", { speed = 60 }) }) end
  for _, later in ipairs {
    { watch }, { watch, script("other", { other = graph.null() }) },
    { watch, script("spin", { spin = graph.null() }) },
  } do
    rewritten(function(new) return new and later or { watch, spinning() } end)
      :exits(0):prints("[5] 26")
  end
  local caller = script("call", { call = node("call", { graph = "g.json" }) })
  rewritten(function() return { watch, caller } end,
    function(new)
      local called = new and script("other", { other = graph.null() }) or spinning()
      return { ["g.json"] = { format = 1, nodes = called.nodes } }
    end):warns('node "spin" is gone'):prints("[5] 26")
end)

test.case("a game variable that play changed and put back keeps its value", function()
  upgraded(function(new)
    local start = new and 9 or 3
    return { ["a.json"] = level { saver(5), entity("it", script("lose>rest>win>wait>tell", {
      lose = expression("2", "lives"), rest = wait(1), win = expression("3", "lives"),
      wait = wait(6), tell = show("lives + ' ' + speed"),
    })) } }, { variable("lives", "integer", start), variable("speed", "integer", start) }
  end):logs("[2] 3 9")
end)

test.case("a variable that is now kept starts from the save", function()
  upgraded(function(new)
    return { ["a.json"] = level { saver(5), entity("it", script("set>wait>tell",
      { set = expression("7", "best"), wait = wait(6), tell = show("best") })) } },
      { { name = "best", type = "integer", keep = new } }
  end):logs("[1] 7")
end)

local function door(ticks, to)
  return entity("door", script("wait>go",
    { wait = wait(ticks), go = node("change_level", { level = to }) }))
end

local function greeter(name)
  return entity(name, script("tell", { tell = show("self.name + ' ' + event.name") },
    { on = { "spawn", "resume" } }))
end

test.case("in a remembered level, a new entity gets only spawn", function()
  local function hall(remembers)
    return upgraded(function(new)
      return {
        ["a.json"] = level({ door(1, "b.json"), greeter("old"), new and greeter("new") or nil },
          { settings = { remember = remembers or not new } }),
        ["b.json"] = level { saver(1), door(40, "a.json") },
      }
    end, 41)
  end
  hall(true):logs("[40] new spawn", "[40] old resume")
  hall(false):logs("[40] old spawn", "[40] new spawn")
end)

test.case("a traveller that was moved to the level where it is keeps all that it had", function()
  local function hero()
    return entity("hero", script("earn>wait>tell",
      { earn = expression("5", "gold"), wait = wait(6), tell = show("gold") },
      { variables = { variable("gold", "integer", 0, "controller") } }), { travels = true })
  end
  for _, has_namesake in ipairs { true, false } do
    upgraded(function(new)
      return { ["a.json"] = level { door(1, "b.json"), not new and hero() or nil },
        ["b.json"] = level { saver(1), (new or has_namesake) and hero() or nil } }
    end):logs("[3] 5")
  end
end)
