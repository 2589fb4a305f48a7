-- The six places of the game.
local tilemap, tileset = require "adventure.tilemap", require "adventure.tileset"
local box, oval, trail, everywhere = tilemap.box, tilemap.oval, tilemap.trail, tilemap.everywhere

local MEADOW = { "daisies", "daisies", "poppies", "buttercups", "bluebells", "pebbles" }
local WOODLAND = { "fern", "fern", "bluebells", "daisies", "pebbles" }
local STONES = { "cobbles", "grit", "grit" }
local HOUSE = box(0, 0, 7, 4)

local function village()
  local map = tilemap.new(40, 26, "grass")
  map:paint("moss", oval(4, 4, 5, 3), oval(35, 5, 5, 3), oval(17, 2, 6, 2), oval(30, 13, 3, 1.6))
  map:paint("path", oval(20, 11, 3.8, 2.7), trail(2, { 20, 10.5, 40, 10.5 }), box(20, 7, 3, 3),
    trail(2, { 20, 10.5, 11.5, 10.5, 8.5, 13.5, 7.5, 19 }), box(11, 8, 1, 2), box(31, 8, 1, 2),
    box(21, 12, 2, 6))
  map:paint("sand", box(0, 19, 40, 7), oval(22, 19, 11, 3.4), oval(34, 19, 7, 4.4),
    box(0, 15, 3, 4))
    :clear("sand", oval(6.5, 18, 4.2, 3.6))
  map:paint("sea", box(0, 21, 40, 5), box(0, 14, 2, 8), oval(15, 21, 3.4, 2.4), box(38, 20, 2, 1))
    :clear("sea", oval(6.5, 19, 5.2, 4.4), oval(29.5, 19, 4, 3.4)):paint("sea", box(34, 20, 6, 1))
  map:paint("deep", box(13, 24, 14, 2), box(0, 25, 40, 1), oval(16, 24, 3, 1.5), box(37, 23, 3, 2))
  for _, terrain in ipairs { "planks", "crossing" } do
    map:paint(terrain, box(21, 19, 2, 5), box(21, 22, 4, 2))
  end
  map:paint("forest", box(0, 0, 40, 2), box(0, 0, 2, 14), oval(1, 1, 5, 4), oval(39, 1, 5, 4),
    box(38, 0, 2, 9), box(38, 13, 2, 7), oval(36, 14.5, 3.6, 1.6), oval(1, 12, 2.6, 2),
    box(33, 15, 2, 3), box(18, 2, 7, 1)):close_nooks("forest")
  map:stamp("red_house", 9, 4, HOUSE):stamp("thatched_house", 29, 4, HOUSE)
    :stamp("shop", 18, 3, function(x, y) return HOUSE(x, y) and not (x == 3 and y == 3) end)
  map:blocks("cabbages", { 14, 5, 15, 5, 16, 5, 14, 6, 15, 6, 16, 6 })
    :blocks("fence", { 14, 7, 15, 7, 16, 7, 26, 13, 27, 13, 28, 13, 29, 13 })
    :blocks("barrel", { 25, 6, 24, 18 }):blocks("crate", { 25, 5, 25, 18 })
    :blocks("rock", { 33, 20, 36, 22, 3, 21, 13, 23, 30, 24 })
  map:strew("path", 0.35, STONES):strew("grass", 0.2, MEADOW):strew("moss", 0.2, WOODLAND)
    :strew("sand", 0.14, { "starfish", "seashell", "pebbles" })
  map:exit("shop", "village", 21, 6, 1, 1):exit("forest", "village", 39, 9, 1, 4)
    :point("spot", "from_shop", 21, 8):point("spot", "from_forest", 37, 10.5)
    :point("spot", "start", 8.5, 19):point("spot", "cat_home", 17, 13)
  map:point("lighthouse", "lighthouse", 5, 19):point("keeper", "keeper", 6.5, 20.5)
    :point("child", "child", 16, 13):point("fisher", "fisher", 24, 22.3)
    :point("sign", "village_sign", 35, 9,
      "words", "Emberwick. East: the forest. Please do not feed the slimes.")
    :point("chest", "beach_chest", 37, 18, "item", "shell")
  return map:points("well", { 19.5, 11.5 }):points("stall", { 27, 8.5 })
    :points("boat", { 18.8, 23, 27, 24 }):points("lamp_post", { 14.4, 9.2, 23.6, 15, 33.5, 12.3 })
    :points("tree", { 6.5, 7, 4, 10, 13, 15, 27, 3.5, 36, 5.5, 31, 14.6, 16, 3 })
    :points("pine", { 3, 6.5, 7.5, 3.2, 37, 8, 34, 3.6 })
    :points("pot", { 8, 7, 17, 6, 34, 7, 26, 18 })
    :points("bush", { 34, 18, 34, 19, 6, 11, 7, 10, 25, 14, 11, 17, 18, 15 })
end

