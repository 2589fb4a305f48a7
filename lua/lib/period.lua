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
  if seconds <= 0 then
    ctx:wait(seconds)
    return
  end
  local left = progress.start + weft.ticks(count * math.max(seconds, SHORTEST)) - weft.tick()
  -- After a load, a wait that is in its last tick still has to be taken up.
  if left <= 0 and not progress.waiting then return end
  progress.waiting = true
  ctx:wait(left / 60)
  progress.waiting = nil
end

return period
