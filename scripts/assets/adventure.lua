-- The pictures, maps and sounds of games/adventure. Each part gives its files by their paths.
package.path = arg[0]:gsub("[^/]*$", "?.lua;", 1) .. package.path
local files = require "lib.files"

for _, part in ipairs {
  "people", "creatures", "things", "portraits", "props", "screens", "maps", "sounds",
} do
  files.save("adventure", (require("adventure." .. part)))
end
