-- Streams of random numbers that nothing else in the game draws from.
local arguments = require "weft.arguments"

local random = {}

local WHOLE = { type = "integer" }
local BOUND = { type = "integer", min = -(1 << 40), max = 1 << 40 }

---A function like `math.random`. With no seed, it takes one from the game's own numbers.
---@param seed? integer
---@return fun(low?: integer, high?: integer): number
function random.stream(seed)
  if seed == nil then seed = math.random(0) end
  local state = arguments.one("random.stream", "seed", seed, WHOLE)
  return function(low, high)
    state = state + 0x9e3779b97f4a7c15 -- SplitMix64.
    local bits = (state ~ state >> 30) * 0xbf58476d1ce4e5b9
    bits = (bits ~ bits >> 27) * 0x94d049bb133111eb
    bits = (bits ~ bits >> 31) >> 11
    if low == nil then return bits * 0x1p-53 end
    if high == nil then low, high = 1, low end
    low = arguments.one("random", "low", low, BOUND)
    high = arguments.one("random", "high", high, BOUND)
    if low > high then error(("random: there is no number from %d to %d"):format(low, high), 2) end
    return low + bits % (high - low + 1)
  end
end

return random
