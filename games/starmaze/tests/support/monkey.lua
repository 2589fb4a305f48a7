-- Plays at random for some ticks. It never chooses Quit, so that the game goes on.
local ACTIONS = { "left", "right", "thrust", "brake", "fire", "up", "down" }

return function(t, ticks)
  for _ = 1, ticks // 10 do
    local action = ACTIONS[math.random(#ACTIONS)]
    if math.random(2) == 1 then t:hold(action) else t:release(action) end
    if weft.level() == "levels/title.json" then
      t:click("Launch")
    elseif math.random(12) == 1 then
      t:press(math.random(10) == 1 and "pause" or "confirm")
    end
    t:step(10)
  end
end
