-- A*, on square and hex grids that need have no edges. See docs/toolkits.md.
local arguments = require "weft.arguments"

local astar = {}

local REACH = 1 << 30
local COORDINATE = { type = "integer", min = -REACH, max = REACH }
local BATCH = 64 -- Cells between calls of `pause`.
local FLOOD_EVERY = 4 -- Cells of the search to each of the flood from the goal.
local HEX_OPTIONS = {
  from = { type = "table", required = true }, to = { type = "table", required = true },
  cost = { type = "function", required = true }, pause = { type = "function" },
  limit = { type = "integer", default = 20000, min = 1, max = 200000 },
}
local SQUARE_OPTIONS = { diagonal = { type = "boolean", default = false } }
for name, rule in pairs(HEX_OPTIONS) do SQUARE_OPTIONS[name] = rule end

---@class weft.Lattice
---@field a string The name of a cell's first coordinate.
---@field b string
---@field ways number[][] Each step's two coordinates, and its length.
---@field estimate fun(a: integer, b: integer): number The least that an offset can cost.

local DIAGONAL = math.sqrt(2)
local abs, max, min = math.abs, math.max, math.min

---@type weft.Lattice
local FOUR = {
  a = "column", b = "row", ways = { { 1, 0, 1 }, { 0, 1, 1 }, { -1, 0, 1 }, { 0, -1, 1 } },
  estimate = function(a, b) return abs(a) + abs(b) end,
}
---@type weft.Lattice
local EIGHT = {
  a = "column", b = "row",
  ways = { { 1, 1, DIAGONAL }, { -1, 1, DIAGONAL }, { -1, -1, DIAGONAL }, { 1, -1, DIAGONAL },
    table.unpack(FOUR.ways) },
  estimate = function(a, b) return max(abs(a), abs(b)) + (DIAGONAL - 1) * min(abs(a), abs(b)) end,
}
---@type weft.Lattice
local SIX = {
  a = "q", b = "r", ways = { { -1, 1, 1 }, { 1, -1, 1 }, table.unpack(FOUR.ways) },
  estimate = function(a, b) return max(abs(a), abs(b), abs(a + b)) end,
}

---A way to a cell.
---@class weft.Visit
---@field a integer
---@field b integer
---@field spent number
---@field rank number
---@field before? weft.Visit

