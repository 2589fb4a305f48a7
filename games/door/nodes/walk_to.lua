-- Unlike `move_to`, this steers the way that a player does, so walls and doors stop it.

local NEAR = 0.5 -- Pixels.
local STILL = weft.vector(0, 0)

weft.node {
  name = "walk_to", category = "Motion", target = "mover", waits = true,
  doc = "Walks straight to a place. False if something is in the way.",
  settings = {
    { name = "to", type = "place", required = true, doc = "A point in the world, or an entity." },
  },
  ---@param ctx weft.Context
  ---@param target weft.Entity
  ---@param to? weft.Place
  run = function(ctx, target, to)
    local x, y = weft.locate(to)
    if not x then return false end
    local goal, mover, before = weft.point(x, y), target.mover, math.huge
    -- A cancelled run never returns from its wait, and must not leave the target walking.
    local _ <close> = weft.defer(function() mover.direction = STILL end)
    while true do
      local distance = weft.distance(target, goal)
      if distance <= NEAR then return true end
      if distance >= before - 0.01 then return false end
      before = distance
      mover.direction = (goal - target.position) / math.max(distance, mover.speed / 60)
      ctx:wait(1 / 60)
    end
  end,
}
