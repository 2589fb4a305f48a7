-- Games that grow in one way each. `make(count)` gives the files, and `count` is the smaller size.
local graph = require "support.graph"
local system = require "support.system"

local entity, level, script, variable = graph.entity, graph.level, graph.script, graph.variable

local function list(count, make)
  local items = {}
  for i = 1, count do items[i] = make(i) end
  return items
end

local function counting(name, scope)
  return script("pause>add",
    { pause = graph.wait(1), add = graph.expression(name .. " + 1", name) },
    { variables = { variable(name, "integer", 0, scope) } })
end

local function solid(i)
  return { transform = { x = i % 300 * 20, y = i // 300 * 20 },
    body = { type = "static", width = 16, height = 16 } }
end

local function only(made) return { ["level.json"] = made } end

-- Each is named, tagged, solid and linked to the next.
local function entities(count)
  local poke = script("a", { a = graph.node("send", { event = "poke" }, { target = "next" }) },
    { name = "poke" })
  return only(level(list(count, function(i)
    return { name = "e" .. i, template = "t", tags = { "tag" .. i % 50 }, components = solid(i),
      links = { next = "e" .. i % count + 1 }, values = { n = i } }
  end), { templates = { t = { scripts = { counting("n", "controller"), poke } } } }))
end

-- Each has a script of its own, which names another.
local function scripts(count)
  return only(level(list(count, function(i)
    return entity("e" .. i, script("say", { say = graph.show(("e%d.x"):format(i % count + 1)) }))
  end)))
end

local function children(count)
  return only(level(list(count, function(i)
    return { name = "e" .. i, parent = i > 1 and "e1" or nil, components = solid(i) }
  end)))
end

local function links(count)
  local all = list(count, function(i) return { name = "e" .. i } end)
  all[count + 1] = entity("hub", script("a", { a = graph.node("send", { event = "poke" },
    { target = "all" }) }), { links = { all = list(count, function(i) return "e" .. i end) } })
  return only(level(all))
end

-- Forks and joins in a row.
local function nodes(count)
  local made, chains = {}, {}
  for i = 1, count // 4 do
    made["a" .. i], made["b" .. i] = graph.expression("n + 1", "n"), graph.wait(1)
    chains[i] = ("a#>b#>d# a#>c#>d#"):gsub("#", i) .. (i > 1 and " d" .. i - 1 .. ">a" .. i or "")
  end
  return only(level(script(table.concat(chains, " "), made,
    { variables = { variable("n", "integer") } })))
end

-- Scripts of 100 variables, and as many of the level's, each used once.
local function variables(count)
  local globals = list(count, function(i) return variable("g" .. i, "integer") end)
  return only(level(list(count // 100, function(e)
    local made, ids = {}, list(100, function(i) return "n" .. i end)
    local own = {}
    for i, id in ipairs(ids) do
      own[i] = variable("v" .. e * 100 + i, "integer", 0, "controller")
      made[id] = graph.expression("g" .. (e - 1) * 100 + i, own[i].name)
    end
    return entity("e" .. e, script(table.concat(ids, ">"), made, { variables = own }))
  end), { variables = globals }))
end

local function templates(count)
  local made = {}
  for i = 1, count do made["t" .. i] = { scripts = { counting("n", "object") } } end
  return only(level(list(count, function(i) return { template = "t" .. i } end),
    { templates = made }))
end

local function template_files(count)
  local files = only(level(list(count, function(i) return { template = "t" .. i } end)))
  for i = 1, count do
    files["templates/t" .. i .. ".json"] =
      { format = 1, scripts = { { graph = "graphs/g" .. i .. ".json" } } }
    files["graphs/g" .. i .. ".json"] = script("a", nil, { format = 1 })
  end
  return files
end

local function includes(count)
  local files = only(level({}, { includes = list(count, function(i)
    return { level = "parts/room.json", prefix = "r" .. i .. "_", x = i * 40 }
  end) }))
  local say = script("say", { say = graph.show("lamp.x") })
  files["parts/room.json"] = level({ { name = "lamp", components = solid(0) },
    { name = "door", template = "door" }, entity("switch", say) },
    { templates = { door = { scripts = { say } } } })
  return files
end

-- A square map, with solid tiles in short runs.
local function tiles(count)
  local side = math.floor(math.sqrt(count) + 0.5)
  local cells = list(side * side, function(i) return i * 7 % 23 < 5 and 1 or 2 end)
  local files = only(level { { components = { tilemap = { file = "map.tmx" } } } })
  files["floor.png"] = system.read(system.top .. "/games/door/pictures/floor.png")
  files["map.tmx"] = ([[<map width="%d" height="%d" tilewidth="8" tileheight="8">
    <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="floor.png"/><tile id="0">
    <properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>
    <layer name="ground"><data encoding="csv">%s</data></layer></map>]])
    :format(side, side, table.concat(cells, ","))
  return files
end

return {
  { name = "entities", make = entities, count = 5000 },
  { name = "scripts", make = scripts, count = 2000 },
  { name = "children", make = children, count = 5000 },
  { name = "links", make = links, count = 5000 },
  { name = "nodes", make = nodes, count = 1000 },
  { name = "variables", make = variables, count = 2000 },
  { name = "templates", make = templates, count = 1000 },
  { name = "files", make = template_files, count = 500 },
  { name = "includes", make = includes, count = 1000 },
  { name = "tiles", make = tiles, count = 100000 },
}
