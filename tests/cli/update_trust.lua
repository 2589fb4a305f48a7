-- Whose updates a game takes: ids, keys and serials.
local shipping = require "support.shipping"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"
local call, shell, yard = shipping.weft, shipping.shell, shipping.yard

local function plays(folder, game, message)
  weft.call({ "run", game, "--headless" }, folder):logs("[0] " .. message)
end

-- A folder with the site `one`, and a folder and a zip that have that version.
local function scene()
  local folder = shipping.folder()
  shell(folder, ([["$0" pack %s -o game.zip; "$0" publish game.zip one
    "$0" update game --from one]]):format(yard "one")):succeeds()
  return folder
end

local function both_refuse(folder, site, complaint, message)
  for _, game in ipairs { "game", "game.zip" } do
    call(folder, "update %s --from %s", game, site):fails(complaint):prints()
    plays(folder, game, message or "one")
  end
end

local function both_take(folder, site, message)
  for _, game in ipairs { "game", "game.zip" } do
    call(folder, "update %s --from %s", game, site):succeeds()
    plays(folder, game, message)
  end
end

test.case("a key is made once, for this user's eyes, and is never shipped", function()
  local folder, game = shipping.folder(), yard("one", {}, { ship = { include = "*" } })
  call(folder, "publish %s site", game):succeeds():shows("secret key, " .. folder)
  shell(folder, "stat -c '%a %n' .data/weft-keys/*.key*"):prints("600 .data/weft-keys/yard.key")
  shell(folder, ("cp .data/weft-keys/yard.key %s/LICENSE"):format(game))
  local said = call(folder, "pack %s -o a.zip", game):shows("as secret keys: LICENSE").stdout
  test.lacks(said, "made the")
  shipping.listing(folder, "a.zip"):prints("game.json", "levels/a.json")
  shell(folder, "cp .data/weft-keys/yard.key site")
  call(folder, "publish %s site --key site/yard.key", game):fails("would be uploaded")
end)

test.case("a changed, unsigned or otherwise signed manifest is refused", function()
  local folder, two = scene(), yard "two"
  call(folder, "publish %s two", two):succeeds()
  local path = folder .. "/two/manifest.json"
  local signed = system.read(path)
  for pattern, change in pairs {
    ['"serial": '] = { "%01", "does not fit" }, ['"size"'] = { '"later": 1, %0', "does not fit" },
    ['"signature": "%x+",'] = { "", "signature is missing" },
    ['"key": .-"mirrors"'] = { '"mirrors"', "it is not signed" },
  } do
    system.write(path, signed)
    shipping.edit(path, pattern, change[1])
    both_refuse(folder, "two", change[2])
  end
  shipping.edit(path, '"weft"', '"key": "' .. ("a"):rep(64) .. '", %0')
  call(folder, "update fresh --from two"):exits(1)
  shell(folder, ('XDG_DATA_HOME=$PWD/stranger "$0" publish %s forged'):format(two))
  both_refuse(folder, "forged", "signed with another key")
  call(folder, "update game --from forged --from one"):warns("another key"):shows("up to date")
  system.write(path, "\xEF\xBB\xBF" .. signed:gsub("\n", "\r\n"))
  both_take(folder, "two", "two")
end)

test.case("a damaged record lets no other key in", function()
  local folder = scene()
  system.write(folder .. "/game/.weft-update.json", "{")
  call(folder, "update game --from one"):fails(".weft-update.json:1", "update a new folder")
end)

test.case("another game's site is refused, by update and by publish", function()
  local folder, other = scene(), yard("other", {}, { id = "court" })
  call(folder, "publish %s other --key .data/weft-keys/yard.key", other):succeeds()
  both_refuse(folder, "other", "another game")
  call(folder, "publish %s one", other):fails("has another game")
  call(folder, "publish %s two", yard("two", {}, { title = "A new title" })):succeeds()
  both_take(folder, "two", "two")
end)

