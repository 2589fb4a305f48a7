local property = require "support.property"

property("the way costs what relaxing every step finds, on each kind of grid", [[
  local found, blocked = 0, 0
  for trial = 1, 150 do
    local is_hex, diagonal, costs = trial % 3 == 0, trial % 3 == 1, {}
    for i = 0, 63 do costs[i] = math.random() > 0.3 and math.random(4) end
    local function cost(a, b) return a >= 0 and a < 8 and costs[b * 8 + a] end
    local function step(a, b, by_a, by_b)
      local price, slant = cost(a + by_a, b + by_b), by_a * by_b
      if slant == 0 or is_hex and slant < 0 then return price end
      return diagonal and cost(a + by_a, b) and cost(a, b + by_b) and price and price * 2 ^ 0.5
    end
    local from, to = math.random(0, 63), math.random(0, 63)
    local least, queue = { [from] = 0 }, { from }
    for _, at in ipairs(queue) do
      for way = 0, 8 do
        local by_a, by_b = way % 3 - 1, way // 3 - 1
        local price, other = step(at % 8, at // 8, by_a, by_b), at + by_b * 8 + by_a
        if price and least[at] + price < (least[other] or 1e9) then
          least[other], queue[#queue + 1] = least[at] + price, other
        end
      end
    end
    local a, b = is_hex and "q" or "column", is_hex and "r" or "row"
    local options = { from = { [a] = from % 8, [b] = from // 8 }, cost = cost,
      to = { [a] = to % 8, [b] = to // 8 }, diagonal = diagonal or nil }
    local cells, total = astar[is_hex and "hex" or "square"](options)
    if least[to] then
      t:equal({ cells[1], cells[#cells] }, { options.from, options.to })
      local sum = 0
      for i = 2, #cells do
        local last = cells[i - 1]
        sum = sum + step(last[a], last[b], cells[i][a] - last[a], cells[i][b] - last[b])
      end
      t:near(sum, least[to])
      t:near(total, sum)
      found = found + 1
    else
      t:equal(total, "blocked")
      blocked = blocked + 1
    end
  end
  t:check(found > 30 and blocked > 30)
]])

property("a search of a grid with no edges ends", [[
  local from, to, pauses = { column = 0, row = 0 }, { column = 50, row = 0 }, 0
  t:equal(select(2, astar.square { from = from, to = to,
    cost = function(a, b) return math.max(math.abs(a - 50), math.abs(b)) ~= 3 end }), "blocked")
  t:equal(select(2, astar.square { from = from, to = to, limit = 640,
    cost = function(a) return a ~= 9 end, pause = function() pauses = pauses + 1 end }), "limit")
  t:equal(pauses, 10)
  refused(t, "a number from 1, not 0.5", astar.square,
    { from = from, to = to, cost = function() return 0.5 end })
  refused(t, "to.q must be a whole number", astar.hex, { from = from, to = to, cost = print })
]])
