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

-- Runs a shell script that must succeed, in which $0 is `weft`.
function shipping.shell(folder, script)
  return weft.execute({ "sh", "-ec", script, weft.binary }, folder):exits(0)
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

function Server:url(manner) return ("http://127.0.0.1:%d/%s"):format(self.port, manner) end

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
  local port = assert(tonumber(process:read("l")), "the server did not start")
  return setmetatable({ process = process, port = port, log = log }, Server)
end

return shipping
