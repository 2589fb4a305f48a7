-- weft.scenario, and the `t` that a scenario receives. lua/types/test.lua describes both.
-- The chunk takes the bindings of src/tools/testing/scenario_bindings.c, and returns a function
-- that plays a scenario and tells whether it checked anything.

---@class weft.TestBindings
---@field fail fun(message: string)
---@field declare fun(name: string, level: string?, seed: integer?)
---@field step fun(ticks: integer): boolean
---@field ticks fun(): integer
---@field log weft.TestRecords
---@field sound weft.TestRecords
---@field said weft.TestRecords
---@field path fun(written: string): string
---@field set_action fun(action: string, strength: number)
---@field press fun(action: string, strength: number)
---@field strike fun(binding: string)
---@field label_key fun(key: string, letter: string)
---@field use_device fun(device: string)
---@field hash fun(): string
---@field set_save fun(slot: string, text: string?)
---@field get_save fun(slot: string): string?
---@field set_axis fun(axis: string, value: number)
---@field point fun(x: number, y: number)
---@field set_pointer_down fun(down: boolean)
---@field scroll fun(notches: number)
---@field type fun(text: string)
---@field edit fun(key: string): boolean
---@field aim fun(widget: weft.Entity|string, value?: number): weft.Vector?, string
---@field hint fun(name: string, ...: string): string
---@field times_ran fun(node: string, script: string?, entity: string?): integer, string?
---@field screenshot fun(name: string, tolerance: integer, pixels: integer): string?
local engine = ...

---@alias weft.TestRecords fun(position: integer): string?, integer?

local DEFAULT_TOLERANCE = 0.001
local DEFAULT_COLOR_TOLERANCE = 2
local DEFAULT_PATIENCE = 600
local DEPTH_COMPARED = 16
local RECORDS_SHOWN, ITEMS_SHOWN, DEPTH_SHOWN = 10, 20, 3

local function fail(format, ...) engine.fail(format:format(...)) end

