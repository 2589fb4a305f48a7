-- Runs inside a game: finds every binding, and calls it with wrong, stale, huge and non-finite
-- arguments. Arguments that got a new kind of answer are varied further, which takes the calls past
-- their first checks. tests/cli/bindings.lua builds the game.
-- luacheck: read globals weft
local given = require "lib.given" -- { seed, calls, words, skip }

local abuse = {}

-- Apart from math.random, which the bindings draw from too.
local state = given.seed
local function random(count)
  state = state * 6364136223846793005 + 1442695040888963407
  return (state >> 33) % count + 1
end

local function any(list) return list[random(#list)] end

local function read(subject, key) return subject[key] end

local function write(subject, key, value) subject[key] = value end

-- Handles and ctx cannot be listed, so each word that might be a key is tried on them.
local function keys_of(subject)
  local keys = {}
  for _, word in ipairs(given.words) do
    local readable, value = pcall(read, subject, word)
    local is_empty_field = readable and weft.type(subject) == nil and tostring(subject):find("%.")
    if readable and value ~= nil or is_empty_field then keys[#keys + 1] = word end
  end
  return keys
end

local NAN, INFINITY = 0 / 0, 1 / 0
local NUMBERS = { 0, 1, -1, 2, 0.5, 16, 100, 1e-300, -0.0, 65536, 1e6, 1e9, -1e9, 1 << 31, 1 << 53,
  math.maxinteger, math.mininteger, 1e38, 1e308, -1e308, INFINITY, -INFINITY, NAN }
local TEXTS = { "", "thing", "victim", "level.json", "graphs/g.json", "map.tmx", "art.png",
  "sound.wav", "../level.json", "left", "x", "step", "n", "body.vx", "health.heal", "transform.x",
  "#fff", "#ff000080", "1.5", "nan", "%s%n", "a\0b", "\xFF\xC0\x80", ("é"):rep(600), "ground" }
local TOO_LONG = ("x"):rep((1 << 20) + 1)

local components, fields = {}, {} -- Their names; and the names of each one's fields.
local victim, stale, motion
local NEEDS = { tilemap = { file = "map.tmx" }, sprite = { image = "art.png" },
  body = { type = "dynamic", width = 16, height = 16 }, spawner = { template = "thing" } }

local function new_victim(component)
  if victim then victim:destroy() end
  if weft.find("victim") then weft.find("victim"):destroy() end
  stale, victim = victim, weft.spawn("thing", { name = "victim", x = 8, y = 8 })
  if component and not victim[component] then victim:add(component, NEEDS[component]) end
  motion = victim.transform:move_by({ 5, 5 }, 1)
  return victim
end

local function refuse() error("refused") end

local value_of
local function settings_of(component)
  return { [any(fields[component])] = value_of(), [any(fields[component])] = any(NUMBERS) }
end

local MAKERS = {
  function() return any(NUMBERS) end, function() return any(NUMBERS) end,
  function() return any(NUMBERS) end, function() return random(40) end,
  function() return any(TEXTS) end, function() return any(TEXTS) end,
  function() return any(given.words) end, function() return any(components) end,
  function() return any { true, false, refuse, coroutine.create(refuse), type, {} } end,
  function() return random(20) == 1 and TOO_LONG or nil end,
  function() return victim end, function() return any { stale, motion, victim.transform } end,
  function() return weft.find("bystander") end,
  function() return { any(NUMBERS), any(NUMBERS) } end,
  function() return { { 0, 0 }, { any(NUMBERS), 0 }, { any(NUMBERS), any(NUMBERS) } } end,
  function() return any { weft.point, weft.vector }(any(NUMBERS), any(NUMBERS), any(NUMBERS)) end,
  function() return weft.color(any(NUMBERS), 0, 1, any(NUMBERS)) end,
  function() return { value_of(), value_of() } end,
  function() return { [any(given.words)] = value_of() } end,
  function()
    return { [any { "x", "at", "name", "parent", "tags", "links", "values", "components", "angle",
      "n", "settings", "fields" }] = value_of() }
  end,
  function() return settings_of(any(components)) end,
  function()
    local component = any(components)
    return { [component] = settings_of(component) }
  end,
  function()
    local ring = {}
    ring[1], ring[2], ring.x = ring, ring, ring
    return ring
  end,
  -- A table that pulls the entity away while the binding reads it.
  function()
    local function betray()
      for i = 2, #components do victim:remove(components[i]) end
      victim:destroy()
      collectgarbage("step")
      return 1
    end
    local method = any { betray, refuse }
    return setmetatable({}, { __index = method, __len = method, __tostring = method })
  end,
}

function value_of() return select(2, pcall(any(MAKERS))) end

local MOST_ARGUMENTS = 6

local function varied(arguments)
  local copy = table.move(arguments, 1, arguments.n, 1, {})
  local at = random(math.min(arguments.n + 1, MOST_ARGUMENTS))
  copy[at], copy.n = value_of(), math.max(arguments.n, at)
  return copy
end

-- Each is { name, call, component }. `call` takes the ctx or t, and then the arguments.
local bindings = {}

local function add(name, call, component)
  bindings[#bindings + 1] = { name = name, call = call, component = component,
    promising = { { n = 0 } }, answers = {} }
end

local function add_members(label, sample, get, component)
  for _, key in ipairs(keys_of(sample)) do
    local name = label .. "." .. key
    if type(sample[key]) == "function" then
      local method = sample[key]
      add(name, function(ctx, ...)
        if random(10) == 1 then return method(...) end
        return method(get(ctx), ...)
      end, component)
    else
      add(name, function(ctx, value) write(get(ctx), key, value) end, component)
      if component then table.insert(fields[component], key) end
    end
  end
  add(label .. "[]", function(ctx, key, value) write(get(ctx), key, get(ctx)[value]) end, component)
end

-- A field or a parameter that takes a number must refuse one that is not finite.
local function check_refusals(component)
  local handle = victim[component]
  for _, key in ipairs(keys_of(handle)) do
    local name = component .. "." .. key
    if math.type(handle[key]) == "float" then
      for _, wrong in ipairs { NAN, INFINITY, -INFINITY, refuse, {} } do
        assert(not pcall(write, handle, key, wrong), name .. " took " .. tostring(wrong))
      end
    elseif type(handle[key]) == "function" then
      local settings, arguments = weft.describe(name).settings, {}
      for i, setting in ipairs(settings) do
        arguments[i] = setting.type == "float" and NAN or refuse
        assert(not pcall(handle[key], handle, table.unpack(arguments, 1, i)), name .. " took it")
        arguments[i] = setting.default
      end
    end
  end
end

local function find_components()
  new_victim()
  components[1] = "transform"
  for _, word in ipairs(given.words) do
    local is_component = pcall(victim.has, victim, word)
    if is_component and word ~= "transform" then table.insert(components, word) end
  end
  for _, name in ipairs(components) do fields[name] = {} end
end

local function find_bindings(ctx)
  find_components()
  for _, name in ipairs(components) do
    local function get()
      if not victim[name] then new_victim(name) end
      return victim[name]
    end
    add_members(name, new_victim(name)[name], get, name)
    check_refusals(name)
  end
  add_members("entity", victim, function() return random(5) == 1 and stale or victim end)
  add_members("motion", motion, function() return motion end)
  add_members("ctx", ctx, function(current) return current end)
  for _, value in ipairs { weft.vector(1, 2), weft.point(1, 2), weft.color(1, 1, 1) } do
    add_members(weft.type(value), value, function() return value end)
    for operator in ("+ - * / % // ^ .. == < <= & <<"):gmatch("%S+") do
      local apply = load("local a, b = ... return a " .. operator .. " b")
      add(weft.type(value) .. operator, function(_, other, swap)
        if swap then return apply(other, value) end
        return apply(value, other)
      end)
    end
  end
  for name, call in pairs(weft) do
    if type(call) == "function" then
      add("weft." .. name, function(_, ...) return call(...) end)
    end
  end
end

local function attempt(binding, subject)
  local arguments = varied(any(binding.promising))
  local accepted, problem = pcall(binding.call, subject, table.unpack(arguments, 1, arguments.n))
  assert(accepted or type(problem) == "string", binding.name .. " raised no message")
  local answer = accepted and arguments.n .. type(arguments[arguments.n])
    or problem:sub(1, 70):gsub("unknown .*", ""):gsub(", not .*", ""):gsub("got .*", "")
  if not binding.answers[answer] then
    binding.answers[answer] = true
    for _ = 1, accepted and 3 or 1 do table.insert(binding.promising, arguments) end
  end
  return accepted
end

local CALLS_A_TICK = 25
local current, made = given.skip, given.calls

-- Makes the next calls, on each tick. One that waits is cancelled by the next tick's start.
function abuse.go_on(ctx)
  if #bindings == 0 then find_bindings(ctx) end
  if made >= given.calls then
    current, made = current + 1, 0
    if not bindings[current] then
      weft.log("done")
      return weft.quit()
    end
    weft.log("calling " .. bindings[current].name)
    for _, entity in ipairs(weft.tagged()) do
      if entity ~= ctx.self then entity:destroy() end
    end
    weft.spawn("thing", { name = "bystander" })
    new_victim(bindings[current].component)
  end
  for _ = 1, math.min(CALLS_A_TICK, given.calls - made) do
    made = made + 1
    if not victim:alive() then pcall(new_victim, bindings[current].component) end
    attempt(bindings[current], ctx)
  end
end

-- A refusal fails the scenario, after which it cannot step. So one pass learns which calls `t`
-- accepts, and a second makes only those, with a tick after each.
function abuse.try_test(t, accepted)
  find_components()
  for _, name in ipairs(components) do fields[name][1] = "x" end
  local calls = {}
  for name, method in pairs(t) do
    for _ = 1, math.min(given.calls, 200) do -- The watchdog allows a scenario only so many.
      local arguments = varied(varied { n = 0 })
      if random(2) == 1 then arguments = { any(NUMBERS), any(NUMBERS), n = 2 } end
      calls[#calls + 1] = { name = name, method = method, arguments = arguments }
    end
  end
  if not accepted then pcall(t.check, t, false) end
  for i, call in ipairs(calls) do
    if not accepted then
      local passed = pcall(call.method, t, table.unpack(call.arguments, 1, call.arguments.n))
      print(("%s t.%s %d"):format(passed and "accepted" or "refused", call.name, i))
    elseif accepted[i] then
      call.method(t, table.unpack(call.arguments, 1, call.arguments.n))
      t:step(1)
    end
  end
end

return abuse
