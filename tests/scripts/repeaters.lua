-- The `repeater` component.
local graph = require "support.graph"
local resuming = require "support.resuming"
local test = require "support.test"
local weft = require "support.weft"
local expr, node, script = graph.expr, graph.node, graph.script

local function own(name, type) return graph.variable(name, type, nil, "controller") end

local function slot(text, ...)
  return { tags = { "slot" }, components = { button = { text = expr(text) } },
    scripts = { { variables = { ... } } } }
end

local function shelf(items)
  return { name = "shelf", components = { panel = { anchor = "center", layout = "column" },
    repeater = { template = "slot", items = expr(items) } } }
end

local DECK = { name = "deck", type = "list", of = "string", value = { "a", "b", "c" } }
local BAG = { name = "bag", type = "map", of = "integer", value = { herb = 2 } }

local function level(items, template, ...)
  return graph.level({ shelf(items), ... },
    { variables = { DECK, BAG }, templates = { slot = template } })
end

local function cards() return slot("item", own("item", "string"), own("index", "integer")) end

-- `shown` goes by where the pointer finds the copies, from the top.
local function scenario(body)
  return ([[weft.scenario("s", function(t)
    local function copy(text)
      for _, each in ipairs(weft.tagged("slot")) do
        if each.button.text == text then return each end
      end
    end
    local function shown()
      local all, y, texts = weft.tagged("slot"), {}, {}
      for _, each in ipairs(all) do
        t:move_pointer(each)
        t:step()
        y[each] = weft.pointer().y
      end
      table.sort(all, function(a, b) return y[a] < y[b] end)
      for i, each in ipairs(all) do texts[i] = each.button.text end
      return table.concat(texts, " ")
    end
    local function set(name, value)
      weft.set_var(name, value)
      t:step()
    end
    %s
  end)]]):format(body)
end

local function play(game, body, files)
  files = files or {}
  files["tests/t.lua"] = scenario(body)
  return weft.test(weft.game(game, files), "--check-snapshots")
end

test.case("copies follow a list, and those that stay are kept", function()
  play(level("deck", cards()), [[
    t:equal(shown(), "a b c")
    local a, b, c = copy "a", copy "b", copy "c"
    set("deck", { "c", "new", "a", "b" })
    t:equal(shown(), "c new a b")
    t:equal({ copy "a", copy "b", copy "c", a.index }, { a, b, c, 2 })
    set("deck", { "c", "new", "x", "b" })
    t:equal(copy "x", a)
    set("deck", { "b", "b" })
    t:equal(shown(), "b b")
    t:check(b:alive() and not a:alive())
    b:destroy()
    t:step()
    t:equal(shown(), "b b")
    set("deck", {})
    t:equal({ weft.count("slot"), weft.find("shelf").repeater.count }, { 0, 0 })
  ]]):succeeds()
end)

