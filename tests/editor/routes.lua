local editor = require "support.editor"
local graph = require "support.graph"
local test = require "support.test"

local function at(x, y, type_name) return graph.node(type_name or "null", {}, { at = { x, y } }) end

-- A column that is skipped and looped over, nodes beside it, and a side input above.
local SCRIPT = graph.script("a>b>c>d a>d d>b a>e b>f f>g>f d>gate@open e>e", {
  a = at(0, 0), b = at(0, 100), c = at(0, 200), d = at(0, 300), e = at(300, 0), f = at(-300, 150),
  g = at(-300, 420), gate = at(300, 150, "gate"),
})

editor.case("fibers end at their nodes, and go round the others", SCRIPT, { function(user)
  local diagram, routes = require "editor.native.diagram", require "editor.script.routes"
  user.press("ctrl+2")
  local layout = editor.current.script_view.session:scene()
  test.equal(#layout.wires, 11)
  for _, wire in ipairs(layout.wires) do
    local route, name = routes.of(wire, layout.box_space), wire.item.from .. ">" .. wire.item.to
    local p, to, reach = route.points, wire.to, diagram.arrow_length + 6
    local x, y = p[#p - 1] + route.heading_x * reach, p[#p] + route.heading_y * reach
    test.check(x > to.x and x < to.x + to.width and y > to.y and y < to.y + to.height, name)
    for _, box in ipairs(layout.boxes) do
      local distance = routes.distance(route, box.x + box.width / 2, box.y + box.height / 2)
      test.check(distance > box.height / 2 - 1, name .. " crosses " .. box.item.id)
    end
  end
end })
