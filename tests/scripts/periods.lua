-- Nothing periodic drifts: the nth time falls on the tick nearest to n periods.
local graph = require "support.graph"
local test = require "support.test"
local weft = require "support.weft"

local node, script, entity = graph.node, graph.script, graph.entity
local PERIODS = { 0.125, 0.11, 1 / 7, 0.02, 0.0125, 0.001 }
local TICKS = 400

local function ticks_of(output)
  local ticks = {}
  for tick in output:gmatch("%[(%d+)%]") do ticks[#ticks + 1] = tonumber(tick) end
  return ticks
end

-- `level_for(seconds)` logs each time. `first` is how many periods come before the first.
local function keeps_time(level_for, first, periods)
  for _, seconds in ipairs(periods or PERIODS) do
    local ticks = ticks_of(weft.run(level_for(seconds), "--ticks " .. TICKS):succeeds().stdout)
    test.check(#ticks >= (TICKS - 1) / 60 // seconds - first,
      ("%g s: only %d"):format(seconds, #ticks))
    for i, tick in ipairs(ticks) do
      local exact = (i - 1 + first) * seconds * 60
      if exact > 0 then exact = math.max(exact, 1) end
      test.check(math.abs(tick - exact) < 0.500001,
        ("%g s: time %d is on tick %d, and not near %g"):format(seconds, i, tick, exact))
    end
  end
end

local SHOT = { templates = { shot = { scripts = { script("born") } } } }

test.case("480 times 0.125 s is 60 s", function()
  weft.run(script("n>say", {
    n = node("timer", { seconds = 0.125, times = 480 }), say = graph.show("time()"),
  })):logs("[3600] 60")
end)

test.case("a timer does not drift", function()
  keeps_time(function(seconds)
    return script("n>tick:tick", { n = node("timer", { seconds = seconds }) })
  end, 1)
end)

test.case("a wave does not drift", function()
  keeps_time(function(seconds)
    local wave = node("spawn_wave", { template = "shot", count = 10000, spacing = seconds })
    return graph.level({ entity("it", script("n", { n = wave })) }, SHOT)
  end, 0)
end)

local function spawner(fields, scripts)
  fields.template = "shot"
  return graph.level({ entity("it", scripts or {}, { components = { spawner = fields } }) }, SHOT)
end

test.case("a spawner does not drift, nor lose the remainder of its delay", function()
  keeps_time(function(seconds) return spawner { interval = seconds } end, 0)
  keeps_time(function(seconds) return spawner { interval = seconds, delay = 2 * seconds } end, 2)
end)

test.case("a spawner whose interval is cut does not spawn a burst", function()
  local cut = script("w>n", { w = graph.wait(100), n = node("cut") })
  weft.run(weft.game(spawner({ interval = 10 }, cut), { ["nodes/cut.lua"] = [[
    weft.node { name = "cut", run = function(ctx) ctx.self.spawner.interval = 0.1 end }]] }),
    "--ticks 110"):logs("[0] born", "[100] born", "[106] born")
end)

test.case("a period of 0 is once a tick, and none is above 1,000 times a tick", function()
  weft.run(spawner { interval = 0, delay = 0.125, count = 3 }, "--ticks 20")
    :logs("[8] born", "[9] born", "[10] born")
  weft.run(script("n>tick:tick", { n = node("timer", { seconds = 0, times = 2 }) }))
    :logs("[1] tick", "[2] tick")
  for _, level in ipairs {
    script("n>tick:tick", { n = node("timer", { seconds = 1e-300 }) }),
    spawner { interval = 1e-300 },
  } do
    local _, count = weft.run(level, "--ticks 3"):succeeds().stdout:gsub("%[2%]", "")
    test.check(math.abs(count - 1000) <= 1, count .. " in a tick")
  end
end)

test.case("repeated damage does not drift", function()
  keeps_time(function(seconds)
    return graph.level {
      entity("lava", {}, { components = {
        body = { type = "static", sensor = true }, damage = { interval = seconds } } }),
      entity("hero", script("hurt", {}, { on = { "damaged" } }),
        { components = { body = { type = "kinematic" }, health = { max = 1e6 } } }),
    }
  end, 0)
end)

-- Logs each time that a number of the entity's goes up by one. A script sees that a tick later.
local function counter(components, field)
  return weft.game(graph.level { entity("it", script("n", { n = node("follow") }),
    { components = components }) }, { ["nodes/follow.lua"] = ([[
    weft.node { name = "follow", waits = true, run = function(ctx)
      for count = 1, math.huge do
        ctx:wait_until(function() return ctx.self.%s >= count end)
        ctx:log(count)
      end
    end }]]):format(field) })
end

local SLOW = { 0.125, 0.11, 1 / 7, 0.02 }

test.case("the frames of a sprite and the particles of an emitter do not drift", function()
  keeps_time(function(seconds)
    return counter({ sprite = { last_frame = 9999, fps = 1 / seconds } }, "sprite.frame")
  end, 1, SLOW)
  keeps_time(function(seconds)
    return counter({ particles = { life = 99, rate = 1 / seconds } }, "particles.count")
  end, 1, SLOW)
end)

test.case("a fast emitter makes just its rate in a second", function()
  weft.run(graph.level { entity("it", script("w>say", {
    w = graph.wait(60), say = graph.show("self.particles.count"),
  }), { components = { particles = { life = 99, rate = 1000 } } }) }, "--ticks 61")
    :logs("[60] 1000")
end)

test.case("animations that are played one after another do not drift", function()
  local ticks = ticks_of(weft.run(graph.level { entity("it", script("s>n>done>n", {
    s = graph.null(), n = node("play_animation", { last_frame = 2, fps = 8 }),
  }), { components = { sprite = { fps = 1 } } }) }, "--ticks 1000"):succeeds().stdout)
  test.equal(ticks[41] - ticks[1], 900)
end)
