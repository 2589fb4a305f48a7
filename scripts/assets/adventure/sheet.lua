-- Packs animations into a PNG file, with a JSON file in the form that Aseprite exports.
local ink, picture = require "adventure.ink", require "lib.picture"

local COLUMNS = 8
local FRAME = '    { "filename": "%s", "frame": { "x": %d, "y": %d, "w": %d, "h": %d }, '
  .. '"rotated": false, "trimmed": false,\n'
  .. '      "spriteSourceSize": { "x": 0, "y": 0, "w": %d, "h": %d }, '
  .. '"sourceSize": { "w": %d, "h": %d }, "duration": %d }'
local TAG = '      { "name": "%s", "from": %d, "to": %d, "direction": "forward" }'

-- Adds both files to `assets`. A tag is { name, frame, ..., ms = how long each frame shows }.
return function(assets, name, tags)
  local arts, frames, spans = {}, {}, {}
  for _, tag in ipairs(tags) do
    spans[#spans + 1] = TAG:format(tag[1], #arts, #arts + #tag - 2)
    for index = 2, #tag do
      local width, height = tag[index].width, tag[index].height
      frames[#frames + 1] = FRAME:format(#tag == 2 and tag[1] or tag[1] .. "_" .. index - 2,
        #arts % COLUMNS * width, #arts // COLUMNS * height, width, height, width, height,
        width, height, tag.ms or 200)
      arts[#arts + 1] = tag[index]
    end
  end
  local sheet = picture.sheet(arts, math.min(COLUMNS, #arts))
  assets["pictures/" .. name .. ".png"] = sheet
  assets["pictures/" .. name .. ".json"] = ink.text {
    '{ "frames": [', table.concat(frames, ",\n") .. " ],",
    ('  "meta": { "app": "Weft", "image": "%s.png", "format": "RGBA8888", '
      .. '"size": { "w": %d, "h": %d }, "scale": "1",'):format(name, sheet.width, sheet.height),
    '    "frameTags": [', table.concat(spans, ",\n") .. " ] } }",
  }
  return assets
end
