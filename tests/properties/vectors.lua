-- Random expressions of vectors, points and colors. Written whole, their inner values lie in spares
-- and go to direct calls as numbers. Written a step a node, each is a value of its own, and goes
-- through `call_function`. Both must give the same bits.
local graph = require "support.graph"
local test = require "support.test"
local weft = require "support.weft"

local SEED = math.tointeger(os.getenv("WEFT_TEST_SEED")) or 1
local NUMBERS = { "0", "1", "(-1)", "3", "0.0", "(-0.0)", "0.1", "(-2.5)", "720.0", "n", "f", "f" }
local OPERATORS = { "+", "-", "+", "-", "*", "*", "/", "%" }
local MEMBERS = { spatial = { "%s.x", "%s.y", "%s.z" }, color = { "%s.r", "%s.b", "%s.a" } }
local LEAVES = {
  vector = { "v", "flat", "vector(1, -2)" },
  point = { "p", "self.position", "point(0, 5, -1)" },
  color = { "c", "self.sprite.tint", 'color("#ff8000")' },
}

-- It keeps the value until the script has gone on, so a spare that got out would show.
local NODES = [[
local function bits(value)
  if type(value) == "table" then return bits(value.entry) end
  if type(value) ~= "userdata" then return ("%q"):format(value) end
  local words = { weft.type(value) }
  for i = 1, #value do words[i + 1] = bits(value[i]) end
  return table.concat(words, " ")
end
local kept = {}
weft.node {
  name = "keep", settings = { { name = "value" }, { name = "values", type = "values" } },
  run = function(_, _, value, values) kept[#kept + 1] = value or values end,
}
weft.node {
  name = "tell",
  run = function(ctx, it)
    kept[#kept + 1], kept[#kept + 2] = it.position, weft.vector(it.body.vx, it.body.vy)
    for _, value in ipairs(kept) do ctx:log(bits(value)) end
    kept = {}
  end,
}
]]

local function pick(list) return list[math.random(#list)] end

-- A term is its whole text, its type, and the variable or literal that has it a step at a time.
local function new_maker(step)
  local make, in_choice = {}, false
  local function leaf(text, type) return { text = text, name = text, type = type } end
  local function term(type, format, ...)
    local texts, names = {}, {}
    for i, operand in ipairs { ... } do texts[i], names[i] = operand.text, operand.name end
    return { text = format:format(table.unpack(texts)), type = type,
      name = step(type, format:format(table.unpack(names))) }
  end

  function make.number(depth)
    local kind = depth > 0 and math.random(8) or 8
    if kind == 1 then return term("float", "length(%s)", make.spatial(depth - 1)) end
    if kind == 2 then return term("float", pick(MEMBERS.spatial), make.spatial(depth - 1)) end
    if kind == 3 then return term("float", pick(MEMBERS.color), make.color(depth - 1)) end
    if kind == 4 then
      return term("float", "distance(%s, %s)", make.spatial(depth - 1), make.spatial(depth - 1))
    end
    if kind == 5 and not in_choice then return term("float", "random()") end
    return leaf(pick(NUMBERS))
  end

  -- What vectors, points and colors have in common. Mixing a vector and a point gives a point.
  local function compound(operand, depth)
    local kind, operator = math.random(7), pick(OPERATORS)
    local infix = "(%s " .. operator:gsub("%%", "%%%%") .. " %s)"
    if kind == 1 then
      local number, a = make.number(depth), operand(depth)
      return term(a.type, infix, number, a)
    elseif kind == 2 then
      local outer = in_choice
      in_choice = true
      local test_a, test_b, a, b = operand(depth), operand(depth), operand(depth), operand(depth)
      in_choice = outer
      return term(a.type == b.type and a.type or "vector", "(%s != %s ? %s : %s)",
        test_a, test_b, a, b)
    end
    local a = operand(depth)
    if kind == 3 then return term(a.type, infix, a, make.number(depth)) end
    if kind == 4 then return term(a.type, pick { "(-%s)", "abs(%s)", "floor(%s)" }, a) end
    local b = operand(depth)
    local type = a.type == b.type and a.type or "point"
    if kind == 5 then return term(type, "lerp(%s, %s, %s)", a, b, make.number(depth)) end
    return term(a.type == "point" and b.type == "point" and operator == "-" and "vector" or type,
      infix, a, b)
  end

  local function listed(type, count, depth)
    local parts = {}
    for i = 1, count do parts[i] = make.number(depth) end
    return term(type, type .. "(" .. ("%s"):rep(count, ", ") .. ")", table.unpack(parts))
  end

  function make.spatial(depth)
    local kind, type = depth > 0 and math.random(9) or 1, pick { "vector", "point" }
    if kind == 1 then return term(type, pick(LEAVES[type])) end
    if kind <= 3 then return listed(type, math.random(2, 3), depth - 1) end
    if kind == 4 then return term(type, type .. "(%s)", make.spatial(depth - 1)) end
    if kind == 5 then return term("vector", "normalize(%s)", make.spatial(depth - 1)) end
    return compound(make.spatial, depth - 1)
  end

  function make.color(depth)
    local kind = depth > 0 and math.random(4) or 1
    if kind == 1 then return term("color", pick(LEAVES.color)) end
    if kind == 2 then return listed("color", math.random(3, 4), depth - 1) end
    return compound(make.color, depth - 1)
  end

  return make
end

-- Gives one script twice: whole, and a step at a time.
local function twins()
  local whole, stepped = {}, {}
  local variables = {
    graph.variable("n", "integer", -7), graph.variable("f", "float", 1.75, "controller"),
    graph.variable("v", "vector", { 3, -4, 0.5 }), graph.variable("flat", "vector", { -1, 0 }),
    graph.variable("p", "point", { 10, 20 }, "controller"),
    graph.variable("c", "color", { 0.25, 0.5, 0, 1 }),
  }
  local make = new_maker(function(type, text)
    local name = "t" .. #variables
    variables[#variables + 1] = graph.variable(name, type)
    stepped[#stepped + 1] = graph.expression(text, name)
    return name
  end)
  local function keep(term, settings)
    whole[#whole + 1] = graph.node("keep", settings(graph.expr(term.text)))
    stepped[#stepped + 1] = graph.node("keep", settings(graph.expr(term.name)))
  end
  local function call(component, name, setting, term)
    whole[#whole + 1] = graph.node(name, { [setting] = graph.expr(term.text) })
    stepped[#stepped + 1] = graph.node("call_function", { ["function"] = component .. "." .. name,
      arguments = { [setting] = graph.expr(term.name) } })
  end
  keep(make.spatial(3), function(value) return { value = value } end)
  keep(make.color(2), function(value) return { values = { entry = value } } end)
  keep(make.number(3), function(value) return { value = value } end)
  call("transform", "teleport", "to", make.spatial(2))
  call("body", "set_velocity", "velocity", make.spatial(2))

  local function scripts(list)
    local ids, nodes = {}, {}
    for i, node in ipairs(list) do ids[i], nodes["n" .. i] = "n" .. i, node end
    return { graph.script(table.concat(ids, ">"), nodes, { variables = variables }),
      graph.script("tell", { tell = graph.node("tell") }, { name = "after" }) }
  end
  return scripts(whole), scripts(stepped)
end

-- Some places and velocities are refused. The two differ only in where they say that was.
local function outcome(entities)
  local result = weft.run(weft.game(graph.level(entities), { ["nodes/keep.lua"] = NODES }),
    "--ticks 1")
  local refusals = {}
  for name, why in result.stderr:gmatch('entity "(%w+)"[^\n]*("%a+" must [^\n]*)') do
    refusals[#refusals + 1] = name .. ": " .. why
  end
  return result.stdout, table.concat(refusals, "\n")
end

test.case("whole expressions agree with their steps", function()
  math.randomseed(SEED)
  local COUNT, whole, stepped = 250, {}, {}
  local parts = { components = { transform = { x = 6, y = -8 }, body = { type = "kinematic" },
    sprite = { tint = "#20406080" } } }
  for i = 1, COUNT do
    local one, other = twins()
    whole[i], stepped[i] = graph.entity("e" .. i, one, parts), graph.entity("e" .. i, other, parts)
  end
  local log, refusals = outcome(whole)
  local expected_log, expected_refusals = outcome(stepped)
  test.equal(select(2, log:gsub("\n", "")), 5 * COUNT, "the count of values")
  test.equal(log, expected_log, ("the log (seed %d)"):format(SEED))
  test.check(#refusals > 0, "some values should be refused")
  test.equal(refusals, expected_refusals, ("the errors (seed %d)"):format(SEED))
end)
