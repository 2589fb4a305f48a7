-- Collections, states and nodes made of graphs in the debugger.
local editor = require "support.editor"
local graph = require "support.graph"
local json = require "support.json"
local playing = require "support.playing"
local test = require "support.test"
local entity, expression, node, script = graph.entity, graph.expression, graph.node, graph.script
local show, variable, wait = graph.show, graph.variable, graph.wait

local function collection(name, type, of, value)
  return { name = name, type = type, of = of, value = value }
end

local function shown()
  local subject, values = editor.current.play_view.session.subject or {}, {}
  for _, each in ipairs(editor.current.native.play.variables(subject.entity, subject.run)) do
    values[each.name] = each
  end
  return values
end

local function stocked()
  local level = graph.level { entity("it", script("share>fill fill>add:each", {
    share = expression("bag", "copy"), fill = node("repeat", { times = 5000 }),
    add = node("add_item", { list = "many", value = 7 }) })) }
  level.variables = {
    collection("deck", "list", "string", { "ace", "a, b" }), collection("many", "list", "integer"),
    collection("bag", "map", "item", { ["red herb"] = { price = 0.1 } }),
    collection("copy", "map", "item") }
  return { ["level.json"] = level, ["game.json"] = { format = 1, level = "level.json",
    records = { item = { variable("price", "float"), variable("at", "point") } } } }
end

editor.case("debugger: collections are shown and edited, and the edits are replayed", stocked(),
  { function(user)
    playing.start(user)
    editor.current.view_name = "playtest"
    user.wait()
    local before = '{"red herb": {price: 0.1, at: (0, 0, 0)}}'
    test.equal(shown().bag.value, before)
    test.equal(shown().many.count, 5000)
    test.equal(shown().many.is_whole, false)
    user.fill("level deck", '[king, "a, b", "]"]')
    user.fill("level deck", "[king")
    test.contains(editor.current.status, "deck takes a list")
    user.click("open level bag")
    user.click('open level bag["red herb"]')
    user.fill('level bag["red herb"].at', "1, 2")
    local play = editor.current.native.play
    test.equal(play.set_variable(nil, nil, "level", "many[4999]", "8"), nil)
    test.equal(play.set_variable(nil, nil, "level", "many[5000]", "8"), "many[5000] is gone.")
    playing.step(user, 2)
    user.press("shift+f7")
    user.wait()
    test.equal(shown().deck.value, '["king", "a, b", "]"]')
    test.equal(shown().bag.value, '{"red herb": {price: 0.1, at: (1, 2, 0)}}')
    test.equal(shown().copy.value, before)
    local items = play.items(nil, nil, "level", "many", 4998, 20)
    test.equal(#items .. items[1].value .. items[2].value, "278")
  end })

local function machine(word, second)
  return script("calm>nap>go angry>say", {
    calm = node("state", { name = "calm", start = true }), nap = wait(2), say = graph.log(word),
    go = node("go_to_state", { name = second }), angry = node("state", { name = second }) })
end

editor.case("debugger: the present state is lit and listed, and outlives a reload",
  machine("old", "angry"), { function(user)
    playing.start(user)
    test.equal(editor.current.marks.running[playing.node("calm")], 1)
    playing.step(user, 3)
    test.equal(editor.current.marks.running[playing.node("calm")], nil)
    test.equal(editor.current.marks.running[playing.node("angry")], 1)
    test.contains(playing.runs(), "main, angry: a change of state")
    playing.write(user, "level.json", machine("new", "angry"))
    playing.step(user, 1)
    test.contains(playing.runs(), "main, angry: a change of state")
    playing.write(user, "level.json", machine("last", "furious"))
    playing.step(user, 1)
    test.contains(playing.runs(), "main, calm: a change of state")
    playing.step(user, 3)
    test.equal(playing.output("log"):gsub("%[%d+%] ", ""), "old\nlast\n")
    test.equal(playing.output("error"), "")
  end })

local function pay(word)
  local file = script("say>nap", { say = show(word .. " + self.gold + amount"), nap = wait(2) })
  file.name, file.on, file.format = nil, nil, 1
  file.node = { name = "pay", settings = { { name = "amount", type = "integer", default = 2 } } }
  return file
end

editor.case("debugger: a step goes into a graph's node, with its target, and it reloads", {
  ["graphs/pay.json"] = pay("'old '"),
  ["level.json"] = graph.level {
    entity("bank", script("start>use>rest>use", { start = graph.null(), rest = wait(1),
      use = node("pay", nil, { target = "hero" }) })),
    entity("hero", script("", { idle = graph.null() },
      { variables = { variable("gold", "integer", 5, "controller") } })) },
}, { function(user)
  playing.break_at("use")
  user.press("f5")
  user.press("f10")
  local subject = editor.current.play_view.session.subject
  test.equal(subject.node .. " " .. subject.self_name, "say hero")
  test.equal(shown().amount.value .. shown().gold.value, "25")
  local play = editor.current.native.play
  test.equal(play.set_variable(subject.entity, subject.run, "controller", "gold", "6"), nil)
  test.equal(play.set_variable(subject.entity, subject.run, "script", "amount", "3"), nil)
  editor.current.commands:run("play.clear_breakpoints")
  playing.step(user, 1)
  playing.write(user, "graphs/pay.json", json.encode(pay("'new '")))
  playing.step(user, 3)
  test.contains(playing.output("log"), "[0] old 63\n")
  test.contains(playing.output("log"), "] new 62\n")
  test.equal(playing.output("error"), "")
end })

local function scored(score)
  local level = graph.level { entity("it", script("", {
    open = node("push_screen", { level = "levels/hud.json", modal = false }) })) }
  level.variables = { score }
  return level
end

editor.case("reload: a screen goes on reading the level beneath it", {
  ["game.json"] = { format = 1, level = "level.json" },
  ["level.json"] = scored(variable("score", "integer", 5)),
  ["levels/hud.json"] = graph.level { entity("text",
    script("", { say = show("score + 1") }, { on = { "tick" } })) },
}, { function(user)
  playing.start(user)
  playing.step(user, 1)
  playing.write(user, "level.json", scored(variable("score", "string", "x")))
  playing.step(user, 1)
  playing.write(user, "level.json", scored(variable("points", "integer", 1)))
  test.contains(playing.output("error"), 'unknown variable "score"')
  playing.step(user, 1)
  test.equal(playing.output("log"), "[1] 6\n[2] x1\n[3] x1\n")
end })
