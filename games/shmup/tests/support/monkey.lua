-- Plays at random, from the game's seed.
local ACTIONS = { "left", "right", "up", "down", "fire", "bomb", "beam", "roll", "reload" }

return function(t, ticks)
  for _ = 1, ticks // 10 do
    -- At the title it only takes off, since moving there would soon reach Quit.
    local at_title = weft.level() == "levels/title.json"
    for _, action in ipairs(ACTIONS) do
      if at_title or math.random(8) == 1 then
        t:release(action)
      elseif math.random(8) == 1 then
        t:hold(action)
      end
    end
    if math.random(10) == 1 then t:press("confirm") end
    if not at_title and math.random(100) == 1 then t:press("pause") end
    t:step(10)
  end
end
