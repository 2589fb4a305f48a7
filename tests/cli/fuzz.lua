-- A quick pass of each fuzz target: its seeds, its kept findings and some seeded mutations.
local test = require "support.test"
local weft = require "support.weft"

local PASSES = {
  { "level", 300 }, { "expression", 400 }, { "tiled", 400 }, { "font", 1000 }, { "logo", 400 },
  { "replay", 300 }, { "table", 2000 }, { "save", 100 }, { "translation", 1000 },
  { "markup", 300 },
  { "sheet", 300 }, { "model", 1000 },
}

for _, pass in ipairs(PASSES) do
  local target, mutations = pass[1], pass[2]
  test.case(target, function()
    local driver = weft.binary:match("^(.*)/") .. "/fuzz_seeded"
    local output = weft.execute({ driver, target, tostring(mutations) }):exits(0).stdout
    -- A pass in which nearly all is refused, or nothing is, would prove little.
    local accepted = tonumber(output:match("accepted (%d+) of %d+ mutations"))
    test.check(accepted > mutations / 10 and accepted < mutations, output)
  end)
end
