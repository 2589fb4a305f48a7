-- Waiting for any input, rebinding, and the names of keys in prompts.
local graph = require "support.graph"
local saves = require "support.saves"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local entity, node, script, show = graph.entity, graph.node, graph.script, graph.show

local EARS = entity("ears", script("a", { a = show("event.value") }, { on = { "press" } }))

local function rebind(action, binding)
  return node("rebind", { action = action, binding = binding })
end

local function names(...)
  local calls = {}
  for i, action in ipairs { ... } do calls[i] = ("binding_name('%s')"):format(action) end
  return show(table.concat(calls, " + ',' + "))
end

-- Plays the steps with these lines of a recording, and again from the recording that this makes.
local function replay(steps, lines, more)
  local folder = weft.game({ ["a.json"] = saves.doing(steps, { EARS }),
    ["game.json"] = { format = 1, level = "a.json", variables = { graph.variable("v", "string") } },
    ["in.replay"] = "weft recording 1\nlevel a.json\n" .. lines .. "\n400 end\n" }, more)
  local first = weft.call("run . --headless --replay in.replay --record out.replay", folder)
  test.equal(weft.call("run . --headless --replay out.replay", folder):succeeds().out, first.out)
  return first, folder
end

test.case("wait_input takes the next input, which does nothing else", function()
  local wait = node("wait_input", nil, { store = "v" })
  replay({ wait, show("v"), wait, show("v"), wait, show("v + input_device()") },
    "2 strike key:space\n4 press use\n6 strike pad:y\n8 strike key:space")
    :logs("[2] key:space", "[4] key:e", "[6] pad:ygamepad", "[8] jump")
end)

test.case("rebind swaps with the action that had the key, on that device alone", function()
  replay({ rebind("jump"), names("jump", "use"), show("binding_name('jump', 'gamepad')"),
    rebind("up", "key:a"), names("up", "left") },
    "2 strike key:e\n4 strike key:e\n6 strike key:space\n8 strike key:w\n9 strike pad:a")
    :logs("[2] E,Space", "[2] A", "[2] A,←", "[4] jump", "[6] use", "[9] jump")
end)

test.case("Escape and a timeout leave an action as it was, and a reset restores all", function()
  replay({ rebind("jump"), rebind("jump"), names("jump"), rebind("fire", "mouse:right"),
    names("fire"), node("reset_bindings"), names("fire") }, "2 strike key:escape")
    :logs("[302] Space", "[302] Right Click", "[302] F")
end)

test.case("a name follows the device, the keyboard's layout and the language", function()
  local _, folder = replay({ names("use"), graph.wait(2), names("use"), graph.wait(2),
    node("set_language", { language = "fr" }), names("use", "jump") },
    '2 use_device gamepad\n4 use_device keyboard\n4 label_key key:e "F"',
    { ["locale/fr.po"] = 'msgid "Space"\nmsgstr "Espace"' })
  weft.call("run . --headless --replay out.replay", folder):logs("[0] E", "[2] X", "[4] F,Espace")
  weft.call("scenario . --replay out.replay -o tests/t.lua", folder):succeeds()
  weft.call("test .", folder):succeeds()
  weft.call("strings . -o t.pot", folder):succeeds()
  test.contains(system.read(folder .. "/t.pot"), 'msgid "Left Shift"')
end)

test.case("bindings are kept beside the kept variables, and outlast a new game", function()
  local play, data = saves.player()
  local kept = { { name = "runs", type = "integer", keep = true } }
  local function run(steps, actions)
    return play(saves.game(kept, steps, { actions = actions }))
  end
  run({ rebind("dash", "key:q"), rebind("jump", "pad:y") }, { dash = { "key:shift" } }):succeeds()
  run { graph.expression("runs + 1", "runs"), rebind("use", "key:u") }:succeeds()
  run({ names("dash", "use", "jump"), show("binding_name('jump', 'gamepad') + runs"),
    node("reset_bindings") }, { dash = { "key:shift" } }):logs("[0] Q,U,Space", "[0] Y1")
  run { names("use") }:logs("[0] E")
  system.write(data .. "/weft/My Game/kept.variables.json", [[{ "format": 1, "bindings":
    { "use": { "keyboard": ["key:nope"], "gamepad": 3 }, "jump": { "keyboard": ["key:j"] } } }]])
  run { names("use", "jump") }:prints("[0] E,J")
    :warns("kept.variables.json:2:", [["use" keeps the game's bindings]])
end)

test.case("check finds a wrong action or device, and a run a wrong binding", function()
  weft.check(saves.game(nil, { names("jmup") })):fails('did you mean "jump"?')
  weft.check(saves.game(nil, { show("binding_name('use', 'pad')") })):fails('or "gamepad"')
  weft.run(saves.game(nil, { rebind("use", "key:spcae") })):fails('did you mean "key:space"?')
end)
