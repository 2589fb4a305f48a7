local range = require "tests.support.range"

local WEAPONS = { fire = "wasp", bomb = "turret", beam = "warden" }

for action, prey in pairs(WEAPONS) do
  range.scenario(action .. " is far better against a " .. prey, function(t)
    weft.set_var("pod_damage", 0)
    weft.set_var("enemy_shot_speed", 0)
    local taken = {}
    for _, kind in pairs(WEAPONS) do
      local mob = range.target(kind, 360)
      mob:set { health = { max = 1000, current = 1000 } }
      t:press(action)
      t:step(50)
      taken[kind] = 1000 - mob.health.current
      mob:destroy()
    end
    for kind, amount in pairs(taken) do
      if kind ~= prey then t:check(amount > 0 and taken[prey] > 5 * amount, kind) end
    end
    t:played("glance.wav")
  end)
end

range.scenario("a slug stops at the first of two enemies, and the beam does not", function(t)
  weft.set_var("pod_damage", 0)
  local first, second = range.target("wasp", 300), range.target("wasp", 300)
  t:press("fire")
  t:step(20)
  t:equal(first.health.current + second.health.current, 80)
  local near, far = range.target("warden", 400), range.target("warden", 600)
  t:press("beam")
  t:step(10)
  t:equal({ near.health.current, far.health.current }, { 68, 68 })
end)

range.scenario("bombs reload, run out, and come in crates", function(t, ship)
  local bay = range.part("bay")
  bay.reserve = 2
  t:hold("bomb")
  t:wait_until(function() return bay.clip == 0 end, 100)
  t:not_played("reload.wav")
  t:wait_until(function() return bay.clip == 2 end, 100)
  t:equal(bay.reserve, 0)
  t:step(90)
  t:played("empty.wav")
  t:release("bomb")
  weft.spawn("bomb_crate", { x = ship.x + 100, y = 0 })
  t:wait_until(function() return bay.clip == 4 end, 150)
  t:equal(bay.reserve, 4)
end)

range.scenario("reloading early loses no slugs", function(t, ship)
  local driver = range.part("driver")
  t:press("fire")
  t:step(10)
  t:press("reload")
  t:step(65)
  t:equal({ driver.clip, driver.reserve }, { 30, 149 })
  weft.spawn("slug_crate", { at = ship })
  t:step(3)
  t:equal(driver.reserve, 209)
end)

range.scenario("the beam drains, goes out, and recharges", function(t)
  local beam = range.part("beam")
  t:hold("beam")
  t:step(60)
  t:check(beam.line.visible)
  t:near(beam.energy, 64, 2)
  t:wait_until(function() return not beam.line.visible end, 130)
  t:release("beam")
  t:step(60)
  t:near(beam.energy, 22, 2)
end)

range.scenario("the roll passes through a shot, and then has to rest", function(t, ship)
  t:press("roll")
  range.shoot_at(ship)
  t:step(45)
  t:equal(ship.health.current, 10)
  t:press("roll")
  range.shoot_at(ship)
  t:step(10)
  t:equal(ship.health.current, 9)
  t:wait_until(function() return ship.can_roll end, 40)
  weft.spawn("repair_crate", { at = ship })
  t:step(3)
  t:equal(ship.health.current, 10)
end)

range.scenario("each crate upgrades the pod", function(t, ship)
  local pod = range.part("orbit"):resolve("pod")[1]
  local function upgrade()
    weft.spawn("pod_crate", { at = ship })
    t:step(3)
  end
  local function shots_in_two_seconds()
    local seen, count = {}, 0
    t:hold("beam")
    for _ = 1, 20 do
      t:step(6)
      for _, entity in ipairs(weft.tagged()) do
        if entity.template == "pod_shot" and not seen[entity] then
          seen[entity], count = true, count + 1
        end
      end
    end
    t:release("beam")
    t:step(40)
    return count
  end
  t:equal(shots_in_two_seconds(), 4)
  upgrade()
  t:equal(shots_in_two_seconds(), 8)

  local dart = range.target("dart", 120, 200)
  t:step(60)
  t:equal(dart.health.current, 15)
  upgrade()
  t:wait_until(function() return not dart:alive() end, 120)

  local function stops_a_shot()
    local shot = weft.spawn("enemy_shot", { at = pod })
    t:step(2)
    return not shot:alive()
  end
  t:check(not stops_a_shot())
  upgrade()
  t:check(stops_a_shot())
  upgrade()
  t:step(40)
  t:equal(shots_in_two_seconds(), 24)

  local score = weft.var("score")
  upgrade()
  t:equal({ weft.var("pod_level"), weft.var("score") }, { 4, score + 1000 })
end)
