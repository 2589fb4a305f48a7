-- The faces beside what people say. Each is drawn as its left half, mirrored with its shades
-- deepened away from the light, and then given what is not symmetrical.
local ink, picture = require "adventure.ink", require "lib.picture"
local sheet = require "adventure.sheet"
local P, art = ink.palette, ink.art

local DEEPER = {
  f = "F", o = "B", w = "S", h = "G", G = "g", T = "t", p = "V", l = "A", r = "m", y = "o",
}

local function face(half, extras)
  local rows = {}
  for row in half:gmatch("%S+") do
    -- The shade is on the last few pixels of each row.
    local start = row:find("[^.]") or #row
    local far = row:sub(1, start + 2):gsub(".", DEEPER) .. row:sub(start + 3)
    rows[#rows + 1] = row .. far:reverse()
  end
  local whole = art(table.concat(rows, " "))
  for _, extra in ipairs(extras) do whole:draw(art(extra[3]), extra[1], extra[2]) end
  return picture.new(32, 32):draw(whole, 1, 32 - whole.height):outlined(P.k)
end

return sheet({}, "portraits", {
  { "wren", face([[
    ...............
    ...............
    ..........ooooo
    ........ooooooo
    ......ooooooooo
    .....oooooooooo
    ....ooooooooooo
    ....ooooooooooo
    ...oooooooBoooo
    ...ooooooBfBooo
    ...ooooBBfffBoB
    ..ooooBfffffFBf
    ..oooBffbbbffff
    ..oooBfffffffff
    ..ooBffkkkkffff
    ..oBBfkwwtkffff
    ..BFFffwtkkffff
    ..BFfffwTTtffff
    ..BBFffffffffff
    ..bBBfiFifffffF
    ..bBBffiFffffff
    ...bBFfffffmfff
    ...bbBFfffffmmm
    ....bb.Ffffffff
    ........FFfffff
    .......rrmFFFFF
    ......rrrrrrrrr
    ....TTmrrrmmrrr
    ..TTTTTmmrrrrrr
    .TTTTTTTtmmmmmm
    .TTTtTTTTTttttt]], { { 13, 0, "...oo .ooB. ooB.." },
      { 7, 4, "...yyyy .yyyy.. yyy.... y......" },
      { 17, 27, "rrrm rrrm rrrm rirm" }, { 19, 15, "kw kk" } }) },
  { "keeper", face([[
    ...........wwww
    ..........wwwww
    ..........wwSww
    ........SSsSSSS
    ......wwwwwssss
    .....wwwwwwwwwS
    ....wwwwwwwwwSf
    ....wwwwSwwSSff
    ...wwwwSwSSffff
    ...wwwSSSfffFFF
    ...wwSSffffffff
    ...wwSffSSSSfff
    ...wSffffffffff
    ...wSffbbbbbfff
    ...SSfbLwLLLbbb
    ...FbbbLkkkLbff
    ...FffbLLkkLbff
    ...FFffbbbbbfff
    ...yyfiffffffFf
    ....FfiifFfffFF
    .....FffFffffff
    .....FffFfmffff
    ......FffffmmmF
    .......FFffffff
    ......ppVFFFfff
    ....ppppVwwFFFF
    ...pppppVVwwwww
    ..ppppppppVVwwy
    .pppVppppppVVyT
    .ppVpppVppppVVy
    .pVpppVppppppVV]], { { 18, 0, "....By ..BB.. BB...." } }) },
  { "trader", face([[
    ..........rrrrr
    .........rrrrrr
    .........rrrrrr
    ........rrrrrrr
    ........yyyyyyy
    ......fffFFFFFF
    .....ffffffffff
    ....fffffffffff
    ...bbffuuuuffff
    ..bbbfuuuuuffff
    ..bbbffffffffff
    ..bbffffkkkffff
    ..bbfffkfffkfff
    .ffbfffffffffff
    .fFffffffffffFf
    .fFffiiiffffFff
    ..FffiiiffffFfi
    ...fbffffbbbbFF
    ...fbbbbbbBBbbb
    ...ffbbbbbbbbuu
    ...fffuuuukwwww
    ...Ffffffffmmii
    ....Ffffffffmmm
    .....FFffffffff
    ...wwwSFFFfffff
    .wwwwGGwSFFFFFF
    wwwwwGGwwwSSSSS
    wwwwwGGwwwwwwww
    wwSwwyyGGGGGGGG
    wwSwGooGGGGGGGG]], { { 17, 0, "yyy... ...yy. ....y. ....yy ....oo" }, { 7, 6, ".ww ww." } }) },
  { "child", face([[
    ..............w
    ..........lllll
    ........lllllAl
    ......llllllAll
    .....llllllAllw
    .....lllllAllww
    ....llllllAllll
    ....AAAAAAAAAAA
    ...aaAAllllllll
    ...uuaaaaaaaaaa
    ...uuuuBuuBBuBB
    ...uuuFFuFFFFFF
    ...uuFFFFFFFFFF
    ...uuFFkkkkFFFF
    ..FFuFFwwkkFFFF
    ..FBFFFwkkkFFFF
    ..FBFFFwkukFFFF
    ...BFFFFFFFFFFB
    ....FFrrFFFFFFF
    ....BFFFFFFmmmm
    .....BFFFFFmwww
    ......BFFFFFmii
    .......BBFFFFmm
    .........BBBFFF
    .......yyyyBBBB
    .....yyyyyyyyyy
    ....rrrrrrrrrrr
    ....yyyoyyyyyyy]], { { 15, 20, "m" }, { 19, 14, "kw" } }) },
  { "fisher", face([[
    ..........yyyyy
    ........yyyyyyy
    .......yyyyyyyy
    ......yyyyyyyyy
    ......yyyyyyyyy
    .....BBBBBBBBBB
    ...yyyyyyyyyyyy
    .yyyyyyyyyyyyyy
    yyyyyoooooooooo
    yyooommrrrrmmFF
    yoormrrrmmFFFFF
    .orrrrmFFffffff
    ..rrrmfmmmmffff
    ..rrmffffffffff
    ..rrmfkkkkkffff
    ..rmFffwAkwffff
    ..rmFffwAAfffff
    ...mFffffffffff
    ...mffFfFffffFf
    ....fffFffffffF
    ....Fffffffffff
    .....Fffffffmmm
    ......Fffffffii
    .......FFffffff
    ........wFFFfff
    ......wwwwSFFFF
    ...AAaawwwwwwww
    ..wwwaaSwSwSwSw
    .AAAAaaAAAAAAAA
    .wwwwyywwwwwwww]], { { 8, 1, "..ww .ww. ww.." }, { 18, 20, "m" },
      { 1, 18, ".rrm. rrmrm .rrm. rrmrm .rrm. rrmrm .rrm. .yyo. .rrm. rr.rm" } }) },
  { "hermit", face([[
    .............hh
    ...........hhhh
    .........hhhhhG
    .......hhhhhGGG
    ......hhhhGGGGG
    .....hhhGGGgggg
    ....hhhGGggeeee
    ....hhGGgeeeeee
    ...hhGGgeeFFFFF
    ...hhGgeFFfffff
    ..hhGGewwwwwfff
    ..hhGgwwwwwwSff
    ..hGGgwSFFFFfff
    ..hGgeFffkkffff
    ..hGgeffFkkffff
    ..GGgeffffffFff
    ..GGgwffiiffFff
    ..GGgwwffffSFFi
    ..GGgwwwSwwwwFF
    ..gGgwwwwwwwwww
    ...ggwwwwwwSSSS
    ...ggwwSwwSwwmm
    ..BbgSwSwwwwwww
    .BBbbSwwSwwwwww
    .BBbbbSwSwwSwww
    BBBbbbSwwwwSwww
    BBbBbbbSwwwwSww
    BBbBbbbbSwwwSww
    BBbBbGbbbSSwwww
    BBbBbbbbbbbSSww]], { { 21, 0, ".rrrr. rwrrwm rrrrmm ..cC.. ..cC.." }, { 9, 23, ".H hG" } }) },
  { "queen", face([[
    .cc.c..........
    ..cccc.c......y
    .c.cCcc...y...y
    ..cccCc...yy.yy
    ....c.CC..yyyyr
    ........C.yyyyr
    ww.......Cooooo
    ppw.....wwwwwww
    pppw...wwwwwwww
    VVppw.wwwwwwwwp
    kkVppwwwwwwwwwp
    yykVpwkkwwwwwww
    wykVpwkkkkwwwww
    yokVpwkriikkwww
    kkVppwkmrwrmkww
    VVpppwSkmrrmkww
    pppVVwwSkmmkSww
    ppVVvSwwpkkwwww
    VVVvvvSwwwwwwwS
    Vvvcc.Swwwwwwww
    vccwwc.SwwwwwVV
    .cwwwwccSwwwVmm
    cwwwwwwccSwwwww
    cwwcwwwwccSSwww
    Ccwwcwwwwccvsss
    .Ccwwcwwwwwccvv
    .CCccCcwwcwwwCo
    ..VCCvCccCcwCoy
    .VVVVvvCCvCCvoy
    .VpVVVvvvVVVVvo]], {}) },
})
