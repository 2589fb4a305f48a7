-- What the ground is made of. A terrain's `draw(cell)` gives the picture of one cell, which has
--   has(dx, dy)   whether the cell that far away is of this terrain
--   depth(x, y)   how many pixels inside the terrain's rounded edge that pixel is
--   left, top     0 or 16, its place in patterns that repeat every two cells
--   variant       from 1 to the terrain's `variants`; always 1 at an edge
--   frame         from 0 to 2, if the terrain is `animated`
local ink, picture = require "adventure.ink", require "lib.picture"
local P, art, new = ink.palette, ink.art, picture.new

local function wobble(x, y)
  return 0.6 * math.sin((x + 2 * y) * math.pi / 8) + 0.5 * math.sin((3 * x - y) * math.pi / 8)
end

-- Strews up to `most` of the `marks` on a tile, in a way of its own for each variant.
local function strewn(tile, variant, marks, most)
  for index = 1, variant == 1 and 0 or 1 + variant % most do
    local mark = marks[1 + (variant + index) % #marks]
    local band = 16 // most
    tile:draw(mark, math.floor(ink.chance(variant, index) * (17 - mark.width)),
      (index + variant // 2) % most * band
        + math.floor(ink.chance(index, variant, 1) * math.max(0, band + 1 - mark.height)))
  end
  return tile
end

local function flat(color, marks, most)
  return { variants = 12, draw = function(cell)
    return strewn(new(16, 16, color), cell.variant, marks, most)
  end }
end

-- A patch with a ragged edge, whose `rim` colors go from the outside in.
local function patch(color, rim, marks)
  return { variants = 10, draw = function(cell)
    return strewn(new(16, 16):paint(function(x, y)
      local depth = cell.depth(x, y) + wobble(x, y)
      return depth > -1 and (rim[math.floor(depth) + 2] or color)
    end), cell.variant, marks, 2)
  end }
end

local RIPPLES = ink.strip [[
  ....... ....... ..LL...
  ..ll... .lLLl.. ll..ll.]]

local function water(shore)
  return { solid = true, animated = true, variants = 5, draw = function(cell)
    local tile = new(16, 16):paint(function(x, y) return shore(cell, x, y) end)
    if cell.variant > 2 then
      tile:draw(RIPPLES[1 + (cell.frame + cell.variant) % 3], cell.variant * 5 % 9,
        cell.variant * 7 % 13)
    end
    return tile
  end }
end

local function surf(cell, x, y)
  local still = cell.depth(x, y) + wobble(x, y) / 2
  local depth = still + cell.frame - 1
  if depth < 0 then return still > -3 and P.b .. "38" end
  if depth < 1.3 then return P.w end
  return depth < 2.6 and P.L or still < 6.5 and P.l or P.A
end

-- A shore with a bank on its far side. The ramp is the lip, then the bank, each light then dark.
local function bank(ramp)
  local lip, edge, earth, shade = ramp:match("(.)(.)(.)(.)")
  return function(cell, x, y)
    local depth = cell.depth(x, y) + wobble(x, y) / 2
    if depth < 1 then return depth > -1 and P[depth < 0 and lip or edge] end
    local under = cell.depth(x, y - 4) + wobble(x, y) / 2
    if under < 1 then return P[under < 0 and x % 5 > 0 and earth or shade] end
    if math.min(depth, under) < 2 then return (x + y + cell.frame * 2) % 8 < 5 and P.L or P.l end
    return depth < 4 and P.l or P.A
  end
end

local CRAGS = [[
  2334432112333321
  3344333213443332
  3433332213433322
  3333332213333322
  3333322112333222
  2333222111232221
  1222221133112211
  1122113344331111
  3211134433332123
  3321343333322134
  3321333333322133
  3221333333222133
  2221233332221123
  2211122222211112
  1113311221113311
  1233331111234331]]

-- The side of a cliff or of a cave, with its shadow on the ground.
local function face(ramp)
  local crags = art(CRAGS, ramp)
  return { solid = true, draw = function(cell)
    return new(16, 16):paint(function(x, y)
      local depth = cell.depth(x, y) + wobble(x, y) / 2
      if depth < 0 then return cell.depth(x - 1, y - 3) > 0 and ink.SHADOW end
      if depth < 1 then return P.k end
      return picture.mix(crags:get(x, y), P.k, cell.depth(x, y + 4) < 1 and 0.3 or 0)
    end)
  end }
end

-- What lies on top of a face. It is drawn back a little, so that the face shows at the sides.
local function top(color, rim, marks)
  return { variants = 10, draw = function(cell)
    return strewn(new(16, 16):paint(function(x, y)
      local depth = cell.depth(x, y) + wobble(x, y) - 1.5
      return depth >= 0 and (rim[math.floor(depth) + 1] or color)
    end), cell.variant, marks, 2)
  end }
end

-- Where bunches of leaves grow in each square of two cells by two, from the back to the front.
local BUNCHES = {
  { 21, 2, "eegG" }, { 5, 4, "egGh" }, { 29, 9, "eegG" }, { 14, 11, "egGG" },
  { 3, 18, "eegG" }, { 23, 19, "egGh" }, { 12, 25, "eegG" }, { 29, 27, "egGG" },
}
for _, bunch in ipairs(BUNCHES) do bunch.art = ink.lined(ink.leaves(bunch[3]), P.e) end

local function canopy(cell)
  local tile = new(16, 16):paint(function(x, y)
    return cell.depth(x, y) > 1 and P.e or cell.depth(x - 1, y - 5) > 0 and P.e .. "50"
  end)
  for row = -32, 32, 32 do
    for _, bunch in ipairs(BUNCHES) do
      for column = -32, 32, 32 do
        local x, y = column + bunch[1] - cell.left, row + bunch[2] - cell.top
        if math.abs(x - 8) < 18 and math.abs(y - 8) < 18 and cell.has(x // 16, y // 16) then
          tile:draw(bunch.art, x - 9, y - 8)
        end
      end
    end
  end
  return tile
end

local function planks(cell)
  if not cell.has(0, 0) then
    if not cell.has(0, -1) then return new(16, 16) end
    local post = art "ubbu ubbu ubbu ubuu uuuu LwwL"
    return new(16, 16):box(0, 0, 16, 5, ink.SHADOW):box(0, 0, 16, 2, P.u)
      :draw(post, cell.has(-1, -1) and 12 or 0, 1)
  end
  local tile = new(16, 16):paint(function(_, y)
    if y % 4 == 3 then return P.b end
    return picture.mix(P.B, P.C, (y % 4 == 0 and 0.4 or 0) + ink.chance(y // 4, cell.top) * 0.35)
  end)
  local post = art ".kkk. kwcCk kcCCk kBbuk kCBbk kBbuk .kkk."
  if not cell.has(0, -1) then tile:box(0, 0, 16, 1, P.u) end
  for side = -1, 1, 2 do
    if not cell.has(side, 0) then
      tile:box(side < 0 and 0 or 15, 0, 1, 16, P.u)
      tile:draw(post, side < 0 and 0 or 11, 8)
    end
  end
  return tile
end

local function boards(cell)
  return new(16, 16):paint(function(x, y)
    local along = (x + cell.left + (y + cell.top) // 8 * 11) % 32
    if y % 8 == 7 or along == 0 then return P.b end
    if y % 8 == 0 then return picture.mix(P.B, P.C, 0.4) end
    local grain = y % 8 == 3 and along > 5 and along < 13 or y % 8 == 5 and along > 21
    return grain and picture.mix(P.B, P.b, 0.3) or P.B
  end)
end

local TUFTS = {
  art "G.G .G.", art "H...H .H.H. .G.G.", art "..G.. G.G.G .GGG.", art "H.H", art "G",
}
local CRACKS = { art "vv... ..vv. ....v", art ".ss. sssv .vv.", art "s", art "v.v", art "ss vv" }
local MOSS = picture.mix(P.h, P.G, 0.45)
local DAMP = picture.mix(P.d, P.v, 0.55)

-- From the bottom up, as the layers of a map are.
local terrains = {
  { "grass", flat(P.h, TUFTS, 3) },
  { "cave", flat(P.d, CRACKS, 2) },
  { "boards", { repeats = true, draw = boards } },
  { "moss", patch(MOSS, {}, { art "g.g .g.", art "h.h .h.", art "..h.. h.h.h" }) },
  { "damp", patch(DAMP, {}, { art "dd nn", art "n.. .nn", art "t.t .t." }) },
  { "path", patch(P.C, { P.G, picture.mix(P.C, P.B, 0.5) },
    { art "cc. BB.", art "B", art ".cc. cccB .BB.", art "c..B" }) },
  { "sand", patch(P.c, { P.G, P.C }, { art "C..C", art ".CCC.. C...CC", art "w C", art "C" }) },
  { "sea", water(surf) },
  { "deep", patch(P.a .. "70", { P.a .. "38", P.a .. "38", P.a .. "38" }, { art "." }) },
  { "stream", water(bank "Ggbu") },
  { "pool", water(bank "snvk") },
  { "planks", { repeats = true, draw = planks } },
  { "cliff", face("ubBC") },
  { "cliff_top", top(P.h, { P.u, P.G, P.H }, TUFTS) },
  { "wall", face("knvV") },
  { "wall_top", top(P.k, { P.k, P.s, P.d, P.v, P.n, P.n }, { art "nn", art ".n. n.n", art "." }) },
  { "forest", { solid = true, repeats = true, draw = canopy } },
}
for index, entry in ipairs(terrains) do
  entry[2].name, terrains[index] = entry[1], entry[2]
end
return terrains
