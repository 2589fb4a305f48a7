-- Reads a turtle program into a tree. A fault is raised as a weft.TurtleProblem.
local words = require "weft.turtle.words"

local MOST_BYTES, MOST_NESTING = 65536, 100
local KEYWORDS = {
  to = true, ["end"] = true, ["repeat"] = true, ["if"] = true, ifelse = true, stop = true,
  output = true, make = true, pen = true, repcount = true,
}
local PRECEDENCE = {
  ["<"] = 1, [">"] = 1, ["<="] = 1, [">="] = 1, ["="] = 1, ["<>"] = 1,
  ["+"] = 2, ["-"] = 2, ["*"] = 3, ["/"] = 3, ["%"] = 3,
}
local NAME = "[%a_][%w_]*"
local PATTERNS = {
  { "number", "^%.?%d[%w_.]*" }, { "word", "^" .. NAME }, { "variable", "^:" .. NAME },
  { "name", '^"' .. NAME }, { "sign", "^[<>]=" }, { "sign", "^<>" },
  { "sign", "^[-+*/%%<>=()%[%]]" },
}

---@class weft.TurtleProblem
---@field line integer
---@field column integer
---@field cause string

---A token. The parser makes it a node of the tree by adding to it.
---@class weft.TurtleNode
---@field kind string
---@field text string In lower case.
---@field line integer
---@field column integer
---@field [string] any

---@param at { line: integer, column: integer }
---@param cause string
---@param ... any
local function fail(at, cause, ...)
  error({ line = at.line, column = at.column, cause = cause:format(...) })
end

