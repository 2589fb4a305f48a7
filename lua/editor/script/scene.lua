-- A graph as boxes, fibers and sections in their places. It is made anew after each edit, so that
-- a frame has only to ask what is in sight.
local diagram = require "editor.native.diagram"
local json = require "editor.json"
local space = require "editor.script.space"

---@class editor.Port
---@field x number From its box's corner, as is `y`.
---@field y number
---@field label? string
---@field output? string
---@field input? string
---@field adds_case? boolean

---@class editor.Box: editor.DescribedBox
---@field outs editor.Port[] Along its bottom. The first is where the node ends.
---@field ins editor.Port[] Its side inputs.

---@class editor.Wire: editor.DescribedFiber, editor.Rectangle Its route stays inside the rectangle.
---@field from editor.Box
---@field to editor.Box
---@field route? editor.Route Found when it is first in sight.

---@class editor.Section: editor.Rectangle
---@field item table

---@class editor.script.Scene
---@field boxes editor.Box[]
---@field wires editor.Wire[]
---@field sections editor.Section[]
---@field shapes table<table, any> The box, wire or section of each item.
---@field box_space editor.Space
---@field wire_space editor.Space
---@field section_space editor.Space

local scene = { GRID = 8, GAP = 16, SECTION_TITLE = 28 }

local HEADER, ROW, LETTER, WIDEST_DETOUR, NO_PORTS = 26, 18, 6.8, 960, {}

---@param number number
---@return integer
function scene.snap(number) return math.floor(number / scene.GRID + 0.5) * scene.GRID end

