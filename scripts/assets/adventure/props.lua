-- The tall things that Wren can walk behind. Each stands on the middle of its frame's bottom.
local ink, picture = require "adventure.ink", require "lib.picture"
local sheet = require "adventure.sheet"
local lighthouse = require "adventure.lighthouse"
local P, new, art, lined, oval = ink.palette, picture.new, ink.art, ink.lined, ink.oval

local function grounded(thing, radius)
  return ink.stand(oval(new(48, 64), 25, 60, radius, 4, ink.SHADOW), thing, 1)
end

local TRUNK = art [[
  ...uuuuuuuu...
  ...uuuuuuuu...
  ...bubuuuuu...
  ...bbbubbuu...
  ...BbBbbbuu...
  ...BBbBbbuu...
  ...BBbBubuu...
  ...BBbukubu...
  ...BbBbubuu...
  ..BBbBbbbbuu..
  .BBBbBBbubbuu.
  BBb.bBb.ubb.uu]]

local function tree()
  local crown = new(46, 42)
  for _, bunch in ipairs {
    { 8, 27, "egGG" }, { 22, 27, "eegG" }, { 29, 21, "egGG" }, { 1, 21, "gGhh" },
    { 15, 22, "gGhh" }, { 28, 12, "gGGh" }, { 2, 11, "gGhH" }, { 21, 15, "gGhh" },
    { 23, 4, "gGhH" }, { 9, 14, "gGhH" }, { 7, 4, "GhhH" }, { 15, 1, "GhHH" },
    { 15, 8, "GhHH" },
  } do
    crown:draw(ink.leaves(bunch[3]), bunch[1], bunch[2])
  end
  for _, apple in ipairs { { 10, 22 }, { 30, 17 }, { 22, 29 } } do
    crown:draw(art "ir rm", apple[1], apple[2])
  end
  return new(46, 52):draw(lined(TRUNK, P.k), 15, 38):draw(crown:outlined(P.e), 0, 0)
end

local function pine()
  local boughs = new(36, 52)
  for tier = 3, 0, -1 do
    local top, radius = 1 + tier * 9, 7 + tier * 3.3
    boughs:paint(function(x, y)
      local across, down = (x - 17.5) / radius, y - top
      local hem = 15 + tier * 2 - across ^ 2 * 4 - math.abs((x + tier * 2) % 5 - 2)
      local reach = math.min(1, (down + 1) / (11 + tier * 2))
      if down < 0 or down > hem + 2 or math.abs(across) > reach then return nil end
      if down > hem then return tier < 3 and boughs:get(x, y) ~= 0 and P.e end
      local needle = (x + tier * 2) % 5 == 2 and down > hem - 5 and 0.2 or 0
      return ink.along("eggtGh", 0.45 - across * 0.42 + (down - hem + 6) * 0.025 + needle)
    end)
  end
  return new(36, 56):draw(lined(art ".uuuu. .buuu. .Bbbu. .Bbbu. .Bbbu. BBbbuu"), 14, 48)
    :draw(boughs:outlined(P.k), 0, 0)
end

local DEAD_TREE = art [[
  .........C..................
  .........Cb.......C.........
  ....C.....Cb.....Cb.........
  ....Cb....Cb....Cb......C...
  .....Cb...CBb..CBb.....Cb...
  C....Cb....CBbCBb......Cb...
  Cb...CBb...CBBBb......Cb..Cb
  .CCb..CBb...CBbu.....CBbCCb.
  ..bBCCCBb...CBbu....CBbbbu..
  ....bbBBBb..CBbu...CBbu.....
  .......bBBb.CBbu.CCBbu......
  ........bBBCCBbbCBBbu.......
  .........bBBBBbBBbuu........
  ..........CBBBbbbu..........
  ..........CBBbBbu...........
  ..........CBuubbu...........
  ..........CukkBbu...........
  ..........CukkBbu..Cb.......
  ..........CBuCBbuCBb........
  ..........CBBBbbbbu.........
  ..........CBbBbbu...........
  ..........CBbBbbu...........
  .........CBBbBBbuu..........
  .........CBbBBbbbu..........
  .......CCBBbBBbubbuu........
  ......CBb..bBb..ubbuu.......]]

