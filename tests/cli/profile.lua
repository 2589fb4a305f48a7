local graph = require "support.graph"
local test = require "support.test"
local weft = require "support.weft"

local function game()
  return weft.game(graph.level { graph.entity("box", {
    graph.script("start>pause>done", { pause = graph.wait(2) }),
    graph.script("count", { count = graph.null() }, { name = "each", on = "tick" }),
  }) }, { ["tests/t.lua"] = 'weft.scenario("steps", function(t) t:step(4) t:check(true) end)' })
end

test.case("--profile counts the starts of each node, after the log", function()
  weft.run(game(), "--ticks 4 --profile"):succeeds():shows("[2] done\n\n4 ticks took",
    ' 3  level.json: entity "box", script "main"\n', ' 1    node "pause" (wait)',
    ' 4  level.json: entity "box", script "each"\n', ' 4    node "count" (null)')
end)

test.case("--profile adds up the scenarios", function()
  weft.test(game(), "--profile --seeds 3 --jobs 2"):succeeds()
    :shows("12 ticks took", ' 12    node "count" (null)', "\n1 passed, 0 failed\n")
end)

test.case("--trace nests nodes in scripts in ticks, and shows a node waking", function()
  local folder = game()
  for _, command in ipairs { "run . --headless --ticks 4", "test ." } do
    weft.call(command .. " --trace out/trace.json", folder):succeeds()
    local file <close> = assert(io.open(folder .. "/out/trace.json"))
    local depths, open, main = { tick = 1, script = 2, node = 3 }, {}, {}
    for start, length, kind, name, arguments in file:read("a"):gmatch(
      '"ts":([%d.]+),"dur":([%d.]+),"cat":"(%a+)","name":"(.-)","args":{(.-)}}') do
      local span = { start = start * 1000 // 1, stop = (start + length) * 1000, about = arguments }
      local outer = open[depths[kind] - 1]
      test.check(kind == "tick" or span.start >= outer.start and span.stop <= outer.stop + 0.5,
        name .. " lies outside its parent")
      open[depths[kind]] = span
      if kind == "node" and name ~= "count" then main[#main + 1] = open[1].about .. " " .. name end
    end
    test.equal(table.concat(main, ", "),
      '"tick":0 start, "tick":0 pause, "tick":2 pause, "tick":2 done')
  end
end)
