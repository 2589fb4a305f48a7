-- Makes a random maze, and scatters things through it.
local maze = require "weft.maze"

weft.node {
  name = "build_maze",
  doc = "Builds a random maze around the target, and tags each cell's floor `cell`.",
  settings = {
    { name = "columns", type = "integer", default = 5, min = 1, doc = "How many cells wide." },
    { name = "rows", type = "integer", default = 5, min = 1, doc = "How many cells high." },
    { name = "size", type = "float", default = 240, min = 1, doc = "Of a cell, in pixels." },
    { name = "loops", type = "float", min = 0, max = 1, doc = "The share of walls to take out." },
    { name = "wall", type = "template", required = true, doc = "A cell's side, lying flat." },
    { name = "post", type = "template", required = true, doc = "What stands at each corner." },
    { name = "floor", type = "template", required = true, doc = "What lies in each cell." },
  },
  run = function(_, target, columns, rows, size, loops, wall, post, floor)
    local plan = maze.generate { columns = columns, rows = rows, loops = loops }
    local corner = target.position - weft.vector(columns, rows) * size / 2
    local function at(column, row) return corner + weft.vector(column, row) * size end
    for row = 0, rows do
      for column = 0, columns do
        local inside = column < columns and row < rows
        if column < columns and not (inside and plan:is_open(column, row, "up")) then
          weft.spawn(wall, { at = at(column + 0.5, row) })
        end
        if row < rows and not (inside and plan:is_open(column, row, "left")) then
          weft.spawn(wall, { at = at(column, row + 0.5), angle = 90 })
        end
        weft.spawn(post, { at = at(column, row) })
        if inside then
          local cell = weft.spawn(floor, { at = at(column + 0.5, row + 0.5), tags = { "cell" } })
          if #plan:neighbours(column, row) == 1 then cell:tag("dead_end") end
        end
      end
    end
  end,
}

weft.node {
  name = "scatter",
  doc = "Spawns things in empty cells of the maze, at random. False if it runs out of cells.",
  settings = {
    { name = "template", type = "template", required = true, doc = "What to spawn." },
    { name = "values", type = "values", doc = "What its Controller variables start as." },
    { name = "count", type = "integer", default = 1, min = 0, doc = "How many." },
    { name = "clearance", type = "float", min = 0, doc = "Pixels to keep from the target." },
    { name = "dead_ends", type = "boolean", doc = "Whether to fill the dead ends first." },
  },
  run = function(_, target, template, values, count, clearance, dead_ends)
    local cells, rank = {}, {}
    for _, cell in ipairs(weft.tagged("cell")) do
      if weft.distance(cell, target) >= clearance and #weft.overlapping(cell, 30) == 0 then
        cells[#cells + 1] = cell
        rank[cell] = math.random() - (dead_ends and cell:has_tag("dead_end") and 1 or 0)
      end
    end
    table.sort(cells, function(a, b) return rank[a] < rank[b] end)
    for index = 1, math.min(count, #cells) do
      weft.spawn(template, { at = cells[index], values = values })
    end
    return count <= #cells
  end,
}
