local fly = require "tests.support.pilot"
local sector = require "tests.support.sector"

weft.scenario("a pilot gets from the title through all three sectors", { seed = 1 }, function(t)
  t:step(2)
  t:press("confirm")
  for number = 1, 3 do
    t:wait_until(function() return weft.var("sector") == number and weft.count("jewel") > 0 end)
    t:equal(weft.count("jewel"), 2 + 2 * number)
    fly(t)
  end
  sector.wait_for_screen(t, "won")
  t:played("won.wav")
  t:check(weft.var("score") >= 1800)
  t:equal(weft.var("best"), weft.var("score"))
  t:press("confirm")
  sector.wait_for_screen(t, "maze")
  t:equal({ weft.var("sector"), weft.var("score") }, { 1, 0 })
end)

weft.scenario("the last jewel opens the gate, and wakes a hunter", sector.MAZE, function(t)
  local ship, gate = sector.without(t, "enemy"), weft.find("gate")
  for _, jewel in ipairs(weft.tagged("jewel")) do
    ship.position = gate.position
    t:step(3)
    t:check(ship.enabled, "the gate is shut")
    ship.position = jewel.position
    t:step(3)
  end
  t:equal({ weft.var("score"), weft.count("hunter") }, { 400, 1 })
  t:near(weft.direction(select(3, weft.locate(weft.find("compass")))).x,
    weft.normalize(gate.position - ship.position).x)
  ship.position = gate.position
  t:wait_until(function() return weft.var("sector") == 2 end)
  t:equal(weft.var("score"), 400 + 5 * 100)
end)

weft.scenario("the pause menu stops the fuel, and leads out of the game", sector.MAZE, function(t)
  local ship = sector.without(t, "enemy")
  for _, way_back in ipairs { "pause", "confirm" } do
    t:press("pause")
    sector.wait_for_screen(t, "pause")
    local fuel = ship.fuel
    t:step(60)
    t:equal(ship.fuel, fuel)
    t:press(way_back)
    sector.wait_for_screen(t, "maze")
    t:check(ship.fuel < fuel)
  end
  t:press("pause")
  sector.wait_for_screen(t, "pause")
  t:step(10)
  t:click("Title screen")
  sector.wait_for_screen(t, "title")
  t:click("Quit")
  t:step(2)
  local last = t:tick()
  t:step(10)
  t:equal(t:tick(), last)
end)

for slot, where in pairs { [""] = "the kept variables", save = "a save" } do
  weft.scenario("the title shows the best score of " .. where, function(t)
    t:set_save(slot, '{ "format": 1, "variables": { "best": 900 } }')
    t:step(2)
    t:equal(weft.find("record").label.text, "Best  900")
  end)
end