local function well()
  local frame = new(32, 38)
  oval(frame, 16, 31, 13, 6, P.s):box(3, 25, 26, 6, P.s):paint(function(x, y)
    local course = y - math.floor(math.sqrt(math.max(0, 1 - ((x - 15.5) / 13) ^ 2)) * 5)
    if frame:get(x, y) == 0 then return nil end
    return (course % 3 == 0 or (x + course // 3 * 3) % 6 == 0) and P.d or x < 11 and P.S
  end)
  oval(oval(frame, 16, 25, 13, 5.5, P.S), 16, 25, 9.5, 3.4, function(_, down)
    return down < 0 and P.n or P.A
  end)
  return frame:box(4, 11, 2, 15, P.B):box(26, 11, 2, 15, P.b):box(6, 15, 20, 2, P.b)
    :box(14, 15, 4, 2, P.c):box(15, 17, 1, 3, P.c):draw(art "SSSsd CBBbu CBBbu .Bbu.", 13, 20)
    :paint(function(x, y)
      if y < 1 or y > 12 or math.abs(x - 15.5) > 10 + y * 0.4 then return nil end
      local joint = y % 4 == 0 or (x + y // 4 * 3) % 6 == 0 and y % 4 > 1
      return joint and P.m or y == 1 and P.F or P.r
    end):outlined(P.k)
end

local function lamp_post()
  local post = new(10, 32):box(4, 12, 1, 18, P.d):box(5, 12, 1, 18, P.n):draw(art [[
    ....sd....
    ...sddn...
    .ssddddnn.
    sddddnnnnn
    .dyyyyyon.
    .dywwyyon.
    .dywwyyon.
    .dyyyyoon.
    ..dyyoon..
    ..sddnnn..
    ...sdnn...
    ....dn....]], 0, 0)
  return lined(post:draw(art "..sdnn.. ..sdnn.. .ssddnn. ssdddnnn", 1, 28))
end

local CRYSTAL = art [[
  ..........w...........
  .........wLl..........
  ........wLLll.........
  .......wLLLllA........
  .......LwLLlAA........
  .......LLwwlAA........
  .......LLLlAAA........
  .......LwLlAAA.....w..
  .......LwLlAAA....wpV.
  .w.....LwLlAAa...wppV.
  wLl....LLLlAAa..wppVV.
  LwLl...LLLlAAa..ppwVv.
  LLwlA..LwLlAAa.ppwVVv.
  .LLllA.LLllAAa.ppVVv..
  .LLLlAaLLllAAappVVVv..
  ..LLlAalLllAaappVVv...
  ..lLllAalllAaapVVvv...
  ...lllAallAAwaVVVv....
  ...sllAallAwLlVVvs....
  ..SssdAalAALLlAvSsdd..
  .SssddSssddllAASssddv.
  ..dddvsdddvvddvvddvv..]]

local function stall()
  local frame = new(44, 42):box(4, 12, 2, 20, P.B):box(38, 12, 2, 20, P.b)
    :box(3, 25, 38, 7, P.C):box(3, 32, 38, 9, P.b)
  for x = 4, 36, 6 do frame:box(x, 33, 5, 7, P.B) end
  frame:box(6, 25, 18, 6, P.u):box(26, 25, 12, 6, P.u)
  for _, fish in ipairs { { 7, 25 }, { 15, 25 }, { 10, 28 } } do
    frame:draw(art ".LLll.l LkLllll .wwSS.l", fish[1], fish[2])
  end
  for apple = 0, 6 do
    frame:draw(art ".r. irm rmm", 26 + apple % 4 * 3 + apple // 4, 24 + apple // 4 * 3)
  end
  return frame:paint(function(x, y)
    local hem = (x - 1) % 6 % 5 == 0 and 15 or 16
    if y < 1 or y > hem or math.abs(x - 21.5) > math.min(21, 17 + y / 3) then return nil end
    return ink.along((x - 1) // 6 % 2 == 0 and "tT" or "Cw", y > 11 and 0 or 1)
  end):outlined(P.k)
end

local BOAT = art [[
  .......CCCCCCCCCCCCCCCCCCCC...........
  ...CCCCuuuuuuCcuuuuuuuuCcuuCCCC.......
  .CCuuuuubbbbbCcubbbbbbbCcuuuuuuCCC....
  CcuubbbbbbbbbCcubbbbbbbCcubbbbuuuuCC..
  CcubbBBBBBBBBCcuBBBBBBBCcuBBSSSbbbuuCc
  CcubbbbbbccccccccccccccccccSsbsSbbCCcB
  CcubbBBBccccBCcuBBBBBBBCcuBBSSSCCccBb.
  BccccbbbbbbbbCcubbbbbbbCcubCCccccwwb..
  BwwwwccccccccccccccccccccccccwwwwAab..
  .AAAAwwwwwwwwwwwwwwwwwwwwwwwwAAAaab...
  .BBbbAAAAAAAAAAAAAAAAAAAAAAAAaabbu....
  ..bbbBBBBBBBBBBBBBBBBBBBBBBBbbbuu.....
  ....ubbbbbbbbbbbbbbbbbbbbbbbuuu.......]]

local assets = sheet({}, "props", {
  { "tree", grounded(tree(), 16) }, { "pine", grounded(pine(), 13) },
  { "dead_tree", grounded(lined(DEAD_TREE), 10) }, { "well", grounded(well(), 16) },
  { "lamp_post", grounded(lamp_post(), 7) }, { "crystal", grounded(lined(CRYSTAL), 13) },
  { "stall", grounded(stall(), 22) },
  { "boat", ink.stand(oval(new(48, 64), 23, 59, 21, 4.5, P.L .. "80"), lined(BOAT), 2) },
})
return sheet(assets, "lighthouse", {
  { "dark", lighthouse() },
  { "lit", lighthouse(0), lighthouse(1), lighthouse(2), lighthouse(1), ms = 160 },
})
