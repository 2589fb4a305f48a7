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
  local walker = trip.walker
  if not under_way then
    trip.points = table.move(trip.points, trip.ahead, #trip.points, 2, { walker.position })
    trip.ahead = 2
    if traffic.blocker(trip) then return "waiting" end
  end
  local rest = trip.points
  local motion <close> =
    under_way or walker.transform:follow_path(rest, trip.speed, "once", nil, trip.face)
  trip.motion = motion
  if not motion then return "stopped" end
  announce()
  while true do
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
---@param under_way? weft.Motion
---@return weft.Outcome
local function stand(trip, waited_for, under_way)
  local walker, arrivals = trip.walker, traffic.arrivals
  -- A move that goes nowhere holds the body, and shows when another move takes over.
  local motion <close> =
    under_way or walker.transform:follow_path({ walker.position }, trip.speed, "loop")
  local _ <close> = weft.defer(function() trip.waits_for, trip.ticks_stood = nil, nil end)
  local function look()
    local other = waited_for(trip)
    trip.waits_for = other and other.mark
  end
  trip.motion, trip.ticks_stood = motion, trip.ticks_stood or 0
  if not under_way then look() end
  while motion and trip.waits_for and trip.ticks_stood < MOST_TICKS_STANDING do
    trip.ctx:wait(0)
    if motion:status() ~= "running" then return motion:hit_wall() and "blocked" or "stopped" end
    trip.ticks_stood = arrivals == traffic.arrivals and trip.ticks_stood + 1 or 0
    arrivals = traffic.arrivals
    look()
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
    if trip.ticks_stood then
      outcome = trip.is_aside and "arrived" or "waiting"
    else
      outcome, under_way = move(trip, announce, under_way), nil
    end
    if outcome == "waiting" then
      announce()
      outcome = stand(trip, traffic.blocker, under_way)
    elseif outcome == "arrived" and (trip.borrowed_rank or trip.is_aside) then
      trip.borrowed_rank, trip.is_aside = nil, true
      outcome = stand(trip, traffic.awaited, under_way)
      trip.is_aside = false
      if outcome == "moving" and not trip.borrowed_rank then outcome = "blocked" end
    end
    under_way = nil
  end
  trip.borrowed_rank, trip.yields_to, trip.motion = nil, {}, nil
  return outcome
end

---@param trip weft.Trip
---@return boolean found
local function plan(trip)
  local points = not trip.pauses and routes.plan(trip)
  -- What is in its way may be setting off in this very tick.
  if not points and trip.met_movable then
    trip.pauses = true
    trip.ctx:wait(0)
    trip.pauses = nil
    points = trip.walker:alive() and routes.plan(trip)
  end
  if not points then return false end
  trip.points, trip.ahead, trip.planned = points, 2, #points
  return true
end

---@param settings weft.TripSettings
---@return boolean arrived
return function(settings)
  local trip = settings --[[@as weft.Trip]]
  local _ <close> = traffic.join(trip)
  local arrivals = traffic.arrivals
  local function announce()
    if trip.began then return end
    trip.ctx:fire("began")
    trip.began = true
  end
  repeat
    -- Only after a load has it a motion already.
    if not trip.motion and not plan(trip) then return false end
    local outcome = follow(trip, announce, trip.motion)
    if outcome ~= "blocked" then return outcome == "arrived" end
    local planned = trip.planned or 0
    local is_nearer = not trip.nearest or planned < trip.nearest
    trip.starts = (arrivals ~= traffic.arrivals or is_nearer) and 0 or trip.starts + 1
    arrivals, trip.nearest = traffic.arrivals, is_nearer and planned or trip.nearest
  until trip.starts >= MOST_STARTS
  return false
end
