-- The types that declarations write with "type" and "of", as the fields that forms take.
local json = require "editor.json"

local types = {}

local BASIC = { "boolean", "integer", "float", "string", "color", "vector", "point", "entity" }
local LOOKED_UP = { "level", "template", "image", "sound", "music", "action" }
local UNDECLARED = { "none", "any", "points", "place", "motion", "record", "choice" }
local ZEROS = { boolean = false, integer = 0, float = 0, color = "#00000000", vector = { 0, 0 },
  point = { 0, 0 }, entity = json.null }

---@param editor editor.Editor
---@return table<string, table> # The declarations of each one's fields.
function types.records(editor) return json.object(editor.game.root, "records") end

---All that a declaration's "type" can be.
---@param editor editor.Editor
---@return string[][] groups
function types.names(editor)
  local records, looked_up = types.records(editor), {}
  for _, name in ipairs(LOOKED_UP) do
    if not records[name] then looked_up[#looked_up + 1] = name end
  end
  return { BASIC, { "list", "map" }, json.keys(records), looked_up }
end

---@param editor editor.Editor
---@param declaration any A variable, a field, a setting, or what follows an "of".
---@return editor.Field
function types.field(editor, declaration)
  if not json.is_object(declaration) then declaration = { type = declaration } end
  local name = json.strings(declaration.type)[1] or "any"
  local field = { name = tostring(declaration.name or "item"), type = name,
    doc = json.strings(declaration.doc)[1], default = json.get(declaration, "value") }
  if name == "list" or name == "map" then
    field.of = types.field(editor, declaration.of)
  elseif name == "choice" and declaration.choices then
    field.choices = json.strings(declaration.choices)
  elseif types.records(editor)[name] or editor.native.catalogue.records()[name] then
    field.type, field.record = "record", name
  end
  return field
end

---@param editor editor.Editor
---@param name string Of a data table.
---@return editor.Field
function types.of_table(editor, name)
  local declared = json.object(editor.game.root, "data", name)
  return types.field(editor,
    { name = name, type = json.get(declared, "key") and "map" or "list", of = declared.of })
end

---Why a name cannot be a new record's, or nil.
---@param editor editor.Editor
---@param name string
---@return string?
function types.objection_to_record(editor, name)
  if not editor.native.names.is_word(name) then
    return "A record's name is letters, digits and _, with no digit first."
  end
  for _, group in ipairs { UNDECLARED, table.unpack(types.names(editor)) } do
    for _, taken in ipairs(group) do
      if taken == name then return ('There is a type named "%s".'):format(name) end
    end
  end
end

---@param field editor.Field
---@return boolean
function types.is_collection(field) return (field.of or field.record) ~= nil end

---@param editor editor.Editor
---@param record string
---@return editor.Field[]
function types.fields_of(editor, record)
  local found, built_in = {}, editor.native.catalogue.records()[record]
  if built_in then return built_in.fields end
  for i, declaration in ipairs(json.objects(types.records(editor), record)) do
    found[i] = types.field(editor, declaration)
  end
  return found
end

---@param field editor.Field
---@return string # Such as "list of item".
function types.phrase(field)
  return field.of and field.type .. " of " .. types.phrase(field.of) or field.record or field.type
end

---@param field editor.Field
---@return any # A new one.
function types.zero(field)
  if types.is_collection(field) then return field.type == "list" and json.array() or {} end
  if ZEROS[field.type] == nil then return "" end
  return json.copy(ZEROS[field.type])
end

---@alias editor.TypedItem { key: string|integer, field: editor.Field, value: any }

---Of a collection that has the shape of its type.
---@param editor editor.Editor
---@param field editor.Field
---@param value any
---@return editor.TypedItem[]
function types.items_of(editor, field, value)
  local items = {}
  local function add(key, of) items[#items + 1] = { key = key, field = of, value = value[key] } end
  if field.type == "list" then
    for index = 1, json.is_array(value) and #value or 0 do add(index, field.of) end
  elseif field.of then
    for _, key in ipairs(json.keys_in_order(json.object(value))) do add(key, field.of) end
  else
    for _, each in ipairs(types.fields_of(editor, field.record)) do
      if json.get(value, each.name) ~= nil then add(each.name, each) end
    end
  end
  return items
end

---@param value any
---@param to string
---@return any # nil if that type has no such value.
local function convert_plain(value, to)
  if to == "vector" or to == "point" then
    return json.is_array(value) and type(value[1]) == "number" and #value <= 3 and value or nil
  end
  if value == json.null then return to == "entity" and value or nil end
  if type(value) == "table" then return to == "color" and #value == 4 and value or nil end
  local text = type(value) == "string" and value or json.line(value)
  local parsed = ({ ["true"] = 1, ["false"] = 0 })[text] or json.parse(text)
  local number = math.type(parsed) and parsed
  if to == "float" then return number end
  if to == "integer" then return number and math.tointeger(number) end
  if to == "boolean" then return ({ [0] = false, true })[number] end
  if to == "color" then return (#text == 7 or #text == 9) and text:match("^#%x+$") or nil end
  return text
end

---@param editor editor.Editor
---@param items editor.TypedItem[]
---@param to editor.Field
---@return table converted
---@return boolean is_whole
local function convert_items(editor, items, to)
  local fields, keys, values, is_whole = {}, {}, {}, true
  for _, field in ipairs(to.record and types.fields_of(editor, to.record) or {}) do
    fields[field.name] = field
  end
  for index, item in ipairs(items) do
    local field, has_name = to.of or fields[item.key], type(item.key) == "string"
    local new, fits = nil, false
    if field then new, fits = types.convert(editor, item.value, item.field, field) end
    if new == nil and to.of then new = types.zero(to.of) end
    local key = to.type == "list" and index or has_name and item.key or tostring(index - 1)
    if new ~= nil then keys[#keys + 1], values[key] = key, new end
    is_whole = is_whole and fits and not (has_name and to.type == "list")
  end
  return to.type == "list" and json.array(values) or json.ordered(keys, values), is_whole
end

---A value as another type has it. One item becomes a list or a map of that one, and back.
---@param editor editor.Editor
---@param value any
---@param from editor.Field
---@param to editor.Field
---@return any converted nil if nothing of it fits.
---@return boolean is_whole
function types.convert(editor, value, from, to)
  if types.phrase(from) == types.phrase(to) then return value, true end
  if to.of and not from.of then
    return convert_items(editor, { { key = 1, field = from, value = value } }, to)
  end
  if not types.is_collection(from) then
    if to.record then return nil, false end
    local converted = convert_plain(value, to.type)
    return converted, converted ~= nil
  end
  local items = types.items_of(editor, from, value)
  if to.of or (to.record and from.type ~= "list") then return convert_items(editor, items, to) end
  if not items[1] then return nil, true end
  local first, is_whole = types.convert(editor, items[1].value, items[1].field, to)
  return first, is_whole and #items == 1 and from.type == "list"
end

return types
