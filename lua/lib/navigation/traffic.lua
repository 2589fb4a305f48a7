-- How walkers on `navigate` get past each other.
--
-- Each plans as if the others were not there, and stops when one is right ahead. Mostly that one
-- moves on. When walkers wait for each other in a ring, the one that set off last gives way: it
-- goes to the nearest cell off the other's route, and stays until the other has gone by. On its way
-- there it has the other's rank, so that a queue behind it backs off too. If it has nowhere to go,
-- the two change ranks.
local routes = require "weft.navigation.routes"

local SLACK = 0.1 -- Bodies that only just fit side by side do pass.

local traffic = {
  arrivals = 0, -- Counts up as any trip ends.
}

---@class weft.TripSettings
---@field ctx weft.Context
---@field walker weft.Entity
---@field goal weft.Vector
---@field quarry? weft.Entity The goal, if it is an entity.
---@field board weft.Board
---@field limit integer
---@field speed number
---@field face boolean

---@class weft.TripMark A table that stands for a trip, and that a save can hold.

---@class weft.Yielding
---@field winner weft.TripMark
---@field junction weft.Vector Where it left that one's route.

---All but its settings and `ignored` are in its node's `progress`, and so survive a save.
---@class weft.Trip: weft.TripSettings
---@field ignored table<weft.Entity, true> The quarry, and every walker.
---@field mark weft.TripMark
---@field met_movable? boolean A search has come upon a body that may move away.
---@field rank number The lower goes first.
---@field borrowed_rank? number
---@field points weft.Vector[] Its route,
---@field ahead integer and the index of the point that it is heading for.
---@field step weft.Vector Where it is going in the tick `step_tick`.
---@field step_tick? integer
---@field waits_for? weft.TripMark
---@field is_aside boolean It waits by choice, and not because its way is blocked.
---@field cornered_by? weft.TripMark
---@field yields_to weft.Yielding[]
---@field motion? weft.Motion That of its move, or of its standing.
---@field ticks_stood? integer Only while it stands.
---@field pauses? boolean It will plan again in the next tick.
---@field ended_ahead? weft.Motion That of a walker in its way,
---@field ended_tick? integer and when it first saw that this had ended.
---@field began? boolean
---@field starts? integer How often it has planned, and come no nearer.
---@field planned? integer How many points its last plan had,
---@field nearest? integer and its shortest.

local by_walker, by_mark, walkers, count, ranks, fastest = {}, {}, {}, 0, 0, 0

---@param trip weft.Trip
---@param mark weft.TripMark
local function leave(trip, mark)
  local walker = trip.walker
  if by_walker[walker] == trip then by_walker[walker], walkers[walker] = nil, nil end
  if by_mark[mark] then count, traffic.arrivals = count - 1, traffic.arrivals + 1 end
  by_mark[mark] = nil
end

---@param trip weft.Trip
---@return table # Closing it ends the trip.
function traffic.join(trip)
  local walker, quarry, progress = trip.walker, trip.quarry, trip.ctx.progress
  trip.ignored = setmetatable({}, { __index = walkers })
  if quarry then trip.ignored[quarry] = true end
  setmetatable(trip, { __index = progress, __newindex = progress })
  if not trip.mark then
    trip.rank, trip.yields_to, trip.points, trip.ahead = ranks + 1, {}, { walker.position }, 2
    trip.mark, trip.is_aside = {}, false
  end
  local mark = trip.mark
  ranks, fastest = math.max(ranks, math.ceil(trip.rank)), math.max(fastest, trip.speed)
  count = count + (by_mark[mark] and 0 or 1)
  by_walker[walker], by_mark[mark], walkers[walker] = trip, trip, true
  return weft.defer(function() leave(trip, mark) end)
end

---Half the width and height of a box around a walker's body, however it turns if it faces its way.
---@param trip weft.Trip
---@return number, number
local function extent(trip)
  local walker = trip.walker
  local body = walker.body
  if not body then return 0, 0 end
  local x, y = body.width / 2, body.height / 2
  if body.shape ~= "box" then x, y = 0, 0 end
  for _, point in ipairs(body.shape == "polygon" and body.points or {}) do
    x, y = math.max(x, math.abs(point.x)), math.max(y, math.abs(point.y))
  end
  local own = walker.transform
  local scale_x, scale_y = math.abs(own.scale_x), math.abs(own.scale_y)
  local radius = body.shape == "circle" and body.radius * math.max(scale_x, scale_y) or 0
  x, y = x * scale_x, y * scale_y
  if trip.face then x, y = math.max(x, y), math.max(x, y) end
  local angle = math.rad(own.angle)
  local cosine, sine = math.abs(math.cos(angle)), math.abs(math.sin(angle))
  return x * cosine + y * sine + radius, x * sine + y * cosine + radius
end

---One that is about to step into the same free space. Otherwise the step is this one's.
---@param trip weft.Trip
---@param step weft.Vector Where it would be after this tick.
---@return weft.Trip?
local function rival(trip, step)
  local here, tick = trip.walker.position, weft.tick()
  local own_x, own_y = extent(trip)
  for _, near in ipairs(weft.overlapping(here, 1.5 * (own_x + own_y) + fastest / 30)) do
    local other = by_walker[near]
    if other and other ~= trip and other.step_tick == tick then
      local x, y = extent(other)
      local now, after = near.position - here, other.step - step
      x, y = x + own_x - SLACK, y + own_y - SLACK
      local is_apart = math.abs(now.x) >= x or math.abs(now.y) >= y
      if is_apart and math.abs(after.x) < x and math.abs(after.y) < y
        and weft.obstacle(trip.walker, here, near) == near then
        return other
      end
    end
  end
  trip.step, trip.step_tick = step, tick
end

