-- A full disk leaves the old file whole. tests/unit/base_files.c has a kill in mid-write.
local graph = require "support.graph"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local OLD = "the old file"

local function game(more)
  local shape = { components = { sprite = { image = "art.png" } } }
  local saver = graph.script("save>failed?false", { save = graph.node("save_game") })
  local files = {
    ["game.json"] = { format = 1, title = "g",
      variables = { graph.variable("long", "string", ("x"):rep(9000)) } },
    ["level.json"] = graph.level { graph.entity("it", saver, shape) },
    ["tests/a.lua"] = 'weft.scenario("s", function(t) t:check(true) end)',
    ["art.png"] = system.read(system.top .. "/games/door/pictures/floor.png"),
  }
  return weft.game(files, more)
end

-- No file can grow past `bytes`. What the program says passes through a pipe, which can.
local function on_full_disk(folder, command, bytes)
  local line = 'set -o pipefail; XDG_DATA_HOME=$PWD prlimit --fsize=%d "$0" %s 2>&1 | cat'
  return weft.execute({ "bash", "-c", line:format(bytes or 50, command), weft.binary }, folder)
end

local function leaves_whole(folder, path, command, bytes)
  local before, files = system.read(folder .. "/" .. path), #system.find(folder, "*")
  local result = on_full_disk(folder, command, bytes)
  test.equal(system.read(folder .. "/" .. path), before, path)
  test.equal(#system.find(folder, "*"), files, "the number of files")
  return result
end

local COMMANDS = { "render level.json -o out", "graph . -o out", "reference . -o out",
  "run . --headless --ticks 0 --screenshot out", "edit . --ticks 1 --screenshot out",
  "run . --headless --trace out", "test . --junit out", "test . --json out", "test . --lcov out",
  "test . --html out", "test . --trace out" }

for _, command in ipairs(COMMANDS) do
  test.case("a full disk: " .. command, function()
    leaves_whole(game { out = OLD }, "out", command .. " --force")
      :exits(1):shows('cannot write "out"')
  end)
end

test.case("a full disk: a recording that fills it midway", function()
  local folder = game { out = "weft recording 1\nlevel level.json\n5 end\n" }
  for _, bytes in ipairs { 50, 1000 } do
    leaves_whole(folder, "out", "run . --headless --ticks 900 --record out", bytes)
      :exits(1):shows('cannot write "out"')
  end
  weft.call("run . --headless --ticks 9 --record out", folder):succeeds()
  test.contains(system.read(folder .. "/out"), "\n9 end\n")
  test.check(not system.exists(folder .. "/.out.weft-old"), "the older recording is left over")
end)

test.case("a full disk: new leaves nothing in the way of another try", function()
  for _, bytes in ipairs { 1500, 20000 } do
    local folder = weft.game { ["made/.mine"] = OLD }
    leaves_whole(folder, "made/.mine", "new made", bytes):exits(1):shows("cannot write")
    weft.call("new made", folder):exits(0)
  end
end)

test.case("a full disk: fmt", function()
  leaves_whole(game(), "level.json", "fmt level.json"):exits(1):shows("cannot write", "level.json")
end)

test.case("a full disk: save_game ends false", function()
  local path = "weft/g/save.json"
  leaves_whole(game { [path] = OLD }, path, "run . --headless"):shows("[0] failed")
end)

test.case("a link stays a link, and the file behind it stays whole", function()
  for _, command in ipairs { COMMANDS[1], COMMANDS[2] } do
    local folder = game { real = OLD }
    weft.execute({ "ln", "-s", "real", "out" }, folder):succeeds()
    leaves_whole(folder, "real", command .. " --force"):exits(1):shows("cannot write")
    weft.call(command .. " --force", folder):succeeds()
    test.lacks(system.read(folder .. "/real"), OLD)
  end
end)

test.case("a pipe is written to, and not replaced", function()
  local line = 'mkfifo out; cat out & "$0" render level.json -o out; test -p out && wait'
  weft.execute({ "bash", "-c", line, weft.binary }, game()):succeeds():shows("\x89PNG", "IEND")
end)

test.case("no file or pipe takes the place of a closed standard stream", function()
  local noisy = graph.script("say>fail", { fail = graph.node("assert", { condition = "false" }) },
    { on = { "tick" } })
  local folder = weft.game(noisy,
    { ["tests/a.lua"] = 'weft.scenario("s", function(t) t:check(true) end)' })
  for _, closed in ipairs { ">&-", "2>&-", "<&- >&- 2>&-" } do
    local line = '"$0" run . --headless --ticks 600 --record out ' .. closed
    weft.execute({ "sh", "-c", line, weft.binary }, folder):exits(1)
    test.lacks(system.read(folder .. "/out"), "say")
    test.lacks(system.read(folder .. "/out"), "error")
  end
  weft.execute({ "sh", "-c", '"$0" test . <&- 2>&-', weft.binary }, folder)
    :exits(0):shows("1 passed, 0 failed")
end)
