-- lua5.4 web_server.lua FOLDER LOG: serves a folder on the loopback address, and prints its ports.
-- A path is /MANNER/FILE, where the manner says how to mistreat it. It speaks https on the second
-- port, with FOLDER/../certificate.pem and key.pem.
-- It ends at /stop, or when nobody has called for a minute.
local socket = require "socket"

local folder, log = ...
local listeners, ports = {}, {}
for i, scheme in ipairs { "http", "https" } do
  listeners[i] = assert(socket.bind("127.0.0.1", 0))
  ports[scheme] = select(2, listeners[i]:getsockname())
end
print(ports.http, ports.https)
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

-- These mistreat the manifest too.
local habits = {}

local function gzipped(command)
  local process <close> = assert(io.popen(command .. " | gzip"))
  return process:read("a")
end

local function encoded(encoding, body)
  return head("200 OK", ("Content-Encoding: %s\r\nContent-Length: %d"):format(encoding, #body))
    .. body
end

function habits.gzip(client, _, file)
  client:send(encoded("gzip", gzipped(("cat %s/%s"):format(folder, file))))
end

function habits.labelled(client, body, file, request)
  local is_packed = file:find("zst$")
  client:send(is_packed and encoded(request.query:match("%l+$"), body) or found(body))
end

function habits.bomb(client, body, file, request)
  client:send(file:find(request.query:match("%l+"))
    and encoded("gzip", gzipped "head -c 40000000 /dev/zero") or found(body))
end

-- The query is the status and the Retry-After of its first answer, which may be "date".
local busy_until = {}
function habits.busy(client, body, _, request)
  local status, wait = request.query:match("(%d+),(%w+)")
  local now = socket.gettime()
  busy_until[status] = busy_until[status] or now + (tonumber(wait) or 1) - 0.1
  if now >= busy_until[status] then return client:send(found(body)) end
  if wait == "date" then wait = os.date("!%a, %d %b %Y %H:%M:%S GMT", math.floor(now) + 3) end
  client:send(head(status .. " Busy", "Retry-After: " .. wait) .. "Come back later.")
end

function habits.private(client, body, _, request)
  client:send(request.query == "?token=a/b" and found(body) or head "403 Forbidden")
end

local function cached(client, file, age)
  local old <close> = io.open(folder .. "/../cache/" .. file, "rb")
  client:send(old and head("200 OK", age) .. old:read("a") or head "404 Not Found")
end

-- Three caches of FOLDER/../cache. One does as it is asked; the others go by the address alone.
function habits.obedient(client, body, file, request)
  if request.fields:find("Cache%-Control: no%-cache") then return client:send(found(body)) end
  cached(client, file)
end

function habits.deaf(client, body, file, request, age)
  if request.query ~= "" and body then return client:send(found(body)) end
  cached(client, file, age)
end

function habits.aged(client, body, file, request)
  habits.deaf(client, body, file, request, "Age: 300")
end

function habits.ageless(client, body, file, request)
  habits.deaf(client, body, file, request, "Cache-Control: public, max-age=600")
end

local function redirection(scheme, manner)
  return function(client, _, file)
    local location = ("Location: %s://127.0.0.1:%d/%s/%s")
      :format(scheme, ports[scheme], manner, file)
    client:send(head("301 Moved", location) .. ("It has moved. "):rep(100))
  end
end

habits.up, habits.down = redirection("https", "good"), redirection("http", "good")
habits.over, habits.loop = redirection("https", "down"), redirection("http", "loop")

local function answer(client)
  local path = (client:receive() or ""):match("^GET (%S+)") or ""
  local request = { fields = "", query = path:match("%?.*") or "" }
  for line in function() return (client:receive()) end do
    if line == "" then break end
    request.fields = request.fields .. line .. "\n"
  end
  if path == "/stop" then os.exit(true) end
  local notes <close> = assert(io.open(log, "a"))
  notes:write(path, "\n"):flush()
  local manner, name = path:match("^/(%l+)/([^?]*)")
  local file <close> = name and io.open(folder .. "/" .. name, "rb")
  local body = file and file:read("a")
  if habits[manner] and (body or manner == "deaf") then
    habits[manner](client, body, name, request)
  elseif manners[manner] and body then
    manners[name == "manifest.json" and "good" or manner](client, body, name)
  else
    client:send(head "404 Not Found")
  end
end

local function secured(client)
  local tls = assert(require("ssl").wrap(client, { mode = "server", protocol = "any",
    key = folder .. "/../key.pem", certificate = folder .. "/../certificate.pem" }))
  tls:settimeout(10)
  return tls, tls:dohandshake()
end

for listener in function() return socket.select(listeners, nil, 60)[1] end do
  local client, is_ready = assert(listener:accept()), true
  client:settimeout(10)
  if listener == listeners[2] then client, is_ready = secured(client) end
  if is_ready then answer(client) end
  if not stalled[client] then client:close() end
end
