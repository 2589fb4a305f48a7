local bot = require "tests.support.bot"

local VILLAGE = { level = "levels/village.json" }

local function click(t, ...)
  for _, spot in ipairs { ... } do
    t:click(spot)
    t:step(3)
  end
end

local function tap(t, ...)
  for _, action in ipairs { ... } do
    t:press(action)
    t:step(3)
  end
end

weft.scenario("the bag shows what is carried, and bread is eaten only when hurt", VILLAGE,
  function(t)
    bot.begin(t, "hermit", { staff = 1, bread = 2 })
    tap(t, "bag", "right")
    t:equal(weft.find("name").label.text, "Wick staff")
    tap(t, "left")
    t:equal(weft.find("name").label.text, "Bread")
    tap(t, "use")
    t:played("deny.wav")
    click(t, "Back")
    weft.find("hero").health.current = 1
    tap(t, "bag", "use")
    t:equal({ bot.top(), weft.find("hero").health.current }, { "village", 3 })
    t:equal(weft.var("bag").bread, 1)
    tap(t, "bag", "bag")
    t:equal(bot.top(), "village")
  end)

weft.scenario("the shop sells by its table", { level = "levels/shop.json" }, function(t)
  weft.set_var("coins", 32)
  bot.begin(t, "hermit")
  bot.meet(t, "trader", "Show me your wares")
  click(t, "Quick boots: 15 coins", "Quick boots: sold out", "Iron staff: 25 coins")
  t:equal({ weft.var("coins"), weft.var("bag") }, { 17, { bread = 1, staff = 1, boots = 1 } })
  tap(t, "pause")
  bot.listen(t)
  t:equal(weft.find("hero").mover.speed, 96)
end)

weft.scenario("a game that is saved in a talk continues there", VILLAGE, function(t)
  bot.begin(t, "hermit")
  weft.find("hero").position = weft.find("child").position + weft.vector(0, 16)
  t:step(2)
  tap(t, "use", "use", "use", "pause")
  click(t, "Save", "Resume", "I am busy, Pip")
  bot.listen(t)
  tap(t, "pause")
  click(t, "Load")
  t:equal(bot.top(), "talk")
  tap(t, "pause")
  click(t, "Back to the title", "Continue")
  bot.listen(t, "I will find him")
  t:equal(weft.var("bag").bell, 1)
end)

weft.scenario("a key is rebound, and the prompts follow it and the device", VILLAGE, function(t)
  bot.begin(t, "hermit")
  tap(t, "pause")
  click(t, "Options", "Strike: Space")
  t:equal(weft.find("bind_attack").button.text, "Strike: press a key…")
  t:strike("key:i")
  t:step(2)
  tap(t, "pause", "pause")
  t:equal(weft.find("help").label.text, "I: Strike    Space: Bag")
  t:strike("pad:x")
  t:step(2)
  t:played("swing.wav")
  t:equal(weft.find("help").label.text, "X: Strike    Y: Bag")
  t:strike("key:escape")
  t:step(2)
  click(t, "Options", "Reset the keys", "Strike: Space")
end)

weft.scenario("the options set the volumes, the text's speed and French", function(t)
  t:step()
  click(t, "Options", "language")
  for name, value in pairs { music = 0.2, sounds = 0.5, speed = 120 } do t:slide(name, value) end
  click(t, "Retour", "Nouvelle partie")
  t:equal({ weft.volume("music"), weft.volume("sound"), weft.var("text_speed") }, { 0.2, 0.5, 120 })
  bot.await_talk(t)
  t:said("Maintenant, elle est à moi")
end)

weft.scenario("Quit quits", function(t)
  t:step()
  click(t, "Quit")
  t:equal(t:tick(), 2)
end)
