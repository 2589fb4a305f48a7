-- The pictures of the title and the ending, the skins of the menus, and a light.
local ink, picture = require "adventure.ink", require "lib.picture"
local lighthouse = require "adventure.lighthouse"
local P, new, art, mix, oval = ink.palette, picture.new, ink.art, picture.mix, ink.oval

-- `rings` are letters from the outside in, for the lit sides and the shaded ones.
local function skin(lit, shaded, fill)
  return new(24, 24):paint(function(x, y)
    local across, down = math.min(x, 23 - x), math.min(y, 23 - y)
    local ring = math.min(across, down, across + down - 2) + 1
    if ring < 1 then return nil end
    return P[(math.min(x, y) <= 23 - math.max(x, y) and lit or shaded):sub(ring, ring)] or fill
  end)
end

local function panel()
  local frame = skin("kCbk", "kBbk", P.n)
  for _, at in ipairs { { 1, 1 }, { 19, 1 }, { 1, 19 }, { 19, 19 } } do
    frame:draw(art ".yy. ywyo yyoo .oo.", at[1], at[2])
  end
  return frame
end

local HORIZON, LAMP_X, LAMP_Y = 118, 250, 44
local DITHER = { 0.125, 0.625, 0.875, 0.375 }

-- Flat bands of the colors, dithered where they meet.
local function banded(colors, share, x, y)
  local place = math.max(0, math.min(0.999, share)) * (#colors - 1)
  local band = math.floor(place)
  return colors[band + ((place - band - 0.5) * 3 + 0.5 > DITHER[x % 2 + y % 2 * 2 + 1] and 2 or 1)]
end

local function with_halves(letters)
  local colors = {}
  for letter in letters:gmatch(".") do
    if #colors > 0 then colors[#colors + 1] = mix(colors[#colors], P[letter], 0.5) end
    colors[#colors + 1] = P[letter]
  end
  return colors
end

local function cloud(view, left, top, width, body, lining)
  local shape = new(width, 16)
  for x = 8, width - 8, 7 do
    local radius = 2.5 + 6 * math.sin(x / width * math.pi) * (0.5 + ink.chance(x, left) / 2)
    oval(shape, x, 14, radius * 1.7, radius * 1.2, body)
  end
  view:draw(shape:paint(function(x, y)
    return shape:get(x, y) ~= 0 and shape:get(x - 1, y - 1) == 0 and lining
  end), left, top)
end

local function sky(view, lit)
  local colors = with_halves(lit and "nvVFy" or "knvV")
  view:paint(function(x, y) return y < HORIZON and banded(colors, (y / HORIZON) ^ 1.7, x, y) end)
  for star = 1, lit and 40 or 110 do
    local x, y = ink.chance(star, 1) * 320, ink.chance(star, 2) ^ 1.4 * (lit and 60 or 96)
    view:dot(x, y, star % 5 == 0 and x > 140 and P.w or star % 2 == 0 and P.s or P.d)
    if star % 14 == 0 and x > 150 then view:draw(art ".s. sws .s.", x - 1, y - 1) end
  end
  if not lit then
    view:disc(190, 36, 21, P.p .. "10"):disc(190, 36, 16, P.p .. "18"):disc(190, 36, 12, P.c)
      :disc(189, 35, 10.5, P.w):disc(186, 32, 2.5, P.c):disc(193, 39, 3, P.c)
      :disc(185, 40, 1.5, P.c)
  end
  for _, bank in ipairs { { 150, 38, 56 }, { 268, 62, 70 }, { 120, 68, 90 }, { -20, 76, 80 } } do
    cloud(view, bank[1], bank[2], bank[3], mix(P.V, lit and P.i or P.n, 0.45),
      lit and P.f or mix(P.V, P.p, 0.3))
  end
end

local function sea(view, lit)
  local colors, light = with_halves(lit and "VAan" or "ank"), lit and 176 or 190
  view:paint(function(x, y)
    if y >= HORIZON then return banded(colors, (y - HORIZON) / 75, x, y) end
    local island = x < 76 and y > HORIZON - 7 * math.sin(x / 24) - 1.5 * math.sin(x / 5)
    return island and (lit and P.v or P.n)
  end)
  for wave = 1, 150 do
    local near = ink.chance(wave, 3) ^ 1.5
    view:box(math.floor(ink.chance(wave, 4) * 320), HORIZON + 2 + math.floor(near * 60),
      2 + math.floor(near * 9), 1, (lit and P.l or P.A) .. "50")
  end
  for y = HORIZON + 1, 172, 2 do
    local width = 2 + math.floor(ink.chance(y, 5) * (9 + (y - HORIZON) / 6))
    local drift = math.floor((ink.chance(y, 6) - 0.5) * (y - 108) * 0.6)
    view:box(light - width // 2 + drift, y, width, 1,
      mix(lit and P.y or P.c, P.A, (y - HORIZON) / 70))
  end
end

local function headland(view, lit)
  local rock = new(320, 180)
  for _, crag in ipairs {
    { 300, 144, 44, 30 }, { 252, 136, 34, 24 }, { 226, 146, 17, 19 }, { 282, 156, 26, 22 },
    { 250, 160, 24, 17 }, { 316, 166, 25, 22 }, { 214, 163, 14, 10 }, { 276, 177, 26, 13 },
    { 234, 173, 14, 8 }, { 194, 169, 6, 4 },
  } do
    rock:paint(function(x, y)
      local across, down = (x - crag[1]) / crag[3], (y - crag[2]) / crag[4]
      local wide, tall = math.abs(across), math.abs(down)
      local edge = math.max(wide, tall, (wide + tall) * 0.7) + ink.chance(x // 3, y // 4) * 0.06
      if edge > 1 or down > 0.7 then return nil end
      local facet = across + down * 0.9 + ink.chance(x // 2, y // 7, 1) * 0.35
      return ink.along(lit and "FVvvnnk" or "dvvnnkk", (facet + 1.45) / 2.3)
    end)
  end
  view:paint(function(x, y)
    local beside = rock:get(x + 2 + y * 5 % 7, y - 2) ~= 0
    return y > 152 and y % 2 == 0 and beside and P.l .. (lit and "c0" or "70")
  end):draw(rock, 0, 0):paint(function(x, y)
    local top = 111 + math.max(0, 246 - x) ^ 2 / 50 + math.sin(x / 9)
    local hem = 136 - math.max(0, x - 262) / 5 + 2 * math.sin(x / 5) + ink.chance(x, 7) * 3
    if y < top or y > hem then return nil end
    return ink.along(lit and "hGGgge" or "ggeeee", (y - top + ink.chance(x, y) * 3) / (hem - top))
  end)
end

-- The lighthouse by night, without its shadow. A lit lamp keeps its colors.
local function night_tower(lit)
  local tower = lighthouse(lit and 2)
  return new(tower.width, tower.height):paint(function(x, y)
    local color, share = tower:get(x, y), not lit and 0.55 or y > 16 and y < 32 and 0 or 0.2
    return color & 255 == 255 and mix(color, P.n, share)
  end)
end

local BOAT = art [[
  ........urr.......
  ........u.........
  .......wuc........
  ......wwucc.......
  ......wwuccC......
  .....wwwucccC.....
  ....wwwwuccccC....
  ....rrrrummmmm....
  ...wwwwwucccccC...
  ..wwwwwcuccccccC..
  .wwwwwccucccccCCC.
  ........u.......y.
  bBBBBBBBBBBBBBBBBb
  .ubbbbbbbbbbbbbbu.
  ..uuuuuuuuuuuuuu..
  lLl.lLLl..lLl.lLl.]]
local COTTAGE = [[
  ...........dv...
  ...mmmmmmmmdv...
  ..mmmmmmmmuuuu..
  .mmmmmmmmuuuuuu.
  uuuuuuuuuuuuuuuu
  .ssssssssddvvvv.
  .s11ssuusddv11v.
  .s11ssuusddv11v.
  .sssssuusddvvvv.]]

local function seascape(lit)
  local view = new(320, 180)
  sky(view, lit)
  sea(view, lit)
  headland(view, lit)
  if lit then
    view:paint(function(x, y)
      local spread = math.abs(y - LAMP_Y - (LAMP_X - x) * 0.08) / (4 + math.abs(x - LAMP_X) * 0.13)
      local strength = math.ceil((1 - math.abs(x - LAMP_X) / 280) * 24) / 24
      return spread < 1 and mix(P.y .. "00", P.c, strength * (spread < 0.55 and 0.55 or 0.25))
    end):disc(LAMP_X, LAMP_Y, 26, P.y .. "28"):disc(LAMP_X, LAMP_Y, 18, P.y .. "40")
    view:draw(BOAT, 146, 136):draw(BOAT, 96, 120):draw(BOAT, 44, 146):draw(BOAT, 184, 112)
    for _, gull in ipairs { { 176, 74 }, { 192, 82 }, { 204, 70 } } do
      view:draw(art "ww...ww ..w.w.. ...w...", gull[1], gull[2])
    end
  else
    for _, moth in ipairs { { 226, 34 }, { 272, 28 }, { 278, 46 }, { 218, 52 }, { 290, 20 } } do
      view:draw(art "pp.pp .pwp. .V.V.", moth[1], moth[2])
    end
  end
  return view:draw(night_tower(lit), LAMP_X - 24, LAMP_Y - 24)
    :draw(art(COTTAGE, lit and "y" or "o"), 280, 108)
    :draw(art(COTTAGE, lit and "y" or "n"), 300, 113)
end

return {
  ["pictures/panel.png"] = panel(),
  ["pictures/button.png"] = skin("kCV", "kBn", P.v),
  ["pictures/slot.png"] = skin("kdk", "ksv", mix(P.k, P.n, 0.5)),
  ["pictures/title.png"] = seascape(false),
  ["pictures/ending.png"] = seascape(true),
  ["pictures/glow.png"] = new(64, 64):paint(function(x, y)
    local near = math.max(0, 1 - math.sqrt((x - 31.5) ^ 2 + (y - 31.5) ^ 2) / 32)
    return mix("#ffffff00", "#ffffffff", near * near * (3 - 2 * near))
  end),
}
