-- The order of `pairs` and `next`, and what emptying a table costs.
local graph = require "support.graph"
local test = require "support.test"
local weft = require "support.weft"

local NODE = 'weft.node { name = "probe", run = function(ctx)\n%s\nend }'

local function run(body)
  return weft.run(weft.game(graph.level {
    graph.entity("it", graph.script("n", { n = graph.node("probe") })), graph.entity("other", {}),
  }, { ["nodes/probe.lua"] = NODE:format(body) }))
end

test.case("keys that are objects come in the order in which they were made", function()
  run([[
    local makers = {
      function() return {} end,
      function(i) return function() return i end end,
      function() return coroutine.create(print) end,
      function() return coroutine.wrap(print) end,
      function(i) return weft.vector(i, 0) end,
    }
    local t, litter = {}, {}
    for i = 1, 1000 do litter[i] = makers[i % 5 + 1](i) end
    for i = 1, 500 do
      litter[math.random(1000)] = nil -- So that later objects get lower addresses.
      if i % 20 == 0 then collectgarbage() end
      t[makers[math.random(5)](i)] = i
    end
    local count = 0
    for _, i in pairs(t) do count = count + 1 assert(i == count) end
    for _, i in next, t do count = count + 1 assert(i + 500 == count) end
    ctx:log(count)]]):logs("[0] 1000")
end)

test.case("the engine's functions as keys are not in the order of their addresses", function()
  run([[
    local t, seen = { [{}] = "table", [ctx.self] = "entity" }, {}
    for _, name in ipairs { "sin", "abs", "floor", "ult", "cos", "max" } do
      rawset(t, math[name], name)
    end
    t[utf8.codes ""], t[ipairs {}] = "codes", "ipairs"
    for _, name in pairs(t) do seen[#seen + 1] = name end
    ctx:log(table.concat(seen, " "))]])
    :logs("[0] entity abs cos floor max sin ult ipairs codes table")
end)

test.case("next gives the least key, however a large table is changed", function()
  run([[
    local keys = {} -- In their order.
    for i = 1, 40 do keys[#keys + 1] = i end
    for i = -20, 0 do keys[#keys + 1] = i end
    for i = -20, 20 do keys[#keys + 1] = i + 0.5 end
    for i = 10, 50 do keys[#keys + 1] = "a long prefix " .. i end
    keys[#keys + 1], keys[#keys + 2] = false, true
    for _ = 1, 40 do keys[#keys + 1] = {} end
    local metatables = { false, { __index = function() return "absent" end }, { __mode = "k" },
      { __newindex = function(t, key, value) rawset(t, key, value) end } }
    local steps = 0
    for round = 1, 40 do
      local metatable = metatables[round % 4 + 1] or nil
      local t, model = setmetatable({}, metatable), {}
      local function set(i, value)
        local key = keys[i]
        if math.random(4) == 1 then rawset(t, key, value) else t[key] = value end
        model[i] = value
      end
      local function following(i)
        repeat i = i + 1 until model[i] or i > #keys
        return i
      end
      for i = 1, #keys do set(i, math.random(3) > 1 and i or nil) end
      for _ = 1, 300 do
        local choice, least = math.random(100), following(0)
        local key, value = next(t)
        assert(key == keys[least] and value == model[least])
        assert(getmetatable(t) == metatable)
        assert(t.nothing == (round % 4 == 1 and "absent" or nil))
        if choice <= 50 and key ~= nil then
          set(least, nil)
        elseif choice <= 90 then
          for _ = 1, choice == 90 and 300 or 1 do
            set(math.random(#keys), math.random(3) > 1 and choice or nil)
          end
        elseif choice <= 99 then
          local i = 0
          for each in next, t do
            i = following(i)
            assert(each == keys[i])
            if choice == 99 then next(t) end
          end
          assert(following(i) > #keys)
        else
          setmetatable(t, metatable)
        end
        steps = steps + 1
      end
    end
    ctx:log(steps)]]):logs("[0] 12000")
end)

test.case("next notices what the engine puts into a table", function()
  run([[
    local t = {}
    for i = 1, 100 do t["k" .. i] = i end
    next(t) next(t)
    weft.tagged(nil, t)
    t[1] = nil
    ctx:log((next(t)))]]):logs("[0] 2")
end)

test.case("a table that next has searched keeps no key alive, and refuses bad ones", function()
  run([[
    local t, weak = {}, setmetatable({}, { __mode = "k" })
    for _ = 1, 100 do local key = {} t[key], weak[key] = true, true end
    for _ = 1, 60 do t[next(t)] = nil end
    collectgarbage()
    local count = 0
    for _ in pairs(weak) do count = count + 1 end
    ctx:log(count)
    ctx:log(select(2, pcall(function() t[nil] = 1 end)))]])
    :logs("[0] 40", "[0] nodes/probe.lua:9: table index is nil")
end)

-- The watchdog would stop any of these if it took quadratic time.
for name, key in pairs {
  strings = '"k" .. i', indexes = "i", floats = "i + 0.5", tables = "{}",
} do
  test.case("next empties a table of " .. name .. ", also as it is refilled", function()
    run(([[
      local function key(i) return %s end
      local t, count = setmetatable({}, { __index = table }), 0
      for i = 1, 20000 do t[key(i)] = i end
      while next(t) do
        local first, i = next(t)
        t[first], count = nil, count + 1
        if i <= 20000 then t[key(i + 20000)] = i + 20000 end
      end
      ctx:log(count)]]):format(key)):logs("[0] 40000")
  end)
end
