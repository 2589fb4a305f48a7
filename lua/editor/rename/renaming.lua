-- Giving a declaration and all its uses another name. The engine tells what each name means before
-- and after, and the change is refused if it would make any of them mean something else.
local Commands = require "editor.commands"
local mentions = require "editor.rename.mentions"

---@class editor.Renaming
---@field kind editor.Declared
---@field item table The declaration.
---@field old string
---@field new string
---@field declare fun(item: table) Gives one declaration the new name.

local renaming = {}

---@param name string
function renaming.refuse_clash(name) Commands.refuse(('The name "%s" is taken.'):format(name)) end

renaming.RESERVED = { self = true, initiator = true, trigger = true, event = true, ["true"] = true,
  ["false"] = true, null = true }

---Why a name cannot stand by itself in an expression, or nil.
---@param editor editor.Editor
---@param noun string
---@param name string
---@return string?
function renaming.objection_to_word(editor, noun, name)
  if not editor.native.names.is_word(name) then
    return ("A %s's name is letters, digits and _, with no digit first."):format(noun)
  end
  if renaming.RESERVED[name] and noun ~= "field" then
    return ('The name "%s" is taken.'):format(name)
  end
end

---Why a name cannot be a new type of node's, or nil.
---@param editor editor.Editor
---@param name string
---@return string?
function renaming.objection_to_node(editor, name)
  return renaming.objection_to_word(editor, "node", name)
    or editor.nodes[name] and ('There is a node named "%s".'):format(name) or nil
end

---Moves an item of an object to another key.
---@param edit editor.Edit
---@param object table
---@param old string
---@param new string
function renaming.rekey(edit, object, old, new)
  if object[new] ~= nil then renaming.refuse_clash(new) end
  edit:set(object, new, object[old])
  edit:set(object, old, nil)
end

---@param items table[]
---@param set table<table, true>
---@return integer
local function count_in(items, set)
  local count = 0
  for _, item in ipairs(items) do count = count + (set[item] and 1 or 0) end
  return count
end

---The declarations that must keep one name with the item, since some mention means both.
---@param task editor.Renaming
---@param all editor.Mention[]
---@return table<table, true>
local function tied_declarations(task, all)
  local set, grew = { [task.item] = true }, true
  while grew do
    grew = false
    for _, mention in ipairs(all) do
      local meant = mentions.meaning(mention, task.kind)
      for _, other in ipairs(count_in(meant, set) > 0 and meant or {}) do
        grew, set[other] = grew or not set[other], true
      end
    end
  end
  return set
end

---Tells where a mention is, in a way that outlasts changes to the rest of its string.
---@param mention editor.Mention
---@param name? string The one that it is about to get.
---@return string
local function address_of(mention, name)
  return ("%p %q %q %s"):format(mention.holder, mention.form ~= "key" and mention.key,
    name or mention.name, mention.form == "member")
end

---@param editor editor.Editor
---@param edit editor.Edit
---@param new_names table<editor.Mention, string>
local function rewrite(editor, edit, new_names)
  local by_holder = {}
  for mention, name in pairs(new_names) do
    if mention.form == "key" then
      renaming.rekey(edit, mention.holder, mention.name, name)
    else
      local by_key = by_holder[mention.holder] or {}
      by_holder[mention.holder], by_key[mention.key] = by_key, by_key[mention.key] or {}
      by_key[mention.key][mention] = name
    end
  end
  for holder, by_key in pairs(by_holder) do
    for key, in_string in pairs(by_key) do
      edit:set(holder, key, mentions.respell(editor.native.names, holder[key], in_string))
    end
  end
end

---With only the uses rewritten, they must mean nothing. But a variable may hide an entity.
---@param editor editor.Editor
---@param task editor.Renaming
---@param rewritten table<string, string> The new name at each address.
local function refuse_if_taken(editor, task, rewritten)
  for _, mention in ipairs(next(rewritten) and mentions.find(editor, task.new) or {}) do
    for kind in pairs(rewritten[address_of(mention)] and mention.means or {}) do
      if kind ~= "entity" or task.kind ~= "variable" then renaming.refuse_clash(mention.name) end
    end
  end
end

---Once all is renamed, each use must mean those declarations alone, and no other mention may.
---@param editor editor.Editor
---@param task editor.Renaming
---@param items table<table, true>
---@param rewritten table<string, string>
---@param others table<string, true> The addresses of those that meant something else.
local function refuse_if_changed(editor, task, items, rewritten, others)
  local kept = {}
  for _, mention in ipairs(mentions.find(editor, task.new)) do
    local meant = mentions.meaning(mention, task.kind)
    local count = count_in(meant, items)
    if count > 0 then
      if count < #meant or others[address_of(mention)] then renaming.refuse_clash(task.new) end
      kept[address_of(mention)] = true
    end
  end
  for address, name in pairs(rewritten) do
    if not kept[address] then renaming.refuse_clash(name) end
  end
end

---Says what was done, and which files that the editor cannot change still have the name.
---@param editor editor.Editor
---@param old string
---@param items table<table, true>
function renaming.report(editor, old, items)
  local others, text = -1, ('Renamed "%s".'):format(old)
  for _ in pairs(items) do others = others + 1 end
  if others > 0 then text = text .. (" So were %d more that share its uses."):format(others) end
  for _, path in ipairs(editor.files) do
    local is_foreign = path:find("%.lua$") or path:find("%.t[ms][xj]$")
    if is_foreign and (editor.native.files.read(path) or ""):find('"' .. old .. '"', 1, true) then
      text = text .. " " .. path .. " still has the old name."
    end
  end
  editor:say(text)
end

---@param editor editor.Editor
---@param edit editor.Edit
---@param task editor.Renaming
function renaming.perform(editor, edit, task)
  local all = mentions.find(editor, task.old, task.new)
  local items, new_names, rewritten, others = tied_declarations(task, all), {}, {}, {}
  for _, mention in ipairs(all) do
    if count_in(mentions.meaning(mention, task.kind), items) == 0 then
      if next(mention.means) then others[address_of(mention)] = true end
    elseif not mention.declares then
      -- An included entity is named with a prefix.
      local name = mention.name:sub(1, -#task.old - 1) .. task.new
      new_names[mention], rewritten[address_of(mention, name)] = name, name
    end
  end
  rewrite(editor, edit, new_names)
  refuse_if_taken(editor, task, rewritten)
  for item in pairs(items) do task.declare(item) end
  refuse_if_changed(editor, task, items, rewritten, others)
  renaming.report(editor, task.old, items)
end

return renaming
