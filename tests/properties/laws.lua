-- The four laws of joins, on random graphs. Each maker knows what its graph should log from how it
-- built it, and none of them knows the rule that the engine follows.
local Sketch = require "support.sketch"
local graph = require "support.graph"
local test = require "support.test"
local weft = require "support.weft"

local SEED = math.tointeger(os.getenv("WEFT_TEST_SEED")) or 1
local GRAPHS = 250

local PULSE = [[
weft.node {
  name = "pulse", outputs = { "beat" }, waits = true,
  settings = { { name = "times", type = "integer" }, { name = "gap", type = "integer" } },
  run = function(ctx, _, times, gap)
    for _ = 1, times do
      ctx:fire("beat")
      if gap > 0 then ctx:wait(gap / 60) end
    end
  end,
}]]

local function pick(list) return list[math.random(#list)] end

local function chance(probability) return math.random() < probability end

local function nothing() end

-- A node with a known result: { id, ticks, result, expect }.
local function plain_node(sketch, may_wait, may_fail)
  local node, draw = { ticks = 0, result = true, expect = nothing }, math.random(10)
  if draw <= 2 and may_wait then
    node.ticks = math.random(4)
    node.id = sketch:add(graph.wait(node.ticks))
  elseif draw == 3 then
    node.id = sketch:add(graph.null())
  elseif draw <= 5 and may_fail then
    node.result = chance(0.5)
    node.id = sketch:add(graph.expression(node.result and "1" or "0"))
  else
    node.id, node.expect = sketch:add_log()
  end
  return node
end

-- Law 1. Nodes are made after all that lead to them, so each is settled as it is made.
local function acyclic(sketch)
  local nodes, may_wait = {}, chance(0.8)
  for _ = 1, math.random(2, 24) do
    local node = plain_node(sketch, may_wait, true)
    local sources, settled, live = {}, 0, false
    for _ = 1, #nodes > 0 and pick { 0, 1, 1, 1, 1, 2, 2, 2, 3, 4 } or 0 do
      local source = nodes[math.random(math.max(1, #nodes - 5), #nodes)]
      if not sources[source] then
        local when = pick({ {}, {}, { true }, { source.result }, { false } })[1]
        sources[source] = true
        sketch:connect(source.id, node.id, when)
        settled = math.max(settled, source.settled)
        live = live or (source.ran and when ~= not source.result)
      end
    end
    node.ran = live or next(sources) == nil
    node.settled = settled + (node.ran and node.ticks or 0)
    if node.ran then node.expect(settled) end
    nodes[#nodes + 1] = node
  end
end

-- A box of a flowchart: { id, step, [result] = position of the next box }. A jump back spends fuel,
-- so the walk ends.
local function flowchart_box(sketch, position, count)
  local ahead = position + pick { 1, 1, 1, 2, 3 }
  if position == 1 or chance(0.55) then
    local node = plain_node(sketch, true, false)
    return { id = node.id, always = true, [true] = ahead, step = function(tick)
      node.expect(tick)
      return tick + node.ticks, true
    end }
  end
  local other = math.random(2, count)
  if other == ahead then other = ahead + 1 end
  local value = math.random(0, 4)
  local name, loops = sketch:add_integer(value), other <= position
  local text = (loops and "max(%s - 1, 0)" or "(%s + 1) %% 3"):format(name)
  local box = { id = sketch:add(graph.expression(text, name)), [true] = other, [false] = ahead }
  function box.step(tick)
    value = loops and math.max(value - 1, 0) or (value + 1) % 3
    return tick, value ~= 0
  end
  return box
end

-- Law 2. Only boxes that the first one leads to are made, so there is one thread of control.
local function flowchart(sketch)
  local count, boxes = math.random(3, 24), {}
  local function make(position)
    if position > count or boxes[position] then return boxes[position] end
    local box = flowchart_box(sketch, position, count)
    boxes[position] = box
    for _, result in ipairs { true, false } do
      local target = box[result] and make(box[result])
      if target then sketch:connect(box.id, target.id, ({ result })[box.always and 2 or 1]) end
    end
    return box
  end
  local box, tick, result = make(1), 0
  while box do
    tick, result = box.step(tick)
    box = boxes[box[result]]
  end
end

-- Laws 3 and 4 build on blocks: { entry, exits, play }. `exits` are loose fibers { from, when },
-- of which one is followed, and `play` takes the tick of entry and gives that of exit. A block that
-- is `shared` may be under way several times at once, so it keeps nothing in variables.
local blocks = {}

local function attach(sketch, exits, to)
  for _, exit in ipairs(exits) do sketch:connect(exit[1], to, exit[2]) end
end

local function block(sketch, style, depth)
  local kind = depth > 0 and chance(0.85) and pick(style.kinds) or "node"
  if kind == "loop" and style.shared then kind = "fork" end
  return blocks[kind](sketch, style, depth - 1)
end

function blocks.node(sketch)
  local node = plain_node(sketch, true, false)
  return { entry = node.id, exits = { { node.id } }, play = function(tick)
    node.expect(tick)
    return tick + node.ticks
  end }
end

function blocks.sequence(sketch, style, depth)
  local first, second = block(sketch, style, depth), block(sketch, style, depth)
  attach(sketch, first.exits, second.entry)
  return { entry = first.entry, exits = second.exits, play = function(tick)
    return second.play(first.play(tick))
  end }
end

function blocks.fork(sketch, style, depth)
  local fork, join, arms = blocks.node(sketch), blocks.node(sketch), {}
  for i = 1, math.random(2, 3) do
    arms[i] = block(sketch, style, depth)
    sketch:connect(fork.entry, arms[i].entry)
    attach(sketch, arms[i].exits, join.entry)
  end
  if chance(0.2) then sketch:connect(fork.entry, join.entry) end
  return { entry = fork.entry, exits = join.exits, play = function(tick)
    local start, last = fork.play(tick), 0
    for _, arm in ipairs(arms) do last = math.max(last, arm.play(start)) end
    return join.play(last)
  end }
end

-- It goes the other way each time, unless it is shared.
function blocks.branch(sketch, style, depth)
  local way = chance(0.5)
  local name = not style.shared and sketch:add_integer(way and 1 or 0) or nil
  local id = sketch:add(graph.expression(name and "1 - " .. name or way and "1" or "0", name))
  local arms, exits, empty = {}, {}, pick({ {}, {}, { true }, { false } })[1]
  for _, result in ipairs { true, false } do
    if result == empty then
      exits[#exits + 1] = { id, result }
    else
      arms[result] = block(sketch, style, depth)
      sketch:connect(id, arms[result].entry, result)
      table.move(arms[result].exits, 1, #arms[result].exits, #exits + 1, exits)
    end
  end
  return { entry = id, exits = exits, play = function(tick)
    if name then way = not way end
    return arms[way] and arms[way].play(tick) or tick
  end }
end

-- The test comes before the body or after it, and its counter comes round to 0 as the loop ends.
function blocks.loop(sketch, style, depth)
  local passes, test_first, name = math.random(3), chance(0.5), sketch:add_integer(0)
  local text = ("(%s + 1) %% %d"):format(name, test_first and passes + 1 or passes)
  local id, body = sketch:add(graph.expression(text, name)), block(sketch, style, depth)
  sketch:connect(id, body.entry, true)
  attach(sketch, body.exits, id)
  return { entry = test_first and id or body.entry, exits = { { id, false } }, play = function(tick)
    for _ = 1, passes do tick = body.play(tick) end
    return tick
  end }
end

-- Its exits lead nowhere, and it starts with a node of its own.
local function closed_branch(sketch, style, depth)
  local head = blocks.node(sketch)
  local rest = block(sketch, { kinds = style.kinds, shared = true }, depth)
  attach(sketch, head.exits, rest.entry)
  return { entry = head.entry, play = function(tick) rest.play(head.play(tick)) end }
end

function blocks.aside(sketch, style, depth)
  local node, branch = blocks.node(sketch), closed_branch(sketch, style, depth)
  sketch:connect(node.entry, branch.entry)
  return { entry = node.entry, exits = node.exits, play = function(tick)
    tick = node.play(tick)
    branch.play(tick)
    return tick
  end }
end

function blocks.pulse(sketch, style, depth)
  local times, gap = math.random(0, 3), math.random(0, 2)
  local id = sketch:add(graph.node("pulse", { times = times, gap = gap }))
  local branch = closed_branch(sketch, style, depth)
  sketch:connect(id, branch.entry, nil, "beat")
  return { entry = id, exits = { { id } }, play = function(tick)
    for beat = 0, times - 1 do branch.play(tick + beat * gap) end
    return tick + times * gap
  end }
end

local function nested(kinds, outermost)
  return function(sketch)
    local start, finish, expect = sketch:add(graph.null()), sketch:add_log()
    local whole = blocks[pick(outermost)](sketch, { kinds = kinds }, math.random(3))
    sketch:connect(start, whole.entry)
    attach(sketch, whole.exits, finish)
    expect(whole.play(0))
  end
end

local function run(sketches)
  local entities = {}
  for i, sketch in ipairs(sketches) do entities[i] = sketch:entity() end
  return weft.run(weft.game(graph.level(entities), { ["nodes/pulse.lua"] = PULSE }))
end

local function sorted_text(lines)
  table.sort(lines)
  return table.concat(lines, "\n")
end

local function check_log(sketches, result)
  local logged = {}
  for _, line in ipairs(test.lines(result.stdout)) do
    local name = line:match("%] (%w+)")
    logged[name] = logged[name] or {}
    table.insert(logged[name], line)
  end
  for _, sketch in ipairs(sketches) do
    test.equal(sorted_text(logged[sketch.name] or {}), sorted_text(sketch.expected),
      ("the sorted log of entity %q (seed %d)"):format(sketch.name, SEED))
  end
end

local function law(name, make)
  test.case(name, function()
    math.randomseed(SEED)
    local sketches, lines = {}, 0
    for i = 1, GRAPHS do
      sketches[i] = Sketch.new("g" .. i)
      make(sketches[i])
      lines = lines + #sketches[i].expected
    end
    test.check(lines > GRAPHS, "the graphs expect too little to prove anything")
    local result = run(sketches):exits(0)
    check_log(sketches, result)
    -- Graphs that keep to the laws deserve no warning.
    result:succeeds()
    test.equal(run(sketches).stdout, result.stdout, "the log with another layout")
  end)
end

local STRUCTURES = { "sequence", "fork", "branch", "loop" }

law("without loops, a node runs once when its fibers are settled, if any is live", acyclic)
law("one thread of control is a flowchart", flowchart)
law("forks, joins, branches and loops nest", nested(STRUCTURES, STRUCTURES))
law("a closed branch runs in full every time, and nothing waits for it",
  nested({ "aside", "aside", "pulse", table.unpack(STRUCTURES) }, { "loop", "loop", "pulse" }))