local function shop()
  local map = tilemap.new(20, 12, "boards")
  local floor, doorway = box(2, 3, 16, 8), box(9, 11, 2, 1)
  map:stamp("room", 0, 0, function(x, y) return not (floor(x, y) or doorway(x, y)) end)
  map:stamp("rug", 7, 7):stamp("doorway", 9, 11):blocks("counter", { 5, 5 })
    :blocks("shelves", { 2, 2, 7, 2, 14, 2 }):blocks("more_shelves", { 4, 2, 11, 2, 16, 2 })
    :blocks("window", { 9, 1, 10, 1 })
  map:blocks("barrel", { 5, 4, 14, 4, 2, 10, 2, 9, 3, 10, 17, 7 })
    :blocks("crate", { 17, 10, 16, 10, 17, 9, 2, 6 })
  return map:exit("village", "shop", 9, 11, 2, 1):point("spot", "from_village", 9.5, 9)
    :point("trader", "trader", 9.5, 4)
end

local function forest()
  local map = tilemap.new(48, 30, "grass")
  local road = { -1, 15.5, 7, 15.5, 11, 18.5, 16, 18.5, 19, 15.5, 29, 15.5, 33, 17.5, 38, 16.5,
    42, 12, 42, 9 }
  local north = { 12, 18, 13.5, 12, 11.5, 8, 14.5, 4, 14.5, -1 }
  map:paint("forest", everywhere):clear("forest", trail(4.4, road), trail(4, north),
    oval(12, 17, 7.5, 5), oval(8, 7, 5.6, 3.6), oval(9, 25, 6, 2.8), trail(3.4, { 13, 20, 12, 25 }),
    oval(23, 15, 5, 6), oval(34, 18, 8, 4.6), oval(41, 11, 5.4, 4), oval(30, 6, 4, 3.4),
    trail(3.4, { 30, 15, 31, 7 }), trail(3.2, { 33, 21, 32, 25.5, 38, 26.5, 43, 25 }),
    oval(43, 25, 2.8, 2.4), box(35, 0, 13, 9)):paint("forest", box(46, 9, 2, 5))
  local stream = trail(2.8, { 21, -1, 22, 6, 23.6, 10, 23, 13, 23, 19, 21.5, 23, 23, 30 })
  map:paint("stream", stream):clear("forest", stream):paint("crossing", box(21, 15, 6, 2))
  map:paint("cliff", box(35, 0, 13, 7), box(38, 0, 10, 9)):cap("cliff")
    :clear("cliff", box(42, 7, 1, 2)):paint("forest", box(34, 0, 14, 2), box(34, 0, 1, 7))
    :close_nooks("forest")
  map:paint("moss", oval(7, 6, 4, 2.6), oval(8, 25, 5, 2), oval(30, 6, 3.4, 3),
    oval(36, 21, 4, 1.8),
    oval(42, 25, 4, 2.5), oval(9, 20, 3, 1.6), oval(17, 14, 2.4, 1.6))
  map:paint("path", trail(2, road), trail(2, north))
  map:stamp("bridge", 21, 14)
    :stamp("cave_mouth", 41, 7, function(x) return x ~= 1 end)
    :blocks("stump", { 9, 13, 35, 14, 10, 26 }):blocks("rock", { 19, 19, 39, 9, 27, 12, 45, 12 })
  map:strew("path", 0.35, STONES):strew("grass", 0.22, WOODLAND):strew("moss", 0.3, WOODLAND)
    :strew("cliff_top", 0.2, MEADOW)
    :stamp("lily", 23, 19):stamp("lily", 23, 10):stamp("reeds", 25, 13):stamp("reeds", 25, 18)
  map:exit("village", "forest", 0, 14, 1, 4):exit("glade", "forest", 13, 0, 4, 1)
    :exit("cave", "forest", 42, 7, 1, 1):point("gate", "cave_gate", 42, 8)
    :point("spot", "from_village", 2, 15.5):point("spot", "from_glade", 14.5, 2)
    :point("spot", "from_cave", 42, 9.5)
  map:point("sign", "forest_sign", 15, 16,
      "words", "North: Fenn, who is out. East: the cave, which is shut.")
    :point("chest", "forest_chest", 30, 4, "amount", 12)
    :point("cat", "cat", 44, 25)
  return map:points("slime", { 16, 20, 8, 8, 8, 24, 30, 18, 35, 20, 39, 13 })
    :points("thorn", { 31, 8, 37, 26 }):points("mushroom", { 5, 7, 4, 25, 40, 19 })
    :points("bush", { 6, 18, 7, 19, 16, 14, 17, 14, 6, 9, 9, 5, 11, 23, 12, 23, 13, 23, 20, 12,
      30, 20, 29, 5, 30, 5, 31, 5, 33, 15, 34, 21, 44, 10, 44, 11, 41, 25, 41, 26 })
    :points("tree", { 7, 13.2, 10, 21.4, 18, 12.5, 6, 4.5, 27.5, 13.6, 32, 14, 38, 21.6, 6.5, 23.2,
      3, 13.4, 20, 20.5, 40, 4, 44, 23.2 })
    :points("pine", { 11, 12.6, 17, 4, 28, 4.2, 33, 5, 37, 10, 43, 15.4, 28, 20.6, 14.6, 25.4,
      44, 3.6, 37, 3.2, 3, 8.4 })
    :points("dead_tree", { 45.4, 10, 35, 24.6 })
