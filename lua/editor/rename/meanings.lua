-- What a name can mean where it is mentioned. A shared template or graph may mean one thing in each
-- level, so each answer is a list.
local json = require "editor.json"
local Model = require "editor.model"

local meanings = {}

local ENTITY_MEMBERS = " x y z r g b a angle scale_x scale_y name position enabled parent "

---@param found table[]
---@param more table[]
---@return table[] found
local function extend(found, more) return table.move(more, 1, #more, #found + 1, found) end

---@param holder? table
---@param name string
---@param only_lasting? boolean
---@return table[]
local function declared(holder, name, only_lasting)
  local found = {}
  for _, variable in ipairs(json.objects(holder, "variables")) do
    local counts = not only_lasting or Model.lasts(variable)
    if variable.name == name and counts then found[#found + 1] = variable end
  end
  return found
end

---The Controller and Object variables of a name that some owners have.
---@param owners editor.Owner[]
---@param name string
---@return table[]
function meanings.lasting(owners, name)
  local found, met = {}, {}
  for _, owner in ipairs(owners) do
    for _, graph in ipairs(owner.graphs) do
      if not met[graph] then extend(found, declared(graph, name, true)) end
      met[graph] = true
    end
  end
  return found
end

---Calls `visit` on a level and on all that it includes.
---@param documents editor.Documents
---@param level editor.Document
---@param visit fun(level: editor.Document, prefix: string)
---@param prefix? string
---@param around? table<editor.Document, true>
local function walk(documents, level, visit, prefix, around)
  around = around or {}
  if around[level] then return end
  around[level] = true
  visit(level, prefix or "")
  for _, include in ipairs(json.objects(level.root, "includes")) do
    local inner = type(include.level) == "string" and documents:get(include.level)
    local more = type(include.prefix) == "string" and include.prefix or ""
    if inner then walk(documents, inner, visit, (prefix or "") .. more, around) end
  end
  around[level] = nil
end

---The variables of a name in a level and its includes, which are all one.
---@param documents editor.Documents
---@param level editor.Document
---@param name string
---@return table[]
function meanings.of_level(documents, level, name)
  local found = {}
  walk(documents, level, function(each) extend(found, declared(each.root, name)) end)
  return found
end

---@param documents editor.Documents
---@param level editor.Document
---@param name string
---@return table[]
local function placed(documents, level, name)
  local found = {}
  walk(documents, level, function(each, prefix)
    for _, entity in ipairs(json.objects(each.root, "entities")) do
      if type(entity.name) == "string" and prefix .. entity.name == name then
        found[#found + 1] = entity
      end
    end
  end)
  return found
end

---What the site's own level has, or else what any level has.
---@param survey editor.Survey
---@param site editor.Site
---@param name string
---@param find fun(documents: editor.Documents, level: editor.Document, name: string): table[]
---@return table[]
local function in_levels(survey, site, name, find)
  local found = survey.is_level[site.document]
    and find(survey.editor.documents, site.document, name) or {}
  if #found > 0 then return found end
  for _, level in ipairs(survey.levels) do
    local applies = not survey.is_level[site.document]
    walk(survey.editor.documents, level, function(each)
      applies = applies or each == site.document
    end)
    if applies then extend(found, find(survey.editor.documents, level, name)) end
  end
  return found
end

---The links or children of a name, which hide the level's entities.
---@param site editor.Site
---@param name string
---@param skips_own_links boolean
---@return any[] links # Where each leads.
---@return table[] children
function meanings.nearby(site, name, skips_own_links)
  local links, children = {}, {}
  for _, user in ipairs(site.users) do
    local owner = user ---@type editor.Owner?
    while owner do
      for _, source in ipairs(owner.lineage) do
        local link = json.object(source, "links")[name]
        -- A link to its namesake hides nothing.
        local hides = link ~= name and not (skips_own_links and owner == user)
        if hides then links[#links + 1] = link end
        for _, each in ipairs(Model.children(source)) do
          if each.name == name then children[#children + 1] = each.child end
        end
      end
      owner = owner.holder
    end
  end
  return links, children
end

---@param survey editor.Survey
---@param site editor.Site
---@param name string
---@return table[]
function meanings.plain_variables(survey, site, name)
  local found = declared(site.graph, name)
  if #found > 0 then return found end
  found = in_levels(survey, site, name, meanings.of_level)
  if #found > 0 and survey.is_level[site.document] then return found end
  extend(found, declared(survey.editor.game.root, name))
  return #found > 0 and found or meanings.lasting(site.users, name)
end

---@param survey editor.Survey
---@param mention editor.Mention
---@param name string
---@param role? editor.Role In place of the mention's.
---@return table[]
function meanings.entities(survey, mention, name, role)
  role = role or mention.role
  if role ~= "name" and role ~= "target" and role ~= "entity" and role ~= "link" then return {} end
  if role == "name" or role == "target" then
    local variable = meanings.plain_variables(survey, mention, name)[1]
    if variable and (role == "name" or variable.type == "entity") then return {} end
  end
  local links, children = meanings.nearby(mention, name, role == "link")
  if #links > 0 or #children > 0 then return children end
  return in_levels(survey, mention, name, placed)
end

---Whose member a mention is. All owners, if that is known only in play.
---@param survey editor.Survey
---@param mention editor.Mention
---@return editor.Owner[]
local function bases(survey, mention)
  local base, items = mention.base, {}
  if mention.template then
    items = survey:templates_named(mention.document, mention.template)
  elseif base == "self" then
    return mention.users
  elseif base then
    items = meanings.entities(survey, mention, base, "target")
    for _, link in ipairs((meanings.nearby(mention, base, false))) do
      for _, name in ipairs(json.strings(link)) do
        extend(items, meanings.entities(survey, mention, name, "link"))
      end
    end
  end
  local owners = {}
  for _, item in ipairs(items) do owners[#owners + 1] = survey.owner_of[item] end
  return #owners > 0 and owners or survey.owners
end

---@param survey editor.Survey
---@param mention editor.Mention
---@param name string
---@return table[] declarations
function meanings.variables(survey, mention, name)
  local role = mention.role
  if role == "argument" then return declared(mention.called, name) end
  if role == "member" then
    local is_built_in = ENTITY_MEMBERS:find(" " .. name .. " ", 1, true) and mention.in_expression
    return is_built_in and {} or meanings.lasting(bases(survey, mention), name)
  end
  if role ~= "name" and role ~= "target" and role ~= "store" then return {} end
  local found = meanings.plain_variables(survey, mention, name)
  return role == "target" and found[1] and found[1].type ~= "entity" and {} or found
end

---@param survey editor.Survey
---@param mention editor.Mention
---@param name string
---@return table[]
function meanings.templates(survey, mention, name)
  return mention.role == "template" and survey:templates_named(mention.document, name) or {}
end

return meanings
