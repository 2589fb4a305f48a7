-- The faults of fonts and widgets. tests/cases/widgets has their behaviour.
local graph = require "support.graph"
local test = require "support.test"
local weft = require "support.weft"

local function entity(name, components, more)
  more = more or {}
  more.name, more.components = name, components
  return more
end

local function level(entities, more)
  more = more or {}
  more.format, more.entities = 1, entities
  return more
end

local function scenario(body) return ('weft.scenario("s", function(t)\n%s\nend)'):format(body) end

test.case("a bad font or page is reported with the entity that wants it", function()
  local function font(page)
    return ("common lineHeight=9\npage id=0 file=%s\n"):format(page)
      .. "char id=65 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1"
  end
  local files = {
    ["f/lost.fnt"] = font("lost.png"), ["f/out.fnt"] = font("../../a.png"),
    ["f/cut.fnt"] = font("cut.png"), ["f/cut.png"] = "\137PNG\r\n", ["f/cut.ttf"] = "\0\1\0\0\0\9",
    ["f/old.fnt"] = "BMF\2", ["f/odd.fnt"] = "hello",
  }
  for path, message in pairs {
    ["f/lost.fnt"] = "f/lost.png", ["f/out.fnt"] = 'font "f/out.fnt", page 0',
    ["f/cut.fnt"] = '"f/cut.png" is truncated', ["f/cut.ttf"] = '"f/cut.ttf" is truncated',
    ["f/old.fnt"] = "version 2", ["f/odd.fnt"] = "is not a TrueType font",
    ["f/none.ttf"] = "f/none.ttf",
  } do
    weft.check(weft.game(level { entity("sign", { label = { font = path } }) }, files))
      :fails('entity "sign"', message)
  end
end)

test.case("a bound field is checked as any expression is", function()
  local variables = { variables = { graph.variable("score", "integer") } }
  weft.check(level({ entity("hud", { label = { text = graph.expr("1 + scroe") } }) }, variables))
    :fails('entity "hud", field "label.text"', 'did you mean "score"?')
  weft.check(level { entity("hud", { label = { size = graph.expr("color(1, 1, 1)") } }) })
    :fails("cannot convert a color")
  weft.run(level { entity("hud", { label = { size = graph.expr("-1") } }) })
    :fails('field "label.size"', '"size" must be')
end)

test.case("a bound label does not keep a headless run going", function()
  weft.run(level { entity("hud", { label = { text = graph.expr("time()") } }) }):logs()
end)

test.case("bindings pass through templates, and can be replaced", function()
  local templates = {
    plain = { components = { label = { text = graph.expr('"n" + n'), size = graph.expr("n") } },
      scripts = { { variables = { graph.variable("n", "integer", 1, "controller") } } } },
    fancy = { extends = "plain", components = { label = { size = 9 } } },
  }
  weft.test(weft.game(level({
    { name = "a", template = "plain", values = { n = 2 } }, { name = "b", template = "fancy" },
    entity("c", { label = { text = "fixed" } }, { template = "plain" }),
    entity("d", { label = { text = graph.expr("n + 4") } }, { template = "fancy" }),
  }, { templates = templates }), { ["tests/t.lua"] = scenario [[
    local shown, all = {}, { weft.find("a"), weft.find("b"), weft.find("c"), weft.find("d") }
    all[5], all[6] = weft.spawn("fancy"), all[1]:clone()
    all[6].n = 3
    t:step()
    for i, it in ipairs(all) do shown[i] = ("%s/%d"):format(it.label.text, it.label.size) end
    t:equal(shown, { "n2/2", "n1/9", "fixed/1", "5/9", "n1/9", "n3/3" })
  ]] })):succeeds()
end)

