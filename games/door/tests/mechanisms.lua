local bot = require "tests.support.bot"

local CELLAR = { level = "levels/cellar.json" }
local RAMPARTS = { level = "levels/ramparts.json" }
local FURNACE = { level = "levels/furnace.json" }
local find = weft.find

local function put_player(t, x, y)
  t:step()
  find("player").transform:teleport(weft.point(x, y))
  t:step()
  return find("player")
end

for _, options in ipairs { CELLAR, FURNACE } do
  weft.scenario("only the crate keeps the gate open in " .. options.level, options, function(t)
    local plate, gate, crate = find("vault_plate"), find("vault_gate"), find("vault_crate")
    local shut, open = gate.y, find("vault_raised").y
    local player = put_player(t, plate.x, plate.y - 12)
    t:step(40)
    t:equal({ gate.y, plate.sprite.frame }, { open, 1 })
    bot.jump(t, gate.x - 50)
    t:hold("right")
    t:step(60)
    t:equal({ gate.y, plate.sprite.frame }, { shut, 0 })
    t:near(player.x, gate.x - 20, 0.5)
    put_player(t, crate.x - 40, crate.y - 1)
    t:step(120)
    put_player(t, gate.x - 50, crate.y - 1)
    t:step(40)
    t:equal(gate.y, open)
    t:check(player.x > gate.x + 20, "the player is through")
  end)
end

weft.scenario("a crate that is pushed on to the spikes comes back", CELLAR, function(t)
  local crate = find("vault_crate")
  local home = crate.position
  put_player(t, home.x + 40, -16)
  bot.run(t, 680)
  t:step(120)
  t:played("stomp.wav")
  t:near(crate.position, home, 0.5)
  t:equal({ crate.health.current, weft.var("lives") }, { 1, 5 })
end)

weft.scenario("a lift waits for its switch, and then goes round its stops", FURNACE, function(t)
  put_player(t, 880, -16)
  t:step(120)
  t:equal(find("ferry").position, find("ferry_stop1").position)
  bot.pull(t, "lift_switch")
  for _, stop in ipairs { 2, 3, 1, 2 } do bot.await_lift(t, "ferry", "ferry_stop" .. stop) end
  t:equal(weft.var("lives"), 5) -- No shot reaches one who waits here.
end)

weft.scenario("a seesaw tips off one who lingers, and comes level again", FURNACE, function(t)
  local player = put_player(t, 390, -16)
  local plank = t:wait_until(function() return player.character.ground end)
  t:wait_until(function() return plank.angle > 30 end, 120)
  t:wait_until(function() return weft.var("lives") == 4 end, 120)
  t:step(300)
  t:near(plank.angle, 0, 3)
end)

weft.scenario("the bridge swings under a landing, and settles", RAMPARTS, function(t)
  local player = put_player(t, 530, 200)
  local plank = t:wait_until(function() return player.character.ground end)
  t:wait_until(function() return math.abs(plank.body.vy) > 20 end, 10)
  t:step(600)
  t:near(plank.body.vy, 0, 5)
  t:check(player.character.grounded, "it holds")
  t:near(player.x, 530, 2)
end)

weft.scenario("a turret's shot flies level, and costs a life", RAMPARTS, function(t)
  local function shot()
    for _, threat in ipairs(weft.tagged("threat")) do
      if not threat:has_tag("sentry") then return threat end
    end
  end
  t:step(240)
  t:equal(shot(), nil, "it holds its fire while the player is far off")
  put_player(t, 2100, 272)
  local flying = t:wait_until(shot)
  local from = flying.position
  t:step(30)
  t:near(flying.position, from + weft.vector(-47.5, 0))
  t:wait_until(function() return weft.var("lives") == 4 end, 60)
  t:check(not flying:alive(), "the shot is spent")
end)

weft.scenario("a sentry patrols, and fires only at a player ahead of it", CELLAR, function(t)
  local sentry = find("sentry")
  t:wait_until(function() return sentry.x < 1241 end)
  t:wait_until(function() return sentry.x > 1260 end)
  put_player(t, 1140, -16)
  t:wait_until(function() return sentry.x > 1351 end)
  t:not_played("shot.wav")
  t:wait_until(function() return weft.var("lives") == 4 end, 240)
  t:played("shot.wav")
end)

weft.scenario("a sentry hurts from the side, and is beaten from above", CELLAR, function(t)
  local sentry = find("sentry")
  put_player(t, sentry.x - 30, -16)
  t:step(90)
  t:equal({ weft.var("lives"), sentry:alive() }, { 4, true })
  local player = put_player(t, sentry.x, -50)
  t:wait_until(function() return not sentry:alive() end, 30)
  t:check(player.body.vy < 0, "the player bounces")
  t:equal(weft.var("lives"), 4)
end)

weft.scenario("a fall costs a life, and leads back to the last checkpoint", RAMPARTS, function(t)
  local player = put_player(t, 320, 300)
  t:step(120)
  t:near(player.position, weft.point(96, 304), 0.5)
  put_player(t, 400, 272)
  bot.run(t, 450)
  t:played("flag.wav")
  put_player(t, 320, 300)
  t:step(120)
  t:near(player.position, weft.point(432, 272), 0.5)
  t:equal({ weft.var("lives"), player.enabled, player.sprite.visible }, { 3, true, true })
end)

weft.scenario("every tenth gem gives a life, and the levels hold 34", CELLAR, function(t)
  local total = 0
  for _, next_level in ipairs { "ramparts", "furnace", "victory" } do
    total = total + weft.count("gem")
    for _, gem in ipairs(weft.tagged("gem")) do put_player(t, gem.x, gem.y) end
    t:equal({ weft.var("gems"), weft.var("lives") }, { total, 5 + total // 10 })
    put_player(t, find("exit").x, find("exit").y)
    bot.await_screen(t, next_level)
  end
  t:equal(find("result").label.text, "34 of 34 gems, and ♥ 8")
end)
