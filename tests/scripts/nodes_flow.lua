local graph = require "support.graph"
local nodes = require "support.nodes"
local probes = require "support.probes"
local test = require "support.test"

local node, script, entity = graph.node, graph.script, graph.entity
local show, wait = graph.show, graph.wait
local play, try, RESULT = nodes.play, nodes.try, nodes.RESULT

test.case("switch ends by its value's case, by default, or false", function()
  local function switch(value, fibers)
    return play(script("n>one:1 n>red:red n>yes:true n>half:0.5 " .. fibers,
      { n = node("switch", { value = value }) }))
  end
  switch("3 - 2", "n>other:default"):logs("[0] one")
  switch(graph.expr("'red'"), ""):logs("[0] red")
  switch("2 > 1", ""):logs("[0] yes")
  switch("0.5", ""):logs("[0] half")
  switch("7", "n>other:default n>none?false"):logs("[0] other")
  switch("7", "n>none?false"):logs("[0] none")
end)

test.case("sequence fires in the order of its outputs, and passes a branch that waits", function()
  play(script("n>z:1>y n>w:2>late n>a:8 n>done", { n = node("sequence"), w = wait(2) }))
    :logs("[0] z", "[0] y", "[0] a", "[0] done", "[2] late")
end)

test.case("chance follows its probability", function()
  local function hits(probability)
    return tonumber(play(script("r>n:each>add?true r>say", {
      r = node("repeat", { times = 2000 }), n = node("chance", { probability = probability }),
      add = graph.expression("v + 1", "v"), say = show("v"),
    }, nodes.with_v("integer"))):succeeds().stdout:match("%d+\n"))
  end
  test.equal(hits(0), 0)
  test.equal(hits(1), 2000)
  test.check(math.abs(hits(0.25) - 500) < 80, "about a quarter should be true")
end)

test.case("repeat numbers its passes, and then ends", function()
  local function repeats(times)
    return play(script("n>say:each n>done",
      { n = node("repeat", { times = times }, { store = "v" }), say = show("v") },
      nodes.with_v("integer")))
  end
  repeats(3):logs("[0] 1", "[0] 2", "[0] 3", "[0] done")
  repeats(0):logs("[0] done")
end)

local function for_each(settings, body)
  return play(script("n>say:each" .. (body and ">body" or "") .. RESULT,
    { n = node("for_each", settings, { store = "v" }), say = show("v.name"), body = body },
    nodes.with_v("entity")), {
    it = { links = { pair = { "c", "a" } } },
    others = { entity("a", nil, { tags = { "t" } }), entity("b", nil, { tags = { "t" } }),
      entity("c") },
  })
end

test.case("for_each visits a link, a tag or both, and is false for none", function()
  for_each { link = "pair" }:logs("[0] c", "[0] a", "[0] true")
  for_each { tag = "t" }:logs("[0] a", "[0] b", "[0] true")
  for_each { link = "pair", tag = "t" }:logs("[0] a", "[0] true")
  for_each { tag = "nobody" }:logs("[0] false")
end)

test.case("for_each skips what an earlier pass destroyed", function()
  for_each({ tag = "t" }, node("destroy", nil, { target = "b" }))
    :logs("[0] a", "[0] true")
end)

local function graph_file(chains, all, more)
  local file = script(chains, all, more)
  file.format, file.on = 1, nil
  return { ["graphs/g.json"] = file }
end

test.case("call passes values, waits, and ends as finish says", function()
  local files = graph_file("w>f w>slow>never", {
    w = wait(2), slow = wait(5),
    f = node("finish", { result = graph.expr("v > 5"), value = graph.expr("v * 2") }),
  }, nodes.with_v("integer", 1))
  local function call(values)
    return try(node("call", { graph = "graphs/g.json", values = values }), "v",
      { store = "integer", files = files })
  end
  call { v = 6 }:logs("[2] true 12")
  call(nil):logs("[2] false 2")
end)

test.case("a cancelled call cancels its graph", function()
  play(script("s>n>f s>w>f>done", {
    s = graph.null(), n = node("call", { graph = "graphs/g.json" }), w = wait(2), f = node("first"),
  }), { files = graph_file("h", { h = probes.hold("inner", 9) }) })
    :logs("[2] inner cancelled", "[2] done")
end)

test.case("finish ends all the branches of a run", function()
  play(script("h w>f>never", { h = probes.hold("other", 9), w = wait(1), f = node("finish") }))
    :logs("[1] other cancelled")
end)

