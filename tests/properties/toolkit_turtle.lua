local graph = require "support.graph"
local nodes = require "support.nodes"
local property = require "support.property"
local test = require "support.test"
local weft = require "support.weft"

property("regular polygons close, wherever they are put", [=[
  for sides = 3, 40 do
    local scale = 0.5 + math.random()
    local drawing = turtle.run("REPEAT :n [Fd 10 rt 360 / :N] ; round", { values = { n = sides },
      x = math.random(99), angle = math.random(360), scale = scale, mirror = sides % 2 == 0 })
    local stroke = drawing.strokes[1]
    t:equal({ #drawing.strokes, #stroke.points, stroke.closed }, { 1, sides, true })
    t:near(weft.distance(stroke.points[1], stroke.points[2]), 10 * scale)
  end
]=])

property("arithmetic agrees with Lua's", [=[
  local function sum(depth)
    if depth == 0 then return math.random(9) .. ".5" end
    local text = sum(depth - 1) .. ({ " + ", " - ", " * ", "*-" })[math.random(4)] .. sum(depth - 1)
    return math.random(2) == 1 and "(" .. text .. ") / 7" or text
  end
  for _ = 1, 200 do
    local text = sum(math.random(3))
    local path = assert(turtle.run("setxy " .. text .. " -1")).path
    t:equal(path[2], weft.point(load("return " .. text)(), -1))
  end
]=])

property("procedures, recursion, conditions and the pen", [=[
  local function last(program)
    local path = assert(turtle.run(program)).path
    return { path[#path].x, path[#path].y, #path }
  end
  t:equal(last "fd 10 rt 90 fd 5 lt 90 bk 3", { 7, 5, 4 })
  t:equal(last "fd f 5 to f :n if :n < 2 [output 1] output :n * f :n - 1 end", { 120, 0, 2 })
  t:equal(last "to s :n if :n = 0 [stop] fd 1 s :n-1 end s 1000", { 1000, 0, 1001 })
  t:equal(last "repeat 3 [repeat 2 [] fd repcount] stop fd 9", { 6, 0, 4 })
  t:equal(last 'make "a 2 to p :a make "a 9 end p 1 ifelse :a > 2 [fd 1] [bk :a]', { -2, 0, 2 })
  t:equal(last "turn 90 fd 4 home fd sqrt 9", { 3, 0, 4 })
  local drawing = turtle.run("fd 1 pen up fd 1 pen down rt 90 fd 1", { mirror = true })
  t:equal({ #drawing.strokes, drawing.angle }, { 2, 270 })
  t:equal(drawing.strokes[2].points, { weft.point(2, 0), weft.point(2, -1) })
]=])

property("a fault gives its line, column and cause", [=[
  for program, expected in pairs {
    ["fd 1\n  fdd 2"] = 'line 2, column 3: unknown word "fdd"',
    ["fd rt 9"] = 'line 1, column 4: "fd" needs a number, not "rt"',
    ["repeat 2 [fd 1"] = 'line 1, column 10: this "[" has no "]"',
    ["to a fd 1"] = 'line 1, column 1: this "to" has no "end"',
    ["to fd end"] = 'line 1, column 4: "fd" already has a meaning',
    ["fd 1 / 0"] = "line 1, column 6: division by zero",
    ["fd :x"] = 'line 1, column 4: ":x" has no value',
    ["fd sqrt -1"] = 'line 1, column 4: "sqrt" gives no finite number',
    ["fd 1.2.3"] = 'line 1, column 4: "1.2.3" is not a number',
    ["fd 2 é"] = 'line 1, column 6: "é" means nothing here',
    ["to a end fd a"] = 'line 1, column 13: "a" did not output a number',
    ["fd 9999999999"] = "the limit of 1000000000 pixels",
    ["repeat 99999999999999999999 []"] = "the limit of 100000 steps",
    ["to a a end a"] = "the limit of 2000 deep",
    ["to a output " .. ("1<1+1*("):rep(90) .. "a" .. (")"):rep(90) .. " end fd a"] = "2000 deep",
    ["fd " .. ("("):rep(500)] = "the limit of 100 deep",
    [(" "):rep(65537)] = "the limit of 65536 bytes",
  } do
    local drawing, message = turtle.run(program)
    t:check(not drawing and message:find(expected, 1, true), expected .. ": " .. tostring(message))
  end
  refused(t, "the program must be a string, not nil", turtle.run)
]=])

property("any jumble of words gives a drawing or a fault, and never a Lua error", [=[
  local words = {}
  for word in ([[fd fd rt 1 2 90 -3 [ ] ( ) + / < repeat if ifelse to end a a :x make "x stop
    output pen up pu random repcount setxy ; " :]]):gmatch("%S+") do words[#words + 1] = word end
  for _ = 1, 3000 do
    local program = {}
    for i = 1, math.random(8) do program[i] = words[math.random(#words)] end
    local drawing, _, problem = turtle.run(table.concat(program, " "), { steps = 500 })
    t:check(drawing or problem.line == 1 and problem.column >= 1)
  end
]=])

test.case("follow_turtle flies from where its target is and faces", function()
  nodes.try(graph.node("follow_turtle", { program = "fd 10 lt 90 fd 20", speed = 60, angle = 90 }),
    "self.x + ' ' + self.y", { it = nodes.at(100, 50) }):logs("[29] true 120 60")
end)

test.case("draw_turtle replaces its strokes, and a fault is an error unless it is wired", function()
  local three = graph.node("draw_turtle", { program = "repeat 3 [fd 5 pu fd 5 pd]" })
  local bad = graph.node("draw_turtle", { program = "fd" }, { store = "v" })
  nodes.play(graph.script("a>b>count>bad>why:error", {
    a = three, b = graph.node("draw_turtle", three.settings), bad = bad, why = graph.show("v"),
    count = graph.show("count('turtle_stroke')"),
  }, nodes.with_v("string")))
    :logs("[0] 2", '[0] line 1, column 3: "fd" needs a number, not the end of the program')
  nodes.try(graph.node("draw_turtle", { program = "jump" })):fails('column 1: unknown word "jump"')
end)

test.case("draw_turtle fills a shape, and further strokes share its place and look", function()
  local program = "repeat 2 [repeat 4 [fd 10 rt 90] pu fd 20 pd]"
  local script = graph.script("n", { n = graph.node("draw_turtle", { program = program }) })
  local it = nodes.at(7, 9, { shape = { color = "#ff0000" }, transform = { angle = 30 } })
  weft.test(weft.game(graph.level { graph.entity("it", script, it) }, { ["tests/it.lua"] = [[
    weft.scenario("it", function(t)
      t:step()
      local it = weft.find("it")
      local child = it:children()[1]
      t:equal({ it.shape.type, #it.shape.points, it:has("line") }, { "polygon", 4, false })
      t:equal({ child.position, child.angle, child.shape.color },
        { it.position, 0, it.shape.color })
      t:equal(child.shape.points[3], weft.point(30, 10))
    end)]] })):succeeds()
end)
