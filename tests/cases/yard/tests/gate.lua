weft.scenario("the gate opens", { level = "levels/yard.json", seed = 1 }, function(t)
  weft.find("gate"):send("activate")
  t:step(60) -- ticks
  t:logged("door 1") -- some line so far contains this; also not_logged
  t:hold("right") -- an action; also release, and press (one tick)
  t:wait_until(function() return weft.find("hero").x > 400 end, 300)
  t:equal(weft.find("gate"):var("opened"), 1) -- actual, expected; also t:near
end)
