-- weft run --record and --replay, and weft scenario.
local desktop = require "support.desktop"
local graph = require "support.graph"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"
local entity, node, script, show = graph.entity, graph.node, graph.script, graph.show

local HEAD = "weft recording 1\nlevel level.json\nseed 7\n"

local function game(more)
  local function on(event, text) return script("a", { a = show(text) }, { on = { event } }) end
  return weft.game({
    ["game.json"] = { format = 1, window = { width = 200, height = 100 },
      variables = { graph.variable("score", "integer", 0) } },
    ["level.json"] = graph.level {
      entity("hero", on("press", "event.value + ' ' + axis('x')"),
        { components = { mover = { speed = 90 } } }),
      entity("field", on("activate", "self.text_field.text"),
        { components = { text_field = { anchor = "top_left", width = 100, focusable = false } } }),
      table.unpack(more or {}),
    },
  })
end

local function replay(folder, text, flags)
  system.write(folder .. "/in", text)
  return weft.run(folder, "--replay in " .. (flags or ""))
end

local function without_hashes(text) return text:gsub("%d+ hash .-\n", ""):match("\n\n(%d.*)") end

local INPUT = [[
3 hold right 0.75
9 press jump
20 release right
20 hold right
30 hold right 0.25
40 move_pointer 150.5 90
41 hold_pointer
45 release_pointer
50 move_pointer 20 10
50 hold_pointer
50 release_pointer
50 scroll -1.5
51 type "é"
52 type "\""
53 type "x"
54 key backspace
55 key enter
130 end
]]
local LOG = { "[3] right 0.75", "[9] jump 0.75", "[20] right 1", "[41] fire 0.25", '[55] é"' }

test.case("replay: every kind of input is replayed, and recorded as it was written", function()
  local folder = game()
  replay(folder, HEAD .. INPUT, "--record out"):logs(table.unpack(LOG))
  local recorded = system.read(folder .. "/out")
  test.equal(without_hashes(recorded), INPUT)
  test.equal(recorded:gsub("[^\n]*", function(line) return line:match("^(%d+) hash") or "" end)
    :gsub("%s+", " "), " 59 119 129 ")
  replay(folder, "\xEF\xBB\xBF# Mine.\r\n" .. recorded:gsub("\n", "\r\n")):logs(table.unpack(LOG))
  desktop.run(folder, "--replay out --ticks 10"):logs(LOG[1], LOG[2])
end)

test.case("replay: a divergence is named by its tick, and what differs", function()
  local folder = game()
  replay(folder, HEAD .. INPUT, "--record out")
  local other = system.read(folder .. "/out"):gsub("\n119 hash", "\n73 hold up\n119 hash")
  replay(folder, other):fails("in:28:1: error: the replay diverges at tick 73; "
    .. "what differs after tick 119: entities")
  replay(folder, other, "--ticks 74"):fails("diverges at tick 73\n")
  replay(folder, other, "--ticks 73"):succeeds()
  replay(folder, other:gsub("(hash %S+) %S+", "%1"), ""):fails("between ticks 60 and 119")
  replay(folder, other:gsub("engine %S+", "engine 0.0.1"), ""):warns("Weft 0.0.1 recorded this")
  system.write(folder .. "/in", (system.read(folder .. "/out"):gsub("seed 7", "seed 8")))
  desktop.run(folder, "--replay in --ticks 2"):fails("diverges at tick 0")
end)

test.case("replay: it tells of changed files, and of a game that ends early", function()
  local folder = game { entity("end", script("a>b", { a = graph.wait(60), b = node("quit") })) }
  weft.run(folder, "--ticks 99 --record out"):succeeds()
  local level = system.read(folder .. "/level.json")
  system.write(folder .. "/level.json", "\xEF\xBB\xBF" .. level:gsub("\n", "\r\n"))
  weft.run(folder, "--replay out"):succeeds()
  system.write(folder .. "/level.json", (level:gsub('("seconds":%s*)1[.0]*', "%10.5")))
  weft.run(folder, "--replay out")
    :fails("have changed since this was recorded: level.json", "at tick 0", "ended on tick 30")
end)

test.case("replay: a loaded save is in the recording, and a replay writes none", function()
  local folder = game { entity("saver", script("load>say>more>keep", { load = node("load_game"),
    say = show("score"), more = graph.expression("score + 1", "score"), keep = node("save_game"),
  })) }
  weft.run(folder, "--ticks 1"):logs("[0] 0")
  weft.run(folder, "--ticks 2 --record out"):logs("[0] 1")
  for _ = 1, 2 do weft.run(folder, "--replay out"):logs("[0] 1") end
  weft.run(folder, "--ticks 1"):logs("[0] 2")
  weft.call("scenario . --replay out -o tests/out.lua", folder):logs()
  test.contains(system.read(folder .. "/tests/out.lua"), 't:equal(weft.var("score"), 2)')
  weft.test(folder):shows("1 passed, 0 failed")
end)

test.case("replay: a game that is killed leaves a recording that reaches its last tick", function()
  local folder = game { entity("hang", script("a>b>c", { a = graph.wait(70), c = node("hang") })) }
  system.write(folder .. "/nodes/hang.lua",
    'weft.node { name = "hang", run = function() print("stuck") while true do end end }')
  system.write(folder .. "/in", HEAD .. "65 press jump\n999 end\n")
  weft.execute({ "sh", "-c", [[mkfifo said; "$0" run . --headless --replay in --record out 2>said &
    read -r line <said; kill -9 $!; wait]], weft.binary }, folder)
  local recorded = system.read(folder .. "/out")
  test.equal(without_hashes(recorded), "65 press jump\n")
  system.write(folder .. "/nodes/hang.lua", 'weft.node { name = "hang", run = function() end }')
  replay(folder, recorded .. "119 hash 12"):prints("[65] jump 0", "[70] b")
    :warns("has no end", "goes on to tick 119", "cut short")
end)

