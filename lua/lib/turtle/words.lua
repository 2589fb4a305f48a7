-- The turtle's built-in commands and functions, but for those that steer the program itself.

---@class weft.TurtleWord
---@field inputs integer
---@field gives? boolean It is a function, not a command.
---@field run fun(turtle: weft.Turtle, a: number, b: number): number?

---@type table<string, weft.TurtleWord>
local words = {}

---@param names string
---@param word weft.TurtleWord
local function declare(names, word)
  for name in names:gmatch("%S+") do words[name] = word end
end

---@param names string
---@param inputs integer
---@param run fun(turtle: weft.Turtle, a: number, b: number)
local function command(names, inputs, run) declare(names, { inputs = inputs, run = run }) end

---@param names string
---@param inputs integer
---@param run fun(turtle: weft.Turtle, a: number, b: number): number
local function operation(names, inputs, run)
  declare(names, { inputs = inputs, run = run, gives = true })
end

command("forward fd", 1, function(turtle, length) turtle:advance(length) end)
command("back bk", 1, function(turtle, length) turtle:advance(-length) end)
command("right rt turn", 1, function(turtle, by) turtle.heading = (turtle.heading + by) % 360 end)
command("left lt", 1, function(turtle, by) turtle.heading = (turtle.heading - by) % 360 end)
command("penup pu", 0, function(turtle) turtle.pen_down, turtle.stroke = false, nil end)
command("pendown pd", 0, function(turtle) turtle.pen_down = true end)
command("setheading seth", 1, function(turtle, heading) turtle.heading = heading % 360 end)
command("setxy", 2, function(turtle, x, y) turtle:go(x, y) end)
command("home", 0, function(turtle)
  turtle:go(0, 0)
  turtle.heading = 0
end)

operation("xcor", 0, function(turtle) return turtle.x end)
operation("ycor", 0, function(turtle) return turtle.y end)
operation("heading", 0, function(turtle) return turtle.heading end)
operation("random", 1, function(turtle, limit) return turtle:random() * limit // 1 end)
operation("sin", 1, function(_, degrees) return math.sin(math.rad(degrees)) end)
operation("cos", 1, function(_, degrees) return math.cos(math.rad(degrees)) end)
operation("sqrt", 1, function(_, number) return math.sqrt(number) end)
operation("abs", 1, function(_, number) return math.abs(number) end)
operation("round", 1, function(_, number) return (number + 0.5) // 1 end)

return words
