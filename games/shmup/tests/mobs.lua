local range = require "tests.support.range"

local function kill_all(t)
  for _, mob in ipairs(weft.tagged("mob")) do mob.health:damage(1000) end
  t:step(2)
end

range.scenario("a wave starts as the ship comes near, and flies past", function(t, ship)
  ship:untag("vulnerable")
  weft.spawn("dart_loop", { x = 1100, y = 100 })
  t:step(30)
  t:equal(weft.count("mob"), 0)
  t:hold("right")
  t:wait_until(function() return weft.count("mob") == 5 end, 150)
  t:release("right")
  t:wait_until(function() return weft.count("mob") == 0 end, 720)
  t:equal(weft.var("score"), 0)
end)

range.scenario("wiping out waves gives points, and every fourth a pod crate", function(t)
  for wave = 1, 4 do
    t:equal(weft.count("pickup"), 0)
    weft.spawn("wasp_zigzag", { x = 800, y = 0 })
    t:wait_until(function() return weft.count("mob") == 2 end, 60)
    kill_all(t)
    t:equal(weft.var("score"), wave * (2 * 200 + 500))
  end
  t:equal(weft.tagged("pickup")[1].template, "pod_crate")
end)

range.scenario("a dying mob drops its loot, and fires no more", function(t)
  weft.set_var("drop_chance", 1)
  for kind, loot in pairs { wasp = "slug", warden = "repair", turret = "bomb", gunboat = "bomb" } do
    range.target(kind, 500)
    t:step(10)
    kill_all(t)
    t:equal(weft.count("enemy_shot"), 0)
    t:equal(weft.tagged("pickup")[1].template, loot .. "_crate")
    weft.tagged("pickup")[1]:destroy()
  end
end)

range.scenario("each mob fires its own pattern, and none from out of sight", function(t, ship)
  ship:untag("vulnerable")
  range.target("turret", 1100)
  for kind, shots in pairs { dart = 1, wasp = 3, warden = 6, turret = 2, gunboat = 3 } do
    local mob = range.target(kind, 600)
    t:wait_until(function() return weft.count("enemy_shot") > 0 end, 430)
    t:step(30)
    t:equal(weft.count("enemy_shot"), shots, kind)
    mob:destroy()
    for _, shot in ipairs(weft.tagged("enemy_shot")) do shot:destroy() end
  end
end)

range.scenario("the fortress is by turns a ground target and a shielded one", function(t, ship)
  ship:untag("vulnerable")
  weft.set_var("pace", 6)
  local fortress = weft.spawn("fortress", { x = 600, y = 0 })
  t:wait_until(function() return fortress:has_tag("shielded") end, 70)
  t:check(not fortress:has_tag("ground") and fortress:resolve("shield")[1].sprite.visible)
  t:wait_until(function() return fortress:has_tag("ground") end, 70)
  t:check(not fortress:has_tag("shielded") and not fortress:resolve("shield")[1].sprite.visible)
end)
