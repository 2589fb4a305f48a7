local property = require "support.property"

property("at each level, the picked cell is the one with the nearest centre", [[
  for trial = 1, 200 do
    local grid = hex.grid { orientation = trial % 2 == 0 and "flat" or "pointy",
      size = 5 + math.random() * 90, divisions = math.random(2, 5), x = math.random(99), y = -7 }
    local point = weft.point(math.random() * 2000 - 1000, math.random() * 2000 - 1000)
    for _, cell in ipairs(grid:pick(point.x, point.y, 3)) do
      local middle, corners = grid:position(cell), grid:corners(cell)
      for i, other in ipairs(hex.neighbours(cell)) do
        local beside = grid:position(other)
        t:check(weft.distance(point, middle) <= weft.distance(point, beside))
        t:near(weft.distance(middle, beside), grid.size)
        local a = grid.orientation == "flat" and i or (i + 4) % 6 + 1
        t:near(weft.lerp(corners[a], corners[a % 6 + 1], 0.5), weft.lerp(middle, beside, 0.5))
      end
      grid = grid:finer()
    end
  end
]])

property("distance, rings, areas and lines agree", [[
  for radius = 0, 9 do
    local middle = { q = math.random(-50, 50), r = math.random(-50, 50) }
    local ring = hex.ring(middle, radius)
    t:equal({ #ring, #hex.within(middle, radius) },
      { math.max(1, 6 * radius), 3 * radius * (radius + 1) + 1 })
    for i, cell in ipairs(ring) do
      t:equal(hex.distance(middle, cell), radius)
      t:equal(hex.distance(cell, ring[i % #ring + 1]), math.min(radius, 1))
      local line = hex.line(middle, cell)
      t:equal({ #line, line[1], line[#line] }, { radius + 1, middle, cell })
      for step = 2, #line do t:equal(hex.distance(line[step - 1], line[step]), 1) end
    end
  end
]])

property("each fine cell is the child of one cell, in which its centre lies", [[
  for divisions = 2, 8 do
    local grid = hex.grid { divisions = divisions }
    local middle, seen = { q = math.random(-99, 99), r = math.random(-99, 99) }, {}
    for _, cell in ipairs(hex.within(middle, 1)) do
      local children = grid:children(cell)
      t:equal(#children, divisions * divisions)
      for _, child in ipairs(children) do
        t:check(not seen[child.q .. " " .. child.r])
        seen[child.q .. " " .. child.r] = true
        local inward = weft.lerp(grid:finer():position(child), grid:position(cell), 0.01)
        t:equal(grid:cell_at(inward.x, inward.y), cell)
      end
    end
  end
]])

property("bad arguments are refused", [[
  refused(t, 'must be "pointy" or "flat", not "round"', hex.grid, { orientation = "round" })
  refused(t, "a cell's q must be a whole number", hex.neighbours, { 1, 2 })
  refused(t, "radius must be a whole number from 0 to 256", hex.within, { q = 0, r = 0 }, 257)
  refused(t, "under the limit of 0.001", hex.grid().pick, hex.grid(), 0, 0, 16)
]])
