-- The folders of packages/: their paths, their names, and each command.
local graph = require "support.graph"
local json = require "support.json"
local shipping = require "support.shipping"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"
local node, script, show = graph.node, graph.script, graph.show

local EMPTY = json.object {}

local PICTURE = "BM" .. string.pack("<I4I4I4I4i4i4I2I2", 0, 0, 54, 40, 4, 4, 1, 24)
  .. ("\0"):rep(24 + 48)

local function file(object)
  object.format = 1
  return object
end

local function called(chains, nodes)
  local made = file(script(chains, nodes))
  made.name, made.on = nil, nil
  return made
end

local DOORS = {
  ["images/door.bmp"] = PICTURE,
  ["images/open.bmp"] = PICTURE,
  ["lib/hinge.lua"] = 'return "brass"',
  ["nodes/paint.lua"] = [[
    local hinge = require "lib.hinge"
    weft.component { name = "skin",
      fields = { { name = "spare", type = "image", default = "images/open.bmp" } } }
    weft.node { name = "paint",
      settings = { { name = "image", type = "image", default = "images/open.bmp" } },
      run = function(_, target, image) target.sprite.image = image end }
    weft.node { name = "repaint", run = function(ctx, target)
      local before = target.sprite.image
      target.sprite.image = "images/door.bmp"
      ctx:log(hinge .. " " .. (require "lib.shared"))
      target.sprite.image = before
    end }]],
  ["templates/door.json"] = file {
    components = { sprite = { image = "images/door.bmp" }, skin = { spare = "images/door.bmp" } },
    scripts = { { graph = "graphs/open.json" } },
  },
  ["graphs/open.json"] = file(script("a>b>c>d", {
    a = show "self.sprite.image", b = node("call", { graph = "graphs/swing.json" }),
    c = node("paint"), d = show "self.sprite.image",
  })),
  ["graphs/swing.json"] = called("swung"),
  ["levels/room.json"] = graph.level { { name = "door", template = "door" } },
  ["levels/demo.json"] = file { includes = { { level = "levels/room.json" } } },
  ["tests/door.lua"] = [[
    weft.scenario("a door swings", { level = "levels/demo.json" }, function(t)
      t:step()
      t:logged("swung")
    end)]],
}

-- The game has files at the same paths as the package's.
local function game(entities, more, folder)
  local files = {
    ["game.json"] = { format = 1, id = "yard", title = "Yard", level = "levels/main.json" },
    ["levels/main.json"] = graph.level(entities or { { template = "door" } }),
    ["images/door.bmp"] = PICTURE, ["images/open.bmp"] = PICTURE,
    ["graphs/swing.json"] = called("wrong"),
    ["lib/hinge.lua"] = 'return "wrong"', ["lib/shared.lua"] = 'return "shared"',
  }
  for path, contents in pairs(DOORS) do
    files["packages/" .. (folder or "doors") .. "/" .. path] = contents
  end
  return weft.game(files, more)
end

local function with_sprite(chains, nodes, more)
  return { graph.entity("it", script(chains, nodes, more),
    { components = { sprite = { image = "images/door.bmp" }, skin = EMPTY } }) }
end

local function door_log(folder)
  return ("[0] packages/%s/images/door.bmp"):format(folder), "[0] swung",
    ("[0] packages/%s/images/open.bmp"):format(folder)
end

test.case("packages: paths are the package's own, whatever its folder is called", function()
  for _, name in ipairs { "doors", "my doors.v2" } do
    local folder = game(nil, nil, name)
    weft.check(folder):succeeds()
    weft.run(folder):logs(door_log(name))
  end
end)

test.case("packages: the game names a package's file by its whole path", function()
  weft.run(game { graph.entity("it", { { graph = "packages/doors/graphs/open.json" } },
    { components = { sprite = { image = "packages/doors/images/door.bmp" } } }) })
    :logs(door_log "doors")
end)

test.case("packages: a path of the game's stays the game's in a package's Lua", function()
  weft.run(game(with_sprite("a>b>c>d>e", {
    a = node("paint", { image = "images/open.bmp" }), b = show "self.sprite.image",
    c = node("repaint"), d = show "self.sprite.image", e = show "self.skin.spare",
  }))):logs("[0] images/open.bmp", "[0] brass shared", "[0] images/open.bmp",
    "[0] packages/doors/images/open.bmp")
end)

test.case("packages: variables, worked-out paths, and the way out to the game", function()
  local function paint(image) return node("change_settings",
    { components = { sprite = { image = image } } }) end
  local seen = show "self.sprite.image"
  local folder = game({ { template = "sign", values = { given = "images/open.bmp" } } }, {
    ["packages/doors/templates/sign.json"] = file {
      components = { sprite = { image = "../../images/door.bmp" } },
      scripts = { script("a>b>c>d>e>f>g>h>i>j", {
        a = seen, b = show "own", c = paint(graph.expr "given"), d = seen,
        e = paint(graph.expr "'images/' + stem + '.bmp'"), f = seen,
        g = graph.expression("'images/open.bmp'", "own"), h = show "own",
        i = paint "../../images/door.bmp", j = seen,
      }, { variables = { graph.variable("own", "image", "images/door.bmp"),
        graph.variable("stem", "string", "open", "controller"),
        graph.variable("given", "image", "images/door.bmp", "controller") } }) },
    },
  })
  weft.run(folder):logs("[0] images/door.bmp", "[0] packages/doors/images/door.bmp",
    "[0] images/open.bmp", "[0] packages/doors/images/open.bmp",
    "[0] packages/doors/images/open.bmp", "[0] images/door.bmp")
end)

