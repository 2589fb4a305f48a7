-- Lays out a map from shapes of terrain, scenery and objects, and writes it as a TMX file.
-- Places are in cells. A shape is a function that says whether a cell is in it.
local ink, scenery = require "adventure.ink", require "adventure.scenery"
local terrains, tileset = require "adventure.terrain", require "adventure.tileset"

local tilemap = {}
local Map = {}
Map.__index = Map

function tilemap.everywhere() return true end

function tilemap.box(left, top, width, height)
  return function(x, y) return x >= left and x < left + width and y >= top and y < top + height end
end

function tilemap.oval(centre_x, centre_y, radius_x, radius_y)
  return function(x, y)
    return ((x - centre_x) / radius_x) ^ 2 + ((y - centre_y) / radius_y) ^ 2 <= 1
  end
end

-- A band along the points x1, y1, x2, y2, ...
function tilemap.trail(width, points)
  return function(x, y)
    for at = 1, #points - 3, 2 do
      local from_x, from_y = x - points[at], y - points[at + 1]
      local run, rise = points[at + 2] - points[at], points[at + 3] - points[at + 1]
      local share = math.max(0, math.min(1, (from_x * run + from_y * rise) / (run ^ 2 + rise ^ 2)))
      if (from_x - run * share) ^ 2 + (from_y - rise * share) ^ 2 <= width ^ 2 / 4 then
        return true
      end
    end
    return false
  end
end

-- Besides the terrains there is "crossing", which is not drawn, and makes them passable.
function tilemap.new(width, height, ground)
  local map = { width = width, height = height, cells = { crossing = {} }, objects = {} }
  map.layers = { details = {}, buildings = {}, furniture = {} }
  for _, terrain in ipairs(terrains) do map.cells[terrain.name] = {} end
  return setmetatable(map, Map):paint(ground, tilemap.everywhere)
end

-- Beyond its edges a map goes on as it ends.
function Map:index(x, y)
  return math.max(0, math.min(self.height - 1, y)) * self.width
    + math.max(0, math.min(self.width - 1, x))
end

function Map:has(terrain, x, y) return self.cells[terrain][self:index(x, y)] or false end

function Map:each(visit)
  for y = 0, self.height - 1 do
    for x = 0, self.width - 1 do visit(x, y, self:index(x, y)) end
  end
  return self
end

function Map:set(terrain, value, shapes)
  return self:each(function(x, y, index)
    for _, shape in ipairs(shapes) do
      if shape(x, y) then self.cells[terrain][index] = value end
    end
  end)
end

function Map:paint(terrain, ...) return self:set(terrain, true, { ... }) end
function Map:clear(terrain, ...) return self:set(terrain, nil, { ... }) end

-- Fills in the nooks that are too narrow to walk into.
function Map:close_nooks(terrain)
  local function open(x, y)
    return not (self:has(terrain, x, y) or self:has(terrain, x + 1, y)
      or self:has(terrain, x, y + 1) or self:has(terrain, x + 1, y + 1))
  end
  return self:paint(terrain, function(x, y)
    return not (open(x, y) or open(x - 1, y) or open(x, y - 1) or open(x - 1, y - 1))
  end)
end

-- Caps a cliff or a wall, so that two cells of its face show.
function Map:cap(rock)
  return self:paint(rock .. "_top", function(x, y)
    return self:has(rock, x, y) and self:has(rock, x, y + 1) and self:has(rock, x, y + 2)
  end)
end

-- Lays scenery with its top left at a cell. `solid` is the shape, in its own cells, that blocks.
function Map:stamp(name, left, top, solid)
  local art, layer = scenery[name], self.layers[solid and "buildings" or "details"]
  for y = 0, art.height // 16 - 1 do
    for x = 0, art.width // 16 - 1 do
      local id = tileset.id({ ink.cropped(art, x * 16, y * 16, 16, 16) }, solid and solid(x, y))
      local index = self:index(left + x, top + y)
      if id > 0 then (solid and layer[index] and self.layers.furniture or layer)[index] = id end
    end
  end
  return self
end

-- Solid scenery at each of x1, y1, x2, y2, ...
function Map:blocks(name, places)
  for at = 1, #places, 2 do self:stamp(name, places[at], places[at + 1], tilemap.everywhere) end
  return self
end

function Map:uppermost(x, y)
  for index = #terrains, 1, -1 do
    if self:has(terrains[index].name, x, y) then return terrains[index].name end
  end
end

