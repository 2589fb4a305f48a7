-- What a designer does in the script view, by mouse and keyboard. It runs inside an editor: require
-- it in a case's body, and call it with the `user`.
local editor = require "support.editor"
local json = require "editor.json"
local space = require "editor.script.space"

return function(user)
  local canvas, session = editor.current.script_view.canvas, editor.current.script_view.session
  local designer = {}

  function designer.place(item, port) return canvas:place_of(item, port) end

  function designer.nodes() return json.objects(session.graph, "nodes") end

  function designer.fibers() return json.objects(session.graph, "fibers") end

  -- By its id, or else the first of a type.
  function designer.node(name)
    for _, key in ipairs { "id", "type" } do
      for _, node in ipairs(designer.nodes()) do
        if node[key] == name then return node end
      end
    end
  end

  function designer.box(node) return session:scene().shapes[node] end

  function designer.assert_apart()
    local boxes = session:scene().boxes
    for i, box in ipairs(boxes) do
      for k = 1, i - 1 do assert(not space.overlap(box, boxes[k]), "two boxes overlap") end
    end
  end

  -- A place in the window, some way from another.
  function designer.beside(place, dx, dy) return { place[1] + dx, place[2] + dy } end

  -- Chooses from the palette, which is open, and gives the new node.
  function designer.choose(type_name)
    user.type(type_name)
    user.press("return")
    return assert(session:only(), "no node was added")
  end

  function designer.add(type_name, place)
    user.click(place, "right")
    return designer.choose(type_name)
  end

  -- Drops a fiber from a node's port, by default its own, on the empty canvas below.
  function designer.add_after(node, type_name, port, dx)
    local start = designer.place(node, port or true)
    user.drag(start, designer.beside(start, dx or 0, 64))
    return designer.choose(type_name)
  end

  function designer.connect(from, to, output, input)
    user.drag(designer.place(from, output or true), designer.place(to, input))
    return (session:only())
  end

  function designer.select(item) user.click(designer.place(item)) end

  -- Chooses from the list beside a field.
  function designer.pick(field, option)
    user.click("pick " .. field)
    user.click(option)
  end

  return designer
end