end

local function glade()
  local map = tilemap.new(22, 14, "grass")
  map:paint("forest", everywhere):clear("forest", oval(10.5, 6.5, 9.4, 5.2), box(9, 10, 4, 4),
    box(5, 2, 6, 4)):close_nooks("forest")
  map:paint("moss", oval(4, 8, 3, 2.4), oval(14, 3, 4, 1.6))
    :paint("stream", oval(15, 6.5, 2.7, 2.2))
    :paint("path", trail(2, { 10.5, 14, 10.5, 9.5, 7.5, 7.5 }), box(7, 6, 1, 2))
  map:stamp("hut", 5, 2, HOUSE):blocks("stump", { 12, 4 }):blocks("cabbages", { 4, 8, 5, 8 })
    :stamp("lily", 15, 7):stamp("lily", 16, 6):stamp("reeds", 13, 8):stamp("reeds", 18, 5)
    :strew("path", 0.4, STONES):strew("grass", 0.4, MEADOW):strew("moss", 0.4, WOODLAND)
  return map:exit("forest", "glade", 9, 13, 4, 1):point("spot", "from_forest", 10.5, 11)
    :point("hermit", "hermit", 10, 7):points("pot", { 4, 5, 10, 5 })
    :points("tree", { 2.6, 6, 14, 3, 17, 11.8 }):points("pine", { 18.5, 4, 6.6, 11.6 })
    :points("lamp_post", { 12.4, 10 })
end

local function cave()
  local map = tilemap.new(40, 24, "cave")
  map:paint("wall", everywhere):clear("wall", oval(7.5, 14, 5.8, 6.4), box(0, 15, 4, 2),
    oval(6, 8, 3.4, 2.6), box(12, 16, 6, 3), oval(24, 17.5, 8.4, 4.4), box(20, 14, 11, 4),
    oval(31, 6.5, 7.4, 3.2), box(26, 7, 6, 3), box(32, 0, 2, 5))
    :close_nooks("wall"):clear("wall", box(28, 10, 1, 4)):cap("wall")
  map:paint("damp", oval(6, 10, 3, 2.4), oval(10, 18, 3.4, 2), oval(24, 18, 4, 2),
    oval(32, 7, 4, 1.8))
    :paint("pool", box(35, 6, 4, 3), box(34, 7, 3, 3))
  map:blocks("stalagmite", { 10, 10, 4, 12, 7, 19, 19, 20, 31, 18, 25, 5 })
    :blocks("pillar", { 27, 12, 29, 12 }):stamp("darkness", 32, 0)
    :strew("cave", 0.12, { "pebbles", "lichen" }):strew("damp", 0.3, { "lichen" })
  map:exit("forest", "cave", 0, 15, 1, 2):exit("lair", "cave", 32, 0, 2, 1)
    :point("spot", "from_forest", 2, 15.5):point("spot", "from_lair", 32.5, 2.5)
  map:point("chest", "cave_chest", 6, 7, "item", "tonic")
    :point("gate", "inner_gate", 28, 13, "sealed", true)
    :point("brazier", "brazier_1", 21, 15):point("brazier", "brazier_2", 24, 20)
    :point("brazier", "brazier_3", 30, 16)
  return map:points("bat", { 5, 10, 10, 13, 10, 18 }):points("slime", { 21, 19, 27, 18 })
    :points("thorn", { 25, 15 }):points("pot", { 26, 9, 35, 4.6 })
    :points("crystal", { 27, 4.8, 30.4, 4.2, 32.4, 9.4, 24.6, 7.4 })
end

local function lair()
  local map = tilemap.new(22, 16, "cave")
  map:paint("wall", everywhere):clear("wall", oval(10.5, 8, 9.9, 6), box(3, 3, 16, 10),
    box(10, 13, 2, 3)):cap("wall")
  map:paint("damp", oval(3, 7, 2.6, 4), oval(18, 9, 2.6, 4), oval(10.5, 3, 5, 1.4))
    :stamp("ring", 8, 5):blocks("pillar", { 5, 5, 16, 5, 5, 9, 16, 9 })
  return map:strew("damp", 0.3, { "lichen", "pebbles" }):exit("cave", "lair", 10, 15, 2, 1)
    :point("spot", "from_cave", 10.5, 13):point("spot", "arena", 10.5, 7.5)
    :point("queen", "queen", 10.5, 4):points("crystal", { 3.4, 3.4, 17.6, 3.4 })
end

local assets = {}
for _, place in ipairs { { "village", village }, { "shop", shop }, { "forest", forest },
  { "glade", glade }, { "cave", cave }, { "lair", lair } } do
  assets["maps/" .. place[1] .. ".tmx"] = place[2]():tmx()
end
assets["pictures/tiles.png"], assets["maps/tiles.tsx"] = tileset.finish()
return assets
