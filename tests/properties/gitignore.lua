-- Of random patterns in nested .gitignore files, `publish` leaves out just what git ignores.
local shipping = require "support.shipping"
local system = require "support.system"
local test = require "support.test"

local SEED = math.tointeger(os.getenv("WEFT_TEST_SEED")) or 1
local FOLDERS = { "", "a/", "b/", "a/a/", "a/b/", "a/b/ab/", "ab/", "b/a.png/", "b /" }
local NAMES =
  { "b.png", "ab.png", "B.png", "1.png", "#a.png", "!a.png", "[a].png", "a b.png", "é.png" }
local PARTS = { "a", "b", "ab", "*", "*", "**", "**", "***", "?", "a*", "*b*", "*.png", "b.png",
  "a.png", "?.png", "??.png", "[ab]", "[!a]*", "[^b].png", "[a-c]*", "[]a[]*", "[a-]", "[c-a]*",
  "[[:digit:][:upper:]].png", "\\#*", "#*", "\\!a.png", "\\[a].png", "[a", "b\\ ", "a b.png", "a\\",
  "*a**g" }

local function pick(list) return list[math.random(#list)] end

local function sometimes(text, one_in) return math.random(one_in) == 1 and text or "" end

local function random_patterns()
  local lines = {}
  for i = 1, math.random(0, 4) do
    local parts = {}
    for k = 1, pick { 1, 1, 2, 2, 3, 4 } do parts[k] = pick(PARTS) end
    lines[i] = sometimes("!", 3) .. sometimes("/", 4) .. table.concat(parts, "/")
      .. sometimes("/", 5) .. sometimes("  ", 8) .. sometimes("\r", 5)
  end
  return table.concat(lines, "\n") .. "\n"
end

test.case("publish leaves out what git check-ignore names", function()
  math.randomseed(SEED)
  local game, paths = shipping.yard "a", {}
  for round = 1, 40 do
    for i, folder in ipairs(FOLDERS) do
      folder = ("%d/%s"):format(round, folder)
      for _, name in ipairs(NAMES) do
        paths[#paths + 1] = folder .. name
        system.write(game .. "/" .. folder .. name, "")
      end
      if i <= 3 then system.write(game .. "/" .. folder .. ".gitignore", random_patterns()) end
    end
  end
  system.write(game .. "/.paths", table.concat(paths, "\0"))
  local ignored, count = {}, 0
  local answer = shipping.shell(game, [[git init -q --template= .
    git -c core.excludesFile=/dev/null check-ignore -z --stdin < .paths]]).stdout
  for path in answer:gmatch("[^\0]+") do
    ignored[path], count = true, count + 1
  end
  test.check(count > #paths // 20 and count < #paths * 0.8, count .. " files are ignored")
  local manifest = shipping.shell(game, '"$0" publish . .site >&2; cat .site/manifest.json').stdout
  local shipped = {}
  for path in manifest:gmatch('"path": "(.-)"') do shipped[path] = true end
  for _, path in ipairs(paths) do
    test.check(shipped[path] ~= ignored[path],
      ("%s/%s: git %s it"):format(game, path, ignored[path] and "ignores" or "keeps"))
  end
end)
