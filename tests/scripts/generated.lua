-- The generated Lua: text stays text, size is linear, and Lua's own limits are kept out of sight.
local graph = require "support.graph"
local probes = require "support.probes"
local test = require "support.test"
local weft = require "support.weft"

local entity, level, script, variable = graph.entity, graph.level, graph.script, graph.variable
local expression, null, show = graph.expression, graph.null, graph.show

test.case("text from a level never becomes code", function()
  for _, text in ipairs {
    '"; error("x") --', "'); error('x') --", "]] error('x') --[[", "]==]", "a\nerror('x')",
    "a\rerror('x')", "\\", "\\z\\u{41}\\065", "%s%n%d", "::end:: goto x", "\27Lua", "[[", "é😀\127",
  } do
    local function quoted(words) return '"' .. words:gsub('["\\]', "\\%0") .. '"' end
    local main = {
      name = text, on = { "spawn" }, variables = { variable("s", "string", text) },
      nodes = {
        { id = text, type = "send", target = text, settings = { event = text, value = text } },
        { id = text .. 1, type = "event", target = text, settings = { name = text } },
        { id = text .. 2, type = "log", settings = { message = text } },
        { id = text .. 3, type = "log", settings = { message = graph.expr(
          "s == event.name && s == event.value && s == " .. quoted(text)) } },
        { id = text .. 4, type = "which_event" },
      },
      fibers = {
        { from = text .. 1, to = text .. 4 }, { from = text .. 4, to = text .. 2, output = text },
        { from = text .. 2, to = text .. 3 }, { from = text .. 3, to = text .. 2, when = false },
      },
    }
    local folder = weft.game(level({ { name = text, template = text } },
      { templates = { [text] = { scripts = { main } } } }))
    weft.run(folder):logs("[0] " .. text, "[0] true")
    assert(load(weft.compile(folder):succeeds().stdout))
  end
end)

test.case("ids that differ only in what Lua cannot spell stay apart", function()
  weft.run(script("go>a-b>a_b>a.b>ask ask>a-b?true ask>a_b?false go>ask2>a.b?true", {
    ask = graph.node("wait", { seconds = 9 }), ask2 = expression("0"),
  }), "--ticks 1"):exits(0):prints("[0] go", "[0] a-b", "[0] a_b", "[0] a.b")
end)

test.case("a template compiles once for all its entities", function()
  local listing = weft.compile(level({ { template = "t" }, { template = "t" }, { template = "t" } },
    { templates = { t = { scripts = { script("n", { n = graph.log("unique") }) } } } })).stdout
  test.equal(select(2, listing:gsub("unique", "")), 1)
end)

local function add(n) return expression("n + " .. n, "n") end

-- Each piece leads from node `a` to node `z`, and adds 1 to n.
local PIECES = {
  { "a chain", "a>b>z", { b = add(1) } },
  { "branches that rejoin", "a>b>c?true>z b>d?false>z",
    { b = expression("n % 2"), c = add(1), d = add(1) } },
  { "forks that join", "a>b>z a>c>z", { b = add(1), c = null() } },
  { "forks under a condition", "a>b>c?true>z b>d?true>z",
    { b = expression("n >= 0"), c = add(1), d = null() } },
  { "forks that wait", "a>b>z a>c>z", { b = add(1), c = graph.wait(1) } },
  { "loops", "a>b>c>b?true c>z?false", { b = add(1), c = expression("n < 0") } },
  { "nested branches", "a>b>c?true>z b>d?false",
    { b = expression("n >= 0"), c = add(1), d = null() } },
  { "races", "a>b>d>z a>c>d", { b = add(1), c = graph.wait(9), d = graph.node("first") } },
  { "custom nodes", "a>b>c>z", { b = probes.latch(), c = add(1) } },
}

local function repeated(piece, count)
  local chains, nodes = {}, {}
  for i = 1, count do
    chains[i] = piece[2]:gsub("%f[%a]%a%f[%A]", function(id)
      return id == "z" and "a" .. i + 1 or id .. i
    end)
    nodes["a" .. i] = null()
    for id, node in pairs(piece[3]) do nodes[id .. i] = node end
  end
  nodes["a" .. count + 1] = show("n")
  return probes.game(script(table.concat(chains, " "), nodes,
    { variables = { variable("n", "integer", 0) } }))
