-- Plays at random, from the game's seed.
local ACTIONS = { "left", "right", "up", "down", "fire", "bomb", "beam", "roll", "reload" }

local function mash(t)
  for _, action in ipairs(ACTIONS) do
    if math.random(8) == 1 then
      t:release(action)
    elseif math.random(8) == 1 then
      t:hold(action)
    end
  end
  if math.random(10) == 1 then t:press("confirm") end
  if math.random(100) == 1 then t:press("pause") end
end

return function(t, ticks)
  for _ = 1, ticks // 10 do
    -- At the title it only takes off, since mashing there would soon reach Quit.
    if weft.level() == "levels/title.json" then t:click("Take off") else mash(t) end
    t:step(10)
  end
end
