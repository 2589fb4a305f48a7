local property = require "support.property"

property("no step is higher than the distance between its samples", [[
  for trial = 1, 60 do
    local spacing, slope = 0.1 + math.random() * 40, trial % 2 == 0 and 1 or 0.1 + math.random() / 2
    local top = spacing * math.random(30)
    local land = terrain.generate { columns = math.random(20), rows = math.random(20),
      spacing = spacing, slope = slope, height = top, jitter = math.random(0, 2) / 2 }
    local steepest, highest = 0, 0
    for index, height in ipairs(land.heights) do
      local column, row = (index - 1) % land.columns, (index - 1) // land.columns
      t:check(height >= 0 and height <= top)
      t:near(land:height_at(column * spacing, row * spacing), height)
      highest = math.max(highest, height)
      for _, way in ipairs { { 1, 0 }, { 0, 1 }, { 1, 1 }, { -1, 1 } } do
        local c, r = column + way[1], row + way[2]
        if c >= 0 and c < land.columns and r < land.rows then
          local distance = spacing * math.sqrt(way[1] ^ 2 + way[2] ^ 2)
          steepest = math.max(steepest, math.abs(land:sample(c, r) - height) / distance)
        end
      end
    end
    t:check(steepest <= slope, "a step of " .. steepest)
    t:check(highest > 0)
  end
]])

property("contours enclose the samples above a level, and no others", [[
  for _ = 1, 12 do
    local land = terrain.generate { columns = 14, rows = 11, height = 40, jitter = 1 }
    local share = 0.3 + math.random() / 2
    local level, below, at = land:level(share), 0, 0
    for _, height in ipairs(land.heights) do
      below, at = below + (height < level and 1 or 0), at + (height == level and 1 or 0)
    end
    t:check(below < share * 14 * 11 and share * 14 * 11 <= below + at)
    level = level + 1e-6
    local contours = land:contours(level)
    for column = 1, 12 do
      for row = 1, 9 do
        local x, y, painted = column * 16, row * 16, false
        for _, contour in ipairs(contours) do
          local inside, a = false, contour.points[#contour.points]
          for _, b in ipairs(contour.points) do
            if (a.y > y) ~= (b.y > y) and x < a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x) then
              inside = not inside
            end
            a = b
          end
          if inside then painted = not contour.hole end
        end
        t:equal(painted, land:sample(column, row) > level)
      end
    end
  end
]])

property("a side view, and bad arguments", [[
  local land = terrain.generate { columns = 5, spacing = 10 }
  t:equal(land:profile()[3], weft.point(20, -land:sample(2)))
  t:near(land:height_at(25), (land:sample(2) + land:sample(3)) / 2)
  t:equal(land:height_at(1e9), land:sample(4))
  refused(t, "past the limit of 262144", terrain.generate, { columns = 513, rows = 512 })
  refused(t, "spacing must be", terrain.generate, { columns = 5, spacing = 0 })
  refused(t, "row must be a whole number from 0 to 0, not 1", land.sample, land, 0, 1)
]])
