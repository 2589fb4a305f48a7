-- Changing a list, a map or a record as a row of items. Each function gives a new value, which
-- shares the old one's items, so that a form can set it as it does any other.
local json = require "editor.json"

local rows = {}

---@param list any[]
---@return any[]
local function copy_of(list) return table.move(list, 1, #list, 1, {}) end

---@param value table
---@param change fun(order: any[], values: table) `order` has a list's items, or else the keys.
---@return table
local function changed(value, change)
  local is_list, values = json.is_array(value), {}
  local order = is_list and copy_of(value) or json.keys_in_order(value)
  change(order, setmetatable(values, { __index = value }))
  return is_list and json.array(order) or json.ordered(order, values)
end

---@param value table
---@param key string|integer A key that is new comes last.
---@param item any nil takes a key away.
---@return table
function rows.with(value, key, item)
  return changed(value, function(order, values)
    if json.is_array(value) then
      order[key] = item
    elseif item ~= nil then
      if value[key] == nil then order[#order + 1] = key end
      values[key] = item
    else
      for index = #order, 1, -1 do
        if order[index] == key then table.remove(order, index) end
      end
    end
  end)
end

---@param value table
---@param index integer
---@return table
function rows.without(value, index)
  return changed(value, function(order) table.remove(order, index) end)
end

---@param value table
---@param from integer
---@param to integer
---@return table
function rows.moved(value, from, to)
  return changed(value, function(order)
    local taken = table.remove(order, from)
    table.insert(order, math.max(1, math.min(to, #order + 1)), taken)
  end)
end

---@param map table
---@param index integer
---@param key string
---@return table
function rows.renamed(map, index, key)
  return changed(map, function(order, values)
    order[index], values[key] = key, map[order[index]]
  end)
end

return rows
