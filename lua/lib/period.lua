-- Waiting again and again without drift, as src/model/period.h does for components.

local SHORTEST = 1 / 60000 -- A thousand times a tick, which is well within a run's loop budget.

local period = {}

---Waits for the tick nearest to `count` periods after `start`, unless it has come. A period of 0
---is one tick.
---@param ctx weft.Context
---@param start integer A tick.
---@param count integer
---@param seconds number
function period.wait(ctx, start, count, seconds)
  if seconds <= 0 then
    ctx:wait(seconds)
    return
  end
  local left = start + weft.ticks(count * math.max(seconds, SHORTEST)) - weft.tick()
  if left > 0 then ctx:wait(left / 60) end
end

return period
