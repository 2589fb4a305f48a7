local sector = require "tests.support.sector"

weft.scenario("shot mines pay a bounty, and some leave fuel", sector.MAZE, function(t)
  local ship = sector.without(t, "enemy", "fuel")
  t:hold("fire")
  for _ = 1, 12 do
    local mine = weft.spawn("mine", { at = { 0, -80 } })
    t:wait_until(function() return not mine:alive() end, 20)
  end
  t:equal(weft.var("score"), 12 * 25)
  t:check(weft.count("fuel") > 0 and weft.count("fuel") < 12)
  t:equal(ship.health.current, 5)
end)

weft.scenario("five mines wreck the ship", sector.MAZE, function(t)
  local ship = sector.without(t, "enemy")
  for hull = 4, 0, -1 do
    weft.spawn("mine", { at = ship.position + weft.vector(20, 0) })
    t:step(5)
    t:equal({ ship.health.current, weft.count("mine") }, { hull, 0 })
  end
  sector.wait_for_screen(t, "lost")
  t:equal(weft.find("banner").label.text, "Your ship broke up.")
  t:click("Title screen")
  sector.wait_for_screen(t, "title")
  t:check(not weft.find("record").label.visible, "a score of 0 is no record")
end)

weft.scenario("a sentry fires only at what it can see", sector.MAZE, function(t)
  local ship = sector.without(t, "enemy", "wall")
  local wall = weft.spawn("wall", { at = { 0, -120 } })
  weft.spawn("sentry", { at = { 0, -240 } })
  t:step(180)
  t:not_played("bolt.wav")
  wall:destroy()
  t:wait_until(function() return ship.health.current == 3 end, 300)
  ship.health:damage(3)
  t:wait_until(function() return not ship.enabled and weft.count("bolt") == 0 end)
  for _ = 1, 120 do
    t:step()
    t:equal(weft.count("bolt"), 0, "it leaves a wreck alone")
  end
end)

weft.scenario("a hunter finds its way round the walls to the ship", sector.MAZE, function(t)
  weft.set_var("sector", 2)
  local ship = sector.without(t, "mine", "sentry")
  local hunter = weft.tagged("hunter")[1]
  t:wait_until(function()
    if not hunter:alive() then return true end
    for _, touched in ipairs(weft.overlapping(hunter, 10)) do
      t:check(not touched:has_tag("wall"), "it keeps clear of the walls")
    end
    return false
  end, 3600)
  t:equal(ship.health.current, 4)
  t:played("hunter.wav")
end)
