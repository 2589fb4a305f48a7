local LEVEL = { level = "levels/patrol.json" }

local function walks_its_route(t)
  local guard = weft.find("guard")
  for _, x in ipairs { 0, 200, 0 } do
    t:wait_until(function() return math.abs(guard.x - x) < 1 and guard.y == 0 end)
  end
end

-- Walks up until the guard leaves its route.
local function provoke(t)
  t:step(60)
  t:hold("up")
  t:wait_until(function() return weft.find("guard").y > 0 end)
  t:release("up")
end

weft.scenario("patrol: the guard ignores a distant player", LEVEL, function(t)
  walks_its_route(t)
  t:equal(weft.find("player").health.current, 3)
end)

weft.scenario("patrol: the guard hits a player who stays, once a second", LEVEL, function(t)
  local health = weft.find("player").health
  provoke(t)
  t:wait_until(function() return health.current == 2 end)
  t:step(55)
  t:equal(health.current, 2)
  t:step(10)
  t:equal(health.current, 1)
end)

weft.scenario("patrol: the guard gives up, returns, and can chase again", LEVEL, function(t)
  local player = weft.find("player")
  provoke(t)
  t:hold("down")
  t:step(150)
  t:release("down")
  t:check(weft.find("guard").y > 50, "the guard did not give chase")
  walks_its_route(t)
  t:equal(player.health.current, 3)
  provoke(t)
  t:wait_until(function() return player.health.current == 2 end)
end)

weft.scenario("patrol: the guard returns if the player vanishes", LEVEL, function(t)
  provoke(t)
  t:step(10)
  weft.find("player"):destroy()
  walks_its_route(t)
end)
