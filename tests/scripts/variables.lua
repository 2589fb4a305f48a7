-- Types, conversions, scopes and names of variables.
local graph = require "support.graph"
local json = require "support.json"
local probes = require "support.probes"
local test = require "support.test"
local weft = require "support.weft"

local entity, level, script, variable = graph.entity, graph.level, graph.script, graph.variable
local expression, run, show = graph.expression, probes.run, graph.show

local function expect(rows, variables)
  local shown, lines = probes.table(rows, { variables = variables })
  run(level { entity("it", shown), entity("other") }):logs(table.unpack(lines))
end

test.case("each type has its literals, in every scope", function()
  for _, scope in ipairs { "script", "controller", "object" } do
    expect({
      { "b", "true" }, { "i", "-3" }, { "f", "2.5" }, { "s", "text" }, { "c1", "(1, 0, 0.2, 1)" },
      { "c2", "(0, 1, 0, 0.4)" }, { "c3", "(0.5, 0.25, 1, 0)" }, { "v", "(1, 2, 0)" },
      { "p", "(1, 2, 3)" }, { "e.name", "other" }, { "!nobody", "true" },
    }, {
      variable("b", "boolean", true, scope), variable("i", "integer", -3, scope),
      variable("f", "float", 2.5, scope), variable("s", "string", "text", scope),
      variable("c1", "color", "#FF0033", scope), variable("c2", "color", "#00ff0066", scope),
      variable("c3", "color", { 0.5, 0.25, 1, 0 }, scope), variable("v", "vector", { 1, 2 }, scope),
      variable("p", "point", { 1, 2, 3 }, scope), variable("e", "entity", "other", scope),
      variable("nobody", "entity", json.null, scope),
    })
  end
end)

test.case("a variable with no value starts as zero", function()
  expect({ { "b", "false" }, { "i", "0" }, { "f", "0" }, { "s", "" }, { "v", "(0, 0, 0)" },
    { "!e", "true" } },
    { variable("b", "boolean"), variable("i", "integer"), variable("f", "float"),
      variable("s", "string"), variable("v", "vector"), variable("e", "entity") })
end)

-- The type and the expression of a value, the type that it is stored in, and the text of that.
local CONVERSIONS = {
  { "integer", "0", "boolean", "false" }, { "integer", "-2", "boolean", "true" },
  { "float", "0.0", "boolean", "false" }, { "float", "0.25", "boolean", "true" },
  { "float", "0.0 / 0.0", "boolean", "true" },
  { "string", '""', "boolean", "false" }, { "string", '"0"', "boolean", "false" },
  { "string", '"false"', "boolean", "false" }, { "string", '"0.0"', "boolean", "true" },
  { "string", '"no"', "boolean", "true" }, { "string", '"False"', "boolean", "true" },
  { "entity", "self", "boolean", "true" }, { "entity", "initiator", "boolean", "false" },
  { "boolean", "true", "integer", "1" }, { "boolean", "false", "integer", "0" },
  { "boolean", "true", "float", "1" }, { "integer", "7", "float", "7" },
  { "float", "2.9", "integer", "2" }, { "float", "-2.9", "integer", "-2" },
  { "float", "0.0 / 0.0", "integer", "0" }, { "float", "4294967298.5", "integer", "2" },
  { "string", '"12 apples"', "integer", "12" }, { "string", '"-3.9x"', "integer", "-3" },
  { "string", '"apples 12"', "integer", "0" }, { "string", '""', "integer", "0" },
  { "string", '"2.5kg"', "float", "2.5" }, { "string", '"1e3"', "float", "1000" },
  { "string", '"inf"', "float", "0" }, { "string", '"nan"', "float", "0" },
  { "boolean", "true", "string", "true" }, { "integer", "3", "string", "3" },
  { "float", "3.0", "string", "3" }, { "float", "2.5", "string", "2.5" },
  { "float", "1.0 / 3", "string", "0.33333333333333" }, { "float", "0.1 + 0.2", "string", "0.3" },
  { "float", "123456789012.0", "string", "123456789012" },
  { "vector", "vector(1, 2, 3)", "string", "(1, 2, 3)" },
  { "vector", "vector(1, 2.5)", "point", "(1, 2.5, 0)" },
  { "point", "point(1, 2, 3)", "vector", "(1, 2, 3)" },
}

