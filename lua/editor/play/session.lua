-- The game that is being played: its course, its output, and the marks that it leaves on graphs.
local editions = require "editor.play.editions"
local marks = require "editor.marks"
local play = require "editor.native.play"
local problems = require "editor.problems"
local shell = require "editor.shell"
local state = require "editor.state"

---@class editor.OutputLine
---@field text string
---@field kind "log"|"note"|"error"|"warning"
---@field spot? editor.Spot

---@class editor.Subject: editor.PlayedEntity
---@field run? lightuserdata
---@field script? string

local session = {
  status = nil, ---@type editor.PlayStatus? nil while no game is played.
  mode = "paused", ---@type "running"|"to_next_node"|"paused"
  output = {}, ---@type editor.OutputLine[] It stays after the game has stopped.
  output_revision = 0,
  branch_count = 0,
  subject = nil, ---@type editor.Subject? Whose variables are shown.
  seed = nil, ---@type integer? nil: another for each game.
}

local GLOW_SECONDS, MOST_LINES = 0.7, 1000

local orders = {} ---@type function[]
local wanted_tick ---@type integer?
local last_seconds, files_seen, known_breakpoints = 0, 0, nil

---@param kind "log"|"note"|"error"|"warning"
---@param text string
---@param spot? editor.Spot
local function print_line(kind, text, spot)
  if #session.output == MOST_LINES then table.remove(session.output, 1) end
  table.insert(session.output, { kind = kind, text = text, spot = spot })
  session.output_revision = session.output_revision + 1
end

---@param diagnostics string
---@param edition integer
local function print_diagnostics(diagnostics, edition)
  for _, problem in ipairs(problems.parse(diagnostics)) do
    local place = problem.about ~= "" and problem.about .. ": "
      or problem.path ~= "weft" and ("%s:%d: "):format(problem.path, problem.line) or ""
    print_line(problem.severity, place .. problem.message,
      { file = problem.path, line = problem.line, edition = edition })
  end
end

---@param edition integer
local function take_output(edition)
  local logged, diagnostics = play.take_output()
  for _, line in ipairs(logged) do print_line("log", line) end
  print_diagnostics(diagnostics, edition)
end

---@param set table
local function empty(set)
  for key in pairs(set) do set[key] = nil end
end

---The game's picture must outlast the frame that shows it, so orders wait for the next one.
---@param order function
function session.order(order)
  table.insert(orders, order)
  state.busy = true
end

function session.stop()
  play.stop()
  session.status, session.subject, session.branch_count, marks.stopped_at = nil, nil, 0, nil
  empty(marks.running)
  empty(marks.glow)
end

---@return boolean started
function session.start()
  session.stop()
  local edition = editions.copy()
  editions.all, session.output = { [0] = edition }, {}
  files_seen, known_breakpoints = state.files_revision, nil
  local started, diagnostics =
    play.start(state.level.path, edition.texts, session.seed or math.random(0, 1 << 31))
  print_diagnostics(diagnostics, 0)
  session.status, session.mode = started and play.status() or nil, "running"
  return started
end

---@param tick integer
local function seek(tick)
  local edition = editions.all[play.status().edition]
  local went, diagnostics = play.seek(tick)
  session.mode = "paused"
  if not went then
    print_diagnostics(diagnostics, -1)
    return state.say("The game cannot go back until its files are mended.")
  end
  editions.all, session.output, known_breakpoints = { [0] = edition }, {}, nil
  session.status = play.status()
  empty(marks.glow)
  if session.subject then
    session.subject = { entity = session.subject.entity, name = session.subject.name }
  end
  take_output(0)
  if not session.status.divergence then return end
  print_line("note", "With its files as they are now, the game takes another course "
    .. session.status.divergence .. ".")
end

---Of several orders in one frame, the last counts.
---@param tick integer
function session.order_seek(tick)
  wanted_tick = tick
  session.order(function()
    if wanted_tick and session.status then seek(math.min(wanted_tick, play.status().last_tick)) end
    wanted_tick = nil
  end)
end

local function reload()
  local edition, before = editions.copy(), play.status().edition
  local fine = play.reload(edition.texts)
  local number = play.status().edition
  -- An edition that was refused has a number too, so that its errors lead to their nodes.
  if number == before then number = -1 - before end
  editions.all[number], files_seen, known_breakpoints = edition, state.files_revision, nil
  take_output(number)
  print_line("note", fine and "Reloaded." or "The game goes on with what it had.")
  if not fine then state.say("Not reloaded: see the game's output.") end
end

local function send_breakpoints()
  local same = not editions.follow_documents() and known_breakpoints ~= nil
  for node in pairs(marks.breakpoints) do same = same and (known_breakpoints or {})[node] end
  for node in pairs(known_breakpoints or {}) do same = same and marks.breakpoints[node] end
  if same then return end
  known_breakpoints = {}
  for node in pairs(marks.breakpoints) do known_breakpoints[node] = true end
  play.set_breakpoints(editions.spots_of(known_breakpoints))
end

---@param spot editor.Spot
function session.reveal(spot)
  local item = editions.item_at(spot, true)
  if item then shell.reveal(item) end
end

---@param halted boolean
local function follow(halted)
  if not halted then return end
  local status = play.status()
  session.mode = "paused"
  take_output(status.edition)
  if status.ended then return print_line("note", "The game has ended.") end
  session.subject = play.branch(select(3, play.list_branches()))
  marks.stopped_at = editions.item_at(status.stop, true)
  session.reveal(status.stop)
end

---A step by node goes on in real time until a node starts.
---@param by_node boolean
function session.step(by_node)
  send_breakpoints()
  session.mode = by_node and "to_next_node" or "paused"
  follow(play.step(by_node))
end

---What ran last stays lit while the game is paused.
---@param seconds number
local function update_marks(seconds)
  local lit = play.take_lit()
  local fade = (session.mode ~= "paused" and seconds / GLOW_SECONDS) or (#lit > 0 and 0.4) or 0
  for item, glow in pairs(marks.glow) do marks.glow[item] = glow > fade and glow - fade or nil end
  for _, spot in ipairs(lit) do
    local item = editions.item_at(spot)
    if item then marks.glow[item] = 1 end
  end
  local busy
  session.branch_count, busy = play.list_branches()
  empty(marks.running)
  for _, spot in ipairs(busy) do
    local node = editions.item_at(spot)
    if node then marks.running[node] = (marks.running[node] or 0) + spot.count end
  end
  local stop = session.status.stop
  marks.stopped_at = stop and editions.item_at(stop)
end

---@return boolean
function session.reload_is_due() return files_seen ~= state.files_revision end

function session.update()
  local seconds, due = state.seconds - last_seconds, orders
  last_seconds, orders = state.seconds, {}
  for _, order in ipairs(due) do order() end
  if not session.status then return end
  -- A reload needs a whole tick, so a game that goes on from a stop first ends that one.
  if session.reload_is_due() and play.status().stop and session.mode == "running" then
    session.step(false)
    if not play.status().stop and not play.status().ended then session.mode = "running" end
  end
  local status = play.status()
  if session.reload_is_due() and not status.stop and not status.ended then reload() end
  send_breakpoints()
  if session.mode == "paused" then
    play.hold_sounds()
  else
    state.busy = true
    follow(play.run(seconds, session.mode == "to_next_node"))
  end
  session.status = play.status()
  take_output(session.status.edition)
  update_marks(seconds)
end

return session
