-- A short form of scripts/determinism. Under the sanitizers, which are a Debug build, the other
-- process is the Release build's if that lies beside it.
local determinism = require "support.determinism"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

for _, game in ipairs(determinism.games()) do
  test.case("determinism: " .. game:match("[^/]*$") .. " plays alike in two processes", function()
    local release = weft.binary:gsub("/build%-sanitize/weft$", "/build/weft")
    local other = system.exists(release) and release or weft.binary
    determinism.check(game, weft.binary, { other }, 240, 1)
  end)
end
