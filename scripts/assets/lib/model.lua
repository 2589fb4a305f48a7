-- Models made of lofted parts, written as 3DS files. x runs to the nose, y to its left, z up.
local model = {}

local Model = {}
Model.__index = Model

function model.new() return setmetatable({ materials = {}, objects = {} }, Model) end

-- `look` has a `color`, and may have `glow` and `transparency`, from 0 to 1.
function Model:material(name, look)
  look.name = name
  self.materials[#self.materials + 1] = look
  return name
end

-- A closed solid through some rings of { x, y, z }, all with as many points. Each ring runs
-- anticlockwise, seen from the next.
function Model:loft(material, rings, is_smooth)
  local vertices, faces, count = {}, {}, #rings[1]
  for _, ring in ipairs(rings) do table.move(ring, 1, count, #vertices + 1, vertices) end
  local function add(a, b, c, groups) faces[#faces + 1] = { a, b, c, groups } end
  for first = 0, #vertices - 2 * count, count do
    for index = 0, count - 1 do
      local a, b = first + index, first + (index + 1) % count
      add(a, b, b + count, is_smooth and 1 or 0)
      add(a, b + count, a + count, is_smooth and 1 or 0)
    end
  end
  local last = #vertices - count
  for index = 1, count - 2 do
    add(0, index + 1, index, 0)
    add(last, last + index, last + index + 1, 0)
  end
  self.objects[#self.objects + 1] = { material = material, vertices = vertices, faces = faces }
end

-- The same, and its mirror image on the other side.
function Model:pair(material, rings, is_smooth)
  local mirrored = {}
  for index, ring in ipairs(rings) do
    local other = {}
    for place, point in ipairs(ring) do other[place] = { point[1], -point[2], point[3] } end
    mirrored[#rings + 1 - index] = other
  end
  self:loft(material, rings, is_smooth)
  self:loft(material, mirrored, is_smooth)
end

-- Rings along x, from the tail. Each section is { x, half its width, half its height }.
function model.tube(sections, y, z)
  local rings = {}
  for index, section in ipairs(sections) do
    rings[index] = {}
    for side = 1, 10 do
      local angle = side / 10 * 2 * math.pi
      rings[index][side] =
        { section[1], y + section[2] * math.cos(angle), z + section[3] * math.sin(angle) }
    end
  end
  return rings
end

local function chunk(id, ...)
  local data = table.concat { ... }
  return ("<I2I4"):pack(id, #data + 6) .. data
end

local function percent(id, share)
  return chunk(id, chunk(0x0030, ("<I2"):pack(math.floor((share or 0) * 100 + 0.5))))
end

local function encode_material(look)
  return chunk(0xAFFF, chunk(0xA000, look.name, "\0"),
    chunk(0xA020, chunk(0x0011, (">I3"):pack(tonumber(look.color:sub(2), 16)))),
    percent(0xA050, look.transparency), percent(0xA084, look.glow))
end

local function counted(items, encode)
  local parts = {}
  for index, item in ipairs(items) do parts[index] = encode(item, index - 1) end
  return ("<I2"):pack(#items) .. table.concat(parts)
end

local function encode_object(object, number)
  local faces = object.faces
  return chunk(0x4000, "part", number, "\0", chunk(0x4100,
    chunk(0x4110, counted(object.vertices, function(v) return ("<fff"):pack(table.unpack(v)) end)),
    chunk(0x4120, counted(faces, function(f) return ("<I2I2I2I2"):pack(f[1], f[2], f[3], 7) end),
      chunk(0x4130, object.material, "\0",
        counted(faces, function(_, index) return ("<I2"):pack(index) end)),
      chunk(0x4150, counted(faces, function(f) return ("<I4"):pack(f[4]) end):sub(3)))))
end

function Model:encode()
  local parts = { chunk(0x3D3E, ("<I4"):pack(3)) }
  for _, look in ipairs(self.materials) do parts[#parts + 1] = encode_material(look) end
  for number, object in ipairs(self.objects) do parts[#parts + 1] =
    encode_object(object, number) end
  return chunk(0x4D4D, chunk(0x0002, ("<I4"):pack(3)), chunk(0x3D3D, table.concat(parts)))
end

return model
