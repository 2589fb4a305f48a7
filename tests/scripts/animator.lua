-- The clips that an animator picks.
local graph = require "support.graph"
local nodes = require "support.nodes"
local probes = require "support.probes"
local resuming = require "support.resuming"
local test = require "support.test"

local at, node = nodes.at, graph.node

local function sprite(names)
  local clips = {}
  for name in names:gmatch("[^,]+") do clips[name] = { last_frame = 1, fps = 30 } end
  return { animations = clips }
end

local FOUR_WAYS = "idle_down,idle_up,idle_side,run_down,run_up,run_side,attack_down,attack_right"

-- Runs Lua, in which `pass(ticks)` waits. Logs each clip that shows, with a "<" if it is mirrored.
local function shown(code, components, extra)
  extra = extra or {}
  components.animator = components.animator or { active = true }
  extra.it = at(0, 0, components)
  return nodes.play(probes.director(([[
    local seen = {}
    local function pass(ticks)
      for _ = 1, ticks do
        ctx:wait(0)
        local now = target.sprite.animation .. (target.sprite.flip_x and "<" or "")
        if not target.sprite.playing then now = now .. "." end
        if now ~= seen[#seen] then seen[#seen + 1] = now end
      end
    end
    local function steer(x, y) target.mover.direction = { x, y } pass(2) end
    pass(1) %s
    ctx:log(table.concat(seen, " "))]]):format(code)), extra):succeeds().stdout:match("%] (.*)\n")
end

local function walker(names) return { sprite = sprite(names), mover = { player = false } } end

test.case("four directions, with one side mirrored", function()
  local round = "steer(1, 0) steer(0, -1) steer(0, 0) steer(-1, 0) steer(0, 0) steer(0, 1)"
  test.equal(shown(round, walker(FOUR_WAYS)),
    "idle_down run_side run_up idle_up run_side< idle_side< run_down")
  test.equal(shown(round, walker("Walk Down,Walk Up,Walk Left")),
    "Walk Down. Walk Left< Walk Up Walk Up. Walk Left Walk Left. Walk Down")
  test.equal(shown(round, walker("idle,run")), "idle run idle run< idle< run<")
end)

test.case("a diagonal keeps the facing that it has", function()
  test.equal(shown("steer(0, 1) steer(1, 1) steer(1.1, 1) steer(1, 1.1) steer(1, 0) steer(1, 1.1)",
    walker(FOUR_WAYS)), "idle_down run_down run_side")
end)

test.case("it follows motions, but not a teleport or a knock", function()
  test.equal(shown([[
    target.transform:move_by({ -20, 0 }, 200) pass(9)
    target.transform:teleport({ 500, 0 }) pass(2)
    target.transform:knockback({ 0, 0 }) pass(40)]], { sprite = sprite(FOUR_WAYS) }),
    "idle_down run_side< idle_side<")
end)

test.case("a character runs, jumps and falls", function()
  local floor = graph.entity("floor", nil,
    at(0, 26, { body = { type = "static", width = 900, height = 20 } }))
  test.equal(shown("target.character.direction = -1 pass(3) target.character:jump() pass(70)",
    { sprite = sprite("idle,trot,jump,fall"), animator = { run = "trot" }, body = { mass = 1 },
      character = { player = false } },
    { others = { floor }, level = { settings = { gravity = { 0, 900 } } } }),
    "idle trot< jump< fall< trot<")
end)

test.case("a one-shot goes by the facing and takes over, and a loop lasts until it moves",
  function()
  test.equal(shown([[
    target.sprite:play("attack") steer(1, 0) pass(4) steer(0, 0)
    target.animator.facing = { -30, 4 }
    assert(target.animator.facing.x == -1 and target.animator.facing.y == 0)
    target.sprite:play("attack") pass(3)
    target.sprite:play("sleep", true) pass(9) steer(0, -1)]], walker(FOUR_WAYS .. ",sleep")),
    "idle_down attack_down run_side idle_side attack_right< sleep< run_up")
end)

test.case("a save keeps the facing and the clip", function()
  local script = graph.script("left>hit>up", { left = node("move_by", { offset = { -12, 0 } }),
    hit = node("play_animation", { name = "attack" }), up =
      node("move_by", { offset = { 0, -12 } }) })
  local log = resuming.check(graph.level { graph.entity("it", { script, probes.reporter({ "tick" },
    "self.sprite.animation + self.sprite.frame + self.sprite.flip_x + self.animator.facing") },
    at(0, 0, { sprite = sprite(FOUR_WAYS), animator = { active = true } })) }, { 2, 8, 13, 25 }, 30)
  test.contains(log, "attack_right1true(-1, 0, 0)")
  test.contains(log, "idle_up")
end)
