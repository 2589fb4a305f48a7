-- `weft run --watch`. tests/editor/play_reload.lua has the rules of a reload.
local graph = require "support.graph"
local sheets = require "support.sheets"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"
local node, script = graph.node, graph.script

-- `steps` is shell, run beside the game. In it, `await TEXT` waits for the game to print that.
local function watch(folder, flags, steps)
  return weft.execute({ "sh", "-c", ([[
    : > out
    SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy SDL_RENDER_DRIVER=software \
      "$0" run . --watch %s >> out 2>&1 &
    await() { until grep -q "$1" out; do kill -0 $! || exit 2; sleep 0.02; done; }
    %s
    wait $!; status=$?; cat out; exit $status]]):format(flags, steps), weft.binary }, folder)
end

local function level(chains, nodes)
  return graph.level { graph.entity("it",
    script(chains, nodes, { variables = { graph.variable("n", "integer", 0, "controller") } }),
    { components = { sprite = { image = "a.bmp" } } }) }
end

local function bitmap(width, bgr)
  return "BM" .. string.pack("<I4I4I4I4i4i4I2I2", 0, 0, 54, 40, width, 4, 1, 24) .. ("\0"):rep(24)
    .. bgr:rep(width * 4)
end

local FIRST = level("set>hi>nap", { set = graph.expression("7", "n"), nap = graph.wait(1e6) })
local LAST = level("say>bye", { say = graph.show("'kept ' + n"), bye = node("quit") })
local RED, WIDE_BLUE = bitmap(4, "\0\0\255"), bitmap(8, "\255\0\0")
local SMALL = { format = 1, level = "level.json", window = { width = 40, height = 30 } }

test.case("watch: a save is reloaded, and a broken one is explained", function()
  local folder = weft.game(FIRST, { ["game.json"] = SMALL, ["a.bmp"] = RED, last = LAST,
    broken = level("say", { say = graph.show("nobody") }) })
  watch(folder, "", [[
    await '] hi'; mv broken level.json
    await 'goes on'; mv last level.json]])
    :exits(0):shows('error: entity "it", script "main", node "say"', "reloaded", "] kept 7")
end)

test.case("watch: an image is reloaded, and a broken one is kept", function()
  local folder = weft.game(FIRST, { ["game.json"] = SMALL, ["a.bmp"] = RED, last = LAST,
    blue = WIDE_BLUE, broken = "BM" })
  watch(folder, "--screenshot shot.png", [[
    await '] hi'; mv blue a.bmp
    await 'reloaded'; mv broken a.bmp
    await 'goes on'; mv last level.json]]):exits(0):shows("a.bmp: error: ", "damaged")
  local expected = weft.game(LAST, { ["game.json"] = SMALL, ["a.bmp"] = WIDE_BLUE })
  weft.run(expected, "--screenshot shot.png"):exits(0)
  test.check(system.read(folder .. "/shot.png") == system.read(expected .. "/shot.png"),
    "the picture is not that of the new image")
end)

test.case("watch: a table is reloaded, and a broken one is kept", function()
  local settings = { format = 1, level = "level.json", window = SMALL.window,
    records = { row = { { name = "n", type = "integer" } } },
    data = { rows = { file = "rows.txt", of = "row" } } }
  local counter = level("go>say>nap>say say>last>bye?true", { say =
    graph.show("'n is ' + rows[0].n"),
    nap = graph.wait(2), last = graph.expression("length(rows) == 2"), bye = node("quit") })
  local folder = weft.game(counter, { ["game.json"] = settings, ["a.bmp"] = RED,
    ["rows.txt"] = "n\n1\n", broken = "n\n2\nx\n", last = "n\n3\n4\n" })
  local result = watch(folder, "", [[
    await 'n is 1'; mv broken rows.txt
    await 'goes on'; mv last rows.txt]]):exits(0):shows("rows.txt:3:1: error: ", "n is 3")
  test.lacks(result.stdout, "n is 2")
end)

test.case("watch: a sheet is reloaded, and a broken one is kept", function()
  local files = sheets.aseprite({ 50, 50 }, { { "go", 0, 0 } })
  files.later = sheets.aseprite({ 50, 50 }, { { "go", 1, 1 } })["art/hero.json"]
  files.broken, files["game.json"] = "{", SMALL
  local function playing(scripts)
    return graph.level { graph.entity("it", scripts,
      { components = { sprite = { sheet = "art/hero.json", animation = "go" } } }) }
  end
  local say = script("say", { say = graph.show("'frame ' + self.sprite.frame") },
    { on = { "tick" } })
  files.last = playing(script("bye", { bye = node("quit") }, { on = { "tick" } }))
  files.mended = files.later
  watch(weft.game(playing(say), files), "", [[
    await 'frame 0'; mv later art/hero.json
    await 'frame 1'; mv broken art/hero.json
    await 'goes on'; mv mended art/hero.json; mv last level.json]])
    :exits(0):shows("art/hero.json:1:")
end)
