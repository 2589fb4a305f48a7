local sector = require "tests.support.sector"

weft.scenario("thrust costs fuel, and the ship coasts on until it brakes", sector.MAZE, function(t)
  local ship = sector.without(t, "enemy", "wall", "fuel")
  t:hold("thrust")
  t:step(30)
  t:near(ship.fuel, 98, 0.1)
  t:check(ship:resolve("exhaust")[1].particles.emitting)
  t:played("thrust.wav")
  t:release("thrust")
  t:step(30)
  t:check(not ship:resolve("exhaust")[1].particles.emitting)
  t:near(ship.body.vy, -86, 3)
  t:hold("brake")
  t:step(45)
  t:check(sector.speed(ship) < 5)
end)

weft.scenario("the view lags behind a turn, and the map stays upright", sector.MAZE, function(t)
  local ship, view = sector.without(t, "enemy"), weft.find("view")
  t:axis("x", 1)
  t:step(30)
  t:check(ship.angle + 90 - view.angle > 20, "the view lags")
  t:axis("x", 0)
  t:step(120)
  t:check(view.angle > 60)
  t:near(view.angle, ship.angle + 90, 0.1)
  t:near(weft.world_to_screen(ship), weft.point(480, 360), 0.5)
  t:equal(weft.find("map").angle, 0)
end)

weft.scenario("the map scrolls with the ship, as far as the maze's edge", sector.MAZE, function(t)
  weft.set_var("sector", 3)
  local ship, map = sector.without(t, "enemy"), weft.find("map")
  ship.x = 240
  t:step()
  t:near(map.x, 240)
  ship.x = 960
  t:step()
  t:near(map.camera:world_to_screen({ 1080, 0 }).x, 944, 4)
end)

weft.scenario("a nudge against a wall is free, and a crash is not", sector.MAZE, function(t)
  local ship = sector.without(t, "enemy")
  for _, case in ipairs { { speed = 200, hull = 5 }, { speed = 400, hull = 4 } } do
    ship.transform:teleport { 0, -320 }
    ship.body.vy = -case.speed
    t:step(20)
    t:check(ship.body.vy > 0, "it bounces")
    t:equal(ship.health.current, case.hull)
  end
  t:played("bump.wav")
  t:step(60)
  t:equal(ship.sprite.tint, weft.color(1, 1, 1))
end)

weft.scenario("a fuel cell saves a ship that has run dry", sector.MAZE, function(t)
  local ship = sector.without(t, "enemy")
  ship.fuel = 0
  t:hold("thrust")
  t:step(120)
  t:equal(sector.speed(ship), 0)
  t:played("warning.wav")
  t:release("thrust")
  ship.position = weft.tagged("fuel")[1].position
  t:step(300)
  t:near(ship.fuel, 33, 0.1)
  t:check(ship.enabled)
end)

weft.scenario("with no fuel the ship is lost, and can try again", sector.MAZE, function(t)
  weft.set_var("sector", 2)
  weft.set_var("score", 700)
  sector.without(t, "enemy").fuel = 0.5
  sector.wait_for_screen(t, "lost")
  t:equal(weft.find("banner").label.text, "You ran out of fuel.")
  t:press("confirm")
  sector.wait_for_screen(t, "maze")
  t:equal({ weft.var("sector"), weft.var("score"), weft.var("best") }, { 2, 0, 700 })
  t:near(weft.find("ship").fuel, 100, 0.1)
end)
