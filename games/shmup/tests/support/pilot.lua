-- A player for scenarios. It reads the world and works the controls, and sets nothing.
local pilot = {}

local SIGHT = 240 -- How far ahead of the ship a bomb lands.

local function hold(t, action, down)
  if down then t:hold(action) else t:release(action) end
end

local function stick(value) return math.max(-1, math.min(1, value)) end

local function nearest_ahead(ship)
  local best, least = nil, 640
  for _, mob in ipairs(weft.tagged("mob")) do
    local ahead = mob.x - ship.x
    local cost = ahead + math.abs(mob.y - ship.y) / 2
    local in_reach = ahead > (mob:has_tag("ground") and 130 or 40)
    if in_reach and cost < least then best, least = mob, cost end
  end
  return best
end

-- Which way to swerve from the most pressing threat, if there is one, and how near that is.
local function danger(ship)
  local way, least = nil, 130
  for _, tag in ipairs { "enemy_shot", "soft", "shielded" } do
    for _, threat in ipairs(weft.tagged(tag)) do
      local gap = weft.distance(ship, threat) - threat.body.radius
      if gap < least then
        local heading, offset = weft.direction(threat.angle), ship.position - threat.position
        local along = offset.x * heading.x + offset.y * heading.y
        local miss = offset - heading * along
        if gap < 30 or along > 0 and weft.length(miss) < 30 then
          way, least = miss.y < 0 and -1 or 1, gap
        end
      end
    end
  end
  return way, least
end

-- Decides once, and flies for a tenth of a second.
function pilot.fly(t)
  local ship = weft.find("ship")
  if ship then
    local mob = nearest_ahead(ship)
    local crate, crate_gap = weft.nearest(ship, "pickup")
    local goal = weft.point(ship.x, 0)
    if mob then goal = weft.point(math.min(ship.x + 15, mob.x - SIGHT), mob.y) end
    if crate and crate_gap < 280 then goal = crate.position end
    local swerve, gap = danger(ship)
    t:axis("x", stick((goal.x - ship.x) / 30))
    t:axis("y", swerve or stick((goal.y - ship.y) / 35))
    hold(t, "roll", swerve and gap < 35 and ship.can_roll)
    local lined_up = mob and math.abs(mob.y - ship.y) < mob.body.radius + 25
    hold(t, "fire", lined_up and mob:has_tag("soft"))
    hold(t, "beam", lined_up and mob:has_tag("shielded") and mob.x - ship.x < 540)
    hold(t, "bomb", lined_up and mob:has_tag("ground") and math.abs(mob.x - ship.x - SIGHT) < 45)
  end
  t:step(6)
end

return pilot
