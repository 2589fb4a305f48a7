local walk = require "tests.support.walk"
local LEVEL = { level = "levels/plates.json" }
local OPEN, SHUT = -164, -100

local function gate_settles(t, y)
  t:step(60)
  t:equal(weft.find("gate").y, y)
end

local function hold_both(t)
  weft.find("crate").x = 150
  walk(t, -100)
end

weft.scenario("plates: the gate is open while both are held", LEVEL, function(t)
  walk(t, 115) -- Pushing the crate.
  gate_settles(t, SHUT)
  walk(t, -100)
  gate_settles(t, OPEN)
  walk(t, 0)
  gate_settles(t, SHUT)
end)

weft.scenario("plates: one after the other is not enough", LEVEL, function(t)
  weft.find("crate"):destroy()
  walk(t, -100)
  gate_settles(t, SHUT)
  walk(t, 150)
  gate_settles(t, SHUT)
end)

weft.scenario("plates: two bodies on one plate are not enough", LEVEL, function(t)
  weft.find("crate").x = -120
  walk(t, -85)
  t:equal(weft.find("west").body.occupants, 2)
  gate_settles(t, SHUT)
end)

weft.scenario("plates: the gate turns back half way", LEVEL, function(t)
  hold_both(t)
  t:check(weft.find("gate").y < SHUT and weft.find("gate").y > OPEN)
  walk(t, 0)
  gate_settles(t, SHUT)
end)

weft.scenario("plates: a destroyed crate holds nothing", LEVEL, function(t)
  hold_both(t)
  gate_settles(t, OPEN)
  weft.find("crate"):destroy()
  gate_settles(t, SHUT)
end)
