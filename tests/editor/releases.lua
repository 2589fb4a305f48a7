local editor = require "support.editor"
local system = require "support.system"
local test = require "support.test"

editor.case("0.1's file of unsaved work is recovered whole", {}, function(folder)
  system.run(system.top, { "cp", "-r", system.tests .. "/releases/0.1/starter", folder }, 60)
end, { function()
  -- Its name depends on where the game is.
  editor.current.native.files
    .write_recovery(system.read(system.tests .. "/releases/0.1/recovery.json"))
end }, { function(user)
  local before = system.read("levels/main.json")
  user.click("Recover it")
  user.press("ctrl+s")
  test.equal(system.read("levels/main.json"),
    (before:gsub('{ "template": "wall"', '{ "name": "north_wall", "template": "wall"', 1)))
end })