---A trip that goes on in another level, or that a reload has dropped, is never closed. It shows by
---keeping a motion that has ended.
---@param trip weft.Trip
---@param other weft.Trip
---@return boolean
local function is_abandoned(trip, other)
  local motion = other.motion
  if not motion or motion:status() == "running" then return false end
  if trip.ended_ahead ~= motion then trip.ended_ahead, trip.ended_tick = motion, weft.tick() end
  return weft.tick() > trip.ended_tick + 1
end

---The walker that it would run into within two ticks.
---@param trip weft.Trip
---@return weft.Trip?
function traffic.blocker(trip)
  local from, stride = trip.walker.position, trip.speed / 60
  local gone, reach, step = 0, 2 * stride + 1, nil
  for index = trip.ahead, count > 1 and #trip.points or 0 do
    local to = trip.points[index]
    local length = weft.distance(from, to)
    if length > 0 then
      if gone < stride then step = from + (to - from) * math.min((stride - gone) / length, 1) end
      to = from + (to - from) * math.min((reach - gone) / length, 1)
      local other = by_walker[weft.obstacle(trip.walker, from, to, trip.quarry)]
      if other and not is_abandoned(trip, other) then return other end
      if other then leave(other, other.mark) end
      from, gone = to, gone + length
      if gone >= reach then break end
    end
  end
  return step and rival(trip, step)
end

---The part of a move, from 0 to 1, in which it is within `reach` of 0 along one axis.
---@param from number
---@param to number
---@param reach number
---@return number first
---@return number last
local function time_within(from, to, reach)
  if from == to then return 0, math.abs(from) < reach and 1 or -1 end
  local a, b = (-reach - from) / (to - from), (reach - from) / (to - from)
  return math.max(math.min(a, b), 0), math.min(math.max(a, b), 1)
end

---Whether `trip`'s walker, standing at a point, would be in the way of the rest of another's route.
---@param trip weft.Trip
---@param point weft.Vector
---@param other weft.Trip
---@return boolean
local function obstructs(trip, point, other)
  if #other.points == 0 then return false end
  local own_x, own_y = extent(trip)
  local other_x, other_y = extent(other)
  local from = other.walker.position - point
  for index = math.min(other.ahead, #other.points), #other.points do
    local to = other.points[index] - point
    local first_x, last_x = time_within(from.x, to.x, own_x + other_x - SLACK)
    local first_y, last_y = time_within(from.y, to.y, own_y + other_y - SLACK)
    if math.max(first_x, first_y) < math.min(last_x, last_y) then return true end
    from = to
  end
  return false
end

---@param trip weft.Trip
---@return number
local function rank_of(trip) return trip.borrowed_rank or trip.rank end

---The one that it must give way to: it blocks that one, and ranks last in a ring that waits.
---Those who are standing aside anyway rank after all others.
---@param trip weft.Trip
---@return weft.Trip?
function traffic.due_to(trip)
  local at, blocked, last = trip, nil, nil
  for _ = 1, count do
    local other = by_mark[at.waits_for]
    if not other then return nil end
    local is_later = not last or other.is_aside and not last.is_aside
      or other.is_aside == last.is_aside and rank_of(other) > rank_of(last)
    if not at.is_aside and is_later then blocked, last = at, other end
    -- Where all in the ring stand aside for each other, the first to notice goes on.
    if other == trip and not last then trip.yields_to = {} end
    if other == trip then return last == trip and blocked or nil end
    at = other
  end
end

---@param trip weft.Trip
---@param winner weft.Trip
---@return weft.Yielding
local function yielding(trip, winner)
  for _, each in ipairs(trip.yields_to) do
    if each.winner == winner.mark then return each end
  end
  table.insert(trip.yields_to, { winner = winner.mark })
  return trip.yields_to[#trip.yields_to]
end

---The way to a place that is off the routes of `other` and of all that it already gives way to.
---If there is none, `other` is to give way instead.
---@param trip weft.Trip
---@param other weft.Trip
---@return weft.Vector[]? points
---@return boolean? hopeless Neither of the two has anywhere to go.
function traffic.give_way(trip, other)
  local winners = { other }
  for _, earlier in ipairs { trip.yields_to, other.yields_to } do
    for _, each in ipairs(earlier) do
      local winner = by_mark[each.winner]
      if winner ~= trip then winners[#winners + 1] = winner end
    end
  end
  local function suits(point)
    for _, winner in ipairs(winners) do
      if obstructs(trip, point, winner) then return false end
    end
    return true
  end
  -- Failing a free way, it takes one through those who can be asked to move in their turn.
  local all_but_other = setmetatable({ [other.walker] = false }, { __index = walkers })
  trip.waits_for = nil
  local points = routes.to_nearest(trip, {}, suits) or routes.to_nearest(trip, all_but_other, suits)
  if not points then
    trip.cornered_by, trip.rank, trip.borrowed_rank = other.mark, rank_of(other) - 0.5, nil
    trip.yields_to = {}
    return nil, other.cornered_by == trip.mark
  end
  trip.cornered_by, trip.borrowed_rank = nil, rank_of(other) + 1e-6
  for _, winner in ipairs(winners) do
    for _, point in ipairs(points) do
      if obstructs(trip, point, winner) then yielding(trip, winner).junction = point end
    end
  end
  local to_other = yielding(trip, other)
  to_other.junction = to_other.junction or points[1]
  return points
end

---One that it gave way to, and that has yet to go by.
---@param trip weft.Trip
---@return weft.Trip?
function traffic.awaited(trip)
  local yields_to = trip.yields_to
  while yields_to[1] do
    local winner = by_mark[yields_to[1].winner]
    if winner and obstructs(trip, yields_to[1].junction, winner) then return winner end
    table.remove(yields_to, 1)
  end
end

return traffic
