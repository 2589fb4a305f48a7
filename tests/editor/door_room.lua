-- Someone who cannot program builds the door room. Nothing here changes a document but the mouse
-- and the keyboard.
local editor = require "support.editor"
local system = require "support.system"
local test = require "support.test"
local view = require "support.level_view"
local weft = require "support.weft"

local at = view.at

local DOOR = system.tests .. "/../games/door/"

local ASSETS = {}
for path in ([[pictures/door.png pictures/floor.png pictures/hero.png pictures/switch_off.png
  pictures/switch_on.png sounds/slide.wav sounds/thud.wav]]):gmatch("%S+") do
  ASSETS[path] = system.read(DOOR .. path)
end

local function choose(user, label, option)
  user.click(view.find(user, label))
  user.click(option)
end

local function place_picture(user, name, x, y)
  user.fill("find a kind", name)
  user.click("picture " .. name .. ".png")
  user.click(at(x, y))
end

local function lay_out(user)
  user.hold("shift", true)
  user.click("kind Solid")
  for _, wall in ipairs { { 0, 160, 480, 288 }, { 0, 32, 32, 160 }, { 448, 32, 480, 160 } } do
    user.drag(at(wall[1], wall[2]), at(wall[3], wall[4]))
  end
  user.hold("shift", false)
  user.press("escape")
  user.press("home")
  view.place(user, "kind Character", 80, 144)
  view.place(user, "kind Waypoint", 336, 80)
  view.place(user, "kind Zone", 208, 112)
  user.drag(view.handle("resize 1 1"), at(248, 160))
  view.fill(user, "trigger.tag", "player")
  choose(user, "trigger.mode", "occupied")

  place_picture(user, "door", 336, 144)
  view.link(user, "stop", 336, 80)
  view.add_component(user, "body")
  choose(user, "body.type", "kinematic")
  place_picture(user, "switch_off", 208, 112)
  view.fill(user, "name", "switch")
  view.link(user, "opens", 336, 144)
  user.drag("entity zone", "entity switch")
  user.click("entity zone")
  view.link(user, "tells", 208, 112)
  user.click("entity switch")
  user.press("ctrl+t")
  user.press("return")
end

local function script_the_switch(user, designer)
  user.press("ctrl+e")
  user.click { 600, 400 }
  user.press("space")
  local left = designer.choose("event")
  designer.pick("name", "deactivate")
  designer.add_after(left, "stop_script")
  designer.pick("script", "main")
  local last = designer.add("event", { 420, 150 })
  designer.pick("name", "activate")
  for _, name in ipairs { "wait_action", "disable", "change_settings" } do
    last = designer.add_after(last, name)
  end
  test.equal(user.sees("component body"), nil, "a component that the switch lacks")
  user.click("component sprite")
  designer.pick("image", "pictures/switch_on.png")
  designer.add_after(last, "activate")
  designer.pick("target", "opens")
end

local function script_the_door(user, designer)
  user.click("owner")
  user.type("door")
  user.press("return")
  user.click("New script")
  designer.pick("on", "activate")
  user.click("##retrigger")
  user.click("ignore")
  user.click("Add variable")
  user.type("speed")
  user.press("return")
  user.click("scope of speed")
  user.click("controller")
  user.fill("value of speed", "80")
  local slide = designer.add("move to", { 640, 200 })
  designer.pick("to", "stop")
  user.click("expression speed")
  designer.pick("speed", "speed")
  designer.add_after(slide, "play_sound", "began", 120)
  designer.pick("file", "sounds/slide.wav")
  designer.add_after(slide, "play_sound", nil, -120)
  designer.pick("file", "sounds/thud.wav")
end

editor.case("the door room is built from nothing, and passes the door game's scenarios", ASSETS, {
  function(user)
    local designer = require "support.designer"(user)
    user.press("ctrl+n")
    user.type("room")
    user.press("return")
    lay_out(user)
    script_the_switch(user, designer)
    script_the_door(user, designer)
    test.check(user.sees("No problems"), user.labels())
    user.press("ctrl+s")
  end,
}, function(folder)
  weft.check(folder):succeeds()
  local scenarios = system.read(DOOR .. "tests/room.lua")
  local of_the_room, count = scenarios:gsub('weft%.scenario%("the demo.*', ""):gsub(", ROOM,", "%0")
  system.write(folder .. "/tests/room.lua", of_the_room)
  weft.test(folder):succeeds():shows(count .. " passed, 0 failed")
end)
