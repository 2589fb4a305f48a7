-- What the tests of collections, states and graph nodes share: one game with a few variables.
local graph = require "support.graph"
local weft = require "support.weft"

local collections = {}

function collections.list(name, of, value, scope)
  return { name = name, type = "list", of = of, value = value, scope = scope }
end

function collections.map(name, of, value, scope)
  return { name = name, type = "map", of = of, value = value, scope = scope }
end

local GAME = [=[{ "format": 1,
  "records": {
    "item": [ { "name": "title", "type": "string" },
      { "name": "price", "type": "integer", "value": 1 } ],
    "pack": [ { "name": "items", "type": "list", "of": "item" },
      { "name": "owner", "type": "entity" },
      { "name": "at", "type": "point" } ] },
  "variables": [
    { "name": "deck", "type": "list", "of": "string", "value": ["ace", "two", "ten"] },
    { "name": "bag", "type": "map", "of": "integer", "value": { "herb": 2, "coin": 7 } },
    { "name": "worn", "type": "item" }, { "name": "kit", "type": "pack" },
    { "name": "stock", "type": "list", "of": "item", "value": [
      { "title": "b", "price": 5 }, { "title": "a" }, { "title": "c", "price": 5 } ] },
    { "name": "piles", "type": "map", "of": { "type": "list", "of": "integer" } },
    { "name": "board", "type": "list", "of": { "type": "list", "of": "integer" },
      "value": [[1, 2], [3]] } ] }]=]

-- A script of nodes in a row. A string logs an expression, and { text, path } stores one.
function collections.steps(list, more)
  local ids, nodes = {}, {}
  for index, step in ipairs(list) do
    ids[index] = ("n%03d"):format(index)
    nodes[ids[index]] = type(step) == "string" and graph.show(step) or
      step[1] and graph.expression(step[1], step[2]) or step
  end
  return graph.script(table.concat(ids, ">"), nodes, more)
end

-- `entities` is a list, or one script for "it".
function collections.game(entities, files)
  files = files or {}
  files["game.json"], files["levels/a.json"] = GAME, graph.level(entities)
  return weft.game(files)
end

function collections.play(entities, files, ticks)
  return weft.run(collections.game(entities, files), "--ticks " .. (ticks or 100))
end

-- The lines that tick 0 would log.
function collections.at_once(...)
  local lines = { ... }
  for index, line in ipairs(lines) do lines[index] = "[0] " .. line end
  return table.unpack(lines)
end

return collections
