---@meta
-- What `weft graph` draws. src/tools/diagram/diagram.h says more.

---@class editor.Rectangle
---@field x number
---@field y number
---@field width number
---@field height number

---@class editor.DescribedBox: editor.Rectangle
---@field item table The node.
---@field short_id string
---@field store? string
---@field type string
---@field target? string
---@field kind "plain"|"root"|"dead"|"unknown"
---@field pinned boolean It has an `at`, which `x` and `y` are.
---@field details { name: string?, value: string, computed: boolean }[]

---@class editor.DescribedFiber
---@field item table The fiber.
---@field from_index integer Among the boxes, as is `to_index`.
---@field to_index integer
---@field kind "always"|"true"|"false"|"output"
---@field looping boolean
---@field enters_input boolean

---@class editor.native.diagram
---@field arrange fun(boxes: table[], fibers: table[], keeps_pins: boolean): number[] x, y, x, y...
---@field colors table<string, integer> Of text, and of each kind of fiber.
---@field box_colors table<string, { body: integer, header: integer, border: integer }> By kind.
local diagram = {}

return diagram
