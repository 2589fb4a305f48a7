-- The workloads as ordinary levels. Each plays `untimed` ticks and then `ticks` timed ones.
local graph = require "support.graph"
local script, node = graph.script, graph.node
local expression, variable = graph.expression, graph.variable

local function integer(name, scope) return variable(name, "integer", 0, scope) end

-- A level of `count` entities of one template, and one that reports the checksum.
local function crowd(template, count, customise, checksum)
  local entities = {}
  for i = 1, count do
    entities[i] = customise and customise(i - 1) or {}
    entities[i].template = "member"
  end
  local report = script("say", { say = graph.show(checksum or "total") }, { on = { "report" } })
  entities[count + 1] = graph.entity("reporter", report, { tags = { "reporter" } })
  return graph.level(entities,
    { templates = { member = template }, variables = { integer "total" } })
end

local function scripted(...) return { scripts = { script(...) } } end

local function branch()
  local chains = "start>step>third>add?true>more third>count?false>more>step?true more>sum?false"
  return crowd(scripted(chains, {
    start = graph.null(),
    step = expression("i + 1", "i"),
    third = expression("i % 3 == 0"),
    add = expression("(a + i) % 1000003", "a"),
    count = expression("b + 1", "b"),
    more = expression("i < 3000000"),
    sum = expression("a + b", "total"),
  }, { variables = { integer "i", integer "a", integer "b" } }), 1)
end

-- Twenty times over, it fills a list of 100,000 and sums it.
local function lists()
  local chains = "rounds>empty:each>fill>sum>note fill>push:each sum>add:each"
  return crowd(scripted(chains, {
    rounds = node("repeat", { times = 20 }),
    empty = expression("[]", "numbers"),
    fill = node("repeat", { times = 100000 }, { store = "i" }),
    push = node("add_item", { list = "numbers", value = graph.expr "i % 100" }),
    sum = node("for_each", { items = "numbers" }, { store = "number" }),
    add = expression("a + number", "a"),
    note = expression("a", "total"),
  }, { variables = { integer "i", integer "number", integer "a",
    { name = "numbers", type = "list", of = "integer" } } }), 1)
end

local function agents()
  return crowd(scripted("start>pause>step>even>one?true>pause even>two?false>pause", {
    start = graph.null(),
    pause = node("wait", { seconds = graph.expr "period" }),
    step = expression("n + 1", "n"),
    even = expression("n % 2 == 0"),
    one = expression("total + 1", "total"),
    two = expression("total + 2", "total"),
  }, { variables = { integer "n", variable("period", "float", 0, "controller") } }),
  10000, function(i) return { values = { period = (1 + i % 4) / 60 } } end)
end

local function events()
  return crowd(scripted("step>fifth>three?true fifth>one?false", {
    step = expression("n + 1", "n"),
    fifth = expression("n % 5 == 0"),
    three = expression("total + 3", "total"),
    one = expression("total + 1", "total"),
  }, { on = { "tick" }, variables = { integer("n", "controller") } }), 1000)
end