test.case("stop_script cancels one script of its target, or all", function()
  local function stop(name)
    return play(script("w>n>done",
      { w = wait(1), n = node("stop_script", { script = name }, { target = "other" }) }), {
      others = { entity("other", { script("h", { h = probes.hold("a", 3) }, { name = "a" }),
        script("h", { h = probes.hold("b", 3) }, { name = "b" }) }) },
    })
  end
  stop("a"):logs("[1] a cancelled", "[1] done", "[3] b ended")
  stop(nil):logs_in_any_order("[1] a cancelled", "[1] b cancelled", "[1] done")
end)

-- Sends events in turn. "go" starts the node, and any other enters the side input of that name.
-- Gives the results on one line, each with the node's value if `stores`.
local function results(subject, events, stores)
  subject.store = stores and "v" or nil
  local all = { n = subject, ["true"] = show("'T' + v"), ["false"] = show("'F' + v") }
  local chains, sends = RESULT, ""
  for name in events:gmatch("%S+") do
    sends = ("%s target:send('%s')"):format(sends, name)
    if not all[name] then
      all[name] = node("event", { name = name })
      chains = ("%s %s>n%s"):format(chains, name, name == "go" and "" or "@" .. name)
    end
  end
  local output = play {
    script(chains, all, { on = {}, variables = { graph.variable("v", "string") } }),
    probes.director(sends, { name = "director" }),
  }:succeeds().stdout
  return (output:gsub("%[0%] ", ""):gsub("\n$", ""):gsub("\n", " "))
end

test.case("once", function()
  test.equal(results(node("once"), "go go go reset go go"), "T F F T F")
end)

test.case("flip_flop", function()
  test.equal(results(node("flip_flop"), "go go go reset go", true), "Ttrue Ffalse Ttrue Ttrue")
end)

test.case("gate", function()
  test.equal(results(node("gate"), "go close go toggle go toggle go open go"), "T F T F T")
  test.equal(results(node("gate", { open = false }), "go toggle go open go close go"), "F T T F")
end)

test.case("counter", function()
  local function counter(after) return node("counter", { count = 2, after = after }) end
  test.equal(results(counter(), "go go go reset go go", true), "F1 T2 F1 F1 T2")
  test.equal(results(counter("true"), "go go go", true), "F1 T2 T3")
  test.equal(results(counter("false"), "go go go", true), "F1 T2 F3")
end)

test.case("cycle goes round its count, or its wired cases", function()
  test.equal(results(node("cycle", { count = 3 }), "go go go go go reset go", true),
    "T1 T2 T3 T1 T2 T1")
  play(script("n>a:1 n>b:2", { n = node("cycle") }, { on = { "tick" } }), { ticks = 3 })
    :logs("[0] a", "[1] b", "[2] a")
end)

test.case("each entity of a template remembers for itself", function()
  play(nil, {
    level = { templates = { t = { scripts = {
      script("n>say?true", { n = node("once"), say = show("self.name") }, { on = { "tick" } }),
    } } } },
    others = { entity("a", nil, { template = "t" }), entity("b", nil, { template = "t" }) },
  }):logs("[0] a", "[0] b")
end)

-- Each of `senders` is an entity that sends "it" one event, on each of some ticks.
local function all_of(settings, senders)
  local others = {}
  for i, sender in ipairs(senders) do
    others[i] = entity("sender" .. i, script("go", {
      go = probes.lua(("for _, tick in ipairs {%s} do ctx:wait((tick - weft.tick()) / 60)"
        .. " weft.find('it'):send('%s') end"):format(sender[2], sender[1])),
    }))
  end
  return play(script("n>all?true", { n = node("all_of", settings) }, { on = { "red", "blue" } }),
    { others = others })
end

test.case("all_of needs different events, and starts over", function()
  all_of(nil, { { "red", "1, 2, 5" }, { "blue", "3, 4" } }):logs("[3] all", "[5] all")
  all_of({ count = 3 }, { { "red", "1, 2" }, { "red", "3" }, { "red", "6" } }):logs("[6] all")
  all_of({ events = "red , blue" }, { { "red", "1" }, { "red", "2" }, { "blue", "4" } })
    :logs("[4] all")
end)

test.case("all_of counts the deaths of different entities", function()
  local function victim(name, tick)
    return entity(name, script("w>d", { w = wait(tick), d = node("damage", { amount = 100 }) }),
      { components = { health = { max = 1 } } })
  end
  play(script("e>n>all?true",
    { e = node("event", { name = "death" }, { target = "foes" }), n = node("all_of") },
    { on = {} }),
    { it = { links = { foes = { "a", "b" } } }, others = { victim("a", 1), victim("b", 4) } })
    :logs("[4] all")
end)

test.case("`on` with no root does not start the only event node's branch", function()
  play(script("never>say", { never = node("event", { name = "never" }) })):logs()
end)
