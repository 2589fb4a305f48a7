-- lua5.4 web_server.lua FOLDER LOG: serves a folder on the loopback address, and prints its port.
-- A path is /MANNER/FILE, where the manner says how to mistreat all but the manifest.
-- It ends at /stop, or when nobody has called for a minute.
local socket = require "socket"

local folder, log = ...
local listener = assert(socket.bind("127.0.0.1", 0))
listener:settimeout(60)
print((select(2, listener:getsockname())))
io.stdout:flush()

local function head(status, field)
  local more = field and field .. "\r\n" or ""
  return ("HTTP/1.1 %s\r\nConnection: close\r\n%s\r\n"):format(status, more)
end

local function found(body) return head("200 OK", "Content-Length: " .. #body) .. body end

local stalled = {}
local manners = {}

function manners.good(client, body) client:send(found(body)) end

function manners.gone(client) client:send(head "503 Service Unavailable") end

function manners.drop(client, body) client:send(found(body):sub(1, -4)) end

function manners.stall(client, body)
  manners.drop(client, body)
  stalled[client] = true
end

function manners.flood(client)
  client:send(head "200 OK")
  while client:send(("x"):rep(65536)) do end
end

-- A small file is stored as it is, so this changes its contents and not its length.
function manners.wrong(client, body) client:send(found(body:sub(1, -2) .. "?")) end

function manners.moved(client, _, file)
  client:send(head("302 Found", "Location: /good/" .. file))
end

function manners.disk(client, _, file)
  client:send(head("302 Found", ("Location: file://%s/%s"):format(folder, file)))
end

for client in function() return (listener:accept()) end do
  client:settimeout(10)
  local path = (client:receive() or ""):match("^GET (%S+)") or ""
  repeat until (client:receive() or "") == ""
  if path == "/stop" then break end
  local notes <close> = assert(io.open(log, "a"))
  notes:write(path, "\n"):flush()
  local manner, name = path:match("^/(%l+)/(.*)")
  local file <close> = manners[manner] and io.open(folder .. "/" .. name, "rb")
  if file then
    manners[name == "manifest.json" and "good" or manner](client, file:read("a"), name)
  else
    client:send(head "404 Not Found")
  end
  if not stalled[client] then client:close() end
end
