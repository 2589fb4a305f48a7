-- The board of levels/hex.json. Its middle is the world's (0, 0).
local hex = require "weft.hex"

local MIDDLE, RADIUS = { q = 0, r = 0 }, 2
local TINTS = { "#232d4d", "#2a3659", "#1e2743" } -- Three keep neighbours apart.

---@param level integer From 1, the coarsest.
---@return weft.HexGrid
local function grid_at(level)
  local grid = hex.grid {
    size = 3 * weft.var("cell_size"), orientation = weft.var("flat") and "flat" or "pointy",
  }
  for _ = 2, level do grid = grid:finer() end
  return grid
end

local function place(template, grid, cell, color)
  local shape = { points = grid:corners(), color = color }
  return weft.spawn(template, { at = grid:position(cell), components = { shape = shape } })
end

weft.node {
  name = "lay_board", doc = "Spawns two levels of cells, some rocks, and a fence round them.",
  settings = { { name = "rocks", type = "float", min = 0, max = 1, doc = "Their share." } },
  run = function(_, _, rocks)
    local coarse, fine = grid_at(1), grid_at(2)
    for _, region in ipairs(hex.within(MIDDLE, RADIUS)) do
      for _, cell in ipairs(coarse:children(region)) do
        place("cell", fine, cell, TINTS[(region.q - region.r) % 3 + 1])
        if hex.distance(cell, MIDDLE) > 1 and math.random() < rocks then
          weft.spawn("rock", { at = fine:position(cell) })
        end
      end
      place("region", coarse, region)
    end
    for _, region in ipairs(hex.ring(MIDDLE, RADIUS + 1)) do
      for _, cell in ipairs(coarse:children(region)) do
        weft.spawn("fence", { at = fine:position(cell) })
      end
    end
  end,
}

local LEVEL = { name = "level", type = "integer", default = 1, min = 1, doc = "Of subdivision." }

weft.node {
  name = "shape_as_cell", target = "shape", doc = "Makes the target's shape a cell of the board.",
  settings = { LEVEL, { name = "divided", type = "boolean", doc = "Outlines finer cells on it." } },
  run = function(_, target, level, divided)
    local grid = grid_at(level)
    target:set { shape = { type = "polygon", points = grid:corners() } }
    for _, cell in ipairs(divided and hex.within(MIDDLE, 1) or {}) do
      local part, finer = place("part", grid:finer(), cell), grid:finer()
      part.parent, part.position = target, target.position + finer:position(cell)
    end
  end,
}

weft.node {
  name = "pick_cell", value = "string",
  doc = "Puts the target on the cell under a place, and names that cell. False off the board.",
  settings = { { name = "at", type = "place", required = true }, LEVEL },
  run = function(_, target, at, level)
    local x, y = weft.locate(at)
    if not x then return false, "–" end
    local coarse = grid_at(1)
    local cells = coarse:pick(x, y, 3)
    if hex.distance(coarse:parent(cells[2]), MIDDLE) > RADIUS then return false, "–" end
    target.position = grid_at(level):position(cells[level])
    return true, ("%d, %d"):format(cells[level].q, cells[level].r)
  end,
}
