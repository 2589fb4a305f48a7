-- What `weft compile` prints is for a person to read.
local graph = require "support.graph"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local expr, node, script = graph.expr, graph.node, graph.script

local function listing(game) return weft.call("compile .", game):succeeds().stdout end

for _, name in ipairs { "shmup", "adventure" } do
  test.case(name .. " is listed once, in short lines that can all be reached", function()
    local lua, seen, jumped_at = listing(system.top .. "/games/" .. name), {}, nil
    assert(load(lua))
    for heading in ("\n" .. lua):gmatch('\ndo\n(  %-%- [^\n]*script "[^\n]*)') do
      test.check(not seen[heading], heading .. " is listed twice")
      seen[heading] = true
    end
    test.check(next(seen), "no script is listed")
    for line in lua:gmatch("[^\n]+") do
      local indent = line:match("^ *")
      test.check(utf8.len(line) < 160, line)
      test.check(indent ~= jumped_at or line:find("^ *::"), "nothing reaches " .. line)
      jumped_at = line:find("^ *goto ") and indent
    end
  end)
end

test.case("it shows the expressions, and names strands, fibers and settings", function()
  local lua = listing(weft.game(script("add>rest>done add>move>done", {
    add = graph.expression("lives + 1", "lives"), rest = graph.wait(2),
    move = node("move_by", { offset = expr("vector(lives, 0)"), speed = 30 }),
  }, { variables = { graph.variable("lives", "integer", 0, "controller") } })))
  for _, piece in ipairs { "--   lives = lives + 1\n", "my.lives = wrap(my.lives + 1)",
    "--   offset = vector(lives, 0)\n", "function script.from_rest(", "reach(fiber.rest_to_done)",
    "30.0, -- speed\n" } do
    test.contains(lua, piece)
  end
end)

test.case("a long text or expression is wrapped, and means the same", function()
  local pieces = { " ", "   ", "é", "語", '"', "\\", "--", "\t", "\1", "on", "(", ", ", "\\z", "7" }
  math.randomseed(1)
  local nodes, chain, expected = {}, {}, {}
  for i = 1, 40 do
    local parts = {}
    for j = 1, 200 do parts[j] = pieces[math.random(i % 2 == 0 and 1 or 3, #pieces)] end
    local text = table.concat(parts)
    local bytes = table.concat({ text:byte(1, -1) }, ",")
    chain[i], expected[i] = "n" .. i, "[0] " .. bytes
    nodes["n" .. i] = node("bytes", { text = i % 4 < 2 and text
      or expr(('"%s" + (self.x - -1 > 0 ? "" : "-")'):format((text:gsub('["\\]', "\\%0")))) })
  end
  local game = weft.game(script(table.concat(chain, ">"), nodes), { ["nodes/bytes.lua"] = [[
    weft.node { name = "bytes", settings = { { name = "text", type = "string" } },
      run = function(ctx, _, text) ctx:log(table.concat({ text:byte(1, -1) }, ",")) end }]] })
  weft.run(game):logs(table.unpack(expected))
  for line in listing(game):gmatch("[^\n]+") do test.check(utf8.len(line) < 160, line) end
end)
