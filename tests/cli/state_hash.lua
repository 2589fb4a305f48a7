-- Each kind of state shows in its own part of the hash.
local graph = require "support.graph"
local test = require "support.test"
local weft = require "support.weft"
local entity, node, script, variable = graph.entity, graph.node, graph.script, graph.variable

local function on(event, chains, nodes, variables)
  return script(chains, nodes, { name = event, on = { event }, variables = variables })
end

local GAME = {
  ["game.json"] = { format = 1, level = "levels/a.json",
    variables = { variable("score", "integer", 0) } },
  ["levels/b.json"] = graph.level { entity("other") },
  ["levels/c.json"] = graph.level { entity("other") },
  ["nodes/own.lua"] = [[
    weft.component { name = "fuel", fields = { { name = "left", type = "float" } } }
    local kept = { inner = {} }
    kept.inner.outer = kept
    weft.node { name = "hold", waits = true, run = function(ctx)
      local held = { weft.find("it"):var("own") }
      weft.find("it"):set_var("own", 0)
      ctx:wait(1)
      return held[1]
    end }
    weft.node { name = "nap", waits = true, run = function(ctx)
      ctx:wait(0.5 + weft.find("it").fuel.left)
      return true
    end }
    weft.node { name = "note", run = function(ctx) ctx.state.n = weft.var("score") return true end }
    weft.node { name = "upvalue", run = function() kept.inner[{}] = weft.var("score") end }
  ]],
  ["levels/a.json"] = graph.level({
    entity("friend"),
    entity("it", {
      on("hold", "a", { a = node("hold") }, { variable("own", "integer", 0, "controller"),
        variable("shared", "point", { 0, 0 }, "object") }),
      on("nap", "a", { a = node("nap") }), on("note", "a", { a = node("note") }),
      on("upvalue", "a", { a = node("upvalue") }),
      on("copy", "a>b>c", { a = graph.expression("score", "n"), b = graph.wait(9),
        c = graph.show("n") }, { variable("n", "integer", 0) }),
    }, { components = { fuel = { left = 0 }, body = { gravity = false } } }),
  }, { variables = { variable("word", "string", "") } }),
}

local PARTS = { "entities", "variables", "runs", "events", "random", "screens", "lua" }

-- The part that must differ, alone, between doing this with n = 1 and with n = 2.
local CHANGES = {
  { "entities", "it.x = n" },
  { "entities", "it.body.friction = n / 4" },
  { "entities", "it.fuel.left = n" },
  { "entities", 'it:tag("t" .. n)' },
  { "entities", 'it:set_link("to", n == 1 and it or weft.find("friend"))' },
  { "entities", "weft.set_gravity { 0, n }" },
  { "entities", "it.transform:move_by({ 9, 0 }, 0, n)" },
  { "entities", 't:step(n) it:add("lifetime", { seconds = 9 }) t:step(3 - n)' },
  { "variables", 'weft.set_var("score", n)' },
  { "variables", 'weft.set_var("word", "w" .. n)' },
  { "variables", 'it:set_var("own", n)' },
  { "variables", 'it:set_var("shared", { 0, n })' },
  { "runs", 'through("copy")' },
  { "runs", 'through("note")' },
  { "runs", 'it:set_var("own", n) it:send("hold") t:step()' },
  { "runs", 'it.fuel.left = n it:send("nap") t:step() it.fuel.left = 0' },
  { "runs", 'it.fuel.left = 100 * n it:send("nap") t:step() it.fuel.left = 0' },
  { "events", 'it:send("ping", n)' },
  { "events", 'it:send("ping" .. n)' },
  { "random", "for _ = 1, n do math.random() end" },
  { "screens", 'weft.push_screen(n == 1 and "levels/b.json" or "levels/c.json") t:step()' },
  { "screens", "weft.set_volume(n / 4)" },
  { "lua", 'through("upvalue")' },
}

test.case("state hash: each kind of state changes its part, and no other", function()
  local lines = {}
  for index, change in ipairs(CHANGES) do
    for _, n in ipairs { 1, 1, 2 } do
      lines[#lines + 1] = ([[weft.scenario("%d", function(t)
        local n, it = %d, weft.find("it")
        local function through(event)
          weft.set_var("score", n) it:send(event) t:step() weft.set_var("score", 0)
        end
        t:step()
        %s
        t:equal(t:hash(), t:hash())
        print(t:hash())
      end)]]):format(index, n, change[2])
    end
  end
  local result = weft.test(weft.game(GAME, { ["tests/all.lua"] = table.concat(lines, "\n") }))
  test.check(result.status == 0, result.stdout .. result.stderr)
  local hashes = test.lines(result.stderr)
  for index, change in ipairs(CHANGES) do
    local first, again, other = table.unpack(hashes, 3 * index - 2)
    test.equal(again, first, change[2])
    local differing = {}
    for i, part in ipairs(PARTS) do
      if first:sub(9 * i - 8, 9 * i) ~= other:sub(9 * i - 8, 9 * i) then
        differing[#differing + 1] = part
      end
    end
    test.equal(table.concat(differing, " "), change[1], change[2])
  end
end)
