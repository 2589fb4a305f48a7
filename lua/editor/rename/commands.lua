-- Renaming an entity, a variable or a template, with every use of it. Where one use can mean
-- several things, as in a template that two levels place, they are all renamed.
local Commands = require "editor.commands"
local Documents = require "editor.documents"
local expression = require "editor.rename.expression"
local json = require "editor.json"
local meanings = require "editor.rename.meanings"
local mentions_in = require "editor.rename.mentions"
local Model = require "editor.model"
local Survey = require "editor.rename.survey"

local rename = {}
rename.commands = Commands.list()

local RESERVED = { self = true, initiator = true, trigger = true, event = true, ["true"] = true,
  ["false"] = true, null = true }

---@class editor.Renaming
---@field survey editor.Survey
---@field item table
---@field old string
---@field new string
---@field meaning fun(survey: editor.Survey, mention: editor.Mention, name: string): table[]
---@field ties? table[][] Each list is of items that must keep one name.

---@param items table[]
---@param set table<table, true>
---@return boolean
local function any_in(items, set)
  for _, item in ipairs(items) do
    if set[item] then return true end
  end
  return false
end

---@param item table
---@param ties table[][]
---@return table<table, true>
local function tied_to(item, ties)
  local set, grew = { [item] = true }, true
  while grew do
    grew = false
    for _, tie in ipairs(ties) do
      for _, other in ipairs(any_in(tie, set) and tie or {}) do
        grew, set[other] = grew or not set[other], true
      end
    end
  end
  return set
end

---@param name string
local function refuse_clash(name) Commands.refuse(('The name "%s" is taken.'):format(name)) end

---Whether a name already means something, of any kind, at a mention.
---@param renaming editor.Renaming
---@param mention editor.Mention
---@param name string
---@return boolean
local function is_taken(renaming, mention, name)
  if #renaming.meaning(renaming.survey, mention, name) > 0 then return true end
  if mention.role ~= "name" and mention.role ~= "target" then return false end
  return #meanings.variables(renaming.survey, mention, name) > 0
    or #meanings.nearby(mention, name, false) > 0
end

