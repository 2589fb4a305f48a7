-- A terse way to write levels. Everything here gives plain tables in the shape of a level file.
local graph = {}

local function merged(base, more)
  for key, value in pairs(more or {}) do base[key] = value end
  return base
end

-- `more` holds other keys of the node, such as `target` and `store`.
function graph.node(type, settings, more)
  return merged({ type = type, settings = settings and next(settings) and settings or nil }, more)
end

function graph.expr(text) return { expr = text } end

function graph.null() return graph.node("null") end

function graph.log(message) return graph.node("log", { message = message }) end

-- Logs the value of an expression.
function graph.show(text) return graph.log(graph.expr(text)) end

function graph.wait(ticks) return graph.node("wait", { seconds = ticks / 60 }) end

function graph.expression(text, store)
  return graph.node("expression", { text = text }, { store = store })
end

function graph.variable(name, type, value, scope)
  return { name = name, type = type, value = value, scope = scope }
end

local BOOLEANS = { ["true"] = true, ["false"] = false }

-- "a>b>c a>d?true a>e:began a>gate@open": chains of fibers, with `when`, `output` and `input`
-- written after the node that the fiber enters. Also gives the set of ids.
function graph.fibers(text)
  local fibers, ids = {}, {}
  for chain in text:gmatch("[^%s,]+") do
    local from
    for step in chain:gmatch("[^>]+") do
      local id, when = step:match("^[^?:@]+"), step:match("%?([^?:@]*)")
      assert(when == nil or BOOLEANS[when] ~= nil, "write ?true or ?false in " .. chain)
      if from then
        fibers[#fibers + 1] = {
          from = from,
          to = id,
          when = BOOLEANS[when],
          output = step:match(":([^?:@]+)"),
          input = step:match("@([^?:@]+)"),
        }
      end
      from, ids[id] = id, true
    end
  end
  return fibers, ids
end

-- A script that starts on `spawn`. `nodes` maps ids to nodes, and an id that only `chains` names
-- is a node that logs its id. `more` holds other keys of the script, such as `on` and `variables`.
function graph.script(chains, nodes, more)
  local fibers, ids = graph.fibers(chains)
  local list = {}
  for id in pairs(merged(ids, nodes)) do
    list[#list + 1] = merged({ id = id }, nodes and nodes[id] or graph.log(id))
  end
  table.sort(list, function(a, b) return a.id < b.id end)
  return merged({ name = "main", on = { "spawn" }, nodes = list, fibers = fibers }, more)
end

-- `scripts` is one script or a list of them. `more` holds other keys, such as `components`.
function graph.entity(name, scripts, more)
  if scripts and scripts.nodes then scripts = { scripts } end
  return merged({ name = name, scripts = scripts }, more)
end

-- `entities` is a list, or one script for an entity named "it". `more` holds other keys.
function graph.level(entities, more)
  if entities.nodes then entities = { graph.entity("it", entities) } end
  return merged({ format = 1, entities = entities }, more)
end

return graph
