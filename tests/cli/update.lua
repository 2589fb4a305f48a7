-- `weft publish`, and `weft update` from a folder and from a server that the test starts.
local shipping = require "support.shipping"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"
local contents, shell = shipping.contents, shipping.shell

local OLD = {
  ["game.json"] = { format = 1, id = "yard", title = "Yard", ship = { include = "*" } },
  ["levels/a.json"] = shipping.says "old",
  ["art/moves.txt"] = "it moves", ["gone/soon.txt"] = "it goes", ["turns"] = "into a folder",
}
local NEW = {
  ["game.json"] = OLD["game.json"], ["levels/a.json"] = shipping.says "new",
  ["moved.txt"] = "it moves", ["turns/empty"] = "", ["a ü.txt"] = "twin", ["tests/b.txt"] = "twin",
}

-- A folder with `game`, which an update made of OLD, and `site`, which has NEW published over OLD.
local prepared, old_game, new_game
local function scene()
  if not prepared then
    local folder = shipping.folder()
    old_game, new_game = weft.game(OLD), weft.game(NEW)
    shipping.weft(folder, "publish %s site", old_game):succeeds():shows("5 files in site: 5 new")
    weft.call("update game --from site", folder):succeeds()
    system.write(folder .. "/old-manifest.json", system.read(folder .. "/site/manifest.json"))
    shipping.weft(folder, "publish %s site", new_game):succeeds():shows("6 files", "3 new")
    prepared = folder
  end
  local folder = system.temporary()
  assert(os.execute(("cp -r %s %s"):format(prepared, folder)))
  return folder
end

local function update(folder, from, game)
  return shipping.weft(folder, "update %s --from %s", game or "game", from)
end

local function is_old(folder) test.equal(contents(folder .. "/game"), contents(old_game)) end

local function is_new(folder)
  test.equal(contents(folder .. "/game"), contents(new_game))
  test.check(not system.exists(folder .. "/.game.weft-draft"), "the draft is still there")
end

-- Signs it anew, with OpenSSL, as docs/shipping.md says that a signature is made.
local function edit_manifest(folder, pattern, replacement)
  local path = folder .. "/site/manifest.json"
  shipping.edit(path, pattern, replacement)
  shipping.edit(path, '"signature": "%x+"', '"signature": ""')
  system.write(folder .. "/message", "weft-manifest\n" .. system.read(path))
  local seed = system.read(folder .. "/.data/weft-keys/yard.key"):match("(%x+)\n")
  system.write(folder .. "/key.der", (("302e020100300506032b657004220420" .. seed)
    :gsub("..", function(digits) return string.char(tonumber(digits, 16)) end)))
  local signature = shell(folder, "openssl pkeyutl -sign -rawin -keyform DER -inkey key.der"
    .. " -in message | od -An -v -tx1").stdout:gsub("%s", "")
  shipping.edit(path, '"signature": ""', ('"signature": "%s"'):format(signature))
end

local function set_mirror(folder, mirror)
  edit_manifest(folder, '"mirrors": %b[]', ('"mirrors": ["%s"]'):format(mirror))
end

test.case("a site is a manifest, and zstd files named by the SHA-256 of their contents", function()
  local folder = scene()
  local hash = shell(new_game, "sha256sum moved.txt").stdout:match("%x+")
  test.contains(system.read(folder .. "/site/manifest.json"),
    ('{ "path": "moved.txt", "size": 8, "compressed_size": 17, "sha256": "%s" }'):format(hash))
  test.contains(system.read(("%s/site/files/%s.zst"):format(folder, hash)), "\x28\xb5\x2f\xfd")
end)

