-- Random operations on nested lists, maps and records, against a model that copies in full. Every
-- variable is logged as it goes, so two that shared a collection would show when one changed.
local graph = require "support.graph"
local test = require "support.test"
local values = require "support.values"
local weft = require "support.weft"

local SEED = math.tointeger(os.getenv("WEFT_TEST_SEED")) or 1
local GAMES, STEPS, LONGEST_TEXT = 8, 250, 600

local node, expr, pick, copy = graph.node, graph.expr, values.pick, values.copy
local integer, list, map = values.integer, values.list, values.map

local ITEM = values.record("item",
  { { "count", integer }, { "tags", list(values.string) }, { "at", values.point } })
local PACK = values.record("pack",
  { { "keys", list(ITEM) }, { "values", map(values.boolean) }, { "best", ITEM } })
local ROOTS = { list(list(integer)), map(list(integer)), list(list(list(values.boolean))),
  list(map(values.point)), map(map(integer)), list(ITEM), map(PACK), list(PACK) }

-- Whatever these are given or give, they empty, at once or on their next call.
local SPOILERS = [[
local function spoil(value)
  if type(value) ~= "table" then return end
  local keys = {}
  for key in pairs(value) do keys[#keys + 1] = key end
  for _, key in ipairs(keys) do spoil(value[key]) value[key] = nil end
end
local kept
local function keeper(name, declared)
  weft.node { name = name, value = declared,
    settings = { { name = "given", type = declared.type, of = declared.of } },
    run = function(_, _, given) spoil(kept) kept = given return true, given end }
end
weft.node { name = "lua_copy",
  settings = { { name = "from", type = "string" }, { name = "to", type = "string" } },
  run = function(_, _, from, to)
    spoil(weft.var(from))
    local value = weft.var(from)
    weft.set_var(to, value)
    spoil(value)
  end }]]

local function types_in(type, found)
  if not found[type.name] then found[type.name], found[#found + 1] = type, type end
  if type.of then types_in(type.of, found) end
  for _, field in ipairs(type.fields or {}) do types_in(field[2], found) end
  return found
end

-- A place has a `path`, a `type`, `get` and `set`. Setting one adds the missing keys on its way.
local function variable(path, type)
  local value = values.zero(type)
  return { path = path, type = type, get = function() return value end,
    set = function(new) value = new end }
end

local function inside(owner)
  local type, whole = owner.type, owner.get()
  local function place(suffix, own, key)
    return { path = owner.path .. suffix, type = own,
      get = function()
        local found = (type.kind == "map" and owner.get().values or owner.get())[key]
        if found == nil then return values.zero(own) end
        return found
      end,
      set = function(new)
        local changed = owner.get()
        if type.kind == "map" then values.put(changed, key, new) else changed[key] = new end
        owner.set(changed)
      end }
  end
  if type.kind == "map" then
    local key = pick(values.KEYS)
    return place(("['%s']"):format(key), type.of, key)
  elseif type.kind == "list" and #whole > 0 then
    local index = math.random(#whole)
    return place(index == #whole and ("[length(%s) - 1]"):format(owner.path) or
      ("[%d]"):format(index - 1), type.of, index)
  elseif type.fields or type.kind == "point" then
    local field = pick(type.fields or { { "x", integer }, { "y", integer } })
    return place("." .. field[1], field[2], field[1])
  end
end

local Trial = {}
Trial.__index = Trial

function Trial:place(fits)
  for _ = 1, 200 do
    local place = pick(self.variables)
    while place and not (fits(place.type) and math.random(3) > 1) do place = inside(place) end
    if place then return place end
  end
  error("no place", 0)
end

function Trial:place_of(type)
  return self:place(function(other) return other.name == type.name end)
end

function Trial:place_of_kind(kind)
  return self:place(function(type) return type.kind == kind end)
end

function Trial:collection()
  return self:place(function(type) return type.of or type.fields end)
end

-- An expression of a type, and its value. One that is `bare` may be written out, and so have no
-- type until it is stored.
function Trial:source(type, bare)
  local draw, place = math.random(12), self:place_of(type)
  local path, value = place.path, copy(place.get())
  if draw == 1 and bare or #values.text(type, value) > LONGEST_TEXT then
    value = values.random(type)
    if not bare then error("no place", 0) end
    return values.expression(type, value), value
  elseif draw == 2 then
    return ("(time() < 0 ? %s : %s)"):format(self:place_of(type).path, path), value
  elseif draw == 3 then
    return ("[%s, %s][1]"):format(self:place_of(type).path, path), value
  elseif draw == 4 then
    return ("{a: %s}['a']"):format(path), value
  elseif draw == 5 and type.kind == "list" then
    local other = self:place_of(type)
    return path .. " + " .. other.path,
      table.move(copy(other.get()), 1, #other.get(), #value + 1, value)
  elseif draw == 6 and type.kind == "list" then
    local first = math.random(0, 2)
    return ("slice(%s, %d, 2)"):format(path, first),
      { table.unpack(value, first + 1, math.min(#value, first + 2)) }
  elseif draw == 7 and type.kind == "list" then
    local text, item = self:source(type.of)
    return ("[%s, %s]"):format(text, text), { item, copy(item) }
  elseif draw == 8 and type.kind == "point" then
    return path .. " + vector(1, 0)", { x = value.x + 1, y = value.y }
  elseif draw <= 8 and type.fields and bare then
    local field = pick(type.fields)
    local text, given = self:source(field[2], true)
    value = values.zero(type)
    value[field[1]] = given
    return ("{%s: %s}"):format(field[1], text), value
  end
  return path, value
end

function Trial:add(new, output)
  new.id = "n" .. #self.nodes
  if self.last then table.insert(self.fibers,
    { from = self.last, to = new.id, output = output }) end
  table.insert(self.nodes, new)
  self.last = new.id
end

function Trial:expect(text, expected)
  self:add(graph.show(text))
  table.insert(self.expected, tostring(expected))
end

function Trial:expect_all()
  local paths, texts = {}, {}
  for index, each in ipairs(self.variables) do
    paths[index] = ("' %s=' + %s"):format(each.path, each.path)
    texts[index] = (" %s=%s"):format(each.path, values.text(each.type, each.get()))
  end
  self:expect(table.concat(paths, " + "), table.concat(texts))
end

local function index_of(type, items, wanted)
  for index, item in ipairs(items) do
    if values.equal(type, item, wanted) then return index end
  end
end

-- Each finds all its places first, since that may fail.
local operations = {}

-- `make(type name, expression)` gives a node whose value is that of the expression.
local function passing(make, bare)
  return function(trial)
    local to = bare and trial:place(function() return true end) or trial:collection()
    local text, value = trial:source(to.type, bare)
    local new = make(to.type.name, text)
    new.store = to.path
    trial:add(new)
    to.set(value)
  end
end

operations.store = passing(function(_, text) return graph.expression(text) end, true)
operations.lua_node = passing(function(name, text) return node("keep_" .. name,
  { given = expr(text) }) end)
operations.graph_node = passing(function(name, text) return node("echo_" .. name,
  { given = expr(text) }) end)
operations.call = passing(function(name, text)
  return node("call", { graph = "graphs/called_" .. name .. ".json",
    values = { given = expr(text) } })
end)

function operations.add_item(trial)
  local to = trial:place_of_kind("list")
  local text, value = trial:source(to.type.of, true)
  local items = to.get()
  local at = math.random(3) == 1 and math.random(0, #items) or nil
  trial:add(node("add_item", { list = to.path, value = expr(text), at = at }))
  table.insert(items, (at or #items) + 1, value)
  to.set(items)
end

function operations.remove_item(trial)
  local from = trial:place_of_kind("list")
  local text, value = trial:source(from.type.of, true)
  local index = index_of(from.type.of, from.get(), value)
  trial:add(node("remove_item", { list = from.path, value = expr(text) }))
  if index then table.remove(from.get(), index) end
end

function operations.take_item(trial)
  local from, which = trial:place_of_kind("list"), pick { "first", "last" }
  local to = pick(trial.by_type[from.type.of.name])
  trial:add(node("take_item", { list = from.path, which = which }, { store = to.path }))
  if #from.get() > 0 then to.set(table.remove(from.get(), which == "first" and 1 or nil)) end
end

function operations.sort(trial)
  local place = trial:place(function(type) return type.kind == "list" and
    (type.of == integer or type.of == ITEM) end)
  local items, by, descending = place.get(), place.type.of == ITEM and "count" or nil,
    math.random(2) == 1
  if not by then trial:add(node("shuffle", { list = place.path })) end
  trial:add(node("sort", { list = place.path, by = by, descending = descending }))
  local function rank(item) return (by and item[by] or item) * (descending and -1 or 1) end
  for last = 2, #items do
    for index = last, 2, -1 do
      if rank(items[index - 1]) <= rank(items[index]) then break end
      items[index - 1], items[index] = items[index], items[index - 1]
    end
  end
end

function operations.remove_key(trial)
  local from, key = trial:place_of_kind("map"), pick(values.KEYS)
  trial:add(node("remove_key", { map = from.path, key = key }))
  local index = index_of(values.string, from.get().keys, key)
  if index then from.get().values[table.remove(from.get().keys, index)] = nil end
end

function operations.ask(trial)
  local place = trial:collection()
  local type, whole = place.type, place.get()
  local text, other = trial:source(type.kind == "list" and type.of or type)
  if type.kind == "list" then
    local index = index_of(type.of, whole, other)
    trial:expect(("format('{0} {1} {2}', length(%s), index_of(%s, %s), contains(%s, %s))"):format(
      place.path, place.path, text, place.path, text), ("%d %d %s")
        :format(#whole, (index or 0) - 1, index ~= nil))
  else
    trial:expect(("%s == %s"):format(place.path, text), values.equal(type, whole, other))
  end
  if type.kind == "map" then trial:expect(("join(keys(%s))")
    :format(place.path), table.concat(whole.keys, ", ")) end
end

-- The event is delivered after its value's source has changed.
function operations.send(trial)
  local from = trial:collection()
  local text, value = trial:source(from.type)
  trial:add(node("send", { event = from.type.name, value = expr(text) }, { target = "other" }))
  for _ = 1, 3 do trial:try(pick { operations.store, operations.add_item }) end
  trial:add(graph.wait(1))
  trial.named["other.own_" .. from.type.name].set(value)
  trial.named["shared_" .. from.type.name].set(copy(value))
end

function operations.spawn(trial)
  local type = trial:collection().type
  local text, value = trial:source(type, true)
  trial:add(node("spawn", { template = "box", values = { ["own_" .. type.name] = expr(text) } },
    { store = "made" }))
  for _, each in ipairs(trial.types) do trial.named["made.own_" ..
    each.name].set(values.zero(each)) end
  trial.named["made.own_" .. type.name].set(value)
end

function operations.through_entity(trial)
  local to = trial:collection()
  local name = "own_" .. to.type.name
  local text, value = trial:source(to.type)
  trial:add(node("set_variable", { name = name, value = expr(text) }, { target = "other" }))
  trial.named["other." .. name].set(value)
  to = pick(trial.by_type[to.type.name])
  trial:add(node("get_variable", { name = name }, { target = "other", store = to.path }))
  to.set(copy(value))
end

function operations.through_lua(trial)
  local name = trial:collection().type.name
  trial:add(node("lua_copy", { from = "shared_" .. name, to = "game_" .. name }))
  trial.named["game_" .. name].set(copy(trial.named["shared_" .. name].get()))
end

-- Each pass adds its item to the very list that the loop goes through.
function operations.loop(trial)
  local from = pick(trial.by_type[trial:place_of_kind("list").type.name])
  local each, items = pick(trial.by_type[from.type.of.name]), copy(from.get())
  if #items > 4 then return end
  trial:add(node("for_each", { items = from.path, wait = true }, { store = each.path }))
  local loop = trial.last
  trial:add(pick { graph.null(), graph.wait(1) }, "each")
  trial:add(node("add_item", { list = from.path, value = expr(each.path), at = pick { 0, -1 } }))
  local at_start = trial.nodes[#trial.nodes].settings.at == 0
  trial.last = loop
  for _, item in ipairs(items) do
    each.set(copy(item))
    table.insert(from.get(), at_start and 1 or #from.get() + 1, item)
  end
end

function Trial:try(operation)
  local done, message = pcall(operation, self)
  assert(done or message == "no place", message)
end

-- A graph that changes the collection that it is given, and then gives what it was.
local function echo(type)
  local step = type.kind == "list" and node("take_item", { list = "given" }) or
    type.kind == "map" and node("remove_key", { map = "given", key = "a" }) or
    graph.expression(values.expression(type.fields[1][2], values.random(type.fields[1][2])),
      "given." .. type.fields[1][1])
  local script = graph.script("keep>change>give", { keep = graph.expression("given", "kept"),
    change = step, give = node("finish", { value = expr "kept" }) })
  return { format = 1, nodes = script.nodes, fibers = script.fibers,
    variables = { values.declare(type, { name = "kept" }) } }
end

local function lua_type(type)
  return type.of and ("{ type = %q, of = %s }")
    :format(type.kind, lua_type(type.of)) or ("{ type = %q }"):format(type.name)
end

function Trial.new(root)
  local trial = setmetatable({ types = types_in(root, {}), variables = {}, named = {}, by_type = {},
    nodes = {}, fibers = {}, expected = {} }, Trial)
  for _, type in ipairs(trial.types) do
    trial.by_type[type.name] = {}
    for _, prefix in ipairs { "script_", "own_", "object_", "shared_", "game_", "other.own_",
      "made.own_" } do
      local place = variable(prefix .. type.name, type)
      table.insert(trial.variables, place)
      table.insert(trial.by_type[type.name], place)
      trial.named[place.path] = place
    end
  end
  return trial
end

function Trial:files()
  local function declared(prefix, scope, into)
    for _, type in ipairs(self.types) do
      table.insert(into, values.declare(type, { name = prefix .. type.name, scope = scope }))
    end
    return into
  end
  local records, files, lua = {}, {}, { SPOILERS }
  for _, record in ipairs { ITEM, PACK } do
    records[record.name] = {}
    for index, field in ipairs(record.fields) do
      records[record.name][index] = values.declare(field[2], { name = field[1] })
    end
  end
  local chains, receivers = {}, {}
  for _, type in ipairs(self.types) do
    local name = type.name
    if type.of or type.fields then
      local called, as_node = echo(type), echo(type)
      table.insert(called.variables, values.declare(type, { name = "given" }))
      as_node.node = { name = "echo_" .. name, value = values.declare(type, {}),
        settings = { values.declare(type, { name = "given" }) } }
      files["graphs/called_" .. name .. ".json"], files["graphs/echo_" .. name .. ".json"] = called,
        as_node
      table.insert(lua, ("keeper(%q, %s)"):format("keep_" .. name, lua_type(type)))
      table.insert(chains, ("on_%s>again_%s"):format(name, name))
      receivers["on_" .. name] = node("event", { name = name }, { store = "own_" .. name })
      receivers["again_" .. name] = graph.expression("event.value", "shared_" .. name)
    end
  end
  local function own() return declared("own_", "controller", {}) end
  local main = { name = "main", on = { "spawn" }, nodes = self.nodes, fibers = self.fibers,
    variables = declared("script_", "script", declared("object_", "object", own())) }
  table.insert(main.variables, graph.variable("made", "entity", "first"))
  files["nodes/spoilers.lua"] = table.concat(lua, "\n")
  files["game.json"] = { format = 1, records = records, variables = declared("game_", nil, {}) }
  files["templates/box.json"] = { format = 1, scripts = { { name = "box", variables = own() } } }
  files["levels/a.json"] = graph.level({ graph.entity("it", main),
    { name = "first", template = "box" },
    graph.entity("other", graph.script(table.concat(chains, " "), receivers,
      { on = {}, variables = own() })),
  }, { variables = declared("shared_", nil, {}) })
  return files
end

test.case("no two variables ever share a collection", function()
  math.randomseed(SEED)
  local names = { "store", "store", "store", "add_item", "add_item" }
  for name in pairs(operations) do table.insert(names, name) end
  table.sort(names)
  for game = 1, GAMES do
    local trial = Trial.new(ROOTS[game % #ROOTS + 1])
    for step = 1, STEPS do
      trial:try(operations[pick(names)])
      if step % 5 == 0 then trial:expect_all() end
    end
    local lines = test.lines(weft.run(trial:files(), "--ticks 600"):succeeds().stdout)
    for index, expected in ipairs(trial.expected) do
      test.equal((lines[index] or ""):match("^%[%d+%] (.*)"), expected,
        ("line %d of game %d (seed %d)"):format(index, game, SEED))
    end
  end
end)
