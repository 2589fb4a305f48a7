local monkey = require "tests.support.monkey"
local pilot = require "tests.support.pilot"
local range = require "tests.support.range"

weft.scenario("a pilot wins from the title, by input alone", { seed = 7 }, function(t)
  t:step(2)
  t:press("confirm")
  t:step(3)
  local waves, coasts, planner = {}, {}, nil
  while range.top_screen() == "levels/stage.json" do
    if weft.count("wave") > 0 and not (planner and planner:alive()) then
      local stage = weft.var("stage")
      planner = weft.find("planner")
      waves[stage], coasts[stage] = weft.count("wave"), weft.tagged("terrain")[1].shape.points
    end
    t:check(t:tick() < 20000, "the pilot is stuck")
    pilot.fly(t)
  end
  t:equal(weft.find("heading").label.text, "The coast is clear")
  t:check(waves[1] < waves[2] and waves[2] < waves[3], "each stage has more waves")
  t:check(#coasts[1] ~= #coasts[2], "each stage has its own coast")
  t:played("win.wav")
end)

range.scenario("a lost game sets the high score, and a worse one leaves it", function(t, ship)
  weft.set_var("score", 1234)
  ship.health.current = 1
  range.shoot_at(ship)
  t:wait_until(function() return range.top_screen() == "levels/result.json" end, 120)
  t:step(2)
  t:equal(weft.find("heading").label.text, "Shot down")
  t:equal(weft.var("high_score"), 1234)
  weft.set_var("score", 0)
  t:click("Title")
  t:step(4)
  t:equal(weft.level(), "levels/title.json")
  t:equal({ weft.var("high_score"), weft.var("score") }, { 1234, 0 })
  t:click("Quit")
  t:step(2)
  local ended = t:tick()
  t:step(5)
  t:equal(t:tick(), ended)
end)

for slot, where in pairs { [""] = "the kept variables", best = "a save" } do
  weft.scenario("the high score comes from " .. where, function(t)
    t:set_save(slot, '{ "format": 1, "variables": { "high_score": 900 } }')
    t:step(2)
    t:equal(weft.var("high_score"), 900)
  end)
end

range.scenario("the pause menu stops the game, and tweaks its balance", function(t, ship)
  local function press(action)
    t:press(action)
    t:step(3)
  end
  press("pause")
  t:click("Balance")
  t:step(3)
  t:slide("cruise_speed", 200)
  t:step(3)
  press("pause")
  t:equal(range.top_screen(), "levels/pause.json")
  t:equal(ship.x, 120)
  t:click("Resume")
  t:step(5)
  t:equal(ship.body.vx, 200)
  press("pause")
  press("pause")
  t:equal(#weft.screens(), 1)
end)

range.scenario("the ship banks as it steers, and the Balance menu turns the sun", function(t)
  local model, sun = range.part("hull").model, weft.find("sun")
  t:hold("up")
  t:step(30)
  t:near(model.roll, -40, 1)
  t:release("up")
  t:step(40)
  t:near(model.roll, 0, 1)
  t:press("pause")
  t:step(3)
  t:click("Balance")
  t:step(3)
  t:slide("sun_direction", 90)
  t:step(3)
  t:equal(sun.light.direction, 90)
end)

range.scenario("the camera follows the ship, which keeps to the stage", function(t, ship)
  t:hold("up")
  t:hold("right")
  t:step(120)
  t:near(ship.y, -310, 1)
  local seen = weft.world_to_screen(ship)
  t:check(weft.camera().x > 650 and seen.x < 480 and seen.y > 0 and seen.y < 100)
end)

weft.scenario("random input breaks nothing", { level = "levels/stage.json", seed = 3 }, function(t)
  monkey(t, 1200)
  t:equal(t:tick(), 1200)
  for _, sound in ipairs { "slug", "bomb", "beam", "roll", "shot" } do t:played(sound .. ".wav") end
end)
