local graph = require "support.graph"
local nodes = require "support.nodes"
local probes = require "support.probes"
local test = require "support.test"
local weft = require "support.weft"

local node, script, entity = graph.node, graph.script, graph.entity
local play, try = nodes.play, nodes.try

local function listener(name, more)
  return entity(name, probes.reporter({ "ping", "activate", "deactivate" },
    "self.name + ' ' + event.name + ' from ' + trigger.name"), more)
end

test.case("send, activate and deactivate reach each entity of a link", function()
  for type, event in pairs { send = "ping", activate = "activate", deactivate = "deactivate" } do
    try(node(type, { event = type == "send" and event or nil }, { target = "both" }), nil,
      { it = { links = { both = { "a", "b" } } }, others = { listener("a"), listener("b") } })
      :logs("[0] true", "[0] a " .. event .. " from it", "[0] b " .. event .. " from it")
  end
end)

test.case("broadcast reaches a tag, and is false if nobody has it", function()
  local extra = { store = "integer", others = { listener("a"), listener("b", { tags = { "t" } }) } }
  try(node("broadcast", { event = "ping", tag = "t" }), "v", extra)
    :logs("[0] true 1", "[0] b ping from it")
  try(node("broadcast", { event = "ping", tag = "u" }), "v", extra):logs("[0] false 0")
end)

test.case("which_event ends by the event's name, or by default", function()
  play(script("n>born:spawn n>other:default", { n = node("which_event") },
    { on = { "spawn", "tick" } }), { ticks = 1 }):logs("[0] born", "[0] other")
end)

test.case("wait_event gives the value, or times out", function()
  local extra = { store = "integer", others = {
    entity("a", probes.director("ctx:wait(0.1) weft.find('it'):send('ping', 7)")) } }
  try(node("wait_event", { event = "ping" }), "v", extra):logs("[6] true 7")
  try(node("wait_event", { event = "ping", timeout = 0.05 }), "v", extra):logs("[3] false 0")
end)

test.case("wait_until ends when its condition holds, or times out", function()
  local extra = { others = { entity("a", probes.director("ctx:wait(0.1) target.x = 5")) } }
  try(node("wait_until", { condition = "a.x == 0" }), nil, extra):logs("[0] true")
  try(node("wait_until", { condition = "a.x == 5" }), nil, extra):logs("[6] true")
  try(node("wait_until", { condition = "a.x == 5", timeout = 0.05 }), nil, extra):logs("[3] false")
end)

test.case("wait_action hears only its action, and others do not delay its timeout", function()
  weft.test(weft.game(script("down>pressed?true down>late?false up>released", {
    down = node("wait_action", { action = "use", timeout = 0.1 }),
    up = node("wait_action", { action = "use", on = "release" }),
  }), { ["tests/t.lua"] = [[
    weft.scenario("use", function(t)
      t:step(2) t:press("use") t:step(9)
      t:equal({ t:log() }, { { "pressed", "released" }, { 2, 3 } })
    end)
    weft.scenario("jump", function(t)
      t:step(2) t:press("jump") t:step(9)
      t:equal({ t:log() }, { { "late" }, { 6 } })
    end)
  ]] })):shows("2 passed, 0 failed")
end)
