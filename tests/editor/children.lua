-- Children that are written by name keep their order, which is the order that they spawn in.
local editor = require "support.editor"
local system = require "support.system"
local test = require "support.test"

local function run(name, arguments) return editor.current.commands:run(name, arguments) end
local function menu() return editor.current.model:entity("menu") end

local function level(children)
  return ('{ "format": 1, "entities": [{ "name": "menu", "children": { %s } }] }')
    :format(children:gsub("%a+", '"%0": { "doc": "%0" }'))
end

local GAME = { ["level.json"] = level "play, options, credits" }

local function saved_order(user)
  user.press("ctrl+s")
  local names = {}
  for name in system.read("level.json"):gmatch('"(%w+)": { "doc"') do names[#names + 1] = name end
  return table.concat(names, " ")
end

editor.case("children keep their order through a rename, a removal and undo", GAME, {
  function(user)
    run("rename.entity", { entity = menu().children.options, name = "zoo" })
    test.equal(saved_order(user), "play zoo credits")
    editor.current.history:perform("Remove", function(edit)
      edit:set(menu().children, "play", nil)
    end)
    test.equal(saved_order(user), "zoo credits")
    user.press("ctrl+z")
    user.press("ctrl+z")
    test.equal(saved_order(user), "play options credits")
  end,
})

editor.case("a new child comes last, and a copy keeps the order", GAME, { function(user)
  local json, owners = require "editor.json", require "editor.level.owners"
  editor.current.history:perform("Add", function(edit)
    owners.add(editor.current, edit, menu(), { name = "quit", doc = "" })
    owners.add(editor.current, edit, menu(), { name = "about", doc = "" })
    edit:set(menu(), "children", json.copy(menu().children))
  end)
  test.equal(saved_order(user), "play options credits quit about")
  run("template.make", { entity = menu(), name = "list" })
  test.equal(saved_order(user), "play options credits quit about")
end })

editor.case("documents differ if only the order of their children does", GAME, { function()
  local json = require "editor.json"
  local function decoded(children) return (json.decode(level(children), "")) end
  test.check(json.equal(decoded "b, a", decoded "b, a"), "the same order differs")
  test.check(not json.equal(decoded "b, a", decoded "a, b"), "another order is equal")
end })
