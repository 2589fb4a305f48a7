-- Runs inside an editor, as its tests do. It plays an hour's ticks with random keys, and then goes
-- to random ticks. Each time is the CPU time from the order until that tick has been drawn.
local editor = require "support.editor"
local playing = require "support.playing"

local HOUR, TICKS_A_KEY, SEEKS = 60 * 60 * 60, 20, 300
-- Nothing here moves to a menu's Quit.
local KEYS = { "left", "right", "right", "space", "space", "z", "e", "return" }

local function peak_megabytes()
  local status <close> = assert(io.open("/proc/self/status"))
  return tonumber(status:read("a"):match("VmHWM:%s*(%d+)")) / 1024
end

editor.case("an hour", nil, { function(user)
  math.randomseed(1)
  editor.current.view_name = "playtest"
  playing.start(user)
  editor.current.native.play.give_keyboard()
  while playing.status().ticks < HOUR do
    assert(not playing.status().ended, "the game has ended")
    user.hold(KEYS[math.random(#KEYS)], math.random(2) == 1)
    playing.step(user, TICKS_A_KEY)
  end
  local times = {}
  for i = 1, SEEKS do
    local tick, start = math.random(0, HOUR), os.clock()
    editor.current.play_view.session:order_seek(tick)
    user.wait(0)
    playing.arrive(user)
    times[i] = (os.clock() - start) * 1000
    assert(playing.status().ticks == tick)
    assert(not playing.status().divergence, playing.status().divergence)
  end
  table.sort(times)
  print(("the median %.0f ms, the worst %.0f ms, the editor's peak %.0f MB"):format(
    times[SEEKS // 2], times[SEEKS], peak_megabytes()))
end })
