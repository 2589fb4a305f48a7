local graph = require "support.graph"
local nodes = require "support.nodes"
local test = require "support.test"

local node, script, wait = graph.node, graph.script, graph.wait
local play, RESULT = nodes.play, nodes.RESULT

test.case("wait_random waits for the time that it gives, within its range", function()
  local output = play(script("s>n>say>n", {
    s = graph.null(), say = graph.show("v"),
    n = node("wait_random", { min = 0.1, max = 0.3 }, { store = "v" }),
  }, nodes.with_v("float")), { ticks = 1200 }):succeeds().stdout
  local before, shortest, longest = 0, math.huge, 0
  for tick, seconds in output:gmatch("%[(%d+)%] (%S+)") do
    test.equal(tick - before, math.floor(seconds * 60 + 0.5))
    shortest, longest = math.min(shortest, tick - before), math.max(longest, tick - before)
    before = tick
  end
  test.check(shortest >= 6 and shortest <= 8 and longest >= 16 and longest <= 18,
    ("waits lasted from %s to %s ticks"):format(shortest, longest))
end)

local function timer(times) return node("timer", { seconds = 0.05, times = times }) end

test.case("timer fires a number of times, and does not wait for its branch", function()
  play(script("n>tick:tick>w>late" .. RESULT, { n = timer(2), w = wait(4) }))
    :logs("[3] tick", "[6] tick", "[6] true", "[7] late", "[10] late")
end)

test.case("timer ends false by its side input", function()
  play(script("n>tick:tick w>n@stop" .. RESULT, { n = timer(), w = wait(7) }))
    :logs("[3] tick", "[6] tick", "[7] false")
end)

test.case("timer can be stopped by its own branch", function()
  play(script("n>tick:tick>n@stop" .. RESULT, { n = timer() })):logs("[3] tick", "[3] false")
end)

test.case("a cancelled timer fires no more", function()
  play(script("n>tick:tick w>f", { n = timer(), w = wait(4), f = node("finish") })):logs("[3] tick")
end)

test.case("cooldown is false until its time has passed, and gives what is left", function()
  play(script("n>ready?true n>left?false", {
    n = node("cooldown", { seconds = 0.05 }, { store = "v" }), left = graph.show("v * 60"),
  }, { on = { "tick" }, variables = nodes.with_v("float").variables }), { ticks = 5 })
    :logs("[0] ready", "[1] 2", "[2] 1", "[3] ready", "[4] 2")
end)

test.case("cooldown is ready again when reset", function()
  play(script("e>n>ready?true w>n@reset",
    { e = node("event", { name = "tick" }), n = node("cooldown", { seconds = 9 }), w = wait(5) }))
    :logs("[0] ready", "[5] ready")
end)
