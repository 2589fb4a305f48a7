-- Crowds on `navigate` that must cross each other in a doorway or a corridor.
local graph = require "support.graph"
local test = require "support.test"
local weft = require "support.weft"

local SCENARIO = [[
local function wall(left, top, right, bottom)
  local body = { type = "static", width = (right - left) * 32, height = (bottom - top) * 32 }
  local x, y = (left + right) * 16, (top + bottom) * 16
  weft.spawn(nil, { x = x, y = y, components = { body = body } })
end

weft.scenario("all arrive", function(t)
  -- Two rooms of 7 by 7 cells, with a way of one cell's width between them.
  local length, door = ({ 1, 1, 4 })[math.random(3)], math.random(2, 4)
  local width = 14 + length
  wall(-1, -1, width + 1, 0) wall(-1, 7, width + 1, 8)
  wall(-1, 0, 0, 7) wall(width, 0, width + 1, 7)
  wall(7, 0, 7 + length, door) wall(7, door + 1, 7 + length, 7)
  local function places()
    local left = { {}, {} }
    for row = 0, 6, 2 do
      for column = 0, 4, 2 do
        table.insert(left[1], weft.point(column * 32 + 16, row * 32 + 16))
        table.insert(left[2], weft.point((width - column) * 32 - 16, row * 32 + 16))
      end
    end
    return function(side) return table.remove(left[side], math.random(#left[side])) end
  end
  local start, goal, walkers = places(), places(), {}
  local size, kind = math.random(12, 30), math.random(4)
  for i = 1, math.random(2, MOST) do
    local side = i % 2 + 1
    local at, body = start(side), { width = size, height = size, radius = size / 2,
      shape = kind == 1 and "circle" or "box", type = kind == 2 and "kinematic" or "dynamic" }
    local walker = weft.spawn("walker", { x = at.x, y = at.y,
      components = { body = body, mover = kind == 3 and { player = false } or nil } })
    walker:set_var("pace", math.random(60, 240))
    walker:send("go", goal(3 - side))
    walkers[i] = walker
  end
  t:wait_until(function()
    for i, a in ipairs(walkers) do
      for j = 1, i - 1 do
        if weft.distance(a, walkers[j]) < size * 0.7 then t:check(false, "two overlap") end
      end
    end
    return #t:log() == #walkers
  end, 7200)
  for _, line in ipairs(t:log()) do t:equal(line, "true") end
end)
]]

local function crowds(most, seeds, grid)
  local script = graph.script("n>true?true n>false?false", {
    n = graph.node("navigate",
      { to = graph.expr "event.value", speed = graph.expr "pace", grid = grid }),
  }, { on = { "go" }, variables = { graph.variable("pace", "float", 100, "controller") } })
  local level = { format = 1, templates = { walker = { scripts = { script } } } }
  local result = weft.test(weft.game(level,
    { ["tests/it.lua"] = "local MOST = " .. most .. "\n" .. SCENARIO }),
    "--seeds " .. (os.getenv("WEFT_TEST_SEEDS") or seeds))
  test.check(result.status == 0, result.stdout .. result.stderr)
end

test.case("two walkers pass", function() crowds(2, 10, "square") end)
test.case("a crowd passes", function() crowds(10, 5, "square") end)
test.case("a crowd passes, with diagonal steps", function() crowds(10, 5, "square_diagonal") end)
