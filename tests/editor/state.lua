-- All state belongs to an editor object. Every other case also checks that no module has any.
local editor = require "support.editor"
local graph = require "support.graph"
local test = require "support.test"

local LEVEL = graph.level { graph.entity("a", { graph.script("one>two") }), graph.entity("b", {}) }
local TWO_GAMES = { ["level.json"] = LEVEL, ["other/level.json"] = LEVEL }

editor.case("two editors in one Lua state share nothing", TWO_GAMES, { function(user)
  local first = editor.current
  local second = assert(require("editor.main").new(user.other_game("other")))
  user.click("entity a")
  user.press("ctrl+d")
  user.press("g")
  user.press("ctrl+e")
  user.press("ctrl+n")
  test.equal(#first.model:entities(), 3)
  test.equal(#second.model:entities(), 2)
  test.equal(#second.history.done, 0)
  test.equal(#second.level_view.selection.owners, 0)
  test.check(second.level_view.viewport.shows_grid ~= first.level_view.viewport.shows_grid, "grid")
  test.equal(first.view_name .. " " .. second.view_name, "script level")
  test.equal(#first.dialogs.waiting .. " " .. #second.dialogs.waiting, "1 0")

  second.commands:run("rename.entity", { entity = second.model:entity("b"), name = "c" })
  first.commands:run("edit.undo")
  test.check(first.model:entity("b") and second.model:entity("c"), "a rename or an undo crossed")
  test.equal(#first.model:entities(), 2)

  second.commands:run("level.set",
    { owners = { second.model:entity("a") }, keys = { "template" }, value = "missing" })
  for _, each in ipairs { second, first } do
    each.problems:refresh()
    each.level_view.scene:refresh()
  end
  test.equal(first.problems.errors .. " " .. second.problems.errors, "0 1")
  test.equal(first.level_view.scene.items[2].name .. second.level_view.scene.items[2].name, "bc")
end })

editor.case("state in a module is noticed, in a local or in a table", LEVEL, { function()
  local module_state, count = require "support.module_state", 0
  local module = { cache = {}, bump = function() count = count + 1 end }
  package.loaded["editor.faulty"] = module
  for path, change in pairs { ["editor.faulty/bump/count"] = module.bump,
    ["editor.faulty/cache/key"] = function() module.cache.key = true end } do
    local before = module_state.read()
    change()
    test.equal(module_state.difference(before, module_state.read()), path)
  end
  package.loaded["editor.faulty"] = nil
end })
