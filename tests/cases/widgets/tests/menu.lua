local function heard(t)
  t:step()
  return table.concat(t:log(), ", "):gsub(" ,", ","):gsub(" $", "") .. ""
end

local function press(t, ...)
  for _, action in ipairs { ... } do
    t:press(action)
    t:step(2)
  end
end

local function focus()
  for _, name in ipairs { "play", "pilot", "volume", "music", "credits", "leave" } do
    local it = weft.find(name)
    if (it.button or it.text_field or it.slider or it.checkbox).focused then return name end
  end
end

weft.scenario("a click hovers and activates, and fires no action", function(t)
  t:click("credits")
  t:equal(heard(t), "credits hover, credits activate")
  t:click(5, 6)
  t:equal(heard(t), "credits hover, credits activate, credits unhover, fire at (5, 6, 0)")
  t:equal(weft.pointer(), weft.point(5, 6))
end)

weft.scenario("a panel and a disabled button swallow clicks, and a label does not", function(t)
  t:click(285, 270)
  t:click("title")
  t:equal(heard(t), "")
  t:click("best")
  t:step()
  t:logged("fire at")
end)

weft.scenario("letting go elsewhere does not activate", function(t)
  t:drag("credits", "leave")
  t:step(2)
  t:not_logged("activate")
  t:check(weft.find("leave").button.hovered)
end)

weft.scenario("a check box toggles", function(t)
  t:click(weft.find("music"))
  t:click("Music")
  t:equal(heard(t), "music hover, music change false, music change true")
end)

weft.scenario("a slider follows a drag past its end, in steps", function(t)
  t:click(330, 356)
  t:slide("volume", 0.31)
  t:step()
  t:equal(weft.find("volume").slider.value, 0.3)
  t:hold_pointer()
  t:step()
  t:move_pointer(2000, 0)
  t:equal(heard(t), "volume hover, volume change 0.3, volume change 1")
  weft.find("volume").slider.value = -4
  t:equal(weft.find("volume").slider.value, 0)
end)

weft.scenario("a text field edits by characters, up to its length", function(t)
  local field = weft.find("pilot").text_field
  t:type("lost")
  t:click("pilot")
  t:type("Zoë€")
  for _, key in ipairs { "left", "backspace", "home", "delete" } do t:key(key) end
  t:type("J")
  t:step()
  t:equal(field.text, "Jo€")
  t:key("end")
  t:type("123456789")
  t:key("enter")
  t:step()
  t:logged("pilot activate Jo€12345")
  field.text = "é"
  t:type("!")
  t:step()
  t:equal(field.text, "é!")
end)

weft.scenario("directions skip what is hidden or disabled, and wrap", function(t)
  local path = {}
  for action in ("down down down down down right right down up left"):gmatch("%a+") do
    press(t, action)
    path[#path + 1] = focus()
  end
  t:equal(table.concat(path, " "),
    "play pilot volume music credits leave leave play credits credits")
end)

weft.scenario("the focus counts as hover, and Tab goes round", function(t)
  t:key("tab")
  t:key("shift_tab")
  t:key("enter")
  t:equal(heard(t), "play hover, play unhover, leave hover, leave activate")
  weft.find("leave").enabled = false
  t:step()
  t:logged("leave unhover")
end)

weft.scenario("a held direction repeats", function(t)
  local slider = weft.find("volume").slider
  slider.focused = true
  t:hold("left")
  t:step(24)
  t:equal(slider.value, 0.6)
  t:step(6)
  t:equal(slider.value, 0.4)
end)

weft.scenario("a gamepad spells a name", function(t)
  press(t, "down", "down", "jump", "down", "right", "right", "left", "up", "jump", "down")
  t:logged("pilot activate B ")
  t:equal(focus(), "volume")
end)

weft.scenario("a bound label follows its expression", function(t)
  t:equal(weft.find("best").label.text, "Best: 1200")
  weft.set_var("score", 7)
  t:step()
  t:equal(weft.find("best").label.text, "Best: 7")
end)

weft.scenario("tweakables reach the level beneath", function(t)
  press(t, "down", "jump", "down")
  t:equal(weft.find("map").button.focused, false)
  press(t, "pause", "down", "right")
  t:logged("tweaks change 130")
  t:click("god")
  t:slide("wind.y", 25)
  t:slide("hero.lives", 5)
  t:slide("hero.shape.color.g", 1)
  t:step()
  local hero = weft.find("hero")
  t:equal(weft.find("sign").label.text, "5 lives at 130")
  t:equal(hero:var("god"), true)
  t:equal(hero:var("wind"), weft.vector(10, 25, 3))
  t:near(hero.shape.color, { 224 / 255, 1, 117 / 255, 1 })
  t:scroll(-9)
  t:step()
  t:slide("score", 600)
  t:step()
  t:equal(weft.var("score"), 600)
end)

weft.scenario("the focus scrolls a menu", { level = "levels/yard.json" }, function(t)
  press(t, "pause", "down", "up")
  t:slide("score", 2400)
  t:step()
  t:equal(weft.var("score"), 2400)
end)
