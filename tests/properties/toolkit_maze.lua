local property = require "support.property"

property("every cell is reachable, with the share of loops that was asked for", [[
  for trial = 1, 60 do
    local columns, rows = math.random(12), math.random(12)
    local loops = ({ 0, 1, math.random() })[trial % 3 + 1]
    local m = maze.generate { columns = columns, rows = rows, loops = loops }
    local queue, steps, exits, dead_ends = { m:cell(0, 0) }, { [0] = 0 }, 0, 0
    for _, cell in ipairs(queue) do
      local near = m:neighbours(cell.column, cell.row)
      exits, dead_ends = exits + #near, dead_ends + (#near == 1 and 1 or 0)
      for _, other in ipairs(near) do
        t:equal(math.abs(other.column - cell.column) + math.abs(other.row - cell.row), 1)
        local key = other.row * columns + other.column
        if not steps[key] then
          steps[key], queue[#queue + 1] = steps[cell.row * columns + cell.column] + 1, other
        end
      end
    end
    t:equal(#queue, columns * rows)
    t:equal(exits // 2 - (#queue - 1), math.floor(loops * ((columns - 1) * (rows - 1)) + 0.5))
    t:equal(#m:dead_ends(), dead_ends)
    local far, last = m:farthest(0, 0), queue[#queue]
    t:equal(#m:route(0, 0, far.column, far.row) - 1, steps[last.row * columns + last.column])
  end
]])

property("the boxes stand on the closed sides, and on no others", [[
  for _ = 1, 15 do
    local m = maze.generate { columns = math.random(7), rows = math.random(7), loops = 0.2 }
    local walls = m:walls(4)
    local sides = { left = { -32, 0 }, right = { 32, 0 }, up = { 0, -32 }, down = { 0, 32 } }
    for index = 0, m.columns * m.rows - 1 do
      local cell = m:cell(index % m.columns, index // m.columns)
      t:equal(m:cell_at(cell.x + 31, cell.y - 31), cell)
      for side, offset in pairs(sides) do
        local covers = 0
        for _, wall in ipairs(walls) do
          if math.abs(cell.x + offset[1] - wall.x) < wall.width / 2
            and math.abs(cell.y + offset[2] - wall.y) < wall.height / 2 then covers = covers + 1 end
        end
        t:equal(covers, m:is_open(cell.column, cell.row, side) and 0 or 1)
      end
    end
    t:equal(m:cell_at(-1, 0), nil)
  end
]])

property("a seed decides each toolkit's result, and leaves the game's numbers alone", [[
  for _, make in ipairs {
    function(seed) return maze.generate { columns = 9, rows = 9, seed = seed }:walls() end,
    function(seed) return terrain.generate { columns = 9, rows = 9, seed = seed }.heights end,
    function(seed) return turtle.run("repeat 9 [fd 1 + random 99]", { seed = seed }).path end,
  } do
    local function text(seed)
      local parts = {}
      for i, item in ipairs(make(seed)) do parts[i] = type(item) == "number" and item or item.x end
      return table.concat(parts, " ")
    end
    math.randomseed(5)
    local first, drawn = text(3), math.random(0)
    t:equal(text(3), first)
    t:check(text(4) ~= first)
    math.randomseed(5)
    t:equal(math.random(0), drawn)
    math.randomseed(6)
    local unseeded = text()
    t:check(text() ~= unseeded)
    math.randomseed(6)
    t:equal(text(), unseeded)
  end
]])

property("bad arguments are refused", [[
  refused(t, "it.lua:2: maze.generate: rows must be a whole number from 1 to 512, not 513",
    function() maze.generate { columns = 1, rows = 513 } end)
  refused(t, "columns must be a whole number from 1 to 512, not nil", maze.generate, { rows = 2 })
  refused(t, "not 2.5", maze.generate, { columns = 2.5, rows = 2 })
  refused(t, "loops must be", maze.generate, { columns = 2, rows = 2, loops = 0 / 0 })
  refused(t, 'there is no option "colums"', maze.generate, { colums = 2 })
  refused(t, "the options must be a table, not 4", maze.generate, 4)
  local m = maze.generate { columns = 2, rows = 3 }
  refused(t, "column must be a whole number from 0 to 1, not 2", m.cell, m, 2, 0)
  refused(t, 'not "north"', m.is_open, m, 0, 0, "north")
]])
