-- Random integer expressions and loops, against the same ones compiled as C. The compiler leaves
-- out wraps and sign checks wherever it can prove them needless, and this checks those proofs.
local graph = require "support.graph"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local SEED = math.tointeger(os.getenv("WEFT_TEST_SEED")) or 1
local NAMES = { "a", "b", "c", "d" }
local EDGES = { 0, 1, -1, 2, 3, 7, -5, 31, 32, 255, 46341, 65536, 1 << 30, 2147483647, -2147483647 }

-- With -fwrapv, C differs from a script only where C would be undefined.
local PRELUDE = [[
#include <stdio.h>
static int quotient(int a, int b) { return b == 0 ? 0 : b == -1 ? -a : a / b; }
static int rest(int a, int b) { return b == 0 || b == -1 ? 0 : a % b; }
static int left(int a, int b) { return (int)((unsigned)a << (b & 31)); }
static int right(int a, int b) { return a >> (b & 31); }
]]
local CALLS = { ["/"] = "quotient", ["%"] = "rest", ["<<"] = "left", [">>"] = "right" }
local SUMS = { "+", "-", "*" }
local COMPARISONS = { "<", "<=", ">", ">=", "==", "!=" }
local OPERATORS = { "+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^", "&&", "||", "<", "==" }

local function pick(list) return list[math.random(#list)] end

local function number()
  return math.random(4) == 1 and math.random(-2147483647, 2147483647) or pick(EDGES)
end

-- Gives the text for a script, and for C.
local function expression(depth, names, operators)
  local kind = math.random(12)
  if depth == 0 or kind <= 2 then
    local leaf = math.random(3) == 1 and "(" .. number() .. ")" or pick(names)
    return leaf, leaf
  end
  local function operand() return expression(depth - 1, names, operators) end
  local a, c_a = operand()
  local b, c_b = operand()
  if kind == 3 and operators == OPERATORS then
    local sign = pick { "-", "~", "!" }
    return ("(%s%s)"):format(sign, a), ("(%s%s)"):format(sign, c_a)
  elseif kind == 4 and operators == OPERATORS then
    local c, c_c = operand()
    return ("(%s ? %s : %s)"):format(a, b, c), ("(%s ? %s : %s)"):format(c_a, c_b, c_c)
  end
  local operator = pick(operators)
  local text = ("(%s %s %s)"):format(a, operator, b)
  if CALLS[operator] then return text, ("%s(%s, %s)"):format(CALLS[operator], c_a, c_b) end
  return text, ("(%s %s %s)"):format(c_a, operator, c_b)
end

-- A script and a C function, written side by side.
local function new_program()
  local program = { nodes = { start = graph.null() }, chains = {}, variables = {}, c = {} }
  function program.declare(name, value, scope)
    table.insert(program.variables, graph.variable(name, "integer", value, scope))
    table.insert(program.c, ("int %s = %d;"):format(name, value))
  end
  function program.assign(id, name, text, c_text)
    program.nodes[id] = graph.expression(text, name)
    table.insert(program.c, ("%s = %s;"):format(name, c_text or text))
  end
  function program.show(id, text, c_text)
    program.nodes[id] = graph.show("0 + " .. text)
    table.insert(program.c, ('printf("[0] %%d\\n", %s);'):format(c_text))
  end
  for _, name in ipairs(NAMES) do
    program.declare(name, number(), pick { "script", "script", "controller" })
  end
  return program
end

local function straight()
  local program = new_program()
  program.assign("set", "a", expression(2, NAMES, OPERATORS))
  program.assign("use", "b", expression(4, NAMES, OPERATORS))
  program.show("say", expression(4, NAMES, OPERATORS))
  program.chains = { "start>set>use>say" }
  return program
end

-- A counted loop around a choice. Its counter may start anywhere, and so may pass the largest
-- integer. `d` is only ever part of a sum.
local function loop()
  local program = new_program()
  local first, step, laps = pick(EDGES), pick { 1, 1, 1, -1, 3, 1 << 29 }, math.random(7)
  local last = first + step * laps
  local fits = math.abs(last) <= 2147483647
  local more = fits and ("i %s %d"):format(step > 0 and "<" or ">", last)
    or ("i != %d + %d * %d"):format(first, step, laps)
  local names = { "a", "b", "c", "i", "i" }
  program.declare("i", first)
  table.insert(program.c, "do {")
  program.assign("step", "i", ("i + (%d)"):format(step))
  local condition = ("%s %s (%d)"):format(pick(names), pick(COMPARISONS), pick(EDGES))
  program.nodes.test = graph.expression(condition)
  table.insert(program.c, ("if (%s) {"):format(condition))
  program.assign("yes", pick { "a", "b" }, expression(2, names, OPERATORS))
  table.insert(program.c, "} else {")
  program.assign("no", pick { "b", "c" }, expression(2, names, OPERATORS))
  program.assign("sum", "d", ("d %s %s"):format(pick(SUMS), (expression(2, NAMES, SUMS))))
  table.insert(program.c, ("} } while (%s);"):format(more))
  program.nodes.more = graph.expression(more)
  program.show("say", "(a ^ b ^ c ^ i)", "a ^ b ^ c ^ i")
  program.show("tell", "(d + 1) / 3", "(d + 1) / 3")
  program.chains = {
    "start>step>test>yes?true>more test>no?false>sum>more>step?true more>say?false>tell",
  }
  return program
end

local function output_of_c(programs)
  local source, calls = { PRELUDE }, {}
  for i, program in ipairs(programs) do
    source[i + 1] = ("static void f%d(void) { %s }"):format(i, table.concat(program.c, " "))
    calls[i] = ("f%d();"):format(i)
  end
  source[#source + 1] = ("int main(void) { %s return 0; }"):format(table.concat(calls))
  local folder = weft.game { ["oracle.c"] = table.concat(source, "\n") }
  local result = system.run(folder, { "sh", "-c", "cc -w -fwrapv oracle.c && ./a.out" }, 60)
  test.check(result.status == 0, result.stderr)
  return result.stdout
end

local function property(name, make)
  test.case(name, function()
    math.randomseed(SEED)
    local programs, entities = {}, {}
    for i = 1, 600 do
      programs[i] = make()
      entities[i] = graph.entity("e" .. i, graph.script(table.concat(programs[i].chains, " "),
        programs[i].nodes, { variables = programs[i].variables }))
    end
    test.equal(weft.run(graph.level(entities)):succeeds().stdout, output_of_c(programs),
      ("the log (seed %d)"):format(SEED))
  end)
end

property("expressions agree with C", straight)
property("loops agree with C", loop)
