-- Sets a sector up for one rule at a time.
local sector = { MAZE = { level = "levels/maze.json" } }

-- Builds the maze, and destroys all that has one of the tags. Gives the ship.
function sector.without(t, ...)
  t:step(2)
  for _, tag in ipairs { ... } do
    for _, entity in ipairs(weft.tagged(tag)) do entity:destroy() end
  end
  t:step()
  return weft.find("ship")
end

function sector.wait_for_screen(t, name)
  t:wait_until(function()
    local screens = weft.screens()
    return screens[#screens] == "levels/" .. name .. ".json"
  end)
  t:step(2)
end

function sector.speed(entity) return weft.length(weft.vector(entity.body.vx, entity.body.vy)) end

return sector
