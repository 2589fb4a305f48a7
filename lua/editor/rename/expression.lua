-- The names in an expression. It need not be a valid one.

---@class editor.Word
---@field name string
---@field piece integer Its index among the pieces.
---@field role "name"|"member"|"entity" The last is the text in `find("...")`.
---@field base? editor.Word What a member is of, if that is a word.

local expression = {}

---@param text string
---@param at integer
---@return string
local function piece_at(text, at)
  local quote = text:match("^[\"']", at)
  if not quote then
    return text:match("^[%a_][%w_]*", at) or text:match("^%d[%w_.]*", at) or text:sub(at, at)
  end
  local last = at + 1
  while last < #text and text:sub(last, last) ~= quote do
    last = last + (text:sub(last, last) == "\\" and 2 or 1)
  end
  return text:sub(at, last)
end

---@param text string
---@return string[] pieces # Together, they are the text.
---@return editor.Word[]
function expression.scan(text)
  local pieces, words, at = {}, {}, 1
  local before, before_that, last_word = "", "", nil
  while at <= #text do
    local piece, word = piece_at(text, at), nil
    pieces[#pieces + 1], at = piece, at + #piece
    if piece:find("^[%a_]") and before == "." then
      local follows_find = before_that == ")" and last_word and last_word.role == "entity"
        and last_word.piece == #pieces - 3
      word = { name = piece, role = "member",
        base = (follows_find or before_that:find("^[%a_]")) and last_word or nil }
    elseif piece:find("^[%a_]") and not text:find("^%s*%(", at) then
      word = { name = piece, role = "name" }
    elseif piece:find("^[\"']") and before_that .. before == "find(" and text:find("^%s*%)", at)
    then
      word = { name = piece:sub(2, -2):gsub("\\(%p)", "%1"), role = "entity" }
    end
    if word then word.piece, words[#words + 1], last_word = #pieces, word, word end
    if piece:find("%S") then before, before_that = piece, before end
  end
  return pieces, words
end

---@param name string
---@return boolean
function expression.is_word(name) return name:find("^[%a_][%w_]*$") ~= nil end

---How an expression writes a word under a new name.
---@param word editor.Word
---@param name string
---@return string
function expression.spell(word, name)
  local quoted = '"' .. name:gsub('["\\]', "\\%0") .. '"'
  if word.role == "entity" then return quoted end
  return expression.is_word(name) and name or "find(" .. quoted .. ")"
end

return expression
