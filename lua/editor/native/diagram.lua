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

---@alias editor.RoutePort { x: number, y: number, side: "top"|"right"|"bottom"|"left" }

---As wf_route_desc. Its items are the choices, each a pair of ports.
---@class editor.RouteRequest
---@field [integer] editor.RoutePort[]
---@field last_resort editor.RoutePort[]
---@field may_go_round? boolean
---@field least_x? number
---@field most_x? number
---@field lane? integer

---@class editor.Route
---@field points number[] x, y, x, y... It ends where its arrow begins.
---@field heading_x number Of the arrow, as is `heading_y`.
---@field heading_y number
---@field label_x number
---@field label_y number

---@class editor.native.diagram
---@field route fun(request: editor.RouteRequest, find_obstacles?: fun(x: number, y: number, w: number, h: number): editor.Rectangle?): editor.Route
---@field arrow_length integer
---@field arrange fun(boxes: table[], fibers: table[], keeps_pins: boolean): number[] x, y, x, y...
---@field colors table<string, integer> Of text, and of each kind of fiber.
---@field box_colors table<string, { body: integer, header: integer, border: integer }> By kind.
local diagram = {}

return diagram
