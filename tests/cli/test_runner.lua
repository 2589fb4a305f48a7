local graph = require "support.graph"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local function read(path)
  local file <close> = io.open(path, "rb")
  return file and file:read("a")
end

local function game(scenarios, level, files)
  files = files or {}
  files["tests/t.lua"] = scenarios
  return weft.game(level or graph.script("a>b"), files)
end

local function run(folder, ...) return weft.call({ "test", ".", ... }, folder) end

local function scenario(name, body)
  return ("weft.scenario(%q, function(t) %s end)\n"):format(name, body)
end

test.case("--list prints the scenarios that match, and runs none", function()
  local folder = game(scenario("one", "error()") .. scenario("two", "error()"))
  run(folder, "--list"):logs("tests/t.lua:1: one", "tests/t.lua:2: two")
  run(folder, "--list", "--filter", "tw"):logs("tests/t.lua:2: two")
  run(game("error('no')"), "--list"):exits(1):shows("FAIL tests/t.lua")
end)

test.case("--jobs changes neither stream, though later scenarios end first", function()
  local source = scenario("slow", "print('first') t:step(30000) t:check(true)")
  for i = 1, 6 do
    local body = ("print(%d) t:step() t:equal(%d %% 2, 0)"):format(i, i)
    source = source .. scenario("quick " .. i, body)
  end
  local folder = game(source, nil, { ["tests/broken.lua"] = "(" })
  local alone = run(folder, "--coverage", "--seeds", "2"):exits(1):shows("4 passed, 4 failed\n")
  local together = run(folder, "--coverage", "--seeds", "2", "--jobs", "4"):exits(1)
  test.equal(together.stdout, alone.stdout)
  test.equal(together.stderr, alone.stderr)
  test.contains(alone.stderr, "first\nfirst\n1\n1\n2\n")
end)

test.case("--seeds names the seeds that fail, and a command that repeats the first", function()
  local folder = game(scenario("it's -- lucky", "t:check(math.random(3) > 1)"))
  local result = run(folder, "--seeds", "12"):exits(1):shows(" of 12 seeds: ", "0 passed, 1 failed")
  local words, seed = result.stdout:match("to repeat: weft (.- %-%-seed (%d+))\n")
  weft.execute({ "sh", "-c", '"$0" ' .. words, weft.binary }, folder):exits(1)
    :shows("FAIL it's -- lucky", ", seed " .. seed .. ",")
  local failing = ", " .. result.stdout:match("seeds: (.-)\n") .. ","
  for each = 0, 3 do
    run(folder, "--seed", tostring(each)):exits(failing:find(" " .. each .. ",") and 1 or 0)
  end
end)

test.case("--jobs, --seeds and --timeout count from 1", function()
  for _, flag in ipairs { "--jobs", "--seeds", "--timeout" } do
    run(game(""), flag, "0"):exits(2):reports(flag .. " needs a whole number from 1")
  end
end)

local STUCK = scenario("stuck", "string.find(('a'):rep(999), ('.-'):rep(9) .. 'b')")
  .. scenario("next", "t:check(true)")

test.case("a scenario that hangs its process fails, and the next one runs", function()
  run(game(STUCK), "--timeout", "1"):exits(1):prints("FAIL stuck",
    "    tests/t.lua:1: its process did not end within 1 second; --timeout can allow more",
    "ok   next", "1 passed, 1 failed")
end)

test.case("a scenario whose process is killed fails, and the next one runs", function()
  weft.execute({ "sh", "-c", 'ulimit -t 1; exec "$0" test .', weft.binary }, game(STUCK)):exits(1)
    :shows("FAIL stuck\n    tests/t.lua:1: its process crashed (", "ok   next\n1 passed, 1 failed")
end)