-- A constant is converted by the compiler, a variable by generated code, and an event's value by
-- the runtime.
for _, way in ipairs { "constant", "variable", "event" } do
  test.case("conversions of a value that is a " .. way, function()
    local entities, lines = {}, {}
    for i, row in ipairs(CONVERSIONS) do
      local from, text, to, expected = table.unpack(row)
      local source = ({ constant = text, variable = "from", event = "event.value" })[way]
      entities[i] = entity(nil, script("set>tell e>convert>say", {
        set = expression(text, "from"),
        tell = graph.node("send", { event = "go", value = graph.expr("from") }),
        e = graph.node("event", { name = "go" }),
        convert = expression(text == "initiator" and way == "constant" and "null" or source, "to"),
        say = show(("'%s as %s: ' + to"):format(text, to)),
      }, { variables = { variable("from", from, nil, "controller"), variable("to", to) } }))
      lines[i] = ("[0] %s as %s: %s"):format(text, to, expected)
    end
    run(level(entities)):logs(table.unpack(lines))
  end)
end

test.case("store converts what a custom node gives", function()
  run(script("a>b>c>say", {
    a = probes.lua("return true, 7.9", { store = "i" }),
    b = probes.lua("return false, 3", { store = "f" }),
    c = probes.lua("return true, (1 << 32) + 5", { store = "wrapped" }),
    say = show('i + " " + f / 2 + " " + wrapped'),
  }, { variables = { variable("i", "integer"), variable("f", "float"),
    variable("wrapped", "integer") } })):logs("[0] 7 1.5 5")
end)

test.case("an expression's result is its own value, not the stored one", function()
  run(script("ask>yes?true ask>no?false", { ask = expression("half", "i") },
    { variables = { variable("i", "integer"), variable("half", "float", 0.5) } })):logs("[0] yes")
end)

test.case("what cannot convert is an error at check time", function()
  for _, row in ipairs {
    { "vector(1, 2)", "integer" }, { "color(1, 1, 1)", "float" }, { "color(1, 1, 1)", "vector" },
    { "3", "entity" }, { "self", "integer" }, { "1.5", "color" }, { "true", "point" },
  } do
    probes.check(script("set", { set = expression(row[1], "v") },
      { variables = { variable("v", row[2]) } })):fails("cannot convert", 'node "set"', row[2])
  end
  probes.check(script("w", { w = graph.node("wait", { seconds = graph.expr("vector(1, 2)") }) }))
    :fails("cannot convert", "seconds")
end)

test.case("a literal of the wrong type is an error", function()
  for _, row in ipairs {
    { "integer", { 1, 2 } }, { "integer", 2 ^ 40 }, { "float", "fast" }, { "color", "red" },
    { "color", { 255, 0, 0, 1 } }, { "vector", { 1 } }, { "entity", 3 }, { "entity", "nobody" },
  } do
    probes.check(script("a", nil, { variables = { variable("v", row[1], row[2]) } })):fails('"v"')
  end
end)

test.case("vectors and colors are values, never shared", function()
  weft.run(weft.game(script("copy>spoil>move>say", {
    copy = expression("a", "b"),
    spoil = graph.node("spoil", { v = graph.expr("a") }),
    move = expression("b + vector(1, 1)", "b"),
    say = show('a + " " + b'),
  }, { variables = { variable("a", "vector", { 1, 2 }), variable("b", "vector") } }), {
    ["nodes/spoil.lua"] = [[weft.node { name = "spoil",
      settings = { { name = "v", type = "vector" } },
      run = function(_, _, v) pcall(function() v.x = 99 end) end }]],
  })):logs("[0] (1, 2, 0) (2, 3, 0)")
end)

