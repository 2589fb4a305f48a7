-- The functions of expressions that work on text. They count in characters, as `length` does.

---@type table
local runtime = ...
local text = {}
runtime.text = text

local find, gmatch, gsub, sub = string.find, string.gmatch, string.gsub, string.sub
local char, codepoint, valid = utf8.char, utf8.codepoint, utf8.len
local error, select, tonumber, length = error, select, tonumber, runtime.length
local CHARACTER = "[^\x80-\xBF][\x80-\xBF]*"

---@param whole string
---@param characters integer
---@return integer # The byte that follows that many characters.
local function byte_after(whole, characters)
  if not find(whole, "[\x80-\xBF]") then return characters + 1 end
  for at in gmatch(whole, "()" .. CHARACTER) do
    if characters == 0 then return at --[[@as integer]] end
    characters = characters - 1
  end
  return #whole + 1
end

---@param whole string
---@param piece string
---@return integer
function text.index_of(whole, piece)
  local at = find(whole, piece, 1, true)
  return at and length(sub(whole, 1, at - 1)) or -1
end

---@param whole string
---@param first integer
---@param count? integer
---@return string
function text.slice(whole, first, count)
  local after = count and first + count or #whole
  if after <= 0 then return "" end
  return sub(whole, byte_after(whole, first > 0 and first or 0), byte_after(whole, after) - 1)
end

text.join = table.concat

---@param whole string
---@param between string Empty: it gives each character.
---@return string[]
function text.split(whole, between)
  local pieces, from = {}, 1
  if between == "" or whole == "" then
    for character in gmatch(whole, CHARACTER) do pieces[#pieces + 1] = character end
    return pieces
  end
  repeat
    local first, last = find(whole, between, from, true)
    pieces[#pieces + 1] = sub(whole, from, first and first - 1)
    from = (last or 0) + 1
  until not first
  return pieces
end

---@param pattern string
---@param ... string
---@return string
function text.format(pattern, ...)
  local values, count = { ... }, select("#", ...)
  return (gsub(pattern, "{(%d+)}", function(number)
    return values[tonumber(number) + 1] or
      error("format() has no value for {" .. number .. "}: it was given " .. count, 0)
  end))
end

-- Runs of capitals in Latin, Greek, Cyrillic and Armenian: the first, the last, how far on each
-- one's small letter is, and the step from one capital to the next.
local CAPITALS = {
  { 0x41, 0x5A, 32, 1 }, { 0xC0, 0xD6, 32, 1 }, { 0xD8, 0xDE, 32, 1 }, { 0x100, 0x12E, 1, 2 },
  { 0x132, 0x136, 1, 2 }, { 0x139, 0x147, 1, 2 }, { 0x14A, 0x176, 1, 2 }, { 0x178, 0x178, -121, 1 },
  { 0x179, 0x17D, 1, 2 }, { 0x1A0, 0x1A4, 1, 2 }, { 0x1AF, 0x1AF, 1, 1 }, { 0x1CD, 0x1DB, 1, 2 },
  { 0x1F8, 0x21E, 1, 2 }, { 0x386, 0x386, 38, 1 }, { 0x388, 0x38A, 37, 1 }, { 0x38C, 0x38C, 64, 1 },
  { 0x38E, 0x38F, 63, 1 }, { 0x391, 0x3A1, 32, 1 }, { 0x3A3, 0x3AB, 32, 1 },
    { 0x400, 0x40F, 80, 1 },
  { 0x410, 0x42F, 32, 1 }, { 0x460, 0x480, 1, 2 }, { 0x48A, 0x4BE, 1, 2 }, { 0x4C1, 0x4CD, 1, 2 },
  { 0x4D0, 0x52E, 1, 2 }, { 0x531, 0x556, 48, 1 }, { 0x1E00, 0x1E94, 1, 2 },
    { 0x1EA0, 0x1EFE, 1, 2 },
}

---@param unpaired table<string, string> Letters whose other case does not lead back to them.
---@param to_capital boolean
---@return fun(whole: string): string
local function case_changer(unpaired, to_capital)
  ---@param character string
  ---@return string?
  local function change(character)
    if unpaired[character] or not valid(character) then return unpaired[character] end
    local code = codepoint(character)
    for index = 1, #CAPITALS do
      local run = CAPITALS[index]
      local capital = to_capital and code - run[3] or code
      if capital >= run[1] and capital <= run[2] and (capital - run[1]) % run[4] == 0 then
        return char(to_capital and capital or capital + run[3])
      end
    end
  end
  return function(whole) return (gsub(whole, "[%a\xC2-\xE1][\x80-\xBF]*", change)) end
end

text.upper = case_changer({ ["ß"] = "SS", ["ς"] = "Σ", ["ı"] = "I" }, true)
text.lower = case_changer({ ["İ"] = "i", ["ẞ"] = "ß" }, false)
