-- The list of an owner's scripts, and of the open one's variables.
local commands = require "editor.commands"
local dialogs = require "editor.dialogs"
local documents = require "editor.documents"
local edits = require "editor.script.edits"
local gui = require "editor.native.gui"
local json = require "editor.json"
local model = require "editor.model"
local names = require "editor.names"
local owners = require "editor.script.owners"
local problems = require "editor.problems"
local session = require "editor.script.session"
local state = require "editor.state"
local theme = require "editor.theme"
local variables = require "editor.variables"

local scripts = {}

---@param script table
---@return string
function scripts.name_of(script)
  local file = json.strings(script.graph)[1]
  return json.strings(script.name)[1] or json.strings(json.get(model.graph_of(script), "name"))[1]
    or file and file:match("([^/]*)%.[^.]*$") or "(no name)"
end

---Who holds the open script: the owner, or one of its templates.
---@return table?
function scripts.holder()
  for _, each in ipairs(session.owner and session.scripts_of(session.owner) or {}) do
    if each.script == session.script then return each.holder end
  end
end

---@param name string
---@return boolean
local function is_taken(name)
  for _, each in ipairs(session.owner and session.scripts_of(session.owner) or {}) do
    if scripts.name_of(each.script) == name then return true end
  end
  return false
end

commands.add {
  name = "script.open", title = "Edit scripts", menu = "Edit", keys = { "ctrl+e" },
  run = function(_, arguments)
    local owner = arguments.owner or not arguments.script and state.selection[1] or nil
    if not owner and not arguments.script then
      commands.refuse("Select an entity or a template, to edit its scripts.")
    end
    session.refresh()
    session.open(owner, arguments.script or owner == session.owner and session.script or nil)
    state.view = "script"
  end,
}

local USUAL_EVENTS = { { "button", "activate" }, { "checkbox", "change" }, { "slider", "change" },
  { "text_field", "change" } }

---What a new script starts on. A widget's is most likely about its being used.
---@param owner table
---@return string
local function usual_event(owner)
  for _, usual in ipairs(USUAL_EVENTS) do
    if model.inherited(owner, "components", usual[1]) then return usual[2] end
  end
  return "spawn"
end

-- With a `graph`, the script is that file.
commands.add {
  name = "script.new", title = "New script", menu = "Script", view = "script",
  enabled = function()
    session.refresh()
    return session.owner
  end,
  run = function(edit, arguments)
    local name = "main"
    for number = 2, math.maxinteger do
      if not is_taken(name) then break end
      name = "script" .. number
    end
    local script = arguments.graph and { graph = arguments.graph }
      or { name = name, on = json.array { usual_event(session.owner or {}) } }
    session.open(session.owner, edit:append(session.owner or {}, "scripts", script))
    session.shows_settings = true
    return script
  end,
}

commands.add {
  name = "script.remove", title = "Remove this script", menu = "Script", view = "script",
  enabled = function()
    session.refresh()
    return scripts.holder()
  end,
  run = function(edit)
    edit:remove_where(scripts.holder() or {}, "scripts",
      function(script) return script == session.script end)
  end,
}

-- { name }. The nodes by which its owner's scripts stop it follow.
edits.command {
  name = "script.rename", title = "Rename the script",
  run = function(edit, arguments)
    local script, name = session.script or {}, arguments.name
    local old = scripts.name_of(script)
    if not name then commands.refuse("A script needs a name.") end
    if name ~= old and is_taken(name) then commands.refuse("Another script is named " .. name) end
    edit:set(script, "name", name)
    for _, each in ipairs(session.owner and session.scripts_of(session.owner) or {}) do
      for _, node in ipairs(json.objects(model.graph_of(each.script), "nodes")) do
        local is_own = (node.target or "self") == "self" and state.nodes[node.type]
        for _, field in ipairs(is_own and is_own.fields or {}) do
          if field.type == "script" and json.get(node, "settings", field.name) == old then
            edit:set(node.settings, field.name, name)
          end
        end
      end
    end
  end,
}

local SHARED_KEYS = { "doc", "on", "if", "retrigger", "variables", "sections", "nodes", "fibers" }

---@param name string
---@return string? why_not
local function share(name)
  local unfit = documents.objection_to(name)
  if unfit then return unfit end
  local path = "graphs/" .. name:gsub("%.json$", "") .. ".json"
  local document, problem = documents.get(path, { format = 1 })
  if not document then return problem end
  if not json.equal(document.root, { format = 1 }) then return path .. " already exists." end
  commands.run("script.share", { document = document })
