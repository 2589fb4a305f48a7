local editor = require "support.editor"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local LEVEL = '{"format":1}'

local function saved() return require("editor.json").decode(system.read("game.json"), "") end

local function save_title(user, title)
  user.click("Game")
  user.fill("title", title)
  user.press("ctrl+s")
end

editor.case("writing game.json adds an id, with the title that the saves were under", {
  ["game.json"] = '{"format":1,"title":"Old"}', ["level.json"] = LEVEL,
}, { function(user)
  user.press("ctrl+s")
  test.equal(saved().id, nil, "a file that was not changed")
  system.write("./game.json", '{"format":1,"title":"Older"}')
  user.wait(40)
  save_title(user, "New")
  local id = saved().id
  test.check(id:find("^weft%-%x+$"), id)
  -- The second goes back to before the file was read again.
  for _, title in ipairs { "Older", "Old" } do
    user.press("ctrl+z")
    user.press("ctrl+s")
    test.equal(saved().title, title)
    test.equal(saved().id, id)
    test.equal(saved().former_title, "Older")
  end
end }, function(folder) weft.check(folder):succeeds() end)

editor.case("a game with no title had its saves under its folder's name",
  { ["level.json"] = LEVEL }, { function(user)
    save_title(user, "New")
    test.equal(saved().former_title, editor.current.native.files.root:match("[^/]+$"))
  end })

editor.case("an id that was added on disk meanwhile is not overwritten", {
  ["game.json"] = LEVEL, ["level.json"] = LEVEL,
}, { function(user)
  user.click("Game")
  user.fill("title", "New")
  system.write("./game.json", '{"format":1,"id":"theirs"}')
  user.press("ctrl+s")
  user.click("Overwrite it")
  test.equal(saved().id, "theirs")
  test.equal(saved().title, "New")
end })

editor.case("a game begun in an empty folder is saved with an id", { [".gitignore"] = "" }, {
  function(user)
    user.press("ctrl+s")
    test.check(saved().id, "it has no id")
    test.equal(saved().former_title, nil)
  end,
}, function(folder) weft.check(folder):succeeds() end)
