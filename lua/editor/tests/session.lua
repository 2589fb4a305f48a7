-- The last run of the game's scenarios, and its coverage as marks on the documents.
local json = require "editor.json"

---@class editor.tests.Session
local Session = {}
Session.__index = Session

---@param editor editor.Editor
---@return editor.tests.Session
function Session.new(editor)
  ---@class editor.tests.Session
  local self = {
    editor = editor,
    program = editor.native.jobs.own_program,
    job = nil, ---@type editor.Job?
    output = "",
    scenarios = {}, ---@type table[] These two are as `weft test --json` writes them.
    scripts = {}, ---@type table[]
    stamps = {}, ---@type table<string, integer> Of the files, as they were tested.
    unmarked = {}, ---@type table<string, table[]> Scripts by file, until that is opened.
  }
  return setmetatable(self, Session)
end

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

---@param editor editor.Editor
---@param script table
---@param graph table
local function mark(editor, script, graph)
  for _, kind in ipairs { "nodes", "fibers" } do
    local counts = {}
    for _, item in ipairs(script[kind]) do counts[key_of(item)] = item.count end
    for _, item in ipairs(json.objects(graph, kind)) do
      editor.marks.reached[item] = counts[key_of(item)]
    end
  end
  script.graph = graph
end

-- Marks follow their nodes through later edits, but can be put only on the text that was tested.
---@param session editor.tests.Session
local function mark_documents(session)
  local documents = session.editor.documents
  for _, document in ipairs(next(session.unmarked) and documents.open or {}) do
    local path = document.path
    if session.unmarked[path] and document.text == document.saved_text
      and session.editor.native.files.stamp(path) == session.stamps[path]
      and not documents:changed_on_disk(document) then
      for _, script in ipairs(session.unmarked[path]) do
        mark(session.editor, script, graph_of(script, document))
      end
      session.unmarked[path], session.editor.busy = nil, true
    end
  end
end

---@param session editor.tests.Session
---@param text string
local function take_results(session, text)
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
    session.unmarked[script.file] = session.unmarked[script.file] or {}
    table.insert(session.unmarked[script.file], script)
  end
  session.editor.marks.shows_coverage = #session.scenarios > 0
  session.editor:say("Scenarios: "
    .. (session.output:match("([^\n]+)\n$") or "the run was cut short"))
end

function Session:stop()
  if self.job then self.job:stop() end
  self.job = nil
end

function Session:start()
  self:stop()
  self.output, self.scenarios, self.scripts = "", {}, {}
  self.stamps, self.unmarked, self.editor.marks.reached = {}, {}, {}
  for _, path in ipairs(self.editor.files) do
    self.stamps[path] = self.editor.native.files.stamp(path)
  end
  local problem
  self.job, problem = self.editor.native.jobs.test(self.program)
  if problem then self.output = "Cannot run the scenarios: " .. problem end
end

function Session:update()
  if self.job then
    local results = self.job:has_ended() and self.job:read("results.json")
    self.output = self.job:read("output")
    if results then
      self:stop()
      take_results(self, results)
      self.editor.busy = true
    end
  end
  mark_documents(self)
end

---The first node or fiber of a script that was never reached. If all or none was, the script.
---@param script table
---@return table? # nil if its file has changed since.
function Session:first_gap(script)
  self.editor.documents:get(script.file)
  mark_documents(self)
  if script.shares.nodes.reached == 0 then return script.graph end
  for _, kind in ipairs { "nodes", "fibers" } do
    for _, item in ipairs(json.objects(script.graph, kind)) do
      if self.editor.marks.reached[item] == 0 then return item end
    end
  end
  return script.graph
end

return Session
