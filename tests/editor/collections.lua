local editor = require "support.editor"
local graph = require "support.graph"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local function run(name, arguments) return editor.current.commands:run(name, arguments) end
local function line(value) return require("editor.json").line(value) end
local function declared(index) return editor.current.game.root.variables[index] end

local function choose(user, label, option)
  user.click(label)
  user.click(option)
end

local function add(user, button, name)
  user.click(button)
  user.type(name)
  user.press("return")
end

local function game(text)
  return { ["game.json"] = '{ "format": 1, "level": "levels/a.json", ' .. text .. " }",
    ["levels/a.json"] = graph.level {} }
end

local ITEM = [["records": { "item": [ { "name": "title", "type": "string" },
  { "name": "price", "type": "integer", "value": 1 },
  { "name": "tags", "type": "list", "of": "string" } ] }]]

editor.case("a record, and a list of it, are declared and filled by mouse and keys",
  game '"title": "Shop"', { function(user)
    user.click("Game")
    add(user, "Add record", "item")
    add(user, "Add field", "title")
    choose(user, "type of title", "string")
    add(user, "Add field", "price")
    add(user, "Add variable", "stock")
    choose(user, "type of stock", "list")
    choose(user, "item type of stock", "item")
    user.click("keep stock")
    user.click("value of stock")
    for row, title in ipairs { "herb", "rope", "lamp" } do
      user.click("Add row")
      user.fill(("cell %d title"):format(row - 1), title)
    end
    user.fill("cell 2 price", "7")
    user.click("up 2")
    user.click("remove row 0")
    test.equal(line(declared(1).value), '[{ "title": "lamp", "price": 7 }, { "title": "rope" }]')
    user.press("ctrl+z")
    user.fill("row 0", "2")
    user.press("ctrl+s")
  end }, function(folder)
    test.contains(system.read(folder .. "/game.json"), [[
  "records": {
    "item": [
      { "name": "title", "type": "string" },
      { "name": "price", "type": "integer" }
    ]
  },
  "variables": [
    { "name": "stock", "type": "list", "of": "item", "value": [
      { "title": "lamp", "price": 7 },
      { "title": "rope" },
      { "title": "herb" }
    ], "keep": true }
  ]
]])
    weft.call("fmt . --check", folder):exits(1):prints("levels/a.json")
  end)

editor.case("a map keeps the order of its keys through edits, undo and saving", game [["variables":
  [ { "name": "bag", "type": "map", "of": "integer", "value": { "z": 1, "type": 2, "10": 3 } } ] ]],
  { function(user)
    local function holds(text) test.equal(line(declared(1).value), text) end
    user.click("Game")
    user.click("value of bag")
    user.fill("key 0", "name")
    user.fill("key 1", "10")
    test.contains(editor.current.status, 'already has the key "10"')
    add(user, "Add row", "a")
    user.fill("cell 3", "4")
    holds '{ "name": 1, "type": 2, "10": 3, "a": 4 }'
    user.click("down 0")
    holds '{ "type": 2, "name": 1, "10": 3, "a": 4 }'
    user.press("ctrl+z")
    user.click("remove row 1")
    user.press("ctrl+z")
    user.press("ctrl+s")
    test.contains(system.read("game.json"), '{ "name": 1, "type": 2, "10": 3, "a": 4 }')
  end })

editor.case("a nested value is edited in place, and an entity's leaves its script's alone", {
  ["game.json"] = '{ "format": 1, "level": "levels/a.json", ' .. ITEM .. " }",
  ["levels/a.json"] = graph.level { graph.entity("chest", graph.script("a", {}, { variables = {
    { name = "loot", type = "list", of = "item", scope = "controller",
      value = { { title = "gem" }, { title = "map", tags = { "old" } } } } } })) },
}, { function(user)
  local chest = editor.current.model:entity("chest")
  user.click("chest")
  user.click("value loot")
  user.click("cell 1 tags")
  user.click("Add row")
  user.fill("cell 1", "torn")
  user.click("path 1")
  user.fill("cell 0 price", "9")
  test.equal(line(chest.values.loot),
    '[{ "title": "gem", "price": 9 }, { "tags": ["old", "torn"], "title": "map" }]')
  test.equal(line(chest.scripts[1].variables[1].value),
    '[{ "title": "gem" }, { "tags": ["old"], "title": "map" }]')
  user.click("reset value loot")
  test.equal(chest.values, nil)
  user.click("Game")
  test.check(not user.sees("Add row"), "the table outlived its form")
end })

editor.case("another type keeps what fits of the value, and tells of the rest", game [["variables":
  [ { "name": "a", "type": "integer", "value": 5 },
    { "name": "b", "type": "list", "of": "string", "value": ["1", "two"] } ] ]], { function()
  local function becomes(variable, name, depth, text, is_told)
    editor.current.status = nil
    run("variable.set_type", { variable = variable, type = name, depth = depth })
    test.equal(line(variable), text)
    test.equal(editor.current.status ~= nil, is_told or false)
  end
  local a, b = declared(1), declared(2)
  becomes(a, "string", 0, '{ "name": "a", "type": "string", "value": "5" }')
  becomes(a, "list", 0, '{ "name": "a", "of": "string", "type": "list", "value": ["5"] }')
  becomes(a, "float", 1, '{ "name": "a", "of": "float", "type": "list", "value": [5] }')
  becomes(a, "list", 1,
    '{ "name": "a", "of": { "of": "float", "type": "list" }, "type": "list", "value": [[5]] }')
  becomes(a, "integer", 0, '{ "name": "a", "type": "integer", "value": 5 }')
  becomes(a, "color", 0, '{ "name": "a", "type": "color" }', true)
  becomes(b, "map", 0,
    '{ "name": "b", "of": "string", "type": "map", "value": { "0": "1", "1": "two" } }')
  becomes(b, "integer", 1,
    '{ "name": "b", "of": "integer", "type": "map", "value": { "0": 1, "1": 0 } }', true)
  test.contains(editor.current.status, "two")
end })

local numbers = {}
for i = 1, 10000 do numbers[i] = i end

editor.case("a table of 10,000 rows draws only those in view", game(([["variables":
  [ { "name": "all", "type": "list", "of": "integer", "value": [%s] } ] ]]):format(
  table.concat(numbers, ","))), { function(user)
  user.click("Game")
  user.click("value of all")
  user.click("Add row")
  user.fill("cell 10000", "-1")
  test.check(select(2, user.labels():gsub("##cell", "")) < 30, "rows out of view are drawn")
  user.fill("row 10000", "0")
  test.equal(declared(1).value[1], -1)
  test.equal(declared(1).value[10001], 10000)
end })