test.case("random changes leave a copy for each item, and keep each that stays", function()
  play(level("deck", cards()), [[
    local before = {}
    for _ = 1, 60 do
      local deck, now = {}, {}
      for i = 1, 8 do
        if math.random(3) > 1 then table.insert(deck, math.random(#deck + 1), "n" .. i) end
      end
      set("deck", deck)
      t:equal(weft.count("slot"), #deck)
      for i, text in ipairs(deck) do
        now[text] = copy(text)
        t:equal({ now[text].index, now[text] }, { i - 1, before[text] or now[text] })
      end
      before = now
    end
  ]]):succeeds()
end)

test.case("copies follow a map by key, as scripts change it in place", function()
  local function on(name, step)
    return script("step", { step = step }, { on = { name }, name = name })
  end
  play(level("bag", slot("key + item", own("item", "integer"), own("key", "string")),
    graph.entity("it", { on("more", graph.expression("bag[event.value] + 1", "bag[event.value]")),
      on("less", node("remove_key", { map = "bag", key = "herb" })) })), [[
    local herb, it = copy "herb2", weft.find("it")
    for _, key in ipairs { "herb", "axe", "herb" } do
      it:send("more", key)
      t:step()
    end
    t:equal({ shown(), copy "herb4" }, { "herb4 axe1", herb })
    it:send("less")
    it:send("more", "gem")
    t:step()
    t:equal({ shown(), herb:alive() }, { "axe1 gem1", false })
  ]]):succeeds()
end)

test.case("the focus stays on its copy, and moves to a neighbour when that goes", function()
  local template = cards()
  template.components.button.focused = true
  play(level("deck", template), [[
    local function focused(deck)
      set("deck", deck)
      t:step()
      for _, each in ipairs(weft.tagged("slot")) do
        if each.button.focused then return each.button.text end
      end
    end
    t:equal(focused { "a", "b", "c" }, "a")
    t:press("down")
    t:equal(focused { "a", "b", "c" }, "b")
    t:equal(focused { "z", "a", "c", "b", "d" }, "b")
    t:equal(focused { "z", "a", "c", "d" }, "d")
    t:equal(focused { "z", "a", "c" }, "c")
    t:equal(focused {}, nil)
    t:equal(focused { "p", "q" }, "p")
  ]]):succeeds()
end)

test.case("a copy's children and scripts see a table's row, and repeaters nest", function()
  play(graph.level({ shelf("wares") }, { templates = {
    slot = { components = { panel = { layout = "row" } },
      scripts = { { variables = { own("item", "ware"), own("key", "string") } } },
      children = {
        { components = { button = { text = expr("item.title") } }, scripts = {
          script("say", { say = graph.show("key + ' costs ' + item.price") },
            { on = { "activate" } }) } },
        { components = { repeater = { template = "mark", items = expr("item.marks") } },
      } } },
    mark = { tags = { "mark" } } } }), [[
    t:equal(weft.count("mark"), 3)
    t:click("Axe")
    t:step()
    t:logged("axe costs 120")
  ]], { ["wares.csv"] = "id,title,price,marks\nherb,Herb,3,a\naxe,Axe,120,a;b\n",
    ["game.json"] = { format = 1, level = "level.json",
      records = { ware = { { name = "title", type = "string" },
        { name = "price", type = "integer" },
        { name = "marks", type = "list", of = "string" } } },
      data = { wares = { file = "wares.csv", of = "ware", key = "id" } } } }):succeeds()
end)

test.case("a paused screen follows the level beneath", function()
  local function push(name, more)
    return graph.entity(name, script("push", { push = node("push_screen", more) }))
  end
  play(graph.level({ push("a", { level = "hud.json", modal = false }) },
    { variables = { DECK } }), [[
    t:step()
    t:equal(weft.find("shelf").repeater.count, 3)
    set("deck", { "a" })
    t:equal(weft.find("shelf").repeater.count, 1)
    weft.push_screen("pause.json")
    t:step()
    set("extra", { "x", "y" })
    t:equal(weft.find("shelf").repeater.count, 3)
  ]], { ["hud.json"] = graph.level({ shelf("deck + extra") }, { templates = { slot = cards() } }),
    ["pause.json"] = graph.level {},
    ["game.json"] = { format = 1, level = "level.json",
      variables = { { name = "extra", type = "list", of = "string" } } } }):succeeds()
end)

test.case("a clone and a remembered level neither double nor lose copies", function()
  local room = level("deck", cards())
  room.settings = { remember = true }
  play(room, [[
    t:step()
    local clone, b = weft.find("shelf"):clone(), copy "b"
    t:step()
    t:equal(weft.count("slot"), 6)
    clone:destroy()
    weft.change_level("away.json")
    t:step()
    weft.change_level("level.json")
    t:step()
    t:equal({ shown(), copy "b" }, { "a b c", b })
  ]], { ["away.json"] = graph.level {}, ["game.json"] = { format = 1, level = "level.json" } })
    :succeeds()
end)

test.case("copies and their runs go on from a save as if never stopped", function()
  local template = cards()
  template.scripts[2] = script("born>nap>say>nap", { born = graph.show("'born ' + item"),
    nap = graph.wait(2), say = graph.show("item + index + ' of ' + count('slot')") })
  resuming.check(level("deck", template, graph.entity("it", script("go>nap>mix>take>add>nap", {
    go = graph.null(), nap = graph.wait(2), mix = node("shuffle", { list = "deck" }),
    take = node("take_item", { list = "deck" }),
    add = node("add_item", { list = "deck", at = 0, value = expr("'n' + random(99)") }) }))),
    { 1, 4, 5 }, 12)
end)

test.case("check refuses a repeater whose items and template disagree", function()
  local function check(...) return weft.check(level(...)) end
  check("deck", slot("1", own("item", "integer")))
    :fails('"item" is an integer, but the repeater of entity "shelf" gives it a string')
  check("deck", slot("1", own("key", "string"))):fails('a list, which has no "key"')
  check("deck", slot("1", graph.variable("item", "string", nil, "object")))
    :fails('"item" needs "scope": "controller"')
  check("length(deck)", cards()):fails('"items" must be a list or a map, not an integer')
  check("dekc", cards()):fails('did you mean "deck"?')
  local plain = level("deck", cards())
  plain.entities[1].components.repeater.items = "deck"
  weft.check(plain):fails('such as { "expr": "deck" }')
end)

test.case("a repeater that cannot make its copies says why", function()
  weft.run(level("deck", { components = shelf("deck").components }))
    :fails('"slot" would repeat inside itself')
  weft.run(level(("split('%s', '')"):format(("x"):rep(10001)), { tags = { "slot" } }), "--ticks 1")
    :fails("limit of 10000 items, and this has 10001")
end)

test.case("a repeater that travels brings its copies, and makes no more", function()
  local function room(name)
    local made = level("carried", cards())
    made.entities[1].travels, made.doc = true, name
    return made
  end
  play(room("first"), [[
    set("carried", { "x", "y" })
    t:step()
    weft.change_level("away.json")
    t:step(2)
    t:equal(shown(), "x y")
    set("carried", { "y" })
    t:equal(shown(), "y")
  ]], { ["away.json"] = room("second"), ["game.json"] = { format = 1, level = "level.json",
    variables = { { name = "carried", type = "list", of = "string" } } } }):succeeds()
end)

test.case("a game's own component named repeater or draggable wins", function()
  local fields = '{ { name = "items", type = "integer" } }'
  weft.run(weft.game(graph.level { graph.entity("it",
    script("say", { say = graph.show("self.repeater.items + self.draggable.items") }),
    { components = { repeater = { items = 2 }, draggable = { items = expr("3") } } }) },
    { ["nodes/own.lua"] = ([[weft.component { name = "repeater", fields = %s }
      weft.component { name = "draggable", fields = %s }]]):format(fields, fields) })):logs("[0] 5")
end)
