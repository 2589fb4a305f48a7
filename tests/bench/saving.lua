-- What it costs to save and load a whole game, and how that grows with its entities.
local graph = require "support.graph"
local json = require "support.json"
local least = require "bench.least"
local system = require "support.system"

local node, script, variable = graph.node, graph.script, graph.variable

local function counting()
  return script("pause>add>pause", { pause = graph.wait(7), add = graph.expression("n + 1", "n") },
    { variables = { variable("n", "integer", 0, "controller") } })
end

local function pacing()
  return script("out>back>out", {
    out = node("move_by", { offset = { 9, 0 }, speed = 20 }),
    back = node("move_by", { offset = { -9, 0 }, speed = 20 }),
  })
end

local function started(made)
  table.insert(made.fibers, 1, { from = "start", to = made.fibers[1].from })
  table.insert(made.nodes, { id = "start", type = "null" })
  return made
end

local KINDS = {
  { "waiting", { components = { shape = { width = 8 } }, scripts = { started(counting()) } } },
  { "moving", { components = { shape = { width = 8 } },
    scripts = { started(counting()), started(pacing()) } } },
  { "bodies", { components = { shape = { width = 8 },
    body = { type = "dynamic", width = 8, height = 8, velocity = { 5, 3 } } } } },
}

local function on_press(action, type)
  return script("hear>act", { hear = node("wait_action", { action = action }), act = node(type) },
    { name = type })
end

local function level(template, count)
  local entities = { graph.entity("it", { on_press("left", "save_state"),
    on_press("right", "load_state") }) }
  for i = 1, count do
    entities[i + 1] = { name = "e" .. i, template = "t",
      components = { transform = { x = i % 100 * 20, y = i // 100 * 20 } } }
  end
  return graph.level(entities, { templates = { t = template } })
end

local function cost(build, rounds, template, count)
  local folder = build .. "/bench/saves"
  system.write(folder .. "/level.json", json.encode(level(template, count)))
  return least(rounds, folder, { build .. "/bench_saves", "." })
end

return function(build, rounds, is_chosen)
  for _, kind in ipairs(KINDS) do
    if is_chosen("saves_" .. kind[1]) then
      local few, many = cost(build, rounds, kind[2], 1000), cost(build, rounds, kind[2], 10000)
      print(("saves: 10,000 %-8s save %3.0f ms x%.1f, load %4.0f ms x%.1f, %.1f MB"):format(kind[1],
        many.save * 1000, many.save / few.save, many.load * 1000, many.load / few.load,
        many.size / 2 ^ 20))
    end
  end
end
