-- `weft pack`, and games in zips.
local desktop = require "support.desktop"
local graph = require "support.graph"
local shipping = require "support.shipping"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"
local listing, says, shell = shipping.listing, shipping.says, shipping.shell

local function yard(more)
  return weft.game({
    ["game.json"] = { format = 1, id = "yard", title = "Yard", level = "levels/a.json" },
    ["levels/a.json"] = says "a", ["levels/b.json"] = says "b",
    ["tests/a.lua"] = 'weft.scenario("a", {}, function(t) t:step(1) t:logged("a") end)',
  }, more)
end

local function showing(image)
  return graph.level { graph.entity("it", {}, { components = { sprite = { image = image } } }) }
end

test.case("the door game plays packed as it does unpacked, with its source gone", function()
  local folder = shipping.folder()
  local flags = " --level levels/ramparts.json --ticks 5 --seed 1 --screenshot "
  shell(folder, ([[cp -r '%s/games/door' source; "$0" run source --headless %s source.png
    "$0" pack source -o door; rm -r source; ./door --headless %s headless.png]])
    :format(system.top, flags, flags)):succeeds():shows("shared libraries:", " libSDL2-2.0.so.0")
  shipping.same_bytes(folder .. "/source.png", folder .. "/headless.png")
  desktop.on_x_server(folder, "./door" .. flags .. "window.png"):succeeds()
  shipping.same_bytes(folder .. "/source.png", folder .. "/window.png")
end)

test.case("an executable takes run's flags, and has no tests or libcurl", function()
  local game = yard()
  local said = weft.call("pack . -o out/yard", game):succeeds().stdout
  test.lacks(said:match("libraries:[^\n]*"), "curl")
  listing(game, "out/yard"):prints("game.json", "levels/a.json", "levels/b.json")
  shell(game, [[ln -s out/yard link; cd out; ./yard --headless
    ../link --headless --level=levels/b.json]]):logs("[0] a", "[0] b")
  weft.execute({ "out/yard", "--help" }, game):succeeds():shows("usage: yard [--level FILE]")
  weft.execute({ "out/yard", "check" }, game):exits(2):reports("takes only flags", "usage: yard")
  weft.execute({ "out/yard", "update" }, game):exits(2):reports("usage: yard update --from URL")
  weft.call("run out/yard --headless", game):logs("[0] a")
end)

test.case("an executable has no editor, tools or samples, and leaves measuring to weft", function()
  local game = yard()
  weft.call("pack . -o yard", game):succeeds()
  local whole, packed = system.read(weft.binary), system.read(game .. "/yard")
  for _, part in ipairs { "games/starter/", "test/scenario.lua", "<testsuites", "<svg xmlns" } do
    test.check(whole:find(part, 1, true), "weft lacks " .. part)
    test.check(not packed:find(part, 1, true), "the packed game has " .. part)
  end
  test.check(not packed:find("editor/main.lua", 1, true), "the packed game has the editor")
  for _, flag in ipairs { "--profile", "--trace=t.json", "--watch" } do
    weft.execute({ "./yard", "--headless", flag }, game):exits(2):reports("`weft run ", "/yard`")
    weft.call({ "run", "yard", "--headless", flag }, game):succeeds():shows("[0] a")
  end
  shell(game, [[./yard --headless --record a.rec; ./yard --headless --replay a.rec]])
    :logs("[0] a", "[0] a")
  system.write(game .. "/yard", packed:sub(1, -200))
  weft.execute({ "./yard", "--headless" }, game):fails("no game at the end of this file")
end)

test.case("a zip is a PATH for the commands that only read", function()
  local game = yard { ["nodes/lib.lua"] = 'require "lib.deep"', ["lib/deep.lua"] = "" }
  weft.call("pack . -o yard.zip", game):succeeds()
  local lua = weft.compile(game):succeeds().stdout
  shell(game, "unzip -tq yard.zip; rm -r levels tests nodes lib game.json")
  weft.call("run yard.zip --headless", game):logs("[0] a")
  weft.call("check yard.zip", game):logs()
  weft.call("test yard.zip", game):succeeds():shows("1 passed")
  test.equal(weft.call("compile yard.zip", game):succeeds().stdout, lua)
  weft.call("fmt yard.zip", game):fails("unzip it first")
  weft.call("pack yard.zip -o again.zip", game):succeeds()
  shipping.same_bytes(game .. "/yard.zip", game .. "/again.zip")
end)

