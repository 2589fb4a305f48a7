-- A short form of scripts/determinism. scripts/test gives the sanitized Debug build the Release one
-- to compare with.
local determinism = require "support.determinism"
local test = require "support.test"
local weft = require "support.weft"

local where = weft.other_binary and "two builds" or "two processes of one build"
for _, game in ipairs(determinism.games()) do
  test.case(("%s plays alike in %s"):format(game:match("[^/]*$"), where), function()
    determinism.check(game, weft.binary, { weft.other_binary or weft.binary }, 240, 1)
  end)
end
