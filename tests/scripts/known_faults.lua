-- Faults that visual scripting systems are known to have shipped.
local graph = require "support.graph"
local nodes = require "support.nodes"
local probes = require "support.probes"
local test = require "support.test"
local weft = require "support.weft"

local node, script, entity = graph.node, graph.script, graph.entity
local show, wait = graph.show, graph.wait
local play, try, at = nodes.play, nodes.try, nodes.at

local function doomed(name, ticks, more)
  return entity(name, script("w>d", { w = wait(ticks), d = node("destroy") }), more)
end

-- Sends "go" to "it" now, and again after some ticks.
local function twice(ticks)
  return { others = { entity("sender", script("a>w>b", {
    a = node("send", { event = "go" }, { target = "it" }), w = wait(ticks),
    b = node("send", { event = "go" }, { target = "it" }),
  })) } }
end

test.case("a timer does not remember the last run", function()
  local function timed(retrigger)
    return play(script("n>tick:tick", { n = node("timer", { seconds = 0.05, times = 2 }) },
      { on = { "go" }, retrigger = retrigger }), twice(4))
  end
  timed("restart"):logs("[3] tick", "[7] tick", "[10] tick")
  timed("parallel"):logs("[3] tick", "[6] tick", "[7] tick", "[10] tick")
  play(script("w>done", { w = wait(5) }, { on = { "go" }, retrigger = "restart" }), twice(4))
    :logs("[9] done")
end)

test.case("a join resets for the next pass", function()
  play(script("s>fork>a>join fork>b>join>more>fork?true", {
    s = graph.null(), fork = graph.null(), a = wait(1), b = wait(3),
    more = node("counter", { count = 1 }),
  }), { ticks = 10 }):logs("[3] join", "[6] join", "[9] join")
end)

test.case("a wait inside a loop waits on every pass", function()
  play(script("s>w>pass>n>w?false n>done?true",
    { s = graph.null(), w = wait(2), n = node("counter", { count = 3 }) }))
    :logs("[2] pass", "[4] pass", "[6] pass", "[6] done")
end)

test.case("no run resumes on a destroyed entity, or on one that takes its place", function()
  play(script("w>never", { w = wait(5) }), { others = { entity("killer", probes.director([[
    ctx:wait(1 / 60) weft.find("it"):destroy()
    ctx:wait(1 / 60) weft.spawn(nil, { name = "it" })
    ctx:wait(9 / 60) ctx:log("end")
  ]])) } }):logs("[11] end")
end)

test.case("no wait hangs when its target is destroyed", function()
  for type, settings in pairs {
    wait = { seconds = 9 }, wait_event = { event = "never" }, wait_until = { condition = "false" },
    wait_action = { action = "use" }, timer = { seconds = 9 }, move_to = { to = { 900, 0 } },
    spin = { speed = 1 }, call_function = { ["function"] = "transform.spin" },
  } do
    try(node(type, settings, { target = "other" }), nil, { others = { doomed("other", 3) } })
      :logs("[3] false")
  end
end)

test.case("a destroyed entity no longer counts, even within its tick", function()
  play(script("d>say>near>found?true near>each>visited?true each>dead>done", {
    d = node("destroy", nil, { target = "other" }), say = show("count('t') + ' ' + !other"),
    near = node("find_nearest", { tag = "t" }), each = node("for_each", { tag = "t" }),
    dead = node("wait_until_dead", { tag = "t" }),
  }), { others = { entity("other", nil, { tags = { "t" } }) } }):logs("[0] 0 true", "[0] done")
end)

test.case("a script can cancel itself", function()
  play(script("h w>n>never", { h = probes.hold("other", 9), w = wait(1), n = node("stop_script") }))
    :logs("[1] other cancelled")
end)

test.case("a script can restart itself", function()
  play(script("start>w>n>again?true>h", {
    w = wait(2), n = node("once"), again = node("send", { event = "go" }),
    h = probes.hold("old", 1),
  }, { on = { "spawn", "go" }, retrigger = "restart" }))
    :logs("[0] start", "[2] old cancelled", "[2] start")
end)

