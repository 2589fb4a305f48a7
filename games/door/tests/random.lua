local SECONDS = 30
local ACTIONS = { "left", "right", "right", "jump", "jump", "use", "down" }

for seed, name in ipairs { "cellar", "ramparts", "furnace" } do
  local options = { level = "levels/" .. name .. ".json", seed = seed }
  weft.scenario("random input breaks nothing in the " .. name, options, function(t)
    while t:tick() < SECONDS * 60 do
      local action = ACTIONS[math.random(#ACTIONS)]
      if weft.screens()[1] == "levels/title.json" then
        t:click("Play") -- Or it would soon quit.
      elseif math.random(200) == 1 then
        t:press("pause")
      elseif math.random(2) == 1 then
        t:hold(action)
      else
        t:release(action)
      end
      local before = t:tick()
      t:step(6)
      t:equal(t:tick(), before + 6, "the game goes on")
      local player = weft.find("player")
      t:check(not player or player.x > 0 and player.y < 520, "the player is in the level")
    end
  end)
end