---@param source string
---@return weft.TurtleNode[]
local function scan(source)
  local tokens, at, line, line_start = {}, 1, 1, 1
  while true do
    at = source:match("^[ \t\r]*()", at)
    local token = { line = line, column = at - line_start + 1, kind = "finish", text = "" }
    local first = source:sub(at, at)
    if first == "\n" then
      at, line, line_start = at + 1, line + 1, at + 1
    elseif first == ";" then
      at = source:match("^[^\n]*()", at)
    else
      tokens[#tokens + 1] = token
      if first == "" then return tokens end
      for _, pattern in ipairs(PATTERNS) do
        local text = source:match(pattern[2], at)
        if text then
          token.kind, token.text = pattern[1], text:lower()
          break
        end
      end
      if token.kind == "finish" then
        local character = source:match("^" .. utf8.charpattern, at)
        local printable = character and utf8.len(character) and not character:find("%c")
        fail(token, "%s means nothing here", printable and '"' .. character .. '"' or "this byte")
      end
      -- As in any Logo, `setxy 10 -5` has two inputs, and `10 - 5` and `10-5` are one.
      token.negates = at > 1 and source:find("^%s%-%S", at - 1) ~= nil
      at = at + #token.text
    end
  end
end

---@class weft.TurtleParser
---@field tokens weft.TurtleNode[]
---@field at integer
---@field nesting integer
---@field procedures table<string, { parameters: string[], body: weft.TurtleNode[] }>
---@field inside? boolean It is in a procedure.
local Parser = {}
Parser.__index = Parser

---@param token weft.TurtleNode
---@return string
local function shown(token)
  return token.kind == "finish" and "the end of the program" or '"' .. token.text .. '"'
end

---@return weft.TurtleNode
function Parser:peek() return self.tokens[self.at] end

---@return weft.TurtleNode
function Parser:take()
  local token = self.tokens[self.at]
  if token.kind ~= "finish" then self.at = self.at + 1 end
  return token
end

---@param token weft.TurtleNode
function Parser:descend(token)
  self.nesting = self.nesting + 1
  if self.nesting > MOST_NESTING then
    fail(token, "this is nested past the limit of %d deep", MOST_NESTING)
  end
end

---Finds every procedure's inputs first, so that one can be called above its definition.
function Parser:declare_procedures()
  for index, token in ipairs(self.tokens) do
    if token.text == "to" then
      local name, parameters, seen = self.tokens[index + 1], {}, {}
      if name.kind ~= "word" then fail(name, '"to" needs a name, not %s', shown(name)) end
      if words[name.text] or KEYWORDS[name.text] or self.procedures[name.text] then
        fail(name, "%s already has a meaning", shown(name))
      end
      while self.tokens[index + 2 + #parameters].kind == "variable" do
        local parameter = self.tokens[index + 2 + #parameters]
        if seen[parameter.text] then fail(parameter, "%s is named twice", shown(parameter)) end
        seen[parameter.text], parameters[#parameters + 1] = true, parameter.text:sub(2)
      end
      self.procedures[name.text] = { parameters = parameters, body = {} }
    end
  end
end

---@param node weft.TurtleNode A word, which becomes a call.
---@return weft.TurtleNode
function Parser:call(node)
  node.word, node.procedure = words[node.text], self.procedures[node.text]
  if not node.word and not node.procedure then fail(node, "unknown word %s", shown(node)) end
  node.kind, node.inputs, node.nesting = node.word and "word" or "call", {}, self.nesting - 1
  for i = 1, node.word and node.word.inputs or #node.procedure.parameters do
    node.inputs[i] = self:expression(node)
  end
  return node
end

---@param owner weft.TurtleNode What needs the number.
---@return weft.TurtleNode
function Parser:operand(owner)
  local node = self:take()
  local word = words[node.text]
  self:descend(node)
  if node.kind == "number" then
    node.value = node.text:find("^[%d.]+$") and tonumber(node.text)
    if not node.value then fail(node, "%s is not a number", shown(node)) end
    node.value = node.value + 0.0
  elseif node.kind == "variable" then
    node.name = node.text:sub(2)
  elseif node.text == "-" then
    node.kind, node.operand = "negate", self:operand(node)
  elseif node.text == "(" then
    local open = node
    node = self:expression(open)
    if self:take().text ~= ")" then fail(open, 'this "(" has no ")"') end
  elseif node.text == "repcount" then
    node.kind = "repcount"
  elseif node.kind == "word" and not KEYWORDS[node.text] and (not word or word.gives) then
    self:call(node).needed = true
  else
    fail(node, "%s needs a number, not %s", shown(owner), shown(node))
  end
  self.nesting = self.nesting - 1
  return node
end

---Operators in a row make a flat list, so that a long sum is not a deep tree.
---@param owner weft.TurtleNode
---@param level? integer
---@return weft.TurtleNode
function Parser:expression(owner, level)
  level = level or 1
  if level > PRECEDENCE["*"] then return self:operand(owner) end
  local first, rest = self:expression(owner, level + 1), {}
  while PRECEDENCE[self:peek().text] == level and not self:peek().negates do
    local operator = self:take()
    operator.operand = self:expression(operator, level + 1)
    rest[#rest + 1] = operator
  end
  if not rest[1] then return first end
  return { kind = "chain", text = "", line = first.line, column = first.column, first = first,
    rest = rest }
end

---@param opener weft.TurtleNode
---@param closer string
---@return weft.TurtleNode[]
function Parser:statements(opener, closer)
  local list = {}
  self:descend(opener)
  while self:peek().text ~= closer do
    if self:peek().kind == "finish" or self:peek().text == "end" and self.inside then
      fail(opener, 'this %s has no "%s"', shown(opener), closer)
    end
    list[#list + 1] = self:statement()
  end
  self:take()
  self.nesting = self.nesting - 1
  return list
end

---@param owner weft.TurtleNode
---@return weft.TurtleNode[]
function Parser:block(owner)
  local open = self:take()
  if open.text ~= "[" then fail(open, '%s needs "[", not %s', shown(owner), shown(open)) end
  return self:statements(open, "]")
end

---@param node weft.TurtleNode
function Parser:define(node)
  if self.nesting > 1 then fail(node, '"to" cannot be inside brackets or another "to"') end
  local procedure = self.procedures[self:take().text]
  self.at, self.inside = self.at + #procedure.parameters, true
  procedure.body = self:statements(node, "end")
  self.inside = false
end

---@return weft.TurtleNode? # nil for a definition.
function Parser:statement()
  local node = self:take()
  local text = node.text
  if text == "to" then return self:define(node) end
  if text == "repeat" then
    node.kind, node.count, node.body = "loop", self:expression(node), self:block(node)
  elseif text == "if" or text == "ifelse" then
    node.kind, node.condition, node.body = "choose", self:expression(node), self:block(node)
    node.otherwise = (text == "ifelse" or self:peek().text == "[") and self:block(node) or {}
  elseif text == "stop" or text == "output" then
    if text == "output" and not self.inside then fail(node, '"output" belongs in a procedure') end
    node.kind, node.result = "leave", text == "output" and self:expression(node)
  elseif text == "make" then
    local name = self:take()
    if name.kind ~= "name" then fail(name, '"make" needs a name after a quote, as in "size') end
    node.kind, node.name, node.operand = "make", name.text:sub(2), self:expression(node)
  elseif text == "pen" then
    local way = self:take()
    node.text = "pen" .. way.text
    if way.text ~= "up" and way.text ~= "down" then
      fail(way, '"pen" needs "up" or "down", not %s', shown(way))
    end
    self:call(node)
  elseif node.kind == "word" and not KEYWORDS[text] and not (words[text] or {}).gives then
    self:call(node)
  else
    fail(node, "expected a command, not %s%s", shown(node),
      node.negates and "; to subtract, put a space after it" or "")
  end
  return node
end

---@param source string
---@return weft.TurtleNode[]
return function(source)
  local start = { kind = "start", text = "", line = 1, column = 1 }
  if #source > MOST_BYTES then
    fail(start, "the program is past the limit of %d bytes", MOST_BYTES)
  end
  local parser = setmetatable(
    { tokens = scan(source), at = 1, nesting = 0, procedures = {} }, Parser)
  parser:declare_procedures()
  return parser:statements(start, "")
end
