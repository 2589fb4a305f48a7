-- A `wait_until` on variables alone is not woken until one changes, which must not show. One that
-- also reads `time()` looks on every tick.
local graph = require "support.graph"
local resuming = require "support.resuming"
local test = require "support.test"
local values = require "support.values"
local waiting = require "support.waiting"
local weft = require "support.weft"

local expr, expression, node, variable = graph.expr, graph.expression, graph.node, graph.variable
local pick = values.pick
local TICKS = 200
local POLLED = "(%s) && time() >= 0"

local function list(name, scope, of)
  return { name = name, type = "list", of = of or "integer", scope = scope }
end

local FILES = {
  ["game.json"] = { format = 1, level = "level.json", variables = { variable("score", "integer"),
    { name = "stock", type = "map", of = "integer" } } },
  ["nodes/meddle.lua"] = [[weft.node { name = "meddle",
    settings = { { name = "how", type = "integer" } },
    run = function(_, self, how)
      if how == 1 then weft.set_var("score", weft.var("score") + 1) end
      if how == 2 then self.own = self.own + 1 end
      if how == 3 then self:set_var("ours", self:var("ours") + 1) end
      if how == 4 then weft.set_var("queue", { weft.var("total") }) end
      if how == 5 then
        local twin = self:clone()
        weft.set_var("total", weft.var("total") + twin.own + #twin:var("bag"))
        twin:destroy()
      end
    end }]],
}

local TERMS = {
  "total % 7 == #", "score % 7 == #", "own % 7 == #", "ours % 7 == #", "n % 7 == #",
  "length(bag) % 7 == #", "sum(queue) % 7 == #", "stock['a'] % 7 == #", "sum(grid[0]) % 7 == #",
  "abs(spot.x) % 7 == #", "contains(word, '#')", "chosen == self", "flag", "'' + zero == '-0'",
  "chosen && total % 7 == #", "false",
}

local function step()
  local other = { target = waiting.somebody() }
  return pick {
    expression("total + 1", "total"), expression("total", "total"), expression("!flag", "flag"),
    expression("score + 1", "score"), expression("own + 1", "own"), expression("n + 1", "n"),
    expression("ours + 1", "ours"), expression("total", other.target .. ".own"),
    expression("spot.x + 1", "spot.x"), expression("'w' + total % 7", "word"),
    expression("flag ? self : nobody", "chosen"), expression("-zero", "zero"),
    expression("stock['a'] + 1", "stock['a']"), expression("grid[0][0] + 1", "grid[0][0]"),
    expression("queue[0] + 1", "queue[0]"), expression("queue", "bag"),
    node("add_item", { list = "bag", value = 1 }), node("add_item", { list = "queue", value = 1 }),
    node("add_item", { list = other.target .. ".bag", value = 2 }),
    node("add_item", { list = "grid[0]", value = 1 }),
    node("remove_item", { list = "bag", value = 1 }),
    node("set_variable", { name = "own", value = expr("score") }, other),
    node("meddle", { how = math.random(5) }), node("send", { event = "ping" }, other),
    graph.wait(1), graph.wait(math.random(9)),
  }
end

local function level(form, round)
  local function term() return (pick(TERMS):gsub("#", math.random(0, 6))) end
  local function wait()
    local condition = pick { term(), term() .. " || " .. term(), term() .. " && " .. term() }
    return node("wait_until", { condition = form:format(condition),
      timeout = pick { 0, math.random(40) / 60, math.random(40) / 60, math.random(40) / 60 } })
  end
  local queue, grid = list("queue"), list("grid", nil, { type = "list", of = "integer" })
  queue.value, grid.value = { 0 }, { { 0 } }
  local made = waiting.level({
    report = "self.name + ' ' + n + ' ' + own + ' ' + ours + ' ' + total + ' ' + length(bag)",
    wait = wait, step = step,
    variables = function()
      return { variable("n", "integer"), variable("own", "integer", 0, "controller"),
        variable("ours", "integer", 0, "object"), list("bag", "controller") }
    end,
  }, round, { variable("total", "integer"), variable("flag", "boolean"), variable("spot", "point"),
    variable("word", "string"), variable("chosen", "entity"), variable("nobody", "entity"),
    variable("zero", "float"), queue, grid })
  -- Enough of them side by side to fill several rows.
  for i = 1, 5 do
    made.templates["idler" .. i] = { scripts = { graph.script("start>wait>say>rest>wait", {
      start = graph.null(), wait = wait(), say = graph.show("self.name"), rest = graph.wait(i),
    }, { variables = { variable("n", "integer"), variable("own", "integer", 0, "controller"),
      variable("ours", "integer", 0, "object"), list("bag", "controller") } }) } }
  end
  for i = 1, 100 do
    table.insert(made.entities, { name = "i" .. i, template = "idler" .. math.random(5) })
  end
  return made
end

local PLAY = [[
  for tick = 1, %d do
    t:step()
    if tick %% 9 == 0 then weft.find("i" .. tick // 9 * 4).own = tick end
    if tick %% 31 == 0 then weft.find("i" .. tick // 31 * 4 + 1):destroy() end
    if tick %% 10 == 0 then print(t:hash()) end
  end
  local lines, ticks = t:log()
  t:equal(#lines > 500, true)
  for i, line in ipairs(lines) do print(ticks[i], line) end]]

for round = 1, waiting.ROUNDS do
  test.case("random graphs log and hash as if they looked on each tick, round " .. round, function()
    local function play(form)
      return (waiting.scenario(level(form, round), PLAY:format(TICKS), FILES)
        :gsub("[^\n]*warning[^\n]*", ""))
    end
    local polled = play(POLLED)
    waiting.same_lines(play("%s"), polled, "the log and the hashes")
  end)

  test.case("and so they do after a load, round " .. round, function()
    local polled = weft.run(weft.game({ ["level.json"] = level(POLLED, round) }, FILES),
      "--ticks " .. TICKS):exits(0).stdout
    waiting.same_lines(resuming.check(level("%s", round), { 23, 120 }, TICKS, FILES), polled,
      "the log")
  end)
end

test.case("it does not look while nothing changes, even if the same value is stored", function()
  -- Each look makes a list, so memory tells of it.
  local function growth(form)
    local condition = form:format("length(split(word + own + ours + n + queue, ',')) > total + 9")
    local template = { scripts = {
      graph.script("start>wait>met start>other", { start = graph.null(), other = graph.wait(999),
        wait = node("wait_until", { condition = condition, timeout = 9 }) }, { variables = {
        variable("n", "integer"), variable("own", "integer", 0, "controller"),
        variable("ours", "integer", 0, "object") } }),
      graph.script("store", { store = expression("0", "total") }, { name = "b", on = { "tick" } }),
    } }
    return tonumber(waiting.scenario(graph.level({}, { templates = { it = template }, variables =
      { variable("word", "string"), variable("total", "integer"), list("queue") } }), [[
      for _ = 1, 100 do weft.spawn("it") end
      t:step(5)
      t:equal(#t:log(), 0)
      local grown = 0
      for _ = 1, 20 do
        local before = collectgarbage("count")
        t:step()
        grown = grown + math.max(0, collectgarbage("count") - before)
      end
      print(grown)]]):match("([%d.]+)%s*$"))
  end
  test.check(growth("%s") * 20 < growth(POLLED), "it looks on each tick")
end)

test.case("a look still lets a loop go on that has used up its budget", function()
  local function log(form)
    local spin = graph.script("start>wait start>rest>count>more>count?true more>spun?false", {
      start = graph.null(), wait = node("wait_until", { condition = form:format("flag") }),
      rest = node("wait_event", { event = "go" }),
      count = expression("total + 1", "total"), more = expression("total < 35000"),
    })
    local watch = graph.script("start>rest>say>rest",
      { start = graph.null(), rest = graph.wait(1), say = graph.show("total") })
    local starter = graph.script("rest>go",
      { rest = graph.wait(5), go = node("send", { event = "go" }, { target = "a" }) })
    return weft.run(graph.level(
      { graph.entity("a", spin), graph.entity("b", watch), graph.entity("c", starter) },
      { variables = { variable("flag", "boolean"), variable("total", "integer") } }), "--ticks 12")
      :exits(0).stdout
  end
  test.equal(log("%s"), log(POLLED))
end)

-- A watched variable is not in its table itself: see src/driver/watched.h.
test.case("a variable that is watched reads the same in every way", function()
  local it = { scripts = { graph.script("wait>met", {
    wait = node("wait_until", { condition = "own + ours < 0" }),
  }, { variables = { variable("own", "integer", 3, "controller"),
    variable("ours", "integer", 0, "object") } }) } }
  local reader = graph.script("start>rest>get>make>say>test>seen?true", {
    start = graph.null(), rest = graph.wait(5),
    get = node("get_variable", { name = "own" }, { target = "a", store = "got" }),
    make = node("spawn", { template = "it" }),
    say = graph.show("'' + got + a.own + (a.own + 1)"), test = expression("a.own * a.own == 9"),
  }, { variables = { variable("got", "integer") } })
  waiting.scenario(graph.level({ { name = "a", template = "it" }, graph.entity("reader", reader) },
    { templates = { it = it } }), [[
    local a = weft.find("a")
    a:set_var("ours", 7)
    t:step(8)
    t:equal(table.concat(t:log(), " "), "334 seen")
    t:equal(a.own .. a:var("ours") .. a:clone().own, "373")]])
end)

local function awaiting(condition, said, variables)
  return graph.script("wait>" .. said, { wait = node("wait_until", { condition = condition }) },
    { name = said, variables = variables })
end

local function after(ticks, action)
  return graph.script("rest>act", { rest = graph.wait(ticks), act = action },
    { name = "at" .. ticks })
end

test.case("it sees what load_game, a repeater and a screen store, also after a snapshot", function()
  local deck = list("deck")
  deck.value = { 1, 2 }
  local shelf = { name = "shelf",
    components = { panel = { anchor = "center" },
      repeater = { template = "slot", items = expr("deck") } } }
  local own = { variable("item", "integer", 0, "controller"),
    variable("index", "integer", 0, "controller") }
  local slot = { components = { label = { text = "slot" } },
    scripts = { awaiting("item == 2 && index == 0", "moved", own) } }
  waiting.scenario(graph.level({ shelf, graph.entity("it", {
    after(1, node("save_game")), after(2, expression("1", "score")), after(9, node("load_game")),
    graph.script("rest>wait>loaded",
      { rest = graph.wait(3), wait = node("wait_until", { condition = "score == 0" }) }),
    after(15, node("remove_item", { list = "deck", value = 1 })),
    after(20, node("push_screen", { level = "menu.json", modal = false })),
    awaiting("score == 5", "told"),
  }) }, { variables = { deck }, templates = { slot = slot } }), [[
    t:step(40)
    t:equal(table.concat(t:log(), " "), "loaded moved told")]], {
    ["game.json"] = FILES["game.json"],
    ["menu.json"] = graph.level(after(5, expression("5", "score"))),
  }, "--check-snapshots")
end)

test.case("a traveller goes on waiting, and so does the level that it left", function()
  local gold = { variable("gold", "integer", 0, "controller") }
  weft.run(weft.game {
    ["game.json"] = FILES["game.json"],
    ["level.json"] = graph.level({
      graph.entity("hero", { awaiting("gold == 1", "rich", gold),
        after(12, expression("1", "gold")) }, { travels = true }),
      graph.entity("door", { after(5, node("change_level", { level = "away.json" })),
        awaiting("score == 1", "scored") }),
    }, { settings = { remember = true } }),
    ["away.json"] = graph.level { graph.entity("door", { after(9, expression("1", "score")),
      after(10, node("change_level", { level = "level.json" })) }) },
  }, "--ticks 30"):logs("[12] rich", "[17] scored")
end)
