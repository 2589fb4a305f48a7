-- Sprite sheets as Aseprite and TexturePacker export them.
local sheets = {}

-- A white picture of 64 by 8.
sheets.PICTURE = "\0\0\3\0\0\0\0\0\0\0\0\0\64\0\8\0\8\0" .. ("\255"):rep(64 * 8)

local function frame(index, name, duration)
  return { filename = name, frame = { x = index * 4, y = 0, w = 4, h = 8 }, duration = duration }
end

-- The files of art/hero.json, with a frame for each duration. A tag is { name, from, to, ... }.
function sheets.aseprite(durations, tags)
  local frames, listed = {}, {}
  for i, duration in ipairs(durations) do
    frames[i] = frame(i - 1, ("hero %d.aseprite"):format(i - 1), duration)
  end
  for i, tag in ipairs(tags or {}) do
    listed[i] = { name = tag[1], from = tag[2], to = tag[3], direction = tag[4],
      ["repeat"] = tag[5] }
  end
  return { ["art/hero.tga"] = sheets.PICTURE,
    ["art/hero.json"] = { frames = frames,
      meta = { image = "hero.tga", frameTags = tags and listed } } }
end

function sheets.packed(names, animations)
  local frames = {}
  for i, name in ipairs(names) do frames[i] = frame(i - 1, name) end
  return { ["art/hero.tga"] = sheets.PICTURE,
    ["art/hero.json"] = { frames = frames, animations = animations,
      meta = { image = "hero.tga" } } }
end

return sheets
