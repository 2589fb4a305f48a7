-- The files that the program writes, and a reader who does what the guide says.
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local docs = {}

local function output(command, folder) return weft.call(command, folder):succeeds().stdout end

-- Copies a file or a folder of games/door.
function docs.copy_from_door(name, folder)
  local result = system.run(system.top, { "cp", "-R", "games/door/" .. name, folder .. "/" }, 60)
  test.check(result.status == 0, result.stderr)
end

local function replace(path, old, new)
  local text = system.read(path)
  local first, last = text:find(old, 1, true)
  test.check(first, ("the guide changes %s, which is not in %s"):format(old, path))
  system.write(path, text:sub(1, first - 1) .. new .. text:sub(last + 1))
end

local function obey_sentence(guide, line)
  guide.path = line:match("^Save this as `(.-)`") or guide.path
  local path, old, new = line:match("^In `(.-)`, change `(.-)` to `(.-)`")
  if path then replace(guide.folder .. "/" .. path, old, new) end
  for name in (line:match("^Copy (.*) from Weft's `games/door`") or ""):gmatch("`(.-)`") do
    docs.copy_from_door(name, guide.folder)
  end
  local picture, script = line:match("%((pictures/guide%-(.-)%.svg)%)")
  if picture then
    guide.pictures["docs/" .. picture] = output("graph . --script " .. script, guide.folder)
  end
end

local function obey_block(guide, language, text)
  if language == "console" then
    local command, answer = text:match("^%$ weft (.-)\n(.*)$")
    local result = weft.call(command, guide.folder)
    test.equal(result.stderr .. result.stdout, answer, "the guide's answer to " .. command)
    guide.commands = guide.commands + 1
  else
    test.check(guide.path, "the guide does not say where to save\n" .. text)
    system.write(guide.folder .. "/" .. guide.path, text)
    guide.path = nil
  end
end

-- Saves each file and types each command in a new folder, and fails if an answer is not as printed.
-- The picture guide-NAME.svg is of the script NAME at that step. Gives folder, pictures, commands.
function docs.follow_guide()
  local guide = { folder = system.temporary(), pictures = {}, commands = 0 }
  local language, block
  for _, line in ipairs(test.lines(system.read(system.top .. "/docs/guide.md"))) do
    if not language then
      language, block = line:match("^```(%a+)"), ""
      obey_sentence(guide, line)
    elseif line == "```" then
      obey_block(guide, language, block)
      language = nil
    else
      block = block .. line .. "\n"
    end
  end
  return guide
end

-- What each generated file should hold, by its path in the repository.
function docs.generate()
  local files = docs.follow_guide().pictures
  files["docs/pictures/readme.svg"] = output("graph tests/cases/readme.json")
  files["docs/nodes.md"] = output("reference --format nodes")
  files["docs/components.md"] = output("reference --format components")
  files["lua/types/components.lua"] = output("reference --format types")
  for _, level in ipairs(system.find(system.top .. "/games/recipes/levels", "*.json")) do
    files[("docs/pictures/recipe-%s.svg"):format(level:sub(1, -6))] =
      output("graph games/recipes/levels/" .. level)
  end
  return files
end

-- The pictures of guide steps and recipes that are gone.
function docs.leftovers(files)
  local paths = {}
  for _, pattern in ipairs { "guide-*.svg", "recipe-*.svg" } do
    for _, name in ipairs(system.find(system.top .. "/docs/pictures", pattern)) do
      if not files["docs/pictures/" .. name] then paths[#paths + 1] = "docs/pictures/" .. name end
    end
  end
  return paths
end

function docs.is_current(path, text)
  path = system.top .. "/" .. path
  return system.exists(path) and system.read(path) == text
end

return docs
