local collections = require "support.collections"
local graph = require "support.graph"
local test = require "support.test"
local weft = require "support.weft"

local node, expr, entity = graph.node, graph.expr, graph.entity
local steps, play, at_once = collections.steps, collections.play, collections.at_once
local list, map = collections.list, collections.map

-- Each pair is an expression and its text.
local function gives(pairs)
  local expressions, lines = {}, {}
  for index = 1, #pairs, 2 do
    expressions[#expressions + 1], lines[#lines + 1] = pairs[index], pairs[index + 1]
  end
  play { entity("it", steps(expressions), { tags = { "t" } }),
    entity("other", nil, { tags = { "t" } }) }
    :logs(at_once(table.unpack(lines)))
end

test.case("collections are read, written out, compared and joined", function()
  gives {
    "deck", "[ace, two, ten]", "bag", "{herb: 2, coin: 7}", "worn", "{title: , price: 1}",
    "deck[0] + deck[length(deck) - 1]", "aceten", "bag['herb'] + bag['none']", "2",
    "board[0][1]", "2", "stock[1].price", "1", "piles['none']", "[]", "[1, 2.5]", "[1, 2.5]",
    "[] + [1] + [2.5]", "[1, 2.5]", "deck == ['ace', 'two', 'ten']", "true",
      "board != [[1, 2], [3]]",
    "false", "bag == {coin: 7, herb: 2}", "true", "stock[1] == {title: 'a'}", "true",
    "[self, null, other]", "[it, null, other]", "[self, null][1] == null", "true",
    "[false][0]", "false", "(deck ? 'some' : 'none') + ([] ? 'some' : 'none')", "somenone",
    "'x' + [[1], []]", "x[[1], []]", "true ? [] : deck", "[]", "[point(1, 2)][0].y", "2",
  }
end)

test.case("the functions of collections", function()
  gives {
    "length(deck) + length(bag)", "5", "contains(deck, 'two')", "true", "contains([1, 2], 2.5)",
      "false",
    "contains(bag, 'coin') && !contains(bag, 'gem')", "true", "contains(board, [3])", "true",
    "index_of(deck, 'ten') + ' ' + index_of(deck, 'x')", "2 -1", "keys(bag)", "[herb, coin]",
    "sum(bag) + sum([1, 2])", "12", "sum([0.5, 1])", "1.5", "sum([2147483647, 1])", "-2147483648",
    "sum([vector(1, 2), vector(3, 4)])", "(4, 6, 0)", "sum([])", "0",
    "slice(deck, 1, 1) + slice(deck, 2, 9) + slice(deck, 5, 1) + slice(deck, -1, 2)",
    "[two, ten, ace]", "join(deck, '-') + join([1.5, 2])", "ace-two-ten1.5, 2",
    "tagged('t')", "[it, other]", "tagged('t')[1].name", "other",
  }
end)

test.case("the functions of text count characters", function()
  gives {
    "contains('hello', 'ell')", "true", "index_of('héllo', 'l')", "2", "slice('héllo', 1, 3)",
      "éll",
    "slice('abc', 2, 5) + slice('abc', 7, 1) + slice('abc', 0, 0)", "c", "slice('héllo', 3)", "lo",
    "split('a,,b', ',')", "[a, , b]", "split('a.b', '.')", "[a, b]", "split('né', '')", "[n, é]",
    "length(split('', ','))", "0", "upper('straße é я ω 1')", "STRASSE É Я Ω 1",
    "lower('ÉCOLE ŁÓDŹ Я')", "école łódź я", "format('{1} of {0}, {1}%', 2.5, 'a%1')",
      "a%1 of 2.5, a%1%",
    "format('{0}{1} {x}', '{1}', deck)", "{1}[ace, two, ten] {x}",
  }
end)

test.case("store takes a path", function()
  local hero = entity("hero", graph.script("", nil, { variables = {
    graph.variable("gold", "integer", 1, "controller"), map("purse", "integer", nil, "controller"),
  } }), { components = { health = { max = 9 } } })
  play { hero, entity("it", steps {
    { "bag['gem'] + 1", "bag['gem']" }, { "'one'", "deck[0]" }, { "2.9", "worn.price" },
    { "9", "board[1][0]" }, { "[worn]", "kit.items" }, { "'z'", "kit.items[0].title" },
    { "4", "kit.at.y" }, { "hero", "kit.owner" }, { "hero.gold + 5", "kit.owner.gold" },
    { "3", "hero.purse['a']" }, { "4", "hero.health.current" }, { "8", "hero.x" },
    { "[length(piles)]", "piles['new']" },
    "bag", "deck", "worn", "board", "kit", "hero.gold + ' ' + hero.purse",
    "hero.health.current + hero.x", "piles",
  }) }:logs(at_once("{herb: 2, coin: 7, gem: 1}", "[one, two, ten]", "{title: , price: 2}",
    "[[1, 2], [9]]", "{items: [{title: z, price: 2}], owner: hero, at: (0, 4, 0)}", "6 {a: 3}",
      "12",
    "{new: [0]}"))
end)

test.case("storing copies, however deep", function()
  play(steps({
    { "board", "copy" }, { "board[0]", "row" }, { "7", "copy[0][0]" }, { "8", "board[0][1]" },
    node("add_item", { list = "row", value = 5 }),
      node("add_item", { list = "board", value = expr "row" }),
    node("take_item", { list = "row" }), "'' + board + copy + row",
  }, { variables = { list("copy", { type = "list", of = "integer" }), list("row", "integer") } }))
    :logs(at_once("[[1, 8], [3], [1, 2, 5]][[7, 2], [3]][2, 5]"))
end)

test.case("each run, entity and clone starts with a collection of its own", function()
  local function grows(scope)
    local script = steps({ node("add_item", { list = "v", value = 2 }), "v" },
      { variables = { list("v", "integer", { 1 }, scope) } })
    return play { entity("a", script),
      entity("b", script, { values = scope and { v = { 5, 6 } } }) }
  end
  grows(nil):logs(at_once("[1, 2]", "[1, 2]"))
  grows("controller"):logs(at_once("[1, 2]", "[5, 6, 2]"))
  play(steps({ node("copy", nil, { store = "twin" }), node("add_item", { list = "v", value = 2 }),
    "twin.v" }, { ["if"] = "!initiator", variables = {
      list("v", "integer", { 1 }, "controller"), graph.variable("twin", "entity") } }),
    { ["nodes/n.lua"] =
      "weft.node { name = 'copy', run = function(_, e) return true, e:clone() end }" })
    :logs(at_once("[1]"))
end)

test.case("the nodes that change a list or a map", function()
  local v = { variables = { graph.variable("v", "string") } }
  play(steps({
    node("add_item", { list = "deck", value = "six", at = 1 }), "deck",
    node("remove_item", { list = "deck", value = "two" }),
    node("take_item", { list = "deck", which = "last" }, { store = "v" }), "v + deck",
    node("take_item", { list = "deck" }, { store = "v" }), "v + deck",
    node("remove_key", { map = "bag", key = "herb" }), { "1", "bag['herb']" }, "bag",
    node("add_item", { list = "piles['p']", value = expr "4" }),
    node("take_item", { list = "piles['none']" }), "piles",
    node("add_item", { list = "kit.items", value = { title = "t", price = expr "1 + 1" } }),
      "kit.items",
  }, v)):logs(at_once("[ace, six, two, ten]", "ten[ace, six]", "ace[six]", "{coin: 7, herb: 1}",
    "{p: [4]}", "[{title: t, price: 2}]"))
  for _, failing in ipairs { node("take_item", { list = "piles['none']", which = "random" }),
    node("remove_item", { list = "deck", value = "x" }),
      node("remove_key", { map = "bag", key = "x" }) } do
    play(graph.script("n>yes?true n>no?false", { n = failing })):logs("[0] no")
  end
end)

test.case("sort is stable both ways, and shuffle keeps every item", function()
  local titles = "stock[0].title + stock[1].title + stock[2].title"
  play { entity("it", steps({
    node("sort", { list = "stock", by = "price", descending = true }), titles,
    node("sort", { list = "stock", by = "price" }), titles,
    node("sort", { list = "stock", by = expr "deck ? 'title' : ''", descending = true }), titles,
    node("sort", { list = "v", by = "y" }), "v", { "split('abcdefghijkl', '')", "deck" },
    node("shuffle", { list = "deck" }), "join(deck, '') != 'abcdefghijkl'",
    node("sort", { list = "deck" }), "join(deck, '')",
  }, { variables = { list("v", "entity", { "it", "up" }) } })),
    entity("up", nil, { components = { transform = { y = -1 } } }) }
    :logs(at_once("bca", "abc", "cba", "[up, it]", "true", "abcdefghijkl"))
end)

test.case("an event carries a collection as it was when it was sent", function()
  local function heard(value, ...)
    return play { entity("it", {
      steps { node("send", { event = "e", value = value }), { "'x'", "deck[0]" } },
      steps({ ... }, { name = "hears", on = { "e" }, variables = { list("v", "float") } }) }) }
  end
  heard(expr "deck", "event.value", "event.value[0] + length(event.value)", "event.value == deck",
    "contains(event.value, 'ace')"):logs(at_once("[ace, two, ten]", "ace3", "false", "true"))
  heard(expr "stock[0]", "event.value.price", { "event.value", "worn" }, "worn")
    :logs(at_once("5", "{title: b, price: 5}"))
  heard({ 1, 2 }, "event.value", { "event.value", "v" }, "v"):logs(at_once("(1, 2, 0)", "[1, 2]"))
  heard({ 1, 2, 3, 4, 5 }, "sum(event.value)"):logs(at_once("15"))
  heard({ title = "t" }, { "event.value", "worn" }, "worn"):logs(at_once("{title: t, price: 1}"))
  heard(expr "bag", { "event.value", "deck" }):fails('"deck" must be a list of strings, not a map')
end)

test.case("a game's Lua gets plain copies, and what it gives is copied", function()
  local source = [[
    kept = nil
    weft.node { name = "spoil", value = "list", of = "integer",
      settings = { { name = "rows", type = "list", of = { type = "list", of = "integer" } },
        { name = "any" }, { name = "one", type = "item", default = { title = "d" } } },
      run = function(ctx, _, rows, any, one)
        local order = {}
        for key in pairs(any) do order[#order + 1] = key end
        ctx:log(("%d %d %s %s %d")
          :format(#rows, rows[1][2], table.concat(order), one.title, one.price))
        rows[1][1], any.herb, any.apple, one.price = 0, 0, 1, 0
        weft.set_var("bag", any)
        table.remove(weft.var("deck"))
        kept = { 1, 2, 3 }
        return true, kept
      end }
    weft.node { name = "later", run = function() kept[1] = 9 end }]]
  local spoil = node("spoil", { rows = expr "board", any = expr "bag" }, { store = "v" })
  play(steps({ spoil, node("later"), "'' + board + bag + deck + v" },
    { variables = { list("v", "integer") } }), { ["nodes/n.lua"] = source })
    :logs(at_once("2 2 herbcoin d 1",
      "[[1, 2], [3]]{herb: 0, coin: 7, apple: 1}[ace, two, ten][1, 2, 3]"))
end)

test.case("what Lua gives wrongly is its run's error", function()
  local function refused(code, message)
    play(steps { node("n") }, { ["nodes/n.lua"] =
      "weft.node { name = 'n', run = function(_, e) " .. code .. " end }" }):fails(message)
  end
  refused("local t = {} t[1] = t e:send('e', t)", "nested deeper than the limit of 16, or contains")
  refused("weft.set_var('deck', { 'a', nil, 'c' })", "a sequence with no gaps")
  refused("weft.set_var('worn', { prise = 1 })", 'no field "prise"; did you mean "price"?')
  refused("weft.set_var('board', { { {} } })", "must be an integer")
  refused("weft.set_var('bag', { 1 })", '"bag" must be a map of integers, not a list')
end)

test.case("an index outside a list names the list, the index and the length", function()
  local message = 'index 3 is outside the list "deck", whose length is 3'
  play(steps { "deck[length(deck)]" }):fails(message)
  play(steps { { "'x'", "deck[3]" } }):fails(message)
  play(steps { node("add_item", { list = "deck", at = 4 }) })
    :fails('index 4 is outside the list "deck"')
  play(steps { "board[1][0 - length(bag)]" })
    :fails('index -2 is outside the list "board[1]", whose length is 1')
  play(steps { { "1", "kit.items[0].price" } }):fails('index 0 is outside the list "kit.items"')
end)

test.case("a list ends its run at the limit of its length, and of its text", function()
  local function doubled(times, ...)
    return play(graph.script("r>d:each r>last", { r = node("repeat", { times = times }),
      d = graph.expression("deck + deck", "deck"), last = ... }))
  end
  doubled(18, graph.show "length(deck)"):logs("[0] 786432")
  doubled(19, graph.null()):fails("would pass the limit of 1000000 items")
  doubled(18, graph.show "deck"):fails("longer than the limit of 1 MB")
  play(steps { node("n"), node("add_item", { list = "deck" }) }, { ["nodes/n.lua"] = [[
    weft.node { name = "n", run = function()
      local full = {} for i = 1, 1000000 do full[i] = "" end weft.set_var("deck", full) end }]] })
    :fails('"deck" would pass the limit of 1000000 items')
end)

test.case("check finds a misused collection", function()
  for step, message in pairs {
    ["deck['a']"] = "a list's index is a number",
    ["worn.prise"] = 'has no field "prise"; did you mean "price"?', ["bag.herb"] = 'write ["herb"]',
    ["deck.length"] = "write length(...)", ["[1, 'a']"] = "a list's items have one type",
    ["deck + bag"] = '"+" cannot take a list of strings and a map of integers',
    ["sum(deck)"] = "wrong arguments in sum(list)", ["contains(deck, 1)"] = "wrong arguments",
    ["format('{1}', 1)"] = "no value for {1}", ["{a: 1, a: 2}"] = "this key is written twice",
    ["[1, 2"] = 'expected "," or "]"', ["deck * 2"] = '"*" cannot take',
    [{ "1", "deck" }] = "cannot convert an integer to a list of strings",
    [{ "1", "length(deck)" }] = "unknown variable",
      [{ "'x'", "keys(bag)[0]" }] = "cannot be changed",
    [{ "'x'", "self.name" }] = "it can only be read",
      [{ "{prize: 1}", "worn" }] = 'no field "prize"',
    [node("shuffle", { list = "bag" })] = "and this is a map of integers",
    [node("shuffle", { list = "dekc" })] = 'did you mean "deck"?',
    [node("add_item", { list = "board", value = "x" })] = "must be a list of integers",
    [node("sort", { list = "stock" })] = "has no order",
      [node("sort", { list = "stock", by = "cost" })] = 'no field "cost"',
    [node("for_each", { items = "worn" })] = "must give a list or a map",
  } do
    weft.check(collections.game(steps { step })):fails(message)
  end
end)

test.case("check finds a wrong declaration", function()
  local function declares(text, message)
    weft.check({ ["game.json"] = '{ "format": 1, ' .. text .. " }",
      ["levels/a.json"] = { format = 1 } })
      :fails(message)
  end
  declares('"variables": [{ "name": "v", "type": "list" }]', "say what this list holds")
  declares('"variables": [{ "name": "v", "type": "list", "of": "integer", "value": [1, "x"] }]',
    "game.json:1:91")
  declares('"records": { "a": [{ "name": "b", "type": "list", "of": "a" }] }', "would hold itself")
  declares('"records": { "item": [] }, "variables": [{ "name": "v", "type": "itme" }]',
    'did you mean "item"?')
  declares('"variables": [{ "name": "v", ' .. ('"type": "list", "of": { ')
    :rep(17) .. '"type": "float"' ..
    ("}"):rep(18) .. "]", "nested deeper than the limit of 16")
  weft.check(collections.game(graph.script("", nil,
    { variables = { map("v", "entity", { a = "nobody" }) } })))
    :fails('unknown entity "nobody"')
end)

test.case("a random index on the way to a point's part is drawn once", function()
  local stores = { { "[point(0, 1), point(0, 2), point(0, 3)]", "at" } }
  for _ = 1, 30 do table.insert(stores, { "7", "at[random(3)].x" }) end
  table.insert(stores, "at")
  play(steps(stores, { variables = { list("at", "point") } }))
    :logs("[0] [(7, 1, 0), (7, 2, 0), (7, 3, 0)]")
end)

test.case("a list with NaN equals its copy, and sorts", function()
  play(steps({ { "[3, sqrt(-1), 1, 2, sqrt(-1), 0]", "a" }, "a == a + []", "index_of(a, a[4])",
    node("sort", { list = "a" }), "slice(a, 0, 4)" }, { variables = { list("a", "float") } }))
    :logs(at_once("true", "1", "[0, 1, 2, 3]"))
end)

test.case("join writes a missing entity as a list does", function()
  gives { "join([self, null])", "it, null" }
end)

test.case("a copy with no end in sight is only its own run's error", function()
  local wide = { ["nodes/wide.lua"] = [[weft.node { name = "wide", value = "any", run = function()
    local value = { true }
    for _ = 1, 14 do value = { value, value, value, value, value, value } end
    return true, #weft.convert(value, "list")
  end }]] }
  play({ entity("a", steps { node("wide") }), entity("b", steps { graph.wait(1), "'on'" }) }, wide)
    :fails('node "n001"'):prints("[1] on")
end)

test.case("remove_item takes no fraction for an integer", function()
  local function remove(path, value) return node("remove_item", { list = path, value = value }) end
  play(steps { remove("board[0]", 2.5), remove("board[0]", expr "1 + random() / 2 + 0.1"),
    remove("board", expr "[3.5]"), "board", remove("board[0]", expr "4 / 2.0"),
    remove("board", expr "[3]"), "board" }):logs(at_once("[[1, 2], [3]]", "[[1]]"))
end)

test.case("a change that fails adds no key", function()
  local function adds(key, at)
    return node("add_item", { list = ("piles['%s']"):format(key), value = 7, at = at })
  end
  local packs = { variables = { map("packs", { type = "map", of = "pack" }, nil, "controller") } }
  play {
    entity("a", steps { { "1", "piles['new'][0]" } }), entity("b", steps { adds("far", 3) }),
    entity("c", steps({ { "1", "packs['x']['y'].items[0].price" } }, packs)),
    entity("d", steps { adds("near", 0), adds("near", 1), { "8", "piles['near'][1]" },
      graph.wait(1), "piles + ' ' + c.packs" }),
  }:fails("index 0 is outside", "index 3 is outside"):prints("[1] {near: [7, 8]} {}")
end)

test.case("what is shared many times over is compared and refused by a save at once", function()
  local variables, list_of_steps, of = {}, {}, "integer"
  for depth = 1, 14 do
    for _, name in ipairs { "a", "b" } do
      variables[#variables + 1] = list(name .. depth, of)
      local item = depth == 1 and "1" or name .. depth - 1
      list_of_steps[#list_of_steps + 1] = { "[" .. item:rep(10, ", ") .. "]", name .. depth }
    end
    of = { type = "list", of = of }
  end
  table.move({ "a14 == b14", "index_of(a14, b13)", graph.wait(1),
    node("save_game", { variables = "a14" }) }, 1, 4, #list_of_steps + 1, list_of_steps)
  weft.run(weft.game { ["game.json"] = { format = 1, variables = variables },
    ["levels/a.json"] = graph.level(steps(list_of_steps)) }, "--ticks 3")
    :warns('"a14" is larger than the limit'):prints(at_once("true", "0"))
end)

test.case("a negative index is a warning, and then its own run's error", function()
  play { entity("a", steps { "deck[-1]" }), entity("b", steps { { "'x'", "deck[-1]" } }),
    entity("c", steps { "deck" }) }
    :fails('warning: entity "a"', 'index -1 is outside the list "deck", whose length is 3')
    :prints("[0] [ace, two, ten]")
end)
