-- What surrounds the views: the menus, the tabs, the list of problems and the status line.
local commands = require "editor.commands"
local documents = require "editor.documents"
local drafts = require "editor.drafts"
local gui = require "editor.native.gui"
local history = require "editor.history"
local problems = require "editor.problems"
local state = require "editor.state"
local theme = require "editor.theme"

---@class editor.View
---@field name string
---@field title string
---@field draw fun(x: number, y: number, width: number, height: number) Opens panels that fill this.
---Shows an item, given the tables from a document's root down to it. True if it could.
---@field reveal? fun(document: editor.Document, trail: table[]): any

local shell = {
  views = {}, ---@type editor.View[]
  tools = {}, ---@type function[] Each adds to the bar of tabs.
  tasks = {}, ---@type function[] Each is called once a frame, whichever view is showing.
  ---Draws at the right edge of the view's box, and gives the width that it took.
  ---@type fun(x: number, y: number, width: number, height: number): number
  dock = function() return 0 end,
}

local MENUS = { "File", "Edit", "Level", "Script", "Play", "View" }
local MENU_HEIGHT, TABS_HEIGHT, STATUS_HEIGHT, ROW_HEIGHT, MOST_ROWS = 23, 35, 27, 20, 6
local STATUS_SECONDS = 6

local problems_are_listed = false

---@param view editor.View
function shell.add_view(view)
  table.insert(shell.views, view)
  commands.add {
    name = "view." .. view.name, title = view.title, menu = "View",
    keys = { "ctrl+" .. #shell.views },
    checked = function() return state.view == view.name end,
    run = function() state.view = view.name end,
  }
end

---Goes to an item of a document, in the last view that can show it.
---@param item table
function shell.reveal(item)
  drafts.finish()
  local document, trail = documents.locate(item)
  for i = #shell.views, 1, -1 do
    local view = shell.views[i]
    if document and trail and view.reveal and view.reveal(document, trail) then
      state.view, state.busy = view.name, true
      return
    end
  end
end

local function draw_menus()
  for _, menu in ipairs(MENUS) do
    local items = {}
    for _, command in ipairs(commands.all) do
      local is_here = command.menu == menu and (command.view or state.view) == state.view
      if is_here then items[#items + 1] = command.name end
    end
    if #items > 0 then
      gui.menu(menu, function()
        for _, name in ipairs(items) do commands.menu_item(name) end
      end)
    end
  end
end

local function draw_tabs()
  for _, view in ipairs(shell.views) do
    commands.button("view." .. view.name, view.title .. "##tab")
    gui.same_line()
  end
  for _, tool in ipairs(shell.tools) do
    gui.text("    ")
    gui.same_line()
    tool()
    gui.same_line()
  end
end

---The level's name, and whether all is saved. It is at the right, where no tool can push it about.
---@param width number
---@return number taken
local function draw_files(width)
  local name, is_saved = state.level.path .. "  ▼", #documents.unsaved() == 0
  local taken = math.min(gui.text_width(name) + (is_saved and 32 or 100), width / 3) // 1
  gui.panel("files", width - taken, MENU_HEIGHT, taken, TABS_HEIGHT, true, function()
    if not is_saved then
      gui.tinted(theme.warning, function() commands.button("file.save", "● Save###unsaved") end)
      gui.same_line()
    end
    commands.button("file.open_level", name .. "###open level")
  end)
  return taken
end

---@param index integer
local function draw_problem(index)
  local problem, chosen = problems.all[index], false
  local place = problem.about ~= "" and problem.about or problem.path .. ":" .. problem.line
  -- A node is known by its type: most ids are made up by the editor.
  local type_name = problem.item and problem.item.type
  if type(type_name) == "string" then
    place = place:gsub('node "n%d%w%w%w%w%w%w"', function() return type_name end)
  end
  gui.tinted(theme[problem.severity], function()
    local text = (place .. ": " .. problem.message):gsub("#+", "#")
    chosen = gui.choice(text .. " ##" .. index)
  end)
  if chosen and problem.item then shell.reveal(problem.item) end
end

---@param count integer
---@param noun string
---@return string
local function counted(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

local function draw_status()
  local warnings = #problems.all - problems.errors
  local summary = #problems.all == 0 and "No problems"
    or problems.errors == 0 and counted(warnings, "warning")
    or counted(problems.errors, "error")
    .. (warnings > 0 and ", " .. counted(warnings, "warning") or "")
  gui.tinted(problems.errors > 0 and theme.error or warnings > 0 and theme.warning or theme.good,
    function()
      if gui.small_button(summary .. "###problems") then commands.run("view.problems") end
    end)
  if state.status and state.seconds - state.status_at < STATUS_SECONDS then
    gui.same_line()
    gui.text(state.status:match("[^\n]*"))
  elseif problems.all[1] and not problems_are_listed then
    gui.same_line()
    gui.text(problems.all[1].message, theme.faint)
  end
end

---@param width number
---@param height number
function shell.draw(width, height)
  local top, bottom = MENU_HEIGHT + TABS_HEIGHT, height - STATUS_HEIGHT
  local rows = problems_are_listed and math.min(#problems.all, MOST_ROWS) or 0
  local list_height = rows > 0 and rows * ROW_HEIGHT + 10 or 0
  for _, view in ipairs(shell.views) do
    if view.name == state.view then
      local room = bottom - list_height - top
      view.draw(0, top, width - shell.dock(0, top, width, room), room)
      break
    end
  end
  gui.menu_bar(draw_menus)
  gui.panel("tabs", 0, MENU_HEIGHT, width - draw_files(width), TABS_HEIGHT, true, draw_tabs)
  if rows > 0 then
    gui.panel("problems", 0, bottom - list_height, width, list_height, function()
      gui.rows(#problems.all, draw_problem)
    end)
  end
  gui.panel("status", 0, bottom, width, STATUS_HEIGHT, true, draw_status)
end

commands.add {
  name = "edit.undo", title = "Undo", menu = "Edit", keys = { "ctrl+z" }, repeats = true,
  enabled = function() return #history.done > 0 end,
  run = function() state.say("Undone: " .. history.undo()) end,
}

commands.add {
  name = "edit.redo", title = "Redo", menu = "Edit", keys = { "ctrl+y", "ctrl+shift+z" },
  repeats = true,
  enabled = function() return #history.undone > 0 end,
  run = function() state.say("Redone: " .. history.redo()) end,
}

commands.add {
  name = "view.problems", title = "Problems", menu = "View", keys = { "f8" },
  checked = function() return problems_are_listed end,
  run = function() problems_are_listed = not problems_are_listed end,
}

return shell
