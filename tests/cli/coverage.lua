local graph = require "support.graph"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local function read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

local STEP = 'weft.scenario("steps", function(t) t:step(5) t:check(true) end)'

local function game(level, files)
  files = files or {}
  files["game.json"] = { format = 1, level = "levels/a.json" }
  files["levels/a.json"] = level
  files["tests/t.lua"] = files["tests/t.lua"] or STEP
  return weft.game(files)
end

local function level_of(script, name)
  return graph.level { graph.entity(name or "box", { script }) }
end

local function fork(condition)
  return graph.script("ask>yes?true ask>no?false", { ask = graph.expression(condition) })
end

local function run(folder, ...) return weft.call({ "test", ".", ... }, folder) end

test.case("coverage keeps true and false apart, and names what was never reached", function()
  local result = run(game(level_of(fork("time() < 1"))), "--coverage"):succeeds():shows(
    'entity "box", script "main", node "no" (log)\n',
    'entity "box", script "main", fiber from "ask" to "no" when false\n',
    "2/3  66.6%        1/2  50.0%  the whole game\n\n1 passed, 0 failed\n")
  test.lacks(result.stdout, '"yes"')
end)

test.case("coverage gives the line of each gap", function()
  run(game [[{ "format": 1, "entities": [{ "name": "box", "scripts": [{ "on": "never",
    "nodes": [
      { "id": "a", "type": "null" },
      { "id": "b", "type": "null" }],
    "fibers": [{ "from": "a", "to": "b" }] }] }] }]], "--coverage"):shows(
    'levels/a.json:3: entity "box", script 1, node "a"',
    'levels/a.json:4: entity "box", script 1, node "b"',
    'levels/a.json:5: entity "box", script 1, fiber from "a" to "b"\n')
end)

test.case("coverage counts levels that no scenario loaded, wherever they are", function()
  local leave = graph.script("go", { go = graph.node("change_level", { level = "far/c.json" }) },
    { on = "never" })
  run(game(level_of(leave), {
    ["levels/b.json"] = level_of(graph.script("one>two")),
    ["far/c.json"] = level_of(graph.script("three")),
  }), "--coverage"):shows("0/2   0.0%        0/1   0.0%  levels/b.json", "far/c.json:", "0/4 ")
end)

test.case("coverage counts a template or a shared graph once, across its users", function()
  local shared = fork("self.transform.x > 0")
  shared.format = 1
  local level = graph.level {
    graph.entity("left", { { graph = "graphs/g.json", name = "one" } }),
    graph.entity("right", { { graph = "graphs/g.json", name = "two" } },
      { components = { transform = { x = 5 } } }),
    { name = "first", template = "coin" }, { name = "second", template = "coin" },
  }
  run(game(level, {
    ["graphs/g.json"] = shared,
    ["templates/coin.json"] = { format = 1, scripts = { graph.script("a>b") } },
  }), "--coverage"):succeeds():shows("5/5 100.0%        3/3 100.0%  the whole game")
end)

test.case("coverage sees every kind of fiber followed", function()
  local script = graph.script(
    "start>left>join start>pause>right>join join>count>ask>count?true ask>done?false",
    { pause = graph.wait(1), count = graph.expression("n + 1", "n"),
      ask = graph.expression("n < 3") }, { variables = { graph.variable("n", "integer", 0) } })
  run(game(level_of(script)), "--min-coverage", "100"):succeeds():shows("8/8 100.0%", "9/9 100.0%")
end)

test.case("--min-coverage fails below a share of fibers, and not at it", function()
  local folder = game(level_of(fork("time() < 1")))
  run(folder, "--min-coverage", "50"):succeeds()
  run(folder, "--min-coverage", "50.01%"):fails("1 of 2 fibers"):shows("1 passed, 0 failed\n")
  for _, wrong in ipairs { "101", "-1", "most", "", "nan", "1e1", "5%%" } do
    run(folder, "--min-coverage=" .. wrong):exits(2):reports("from 0 to 100")
  end
end)

test.case("--lcov gives nodes as lines and fibers as branches", function()
  local folder = game [[{ "format": 1, "entities": [{ "name": "a,b", "scripts": [{ "on": "tick",
    "nodes": [{ "id": "ask", "type": "expression", "settings": { "text": "time() < 9" } },
      { "id": "no", "type": "null" }, { "id": "yes", "type": "null" }],
    "fibers": [{ "from": "ask", "to": "yes", "when": true },
      { "from": "ask", "to": "no", "when": false }] }] }] }]]
  run(folder, "--lcov", "out/lcov.info"):succeeds()
  test.contains(read(folder .. "/out/lcov.info"), [[/levels/a.json
FN:2,entity "a;b"; script 1
FNDA:5,entity "a;b"; script 1
FNF:1
FNH:1
BRDA:2,0,0,5
BRDA:2,0,1,0
BRF:2
BRH:1
DA:2,5
DA:3,0
LF:2
LH:1
end_of_record
]])
end)

