-- `weft publish`, and `weft update` from a folder and from a server that the test starts.
local shipping = require "support.shipping"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"
local contents, shell = shipping.contents, shipping.shell

local OLD = {
  ["game.json"] = { format = 1, title = "Yard" }, ["levels/a.json"] = shipping.says "old",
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
    weft.call({ "publish", old_game, "site" }, folder):succeeds():shows("5 files in site: 5 new")
    weft.call("update game --from site", folder):succeeds()
    system.write(folder .. "/old-manifest.json", system.read(folder .. "/site/manifest.json"))
    weft.call({ "publish", new_game, "site" }, folder):succeeds():shows("6 files", "3 new")
    prepared = folder
  end
  local folder = system.temporary()
  assert(os.execute(("cp -r %s %s"):format(prepared, folder)))
  return folder
end

-- No proxy of the user's may stand between the test and its server.
local function update(folder, from, game)
  local words = { "env", "no_proxy=*", weft.binary, "update", game or "game", "--from" }
  for word in from:gmatch("%S+") do words[#words + 1] = word end
  return weft.execute(words, folder)
end

local function is_old(folder) test.equal(contents(folder .. "/game"), contents(old_game)) end

local function is_new(folder)
  test.equal(contents(folder .. "/game"), contents(new_game))
  test.check(not system.exists(folder .. "/.game.weft-draft"), "the draft is still there")
end

local function edit_manifest(folder, pattern, replacement)
  local path = folder .. "/site/manifest.json"
  local text, count = system.read(path):gsub(pattern, replacement, 1)
  test.equal(count, 1, "matches of " .. pattern)
  system.write(path, text)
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
  weft.call({ "publish", new_game, "site" }, folder):succeeds():shows("5 new")
  update(folder, "site"):succeeds()
  is_new(folder)
  shell(folder, "rm -r site/files; touch site/files")
  weft.call({ "publish", old_game, "site" }, folder):fails("cannot write")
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
  { "disk", "not supported or disabled" },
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
  weft.call({ "publish", new_game, "spare" }, folder):succeeds()
  weft.call({ "publish", new_game, "site", "--mirror", "none", "--mirror", "spare" }, folder)
    :succeeds()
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

  shell(folder, ([[rm -r game; cp -r %s game; cp -r site old; mv old-manifest.json old/manifest.json
    rm game/turns]]):format(old_game))
  update(folder, "old"):succeeds():shows("1 file new")
  update(folder, "site"):succeeds():shows("1 removed")
  test.equal(system.read(folder .. "/game/gone/soon.txt"), "it goes")
end)

test.case("a player's file or link in the way stops an update", function()
  for script, blocked in pairs {
    ["echo mine > game/moved.txt"] = "game/moved.txt",
    ["mkdir game/moved.txt; echo > game/moved.txt/mine"] = "game/moved.txt",
    ["ln -s ../outside game/tests"] = "game/tests",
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
    weft.call({ "pack", old_game, "-o", file }, folder):succeeds()
    weft.call({ "pack", new_game, "-o", "new-" .. file }, folder):succeeds()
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
  update(folder, "site", "yard.zip"):fails("unpack it")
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
  weft.call({ "pack", before, "-o", "old.zip" }, folder):succeeds()
  weft.call({ "pack", after, "-o", "new.zip" }, folder):succeeds()
  states = kill_at_each_change(folder, "old.zip",
    state_by(system.read, folder .. "/old.zip", folder .. "/new.zip"))
  test.check(states:find("^oo+nn+$"), "the zip went " .. states)
end)

test.case("a kill in the middle of a download leaves the old game", function()
  local folder = scene()
  local server <close> = shipping.serve(folder .. "/site")
  shell(folder, ([[no_proxy='*' "$0" update game --from %s &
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
