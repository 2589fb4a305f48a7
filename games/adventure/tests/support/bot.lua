-- Plays as a person would: with the actions, and by clicking what the menus show.
local astar = require "weft.astar"

local bot = {}

local CELL = 8
local OTHERS = { "foe", "moth" }

local function hero() return weft.find("hero") end

function bot.room() return weft.screens()[1]:match("(%w+)%.json") end

function bot.top() return weft.screens()[#weft.screens()]:match("(%w+)%.json") end

function bot.steer(t, way)
  t:axis("x", way.x)
  t:axis("y", way.y)
end

function bot.stop(t) bot.steer(t, weft.vector(0, 0)) end

local function toward(place) return weft.normalize(place - hero().position) end

-- Reads a talk to its end, and gives these answers in turn.
function bot.listen(t, ...)
  local answers = { ... }
  bot.stop(t)
  t:step(2)
  while bot.top() == "talk" do
    local options = weft.find("answers"):children()
    if #options > 0 then
      t:click(assert(table.remove(answers, 1), "asked: " .. weft.find("words").label.text))
    else
      t:press("use")
    end
    t:step(3)
  end
  t:equal(answers, {}, "answers that were not asked for")
end

function bot.await_talk(t, ...)
  t:wait_until(function() return bot.top() == "talk" end)
  bot.listen(t, ...)
end

function bot.eat_if_weak(t)
  local bag = weft.var("bag")
  local food = hero().health.current <= 2 and (bag.tonic and "tonic" or bag.bread and "bread")
  if not food then return end
  t:press("bag")
  t:step(3)
  for _, slot in ipairs(weft.find("slots"):children()) do
    if slot.key == food then t:click(slot) end
  end
  t:step(3)
end

function bot.strike(t, foe)
  bot.steer(t, toward(foe.position))
  t:step()
  bot.stop(t)
  t:press("attack")
  t:step(15)
end

local function way_to(goal, reach)
  local walker, ignored = hero(), {}
  for _, tag in ipairs(OTHERS) do
    for _, entity in ipairs(weft.tagged(tag)) do ignored[entity] = true end
  end
  local function centre(column, row) return weft.point(column * CELL, row * CELL) end
  local function cell(at)
    return { column = math.floor(at.x / CELL + 0.5), row = math.floor(at.y / CELL + 0.5) }
  end
  local cells = assert(astar.square { from = cell(walker), to = cell(goal), diagonal = true,
    cost = function(column, row)
      local at = centre(column, row)
      return weft.distance(at, goal) < reach or not weft.obstacle(walker, at, at, ignored)
    end })
  local points = {}
  for i = 2, #cells do points[i - 1] = centre(cells[i].column, cells[i].row) end
  return points
end

-- Walks until it is within `reach` of an entity or leaves the room, and fights what is in the way.
function bot.walk(t, place, reach)
  local goal, room, points = place.position, bot.room(), {}
  reach = reach or 6
  for _ = 1, 6000 do
    if bot.top() ~= room or weft.distance(hero().position, goal) < reach then
      return bot.stop(t)
    end
    bot.eat_if_weak(t)
    local foe = weft.nearest(hero(), "foe")
    if foe and weft.distance(foe.position, hero().position) < 20 then
      bot.strike(t, foe)
    else
      if #points == 0 or weft.distance(hero().position, points[1]) > 3 * CELL then
        points = way_to(goal, reach)
      end
      bot.steer(t, toward(points[1] or goal))
      t:step()
      local is_there = points[1] and weft.distance(hero().position, points[1]) < 2
      if is_there then table.remove(points, 1) end
    end
  end
  error(("stuck in the %s at %s"):format(room, hero().position))
end

function bot.use(t, name, ...)
  bot.walk(t, weft.find(name), name == "trader" and 29.9 or 20)
  t:step()
  t:press("use")
  bot.listen(t, ...)
end

function bot.go(t, room)
  bot.walk(t, weft.find("to_" .. room))
  t:wait_until(function() return bot.room() == room end, 5)
  t:step(2)
end

-- Keeps across the queen's path, and strikes while she is stunned.
function bot.fight_queen(t)
  local queen, arena = weft.find("queen"), weft.find("arena").position
  while bot.top() == "lair" and weft.state(queen) ~= "beaten" do
    bot.eat_if_weak(t)
    local foe = weft.nearest(hero(), "foe")
    if foe and weft.distance(foe.position, hero().position) < (foe == queen and 26 or 20) then
      bot.strike(t, foe)
    else
      local round = arena + weft.direction(weft.angle(hero().position - arena) + 25) * 52
      bot.steer(t, toward(weft.state(queen) == "stunned" and queen.position or round))
      t:step()
    end
  end
  bot.stop(t)
end

-- Starts in a room with the opening behind it.
function bot.begin(t, task, bag)
  weft.set_var("task", task)
  if bag then weft.set_var("bag", bag) end
  t:step(2)
end

-- Stands just below an entity, and uses it.
function bot.meet(t, name, ...)
  hero().position = weft.find(name).position + weft.vector(0, name == "trader" and 29.5 or 16)
  t:step(2)
  t:press("use")
  bot.listen(t, ...)
end

return bot