test.case("a zip by another tool may have the game in one top folder", function()
  local folder = shipping.folder()
  shell(folder, ([[cp -r %s 'my yard'; cp -r %s bare; mkdir __MACOSX; echo > README
    zip -qr top.zip 'my yard' __MACOSX README; zip -qrD0 bare.zip bare __MACOSX
    cd bare; zip -qr ../flat.zip .]]):format(yard(), weft.game { ["levels/a.json"] = says "a" }))
  for _, zip in ipairs { "top.zip", "bare.zip", "flat.zip" } do
    weft.call({ "run", zip, "--headless" }, folder):logs("[0] a")
  end
end)

test.case("a zip gives the errors that a folder gives", function()
  local game = yard {
    ["art/hero.png"] = "", ["levels/c.json"] = showing "art/Hero.png",
    ["levels/d.json"] = showing "Art/hero.png", ["levels/e.json"] = showing "art",
    ["levels/f.json"] = showing "../hero.png", ["levels/g.json"] = showing "./art/../art/hero.png",
  }
  local errors = weft.check(game):fails("letter case matters", "not a file", "leaves").stderr
  shell(game, "zip -qr yard.zip .")
  test.equal(weft.call("check yard.zip", game):exits(1).stderr, errors)
end)

test.case("a damaged zip is an error", function()
  local game = yard()
  weft.call("pack . -o yard.zip", game):succeeds()
  local bytes = system.read(game .. "/yard.zip")
  for damaged, complaint in pairs {
    [""] = "it is empty", [bytes:sub(1, 99)] = "cannot read the zip",
    [bytes:sub(1, 39) .. "\xff\xff" .. bytes:sub(42)] = 'cannot unpack "game.json"',
  } do
    system.write(game .. "/bad.zip", damaged)
    weft.call("run bad.zip --headless", game):fails(complaint)
  end
end)

test.case("the same files give the same bytes, without hidden files or earlier packs", function()
  local first, folder = yard(), shipping.folder()
  shell(folder, ([[weft=$0; "$weft" pack %s -o a; "$weft" pack %s -o a.zip
    umask 077; export TZ=Asia/Tokyo; mkdir -p other/tests other/levels other/.git other/empty
    for file in tests/a.lua levels/b.json levels/a.json game.json; do cp %s/$file other/$file; done
    cd other; echo > .git/HEAD; echo > levels/.a.swp; touch -d 2001-02-03 game.json
    chmod +x game.json; "$weft" pack . -o b; "$weft" pack . -o b.zip; "$weft" pack . -o b]])
    :format(first, first, first))
  shipping.same_bytes(folder .. "/a", folder .. "/other/b")
  shipping.same_bytes(folder .. "/a.zip", folder .. "/other/b.zip")
  test.lacks(shell(folder, "ls -A . other").stdout, "draft")
end)

test.case("a game with a fault, or that needs what is left out, is not packed", function()
  for complaint, files in pairs {
    ["levels/c.json:1"] = { ["levels/c.json"] = "{" },
    ["so is tests/"] = { ["nodes/a.lua"] = 'require "tests.help"', ["tests/help.lua"] = "" },
    ["hidden files"] = { ["game.json"] = { format = 1, level = ".a" }, [".a"] = says "a" },
    ["say which comes first"] = { ["game.json"] = { format = 1 } },
    ["rename the file"] = { ["what: next.png"] = "" },
  } do
    local out = shipping.folder()
    local game = yard(files)
    local before = shipping.contents(game)
    system.write(out .. "/yard", "the last one")
    weft.call({ "pack", game, "-o", "yard", "--force" }, out):fails(complaint):prints()
    test.equal(shipping.contents(game), before)
    test.equal(shipping.contents(out), "yard: the last one")
  end
end)

test.case("pack writes over none of the game's files, and follows no link out of it", function()
  local game = yard()
  weft.call("pack . -o game.json", game):fails("is not a packed game")
  weft.call("pack . -o levels", game):fails("is not a file")
  weft.call("pack .", game):exits(2):reports("needs -o FILE")
  shell(game, ("ln -s %s/game.json outside; ln -s a.json levels/c.json"):format(yard()))
  weft.call("pack . -o yard.zip", game):warns('"outside" leaves')
  listing(game, "yard.zip")
    :prints("game.json", "levels/a.json", "levels/b.json", "levels/c.json", "tests/a.lua")
end)

