-- A walker's trip, tick by tick, for the `navigate` node.
local routes = require "weft.navigation.routes"
local traffic = require "weft.navigation.traffic"

-- It gives up after so many ticks of standing, or so many new starts, in which no trip has ended.
local MOST_TICKS_STANDING, MOST_STARTS = 1200, 200

---@alias weft.Outcome
---| "arrived"
---| "stopped" # Another move has taken over, or there is no hope.
---| "blocked" # Something other than a walker is in the way.
---| "moving" # It may go on along its route.
---| "waiting" # A walker is in the way.

---@param point weft.Vector
---@param from weft.Vector
---@param to weft.Vector
---@return boolean
local function is_between(point, from, to)
  return weft.distance(from, point) + weft.distance(point, to) < weft.distance(from, to) + 1e-3
end

---@param trip weft.Trip
---@return weft.Vector here
local function note_progress(trip)
  local here, points = trip.walker.position, trip.points
  for leg = trip.ahead, #points do
    if is_between(here, points[leg - 1], points[leg]) then
      trip.ahead = here == points[leg] and math.min(leg + 1, #points) or leg
      break
    end
  end
  return here
end

---@param trip weft.Trip
---@param announce fun()
---@param under_way? weft.Motion Along `trip.points`, from before a load.
---@return weft.Outcome
local function move(trip, announce, under_way)
  local walker, progress = trip.walker, trip.ctx.progress
  if not under_way then
    trip.points = table.move(trip.points, trip.ahead, #trip.points, 2, { walker.position })
    trip.ahead = 2
    if traffic.blocker(trip) then return "waiting" end
  end
  local rest = trip.points
  local motion <close> =
    under_way or walker.transform:follow_path(rest, trip.speed, "once", nil, trip.face)
  -- A way aside means nothing without the walker that it gives way to.
  progress.motion, progress.points = motion, not trip.borrowed_rank and rest or nil
  if not motion then return "stopped" end
  announce()
  while true do
    progress.ahead = trip.ahead
    trip.ctx:wait(0)
    local status = motion:status()
    if status == "arrived" then return "arrived" end
    if status == "stopped" then return motion:hit_wall() and "blocked" or "stopped" end
    if not routes.clear(trip, note_progress(trip), rest[trip.ahead]) then return "blocked" end
    if traffic.blocker(trip) then return "waiting" end
  end
end

---Stands while `waited_for` gives a walker, unless it has to give way.
---@param trip weft.Trip
---@param waited_for fun(trip: weft.Trip): weft.Trip?
---@return weft.Outcome
local function stand(trip, waited_for)
  local walker, ticks, arrivals = trip.walker, 0, traffic.arrivals
  -- A move that goes nowhere holds the body, and shows when another move takes over.
  local motion <close> = walker.transform:follow_path({ walker.position }, trip.speed, "loop")
  trip.ctx.progress.motion, trip.ctx.progress.points = motion, nil
  local _ <close> = weft.defer(function() trip.waits_for = nil end)
  trip.waits_for = waited_for(trip)
  while motion and trip.waits_for and ticks < MOST_TICKS_STANDING do
    trip.ctx:wait(0)
    if motion:status() ~= "running" then return motion:hit_wall() and "blocked" or "stopped" end
    ticks, arrivals = arrivals == traffic.arrivals and ticks + 1 or 0, traffic.arrivals
    trip.waits_for = waited_for(trip)
    local other = traffic.due_to(trip)
    if other then
      local points, hopeless = traffic.give_way(trip, other)
      if hopeless then return "stopped" end
      if not points then return "blocked" end
      trip.points, trip.ahead = points, 2
      return "moving"
    end
  end
  return (trip.waits_for or not motion) and "stopped" or "moving"
end

---Follows its route, and any way aside that takes the place of that.
---@param trip weft.Trip
---@param announce fun()
---@param under_way? weft.Motion
---@return weft.Outcome # After a way aside it is "blocked", which asks for a new route.
local function follow(trip, announce, under_way)
  local outcome = "moving"
  while outcome == "moving" do
    outcome, under_way = move(trip, announce, under_way), nil
    if outcome == "waiting" then
      announce()
      outcome = stand(trip, traffic.blocker)
    elseif outcome == "arrived" and trip.borrowed_rank then
      trip.borrowed_rank, trip.is_aside = nil, true
      outcome = stand(trip, traffic.awaited)
      trip.is_aside = false
      if outcome == "moving" and not trip.borrowed_rank then outcome = "blocked" end
    end
  end
  trip.borrowed_rank, trip.yields_to, trip.ctx.progress.points = nil, {}, nil
  return outcome
end

---@param settings weft.TripSettings
---@return boolean arrived
return function(settings)
  local trip = settings --[[@as weft.Trip]]
  local _ <close> = traffic.join(trip)
  local progress, starts, arrivals, nearest = trip.ctx.progress, 0, traffic.arrivals, math.huge
  local function announce()
    if progress.began then return end
    trip.ctx:fire("began")
    progress.began = true
  end
  -- After a load it goes on along its route. If it stood, or was giving way, it plans anew.
  local under_way <close> = progress.motion
  if under_way and progress.points then
    trip.points, trip.ahead = progress.points, progress.ahead or 2
    local outcome = follow(trip, announce, under_way)
    if outcome ~= "blocked" then return outcome == "arrived" end
  elseif under_way then
    trip.ctx:wait(0)
  end
  while starts < MOST_STARTS do
    local points = routes.plan(trip)
    -- What is in its way may be setting off in this very tick.
    if not points and trip.met_movable then
      trip.ctx:wait(0)
      points = trip.walker:alive() and routes.plan(trip) or nil
    end
    if not points then return false end
    trip.points, trip.ahead = points, 2
    local outcome = follow(trip, announce)
    if outcome ~= "blocked" then return outcome == "arrived" end
    starts = (arrivals ~= traffic.arrivals or #points < nearest) and 0 or starts + 1
    arrivals, nearest = traffic.arrivals, math.min(nearest, #points)
  end
  return false
end
