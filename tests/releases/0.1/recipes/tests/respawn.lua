local LEVEL = { level = "levels/respawn.json" }

local function die(t, direction)
  local player = weft.find("player")
  t:hold(direction)
  t:wait_until(function() return player.health.current == 0 end)
  t:release(direction)
  return player
end

local function returns_to(t, x)
  local player = weft.find("player")
  t:step(61)
  t:equal({ player.x, player.enabled, player.health.current }, { x, true, 3 })
end

weft.scenario("respawn: before any flag, the player returns to the start", LEVEL, function(t)
  die(t, "left")
  returns_to(t, 0)
end)

weft.scenario("respawn: the player returns to the flag, each time", LEVEL, function(t)
  for _, direction in ipairs { "right", "right", "left" } do
    die(t, direction)
    returns_to(t, 100)
  end
end)

weft.scenario("respawn: the dead cannot walk", LEVEL, function(t)
  local player = die(t, "left")
  local x = player.x
  t:hold("right")
  t:step(55)
  t:equal({ player.x, player.health.current }, { x, 0 })
end)
