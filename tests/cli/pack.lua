-- `weft pack`, and games in zips.
local desktop = require "support.desktop"
local graph = require "support.graph"
local shipping = require "support.shipping"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"
local says, shell = shipping.says, shipping.shell

local function yard(more)
  return weft.game({
    ["game.json"] = { format = 1, title = "Yard", level = "levels/a.json" },
    ["levels/a.json"] = says "a", ["levels/b.json"] = says "b",
    ["tests/a.lua"] = 'weft.scenario("a", {}, function(t) t:step(1) t:logged("a") end)',
  }, more)
end

local function showing(image)
  return graph.level { graph.entity("it", {}, { components = { sprite = { image = image } } }) }
end

local function listing(folder, file) return shell(folder, "unzip -Z1 " .. file):succeeds() end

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
    ["rename the file"] = { ["what: next.txt"] = "" },
  } do
    local out = shipping.folder()
    system.write(out .. "/yard", "the last one")
    weft.call({ "pack", yard(files), "-o", "yard" }, out):fails(complaint):prints()
    test.equal(shipping.contents(out), "yard: the last one")
  end
end)

test.case("pack writes over none of the game's files, and follows no link out of it", function()
  local game = yard()
  weft.call("pack . -o game.json", game):fails("one of the game's own files")
  weft.call("pack . -o levels", game):fails("is not a file")
  weft.call("pack .", game):exits(2):reports("needs -o FILE")
  shell(game, ("ln -s %s/game.json outside; ln -s game.json inside"):format(yard()))
  weft.call("pack . -o yard.zip", game):warns('"outside" leaves')
  listing(game, "yard.zip")
    :prints("game.json", "inside", "levels/a.json", "levels/b.json", "tests/a.lua")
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