local function counting(scope, more)
  local counter = script("count>say", { count = expression("n + 1", "n"),
    say = show('self.name + " " + n') }, more)
  counter.variables = scope and { variable("n", "integer", 10, scope) }
  return counter
end

test.case("each scope has its own copies", function()
  for scope, numbers in pairs {
    script = { 11, 11, 11, 11, 11, 11 },
    controller = { 11, 11, 11, 11, 11, 12 },
    object = { 11, 12, 11, 11, 11, 13 },
  } do
    local counter = counting(scope, { on = { "spawn", "again" } })
    local lines = {}
    for i, name in ipairs { "a", "b", "c", "d", "e", "a" } do
      lines[i] = ("[0] %s %d"):format(name, numbers[i])
    end
    run(level({
      { name = "a", template = "t" }, { name = "b", template = "t" },
      { name = "c", template = "u" },
      entity("d", counter), entity("e", counter),
      entity("boss", probes.director "weft.find('a'):send('again')"),
    }, { templates = { t = { scripts = { counter } }, u = { scripts = { counter } } } }))
      :logs(table.unpack(lines))
  end
end)

test.case("a script variable is shared by a run's branches, and by no other run", function()
  run(level { entity("it", {
    script("set>slow>say set>quick>double", {
      set = expression("n + event.value", "n"), quick = graph.wait(2), slow = graph.wait(4),
      double = expression("n * 2", "n"), say = show("n"),
    }, { on = { "go" }, variables = { variable("n", "integer", 10) } }),
    probes.director([[target:send("go", 1) ctx:wait(0) target:send("go", 2)
      ctx:wait(1) target:send("go", 3)]], { name = "director" }),
  }) }):logs("[4] 22", "[5] 24", "[65] 26")
end)

test.case("an object variable outlives the entities of its template", function()
  run(level({ entity("boss", probes.director [[
    local first = weft.spawn("t", { name = "a" }) ctx:wait(0) first:destroy() ctx:wait(0)
    weft.spawn("t", { name = "b" })]]) },
      { templates = { t = { scripts = { counting "object" } } } }))
    :logs("[0] a 11", "[2] b 12")
end)

test.case("a change of level resets all but the game's variables", function()
  local main = script("c>o>l>g>say>more>again?true", {
    c = expression("c + 1", "c"), o = expression("o + 1", "o"), l = expression("l + 1", "l"),
    g = expression("g + 1", "g"), say = show('"" + c + o + l + g'), more = expression("g < 2"),
    again = graph.node("change_level", { level = "level.json" }),
  }, { variables = { variable("c", "integer", 0, "controller"),
    variable("o", "integer", 0, "object") } })
  run(level(main, { variables = { variable("l", "integer", 0) } }), nil,
    { ["game.json"] = { format = 1, variables = { variable("g", "integer", 0) } } })
    :logs("[0] 1111", "[1] 1112")
end)

test.case("a level's and a game's variables reach every script", function()
  local declared = { variables = { variable("n", "integer", 10) } }
  local entities = { entity("a", counting()), entity("b", counting()) }
  run(level(entities, declared)):logs("[0] a 11", "[0] b 12")
  run(level(entities), nil, { ["game.json"] = { format = 1, variables = declared.variables } })
    :logs("[0] a 11", "[0] b 12")
end)

test.case("one name in two scripts is one variable, outside script scope", function()
  for scope, second in pairs { script = 11, controller = 12, object = 12 } do
    run(level { entity("it", { counting(scope), counting(scope, { name = "second" }) }) })
      :logs("[0] it 11", "[0] it " .. second)
  end
end)

