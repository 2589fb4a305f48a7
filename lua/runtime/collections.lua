-- What generated code does with lists, maps and records. src/api/collections.h has their form, and
-- the rule that keeps each a value. No game Lua can reach this file, or a collection in that form.

---@class weft.runtime.Type The metatable of every collection of one type.
---@field kind "list"|"map"|"record"
---@field nested boolean Its items may be collections.
---@field dynamic boolean Somewhere in it, only play tells the items' types.
---@field depth integer
---@field fields string[]? Of a record.

---@type table, table
local runtime, collection = ...
local types, convert, to_string = runtime.types, collection.convert, runtime.to_string
local MOST_ITEMS, MOST_DEPTH = collection.MOST_ITEMS, collection.MOST_DEPTH
local error, type, setmetatable = error, type, setmetatable
local format, move = string.format, table.move
---@type fun(value: table): weft.runtime.Type
local type_of = getmetatable

---@param message string
local function fail(message, ...) error(format(message, ...), 0) end
collection.fail = fail

---@generic T
---@param value T
---@return T
local function share(value)
  if type(value) == "table" then value.__limit = 0 end
  return value
end
collection.share = share

---@param name? string
local function refuse_growth(name)
  fail("%s would pass the limit of %d items", name and '"' .. name .. '"' or "this list",
    MOST_ITEMS)
end
collection.refuse_growth = refuse_growth

---A map's keys in order. Removing a key leaves it in the array, until this is next called.
---@param map table
---@return string[]
local function keys_of(map)
  local keys, values, left = map.keys, map.values, map.count
  if #keys == left then return keys end
  local live, seen = move(keys, 1, left, 1, {}), {}
  -- A key that was added again stands where it was added last.
  for index = #keys, 1, -1 do
    local key = keys[index]
    if values[key] ~= nil and not seen[key] then
      live[left], seen[key], left = key, true, left - 1
    end
  end
  map.keys = live
  return live
end

---@param value table A map or a record.
---@return table<string, any> values
---@return string[] keys
local function entries(value)
  local fields = type_of(value).fields
  if fields then return value, fields end
  return value.values, keys_of(value)
end

---@param value table
---@param items table
---@param keys? string[]
local function note_depth(value, items, keys)
  local deepest = 0
  for index = 1, keys and #keys or value.count do
    local item = items[keys and keys[index] or index]
    local depth = type(item) == "table" and (item.__depth or type_of(item).depth) or 0
    if depth > deepest then deepest = depth end
  end
  if deepest >= MOST_DEPTH then
    fail("this value is nested deeper than the limit of %d", MOST_DEPTH)
  end
  value.__depth = deepest + 1
end