-- What genhtml of lcov 2 demands: a line with branches is hit if and only if one of them was taken.
local function check_branches_agree_with_lines(tracefile)
  local checked = 0
  for record in tracefile:gmatch("SF:.-end_of_record") do
    local is_hit, is_taken = {}, {}
    for line, count in record:gmatch("\nDA:(%d+),(%d+)") do is_hit[line] = count ~= "0" end
    for line, count in record:gmatch("\nBRDA:(%d+),%d+,%d+,([-%d]+)") do
      is_taken[line] = is_taken[line] or (tonumber(count) or 0) > 0
    end
    for line, taken in pairs(is_taken) do
      test.equal(is_hit[line], taken, record:match("[^\n]*") .. ":" .. line)
      checked = checked + 1
    end
  end
  test.check(checked > 0, "it has no branches")
end

test.case("--lcov puts fibers at their own lines if their node ran and followed none", function()
  local level = [[{ "format": 1, "entities": [{ "name": "a", "scripts": [{ "on": "spawn",
    "nodes": [{ "id": "start", "type": "null" },
      { "id": "ask", "type": "expression", "settings": { "text": "time() < 9" } },
      { "id": "no", "type": "null" }],
    "fibers": [{ "from": "start", "to": "ask" },
      { "from": "ask", "to": "no", "when": false }] }] }] }]]
  local function tracefile(text)
    local folder = game(text)
    run(folder, "--lcov", "lcov.info"):succeeds()
    return read(folder .. "/lcov.info")
  end
  test.contains(tracefile(level),
    "BRDA:6,0,0,0\nBRDA:2,2,0,1\nBRF:2\nBRH:1\nDA:2,1\nDA:3,1\nDA:4,0\nDA:6,0\nLF:4\nLH:2\n")
  -- Each way of joining its lines.
  for way = 0, 31 do
    local joins = way
    check_branches_agree_with_lines(tracefile((level:gsub("\n", function()
      local is_joined = joins & 1 == 1
      joins = joins >> 1
      return is_joined and " " or "\n"
    end))))
  end
end)

test.case("--lcov of the door game is consistent, as lcov 2 demands", function()
  local file = system.temporary() .. "/lcov.info"
  run(system.top .. "/games/door", "--lcov", file):succeeds()
  check_branches_agree_with_lines(read(file))
end)

test.case("--html colors the graphs, and keeps users' text as text", function()
  local folder = game(level_of(fork("time() < 1"), "<script>&"))
  run(folder, "--html", "page.html"):succeeds()
  local page = read(folder .. "/page.html")
  test.contains(page, 'class="node reached" data-id="yes"')
  test.contains(page, 'class="node unreached" data-id="no"')
  test.contains(page, 'class="fiber false unreached"')
  test.contains(page, "&lt;script&gt;&amp;")
  test.lacks(page, "<script")
end)

local function state(name, start) return graph.node("state", { name = name, start = start }) end

local function go(name) return graph.node("go_to_state", { name = name }) end

test.case("coverage counts each transition, also where states share a go_to_state", function()
  local script = graph.script("patrol>nap>anger patrol>bye:exit flee>anger chase>rest>calm hit>run",
    {
    patrol = state("patrol", true), chase = state("chase"), flee = state("flee"),
    nap = graph.wait(1), rest = graph.wait(1), anger = go("chase"), calm = go("patrol"),
    hit = graph.node("event", { name = "damaged" }), run = go("flee") })
  script.on = nil
  local folder = game(level_of(script))
  local result = run(folder, "--coverage"):succeeds():shows("transition any -> flee\n",
    "never  any -> flee\n          2  chase -> patrol\n      never  flee -> chase\n"
      .. "          2  patrol -> chase\n",
    "7/10  70.0%        5/7  71.4%        2/4  50.0%  the whole game")
  test.lacks(result.stdout, "dead code")
  run(folder, "--min-coverage", "60"):fails("2 of 4 transitions")
  weft.call({ "graph", "." }, folder):succeeds()
    :shows('"node root" data-id="chase"', "flee → chase")
end)

test.case("coverage counts a loop's passes, and the nodes that are graphs, used or not", function()
  local function declared(name)
    local file = graph.script("inner")
    file.name, file.on, file.format, file.node = nil, nil, 1, { name = name }
    return file
  end
  local script = graph.script("loop>pass:each loop>mine", { pass = graph.expression("1"),
    loop = graph.node("repeat", { times = 3 }), mine = graph.node("mine") })
  local folder = game(level_of(script),
    { ["nodes/mine.json"] = declared("mine"), ["graphs/deep/idle.json"] = declared("idle") })
  run(folder, "--coverage", "--html", "c.html"):succeeds():shows(
    "0/1   0.0%        0/0 100.0%  graphs/deep/idle.json",
    "3/3 100.0%        2/2 100.0%  levels/a.json", "1/1 100.0%        0/0 100.0%  nodes/mine.json")
  test.equal(select(2, read(folder .. "/c.html"):gsub("reached 3 times", "")), 2)
end)
