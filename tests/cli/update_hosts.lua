-- `weft update` and the habits of web hosts, which support/web_server.lua has.
local shipping = require "support.shipping"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"
local call, shell, yard = shipping.weft, shipping.shell, shipping.yard

-- `game` has the second version, `site` the third, and the sites `one` and `two` the earlier ones.
local prepared
local function scene()
  if not prepared then
    prepared = shipping.folder()
    shell(prepared, ([["$0" publish %s one; "$0" publish %s two; "$0" publish %s site
      "$0" update game --from two]]):format(yard "one", yard "two", yard "three"))
  end
  local folder = system.temporary()
  assert(os.execute(("cp -r %s %s"):format(prepared, folder)))
  return folder, shipping.serve(folder .. "/site")
end

local function plays(folder, message) weft.run(folder .. "/game"):logs("[0] " .. message) end

local function update(folder, url) return call(folder, "update game --from '%s'", url) end

for _, manner in ipairs {
  "gzip", "labelled?zstd", "labelled?gzip", "private?token=a/b", "private/?token=a/b#top",
  "private/manifest.json?token=a/b", "good#top",
} do
  test.case("an update comes through " .. manner, function()
    local folder, server <close> = scene()
    update(folder, server:url(manner)):succeeds()
    test.equal(#server:requests(), 2, "requests")
    plays(folder, "three")
  end)
end

test.case("a limit on size holds after decoding, and a query is not printed", function()
  local folder, server <close> = scene()
  for _, victim in ipairs { "manifest", "zst" } do
    test.lacks(update(folder, server:url("bomb?" .. victim)):fails("over the limit").stderr, "?")
  end
  plays(folder, "two")
end)

for _, answer in ipairs { "503,1", "429,date" } do
  test.case("an update waits as a busy host asks: " .. answer, function()
    local folder, server <close> = scene()
    update(folder, server:url("busy?" .. answer)):succeeds()
    test.equal(#server:requests(), 3, "requests, of which one came too soon")
    plays(folder, "three")
  end)
end

test.case("an update does not wait for ever, or follow a circle", function()
  local folder, server <close> = scene()
  update(folder, server:url "busy?503,3600"):fails("503", "try again in 3600 s")
  update(folder, server:url "loop"):fails("redirects more than 5 times")
end)

for _, case in ipairs {
  { "that it can ask to look again", "obedient", "cp -r two cache" },
  { "that says how old its manifest is", "aged", "cp -r two cache" },
  { "that does not say how old its manifest is", "ageless", "cp -r two cache" },
  { "with an older manifest than the game's", "deaf", "cp -r one cache" },
  { "that remembers a file as missing", "deaf", "cp -r site cache; rm cache/files/*" },
  { "with a wrong file", "deaf", "cp -r site cache; truncate -s 9 cache/files/*" },
  { "that lists what is gone", "deaf", "cp -r two cache; rm cache/files/* game/l*/*" },
} do
  test.case("an update gets past a cache " .. case[1], function()
    local folder, server <close> = scene()
    shell(folder, case[3])
    update(folder, server:url(case[2])):succeeds()
    plays(folder, "three")
  end)
end

test.case("https needs a trusted certificate, and never leads back to http", function()
  local folder, server <close> = scene()
  shell(folder, [[openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 \
    -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem]])
  local function trusting(variable, url)
    return shipping.try(folder, ([[unset CURL_CA_BUNDLE SSL_CERT_FILE; rm -rf fresh
      %s=certificate.pem "$0" update fresh --from %s]]):format(variable, url))
  end
  trusting("NOTHING", server:url("good", "https")):fails("certificate")
  test.equal(#server:requests(), 0, "requests")
  for _, url in ipairs { server:url("down", "https"), server:url "over" } do
    trusting("SSL_CERT_FILE", url):fails("from https to http")
    test.lacks(table.concat(server:requests()), "/good/")
  end
  trusting("SSL_CERT_FILE", server:url("good", "https")):succeeds()
  trusting("CURL_CA_BUNDLE", server:url "up"):succeeds()
  weft.run(folder .. "/fresh"):logs("[0] three")
end)
