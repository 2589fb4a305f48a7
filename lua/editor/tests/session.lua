-- The last run of the game's scenarios, and its coverage as marks on the documents.
local documents = require "editor.documents"
local files = require "editor.native.files"
local json = require "editor.json"
local marks = require "editor.marks"
local state = require "editor.state"
local tests = require "editor.native.tests"

local session = {
  program = tests.own_program,
  job = nil, ---@type editor.TestJob?
  output = "",
  scenarios = {}, ---@type table[] These two are as `weft test --json` writes them.
  scripts = {}, ---@type table[]
}

local stamps = {} ---@type table<string, integer> Of the files, as they were tested.
local unmarked = {} ---@type table<string, table[]> Scripts by file, until that is opened.

---@param script table
---@param document editor.Document
---@return table
local function graph_of(script, document)
  local item = document.root
  for part in script.pointer:gmatch("/([^/]*)") do
    local key = part:gsub("~1", "/"):gsub("~0", "~")
    item = json.get(item, json.is_array(item) and (tonumber(key) or -1) + 1 or key)
  end
  return json.is_object(item) and item or {}
end

local function key_of(item)
  return json.line(json.array { item.id or "", item.from or "", item.to or "",
    json.get(item, "output") or "", json.get(item, "input") or "" })
end

---@param script table
---@param graph table
local function mark(script, graph)
  for _, kind in ipairs { "nodes", "fibers" } do
    local counts = {}
    for _, item in ipairs(script[kind]) do counts[key_of(item)] = item.count end
    for _, item in ipairs(json.objects(graph, kind)) do
      marks.reached[item] = counts[key_of(item)]
    end
  end
  script.graph = graph
end

-- Marks follow their nodes through later edits, but can be put only on the text that was tested.
local function mark_documents()
  for _, document in ipairs(next(unmarked) and documents.open or {}) do
    local path = document.path
    if unmarked[path] and document.text == document.saved_text
      and files.stamp(path) == stamps[path] and not documents.changed_on_disk(document) then
      for _, script in ipairs(unmarked[path]) do mark(script, graph_of(script, document)) end
      unmarked[path], state.busy = nil, true
    end
  end
end

---@param text string
local function take_results(text)
  local results = json.decode(text, "")
  session.scenarios = json.objects(results, "scenarios")
  session.scripts = json.objects(results, "coverage")
  for _, script in ipairs(session.scripts) do
    script.shares = {}
    for _, kind in ipairs { "nodes", "fibers" } do
      local share = { reached = 0, total = #script[kind] }
      for _, item in ipairs(script[kind]) do
        share.reached = share.reached + (item.count > 0 and 1 or 0)
      end
      script.shares[kind] = share
    end
    unmarked[script.file] = unmarked[script.file] or {}
    table.insert(unmarked[script.file], script)
  end
  marks.shows_coverage = #session.scenarios > 0
  state.say("Scenarios: " .. (session.output:match("([^\n]+)\n$") or "the run was cut short"))
end

function session.stop()
  if session.job then session.job:stop() end
  session.job = nil
end

function session.start()
  session.stop()
  session.output, session.scenarios, session.scripts = "", {}, {}
  stamps, unmarked, marks.reached = {}, {}, {}
  for _, path in ipairs(state.files) do stamps[path] = files.stamp(path) end
  local problem
  session.job, problem = tests.start(session.program)
  if problem then session.output = "Cannot run the scenarios: " .. problem end
end

function session.update()
  if session.job then
    local results
    session.output, results = session.job:poll()
    if results then
      session.stop()
      take_results(results)
      state.busy = true
    end
  end
  mark_documents()
end

---The first node or fiber of a script that was never reached. If all or none was, the script.
---@param script table
---@return table? # nil if its file has changed since.
function session.first_gap(script)
  documents.get(script.file)
  mark_documents()
  if script.shares.nodes.reached == 0 then return script.graph end
  for _, kind in ipairs { "nodes", "fibers" } do
    for _, item in ipairs(json.objects(script.graph, kind)) do
      if marks.reached[item] == 0 then return item end
    end
  end
  return script.graph
end

return session
