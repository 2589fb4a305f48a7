-- A sensor's events of one tick travel together, and are dropped if unheard. That must not show.
local graph = require "support.graph"
local json = require "support.json"
local test = require "support.test"
local weft = require "support.weft"
local script, node = graph.script, graph.node

local function sensor(name, scripts)
  return graph.entity(name, scripts,
    { components = { body = { type = "kinematic", sensor = true } } })
end

local function say_who(more) return script("say", { say = graph.show "initiator.name" }, more) end

test.case("a listener hears each visitor of a pile, in the order of spawning", function()
  weft.run(graph.level {
    sensor "a", sensor("b", say_who { on = { "enter" } }), sensor "c", sensor "d",
  }, "--ticks 2"):logs("[0] a", "[0] c", "[0] d")
end)

test.case("a wait that one sensor's event begins hears the next sensor's", function()
  local listen = script("start>wait>count>wait", {
    start = graph.null(),
    wait = node("wait_event", { event = "enter" }, { target = "c" }),
    count = graph.log("heard"),
  }, { on = { "enter" }, retrigger = "ignore" })
  weft.run(graph.level { sensor "a", sensor("b", listen), sensor "c", sensor "d" }, "--ticks 2")
    :logs("[0] heard", "[0] heard", "[0] heard")
end)

test.case("a sensor that nobody listened to has its occupants, and gives their exits", function()
  local late = script("nap>tell>away tell>wait>heard>wait", {
    nap = graph.wait(2),
    tell = graph.show "b.body.occupant.name + b.body.occupants",
    away = node("move_by", { offset = { 500, 0 }, seconds = 0.01 }, { target = "b" }),
    wait = node("wait_event", { event = "exit" }, { target = "b" }),
  })
  local all = { sensor "a", sensor "b", sensor "c", sensor "d", graph.entity("late", late) }
  weft.run(graph.level(all), "--ticks 5"):logs("[2] a3", "[2] heard", "[2] heard", "[2] heard")
end)

test.case("a component's handler hears each visitor of a pile", function()
  local b = sensor "b"
  b.components.teller = json.object {}
  weft.run(weft.game {
    ["levels/main.json"] = graph.level { sensor "a", b, sensor "c", sensor "d" },
    ["nodes/teller.lua"] = [[weft.component { name = "teller",
      on = { enter = function(_, event) weft.log(event.initiator.name) end } }]],
  }, "--ticks 2"):logs("[0] a", "[0] c", "[0] d")
end)
