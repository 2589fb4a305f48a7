-- The pictures of games/gallery: skins for its shop, and the wares. They are saved at the size that
-- they are drawn at here, and the widgets enlarge them.
package.path = arg[0]:gsub("[^/]*$", "?.lua;", 1) .. package.path
local files, picture = require "lib.files", require "lib.picture"

local P = {
  k = "#14121f", n = "#232842", d = "#36406a", s = "#55639a", l = "#a9b4dc", w = "#f2f4fa",
  t = "#58c46b", g = "#2b8250", o = "#e8a23c", b = "#a8642f", u = "#5e3a2a", r = "#e0485a",
  m = "#96294b", y = "#ffdf7a", c = "#62d0ff", e = "#2f7fd0",
}
local function art(text) return picture.art(text, P) end
local function icon(text) return picture.new(12, 12):draw(art(text), 1, 1):outlined(P.k) end

files.save("gallery", {
  ["pictures/frame.png"] = art [[
    .kkkkkkk.
    kyoooooyk
    kobuuubok
    kounnnuok
    kounnnuok
    kounnnuok
    kobuuubok
    kyoooooyk
    .kkkkkkk.]],
  ["pictures/button.png"] = art [[
    .kkkkk.
    ksssssk
    ksdddnk
    ksdddnk
    ksdddnk
    knnnnnk
    .kkkkk.]],
  ["pictures/herb.png"] = icon [[
    ......ttt.
    .....ttttt
    .tt..ttgtt
    tttt.tgtt.
    ttgttgtt..
    .ttgtg....
    ..ttg.ttt.
    ....gtgttt
    ...g..ttt.
    ..g.......]],
  ["pictures/potion.png"] = icon [[
    ....bb....
    ...llll...
    ....ll....
    ...lwll...
    ..lwllll..
    .rwrrrrrr.
    .rwrrrrrm.
    .rrrrrrrm.
    ..rrrrmm..
    ...mmmm...]],
  ["pictures/sword.png"] = icon [[
    ........ww
    .......wwl
    ......wwl.
    .....wwl..
    .o..wwl...
    .oowwl....
    ..ool.....
    ..boo.....
    .bu.oo....
    yu........]],
  ["pictures/shield.png"] = icon [[
    .llllllll.
    .lccyyeel.
    .lccyyeel.
    .lyyyyyyl.
    .lccyyeel.
    .lccyyeel.
    ..lcyyel..
    ..lcyyel..
    ...lyyl...
    ....ll....]],
  ["pictures/key.png"] = icon [[
    ...yyyy...
    ..yy..yo..
    ..yy..yo..
    ...yyyo...
    ....yo....
    ....yo....
    ....yoyy..
    ....yo....
    ....yoyy..
    ....yo....]],
  ["pictures/gem.png"] = icon [[
    ..........
    ..wwcccc..
    .wwccccee.
    wwwcccceee
    cccceeeeee
    .ccceeeee.
    ..cceeee..
    ...ceee...
    ....ee....
    ..........]],
})
