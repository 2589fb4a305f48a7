-- Text in a field is never lost: not a character of it, and not because the typing was cut short.
local desktop = require "support.desktop"
local editor = require "support.editor"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

-- Beyond 16 bits, joined, private, control, the editor's own stand-ins, and not a character at all.
local ODD = "Cat 🐱 👩\u{200D}🚀 \u{10FFFF}\u{E000}\u{FFFD}\u{FFFF}\t\1\127\r\n↵ 猫\u{3000}\u{3001} é"

local function game(title)
  return {
    ["game.json"] = { format = 1, id = "typed", title = title, level = "level.json" },
    ["other.json"] = { format = 1 },
    ["level.json"] = { format = 1, entities = {
      { name = "a", components = { transform = { x = 1 } } },
      { name = "b", components = { transform = { x = 2 } } },
    } },
  }
end

local function title() return editor.current.game.root.title end

local function entity(index)
  return editor.current.documents:get("level.json").root.entities[index]
end

local function steps() return #editor.current.history.done end

local function clipboard(...) return require("editor.native.gui").clipboard(...) end

local function append(user, label, text)
  user.click(label)
  user.press("end")
  user.type(text)
end

editor.case("any text survives entering its field, editing, typing and the clipboard", game(ODD), {
  function(user)
    user.click("Game")
    user.click("##title")
    user.press("ctrl+c")
    user.press("return")
    test.equal(steps(), 0)
    test.equal(clipboard(), ODD)
    append(user, "##title", ODD)
    user.press("ctrl+v")
    user.type("🐶🐭")
    user.press("backspace")
    user.press("ctrl+s")
    test.equal(require("editor.json").decode(system.read("game.json"), "").title,
      ODD:rep(3) .. "🐶")
  end,
})

editor.case("a dialog's field keeps any text too", game("t"), { function(user)
  user.click("Game")
  user.click("Add action")
  user.type("🐱")
  user.press("return")
  test.equal(next(editor.current.game.root.actions), "🐱")
end })

editor.case("pasted bytes that are not UTF-8 leave a file that opens", game("t"), { function(user)
  user.click("Game")
  user.click("##title")
  clipboard("caf\xE9 \xED\xA0\xBD!")
  user.press("ctrl+v")
  user.press("ctrl+s")
  test.contains(system.read("game.json"), '"caf\u{FFFD} \u{FFFD}\u{FFFD}\u{FFFD}!"')
end }, function(folder) weft.check(folder):succeeds() end)

local function distinct(count)
  local characters = {}
  for i = 1, count do characters[i] = utf8.char(0x20000 + i) end
  return table.concat(characters)
end

editor.case("a long text is edited whole", game(distinct(5000):rep(4)), { function(user)
  user.click("Game")
  append(user, "##title", "!")
  user.press("return")
  test.check(title() == distinct(5000):rep(4) .. "!", "it differs")
end })

editor.case("a text with more kinds of character than a field holds stays as it is",
  game(distinct(44000)), { function(user)
    user.click("Game")
    append(user, "##title", "!")
    user.press("return")
    test.equal(steps(), 0)
  end })

editor.case("editing part of a value keeps its digits, its type and its words", game("t"), {
  function(user)
    local forms, gui = editor.current.forms, require "editor.native.gui"
    local form
    table.insert(editor.current.shell.tools, function()
      gui.child("form", 300, 25, function() if form then forms:value(form) end end)
    end)
    for _, case in ipairs {
      { "float", 0.12345678901234, "", "5", 0.123456789012345 },
      { "integer", 123456789012, "", "3", 1234567890123 },
      { "any", "12", "left", "3", "123" },
      { "words", { "a, b" }, "left", ', "c"', { "a, b", "c" } },
    } do
      local result
      form = { field = { name = "value", type = case[1] }, value = case[2],
        set = function(value) result = value end }
      user.wait()
      user.click("##value")
      user.press("end")
      if case[3] ~= "" then user.press(case[3]) end
      user.type(case[4])
      user.press("return")
      test.check(require("editor.json").equal(result, case[5]), forms.show(result))
    end
  end,
})

local INTERRUPTIONS = {
  ["closing the window"] = function(user) user.wait(3, true) end,
  ["Ctrl+Q"] = function(user) user.press("ctrl+q") end,
  ["F5"] = function(user) user.press("f5") end,
  ["another view"] = function(user) user.press("ctrl+3") end,
  ["another view's tab"] = function(user) user.click("Game") end,
  ["another level"] = function() require("editor.levels").open(editor.current, "other.json") end,
  ["another entity"] = function(user) user.click(require("support.level_view").at(2, 0)) end,
  ["a click on nothing"] = function(user) user.click { 400, 200 } end,
  ["a right click"] = function(user) user.click({ 400, 200 }, "right") end,
}

