-- A small Logo that gives paths and shapes. See docs/toolkits.md.
local arguments = require "weft.arguments"
local parse = require "weft.turtle.parse"
local random = require "weft.random"

local turtle = {}

local MOST_DEPTH, FARTHEST, SAME_PLACE = 2000, 1e9, 1e-6
local PLACE = { type = "number", default = 0, min = -FARTHEST, max = FARTHEST }
local OPTIONS = {
  x = PLACE, y = PLACE, angle = { type = "number", default = 0 },
  scale = { type = "number", default = 1 }, mirror = { type = "boolean", default = false },
  steps = { type = "integer", default = 100000, min = 1, max = 1000000 },
  values = { type = "table", default = {} }, seed = { type = "integer" },
}

---@class weft.Stroke
---@field points weft.Vector[]
---@field closed boolean It ended where it began. That point is not repeated.

---@class weft.Drawing
---@field path weft.Vector[] The start, and the end of each move, whether the pen was up or down.
---@field strokes weft.Stroke[] What was drawn, cut wherever the pen was lifted.
---@field angle number The way that the turtle faces in the end.

---A running program. Its place and heading are its own, before the options move and turn them.
---@class weft.Turtle
---@field x number
---@field y number
---@field heading number
---@field pen_down boolean
---@field stroke? weft.Stroke
---@field package options table
---@field package drawing weft.Drawing
---@field package steps integer
---@field package depth integer
---@field package node weft.TurtleNode The word that is running.
---@field package globals table<string, number>
---@field package locals table<string, number>
---@field package repcount? number
---@field package draw? fun(): number
local Turtle = {}
Turtle.__index = Turtle

---@param node weft.TurtleNode
---@param cause string
---@param ... any
local function fail(node, cause, ...)
  error({ line = node.line, column = node.column, cause = cause:format(...) })
end

-- Exact, so that a square's corners are whole numbers.
local SQUARE = { [0] = { 1, 0 }, [90] = { 0, 1 }, [180] = { -1, 0 }, [270] = { 0, -1 } }

---@param degrees number
---@return number x
---@return number y
local function direction(degrees)
  local exact = SQUARE[degrees % 360]
  if exact then return exact[1], exact[2] end
  return math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
end

