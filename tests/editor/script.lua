local editor = require "support.editor"
local graph = require "support.graph"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local CORNER = { 335, 150 }

local function level(chains, nodes, more)
  return graph.level { graph.entity("a", { graph.script(chains, nodes, more) }) }
end

local function open(user, name)
  editor.current.level_view.selection.owners = { editor.current.model:entity(name or "a") }
  user.press("ctrl+e")
  return require "support.designer"(user)
end

local function line(part)
  return require("editor.json").encode({ part = part }):match('"part": (.*)\n}')
end

local function steps() return #editor.current.history.done end

editor.case("fibers: ports, conditions, twins, loops and deletion",
  level("a>b c", { c = graph.node("gate"), b = graph.node("chance") }), { function(user)
    local designer = open(user)
    local a, b, c = designer.node("a"), designer.node("b"), designer.node("c")
    test.equal(designer.box(c).kind, "root")
    local fiber = designer.connect(b, c)
    test.equal(line(fiber), '{ "from": "b", "to": "c", "when": true }')
    test.equal(designer.box(c).kind, "plain")
    for _, expected in ipairs { "false", "always", "true" } do
      user.press("ctrl+f")
      test.equal(designer.box(fiber).kind, expected)
    end
    designer.connect(b, c)
    test.equal(#designer.fibers(), 2, "after a twin")
    test.equal(line(designer.connect(a, c, nil, "close")),
      '{ "from": "a", "to": "c", "input": "close" }')
    local back = designer.connect(c, b)
    test.equal(designer.box(back).looping, true)
    designer.select(designer.fibers()[1])
    user.press("delete")
    test.equal(designer.box(b).kind, "dead")
    designer.select(c)
    user.press("delete")
    test.equal(#designer.fibers(), 0)
    user.press("ctrl+z")
    test.equal(#designer.fibers(), 3)
    user.click(CORNER)
    user.click("reset on")
    test.equal(designer.box(a).kind, "dead", "a root that no event starts")
  end })

editor.case("a new fiber starts as T by its node's declaration, whatever its help says", {
  ["level.json"] = level("a b c", { a = graph.node("risky"), b = graph.node("safe") }),
  ["nodes/two.lua"] = [[weft.node { name = "risky", can_fail = true, run = function() end }
    weft.node { name = "safe", doc = "Never ends false.", run = function() end }]],
}, { function(user)
  local designer = open(user)
  test.equal(designer.connect(designer.node("a"), designer.node("c")).when, true)
  test.equal(designer.connect(designer.node("b"), designer.node("c")).when, nil)
end })

editor.case("a fiber is led elsewhere, or through a new node", level("a>b?false c"), {
  function(user)
    local designer = open(user)
    local fiber = designer.fibers()[1]
    user.drag(designer.place(fiber), designer.place(designer.node("c")))
    test.equal(line(fiber), '{ "from": "a", "to": "c", "when": false }')
    user.drag(designer.place(fiber), { 400, 600 })
    user.click("Time##category")
    test.equal(user.sees("node hide"), nil)
    user.click("node wait")
    local added = designer.node("wait")
    test.equal(fiber.to, added.id)
    test.equal(line(designer.fibers()[2]), line { from = added.id, to = "c" })
    local x = designer.place(added, true)[1]
    user.click("expression seconds")
    user.type("1 + 2 + 3 + 4 + 5")
    user.press("return")
    test.equal(designer.place(added, true)[1], x, "the port of a box that grew")
  end,
})

editor.case("a switch gets a new case from its + port",
  level("s t", { s = graph.node("switch", { value = "1" }) }), { function(user)
    local designer = open(user)
    local fiber = designer.connect(designer.node("s"), designer.node("t"), "+")
    user.type("red")
    user.press("return")
    test.equal(line(fiber), '{ "from": "s", "to": "t", "output": "red" }')
    test.equal(designer.box(designer.node("s")).outs[3].label, "red")
  end })

editor.case("a choose has a port for each option, whose fibers follow a rewording",
  level("ask>yes:Yes", { ask = graph.node("choose", { options = { "Yes", "No" } }) }),
  { function(user)
    local designer = open(user)
    local ask = designer.node("ask")
    designer.connect(ask, designer.node("yes"), "No")
    designer.select(ask)
    user.wait()
    user.click("options")
    user.fill("cell 0", "Yes, please")
    user.click("up 1")
    test.equal(line(ask.settings.options), '["No", "Yes, please"]')
    test.equal(designer.fibers()[1].output, "Yes, please")
    test.equal(designer.fibers()[2].output, "No")
    local playing = require "support.playing"
    playing.start(user)
    test.contains(playing.runs(), "ask: the player to answer")
  end })

local function changed_lines(before, after)
  local old, count = {}, 0
  for each in before:gmatch("[^\n]+") do old[each] = true end
  for each in after:gmatch("[^\n]+") do count = count + (old[each] and 0 or 1) end
  return count
end

local function places()
  local found = {}
  for i, box in ipairs(editor.current.script_view.session:scene().boxes) do
    found[i] = ("%g,%g"):format(box.x, box.y)
  end
  return table.concat(found, " ")
end

editor.case("moving a node is one step and one line, and moves no other", level("a>b>d a>c>d>e"),
  function(folder) weft.call("fmt .", folder):succeeds() end, { function(user)
    local designer, path = open(user), editor.current.level.path
    local before, b, c = system.read(path), designer.node("b"), designer.node("c")
    local still = designer.place(c)
    user.drag(designer.place(b), designer.beside(designer.place(b), -160, 0))
    test.equal(steps(), 1)
    test.equal(line(designer.place(c)), line(still))
    user.drag(designer.place(b), designer.beside(still, 8, 8))
    designer.assert_apart()
    test.equal(line(designer.place(c)), line(still))
    user.press("ctrl+s")
    test.equal(changed_lines(before, system.read(path)), 1)
    system.write("./places", places())
  end }, { function(user)
    local designer = open(user)
    test.equal(places(), system.read("./places"))
    designer.add_after(designer.node("e"), "log")
    user.press("ctrl+s")
    system.write("./places", places())
  end }, { function(user)
    open(user)
    local function sorted(text)
      local words = {}
      for word in text:gmatch("%S+") do words[#words + 1] = word end
      table.sort(words)
      return table.concat(words, " ")
    end
    test.equal(sorted(places()), sorted(system.read("./places")))
  end })

local FAN = level("a>b a>c a>d a>e a>f", { a = graph.expression("n + 1", "n") },
  { variables = { graph.variable("n", "integer", 1), graph.variable("unused", "integer", 1) } })
FAN.entities[2] = { name = "other" }

editor.case("a paste into another script keeps the order of branches, and the variables", FAN, {
  function(user)
    local designer = open(user)
    user.drag(CORNER, { 1030, 780 })
    user.press("ctrl+c")
    user.press("ctrl+d")
    test.equal(#designer.nodes(), 12)
    designer.assert_apart()
    user.press("ctrl+z")
    open(user, "other")
    user.click("New script")
    user.point(CORNER)
    user.press("ctrl+v")
    test.equal(designer.node("a"), nil, "an old id")
    test.equal(#editor.current.script_view.session.graph.variables, 1)
    user.press("ctrl+s")
  end,
}, function(folder)
  local original = weft.run(FAN):succeeds():shows("[0] b", "[0] f").stdout
  test.equal(weft.run(folder):succeeds().stdout, original .. original)
end)

editor.case("a section carries its nodes, and the engine knows it", level("a>b c"), {
  function(user)
    local designer = open(user)
    local a, c = designer.node("a"), designer.node("c")
    designer.select(a)
    user.press("c")
    user.type("Start")
    user.press("return")
    local section, x, other_x = editor.current.script_view.session:only(), a.at[1], c.at[1]
    user.drag(designer.place(section), designer.beside(designer.place(section), -160, 0))
    test.equal(line { a.at[1] - x, c.at[1] - other_x }, "[-160, 0]")
    local frame, width = designer.box(section), section.width
    local corner = { editor.current.script_view.camera:to_window(frame.x + frame.width - 6,
      frame.y + frame.height - 6) }
    user.drag(corner, designer.beside(corner, 40, 0))
    test.equal(section.width, width + 40)
    user.press("ctrl+s")
    test.contains(system.read(editor.current.level.path), '{ "title": "Start", ')
  end,
}, function(folder) weft.check(folder):succeeds() end)

editor.case("scrolling and zooming, by tool, by Alt and by the wheel", level("a>b"), {
  function(user)
    local designer, camera = open(user), editor.current.script_view.camera
    local a = designer.node("a")
    local start = designer.place(a)
    user.press("6")
    user.drag(start, designer.beside(start, 50, 20))
    user.press("1")
    user.hold("alt", true)
    user.drag(CORNER, designer.beside(CORNER, 10, 10))
    user.hold("alt", false)
    test.equal(line(designer.place(a)), line(designer.beside(start, 60, 30)))
    user.point(designer.place(a))
    user.scroll(-4)
    test.check(math.abs(camera.zoom - 0.5) < 0.01, "the wheel")
    test.check(math.abs(designer.place(a)[1] - start[1] - 60) < 1, "the point under the mouse")
    user.press("7")
    user.click(CORNER)
    test.equal(camera.zoom, 1)
    test.equal(steps(), 0)
  end,
})

local SHARED = {
  ["level.json"] = { format = 1,
    templates = { lamp = { scripts = { { graph = "graphs/glow.json" } } } },
    entities = { { name = "a", template = "lamp", components = { health = { max = 3 } } } } },
  ["graphs/glow.json"] = { format = 1, on = { "spawn" }, nodes = {
    { id = "mod", type = "from_a_mod", settings = { odd = { 1, 2 } }, at = { 0, 0 } },
    { id = "far", type = "call_function", at = { 9000, 9000 } } } },
  ["nodes/wink.lua"] = 'weft.node { name = "wink", doc = "Shuts one eye.", run = function() end }',
}

editor.case("a graph file, a missing type, a custom node and a target's functions", SHARED, {
  function(user)
    local designer, session = open(user), editor.current.script_view.session
    test.check(user.sees("from template lamp"), user.labels())
    test.check(user.sees("Editing graphs/glow.json, for every script that uses it."), user.labels())
    test.equal(designer.box(designer.node("mod")).kind, "unknown")
    user.click(CORNER, "right")
    user.type("one eye")
    test.check(user.sees("Shuts one eye."), user.labels())
    user.click("node wink")
    local far = designer.node("far")
    editor.current.shell:reveal(far)
    user.wait()
    test.equal(session:only(), far)
    user.click(designer.place(far), "right")
    user.click("Breakpoint")
    test.equal(editor.current.marks.breakpoints[far], true)
    user.press("f9")
    test.equal(editor.current.marks.breakpoints[far], nil)
    user.click("pick function")
    test.equal(user.sees("sprite.play"), nil)
    user.click("health.heal")
    user.fill("##amount", "2")
    user.press("ctrl+s")
    local text = system.read("graphs/glow.json")
    test.contains(text, '"type": "from_a_mod", "settings": { "odd": [1, 2] }')
    test.contains(text, '"arguments": { "amount": 2 }')
    test.contains(text, '"wink"')
    test.lacks(system.read("level.json"), "wink")
    session:open()
    editor.current.shell:reveal(far)
    test.equal(session.owner, nil)
    test.equal(session.script, editor.current.documents:get("graphs/glow.json").root)
  end,
})

editor.case("settings open by key or double click, and faults and Lua follow the edits",
  level("w>b", { w = graph.wait(60) }), { function(user)
    local designer, problems = open(user), editor.current.problems
    local node = designer.node("w")
    user.press("ctrl+l")
    user.double_click(designer.place(node))
    user.type("2.5")
    user.press("return")
    test.equal(node.settings.seconds, 2.5)
    test.contains(user.labels(), "sleep(2.5)")
    user.click("expression seconds")
    user.type("dealy")
    user.press("return")
    test.contains(problems.by_item[node][1].message, "dealy")
    test.check(user.sees(problems.by_item[node][1].message), user.labels())
    user.press("ctrl+i")
    user.type("3")
    user.press("return")
    test.equal(problems.by_item[node], nil)
    user.click("##id")
    user.type("pause")
    designer.select(designer.node("b"))
    test.equal(line(designer.fibers()[1]), '{ "from": "pause", "to": "b" }')
    user.click(CORNER)
    user.fill("##if", "nonsense")
    test.contains(problems.by_item[editor.current.script_view.session.script][1].message,
      "nonsense")
  end })

editor.case("each mark of a played game is drawn", level("a>b"), { function(user)
  local designer, paint = open(user), require "editor.script.paint"
  local marks, draw = editor.current.marks, paint.graph
  local node, fiber, plain = designer.node("a"), designer.fibers()[1], user.vertices
  for _, mark in ipairs { { "running", { [node] = 1 } }, { "glow", { [node] = 1 } },
    { "glow", { [fiber] = 1 } }, { "breakpoints", { [node] = true } }, { "stopped_at", node } } do
    function paint.graph(...)
      local real = marks[mark[1]]
      marks[mark[1]] = mark[2]
      draw(...)
      marks[mark[1]] = real
    end
    user.wait(0)
    test.check(user.vertices > plain, mark[1] .. " is not drawn")
  end
  paint.graph = draw
  user.wait(0)
  test.equal(user.vertices, plain)
end })

editor.case("a script moves to a graph file, which another entity then uses", FAN, {
  function(user)
    open(user)
    editor.current.commands:run("script.share")
    user.wait()
    user.press("return")
    user.press("ctrl+s")
    open(user, "other")
    user.click("From a file")
    user.click("graphs/main.json")
    user.press("ctrl+s")
    test.lacks(system.read(editor.current.level.path), "nodes")
  end,
}, function(folder)
  test.equal(weft.run(folder):succeeds().stdout, weft.run(FAN).stdout:rep(2))
end)

editor.case("the open script outlives a reload of its file, and an undo of itself", level("a>b"), {
  function(user)
    local designer, path = open(user), editor.current.level.path
    system.write("./" .. path, (system.read(path):gsub('"b"', '"z"')))
    user.wait(40)
    test.check(designer.node("z"), "the new node is not shown")
    user.click("New script")
    test.equal(#designer.nodes(), 0)
    user.press("ctrl+z")
    test.equal(#designer.nodes(), 2)
  end,
})