test.case("packages: a level is changed to by a graph and by Lua", function()
  local function leaving(go)
    return game({ { template = "exit" } }, {
      ["levels/demo.json"] = graph.level(script("wrong")),
      ["packages/doors/templates/exit.json"] = file { scripts = { script("go", { go = go }) } },
      ["packages/doors/nodes/leave.lua"] = [[weft.node { name = "leave",
        run = function() return weft.change_level("levels/demo.json") end }]],
    })
  end
  weft.run(leaving(node("change_level", { level = "levels/demo.json" }))):shows("] swung")
  weft.run(leaving(node("leave"))):shows("] swung")
end)

test.case("packages: a node made of a graph has the package's defaults", function()
  local tell = called("a", { a = show "picture" })
  tell.node = { name = "tell",
    settings = { { name = "picture", type = "image", default = "images/open.bmp" } } }
  weft.run(game(with_sprite("a>b", { a = node("tell"),
    b = node("tell", { picture = "images/open.bmp" }) }),
  { ["packages/doors/graphs/tell.json"] = tell }))
    :logs("[0] packages/doors/images/open.bmp", "[0] images/open.bmp")
end)

local OTHER_NAMES = {
  ["nodes/other.lua"] = [[
    weft.node { name = "paint", run = function(ctx) ctx:log("own paint") end }]],
  ["nodes/skin.lua"] = [[weft.component { name = "skin",
    fields = { { name = "spare", type = "string" }, { name = "age", type = "integer" } } }]],
  ["templates/door.json"] = file { components = { skin = { age = 3 } },
    scripts = { script("a>b", { a = node("paint"), b = show "self.skin.age" }) } },
}

test.case("packages: a name of the game's own wins", function()
  weft.run(game(nil, OTHER_NAMES)):logs("[0] own paint", "[0] 3")
end)

test.case("packages: one name in two packages names both files", function()
  for path, first in pairs { ["nodes/other.lua"] = "nodes/paint.lua",
    ["nodes/skin.lua"] = "nodes/paint.lua", ["templates/door.json"] = "templates/door.json" } do
    weft.check(game(nil, { ["packages/gates/" .. path] = OTHER_NAMES[path] }))
      :fails("packages/gates/" .. path, "packages/doors/" .. first)
  end
end)

test.case("packages: an error names the package's file", function()
  weft.check(game(nil, { ["images/only.bmp"] = PICTURE,
    ["packages/doors/templates/bad.json"] =
      file { components = { sprite = { image = "images/only.bmp" } } } }))
    :fails("packages/doors/templates/bad.json:", '"packages/doors/images/only.bmp"')
  weft.check(game(nil, { ["packages/doors/graphs/unused.json"] = called("a", { a = show "x" }) }))
    :fails("packages/doors/graphs/unused.json:")
  weft.check(game(nil, { ["packages/doors/nodes/bad.lua"] = '\nrequire "lib.none"' }))
    :fails("packages/doors/nodes/bad.lua:2:", "packages/doors/lib/none.lua")
  weft.check(game(nil, { ["packages/doors/templates/bad.json"] =
    file { components = { sprite = { image = "../../../x.bmp" } } } })):fails("leaves the game")
end)

test.case("packages: test, coverage, graph, reference and fmt cover them", function()
  local folder = game()
  weft.test(folder, "--coverage"):exits(0)
    :shows("a door swings", "1 passed", "packages/doors/graphs/swing.json")
  weft.call("graph .", folder):succeeds():shows("packages/doors/graphs/swing.json")
  weft.call("reference .", folder):succeeds():shows("### paint")
  weft.call("fmt .", folder):succeeds():shows("packages/doors/templates/door.json")
  test.contains(system.read(folder .. "/packages/doors/templates/door.json"), '"images/door.bmp"')
  weft.call("test packages/doors", folder):exits(0):shows("1 passed")
end)

test.case("packages: a package's screenshots are kept in it", function()
  local folder = game(nil, { ["packages/doors/tests/door.lua"] =
    'weft.scenario("looks", function(t) t:step() t:screenshot("door") end)' })
  weft.test(folder):exits(1):shows("packages/doors/tests/screenshots/failed/")
  weft.test(folder, "--update-screenshots"):exits(0)
  test.check(system.exists(folder .. "/packages/doors/tests/screenshots/door.png"), "no picture")
  test.check(not system.exists(folder .. "/packages/doors/tests/screenshots/failed"), "left over")
end)

test.case("packages: pack ships a submodule's content, and not its .git", function()
  local folder = game(nil, { ["packages/doors/.git"] = "gitdir: ../../.git/modules/doors",
    ["packages/keys/.git/HEAD"] = "ref", ["packages/keys/notes.txt"] = "unused",
    ["packages/keys/art/key.logo"] = "forward 1",
    ["packages/keys/nodes/key.lua"] = 'local _ = "art/key.logo"' })
  shipping.weft(folder, "pack . -o out.zip"):exits(0)
  local listing = shipping.listing(folder, "out.zip"):shows("packages/keys/art/key.logo").stdout
  test.lacks(listing, ".git")
  test.lacks(listing, "notes.txt")
  weft.call("run out.zip --headless", folder):logs(door_log "doors")
end)

test.case("packages: a declaration in a subfolder of nodes/ is pointed out", function()
  local stray = 'weft.node { name = "hop", run = print } weft.component { name = "legs" }'
  for _, path in ipairs { "nodes/moves/hop.lua", "packages/doors/nodes/a/b/hop.lua" } do
    weft.check(game({ graph.entity("it", script("a", { a = node("hop") }),
      { components = { legs = EMPTY } }) }, { [path] = stray }))
      :fails(('unknown node type "hop"; %s declares it'):format(path),
        ('unknown component "legs"; %s declares it'):format(path))
  end
end)