---@param label string
---@return number
local function slot_width(label) return (utf8.len(label) or #label) * LETTER + 14 end

---@param ports editor.Port[]
---@param key "output"|"input"
---@param name any
local function add_port(ports, key, name)
  if type(name) ~= "string" then return end
  for _, port in ipairs(ports) do
    if port[key] == name then return end
  end
  local cut = utf8.len(name) and utf8.len(name) > 16 and utf8.offset(name, 16)
  local label = cut and name:sub(1, cut - 1) .. "…" or name
  ports[#ports + 1] = { x = 0, y = 0, label = label, [key] = name }
end

---@param editor editor.Editor
---@param box editor.Box
local function declare_ports(editor, box)
  local declared = editor.nodes[box.item.type]
  box.outs, box.ins = { { x = 0, y = 0 } }, {}
  if not declared then return end
  for _, name in ipairs(declared.cases) do add_port(box.outs, "output", name) end
  local settings = box.item.type == "choose" and declared.any_case and box.item.settings
  if type(settings) == "table" and type(settings.options) == "table" then
    for _, option in ipairs(settings.options) do add_port(box.outs, "output", option) end
  end
  for _, name in ipairs(declared.outputs) do add_port(box.outs, "output", name) end
  for _, name in ipairs(declared.inputs) do add_port(box.ins, "input", name) end
end

---Gives the box a row for each side input, and one for the names of its outputs.
---@param editor editor.Editor
---@param box editor.Box
local function place_ports(editor, box)
  local outs, names_width = box.outs, 0
  if (editor.nodes[box.item.type] or NO_PORTS).any_case then
    outs[#outs + 1] = { x = 0, y = 0, label = "+", adds_case = true }
  end
  if #box.ins > 0 and box.height > HEADER then box.height = box.height - 6 end
  for _, port in ipairs(box.ins) do
    port.y, box.height = box.height + ROW / 2 + 1, box.height + ROW
    box.width = math.max(box.width, slot_width(port.label) + 12)
  end
  for i = 2, #outs do names_width = names_width + slot_width(outs[i].label) end
  if #box.ins > 0 then box.height = box.height + 4 end
  if #outs > 1 then box.height = box.height + (box.height > HEADER and ROW - 4 or ROW + 4) end
  -- The middle of a box that is on the grid is then on it too.
  local ports_width = #outs == 2 and 2 * names_width + 40 or names_width + 44
  box.width = math.ceil(math.max(box.width, ports_width) / 16) * 16
  local x = box.width - 4 - names_width
  outs[1].x, outs[1].y = math.min(box.width / 2, x - 16), box.height
  for i = 2, #outs do
    local width = slot_width(outs[i].label)
    outs[i].x, outs[i].y, x = x + width / 2, box.height, x + width
  end
end

---Moving one node must not move the rest, even once the file is opened again. So the layout takes
---no notice of `at` until most nodes have one, when the others go beside their neighbours.
---@param view editor.ScriptView
---@param boxes editor.Box[]
---@param wires editor.Wire[]
local function place_free_boxes(view, boxes, wires)
  local pinned, places = 0, nil
  for _, box in ipairs(boxes) do pinned = pinned + (box.pinned and 1 or 0) end
  for i, box in ipairs(boxes) do
    if not box.pinned then
      if not view.shown_at[box.item] then
        places = places or diagram.arrange(boxes, wires, pinned > #boxes / 2)
        view.shown_at[box.item] = { scene.snap(places[2 * i - 1]), scene.snap(places[2 * i]) }
      end
      box.x, box.y = table.unpack(view.shown_at[box.item])
    end
  end
end

---A box that has grown into another is shown beside it.
---@param boxes editor.Box[]
---@return editor.Space
local function keep_apart(boxes)
  local taken, crowded = space.new(), {}
  for _, pinned in ipairs { true, false } do
    for _, box in ipairs(boxes) do
      if box.pinned == pinned then
        if taken:within(box)[1] then crowded[#crowded + 1] = box else taken:add(box) end
      end
    end
  end
  for i, box in ipairs(crowded) do
    -- Many in one place would each search through all the others.
    box.x, box.y = box.x + i // 16 % 12 * 800, box.y + i // 192 * 400
    local dx, dy = taken:make_room({ box }, scene.GAP)
    box.x, box.y = box.x + dx, box.y + dy
    taken:add(box)
  end
  return taken
end

---@param value any
---@param least number
---@param fallback number
---@return number
local function bounded(value, least, fallback)
  return math.max(least, math.min(tonumber(value) or fallback, 1e9))
end

---@param view editor.ScriptView
---@param graph table
---@param is_eventless? boolean Then only its event nodes start runs.
---@return editor.script.Scene
function scene.of(view, graph, is_eventless)
  local boxes, wires = view.editor.native.game.describe(graph, not is_eventless)
  local made = { boxes = boxes, wires = wires, sections = {}, shapes = {},
    wire_space = space.new(), section_space = space.new() }
  for _, box in ipairs(boxes) do
    made.shapes[box.item] = box
    declare_ports(view.editor, box)
  end
  for _, wire in ipairs(wires) do
    made.shapes[wire.item], wire.from, wire.to = wire, boxes[wire.from_index], boxes[wire.to_index]
    add_port(wire.from.outs, "output", wire.item.output)
    add_port(wire.to.ins, "input", wire.item.input)
  end
  for _, box in ipairs(boxes) do place_ports(view.editor, box) end
  place_free_boxes(view, boxes, wires)
  made.box_space = keep_apart(boxes)
  for _, wire in ipairs(wires) do
    local a, b = wire.from, wire.to
    -- A longer fiber has more to go round.
    local detour = math.min(96 + math.abs(a.y - b.y), WIDEST_DETOUR)
    wire.x, wire.y = math.min(a.x, b.x) - detour, math.min(a.y, b.y) - 64
    wire.width = math.max(a.x + a.width, b.x + b.width) + detour - wire.x
    wire.height = math.max(a.y + a.height, b.y + b.height) + 64 - wire.y
    made.wire_space:add(wire)
  end
  for i, item in ipairs(json.objects(graph, "sections")) do
    local section = { item = item,
      x = bounded(json.get(item, "at", 1), -1e9, 0), y = bounded(json.get(item, "at", 2), -1e9, 0),
      width = bounded(item.width, 96, 320), height = bounded(item.height, 64, 200) }
    made.sections[i], made.shapes[item] = section, section
    made.section_space:add(section)
  end
  return made
end

---The box that a node would have by itself.
---@param view editor.ScriptView
---@param node table
---@return editor.Box
function scene.box_of(view, node) return scene.of(view, { nodes = { node } }).boxes[1] end

---@param ports editor.Port[]
---@param key "output"|"input"|"label"
---@param name any
---@return editor.Port?
function scene.port(ports, key, name)
  for _, port in ipairs(ports) do
    if port[key] == name then return port end
  end
end

return scene
