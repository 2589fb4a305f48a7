local graph = require "support.graph"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local function field(name, type, value, of)
  return { name = name, type = type, value = value, of = of }
end

local ITEM = { field("title", "string"), field("price", "integer", 1), field("max_hp", "float", 10),
  field("rare", "boolean", false) }

-- A game that logs its table `t`. `keys` change the table's declaration.
local function game(text, fields, keys, files)
  local declared = { file = "data/t.csv", of = "row" }
  for key, value in pairs(keys or {}) do declared[key] = value end
  return weft.game({
    ["game.json"] = { format = 1, records = { row = fields or ITEM,
      drop = { field("what", "string"), field("odds", "float", 1) } }, data = { t = declared } },
    ["levels/a.json"] = graph.level { graph.entity("it", graph.script("n", { n =
      graph.show "t" })) },
    [declared.file] = text,
  }, files)
end

local BY_ID = { key = "id" }
local CLEAN = 'id,title,price,max_hp,rare\nherb,Hérb,3,0.5,FALSE\naxe,"Axe, ""big""",1200,,TRUE\n'
local ROWS = "[0] {herb: {title: Hérb, price: 3, max_hp: 0.5, rare: false}, " ..
  'axe: {title: Axe, "big", price: 1200, max_hp: 10, rare: true}}'

