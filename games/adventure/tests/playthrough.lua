local bot = require "tests.support.bot"

local function buy(t, ...)
  bot.go(t, "shop")
  bot.use(t, "trader", "Show me your wares")
  for _, id in ipairs { ... } do
    for _, ware in ipairs(weft.find("shelf"):children()) do
      if ware.key == id then t:click(ware) end
    end
    t:step(2)
  end
  t:click("Back")
  bot.await_talk(t)
  bot.go(t, "village")
end

local function pick_glowcaps(t)
  for _, entity in ipairs(weft.tagged()) do
    if entity.template == "mushroom" then
      bot.walk(t, entity)
      bot.listen(t)
    end
  end
end

weft.scenario("the game is won from the title, with both errands", function(t)
  t:step()
  t:click("New game")
  bot.await_talk(t)
  bot.await_talk(t)
  t:equal(weft.var("task"), "hermit")
  bot.use(t, "child", "I will find him")
  bot.use(t, "beach_chest")
  bot.use(t, "fisher", "Here, it is yours")

  bot.go(t, "forest")
  bot.go(t, "glade")
  bot.use(t, "hermit", "Orla sent me")
  bot.go(t, "forest")
  pick_glowcaps(t)
  bot.use(t, "forest_chest")
  bot.use(t, "cat")
  t:said("Biscuit is off home")
  bot.go(t, "glade")
  bot.use(t, "hermit")
  t:said("Cave key")

  bot.go(t, "forest")
  bot.go(t, "village")
  bot.use(t, "child")
  t:equal(weft.find("hero").health.current, 8)
  buy(t, "iron_staff", "tonic", "bread")
  t:equal(weft.var("bag").iron_staff, 1)

  bot.go(t, "forest")
  bot.use(t, "cave_gate")
  bot.go(t, "cave")
  bot.use(t, "cave_chest")
  for number = 1, 3 do bot.use(t, "brazier_" .. number) end
  t:wait_until(function() return weft.var("task") == "queen" end)
  bot.go(t, "lair")
  bot.walk(t, weft.find("arena"))
  bot.listen(t)
  bot.fight_queen(t)
  bot.await_talk(t, "Share it with us")

  t:wait_until(function() return bot.room() == "village" end)
  bot.use(t, "keeper")
  bot.await_talk(t)
  t:said("sat by the lamp, and waved")
  t:click("Back to the title")
  t:step(2)
  t:equal({ bot.room(), weft.var("task") }, { "title", "wake" })
end)
