-- A long `wait` gives up its coroutine, which must not show. A node of the game's own keeps its.
local graph = require "support.graph"
local resuming = require "support.resuming"
local test = require "support.test"
local values = require "support.values"
local waiting = require "support.waiting"
local weft = require "support.weft"

local expr, expression, node, variable = graph.expr, graph.expression, graph.node, graph.variable
local pick = values.pick
local TICKS = 400

local function files(wait)
  return {
    ["nodes/hold.lua"] = [[weft.node { name = "hold", waits = true,
      settings = { { name = "seconds", type = "float" } },
      run = function(ctx, _, seconds) ctx:wait(seconds) end }]],
    ["graphs/called.json"] = graph.script("more>wait>finish", {
      more = expression("k + 1", "k"), wait = node(wait, { seconds = 0.55 }),
      finish = node("finish", { value = expr("k") }),
    }, { format = 1, on = {}, variables = { variable("k", "integer") } }),
  }
end

local function level(wait, round)
  local kit = {
    report = "self.name + ' ' + n + ' ' + x + ' ' + on + ' ' + word + ' ' + spot + ' ' + own + ' '"
      .. " + (who == self) + ' ' + bag + ' ' + copy + ' ' + total",
    wait = function()
      return node(wait, { seconds = pick { math.random(28, 34) / 60, math.random(3) / 60,
        expr("(n % 3 * 15 + 2) / 60.0"),
        expr("0.5 + e1.x * e1.x + length(self.position - e2.position) + e1.own % 2 / 60.0") } })
    end,
    step = function()
      return pick {
        expression("n + 1", "n"), expression("n * 65537 + 2147483646", "n"),
        expression("x - 0.25", "x"), expression("!on", "on"), expression("'w' + n", "word"),
        expression("spot + vector(1, n % 7)", "spot"), expression("own + 1", "own"),
        expression("on ? self : nobody", "who"), expression("total + 1", "total"),
        expression("e1.x * e1.x + e2.own - e2.own % 3", "x"),
        node("add_item", { list = "bag", value = expr("total") }), expression("bag", "copy"),
        node("call", { graph = "graphs/called.json", values = { k = expr("n") } }, { store = "n" }),
        node("send", { event = "ping" }, { target = waiting.somebody() }),
      }
    end,
    variables = function()
      local all = { variable("own", "integer", 0, "controller"), variable("nobody", "entity") }
      -- So many that the last are no locals.
      for i = 1, pick { 0, 0, 0, 75 } do all[#all + 1] = variable("spare" .. i, "integer") end
      return table.move({
        variable("n", "integer", 1), variable("x", "float"), variable("on", "boolean", true),
        variable("word", "string", "w"), variable("spot", "point"),
        variable("who", "entity", "e1"), { name = "bag", type = "list", of = "integer" },
        { name = "copy", type = "list", of = "integer" },
      }, 1, 8, #all + 1, all)
    end,
  }
  return waiting.level(kit, round, { variable("total", "integer") })
end

for round = 1, waiting.ROUNDS do
  test.case("random graphs do the same with no coroutine, and after a load, round " .. round,
    function()
      local held = weft.run(weft.game({ ["level.json"] = level("hold", round) }, files("hold")),
        "--ticks " .. TICKS):exits(0).stdout
      test.check(#resuming.from(held, TICKS // 2) > 5000, "too little happens")
      local log = resuming.check(level("wait", round), { 17, 95, 230 }, TICKS, files("wait"))
      waiting.same_lines(log, held, "the log")
    end)
end

test.case("a sleeper takes no coroutine's worth of memory, and its variables are hashed", function()
  local function script(chains, more)
    local nodes = { count = expression("n + total", "n"), wait = node("wait", { seconds = 9 }),
      say = graph.show("n") }
    for id, made in pairs(more or {}) do nodes[id] = made end
    return { scripts = { graph.script(chains, nodes,
      { on = more and more.idle and {} or { "go" }, variables = { variable("n", "integer") } }) } }
  end
  local templates = {
    line = script("count>wait>say"),
    loop = script("start>count>wait>say>count", { start = graph.null() }),
    fork = script("count>wait>say count>other>say", { other = graph.wait(90) }),
    state = script("idle go>enter busy>count>wait>say", {
      idle = node("state", { name = "idle", start = true }), go = node("event", { name = "go" }),
      enter = node("go_to_state", { name = "busy" }), busy = node("state", { name = "busy" }) }),
  }
  waiting.scenario(graph.level({}, { templates = templates,
    variables = { variable("total", "integer") } }), [[
    local function bytes() collectgarbage() return collectgarbage("count") * 1024 end
    for _, template in ipairs { "line", "loop", "fork", "state" } do
      local all = {}
      for i = 1, 300 do all[i] = weft.spawn(template) end
      t:step()
      local before = bytes()
      for _, it in ipairs(all) do it:send("go") end
      t:step()
      local each = (bytes() - before) / 300
      t:equal(each < 400 or template .. " takes " .. each, true)
    end]])
  local function hash(total)
    return waiting.scenario(graph.level({ { name = "it", template = "line" } },
      { templates = templates, variables = { variable("total", "integer", total) } }), [[
      weft.find("it"):send("go") t:step(2) weft.set_var("total", 0)
      t:equal(#t:log(), 0) print(t:hash())]])
      :match("%x+%-[%x-]+")
  end
  test.equal(hash(1), hash(1))
  test.check(hash(1) ~= hash(2), "two sleepers that differ have one hash")
end)
