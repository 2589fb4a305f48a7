-- A flag that writes a file replaces only an earlier output of its kind.
local graph = require "support.graph"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local function game(more)
  return weft.game({
    ["game.json"] = { format = 1, window = { width = 8, height = 8 } },
    ["level.json"] = graph.level(graph.script "hello"),
    ["tests/a.lua"] = 'weft.scenario("s", function(t) t:step(1) t:check(true) end)',
    ["art.png"] = system.read(system.top .. "/games/door/pictures/gem.png"),
    ["notes.md"] = "# Notes\n\nA recording starts with:\n\n    weft recording 1\n",
    ["other.info"] = "TN:\nSF:main.c\nDA:1,1\nend_of_record\n",
    ["logo.svg"] = '<svg xmlns="http://www.w3.org/2000/svg"/>',
    r = "weft recording 1\nlevel level.json\n2 end\n",
  }, more)
end

-- Each is a kind, and a command that the file's name ends.
local COMMANDS = {
  { "picture", "render level.json -o" }, { "picture", "run . --headless --screenshot" },
  { "picture", "edit . --ticks 1 --screenshot" }, { "svg", "graph . -o" },
  { "recording", "run . --headless --record" }, { "scenario", "scenario . --replay r -o" },
  { "trace", "run . --headless --trace" }, { "trace", "test . --trace" },
  { "junit", "test . --junit" }, { "json", "test . --json" }, { "lcov", "test . --lcov" },
  { "html", "test . --html" },
}
for kind in ("nodes components types manual bash zsh fish"):gmatch("%S+") do
  COMMANDS[#COMMANDS + 1] = { kind, "reference --format " .. kind .. " -o" }
end

local function refuses(folder, command, file)
  local before = system.read(folder .. "/" .. file)
  weft.call(command .. " " .. file, folder):fails('"' .. file .. '" is not ', "--force"):prints()
  test.check(system.read(folder .. "/" .. file) == before, file .. " has changed")
end

test.case("an output replaces one of its own kind, and of no other", function()
  local folder = game()
  for _, each in ipairs(COMMANDS) do weft.call(each[2] .. " " .. each[1], folder):succeeds() end
  for index, each in ipairs(COMMANDS) do
    weft.call(each[2] .. " " .. each[1], folder):succeeds()
    for step = 1, 4 do
      local other = COMMANDS[(index + step - 1) % #COMMANDS + 1][1]
      if other ~= each[1] then refuses(folder, each[2], other) end
    end
  end
end)

test.case("an output replaces none of the author's files", function()
  local folder = game()
  for _, each in ipairs(COMMANDS) do
    for _, file in ipairs { "game.json", "tests/a.lua", "art.png", "notes.md", "other.info",
      "logo.svg" } do
      refuses(folder, each[2], file)
    end
  end
end)

test.case("an empty file is replaced, and with --force any file", function()
  for _, each in ipairs(COMMANDS) do
    local folder = game { empty = "", mine = "mine" }
    weft.call(each[2] .. " empty", folder):succeeds()
    weft.call(each[2] .. " mine --force", folder):succeeds()
    test.equal(system.read(folder .. "/mine"):sub(1, 8), system.read(folder .. "/empty"):sub(1, 8))
  end
end)

test.case("a scenario that has been edited is the author's", function()
  local folder, command = game(), "scenario . --replay r -o"
  weft.call(command .. " tests/b.lua", folder):succeeds()
  local written = system.read(folder .. "/tests/b.lua")
  for _, edited in ipairs { written:gsub("hello", "hallo"), written .. "-- Mine.\n" } do
    system.write(folder .. "/tests/b.lua", edited)
    refuses(folder, command, "tests/b.lua")
  end
end)

test.case("two outputs do not share a file, but may share a stream", function()
  for _, same in ipairs { "out", "./out", "tests/../out" } do
    weft.test(game(), "--json out --junit " .. same):fails("--json and --junit both write")
  end
  weft.test(game(), "--json /dev/stdout --junit /dev/stdout"):succeeds()
    :shows('"scenarios"', "<testsuites")
end)

test.case("schema writes over its own definitions alone", function()
  for _, path in ipairs { "out/types/weft.lua", "out/game.schema.json" } do
    local folder = game { [path] = "mine" }
    weft.call("schema . -o out", folder):fails(path:sub(5), "--force")
    test.equal(system.read(folder .. "/" .. path), "mine")
    weft.call("schema . -o out --force", folder):succeeds()
    weft.call("schema . -o out", folder):succeeds()
  end
end)
