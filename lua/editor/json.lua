-- Documents are JSON as Lua tables. A file may hold anything, so these never assume its shape.
local native = require "editor.native.json"

local json = {
  null = native.null, decode = native.decode, encode = native.encode, print = native.print,
  keys_in_order = native.keys_in_order,
}

local NOTHING = setmetatable({}, { __newindex = function() error("this table is read-only") end })

---@param items? table
---@return table
function json.array(items) return setmetatable(items or {}, native.array_metatable) end

---@param value any
---@return boolean
function json.is_array(value)
  return type(value) == "table" and (getmetatable(value) == native.array_metatable or #value > 0)
end

---@param value any
---@return boolean
function json.is_object(value)
  return type(value) == "table" and not getmetatable(value) and #value == 0
end

---What lies along some keys, or nil. `null` counts as absent.
---@param value any
---@param ... string|integer
---@return any
function json.get(value, ...)
  for i = 1, select("#", ...) do
    if type(value) ~= "table" then return nil end
    value = value[select(i, ...)]
  end
  if value ~= json.null then return value end
end

---The object that lies along some keys, or else an empty one that cannot be changed.
---@param value any
---@param ... string|integer
---@return table
function json.object(value, ...)
  value = json.get(value, ...)
  return json.is_object(value) and value or NOTHING
end

---The objects in the array under a key, as a new list.
---@param object any
---@param key string
---@return table[]
function json.objects(object, key)
  local found, array = {}, json.get(object, key)
  for _, item in ipairs(type(array) == "table" and array or NOTHING) do
    if json.is_object(item) then found[#found + 1] = item end
  end
  return found
end

---The strings in an array, as a new list. A lone string counts as an array of one.
---@param value any
---@return string[]
function json.strings(value)
  local found = {}
  for _, item in ipairs(type(value) == "table" and value or { value }) do
    if type(item) == "string" then found[#found + 1] = item end
  end
  return found
end

---@param object table
---@return string[] sorted
function json.keys(object)
  local keys = {}
  for key in pairs(object) do keys[#keys + 1] = key end
  table.sort(keys)
  return keys
end

---Makes a child come after those of an object of children, which it is about to join.
---@param children table
---@param child table
function json.place_last(children, child)
  local last = 0
  for _, other in pairs(children) do last = math.max(last, native.places[other] or 0) end
  native.places[child] = last + 1
end

---A map: an object whose keys keep this order. To reorder it, make another.
---@param keys string[]
---@param values table<string, any>
---@return table
function json.ordered(keys, values)
  local object, order = {}, {}
  for place, key in ipairs(keys) do object[key], order[key] = values[key], place end
  native.orders[object] = order
  return object
end

---@generic T
---@param value T
---@return T
function json.copy(value)
  if type(value) ~= "table" then return value end
  local copy = setmetatable({}, getmetatable(value))
  for key, item in pairs(value) do copy[key] = json.copy(item) end
  native.places[copy], native.orders[copy] = native.places[value], native.orders[value]
  return copy
end

---@param a table
---@param b table
---@return boolean
local function same_order(a, b)
  return table.concat(json.keys_in_order(a), "\0") == table.concat(json.keys_in_order(b), "\0")
end

---@param a any
---@param b any
---@return boolean
function json.equal(a, b)
  if a == b or type(a) ~= "table" or type(b) ~= "table" then return a == b end
  for key, item in pairs(a) do
    if not json.equal(item, b[key]) then return false end
    if key == "children" and json.is_object(item) and not same_order(item, b[key]) then
      return false
    end
  end
  for key in pairs(b) do
    if a[key] == nil then return false end
  end
  local order, other = native.orders[a], native.orders[b]
  if order and other and order ~= other and not same_order(a, b) then return false end
  return json.is_array(a) == json.is_array(b)
end

---Any value as one line of JSON.
---@param value any
---@return string
function json.line(value)
  return json.encode({ settings = { v = value } }):match('"v": (.*) }\n}') or ""
end

---The value of one line of JSON, or nil.
---@param line string
---@return any
function json.parse(line)
  local root = json.decode('{"format":1,"value":' .. line .. "}", "")
  return root and root.value
end

---The tables from `root` down to `item`, or nil if it is not inside.
---@param root table
---@param item table
---@return table[]?
function json.trail(root, item)
  if root == item then return { root } end
  for _, child in pairs(root) do
    local trail = type(child) == "table" and json.trail(child, item)
    if trail then
      table.insert(trail, 1, root)
      return trail
    end
  end
end

return json
