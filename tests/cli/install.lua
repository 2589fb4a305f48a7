local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

test.case("what is installed makes and tests a game, and has its help", function()
  local prefix = weft.game { [".keep"] = "" }
  local build = weft.binary:match("^(.*)/")
  test.equal(system.run(prefix, { "cmake", "--install", build, "--prefix", prefix }, 60).status, 0)
  system.run(prefix, { "bin/weft", "new", "game" }, 60)
  test.contains(system.run(prefix, { "bin/weft", "test", "game" }, 60).stdout, "2 passed, 0 failed")
  test.contains(system.read(prefix .. "/share/man/man1/weft.1"), "\\fB\\-\\-headless\\fR")
  test.contains(system.read(prefix .. "/share/weft/types/weft.lua"), "function weft.node")
  test.contains(system.read(prefix .. "/share/weft/level.schema.json"), "move_to")
  test.contains(system.read(prefix .. "/share/doc/weft/docs/guide.md"), "door")
  test.contains(system.read(prefix .. "/share/doc/weft/third-party-notices.txt"), "Lua.org")
end)

test.case("bash completes commands, flags and choices", function()
  local script = weft.call("reference --format bash").stdout
  local function completed(line)
    return system.run(system.top, { "bash", "-c", script .. ([[
      COMP_WORDS=(%s); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
      _weft weft "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo -n "${COMPREPLY[*]}"]]):format(line),
    }, 10).stdout
  end
  test.equal(completed "weft ch", "check")
  test.equal(completed "weft run game --he", "--help --headless")
  test.equal(completed "weft new game --from sta", "starter starmaze")
  test.equal(completed "weft run ga", "")
end)
