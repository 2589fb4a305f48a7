-- Asking about a Tiled map's tiles, and changing them.
local function_node = require "weft.function_node"

for _, name in ipairs { "tile_at", "tile_property", "solid_at", "set_tile" } do
  local declaration = function_node.declaration("tilemap." .. name, "Tiles")
  local run = declaration.run
  -- Finding no tile, or no such property, ends the node false.
  declaration.can_fail = true
  function declaration.run(...)
    local result, value = run(...)
    return result and value ~= nil and (value ~= 0 or name ~= "tile_at"), value
  end
  weft.node(declaration)
end
