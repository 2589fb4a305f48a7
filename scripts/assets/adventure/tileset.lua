-- The one tileset of all the maps. It holds just the tiles that they ask for, each once.
local ink, picture = require "adventure.ink", require "lib.picture"

local tileset = {}
local COLUMNS = 32
local tiles, ids = {}, {}

local function key_of(frame) return table.concat(frame.pixels, ",") end
local EMPTY = key_of(picture.new(16, 16))

-- The global id of the tile that shows `frames`, one or three of them. An empty one has the id 0.
function tileset.id(frames, solid)
  local first = key_of(frames[1])
  local moves = frames[2] and (first ~= key_of(frames[2]) or first ~= key_of(frames[3]))
  if first == EMPTY and not solid and not moves then return 0 end
  local key = first .. (moves and key_of(frames[2]) or "") .. (solid and "solid" or "")
  if not ids[key] then
    local tile = { art = frames[1], solid = solid }
    tiles[#tiles + 1] = tile
    ids[key] = #tiles
    if moves then
      local middle = tileset.id { frames[2] }
      tile.animation = { ids[key], middle, tileset.id { frames[3] }, middle }
    end
  end
  return ids[key]
end

-- Gives the picture and the TSX file, once every map is made.
function tileset.finish()
  local arts = {}
  for index, tile in ipairs(tiles) do arts[index] = tile.art end
  local sheet = picture.sheet(arts, COLUMNS)
  local lines = {
    '<?xml version="1.0" encoding="UTF-8"?>',
    ('<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="%d" '
      .. 'columns="%d">'):format(COLUMNS * sheet.height // 16, COLUMNS),
    (' <image source="../pictures/tiles.png" width="%d" height="%d"/>')
      :format(sheet.width, sheet.height),
  }
  for index, tile in ipairs(tiles) do
    local inside = ""
    if tile.solid then
      inside = '<properties><property name="solid" type="bool" value="true"/></properties>'
    end
    if tile.animation then
      inside = inside .. "<animation>"
      for _, id in ipairs(tile.animation) do
        inside = inside .. ('<frame tileid="%d" duration="360"/>'):format(id - 1)
      end
      inside = inside .. "</animation>"
    end
    if inside ~= "" then
      lines[#lines + 1] = (' <tile id="%d">%s</tile>'):format(index - 1, inside)
    end
  end
  lines[#lines + 1] = "</tileset>"
  return sheet, ink.text(lines)
end

return tileset
