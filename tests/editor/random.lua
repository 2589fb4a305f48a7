-- Seeded random edits in every view, of every kind of document. WEFT_TEST_SEED=N draws others.
local editor = require "support.editor"
local system = require "support.system"
local test = require "support.test"
local view = require "support.level_view"

local SEED, ROUNDS = tonumber(os.getenv("WEFT_TEST_SEED")) or 1, 6

local GAME = {
  ["game.json"] = '{"format":1,"id":"random","level":"levels/room.json",'
    .. '"variables":[{"name":"score","type":"integer"}]}',
  ["levels/room.json"] = system.read(system.tests .. "/editor/room.json"),
  ["levels/hall.json"] = '{"format":1,"includes":[{"level":"levels/room.json","prefix":"a_"}],'
    .. '"entities":[{"template":"lamp","links":{"near":"a_door"}}]}',
  ["templates/lamp.json"] = '{"format":1,"scripts":[{"graph":"graphs/glow.json"}]}',
  ["graphs/glow.json"] = '{"format":1,"on":["spawn"],"nodes":[{"id":"n","type":"expression",'
    .. '"store":"score","settings":{"text":"score + 1"}},{"id":"m","type":"from_a_mod"}]}',
}

local function any(list) return list[math.random(math.max(#list, 1))] end

local function anywhere() return { math.random(300, 1020), math.random(130, 780) } end

local function any_name() return "name" .. math.random(1000) end

local function level_acts(user, click)
  local scene = editor.current.level_view.scene
  local function entity()
    local item = any(scene.items)
    return item and view.at(item.x, item.y) or anywhere()
  end
  local function key()
    user.press(any { "delete", "ctrl+d", "ctrl+c", "ctrl+x", "ctrl+v", "ctrl+p", "ctrl+shift+p",
      "left", "ctrl+z", "ctrl+y", "ctrl+t", "ctrl+t" })
  end
  return { key, key,
    function() user.drag(entity(), anywhere(), "left", math.random(4) == 1 and key or nil) end,
    function()
      user.click(entity())
      local handle = any(require("editor.level.handles").all(editor.current.level_view))
      if handle then user.drag({ handle.x, handle.y }, entity()) end
    end,
    function()
      click { "kind Slope", "kind Path", "kind Character", "kind Button", "template lamp" }
      user.drag(anywhere(), anywhere())
    end,
    function() user.drag({ 60, math.random(92, 350) }, { 60, math.random(92, 350) }) end,
    function() click { "edit switch", "← Level", "apply body", "remove body" } end,
  }
end

local function script_acts(user, click)
  local designer, session = require "support.designer"(user), editor.current.script_view.session
  local function node(port)
    local chosen = session.graph and any(designer.nodes())
    return chosen and designer.place(chosen, port) or anywhere()
  end
  local function key()
    user.press(any { "delete", "ctrl+d", "ctrl+x", "ctrl+v", "ctrl+f", "ctrl+r", "ctrl+z", "up" })
  end
  return { key,
    function() user.drag(node(), anywhere()) end,
    function() user.drag(node(true), math.random(2) == 1 and node() or anywhere()) end,
    function() user.click(anywhere(), "right") end,
    function()
      user.click(node())
      key()
    end,
    function() click { "Add variable", "+ Section", "New script", "##id", "##comment" } end,
  }
end

local function game_acts(_, click)
  return { function()
    click { "Add variable", "Add action", "Add axis", "Add group", "key:e", "##title" }
  end }
end

local function rename()
  local commands, json = editor.current.commands, require "editor.json"
  local model, current = editor.current.model, editor.current
  local holder = any { current.game.root, editor.current.script_view.session.graph }
  local variable, entity = any(json.objects(holder, "variables")), any(model:entities())
  if variable then commands:run("rename.variable", { variable = variable, name = any_name() }) end
  if entity then commands:run("rename.entity", { entity = entity, name = any_name() }) end
  commands:run("rename.template", { old = any(json.keys(model:templates())), name = any_name() })
end

-- Answers whatever an act has left open.
local function settle(user)
  local gui = require "editor.native.gui"
  user.wait(1)
  if gui.typing() then user.type(user.sees("search nodes") and "wait" or any_name()) end
  if gui.typing() or gui.in_popup() then user.press("return") end
  if gui.in_popup() then user.press("escape") end
end

local function play_round(user, round)
  local function click(labels)
    local seen = {}
    for _, label in ipairs(labels) do seen[#seen + 1] = user.sees(label) and label end
    if seen[1] then user.click(any(seen)) end
  end
  for number, make_acts in ipairs { level_acts, script_acts, game_acts } do
    local acts = make_acts(user, click)
    user.press("ctrl+" .. number)
    if make_acts == script_acts then
      local glow = editor.current.documents:get("graphs/glow.json").root
      local owner = any(editor.current.script_view.owners:all())
      editor.current.commands:run("script.open",
        round == 1 and { script = glow } or { owner = owner })
      user.wait()
    end
    for _ = 1, math.min(#acts, 4) do
      any(acts)()
      settle(user)
    end
  end
  rename()
end

-- All that the game's folder holds.
local function files()
  local found = {}
  for i, path in ipairs(editor.current.native.files.list()) do
    found[i] = path .. "\n" .. system.read(path)
  end
  table.sort(found)
  return table.concat(found)
end

editor.case("random edits are undone to the same bytes in every file, and redone", GAME,
  function(folder) require("support.weft").call("fmt .", folder):succeeds() end, { function(user)
    local history = editor.current.history
    local function saved()
      user.press("ctrl+s")
      return files()
    end
    local before = files()
    math.randomseed(SEED)
    for round = 1, ROUNDS do play_round(user, round) end
    local after, steps = saved(), #history.done
    test.check(steps > 4 * ROUNDS, steps .. " steps")
    for _, path in ipairs { "game.json", "levels/room.json", "levels/hall.json" } do
      test.check(SEED ~= 1 or not before:find(system.read(path), 1, true), path .. " is unchanged")
    end
    for left = steps, 1, -1 do
      history:undo()
      if left % 8 == 0 then user.press("ctrl+" .. math.random(3)) end
    end
    test.equal(saved(), before)
    for _ = 1, steps do history:redo() end
    test.equal(saved(), after)
  end })
