-- The names that a form can offer for a setting or a field of each type.
local json = require "editor.json"
local model = require "editor.model"
local state = require "editor.state"

---@alias editor.Namer fun(add: fun(name: any), owner: table?)

---@param ... string Lua patterns.
---@return editor.Namer
local function files_like(...)
  local patterns = { ... }
  return function(add)
    for _, path in ipairs(state.files) do
      for _, pattern in ipairs(patterns) do
        if path:lower():find(pattern) then add(path) end
      end
    end
  end
end

---@param set fun(): table
---@return editor.Namer
local function keys_of(set)
  return function(add)
    for name in pairs(set()) do add(name) end
  end
end

---"component.member", for the owner's own components if there is one.
---@param key "fields"|"functions"
---@return editor.Namer
local function members(key)
  return function(add, owner)
    local names = owner and model.names_in(owner, "components") or json.keys(state.components)
    for _, name in ipairs { "transform", table.unpack(names) } do
      for _, member in ipairs(state.components[name] and state.components[name][key] or {}) do
        if not member.read_only then add(name .. "." .. member.name) end
      end
    end
  end
end

---@type editor.Namer
local function links(add, owner)
  for _, name in ipairs(owner and model.names_in(owner, "links") or {}) do add(name) end
end

---@type editor.Namer
local function entities(add, owner)
  links(add, owner)
  for _, each in ipairs(owner and model.children(owner) or {}) do add(each.name) end
  for _, entity in ipairs(model.entities()) do add(entity.name) end
end

local sounds = files_like("%.wav$", "%.ogg$", "%.mp3$", "%.flac$", "%.opus$")

---@type table<string, editor.Namer>
local namers = {
  music = sounds,
  file = files_like("."),
  image = files_like("%.png$", "%.jpe?g$", "%.bmp$", "%.gif$"),
  sound = sounds,
  font = files_like("%.fnt$", "%.[ot]tf$"),
  map = files_like("%.tm[xj]$", "^maps/.*%.json$"),
  level = files_like("^levels/.*%.json$"),
  graph = files_like("^graphs/.*%.json$"),
  action = keys_of(function() return state.actions end),
  axis = keys_of(function() return state.axes end),
  component = keys_of(function() return state.components end),
  group = keys_of(function() return json.object(state.game.root, "groups") end),
  template = keys_of(model.templates),
  field = members("fields"),
  ["function"] = members("functions"),
  link = links,
  entity = entities,
  place = entities,
  entities = function(add, owner)
    for _, each in ipairs(owner and model.children(owner) or {}) do add(each.name) end
    for _, entity in ipairs(model.entities()) do add(entity.name) end
  end,
  variable = function(add, owner)
    for name in pairs(owner and model.variables(owner) or {}) do add(name) end
  end,
  script = function(add, owner)
    for _, source in ipairs(owner and model.lineage(owner) or {}) do
      for _, script in ipairs(json.objects(source, "scripts")) do add(script.name) end
    end
  end,
}

local names = {}

---@param type_name string
---@return boolean
function names.exist_for(type_name) return namers[type_name] ~= nil end

---@param type_name string
---@param owner? table Whose links, components, variables or scripts are meant.
---@return string[] sorted
function names.of(type_name, owner)
  local found = {}
  namers[type_name](function(name)
    if type(name) == "string" then found[name] = true end
  end, owner)
  return json.keys(found)
end

return names
