-- Playing in the editor: its commands, its tool bar, its own view, and the dock beside the others.
local commands = require "editor.commands"
local dialogs = require "editor.dialogs"
local documents = require "editor.documents"
local editions = require "editor.play.editions"
local files = require "editor.native.files"
local gui = require "editor.native.gui"
local marks = require "editor.marks"
local panels = require "editor.play.panels"
local play = require "editor.native.play"
local session = require "editor.play.session"
local shell = require "editor.shell"
local state = require "editor.state"
local theme = require "editor.theme"
local timeline = require "editor.play.timeline"

local DOCK_SHARE, LEAST_DOCK, MOST_DOCK, OUTPUT_HEIGHT = 0.26, 280, 560, 150

local view_before = "level"

local function can_go_on() return session.status and not session.status.ended end

local function start()
  local started = session.start()
  if not started then state.say("The level cannot be played until its errors are mended.") end
  if state.view == "level" or (not started and state.view ~= "playtest") then
    view_before, state.view = state.view, "playtest"
  end
end

---An order for a game that may have ended or been stopped by the time that it is carried out.
---@param order function
local function order_game(order)
  session.order(function()
    if can_go_on() then order() end
  end)
end

commands.add {
  name = "play.run", title = "Play or continue", menu = "Play", keys = { "f5" },
  enabled = function() return not can_go_on() or session.mode ~= "running" end,
  run = function()
    session.order(function()
      if not can_go_on() then return start() end
      session.mode = "running"
      play.give_keyboard()
    end)
  end,
}

commands.add {
  name = "play.pause", title = "Pause", menu = "Play", keys = { "f6" },
  enabled = function() return can_go_on() and session.mode ~= "paused" end,
  run = function() session.mode = "paused" end,
}

commands.add {
  name = "play.step_node", title = "Step by node", menu = "Play", keys = { "f10" }, repeats = true,
  enabled = can_go_on,
  run = function() order_game(function() session.step(true) end) end,
}

commands.add {
  name = "play.step_tick", title = "Step by tick", menu = "Play", keys = { "f7" }, repeats = true,
  enabled = can_go_on,
  run = function() order_game(function() session.step(false) end) end,
}

commands.add {
  name = "play.step_back", title = "Step back", menu = "Play", keys = { "shift+f7" },
  repeats = true,
  enabled = function()
    return session.status and (session.status.ticks > 0 or session.status.stop)
  end,
  run = function() session.order_seek(session.status.ticks - (session.status.stop and 0 or 1)) end,
}

---@return string
local function free_recording_path()
  local name, number = state.level.path:match("([^/]*)%.[^./]*$") or "playtest", 0
  local path
  repeat
    number = number + 1
    path = ("recordings/%s-%d.replay"):format(name, number)
  until files.stamp(path) == 0
  return path
end

---@param path string
---@return string? problem
local function save_recording(path)
  local problem = play.save_recording(path)
  if problem then return problem end
  local caveat = session.status.edition > 0 and " It has no hashes, since the game was reloaded."
  for _, document in ipairs(documents.open) do
    if document.text ~= document.saved_text then caveat = " Save your edits to replay it." end
  end
  state.say(("Saved %s.%s"):format(path, caveat or ""))
end

commands.add {
  name = "play.save_recording", title = "Save recording...", menu = "Play",
  enabled = function() return session.status end,
  run = function()
    session.mode = "paused"
    dialogs.prompt("Save recording", free_recording_path(), save_recording)
  end,
}

commands.add {
  name = "play.restart", title = "Restart", menu = "Play", keys = { "ctrl+f5" },
  enabled = function() return session.status end,
  run = function() session.order(start) end,
}

commands.add {
  name = "play.stop", title = "Stop", menu = "Play", keys = { "shift+f5" },
  enabled = function() return session.status end,
  run = function()
    session.order(function()
      session.stop()
      if state.view == "playtest" then state.view = view_before end
    end)
  end,
}

commands.add {
  name = "play.clear_breakpoints", title = "Remove all breakpoints", menu = "Play",
  enabled = function() return next(marks.breakpoints) end,
  run = function()
    for node in pairs(marks.breakpoints) do marks.breakpoints[node] = nil end
  end,
}

---@param status editor.PlayStatus
---@return string
local function progress(status)
  if status.ended then return ("Ended after %d ticks"):format(status.ticks) end
  if status.stop then
    return ('Stopped in tick %d, before "%s"%s'):format(status.ticks,
      editions.node_name(status.stop),
      session.reload_is_due() and "; reloads after this tick" or "")
  end
  local phrases = {
    running = "Tick %d", paused = "Paused before tick %d",
    to_next_node = "Tick %d, until a node starts",
  }
  local ahead = status.last_tick > status.ticks and (" of %d"):format(status.last_tick) or ""
  return phrases[session.mode]:format(status.ticks) .. (session.mode == "paused" and ahead or "")
end

local function draw_tools()
  local status = session.status
  if can_go_on() and session.mode ~= "paused" then
    commands.button("play.pause", "▮▮ Pause###play")
  else
    commands.button("play.run", (can_go_on() and "▶ Go on" or "▶ Play") .. "###play")
  end
  if not status then return end
  for _, button in ipairs {
    { "play.stop", "■ Stop" }, { "play.step_node", "Step node" }, { "play.step_tick", "Step tick" },
  } do
    gui.same_line()
    commands.button(button[1], button[2])
  end
  gui.same_line()
  gui.text("  " .. progress(status), status.stop and theme.selected or theme.faint)
end

---Panels of equal height, one above the other.
---@param names string[]
---@param x number
---@param y number
---@param width number
---@param height number
local function stack(names, x, y, width, height)
  for i, name in ipairs(names) do
    local top, bottom = y + height * (i - 1) // #names, y + height * i // #names
    gui.panel("play " .. name, x, top, width, bottom - top, true, panels[name])
  end
end

---@param x number
---@param y number
---@param width number
---@param height number
local function picture_and_timeline(x, y, width, height)
  panels.picture(x, y, width, height - timeline.HEIGHT)
  gui.panel("play timeline", x, y + height - timeline.HEIGHT, width, timeline.HEIGHT, true,
    timeline.draw)
end

---@param width number
---@return number
local function dock_width(width)
  return math.min(math.max(LEAST_DOCK, width * DOCK_SHARE), MOST_DOCK, width / 2) // 1
end

function shell.dock(x, y, width, height)
  local status = session.status
  if not status or state.view == "playtest" then return 0 end
  local taken = dock_width(width)
  local left = x + width - taken
  local picture = math.min(taken * status.height / status.width, height * 0.4) // 1
    + timeline.HEIGHT
  picture_and_timeline(left, y, taken, picture)
  stack({ "runs", "variables", "output" }, left, y + picture, taken, height - picture)
  return taken
end

shell.add_view {
  name = "playtest", title = "Playtest",
  draw = function(x, y, width, height)
    local rest = width - dock_width(width)
    picture_and_timeline(x, y, rest, height - OUTPUT_HEIGHT)
    stack({ "output" }, x, y + height - OUTPUT_HEIGHT, rest, OUTPUT_HEIGHT)
    stack({ "runs", "variables" }, x + rest, y, width - rest, height)
  end,
}

table.insert(shell.tools, draw_tools)
table.insert(shell.tasks, session.update)
