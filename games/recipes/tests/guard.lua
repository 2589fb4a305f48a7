local LEVEL = { level = "levels/guard.json" }

local function await(t, state)
  t:wait_until(function() return weft.state(weft.find("guard")) == state end)
end

-- Walks up until the guard gives chase.
local function provoke(t)
  t:step(180)
  t:hold("up")
  await(t, "chase")
  t:release("up")
end

weft.scenario("guard: it goes round its route while the player keeps away", LEVEL, function(t)
  local guard = weft.find("guard")
  for _, corner in ipairs { { 660, 120 }, { 660, 240 }, { 300, 240 }, { 300, 120 } } do
    t:wait_until(function() return weft.distance(guard, weft.point(table.unpack(corner))) < 2 end)
  end
  t:not_ran("decide")
end)

weft.scenario("guard: it beats a player who stands still, and patrols again", LEVEL, function(t)
  local health = weft.find("player").health
  provoke(t)
  await(t, "attack")
  for left = 4, 0, -1 do
    t:equal(health.current, left)
    t:step(30)
  end
  await(t, "patrol")
  t:equal(weft.find("score").label.text, "You are beaten.")
end)

weft.scenario("guard: it gives up on a player who gets away", LEVEL, function(t)
  provoke(t)
  t:hold("left")
  await(t, "patrol")
  t:equal(weft.find("player").health.current, 5)
end)

weft.scenario("guard: it flees from a player who fights back", LEVEL, function(t)
  local guard, player = weft.find("guard"), weft.find("player")
  provoke(t)
  t:wait_until(function()
    local way = weft.normalize(guard.position - player.position)
    t:axis("x", way.x)
    t:axis("y", way.y)
    return weft.state(guard) == "flee"
  end)
  t:axis("x", 0)
  t:axis("y", 0)
  local left = player.health.current
  await(t, "patrol")
  t:check(left > 0 and weft.distance(guard, player) > 200)
  await(t, "flee")
  t:equal(player.health.current, left)
end)
