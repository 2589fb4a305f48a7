local editor = require "support.editor"
local test = require "support.test"

local ODD = [[{ "format": 1, "entities": [ { "name": "a", "scripts": [ {
  "name": 3, "on": 7, "if": [], "retrigger": {}, "sections": [1, { "title": [], "at": "x" }],
  "variables": [{}, 2],
  "nodes": [ { "id": "a", "type": "wait", "settings": [1], "at": [0, 0], "store": 1 },
    { "id": "a", "type": "log" }, { "type": "log" }, 5, { "id": "b", "at": [0, 0], "target": {} },
    { "id": "c", "type": "change_settings", "settings": { "components": { "x": 1 } }, "at": null },
    { "id": "d", "type": "switch", "settings": { "value": { "expr": 3 } }, "at": [1e300, 0] },
    { "id": "e", "type": "call_function", "settings": { "function": 1, "arguments": [2] } },
    { "id": "f", "type": "move_to", "settings": { "to": null, "speed": { "expr": [] } } } ],
  "fibers": [ { "from": "a", "to": "a" }, { "from": "a", "to": "gone" }, { "from": 1 }, null,
    { "from": "d", "to": "b", "output": 3, "input": null, "when": "x" },
    { "from": "c", "to": "e", "output": "no", "input": "none" } ] } ] } ] }]]

editor.case("random use of a broken script never fails, and undoes to the same text",
  { ["level.json"] = ODD }, { function(user)
    local designer, current = require "support.designer"(user), editor.current
    local history = editor.current.history
    user.click("Script##tab")
    local json, session = require "editor.json", editor.current.script_view.session
    local before = current.level.text
    for _, kind in ipairs(session.KINDS) do
      for _, item in ipairs(json.objects(session.graph, kind)) do
        editor.current.shell:reveal(item)
        user.wait(0)
        test.equal(session:only(), item)
      end
    end
    math.randomseed(tonumber(os.getenv("WEFT_TEST_SEED")) or 1)
    local function any(list) return list[math.random(#list)] end
    local function anywhere() return { math.random(270, 1030), math.random(130, 780) } end
    local function on_a_node(port)
      local box = any { false, table.unpack(session:scene().boxes) }
      if box then editor.current.script_view.camera:bring(box) end
      return box and designer.place(box.item, port) or anywhere()
    end
    local types = json.keys(current.nodes)
    local keys = { "delete", "ctrl+f", "ctrl+c", "ctrl+v", "ctrl+d", "ctrl+z", "ctrl+r", "c", "f" }
    local actions = {
      function() user.drag(on_a_node(), anywhere()) end,
      function() user.drag(on_a_node(true), on_a_node()) end,
      function() user.drag(anywhere(), anywhere()) end,
      function() user.press(any(keys)) end,
      function() editor.current.commands:run("script.add_node", { type = any(types) }) end,
    }
    for _ = 1, 40 do
      any(actions)()
      user.press("escape")
      designer.assert_apart()
    end
    test.check(#history.done > 10, "too little was done")
    while #history.done > 0 do editor.current.commands:run("edit.undo") end
    user.wait()
    test.equal(current.level.text, before)
  end })
