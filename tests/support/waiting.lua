-- Random levels of scripts that wait: in loops, forks, passes, states and called graphs.
local graph = require "support.graph"
local test = require "support.test"
local values = require "support.values"
local weft = require "support.weft"

local node, pick = graph.node, values.pick
local waiting = {}

waiting.SEED = math.tointeger(os.getenv("WEFT_TEST_SEED")) or 1
waiting.ROUNDS = math.tointeger(os.getenv("WEFT_TEST_ROUNDS")) or 2
waiting.ENTITIES = 14

local function chance(probability) return math.random() < probability end

function waiting.somebody() return "e" .. math.random(waiting.ENTITIES) end

-- `kit` has `wait()` and `step()`, which each give a node, `variables()`, and `report`, an
-- expression to log.
local function random_chains(kit, name, nodes)
  local chains = {}
  local function add(made)
    local id = "n" .. #nodes + 1
    nodes[#nodes + 1], nodes[id] = id, made
    return id
  end
  local function connect(from, to) chains[#chains + 1] = from .. ">" .. to end
  local function logged(from, made, how)
    local id = add(made)
    local log = add(graph.show(("'%s %s ' + %s"):format(name, id, kit.report)))
    connect(from, id .. (how or ""))
    connect(id, log)
    return log, id
  end
  local forks = chance(0.5)
  -- Adds some nodes after `from`, and gives the last.
  local function stretch(from, depth, how)
    for _ = 1, math.random(3) do
      local draw = depth > 0 and math.random(9) or 9
      if draw <= 2 then
        local first = add(graph.expression(pick { "n % 2", "total % 3" }))
        connect(from, first .. (how or ""))
        local meet = add(forks and chance(0.3) and node("first") or graph.null())
        local apart = draw == 1 or not forks
        connect(stretch(first, depth - 1, apart and "?true" or nil), meet)
        connect(stretch(first, depth - 1, apart and "?false" or nil), meet)
        from = meet
      elseif draw == 3 and forks then
        local last, loop = logged(from,
          node("repeat", { times = 2, wait = chance(0.5) }, { store = "n" }), how)
        stretch(loop, depth - 1, ":each")
        from = last
      else
        from = logged(from, chance(0.5) and kit.wait() or kit.step(), how)
      end
      how = nil
    end
    return from
  end
  local top, pause = add(graph.null()), add(graph.wait(math.random(3)))
  connect("start", top)
  connect(stretch(top, 2), pause)
  connect(pause, top)
  return chains
end

local function random_script(kit, name, has_states)
  local nodes = { start = graph.null() }
  local chains = random_chains(kit, name, nodes)
  for i = #nodes, 1, -1 do nodes[i] = nil end
  if has_states then
    nodes.start, nodes.idle = node("state", { name = "busy", start = true }),
      node("state", { name = "idle" })
    nodes.tire, nodes.doze = graph.wait(math.random(20, 90)), kit.wait()
    nodes.rest, nodes.wake = node("go_to_state", { name = "idle" }),
      node("go_to_state", { name = "busy" })
    chains[#chains + 1] = "start>tire>rest idle>doze>wake"
  end
  return graph.script(table.concat(chains, " "), nodes, {
    name = name, on = has_states and {} or { "spawn", "ping" }, variables = kit.variables(),
    retrigger = not has_states and pick { "ignore", "restart" } or nil,
  })
end

-- The same round gives the same level, if the kit draws the same numbers.
function waiting.level(kit, round, variables)
  math.randomseed(waiting.SEED, round)
  local entities, templates = {}, {}
  for i = 1, waiting.ENTITIES do
    local template = "t" .. (i + 1) // 2
    templates[template] = templates[template] or
      { scripts = { random_script(kit, "a"), random_script(kit, "b", chance(0.4)) } }
    entities[i] = { name = "e" .. i, template = template }
  end
  return graph.level(entities, { templates = templates, variables = variables })
end

function waiting.same_lines(actual, expected, what)
  local rest = actual:gmatch("[^\n]+")
  for line in expected:gmatch("[^\n]+") do
    test.equal(rest(), line, ("%s (seed %d)"):format(what, waiting.SEED))
  end
  test.equal(rest(), nil, what)
end

-- Runs a scenario on a level, and gives what it prints.
function waiting.scenario(level, body, files, flags)
  local game = { ["level.json"] = level,
    ["tests/it.lua"] = ('weft.scenario("it", function(t)\n%s\nend)'):format(body) }
  local result = weft.test(weft.game(game, files), flags)
  test.check(result.status == 0, result.stdout .. result.stderr:sub(-2000))
  return result.stderr
end

return waiting
