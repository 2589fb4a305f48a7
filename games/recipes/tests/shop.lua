local LEVEL = { level = "levels/shop.json" }

local function click(t, ...)
  for _, text in ipairs { ... } do
    t:step(2)
    t:click(text)
  end
  t:step(2)
end

weft.scenario("shop: it has a row for each of the table's, in order", LEVEL, function(t)
  t:step(2)
  local titles = {}
  for index, row in ipairs(weft.find("shelves"):children()) do
    titles[index] = row:resolve("title")[1].label.text
  end
  t:equal(titles, { "Herb", "Torch", "Rope", "Healing potion", "Short sword" })
end)

weft.scenario("shop: what is bought is paid for, and goes in the bag", LEVEL, function(t)
  click(t, "Buy for 14", "Buy for 4", "Buy for 4")
  t:equal({ weft.var("gold"), weft.var("bag") }, { 78, { rope = 1, herb = 2 } })
  t:equal(weft.find("contents").label.text, "In the bag: rope, herb")
end)

weft.scenario("shop: the last coin can be spent, and no more", LEVEL, function(t)
  click(t, "Buy for 80", "Buy for 30", "Buy for 10", "Buy for 10", "Buy for 4")
  t:equal({ weft.var("gold"), weft.var("bag") }, { 0, { sword = 1, torch = 2 } })
end)

weft.scenario("shop: it buys back for half, and only what the bag has", LEVEL, function(t)
  click(t, "Buy for 30", "Buy for 30", "Sell for 15")
  t:equal({ weft.var("gold"), weft.var("bag") }, { 55, { potion = 1 } })
  t:click("Sell for 15") -- Twice in one tick, before the button has gone.
  t:click("Sell for 15")
  t:step(2)
  t:equal({ weft.var("gold"), weft.var("bag") }, { 70, {} })
  for _, row in ipairs(weft.find("shelves"):children()) do
    t:check(not row:resolve("sell")[1].button.visible)
  end
end)
