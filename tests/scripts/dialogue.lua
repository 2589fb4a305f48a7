-- `say` and `choose`, in the built-in box and in a game's own.
local graph = require "support.graph"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local entity, expr, level, node, script = graph.entity, graph.expr, graph.level, graph.node,
  graph.script

local function say(text, speaker) return node("say", { text = text, speaker = speaker }) end

local TALK = script("hello>ask>yes:Yes>index ask>no:No>index", {
  hello = say("Hello there, traveller.", "Orla"),
  ask = node("choose", { text = "Will you help?", options = { "Yes", "", "No" } },
    { store = "picked" }),
  yes = say("Thank you."), no = say("A pity."), index = graph.show("picked"),
}, { variables = { graph.variable("picked", "integer") } })

local HELPERS = [[
local function tap(t, action) t:press(action or "use") t:step(2) end
local function read(t) t:step(60) tap(t) end
local function is_open() return #weft.screens() > 1 end
]]

local function game(entities, files, keys)
  local settings = { format = 1, level = "a.json" }
  for key, value in pairs(keys or {}) do settings[key] = value end
  return weft.game({ ["game.json"] = settings, ["a.json"] = level(entities) }, files)
end

-- Plays each body as a scenario, with every tick also run from a snapshot.
local function play(folder, ...)
  local source = { HELPERS }
  for i, body in ipairs { ... } do
    source[#source + 1] = ("weft.scenario('%d', function(t)\n%s\nend)\n"):format(i, body)
  end
  system.write(folder .. "/tests/t.lua", table.concat(source))
  weft.call("test . --check-snapshots", folder):succeeds()
end

test.case("a line is typed, and an option is picked by keys, pad or mouse", function()
  play(game(TALK), [[
    t:step(3)
    t:equal(t:lines(), { "Hello there, traveller." })
    local share = weft.find("weft_dialogue_text").label.reveal
    t:check(share > 0 and share < 0.2)
    tap(t)
    t:equal(weft.find("weft_dialogue_text").label.reveal, 1)
    t:not_said("help")
    tap(t)
    t:said("Will you help?")
    tap(t) -- It finishes the line, and picks nothing.
    t:not_said("Thank you")
    tap(t, "down") tap(t, "jump")
    t:said("A pity")
    read(t)
    t:logged("2")
    t:check(not is_open())]], [[
    t:step(60) t:click(5, 5) t:step(3)
    t:click("Yes") t:step(60)
    t:key("enter") t:step(2)
    t:equal(t:lines(), { "Hello there, traveller.", "Will you help?", "Thank you." })
    t:equal(t:log(), { "0" })]])
end)

test.case("the level stands still under the box, and hears none of its presses", function()
  local ears = script("heard", { heard = graph.show("event.value") }, { on = { "press" } })
  play(game { entity("it", script("a>b>c>done", { a = say("A"), b = say("B"), c = say("C") })),
    entity("ears", ears), entity("clock", script("w>late", { w = graph.wait(10) })) }, [[
    t:step(100)
    repeat t:press("use") t:step() until #t:log() > 0
    t:equal(t:log(), { "done" })
    t:step(10)
    t:logged("late")]])
end)

test.case("the box stays on the screen between two lines", function()
  local folder = game(script("a>b", { a = say("Same"), b = say("Same") }))
  system.write(folder .. "/in.replay", "weft recording 1\nlevel a.json\n20 press use\n"
    .. "60 press use\n99 end\n")
  local function picture(ticks)
    weft.call(("run . --headless --replay in.replay --ticks %d --screenshot s.png"):format(ticks),
      folder):succeeds()
    return system.read(folder .. "/s.png")
  end
  test.check(picture(21) == picture(20), "the box flickered")
  test.check(picture(63) ~= picture(20), "the box stayed after the talk")
end)

test.case("two talks at once take turns, each whole", function()
  local function talker(name)
    return entity(name, script("a>b", { a = say(name .. "1"), b = say(name .. "2") }))
  end
  play(game { talker("x"), talker("y"), talker("z") }, [[
    for _ = 1, 7 do read(t) end
    t:equal(t:lines(), { "x1", "x2", "y1", "y2", "z1", "z2" })]])
end)

test.case("pause skips to the next choice, and tells the script", function()
  play(game { entity("it", {
    script("a>b>ask>c", { a = say("A"), b = say("B"), c = say("C"),
      ask = node("choose", { text = "Q", options = { "Go" } }) }),
    script("skipped", nil, { name = "other", on = { "skip" } }) }) }, [[
    t:step(2) t:press("pause") t:step(30)
    t:equal(t:lines(), { "A", "B", "Q" })
    t:equal(t:log(), { "skipped" })
    tap(t, "pause") t:click("Go") t:step(30)
    t:said("C")
    t:check(is_open())]])
end)

test.case("a talk goes on from a save made on any tick", function()
  local folder = game(TALK)
  play(folder, [[
    local input = { [4] = "use", [6] = "use", [9] = "use", [11] = "down", [13] = "use",
      [16] = "use", [18] = "use" }
    local function go_on(from, saving)
      for tick = from, 22 do
        if input[tick] then t:press(input[tick]) end
        if saving then weft.save_state("s" .. tick) end
        t:step()
      end
    end
    go_on(0, true)
    t:equal(t:log(), { "2" })
    for tick = 0, 17 do
      local logged = #t:log()
      t:check(weft.load_state("s" .. tick))
      t:step()
      go_on(tick + 1)
      t:equal({ #t:log(), t:log()[#t:log()] }, { logged + 1, "2" }, "saved at " .. tick)
    end]])
end)

test.case("a choice that was saved means what it shows, though its options have changed", function()
  local function with(options)
    return game({
      entity("it", { script("ask>yes:Yes>index", {
        ask = node("choose", { options = options }, { store = "picked" }),
        index = graph.show("'index ' + picked"),
      }, { variables = { graph.variable("picked", "integer") } }) }),
      entity("saver", { script("save", { save = node("save_state") }, { on = { "activate" } }) }),
    }, {}, { id = "same" })
  end
  local folder = with { "Yes", "No" }
  system.write(folder .. "/tests/t.lua", [[weft.scenario("s", function(t)
    t:step(3) weft.save_state("save") t:step(2) t:ran("ask") print(t:get_save("save")) end)]])
  local save = weft.test(folder).stderr
  local load = ('t:set_save("save", %q) t:step() weft.load_state("save") t:step(3) '):format(save)
  play(with { "Maybe", "Yes" },
    load .. [[t:click("Yes") t:step(3) t:logged("yes") t:logged("index 1")]],
    load .. [[t:click("No") t:step(4) t:not_logged("yes") t:click("Maybe")]])
end)

test.case("last words are shown, a cancelled line is not, and a disabled entity talks", function()
  play(game { entity("it", script("line", { line = say("Found it") })),
    entity("foe", script("hit", { hit = node("destroy", nil, { target = "it" }) })) }, [[
    t:step(2) t:said("Found it") read(t) t:check(not is_open())]])
  play(game(script("a>line>race a>quick>race", { line = say("Never"), race = node("first") })), [[
    t:step(9) t:logged("quick") t:equal(t:lines(), {})]])
  play(game(script("off>line>done", { off = node("disable"), line = say("Once") })), [[
    read(t) t:step(9) t:logged("done") t:equal(t:lines(), { "Once" })]])
end)

test.case("a line that a menu or a change of level gets ahead of is said later", function()
  local files = { ["b.json"] = level { entity("it") },
    ["menu.json"] = level(script("w>pop", { w = graph.wait(5), pop = node("pop_screen") })) }
  local function beside(step)
    return game({ entity("it", script("a>line>done a>step", { line = say("Hi"), step = step }),
      { travels = true }) }, files)
  end
  local body = "read(t) t:logged('done') t:equal(t:lines(), { 'Hi' })"
  play(beside(node("push_screen", { level = "menu.json" })), body)
  play(beside(node("change_level", { level = "b.json" })), body)
end)

test.case("constants and options are translated, and a case is as written", function()
  local po = 'msgid "Hello there, traveller."\nmsgstr "Bonjour."\nmsgid "No"\nmsgstr "Non"\n'
    .. 'msgid "A pity."\nmsgstr "Dommage."\n'
  local folder = game({ entity("it", TALK),
    entity("other", script("a", { a = say(expr("'A pity.'")) })) }, { ["locale/fr.po"] = po })
  play(folder, [[
    weft.set_language("fr")
    read(t) t:step(60) t:click("Non") read(t) read(t)
    t:equal(t:lines(), { "Bonjour.", "Will you help?", "Dommage.", "A pity." })]])
  weft.call("strings . -o t.pot", folder):succeeds()
  for _, text in ipairs { "Orla", "Will you help?", "Yes", "No", "Thank you." } do
    test.contains(system.read(folder .. "/t.pot"), ('msgid "%s"'):format(text))
  end
end)

test.case("check finds a case that is no option", function()
  weft.check(game(script("ask>a:Yse", { ask = node("choose", { options = { "Yes", "No" } }) })))
    :fails('has no output "Yse"; did you mean "Yes"?')
  weft.run(game(script("ask>none?false", { ask = node("choose", { options = { "" } }) })))
    :logs("[0] none")
end)

local function own_box(dialogue)
  return { ["box.json"] = level({
    entity("box", script("again", nil, { on = { "line" } }),
      { components = { dialogue = dialogue } }),
    entity("words", nil, { components = { label = { text = "" } } }),
    entity("purse", nil, { components = { label = { text = expr("it.name") } } }),
  }) }
end

test.case("a game's own box reads the level beneath, and hears of each line", function()
  local folder = game(script("a>b", { a = say("One"), b = say("Two") }),
    own_box { text = "words", speed = 0, skip = "" }, { dialogue = "box.json" })
  weft.check(folder):succeeds()
  play(folder, [[
    t:step(2) tap(t, "pause")
    t:equal(weft.screens(), { "a.json", "box.json" })
    t:equal(weft.find("purse").label.text, "it")
    tap(t) t:step()
    t:equal(weft.find("words").label.text, "Two")
    t:equal(t:log(), { "again", "again" })]])
end)

test.case("a box that cannot show a line says why", function()
  weft.run(game(TALK, own_box { speed = 1 }, { dialogue = "box.json" }))
    :fails('box.json:1:1', 'a "dialogue" component whose "text" is a label')
  weft.run(game(script("a", { a = node("choose", { options = { "A" } }) }),
    own_box { text = "words" }, { dialogue = "box.json" })):fails('needs a panel as "options"')
  weft.check(game(TALK, {}, { dialogue = "gone.json" })):fails('no file "gone.json"')
end)

test.case("a game whose own component hides one that the box needs is told so", function()
  for _, name in ipairs { "dialogue", "image" } do
    weft.run(game(TALK, { ["nodes/own.lua"] = ('weft.component { name = "%s" }'):format(name) }))
      :fails(('needs Weft\'s component "%s"'):format(name))
  end
end)

test.case("a long option takes more lines", function()
  local ask = node("choose", { options = { ("On and on. "):rep(30), "No" } })
  -- Buttons of one line would all be below this point.
  play(game(script("ask>picked", { ask = ask })),
    [[t:step(3) t:click(480, 360) t:step(2) t:logged("picked")]])
end)

test.case("many options scroll inside the window", function()
  local options = {}
  for i = 1, 40 do options[i] = i == 40 and "Last" or "Option " .. i end
  local ask = node("choose", { text = "?", options = options })
  play(game(script("ask>last:Last", { ask = ask })), [[
    t:step(9) tap(t, "up") tap(t) t:logged("last")]],
    [[t:step(1) t:click("Last") t:step(2) t:logged("last")]],
    [[t:step(3) t:click("Last") t:step(2) t:logged("last")]])
end)

test.case("a line that is too long for the window is read a page at a time", function()
  local long = say(("A line.\n"):rep(25))
  play(game(script("one>between>two>done", { one = long, two = say(long.settings.text) })), [[
    t:step(2) tap(t) tap(t) t:step(2) t:not_logged("between") tap(t) t:step(2) t:logged("between")
    t:step(600) tap(t) t:step(2) t:not_logged("done") tap(t) t:logged("done")]],
    [[t:step(2) tap(t, "pause") t:step(9) t:logged("done")]])
end)

test.case("in a talk, a scenario's names still mean the level's", function()
  local ask = node("choose", { text = "?", options = { "box", "more" } })
  local room = level({ entity("box", { script("ask>more:more", { ask = ask }) }) },
    { variables = { graph.variable("gold", "integer", 3) } })
  play(weft.game { ["game.json"] = { format = 1, level = "a.json" }, ["a.json"] = room }, [[
    local box = weft.find("box")
    t:step(9) t:check(is_open()) t:equal(weft.find("box"), box) t:equal(weft.var("gold"), 3)
    t:click("more") t:step(2) t:logged("more")]])
end)

test.case("a scenario made from a recording that ends in a talk checks the level", function()
  local steps = script("count>line", { count = graph.expression("7", "gold"), line = say("Hi") })
  local folder = game(steps, { ["a.json"] = level(steps,
    { variables = { graph.variable("gold", "integer") } }) })
  system.write(folder .. "/in.replay", "weft recording 1\nlevel a.json\n20 end\n")
  weft.call("scenario . --replay in.replay -o tests/made.lua", folder):succeeds()
  test.contains(system.read(folder .. "/tests/made.lua"), 'weft.var("gold"), 7')
  weft.call("test .", folder):succeeds()
end)
