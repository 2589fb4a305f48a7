local function refuses(t, text, action, ...)
  local succeeded, message = pcall(action, ...)
  t:check(not succeeded and message:find(text, 1, true), tostring(message))
end

weft.scenario("fields and components", function(t)
  local box = weft.find("box")
  t:equal({ box.x, box.name, box.template, box.sprite.layer }, { 10, "box", "crate", 2 })
  t:equal({ tostring(box), tostring(box.sprite) }, { "box", "box.sprite" })
  t:equal({ box.body, box.nothing, box[1] }, {})
  box.angle, box.sprite.visible = 90, false
  t:equal(box:resolve("lid")[1].position.x, 18)
  t:equal(box:get("sprite.visible"), false)
  t:equal(box.health:damage(2), 3)
  box:add("body", { shape = "polygon", points = { { 0, 0 }, { 9, 0 }, { 0, 9 } } })
  t:equal(#box.body.points, 3)
  t:check(box:remove("body") and not box:has("body"))
  box:set { sprite = { image = "open.png" }, transform = { x = 1 } }
  t:equal(box:set { transform = { x = 2 }, body = { mass = 1 } }, false)
  t:equal({ box.sprite.image, box.x }, { "open.png", 1 })
end)

weft.scenario("variables are fields", function(t)
  local crate = weft.spawn("crate", { values = { weight = 4 } })
  crate.weight = crate.weight + 1
  crate:send("weigh")
  t:step()
  t:logged("5")
  refuses(t, "wieght", weft.spawn, "crate", { values = { wieght = 1 } })
  t:equal(weft.count("crate"), 2)
end)

weft.scenario("spawning, links and tags", function(t)
  local box, wall = weft.find("box"), weft.find("wall")
  local crate = weft.spawn("crate", {
    name = "new", at = wall, y = 0, parent = box, tags = { "fresh" },
    links = { both = { box, wall } }, components = { health = { current = 50 } },
  })
  t:equal({ crate.x, crate.y, crate.health.max, crate.parent }, { 90, -20, 50, box })
  t:equal(weft.tagged("fresh"), { weft.find("new") })
  t:equal(crate:links(), { box, wall })
  box:set_link("near", nil)
  t:equal(box:link("near"), nil)
  crate.parent = nil
  t:equal({ crate.x, #crate:clone():children(), weft.count("crate") }, { 100, 1, 3 })
end)

weft.scenario("a stale entity is harmless", function(t)
  local box = weft.find("box")
  local sprite, health = box.sprite, box.health
  box:destroy()
  t:equal({ box:alive(), box.x, weft.count("crate") }, { false, 10, 0 })
  t:step()
  local fresh = weft.spawn("crate")
  box.x, box.enabled, box.weight, sprite.layer = 5, false, 2, 7
  box:add("sprite")
  box:send("weigh")
  health:damage(1)
  t:equal({ box.x, sprite.layer, box.name, box.sprite, (box:clone()) }, { 0, 0 })
  t:equal({ fresh.x, fresh.enabled, fresh.sprite.layer, fresh.health.current }, { 0, true, 2, 5 })
end)

weft.scenario("motions and queries", function(t)
  local box, wall = weft.find("box"), weft.find("wall")
  local hit, point = weft.raycast(box, { 200, 20 })
  t:equal(hit, wall)
  t:near(point.x, 90)
  t:equal(weft.overlapping({ 80, 20 }, 15), { wall })
  weft.set_gravity { 0, 9 }
  t:equal(weft.gravity().y, 9)
  local kept
  do
    local motion <close> = box.transform:move_to({ 500, 20 }, 1)
    t:step()
    t:equal(motion:status(), "running")
    kept = motion
  end
  t:equal(kept:status(), "stopped")
end)

weft.scenario("input", function(t)
  t:hold("left")
  t:step()
  t:equal({ weft.held("left"), weft.pressed("left"), weft.released("left") }, { true, true, false })
  t:equal(weft.axis("x"), -1)
  refuses(t, 'did you mean "left"', weft.held, "lfet")
end)

weft.scenario("bad arguments are errors", function(t)
  local box = weft.find("box")
  refuses(t, "finite", function() box.x = 0 / 0 end)
  refuses(t, "must be from", function() box.position = { 1e300, 0 } end)
  refuses(t, "not nil", function() box.x = nil end)
  refuses(t, "read-only", function() box.name = "other" end)
  refuses(t, "cycle", function() box.parent = box:children()[1] end)
  refuses(t, 'did you mean "layer"', function() return box.sprite.lyaer end)
  refuses(t, "colon", box.health.heal, box.sprite, 1)
  refuses(t, "colon", box.destroy)
  refuses(t, "needs its argument", box.transform.move_to, box.transform)
  refuses(t, 'did you mean "sprite"', box.add, box, "sprit")
  refuses(t, "transform", box.remove, box, "transform")
  refuses(t, "must be names", box.set, box, { 1 })
  refuses(t, 'did you mean "crate"', weft.spawn, "carte")
  refuses(t, 'did you mean "angle"', weft.spawn, nil, { angel = 1 })
  refuses(t, "already named", weft.spawn, nil, { name = "box" })
  refuses(t, "finite", weft.spawn, nil, { x = math.huge })
  refuses(t, "array of strings", weft.spawn, nil, { tags = { {} } })
  refuses(t, "finite", weft.raycast, box, { math.huge, 0 })
  t:equal(weft.count(), 3)
end)
