local HEX, TURTLE = { level = "levels/hex.json" }, { level = "levels/turtle.json" }

local function tap(t, ...)
  for _, action in ipairs { ... } do
    t:press(action)
    t:step(3)
  end
end

local function text(name) return weft.find(name).label.text end

local function clear_rocks(t)
  t:step()
  for _, rock in ipairs(weft.tagged("rock")) do rock:destroy() end
end

local function point_at(t, x, y) t:move_pointer(weft.world_to_screen(weft.point(x, y))) end

weft.scenario("the menu leads to each page, and back", function(t)
  t:step()
  tap(t, "jump")
  t:equal(weft.level(), HEX.level)
  tap(t, "pause", "down", "jump")
  t:equal(weft.level(), TURTLE.level)
  tap(t, "pause")
  t:equal(weft.level(), "levels/menu.json")
end)

weft.scenario("the pointer picks a cell at each level, in both orientations", HEX, function(t)
  t:step()
  point_at(t, 143, 0)
  t:step(2)
  t:equal({ text "coarse_cell", text "middle_cell", text "fine_cell" }, { "1, 0", "4, 0", "13, 0" })
  tap(t, "turn_grid")
  point_at(t, 0, 143)
  t:step(2)
  t:equal({ text "coarse_cell", text "middle_cell", text "fine_cell" }, { "0, 1", "0, 4", "0, 13" })
  point_at(t, -300, -250)
  t:step(2)
  t:equal(weft.find("middle").shape.visible, false)
end)

weft.scenario("the walker goes round a new rock to the clicked cell", HEX, function(t)
  clear_rocks(t)
  point_at(t, 66, 0)
  tap(t, "rock")
  local rock, walker = weft.tagged("rock")[1], weft.find("walker")
  t:near(rock.position, weft.point(66, 0))
  t:click(weft.world_to_screen(weft.point(135, 4)))
  t:wait_until(function()
    t:check(weft.distance(walker, rock) > 21)
    return text "status" == "Arrived."
  end)
  t:near(walker.position, weft.point(132, 0))
end)

weft.scenario("there is no way out of a ring of rocks, until one is taken", HEX, function(t)
  clear_rocks(t)
  for angle = 0, 300, 60 do weft.spawn("rock", { at = weft.direction(angle) * 33 }) end
  t:hold("right")
  t:step(35)
  t:release("right")
  tap(t, "walk")
  t:equal(text "status", "There is no way there.")
  point_at(t, -33, 0)
  tap(t, "rock")
  point_at(t, 99, 0)
  tap(t, "walk")
  t:wait_until(function() return text "status" == "Arrived." end)
end)

weft.scenario("a changed number is drawn at once, and a held key repeats", TURTLE, function(t)
  t:step()
  local line = weft.find("canvas").line
  t:equal(#line.points, 12 * 6)
  tap(t, "left")
  t:equal(#line.points, 11 * 6)
  t:hold("left")
  t:step(90)
  t:equal(weft.var("program"):match("[^\n]*"), "repeat 0 [")
end)

weft.scenario("a fault is shown until it is mended", TURTLE, function(t)
  t:step()
  tap(t, "up", "remove_line")
  t:equal(text "message", 'line 1, column 11: this "[" has no "]"')
  tap(t, "add_line", "previous_word", "previous_word", "previous_word")
  t:equal(text "message", "")
end)

weft.scenario("each example is drawn inside the window", TURTLE, function(t)
  t:step()
  for _ = 1, 4 do
    local before, canvas = weft.var("program"), weft.find("canvas")
    tap(t, "example")
    t:check(weft.var("program") ~= before and #canvas.line.points > 50)
    for _, point in ipairs(canvas.line.points) do
      local shown = weft.world_to_screen(canvas.position + weft.vector(point.x, point.y))
      t:check(shown.x > 360 and shown.x < 960 and shown.y > 0 and shown.y < 500)
    end
  end
end)

for _, page in ipairs { HEX, TURTLE } do
  weft.scenario("random input breaks nothing in " .. page.level, page, function(t)
    local actions = { "up", "down", "left", "right", "walk", "rock", "next_word", "previous_word",
      "add_line", "remove_line", "example" }
    for _ = 1, 200 do
      t:move_pointer(math.random(959), math.random(539))
      tap(t, actions[math.random(#actions)])
    end
    t:equal(weft.level(), page.level)
  end)
end

weft.scenario("a ware becomes a card, which sells for its price", { level = "levels/shop.json" },
  function(t)
    for _, ware in ipairs { "Herb", "Sword", "Gem", "Key" } do
      t:click(ware)
      t:step()
    end
    t:equal({ weft.count("card"), weft.find("purse").bar.text }, { 3, "22 gold" })
    local sword = weft.tagged("card")[2]
    t:drag(sword, weft.point(100, 500))
    t:step(20)
    t:near(sword.position, weft.point(480, 400))
    t:drag(sword, "tray")
    t:step()
    t:equal({ weft.count("card"), weft.var("gold"), sword:alive() }, { 2, 47, false })
  end)
