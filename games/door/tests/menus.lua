local bot = require "tests.support.bot"

local RAMPARTS = { level = "levels/ramparts.json" }

local function pause(t)
  t:press("pause")
  bot.await_screen(t, "pause")
end

local function lose(t)
  for _ = 1, 5 do
    bot.leap(t, 150, 230)
    bot.run(t, 320)
    t:wait_until(function() return weft.find("player").x < 100 or #weft.screens() > 1 end)
  end
  bot.await_screen(t, "game_over")
  t:played("lose.wav")
end

weft.scenario("the title's second button quits", function(t)
  t:step()
  bot.choose(t, 1)
  local last = t:tick()
  t:step(10)
  t:equal(t:tick(), last)
end)

weft.scenario("the pause menu stops the level, until its key or Resume", RAMPARTS, function(t)
  local sentry = weft.find("wall_sentry")
  for _, action in ipairs { "pause", "jump" } do
    t:step(10)
    pause(t)
    local x = sentry.x
    t:step(30)
    t:equal(sentry.x, x)
    t:press(action)
    t:step(10)
    t:equal(weft.screens(), { RAMPARTS.level })
    t:check(sentry.x < x, "the sentry walks on")
  end
  t:not_played("jump.wav")
end)

weft.scenario("restarting a level takes back its gems", RAMPARTS, function(t)
  bot.leap(t, 150, 240)
  t:equal(weft.find("gem_count").label.text, "Gems 1")
  pause(t)
  bot.choose(t, 1)
  t:equal({ weft.var("gems"), weft.count("gem"), weft.find("player").x }, { 0, 12, 96 })
  pause(t)
  bot.choose(t, 2)
  t:equal(weft.screens(), { "levels/title.json" })
end)

weft.scenario("five falls lose the game, and the level can be tried again", RAMPARTS, function(t)
  lose(t)
  t:equal(weft.find("life_count").label.text, "♥ 0")
  bot.choose(t, 0)
  t:equal({ weft.screens(), weft.var("lives") }, { { RAMPARTS.level }, 5 })
  lose(t)
  bot.choose(t, 1)
  t:equal({ weft.screens(), weft.var("lives") }, { { "levels/title.json" }, 5 })
end)

weft.scenario("Enter plays after the pointer has passed over the menu", function(t)
  t:step()
  t:move_pointer("Quit")
  t:step()
  t:move_pointer(10, 10)
  t:step()
  t:key("enter")
  t:step(2)
  t:equal(weft.screens(), { "levels/cellar.json" })
end)

weft.scenario("Continue goes on from a save made on a moving lift",
  { level = "levels/cellar.json" },
  function(t)
    local lift = weft.find("shaft_lift")
    weft.find("player").transform:teleport(weft.point(lift.x, lift.y - 24))
    t:wait_until(function() return lift.y < 110 end)
    pause(t)
    local lift_y, player_y = lift.y, weft.find("player").y
    t:click("save")
    bot.await_screen(t, "title")
    t:click("continue")
    t:wait_until(function() return weft.screens()[1] == "levels/cellar.json" end)
    t:wait_until(function() return #weft.screens() == 1 end)
    local player = weft.find("player")
    lift = weft.find("shaft_lift")
    t:equal({ lift.y, player.y }, { lift_y, player_y })
    t:step(20)
    t:check(lift.y < lift_y - 20, "the lift goes on up")
    t:near(player.y - lift.y, player_y - lift_y, 0.5)
  end)

weft.scenario("Continue is offered only with a save", function(t)
  t:step()
  t:equal(weft.find("continue").button.visible, false)
end)
