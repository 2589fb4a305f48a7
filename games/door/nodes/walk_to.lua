-- Unlike `move_to`, this steers the way that a player does, so walls and doors stop it.

local NEAR = 0.25 -- Pixels.
local BRAKING = 4 / 60 -- It slows down once it is this many seconds away.

weft.node {
  name = "walk_to", category = "Motion", target = "character", waits = true, on_load = "resume",
  doc = "Walks left or right, as far as a place. False if something is in the way.",
  settings = {
    { name = "to", type = "place", required = true, doc = "A point in the world, or an entity." },
  },
  ---@param ctx weft.Context
  ---@param target weft.Entity
  ---@param to? weft.Place
  run = function(ctx, target, to)
    local progress = ctx.progress -- What a save keeps of this walk.
    local goal = progress.goal or weft.locate(to)
    progress.goal = goal
    if not goal then return false end
    local character = target.character
    -- A cancelled run never returns from its wait, and must not leave the target walking.
    local _ <close> = weft.defer(function()
      if target:alive() then character.direction = 0 end
    end)
    repeat
      local before = progress.before or target.position.x
      progress.before = before
      local steering = (goal - before) / math.max(character.speed * BRAKING, 1)
      character.direction = math.max(-1, math.min(steering, 1))
      ctx:wait(2 / 60) -- Two ticks, since turning round can take one of standing still.
      progress.before = nil
      if not target:alive() then return false end
      if math.abs(goal - target.position.x) <= NEAR then return true end
    until math.abs(target.position.x - before) < 0.01
    return false
  end,
}