---@return string
local function show(value, depth)
  if type(value) == "string" then return (("%q"):format(value):gsub("\\\n", "\\n")) end
  if math.type(value) == "float" and tonumber(tostring(value)) ~= value then
    return ("%.17g"):format(value)
  end
  if type(value) ~= "table" or getmetatable(value) then return tostring(value) end
  depth = (depth or 0) + 1
  local items = {}
  for key, item in pairs(value) do
    if #items == ITEMS_SHOWN or depth > DEPTH_SHOWN then
      items[#items + 1] = "..."
      break
    end
    local label = type(key) == "string" and key or "[" .. show(key, depth) .. "]"
    items[#items + 1] = (key == #items + 1 and "" or label .. " = ") .. show(item, depth)
  end
  return "{" .. table.concat(items, ", ") .. "}"
end

local function require_that(condition, what, wanted, value)
  if not condition then fail("%s must be %s, not %s", what, wanted, show(value)) end
end

local function require_type(value, wanted, what)
  require_that(type(value) == wanted, what, "a " .. wanted, value)
end

local function require_count(value, what)
  local count = type(value) == "number" and math.tointeger(value)
  require_that(count and count >= 0, what, "a whole number from 0", value)
end

local function require_options(options, ...)
  require_type(options, "table", "the options")
  local known = {}
  for _, key in ipairs { ... } do known[key] = true end
  for key in pairs(options) do
    if not known[key] then
      fail("unknown option %s%s", show(key), engine.hint(tostring(key), ...))
    end
  end
end

local function same(a, b, assumed)
  if a == b then return true end
  if type(a) ~= "table" or type(b) ~= "table" then return false end
  -- A table that contains itself is as equal as the rest of it.
  assumed[a] = assumed[a] or {}
  if assumed[a][b] then return true end
  assumed[a][b] = true
  for key, item in pairs(a) do
    if not same(item, b[key], assumed) then return false end
  end
  for key in pairs(b) do
    if a[key] == nil then return false end
  end
  return true
end

local function read(value, key) return value[key] end

---The numbers in a number, a vector, a point, a color or a table like one.
---@return number[]
local function parts_of(value)
  if type(value) == "number" then return { value } end
  for _, keys in ipairs { { "x", "y", "z" }, { "r", "g", "b", "a" }, { 1, 2, 3, 4 } } do
    local parts = {}
    for _, key in ipairs(keys) do
      local readable, part = pcall(read, value, key)
      if not readable or type(part) ~= "number" then break end
      parts[#parts + 1] = part
    end
    if #parts > 0 then return parts end
  end
  return {}
end

local function is_near(actual, expected, tolerance)
  local got, wanted = parts_of(actual), parts_of(expected)
  if #got == 0 or #wanted == 0 or (#got == 1) ~= (#wanted == 1) then return false end
  for i = 1, math.max(#got, #wanted) do
    local a, b = got[i] or 0, wanted[i] or 0
    local close = a == b or math.abs(a - b) <= tolerance
    if not close then return false end
  end
  return true
end

---The first place where two collections differ: its path, and what each has there.
---@return string? path
---@return any actual
---@return any expected
local function difference(actual, expected, agree, depth)
  if type(actual) ~= "table" or type(expected) ~= "table" or depth > DEPTH_COMPARED then
    if not agree(actual, expected) then return "", actual, expected end
    return
  end
  for _, keys in ipairs { expected, actual } do
    for key in pairs(keys) do
      if keys == expected or expected[key] == nil then
        local path, got, wanted = difference(actual[key], expected[key], agree, depth + 1)
        if path then return "[" .. show(key) .. "]" .. path, got, wanted end
      end
    end
  end
end

---@return string
local function first_difference(path, got, wanted)
  if not path or path == "" then return "" end
  return ("; at %s expected %s, got %s"):format(path, show(wanted), show(got))
end

---@param records weft.TestRecords
---@return string[] texts
---@return integer[] ticks
local function collect(records)
  local texts, ticks = {}, {}
  while true do
    local text, tick = records(#texts + 1)
    if not text then return texts, ticks end
    texts[#texts + 1], ticks[#ticks + 1] = text, tick
  end
end

local function line_of(text, tick) return ("[%d] %s"):format(tick, text) end

---The line of the first record that matches.
local function find(records, matches, wanted)
  for position = 1, math.maxinteger do
    local text, tick = records(position)
    if not text then return nil end
    if matches(wanted, text, tick) then return line_of(text, tick) end
  end
end

local function latest(records)
  local texts, ticks = collect(records)
  if #texts == 0 then return "nothing" end
  local first = math.max(1, #texts - RECORDS_SHOWN + 1)
  local lines = { first > 1 and ("these, after %d others:"):format(first - 1) or "these:" }
  for i = first, #texts do lines[#lines + 1] = line_of(texts[i], ticks[i]) end
  return table.concat(lines, "\n  ")
end

-- The tick counts only when it is asked for, so that "1" is not found in "[1] hello".
local function line_contains(wanted, text, tick)
  return (wanted:sub(1, 1) == "[" and line_of(text, tick) or text):find(wanted, 1, true)
end

local function is_file(wanted, path) return ("/" .. path):sub(-#wanted - 1) == "/" .. wanted end

local function remark(message) return message == nil and "" or tostring(message) .. ": " end

local actions, checks = {}, {}

function actions.step(ticks)
  require_count(ticks or 1, "the number of ticks")
  engine.step(ticks or 1)
end

---@return number
local function require_strength(strength, least)
  strength = strength or 1
  require_that(type(strength) == "number" and strength >= least and strength <= 1, "the strength",
    ("from %g to 1"):format(least), strength)
  return strength
end

function actions.hold(action, strength)
  require_type(action, "string", "the action")
  engine.set_action(action, require_strength(strength, 0))
end

function actions.release(action)
  require_type(action, "string", "the action")
  engine.set_action(action, 0)
end

function actions.press(action, strength)
  require_type(action, "string", "the action")
  engine.press(action, require_strength(strength, 0.5))
end

function actions.strike(binding)
  require_type(binding, "string", "the key or button")
  engine.strike(binding)
end

function actions.label_key(key, letter)
  require_type(key, "string", "the key")
  require_type(letter, "string", "the letter")
  engine.label_key(key, letter)
end

function actions.use_device(device)
  require_that(device == "keyboard" or device == "gamepad", "the device", "keyboard or gamepad",
    device)
  engine.use_device(device)
end

function actions.set_save(slot, text)
  require_type(slot, "string", "the slot")
  if text ~= nil then require_type(text, "string", "the save") end
  engine.set_save(slot, text)
end

function actions.get_save(slot)
  require_type(slot, "string", "the slot")
  return engine.get_save(slot)
end

function actions.hash() return engine.hash() end

function actions.axis(name, value)
  require_type(name, "string", "the axis")
  require_that(type(value) == "number" and math.abs(value) <= 1, "the value", "from -1 to 1", value)
  engine.set_axis(name, value)
end

local function aim(verb, widget, value)
  local is_widget = type(widget) == "string" or weft.type(widget) == "entity"
  require_that(is_widget, "the place", "a widget, an entity, its name or a point", widget)
  local at, about = engine.aim(widget, value)
  if not at then fail('cannot %s "%s": %s', verb, widget, about) end
  return at, about
end

---Moves the pointer to a widget, a point, or two numbers.
local function point_at(verb, place, y)
  local at = parts_of(y and { place, y } or place)
  if #at < 2 or weft.type(place) == "entity" then at = parts_of((aim(verb, place))) end
  engine.point(at[1], at[2])
end

local function click()
  engine.set_pointer_down(true)
  engine.set_pointer_down(false)
end

function actions.move_pointer(place, y) point_at("point at", place, y) end

function actions.hold_pointer() engine.set_pointer_down(true) end

function actions.release_pointer() engine.set_pointer_down(false) end

function actions.click(place, y)
  point_at("click", place, y)
  click()
end

function actions.drag(from, to)
  point_at("drag", from)
  engine.set_pointer_down(true)
  point_at("drag to", to)
  engine.set_pointer_down(false)
end

function actions.slide(slider, value)
  require_type(value, "number", "the value")
  local at, component = aim("slide", slider, value)
  if component ~= "slider" then fail('cannot slide "%s": it is a %s', slider, component) end
  point_at("slide", at)
  click()
end

function actions.scroll(notches)
  require_type(notches, "number", "the number of notches")
  engine.scroll(notches)
end

function actions.type(text)
  require_type(text, "string", "the text")
  engine.type(text)
end

function actions.key(key)
  require_that(type(key) == "string" and engine.edit(key), "the key",
    "enter, tab, shift_tab, backspace, delete, left, right, home or end", key)
end

function actions.tick() return engine.ticks() end

function actions.log() return collect(engine.log) end

function actions.lines() return collect(engine.said) end

function actions.sounds() return collect(engine.sound) end

---@return integer count
---@return string node How messages name it.
local function runs_of(node, where, ...)
  require_type(node, "string", "the node's id")
  require_options(where, "entity", "script", ...)
  local about = ""
  for _, key in ipairs { "entity", "script" } do
    if where[key] ~= nil then
      require_type(where[key], "string", "the " .. key .. "'s name")
      about = ("%s%s %s, "):format(about, key, show(where[key]))
    end
  end
  local count, mistake = engine.times_ran(node, where.script, where.entity)
  if mistake then fail("%s", mistake) end
  return count, about .. "node " .. show(node)
end

local function times(count) return count == 1 and "once" or ("%d times"):format(count) end

function actions.times_ran(node, where) return (runs_of(node, where or {})) end

function checks.ran(node, where)
  where = where or {}
  local count, about = runs_of(node, where, "times")
  if where.times == nil then
    if count == 0 then fail("expected %s to have run, but it has not", about) end
    return
  end
  require_count(where.times, "times")
  if count == where.times then return end
  fail("expected %s to have run %s, but it ran %s", about, times(where.times), times(count))
end

function checks.not_ran(node, where)
  local count, about = runs_of(node, where or {})
  if count > 0 then fail("expected %s not to have run, but it ran %s", about, times(count)) end
end

function checks.screenshot(name, options)
  options = options or {}
  require_type(name, "string", "the screenshot's name")
  require_options(options, "tolerance", "pixels")
  local tolerance, pixels = options.tolerance or DEFAULT_COLOR_TOLERANCE, options.pixels or 0
  require_count(tolerance, "the tolerance")
  require_that(tolerance < 255, "the tolerance", "less than 255", tolerance)
  require_count(pixels, "the number of pixels")
  local failure = engine.screenshot((name:gsub("%.png$", "")), tolerance, pixels)
  if failure then fail("%s", failure) end
end

function checks.check(condition, message)
  if not condition then fail("%sexpected a true value, got %s", remark(message), condition) end
end

function checks.equal(actual, expected, message)
  if same(actual, expected, {}) then return end
  local function agree(a, b) return same(a, b, {}) end
  fail("%sexpected %s, got %s%s", remark(message), show(expected), show(actual),
    first_difference(difference(actual, expected, agree, 1)))
end

function checks.near(actual, expected, tolerance)
  tolerance = tolerance or DEFAULT_TOLERANCE
  require_type(tolerance, "number", "the tolerance")
  local function agree(a, b) return a == b or is_near(a, b, tolerance) end
  local path, got, wanted = difference(actual, expected, agree, 1)
  if type(actual) == "table" and not path then return end
  -- A variable's collection has a hidden metatable, and is never taken for a vector.
  local is_collection = type(actual) == "table" and getmetatable(actual) == false
  if not is_collection and is_near(actual, expected, tolerance) then return end
  fail("expected %s within %s, got %s%s", show(expected), show(tolerance), show(actual),
    first_difference(path, got, wanted))
end

---Declares `t:NAME(text)` and `t:not_NAME(text)`.
local function check_lines(name, records, source, matches)
  checks[name] = function(text)
    require_type(text, "string", "the text")
    if find(records, matches, text) then return end
    fail("expected a line of %s to contain %s, got %s", source, show(text), latest(records))
  end
  checks["not_" .. name] = function(text)
    require_type(text, "string", "the text")
    local line = find(records, matches, text)
    if line then fail("expected no line of %s to contain %s, got %s", source, show(text), line) end
  end
end

check_lines("logged", engine.log, "the log", line_contains)
check_lines("said", engine.said, "dialogue", function(wanted, text)
  return text:find(wanted, 1, true)
end)

function checks.played(file)
  require_type(file, "string", "the file")
  if find(engine.sound, is_file, engine.path(file)) then return end
  fail("expected the sound %s to have played, got %s", show(file), latest(engine.sound))
end

function checks.not_played(file)
  require_type(file, "string", "the file")
  local line = find(engine.sound, is_file, engine.path(file))
  if line then fail("expected the sound %s not to have played, got %s", show(file), line) end
end

function checks.wait_until(condition, ticks)
  ticks = ticks or DEFAULT_PATIENCE
  require_type(condition, "function", "the condition")
  require_count(ticks, "the number of ticks")
  local running = true
  for waited = 0, ticks do
    local result = condition()
    if result then return result end
    if not running then fail("the game quit before the condition became true") end
    if waited < ticks then running = engine.step(1) end
  end
  fail("the condition did not become true within %d ticks", ticks)
end

---@param body fun(t: table)
---@return boolean checked
local function play(body)
  local t, names, checked = {}, {}, false
  for _, methods in ipairs { actions, checks } do
    for name, method in pairs(methods) do
      names[#names + 1] = name
      t[name] = function(self, ...)
        if not rawequal(self, t) then fail("write t:%s(...), with a colon", name) end
        checked = checked or methods == checks
        return method(...)
      end
    end
  end
  body(setmetatable(t, {
    __index = function(_, name)
      fail("t has no %s%s", show(name), engine.hint(tostring(name), table.unpack(names)))
    end,
  }))
  return checked
end

local function check_options(options)
  require_options(options, "level", "seed")
  if options.level ~= nil then require_type(options.level, "string", "the level") end
  if options.seed ~= nil then require_count(options.seed, "the seed") end
end

local bodies = {}

rawset(weft, "scenario", function(name, options, body)
  if body == nil then options, body = nil, options end
  options = options or {}
  require_type(name, "string", "a scenario's name")
  check_options(options)
  require_type(body, "function", "a scenario's last argument")
  engine.declare(name, options.level, options.seed)
  bodies[#bodies + 1] = body
end)

return function(position) return play(bodies[position]) end
