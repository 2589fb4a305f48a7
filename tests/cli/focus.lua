-- The focus moves on from a control that is lost.
local graph = require "support.graph"
local test = require "support.test"
local weft = require "support.weft"

-- Nine buttons in three rows, or five in a column. "e" has the focus.
local function menu(is_grid)
  local entities = { { name = "menu",
    components = { panel = { anchor = "center", layout = "column" } } } }
  local parent = "menu"
  for i, name in ipairs(is_grid and { "a", "b", "c", "d", "e", "f", "g", "h", "i" }
    or { "a", "b", "e", "h", "i" }) do
    if is_grid and i % 3 == 1 then
      parent = "row " .. i
      entities[#entities + 1] =
        { name = parent, parent = "menu", components = { panel = { layout = "row" } } }
    end
    entities[#entities + 1] = { name = name, parent = parent,
      components = { button = { text = name, width = 80, focused = name == "e" } } }
  end
  return graph.level(entities)
end

local SCENARIOS = [[
local ways = {
  disabled = function(e) e.enabled = false end,
  hidden = function(e) e.button.visible = false end,
  destroyed = function(e) e:destroy() end,
}
for way, lose in pairs(ways) do
  for key, expected in pairs { %s } do
    weft.scenario(way .. ", then " .. key, function(t)
      t:step(2)
      for name in ("%s"):gmatch "." do lose(weft.find(name)) end
      t:step(2)
      if key:find "tab" then t:key(key) else t:press(key) end
      t:step(2)
      t:check(weft.find(expected).button.focused)
    end)
  end
end]]

local function moves(level, lost, expected, count)
  weft.test(weft.game(level, { ["tests/t.lua"] = SCENARIOS:format(expected, lost) }))
    :succeeds():shows(count .. " passed")
end

test.case("the focus goes on from a lost control, in each direction", function()
  moves(menu(true), "e",
    'up = "b", down = "h", left = "d", right = "f", tab = "f", shift_tab = "d", jump = "f"', 21)
  moves(menu(false), "e", 'up = "b", down = "h", tab = "h", shift_tab = "b", right = "h"', 15)
end)

test.case("the focus skips others that were lost with it, and wraps round", function()
  moves(menu(false), "beh", 'up = "a", down = "i", tab = "i", shift_tab = "a"', 12)
  moves(menu(false), "ehi", 'up = "b", down = "a", tab = "a", shift_tab = "b"', 12)
end)
