-- `weft run` in a window: with no display, on SDL's dummy one, and on a real X server.
local desktop = require "support.desktop"
local graph = require "support.graph"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"
local node, script = graph.node, graph.script

local SMALL = { ["game.json"] = { format = 1, window = { width = 40, height = 30 } } }

local function small(level) return weft.game(level, SMALL) end

local function size_of(png)
  return ("%dx%d"):format(string.unpack(">I4I4", system.read(png), 17))
end

local function ticking() return script("tock", {}, { on = { "tick" } }) end

test.case("window: with no display, a run that has no end is refused", function()
  desktop.run(small(ticking()), "", {}):fails("there is no display", "--headless"):prints()
end)

test.case("window: with no display, --ticks and --screenshot run headless", function()
  local game = small(ticking())
  desktop.run(game, "--ticks 2 --screenshot s.png", {})
    :exits(0):prints("[0] tock", "[1] tock"):reports("there is no display", "headless")
  test.equal(size_of(game .. "/s.png"), "40x30")
  desktop.run(game, "--screenshot s.png", {}):exits(0):shows("[599] tock"):reports("tick 599")
end)

test.case("window: a screenshot that cannot be written is an error", function()
  weft.run(small(script "hi"), "--screenshot game.json/s.png"):fails("game.json/s.png")
end)

test.case("window: ticks and the screenshot are those of a headless run", function()
  local game = small(graph.level { graph.entity("it", script("roll", {
    roll = graph.show("random(0, 1000000) + ' ' + self.x"),
  }, { on = { "tick" } }), { components = { body = { vx = 100 }, shape = { width = 9 } } }) })
  local headless = weft.run(game, "--ticks 6 --seed 5 --screenshot a.png"):succeeds()
  desktop.run(game, "--ticks 6 --seed 5 --screenshot b.png"):logs(
    table.unpack(test.lines(headless.stdout)))
  test.check(system.read(game .. "/a.png") == system.read(game .. "/b.png"), "they differ")
  weft.run(game, "--ticks 6 --seed 5 --screenshot b.png --debug"):succeeds()
  test.check(system.read(game .. "/a.png") ~= system.read(game .. "/b.png"), "no overlay")
  test.check(desktop.run(game, "--ticks 2").stdout ~= desktop.run(game, "--ticks 2").stdout,
    "two runs had the same seed")
end)

test.case("window: a script error is printed, and play goes on", function()
  local game = small(graph.level {
    graph.entity("a", script("oops", { oops = node("assert", { condition = "false" }) })),
    graph.entity("b", script("w>later>stop", { w = graph.wait(2), stop = node "quit" })),
  })
  desktop.run(game, ""):exits(0):prints("[2] later"):reports("assertion failed")
end)

test.case("window: a change to a level with faults ends the game", function()
  local game = weft.game(script("go", { go = node("change_level", { level = "bad.json" }) }),
    { ["bad.json"] = { format = 1, entities = { { template = "none" } } } })
  desktop.run(game, "--level level.json"):fails("none")
end)

test.case("window: an unknown binding is an error, with the near spelling", function()
  local function binding(...)
    return weft.check(weft.game(script "hi",
      { ["game.json"] = { format = 1, actions = { dash = { ... } } } }))
  end
  binding("key:Left Shift", "pad:righttrigger", "mouse:wheel_up", "key:f12"):succeeds()
  binding("key:e", "key:spcae"):fails("game.json:1:", 'action "dash"', 'did you mean "key:space"?')
  binding("wibble"):fails('unknown binding "wibble"', '"key:e"')
  binding(3, "pad:strat"):fails("a string", 'did you mean "pad:start"?')
end)

-- Each step waits for the line that proves it, so nothing here depends on the machine's speed.
local SESSION = [[
"$0" run . --screenshot s.png >log &
game=$!
trap 'kill $game 2>/dev/null' EXIT
await() { until grep -qs "$1" log; do kill -0 $game || exit 9; sleep 0.02; done; }
await_size() { until xdotool getwindowgeometry $window | grep -q " $1$"; do sleep 0.02; done; }
await ready
window=$(xdotool search --name '^Real & true$')
xdotool windowfocus --sync $window key e
await "use"
xdotool windowmove $window 0 0 windowsize --sync $window 400 150
xdotool mousemove 150 100 click 1
await "fire"
xdotool key alt+Return
await_size 640x480
xdotool key F11
await_size 400x150
kill -TERM $game
wait $game
status=$?
sed 's/^[^ ]* //' log
exit $status
]]

test.case("window: a real one takes keys and clicks, resizes, and closes on SIGTERM", function()
  local game = weft.game(graph.level { graph.entity("it", {
    script("ready"),
    script("say", { say = node "tell" }, { name = "told", on = { "press" } }),
  }) }, {
    ["game.json"] = { format = 1, title = "Real & true", window = { width = 40, height = 30 } },
    ["nodes/tell.lua"] = [[weft.node { name = "tell", run = function(ctx)
      for _, action in ipairs { "use", "jump" } do
        if weft.pressed(action) then ctx:log(action) end
      end
      if weft.pressed("fire") then ctx:log("fire " .. tostring(weft.pointer())) end
    end }]],
  })
  -- The game is shown five times as large, from x = 100.
  desktop.on_x_server(game, SESSION):logs("ready", "use", "fire (10, 20, 0)")
  test.equal(size_of(game .. "/s.png"), "40x30")
end)

test.case("window: it opens on a display of 30 bits, which takes no plain pixels", function()
  -- OpenGL's drivers leak.
  local run = 'unset SDL_RENDER_DRIVER; LSAN_OPTIONS=detect_leaks=0 "$0" run . --ticks 2'
  desktop.on_x_server(small(ticking()), run, 30):logs("[0] tock", "[1] tock")
end)
