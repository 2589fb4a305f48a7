-- The editor shows what the engine makes of templates.
local editor = require "support.editor"
local graph = require "support.graph"
local test = require "support.test"

local function wide(width, more)
  more = more or {}
  more.components = { shape = { width = width } }
  return more
end

local function with_variable(name)
  return { graph.script("a", {},
    { variables = { graph.variable(name, "integer", 1, "controller") } }) }
end

local GAME = {
  ["game.json"] = { format = 1, level = "levels/a.json" },
  ["levels/a.json"] = graph.level({
    { name = "near", template = "base" }, { name = "shared", template = "derived" },
    { name = "borrowed", template = "theirs" }, { name = "looped", template = "egg" },
  }, { includes = { { level = "levels/b.json" } },
    templates = { base = wide(1), egg = { extends = "hen" }, hen = { extends = "egg" } } }),
  ["levels/b.json"] = graph.level({}, { templates = { theirs = wide(3) } }),
  ["templates/base.json"] = wide(2, { format = 1, scripts = with_variable("old") }),
  ["templates/derived.json"] = { format = 1, extends = "base", scripts = with_variable("new") },
}

local function width_of(name)
  local model = editor.current.model
  return (model:inherited(model:entity(name), "components", "shape", "width"))
end

editor.case("a template's name means what it does to the engine", GAME, { function()
  local model = editor.current.model
  test.equal(width_of("near"), 1)
  test.equal(width_of("shared"), 2, "a file of templates/ does not see the level's")
  test.equal(width_of("borrowed"), 3)
  test.equal(model:template("theirs"), nil, "it is not this level's to edit")
  test.equal(#model:lineage(model:entity("looped")), 3, "the cycle is cut")
  local variables = model:variables(model:entity("shared"))
  test.check(variables.new and not variables.old, "a replaced script still counts")
end })

editor.case("the engine is asked again when a template changes, and not for an entity", GAME, {
  function(user)
    local current, asked = editor.current, 0
    local real = current.native.names.templates
    function current.native.names.templates(...)
      asked = asked + 1
      return real(...)
    end
    local function set(owner, keys, value)
      current.commands:run("level.set", { owners = { owner }, keys = keys, value = value })
      user.wait()
    end
    set(current.model:entity("near"), { "template" }, "theirs")
    test.equal(width_of("near"), 3)
    test.equal(asked, 0)
    set(current.model:template("hen"), { "extends" }, "base")
    test.equal(width_of("looped"), 1)
    user.press("ctrl+z")
    test.equal(width_of("looped"), nil)
  end,
})
