-- lua5.4 baseline.lua WORKLOAD: the script workloads as a Lua programmer would write them, with no
-- engine around them. Each function sets up, and returns the part that is timed.
local workloads = {}

-- Tasks are coroutines that yield a number of ticks. The calendar has a list of them for each tick.
local sleep = coroutine.yield
local calendar, today = {}, 0

local function play(tasks)
  for i = 1, tasks.count do
    local task = tasks[i]
    local ticks = task()
    if ticks then
      local list = calendar[today + ticks]
      if not list then
        list = { count = 0 }
        calendar[today + ticks] = list
      end
      local count = list.count + 1
      list.count, list[count] = count, task
    end
  end
end

local function pass(ticks)
  for tick = today + 1, today + ticks do
    local tasks = calendar[tick]
    today, calendar[tick] = tick, nil
    if tasks then play(tasks) end
  end
end

local function start(count, make)
  local tasks = { count = count }
  for i = 1, count do tasks[i] = coroutine.wrap(make(i - 1)) end
  play(tasks)
end

function workloads.branch()
  return function()
    local i, a, b = 0, 0, 0
    repeat
      i = i + 1
      if i % 3 == 0 then a = (a + i) % 1000003 else b = b + 1 end
    until i >= 3000000
    return a + b
  end
end

function workloads.lists()
  return function()
    local total = 0
    for _ = 1, 20 do
      local numbers = {}
      for i = 1, 100000 do numbers[i] = i % 100 end
      for i = 1, #numbers do total = total + numbers[i] end
    end
    return total
  end
end

function workloads.agents()
  local total = 0
  local function agent(number)
    return function()
      local laps, period = 0, 1 + number % 4
      while true do
        sleep(period)
        laps = laps + 1
        total = total + (laps % 2 == 0 and 1 or 2)
      end
    end
  end
  return function()
    start(10000, agent)
    pass(600)
    return total
  end
end

function workloads.events()
  local total, things = 0, {}
  local function update(thing)
    local calls = thing.calls + 1
    thing.calls = calls
    total = total + (calls % 5 == 0 and 3 or 1)
  end
  for i = 1, 1000 do things[i] = { calls = 0, update = update } end
  return function()
    for _ = 1, 3000 do
      for i = 1, #things do things[i]:update() end
    end
    return total
  end
end

-- Two branches sleep side by side. The first to wake parks, and the last starts it again.
function workloads.forks()
  local total = 0
  local function branch(join, ticks)
    local task
    task = coroutine.wrap(function()
      while true do
        sleep(ticks)
        if join.count == 0 then
          join.count, join[1] = 1, task
          sleep()
        else
          total = total + 1
          play(join)
          join.count = 0
        end
      end
    end)
    return task
  end
  return function()
    for _ = 1, 2000 do
      local join = { count = 0 }
      play { count = 2, branch(join, 1), branch(join, 2) }
    end
    pass(600)
    return total
  end
end

-- Entities are plain tables, and each is updated by one call on every tick.
local abs, floor, sqrt = math.abs, math.floor, math.sqrt
local hero = { x = 301.0, y = 170.0, health = { current = 100, max = 100 }, wind = 0.125 }

local function crowd()
  local things = {}
  for i = 0, 1999 do
    things[i + 1] = { x = i % 50 * 12.0, y = i // 50 * 9.0, angle = 0.0, scale_x = 1.0,
      health = { current = 1 + i % 10, max = 10 } }
  end
  return things
end

local function update_all(things, update, ticks)
  for _ = 1, ticks do
    for i = 1, #things do update(things[i]) end
  end
end

local function sum(things, score)
  local total = 0
  for _, thing in ipairs(things) do total = total + score(thing) end
  return total
end

local function place_of(thing) return floor(thing.x * 16) + floor(thing.y * 16) end

function workloads.watch()
  local total, things = 0, crowd()
  local function update(self)
    if self.health.current > 5 and abs(hero.x - self.x) < 200 and abs(hero.y - self.y) < 100 then
      total = total + 1
    end
  end
  return function()
    update_all(things, update, 600)
    return total
  end
end

function workloads.steer()
  local things = crowd()
  local function update(self)
    local dx, dy = hero.x - self.x, hero.y - self.y
    local distance = sqrt(dx * dx + dy * dy)
    if distance > 40 then
      self.x, self.y = self.x + dx / distance * 0.5, self.y + dy / distance * 0.5
    end
  end
  return function()
    update_all(things, update, 600)
    return sum(things, place_of)
  end
end

function workloads.turn()
  local things = crowd()
  local function update(self) self.angle = self.angle + 1 end
  return function()
    update_all(things, update, 600)
    return sum(things, function(thing) return floor(thing.angle) end)
  end
end

function workloads.mixed()
  local things = crowd()
  for i, thing in ipairs(things) do thing.pace, thing.sight = 0.25 + (i - 1) % 3 / 8, 150.0 end
  local function update(self)
    local x, y = self.x, self.y
    local dx, dy = hero.x - x, hero.y - y
    local distance = sqrt(dx * dx + dy * dy)
    if hero.health.current <= 0 or distance >= self.sight then
      x = x + hero.wind
    elseif distance > 0 then
      local speed = self.health.current <= 3 and -self.pace or self.pace
      x, y = x + dx / distance * speed, y + dy / distance * speed
    end
    self.x = x < 10 and 10.0 or x > 590 and 590.0 or x
    self.y = y < 10 and 10.0 or y > 340 and 340.0 or y
    self.scale_x = hero.x < self.x and -1.0 or 1.0
  end
  local function mender(number)
    local health = things[number + 1].health
    return function()
      while true do
        sleep(30)
        if health.current < health.max then
          health.current = math.min(health.max, health.current + 1)
        end
      end
    end
  end
  return function()
    start(#things, mender)
    update_all(things, update, 1)
    for _ = 2, 600 do
      pass(1)
      update_all(things, update, 1)
    end
    return sum(things, function(thing) return place_of(thing) + floor(thing.scale_x) end)
  end
end

local timed = assert(workloads[arg[1]], "no such workload")()
local began = os.clock()
local checksum = timed()
print(("seconds=%.6f checksum=%d"):format(os.clock() - began, checksum))