end

for _, piece in ipairs(PIECES) do
  test.case(piece[1] .. ": linear code, up to 10,000 nodes", function()
    local small = #weft.compile(repeated(piece, 100)):succeeds().stdout
    local large = #weft.compile(repeated(piece, 400)):succeeds().stdout
    test.check(large < small * 4.5, ("%d bytes grew to %d"):format(small, large))
    local size = 1
    for _ in pairs(piece[3]) do size = size + 1 end
    local count = 9999 // size
    weft.run(repeated(piece, count)):succeeds():shows("] " .. count .. "\n")
  end)
end

test.case("a fork and a join of thousands of branches", function()
  for _, branch in ipairs { null(), graph.wait(1), expression("random(2)") } do
    local chains, nodes = {}, { go = null() }
    for i = 1, 2000 do
      chains[i] = ("go>b%d>c%d?true>done b%d>done?false"):format(i, i, i)
      nodes["b" .. i], nodes["c" .. i] = branch, null()
    end
    weft.run(script(table.concat(chains, " "), nodes))
      :logs(branch.type == "wait" and "[1] done" or "[0] done")
  end
end)

test.case("1,000 variables, in each scope and shape", function()
  for _, scope in ipairs { "script", "controller", "object" } do
    for _, ending in ipairs { ">say", ">x>say set1>y>say", ">pause>say set1>y>say" } do
      local variables, ids, names = {}, {}, {}
      local nodes = { x = null(), y = null(), pause = graph.wait(1) }
      for i = 1, 1000 do
        names[i], ids[i] = "v" .. i, "set" .. i
        variables[i] = variable(names[i], "integer", i, scope)
        nodes[ids[i]] = expression(names[i] .. " * 2", names[i])
      end
      nodes.say = show(table.concat(names, " + "))
      weft.run(script(table.concat(ids, ">") .. ending, nodes, { variables = variables }))
        :succeeds():shows("] 1001000\n")
    end
  end
end)

test.case("deep and long expressions", function()
  local rows = {
    { ("(n + "):rep(100) .. "n" .. (")"):rep(100), "101" },
    { ("abs("):rep(100) .. "n" .. (")"):rep(100), "1" },
    { ("n ? "):rep(100) .. "7" .. (" : 0"):rep(100), "7" },
    { ("!n ? 0 : "):rep(99) .. "7", "7" },
    { ("-"):rep(100) .. "n", "1" },
    { ("(n | "):rep(98) .. "(n ? 2 : 4)" .. (")"):rep(98), "3" },
    { "n" .. (" + n"):rep(1999), "2000" },
    { "n" .. (" / n"):rep(1999), "1" },
    { "n" .. (" && n"):rep(1999), "true" },
    { 'length(""' .. (" + n"):rep(1900) .. ")", "1900" },
    { "self" .. (".parent"):rep(500) .. ".x", "0" },
  }
  local entities, lines = {}, {}
  for i, row in ipairs(rows) do
    entities[i] = entity(nil, script("say", { say = show(row[1]) },
      { ["if"] = row[2] ~= "0" and row[1] or nil,
        variables = { variable("n", "integer", 1, "controller") } }))
    lines[i] = "[0] " .. row[2]
  end
  weft.run(level(entities)):logs(table.unpack(lines))
end)

test.case("a variable may have the name of what generated code calls", function()
  local variables = {}
  for i, name in ipairs { "direct", "field", "into", "spare", "pointer", "screen_to_world" } do
    variables[i] = variable(name, "integer", i)
  end
  weft.run(script("go>say", {
    go = graph.node("teleport", { to = graph.expr "self.position + vector(direct, field) * into" }),
    say = show("self.y + spare + pointer + 0 * screen_to_world(pointer()).x + screen_to_world"),
  }, { variables = variables })):logs("[0] 21")
end)