-- Strews scenery on a `share` of the free cells that show the terrain `on`, but not its corners.
function Map:strew(on, share, names)
  return self:each(function(x, y, index)
    if ink.chance(x, y, self.width + #names) > share then return end
    if self.layers.details[index] or self.layers.buildings[index] then return end
    local function shows(dx, dy) return self:uppermost(x + dx, y + dy) == on and 1 or 0 end
    if shows(0, 0) * (shows(1, 0) + shows(-1, 0) + shows(0, 1) + shows(0, -1)) >= 3 then
      self:stamp(names[1 + math.floor(ink.chance(x, y, 9) * #names)], x, y)
    end
  end)
end

function Map:object(class, name, x, y, rest)
  self.objects[#self.objects + 1] = ('  <object id="%d"%s type="%s" x="%g" y="%g"%s</object>')
    :format(#self.objects + 1, name and (' name="%s"')
    :format(name) or "", class, x * 16, y * 16, rest)
  return self
end

-- Names and values in turn, as the XML of an object's properties.
local function properties(list)
  local parts = {}
  for at = 1, #list, 2 do
    local value = list[at + 1]
    local kind = ({ number = ' type="int"', boolean = ' type="bool"' })[type(value)] or ""
    parts[#parts + 1] = ('<property name="%s"%s value="%s"/>'):format(list[at], kind, value)
  end
  return #parts > 0 and "<properties>" .. table.concat(parts) .. "</properties>" or ""
end

-- A point in the middle of a cell.
function Map:point(class, name, x, y, ...)
  return self:object(class, name, x + 0.5, y + 0.5, ">" .. properties { ... } .. "<point/>")
end

function Map:points(class, places)
  for at = 1, #places, 2 do self:point(class, nil, places[at], places[at + 1]) end
  return self
end

function Map:exit(to, from, left, top, width, height)
  return self:object("exit", "to_" .. to, left, top, (' width="%d" height="%d">%s'):format(
    width * 16, height * 16,
    properties { "arrival", "from_" .. from, "level", "levels/" .. to .. ".json" }))
end

-- An edge is where a blur of the cells, this many pixels each way, is half terrain.
local BLUR = 11

local function overlap(pixel, cell)
  local from, to = pixel + 0.5 - BLUR, pixel + 0.5 + BLUR
  return math.max(0, math.min(to, cell * 16 + 16) - math.max(from, cell * 16)) / (2 * BLUR)
end

local function draw_tile(terrain, around, cell, solid)
  function cell.has(dx, dy) return around:byte(dy * 3 + dx + 5) == 49 end
  function cell.depth(x, y)
    local cover = 0
    for dy = -1, 1 do
      for dx = -1, 1 do
        if cell.has(dx, dy) then cover = cover + overlap(x, dx) * overlap(y, dy) end
      end
    end
    return (cover - 0.5) * 2 * BLUR
  end
  local frames = {}
  for frame = 0, terrain.animated and 2 or 0 do
    cell.frame = frame
    frames[frame + 1] = terrain.draw(cell)
  end
  return tileset.id(frames, solid)
end

local drawn = {}

function Map:terrain_tile(terrain, x, y)
  local around = ""
  for dy = -1, 1 do
    for dx = -1, 1 do around = around .. (self:has(terrain.name, x + dx, y + dy) and 1 or 0) end
  end
  if not around:find("1") then return 0 end
  local cell = { left = 0, top = 0, variant = 1 }
  if terrain.repeats then cell.left, cell.top = x % 2 * 16, y % 2 * 16 end
  if terrain.variants and not around:find("0") then
    cell.variant = 1 + math.floor(ink.chance(x, y) * terrain.variants)
  end
  local solid = terrain.solid and self:has(terrain.name, x, y) and not self:has("crossing", x, y)
  local key = table.concat({ terrain.name, around, cell.left, cell.top, cell.variant,
    tostring(solid) }, " ")
  drawn[key] = drawn[key] or draw_tile(terrain, around, cell, solid)
  return drawn[key]
end

function Map:tmx()
  local lines, count = {}, 0
  local function layer(name, tile_at)
    local rows = {}
    self:each(function(x, y, index)
      rows[y + 1] = (x > 0 and rows[y + 1] .. "," or "") .. (tile_at(x, y, index) or 0)
    end)
    local data = table.concat(rows, ",\n")
    if not data:find("[1-9]") then return end
    count = count + 1
    lines[#lines + 1] = (' <layer id="%d" name="%s" width="%d" height="%d">\n'
      .. '  <data encoding="csv">\n%s\n</data>\n </layer>')
      :format(count, name, self.width, self.height, data)
  end
  for _, terrain in ipairs(terrains) do
    layer(terrain.name, function(x, y) return self:terrain_tile(terrain, x, y) end)
  end
  for _, name in ipairs { "details", "buildings", "furniture" } do
    layer(name, function(_, _, index) return self.layers[name][index] end)
  end
  return ink.text {
    '<?xml version="1.0" encoding="UTF-8"?>',
    ('<map version="1.8" orientation="orthogonal" renderorder="right-down" width="%d" height="%d" '
      .. 'tilewidth="16" tileheight="16" infinite="0" backgroundcolor="%s" nextlayerid="%d" '
      .. 'nextobjectid="%d">')
      :format(self.width, self.height, ink.palette.k, count + 2, #self.objects + 1),
    ' <tileset firstgid="1" source="tiles.tsx"/>',
    table.concat(lines, "\n"),
    (' <objectgroup id="%d" name="objects">'):format(count + 1),
    table.concat(self.objects, "\n"),
    " </objectgroup>",
    "</map>",
  }
end

return tilemap
