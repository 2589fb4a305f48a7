-- A game that has all that outlives a level. It saves in a level that remembers, leaves it, loads
-- that save, and the second time walks back in. Its kept variable counts the departures.
local graph = require "support.graph"
local entity, node, script, show = graph.entity, graph.node, graph.script, graph.show

local function going(to) return node("change_level", { level = to }) end

return {
  ["game.json"] = { format = 1, level = "hall.json",
    variables = { { name = "left", type = "integer", keep = true } } },
  ["hall.json"] = graph.level({ entity("it", {
    script("count>tell", { count = graph.expression("n + 1", "n"),
      tell = show("'hall ' + n + ' ' + left + ' ' + has_save('save')") }, { on = { "tick" } }),
    script("early>save>saved:saved>late>leave save>loaded:loaded>late", { early = graph.wait(65),
      save = node("save_state"), late = graph.wait(40), leave = going("yard.json") },
      { name = "saver" }),
  }) }, { settings = { remember = true }, variables = { graph.variable("n", "integer") } }),
  ["yard.json"] = graph.level(script("count>pause>first>load?true first>back?false", {
    count = graph.expression("left + 1", "left"), pause = graph.wait(30),
    first = graph.expression("left == 1"), load = node("load_state"), back = going("hall.json") })),
}