end

edits.command {
  name = "script.share", title = "Move to a graph file…", menu = "Script",
  enabled = function() return session.owner and session.graph == session.script end,
  run = function(edit, arguments)
    local script, document = session.script or {}, arguments.document
    if not document then
      return dialogs.prompt("Name of the graph file", scripts.name_of(script), share)
    end
    for _, key in ipairs(SHARED_KEYS) do
      edit:set(document.root, key, script[key])
      edit:set(script, key, nil)
    end
    edit:set(script, "graph", document.path)
  end,
}

local events_of, events_at = {}, nil

---The events that a script handles, those of its event nodes included.
---@param script table
---@return string
function scripts.events(script)
  if events_at ~= documents.revision then events_of, events_at = {}, documents.revision end
  if events_of[script] then return events_of[script] end
  local graph, found = model.graph_of(script), {}
  for _, name in ipairs(json.strings(script.on or json.get(graph, "on"))) do found[name] = true end
  for _, node in ipairs(json.objects(graph, "nodes")) do
    local name = node.type == "event" and json.get(node, "settings", "name")
    if type(name) == "string" then found[name] = true end
  end
  events_of[script] = next(found) and "on " .. table.concat(json.keys(found), ", ") or "on no event"
  return events_of[script]
end

local query ---@type string? While the list of owners is open.

---@param path string
local function open_graph_file(path)
  local file, problem = documents.get(path)
  if not file then return dialogs.tell("Cannot open it", problem or "") end
  commands.run("script.open", { script = file.root })
end

local function list_owners()
  if not query then gui.next_focus() end
  gui.next_width(-1)
  query = gui.input("##search owners", query or "", "Search") or query or ""
  local found, wanted = {}, query:lower()
  for _, owner in ipairs(owners.all()) do
    if owners.label(owner):lower():find(wanted, 1, true) then found[#found + 1] = owner end
  end
  gui.rows(#found, function(i)
    gui.tinted(session.scripts_of(found[i])[1] and theme.text or theme.faint, function()
      if gui.choice(owners.label(found[i]) .. "##" .. i, found[i] == session.owner) then
        commands.run("script.open", { owner = found[i] })
      end
    end)
  end)
  for _, path in ipairs(names.of("graph")) do
    if path:lower():find(wanted, 1, true) and gui.choice(path) then open_graph_file(path) end
  end
  if gui.key_pressed("return") and found[1] then
    commands.run("script.open", { owner = found[1] })
  end
  if gui.key_pressed("return") then gui.hide_popup() end
end

local function choose_owner()
  local document = not session.owner and session.script and documents.at_root(session.script)
  local shown = session.owner and owners.label(session.owner) or document and document.path
  gui.next_width(-1)
  if not gui.combo("##owner", shown or "Choose an entity or a template", list_owners) then
    query = nil
  end
end

---@param owner table
local function draw_list(owner)
  for i, each in ipairs(session.scripts_of(owner)) do
    local script = each.script
    if gui.choice(scripts.name_of(script) .. "##script " .. i, script == session.script) then
      commands.run("script.open", { owner = owner, script = script })
      session.select {}
    end
    gui.indent(function()
      gui.text(scripts.events(script), theme.good, true)
      if each.holder ~= owner then gui.text("from " .. owners.label(each.holder), theme.faint) end
      if script.graph then gui.text("in " .. tostring(script.graph), theme.faint) end
    end)
  end
  commands.button("script.new")
  if names.of("graph")[1] then
    gui.same_line()
    if gui.button("From a file") then gui.show_popup("graph files") end
  end
  gui.popup("graph files", function()
    for _, path in ipairs(names.of("graph")) do
      if gui.choice(path) then commands.run("script.new", { graph = path }) end
    end
  end)
  gui.same_line()
  commands.button("script.remove", "Remove##script")
end

function scripts.draw()
  choose_owner()
  if session.owner then gui.header("Scripts", true, function() draw_list(session.owner) end) end
  if not session.graph then return end
  gui.with_id(tostring(session.graph), function()
    gui.header("Variables", true, function()
      variables.draw { holder = session.graph, scopes = true, owner = session.owner }
      for _, variable in ipairs(json.objects(session.graph, "variables")) do
        for _, problem in ipairs(problems.by_item[variable] or {}) do
          gui.text(problem.message, theme[problem.severity], true)
        end
      end
    end)
  end)
end

return scripts
