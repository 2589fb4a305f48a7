-- Copying nodes, as the text of a graph file, with the fibers among them and the variables that
-- they use.
local Commands = require "editor.commands"
local edits = require "editor.script.edits"
local gui = require "editor.native.gui"
local json = require "editor.json"
local scene = require "editor.script.scene"
local space = require "editor.script.space"

local clipboard = {}
clipboard.commands = Commands.list()

---Adds the words of the expressions in a setting.
---@param names editor.native.names
---@param value any
---@param words table<string, true>
local function find_words(names, value, words)
  for _, written in ipairs(type(value) == "string" and names.in_expression(value) or {}) do
    if written.form ~= "quoted" then words[written.name] = true end
  end
  for _, inner in pairs(type(value) == "table" and value or {}) do
    find_words(names, inner, words)
  end
end

---@param session editor.script.Session
---@return table graph
local function selection_as_graph(session)
  local layout, ids, words = session:scene(), {}, {}
  local copy = { format = 1, nodes = json.array(), fibers = json.array(),
    sections = json.array(), variables = json.array() }
  for _, kind in ipairs { "nodes", "sections" } do
    for _, item in ipairs(session:picked(kind)) do
      local shape, own = layout.shapes[item], json.copy(item)
      if shape then
        own.at = json.array { shape.x, shape.y }
        ids[item.id or item] = true
        find_words(session.editor.native.names, { item.settings, item.store, item.target }, words)
        table.insert(kind == "nodes" and copy.nodes or copy.sections, own)
      end
    end
  end
  for _, fiber in ipairs(json.objects(session.graph, "fibers")) do
    if ids[fiber.from] and ids[fiber.to] then table.insert(copy.fibers, json.copy(fiber)) end
  end
  for _, variable in ipairs(json.objects(session.graph, "variables")) do
    if words[variable.name] then table.insert(copy.variables, json.copy(variable)) end
  end
  return copy
end

---@param view editor.ScriptView
---@param edit editor.Edit
---@param copy table Its items become the open graph's.
---@param corner? number[] By default, a little way from where they were.
local function paste(view, edit, copy, corner)
  local session = view.session
  local graph, others, layout = session.graph or {}, session:scene().box_space, scene.of(view, copy)
  local shapes = table.move(layout.sections, 1, #layout.sections, #layout.boxes + 1,
    table.move(layout.boxes, 1, #layout.boxes, 1, {}))
  local area = space.around(shapes)
  if not area then return Commands.refuse("The clipboard holds no nodes.") end
  edits.fix_places(session, edit)
  for _, shape in ipairs(shapes) do
    shape.x = shape.x + (corner and scene.snap(corner[1] - area.x) or 2 * scene.GAP)
    shape.y = shape.y + (corner and scene.snap(corner[2] - area.y) or 2 * scene.GAP)
  end
  local dx, dy = others:make_room(layout.boxes, 2 * scene.GAP)
  -- Boxes are sorted by id, as are the new ids, so parallel branches keep their order.
  local ids, selected, declared = edits.new_ids(session, #layout.boxes), {}, {}
  for i, shape in ipairs(shapes) do
    local item, kind = shape.item, ids[i] and "nodes" or "sections"
    item.id, selected[item] = ids[i] or item.id, kind
    edits.place(edit, edit:append(graph, kind, item), shape.x + dx, shape.y + dy)
  end
  for _, wire in ipairs(layout.wires) do
    wire.item.from, wire.item.to = wire.from.item.id, wire.to.item.id
    edit:append(graph, "fibers", wire.item)
  end
  for _, variable in ipairs(json.objects(graph, "variables")) do
    declared[variable.name or ""] = true
  end
  for _, variable in ipairs(json.objects(copy, "variables")) do
    if not declared[variable.name] then edit:append(graph, "variables", variable) end
  end
  session:select(selected)
  session.sought = shapes[1].item
end

---@param view editor.ScriptView
local function can_copy(view)
  return view.session:picked("nodes")[1] or view.session:picked("sections")[1]
end

---@param session editor.script.Session
local function copy(session) gui.clipboard((json.encode(selection_as_graph(session)))) end

clipboard.commands:add(edits.on_graph {
  name = "script.cut", title = "Cut", menu = "Edit", keys = { "ctrl+x" }, enabled = can_copy,
  run = function(view, edit)
    copy(view.session)
    edits.delete(view, edit)
  end,
})

clipboard.commands:add(edits.on_graph {
  name = "script.copy", title = "Copy", menu = "Edit", keys = { "ctrl+c" }, enabled = can_copy,
  run = function(view) copy(view.session) end,
})

clipboard.commands:add(edits.on_graph {
  name = "script.paste", title = "Paste", menu = "Edit", keys = { "ctrl+v" },
  run = function(view, edit)
    paste(view, edit, json.decode(gui.clipboard(), "") or {}, view.session.pointer)
  end,
})

clipboard.commands:add(edits.on_graph {
  name = "script.duplicate", title = "Duplicate", menu = "Edit", keys = { "ctrl+d" },
  enabled = can_copy,
  run = function(view, edit) paste(view, edit, selection_as_graph(view.session)) end,
})

return clipboard
