-- Loops on random graphs: against a model of what docs/scripts.md says of passes, and a loop that
-- is compiled as a Lua `for` against the same loop run by the driver.
local Sketch = require "support.sketch"
local graph = require "support.graph"
local test = require "support.test"
local values = require "support.values"
local weft = require "support.weft"

local SEED = math.tointeger(os.getenv("WEFT_TEST_SEED")) or 1
local GRAPHS = 120

local pick = values.pick

local function chance(probability) return math.random() < probability end

-- Gives the node, and the value of each pass.
local function random_loop(variable, waits)
  local passes, counts = {}, chance(0.5)
  for index = 1, pick { 0, 1, 2, 2, 3, 3 } do passes[index] = counts and index or math.random(9) end
  local settings = counts and { times = #passes } or
    { items = "[" .. table.concat(passes, ", ") .. "]" }
  settings.wait = waits
  return graph.node(counts and "repeat" or "for_each", settings, { store = variable }), passes
end

local function show(sketch, variables)
  local label = ("%s.%d"):format(sketch.name, #sketch.nodes)
  return sketch:add(graph.show(table.concat({ "'" .. label .. "'", table.unpack(variables) },
    " + ' ' + "))), label
end

-- A part has a `first` and a `last` node. Its `play(tick, items)` expects its lines, and gives when
-- its last node ends, and when all that it began has ended. `variables` are the outer loops'.
local part

local function leaf(sketch, variables)
  local ticks, id, label = chance(0.25) and math.random(3) or 0
  if ticks > 0 then id = sketch:add(graph.wait(ticks)) else id, label = show(sketch, variables) end
  return { first = id, last = id, play = function(tick, items)
    if label then
      table.insert(sketch.expected, ("[%d] %s")
        :format(tick, table.concat({ label, table.unpack(items) }, " ")))
    end
    return tick + ticks, tick + ticks
  end }
end

local function pair(sketch, variables, depth)
  local a, b, forks = part(sketch, variables, depth), part(sketch, variables, depth), chance(0.3)
  local first, last = a.first, b.last
  if forks then
    first, last = sketch:add(graph.null()), sketch:add(graph.null())
    for _, branch in ipairs { a, b } do
      sketch:connect(first, branch.first)
      sketch:connect(branch.last, last)
    end
  else
    sketch:connect(a.last, b.first)
  end
  return { first = first, last = last, play = function(tick, items)
    local a_ends, a_settles = a.play(tick, items)
    local b_ends, b_settles = b.play(forks and tick or a_ends, items)
    return math.max(a_ends, b_ends), math.max(a_settles, b_settles)
  end }
end

local function loop(sketch, variables, depth)
  local variable, waits = sketch:add_integer(), chance(0.5)
  local node, passes = random_loop(variable, waits)
  local id, change = sketch:add(node), sketch:add(graph.expression(variable .. " + 10", variable))
  local body = part(sketch, { variable, table.unpack(variables) }, depth)
  sketch:connect(id, change, nil, "each")
  sketch:connect(change, body.first)
  return { first = id, last = id, play = function(tick, items)
    local settles = tick
    for _, item in ipairs(passes) do
      settles = math.max(settles, select(2, body.play(tick, { item + 10, table.unpack(items) })))
      if waits then tick = settles end
    end
    return tick, settles
  end }
end

function part(sketch, variables, depth)
  return (depth == 0 and leaf or pick { leaf, pair, pair, loop, loop })(sketch, variables,
    depth - 1)
end

-- Gives each entity's lines.
local function logs_of(entities)
  local result, logs = weft.run(graph.level(entities), "--ticks 3000"):exits(0), {}
  for _, entity in ipairs(entities) do logs[entity.name] = {} end
  for _, line in ipairs(test.lines(result.stdout)) do table.insert(logs[line:match("%] (%w+)")],
    line) end
  return logs
end

local function sorted_text(lines)
  table.sort(lines)
  return table.concat(lines, "\n")
end

test.case("a pass keeps its own item, and with wait it ends before the next begins", function()
  math.randomseed(SEED)
  local sketches, entities = {}, {}
  for index = 1, GRAPHS do
    sketches[index] = Sketch.new("g" .. index)
    loop(sketches[index], {}, 4).play(0, {})
    entities[index] = sketches[index]:entity()
  end
  local logs = logs_of(entities)
  for _, sketch in ipairs(sketches) do
    test.equal(sorted_text(logs[sketch.name]), sorted_text(sketch.expected),
      ("the sorted log of %s (seed %d)"):format(sketch.name, SEED))
  end
end)

-- Nodes that share three integers, some of which wrap, with fibers that follow no pattern. A
-- looping fiber spends fuel. Gives the first node.
local function tangle(sketch, depth, calm)
  local ids, tests = {}, {}
  for index = 1, math.random(depth == 3 and 3 or 1, 6) do
    local draw, variable, other = math.random(12), "v" .. math.random(0, 2),
      "v" .. math.random(0, 2)
    if draw <= 3 and depth > 0 then
      local node = random_loop(chance(0.8) and variable or nil, chance(0.3))
      if node.type == "repeat" and chance(0.3) then node.settings.times =
        graph.expr(other .. " % 4") end
      ids[index], tests[index] = sketch:add(node), node.type == "for_each"
      sketch:connect(ids[index], tangle(sketch, depth - 1, calm or chance(0.8)), nil, "each")
    elseif draw <= 5 then
      local change = pick { " + 1", " - 1", " * 65537", " + 2147483646", " / 2", " % 3" }
      ids[index] = sketch:add(graph.expression(pick { variable, other } .. change, variable))
    elseif draw == 6 then
      ids[index], tests[index] = sketch:add(graph.expression(variable ..
        pick { " < 2", " % 2", " >= 0" })), true
    elseif draw == 7 and not calm then
      ids[index] = sketch:add(pick { graph.wait(math.random(2)), graph.wait(1),
        graph.node("first") })
    elseif draw == 8 and chance(0.1) then
      ids[index] = sketch:add(graph.node("finish"))
    elseif draw == 9 then
      ids[index] = sketch:add(pick { graph.node("add_item",
        { list = "added", value = graph.expr(variable) }), graph.expression("added", "kept") })
    elseif draw == 10 and chance(0.03) then
      ids[index] = sketch:add(graph.node("repeat", { times = pick { 4000, 9999, 10000, 10001 } },
        { store = other }))
      sketch:connect(ids[index],
        sketch:add(graph.expression(variable .. " * 3 + " .. other, variable)), nil, "each")
    else
      ids[index] = show(sketch, { "v0", "v1", "v2", "sum(added)", "length(kept)" })
    end
  end
  for index = 2, #ids do
    local when
    if tests[index - 1] then when = chance(0.5) end
    sketch:connect(ids[index - 1], ids[index], when)
    if when ~= nil and index < #ids then sketch:connect(ids[index - 1],
      ids[math.random(index + 1, #ids)], not when) end
    if not calm and index > 2 and not tests[index - 2] and
      chance(0.3) then sketch:connect(ids[index - 2], ids[index]) end
  end
  if #ids > 1 and chance(0.25) then
    local fuel = sketch:add_integer()
    local spend, again = sketch:add(graph.expression(fuel .. " + 1", fuel)),
      sketch:add(graph.expression(fuel .. " < 3"))
    sketch:connect(ids[#ids], spend)
    sketch:connect(spend, again)
    sketch:connect(again, ids[math.random(2, #ids)], true)
  end
  return ids[1]
end

test.case("a loop that is a Lua for does just what the driver would", function()
  math.randomseed(SEED)
  local entities = {}
  for index = 1, GRAPHS do
    local sketch = Sketch.new("g" .. index)
    for _ = 0, 2 do sketch:add_integer(pick { 0, 1, -5, 2147483647 }) end
    for _, name in ipairs { "added", "kept" } do
      table.insert(sketch.variables, values.declare(values.list(values.integer), { name = name }))
    end
    local start = sketch:add(graph.null())
    for _ = 1, pick { 1, 1, 1, 2 } do sketch:connect(start, tangle(sketch, 3, chance(0.5))) end
    entities[index] = sketch:entity()
  end
  local function inline_loops()
    return select(2, weft.compile(graph.level(entities)):exits(0).stdout:gsub("\n +for ", ""))
  end
  test.check(inline_loops() > GRAPHS, "too few loops are inline to prove anything")
  local inline = logs_of(entities)
  for _, entity in ipairs(entities) do
    for _, node in ipairs(entity.scripts[1].nodes) do
      if node.type == "repeat" or node.type == "for_each" then
        node.settings.wait = graph.expr(node.settings.wait and "random() < 2" or "random() < 0")
      end
    end
  end
  test.equal(inline_loops(), 0, "inline loops whose wait is drawn at random")
  local driven = logs_of(entities)
  for _, entity in ipairs(entities) do
    test.equal(table.concat(inline[entity.name], "\n"), table.concat(driven[entity.name], "\n"),
      ("the log of %s (seed %d)"):format(entity.name, SEED))
  end
end)
