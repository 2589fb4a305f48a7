-- A random graph in the making, and the log that its maker expects of it.
local graph = require "support.graph"

local Sketch = {}
Sketch.__index = Sketch

local function shuffle(list)
  for i = #list, 2, -1 do
    local j = math.random(i)
    list[i], list[j] = list[j], list[i]
  end
end

-- `name` is its entity's, and starts each of its messages.
function Sketch.new(name)
  local sketch = { name = name, nodes = {}, fibers = {}, variables = {}, expected = {} }
  return setmetatable(sketch, Sketch)
end

-- Ids are random, so that no law can lean on their order. Gives the id.
function Sketch:add(node)
  node.id = ("%03d_%d"):format(math.random(999), #self.nodes)
  self.nodes[#self.nodes + 1] = node
  return node.id
end

-- Gives the id, and a function that expects its line on a tick.
function Sketch:add_log()
  local message = ("%s.%d"):format(self.name, #self.nodes)
  return self:add(graph.log(message)), function(tick)
    self.expected[#self.expected + 1] = ("[%d] %s"):format(tick, message)
  end
end

function Sketch:add_integer(value)
  local name = "v" .. #self.variables
  self.variables[#self.variables + 1] = graph.variable(name, "integer", value)
  return name
end

function Sketch:connect(from, to, when, output)
  self.fibers[#self.fibers + 1] = { from = from, to = to, when = when, output = output }
end

-- Each call lays the same graph out anew, in the file and on the canvas.
function Sketch:entity()
  shuffle(self.nodes)
  shuffle(self.fibers)
  for _, node in ipairs(self.nodes) do node.at = { math.random(-500, 500), math.random(500) } end
  return graph.entity(self.name, {
    name = "main",
    on = { "spawn" },
    variables = self.variables,
    nodes = self.nodes,
    fibers = self.fibers,
  })
end

return Sketch
