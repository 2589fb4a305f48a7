-- Renaming a state, a node that is made of a graph, or its outputs and cases, with every use.
local Commands = require "editor.commands"
local json = require "editor.json"
local mentions = require "editor.rename.mentions"
local renaming = require "editor.rename.renaming"

local rename = {}
rename.commands = Commands.list()

---@param editor editor.Editor
---@param declaring table A graph file. Its node has no uses if another of its name replaces it.
---@param visit fun(node: table, graph: table)
local function each_use(editor, declaring, visit)
  editor.problems:refresh()
  local type_name = declaring.node.name
  local path = json.get(editor.nodes, type_name, "graph")
  if not path or editor.documents:root_of(path) ~= declaring then return end
  for _, graph in ipairs(mentions.holders_of_variables(editor)) do
    for _, node in ipairs(json.objects(graph, "nodes")) do
      if node.type == type_name then visit(node, graph) end
    end
  end
end

-- { graph, name }
rename.commands:add {
  name = "rename.node_type", title = "Rename node",
  run = function(editor, edit, arguments)
    local declared, new = arguments.graph.node, arguments.name
    local old = declared.name
    if new == old then return true end
    local objection = renaming.objection_to_node(editor, new)
    if objection then Commands.refuse(objection) end
    each_use(editor, arguments.graph, function(node) edit:set(node, "type", new) end)
    edit:set(declared, "name", new)
    renaming.report(editor, tostring(old), {})
    return true
  end,
}

---@param editor editor.Editor
---@param edit editor.Edit
---@param graph table
---@param noun "output"|"case"
---@param old string
---@param new string
local function follow_port(editor, edit, graph, noun, old, new)
  each_use(editor, graph, function(node, user)
    for _, fiber in ipairs(json.objects(user, "fibers")) do
      if fiber.from == node.id and fiber.output == old then edit:set(fiber, "output", new) end
    end
  end)
  for _, node in ipairs(json.objects(graph, "nodes")) do
    local names_it = node.type == (noun == "output" and "fire" or "finish")
      and json.get(node, "settings", noun) == old
    if names_it then edit:set(node.settings, noun, new) end
  end
end

-- { graph, noun, index, name }. Past the last it adds one, and with no name it removes it.
rename.commands:add {
  name = "rename.port", title = "Change outputs and cases",
  run = function(editor, edit, arguments)
    local declared, index, new = arguments.graph.node, arguments.index, arguments.name
    local key = arguments.noun .. "s"
    local ports = json.strings(declared[key])
    for _, kind in ipairs { "outputs", "cases" } do
      for _, taken in ipairs(json.strings(declared[kind])) do
        if taken == new then renaming.refuse_clash(new) end
      end
    end
    if new and ports[index] then
      follow_port(editor, edit, arguments.graph, arguments.noun, ports[index], new)
    end
    if new then ports[index] = new else table.remove(ports, index) end
    edit:put(declared, { key }, ports[1] and json.array(ports))
  end,
}

-- { node, name }
rename.commands:add {
  name = "rename.state", title = "Rename state",
  run = function(editor, edit, arguments)
    local node, new = arguments.node, arguments.name
    if new == node.settings.name then return true end
    renaming.perform(editor, edit, { kind = "state", item = node, old = node.settings.name,
      new = new, declare = function(state) edit:set(state.settings, "name", new) end })
    return true
  end,
}

return rename