test.case("the declarations of one variable must agree", function()
  for _, other in ipairs {
    variable("n", "float", 10, "controller"), variable("n", "integer", 10, "object"),
    variable("n", "integer", 11, "controller"),
  } do
    local second = script("a", nil, { name = "second", variables = { other } })
    probes.check(level { entity("it", { counting "controller", second }) })
      :fails('variable "n"', "must agree")
    probes.check(level({ entity("it", second, { template = "t" }) },
      { templates = { t = { scripts = { counting "controller" } } } })):fails("must agree")
    probes.check(level { entity("a", counting "controller"), entity("b", second) }):logs()
  end
end)

test.case("entities of one template must agree on the object variables that they add", function()
  local function adding(name, type)
    return entity(name, script("say", { say = show("n + 1") },
      { variables = { variable("n", type, nil, "object") } }), { template = "t" })
  end
  local templates = { templates = { t = { tags = { "thing" } } } }
  probes.check(level({ adding("a", "vector"), adding("b", "integer") }, templates))
    :fails('variable "n"', "must agree")
  run(level({ adding("a", "integer"), adding("b", "integer") }, templates)):logs("[0] 1", "[0] 1")
end)

test.case("values set controller variables, and no others", function()
  local function placed(scope, values)
    return level({ { name = "a", template = "t", values = values },
      { name = "b", template = "t" } },
      { templates = { t = { scripts = { counting(scope) } } } })
  end
  run(placed("controller", { n = 50 })):logs("[0] a 51", "[0] b 11")
  probes.check(placed("script", { n = 50 })):fails('"n"', "controller")
  probes.check(placed("controller", { n = { 1, 2 } })):fails('"n"', "integer")
end)

test.case("any identifier is a fine name", function()
  local names = {}
  for name in ([[end ctx and break do else elseif for function goto if in local nil not or repeat
    return then until while _ _ENV _G my run ok value start script runtime node at constant
    loop_budget
    part flag log wait find field var div mod choose limit act reach math string event count min abs
    random length color vector x name position shared level game to_string __index]])
      :gmatch("%S+") do
    names[#names + 1] = name
  end
  for _, scope in ipairs { "script", "controller", "object" } do
    local variables, nodes, ids = {}, {}, {}
    for i, name in ipairs(names) do
      variables[i], ids[i] = variable(name, "integer", i, scope), name
      nodes[name] = expression(("abs(%s) / 1 + min(self.x, 0) + 1"):format(name), name)
    end
    nodes["1"], nodes["2"] = probes.lua "ctx:wait(0)", show(table.concat(names, " + "))
    run(script(table.concat(ids, ">") .. ">1>2", nodes, { variables = variables }))
      :logs("[1] " .. #names * (#names + 3) // 2)
  end
end)

test.case("a name that is no identifier, or is declared twice, is an error", function()
  for _, name in ipairs { "", "2nd", "a b", "a.b", "é", "x=1 --" } do
    probes.check(script("a", nil, { variables = { variable(name, "integer") } }))
      :fails("cannot name a variable")
  end
  probes.check(script("a", nil,
    { variables = { variable("n", "integer"), variable("n", "float") } }))
    :fails('duplicate variable "n"')
end)

test.case("a variable or a link cannot take the name of another kind of target", function()
  local function declaring(name)
    return script("a", nil, { variables = { variable(name, "entity") } })
  end
  for _, name in ipairs { "self", "initiator", "trigger", "other" } do
    local quoted = '"' .. name .. '"'
    local others = { entity("other"), entity("third") }
    probes.check(level { entity("it", declaring(name)), table.unpack(others) }):fails(quoted)
    probes.check(level { entity("it", nil, { links = { [name] = "third" } }),
      table.unpack(others) })
      :fails(quoted)
    probes.check(level(others, { variables = { variable(name, "entity") } })):fails(quoted)
  end
  probes.check(level { entity("it", declaring "lamp", { links = { lamp = "it" } }) })
    :fails('"lamp"')
end)
