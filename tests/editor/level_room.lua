local editor = require "support.editor"
local system = require "support.system"
local test = require "support.test"
local view = require "support.level_view"
local weft = require "support.weft"

local at = view.at

local DOOR = system.tests .. "/../games/door/"

local function door_game(...)
  local game = {}
  for _, name in ipairs { "door", "floor", "hero", "switch_off", "switch_on", "walls" } do
    game["pictures/" .. name .. ".png"] = system.read(DOOR .. "pictures/" .. name .. ".png")
  end
  for _, path in ipairs { ... } do game[path] = system.read(DOOR .. path) end
  return game
end

local room = door_game("sounds/slide.wav", "sounds/thud.wav")
room["levels/room.json"] = system.read(system.tests .. "/editor/room.json")

local function choose(user, label, option)
  user.click(view.find(user, label))
  user.click(option)
end

local empty = door_game()
empty["tests/room.lua"] = [[
weft.scenario("the room", { level = "levels/main.json" }, function(t)
  local player = weft.find("player")
  t:hold("right")
  t:wait_until(function() return weft.find("switch").x <= player.x end, 200)
  t:equal(weft.find("zone").trigger.fired, true)
  t:step(200)
  t:near(player.x, 316, 0.5)
  t:release("right")
  t:hold("left")
  t:step(20)
  t:release("left")
  t:hold("down")
  t:step(200)
  t:near(player.y, 244, 0.5)
end)]]

editor.case("the door room is laid out from an empty level", empty, { function(user)
  view.place(user, "picture floor.png", 240, 144)
  user.press("f")
  user.hold("shift", true)
  user.click(view.find(user, "kind Solid", true))
  for _, wall in ipairs { { 0, 0, 480, 32 }, { 0, 256, 480, 288 }, { 0, 32, 32, 256 },
    { 448, 32, 480, 256 }, { 320, 32, 352, 112 }, { 320, 176, 352, 256 } } do
    user.drag(at(wall[1], wall[2]), at(wall[3], wall[4]))
  end
  user.hold("shift", false)
  user.press("escape")
  view.place(user, "kind Waypoint", 336, 80)
  view.place(user, "picture door.png", 336, 144)
  view.add_component(user, "body")
  choose(user, "body.type", "kinematic")
  view.link(user, "stop", 336, 80)
  view.place(user, "picture switch_off.png", 208, 112)
  view.fill(user, "name", "switch")
  view.link(user, "opens", 336, 144)
  view.place(user, "kind Zone", 208, 112)
  user.drag(view.handle("resize 1 1"), at(248, 160))
  view.fill(user, "trigger.tag", "player")
  choose(user, "parent", "parent switch")
  view.link(user, "tells", 208, 112)
  view.place(user, "picture hero.png", 80, 144)
  view.fill(user, "name", "player")
  view.fill(user, "tags", "player")
  view.add_component(user, "mover")
  view.add_component(user, "body")
  choose(user, "body.shape", "circle")
  view.fill(user, "body.radius", "12")
  user.press("ctrl+s")
  view.is(view.components("door").body, '{"type":"kinematic","width":16,"height":64}')
  view.is(view.entity("zone").links, '{"tells":"switch"}')
  view.is(view.components("player").body, '{"shape":"circle","radius":12}')
  test.equal(view.entity("zone").parent, "switch")
  test.equal(#require("editor.problems").all, 0)
end }, function(folder) weft.call("test .", folder):succeeds() end)

editor.case("a Controller value is set over its script's, by typing or dragging",
  room, { function(user)
    user.click(at(336, 150))
    view.fill(user, "value speed", "40")
    view.is(view.entity("door").values, '{"speed":40}')
    local name = user.sees("speed")
    user.drag({ name.x + 5, name.y + 8 }, { name.x + 30, name.y + 8 })
    view.is(view.entity("door").values, '{"speed":65}')
    user.press("ctrl+z")
    view.is(view.entity("door").values, '{"speed":40}')
    user.click("reset value speed")
    test.equal(view.entity("door").values, nil)
  end })

local KEYS = { "delete", "ctrl+d", "ctrl+c", "ctrl+x", "ctrl+v", "ctrl+p", "ctrl+shift+p", "left",
  "ctrl+z", "ctrl+y", "escape", "ctrl+t", "return", "home" }
local PLACED =
  { "kind Slope", "kind Path", "kind Ball", "kind Button", "kind Panel", "kind Camera" }

editor.case("whatever the mouse and the keys do is undone to the same bytes, and redone",
  room, { function(user)
    local gui, history = require "editor.native.gui", require "editor.history"
    local scene, state = require "editor.level.scene", require "editor.state"
    local before = view.text()
    math.randomseed(1)
    local function any(list) return list[math.random(math.max(#list, 1))] end
    local function anywhere() return { math.random(260, 1030), math.random(100, 780) } end
    local function entity()
      local item = any(scene.items)
      return item and at(item.x, item.y) or anywhere()
    end
    local function click(label) return user.sees(label) and user.click(label) end
    local function key() user.press(any(KEYS)) end
    local acts = { key, key, key,
      function() user.drag(entity(), anywhere(), "left", math.random(4) == 1 and key or nil) end,
      function() user.drag(anywhere(), anywhere()) end,
      function()
        user.click(entity())
        local handle = any(require("editor.level.handles").all())
        if handle then user.drag({ handle.x, handle.y }, entity()) end
      end,
      function() return click(any(PLACED)) or user.click(anywhere()) end,
      function() user.drag({ 60, math.random(92, 350) }, { 60, math.random(92, 350) }) end,
      function() click(any { "edit switch", "← Level", "← Level", "apply body",
        "remove body" }) end,
    }
    for _ = 1, 50 do
      any(acts)()
      if gui.in_popup() then user.press("return") end
      if gui.in_popup() then user.press("escape") end
      if state.view ~= "level" then user.press("ctrl+1") end
    end
    user.wait()
    local after, steps = view.text(), #history.done
    test.check(steps > 15 and after ~= before, steps .. " steps")
    while history.undo() do user.wait(0) end
    user.wait()
    test.equal(view.text(), before)
    for _ = 1, steps do history.redo() end
    user.wait()
    test.equal(view.text(), after)
  end })
