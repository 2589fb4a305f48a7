-- No argument to any Lua binding crashes the engine. support/abuse.lua makes the calls.
-- WEFT_TEST_SEED=N draws other arguments, and WEFT_TEST_CALLS=N makes more calls of each binding.
local graph = require "support.graph"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local SEED = tonumber(os.getenv("WEFT_TEST_SEED")) or 1
local CALLS = tonumber(os.getenv("WEFT_TEST_CALLS")) or 50

-- Every name that the annotations declare, or that the bindings' C quotes.
local function words()
  local seen, list = {}, {}
  for _, source in ipairs {
    { "/lua/types", "*.lua", "@field ([%l_]+)", "function [%w.]+[.:]([%l_]+)" },
    { "/src/api", "l_*.c", '"([%l_]+)"' },
  } do
    for _, file in ipairs(system.find(system.top .. source[1], source[2])) do
      local text = system.read(system.top .. source[1] .. "/" .. file)
      for i = 3, #source do
        for word in text:gmatch(source[i]) do
          if not seen[word] then seen[word], list[#list + 1] = true, ("%q"):format(word) end
        end
      end
    end
  end
  table.sort(list)
  return table.concat(list, ", ")
end

local function first_file(folder, pattern)
  folder = system.top .. "/games/door/" .. folder
  return system.read(folder .. "/" .. system.find(folder, pattern)[1])
end

local function game(entities, more, skip)
  local files = {
    ["game.json"] = { format = 1, level = "level.json", window = { width = 160, height = 120 },
      variables = { graph.variable("step", "float") } },
    ["level.json"] = graph.level(entities, { templates = { thing = {
      tags = { "thing" }, components = { body = { type = "dynamic", width = 16, height = 16 } },
      scripts = { graph.script("a", { a = graph.null() },
        { variables = { graph.variable("n", "integer", 0, "controller") } }) },
    } } }),
    ["graphs/g.json"] = graph.script("a", { a = graph.null() }, { format = 1 }),
    ["art.png"] = system.read(system.top .. "/games/door/pictures/floor.png"),
    ["sound.wav"] = first_file("sounds", "*.wav"),
    ["map.tmx"] = '<map width="2" height="2" tilewidth="16" tileheight="16"><tileset firstgid="1"'
      .. ' tilewidth="16" tileheight="16"><image source="art.png"/></tileset><layer name="ground">'
      .. '<data encoding="csv">1,0,1,1</data></layer></map>',
    ["lib/abuse.lua"] = system.read(system.tests .. "/support/abuse.lua"),
    ["lib/given.lua"] = ("return { seed = %d, calls = %d, skip = %d, words = { %s } }")
      :format(SEED, CALLS, skip or 0, words()),
  }
  return weft.game(files, more)
end

test.case("weft, entities, components, motions, ctx and values survive any arguments", function()
  local caller = graph.script("go", { go = graph.node("abuse", { graph = "graphs/g.json" }) },
    { on = { "tick" }, retrigger = "restart" })
  local node = [[weft.node { name = "abuse", waits = true, outputs = { "step" },
    settings = { { name = "graph", type = "graph" } }, run = require("lib.abuse").go_on }]]
  local log, called = "", 0
  -- Some calls rightly end the game, as a change to a broken level does. A new one takes over.
  repeat
    local folder = game({ graph.entity("caller", caller) }, { ["nodes/abuse.lua"] = node }, called)
    local result = weft.run(folder, ("--ticks %d --screenshot end.png"):format(CALLS * 100))
    test.lacks(result.stderr, "abuse.lua")
    test.check(result.stdout:find("] calling ") or result.stdout:find("] done\n"), result.stderr)
    log = log .. result.stdout
    called = select(2, log:gsub("] calling ", ""))
  until log:find("] done\n")
  for _, name in ipairs { "weft.spawn", "weft.world_to_screen", "entity.send", "entity.x",
    "body.mass", "body.impulse", "camera.follow", "motion.stop", "ctx.wait", "ctx.self", "color.r",
    "vector*" } do
    test.contains(log, "] calling " .. name .. "\n")
  end
end)

test.case("the t of a scenario survives any arguments", function()
  local function try(accepted)
    return weft.test(game({
      graph.entity("bystander", nil, { components = { slider = { width = 100 } } }),
      graph.entity("x", nil, { components = { text_field = { width = 100 } } }),
    }, { ["tests/a.lua"] = ([[weft.scenario("a", function(t)
      require("lib.abuse").try_test(t, %s)
      t:check(true)
    end)]]):format(accepted) }))
  end
  local first, accepted = try("nil"):exits(1):reports("refused t.step", "accepted t.click"), {}
  for name, call in first.stderr:gmatch("accepted t%.(%S+) (%d+)") do
    -- What a check says depends on the ticks before it.
    if not name:find("^not_") and name ~= "wait_until" then
      accepted[#accepted + 1] = "[" .. call .. "] = true"
    end
  end
  try("{" .. table.concat(accepted, ", ") .. "}"):succeeds()
end)
