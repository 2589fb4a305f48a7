local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local function formatted(text)
  local folder = weft.game { ["level.json"] = text }
  weft.call("fmt level.json", folder):succeeds()
  return system.read(folder .. "/level.json"), folder
end

local MESSY = [[
{"entities":[{"scripts":[{"fibers":[{"to":"b","from":"c"},{"when":true,"to":"c","from":"a"}],
"nodes":[{"type":"log","id":"c","at":[0.5,-20.0],"settings":{"message":"é\n\u0022"}},
{"id":"a","zebra":{"b":[],"a":{}},"type":"from_a_mod"},{"id":"b","type":"null"}],
"on":["spawn"],"name":"main"}],"name":"it"},
{"components":{"body":{"mass":0.30000000000000004},"transform":{"y":2,"x":1e2}},"name":"box"}],
"mine":[12345678901234567890123,1e999,null],"format":1}]]

local CANONICAL = [[
{
  "format": 1,
  "entities": [
    {
      "name": "it",
      "scripts": [
        {
          "name": "main",
          "on": ["spawn"],
          "nodes": [
            { "id": "a", "type": "from_a_mod", "zebra": { "a": {}, "b": [] } },
            { "id": "b", "type": "null" },
            { "id": "c", "type": "log", "settings": { "message": "é\n\"" }, "at": [0.5, -20] }
          ],
          "fibers": [
            { "from": "a", "to": "c", "when": true },
            { "from": "c", "to": "b" }
          ]
        }
      ]
    },
    { "name": "box", "components": { "transform": { "x": 100, "y": 2 }, "body": ]]
  .. [[{ "mass": 0.30000000000000004 } } }
  ],
  "mine": [12345678901234567890123, 1e999, null]
}
]]

test.case("keys, nodes and fibers are ordered, and nothing is lost", function()
  test.equal(formatted(MESSY), CANONICAL)
  test.equal(formatted("\xEF\xBB\xBF" .. MESSY:gsub("\n", "\r\n")), CANONICAL)
end)

test.case("canonical text is left alone", function()
  local _, folder = formatted(CANONICAL)
  weft.call("fmt . --check", folder):logs()
  weft.call("fmt .", folder):logs()
end)

test.case("--check names what would change, and changes nothing", function()
  local folder = weft.game { ["levels/deep/a.json"] = MESSY, ["game.json"] = '{"format":1}' }
  weft.call("fmt . --check", folder):exits(1):prints("game.json", "levels/deep/a.json")
  test.equal(system.read(folder .. "/levels/deep/a.json"), MESSY)
  weft.call("fmt game.json", folder):logs("game.json")
end)

test.case("a broken file, a newer one and a Tiled map are left as they are", function()
  local files = {
    ["levels/broken.json"] = '{"format":1,}', ["levels/newer.json"] = '{"format":2}',
    ["levels/map.json"] = '{"tilewidth":16}',
  }
  local folder = weft.game(files, { ["levels/good.json"] = MESSY })
  weft.call("fmt .", folder):fails("levels/broken.json:1:", "format 2"):prints("levels/good.json")
  for path, text in pairs(files) do test.equal(system.read(folder .. "/" .. path), text) end
end)

test.case("children that are written by name spawn as written, and fmt keeps that", function()
  local _, folder = formatted([[{ "format": 1,
    "templates": { "item": { "scripts": [{ "on": ["spawn"], "nodes": [
      { "id": "a", "type": "log", "settings": { "message": { "expr": "self.name" } } }] }] } },
    "entities": [{ "children": { "play": { "template": "item" }, "name": { "template": "item" },
      "credits": { "template": "item" }, "id": { "template": "item" } } }] }]])
  weft.run(folder):logs("[0] play", "[0] name", "[0] credits", "[0] id")
end)

test.case("the keys of a map stay as written, wherever it is and whatever they are", function()
  local map = '{ "z": 1, "values": { "b": 1, "a": 2 }, "10": 2, "nodes": 3, "type": 4, "name": 5 }'
  local text = formatted((([[{ "format": 1,
    "variables": [{ "name": "a", "value": MAP }], "records": { "r": [{ "value": MAP }] },
    "node": { "settings": [{ "default": MAP }] },
    "entities": [{ "values": { "children": MAP }, "components": { "own": { "links": MAP } },
      "scripts": [{ "nodes": [{ "type": "own", "settings": { "values": MAP, "list": [MAP] } },
        { "type": "spawn", "settings": { "values": { "z": MAP, "a": 1 } } }] }] }] }]])
    :gsub("MAP", map)))
  test.equal(select(2, text:gsub(map, "")), 8)
  test.contains(text, '"values": { "a": 1, "z": {')
end)

test.case("a graph node in nodes/ is formatted, and other JSON there is left", function()
  local folder = weft.game { ["nodes/deal.json"] = '{"node":{"name":"deal"},"format":1}',
    ["nodes/words.json"] = '{"b":1,"a":2}', ["level.json"] = '{\n  "format": 1\n}\n' }
  weft.call("fmt .", folder):logs("nodes/deal.json")
end)
