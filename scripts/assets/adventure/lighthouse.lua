-- The lighthouse, 48 by 112. It is dark, unless it has a `flame` of a size from 0 to 2.
local ink, picture = require "adventure.ink", require "lib.picture"
local P, new, art, oval = ink.palette, picture.new, ink.art, ink.oval

return function(flame)
  local tower = new(48, 112):paint(function(x, y)
    local radius = y > 94 and 19 or 10 + (y - 36) * 0.11
    local across = (x - 23.5) / radius
    if y < 36 or math.abs(across) > 1 then return nil end
    local level, shade = y - math.floor(math.sqrt(1 - across ^ 2) * 3.5), 0.5 - across / 2
    if level > 106 then return nil end
    if level > 94 then
      if level % 4 == 2 or (x + (level + 1) // 4 * 4) % 8 == 0 then
        return ink.along("vdd", shade)
      end
      return ink.along("dssSS", shade)
    end
    if level < 39 then return P.d end
    return ink.along((level - 39) // 14 % 2 == 0 and "sSSwwwwc" or "ummrrrFr", shade)
  end)
  tower:box(15, 17, 18, 15, flame and P.y or P.n)
  if flame then
    oval(oval(tower, 24, 24, 6 + flame, 7, P.c), 24, 24, 3.5 + flame / 2, 4.5 + flame / 2, P.w)
  else
    tower:line(16, 24, 21, 19, P.A):line(16, 27, 23, 20, P.a)
      :draw(art ".ss. sddv .dv. sddv", 22, 25)
  end
  for _, x in ipairs { 14, 19, 28, 33 } do tower:box(x, 17, 1, 15, flame and P.b or P.d) end
  tower:paint(function(x, y)
    local across = (x - 23.5) / (1 + (y - 5) ^ 0.8 * 1.75)
    if y < 5 or y > 17 or math.abs(across) >= 1 then return nil end
    return y == 17 and P.u or ink.along("Frrmm", 0.5 + across / 2)
  end):draw(art "wy yo Bb", 23, 2)
  tower:box(9, 33, 30, 2, P.S):box(10, 35, 28, 2, P.d):box(9, 28, 30, 1, P.s)
  for x = 9, 39, 29 / 6 do tower:box(math.floor(x), 29, 1, 4, P.s) end
  local window = art(".uu. u11u u12u u22u SSSS", flame and "yo" or "an")
  return oval(new(48, 112), 25, 106, 23, 6, ink.SHADOW):draw(tower:outlined(P.k), 0, 0)
    :draw(window, 22, 47):draw(window, 22, 74):draw(ink.doubled(art [[
      ..SSSS
      .SSuuu
      SSuBbB
      SubBbB
      subBbB
      SukkbB
      SubBbB
      subBbB
      SubBbB
      SukkbB
      subBbB
      Subbbb
      SSSSSS
      dsssss]]), 18, 97)
end
