-- lua5.4 scripts/unicode_tables.lua FOLDER OUTPUT
-- Writes the tables of src/base/unicode/properties.h, from the Unicode database in FOLDER.
local folder, output = ...

---Visits the fields of each line, and of each default that a comment gives.
---@param file string
---@param visit fun(first: integer, last: integer, ...: string)
local function each_range(file, visit)
  for line in io.lines(folder .. "/" .. file) do
    local data = line:gsub("^# @missing:", ""):gsub("#.*", "")
    local first, last, rest = data:match("^%s*(%x+)%.*(%x*)%s*;(.*)")
    if first then
      local fields = {}
      for field in rest:gmatch("[^;%s]+") do fields[#fields + 1] = field end
      visit(tonumber(first, 16), tonumber(last, 16) or tonumber(first, 16), table.unpack(fields))
    end
  end
end

---@param file string
---@param only? string Of a file with many properties, the one to take.
---@return string[] # By character.
local function property(file, only)
  local values = {}
  each_range(file, function(first, last, value)
    if only and value ~= only then return end
    for code = first, last do values[code] = value end
  end)
  return values
end

local direction = property("extracted/DerivedBidiClass.txt")
local breaking = property("LineBreak.txt")
local grapheme = property("auxiliary/GraphemeBreakProperty.txt")
local category = property("extracted/DerivedGeneralCategory.txt")
local width = property("EastAsianWidth.txt")
local pictographic = property("emoji/emoji-data.txt", "Extended_Pictographic")
local ignorable = property("DerivedCoreProperties.txt", "Default_Ignorable_Code_Point")

local DIRECTIONS = { Left_To_Right = "L", Right_To_Left = "R", Arabic_Letter = "AL",
  European_Terminator = "ET" }
-- Rule LB1. Those from AK on came after Unicode 15.0, whose rules line_breaks.c has.
local BREAKS = { AI = "AL", SG = "AL", XX = "AL", SA = "AL", CJ = "NS",
  AK = "AL", AP = "AL", AS = "AL", VF = "CM", VI = "CM", HH = "BA" }
local WIDE = { F = true, W = true, H = true }

---@param code integer
---@return string
local function line_class(code)
  local class = breaking[code]
  if class == "SA" and (category[code] == "Mn" or category[code] == "Mc") then return "CM" end
  if class == "OP" and WIDE[width[code]] then return "WIDE_OP" end
  if class == "ID" and pictographic[code] and category[code] == "Cn" then return "EB" end -- LB30b.
  return BREAKS[class] or class
end

local kinds, numbers, ranges, before = {}, {}, {}, nil
for code = 0, 0x10FFFF do
  local kind = "{WF_BIDI_" .. (DIRECTIONS[direction[code]] or direction[code]) ..
    ", WF_LB_" .. line_class(code) ..
    ", WF_GRAPHEME_" .. (pictographic[code] and "PICTOGRAPHIC" or grapheme[code]:upper()) ..
    (ignorable[code] and ", true}" or ", false}")
  if not numbers[kind] then
    numbers[kind] = #kinds
    kinds[#kinds + 1] = kind
  end
  if kind ~= before then ranges[#ranges + 1] = ("0x%X"):format(code << 8 | numbers[kind]) end
  before = kind
end
assert(#kinds <= 256, "a range has one byte for its kind")

local brackets = {}
local SAME = { [0x232A] = 0x3009 } -- Canonically equivalent.
each_range("BidiBrackets.txt", function(code, _, other, side)
  local closing = side == "o" and tonumber(other, 16) or code
  brackets[#brackets + 1] = ("{0x%X, 0x%X, %s}"):format(code, SAME[closing] or closing, side == "o")
end)

local file = assert(io.open(output, "w"))
assert(file:write(([[
#include "base/unicode/properties.h"

const wf_character_kind wf_character_kinds[] = {
%s};
const uint32_t wf_character_ranges[] = {
%s};
const wf_bracket wf_brackets[] = {
%s};
const int wf_character_range_count = %d, wf_bracket_count = %d;
]]):format(table.concat(kinds, ",\n"), table.concat(ranges, ",\n"), table.concat(brackets, ",\n"),
  #ranges, #brackets)))
assert(file:close())
