-- Random land and sea, painted as the contours of a terrain.
local terrain = require "weft.terrain"

local SPACING, ROWS = 28, 31
local LEFT, TOP = -SPACING, -(ROWS - 1) * SPACING / 2
local MOST_POINTS = 1000 -- Of a shape.

-- From the deep upwards. Each band begins `at` a height: 0 is the sea's level, and 1 the summit.
local BANDS = {
  { color = "#16345c" },
  { color = "#1b4470", at = -0.3 },
  { color = "#24608a", at = -0.12 },
  { color = "#b3a67c", at = 0, surf = "#6fa9c2" },
  { color = "#56805a", at = 0.07 },
  { color = "#467253", at = 0.25 },
  { color = "#38604c", at = 0.45 },
  { color = "#55626a", at = 0.68 },
  { color = "#8492a0", at = 0.84 },
}

-- One level shows at a time, so there is one terrain.
local land, sea_level

---@param points weft.Vector[]
---@return weft.Vector[]
local function thinned(points)
  local kept, count = {}, math.min(#points, MOST_POINTS)
  for index = 1, count do kept[index] = points[(index - 1) * #points // count + 1] end
  return kept
end

---Contours nest, so painting the largest first leaves each one showing.
local function paint()
  local patches, summit = {}, 0
  for _, height in ipairs(land.heights) do summit = math.max(summit, height) end
  for index = 2, #BANDS do
    local band = BANDS[index]
    for _, contour in ipairs(land:contours(weft.lerp(sea_level, summit, band.at))) do
      patches[#patches + 1] = { area = contour.area, shape = {
        type = "polygon", points = thinned(contour.points), layer = -1,
        color = BANDS[contour.hole and index - 1 or index].color,
        outline_color = band.surf, outline_width = band.surf and 3,
      } }
    end
  end
  table.sort(patches, function(a, b) return a.area > b.area end)
  for _, patch in ipairs(patches) do
    local components = { shape = patch.shape }
    weft.spawn(nil, { x = LEFT, y = TOP, tags = { "terrain" }, components = components })
  end
end

weft.node {
  name = "make_terrain", category = "Terrain",
  doc = "Paints a random strip of land and sea, from the origin to the right.",
  settings = {
    { name = "length", type = "float", default = 2000, min = 100, doc = "In pixels." },
    { name = "sea", type = "float", default = 0.5, min = 0, max = 1, doc = "The wet share." },
  },
  run = function(_, _, length, sea)
    local columns = math.ceil(length / SPACING) + 2
    land = terrain.generate {
      columns = columns, rows = ROWS, spacing = SPACING, height = 190, jitter = 0.3,
      peaks = columns * ROWS // 110,
    }
    sea_level = land:level(sea)
    paint()
  end,
}

weft.node {
  name = "is_land", category = "Terrain",
  doc = "Ends true if a point is above the sea that `make_terrain` made.",
  settings = { { name = "at", type = "point", required = true, doc = "A point in the world." } },
  run = function(_, _, at) return land:height_at(at.x - LEFT, at.y - TOP) > sea_level end,
}
