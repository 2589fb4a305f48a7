-- Which files `pack` and `publish` ship.
local graph = require "support.graph"
local shipping = require "support.shipping"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"
local call, shell = shipping.weft, shipping.shell

local function empty_files(names, files)
  files = files or {}
  for name in names:gmatch("%S+") do files[name] = "" end
  return files
end

-- Both commands ship exactly these besides the yard's own two. Gives what `publish` did.
local function ships(game, names)
  local out, wanted, listed = shipping.folder(), { "game.json", "levels/a.json" }, {}
  for name in names:gmatch("%S+") do wanted[#wanted + 1] = name end
  table.sort(wanted)
  local packed = call(out, "pack %s -o a.zip", game):succeeds().stdout
  shipping.listing(out, "a.zip"):prints(table.unpack(wanted))
  local result = call(out, "publish %s site", game):succeeds()
  for path in system.read(out .. "/site/manifest.json"):gmatch('"path": "(.-)"') do
    listed[#listed + 1] = path
  end
  test.equal(table.concat(listed, "\n"), table.concat(wanted, "\n"))
  test.contains(packed, result.stdout:match("^(.-)published"))
  return result
end

test.case("a sheet ships, and a frame of it counts as naming it", function()
  local sheet = '{ "frames": [], "meta": { "image": "a.png" } }'
  local files = { ["art/a.json"] = sheet, ["nodes/a.lua"] = 'local _ = "art/a.json#herb"' }
  ships(shipping.yard("a", files), "art/a.json nodes/a.lua")
  files[".gitignore"] = "art/\n"
  call(shipping.folder(), "pack %s -o a.zip", shipping.yard("a", files))
    :fails('names "art/a.json"')
end)

test.case("a game's kinds of file ship, with licences and READMEs, and no others", function()
  local used = [[art/a.PNG art/b.jpeg art/c.3DS a.tga s/a.ogg s/a.opus f/a.otf f/a.fnt m/a.tsx
    m/a.tj lib/a.lua README.md LICENSE COPYING.LESSER LICENSE-APACHE-2.0 CREDITS.txt f/OFL.txt
    art/Pack_License.txt art/README LICENSES/MIT.txt]]
  local game = shipping.yard("a", empty_files(used .. [[ deploy.env notes.txt game.json~ art/a.psd
    README.md~ LICENSE.bak license.key license_key.txt plans/README.md levels/a.json.orig .env
    license-serial.txt README-deploy.md credits_passwords.txt
    tests/screenshots/failed/a.actual.png]], {
    ["credentials.json"] = '{ "token": "x" }', ["package.json"] = '{ "scripts": {} }',
    ["save.json"] = '{ "format": 1, "variables": {} }', ["broken.json"] = "{",
    ["more/b.json"] = shipping.says "b", ["m/b.json"] = '{ "tilewidth": 8, "layers": [] }',
    ["tests/a.lua"] = 'weft.scenario("a", {}, function(t) t:step(1) t:logged("a") end)',
  }))
  weft.test(game, "--coverage --json report.json --trace trace.json --junit junit.xml"):exits(0)
  ships(game, used .. " more/b.json m/b.json tests/a.lua")
    :shows("no game can use them", "deploy.env, game.json~", "report.json", "as hidden: .env")
end)

test.case("what the game names ships whatever its ending, but not what it mentions", function()
  local picture = system.read(system.top .. "/games/door/"
    .. system.find(system.top .. "/games/door", "*.png")[1])
  local game = shipping.yard("notes.txt", empty_files("notes.txt deploy.env story.txt todo", {
    ["levels/b.json"] = graph.level({ graph.entity("it", {}, { tags = { "todo" }, components = {
      sprite = { image = "./art\\hero" }, tilemap = { file = "m/cave.xml" },
      label = { text = "a", font = "f/small.txt" },
    } }) }, { comment = "deploy.env" }),
    ["m/cave.xml"] = [[<map orientation="orthogonal" width="1" height="1" tilewidth="1"
      tileheight="1"><tileset firstgid="1" source="sets/a&amp;b.set"/></map>]],
    ["m/sets/a&b.set"] = [[{ "type": "tileset", "name": "a", "tilewidth": 1, "tileheight": 1,
      "image": "../tiles.dat" }]],
    ["f/small.txt"] = 'info size=8\ncommon lineHeight=8 base=6\npage id=0 file="page.0"\n'
      .. "char id=97 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1 page=0\n",
    ["art/hero"] = picture, ["m/tiles.dat"] = picture, ["f/page.0"] = picture,
    ["nodes/a.lua"] = '-- "deploy.env"\n--[=[\n"deploy.env" ]=] require("lib.a")',
    ["lib/a.lua"] = "return [[story.txt]]", ["upload.lua"] = 'io.open("deploy.env")',
  }))
  ships(game, [[levels/b.json m/cave.xml m/sets/a&b.set m/tiles.dat f/small.txt f/page.0 art/hero
    nodes/a.lua lib/a.lua story.txt upload.lua]]):shows("since the game names them: art/hero, ")
end)

test.case(".gitignore counts in the game, and above it up to the repository's top", function()
  local top = weft.game { [".gitignore"] = "*.png", ["repo/.git"] = "",
    ["repo/.gitignore"] = "\xEF\xBB\xBF*.wav\r\n/games/yard/raw/\r\n/a.png\r\nbuild\r\n" }
  local game = shipping.yard("a", empty_files("a.png a.wav raw/a.png s/a.wav s/b.wav",
    { ["s/.gitignore"] = "!a.wav", [".gitignore"] = "game.json" }))
  shell(top, ("for f in games build; do mkdir repo/$f; cp -r %s repo/$f/yard; done"):format(game))
  ships(top .. "/repo/games/yard", "a.png s/a.wav")
    :shows("by .gitignore: a.wav, raw/a.png, s/b.wav")
  ships(top .. "/repo/build/yard", "a.png a.wav raw/a.png s/a.wav s/b.wav")
end)

test.case("a .gitignore counts whatever its lines end with", function()
  for _, ending in ipairs { "\n", "\r\n", "\r" } do
    ships(shipping.yard("a", empty_files("a.png b.png raw/c.png",
      { [".gitignore"] = table.concat({ "# Private", "a.png", "/raw/" }, ending) })), "b.png")
  end
end)

test.case("an ignored file that the game needs is refused, until game.json decides", function()
  local files = { [".gitignore"] = "made/", ["made/a.wav"] = "", ["made/b.lua"] = "",
    ["nodes/a.lua"] = 'return function() return "made/a.wav", require "made.b" end' }
  call(shipping.yard("a", files), "pack . -o a.zip")
    :fails('nodes/a.lua names "made/a.wav"', '"include": ["/made/b.lua"]'):prints()
  ships(shipping.yard("a", files, { ship = { include = "/made/a.wav", exclude = "b.lua" } }),
    "nodes/a.lua made/a.wav")
  call(shipping.yard("a", {}, { ship = { exclude = "levels" } }), "publish . site")
    :fails('left out by "ship" in game.json: levels/a.json', "as it would be shipped")
end)

test.case("game.json adds and takes away, and a slip in it is an error", function()
  ships(shipping.yard("a", empty_files "d/a.txt d/b.txt d/.c d/e.csv w/a.png w/b.png x:y.txt", {
    ship = { include = { "d/", "!b.txt" }, exclude = { "*.csv", "/w", "!w/b.png", "game.json" } },
  }), "d/a.txt w/b.png"):shows('by "ship" in game.json: d/e.csv, w/a.png')
  weft.check(shipping.yard("a", {}, { ship = { exlude = {} } })):fails('not "exlude"')
  weft.check(shipping.yard("a", {}, { ship = { exclude = { 1 } } })):fails("game.json:")
end)

test.case("thousands of files are left out in a few lines", function()
  local game = shipping.yard("a", { [".gitignore"] = "node_modules" })
  shell(game, [[mkdir -p web/node_modules/a web/node_modules/b; seq -f %g.txt 500 | xargs touch
    cd web/node_modules; (seq -f a/%g.png 1000; seq -f b/%g.png 1000) | xargs touch]])
  local said = ships(game, ""):shows("2000 files in web/node_modules/\n", " and 480 more\n").stdout
  test.check(#said < 600, said)
end)

test.case("a file that is no longer shipped leaves the site", function()
  local game, out = shipping.yard("a", { ["spoiler.png"] = "the end" }), shipping.folder()
  call(out, "publish %s site", game):succeeds()
  system.write(game .. "/.gitignore", "spoiler.png")
  call(out, "publish %s site", game):succeeds():shows("removed spoiler.png")
  test.lacks(shipping.contents(out .. "/site"), "the end")
end)
