-- Writes JSON, with keys sorted. An empty table is an array; json.object {} is an object.
local json = { null = {} }

local OBJECT = {}

function json.object(members) return setmetatable(members, OBJECT) end

local function encode_string(text)
  local escaped = text:gsub('["\\]', "\\%0"):gsub("%c", function(character)
    return ("\\u%04x"):format(character:byte())
  end)
  return '"' .. escaped .. '"'
end

local function encode_number(number)
  if math.type(number) == "integer" then return tostring(number) end
  local short = ("%.14g"):format(number)
  return tonumber(short) == number and short or ("%.17g"):format(number)
end

local function encode_array(array)
  local items = {}
  for i, item in ipairs(array) do items[i] = json.encode(item) end
  -- An entity, node or fiber a line, so that a diagnostic's line number says something.
  local gap = items[1] and items[1]:find("^{") and "\n" or ""
  return "[" .. gap .. table.concat(items, "," .. gap) .. "]"
end

local function encode_object(object)
  local members = {}
  for key in pairs(object) do members[#members + 1] = key end
  table.sort(members)
  for i, key in ipairs(members) do
    members[i] = encode_string(key) .. ": " .. json.encode(object[key])
  end
  return "{" .. table.concat(members, ", ") .. "}"
end

function json.encode(value)
  if value == json.null then return "null" end
  if type(value) == "string" then return encode_string(value) end
  if type(value) == "number" then return encode_number(value) end
  if type(value) ~= "table" then return tostring(value) end
  local is_array = getmetatable(value) ~= OBJECT and (value[1] ~= nil or next(value) == nil)
  return is_array and encode_array(value) or encode_object(value)
end

return json
