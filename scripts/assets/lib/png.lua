-- Encodes 8-bit RGBA pixels as a PNG file. Plain Lua has no zlib, so this deflates by itself.
local png = {}

local WINDOW, SHORTEST, LONGEST = 32768, 4, 258

local function bit_writer()
  local bytes, pending, count = {}, 0, 0
  local writer = {}
  function writer.put(value, width)
    pending, count = pending | value << count, count + width
    while count >= 8 do
      bytes[#bytes + 1] = string.char(pending & 255)
      pending, count = pending >> 8, count - 8
    end
  end
  -- Huffman codes go highest bit first, unlike all else in the stream.
  function writer.code(value, width)
    for bit = width - 1, 0, -1 do writer.put(value >> bit & 1, 1) end
  end
  function writer.finish()
    writer.put(0, 7)
    return table.concat(bytes)
  end
  return writer
end

-- The fixed Huffman code of RFC 1951, section 3.2.6.
local function put_symbol(out, symbol)
  if symbol < 144 then return out.code(48 + symbol, 8) end
  if symbol < 256 then return out.code(256 + symbol, 9) end
  if symbol < 280 then return out.code(symbol - 256, 7) end
  return out.code(symbol - 88, 8)
end

-- A length or a distance is a code and extra bits, of which each `group` of codes has one more.
local function split(value, group)
  local extra = 0
  while value >> extra >= 2 * group do extra = extra + 1 end
  return extra * group + (value >> extra), value & (1 << extra) - 1, extra
end

local function put_match(out, length, distance)
  local code, rest, extra = split(length - 3, 4)
  if length == LONGEST then code, rest, extra = 28, 0, 0 end
  put_symbol(out, 257 + code)
  out.put(rest, extra)
  code, rest, extra = split(distance - 1, 2)
  out.code(code, 5)
  out.put(rest, extra)
end

local function match_length(data, from, at)
  if from < 1 or at - from > WINDOW then return 0 end
  local length, most = 0, math.min(LONGEST, #data - at + 1)
  while length < most and data:byte(from + length) == data:byte(at + length) do
    length = length + 1
  end
  return length
end

-- Tries three places for a match: the last like bytes, the pixel to the left and the one above.
local function deflate(data, stride)
  local out, last_seen, at = bit_writer(), {}, 1
  out.put(3, 3) -- The last block, with fixed codes.
  while at <= #data do
    local key, best, distance = data:sub(at, at + 7), 0, 0
    for _, from in ipairs { at - 4, at - stride, last_seen[key] } do
      local length = match_length(data, from, at)
      if length > best then best, distance = length, at - from end
    end
    last_seen[key] = at
    if best >= SHORTEST then put_match(out, best, distance) else put_symbol(out, data:byte(at)) end
    at = at + (best >= SHORTEST and best or 1)
  end
  put_symbol(out, 256)
  return out.finish()
end

local function adler32(data)
  local low, high = 1, 0
  for at = 1, #data do
    low = (low + data:byte(at)) % 65521
    high = (high + low) % 65521
  end
  return high << 16 | low
end

local function crc32(data)
  local crc = 0xffffffff
  for at = 1, #data do
    crc = crc ~ data:byte(at)
    for _ = 1, 8 do crc = crc >> 1 ~ (crc & 1) * 0xedb88320 end
  end
  return crc ~ 0xffffffff
end

local function chunk(kind, data)
  return string.pack(">I4", #data) .. kind .. data .. string.pack(">I4", crc32(kind .. data))
end

-- `pixels` holds 0xrrggbbaa integers, row after row. Gives the file's bytes.
function png.encode(width, height, pixels)
  local parts = {}
  for index = 1, width * height do
    if (index - 1) % width == 0 then parts[#parts + 1] = "\0" end -- The row's filter: none.
    parts[#parts + 1] = string.pack(">I4", pixels[index])
  end
  local rows = table.concat(parts)
  local stream = "\x78\x01" .. deflate(rows, 4 * width + 1) .. string.pack(">I4", adler32(rows))
  return "\x89PNG\r\n\x1a\n"
    .. chunk("IHDR", string.pack(">I4I4BBBBB", width, height, 8, 6, 0, 0, 0))
    .. chunk("IDAT", stream)
    .. chunk("IEND", "")
end

return png