local function type_x(user, text)
  editor.current.shell:reveal(entity(1))
  user.wait()
  user.click("##transform.x")
  user.type(text)
end

for name, interrupt in pairs(INTERRUPTIONS) do
  editor.case("a value that is being typed is set on " .. name, game("t"), { function(user)
    type_x(user, "77")
    interrupt(user)
    user.wait()
    test.check(not user.has_quit, "it quit without asking")
    test.equal(entity(1).components.transform.x, 77)
    test.equal(entity(2).components.transform.x, 2)
    test.equal(steps(), 1)
  end })
end

editor.case("no key is lost when Tab moves on amid fast typing", game("t"), { function(user)
  type_x(user, "7")
  user.strike("8", "tab", "5", "6", "return")
  test.equal(entity(1).components.transform.x, 78)
  test.equal(entity(1).components.transform.y, 56)
end })

editor.case("Escape drops what was typed", game("t"), { function(user)
  type_x(user, "77")
  user.wait(40)
  user.press("escape")
  user.wait(40)
  test.equal(entity(1).components.transform.x, 1)
  test.equal(steps(), 0)
end }, { function(user) test.equal(user.sees("Recover it"), nil) end })

editor.case("a value that is being typed outlasts a change on disk", game("t"), { function(user)
  type_x(user, "77")
  system.write("./level.json", '{"format":1}')
  user.wait(40)
  user.press("ctrl+s")
  user.click("Overwrite it")
  test.contains(system.read("level.json"), "77")
end })

editor.case("a value that is being typed comes back after a crash", game("t"), { function(user)
  type_x(user, "7")
  user.wait(20)
  user.type("8")
  user.wait(20)
  test.equal(entity(1).components.transform.x, 1)
end }, { function(user)
  user.click("Recover it")
  test.equal(entity(1).components.transform.x, 78)
end })

editor.case("a played variable that moves on is not set by entering its field", {
  ["level.json"] = { format = 1, variables = { { name = "n", type = "integer" } }, entities = { {
    name = "a", scripts = { { on = { "tick" }, nodes = {
      { id = "add", type = "expression", settings = { text = "n + 1" }, store = "n" } } } },
  } } },
}, { function(user)
  local play = editor.current.native.play
  user.press("f5")
  user.click("##level n")
  user.wait(10)
  user.press("return")
  user.press("f6")
  test.equal(play.variables()[1].value, tostring(play.status().ticks))
end })

-- The signal follows the keys at once, so some of them are still queued when it comes.
local SESSION = [[
export XDG_DATA_HOME=$PWD/.data
"$0" edit . &
editor=$!
trap 'kill -KILL $editor 2>/dev/null' EXIT
await() { until xdotool search --name "$1"; do kill -0 $editor || exit 9; sleep 0.02; done; }
window=$(await 'level.json - Weft')
xdotool windowmove $window 0 0 windowfocus --sync $window key ctrl+3
xdotool mousemove 170 105 click 1 key End type --delay 0 " and a dog"
kill -HUP $editor
await '[*] level.json' >/dev/null
grep -o 'Cat.*dog' .data/weft/.unsaved/*
]]

test.case("in a real window, a signal to end keeps what is being typed", function()
  desktop.on_x_server(weft.game(game("Cat 🐱")), SESSION):logs("Cat 🐱 and a dog")
end)

-- 38, 40 and 39 are the keys of A, D and S on a Latin layout. The first key that xdotool sends
-- brings a keyboard of its own, so the layout is set after that.
local COPY_IN_RUSSIAN = [[
export XDG_DATA_HOME=$PWD/.data
xdotool key Shift_L
setxkbmap ru
"$0" edit . &
editor=$!
trap 'kill -KILL $editor 2>/dev/null' EXIT
window=$(timeout 30 xdotool search --sync --name 'level.json - Weft')
xdotool windowmove $window 0 0 windowfocus --sync $window keydown ctrl key 38 40 39 keyup ctrl
timeout 30 sh -c 'until grep -o a2 level.json; do sleep 0.02; done'
]]

test.case("shortcuts work on a layout that has no Latin letters", function()
  desktop.on_x_server(weft.game(game("Cat")), COPY_IN_RUSSIAN):logs("a2")
end)
