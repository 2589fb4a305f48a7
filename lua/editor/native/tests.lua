---@meta
-- `weft test` on the game's saved files, in another process.

---@class editor.TestJob
---Gives what it has printed so far, and once it has ended what `--json` wrote.
---@field poll fun(self: editor.TestJob): string, string?
---@field stop fun(self: editor.TestJob)

---@class editor.native.tests
---@field own_program string
---@field start fun(program: string): editor.TestJob?, string?
local tests = {}

return tests
