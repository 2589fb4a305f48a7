-- What the tests of pack, publish and update share.
local graph = require "support.graph"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local shipping = {}

function shipping.says(message)
  return graph.level(graph.script("a", { a = graph.log(message) }))
end

function shipping.folder()
  local folder = system.temporary()
  assert(os.execute("mkdir " .. folder))
  return folder
end

-- Runs a shell script, in which $0 is `weft`. The author's keys are in the folder's `.data`, and no
-- proxy of the user's stands between the test and its server.
function shipping.try(folder, script)
  return weft.execute({ "env", "XDG_DATA_HOME=" .. folder .. "/.data", "no_proxy=*",
    "sh", "-ec", script, weft.binary }, folder)
end

function shipping.shell(folder, script) return shipping.try(folder, script):exits(0) end

-- Runs `weft` in the same way, with the arguments that string.format makes.
function shipping.weft(folder, ...) return shipping.try(folder, '"$0" ' .. string.format(...)) end

function shipping.listing(folder, zip)
  return shipping.shell(folder, "unzip -Z1 " .. zip):succeeds()
end

-- A version of one game, which logs `message`. `more` adds files, and `keys` adds to game.json.
function shipping.yard(message, more, keys)
  local game = { format = 1, id = "yard", title = "Yard", level = "levels/a.json" }
  for key, value in pairs(keys or {}) do game[key] = value or nil end
  return weft.game({ ["game.json"] = game, ["levels/a.json"] = shipping.says(message) }, more)
end

function shipping.edit(path, pattern, replacement)
  local text, count = system.read(path):gsub(pattern, replacement, 1)
  test.equal(count, 1, "matches of " .. pattern)
  system.write(path, text)
end

-- Every file's path and contents, hidden ones too, but for the record that an update keeps.
function shipping.contents(folder)
  local parts = {}
  for _, path in ipairs(system.find(folder, "*")) do
    if path ~= ".weft-update.json" then
      parts[#parts + 1] = path .. ": " .. system.read(folder .. "/" .. path)
    end
  end
  return table.concat(parts, "\n")
end

function shipping.same_bytes(a, b)
  test.check(system.read(a) == system.read(b), a .. " differs from " .. b)
end

local Server = {}
Server.__index = Server

function Server:url(manner, scheme)
  return ("%s://127.0.0.1:%d/%s")
    :format(scheme or "http", scheme == "https" and self.secure_port or self.port, manner)
end

-- The paths that were asked for since the last call.
function Server:requests()
  local paths = test.lines(system.read(self.log))
  system.write(self.log, "")
  return paths
end

function Server:__close()
  local client = assert(require("socket").connect("127.0.0.1", self.port))
  client:send("GET /stop HTTP/1.0\r\n\r\n")
  client:close()
  self.process:close()
end

-- See web_server.lua. Keep it in a variable that is to be closed.
function shipping.serve(folder)
  local log = system.temporary() .. "/log"
  system.write(log, "")
  local process = assert(io.popen(
    ("lua5.4 '%s/support/web_server.lua' %s %s"):format(system.tests, folder, log)))
  local port, secure_port = process:read("n", "n")
  assert(secure_port, "the server did not start")
  return setmetatable({ process = process, port = port, secure_port = secure_port, log = log },
    Server)
end

return shipping
