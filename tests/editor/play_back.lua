-- Going back in a game that the editor plays.
local editor = require "support.editor"
local graph = require "support.graph"
local playing = require "support.playing"
local test = require "support.test"
local weft = require "support.weft"
local script, show, variable = graph.script, graph.show, graph.variable

local function level(step)
  return graph.level { graph.entity("it", {
    script("count>say", { count = graph.expression("n + " .. step, "n"),
      say = show("n + ' ' + m + ' ' + held('jump')") }, { on = { "tick" },
      variables = { variable("n", "integer", 0, "controller"), variable("m", "integer", 0) } }),
  }) }
end

local function last_line() return playing.output("log"):match("([^\n]*)\n$") end

editor.case("back: it replays input and variables set by hand, and playing on drops the rest",
  level(1), { function(user)
    editor.current.view_name = "playtest"
    playing.start(user)
    user.hold("space", true)
    playing.step(user, 2)
    user.hold("space", false)
    playing.break_at("say")
    playing.step(user, 1)
    user.fill("script m", "5")
    user.fill("controller n", "100")
    editor.current.commands:run("play.clear_breakpoints")
    playing.step(user, 67)
    local whole = playing.output("log")
    test.contains(whole, "[2] 3 0 true\n[3] 100 5 false\n[4] 101 0 false\n")
    user.press("shift+f7")
    playing.arrive(user)
    test.equal(playing.output("log") .. "[69] 166 0 false\n", whole)
    playing.go_to(user, 2)
    test.equal(last_line(), "[1] 2 0 true")
    test.check(user.sees("  Paused before tick 2 of 70"), user.labels())
    for _ = 1, 2 do user.press("f7") end
    test.equal(last_line(), "[3] 100 5 false")
    local slider = user.sees("timeline")
    user.drag({ slider.x + 20, slider.y + 5 }, { slider.x + slider.width - 1, slider.y + 5 })
    playing.arrive(user)
    test.equal(playing.output(), whole)
    editor.current.commands:run("play.save_recording")
    user.wait()
    user.click("OK")
    test.contains(editor.current.status, "Saved recordings/level-1.replay.")
    user.fill("tick", "71")
    test.contains(editor.current.status, "from 0 to 70")
    playing.go_to(user, 2)
    user.press("f5")
    user.wait(3)
    test.contains(playing.output(), "[1] 2 0 true\n[2] 3 0 false\n[3] 4 0 false\n")
    test.equal(playing.status().last_tick, playing.status().ticks)
  end }, function(folder)
    weft.run(folder, "--replay recordings/level-1.replay"):succeeds()
      :shows("[2] 3 0 true\n[3] 100 5 false\n", "[69] 166 0 false\n")
    weft.call("scenario . --replay recordings/level-1.replay", folder):fails("cannot set this")
  end)

editor.case("back: after a reload, the whole game is played again with the new scripts",
  level(1), { function(user)
    playing.start(user)
    playing.step(user, 64)
    playing.write(user, "level.json", level(2))
    user.press("shift+f7")
    playing.arrive(user)
    test.equal(last_line(), "[63] 128 0 false")
    test.contains(playing.output("note"), "takes another course between ticks 0 and 59")
  end })

local function save_recording(user)
  editor.current.commands:run("play.save_recording")
  user.wait()
  user.click("OK")
end

editor.case("back: any order of ticks shows what was shown then, and a new course replaces the old",
  level(1), { function(user)
    editor.current.view_name = "playtest"
    playing.start(user)
    local shown = {}
    for i = 1, 5 do
      user.hold("space", i % 2 == 1)
      playing.step(user, i == 1 and 59 or 45)
      shown[playing.status().ticks] = playing.output()
    end
    for _, tick in ipairs { 105, 240, 60, 195, 150, 240, 105 } do
      playing.go_to(user, tick)
      test.equal(playing.output(), shown[tick])
    end
    local play = editor.current.native.play
    test.equal(play.set_variable(play.entities()[1].entity, nil, "controller", "n", "1000"), nil)
    user.wait()
    test.equal(playing.status().last_tick, 105)
    playing.step(user, 100)
    local changed = playing.output()
    playing.go_to(user, 0)
    test.equal(playing.output(), "")
    playing.go_to(user, 205)
    test.equal(playing.output(), changed)
    test.contains(last_line(), "[204] 1100 0")
    save_recording(user)
  end }, function(folder)
    weft.run(folder, "--replay recordings/level-1.replay"):succeeds()
      :shows("[59] 60 0 true\n[60] 61 0 false\n", "[204] 1100 0")
  end)

editor.case("back: from the middle of a tick, and with the errors up to there", graph.level {
  graph.entity("it", {
    script("wait>bad", { wait = { type = "wait", settings = { seconds = 1.5 } },
      bad = { type = "assert", settings = { condition = "false" } } }),
    script("say", { say = show("1") }, { name = "each", on = { "tick" } }),
  }),
}, { function(user)
  editor.current.view_name = "playtest"
  playing.start(user)
  playing.step(user, 130)
  local errors = playing.output("error")
  test.contains(errors, 'node "bad"')
  playing.break_at("say")
  playing.step(user, 1)
  test.check(playing.status().stop)
  editor.current.view_name = "playtest"
  user.wait()
  playing.go_to(user, 70)
  test.equal(playing.status().ticks, 70)
  test.equal(playing.output("error"), "")
  playing.go_to(user, 125)
  test.equal(playing.output("error"), errors)
  test.equal(last_line(), "[124] 1")
  playing.step(user, 1)
  test.equal(playing.status().stop.node, "say")
end })

editor.case("back: the editor answers while a mended game is played again", level(1),
  { function(user)
    editor.current.view_name = "playtest"
    playing.start(user)
    playing.step(user, 2000)
    playing.write(user, "nodes/slow.lua", [[weft.node { name = "slow", doc = "Takes its time.",
      run = function() for _ = 1, 1e6 do end return true end }]])
    playing.write(user, "level.json", graph.level { graph.entity("it", {
      script("slow>say", { slow = { type = "slow" }, say = show("'mended'") }, { on = { "tick" } }),
    }) })
    user.press("shift+f7")
    test.equal(playing.status().sought, 2000)
    test.check(playing.status().ticks < 2000)
    playing.go_to(user, 3)
    test.equal(last_line(), "[2] mended")
    test.equal(playing.status().last_tick, 2001)
  end })

editor.case("back: saves, remembered levels and kept variables go back too",
  require "support.winding_game", { function(user)
    editor.current.view_name = "playtest"
    playing.start(user)
    local shown = {}
    for _ = 1, 13 do
      playing.step(user, 20)
      shown[playing.status().ticks] = playing.output()
    end
    for _, tick in ipairs { 141, 261, 61, 201, 121, 221, 81, 61 } do
      playing.go_to(user, tick)
      test.equal(playing.output(), shown[tick])
    end
    test.equal(last_line(), "[60] hall 61 0 false")
    playing.step(user, 200)
    test.equal(playing.output(), shown[261])
    for _, line in ipairs { "saved", "loaded", "hall 70 1 true", "hall 120 2 true" } do
      test.contains(shown[261], line)
    end
  end })
