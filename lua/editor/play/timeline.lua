-- The bar under the played game's picture, which goes to any tick that has been played.
local commands = require "editor.commands"
local drafts = require "editor.drafts"
local gui = require "editor.native.gui"
local session = require "editor.play.session"
local state = require "editor.state"
local theme = require "editor.theme"

local timeline = { HEIGHT = 36 }

local NUMBER_WIDTH, KNOB = 70, 7

local dragged ---@type integer? The tick under the knob. The game goes there when it is let go.

---@param text string
local function go_to_typed(text)
  if not session.status then return end
  local tick, last = math.tointeger(tonumber(text)), session.status.last_tick
  if tick and tick >= 0 and tick <= last then return session.order_seek(tick) end
  state.say(("Give a tick from 0 to %d."):format(last))
end

---@param status editor.PlayStatus
local function draw_slider(status)
  local x, y, width, height = gui.surface("timeline")
  local left, length, middle = x + KNOB, math.max(1, width - 2 * KNOB), y + height / 2
  if gui.active() then
    local share = math.max(0, math.min((gui.mouse().x - left) / length, 1))
    dragged, session.mode = math.floor(share * status.last_tick + 0.5), "paused"
  end
  local knob = left + length * (dragged or status.ticks) / math.max(1, status.last_tick)
  gui.draw_line(left, middle, left + length, middle, theme.faint, 2)
  gui.draw_line(left, middle, knob, middle, theme.accent, 4)
  gui.draw_circle(knob, middle, KNOB, dragged and theme.selected or theme.text)
  if dragged and not gui.active() then
    session.order_seek(dragged)
    dragged = nil
  end
end

function timeline.draw()
  local status = session.status
  if not status then
    dragged = nil
    return
  end
  commands.button("play.step_back", "◀ Back")
  gui.same_line()
  gui.next_width(NUMBER_WIDTH)
  drafts.field { label = "##tick", text = tostring(dragged or status.ticks), set = go_to_typed,
    is_outside_documents = true }
  if gui.active() then session.mode = "paused" end
  gui.same_line()
  draw_slider(status)
end

return timeline