---@param x number
---@param y number
function Turtle:go(x, y)
  if x == self.x and y == self.y then return end
  self.x, self.y = x, y
  local options, path = self.options, self.drawing.path
  local cos, sin = direction(options.angle)
  x, y = x * options.scale, y * (options.mirror and -options.scale or options.scale)
  x, y = options.x + x * cos - y * sin, options.y + x * sin + y * cos
  if not (math.abs(x) <= FARTHEST and math.abs(y) <= FARTHEST) then
    fail(self.node, "the turtle went past the limit of %.0f pixels", FARTHEST)
  end
  if self.pen_down and not self.stroke then
    self.stroke = { points = { path[#path] }, closed = false }
    table.insert(self.drawing.strokes, self.stroke)
  end
  path[#path + 1] = weft.point(x, y)
  if self.stroke then table.insert(self.stroke.points, path[#path]) end
end

---@param length number
function Turtle:advance(length)
  local x, y = direction(self.heading)
  self:go(self.x + x * length, self.y + y * length)
end

---A program that asks for no random number leaves the game's alone.
---@return number
function Turtle:random()
  self.draw = self.draw or random.stream(self.options.seed)
  return self.draw()
end

---How each kind of node runs. A statement gives true, and any output, to leave its procedure.
local RUN = {}

---@param self weft.Turtle
---@param node weft.TurtleNode
local function spend(self, node)
  self.steps = self.steps + 1
  if self.steps > self.options.steps then
    fail(node, "the program ran past the limit of %d steps", self.options.steps)
  end
end

---@param node weft.TurtleNode
---@param value number
---@return number
local function finite(node, value)
  if value - value ~= 0 then fail(node, '"%s" gives no finite number', node.text:sub(1, 40)) end
  return value
end

---@param self weft.Turtle
---@param node weft.TurtleNode
---@return number
local function evaluate(self, node)
  spend(self, node)
  return finite(node, (RUN[node.kind](self, node)))
end

---@param self weft.Turtle
---@param statements weft.TurtleNode[]
---@return boolean? left
---@return number? output
local function perform(self, statements)
  for i = 1, #statements do
    local node = statements[i]
    spend(self, node)
    local left, output = RUN[node.kind](self, node)
    if left then return true, output end
  end
end

---@type table<string, fun(a: number, b: number): number>
local OPERATORS = {
  ["+"] = function(a, b) return a + b end,
  ["-"] = function(a, b) return a - b end,
  ["*"] = function(a, b) return a * b end,
  ["/"] = function(a, b) return a / b end,
  ["%"] = function(a, b) return a % b end,
  ["<"] = function(a, b) return a < b and 1.0 or 0.0 end,
  [">"] = function(a, b) return a > b and 1.0 or 0.0 end,
  ["<="] = function(a, b) return a <= b and 1.0 or 0.0 end,
  [">="] = function(a, b) return a >= b and 1.0 or 0.0 end,
  ["="] = function(a, b) return a == b and 1.0 or 0.0 end,
  ["<>"] = function(a, b) return a ~= b and 1.0 or 0.0 end,
}

function RUN.number(_, node) return node.value end

function RUN.negate(self, node) return -evaluate(self, node.operand) end

function RUN.variable(self, node)
  return self.locals[node.name] or self.globals[node.name]
    or fail(node, '"%s" has no value', node.text)
end

function RUN.repcount(self, node)
  return self.repcount or fail(node, '"repcount" belongs in a "repeat"')
end

function RUN.chain(self, node)
  local value = evaluate(self, node.first)
  for _, operator in ipairs(node.rest) do
    local operand = evaluate(self, operator.operand)
    if operand == 0 and (operator.text == "/" or operator.text == "%") then
      fail(operator, "division by zero")
    end
    value = finite(operator, OPERATORS[operator.text](value, operand))
  end
  return value
end

function RUN.word(self, node)
  local a = node.inputs[1] and evaluate(self, node.inputs[1])
  local b = node.inputs[2] and evaluate(self, node.inputs[2])
  self.node = node
  return node.word.run(self, a, b)
end

function RUN.call(self, node)
  local locals, outer = {}, self.locals
  for i, name in ipairs(node.procedure.parameters) do
    locals[name] = evaluate(self, node.inputs[i])
  end
  -- The brackets round a call count, as they take Lua's stack too.
  self.locals, self.depth = locals, self.depth + node.nesting
  if self.depth > MOST_DEPTH then
    fail(node, "calls and their brackets are past the limit of %d deep", MOST_DEPTH)
  end
  local _, output = perform(self, node.procedure.body)
  self.locals, self.depth = outer, self.depth - node.nesting
  if node.needed and not output then fail(node, '"%s" did not output a number', node.text) end
  if output and not node.needed then fail(node, 'nothing uses the output of "%s"', node.text) end
  return output
end

function RUN.loop(self, node)
  local outer, left, output = self.repcount, nil, nil
  for count = 1.0, evaluate(self, node.count) do
    spend(self, node)
    self.repcount = count
    left, output = perform(self, node.body)
    if left then break end
  end
  self.repcount = outer
  return left, output
end

function RUN.choose(self, node)
  return perform(self, evaluate(self, node.condition) ~= 0 and node.body or node.otherwise)
end

function RUN.leave(self, node) return true, node.result and evaluate(self, node.result) or nil end

function RUN.make(self, node)
  local scope = self.locals[node.name] and self.locals or self.globals
  scope[node.name] = evaluate(self, node.operand)
end

---@param strokes weft.Stroke[]
local function close_strokes(strokes)
  for _, stroke in ipairs(strokes) do
    local points = stroke.points
    stroke.closed = #points > 3 and weft.distance(points[1], points[#points]) < SAME_PLACE
    if stroke.closed then points[#points] = nil end
  end
end

---@class weft.TurtleOptions
---@field x? number Where it starts.
---@field y? number
---@field angle? number The way that it faces at first. The default is 0, to the right.
---@field scale? number Pixels to one of its steps.
---@field mirror? boolean Swaps left and right.
---@field values? table<string, number> Variables that the program can read.
---@field steps? integer How many words and numbers it may run. The default is 100,000.
---@field seed? integer For `random`.

---@param program string
---@param options? weft.TurtleOptions
---@return weft.Drawing? drawing # nil if the program has a fault.
---@return string? message # Such as `line 2, column 5: unknown word "fdd"`.
---@return weft.TurtleProblem? problem # The same, in parts.
function turtle.run(program, options)
  arguments.one("turtle.run", "the program", program, { type = "string" })
  local given = arguments.options("turtle.run", options, OPTIONS)
  local drawing = { path = { weft.point(given.x, given.y) }, strokes = {}, angle = 0 }
  local self = setmetatable({
    x = 0.0, y = 0.0, heading = 0.0, pen_down = true, options = given, drawing = drawing,
    steps = 0, depth = 0, globals = {}, locals = {},
  }, Turtle)
  for name, value in pairs(given.values) do
    name = tostring(name)
    self.globals[name:lower()] =
      arguments.one("turtle.run", "values." .. name, value, { type = "number" }) + 0.0
  end
  local ran, problem = pcall(function() perform(self, parse(program)) end)
  if not ran then
    if type(problem) ~= "table" then error(problem, 0) end
    return nil, ("line %d, column %d: %s"):format(problem.line, problem.column, problem.cause),
      problem
  end
  close_strokes(drawing.strokes)
  drawing.angle = (given.angle + (given.mirror and -self.heading or self.heading)) % 360
  return drawing
end

return turtle
