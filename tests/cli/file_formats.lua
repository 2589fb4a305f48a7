-- A file of a format that is not read, or one given in the wrong place, is named as what it is.
local graph = require "support.graph"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local USERS = {
  image = function(file) return { components = { sprite = { image = file } } } end,
  font = function(file) return { components = { label = { font = file, text = "a" } } } end,
  map = function(file) return { components = { tilemap = { file = file } } } end,
  sound = function(file)
    return { scripts = { graph.script("n", { n = graph.node("play_sound", { file = file }) }) } }
  end,
}

local function named(use, file, bytes, ...)
  local result = weft.check(weft.game(graph.level { USERS[use](file) }, { [file] = bytes }))
  result:fails(('"%s" is '):format(file), ...)
  test.lacks(result.stderr, "damaged")
  test.lacks(result.stderr, "truncated")
end

local function bmp(header, bits, compression)
  return "BM" .. string.pack("<I4I4I4I4i4i4I2I2I4", 200, 0, 22 + header, header, 1, 1, 1, bits,
    compression) .. ("\0"):rep(166)
end

local function jpeg(marker, bits)
  return "\255\216\255\224\0\4JF\255" .. string.pack(">BI2BI2I2", marker, 11, bits, 1, 1)
    .. "\1\1\17\0"
end

local PNG = system.read(system.top .. "/games/door/pictures/floor.png")
local WORLD = '{"maps": [{"fileName": "a.tmx", "x": 0, "y": 0}], "type": "world"}'

test.case("formats: an image that is not read is named, with what to do", function()
  for name, bytes in pairs {
    ["RLE-compressed BMP"] = bmp(40, 8, 1), ["rare kind of BMP"] = bmp(64, 8, 0),
    ["arithmetic-coded JPEG"] = jpeg(0xC9, 8), ["12-bit JPEG"] = jpeg(0xC1, 12),
    WebP = "RIFF\4\0\0\0WEBPVP8L", TIFF = "II*\0\8\0\0\0", PSD = "8BPS\0\1",
    SVG = '\239\187\191<?xml version="1.0"?>\n<svg/>',
    Aseprite = "\128\0\0\0\224\165\1\0\8\0\8\0\32\0",
  } do
    named("image", "a.png", bytes, name, "Weft does not read", "PNG")
  end
end)

test.case("formats: so is a sound, a font and a map", function()
  named("sound", "a.mid", "MThd\0\0\0\6", "a MIDI file", "convert it")
  named("sound", "a.m4a", "\0\0\0\28ftypM4A ", "an M4A sound")
  named("sound", "a.mp3", "ID3\4\0\0\0\0\0\2xx\255\241\80\128", "an AAC sound")
  named("font", "a.woff2", "wOF2\0\1\0\0", "a WOFF2 web font", ".ttf")
  named("font", "a.json", '{"chars": [{"id": 65, "xadvance": 8}]}', "a BMFont in JSON")
  named("map", "a.world", WORLD, "a Tiled world", "each of its maps")
  named("map", "a.ldtk", '{"__header__": {"app": "LDtk"}}', "an LDtk project")
  weft.call({ "render", "a.world", "-o", "a.png" }, weft.game { ["a.world"] = WORLD })
    :fails("a Tiled world")
end)

test.case("formats: a file in the wrong place is named in each", function()
  for use, files in pairs {
    image = { "s16le.wav", "loop.ogg" }, font = { "u8.flac" }, map = { "48000.mp3" },
  } do
    for _, file in ipairs(files) do
      named(use, file, system.read(system.tests .. "/sounds/" .. file), "sound, not a")
    end
  end
  for use in pairs(USERS) do
    if use ~= "image" then named(use, "a.png", PNG, "a PNG image, not a") end
    named(use, "a.tga", "version https://git-lfs.github.com/spec/v1\nsize 9\n", "git lfs pull")
  end
  named("image", "a.tmx", '<map width="1"><tileset/></map>', "a Tiled map, not an image")
  named("font", "a.tsx", "<tileset/>", "a Tiled tileset, not a font")
  named("map", "a.tsx", "<tileset/>", "a Tiled tileset, not a map", "a map that uses it")
  named("map", "a.fnt", "info size=8\ncommon lineHeight=8\n", "a BMFont, not")
end)