test.case("branches that rejoin do not make the code grow exponentially", function()
  local function size(diamonds)
    local chains, all = {}, {}
    for i = 1, diamonds do
      chains[i] = ("c%d>a%d?true>c%d c%d>b%d?false>c%d"):format(i, i, i + 1, i, i, i + 1)
      all["c" .. i], all["a" .. i] = node("chance"), wait(1)
    end
    -- Indentation is left out.
    return #weft.compile(script(table.concat(chains, " "), all)):succeeds().stdout:gsub(" ", "")
  end
  test.check(size(80) < 2.2 * size(40), "twice the graph should be about twice the code")
end)

test.case("a graph that calls itself without end is an error, and the game goes on", function()
  local function calling() return script("n", { n = node("call", { graph = "graphs/g.json" }) }) end
  local file = calling()
  file.format, file.on = 1, nil
  play(calling(), {
    files = { ["graphs/g.json"] = file },
    others = { entity("other", script("w>alive", { w = wait(2) })) },
  }):fails("limit of 64"):prints("[2] alive")
end)

test.case("variables may be named end or ctx", function()
  for _, scope in ipairs { "script", "controller", "object" } do
    play(script("add>w>say", {
      add = graph.expression("end + ctx", "end"), w = node("wait_random", { max = 0 }),
      say = show("end + ' ' + ctx"),
    }, { variables = { graph.variable("end", "integer", 1, scope),
      graph.variable("ctx", "integer", 2, scope) } })):logs("[1] 3 2")
  end
end)

test.case("quotes, newlines and ]] in a name, an id or a message stay text", function()
  local text = 'a"b\'c\\\n]] --[[ error("code")'
  play({ name = text, on = { "spawn" },
    nodes = {
      { id = text, type = "add_tag", target = text, settings = { tag = text } },
      { id = text .. "2", type = "log", settings = { message = text } },
    },
    fibers = { { from = text, to = text .. "2", when = true } },
  }, { others = { entity(text) } }):logs("[0] " .. text)
end)

test.case("a script may have 900 variables", function()
  local variables, all, chain = {}, { w = wait(1), say = show("v900") }, {}
  for i = 1, 900 do
    variables[i], chain[i] = graph.variable("v" .. i, "integer", 1), "n" .. i
    all[chain[i]] = graph.expression(("v%d + v%d"):format(i, math.max(i - 1, 1)), "v" .. i)
  end
  play(script(table.concat(chain, ">") .. ">w>say", all, { variables = variables })):logs("[1] 901")
end)

test.case("every enter gets its exit", function()
  for type, settings in pairs {
    destroy = {}, disable = {}, teleport = { to = { 500, 0 } },
    remove_component = { component = "body" },
  } do
    play(probes.reporter({ "enter", "exit" }, "event.name"), {
      it = at(0, 0, { body = { type = "static", sensor = true } }),
      others = { entity("visitor", script("w>n", { w = wait(3), n = node(type, settings) }),
        at(0, 0, { body = { mass = 1 } })) },
    }):logs("[0] enter", "[3] exit")
  end
end)

test.case("events come in the order of spawning, on every run", function()
  local others, lines = {}, {}
  for i = 1, 30 do
    local name = "e" .. i * 17 % 31
    others[i] = entity(name, probes.reporter({ "ping" }, "'ping ' + self.name"),
      at(i * 23 % 31 * 40, 0, { body = { mass = 1 } }, { tags = { "t" } }))
    lines[i], lines[30 + i] = "[0] ping " .. name, "[0] enter " .. name
  end
  for _ = 1, 3 do
    play({ script("n", { n = node("broadcast", { event = "ping", tag = "t" }) }),
      probes.reporter({ "enter" }, "'enter ' + initiator.name") }, {
      it = at(0, 0, { body = { type = "static", sensor = true, width = 9000 } }), others = others,
    }):logs(table.unpack(lines))
  end
end)