---@param of weft.runtime.Type
---@param items table It is taken over.
---@param keys? string[] Of a map.
---@return table
local function new(of, items, keys)
  local value = keys and { values = items, keys = keys, count = #keys } or items
  if of.kind == "list" then value.count = #items end
  value.__limit = MOST_ITEMS
  if of.dynamic then note_depth(value, items, keys) end
  return setmetatable(value, of)
end
collection.new = new

---Appends some of a list's items to an array. Both then have them.
---@param list table
---@param first integer
---@param last integer
---@param into any[]
---@return any[]
local function lend(list, first, last, into)
  if type_of(list).nested then
    for index = first, last do share(list[index]) end
  end
  return move(list, first, last, #into + 1, into)
end

---@param value table
---@return table
local function copy(value)
  local of = type_of(value)
  if of.kind == "list" then return new(of, lend(value, 1, value.count, {})) end
  local values, keys = entries(value)
  local items = {}
  for index = 1, #keys do items[keys[index]] = share(values[keys[index]]) end
  return new(of, items, of.kind == "map" and move(keys, 1, #keys, 1, {}) or nil)
end

---@param value table It is shared, or watched.
---@return table # The same value, fit to change.
local function unshare(value)
  if value.__limit == 0 then return copy(value) end
  value.__limit = MOST_ITEMS
  return value
end
collection.unshare = unshare

---For a value whose type only play tells. No value is an empty list.
---@param value any
---@return table
local function as_collection(value)
  return type(value) == "table" and value or convert(value, types["list of any"], "value")
end

---@param value any
---@return string
local function phrase(value)
  return type(value) == "table" and "a " .. type_of(value).kind or '"' .. to_string(value) .. '"'
end

---@param list table
---@param index integer
---@param name? string
local function outside(list, index, name)
  fail("index %d is outside %s, whose length is %d", index,
    name and 'the list "' .. name .. '"' or "the list", list.count)
end
collection.outside = outside

---@param list table
---@param index integer From 0.
---@param name? string
---@return any
local function item(list, index, name)
  local found = list[index + 1]
  if found == nil then outside(list, index, name) end
  return found
end
collection.item = item

---`value[key]`, where only play tells what `value` is.
---@param value any
---@param key any
---@param name? string
---@return any
function collection.lookup(value, key, name)
  if value == nil then return nil end
  value = as_collection(value)
  local kind = type_of(value).kind
  if kind == "map" then return value.values[to_string(key)] end
  if kind == "list" then
    if type(key) ~= "number" then fail("a list's index is a number, not %s", phrase(key)) end
    return item(value, runtime.to_integer(key), name)
  end
  key = to_string(key)
  if value[key] == nil or key == "__limit" then fail('this record has no field "%s"', key) end
  return value[key]
end

---`value.name`, likewise.
---@param value any
---@param name string
---@return any
function collection.member(value, name)
  if type(value) == "table" then return collection.lookup(value, name) end
  return runtime.member_of(value, name)
end

-- Changing. The collection that these are given is not shared.

---@param holder table
---@param key string|integer
---@return table # What `holder` has under that key, made fit to change.
local function own(holder, key)
  if holder[key].__limit <= 0 then holder[key] = unshare(holder[key]) end
  return holder[key]
end
collection.own = own

---@param list table
---@param index integer
---@param name? string
---@return table
function collection.own_item(list, index, name)
  item(list, index, name)
  return own(list, index + 1)
end

---@param list table
---@param index integer
---@param value any
---@param name? string
function collection.set_item(list, index, value, name)
  item(list, index, name)
  list[index + 1] = value
end

---@param list table It may be shared.
---@param name? string
---@return table # A list that can take one more item.
function collection.with_room(list, name)
  if list.count >= MOST_ITEMS then refuse_growth(name) end
  return unshare(list)
end

---@param map table
---@param key string
---@param value any
---@param name? string
local function put(map, key, value, name)
  if map.values[key] == nil then
    if map.count >= MOST_ITEMS then refuse_growth(name) end
    map.count, map.keys[#map.keys + 1] = map.count + 1, runtime.limit(key)
  end
  map.values[key] = value
end
collection.put = put

---@param map table
---@param key string
---@param zero table
---@param adds boolean Whether a missing key is added. If not, changes to the result are dropped.
---@param name? string
---@return table
function collection.own_entry(map, key, zero, adds, name)
  if map.values[key] == nil then
    if not adds then return copy(zero) end
    put(map, key, zero, name)
  end
  return own(map.values, key)
end

---@param map table
---@param key string
---@return boolean # Whether it had the key.
function collection.remove_key(map, key)
  if map.values[key] == nil then return false end
  map.values[key], map.count = nil, map.count - 1
  if #map.keys > 2 * map.count then keys_of(map) end
  return true
end

-- Operators and functions.

---NaN equals NaN here, or a collection would equal itself but not its copy.
---@param a any
---@param b any
---@param known? table<table, table<table, true>> The pairs that were found equal. One collection
---may be an item many times over, and is compared only once.
---@return boolean
local function equal(a, b, known)
  if a == b then return true end
  if type(a) ~= "table" or type(b) ~= "table" then return a ~= a and b ~= b end
  local of = type_of(a)
  if (of.kind == "list") ~= (type_of(b).kind == "list") then return false end
  local twins = known and known[a]
  if twins and twins[b] then return true end
  local within = known or of.nested and {} or nil
  if of.kind == "list" then
    if a.count ~= b.count then return false end
    for index = 1, a.count do
      if a[index] ~= b[index] and not equal(a[index], b[index], within) then return false end
    end
  else
    local values, keys = entries(a)
    local others, other_keys = entries(b)
    if #keys ~= #other_keys then return false end
    for index = 1, #keys do
      if not equal(values[keys[index]], others[keys[index]], within) then return false end
    end
  end
  if known and (of.nested or not of.fields) then
    known[a] = twins or {}
    known[a][b] = true
  end
  return true
end
collection.equal = equal

---@param a table
---@param b table
---@return table
local function concatenate(a, b)
  if a.count + b.count > MOST_ITEMS then refuse_growth() end
  local of = type_of(a) == type_of(b) and type_of(a) or types["list of any"]
  return new(of, lend(b, 1, b.count, lend(a, 1, a.count, {})))
end
collection.concatenate = concatenate

---An operator, when play has brought a collection to it.
---@param a any
---@param symbol string
---@param b any
---@return any
function collection.calculate(a, symbol, b)
  if symbol == "+" and (type(a) == "string" or type(b) == "string") then
    return to_string(a) .. to_string(b)
  end
  if a == nil or runtime.is_written_list(a) then a = as_collection(a) end
  if b == nil or runtime.is_written_list(b) then b = as_collection(b) end
  if symbol == "==" or symbol == "!=" then return equal(a, b) == (symbol == "==") end
  if symbol == "+" and type(a) == type(b) and type_of(a).kind == "list" and
      type_of(b).kind == "list" then
    return concatenate(a, b)
  end
  fail('"%s" cannot take %s and %s', symbol, phrase(a), phrase(b))
end

---@param value any
---@param kind string
---@param usage string
---@return table
local function expect(value, kind, usage)
  value = as_collection(value)
  if type_of(value).kind ~= kind then fail("%s takes a %s, not %s", usage, kind, phrase(value)) end
  return value
end

---@param value any
---@return number
function collection.length(value)
  if type(value) ~= "table" then return value == nil and 0 or runtime.length(value) end
  if type_of(value).fields then fail("length() cannot take a record") end
  return value.count
end

---@param map any
---@return table
function collection.keys(map)
  local keys = map == nil and {} or keys_of(expect(map, "map", "keys()"))
  return new(types["list of string"], move(keys, 1, #keys, 1, {}))
end

---What a loop goes through.
---@param value any
---@return table
function collection.sequence(value)
  value = as_collection(value)
  if type_of(value).kind == "map" then return collection.keys(value) end
  return share(expect(value, "list", "a loop"))
end

---@param list any Or text.
---@param wanted any
---@return integer
function collection.index_of(list, wanted)
  if type(list) == "string" then return runtime.text.index_of(list, to_string(wanted)) end
  list, wanted = expect(list, "list", "index_of()"), wanted or false
  local deep = type(wanted) == "table" or wanted ~= wanted
  for index = 1, list.count do
    if list[index] == wanted or deep and equal(list[index], wanted) then return index - 1 end
  end
  return -1
end

---@param value any
---@param wanted any
---@return boolean
function collection.contains(value, wanted)
  if type(value) == "table" and type_of(value).kind == "map" then
    return value.values[to_string(wanted)] ~= nil
  end
  return collection.index_of(value, wanted) >= 0
end

---@param list any Or text.
---@param first integer
---@param count? integer
---@return any
function collection.slice(list, first, count)
  if type(list) == "string" then return runtime.text.slice(list, first, count) end
  list = expect(list, "list", "slice()")
  local last = count and first + count < list.count and first + count or list.count
  return new(type_of(list), lend(list, first > 0 and first + 1 or 1, last, {}))
end

---@param value any
---@param total any The zero of the result's type.
---@return any
function collection.sum(value, total)
  value = as_collection(value)
  local values, keys = value, nil
  if type_of(value).kind ~= "list" then values, keys = entries(expect(value, "map", "sum()")) end
  local calculate = runtime.calculate
  for index = 1, value.count do
    local term = values[keys and keys[index] or index]
    total = type(term) == "number" and total + term or calculate(total, "+", term)
  end
  return total
end

---@param list any
---@param between? string
---@return string
function collection.join(list, between)
  list = expect(list, "list", "join()")
  local pieces, of_entities = {}, type_of(list) == types["list of entity"]
  for index = 1, list.count do
    pieces[index] = of_entities and not list[index] and "null" or to_string(list[index])
  end
  return runtime.text.join(pieces, between or ", ")
end

---@param text string
---@param between? string
---@return table
function collection.split(text, between)
  local pieces = runtime.text.split(text, between or ",")
  if #pieces > MOST_ITEMS then refuse_growth() end
  return new(types["list of string"], pieces)
end
