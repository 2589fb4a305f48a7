-- Checks what the toolkits are given. An error names the line that called the toolkit.
local arguments = {}

---@class weft.Rule
---@field type "integer"|"number"|"boolean"|"string"|"table"|"function"
---@field default? any
---@field required? boolean
---@field min? number
---@field max? number
---@field choices? string[]

---@param value any
---@return string
local function shown(value)
  if type(value) == "string" then return ("%q"):format(value:sub(1, 40)) end
  if type(value) == "number" or type(value) == "boolean" or value == nil then
    return tostring(value)
  end
  return "a " .. (weft.type(value) or type(value))
end

---@param value any
---@param rule weft.Rule
---@return any accepted
---@return string? wanted # What it should have been, if it is refused.
local function accept(value, rule)
  if rule.type == "integer" or rule.type == "number" then
    local number = type(value) == "number" and math.abs(value + 0.0) < math.huge and value or nil
    if number and rule.type == "integer" then number = math.tointeger(number) end
    if number and number >= (rule.min or number) and number <= (rule.max or number) then
      return number
    end
    return nil, (rule.type == "integer" and "a whole number" or "a finite number")
      .. (rule.min and (" from %.14g"):format(rule.min) or "")
      .. (rule.max and (" to %.14g"):format(rule.max) or "")
  elseif rule.choices then
    for _, choice in ipairs(rule.choices) do
      if value == choice then return value end
    end
    return nil, '"' .. table.concat(rule.choices, '" or "') .. '"'
  end
  if type(value) == rule.type then return value end
  return nil, "a " .. rule.type
end

local REFUSAL = "%s: %s must be %s, not %s"

---@param owner string The function that was called.
---@param name string
---@param value any
---@param rule weft.Rule
---@param depth? integer How many functions lie between this and `owner`.
---@return any
function arguments.one(owner, name, value, rule, depth)
  if value == nil and rule.default ~= nil then return rule.default end
  local accepted, wanted = accept(value, rule)
  if wanted then error(REFUSAL:format(owner, name, wanted, shown(value)), 3 + (depth or 0)) end
  return accepted
end

---Gives a checked copy of a table of options, with its defaults.
---@param owner string
---@param given any
---@param rules table<string, weft.Rule>
---@return table
function arguments.options(owner, given, rules)
  given = arguments.one(owner, "the options", given, { type = "table", default = {} }, 1)
  for key in pairs(given) do
    if not rules[key] then
      local known = {}
      for name in pairs(rules) do known[#known + 1] = name end
      error(("%s: there is no option %s; there are %s")
        :format(owner, shown(key), table.concat(known, ", ")), 3)
    end
  end
  local options = {}
  for name, rule in pairs(rules) do
    if given[name] ~= nil or rule.required or rule.default ~= nil then
      options[name] = arguments.one(owner, name, given[name], rule, 1)
    end
  end
  return options
end

return arguments
