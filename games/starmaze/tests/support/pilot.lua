-- Flies the ship as a player would: it looks at the world, and works the stick and the buttons.
local CELL, CRUISE = 240, 190
local EAST, SOUTH = weft.vector(CELL, 0), weft.vector(0, CELL)
local STEPS = { EAST, SOUTH, -EAST, -SOUTH }

local function key(point) return math.floor(point.x + 0.5) * 100000 + math.floor(point.y + 0.5) end

local function centre_of(entity)
  return weft.point((entity.x / CELL + 0.5) // 1 * CELL, (entity.y / CELL + 0.5) // 1 * CELL)
end

-- The next place on the shortest way to anything with one of the tags.
local function waypoint(ship, tags)
  local blocked, wanted = {}, {}
  for _, wall in ipairs(weft.tagged("wall")) do blocked[key(wall.position)] = true end
  for _, tag in ipairs(tags) do
    for _, goal in ipairs(weft.tagged(tag)) do wanted[key(centre_of(goal))] = goal.position end
  end
  local queue, first_step = { centre_of(ship) }, {} ---@type weft.Vector[], table
  first_step[key(queue[1])] = false
  for _, cell in ipairs(queue) do
    if wanted[key(cell)] then return first_step[key(cell)] or wanted[key(cell)] end
    for _, step in ipairs(STEPS) do
      local beside = cell + step
      if not blocked[key(cell + step / 2)] and first_step[key(beside)] == nil then
        first_step[key(beside)] = first_step[key(cell)] or beside
        queue[#queue + 1] = beside
      end
    end
  end
  return ship.position
end

local function work(t, action, down)
  if down then t:hold(action) else t:release(action) end
end

-- Gives how many degrees the nose is still off.
local function turn_to(t, ship, heading)
  local off = (weft.angle(heading) - ship.angle + 180) % 360 - 180
  t:axis("x", math.max(-1, math.min(1, off / 25)))
  return math.abs(off)
end

local function threat(ship)
  local enemy, distance = weft.nearest(ship, "enemy")
  if not enemy or distance > 300 then return nil end
  local blocker = weft.raycast(ship, enemy)
  return (not blocker or blocker == enemy) and enemy or nil
end

-- Plays until the ship is out of the sector, one way or the other.
return function(t)
  local ship, place, plan = weft.find("ship"), nil, nil
  t:wait_until(function()
    if t:tick() % 3 ~= 0 then return false end
    local tags = ship.fuel < 60 and { "goal", "fuel" } or { "goal" }
    local situation = table.concat(
      { key(centre_of(ship)), weft.count("goal"), weft.count("jewel"), weft.count("fuel") }, " ")
    if situation ~= plan then place, plan = waypoint(ship, tags), situation end
    local velocity, enemy = weft.vector(ship.body.vx, ship.body.vy), threat(ship)
    local change = weft.normalize(place - ship.position) * CRUISE - velocity
    local off = turn_to(t, ship, enemy and enemy.position - ship.position or change)
    work(t, "fire", enemy and off < 20)
    work(t, "thrust", not enemy and off < 30 and weft.length(change) > 50)
    work(t, "brake", weft.length(velocity) > 90 and (enemy or weft.length(change) > CRUISE * 1.2))
    return not ship.enabled
  end, 4 * 60 * 60)
  for _, action in ipairs { "fire", "thrust", "brake" } do t:release(action) end
  t:axis("x", 0)
end
