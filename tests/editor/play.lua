local editor = require "support.editor"
local graph = require "support.graph"
local playing = require "support.playing"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"
local entity, expression, node, script = graph.entity, graph.expression, graph.node, graph.script
local show, variable, wait = graph.show, graph.variable, graph.wait

editor.case("play: F5 plays what is not saved, and Stop leaves the level and the saves alone",
  script("hi>keep>gone", { keep = node("save_game"), gone = node("destroy") }), { function(user)
    editor.current.history:perform("Edit", function(edit)
      edit:set(playing.node("hi").settings, "message", "not saved")
    end)
    user.wait()
    local current = editor.current
    local text = current.level.text
    user.press("f5")
    test.equal(playing.output(), "[0] not saved\n")
    test.equal(current.view_name, "playtest")
    test.check(user.sees("[0] not saved"), "the log is not shown")
    user.click("■ Stop")
    test.equal(playing.status(), nil)
    test.equal(current.view_name, "level")
    test.equal((require("editor.json").encode(current.level.root)), text)
    local listing = assert(io.popen('find "$XDG_DATA_HOME" -name "save*" 2>/dev/null')):read("a")
    test.equal(listing, "", "saves on disk")
  end })

editor.case("play: a level with errors says why it cannot be played",
  script("a", { a = show("nobody") }), { function(user)
    user.click("play")
    test.equal(playing.status(), nil)
    test.contains(playing.output("error"), 'unknown variable "nobody"')
  end })

editor.case("play: an error is shown, and a game that quits can be played again", graph.level {
  entity("a", script("bad", { bad = node("assert", { condition = "false" }) })),
  entity("b", script("hi>pause>bye", { pause = wait(2), bye = node("quit") })),
}, { function(user)
  for _ = 1, 2 do
    user.press("f5")
    user.wait(4)
    test.contains(playing.output("error"), 'entity "a", script "main", node "bad"')
    test.equal(playing.output("log"), "[0] hi\n")
    test.check(user.sees("  Ended after 3 ticks"), user.labels())
  end
end })

editor.case("play: the game has the keys and the mouse only while its picture is chosen", {
  ["game.json"] = { format = 1, window = { width = 200, height = 100 },
    actions = { use = { "key:z" }, fire = { "mouse:left" } } },
  ["level.json"] = graph.level(script("say", {
    say = show("event.value + (event.value == 'fire' ? ' ' + floor(pointer().x / 10) : '')"),
  }, { on = { "press" } })),
}, { function(user)
  local function heard() return (playing.output("log"):gsub("%[%d+%] ", "")) end
  editor.current.history:perform("Edit", function(edit)
    edit:set(editor.current.model:entities()[1], "name", "edited")
  end)
  user.press("f5")
  user.press("ctrl+z")
  test.equal(heard(), "use\n")
  test.equal(editor.current.model:entities()[1].name, "edited", "the editor had the key too")
  user.click("Output")
  user.press("z")
  test.equal(heard(), "use\n")
  local picture = user.sees("game picture")
  user.click { picture.x + picture.width * 0.775, picture.y + picture.height / 2 }
  user.press("z")
  test.equal(heard(), "use\nfire 15\nuse\n")
end })

editor.case("play: a breakpoint stops before its node, and steps go by node and by tick",
  script("a>test>yes?true>pause>done test>no?false", { test = expression("1"), pause = wait(2) }),
  { function(user)
    local marks = editor.current.marks
    playing.break_at("test")
    user.press("f5")
    user.wait(5)
    test.equal(playing.output(), "[0] a\n")
    test.equal(marks.stopped_at, playing.node("test"))
    test.check(user.sees('  Stopped in tick 0, before "test"'), user.labels())
    test.check(marks.glow[playing.node("a")] and not marks.glow[playing.node("test")], "the glow")
    user.press("f10")
    test.equal(marks.stopped_at, playing.node("yes"))
    test.equal(marks.glow[playing.fiber("test", "yes")], 1)
    test.equal(marks.glow[playing.fiber("test", "no")], nil)
    user.press("f7")
    test.equal(playing.output(), "[0] a\n[0] yes\n")
    test.equal(marks.stopped_at, nil)
    test.equal(marks.running[playing.node("pause")], 1)
    test.check(user.sees("  Paused before tick 1"), user.labels())
    user.press("f10")
    test.check(user.sees('  Stopped in tick 2, before "done"'), user.labels())
    user.press("shift+f5")
    test.equal(next(marks.glow) or next(marks.running) or marks.stopped_at, nil)
  end })

editor.case("play: a breakpoint holds in a graph file, and while lines are added above it", {
  ["graphs/g.json"] = '{"format":1,"on":["tick"],"nodes":[{"id":"m","type":"null"},'
    .. '{"id":"n","type":"null"}],"fibers":[{"from":"m","to":"n"}]}',
  ["level.json"] = graph.level { entity("it", { { graph = "graphs/g.json" } }) },
}, { function(user)
  user.press("f5")
  local nodes = editor.current.documents:get("graphs/g.json").root.nodes
  user.wait()
  editor.current.history:perform("Add", function(edit)
    edit:insert(nodes, 1, { id = "a", type = "null" })
  end)
  playing.break_at("n")
  user.wait()
  test.equal(playing.status().stop.node, "n")
  test.equal(editor.current.marks.stopped_at, playing.node("n"))
end })