test.case("--junit and --json are well formed, whatever bytes a name or message holds", function()
  local folder = game([[
weft.scenario("<a> & \"b\" \1\255", function(t) error("]" .. "]> \27\237\160\128", 0) end)
weft.scenario("fine", function(t) t:step() t:check(true) end)]])
  run(folder, "--junit", "out.xml", "--json", "out.json"):exits(1)
  local xml, json = read(folder .. "/out.xml"), read(folder .. "/out.json")
  for _, text in ipairs { xml, json } do
    test.check(utf8.len(text) and not text:find("[\0-\9\11-\31]"), "a byte is not allowed")
  end
  test.contains(xml, '<testsuite name="tests/t.lua" tests="2" failures="1"')
  test.contains(xml, 'name="&lt;a&gt; &amp; &quot;b&quot; \u{FFFD}\u{FFFD}" classname=')
  test.contains(xml, '<failure message="tests/t.lua:1: ]]&gt; \u{FFFD}')
  test.contains(xml, 'name="fine" classname="tests/t.lua" file="tests/t.lua" line="2"')
  test.contains(json, '"name": "<a> & \\"b\\" \\u0001\u{FFFD}", "failure": "tests/t.lua:1: ')
  test.contains(json, '"from": "a", "to": "b", "count": 1}')
end)

local function two_askers()
  local function asker(name, condition)
    return graph.entity(name, { graph.script("ask>yes?true ask>no?false ask>never?false",
      { ask = graph.expression(condition), yes = graph.null(), no = graph.null(),
        never = graph.null() }, { on = "tick" }) })
  end
  return graph.level { asker("left", "time() < 9"), asker("right", "time() > 9") }
end

test.case("t:ran counts the starts of a node, by entity and script", function()
  run(game(scenario("counts", [[
    t:not_ran("ask")
    t:step(3)
    t:ran("ask", { times = 6 })
    t:ran("yes", { entity = "left", script = "main", times = 3 })
    t:not_ran("yes", { entity = "right" })
    t:equal(t:times_ran("no"), 3)]]), two_askers())):logs("ok   counts", "1 passed, 0 failed")
end)

test.case("t:ran and t:not_ran fail, and refuse names that the game lacks", function()
  local source, messages = "", {}
  for _, case in ipairs {
    { 't:ran("no", { entity = "left" })', 'expected entity "left", node "no" to have run, but' },
    { 't:ran("yes", { times = 2 })', 'expected node "yes" to have run 2 times, but it ran once' },
    { 't:not_ran("ask")', 'expected node "ask" not to have run, but it ran 2 times' },
    { 't:not_ran("nevr")', 'no node has the id "nevr"; did you mean "never"?' },
    { 't:not_ran("no", { script = "man" })', 'no script is named "man"; did you mean "main"?' },
    { 't:not_ran("no", { entity = "lef" })', 'no entity or template is named "lef"' },
    { 't:not_ran("no", { times = 1 })', 'unknown option "times"' },
  } do
    source, messages[#messages + 1] = source .. scenario(case[1], "t:step() " .. case[1]), case[2]
  end
  run(game(source, two_askers())):exits(1):shows("0 passed, 7 failed", table.unpack(messages))
end)

test.case("t:screenshot compares with a reference, which a flag writes", function()
  local folder = game(nil, graph.level {},
    { ["game.json"] = { format = 1, window = { width = 20, height = 10 } } })
  local function look(background, options, ...)
    system.write(folder .. "/level.json",
      ('{ "format": 1, "settings": { "background": "%s" } }'):format(background))
    system.write(folder .. "/tests/t.lua",
      scenario("looks", ('t:step() t:screenshot("view", { %s })'):format(options)))
    return run(folder, ...)
  end
  local evidence = folder .. "/tests/screenshots/failed/view.t-1.seed-0."
  look("#202020", ""):exits(1):shows("tests/screenshots/view.png", "--update-screenshots")
  look("#202020", "", "--update-screenshots"):exits(0):reports("wrote tests/screenshots/view.png")
  local reference = read(folder .. "/tests/screenshots/view.png")
  look("#202022", "", "--update-screenshots"):succeeds()
  look("#202023", ""):exits(1):shows("200 of 200 pixels differ", "by up to 3 of 255")
  test.check(read(evidence .. "actual.png") ~= reference, "the actual picture is the reference")
  test.check(read(evidence .. "difference.png"), "there is no picture of the difference")
  look("#202023", "pixels = 199"):exits(1)
  look("#202023", "pixels = 200"):succeeds()
  look("#202023", "tolerance = 3"):succeeds()
  test.check(not read(evidence .. "actual.png"), "an old failure's picture is left")
  test.equal(read(folder .. "/tests/screenshots/view.png"), reference)
end)

test.case("a screenshot's name cannot leave its folder", function()
  run(game(scenario("out", 't:screenshot("../../x")')), "--update-screenshots"):exits(1)
    :shows("must be that of a file in tests/screenshots")
end)
