local editor = require "support.editor"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local LEVEL = '{"format":1,"mine":[1e999,{}],"entities":[{"name":"a","scripts":'
  .. '[{"nodes":[{"id":"n","type":"from_a_mod","odd":null}]}]}]}'
local GAME = { ["level.json"] = LEVEL }

local function rename(user, name)
  editor.current.history:perform("Rename", function(edit)
    edit:set(editor.current.model:entities()[1], "name", name)
  end)
  user.wait()
end

local function name_now() return editor.current.model:entities()[1].name end

local function on_disk(folder) return system.read((folder or ".") .. "/level.json") end

editor.case("a save is what fmt writes, with all that the editor does not know", GAME, {
  function(user)
    user.press("ctrl+s")
    test.equal(on_disk(), LEVEL, "a file that was not changed")
    rename(user, "b")
    user.press("ctrl+s")
  end,
}, function(folder)
  local expected = weft.game { ["level.json"] = LEVEL:gsub('"a"', '"b"') }
  weft.call("fmt .", expected):succeeds()
  test.equal(on_disk(folder), on_disk(expected))
end)

editor.case("a save to a full disk says so, and loses neither version", GAME, { function(user)
  local function limit_files(bytes)
    assert(os.execute("prlimit --pid $PPID --fsize=" .. bytes .. ":"))
  end
  rename(user, "b")
  limit_files(20)
  user.press("ctrl+s")
  limit_files("unlimited")
  test.equal(on_disk(), LEVEL)
  user.click("OK")
  user.press("ctrl+s")
  test.contains(on_disk(), '"b"')
end })

editor.case("undo and redo, by their keys", GAME, { function(user)
  rename(user, "b")
  rename(user, "c")
  for _, step in ipairs { { "z", "b" }, { "z", "a" }, { "z", "a" }, { "y", "b" } } do
    user.press("ctrl+" .. step[1])
    test.equal(name_now(), step[2])
  end
end })

editor.case("closing the window asks first", GAME, { function(user)
  rename(user, "b")
  user.wait(3, true)
  user.click("Cancel")
  test.check(not user.has_quit, "it quit")
  user.press("ctrl+q")
  user.click("Save and quit")
  test.check(user.has_quit, "it did not quit")
  test.contains(on_disk(), '"b"')
end })

editor.case("a file that changed on disk is reloaded, or not overwritten unasked", GAME, {
  function(user)
    system.write("./level.json", (LEVEL:gsub('"a"', '"theirs"')))
    user.wait(40)
    test.equal(name_now(), "theirs")
    rename(user, "mine")
    system.write("./level.json", (LEVEL:gsub('"a"', '"newer"')))
    user.wait(40)
    test.equal(name_now(), "mine")
    user.press("ctrl+s")
    test.contains(on_disk(), "newer")
    user.click("Take the file's version")
    test.equal(name_now(), "newer")
    user.press("ctrl+z")
    system.write("./level.json", LEVEL)
    user.press("ctrl+s")
    user.click("Overwrite it")
    test.contains(on_disk(), '"mine"')
  end,
})

editor.case("unsaved work comes back after a crash, and only until it is saved", GAME, {
  function(user)
    rename(user, "b")
    user.wait(40)
  end,
}, { function(user) user.wait(40) end }, { function(user)
  test.equal(name_now(), "a")
  user.click("Recover it")
  test.equal(name_now(), "b")
  user.press("ctrl+s")
end }, { function(user)
  test.equal(user.sees("Recover it"), nil)
  test.equal(name_now(), "b")
end })

editor.case("a fault is found as it is made, on the item that has it", GAME, { function(user)
  local problems = editor.current.problems
  local node = editor.current.model:entities()[1].scripts[1].nodes[1]
  test.contains(problems.by_item[node][1].message, "odd")
  test.equal(problems.errors, 1)
  editor.current.history:perform("Mend", function(edit) edit:set(node, "type", "null") end)
  user.wait()
  test.equal(problems.errors, 0)
end })

editor.case("a new level is made from the keyboard", GAME, { function(user)
  user.press("ctrl+n")
  user.type("cave")
  user.press("return")
  user.press("ctrl+s")
  test.equal(system.read("levels/cave.json"), '{\n  "format": 1\n}\n')
  test.contains(system.read("game.json"), '"level": "level.json"')
end })

editor.case("a level that is only included is checked where it is included", {
  ["levels/a.json"] = '{"format":1,"entities":[{"name":"hero"}],'
    .. '"includes":[{"level":"levels/hud.json"}]}',
  ["levels/hud.json"] = '{"format":1,"entities":[{"links":{"a":"hero","b":"nobody"}}]}',
}, { function(user)
  require("editor.levels").open(editor.current, "levels/hud.json")
  user.wait()
  local problems = editor.current.problems
  test.equal(problems.errors, 1)
  test.contains(problems.all[1].message, "nobody")
end })
