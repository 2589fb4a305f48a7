local editor = require "support.editor"
local graph = require "support.graph"
local test = require "support.test"

-- Columns of ten nodes, each a loop. The first hundred more than fill the canvas.
local function columns(count)
  local script = { name = "main", on = { "spawn" }, nodes = {}, fibers = {} }
  local function id(number) return ("n%04d"):format(number) end
  for i = 0, count - 1 do
    local at = { i // 10 % 10 * 200, i % 10 * 100 + i // 100 * 1200 }
    script.nodes[i + 1] = { id = id(i), type = "wait", at = at }
    script.fibers[i + 1] = { from = id(i), to = id(i % 10 == 9 and i - 8 or i + 1) }
  end
  return script
end

local LEVEL = graph.level {
  graph.entity("small", { columns(100) }), graph.entity("large", { columns(2000) }),
}

editor.case("a frame of a 2,000-node graph does no work for what is off screen", LEVEL, {
  function(user)
    local designer = require "support.designer"(user)
    local game = editor.current.native.game
    local calls = { describe = 0, check = 0 }
    for name in pairs(calls) do
      local real = game[name]
      game[name] = function(...)
        calls[name] = calls[name] + 1
        return real(...)
      end
    end

    -- Lua instructions, in hundreds, and vertices.
    local function cost(action)
      local count = 0
      debug.sethook(function() count = count + 1 end, "", 100)
      action()
      debug.sethook()
      return count, user.vertices
    end

    local costs = {}
    for _, name in ipairs { "small", "large" } do
      local owner = editor.current.model:entity(name)
      editor.current.commands:run("script.open", { owner = owner })
      user.wait()
      local camera, node = editor.current.script_view.camera, designer.node("n0023")
      camera.x, camera.y, camera.zoom = 500, 400, 1
      designer.select(node)
      local before, own = calls.describe, {}
      own.pan, own.vertices = cost(function() user.drag({ 700, 400 }, { 600, 360 }, "middle") end)
      user.point(designer.place(node))
      user.button("left", true)
      own.drag = cost(function()
        for step = 1, 5 do user.point(designer.beside(designer.place(node), 8 * step, 0)) end
      end)
      test.equal(calls.describe, before, "graphs read while panning and dragging")
      user.press("escape")
      user.button("left", false)
      costs[name] = own
    end
    for key, small in pairs(costs.small) do
      local large = costs.large[key]
      test.check(small > 0 and large < small * 1.05, ("%s: %d, not %d"):format(key, large, small))
    end

    local node, checks = designer.node("n0023"), calls.check
    local x = node.at[1]
    for _ = 1, 3 do user.press("right") end
    test.equal(node.at[1], x + 24)
    test.equal(calls.check, checks, "checks between quick edits")
    user.wait(30)
    test.equal(calls.check, checks + 1, "checks once they pause")
  end,
})
