-- The Tests view: the verdict of each scenario, and the coverage of each script.
local commands = require "editor.commands"
local disk = require "editor.disk"
local gui = require "editor.native.gui"
local marks = require "editor.marks"
local session = require "editor.tests.session"
local shell = require "editor.shell"
local state = require "editor.state"
local theme = require "editor.theme"

local BAR_HEIGHT, OUTPUT_SHARE, MOST_OUTPUT_BYTES = 38, 0.35, 20000

local chosen ---@type table? The scenario whose failure is shown.

commands.add {
  name = "tests.run", title = "Save and run the scenarios", menu = "Play", keys = { "f4" },
  run = function()
    disk.save_all(function()
      session.start()
      chosen = nil
      -- In the script view, the colors are the answer.
      if state.view ~= "script" then state.view = "tests" end
      state.say("Running the scenarios…")
    end)
  end,
}

commands.add {
  name = "tests.stop", title = "Stop the scenarios", menu = "Play",
  enabled = function() return session.job end,
  run = session.stop,
}

commands.add {
  name = "view.coverage", title = "Coverage", menu = "View", keys = { "shift+f4" },
  enabled = function() return #session.scripts > 0 end,
  checked = function() return marks.shows_coverage end,
  run = function() marks.shows_coverage = not marks.shows_coverage end,
}

---@return boolean clicked
local function row(text, color, index, selected)
  local clicked = false
  gui.tinted(color, function()
    clicked = gui.choice(text:gsub("#+", "#"):gsub("%c", " ") .. " ##" .. index, selected)
  end)
  return clicked
end

---@param kind "nodes"|"fibers"
---@return string
local function total(kind)
  local reached, all = 0, 0
  for _, script in ipairs(session.scripts) do
    reached, all = reached + script.shares[kind].reached, all + script.shares[kind].total
  end
  return ("%d of %d %s"):format(reached, all, kind)
end

local function draw_bar()
  commands.button(session.job and "tests.stop" or "tests.run")
  gui.same_line()
  commands.button("view.coverage", "Color the scripts")
  gui.same_line()
  local failed = 0
  for _, scenario in ipairs(session.scenarios) do
    failed = failed + (scenario.failure and 1 or 0)
    if scenario.failure and not chosen then chosen = scenario end
  end
  if session.job then
    gui.text("  Running…", theme.faint)
  elseif #session.scenarios > 0 then
    gui.text(("  %d passed, %d failed"):format(#session.scenarios - failed, failed),
      failed > 0 and theme.error or theme.good)
    gui.same_line()
    gui.text(("    Reached %s and %s"):format(total("nodes"), total("fibers")))
  end
end

local function draw_scenarios()
  gui.text("Scenarios", theme.faint)
  gui.rows(#session.scenarios, function(index)
    local scenario = session.scenarios[index]
    local text = (scenario.failure and "⚠ " or "● ") .. scenario.name
    if row(text, scenario.failure and theme.error or theme.good, index, scenario == chosen) then
      chosen = scenario
    end
  end)
end

local function draw_output()
  local text = chosen and chosen.failure or session.output:sub(-MOST_OUTPUT_BYTES)
  if text == "" and not session.job then
    return gui.text("Scenarios are in the game's tests/*.lua. F4 runs them.", theme.faint)
  end
  gui.mono(function() gui.text(text, theme.text, true) end)
  if session.job then gui.reveal() end
end

local function gaps_in(script)
  local nodes, fibers = script.shares.nodes, script.shares.fibers
  return nodes.total - nodes.reached + fibers.total - fibers.reached
end

local function draw_coverage()
  gui.text("Coverage: nodes, then fibers. Click a script to see it.", theme.faint)
  local scripts = {}
  for _, has_gaps in ipairs { true, false } do
    for _, script in ipairs(session.scripts) do
      if (gaps_in(script) > 0) == has_gaps then scripts[#scripts + 1] = script end
    end
  end
  gui.rows(#scripts, function(index)
    local script = scripts[index]
    local nodes, fibers = script.shares.nodes, script.shares.fibers
    local text = ("%d/%d   %d/%d   %s%s   %s"):format(nodes.reached, nodes.total, fibers.reached,
      fibers.total, script.owner and script.owner .. ", " or "", script.script, script.file)
    if row(text, gaps_in(script) > 0 and theme.warning or theme.text, index) then
      local item = session.first_gap(script)
      if item then shell.reveal(item) else state.say(script.file .. " has changed since.") end
    end
  end)
end

shell.add_view {
  name = "tests", title = "Tests",
  draw = function(x, y, width, height)
    local top, left, output = y + BAR_HEIGHT, width // 2, height * OUTPUT_SHARE // 1
    local lists = height - BAR_HEIGHT - output
    gui.panel("tests bar", x, y, width, BAR_HEIGHT, true, draw_bar)
    gui.panel("tests scenarios", x, top, left, lists, draw_scenarios)
    gui.panel("tests coverage", x + left, top, width - left, lists, draw_coverage)
    gui.panel("tests output", x, top + lists, width, output, draw_output)
  end,
}

table.insert(shell.tasks, session.update)
