-- All that the editor's modules can reach by their tables and upvalues. They keep no state, so
-- using the editor must change none of it. Runs inside the editor: see support/editor.lua.
local module_state = {}

local function contents_of(holder)
  local contents = {}
  if type(holder) == "table" then
    for key, value in next, holder do contents[key] = value end
    return contents
  end
  for index = 1, debug.getinfo(holder, "u").nups do
    local name, value = debug.getupvalue(holder, index)
    contents[name] = value
  end
  return contents
end

-- The path and a copy of the contents of each table and function.
function module_state.read()
  local found, foreign = {}, { [_G] = true }
  for name, module in pairs(package.loaded) do
    foreign[module] = not name:find("^editor%.") or name:find("^editor%.native%.")
  end
  local function visit(holder, path)
    if type(holder) ~= "table" and type(holder) ~= "function" then return end
    if found[holder] or foreign[holder] then return end
    found[holder] = { path = path, contents = contents_of(holder) }
    for key, value in pairs(found[holder].contents) do
      visit(value, path .. "/" .. tostring(key))
    end
  end
  for name, module in pairs(package.loaded) do visit(module, name) end
  return found
end

-- The path of something that differs between two readings, or nil.
function module_state.difference(before, after)
  for holder, old in pairs(before) do
    local new = after[holder] or old -- What has gone was taken out of something else.
    for _, contents in ipairs { old.contents, new.contents } do
      for key in pairs(contents) do
        if old.contents[key] ~= new.contents[key] then return old.path .. "/" .. tostring(key) end
      end
    end
  end
end

return module_state
