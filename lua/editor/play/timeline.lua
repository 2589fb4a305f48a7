-- The bar under the played game's picture, which goes to any tick that has been played.
local gui = require "editor.native.gui"
local theme = require "editor.theme"

---@class editor.play.Timeline
local Timeline = { HEIGHT = 36 }
Timeline.__index = Timeline

local NUMBER_WIDTH, KNOB = 70, 7

---@param view editor.PlayView
---@return editor.play.Timeline
function Timeline.new(view)
  ---@class editor.play.Timeline
  local self = {
    view = view, editor = view.editor,
    dragged = nil, ---@type integer? The tick under the knob. The game follows it.
  }
  return setmetatable(self, Timeline)
end

---@param view editor.PlayView
---@param text string
local function go_to_typed(view, text)
  local session = view.session
  if not session.status then return end
  local tick, last = math.tointeger(tonumber(text)), session.status.last_tick
  if tick and tick >= 0 and tick <= last then return session:order_seek(tick) end
  view.editor:say(("Give a tick from 0 to %d."):format(last))
end

---@param timeline editor.play.Timeline
---@param status editor.PlayStatus
---@return integer
local function shown_tick(timeline, status)
  return timeline.dragged or status.sought or status.ticks
end

---@param timeline editor.play.Timeline
---@param status editor.PlayStatus
local function draw_slider(timeline, status)
  local session = timeline.view.session
  local x, y, width, height = gui.surface("timeline")
  local left, length, middle = x + KNOB, math.max(1, width - 2 * KNOB), y + height / 2
  if gui.active() then
    local share = math.max(0, math.min((gui.mouse().x - left) / length, 1))
    local tick = math.floor(share * status.last_tick + 0.5)
    if tick ~= timeline.dragged then session:order_seek(tick) end
    timeline.dragged, session.mode = tick, "paused"
  else
    timeline.dragged = nil
  end
  local knob = left + length * shown_tick(timeline, status) / math.max(1, status.last_tick)
  gui.draw_line(left, middle, left + length, middle, theme.faint, 2)
  gui.draw_line(left, middle, knob, middle, theme.accent, 4)
  gui.draw_circle(knob, middle, KNOB, timeline.dragged and theme.selected or theme.text)
end

function Timeline:draw()
  local session = self.view.session
  local status = session.status
  if not status then
    self.dragged = nil
    return
  end
  self.editor.commands:button("play.step_back", "◀ Back")
  gui.same_line()
  gui.next_width(NUMBER_WIDTH)
  self.editor.drafts:field { label = "##tick", text = tostring(shown_tick(self, status)),
    set = function(text) return go_to_typed(self.view, text) end,
    is_outside_documents = true }
  if gui.active() then session.mode = "paused" end
  gui.same_line()
  draw_slider(self, status)
end

return Timeline
