-- Custom nodes that let a test of the language see what the driver does, and games that hold them.
local graph = require "support.graph"
local weft = require "support.weft"

local probes = {}

local NODES = [[
weft.node {
  name = "lua", waits = true, value = "any", settings = { { name = "code", type = "string" } },
  run = function(ctx, target, code)
    return assert(load("local ctx, target = ... " .. code))(ctx, target)
  end,
}
weft.node {
  name = "hold", waits = true,
  settings = { { name = "label", type = "string" }, { name = "ticks", type = "integer" } },
  run = function(ctx, _, label, ticks)
    local how = "cancelled"
    local _ <close> = setmetatable({}, { __close = function() ctx:log(label .. " " .. how) end })
    ctx:wait(ticks / 60)
    how = "ended"
  end,
}
weft.node {
  name = "pulse", waits = true, outputs = { "step" },
  settings = { { name = "times", type = "integer" }, { name = "ticks", type = "integer" } },
  run = function(ctx, _, times, ticks)
    for _ = 1, times do
      ctx:fire("step")
      if ticks > 0 then ctx:wait(ticks / 60) end
    end
  end,
}
weft.node {
  name = "pick", cases = { "red", "blue" }, settings = { { name = "case", type = "string" } },
  run = function(_, _, case) return case end,
}
weft.node {
  name = "latch", inputs = { { name = "open", run = function(ctx) ctx.state.open = true end } },
  run = function(ctx) return ctx.state.open == true end,
}
]]

-- Runs Lua that sees `ctx` and `target`, and may return a result and a value.
function probes.lua(code, more) return graph.node("lua", { code = code }, more) end

-- Waits, and then logs "LABEL ended"; or logs "LABEL cancelled".
function probes.hold(label, ticks, more)
  return graph.node("hold", { label = label, ticks = ticks }, more)
end

-- Fires `step`, and waits after each.
function probes.pulse(times, ticks) return graph.node("pulse", { times = times, ticks = ticks }) end

function probes.pick(case) return graph.node("pick", { case = case }) end

-- False until its input `open` has been entered.
function probes.latch() return graph.node("latch") end

-- A script on `spawn` that runs Lua: the director of a test.
function probes.director(code, more)
  return graph.script("go", { go = probes.lua(code) }, more)
end

-- A script that logs an expression on each of these events.
function probes.reporter(events, expression, more)
  local script = graph.script("say", { say = graph.show(expression) }, more)
  script.name, script.on = table.concat(events, "_"), events
  return script
end

function probes.game(game, files)
  local all = { ["nodes/probes.lua"] = NODES }
  for path, content in pairs(files or {}) do all[path] = content end
  return weft.game(game, all)
end

function probes.run(game, flags, files) return weft.run(probes.game(game, files), flags) end

function probes.check(game, files) return weft.check(probes.game(game, files)) end

-- A script that logs each expression in turn, and the lines that `rows` of { expression, text }
-- expect of it. A line starts with its expression, so that a failure shows which it was.
function probes.table(rows, more)
  local nodes, ids, lines = {}, {}, {}
  for i, row in ipairs(rows) do
    ids[i] = ("row%04d"):format(i)
    nodes[ids[i]] = graph.show(("'%s: ' + (%s)"):format(row[1]:gsub("['\\]", "\\%0"), row[1]))
    lines[i] = ("[0] %s: %s"):format(row[1], row[2])
  end
  return graph.script(table.concat(ids, ">"), nodes, more), lines
end

return probes
