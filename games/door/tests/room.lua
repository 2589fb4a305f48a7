local OFF, ON = "pictures/switch_off.png", "pictures/switch_on.png"
local ROOM = { level = "levels/room.json" }

-- Walks the player left or right, as far as `x`.
local function walk(t, x)
  local player = weft.find("player")
  local action, sign = x > player.x and "right" or "left", x > player.x and 1 or -1
  t:hold(action)
  t:wait_until(function() return (player.x - x) * sign >= 0 end, 300)
  t:release(action)
  t:step()
end

local function use(t, ticks)
  t:press("use")
  t:step(ticks)
end

local function nothing_happened(t)
  local switch = weft.find("switch")
  t:equal(weft.find("door").y, 144)
  t:equal({ switch.enabled, switch.sprite.image }, { true, OFF })
  t:equal(t:sounds(), {})
end

weft.scenario("the door slides to its waypoint, with a sound at each end", ROOM, function(t)
  local door, waypoint = weft.find("door"), weft.find("waypoint")
  walk(t, 208)
  nothing_happened(t)
  use(t, 24)
  t:near(door.y, 112) -- Half way.
  t:equal(t:sounds(), { "sounds/slide.wav" })
  t:step(24)
  t:equal(door.position, waypoint.position)
  t:equal(t:sounds(), { "sounds/slide.wav", "sounds/thud.wav" })
end)

weft.scenario("the switch is disabled, and swaps its picture", ROOM, function(t)
  local switch = weft.find("switch")
  walk(t, 208)
  use(t, 1)
  t:equal({ switch.enabled, switch.sprite.image }, { false, ON })
end)

weft.scenario("use does nothing before the zone", ROOM, function(t)
  use(t, 1)
  walk(t, 208)
  t:step(60)
  nothing_happened(t)
end)

weft.scenario("use does nothing after leaving the zone, until the player is back", ROOM, function(t)
  walk(t, 208)
  walk(t, 100)
  use(t, 60)
  nothing_happened(t)
  walk(t, 208)
  use(t, 60)
  t:equal(t:sounds(), { "sounds/slide.wav", "sounds/thud.wav" })
end)

weft.scenario("a second use does nothing", ROOM, function(t)
  walk(t, 208)
  use(t, 10)
  use(t, 60) -- While the door slides.
  use(t, 60)
  walk(t, 100)
  walk(t, 208)
  use(t, 60)
  t:equal(weft.find("door").position, weft.find("waypoint").position)
  t:equal(weft.find("switch").sprite.image, ON)
  t:equal(t:sounds(), { "sounds/slide.wav", "sounds/thud.wav" })
end)

weft.scenario("the door stops the player until it is open", ROOM, function(t)
  local player = weft.find("player")
  t:hold("right")
  t:step(200)
  t:near(player.x, 316, 0.5)
  t:release("right")
  walk(t, 208)
  use(t, 60)
  walk(t, 400)
  t:near(player.y, 144, 1)
end)

weft.scenario("the demo plays to its end", { level = "levels/demo.json" }, function(t)
  t:step(600)
  t:logged("stops the player at x = 316")
  t:logged("The end.")
  t:near(weft.find("player").position, weft.find("goal").position, 0.5)
  t:equal(t:sounds(), { "sounds/slide.wav", "sounds/thud.wav" })
end)
