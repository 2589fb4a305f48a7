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

local timed = assert(workloads[arg[1]], "no such workload")()
local began = os.clock()
local checksum = timed()
print(("seconds=%.6f checksum=%d"):format(os.clock() - began, checksum))
