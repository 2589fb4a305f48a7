-- Translations: expressions, widgets, the template, and .po files as people save them.
local graph = require "support.graph"
local saves = require "support.saves"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local entity, expr, level, node, script = graph.entity, graph.expr, graph.level, graph.node,
  graph.script
local show = graph.show

local POLISH = [[
msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && "
"(n%100<10 || n%100>=20) ? 1 : 2);\n"

msgid "Play"
msgstr "Graj"

msgid "Graj"
msgstr "twice"

msgid "{0} of {1}"
msgstr "z {1}: {0}"

msgid "a gem"
msgid_plural "{0} gems"
msgstr[0] "klejnot"
msgstr[1] "{0} klejnoty"
msgstr[2] "{0} klejnotów"

#, fuzzy
msgid "Quit"
msgstr "Zgadnij"

#, fuzzy
#~ msgid "Old"
#~ msgstr "Stare"

msgid "Two\n"
"lines"
msgstr "Dwie \"\x41\101\""

msgctxt "menu"
msgid "Back"
msgstr "Plecy"

msgid "Empty"
msgstr ""
]]

local function speak(language) return node("set_language", { language = language }) end

local function game(steps, po)
  return weft.game(saves.doing(steps), { ["locale/pl.po"] = po or POLISH })
end

local function gems(...)
  local parts = {}
  for i, n in ipairs { ... } do parts[i] = ("tr_n('a gem', '{0} gems', %d)"):format(n) end
  return show(table.concat(parts, " + ',' + "))
end

test.case("tr and tr_n follow the language, and fall back to what is written", function()
  weft.run(game {
    show("language() + tr('Play')"), gems(0, 1, 2), speak("pl"), show("language() + tr('Play')"),
    gems(0, 1, 2, 5, 12, 22, -3), show("format(tr('{0} of {1}'), 1, 9)"),
    show("tr('Quit') + tr('Old') + tr('Back') + tr('Empty') + tr('') + tr('Two\\nlines')"),
    show("tr_n('an egg', '{0} eggs', 22)"), speak("en"), show("tr('Play')"),
  }):logs("[0] enPlay", "[0] 0 gems,a gem,2 gems", "[0] plGraj",
    "[0] 0 klejnotów,klejnot,2 klejnoty,5 klejnotów,12 klejnotów,22 klejnoty,-3 klejnoty",
    "[0] z 9: 1", '[0] QuitOldBackEmptyDwie "AA"', "[0] 22 eggs", "[0] Play")
end)

test.case("a language that the game lacks is a fault if it is written, and else false", function()
  weft.check(game { speak("pk") }):fails("the game has no locale/pk.po")
  weft.run(weft.game(script("try>no?false", { try = speak(expr("lower('../PL')")) }),
    { ["locale/pl.po"] = POLISH })):logs("[0] no")
end)

test.case("a game starts in its own language, and wins over its packages", function()
  weft.run(weft.game({
    ["game.json"] = { format = 1, level = "a.json", language = "pl" }, ["locale/pl.po"] = POLISH,
    ["a.json"] = saves.doing { show("tr('Play') + tr('Empty') + tr('Shut')") },
    ["packages/doors/locale/pl.po"] =
      'msgid "Play"\nmsgstr "No"\nmsgid "Empty"\nmsgstr "Pusty"\nmsgid "Shut"\nmsgstr "Zamknij"',
  })):logs("[0] GrajPustyZamknij")
end)

-- Widgets that say `text` in each way, beside some that must say "Play" or "Graj" in any language.
local function widgets(text, steps)
  local function at(y, components, own)
    components.transform = { y = y }
    return entity("w" .. y, own, { components = components })
  end
  local function doing(step) return script("a", { a = step }) end
  return saves.doing(steps, {
    at(-200, { label = { text = text } }), at(-150, { button = { text = text } }),
    at(-100, { checkbox = { text = text } }), at(-50, { slider = { text = text } }),
    at(0, { text_field = { placeholder = text } }),
    at(50, { label = { text = "x" } }, doing(node("set_text", { text = text }))),
    at(60, { label = { text = text, space = "world" } }),
    at(100, { text_field = { text = "Play" } }),
    at(150, { label = { text = "x" } }, doing(node("set_text", { text = expr("'Play'") }))),
    at(200, { label = { text = expr(text == "Play" and "tr('Play')" or "'Graj'") } }),
  })
end

local function picture(folder, play, file)
  play(folder, ("run %s --headless --ticks 6 --screenshot shot.png"):format(file)):succeeds()
  return system.read(folder .. "/shot.png")
end

test.case("widgets translate their constants at once, and nothing else", function()
  local play = saves.player()
  local folder = weft.game({
    ["polish.json"] = widgets("Play", { graph.wait(2), speak("pl"), node("save_state") }),
    ["load.json"] = saves.doing { speak("pl"), node("load_state") },
    ["english.json"] = widgets("Play", { graph.null() }),
    ["by_hand.json"] = widgets("Graj", { graph.null() }), ["locale/pl.po"] = POLISH,
  })
  local expected = picture(folder, play, "by_hand.json")
  test.check(picture(folder, play, "english.json") ~= expected, "English looks like Polish")
  test.check(picture(folder, play, "polish.json") == expected, "the translation looks wrong")
  test.check(picture(folder, play, "load.json") == expected, "a load loses the translation")
end)

