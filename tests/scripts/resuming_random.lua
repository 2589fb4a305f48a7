-- Random graphs, saved at random ticks, go on in another process as if they had never stopped.
local graph = require "support.graph"
local resuming = require "support.resuming"
local test = require "support.test"

local expr, node, variable = graph.expr, graph.node, graph.variable
local SEED = math.tointeger(os.getenv("WEFT_TEST_SEED")) or 1
local ROUNDS = math.tointeger(os.getenv("WEFT_TEST_ROUNDS")) or 4
local ENTITIES, TICKS = 12, 150

local function any(list) return list[math.random(#list)] end
local function seconds(most) return math.random(most) / 60 end
local function somebody() return "e" .. math.random(ENTITIES) end
local function maybe(value) return math.random(3) == 1 and value or nil end

-- Each gives a node, and then the outputs that it fires.
local MAKERS = {
  function() return graph.wait(math.random(0, 12)) end,
  function() return node("wait", { seconds = expr("(n % 5 + own % 3) / 60.0") }) end,
  function() return node("wait_random", { max = 0.2 }, { store = "x" }) end,
  function() return graph.expression("n + 1", "n") end,
  function() return graph.expression("own + n + 1", "own") end,
  function() return graph.expression("total + 1", "total") end,
  function() return node("chance") end,
  function() return node("flip_flop") end,
  function() return node("cooldown", { seconds = seconds(20) }) end,
  function() return node("add_item", { list = "bag", value = expr("n") }) end,
  function()
    return node("timer", { seconds = math.random(0, 9) / 100, times = math.random(4) },
      { store = "n" }), { "tick" }
  end,
  function()
    return node("repeat", { times = math.random(3), wait = maybe(true) }, { store = "n" }),
      { "each" }
  end,
  function()
    return node("for_each", { items = expr("[3, total % 7, 5]"), wait = maybe(true) },
      { store = "n" }),
      { "each" }
  end,
  function() return node("for_each", { tag = "few", wait = maybe(true) }, { store = "who" }),
    { "each" } end,
  function() return node("sequence"), { "1", "2" } end,
  function() return node("send", { event = "ping", value = expr("n") },
    { target = somebody() }) end,
  function()
    return node("wait_event", { event = "ping", timeout = seconds(30) },
      { target = maybe(somebody()), store = "n" })
  end,
  function() return node("wait_action", { timeout = seconds(20) }) end,
  function() return node("wait_until", { condition = "total % 3 == 0", timeout = seconds(20) }) end,
  function()
    return node("move_by", { offset = { math.random(-40, 40), 7 }, speed = 200 },
      { target = maybe(any { somebody(), "pair" }) }), { "began" }
  end,
  function() return node("rotate", { angle = 30, seconds = seconds(15) }), { "began" } end,
  function()
    return node("spawn_wave", { template = "mote", count = 3, spacing = seconds(6) },
      { store = "who" }),
      { "spawned" }
  end,
  function() return node("wait_until_dead", { timeout = seconds(40) }) end,
  function() return node("call", { graph = "graphs/called.json", values = { k = expr("n") } },
    { store = "n" }) end,
  function() return node("blink", { times = math.random(3) }, { target = maybe(somebody()) }),
    { "flash" } end,
}

local REPORT = "' ' + n + ' ' + own + ' ' + total + ' ' + x + ' ' + length(bag) + ' '"
  .. " + self.position"

-- Each node has a log behind it. Fibers lead forward, but for some that go back through a wait.
local function random_script(name, has_states)
  local nodes, chains, count = { start = graph.null() }, { "start>n1" }, math.random(3, 8)
  for i = 1, count do
    local id, made, outputs = "n" .. i, any(MAKERS)()
    nodes[id], nodes["log" .. i] = made, graph.show(("'%s %s' + %s"):format(name, id, REPORT))
    chains[#chains + 1] = ("%s>log%d"):format(id, i)
    if i < count then
      chains[#chains + 1] = ("%s>n%d")
        :format(any { "start", "log" .. math.random(i), "log" .. i, "log" .. i }, i + 1)
      if math.random(4) == 1 and i + 1 < count then chains[#chains + 1] = ("log%d>n%d")
        :format(i, count) end
    end
    for _, output in ipairs(outputs or {}) do
      local branch = id .. "_" .. output
      nodes[branch], nodes[branch .. "_log"] = any(MAKERS)(),
        graph.show(("'%s %s' + %s"):format(name, branch, REPORT))
      chains[#chains + 1] = ("%s>%s:%s>%s_log"):format(id, branch, output, branch)
    end
  end
  if math.random(3) == 1 then
    nodes.again = graph.wait(math.random(10, 30))
    chains[#chains + 1] = ("log%d>again>n%d"):format(count, count)
  end
  local on = { "spawn", maybe("ping") }
  if has_states then
    on, nodes.start = {}, node("state", { name = "busy", start = true })
    nodes.tire, nodes.rest = graph.wait(math.random(10, 50)), node("go_to_state", { name = "idle" })
    nodes.idle, nodes.doze = node("state", { name = "idle" }), graph.wait(math.random(9))
    nodes.wake = node("go_to_state", { name = "busy" })
    chains[#chains + 1] = "start>tire>rest idle>doze>wake"
  end
  local unique = {}
  for _, chain in ipairs(chains) do
    if not unique[chain] then unique[#unique + 1], unique[chain] = chain, true end
  end
  return graph.script(table.concat(unique, " "), nodes, {
    name = name, on = on, retrigger = not has_states and any { "ignore", "restart", "queue" } or
      nil,
    variables = {
      variable("n", "integer"), variable("x", "float"), variable("who", "entity"),
      variable("own", "integer", 0, "controller"), { name = "bag", type = "list", of = "integer" },
    },
  })
end

local FILES = {
  ["templates/mote.json"] = {
    format = 1, components = { lifetime = { seconds = 0.3 } },
    scripts = { graph.script("wait>mote", { wait = graph.wait(7) }) },
  },
  ["graphs/called.json"] = graph.script("wait>inside>again>finish", {
    wait = graph.wait(4), again = graph.wait(3), finish = node("finish", { value = expr("k + 2") }),
  }, { format = 1, variables = { variable("k", "integer") } }),
  ["nodes/blink.json"] = graph.script("loop>wait:each>flash loop>blinked", {
    loop = node("repeat", { times = expr("times"), wait = true }), wait = graph.wait(3),
    flash = node("fire", { output = "flash" }),
  }, {
    format = 1,
    node = { name = "blink", settings = { { name = "times", type = "integer" } },
      outputs = { "flash" } },
  }),
}
FILES["graphs/called.json"].on, FILES["nodes/blink.json"].on = nil, nil

for round = 1, ROUNDS do
  test.case("random graphs go on after a load, round " .. round, function()
    math.randomseed(SEED, round)
    local entities, ticks = {}, {}
    for i = 1, ENTITIES do
      entities[i] = graph.entity("e" .. i,
        { random_script("a" .. i), random_script("b" .. i, i % 3 == 0) },
        { tags = i <= 2 and { "few" } or nil, links = { pair = { "e1", "e2" } } })
    end
    for i = 1, 5 do ticks[i] = (ticks[i - 1] or 0) + math.random(18) end
    local log = resuming.check(graph.level(entities,
      { variables = { variable("total", "integer") } }),
      ticks, TICKS, FILES)
    test.check(#resuming.from(log, ticks[#ticks] + 1) > 1000, "too little happens after the saves")
  end)
end
