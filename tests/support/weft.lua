-- Running the program on games made for the occasion, and asserting on what it did.
local graph = require "support.graph"
local json = require "support.json"
local system = require "support.system"
local test = require "support.test"

local weft = { binary = nil } -- The runner sets it.

local SECONDS = 180

-- What a command did: `stdout`, `stderr` and `status`. Each assertion returns it, for the next.
local Result = {}
Result.__index = Result

function Result:exits(status)
  test.check(self.status == status,
    ("expected exit %d, got %d\n%s"):format(status, self.status, (self.stderr:sub(1, 4000))))
  return self
end

local function joined(lines) return table.concat(lines, "\n") .. (#lines > 0 and "\n" or "") end

-- Standard output is exactly these lines.
function Result:prints(...)
  test.equal(self.stdout, joined { ... }, "standard output")
  return self
end

-- Standard output contains each of these.
function Result:shows(...)
  for _, part in ipairs { ... } do test.contains(self.stdout, part, "standard output") end
  return self
end

-- Standard error contains each of these.
function Result:reports(...)
  for _, part in ipairs { ... } do test.contains(self.stderr, part, "standard error") end
  return self
end

-- Exit 0, with nothing on standard error.
function Result:succeeds()
  test.equal(self:exits(0).stderr, "", "standard error")
  return self
end

function Result:logs(...) return self:succeeds():prints(...) end

-- For parallel branches: the same lines, each on its tick, in any order.
function Result:logs_in_any_order(...)
  local got, wanted = test.lines(self:succeeds().stdout), { ... }
  table.sort(got)
  table.sort(wanted)
  test.equal(joined(got), joined(wanted), "the sorted log")
  return self
end

function Result:fails(...) return self:exits(1):reports("error: ", ...) end

function Result:warns(...) return self:exits(0):reports("warning: ", ...) end

local function words_of(command)
  if type(command) == "table" then return command end
  local words = {}
  for word in command:gmatch("%S+") do words[#words + 1] = word end
  return words
end

-- Runs any program in a folder. A crash, a sanitizer's report or a hang fails the test.
function weft.execute(words, folder, sink)
  local result = system.run(folder or system.top, words, SECONDS, sink)
  test.last_command = result.command
  test.check(result.status ~= system.TIMED_OUT, ("no end within %d seconds"):format(SECONDS))
  test.check(result.status <= 2,
    ("ended with status %d\n%s"):format(result.status, result.stderr:sub(-6000)))
  return setmetatable(result, Result)
end

-- Runs `weft`. `command` is a string of words, or a list of them.
function weft.call(command, folder, sink)
  return weft.execute({ weft.binary, table.unpack(words_of(command)) }, folder, sink)
end

-- Writes a game and gives its folder. `game` is a script, a level (which becomes level.json), or a
-- map from paths to text or to JSON as tables. `more` is such a map too.
function weft.game(game, more)
  if game.nodes then game = graph.level(game) end
  local folder = system.temporary()
  for _, files in ipairs { game.format and { ["level.json"] = game } or game, more } do
    for path, content in pairs(files) do
      system.write(folder .. "/" .. path,
        type(content) == "table" and json.encode(content) .. "\n" or content)
    end
  end
  return folder
end

local sanitized
function weft.is_sanitized()
  if sanitized == nil then
    sanitized = system.run(system.top, { "grep", "-q", "__asan_init", weft.binary }, 60).status == 0
  end
  return sanitized
end

-- ASan reserves terabytes of addresses, so it has a cap of its own, in system.run.
local function within_memory(words)
  if weft.is_sanitized() then return { weft.binary, table.unpack(words) } end
  return { "prlimit", "--as=" .. (system.MEGABYTES << 20), weft.binary, table.unpack(words) }
end

-- Each takes a game as weft.game does or a folder from it, and then more flags.
local function command(start)
  return function(game, flags)
    local folder = type(game) == "table" and weft.game(game) or game
    local result = weft.execute(within_memory(words_of(start .. " " .. (flags or ""))), folder)
    test.lacks(result.stderr, "weft: error: out of memory")
    return result
  end
end

weft.run = command("run . --headless")
weft.check = command("check .")
weft.compile = command("compile .")
weft.test = command("test .")

return weft
