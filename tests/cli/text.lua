-- A game's fonts, markup and text fields. tests/unit/media_text.c has shaping and pixels.
local graph = require "support.graph"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local DEJAVU = system.read("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
local MONO = system.read("/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf")
local ICON = system.read(system.top .. "/tests/fuzz/game/art.png")
local TAGGED = "[color=#ff0000]Al[/color]"

-- A row with each label, whose end the scenario's width(name) finds.
local function measured(labels, entities)
  for name, label in pairs(labels) do
    table.move({
      { name = name .. "_row", components = {
        panel = { anchor = "top_left", layout = "row", padding = 0, spacing = 0 } } },
      { name = name, parent = name .. "_row", components = { label = label } },
      { name = name .. "_end", parent = name .. "_row",
        components = { label = { text = "", width = 2 } } },
    }, 1, 3, #entities + 1, entities)
  end
  return entities
end

local function play(level, body, files)
  files = files or {}
  files["tests/t.lua"] = ([==[weft.scenario("s", function(t)
    local TAGGED = %q
    local function width(name)
      t:move_pointer(name .. "_end")
      t:step()
      return weft.pointer().x - 1
    end
    %s
  end)]==]):format(TAGGED, body)
  files["levels/a.json"] = level
  files["game.json"] = files["game.json"] or {}
  files["game.json"].format, files["game.json"].level = 1, "levels/a.json"
  return weft.test(weft.game(files))
end

local function labelled(text, more)
  local files = more or {}
  files["game.json"] = files["game.json"] or {}
  files["game.json"].format, files["game.json"].level = 1, "levels/a.json"
  files["levels/a.json"] = graph.level { { name = "it", components = { label = { text = text } } } }
  return weft.game(files)
end

local function po(entries)
  local lines = {}
  for text, translation in pairs(entries) do
    lines[#lines + 1] = ('msgid "%s"\nmsgstr "%s"\n'):format(text, translation)
  end
  return table.concat(lines, "\n")
end

test.case("layout takes each character from the first font that has it", function()
  -- At this size, a letter of the Mono is 61.65 wide, "i" of the Sans 28.45, and its "א" 68.45.
  play(graph.level(measured({
    listed = { text = "iiii", size = 102.4 },
    own = { text = "iiii", size = 102.4, font = "sans.ttf" },
    mixed = { text = "iא", size = 102.4 },
  }, {})), [[
    t:equal(width("listed"), 247)
    t:equal(width("own"), 114)
    t:equal(width("mixed"), 131)
  ]], { ["game.json"] = { fonts = { "mono.ttf", "sans.ttf" } }, ["mono.ttf"] = MONO,
    ["sans.ttf"] = DEJAVU }):succeeds()
end)

test.case("check names a bad font of the list, with its place and cause", function()
  local function check(fonts, bytes)
    return weft.check(labelled("a", { ["game.json"] = { fonts = fonts }, ["a.ttf"] = bytes }))
  end
  check({ "no.ttf" }):fails("game.json:", "no.ttf")
  check({ "a.ttf" }, DEJAVU:sub(1, 5000)):fails("game.json:", '"a.ttf" is truncated')
  check({ 3 }):fails("game.json:", "the path of a font")
end)

test.case("a font whose checksums are wrong is used all the same", function()
  local at = DEJAVU:find("cmap", 1, true) + 3
  weft.check(labelled("א", { ["game.json"] = { fonts = { "a.ttf" } },
    ["a.ttf"] = DEJAVU:sub(1, at) .. "\0\0\0\0" .. DEJAVU:sub(at + 5) })):succeeds()
end)

test.case("check names each character that no font has, wherever it is written", function()
  local script = graph.script("a>b>c>d", {
    a = graph.node("set_text", { text = "二" }),
    b = graph.node("set_text", { text = graph.expr("'三' + title + tr(items[0].name)") }),
    c = graph.node("choose", { text = "六", options = { "七" } }),
    d = graph.log("九 is for the designer"),
  }, { variables = { graph.variable("title", "string", "四") } })
  local files = {
    ["game.json"] = { format = 1, level = "levels/a.json",
      records = { item = { { name = "name", type = "string" } } },
      data = { items = { file = "items.csv", of = "item" } } },
    ["items.csv"] = "name\n五\n",
    ["locale/he.po"] = "\n\n" .. po { Yes = "כן" },
    ["levels/a.json"] = graph.level {
      graph.entity("it", { script }, { components = {
        label = { text = "Привет Čeština Việt e\u{301} Ω ♠ ✓ € 一 一" } } }),
      { components = { label = { text = graph.expr("'八' + time()") } } } },
  }
  local said = weft.check(weft.game(files)):warns("levels/a.json:", "no font has 一 (U+4E00);",
    "二 (", "三 (", "四 (", "五 (", "六 (", "七 (", "八 (",
    "locale/he.po:3:", "כ (U+05DB), ן (U+05DF)").stderr
  test.lacks(said, "九")
  files["game.json"].fonts, files["a.ttf"] = { "a.ttf" }, DEJAVU
  test.lacks(weft.check(weft.game(files)).stderr, "he.po")
  local many = {}
  for i = 1, 300 do many[i] = 0x4E00 + i end
  weft.check(labelled(utf8.char(table.unpack(many)))):warns("(U+4E01)", "(U+4EC8)", "(U+4F2C)")
end)

test.case("check reports a bad tag and a missing icon, and passes other brackets", function()
  weft.check(labelled("Press [E] [b]or[/b] [icon=a.png]", { ["a.png"] = ICON })):succeeds()
  weft.check(labelled(graph.expr("'[color=' + '#ff00' + time() + format('][icon={0}.png]', 1)")))
    :succeeds()
  weft.check(labelled("[color=red]")):warns("levels/a.json:", "[color=red]", "#rrggbb")
  weft.check(labelled("[icon=a.png")):warns("has no ]")
  weft.check(labelled("[icon=no.png]")):fails("levels/a.json:", "no.png")
  weft.check(labelled(graph.expr("'[icon=no.png]' + time()"))):fails("no.png")
  weft.check(labelled("Yes", { ["locale/fr.po"] = po { Yes = "[icon=no.png]" } }))
    :fails("locale/fr.po:1:", "no.png")
end)

test.case("pack takes the game's fonts and icons, whatever their endings", function()
  local game = labelled("א [icon=coin.art]", { ["game.json"] = { fonts = { "story.font" } },
    ["story.font"] = DEJAVU, ["coin.art"] = ICON })
  weft.call("pack . -o out.zip", game):exits(0)
  weft.call("check out.zip", game):succeeds()
end)

test.case("tags count in constants, cells and translations, however they are joined", function()
  local function bound(text) return { text = graph.expr((text:gsub("@", TAGGED))) } end
  local entities = measured({
    plain = { text = "Al" }, constant = { text = TAGGED }, set = { text = "" },
    changed = { text = "" }, lua = { text = "" },
    folded = bound("'@'"), chosen = bound("time() < 99 ? '@' : ''"),
    joined = bound("'[color=' + tint + ']' + name + '[/color]'"),
    formatted = bound("format(tr('[color=#ff0000]{0}[/color]'), name)"),
    plural = bound("tr_n('@', '{0}', 1)"), cell = bound("items[0].name"),
    copied_cell = bound("tr(rows[0].name)"), asked = bound("markup(kept)"),
    translated = { text = "Al." }, translated_here = bound("tr('Al.')"),
  }, { graph.entity("setter", { graph.script("a>b>c", {
    a = graph.node("set_text", { text = TAGGED }, { target = "set" }),
    b = graph.node("change_settings", { components = { label = { text = TAGGED } } },
      { target = "changed" }),
    c = graph.expression("items", "rows") }) }) })
  play(graph.level(entities, { variables = { graph.variable("name", "string", "Al"),
    graph.variable("kept", "string", TAGGED), graph.variable("tint", "color", "#ff0000"),
    { name = "rows", type = "list", of = "item", value = { { name = "" } } } } }), [[
    weft.find("lua").label.text = weft.markup(TAGGED)
    weft.set_language("fr")
    t:step(2)
    for name in ("constant set changed lua folded chosen joined formatted plural cell copied_cell "
      .. "asked translated translated_here"):gmatch("%S+") do
      t:check(width(name) == width("plain"), name .. " shows its tags")
    end
    t:equal(weft.find("formatted").label.text, TAGGED)
    t:equal(weft.find("set").label.text, TAGGED)
  ]], { ["game.json"] = { records = { item = { { name = "name", type = "string" } } },
    data = { items = { file = "items.csv", of = "item" } } },
    ["items.csv"] = "name\n" .. TAGGED .. "\n", ["locale/fr.po"] = po { ["Al."] = TAGGED } })
    :succeeds()
end)

test.case("what a player types is never markup, even if the game has the same text", function()
  local function bound(text) return { text = graph.expr(text) } end
  local entities = measured({
    plain = { text = "Al" }, was_constant = { text = TAGGED }, was_set = { text = "" },
    alone = bound("name"), from_field = bound("field.text_field.text"), by_tr = bound("tr(name)"),
    joined = bound("'[color=#00ff00]' + name + '[/color]'"),
    formatted = bound("format('[color=#00ff00]{0}', name)"), as_pattern = bound("format(name)"),
  }, { graph.entity("field", {
    graph.script("a", { a = graph.node("set_text", { text = TAGGED }, { target = "was_set" }) }),
    graph.script("keep>a>b>c>save", {
      keep = graph.expression("event.value", "name"),
      a = graph.node("set_text", { text = graph.expr("name") }, { target = "was_constant" }),
      b = graph.node("set_text", { text = graph.expr("name") }, { target = "was_set" }),
      c = graph.show(("name == '%s'"):format(TAGGED)),
      save = graph.node("save_state") }, { name = "typed", on = { "activate" } }),
    graph.script("load", { load = graph.node("load_state") }, { name = "back", on = { "back" } }),
  }, { components = { transform = { x = 400, y = 300 }, text_field = { focused = true } } }) })
  play(graph.level(entities, { variables = { graph.variable("name", "string", "") } }), [[
    t:step()
    t:type("\1" .. TAGGED)
    t:key("enter")
    t:step(3)
    t:logged("true")
    for _ = 1, 2 do
      t:check(width("alone") > 5 * width("plain"))
      for name in ("was_constant was_set from_field by_tr joined formatted as_pattern")
        :gmatch("%S+") do
        t:check(width(name) == width("alone"), name .. " is not as it was typed")
      end
      t:equal(weft.find("was_set").label.text, TAGGED)
      weft.find("field").x = 1
      weft.find("field"):send("back")
      t:step(3)
      t:equal(weft.find("field").x, 400)
    end
  ]]):succeeds()
end)

test.case("dialogue has markup, but not in a typed name, and gives an option as written", function()
  local option = "[icon=a.png] Buy"
  local script = graph.script("say>ask>bought", {
    say = graph.node("say", { text = graph.expr("'[color=#ff0000]Hi[/color] ' + name") }),
    ask = graph.node("choose", { text = TAGGED, options = { option, graph.expr("name") } }),
    bought = graph.log("bought"),
  }, { variables = { graph.variable("name", "string", "[color=#00ff00]") } })
  script.fibers = { { from = "say", to = "ask" }, { from = "ask", to = "bought", output = option } }
  play(graph.level { graph.entity("it", { script }) }, [[
    local function confirm()
      t:step(90)
      t:key("enter")
    end
    confirm()
    t:said("Hi [color=#00ff00]")
    t:step(90)
    t:said("Al")
    t:not_said("#ff0000")
    t:move_pointer("[color=#00ff00]")
    t:click("Buy")
    t:step(3)
    t:logged("bought")
  ]], { ["a.png"] = ICON }):succeeds()
end)

test.case("a text field edits whole clusters, and from the right for Hebrew", function()
  play(graph.level { { name = "field", components = {
    text_field = { anchor = "top_left", width = 400, focused = true } } } }, [[
    local field = weft.find("field").text_field
    local function after(wanted, typed, ...)
      for _, key in ipairs { ... } do t:key(key) end
      t:type(typed)
      t:step()
      t:equal(field.text, wanted)
    end
    after("ae\u{301}o\u{308}", "ae\u{301}o\u{308}")
    after("axe\u{301}", "x", "backspace", "left")
    after("ax", "", "delete")
    after("אבג", "אבג", "backspace", "backspace")
    after("אבדג", "ד", "right")
    after("אבדגה", "ה", "left")
    t:click(395, 20)
    after("ואבדגה", "ו")
    t:click(200, 20)
    after("ואבדגהז", "ז")
  ]], { ["game.json"] = { fonts = { "a.ttf" } }, ["a.ttf"] = DEJAVU }):succeeds()
end)
