local LEVEL = { level = "levels/waves.json" }

local function banner() return weft.find("banner").label.text end

weft.scenario("waves: each comes as its row says, once the last is beaten", LEVEL, function(t)
  for _, row in ipairs(weft.var("waves")) do
    t:wait_until(function() return weft.count("pest") == row.count end)
    t:step(60)
    t:equal(banner(), ("%s (%d)"):format(row.title, row.count))
    t:equal(weft.count("pest"), row.count)
    local leader = weft.tagged("pest")[1]
    local from = leader.position
    t:step(6)
    t:near(weft.distance(leader, from), row.speed / 10, 0.1)
    for _, pest in ipairs(weft.tagged("pest")) do
      t:equal(pest.template, row.enemy)
      pest:destroy()
    end
  end
  t:step(2)
  t:equal(banner(), "The cake is safe!")
end)

weft.scenario("waves: a player who treads on them all saves the cake", LEVEL, function(t)
  local player, cake = weft.find("player"), weft.find("cake")
  t:wait_until(function()
    local way = weft.normalize((weft.nearest(cake, "pest") or player).position - player.position)
    t:axis("x", way.x)
    t:axis("y", way.y)
    return weft.var("won")
  end, 3600)
  t:equal(cake.health.current, 3)
end)

weft.scenario("waves: no more come once the cake is eaten", LEVEL, function(t)
  t:hold("down")
  t:wait_until(function() return banner() == "The cake is eaten." end, 1200)
  t:step(300)
  t:ran("release", { entity = "nest", script = "waves", times = 1 })
  t:equal(banner(), "The cake is eaten.")
end)
