-- Declaring and running tests, and their assertions.
local system = require "support.system"

local test = {
  prefix = "", -- Of the names of the tests being declared.
  last_command = nil, -- Shown with a failure.
}

local declared = {}

function test.case(name, body) declared[#declared + 1] = { test.prefix .. name, body } end

function test.lines(text)
  local lines = {}
  for line in text:gsub("[^\n]$", "%0\n"):gmatch("(.-)\n") do lines[#lines + 1] = line end
  return lines
end

-- The lines around the first one that differs.
local function excerpt(lines, differing)
  local first, last = math.max(1, differing - 8), math.min(#lines, differing + 12)
  local shown = { first > 1 and "  ..." or nil }
  for i = first, last do shown[#shown + 1] = (i == differing and "> " or "  ") .. lines[i] end
  if last < #lines then shown[#shown + 1] = "  ..." end
  return #shown > 0 and table.concat(shown, "\n") or "  (nothing)"
end

function test.check(condition, message)
  if not condition then error(message, 0) end
end

function test.equal(actual, expected, what)
  if actual == expected then return end
  local got, wanted, differing = test.lines(tostring(actual)), test.lines(tostring(expected)), 1
  while got[differing] and got[differing] == wanted[differing] do differing = differing + 1 end
  error(("%s differs; expected\n%s\ngot\n%s"):format(
    what or "a value", excerpt(wanted, differing), excerpt(got, differing)), 0)
end

function test.contains(text, part, what)
  if text:find(part, 1, true) then return end
  error(("%s lacks %q:\n%s"):format(what or "the text", part, excerpt(test.lines(text), 0)), 0)
end

function test.lacks(text, part, what)
  if not text:find(part, 1, true) then return end
  error(("%s has %q:\n%s"):format(what or "the text", part, excerpt(test.lines(text), 0)), 0)
end

-- Adds the line of the test itself to an error.
local function locate(problem)
  for level = 2, 50 do
    local frame = debug.getinfo(level, "Sl")
    if not frame then break end
    local path = frame.source:match("/(tests/%w+/.*)$")
    if path and not path:find("^tests/support/") then
      return ("%s:%d: %s"):format(path, frame.currentline, problem)
    end
  end
  return tostring(problem)
end

-- Prints the failures, and gives how many passed and failed.
function test.run(filter, share, shares)
  local passed, failed = 0, 0
  for index, case in ipairs(declared) do
    local name, body = table.unpack(case)
    if name:find(filter, 1, true) and index % shares == share % shares then
      test.last_command = nil
      local ok, problem = xpcall(body, locate)
      if ok then
        passed = passed + 1
      else
        failed = failed + 1
        system.keep()
        if test.last_command then problem = problem .. "\nto repeat: " .. test.last_command end
        print(("FAIL %s\n    %s"):format(name, (problem:gsub("\n", "\n    "))))
        io.stdout:flush()
      end
    end
  end
  return passed, failed
end

return test