---Rewrites the uses.
---@param edit editor.Edit
---@param renaming editor.Renaming
---@return table<table, true> items # What must now take the new name.
local function rewrite(edit, renaming)
  local old, new, ties = renaming.old, renaming.new, renaming.ties or {}
  local uses, captured = {}, {}
  for _, mention in ipairs(mentions_in(renaming.survey)) do
    -- An included entity is named with a prefix.
    local prefix = mention.name:sub(-#old) == old and mention.name:sub(1, -#old - 1)
    if prefix and (prefix == "" or renaming.meaning == meanings.entities) then
      local items = renaming.meaning(renaming.survey, mention, mention.name)
      uses[#uses + 1] = { mention = mention, items = items, name = prefix .. new }
      ties[#ties + 1] = items
    end
    if mention.name == new then captured[#captured + 1] = mention end
  end
  local items = tied_to(renaming.item, ties)
  for _, mention in ipairs(captured) do
    local is_in_reach = any_in(renaming.meaning(renaming.survey, mention, old), items)
    local is_entity = #meanings.entities(renaming.survey, mention, new) > 0
    if is_in_reach and (is_entity or is_taken(renaming, mention, new)) then refuse_clash(new) end
  end
  local chosen = {}
  for _, use in ipairs(uses) do
    if any_in(use.items, items) then
      if is_taken(renaming, use.mention, use.name) then refuse_clash(use.name) end
      chosen[#chosen + 1] = use
    end
  end
  for _, use in ipairs(chosen) do use.mention.replace(edit, use.name) end
  return items
end

---Says what was done, and which files that the editor cannot change still have the name.
---@param editor editor.Editor
---@param old string
---@param items table<table, true>
local function report(editor, old, items)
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

---Moves an item of an object to another key.
---@param edit editor.Edit
---@param object table
---@param old string
---@param new string
local function rekey(edit, object, old, new)
  if object[new] ~= nil then refuse_clash(new) end
  edit:set(object, new, object[old])
  edit:set(object, old, nil)
end

---@param owner editor.Owner
---@return string? name
---@return { name: string?, child: table }[] siblings
local function name_and_siblings(owner)
  local siblings = owner.holder and Model.children(owner.holder.item) or {}
  for _, entity in ipairs(not owner.holder and json.objects(owner.document.root, "entities") or {})
  do
    siblings[#siblings + 1] = { name = entity.name, child = entity }
  end
  for _, each in ipairs(siblings) do
    if each.child == owner.item and type(each.name) == "string" then return each.name, siblings end
  end
  return nil, siblings
end

rename.commands:add {
  name = "rename.entity", title = "Rename entity",
  run = function(editor, edit, arguments)
    local survey, new = Survey.new(editor), arguments.name
    local old = name_and_siblings(survey.owner_of[arguments.entity])
    if new == old then return true end
    if new == "" then Commands.refuse("Give it a name.") end
    if RESERVED[new] then refuse_clash(new) end
    local items = old and old ~= "" and rewrite(edit, { survey = survey,
      item = arguments.entity, old = old, new = new, meaning = meanings.entities })
    for item in pairs(items or { [arguments.entity] = true }) do
      local owner = survey.owner_of[item]
      for _, each in ipairs(select(2, name_and_siblings(owner))) do
        if each.name == new then refuse_clash(new) end
      end
      local by_name = json.object(owner.holder and owner.holder.item, "children")
      if old and by_name[old] == item then
        rekey(edit, by_name, old, new)
      else
        edit:set(item, "name", new)
      end
    end
    if old and items then report(editor, old, items) end
    return true
  end,
}

rename.commands:add {
  name = "rename.variable", title = "Rename variable",
  run = function(editor, edit, arguments)
    local survey, variable, new = Survey.new(editor), arguments.variable, arguments.name
    local old, ties, holders = tostring(variable.name), {}, { editor.game.root }
    if new == old then return true end
    if not expression.is_word(new) then
      Commands.refuse("A variable's name is letters, digits and _, with no digit first.")
    end
    if RESERVED[new] then refuse_clash(new) end
    local rivals = {}
    for _, owner in ipairs(survey.owners) do
      ties[#ties + 1] = meanings.lasting({ owner }, old)
      if #meanings.lasting({ owner }, new) > 0 then rivals[#rivals + 1] = ties[#ties] end
    end
    for _, level in ipairs(survey.levels) do
      ties[#ties + 1], holders[#holders + 1] =
        meanings.of_level(editor.documents, level, old), level.root
    end
    for _, graph in ipairs(survey.graphs) do holders[#holders + 1] = graph.root end
    for holder in pairs(survey.users) do holders[#holders + 1] = holder end
    for _, holder in ipairs(holders) do
      local declarations = json.objects(holder, "variables")
      for _, other in ipairs(declarations) do
        if other.name == new then rivals[#rivals + 1] = declarations end
      end
    end
    local items = rewrite(edit, { survey = survey, item = variable, old = old, new = new,
      meaning = meanings.variables, ties = ties })
    for _, declarations in ipairs(rivals) do
      if any_in(declarations, items) then refuse_clash(new) end
    end
    for item in pairs(items) do edit:set(item, "name", new) end
    report(editor, old, items)
    return true
  end,
}

rename.commands:add {
  name = "rename.template", title = "Rename template",
  run = function(editor, edit, arguments)
    local documents = editor.documents
    local survey, old, new = Survey.new(editor), arguments.old, arguments.name
    local template = editor.model:template(old)
    if not template then return Commands.refuse("There is no such template.") end
    if new == old then return true end
    local unfit = Documents.objection_to(new)
    if unfit then Commands.refuse(unfit) end
    local path = "templates/" .. new .. ".json"
    if editor.model:template(new) or documents:stays_on_disk(path) then refuse_clash(new) end
    local items = rewrite(edit,
      { survey = survey, item = template, old = old, new = new, meaning = meanings.templates })
    for item in pairs(items) do
      local document = survey.owner_of[item].document
      if document.root == item then
        documents:move(edit, document, path)
      else
        rekey(edit, document.root.templates, old, new)
      end
    end
    report(editor, old, items)
    return true
  end,
}

return rename
