-- Includes point one way:
-- cli > editor > tools > present > engine > api > {graph, driver, world, media} > model > base.
local system = require "support.system"
local test = require "support.test"

local RANKS = { base = 1, model = 2, graph = 3, driver = 3, world = 3, media = 3, api = 4,
  engine = 5, present = 6, tools = 7, editor = 8, cli = 9 }

local function each_include(visit)
  local paths = system.find(system.top .. "/src", "*.[ch]*")
  test.check(#paths > 100, "only " .. #paths .. " files")
  for _, path in ipairs(paths) do
    local text = system.read(system.top .. "/src/" .. path)
    for mark, header in text:gmatch('#%s*include%s*([<"])(.-)[>"]') do
      visit(path, path:match("^%l+"), header, mark == '"')
    end
  end
end

test.case("each layer includes only itself and those below it", function()
  each_include(function(path, layer, header, is_ours)
    local other = header:match("^(%l+)/")
    test.check(not is_ours or other == layer or RANKS[other] and RANKS[other] < RANKS[layer],
      path .. " includes " .. header)
  end)
end)

test.case("SDL, Lua and Chipmunk stay in their layers", function()
  local homes = { ["^SDL"] = "media editor", ["^imgui"] = "editor", ["^chipmunk"] = "world",
    ["^lua"] = "driver api engine tools editor cli", ["^lauxlib"] = "driver api engine tools editor cli" }
  each_include(function(path, layer, header, is_ours)
    for pattern, layers in pairs(homes) do
      test.check(is_ours or not header:find(pattern) or layers:find(layer, 1, true),
        path .. " includes " .. header)
    end
  end)
end)

test.case("only base/platform.c includes what is not standard C or a library of ours", function()
  local system_headers = " dirent.h dlfcn.h fcntl.h ftw.h poll.h pthread.h semaphore.h spawn.h "
    .. "strings.h unistd.h "
  each_include(function(path, _, header)
    local is_posix = header:find("^sys/") or system_headers:find(" " .. header .. " ", 1, true)
    test.check(not is_posix or path == "base/platform.c", path .. " includes " .. header)
  end)
end)

test.case("only the editor includes the editor, so that it can be left out", function()
  each_include(function(path, _, header)
    test.check(not header:find("^editor/") or path:find("^editor/") or path == "cli/edit.c",
      path .. " includes " .. header)
  end)
end)
