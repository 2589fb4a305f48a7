-- Grids, pictures and bars at work. tests/unit/present_widgets.c has their pixels.
local graph = require "support.graph"
local test = require "support.test"
local weft = require "support.weft"

local function play(level, body, files)
  files = files or {}
  files["tests/t.lua"] = ('weft.scenario("s", function(t)\n%s\nend)'):format(body)
  return weft.test(weft.game(level, files))
end

test.case("keys move the focus through a grid, which scrolls with it", function()
  local entities = { { name = "grid", components = {
    panel = { anchor = "center", layout = "grid", columns = 3, height = 150 } } } }
  for i = 1, 20 do
    entities[i + 1] = { name = "b" .. i, parent = "grid",
      components = { button = { width = 50, height = 50, focused = i == 1 } } }
  end
  play(graph.level(entities), [[
    local function go(way, to)
      t:press(way)
      t:step(2)
      t:check(weft.find(to).button.focused, way .. " leads to " .. to)
    end
    t:step()
    go("right", "b2") go("right", "b3") go("right", "b3") go("down", "b6") go("left", "b5")
    for i = 8, 20, 3 do go("down", "b" .. i) end
    t:click("b19")
    t:move_pointer("b20")
    t:scroll(99)
    t:step()
    t:click("b1")
  ]]):succeeds()
end)

test.case("a label that grows wraps in the room that its row leaves", function()
  play(graph.level {
    { name = "box", components = { panel = { anchor = "top_left", layout = "column", width = 300,
      padding = 0, spacing = 0 } } },
    { name = "row", parent = "box", components = { panel = { layout = "row", padding = 0 } } },
    { name = "face", parent = "row", components = { button = { width = 200, height = 10 } } },
    { parent = "row", components = { label = { grow = true, text = "words words words words" } } },
    { name = "below", parent = "box", components = { button = { height = 10 } } },
  }, [[
    local function height()
      t:move_pointer("below")
      t:step()
      return weft.pointer().y - 5
    end
    local wrapped = height()
    weft.find("face").button.width = 1
    t:near(wrapped / height(), 4, 0.2)
  ]]):succeeds()
end)

test.case("a scenario can aim at a panel or a picture by its name", function()
  local card = graph.script("hit", {}, { on = { "click" } })
  play(graph.level {
    { name = "page", components = { panel = { anchor = "center", width = 90, height = 90 } },
      scripts = { card } },
    { name = "photo", components = { image = { anchor = "top", width = 40, height = 40 } } },
  }, [[t:step() t:move_pointer("photo") t:click("page") t:step(2) t:logged("hit")]]):succeeds()
end)

test.case("check names a missing picture of a widget, and a bar's wrong range", function()
  for component, field in pairs { image = "image", button = "icon", panel = "skin",
    bar = "fill_skin" } do
    weft.check(graph.level { { name = "it",
      components = { [component] = { [field] = "no.png" } } } })
      :fails('entity "it"', "no.png")
  end
  weft.check(graph.level { { components = { bar = { min = 2 } } } })
    :fails('"min" is 2, above "max"')
end)

test.case("a game's own component or variable wins over a new widget's name", function()
  play(graph.level {
    graph.entity("it", { graph.script("start", { start = graph.show("it.image + it.bar.beats") },
      { variables = { graph.variable("image", "integer", 3, "controller") } }) },
    { components = { bar = { beats = 4 } } }),
  }, [[
    t:step()
    t:logged("7")
    t:equal(weft.find("it").image, 3)
  ]], { ["nodes/bar.lua"] =
    'weft.component { name = "bar", fields = { { name = "beats", type = "integer" } } }' })
    :succeeds()
end)