test.case("check finds the wrong names in tweakables", function()
  local yard = level({ entity("hero", { health = { max = 3 } }) },
    { variables = { graph.variable("speed", "float"), graph.variable("title", "string") } })
  local function check(values, beneath)
    return weft.check(weft.game(
      level { entity("menu", { tweakables = { values = values, level = beneath } }) },
      { ["yard.json"] = yard }))
  end
  check("speed 1..2 step 0.5,\nhero.health.max, menu.x", "yard.json"):succeeds()
  check("sped, title, hreo.x, hero.health.maxx, hero.sprite.layer, hero.lives", "yard.json"):fails(
    'did you mean "speed"?', "it is a string", 'did you mean "hero"?', 'did you mean "max"?',
    'has no component "sprite"', 'has no variable "lives"')
  check("speed"):fails('entity "menu"', 'name that in "level"')
  check("speed 5..1"):fails('cannot read "speed 5..1"')
end)

test.case("a scenario says why it cannot click", function()
  local function button(name, x, fields, more)
    fields.text = "b"
    return entity(name, { transform = { x = x, y = 100 }, button = fields }, more)
  end
  local folder = weft.game(level {
    button("shy", 100, { visible = false }), button("off", 300, {}, { enabled = false }),
    button("under", 500, {}), button("over", 510, {}), button("far", 5000, {}), { name = "rock" },
  }, { ["game.json"] = { format = 1, level = "level.json" }, ["pause.json"] = { format = 1 },
    ["tests/t.lua"] = [[
    for _, name in ipairs { "shy", "off", "under", "far", "rock", "ovr" } do
      weft.scenario(name, function(t) t:click(name) end)
    end
    weft.scenario("modal", function(t)
      weft.push_screen("pause.json", true)
      t:step()
      t:click(weft.find("over"))
    end)
  ]] })
  local result = weft.test(folder):exits(1)
  for _, text in ipairs {
    'click "shy": it is hidden', 'click "off": it is disabled', 'covered by the button "over"',
    "outside the window", "not a widget", 'did you mean "over"?',
    'click "over": it is covered by a modal screen', "0 passed, 7 failed",
  } do
    test.contains(result.stdout .. result.stderr, text)
  end
end)

test.case("a modal screen takes the pointer and the keys from a menu", function()
  local function menu(name)
    return level { entity(name, { button = { anchor = "center", focused = true } },
      { scripts = { graph.script("say", { say = graph.log(name) }, { on = { "activate" } }) } }) }
  end
  weft.test(weft.game(menu("below"), { ["top.json"] = menu("top"), ["game.json"] = {
    format = 1, level = "level.json", actions = { confirm = { "key:z" } },
  }, ["tests/t.lua"] = scenario [[
    weft.push_screen("top.json", true)
    t:step()
    t:press("jump") t:step()
    t:press("confirm") t:step()
    t:click(480, 270) t:step()
    weft.pop_screen()
    t:move_pointer(0, 0) t:step()
    t:key("enter") t:step()
    t:equal(t:log(), { "top", "top", "below" })
  ]] })):succeeds()
end)

test.case("tweakables fit a small window, and scroll to the focus at any scale", function()
  local variables, names = {}, {}
  for i = 1, 30 do
    names[i] = "a_rather_long_name_" .. i
    variables[i] = graph.variable(names[i], "integer", 5)
  end
  local menu = entity("menu", { tweakables = { values = table.concat(names, ",") } })
  weft.test(weft.game(level({ menu }, { variables = variables }), {
    ["game.json"] = { format = 1, level = "level.json", window = { width = 160, height = 90 } },
    ["tests/t.lua"] = scenario [[
      t:step(1) t:slide("a_rather_long_name_1", 10) t:step(1)
      t:equal(weft.var("a_rather_long_name_1"), 10)
      t:press("up") t:step(2) t:slide("a_rather_long_name_30", 0) t:step(1)
      t:equal(weft.var("a_rather_long_name_30"), 0)]],
  })):succeeds()
end)

test.case("a menu of tweakables draws its title", function()
  local function picture(title)
    local folder = weft.game(level({ entity("menu",
      { tweakables = { text = title, width = 200 } }) }))
    weft.run(folder, "--ticks 1 --screenshot shot.png"):succeeds()
    return require("support.system").read(folder .. "/shot.png")
  end
  test.check(picture("Up") ~= picture("On"), "two titles look the same")
end)
