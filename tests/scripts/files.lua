-- Files as people and their editors really save them.
local test = require "support.test"
local weft = require "support.weft"

local CLEAN = {
  ["game.json"] = '{ "format": 1,\n  "level": "levels/a.json" }\n',
  ["levels/a.json"] = [[
{ "format": 1,
  "entities": [ { "template": "t", "components": { "transform": { "x": 1.5 } } } ] }
]],
  ["templates/t.json"] = '{ "format": 1,\n  "scripts": [ { "graph": "graphs/g.json" } ] }\n',
  ["graphs/g.json"] = [[
{ "format": 1, "on": ["spawn"],
  "nodes": [ { "id": "a", "type": "wait", "settings": { "seconds": 1.5 } },
             { "id": "b", "type": "say" } ],
  "fibers": [ { "from": "a", "to": "b", "when": true } ] }
]],
  ["nodes/say.lua"] = '--\nweft.node { name = "say", run = function(c, e) c:log(e.x) end }\n',
  ["tests/a.lua"] = [[
weft.scenario("a", { level = "levels/a.json" }, function(t) t:step(91) t:logged("1.5") end)
]],
}
local JSON_FILES = { "game.json", "levels/a.json", "templates/t.json", "graphs/g.json" }

local function saved(change, only)
  local files = {}
  for path, text in pairs(CLEAN) do
    files[path] = (not only or path == only) and change(text) or text
  end
  return weft.game(files)
end

local function replacing(pattern, by) return function(text) return (text:gsub(pattern, by)) end end

for _, row in ipairs {
  { "a byte order mark", replacing("^", "\xEF\xBB\xBF") },
  { "any character", replacing('"a"', '"\u{E9}\u{FFFD}\u{10FFFF}"') },
  { "CRLF", replacing("\n", "\r\n") },
  { "CR alone", replacing("\n", "\r") },
  { "numbers in quotes", replacing(": (1[.5]*)", ': "%1"') },
  { "a boolean in quotes", replacing(": true", ': "true"') },
  { "backslashes in paths", replacing("/", "\\\\") },
  { "paths that start with ./", replacing('"(%a+/)', '"./%1') },
  { "one event without an array", replacing('%["spawn"%]', '"spawn"') },
} do
  test.case("the same result with " .. row[1], function()
    local folder = saved(row[2])
    weft.check(folder):logs()
    weft.run(folder):logs("[90] 1.5")
    weft.test(folder):succeeds()
  end)
end

test.case("the same result with spaces and accents in every path", function()
  local files = {}
  for path, text in pairs(CLEAN) do
    files["mon jeu é/" .. path:gsub("/", "/là ")] =
      text:gsub('(s/)(%a%.json)', "%1là %2"):gsub('"template": "t"', '"template": "là t"')
  end
  local folder = weft.game(files)
  weft.call({ "check", "mon jeu é" }, folder):logs()
  weft.call({ "run", "mon jeu é/levels/là a.json", "--headless" }, folder):logs("[90] 1.5")
  weft.call({ "test", "mon jeu é" }, folder):succeeds()
end)

test.case("a message has the line, however lines end", function()
  for _, ending in ipairs { "\n", "\r\n", "\r" } do
    for _, last in ipairs { '"fibers": [], }', '"fibers": [] // why\n}', '"format": 1 }',
      '"Fibers": [] }' } do
      local text = CLEAN["graphs/g.json"]:gsub('"fibers".*', last):gsub("\n", ending)
      weft.check(saved(function() return "\xEF\xBB\xBF" .. text end, "graphs/g.json"))
        :fails("graphs/g.json:4:")
    end
  end
end)

local function utf16(text) return "\xFF\xFE" .. text:gsub(".", "%0\0") end

for _, row in ipairs {
  { "a comment", replacing("\n", " // why\n"), "comment" },
  { "a trailing comma", replacing(" }\n$", ", }"), "trailing comma" },
  { "a duplicate key", replacing(" }\n$", ', "format": 1 }'), 'duplicate key "format"' },
  { "UTF-16", utf16, "UTF-16" },
  { "Latin-1", replacing("^{", '{ "doc": "caf\xE9",'), "not UTF-8" },
  { "overlong UTF-8", replacing("^{", '{ "doc": "\xE0\x80\xAF",'), "not UTF-8" },
  { "a surrogate in UTF-8", replacing("^{", '{ "doc": "\xED\xA0\x80",'), "not UTF-8" },
  { "a code past Unicode", replacing("^{", '{ "doc": "\xF4\x90\x80\x80",'), "not UTF-8" },
  { "a key in the wrong case", replacing('\n  "%l', string.upper), "letter case" },
  { "a lone backslash", replacing("^{", '{ "doc": "levels\\a",'), "backslash" },
  { "NaN", replacing("^{", '{ "doc": NaN,'), "finite" },
  { "a Markdown fence", replacing("^", "```json\n"), "fence" },
} do
  test.case("the cause is named for " .. row[1], function()
    for _, path in ipairs(JSON_FILES) do
      weft.check(saved(row[2], path)):fails(path .. ":", row[3])
    end
  end)
end

test.case("the cause is named for Lua in UTF-16", function()
  weft.check(saved(utf16, "nodes/say.lua")):fails("nodes/say.lua", "UTF-16")
  weft.check(saved(utf16, "tests/a.lua")):fails("tests/a.lua", "UTF-16")
end)

test.case("a decimal comma is refused", function()
  weft.check(saved(replacing("1%.5", '"1,5"'), "graphs/g.json")):fails('"seconds"', '"1,5"')
end)
