---@meta

---@class editor.native.json
---@field null userdata
---@field array_metatable table Marks a table that is an array even when it is empty.
---@field digits_metatable table Marks a number that a double cannot hold.
---@field places table<table, integer> Where each child that is written by name comes among the others.
---@field orders table<table, table<string, integer>> Where each key of a map or a record comes.
---@field keys_in_order fun(object: table): string[] By those places, and then by name.
---@field decode fun(text: string, path: string): table?, string? Needs a "format". Else gives diagnostics.
---@field encode fun(root: table): string, (table|false)[] Canonical text, and what each line is about.
---@field print fun(root: table): string One line, in which every array keeps its order, as `encode`'s do not.
local json = {}

return json
