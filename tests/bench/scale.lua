-- What each command costs on a game of ten times the size, as a multiple of its cost on the
-- smaller one. Its cost on an empty game is taken off both.
local json = require "support.json"
local least = require "bench.least"
local sizes = require "bench.sizes"
local system = require "support.system"

local COMMANDS = {
  { name = "load", "run", "level.json", "--headless", "--ticks", "1" },
  { name = "check", "check", "." },
  { name = "compile", "compile", "." },
  { name = "fmt", "fmt", ".", "--check" },
}

local function write_game(build, name, files)
  local folder = build .. "/bench/scale_" .. name
  for path, content in pairs(files) do
    system.write(folder .. "/" .. path,
      type(content) == "table" and json.encode(content) or content)
  end
  assert(system.run(folder, { build .. "/weft", "fmt", "." }, 600).status == 0)
  return folder
end

local function cost(build, rounds, folder, command)
  return least(rounds, folder, { build .. "/bench_cost", build .. "/weft", table.unpack(command) })
end

-- A cost that is lost in the noise of starting a process has no ratio.
local function growth(empty, small, large, name, smallest)
  local base = small[name] - empty[name]
  return base < smallest and "-" or ("x%.1f"):format((large[name] - empty[name]) / base)
end

return function(build, rounds, is_chosen)
  local nothing = write_game(build, "empty", { ["level.json"] = { format = 1 } })
  for _, size in ipairs(sizes) do
    if is_chosen("scale_" .. size.name) then
      local few = write_game(build, size.name, size.make(size.count))
      local many = write_game(build, size.name .. "_x10", size.make(size.count * 10))
      for _, command in ipairs(COMMANDS) do
        local empty, small, large = cost(build, rounds, nothing, command),
          cost(build, rounds, few, command), cost(build, rounds, many, command)
        print(("%8d %-10s %-8s %7.3f s %-6s %5.0f MB %s"):format(size.count * 10, size.name,
          command.name, large.seconds, growth(empty, small, large, "seconds", 0.002),
          large.kilobytes / 1024, growth(empty, small, large, "kilobytes", 500)))
      end
    end
  end
end