test.case("replay: a broken recording gets its line and cause", function()
  local folder = game()
  for text, fault in pairs {
    [""] = "in:1:1: error: the file is empty",
    ["{}\n"] = "in:1:1: error: this is not a recording",
    ["\xFF\xFEw\0"] = "UTF-16",
    ["weft recording 2\n"] = "in:1:16: error: it has format 2",
    ["weft recording 1\n"] = "names no level",
    ["weft recording 1\nlevel ../a.json\n"] = "in:2:7: error:",
    ["weft recording 1\nlevel b.json\n"] = "another game",
    [HEAD .. "seed 8\n"] = 'in:4:1: error: "seed" is given twice',
    [HEAD .. "1 hodl jump\n"] = 'in:4:3: error: "hodl" is not something that a recording does',
    [HEAD .. "1 hold jmup\n2 end\n"] = 'in:4:1: error: the game has no action "jmup"; did you mean',
    [HEAD .. "1 hold jump 2\n"] = "in:4:13: error: the strength must be from 0 to 1",
    [HEAD .. "1 move_pointer nan 1\n"] = 'x must be a number, not "nan"',
    [HEAD .. "1 move_pointer 1\n"] = "the line ends where y should be",
    [HEAD .. '1 type "a\n'] = "no closing quote",
    [HEAD .. "-1 end\n"] = "the tick must be a whole number",
    [HEAD .. "5 key tab\n4 end\n"] = "in:5:1: error: tick 4 comes after tick 5",
    [HEAD .. "5 end\n6 key tab\n"] = 'nothing may follow "end"',
    [HEAD .. "5 end now\n"] = '"now" is more than this line takes',
    [HEAD .. "59 hash 12\n"] = "this hash is damaged",
  } do
    replay(folder, text):fails(fault):prints()
  end
  weft.run(folder, "--replay none"):fails('cannot read "none"')
  weft.run(folder, "--replay in --seed 1"):exits(2):reports("--seed does not go with --replay")
end)

test.case("replay: --record replaces only a recording, and tells of a full disk", function()
  local folder = game()
  local level = system.read(folder .. "/level.json")
  weft.run(folder, "--ticks 1 --record level.json"):fails("is not a recording")
  test.equal(system.read(folder .. "/level.json"), level)
  replay(folder, HEAD .. "1 end\n", "--record ./in"):fails("is being replayed")
  weft.run(folder, "--ticks 1 --record in"):succeeds()
  weft.run(folder, "--ticks 61 --record /dev/full"):fails("cannot write", "No space left")
end)

test.case("replay: a recording becomes a plain scenario that passes", function()
  local folder = game()
  system.write(folder .. "/walk.replay", HEAD .. "1 move_pointer 3 3\n"
    .. INPUT:gsub("130 end", "60 set game score 4\n130 end"))
  local written = weft.call("scenario . --replay walk.replay", folder):succeeds()
    :shows('weft.scenario("walk", start', 't:hold("right", 0.75)', 't:logged("jump 0.75")',
      "t:click(20, 10) -- field", 't:type("é\\"x")', 'weft.set_var("score", 4)',
      't:near(weft.find("hero").position').stdout
  test.lacks(written, "(3, 3)")
  system.write(folder .. "/tests/walk.lua", written)
  weft.test(folder):shows("1 passed, 0 failed")
  system.write(folder .. "/tests/walk.lua", (written:gsub("0%.25%)", "0.3)")))
  weft.test(folder):shows("0 passed, 1 failed")
end)

test.case("replay: a scenario follows one name through levels that come and go", function()
  local again = script("go", { go = node("change_level", { level = "level.json" }) },
    { on = { "press" } })
  local folder = game { entity("door", again) }
  system.write(folder .. "/in", HEAD .. "2 press use\n4 press use\n6 press use\n9 end\n")
  weft.call("scenario . --replay in", folder):succeeds():shows("t:equal(t:tick(), 9)")
end)

test.case("replay: a scenario sets and checks collections, and tells which item differs", function()
  local level = graph.level { entity("it", script("", {
    add = node("add_item", { list = "times", value = 0.25 }) })) }
  level.variables = { { name = "times", type = "list", of = "float", value = { 1, 2, 3, 4 } },
    { name = "bag", type = "map", of = "integer", value = { ["end"] = 1 } },
    { name = "same", type = "list", of = "string", value = { "a" } } }
  local folder = weft.game(level, { ["game.json"] = { format = 1, level = "level.json" } })
  system.write(folder .. "/in", HEAD .. '1 set level "bag[\\"end\\"]" 3\n3 end\n')
  local written = weft.call("scenario . --replay in -o tests/in.lua", folder):succeeds()
    and system.read(folder .. "/tests/in.lua")
  test.contains(written, 'weft.set_var("bag", { ["end"] = 3 })')
  test.contains(written, 't:near(weft.var("times"), { 1, 2, 3, 4, 0.25 })')
  test.lacks(written, "same")
  weft.test(folder):shows("1 passed, 0 failed")
  system.write(folder .. "/tests/in.lua", (written:gsub("0%.25", "0.26")))
  weft.test(folder):shows("at [5] expected 0.26, got 0.25")
  system.write(folder .. "/tests/in.lua", (written:gsub('var%("bag"%), {', "%0 more = 1,")))
  weft.test(folder):shows('at ["more"] expected 1, got nil')
end)