test.case("a scenario clicks by either text, and a snapshot has the language", function()
  weft.test(weft.game(level { entity("it", script("a", { a = show("tr('Play')") },
    { on = { "activate" } }), { components = { button = { text = "Play" } } }) }, {
    ["locale/pl.po"] = POLISH, ["tests/a.lua"] = [[
      weft.scenario("a", function(t)
        t:check(weft.set_language("pl"))
        for _, text in ipairs { "Graj", "Play" } do
          t:click(text)
          t:step(2)
        end
        t:logged("Graj")
        t:equal(weft.find("it").button.text, "Play")
      end)]] }), "--check-snapshots"):succeeds()
end)

test.case("the template has each text that can be translated, and no other", function()
  local folder = weft.game({
    ["game.json"] = { format = 1, level = "a.json",
      records = {
        item = { { name = "id", type = "string" }, { name = "title", type = "string" } } },
      data = { items = { file = "items.csv", of = "item" } } },
    ["items.csv"] = "id,title\nherb,Green herb\n",
    ["a.json"] = saves.doing({
      node("set_text", { text = 'Say "hi"\nand \\ go' }), node("set_text", { text = expr("'No'") }),
      show("tr(items[0].title) + 'not this'"), gems(3), show("tr('Play')"),
      node("change_settings", { components = { label = { text = "Changed" } } }, { target = "b" }),
    }, { { name = "b", components = { label = { text = "Play" } } },
      { components = { text_field = { text = "Typed", placeholder = "Name" } } } }),
    ["nodes/a.lua"] = 'local function f() return weft.tr("Lua"), weft.tr_n("ox", "oxen", 2) end',
  })
  weft.call("strings . -o game.pot", folder):succeeds()
  local template, ids = system.read(folder .. "/game.pot"), {}
  for id in template:gsub('"\n"', ""):gmatch('msgid[_%a]* "([^\n]+)"\n') do ids[#ids + 1] = id end
  table.sort(ids)
  test.equal(table.concat(ids, "|"),
    'Changed|Green herb|Lua|Name|Play|Say \\"hi\\"\\nand \\\\ go|a gem|ox|oxen|{0} gems')
  test.contains(template, '#: nodes/a.lua:1\nmsgid "ox"\nmsgid_plural "oxen"\nmsgstr[0] ""\n')
  weft.call("strings . -o game.pot", folder):succeeds()
  weft.call("strings . -o items.csv", folder):exits(1)
  system.write(folder .. "/locale/fr.po", template)
  weft.check(folder):succeeds()
end)

local HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=%s\\n"\n\n'
local QUIT = 'msgid "Quit"\nmsgstr "Wyjdź"\n'
local STEPS = { speak("pl"), show("tr('Quit')") }

test.case("a file gives the same however it was saved", function()
  for _, po in ipairs {
    QUIT, "\xEF\xBB\xBF" .. HEADER:format("ISO-8859-2") .. QUIT, (QUIT:gsub("\n", " \r\n")),
    ("# A comment\n" .. QUIT):gsub("\n", "\r") .. "", HEADER:format("CHARSET") .. QUIT,
    HEADER:format("iso-8859-2") .. QUIT:gsub("ź", "\xBC"),
  } do weft.run(game(STEPS, po)):logs("[0] Wyjdź") end
end)

test.case("a faulty file is named with its line and the cause", function()
  local plurals = 'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=%s;\\n"\n'
  for _, case in ipairs {
    { 'msgid "a"\nmsgstr "b"c"', ":2:11: error: there is more after the closing quote" },
    { 'msgid "a\nmsgstr "b"', ":1:9: error: the line ends before its closing quote" },
    { 'msgid "a"\n\nmsgid "b"', ":3:1: error: msgstr should come here" },
    { 'msgid "a"\nmsgstr “b”', ":2:8: error: msgstr needs a text in straight double quotes" },
    { 'msgid "a\\q"', ":1:10: error: this is no escape" },
    { QUIT .. QUIT, ":3:1: error: line 1 has this msgid too" },
    { QUIT:gsub("ź", "\xBC"), ":2:13: error: this is not UTF-8" },
    { HEADER:format("latin2") .. QUIT, ":5:13: error: this looks like UTF-8" },
    { "\xFF\xFEm\0s\0", ":1:1: error: this is UTF-16" },
    { plurals:format("n >"), ":1:1: error: the header's Plural-Forms cannot be read" },
    { plurals:format("n"), ":1:1: error: the header's Plural-Forms picks no form" },
  } do weft.check(game(STEPS, case[1])):fails("locale/pl.po" .. case[2]) end
  weft.run(game(STEPS, "msgid")):fails("the language cannot be used: locale/pl.po:1:6")
  local stray = game(STEPS, 'msgid "Quit"\nmsgstr "{1}"')
  weft.check(stray):warns("locale/pl.po:1:1: warning: this translation is not used: it has {1}")
  weft.run(stray):logs("[0] Quit")
end)

test.case("a packed game has its translations", function()
  local folder = game(STEPS, QUIT)
  system.write(folder .. "/game.json", '{ "format": 1, "id": "a", "level": "level.json" }')
  local packed = system.temporary() .. "/game.zip"
  weft.call({ "pack", ".", "-o", packed }, folder):exits(0)
  weft.call({ "run", packed, "--headless" }):logs("[0] Wyjdź")
end)
