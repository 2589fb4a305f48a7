-- Running the program where it can reach neither the user's display nor their sound card.
local weft = require "support.weft"

local desktop = {}

-- `variables` are NAME=VALUE, and `words` the command.
local function call(folder, variables, words)
  local nowhere = "unix:path=" .. folder .. "/none"
  local all = {
    "env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "SDL_VIDEODRIVER",
    "XDG_RUNTIME_DIR=" .. folder, "DBUS_SESSION_BUS_ADDRESS=" .. nowhere,
    "DBUS_SYSTEM_BUS_ADDRESS=" .. nowhere, "SDL_AUDIODRIVER=dummy",
    -- OpenGL is slow to start, and its drivers leak.
    "SDL_RENDER_DRIVER=software", table.unpack(variables),
  }
  return weft.execute(table.move(words, 1, #words, #all + 1, all), folder)
end

-- `weft run` on a game's folder. With no `variables`, it gets SDL's dummy display.
function desktop.run(folder, flags, variables)
  local words = { weft.binary, "run", "." }
  for flag in flags:gmatch("%S+") do words[#words + 1] = flag end
  return call(folder, variables or { "SDL_VIDEODRIVER=dummy" }, words)
end

-- Runs a shell script, in which $0 is `weft`, on an X server of its own that is 640 by 480.
-- `depth` is its bits a pixel, 24 unless given.
function desktop.on_x_server(folder, script, depth)
  local server = ("-screen 0 640x480x%d -noreset"):format(depth or 24)
  return call(folder, {}, { "xvfb-run", "-a", "-s", server, "sh", "-c", script, weft.binary })
end

return desktop