editor.case("play: each run says what it waits for", graph.level {
  entity("a", {
    script("fork>long>join fork>join", { long = wait(3600) }),
    script("short", { short = wait(31) }, { name = "queue", on = { "go" }, retrigger = "queue" }),
  }),
  entity("b", script("one>two>hear two>walk two>poll two>use", {
    one = node("send", { event = "go" }, { target = "a" }),
    two = node("send", { event = "go" }, { target = "a" }),
    hear = node("wait_event", { event = "bell" }, { target = "a" }),
    poll = node("wait_until", { condition = "self.x < 0" }),
    use = node("wait_action", { action = "fire" }),
    walk = node("move_to", { to = { 900, 0 } }),
  })),
}, { function(user)
  playing.start(user)
  test.equal(playing.runs(), table.concat({
    "a, main, join: its other fibers", "a, main, long: 59.98 s", "a, queue, -: the run before it",
    "a, queue, short: 0.50 s", 'b, main, hear: the event "bell" of a',
    "b, main, poll: its condition", "b, main, use: the player to press",
    "b, main, walk: the motion",
  }, "\n"))
end })

editor.case("play: variables of every scope are read and set, between two nodes", {
  ["game.json"] = { format = 1, variables = { variable("lives", "integer", 3) } },
  ["level.json"] = graph.level({ entity("other"), entity("it", script("count>copy>check>say", {
    count = expression("1", "n"), copy = expression("speed * 2", "speed"),
    check = expression("speed + 1", "speed"),
    say = show("(n + 1) + ' ' + speed + ' ' + spot + ' ' + word + ' ' + lives + ' ' + who + on"),
  }, { variables = {
    variable("n", "integer", 0), variable("on", "boolean", false), variable("who", "entity"),
    variable("speed", "float", 2, "controller"), variable("spot", "point", { 1, 2 }, "object"),
  } })) }, { variables = { variable("word", "string", "old") } }),
}, { function(user)
  playing.break_at("check")
  user.press("f5")
  local subject, shown = editor.current.play_view.session.subject, {}
  for i, each in ipairs(editor.current.native.play.variables(subject.entity, subject.run)) do
    shown[i] = each.name .. "=" .. each.value
  end
  test.equal(table.concat(shown, " "),
    "n=1 on=false who=null speed=4 spot=(1, 2, 0) word=old lives=3")
  editor.current.view_name = "playtest"
  user.wait()
  user.fill("script n", "1.5")
  test.contains(editor.current.status, "n takes an integer")
  for label, text in pairs { ["script n"] = "2147483647", ["script who"] = "other",
    ["controller speed"] = "0.5", ["object spot"] = "7, 8", ["level word"] = "new",
    ["game lives"] = "9" } do
    user.fill(label, text)
  end
  user.click("script on")
  user.press("f5")
  test.equal(playing.output(), "[0] -2147483648 1.5 (7, 8, 0) new 9 othertrue\n")
end })

editor.case("play: the watchdog stops an endless node, but not a game that is stopped", {
  ["nodes/spin.lua"] = 'weft.node { name = "spin", run = function() while true do end end }',
  ["level.json"] = graph.level {
    entity("a", script("spin", { spin = node("spin") })), entity("b", script("before>after")),
  },
}, { function(user)
  playing.break_at("after")
  user.press("f5")
  test.contains(playing.output("error"), "stopped by the watchdog")
  -- That has halved the time that a script is allowed, to one second of the process's.
  local limit = os.clock() + 1.2
  while os.clock() < limit do user.wait(0) end
  user.press("f5")
  test.equal(playing.output("log"), "[0] before\n[0] after\n")
  test.equal(#test.lines(playing.output("error")), 1)
end })

-- Graphs of every shape, whose order shows in the random numbers that they draw.
local function tangle()
  local TICKS, seed, entities = 12, 7, {}
  local function draw(count)
    seed = (seed * 1103515245 + 12345) % (1 << 31)
    return (seed >> 8) % count + 1
  end
  for e = 1, 40 do
    local nodes, chains, wired = { n1 = show("self.name + ' ' + self.y") }, {}, {}
    local function wire(from, to)
      if wired[from .. " " .. to] then return end
      wired[from .. " " .. to] = true
      local when = nodes["n" .. from].type == "expression" and ({ "?true", "?false", "" })[draw(3)]
      chains[#chains + 1] = ("n%d>n%d%s"):format(from, to, when or "")
    end
    for n = 2, 7 do
      nodes["n" .. n] = ({ show("k + ' ' + random(1000)"), expression("random(2)"),
        expression("k * 77777 + 1", "k"), e % 2 == 0 and wait(draw(3)) or expression("random(2)"),
      })[draw(4)]
      wire(draw(n - 1), n)
      if draw(2) == 1 then wire(draw(n - 1), n) end
    end
    if e % 4 == 0 then nodes.n7 = wait(draw(2) + 3) wire(7, 2) end
    entities[e] = entity("e" .. e,
      script(table.concat(chains, " "), nodes, { variables = { variable("k", "integer", e) } }),
      { components = { transform = { x = e * 99 }, body = { vy = e } } })
  end
  entities[#entities + 1] = entity("clock", script("n1", { n1 = show("random(1000) + ' ' + e1.y") },
    { on = { "tick" } }))
  return graph.level(entities), TICKS
end

local TANGLE, TICKS = tangle()

editor.case("play: a game that is stopped at every node gives the ticks of an ordinary run", TANGLE,
  function(folder)
    system.write(folder .. "/expected.txt", weft.run(folder, "--ticks " .. TICKS):exits(0).stdout)
  end, { function(user)
    local session, play = editor.current.play_view.session, editor.current.native.play
    local stops = 0
    session.seed = 0
    session:start()
    session.mode = "paused"
    while play.status().ticks < TICKS do
      if play.step(true) then stops = stops + 1 end
      if stops % 20 == 0 then user.wait(0) end
    end
    user.wait(0)
    test.check(stops > 200, "too few stops: " .. stops)
    test.equal(playing.output("log"), system.read("expected.txt"))
  end })
