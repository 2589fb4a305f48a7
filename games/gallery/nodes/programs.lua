-- The editor of levels/turtle.json, which works on its variables `program` and `line`.
local turtle = require "weft.turtle"

local MOST_LINES = 13
local COMMANDS = { "forward 40", "right 45", "left 45", "back 40", "repeat 4 [", "]", "penup",
  "pendown" }

local function lines_of(program)
  local lines = {}
  for line in (program .. "\n"):gmatch("(.-)\n") do lines[#lines + 1] = line end
  return lines
end

local function add_to_number(text, amount)
  return (text:gsub("(%d+)(%D*)$", function(number, rest)
    return math.max(0, tonumber(number) + amount) .. rest
  end))
end

local function next_command(text, step)
  for index, command in ipairs(COMMANDS) do
    if command:match("%S+") == text:match("%S+") then
      return COMMANDS[(index - 1 + step) % #COMMANDS + 1]
    end
  end
  return COMMANDS[1]
end

-- By action. Each changes the lines, and gives the one to be on if that is another.
local EDITS = {
  up = function(lines, at) return (at - 2) % #lines + 1 end,
  down = function(lines, at) return at % #lines + 1 end,
  left = function(lines, at) lines[at] = add_to_number(lines[at], -1) end,
  right = function(lines, at) lines[at] = add_to_number(lines[at], 1) end,
  next_word = function(lines, at) lines[at] = next_command(lines[at], 1) end,
  previous_word = function(lines, at) lines[at] = next_command(lines[at], -1) end,
  add_line = function(lines, at)
    if #lines == MOST_LINES then return at end
    table.insert(lines, at + 1, COMMANDS[1])
    return at + 1
  end,
  remove_line = function(lines, at)
    if #lines > 1 then table.remove(lines, at) end
    return math.min(at, #lines)
  end,
}

weft.node {
  name = "edit_program", cases = { "changed", "moved", "ignored" },
  doc = "Does to the program what an action stands for.",
  settings = { { name = "action", type = "string", required = true } },
  run = function(_, _, action)
    if not EDITS[action] then return "ignored" end
    local before = weft.var("program")
    local lines, at = lines_of(before), weft.var("line")
    weft.set_var("line", EDITS[action](lines, at) or at)
    weft.set_var("program", table.concat(lines, "\n"))
    return weft.var("program") == before and "moved" or "changed"
  end,
}

weft.node {
  name = "list_program", doc = "Shows the program, indented, in a label for each line.",
  run = function(_, target)
    for _, row in ipairs(target:children()) do row:destroy() end
    local depth = 0
    for index, text in ipairs(lines_of(weft.var("program"))) do
      if text == "]" or text == "end" then depth = math.max(0, depth - 1) end
      for x, label in pairs {
        [0] = { text = index, align = "right", color = "#66739c" },
        [16 + 20 * depth] = { text = text },
      } do
        local row = weft.spawn("row", { parent = target, components = { label = label } })
        row.x, row.y = x, (index - 1) * weft.var("line_height")
      end
      if text:find("%[$") or text:find("^to ") then depth = depth + 1 end
    end
  end,
}

weft.node {
  name = "fit_program", value = "float",
  doc = "Puts the target where the program's drawing is centred on (0, 0), and gives its scale.",
  settings = { { name = "size", type = "float", default = 400, doc = "Of the room that it has." } },
  run = function(_, target, size)
    local drawing = turtle.run(weft.var("program"))
    if not drawing then return false, 1 end
    local left, top, right, bottom = 0, 0, 0, 0
    for _, point in ipairs(drawing.path) do
      left, right = math.min(left, point.x), math.max(right, point.x)
      top, bottom = math.min(top, point.y), math.max(bottom, point.y)
    end
    local scale = size / math.max(right - left, bottom - top, size / 3)
    target.position = weft.point(left + right, top + bottom) * (-scale / 2)
    return true, scale
  end,
}
