-- A press carries the pointer's place, and two clicks in a tick are two.
local graph = require "support.graph"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"
local entity, node, script, show = graph.entity, graph.node, graph.script, graph.show

local TELL = script("a", { a = show "event.name + ' ' + event.value + ' ' + pointer().x" },
  { on = { "press", "release" } })

local function game(scripts, components)
  return weft.game {
    ["game.json"] = { format = 1, actions = { aim = { "mouse:right" } } },
    ["level.json"] = graph.level { entity("it", scripts, { components = components }) },
  }
end

local function clicks(...)
  local lines = {}
  for i, x in ipairs { ... } do
    lines[i] = ("1 move_pointer %d 10\n1 hold_pointer\n1 release_pointer\n"):format(x)
  end
  return table.concat(lines) .. "1 move_pointer 99 10\n"
end

local function play(folder, input, flags)
  system.write(folder .. "/in", "weft recording 1\nlevel level.json\n" .. input .. "9 end\n")
  return weft.run(folder, "--replay in " .. (flags or ""))
end

test.case("a drag presses where it starts, and releases where it ends", function()
  play(game(TELL), "1 move_pointer 10 10\n1 hold_pointer\n1 move_pointer 30 10\n"
    .. "1 release_pointer\n1 move_pointer 99 10\n")
    :logs("[1] press fire 10", "[2] release fire 30")
end)

test.case("two clicks of either button are two, also recorded and made a scenario", function()
  local folder = game(TELL)
  local log = { "[1] press fire 10", "[1] release fire 10", "[1] press fire 20",
    "[2] release fire 20", "[4] press aim 40", "[4] release aim 40", "[4] press aim 50",
    "[5] release aim 60" }
  play(folder, clicks(10, 20) .. "4 move_pointer 40 0\n4 press aim\n4 move_pointer 50 0\n"
    .. "4 hold aim\n4 move_pointer 60 0\n4 release aim\n4 move_pointer 70 0\n", "--record out")
    :logs(table.unpack(log))
  weft.run(folder, "--replay out"):logs(table.unpack(log))
  local written = weft.call("scenario . --replay out", folder):succeeds().stdout
  test.contains(written, "t:click(10, 10)\n  t:click(20, 10)")
  weft.test(weft.game({ ["tests/t.lua"] = written:gsub("end%)\n", "t:equal(#t:log(), 8)\n%0"),
    ["game.json"] = system.read(folder .. "/game.json"),
    ["level.json"] = system.read(folder .. "/level.json") })):succeeds()
end)

test.case("a press has its place in filters, waits and what it sends, until it waits", function()
  play(game {
    script("a>tell>pause>b", {
      a = show "'press ' + world_pointer().x", tell = node("send", { event = "told" }),
      pause = graph.wait(1), b = show "'later ' + pointer().x",
    }, { on = { "press" }, ["if"] = "pointer().x == 20" }),
    script("a", { a = show "'told ' + pointer().x" }, { name = "told", on = { "told" } }),
    script("w>a", {
      w = node("wait_action", { action = "fire" }), a = show "'woke ' + pointer().x",
    }, { name = "waits" }),
  }, clicks(10, 20)):logs("[1] woke 10", "[1] press 20", "[1] told 20", "[2] later 99")
end)

test.case("a queued run starts with the place of its own press", function()
  play(game(script("a>pause", { a = show "pointer().x", pause = graph.wait(2) },
    { on = { "press" }, retrigger = "queue" })), clicks(10, 20, 30))
    :logs("[1] 10", "[3] 20", "[5] 30")
end)

test.case("each click on a widget has its place", function()
  play(game(script("a", { a = show "pointer().x" }, { on = { "activate" } }),
    { button = { anchor = "top_left", width = 50 } }), clicks(10, 20)):logs("[1] 10", "[1] 20")
end)
