-- What each release wrote opens whole. tests/releases/README.md says what the files are.
local graph = require "support.graph"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local function copy_of(release)
  local folder = system.temporary()
  weft.execute({ "cp", "-r", system.tests .. "/releases/" .. release, folder }):succeeds()
  return folder
end

local function with_saves(folder, command)
  return weft.execute({ "sh", "-c", 'XDG_DATA_HOME=$PWD/data "$0" ' .. command, weft.binary },
    folder)
end

local function passes(folder, game, scenarios)
  weft.call({ "check", game }, folder):logs()
  weft.call({ "test", game }, folder):succeeds():shows(scenarios .. " passed, 0 failed")
end

local KEPT = " 0.3 Zoë true (1, 0.5, 0, 1) (3, -4, 0) (0.25, 8, 0) flag"

test.case("0.1's games pass their scenarios, and are still canonical", function()
  local folder = copy_of "0.1"
  for game, scenarios in pairs { starter = 2, recipes = 21 } do
    passes(folder, game, scenarios)
    weft.call({ "fmt", game, "--check" }, folder):logs()
  end
end)

test.case("0.1's zip passes its scenarios", function() passes(copy_of "0.1", "starter.zip", 2) end)

test.case("0.1's save loads, with a value of each type", function()
  local folder = copy_of "0.1"
  with_saves(folder, "run keeper --headless"):logs("[0] 2" .. KEPT)
  with_saves(folder, "run keeper --headless"):logs("[0] 3" .. KEPT)
end)

test.case("0.1's recordings replay their input and their saves", function()
  local folder = copy_of "0.1"
  weft.call("run keeper --headless --replay keeper.replay", folder)
    :warns("Weft 0.1.0 recorded this"):prints("[0] 1" .. KEPT)
  weft.call("scenario starter --replay starter.replay", folder):exits(0)
    :shows('weft.var("score"), 1)', "{ 324, 149 }", "t:tick(), 130")
end)

test.case("a press that 0.1 recorded is where the pointer ended its tick", function()
  local aim = graph.script("a", { a = graph.show "pointer().x" }, { on = { "press" } })
  local folder = weft.game(aim, { r = "weft recording 1\nengine 0.1.0\nlevel level.json\n"
    .. "3 hold fire\n3 move_pointer 5 5\n3 move_pointer 70 5\n"
    .. "4 release fire\n6 press fire\n6 move_pointer 90 5\n9 end\n" })
  weft.run(folder, "--replay r"):exits(0):prints("[3] 70", "[6] 90")
end)

test.case("a click that 0.1 recorded finds its button, which its font has since moved", function()
  local entities = { { name = "menu", components = { panel = { anchor = "top_left",
    layout = "column", padding = 0, spacing = 0, font = "big.fnt" } } } }
  for _, name in ipairs { "first", "second" } do
    entities[#entities + 1] = graph.entity(name, graph.script(name, {}, { on = { "activate" } }),
      { parent = "menu", components = { button = { text = " " } } })
  end
  local clicks = "level level.json\n2 move_pointer 80 66\n"
    .. "3 hold_pointer\n4 release_pointer\n9 end\n"
  local folder = weft.game(graph.level(entities), {
    ["big.fnt"] = "common lineHeight=60\nchar id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 "
      .. "xadvance=9\n",
    old = "weft recording 1\nengine 0.1.0\n" .. clicks, new = "weft recording 1\n" .. clicks })
  weft.run(folder, "--replay new"):logs("[4] first")
  weft.run(folder, "--replay old --record again"):exits(0):prints("[4] second")
  weft.run(folder, "--replay again"):logs("[4] second")
end)

test.case("0.1's site installs its game", function()
  local folder = copy_of "0.1"
  weft.call("update fetched --from site", folder):exits(0)
  passes(folder, "fetched", 2)
  test.equal(system.read(folder .. "/fetched/levels/main.json"),
    system.read(folder .. "/starter/levels/main.json"))
end)
