---@meta
-- What the compiler and the level reader make of the documents' names, faults or not.

---An item of a document. It is empty if `root_of` gave nothing for the file.
---@class editor.Place
---@field holder? table None for a document's root.
---@field key? string|integer
---@field value? any

---@class editor.WrittenName
---@field name string
---@field form "value"|"key"|"word"|"member"|"quoted" The last three are parts of a string.
---@field first integer The part's first byte, as `last` is its last.
---@field last integer

---src/editor/mentions.h says more.
---@class editor.ResolvedMention: editor.WrittenName
---@field place editor.Place
---@field means "variable"|"entity"|"template"|"field"|"state"|"link"
---@field declarations editor.Place[]
---@field declares boolean
---@field is_guess boolean
---@field user? editor.Place

---A template, or a child of one.
---@class editor.Blueprint
---@field place editor.Place
---@field name? string Of a template, if the level knows it by that.
---@field is_included boolean It is in a level that this one includes.
---@field base? editor.Place The template that it extends, or is made from.
---@field scripts? editor.Place[] All of a template's: one that it inherits may be replaced.

---@alias editor.RootOf fun(path: string): table?

---`texts` take the place of those files. See `Documents:for_engine`.
---@class editor.native.names
---@field mentions fun(texts: table<string, string>, root_of: editor.RootOf, levels: string[], graphs: string[], endings: string[]): editor.ResolvedMention[]
---@field templates fun(texts: table<string, string>, root_of: editor.RootOf, level: string): editor.Blueprint[] It reads no entity.
---@field in_expression fun(text: string): editor.WrittenName[] It need not be a valid one.
---@field is_word fun(name: string): boolean Whether an expression can have it without quotes.
local names = {}

return names