-- 2,000 entities on `tick`, around a hero. `score` is what each adds to the checksum at the end.
local function around_hero(template, score, customise)
  template.components = template.components or {}
  template.components.health = { max = 10 }
  template.tags = { "reporter" }
  table.insert(template.scripts, script("add", { add = expression("total + " .. score, "total") },
    { name = "score", on = { "report" } }))
  local level = crowd(template, 2000, function(i)
    local entity = customise and customise(i) or {}
    entity.components = { transform = { x = i % 50 * 12, y = i // 50 * 9 },
      health = { current = 1 + i % 10 } }
    return entity
  end)
  table.insert(level.entities, 1,
    { name = "hero", components = { transform = { x = 301, y = 170 }, health = { max = 100 } } })
  return level
end

local function watch()
  return around_hero(scripted("near>count?true", {
    near = expression(
      "self.health.current > 5 && abs(hero.x - self.x) < 200 && abs(hero.y - self.y) < 100"),
    count = expression("total + 1", "total"),
  }, { on = { "tick" } }), "0")
end

local function steer()
  return around_hero(scripted("far>step?true", {
    far = expression("distance(self, hero) > 40"),
    step = node("teleport",
      { to = graph.expr "self.position + normalize(hero.position - self.position) * 0.5" }),
  }, { on = { "tick" } }), "floor(self.x * 16) + floor(self.y * 16)")
end

local function change(components) return node("change_settings", { components = components }) end

local function turn()
  return around_hero(scripted("turn", {
    turn = change { transform = { angle = graph.expr "self.angle + 1" } },
  }, { on = { "tick" } }), "floor(self.angle)")
end

-- Guards, with the kinds of expression that the sample games have: they flee or give chase by their
-- health and distance, keep inside the arena, face the hero, and mend themselves now and then.
local function mixed()
  local template = scripted("sees>way?true sees>drift?false way>go>keep drift>keep keep>face", {
    sees = expression("hero.health.current > 0 && distance(self, hero) < sight"),
    way = expression("self.health.current <= 3 ? -pace : pace", "speed"),
    go = node("teleport",
      { to = graph.expr "self.position + normalize(hero.position - self.position) * speed" }),
    drift = expression("self.x + hero.wind", "self.x"),
    keep = expression("point(clamp(self.x, 10, 590), clamp(self.y, 10, 340))", "self.position"),
    face = change { transform = { scale_x = graph.expr "hero.x < self.x ? -1 : 1" } },
  }, { on = { "tick" }, variables = { variable("speed", "float", 0),
    variable("pace", "float", 0, "controller"), variable("sight", "float", 150, "controller") } })
  template.scripts[2] = script("start>pause>hurt>mend?true>pause hurt>pause?false", {
    start = graph.null(),
    pause = graph.wait(30),
    hurt = expression("self.health.current < self.health.max"),
    mend = expression("min(self.health.max, self.health.current + 1)", "self.health.current"),
  }, { name = "mend" })
  local level = around_hero(template,
    "floor(self.x * 16) + floor(self.y * 16) + floor(self.scale_x)",
    function(i) return { values = { pace = 0.25 + i % 3 / 8 } } end)
  level.entities[1].scripts = { script("idle", { idle = graph.null() },
    { variables = { variable("wind", "float", 0.125, "controller") } }) }
  return level
end

local function sleepers(count)
  return crowd(scripted("lie>sleep>rise", {
    lie = expression("total + 1", "total"),
    sleep = node("wait", { seconds = 1000 }),
    rise = expression("total - 1", "total"),
  }), count)
end

-- Each waits for a variable of the level to reach one of its own. On the last tick half do.
local function wait_until()
  local level = crowd(scripted("wait>count?true", {
    wait = node("wait_until", { condition = "stage >= goal", timeout = 60 }),
    count = expression("total + 1", "total"),
  }, { variables = { integer("goal", "controller") } }), 10000,
  function(i) return { values = { goal = 1 + i % 4 } } end)
  table.insert(level.variables, integer "stage")
  table.insert(level.entities, 1, graph.entity("director",
    script("pause>raise", { pause = graph.wait(600), raise = expression("2", "stage") })))
  return level
end

local function boxes()
  local template = scripted("inside>count?true", {
    inside = expression("self.x >= 0 && self.x <= 1000 && self.y >= -1000 && self.y <= 0"),
    count = expression("total + 1", "total"),
  }, { on = { "report" } })
  template.tags = { "reporter" }
  template.components = { body = { width = 16, height = 16, mass = 1, friction = 0.6 } }
  local level = crowd(template, 2000, function(i)
    -- Out of line, or rounding would decide when the columns topple, and so how much work there is.
    local x = 149 + i % 40 * 18 + i % 3
    return { components = { transform = { x = x, y = -20 - i // 40 * 18 } } }
  end)
  local walls = { { 500, 50, 1200, 100 }, { -50, -500, 100, 1000 }, { 1050, -500, 100, 1000 } }
  for i, wall in ipairs(walls) do
    table.insert(level.entities, i, { components = {
      transform = { x = wall[1], y = wall[2] },
      body = { type = "static", width = wall[3], height = wall[4], friction = 0.6 },
    } })
  end
  level.settings = { gravity = { 0, 900 } }
  return level
end

local function forks()
  return crowd(scripted("start>fork>short>join>fork fork>long>join", {
    start = graph.null(),
    fork = graph.null(),
    short = graph.wait(1),
    long = graph.wait(2),
    join = expression("total + 1", "total"),
  }), 2000)
end

-- Each of 50 guns fires every third tick, and each shot lives for a second.
local function projectiles()
  local level = crowd(scripted("start>fire>pause>fire", {
    start = graph.null(),
    fire = node("spawn", { template = "shot", at = "self" }),
    pause = graph.wait(3),
  }), 50, function(i) return { components = { transform = { y = i * 20 } } } end)
  level.templates.shot = scripted("fly>count>gone", {
    fly = graph.wait(60),
    count = expression("total + 1", "total"),
    gone = node("destroy"),
  })
  level.templates.shot.components = {
    body = { shape = "circle", radius = 2, vx = 600, gravity = false },
  }
  return level
end

local function paths()
  local template = scripted("start>follow start>grow>shrink>count>grow", {
    start = graph.null(),
    follow = node("follow_path",
      { points = { { 0, 0 }, { 300, 0 }, { 300, 200 } }, mode = "loop" }),
    grow = node("animate",
      { field = "transform.scale_x", to = 2, seconds = 1, easing = "ease_in_out" }),
    shrink = node("animate", { field = "transform.scale_x", to = 1, seconds = 1 }),
    count = expression("total + 1", "total"),
  })
  return crowd(template, 10000, function(i)
    return { components = { transform = { x = i % 100, y = i // 100 } } }
  end)
end

-- On every tick each of 2,000 takes a step and then looks for the nearest, so the crowd moves
-- between any two questions. `width` is that of the square that they wander in.
local function seekers(width, settings)
  local step = ("point((self.x + dx) %% %d, (self.y + dy) %% %d)"):format(width, width)
  local template = scripted("move>look>count?true", {
    move = node("teleport", { to = graph.expr(step) }),
    look = node("find_nearest", settings, { store = "other" }),
    count = expression("(total + other.x) % 1000003", "total"),
  }, { on = { "tick" }, variables = { integer("dx", "controller"), integer("dy", "controller"),
    variable("other", "entity") } })
  return crowd(template, 2000, function(i)
    return { values = { dx = 1 + i % 3, dy = 1 + i % 5 },
      tags = { "common", i % 200 == 0 and "rare" or nil },
      components = { transform = { x = i * 37 % 1999 % width, y = i * i % 1997 % width } } }
  end)
end

-- 500 sensors close in from all round on a hero who walks in circles, and pile up on it. With
-- `listens`, each has `damage`, and a script that asks of every visitor whether it is the hero.
local function chasers(listens)
  local template = scripted("start>chase>pause>chase", {
    start = graph.null(),
    chase = node("chase", { quarry = "hero", speed = 120, distance = 0 }),
    pause = graph.wait(1),
  })
  template.scripts[2] = script("add", { add = expression("total + self.body.occupants", "total") },
    { name = "count", on = { "report" } })
  template.tags = { "reporter" }
  template.components = { body = { type = "kinematic", sensor = true, width = 16, height = 16 } }
  if listens then
    template.components.damage = { amount = 1 }
    template.scripts[3] = script("is_hero>add?true",
      { is_hero = expression("initiator == hero"), add = expression("total + 1", "total") },
      { name = "bite", on = { "enter" } })
  end
  local level = crowd(template, 500, function(i)
    local far = 60 + i * 7 % 60
    local x, y = far * math.cos(i) // 1, far * math.sin(i) // 1
    return { components = { transform = { x = x, y = y } } }
  end)
  local walk = node("follow_path",
    { points = { { 40, 0 }, { 0, 40 }, { -40, 0 }, { 0, -40 } }, speed = 30, mode = "loop" })
  table.insert(level.entities, 1, graph.entity("hero", script("walk", { walk = walk }),
    { components = { body = { type = "kinematic" }, health = { max = 1e6 } } }))
  return level
end

-- A ladder of rungs of five nodes, which branch or fork, wait, and meet again.
local function ladder(count)
  local nodes, chains = {}, {}
  for rung = 1, count // 5 do
    local function id(name) return name .. rung end
    nodes[id "test"] = expression("(n + " .. rung .. ") % 3 == 0")
    nodes[id "left"] = expression("n * 2 + 1", "n")
    nodes[id "right"] = graph.wait(1)
    nodes[id "meet"] = expression("total + 1", "total")
    nodes[id "tell"] = node("send", { event = "rung", value = graph.expr("n") })
    local forked = rung % 2 == 0
    chains[rung] = ("test#>left#%s>meet#>tell# test#>right#%s>meet#"):format(
      forked and "" or "?true", forked and "" or "?false"):gsub("#", rung)
    if rung > 1 then chains[rung] = ("tell%d>test%d %s"):format(rung - 1, rung, chains[rung]) end
  end
  return crowd(scripted(table.concat(chains, " "), nodes, { variables = { integer "n" } }), 1)
end

local function sprites()
  local template = scripted("move", {
    move = node("teleport", { to = graph.expr "point((self.x + dx) % 1248, (self.y + dy) % 688)" }),
  }, { on = { "tick" }, variables = { integer("dx", "controller"), integer("dy", "controller") } })
  template.scripts[2] = script("add", { add = expression("total + self.x + self.y", "total") },
    { name = "count", on = { "report" } })
  template.tags = { "reporter" }
  template.components = { sprite = { image = "dot.bmp", offset_x = 16, offset_y = 16 } }
  return crowd(template, 10000, function(i)
    return { values = { dx = 1 + i % 3, dy = 1 + i % 5 },
      components = { transform = { x = i * 37 % 1248, y = i * 91 % 688 } } }
  end)
end

-- A picture of 32 by 32 that is half transparent, and a window to show it in.
local function sprite_files()
  local pixels = {}
  for i = 0, 32 * 32 - 1 do pixels[i + 1] = string.char(255, i // 32 * 8, i % 32 * 8, 128) end
  return {
    ["game.json"] = '{ "format": 1, "window": { "width": 1280, "height": 720 } }',
    ["dot.bmp"] = string.pack("<c2I4I4I4I4i4i4I2I2c24", "BM", 4150, 0, 54, 40, 32, -32, 1, 32, "")
      .. table.concat(pixels),
  }
end

local function with(make, ...)
  local arguments = { ... }
  return function() return make(table.unpack(arguments)) end
end

-- `peer` is what the same work is timed on beside it, and `as` its name there if that differs.
return {
  { name = "branch", level = branch, ticks = 301, checksum = 2000009, peer = "lua" },
  { name = "lists", level = lists, ticks = 401, checksum = 99000000, peer = "lua" },
  { name = "agents", level = agents, ticks = 601, checksum = 4687500, peer = "lua" },
  { name = "events", level = events, ticks = 3000, checksum = 4200000, peer = "lua" },
  { name = "forks", level = forks, ticks = 601, checksum = 600000, peer = "lua" },
  { name = "watch", level = watch, ticks = 600, checksum = 211200, peer = "lua" },
  { name = "steer", level = steer, ticks = 600, checksum = 15071606, peer = "lua" },
  { name = "turn", level = turn, ticks = 600, checksum = 1200000, peer = "lua" },
  { name = "mixed", level = mixed, ticks = 600, checksum = 16627572, peer = "lua" },
  { name = "boxes", level = boxes, ticks = 600, checksum = 2000, peer = "chipmunk" },
  { name = "sprites", level = sprites, files = sprite_files, window = true, untimed = 1,
    ticks = 120, checksum = 9668343, peer = "sdl" },
  { name = "sprites_gl", as = "sprites", level = sprites, files = sprite_files, window = true,
    driver = "opengl", untimed = 1, ticks = 120, checksum = 9668343, peer = "sdl" },
  { name = "sleepers", level = with(sleepers, 100000), untimed = 1, ticks = 600,
    checksum = 100000 },
  { name = "no_sleepers", level = with(sleepers, 0), untimed = 1, ticks = 600, checksum = 0 },
  { name = "wait_until", level = wait_until, untimed = 2, ticks = 599, checksum = 5000 },
  { name = "projectiles", level = projectiles, untimed = 120, ticks = 600, checksum = 11000 },
  { name = "paths", level = paths, untimed = 1, ticks = 600, checksum = 50000 },
  { name = "nearest", level = with(seekers, 2000, { tag = "common" }), untimed = 1, ticks = 60,
    checksum = 590314 },
  { name = "nearest_rare", level = with(seekers, 2000, { tag = "rare", range = 300 }), untimed = 1,
    ticks = 60, checksum = 766097 },
  { name = "nearest_heap", level = with(seekers, 8, {}), untimed = 1, ticks = 60,
    checksum = 426978 },
  { name = "chasers", level = chasers, ticks = 60, checksum = 227422 },
  { name = "chasers_bite", level = with(chasers, true), ticks = 60, checksum = 227916 },
  { name = "nodes_1000", level = with(ladder, 1000), ticks = 200, checksum = 200 },
  { name = "nodes_10000", level = with(ladder, 10000), ticks = 2000, checksum = 2000 },
}
