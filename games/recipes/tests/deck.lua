local LEVEL = { level = "levels/deck.json" }

-- Presses the button, and gives the faces on the table once the last card is down.
local function deal(t)
  t:click("deal")
  t:step(90)
  local faces = {}
  for place, card in ipairs(weft.tagged("card")) do
    t:near(card.position, weft.point(90 + 130 * place, 320))
    faces[place] = card.label.text
  end
  return faces
end

weft.scenario("deck: five cards come off the top of a shuffled deck", LEVEL, function(t)
  local sorted = weft.var("deck")
  t:step()
  local shuffled = weft.var("deck")
  t:check(table.concat(shuffled) ~= table.concat(sorted), "the deck is still in order")
  t:equal(deal(t), { table.unpack(shuffled, 1, 5) })
  t:equal(weft.find("pile").label.text, "47")
end)

weft.scenario("deck: each card waits for the last, however eager the player", LEVEL, function(t)
  t:step()
  t:click("deal")
  t:step(8)
  for cards = 1, 5 do
    t:equal(weft.count("card"), cards)
    if cards < 5 then t:click("deal") end
    t:step(15)
  end
  t:step(60)
  t:equal(#weft.var("deck"), 47)
end)

weft.scenario("deck: it runs out after each card has come once", LEVEL, function(t)
  local sorted, dealt = weft.var("deck"), {}
  t:step()
  for round = 1, 11 do
    local faces = deal(t)
    t:equal(#faces, round < 11 and 5 or 2)
    table.move(faces, 1, #faces, #dealt + 1, dealt)
  end
  table.sort(sorted)
  table.sort(dealt)
  t:equal(dealt, sorted)
  t:click("New deck")
  t:step(3)
  t:equal({ #weft.var("deck"), weft.count("card") }, { 52, 0 })
end)
