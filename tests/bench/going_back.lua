-- What snapshots cost, and how soon the editor's slider reaches a tick of an hour's play.
local graph = require "support.graph"
local json = require "support.json"
local least = require "bench.least"
local sizes = require "bench.sizes"
local system = require "support.system"

local LEVELS = {
  { "door", "cellar" }, { "door", "furnace" }, { "door", "ramparts" }, { "shmup", "stage" },
  { "starmaze", "maze" }, { "gallery", "hex" }, { "recipes", "waves" }, { "starter", "main" },
}
local SECONDS = "200"

local function add_map(files, entities)
  for _, size in ipairs(sizes) do
    for path, content in pairs(size.name == "tiles" and size.make(1000000) or {}) do
      files[path] = content
    end
  end
  entities[#entities + 1] = files["level.json"].entities[1]
end

local function add_images(files, entities)
  local side = 4096
  local head = string.pack("<c2I4I4I4 I4i4i4I2I2", "BM", 54 + 3 * side * side, 0, 54,
    40, side, side, 1, 24) .. ("\0"):rep(24)
  for i = 1, 2 do
    files[i .. ".bmp"] = head .. string.char(i):rep(3 * side * side)
    entities[#entities + 1] = { components = { sprite = { image = i .. ".bmp" } } }
  end
end

local function add_table(files, entities)
  local rows = { "id,price" }
  for i = 1, 100000 do rows[i + 1] = ("item%d,%d"):format(i, i % 97) end
  files["items.csv"] = table.concat(rows, "\n")
  files["game.json"] = { format = 1, level = "level.json",
    records = { item = { { name = "id", type = "string" }, { name = "price", type = "integer" } } },
    data = { items = { file = "items.csv", of = "item", key = "id" } } }
  entities[#entities + 1] = graph.entity("shop", graph.script("read",
    { read = graph.expression('items[format("item{0}", 1 + random(100000))].price', "price") },
    { on = { "tick" }, variables = { graph.variable("price", "integer", 0, "controller") } }))
end

-- The same small game, with more and more that is only loaded.
local LOADS = {
  { "nothing", function() end }, { "1,000,000 tiles", add_map },
  { "two images of 4096 x 4096", add_images }, { "100,000 rows", add_table },
}

local function write_loaded_game(folder, add)
  local files, entities = {}, {}
  for i = 1, 100 do
    entities[i] = graph.entity("e" .. i, graph.script("add",
      { add = graph.expression('format("{0}", random(1000))', "text") },
      { on = { "tick" }, variables = { graph.variable("text", "string", "", "controller") } }))
  end
  entities[101] = { components = { transform = { x = -50 }, body = { type = "dynamic" } } }
  add(files, entities)
  files["level.json"] = graph.level(entities)
  for path, content in pairs(files) do
    system.write(folder .. "/" .. path,
      type(content) == "table" and json.encode(content) or content)
  end
  return folder
end

local function execute(folder, words)
  local result = system.run(folder, words, 1800)
  assert(result.status == 0, result.command .. " failed\n" .. result.stderr)
  return result.stdout
end

local function measure(build, rounds, name, folder, level)
  local best = least(rounds, folder, { build .. "/bench_snapshots", ".", level, SECONDS })
  print(("%-26s take %.3f ms, restore %.3f ms, the first %.0f KB, the mean %.0f KB"):format(name,
    best.take * 1000, best.restore * 1000, best.first / 1000, best.each / 1000))
end

return function(build, rounds, is_chosen)
  for _, sample in ipairs(is_chosen("snapshots") and LEVELS or {}) do
    measure(build, rounds, table.concat(sample, ", "), system.top .. "/games/" .. sample[1],
      ("levels/%s.json"):format(sample[2]))
  end
  for index, load in ipairs(is_chosen("snapshots") and LOADS or {}) do
    measure(build, rounds, load[1],
      write_loaded_game(build .. "/bench/loaded_" .. index, load[2]), "level.json")
  end
  for _, game in ipairs { "door", "shmup" } do
    if is_chosen("slider_" .. game) then
      local folder = system.temporary()
      execute(system.top, { "cp", "-r", "games/" .. game .. "/.", folder })
      io.write(("%-9s"):format(game), execute(folder, { "env",
        "XDG_DATA_HOME=" .. system.temporary(), build .. "/editor_driver", folder,
        system.tests .. "/support/user.lua", system.tests, system.tests .. "/bench/slider.lua",
        "an hour", "1" }))
    end
  end
end
