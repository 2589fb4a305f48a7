-- What the scenarios on the empty range share.
local range = {}

-- Declares a scenario with a ship that hovers at (120, 0), and no luck in drops.
function range.scenario(name, body)
  weft.scenario(name, { level = "levels/airspace.json", seed = 1 }, function(t)
    weft.set_var("cruise_speed", 0)
    weft.set_var("drop_chance", 0)
    t:step()
    body(t, weft.find("ship"))
  end)
end

function range.part(name) return weft.find("ship"):resolve(name)[1] end

-- A mob that stays where it is put.
function range.target(template, x, y)
  local values = { flight = "forward 10" }
  local mob = weft.spawn(template, { x = x, y = y or 0, values = values })
  if weft.has_var(mob, "speed") then mob.speed = 0.01 end
  return mob
end

function range.shoot_at(place, speed)
  local body = { vx = -(speed or 300) }
  return weft.spawn("enemy_shot", { x = place.x + 30, y = place.y, components = { body = body } })
end

function range.top_screen() return weft.screens()[#weft.screens()] end

return range
