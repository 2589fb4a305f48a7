-- Operators, functions and members.
local graph = require "support.graph"
local probes = require "support.probes"
local test = require "support.test"
local weft = require "support.weft"

local entity, level, script, variable = graph.entity, graph.level, graph.script, graph.variable
local run = probes.run

local function expect(rows, variables)
  local shown, lines = probes.table(rows, { variables = variables })
  run(shown):logs(table.unpack(lines))
end

-- As written, which the compiler folds; and with each number in a variable, which it cannot.
local function both_ways(name, rows)
  test.case(name, function()
    expect(rows)
    local variables, unfolded = {}, {}
    for i, row in ipairs(rows) do
      unfolded[i] = { row[1]:gsub("%f[%w\"#.]%d[%d.]*", function(number)
        local type = number:find(".", 1, true) and "float" or "integer"
        variables[#variables + 1] = variable("v" .. #variables, type, tonumber(number),
          "controller")
        return variables[#variables].name
      end), row[2] }
    end
    expect(unfolded, variables)
  end)
end

both_ways("integer arithmetic", {
  { "7 + 2", "9" }, { "7 - 9", "-2" }, { "7 * -2", "-14" }, { "- -7", "7" }, { "+7", "7" },
  { "7 / 2", "3" }, { "-7 / 2", "-3" }, { "7 / -2", "-3" }, { "-7 / -2", "3" }, { "7 / 0", "0" },
  { "7 % 3", "1" }, { "-7 % 3", "-1" }, { "7 % -3", "1" }, { "-7 % -3", "-1" }, { "7 % 0", "0" },
  { "true + true", "2" }, { "(1 < 2) * 5", "5" },
})

both_ways("integers wrap at 32 bits", {
  { "2147483647 + 1", "-2147483648" }, { "-2147483647 - 2", "2147483647" },
  { "65536 * 65536", "0" }, { "2147483647 * 2147483647 * 2147483647", "2147483647" },
  { "2147483647 + 1 < 0", "true" }, { "(2147483647 + 1) / 2", "-1073741824" },
  { "(2147483647 + 1) / -1", "-2147483648" }, { "(2147483647 + 1) % -1", "0" },
  { "-(2147483647 + 1)", "-2147483648" }, { "(2147483647 + 1) * 1.0", "-2147483648" },
  { "!(65536 * 65536)", "true" }, { "abs(2147483647 + 1)", "-2147483648" },
})

both_ways("bits", {
  { "12 & 10", "8" }, { "12 | 10", "14" }, { "12 ^ 10", "6" }, { "~5", "-6" },
  { "1 << 4", "16" }, { "1 << 31", "-2147483648" }, { "1 << 32", "1" }, { "1 << 33", "2" },
  { "1 << -1", "-2147483648" }, { "-16 >> 2", "-4" }, { "-1 >> 31", "-1" }, { "256 >> 36", "16" },
})

both_ways("floats", {
  { "7.0 / 2", "3.5" }, { "7 / 2.0", "3.5" }, { "7 / 2 * 2.0", "6" }, { "1.5 + 1", "2.5" },
  { "-7.5 % 2", "-1.5" }, { "2147483647 + 1.0", "2147483648" }, { "1.0 / 0 > 99", "true" },
  { "3 == 3.0", "true" }, { "0.0 / 0 == 0.0 / 0", "false" }, { "(true ? 1 : 2.0) / 2", "0.5" },
})

both_ways("comparisons and logic", {
  { "1 < 2", "true" }, { "2 < 2", "false" }, { "2 <= 2", "true" }, { "3 > 2", "true" },
  { "2 >= 3", "false" }, { "2 == 2", "true" }, { "2 != 2", "false" }, { "!5", "false" },
  { "!0", "true" }, { "!!5", "true" }, { "2 && 3", "true" }, { "2 && 0", "false" },
  { "0 || 0.0", "false" }, { "0 || 7", "true" }, { "0 ? 1 : 2", "2" },
  { "1 ? false : true", "false" },
  { "1 ? 0 : 5", "0" }, { "true == 1", "true" }, { "true == 2", "false" },
})

both_ways("precedence and grouping are C's", {
  { "1 + 2 * 3", "7" }, { "(1 + 2) * 3", "9" }, { "10 - 3 - 2", "5" }, { "100 / 10 / 5", "2" },
  { "7 % 4 * 2", "6" }, { "2 * 7 % 4", "2" }, { "10 - (3 - 2)", "9" }, { "!0 + 1", "2" },
  { "~1 + 1", "-1" }, { "1 << 1 + 1", "4" }, { "1 < 1 << 1", "true" }, { "0 == 1 < 0", "true" },
  { "3 > 2 > 1", "false" }, { "2 & 2 == 2", "0" }, { "1 ^ 3 & 2", "3" }, { "1 | 3 ^ 1", "3" },
  { "0 && 0 | 1", "false" }, { "1 || 0 && 0", "true" }, { "0 || 1 ? 5 : 6", "5" },
  { "1 ? 2 : 0 ? 3 : 4", "2" }, { "1 ? 0 ? 2 : 3 : 4", "3" }, { "1 ? 2 : 3 + 4", "2" },
  { "64 >> 2 >> 1", "8" },
})

both_ways("strings", {
  { '"a" + 1', "a1" }, { '1 + "a"', "1a" }, { '1 + 2 + "a"', "3a" }, { '"a" + 1 + 2', "a12" },
  { '"a" + 2.0', "a2" }, { '"a" + (1 < 2)', "atrue" }, { '"v" + vector(1, 2, 3)', "v(1, 2, 3)" },
  { '"1" + "2"', "12" }, { '"6" * 2', "12" }, { '"6" - 1', "5" }, { '"a" + 1 == "a1"', "true" },
  { '"a" + 1 < "b"', "true" }, { '"5" == 5', "true" }, { '!("" + 0)', "true" },
  { '"n" + (2147483647 + 1)', "n-2147483648" }, { [["say \"hi\" \\"]], [[say "hi" \]] },
})

both_ways("vectors and colors work by component", {
  { "vector(1, 2, 3) + vector(10, 20, 30)", "(11, 22, 33)" },
  { "vector(1, 2, 3) - vector(3, 2, 1)", "(-2, 0, 2)" },
  { "vector(1, 2, 3) * vector(2, 3, 4)", "(2, 6, 12)" },
  { "vector(1, 6, 8) / vector(2, 3, 4)", "(0.5, 2, 2)" },
  { "vector(1, 2) * 2", "(2, 4, 0)" }, { "2 * vector(1, 2)", "(2, 4, 0)" },
  { "vector(1, 2) / 2", "(0.5, 1, 0)" }, { "-vector(1, 2)", "(-1, -2, 0)" },
  { "point(1, 2) + vector(1, 1)", "(2, 3, 0)" }, { "point(5, 5) - point(1, 2)", "(4, 3, 0)" },
  { "vector(1, 2) == vector(1, 2)", "true" }, { "vector(1, 2) != vector(1, 3)", "true" },
  { "vector(1, 2) == point(1, 2)", "true" }, { "vector(1, 2, 3).x / 2", "0.5" },
  { "vector(1, 2, 3).y", "2" }, { "point(1, 2, 3).z", "3" },
  { "color(1, 0.5, 0, 1) * color(0.5, 0.5, 1, 1)", "(0.5, 0.25, 0, 1)" },
  { "color(0.1, 0.2, 0.3, 0.4).r", "0.1" }, { "color(0.1, 0.2, 0.3, 0.4).g", "0.2" },
  { "color(0.1, 0.2, 0.3, 0.4).b", "0.3" }, { "color(0.1, 0.2, 0.3).a", "1" },
})

both_ways("functions", {
  { "abs(-3)", "3" }, { "abs(-2.5)", "2.5" }, { "abs(-7) / 2", "3" }, { "min(3, 2)", "2" },
  { "min(3, 4.5) / 2", "1.5" }, { "max(3, 9, 4)", "9" }, { "clamp(15, 0, 10)", "10" },
  { "clamp(-1, 0, 10)", "0" }, { "clamp(0.5, 0, 1)", "0.5" }, { "floor(2.7)", "2" },
  { "floor(-2.1)", "-3" }, { "ceil(2.1)", "3" }, { "round(-2.5)", "-3" }, { "sign(-0.1)", "-1" },
  { "sqrt(9)", "3" }, { "sqrt(9) / 2", "1.5" }, { "pow(2, 10)", "1024" }, { "sin(0)", "0" },
  { "sin(30)", "0.5" }, { "cos(0)", "1" }, { "cos(90)", "0" }, { "cos(180)", "-1" },
  { "lerp(10, 20, 0.25)", "12.5" }, { "lerp(vector(0, 0), vector(4, 8), 0.5)", "(2, 4, 0)" },
  { "lerp(color(0, 0, 0), color(1, 1, 1), 0.5)", "(0.5, 0.5, 0.5, 1)" },
  { "length(vector(3, 4))", "5" }, { "length(vector(2, 3, 6))", "7" }, { 'length("héé")', "3" },
  { "distance(point(1, 1), point(4, 5))", "5" }, { "normalize(vector(0, 5))", "(0, 1, 0)" },
  { "angle(vector(0, 1))", "90" }, { "direction(180)", "(-1, 0, 0)" },
  { 'color("#ff0000")', "(1, 0, 0, 1)" },
})

test.case("random stays in its range, and fills it", function()
  local seen = {}
  for _, line in ipairs(test.lines(run(probes.reporter({ "tick" },
    'random(3) + " " + random(5, 6) + " " + floor(random() * 2) + " " + floor(random(1.0, 3))'),
    "--ticks 300"):succeeds().stdout)) do
    seen[assert(line:match("] ([0-2] [56] [01] [12])$"), line)] = true
  end
  local count = 0
  for _ in pairs(seen) do count = count + 1 end
  test.equal(count, 3 * 2 * 2 * 2)
end)

test.case("&&, || and ?: skip the side that they do not need", function()
  local function next_number(text)
    return run(script("try>say", { try = graph.expression(text), say = graph.show("random()") },
      { variables = { variable("yes", "boolean", true, "controller") } })):succeeds().stdout
  end
  local untouched = next_number("yes")
  for _, text in ipairs { "yes || random()", "!yes && random()", "yes ? 1 : random()",
    "!yes ? random() > 0 : false" } do
    test.equal(next_number(text), untouched, text)
  end
  test.check(next_number("yes && random()") ~= untouched, "a side that is needed must run")
end)

local function among_entities(rows)
  local shown, lines = probes.table(rows, { on = { "go" },
    variables = { variable("nobody", "entity"), variable("mine", "integer", 4, "controller") } })
  local plate = script("n", { n = graph.null() }, { variables = {
    variable("held", "boolean", true, "controller"), variable("label", "string", "p", "controller"),
  } })
  run(level {
    entity("it", shown, { components = { transform = { x = 3, y = 4, angle = 90 } },
      links = { plate = "plate1", pair = { "plate1", "hero" } } }),
    entity("plate1", plate, { tags = { "thing" } }),
    entity("hero", probes.director "weft.find('it'):send('go')",
      { components = { health = { max = 30 } }, tags = { "thing" } }),
  }):logs(table.unpack(lines))
end

test.case("entities show their fields and controller variables", function()
  among_entities {
    { "self.x", "3" }, { "self.y / 8", "0.5" }, { "self.transform.angle", "90" },
    { "self.scale_x", "1" }, { "self.position", "(3, 4, 0)" }, { "self.mine", "4" },
    { "initiator.health.current", "30" }, { "plate.held", "true" }, { "plate1.label", "p" },
    { "initiator == hero", "true" }, { "initiator != self", "true" }, { "plate == plate1", "true" },
    { "distance(self, hero)", "5" }, { 'count("thing")', "2" }, { 'count("nothing")', "0" },
    { "count(pair)", "2" }, { 'has_tag(hero, "thing")', "true" },
    { 'find("he" + "ro").name', "hero" },
    { "self.health.current", "0" }, { "self.plate.held", "true" }, { "hero", "hero" },
  }
end)

test.case("a missing entity is false, and its fields are zero", function()
  among_entities {
    { "nobody ? 1 : 2", "2" }, { "!nobody", "true" }, { "nobody == null", "true" },
    { "nobody.x", "0" }, { "nobody.scale_x", "0" }, { "nobody.health.current", "0" },
    { "nobody.held", "false" }, { "nobody.label", "" }, { "nobody.name", "" },
    { "nobody.position", "(0, 0, 0)" }, { "nobody.parent.parent.x", "0" },
    { "nobody.enabled", "false" }, { "nobody.plate.held", "false" }, { "nobody == self", "false" },
    { 'has_tag(nobody, "thing")', "false" }, { "distance(self, nobody)", "5" },
  }
end)

test.case("a setting's expression is evaluated when its node starts", function()
  run(script("go>pause>done go>soon>change", {
    go = graph.expression("0.5", "delay"), soon = graph.wait(1),
    pause = graph.node("wait", { seconds = graph.expr("delay") }),
    change = graph.expression("9", "delay"),
  }, { variables = { variable("delay", "float", 1) } })):logs("[30] done")
end)

test.case("a fault has a caret under it", function()
  for _, row in ipairs {
    { "1 + * 2", 4 }, { "(1 + 2", 6 }, { "1 2", 2 }, { "1 ? 2", 5 }, { '1 + "abc', 4 }, { "", 0 },
    { "1 = 2", 2 }, { "1 + 2x", 4 }, { "min(1,", 6 }, { "self.", 5 }, { "1 $ 2", 2 },
    { '"é" + nope', 6 }, { "2 * sine(1)", 4 }, { "1 + clamp(1)", 4 }, { "vector(1, 2).w", 13 },
    { "self * 2", 5 }, { "vector(1, 2) < 3", 13 }, { "self.transform.z", 15 },
  } do
    probes.check(script("e", { e = graph.expression(row[1]) }))
      :fails('node "e"', ("\n    %s\n    %s^\n"):format(row[1], (" "):rep(row[2])))
  end
end)

-- Random integer programs, against the rules written out plainly.

local function wrap(n) return (n + 0x80000000 & 0xFFFFFFFF) - 0x80000000 end

local function bit(truth) return truth and 1 or 0 end

local OPERATORS = {
  { "+", function(a, b) return a + b end }, { "-", function(a, b) return a - b end },
  { "*", function(a, b) return a * b end },
  { "/", function(a, b) return b == 0 and 0 or (a - math.fmod(a, b)) // b end },
  { "%", function(a, b) return b == 0 and 0 or math.fmod(a, b) end },
  { "<<", function(a, b) return a << (b & 31) end },
  { ">>", function(a, b) return a // (1 << (b & 31)) end },
  { "&", function(a, b) return a & b end }, { "|", function(a, b) return a | b end },
  { "^", function(a, b) return a ~ b end }, { "<", function(a, b) return bit(a < b) end },
  { ">=", function(a, b) return bit(a >= b) end }, { "==", function(a, b) return bit(a == b) end },
  { "!=", function(a, b) return bit(a ~= b) end },
  { "&&", function(a, b) return bit(a ~= 0 and b ~= 0) end },
  { "||", function(a, b) return bit(a ~= 0 or b ~= 0) end },
}
local NUMBERS = { 0, 1, 2, 3, 7, 31, 32, 255, 46341, 65536, 2147483646, 2147483647, -1, -5,
  -2147483647 }
local NAMES = { "a", "b", "c", "i" }

local function any(list) return list[math.random(#list)] end

-- Gives the text, and a function of the variables that gives its value.
local function random_expression(depth)
  local kind = depth == 0 and math.random(2) or math.random(12)
  local number, name, operator = any(NUMBERS), any(NAMES), any(OPERATORS)
  if kind == 1 then return ("(%d)"):format(number), function() return number end end
  if kind == 2 then return name, function(v) return v[name] end end
  local left, a = random_expression(depth - 1)
  if kind == 3 then return "(-" .. left .. ")", function(v) return wrap(-a(v)) end end
  local right, b = random_expression(depth - 1)
  if kind == 4 then
    local other, c = random_expression(depth - 1)
    return ("(%s ? %s : %s)"):format(left, right, other),
      function(v) return a(v) ~= 0 and b(v) or c(v) end
  elseif kind == 5 then
    return ("min(%s, %s)"):format(left, right), function(v) return math.min(a(v), b(v)) end
  end
  return ("(%s %s %s)"):format(left, operator[1], right),
    function(v) return wrap(operator[2](a(v), b(v))) end
end

-- A loop with a branch in it, since the compiler learns ranges from both.
local function random_program(lines)
  local values = { a = any(NUMBERS), b = any(NUMBERS), c = any(NUMBERS), i = 0 }
  local variables, nodes, formulas = {}, {}, {}
  for i, name in ipairs(NAMES) do
    variables[i] = variable(name, "integer", values[name], any { "script", "script", "controller" })
  end
  for _, id in ipairs { "ask", "a", "b", "c" } do
    local text
    text, formulas[id] = random_expression(math.random(id == "ask" and 2 or 4))
    nodes[id] = graph.expression(text, id ~= "ask" and id or nil)
  end
  nodes.go, nodes.more = graph.null(), graph.expression("i < 4")
  nodes.step, nodes.say = graph.expression("i + 1", "i"), graph.show('a + " " + b + " " + c')
  while values.i < 4 do
    local name = formulas.ask(values) ~= 0 and "a" or "b"
    values[name] = formulas[name](values)
    values.c = formulas.c(values)
    values.i = values.i + 1
    lines[#lines + 1] = ("[0] %d %d %d"):format(values.a, values.b, values.c)
  end
  return script("go>more>ask?true>a?true>c>step>say>more ask>b?false>c", nodes,
    { variables = variables })
end

test.case("random integer programs compute what C would", function()
  math.randomseed(tonumber(os.getenv("WEFT_TEST_SEED") or 1))
  local entities, lines = {}, {}
  for i = 1, 400 do entities[i] = entity("e" .. i, random_program(lines)) end
  run(level(entities)):logs(table.unpack(lines))
end)

test.case("a node draws its random number even if no fiber depends on it", function()
  local function next_number(chains)
    local nodes = { roll = graph.expression("random(2)"), join = graph.show("random(1000000)") }
    return weft.run(graph.script(chains, nodes)):succeeds().stdout
  end
  test.equal(next_number("roll>join?true roll>a>join"), next_number("roll>join roll>a>join"))
end)
