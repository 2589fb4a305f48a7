-- What holds for every built-in node.
local graph = require "support.graph"
local nodes = require "support.nodes"
local probes = require "support.probes"
local test = require "support.test"

local PLACE, TAG, TEMPLATE = { 5, 5 }, { tag = "t" }, { template = "shot" }

-- Settings that work on the entity of `extra`. These nodes allocate nothing once warmed up.
local FRUGAL = {
  activate = {}, add_tag = TAG, animate = { field = "sprite.layer", to = 3, seconds = 0 },
  assert = { condition = "true" }, call_function = { ["function"] = "health.heal" }, chance = {},
  change_settings = { components = { sprite = { layer = 2 } } }, chase = { quarry = "other" },
  cooldown = {}, counter = {}, cycle = {}, damage = { amount = 0 }, deactivate = {}, detach = {},
  disable = {}, enable = {}, find_nearest = {}, fire_projectile = TEMPLATE, flip_flop = {},
  follow_path = { points = { PLACE } }, gate = {}, get_variable = { name = "v" }, heal = {},
  hide = {}, impulse = { impulse = PLACE }, jump = {}, line_of_sight = { to = "other" },
  move_by = { offset = PLACE, seconds = 0.01 }, move_to = { to = PLACE }, once = {},
  oscillate = { seconds = 0.01, times = 1 }, play_sound = { file = "beep.wav" },
  point_at = { at = PLACE }, remove_component = { component = "mover" }, remove_tag = TAG,
  ["repeat"] = {}, rotate = { angle = 1 }, send = { event = "ping" }, sequence = {},
  set_variable = { name = "v", value = 1 }, set_velocity = { velocity = PLACE }, show = {},
  spawn = TEMPLATE, spawn_wave = { template = "shot", spacing = 0 }, spin = { seconds = 0.01 },
  stop_moving = {}, switch = { value = "v" }, teleport = { to = PLACE },
  timer = { seconds = 0, times = 1 }, wait_action = { timeout = 0.01 },
  wait_event = { event = "ping", timeout = 0.01 }, wait_random = { max = 0 }, which_event = {},
  attach = { to = "other" }, focus = {}, set_text = { text = "hi" },
  play_music = { file = "beep.wav" }, set_volume = {}, stop_music = {}, stop_sound = {},
  play_animation = { last_frame = 1, fps = 60 }, emit_particles = {}, shake = {}, snap_camera = {},
  broadcast = { event = "ping" }, for_each = TAG, wait_until_dead = {},
}

local OTHERS = {
  add_component = { component = "mover" }, all_of = {},
  call = { graph = "graphs/g.json" }, change_level = { level = "level.json" },
  destroy = {}, finish = {}, load_game = {}, quit = {}, restart = {},
  save_game = {}, stop_script = {}, wait_until = { condition = "true" },
  push_screen = { level = "level.json" }, replace_screen = { level = "level.json" },
  pop_screen = {}, save_state = {}, load_state = {}, forget_level = { level = "level.json" },
}

local function extra()
  return {
    it = nodes.at(0, 0, {
      sprite = { layer = 1 }, health = { max = 9 }, body = { mass = 1 }, character = { speed = 1 },
      particles = { life = 0.1 }, camera = { zoom = 2 },
    }),
    others = { graph.entity("other") },
    level = { templates = { shot = { components = {
      body = { sensor = true }, lifetime = { seconds = 0.01 } } } } },
    files = { ["beep.wav"] = "", ["graphs/g.json"] = { format = 1 } },
  }
end

local function sorted_types(...)
  local types = {}
  for _, set in ipairs { ... } do
    for type in pairs(set) do types[#types + 1] = type end
  end
  table.sort(types)
  return types
end

local function variables()
  return { variables = { graph.variable("v", "integer", 0, "controller"),
    graph.variable("nobody", "entity") } }
end

test.case("a node whose target is missing ends false, and does nothing", function()
  local all, chain, lines = {}, {}, {}
  for i, type in ipairs(sorted_types(FRUGAL, OTHERS)) do
    all["n_" .. type] = graph.node(type, FRUGAL[type] or OTHERS[type], { target = "nobody" })
    chain[i], lines[i] = ("n_%s>%s?false"):format(type, type), "[0] " .. type
  end
  nodes.play(graph.script(table.concat(chain, ">"), all, variables()), extra())
    :logs(table.unpack(lines))
end)

-- Logs the change in Lua's memory over 100 ticks, in bytes.
local METER = [[
  ctx:wait(0.5) collectgarbage() ctx:wait(0.5)
  local before = collectgarbage("count")
  ctx:wait(100 / 60)
  ctx:log(math.tointeger((collectgarbage("count") - before) * 1024))
]]

local function bytes_allocated(type, settings)
  local more = variables()
  more.on, more.retrigger = { "tick" }, "ignore"
  local output = nodes.play({ graph.script("n", { n = graph.node(type, settings) }, more),
    probes.director(METER, { name = "meter" }) }, extra()):succeeds().stdout
  return tonumber(output:match("^%[160%] (%S+)"))
end

test.case("the common nodes make no garbage", function()
  test.check(bytes_allocated("wait_until", OTHERS.wait_until) > 0, "the meter should see garbage")
  local wasteful = {}
  for _, type in ipairs(sorted_types(FRUGAL)) do
    if bytes_allocated(type, FRUGAL[type]) ~= 0 then wasteful[#wasteful + 1] = type end
  end
  test.equal(table.concat(wasteful, " "), "")
end)

test.case("a vector, point or color that is not kept makes no garbage", function()
  local function point(text) return { to = graph.expr(text) } end
  for number, row in ipairs {
    { "teleport", point "point((self.x + 1) % 50, self.y)" },
    { "teleport", point "v ? other.position : lerp(self.position, other.position, random())" },
    { "teleport", point "-normalize(other.position - self.position) * 3 % 2" },
    { "set_velocity", { velocity = graph.expr "point(direction(self.x)) + self.position" } },
    { "chance", { probability = graph.expr "(self.sprite.tint * color(v, 1, 1)).r" } },
    { "switch", { value = "distance(self, other) < length(vector(self.x, 2))" } },
  } do
    test.equal(bytes_allocated(row[1], row[2]), 0, "the garbage of row " .. number)
  end
end)
