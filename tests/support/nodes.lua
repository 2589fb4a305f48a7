-- What the tests of the built-in nodes share.
local graph = require "support.graph"
local probes = require "support.probes"

local nodes = {}

-- Fibers from the node "n" to logs of its result.
nodes.RESULT = " n>true?true n>false?false "

-- An entity's `more`, for one that stands at a point. `components` holds its others.
function nodes.at(x, y, components, more)
  more, components = more or {}, components or {}
  components.transform = components.transform or {}
  components.transform.x, components.transform.y = x, y
  more.components = components
  return more
end

-- Runs a level whose entity "it" has these scripts. `extra` may hold `it` (more keys of that
-- entity), `others` (entities), `level` (more keys of the level), `files` and `ticks`.
function nodes.play(scripts, extra)
  extra = extra or {}
  local entities = { graph.entity("it", scripts, extra.it), table.unpack(extra.others or {}) }
  return probes.run(graph.level(entities, extra.level), "--ticks " .. (extra.ticks or 200),
    extra.files)
end

-- The keys of a script with one variable, "v".
function nodes.with_v(type, value, scope)
  return { variables = { graph.variable("v", type, value, scope) } }
end

-- Runs one node, and then logs its result and, after that, an expression. With `extra.store`, a
-- type, the node's value is in "v".
function nodes.try(node, expression, extra)
  local store = extra and extra.store
  node.store = store and "v"
  local function report(result)
    return graph.show(("'%s %s"):format(result, expression and "' + (" .. expression .. ")" or "'")
      :gsub(" '$", "'"))
  end
  local all = { n = node, ["true"] = report("true"), ["false"] = report("false") }
  return nodes.play(graph.script(nodes.RESULT, all, store and nodes.with_v(store)), extra)
end

return nodes