---@param heap weft.Visit[]
---@param visit weft.Visit
local function push(heap, visit)
  local at = #heap + 1
  while at > 1 and heap[at // 2].rank > visit.rank do heap[at], at = heap[at // 2], at // 2 end
  heap[at] = visit
end

---@param heap weft.Visit[]
---@return weft.Visit
local function pop(heap)
  local top, last, count, at = heap[1], table.remove(heap), #heap, 1
  while 2 * at <= count do
    local child = 2 * at
    if child < count and heap[child + 1].rank < heap[child].rank then child = child + 1 end
    if heap[child].rank >= last.rank then break end
    heap[at], at = heap[child], child
  end
  if count > 0 then heap[at] = last end
  return top
end

-- An odd multiplier spreads neighbours over Lua's hash table.
---@param a integer
---@param b integer
---@return integer
local function key_of(a, b) return a * 0x1000193e5 + b end

---Gives the cost of a step from a cell, or nil if it is barred. No step cuts a corner.
---@param owner string
---@param cost function
---@return fun(a: integer, b: integer, by_a: integer, by_b: integer, length: number): number?
local function pricer(owner, cost)
  return function(a, b, by_a, by_b, length)
    local price = cost(a + by_a, b + by_b, a, b)
    if not price or price == math.huge then return nil end
    if price == true then price = 1 end
    if type(price) ~= "number" or price < 1 or price ~= price then
      error(("%s: cost must give a boolean or a number from 1, not %s"):format(owner, price), 0)
    end
    if length > 1 and not (cost(a + by_a, b, a, b) and cost(a, b + by_b, a, b)) then return nil end
    return price * length
  end
end

---Spreads back from the goal, a cell a call, so that a goal that is shut in is soon found out even
---when the start is in the open. A call gives false once that is certain.
---@param lattice weft.Lattice
---@param price function
---@param goal integer[]
---@param reached table<integer, weft.Visit> By the search.
---@return fun(): boolean
local function flood(lattice, price, goal, reached)
  local queue, seen, done, met = { goal }, { [key_of(goal[1], goal[2])] = true }, 0, false
  return function()
    if met then return true end
    done = done + 1
    if not queue[done] then return false end
    local a, b = queue[done][1], queue[done][2]
    met = reached[key_of(a, b)] ~= nil
    for _, way in ipairs(lattice.ways) do
      local from_a, from_b = a - way[1], b - way[2]
      local key = key_of(from_a, from_b)
      if not seen[key] and price(from_a, from_b, way[1], way[2], way[3]) then
        seen[key], queue[#queue + 1] = true, { from_a, from_b }
      end
    end
    return true
  end
end

---@param lattice weft.Lattice
---@param last weft.Visit
---@return table[]
local function cells_to(lattice, last)
  local cells, visit = {}, last ---@type table[], weft.Visit?
  while visit do
    cells[#cells + 1], visit = { [lattice.a] = visit.a, [lattice.b] = visit.b }, visit.before
  end
  for i = 1, #cells // 2 do cells[i], cells[#cells + 1 - i] = cells[#cells + 1 - i], cells[i] end
  return cells
end

---@param owner string
---@param lattice weft.Lattice
---@param options table
---@return table[]?
---@return number|string
local function search(owner, lattice, options)
  local function coordinate(cell, name)
    return (arguments.one(owner, cell .. "." .. name, options[cell][name], COORDINATE, 2))
  end
  local to_a, to_b = coordinate("to", lattice.a), coordinate("to", lattice.b)
  local start = { a = coordinate("from", lattice.a), b = coordinate("from", lattice.b), spent = 0,
    rank = 0 }
  local price, heap, best = pricer(owner, options.cost), { start }, {}
  best[key_of(start.a, start.b)] = start
  local may_be_open, looked = flood(lattice, price, { to_a, to_b }, best), 0
  while heap[1] do
    local visit = pop(heap)
    local a, b, spent = visit.a, visit.b, visit.spent
    if a == to_a and b == to_b then return cells_to(lattice, visit), spent end
    if best[key_of(a, b)] == visit then
      looked = looked + 1
      if looked > options.limit then return nil, "limit" end
      if looked % FLOOD_EVERY == 0 and not may_be_open() then break end
      if looked % BATCH == 0 and options.pause then options.pause() end
      for _, way in ipairs(lattice.ways) do
        local next_a, next_b = a + way[1], b + way[2]
        local key = key_of(next_a, next_b)
        local to_beat = best[key] and best[key].spent - 1e-9 or math.huge
        local step = spent + way[3] < to_beat and price(a, b, way[1], way[2], way[3])
        if step and spent + step < to_beat then
          -- Of ways that tie, the one nearest the goal goes first, which crosses open ground fast.
          local rank = spent + step + lattice.estimate(to_a - next_a, to_b - next_b) * (1 + 1e-9)
          best[key] = { a = next_a, b = next_b, spent = spent + step, rank = rank, before = visit }
          push(heap, best[key])
        end
      end
    end
  end
  return nil, "blocked"
end

---@class weft.SearchOptions
---@field from table A cell.
---@field to table
---@field cost fun(a: integer, b: integer, from_a: integer, from_b: integer): number|boolean|nil
---@field diagonal? boolean On a square grid.
---@field limit? integer The most cells to look at. The default is 20,000.
---@field pause? fun() Called after each 64 cells. It may wait.

---@param options weft.SearchOptions
---@return { column: integer, row: integer }[]? cells # A cheapest way, with both ends.
---@return number|"blocked"|"limit" # Its cost, or why there is none.
function astar.square(options)
  local given = arguments.options("astar.square", options, SQUARE_OPTIONS)
  local cells, outcome = search("astar.square", given.diagonal and EIGHT or FOUR, given)
  return cells, outcome
end

---@param options weft.SearchOptions
---@return weft.Hex[]? cells # A cheapest way, with both ends.
---@return number|"blocked"|"limit" # Its cost, or why there is none.
function astar.hex(options)
  local given = arguments.options("astar.hex", options, HEX_OPTIONS)
  local cells, outcome = search("astar.hex", SIX, given)
  return cells, outcome
end

return astar
