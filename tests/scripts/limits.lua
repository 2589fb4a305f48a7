-- Each limit is reached, and then refused by name.
local graph = require "support.graph"
local probes = require "support.probes"
local test = require "support.test"
local weft = require "support.weft"

local entity, level, node, script = graph.entity, graph.level, graph.node, graph.script
local expression, run, show, variable = graph.expression, probes.run, graph.show, graph.variable

local function list(count, make)
  local items = {}
  for i = 1, count do items[i] = make(i) end
  return items
end

-- `try` takes a size and gives a result.
local function limit(name, most, words, try)
  test.case(name, function()
    try(most):succeeds()
    try(most + 1):fails("limit", words)
  end)
end

test.case("a file of 64 MB", function()
  local folder = weft.game { format = 1 }
  local file = assert(io.open(folder .. "/level.json", "r+b"))
  file:seek("set", 64 << 20) -- A hole, so that nothing is written.
  file:write(" ")
  file:close()
  weft.check(folder):fails("limit of 64 MB")
end)

limit("nodes in a script", 10000, "10000", function(count)
  return weft.check { on = { "spawn" },
    nodes = list(count, function(i) return { id = "n" .. i, type = "null" } end) }
end)

limit("variables in a script", 1000, "1000", function(count)
  return weft.check(script("a", nil,
    { variables = list(count, function(i) return variable("v" .. i, "integer") end) }))
end)

limit("depth of an expression", 100, "100", function(depth)
  return weft.check(script("a", { a = show(("("):rep(depth) .. "1" .. (")"):rep(depth)) }))
end)

limit("operators in a row", 2000, "2000", function(count)
  return weft.check(script("a", { a = show("1" .. (" + 1"):rep(count)) }))
end)

test.case("an expression far past those limits", function()
  for _, text in ipairs { ("("):rep(200000), ("!"):rep(200000) .. "1", ("1+"):rep(200000) .. "1",
    ("1?"):rep(200000), ("abs("):rep(200000), "self" .. (".parent"):rep(200000) } do
    weft.check(script("a", { a = show(text) })):fails("limit")
  end
end)

limit("depth of calls", 64, "64", function(depth)
  local function call(n) return node("call", { graph = "graphs/g.json", values = { n = n } }) end
  return run(script("c", { c = call(depth) }), nil, {
    ["graphs/g.json"] = script("more>c?true",
      { more = expression("n > 1"), c = call(graph.expr("n - 1")) },
      { format = 1, variables = { variable("n", "integer") } }),
  })
end)

limit("includes", 10000, "10000", function(count)
  return weft.check(weft.game(
    level({}, { includes = list(count, function() return { level = "parts/a.json" } end) }),
    { ["parts/a.json"] = { format = 1 } }))
end)

limit("the prefixes of includes", 32768, "32768", function(bytes)
  return weft.check(weft.game(level({},
    { includes = { { level = "parts/a.json", prefix = "x" } } }), {
    ["parts/a.json"] = level({},
      { includes = { { level = "parts/b.json", prefix = ("y"):rep(bytes - 1) } } }),
    ["parts/b.json"] = level { entity("it") },
  }))
end)

limit("depth of extends", 1000, "1000", function(depth)
  local templates = {}
  for i = 1, depth do templates["t" .. i] = { extends = i > 1 and "t" .. i - 1 or nil,
    tags = {} } end
  return weft.check(level({}, { templates = templates }))
end)

limit("settings of a node", 64, "64", function(count)
  return weft.run(weft.game(script("n", { n = node("wide") }), { ["nodes/wide.lua"] = ([[
    local settings = {}
    for i = 1, %d do settings[i] = { name = "s" .. i, type = "integer" } end
    weft.node { name = "wide", settings = settings, run = function() end }]]):format(count) }))
end)

limit("a string variable", 1 << 20, "1 MB", function(bytes)
  return run(script("n",
    { n = probes.lua(("return true, ('x'):rep(%d)"):format(bytes), { store = "s" }) },
    { variables = { variable("s", "string") } }))
end)

test.case("a string that doubles for ever, however it is passed on", function()
  local variables = { variable("s", "string", "x", "controller") }
  run(script("go>grow>grow", { go = graph.null(), grow = expression("s + s", "s") },
    { variables = variables })):fails("limit of 1 MB", 'node "grow"')
  run(script("n", { n = probes.lua "target:set_var('s', ('x'):rep(1 << 21))" },
    { variables = variables })):fails("limit of 1 MB")
  run(script("n", { n = node("send",
    { event = "spawn", value = graph.expr('"x" + event.value + event.value') }) }),
    "--ticks 1"):fails("limit of 1 MB")
end)

test.case("branches in a run", function()
  local function branching(count)
    return run(script("p>pause:step", { p = probes.pulse(count, 0), pause = graph.wait(9) }))
  end
  branching(9990):succeeds()
  branching(10010):fails("limit of 10000 branches")
  run(script("go>top>a>top top>b>top", { go = graph.null(), top = graph.null(), a = graph.null(),
    b = graph.null() }), "--ticks 2"):fails("limit of 10000 branches")
end)

for _, retrigger in ipairs { "parallel", "queue" } do
  limit("runs of one script, " .. retrigger, 1000, "1000 runs", function(count)
    return run(level { entity("it", {
      script("pause", { pause = graph.wait(1) }, { on = { "go" }, retrigger = retrigger }),
      probes.director(("for _ = 1, %d do target:send('go') end")
        :format(count), { name = "director" }),
    }) })
  end)
end

test.case("entities in a level", function()
  local function holding(template)
    return { children = list(101, function() return { template = template } end) }
  end
  weft.check(level({ { template = "c" } },
    { templates = { leaf = { tags = {} }, a = holding "leaf", b = holding "a", c = holding "b" } }))
    :fails("limit", "1000000")
end)

test.case("a cycle of includes, parents or extends is refused, with its chain", function()
  weft.check(weft.game(level({}, { includes = { { level = "parts/a.json" } } }),
    { ["parts/a.json"] = level({}, { includes = { { level = "level.json" } } }) }))
    :fails("cycle", "level.json -> parts/a.json -> level.json")
  weft.check(level { { name = "a", parent = "b" }, { name = "b", parent = "c" },
    { name = "c", parent = "a" } })
    :fails("cycle", "a -> b -> c -> a")
  weft.check(level({}, { templates = { a = { extends = "b" }, b = { extends = "a" } } }))
    :fails("cycle", "a -> b -> a")
end)

test.case("a node that hoards strings meets the cap on memory", function()
  run(probes.director [[
    ctx:log(("ab"):rep(5, ", ") .. ("x"):rep(1, "-") .. ("y"):rep(0) .. (""):rep(3, "+"))
    local hoard = {}
    while true do hoard[#hoard + 1] = ("x"):rep(1 << 20) end]], nil,
    { ["game.json"] = { format = 1, lua_memory_mb = 64 } })
    :fails("memory"):prints("[0] ab, ab, ab, ab, abx++")
end)
