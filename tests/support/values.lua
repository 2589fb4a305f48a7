-- A plain model of typed values, which copies in full. A list is an array, a record is a table of
-- its fields, and a map is { keys, values }.
local json = require "support.json"

local values = {}

values.KEYS = { "a", "b", "count", "keys", "end", "__limit" }

function values.pick(list) return list[math.random(#list)] end

local pick = values.pick

values.integer = { kind = "integer", name = "integer" }
values.string = { kind = "string", name = "string" }
values.boolean = { kind = "boolean", name = "boolean" }
values.point = { kind = "point", name = "point" }

function values.list(of) return { kind = "list", name = of.name .. "_list", of = of } end

function values.map(of) return { kind = "map", name = of.name .. "_map", of = of } end

-- Each field is { name, type }.
function values.record(name, fields) return { kind = "record", name = name, fields = fields } end

-- Adds the type's keys to a declaration.
function values.declare(type, declaration)
  declaration.type = type.of and type.kind or type.name
  declaration.of = type.of and values.declare(type.of, {})
  return declaration
end

function values.copy(value)
  if type(value) ~= "table" then return value end
  local copy = {}
  for key, item in pairs(value) do copy[key] = values.copy(item) end
  return copy
end

function values.put(map, key, value)
  if map.values[key] == nil then table.insert(map.keys, key) end
  map.values[key] = value
end

function values.zero(type)
  local zero = ({ integer = 0, string = "", boolean = false, point = { x = 0, y = 0 },
    map = { keys = {}, values = {} } })[type.kind]
  if zero == nil then zero = {} end
  for _, field in ipairs(type.fields or {}) do zero[field[1]] = values.zero(field[2]) end
  return zero
end

function values.random(type)
  if type.kind == "integer" then return math.random(0, 9) end
  if type.kind == "string" then return pick(values.KEYS) end
  if type.kind == "boolean" then return math.random(2) == 1 end
  if type.kind == "point" then return { x = math.random(9), y = math.random(9) } end
  local value = values.zero(type)
  for _, field in ipairs(type.fields or {}) do value[field[1]] = values.random(field[2]) end
  for index = 1, type.of and math.random(0, 3) or 0 do
    if type.kind == "list" then
      value[index] = values.random(type.of)
    else
      values.put(value, pick(values.KEYS), values.random(type.of))
    end
  end
  return value
end

-- Each item of a collection in order, as { key, type, value }. A list's have no key.
function values.items(type, value)
  local items = {}
  for index, each in ipairs(type.fields or type.kind == "map" and value.keys or value) do
    items[index] = type.fields and { key = each[1], type = each[2], value = value[each[1]] } or
      type.kind == "map" and { key = each, type = type.of, value = value.values[each] } or
      { type = type.of, value = each }
  end
  return items
end

-- `basic` writes what is no collection.
local function write(type, value, basic, sorted)
  if not type.of and not type.fields then return basic(type, value) end
  local texts = {}
  for index, item in ipairs(values.items(type, value)) do
    texts[index] = (item.key and basic(values.string, item.key) .. ": " or "") ..
      write(item.type, item.value, basic, sorted)
  end
  if sorted and type.kind == "map" then table.sort(texts) end
  return (type.kind == "list" and "[%s]" or "{%s}"):format(table.concat(texts, ", "))
end

local function as_text(type, value)
  return type.kind == "point" and ("(%d, %d, 0)"):format(value.x, value.y) or tostring(value)
end

function values.text(type, value) return write(type, value, as_text) end

local function as_expression(type, value)
  return type.kind == "point" and ("point(%d, %d)"):format(value.x, value.y) or json.encode(value)
end

function values.expression(type, value) return write(type, value, as_expression) end

function values.equal(type, a, b)
  return write(type, a, as_expression, true) == write(type, b, as_expression, true)
end

return values
