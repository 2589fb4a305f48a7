local bot = require "tests.support.bot"

local FOREST, CAVE = { level = "levels/forest.json" }, { level = "levels/cave.json" }

local function first(template)
  for _, entity in ipairs(weft.tagged("foe")) do
    if entity.template == template then return entity end
  end
end

local function await_states(t, entity, ...)
  for _, state in ipairs { ... } do
    t:wait_until(function() return weft.state(entity) == state end)
  end
end

-- Nothing hurts a hero that has lost this tag.
local function watch_from(entity, x, y)
  local hero = weft.find("hero")
  hero:untag("hurtable")
  hero.position = entity.position + weft.vector(x, y)
end

weft.scenario("the gate and the cat each want something", FOREST, function(t)
  bot.begin(t, "hermit")
  bot.meet(t, "cave_gate")
  t:said("It is locked")
  bot.meet(t, "cat")
  t:said("where a dish might be")
end)

weft.scenario("a slime chases, tires, and reels from a blow", FOREST, function(t)
  bot.begin(t, "hermit")
  local slime = first("slime")
  watch_from(slime, 40, 0)
  await_states(t, slime, "chase", "rest", "chase")
  watch_from(slime, 0, 14)
  bot.strike(t, slime)
  t:equal({ slime.health.current, weft.state(slime) }, { 2, "reel" })
  await_states(t, slime, "chase")
end)

weft.scenario("a bat swoops, and sleeps again when it is left alone", CAVE, function(t)
  bot.begin(t, "braziers")
  local bat = first("bat")
  watch_from(bat, 0, 30)
  await_states(t, bat, "flutter", "swoop", "flutter")
  bot.meet(t, "inner_gate")
  t:said("It has no lock")
  await_states(t, bat, "sleep")
end)

weft.scenario("fainting costs half the coins, and leads home", FOREST, function(t)
  weft.set_var("coins", 9)
  bot.begin(t, "hermit")
  weft.find("hero").position = first("thorn").position + weft.vector(0, 30)
  t:wait_until(function() return bot.top() == "talk" end, 3600)
  bot.listen(t)
  t:step(2)
  local hero = weft.find("hero")
  t:equal({ bot.room(), weft.var("coins"), hero.health.current }, { "village", 4, 6 })
  t:near(hero.position, weft.find("start").position)
end)

weft.scenario("the queen is hit only when stunned, and may be left in the dark",
  { level = "levels/lair.json" }, function(t)
    bot.begin(t, "queen")
    local queen = weft.find("queen")
    watch_from(queen, 0, 20)
    bot.await_talk(t)
    bot.strike(t, queen)
    t:equal(queen.health.current, 40)
    await_states(t, queen, "charge", "dive", "stunned")
    bot.strike(t, queen)
    t:equal(queen.health.current, 39)
    queen.health:damage(19)
    await_states(t, queen, "summon", "hover")
    t:equal(weft.count("moth"), 3)
    queen.health:damage(20)
    bot.await_talk(t, "Stay in the dark, then")
    t:wait_until(function() return bot.room() == "village" end)
    weft.change_level("levels/lair.json")
    t:step(3)
    t:equal(weft.find("queen"), nil)
    weft.change_level("levels/ending.json")
    bot.await_talk(t)
    t:said("from the mouth of a cave")
  end)
