-- Waiting again and again without drift, as src/model/period.h does for components.

local SHORTEST = 1 / 60000 -- A thousand times a tick, which is well within a run's loop budget.

local period = {}

---Waits for the tick nearest to `count` periods after `progress.start`, unless it has come. A
---period of 0 is one tick.
---@param ctx weft.Context
---@param progress table The node's.
---@param count integer
---@param seconds number
function period.wait(ctx, progress, count, seconds)
  local due = seconds > 0 and weft.ticks(count * math.max(seconds, SHORTEST))
  local left = due and progress.start + due - weft.tick() or 1
  local is_changed = seconds ~= (progress.seconds or seconds)
  -- After a load, a wait that is in its last tick still has to be taken up.
  if left > 0 or progress.waiting then
    progress.seconds, progress.waiting = progress.seconds or seconds, true
    ctx:wait(left / 60)
    progress.waiting = nil
  end
  -- A changed game's period counts from this beat, and makes up for no earlier ones.
  if is_changed and due then progress.start = weft.tick() - due end
  progress.seconds = seconds
end

return period