test.case("an older version is refused, but an author can publish old files anew", function()
  local folder = scene()
  call(folder, "publish %s two", yard "two"):succeeds()
  both_take(folder, "two", "two")
  both_refuse(folder, "one", "older version", "two")
  call(folder, "pack %s -o ahead.zip", yard "three"):succeeds()
  call(folder, "update ahead.zip --from two"):fails("older version")
  call(folder, "publish %s again", yard "one"):succeeds()
  both_take(folder, "again", "one")
  both_refuse(folder, "two", "older version")
end)

test.case("another machine needs the key, and then goes on where the first left off", function()
  local folder, two = scene(), yard "two"
  local before = shipping.contents(folder .. "/one")
  shell(folder, "mv .data/weft-keys/yard.key team.key; rm -r .data; sed -i 's/$/\r/' team.key")
  call(folder, "publish %s one", two):fails("signed with another key", "--key")
  test.check(not system.exists(folder .. "/.data"), "a key was made")
  call(folder, "pack %s -o a.zip", two):succeeds()
  call(folder, "publish %s one", two):fails("signed with another key")
  for text, complaint in pairs { x = "is not a key", ["weft-secret-key 2 "] = "newer than" } do
    system.write(folder .. "/bad.key", text)
    call(folder, "publish %s one --key bad.key", two):fails(complaint)
  end
  call(folder, "publish %s one --key none.key", two):fails("cannot read the key")
  test.equal(shipping.contents(folder .. "/one"), before)
  shell(folder, ([[rm -r .data; "$0" publish %s one --key team.key
    rm -r .data; "$0" pack %s -o later.zip --key team.key]]):format(two, two))
  both_take(folder, "one", "two")
  call(folder, "update later.zip --from one"):logs("later.zip is up to date")
end)

local function release_one()
  local folder = system.temporary()
  weft.execute({ "cp", "-r", system.tests .. "/releases/0.1", folder }):succeeds()
  shell(folder, [[chmod -R u+w .; unzip -qd game starter.zip
    mv weft-update.json game/.weft-update.json; mv starter.zip game.zip; cp -r site unsigned]])
  return folder
end

test.case("0.1's folder and zip move to a signed site, and never back", function()
  local folder = release_one()
  shell(folder, [[echo new >> starter/README.md; "$0" publish starter site
    "$0" publish keeper other; "$0" new a/starter; "$0" publish a/starter new]])
  for _, game in ipairs { "game", "game.zip" } do
    call(folder, "update %s --from unsigned", game):warns("not signed"):shows("up to date")
    call(folder, "update %s --from other", game):fails("another game")
    call(folder, "update %s --from new", game):fails("another game")
    call(folder, "update %s --from site", game):succeeds():shows("2 files new or changed")
    call(folder, "update %s --from unsigned", game):fails("it is not signed")
    call(folder, "test %s", game):succeeds():shows("2 passed")
  end
end)

test.case("no other game is published over 0.1's site", function()
  local folder = release_one()
  local before = system.read(folder .. "/site/manifest.json")
  call(folder, "new a/starter"):exits(0)
  for _, other in ipairs { "keeper", "a/starter" } do
    call(folder, "publish %s site", other):fails('has another game, "starter"')
    test.equal(system.read(folder .. "/site/manifest.json"), before)
  end
end)

test.case("a game with no id is known by its files when its title has changed", function()
  shell(release_one(), [[mv starter renamed; "$0" publish renamed site
    "$0" update game --from site]]):succeeds():shows("updated game: 1 file")
end)

test.case("0.1's zip, which has no id, is packed and published under one key", function()
  local folder = release_one()
  shell(folder, [["$0" pack game.zip -o again.zip; "$0" publish game.zip site
    "$0" update again.zip --from site
    "$0" publish starter site; "$0" update again.zip --from site]])
    :succeeds():shows("again.zip is up to date", "added the id", "updated again.zip: 1 file")
end)
