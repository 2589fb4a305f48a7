-- What `check` finds out about the names of entities before a level runs.
local graph = require "support.graph"
local test = require "support.test"
local weft = require "support.weft"

local entity, level, script = graph.entity, graph.level, graph.script

test.case("check warns of a find that names nothing", function()
  local function finding(name)
    return weft.check(level { entity("lamp", script("a", { a = graph.show(name .. ".x") })) })
  end
  finding("find('lamp')"):succeeds()
  finding("find('lamb')"):warns('node "a"', 'find("lamb")', 'did you mean "lamp"')
end)

test.case("the scripts of a template's child are checked at each placement", function()
  local say = script("a", { a = graph.show("lamp.x") })
  for _, child in ipairs { { name = "switch", scripts = { say } }, { template = "switch" } } do
    local function placing(links)
      return weft.check(level({ { name = "bulb" },
        { name = "wired", template = "door", links = { lamp = "bulb" } },
        { name = "other", template = "door", links = links },
      }, { templates = { door = { children = { child } },
        switch = child.template and { scripts = { say } } } }))
    end
    placing { lamp = "bulb" }:succeeds()
    placing(nil):fails('entity "other"', 'use "lamp", which means nothing here')
  end
end)