test.case("an update fetches only what it lacks, and then nothing", function()
  local folder = scene()
  local server <close> = shipping.serve(folder .. "/site")
  update(folder, server:url "good/"):succeeds():shows("5 files new or changed, 3 removed")
  test.equal(#server:requests(), 4, "requests: the manifest, the level, a twin, the empty file")
  is_new(folder)
  test.check(not system.exists(folder .. "/game/gone"), "an emptied folder stayed")
  weft.run(folder .. "/game"):logs("[0] new")
  update(folder, server:url "good/manifest.json"):logs("game is up to date")
  test.equal(#server:requests(), 1)
  shell(folder, 'test ! "game/a ü.txt" -ef game/tests/b.txt')
end)

test.case("an update that began before the next publish can still end", function()
  local folder = scene()
  shell(folder, "mv old-manifest.json site/manifest.json; rm -r game")
  update(folder, "site"):succeeds()
  is_old(folder)
end)

test.case("publishing mends a damaged file, and a failure leaves the old manifest", function()
  local folder = scene()
  local manifest = system.read(folder .. "/site/manifest.json")
  shell(folder, "for file in site/files/*; do echo > $file; done")
  shipping.weft(folder, "publish %s site", new_game):succeeds():shows("5 new")
  update(folder, "site"):succeeds()
  is_new(folder)
  shell(folder, "rm -r site/files; touch site/files")
  shipping.weft(folder, "publish %s site", old_game):fails("cannot write")
  weft.call({ "publish", weft.game { ["a.json"] = "{" }, "site" }, folder):fails("a.json:1")
  test.equal(system.read(folder .. "/site/manifest.json"), manifest)
end)

test.case("publish leaves out its own output, and others' folders alone", function()
  local game = weft.game(OLD, { ["web/manifest.json"] = '{ "name": "an app" }' })
  weft.call("publish . site", game):succeeds():shows("6 files")
  weft.call("publish . other", game):succeeds():shows("6 files")
  weft.call("publish . web", game):fails("not Weft's")
  weft.call("publish . .", game):fails("the game itself")
  weft.call("publish .", game):exits(2):reports("needs a DIR")
  weft.call("publish . site --mirror gopher://127.0.0.1", game):exits(2):reports("http or https")
end)

for _, case in ipairs {
  { "drop", "cannot get" }, { "gone", "503" }, { "wrong", "SHA-256" },
  { "flood", "over the limit" }, { "stall", "stalled for 1 s" },
  { "disk", "not an http or https address" },
} do
  local manner, complaint = table.unpack(case)
  test.case(("a host that fails (%s) leaves the old game, unless it has a mirror"):format(manner),
    function()
      local folder = scene()
      local server <close> = shipping.serve(folder .. "/site")
      local from = server:url(manner) .. (manner == "stall" and " --timeout 1" or "")
      update(folder, from):fails('"a ü.txt"', complaint):prints()
      is_old(folder)
      if manner == "stall" then return end
      set_mirror(folder, server:url "moved")
      test.equal(#test.lines(update(folder, from):warns(complaint).stderr), 1, "warnings")
      is_new(folder)
    end)
end

test.case("a folder that fails leaves the old game, and what was fetched is kept", function()
  local folder = scene()
  local hash = shell(new_game, "sha256sum levels/a.json").stdout:match("%x+")
  local file = ("%s/site/files/%s.zst"):format(folder, hash)
  local good = system.read(file)
  -- The last is a frame of 128 kB of "x", in ten bytes.
  for bad, complaint in pairs {
    [good:sub(1, -2)] = "does not unpack", [good:rep(9)] = "over the limit", [""] = "empty",
    ["\x28\xb5\x2f\xfd\x00\x38\x03\x00\x10x"] = "does not unpack",
  } do
    system.write(file, bad)
    update(folder, "site"):fails('"levels/a.json"', complaint)
    is_old(folder)
  end
  system.write(file, good)
  local server <close> = shipping.serve(folder .. "/site")
  update(folder, server:url "good"):succeeds()
  test.equal(#server:requests(), 3, "requests, with the twin already here")
  is_new(folder)
end)

test.case("a wrong hash in a folder is refused, and a mirror or a second --from helps", function()
  local folder = scene()
  shipping.weft(folder, "publish %s spare", new_game):succeeds()
  shipping.weft(folder, "publish %s site --mirror none --mirror spare", new_game):succeeds()
  shell(folder, "sed -i s/twin/evil/ site/files/*; mv spare away")
  update(folder, "site"):fails("SHA-256")
  is_old(folder)
  shell(folder, "mv away spare")
  local server <close> = shipping.serve(folder .. "/site")
  update(folder, server:url "good"):fails('/spare" is ignored', "SHA-256")
  is_old(folder)
  update(folder, "nowhere --from site"):warns("from nowhere", "SHA-256", "/none")
  is_new(folder)
end)

test.case("a manifest with a bad path, size or format changes nothing", function()
  local folder = scene()
  local server <close> = shipping.serve(folder .. "/site")
  local manifest = system.read(folder .. "/site/manifest.json")
  for i, case in ipairs {
    { "moved.txt", "../escaped", "leaves the game's folder" },
    { "moved.txt", folder .. "/escaped", "leaves the game's folder" },
    { "moved.txt", [[a\\..\\..\\escaped]], "leaves the game's folder" },
    { "moved.txt", "a/../b", "plainest" }, { "moved.txt", ".git/config", "hidden" },
    { "moved.txt", "game.json", "listed twice" }, { "moved.txt", "levels", "a file and a folder" },
    { '"size": 8', '"size": 1e12', "whole number" }, { '"sha256": "', "%0../", "64 digits" },
    { '"format": 1', '"format": 2', "newer than this Weft" }, { "%]\n}", "", "manifest.json:" },
  } do
    system.write(folder .. "/site/manifest.json", manifest)
    edit_manifest(folder, case[1], case[2])
    update(folder, "site"):fails(case[3])
    if i == 1 then update(folder, server:url "good"):fails(case[3]) end
  end
  is_old(folder)
  test.check(not system.exists(folder .. "/escaped"), "a file was written outside")
  system.write(folder .. "/site/manifest.json", manifest)
  edit_manifest(folder, '"size"', '"later": [1], %0')
  update(folder, "site"):succeeds()
end)

test.case("only http, https and folders are sources", function()
  local folder = scene()
  update(folder, "file://" .. folder .. "/site"):exits(2):reports("http or https")
  update(folder, "site --timeout 0"):exits(2):reports("--timeout")
  weft.call("update game", folder):exits(2):reports("needs --from URL")
  set_mirror(folder, "file://" .. folder .. "/site")
  update(folder, "site"):warns("is ignored")
end)

test.case("an update keeps what it did not write, and the folder itself", function()
  local folder = scene()
  shell(folder, [[cd game; mkdir .git nodes; echo mine > .git/HEAD; echo mine > gone/soon.txt
    echo > nodes/mine.lua; ln -s nowhere link
    "$0" update . --from ../site; test -L link; cat .git/HEAD gone/soon.txt; ls nodes]])
    :shows("2 removed", "mine\nmine\nmine.lua"):reports('"nodes/mine.lua" is not part')
end)

test.case("an update names every file that it would lose, and changes nothing", function()
  local folder = scene()
  shell(folder, [[cd game; echo >> levels/a.json; echo >> game.json; echo mine > moved.txt
    echo mine > turns]])
  local before = contents(folder .. "/game")
  update(folder, "site"):fails('"game/levels/a.json" was edited', '"game/game.json" was edited',
    '"game/moved.txt" is in the way', '"game/turns" is in the way', "nothing was changed"):prints()
  test.equal(contents(folder .. "/game"), before)
  shell(folder, "cd game; rm levels/a.json game.json moved.txt turns")
  update(folder, "site"):succeeds()
  is_new(folder)
end)

test.case("an author's own folder is never written over, even once it was up to date", function()
  local folder = scene()
  shell(folder, ([[rm -r game; cp -r %s game; cp -r site old
    mv old-manifest.json old/manifest.json]]):format(old_game))
  update(folder, "site"):fails('levels/a.json" is in the way of the update, and no update wrote it')
  update(folder, "old"):logs("game is up to date")
  update(folder, "site"):fails("no update wrote it")
  is_old(folder)
end)

test.case("a file that is saved during the download is not lost", function()
  local folder = scene()
  local server <close> = shipping.serve(folder .. "/site")
  shipping.try(folder, ([["$0" update game --from %s --from site --timeout 1 &
    until grep -q files/ %s; do sleep 0.02; done
    echo mine > game/levels/a.json; echo mine > game/gone/soon.txt; wait $!]])
    :format(server:url "stall", server.log)):fails('a.json" was edited')
  test.equal(system.read(folder .. "/game/levels/a.json"), "mine\n")
end)

test.case("a player's file or link in the way stops an update", function()
  for script, blocked in pairs {
    ["echo mine > game/moved.txt"] = "game/moved.txt",
    ["mkdir game/moved.txt; echo > game/moved.txt/mine"] = "game/moved.txt",
    ["mkdir game/moved.txt; echo > game/moved.txt/.mine"] = "game/moved.txt",
    ["ln -s ../outside game/tests"] = "game/tests",
    ["mv game/levels/a.json .; ln -s ../../a.json game/levels"] = "game/levels/a.json",
  } do
    local folder = scene()
    shell(folder, "mkdir outside; " .. script)
    local before = contents(folder .. "/game")
    update(folder, "site"):fails(blocked .. '" is in the way')
    test.equal(contents(folder .. "/game"), before)
    test.equal(contents(folder .. "/outside"), "")
  end
end)

test.case("an update refuses what is not a Weft game, and a game that is being updated", function()
  local folder = scene()
  system.write(folder .. "/papers/game.json", "{}")
  update(folder, "site", "papers"):fails('"papers" is not a Weft game')
  update(folder, "site", "papers/game.json"):fails("is not a game as `weft pack` wrote it")
  test.equal(contents(folder .. "/papers"), "game.json: {}")
  shell(folder, "mkdir .game.weft-draft")
  weft.execute({ "flock", ".game.weft-draft", weft.binary, "update", "game", "--from", "site" },
    folder):fails("another weft")
  is_old(folder)
end)

test.case("a packed game updates itself to the bytes of a new pack", function()
  local folder = scene()
  local server <close> = shipping.serve(folder .. "/site")
  for _, file in ipairs { "yard", "yard.zip" } do
    shipping.weft(folder, "pack %s -o %s", old_game, file):succeeds()
    shipping.weft(folder, "pack %s -o new-%s", new_game, file):succeeds()
  end
  update(folder, server:url "drop", "yard"):fails("cannot get")
  weft.execute({ "./yard", "--headless" }, folder):logs("[0] old")
  weft.execute({ "env", "no_proxy=*", "./yard", "update", "--from", server:url "good" }, folder)
    :succeeds():shows("4 files new or changed, 3 removed")
  weft.execute({ "./yard", "--headless" }, folder):logs("[0] new")
  update(folder, "site", "yard"):logs("yard is up to date")
  update(folder, "site", "yard.zip"):succeeds()
  shipping.same_bytes(folder .. "/yard", folder .. "/new-yard")
  shipping.same_bytes(folder .. "/yard.zip", folder .. "/new-yard.zip")

  edit_manifest(folder, '"weft": "%d+', '"weft": "99')
  update(folder, "site", "yard"):fails("for Weft 99.", "get a new copy")
  shell(folder, "zip -q yard.zip old-manifest.json")
  update(folder, "site", "yard.zip"):fails("update a new folder")
end)

-- Runs the update on a fresh copy for each change that it makes to a folder, and kills it there.
local function kill_at_each_change(folder, game, state)
  local states = ""
  for moment = 1, 200 do
    local status = shell(folder, ([[rm -rf try .try.weft-draft; cp -r %s try
      ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 WEFT_KILL_AT=%d \
        LD_PRELOAD="${0%%/*}/libkiller.so" "$0" update try --from site >&2 || echo $?]])
      :format(game, moment)).stdout
    states = states .. state(folder .. "/try")
    if status == "" then return states end
    test.equal(status, "137\n", "the status")
    if moment % 4 == 0 then
      update(folder, "site", "try"):succeeds()
      test.equal(state(folder .. "/try"), "n", "the state after another try")
    end
  end
  error("the update never ended")
end

test.case("a kill at any moment leaves the whole old game or the whole new one", function()
  local folder = shipping.folder()
  local before = weft.game(shipping.says "old", { goes = "", ["game.json"] = OLD["game.json"] })
  local after = weft.game(shipping.says "new", { comes = "", ["game.json"] = OLD["game.json"] })
  shell(folder, ([["$0" publish %s site; "$0" update game --from site; "$0" publish %s site]])
    :format(before, after))
  local function state_by(read, old, new)
    local names = { [read(old)] = "o", [read(new)] = "n" }
    return function(path) return names[read(path)] or "?" end
  end
  local states = kill_at_each_change(folder, "game", state_by(contents, before, after))
  test.check(states:find("^oo+nn+$"), "the folder went " .. states)
  shipping.weft(folder, "pack %s -o old.zip", before):succeeds()
  shipping.weft(folder, "pack %s -o new.zip", after):succeeds()
  states = kill_at_each_change(folder, "old.zip",
    state_by(system.read, folder .. "/old.zip", folder .. "/new.zip"))
  test.check(states:find("^oo+nn+$"), "the zip went " .. states)
end)

test.case("a kill in the middle of a download leaves the old game", function()
  local folder = scene()
  local server <close> = shipping.serve(folder .. "/site")
  shell(folder, ([["$0" update game --from %s &
    until grep -q files/ %s; do sleep 0.02; done; kill -9 $!; wait $! || echo $?]])
    :format(server:url "stall", server.log)):prints("137")
  is_old(folder)
  update(folder, server:url "good"):succeeds()
  is_new(folder)
end)

test.case("a terminal gets a progress bar, which is wiped at the end", function()
  shell(scene(), [[TERM=xterm script -qec "'$0' update game --from site" /dev/null]])
    :shows("\r[      ", "0%  0 bytes of ", "\r\27[Kupdated game")
end)