local function utf16(text, form)
  local units = { string.pack(form, 0xFEFF) }
  for _, code in utf8.codes(text) do units[#units + 1] = string.pack(form, code) end
  return table.concat(units)
end

local TABS =
  'id\ttitle\tprice\tmax_hp\trare\r\nherb\tHérb\t3\t0.5\t0\r\naxe\tAxe, "big"\t1200\t\t1\r\n'
local SAME = {
  clean = CLEAN,
  ["no last line break"] = CLEAN:sub(1, -2),
  ["CRLF and a byte order mark"] = "\u{FEFF}" .. CLEAN:gsub("\n", "\r\n"),
  ["a code fence"] = "```csv\n" .. CLEAN .. "```\n",
  Markdown = "| id | title | price | max_hp | rare |\n|---|:--|--:|---|---|\n" ..
    '| herb | Hérb | 3 | 0.5 | no |\n| axe | Axe, "big" | 1200 | | yes |\n',
  CR = CLEAN:gsub("\n", "\r"),
  tabs = TABS,
  ["UTF-16"] = utf16(TABS, "<I2"),
  ["big-endian UTF-16"] = utf16(CLEAN, ">I2"),
  ["a German sheet"] =
    'id;title;price;max_hp;rare\nherb;Hérb;3,00 €;0,5;FALSCH\naxe;"Axe, ""big""";1.200 €;;WAHR\n',
  ["a French sheet with commas"] =
    'id,title,price,max_hp,rare\nherb,Hérb,3,"0,5",FAUX\naxe,"Axe, ""big""",1\u{202F}200,,VRAI\n',
  ["American formats"] =
    'id,title,price,max_hp,rare\nherb,Hérb, $3.00 ,50%,no\naxe,"Axe, ""big""","$1,200",,Yes\n',
  ["a row of totals"] = CLEAN .. ",Total:,1203,,\n,,,,\n",
  ["sep="] = 'sep=;\nid;title;price;max_hp;rare\nherb;Hérb;3;0.5;\naxe;Axe, "big";1200;;x\n',
  ["titles and empty rows"] = 'Title,,,,\n"Items; by price, cheapest first"\n\n,,,,\n' ..
    CLEAN:gsub("\n", "\n,,,,\n\n"),
  ["other columns, in any order and case"] = " RARE ,Notes,Max\u{A0}HP,Price,ID,Title,,\n" ..
    "false,\xE9 #N/A,0.5,3, herb\u{A0},Hérb,,\n,a note,,,,,,\n" ..
    'true,,,1200,axe,"Axe, ""big""",,unnamed\n',
  ["short rows, and the header again"] =
    'id,title,price,rare,max_hp\nherb,Hérb,3,,.5\nid,title,price,rare,max_hp\n' ..
    'axe, "Axe, ""big""" , 1.2E+03, TRUE',
  JSON = '\u{FEFF}[{"id": "herb", "Title": "Hérb", "price": 3, "Max HP": 0.5, "note": [1]},\n' ..
    '{"rare": "TRUE", "price": "1200", "max_hp": null, "id": "axe", "title": "Axe, \\"big\\""}]',
}

test.case("a sheet gives the same rows however it is saved", function()
  for name, text in pairs(SAME) do
    local result = weft.run(game(text, ITEM, BY_ID))
    test.equal(result.stderr .. result.stdout, ROWS .. "\n", name)
  end
end)

test.case("with no key it is a list, and a key may be a field", function()
  local fields = { field("id", "integer") }
  weft.run(game("id\n7\n7\n", fields)):logs("[0] [{id: 7}, {id: 7}]")
  weft.run(game("ID\n7\n3\n", fields, BY_ID)):logs("[0] {7: {id: 7}, 3: {id: 3}}")
  weft.run(game("id\n", fields)):logs("[0] []")
  weft.run(game("[]", fields, { file = "t.json", key = "id" })):logs("[0] {}")
end)

test.case("in a sheet of one column, a separator is part of its cell", function()
  weft.run(game("line\nHello, you; there\n", { field("line", "string") }))
    :logs("[0] [{line: Hello, you; there}]")
  weft.run(game("x\n1,5\n", { field("x", "float") })):logs("[0] [{x: 1.5}]")
end)

test.case("a row called Total is data unless it has a column's sum", function()
  weft.run(game("title,price\na,1\nb,2\nTotal,9\n", { ITEM[1], ITEM[2] })):shows("Total, price: 9")
end)

test.case("a row of data is not taken for the header", function()
  weft.run(game("title,price,\nprice,2,note\n", { ITEM[1], ITEM[2] }))
    :logs("[0] [{title: price, price: 2}]")
  weft.run(game("title,price\ntitle,2\n", { ITEM[1], ITEM[2] }))
    :logs("[0] [{title: title, price: 2}]")
end)

local function quoted(cell) return '"' .. cell:gsub('"', '""') .. '"' end

-- Each case is a cell, and then its value as text, or a piece of the error after a "!".
local function cells(declared, cases, separator, other, keys)
  separator = separator or ","
  for i = 1, #cases, 2 do
    local text = ("x%so\n%s%s%s\n"):format(separator, quoted(cases[i]), separator,
      quoted(other or ""))
    local x = { name = "x", type = declared.type, of = declared.of }
    local result = weft.run(game(text, { x, field("o", "float") }, keys))
    local fault = cases[i + 1]:match("^!(.*)")
    if fault then
      result:fails('data/t.csv:2:1: error: table "t", row 2, column "x": ', fault)
    else
      test.equal(result:succeeds().stdout:match("{x: (.*), o: "), cases[i + 1], cases[i])
    end
  end
end

local FLOAT, INTEGER, AMBIGUOUS = { type = "float" }, { type = "integer" }, "!is ambiguous"

test.case("numbers in any format", function()
  cells(FLOAT, { "1,234.5", "1234.5", "1.234,5", "1234.5", "1 234,5", "1234.5", "1'234.5", "1234.5",
    "12,34,567", "1234567", "0,125", "0.125", "1234,567", "1234.567", "\u{2212}2", "-2",
    "($1.50)", "-1.5", " $ -  ", "0", "7 %", "0.07", "1,5E-03", "0.0015", "1.234E+03", "1234",
    "1,2,3", "!expected a number", "1.2.2024", "!a number", "1/2", "!a number", "0x10", "!a number",
    "nan", "!a number", "1e999", "!a number", "5 kg", "!a number", "1 2", "!a number",
    "--1", "!a number", "-", "!a number", "#DIV/0!", "!a spreadsheet's error" })
  cells(INTEGER, { "5.0", "5", "-2147483648", "-2147483648", "2147483648", "!an integer from",
    "2.5", '!expected an integer, not "2.5"', "100%", "!a percentage" })
end)

test.case("1,234 and 1.234 are read as the file shows, or refused", function()
  cells(FLOAT, { "1.234", "1.234", "1,234", AMBIGUOUS })
  cells(INTEGER, { "1,234", "1234", "1.000", AMBIGUOUS })
  cells(FLOAT, { "1,234", "1.234", "1.234", AMBIGUOUS }, ";")
  cells(INTEGER, { "1.234", "1234", "1,000", AMBIGUOUS }, ";")
  cells(FLOAT, { "1,234", AMBIGUOUS, "1.234", AMBIGUOUS }, "\t")
  cells(FLOAT, { "1,234", "1234", "1.234", "1.234" }, "\t", "0.5")
  cells(FLOAT, { "1,234", "1.234", "1.234", AMBIGUOUS }, ",", "0,5")
  cells(FLOAT, { "1,234", AMBIGUOUS, "1.234", "1.234" }, ";", "0.5")
  cells(INTEGER, { "1.234", "1234", "1,234", "!expected an integer" }, ",", "0,5")
  cells(FLOAT, { "1,234", "1.234", "1.234", "1234" }, ",", "0.5", { decimal = "," })
  weft.run(game("x\n0.5\n0,5\n1.234\n", { field("x", "float") })):fails("row 4", "is ambiguous")
end)

test.case("cells of the other types", function()
  cells({ type = "string" }, { " a\r\nb ", " a\nb ", "007", "007", "#1", "#1", "#N/A", "!#N/A is",
    "Err:502", "!a spreadsheet's error", "\xC9p\xE9e", "!Windows-1252" })
  cells({ type = "boolean" }, { "Verdadero", "true", "ЛОЖЬ", "false", "2", "!true or false" })
  cells({ type = "color" }, { "#ff000000", "(1, 0, 0, 0)", "1, 0.5, 0", "(1, 0.5, 0, 1)",
    "255, 0, 0", "!a color", "red", "!a color" })
  cells({ type = "point" }, { "1,2", "(1, 2, 0)", "(1.125, 2, 3)", "(1.125, 2, 3)",
    "0,5; 2", "(0.5, 2, 0)", "1,5, 2", AMBIGUOUS, "1", "!a point" })
  cells({ type = "entity" }, { "hero", "!cannot hold an entity" })
end)

test.case("cells of lists, maps and records", function()
  cells({ type = "list", of = "string" }, { "a,b", "[a, b]", '["a,b"]', "[a,b]", "[]", "[]",
    "a,b\nc", "[a,b, c]", "a,b;c;", "[a,b, c]", "a (b,c),d", "[a (b,c), d]", "a]", "!in pairs" })
  cells({ type = "list", of = "float" }, { "1,5", "[1, 5]", "0,5; 1", "[0.5, 1]" })
  cells({ type = "list", of = "float" }, { "1,5", AMBIGUOUS, "1,5;", "[1.5]", "[1,5]", "[1, 5]" },
    ";")
  cells({ type = "list", of = { type = "list", of = "integer" } },
    { "[1, 2], [3]", "[[1, 2], [3]]", "[[1], []]", "[[1], []]", "[1], [x]", '!not "x"' })
  cells({ type = "map", of = "integer" }, { "z: 2, a = 1", "{z: 2, a: 1}", '{"a:b": 1}', "{a:b: 1}",
    "a: 1, a: 2", '!duplicate key "a"', "a", "!a key and its value" })
  cells({ type = "list", of = "drop" }, { "{what: a, odds: 25%}, {what: b}",
    "[{what: a, odds: 0.25}, {what: b, odds: 1}]", "{wat: a}", '!did you mean "what"' })
end)

test.case("a fault has its line and column, and its row in the sheet", function()
  weft.check(game('Items\n\nid,Title,Price\na,"two\nlines",x\né,é,y\n', ITEM, BY_ID)):fails(
    'data/t.csv:5:8: error: table "t", row 4, column "Price": expected an integer, not "x"',
    'data/t.csv:6:5: error: table "t", row 5, column "Price": expected an integer, not "y"')
  weft.check(game('[{"title": "a"},\n {"title": "b", "price": 2.5}]', ITEM, { file = "t.json" }))
    :fails('t.json:2:26: error: table "t", row 2, column "price": expected an integer, not 2.5')
end)

local REFUSED = {
  [""] = "the file is empty",
  ["a,b\n1,2\n"] = "it needs a header, a row that names the columns: id, title, price",
  ["id,price\na,1\n"] = 'there is no column for the field "title"; add one, or give the field a',
  ["title\na\n"] = 'there is no column for the key "id"',
  ["id,title,prise\n"] = 'column "prise": this column is not used, and the field "price" has none',
  ["id,title,Price (gold)\n"] = 'did you mean "price"?',
  ["id,title,Title\n"] = 'duplicate column: "title" comes before it',
  ["id,title\na,A\nb,B\n a,C\n"] = 'row 4, column "id": duplicate key "a": row 2 has it too',
  ["title,id\nA\n"] = 'row 2, column "id": the key is empty',
  ["id,title,price\na,A,1,200\n"] = "2:7: error: table \"t\", row 2: this row has more cells",
  ['id,title\na,"A\nb,B\n'] = "2:3: error: table \"t\", row 2: this quote is not closed",
  ['id,title\na,"A\nb,"B"\n'] = "this quote is not closed",
  ["i\0d\0,\0"] = "UTF-16 with no byte order mark",
  ["PK\3\4\0\0xl/workbook.xml"] =
    "is an Excel workbook, which Weft does not read; save the sheet as",
  ["PK\3\4" .. ("\0"):rep(26) .. "mimetypeapplication/vnd.oasis.opendocument.spreadsheet"] =
    "is an OpenDocument spreadsheet",
  ["<!DOCTYPE html><html>Sign in</html>"] = "is a web page, not a table",
  ['[{"id": "a", "title": "A"}, 3]'] = "row 2: a row must be an object",
  ['[{"id": "a", "title": "A", "Title": "B"}]'] = "this row has it twice",
  ['[{"id": [], "title": "A"}]'] = "a key must be a string or a number",
  ['[{"id": "a",}]'] = "data/t.csv:1:",
}

test.case("a file that cannot be read says why", function()
  for text, why in pairs(REFUSED) do
    weft.check(game(text, ITEM, BY_ID)):fails("data/t.csv:", why)
  end
  weft.check(game("{}", ITEM, { file = "t.json" })):fails("an array with an object for each row")
  weft.run(game("id,mp\na,1\n", { field("hp", "integer", 5) }, BY_ID)):warns('did you mean "hp"?')
end)

test.case("a fault in the declaration", function()
  weft.check(game(CLEAN, ITEM, { of = "rows" })):fails('unknown record "rows"; did you mean "row"?')
  weft.check(game(CLEAN, ITEM, { decimal = ";" })):fails('"decimal"')
  local function declaring(name, file, variables, level)
    return weft.check(game(CLEAN, ITEM, nil, { ["levels/a.json"] = level or graph.level {},
      ["game.json"] = { format = 1, records = { row = ITEM }, variables = variables,
        data = { [name] = { file = file, of = "row" } } } }))
  end
  declaring("t", "data/T.csv"):fails("game.json:", 'did you mean "data/t.csv"?')
  declaring("my items", "data/t.csv"):fails('"my items" cannot name a variable')
  local clash = { graph.variable("t", "integer") }
  declaring("t", "data/t.csv", clash):fails('table "t" has the name of a variable')
  declaring("t", "data/t.csv", nil, graph.level({}, { variables = clash }))
    :fails('variable "t" has the name of a table')
  clash[1].scope = "controller"
  declaring("t", "data/t.csv", nil,
    graph.level { graph.entity("it", graph.script("a", {}, { variables = clash })) })
    :fails('variable "t" has the name of a table')
end)

test.case("check looks up what a cell names, at the cell", function()
  local fields = { field("next", "level"), field("icon", "image"), field("noise", "sound"),
    field("foes", "list", nil, "template") }
  local files = { ["art.png"] = system.read(system.top .. "/games/door/pictures/floor.png"),
    ["templates/bat.json"] = { format = 1 }, ["fake.png"] = "text",
    ["far.json"] = { format = 1, templates = { boss = { tags = { "big" } } } },
    ["broken.json"] = graph.level { graph.entity("it", graph.script("n", { n =
      graph.show "oops" })) } }
  local function check(row)
    return weft.check(game("next,icon,noise,foes\n" .. row, fields, nil, files))
  end
  check("far.json,art.png,,bat;boss\n"):succeeds()
  check("levels/b.json,fake.png,hit.wav,bat;baat\n"):fails(
    't.csv:2:1: error: table "t", row 2, column "next": there is no file "levels/b.json"',
    't.csv:2:15: error: table "t", row 2, column "icon": "fake.png" is not',
    't.csv:2:24: error: table "t", row 2, column "noise": there is no file "hit.wav"',
    't.csv:2:32: error: table "t", row 2, column "foes": unknown template "baat"; did you mean')
  check("broken.json\n"):fails("broken.json:", "oops")
end)

test.case("a table in the game's own folder is not taken for a level", function()
  local folder = game("[]", ITEM, { file = "t.json" })
  os.rename(folder .. "/levels/a.json", folder .. "/a.json")
  weft.run(folder):logs("[0] []")
end)

test.case("it is shipped with what its cells name, and a recording knows its file", function()
  local folder = game("title,program\nSquare,square.logo\n",
    { ITEM[1], field("program", "string") }, { file = "rows.txt" },
    { ["square.logo"] = "fd 1", ["unused.csv"] = "a" })
  local logged = "[0] [{title: Square, program: square.logo}]"
  local packed = weft.call("pack . -o out.zip", folder):exits(0)
  test.contains(packed.stdout .. packed.stderr, "can add them): unused.csv\n")
  weft.call("run out.zip --headless", folder):logs(logged)
  weft.call("run . --headless --record r", folder):logs(logged)
  system.write(folder .. "/rows.txt", "title,program\n")
  weft.call("run . --headless --replay r", folder):reports("rows.txt")
end)

test.case("100,000 rows load, and there is a limit", function()
  local lines = { "id,title,price" }
  for row = 1, 100000 do lines[#lines + 1] = ("k%d,Item %d,%d"):format(row, row, row) end
  local tell = graph.show 'length(t) + " " + t["k99999"].title'
  weft.run(game(table.concat(lines, "\n"), ITEM, BY_ID, { ["levels/a.json"] =
    graph.level { graph.entity("it", graph.script("n", { n = tell })) } }))
      :logs("[0] 100000 Item 99999")
  local wide = {}
  for i = 1, 200 do wide[i] = field("f" .. i, "integer", 0) end
  weft.check(game("f1\n" .. ("1\n"):rep(20001), wide)):fails("row 20002", "4000000 cells")
end)
