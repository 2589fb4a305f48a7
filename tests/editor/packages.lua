local editor = require "support.editor"
local graph = require "support.graph"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local function run(name, arguments) return editor.current.commands:run(name, arguments) end

local OPEN = graph.script("a>b", { a = graph.show "wide",
  b = graph.node("call", { graph = "graphs/swing.json" }) },
  { variables = { graph.variable("wide", "integer", 1, "controller") } })
OPEN.format = 1

local DOORS = {
  ["levels/main.json"] = graph.level { { name = "a", template = "door", values = { wide = 4 } } },
  ["packages/doors/templates/door.json"] = { format = 1,
    scripts = { { graph = "graphs/open.json" } } },
  ["packages/doors/graphs/open.json"] = OPEN,
  ["packages/doors/graphs/swing.json"] = { format = 1,
    nodes = { { id = "a", type = "log", settings = { message = graph.expr "self.wide + 1" } } } },
}

editor.case("a package's template and variable are renamed in it, and its paths stay", DOORS, {
  function(user)
    local model = editor.current.model
    local open = model:graph_of(model:template("door").scripts[1])
    run("rename.variable", { variable = open.variables[1], name = "broad" })
    run("rename.template", { old = "door", name = "gate" })
    user.press("ctrl+s")
    test.contains(system.read("packages/doors/templates/gate.json"), '"graphs/open.json"')
    test.check(not system.exists("packages/doors/templates/door.json"), "the old file is left")
    test.contains(system.read("packages/doors/graphs/open.json"), '"graphs/swing.json"')
    test.contains(system.read("packages/doors/graphs/swing.json"), "self.broad + 1")
  end,
}, function(folder) weft.run(folder):logs("[0] 4", "[0] 5") end)

editor.case("a graph file is named as its user's file must write it", DOORS, {
  function()
    local model, swing = editor.current.model, "packages/doors/graphs/swing.json"
    run("script.open", { owner = model:template("door") })
    test.equal(run("script.new", { graph = swing }).graph, "graphs/swing.json")
    run("script.open", { owner = model:entity("a") })
    test.equal(run("script.new", { graph = swing }).graph, swing)
  end,
})
