-- Animation, particles and hiding, as scripts see them with no window.
local graph = require "support.graph"
local nodes = require "support.nodes"
local probes = require "support.probes"
local test = require "support.test"

local at, node, try = nodes.at, graph.node, nodes.try

local function with(components, more) return { it = at(0, 0, components, more) } end

-- Logs what Lua gives on each of the first ticks, as one line.
local function watch(code, ticks, components, before)
  return nodes.play(probes.director(([[
    %s
    local seen = {}
    for i = 1, %d do seen[i] = %s ctx:wait(0) end
    ctx:log(table.concat(seen, " "))]]):format(before or "", ticks, code)), with(components))
end

test.case("a sprite's frames loop, run backwards, or stop at the last", function()
  local function frames(sprite) return watch("target.sprite.frame", 8, { sprite = sprite }) end
  frames { first_frame = 2, last_frame = 4, fps = 30 }:logs("[8] 2 2 3 3 4 4 2 2")
  frames { first_frame = 2, last_frame = 0, frame = 2, fps = 60 }:logs("[8] 2 1 0 2 1 0 2 1")
  frames { last_frame = 2, fps = 60, loop = false }:logs("[8] 0 1 2 2 2 2 2 2")
  frames { last_frame = 4, fps = 120 }:logs("[8] 0 2 4 1 3 0 2 4")
  frames { last_frame = 4, playing = false }:logs("[8] 0 0 0 0 0 0 0 0")
  frames { frame = 7, fps = 60 }:logs("[8] 7 7 7 7 7 7 7 7")
end)

test.case("an animation stands still while disabled, and plays again from its start", function()
  watch([[target.sprite.frame
    target.enabled = i ~= 2
    if i == 6 then target.sprite.playing = true end]], 9,
    { sprite = { last_frame = 2, fps = 60, loop = false } }):logs("[9] 0 1 1 2 2 2 1 2 2")
end)

test.case("play_animation waits for the end of its last frame", function()
  local sprite = { sprite = { frame = 9 } }
  try(node("play_animation", { first_frame = 4, last_frame = 7 }),
    "self.sprite.frame + ' ' + self.sprite.playing", with(sprite)):logs("[23] true 7 false")
  try(node("play_animation", { first_frame = 3, last_frame = 3 }), "self.sprite.frame",
    with(sprite)):logs("[5] true 3")
  try(node("play_animation", { last_frame = 3, loop = true }), "self.sprite.frame", with(sprite))
    :logs("[0] true 0")
end)

test.case("a loop that is asked for on each tick is not restarted", function()
  watch("target.sprite.frame target.sprite:play_animation(1, 3, 60, true)", 6,
    { sprite = { frame = 0 } }):logs("[6] 0 2 3 1 2 3")
end)

test.case("an animation that is replaced ends false, and one that is cancelled stops", function()
  local long = node("play_animation", { last_frame = 50, fps = 60 })
  nodes.play(graph.script(nodes.RESULT .. "pause>other>done", {
    n = long, pause = graph.wait(3), other = node("play_animation", { last_frame = 0, fps = 30 }),
  }), with { sprite = { frame = 0 } }):logs("[3] false", "[4] done")
  nodes.play(graph.script("go>n>either go>pause>either>later>say", {
    go = graph.null(), n = long, pause = graph.wait(3), either = node("first"),
    later = graph.wait(5), say = graph.show("self.sprite.frame"),
  }), with { sprite = { frame = 0 } }):logs("[8] 3")
end)

test.case("particles come at their rate and in bursts, and last their life", function()
  local function counts(particles, before)
    particles.variation, particles.life = 0, 0.05
    return watch("target.particles.count", 8, { particles = particles }, before)
  end
  counts { rate = 30 }:logs("[8] 0 0 1 1 2 2 2 2")
  counts { rate = 30, emitting = false, burst = 5 }:logs("[8] 5 5 5 5 0 0 0 0")
  counts({ rate = 60 }, "target.enabled = false target.particles:emit(2)")
    :logs("[8] 2 2 2 2 0 0 0 0")
  try(node("emit_particles", { count = 7 }), "self.particles.count",
    with { particles = { burst = 1 } }):logs("[0] true 8")
end)

test.case("past the limit of particles, no more appear", function()
  try(node("emit_particles", { count = 200000 }), "self.particles.count",
    with { particles = { burst = 9, life = 0 } }):logs("[0] true 200000")
end)

test.case("decoration neither draws the game's random numbers nor keeps a run going", function()
  local function roll(components)
    local script = graph.script("shake>pause>say",
      { shake = node("shake", { seconds = 1e9 }), pause = graph.wait(9),
        say = graph.show("random()") })
    return probes.run(graph.level { graph.entity("it", script, at(0, 0, components)) })
      :succeeds().stdout
  end
  test.contains(roll {}, "[9] 0.")
  test.equal(roll { particles = { rate = 600 }, sprite = { last_frame = 3 }, camera = { lag = 9 } },
    roll {})
end)

test.case("hide reaches all that an entity draws, and its children if asked", function()
  local function hidden(settings)
    local extra = with { shape = { layer = 1 }, line = { width = 1 }, particles = { rate = 1 } }
    extra.others = { graph.entity("child", nil, at(0, 0, { shape = { layer = 1 } },
      { parent = "it" })) }
    return try(node("hide", settings), "self.shape.visible + ' ' + self.line.visible + ' ' + "
      .. "self.particles.visible + ' ' + child.shape.visible", extra)
  end
  hidden():logs("[0] true false false false true")
  hidden { children = true }:logs("[0] true false false false false")
end)

test.case("a shape or a background that makes no sense is refused", function()
  local function polygon(count)
    local points = {}
    for i = 1, count do points[i] = { i, i * i } end
    return probes.check(graph.level {
      graph.entity("hill", nil, at(0, 0, { shape = { type = "polygon", points = points } })) })
  end
  polygon(1000):succeeds()
  polygon(1001):fails('entity "hill"', "limit of 1000")
  polygon(2):fails('entity "hill"', "at least 3")
  probes.check(graph.level({}, { settings = { background = "blue" } })):fails("color")
end)
