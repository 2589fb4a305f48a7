-- The tests in tests/cases: NAME.json or a game's folder NAME/, beside NAME.expected.
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local cases = {}

local FOLDER = system.tests .. "/cases"
local DEFAULT_COMMAND = "run --headless"

-- What an .expected file holds after its command.
local function transcript(result)
  local lines = {}
  for _, line in ipairs(test.lines(result.stdout)) do
    local looks_special = line:find("^[$!|] ") or line:find("^exit %d")
    lines[#lines + 1] = (looks_special and "| " or "") .. line .. "\n"
  end
  for _, line in ipairs(test.lines(result.stderr)) do lines[#lines + 1] = "! " .. line .. "\n" end
  if result.status ~= 0 then lines[#lines + 1] = "exit " .. result.status .. "\n" end
  return table.concat(lines)
end

local function run(name, command)
  local path = FOLDER .. "/" .. name
  if system.exists(path .. ".json") then path = path .. ".json" end
  local folder, target = path:match("(.*)/(.*)")
  local verb, flags = command:match("^(%S+)(.*)$")
  return transcript(weft.call(verb .. " " .. target .. flags, folder))
end

local function check(name, options)
  local path = FOLDER .. "/" .. name .. ".expected"
  local text = system.exists(path) and system.read(path) or ""
  local first_line, command = text:match("^(%$ ([^\n]+)\n?)")
  local expected = text:sub(#(first_line or "") + 1)
  local got = run(name, command or DEFAULT_COMMAND)
  if options.record_all or (options.record_missing and not system.exists(path)) then
    if got == expected and system.exists(path) then return end
    system.write(path, (command and "$ " .. command .. "\n" or "") .. got)
    io.write(("recorded tests/cases/%s.expected; review it:\n%s\n"):format(name, got))
  else
    test.check(system.exists(path), "it has no .expected file; write one, or use --record")
    test.equal(got, expected, "the output")
  end
end

-- What has an .expected file, and each level or game that should have.
local function find_names()
  local found, names = {}, {}
  for _, path in ipairs(system.find(FOLDER, "*")) do
    local name = path:match("^(.*)%.expected$") or path:match("^(.*)/game%.json$")
    found[name or path:match("^(.*)%.json$") or ""] = true
  end
  found[""] = nil
  for name in pairs(found) do
    local in_game = false
    for slash in name:gmatch("()/") do in_game = in_game or found[name:sub(1, slash - 1)] end
    if not in_game then names[#names + 1] = name end
  end
  table.sort(names)
  return names
end

function cases.declare(options)
  for _, name in ipairs(find_names()) do test.case(name, function() check(name, options) end) end
end

return cases