test.case("pack replaces only an empty file or a packed game, unless it is forced", function()
  local game, out = yard(), shipping.folder()
  shell(out, ([[echo mine > notes; zip -q photos.zip notes; touch empty; cp %s/starter.zip old.zip
    chmod u+w old.zip; cp old.zip more.zip; zip -q more.zip notes]])
    :format(system.tests .. "/releases/0.1"))
  for _, file in ipairs { "notes", "photos.zip", "more.zip" } do
    local before = system.read(out .. "/" .. file)
    shipping.weft(out, "pack %s -o %s", game, file):fails(file .. '" is not a packed', "--force")
    test.equal(system.read(out .. "/" .. file), before)
  end
  for _, file in ipairs { "empty", "old.zip", "old.zip", "photos.zip --force" } do
    shipping.weft(out, "pack %s -o %s", game, file):succeeds()
    weft.call({ "run", file:match("%S+"), "--headless" }, out):logs("[0] a")
  end
end)

test.case("pack and publish add an id, and leave the rest of game.json as it was", function()
  local added = '"id": "ID",%s"former_title": "Y"'
  for before, after in pairs {
    ['{"format":1,"title":"Y"}'] = '{"format":1,' .. added:format "" .. ',"title":"Y"}',
    ['{ "title": "Y", "format": 1 }'] = '{ "title": "Y", "format": 1, ' .. added:format " " .. " }",
    ['{\r\n\t"format" : 1 ,\r\n\t"title" : "Y"\r\n}'] =
      '{\r\n\t"format" : 1,\r\n\t' .. added:format "\r\n\t" .. ' ,\r\n\t"title" : "Y"\r\n}',
    ['\xEF\xBB\xBF{"format":1,"title":"Y"}'] = '{"format":1,' .. added:format "" .. ',"title":"Y"}',
  } do
    for _, command in ipairs { "pack . -o y.zip", "publish . site" } do
      local game = weft.game { ["game.json"] = before, ["levels/a.json"] = says "a" }
      local id = shipping.weft(game, command):succeeds().stdout:match('added the id "(.-)"')
      test.equal(system.read(game .. "/game.json"), (after:gsub("ID", id)))
      test.lacks(shipping.weft(game, command):succeeds().stdout, "added the id")
      test.contains(shell(game, "unzip -p y.zip game.json || cat site/manifest.json").stdout, id)
    end
  end
  local bare = weft.game(says "a")
  shipping.weft(bare, "pack . -o y.zip"):succeeds():shows("added the id")
  test.contains(system.read(bare .. "/game.json"), '"id": "weft-')
  weft.run(bare):logs("[0] a")
  weft.call("run y.zip --headless", bare):logs("[0] a")
end)

test.case("weft and a packed game print the notices of what is inside them", function()
  local game = yard()
  local notices = weft.call("--licenses"):succeeds():shows("Lua.org", "Scott Lembcke",
    "Sean Barrett", "Frank Denis", "Mark Adler", "libexpat.a", "libzstd.a", "libminizip.a").stdout
  for name in notices:gmatch("/usr/share/common%-licenses/[%w.-]*%w") do
    test.check(notices:find(system.read(name), 1, true), "the text of " .. name .. " is missing")
  end
  test.lacks(notices, "must add their notices")
  weft.call("pack . -o yard", game):succeeds()
  local own = weft.execute({ "./yard", "--licenses" }, game):succeeds():shows("Lua.org",
    "Scott Lembcke", "Sean Barrett", "Frank Denis", "libzstd.a", "libminizip.a",
    "The Inter Project", "DejaVuSans.ttf", "(unicode-data)").stdout
  for _, absent in ipairs { "imgui", "SansMono", "libstdc++.a" } do test.lacks(own, absent) end
end)

test.case("a packed level starts there", function()
  local bare = weft.game { ["levels/a.json"] = says "a", ["levels/b.json"] = says "b" }
  for _, game in ipairs { yard(), bare } do
    weft.call("pack levels/b.json -o b.zip", game):succeeds()
    weft.call("run b.zip --headless", game):logs("[0] b")
  end
end)

test.case("a packed game has the saves of the unpacked one", function()
  local variables = { { name = "plays", type = "integer" } }
  for _, title in ipairs { "Yard", "" } do
    local game = weft.game(graph.script("load>add>save", {
      load = graph.node("load_game"), add = graph.expression("plays + 1", "plays"),
      save = graph.node("save_game"),
    }), { ["game.json"] = { format = 1, title = title, variables = variables } })
    shell(game, [["$0" run . --headless; "$0" pack . -o x.zip; "$0" run x.zip --headless
      cat "$XDG_DATA_HOME"/weft/*/*]]):shows('"plays": 2')
  end
end)
