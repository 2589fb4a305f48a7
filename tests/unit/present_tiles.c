// Drawing Tiled maps. "four.png" is red, green, blue and yellow, and so is "spaced.png".
#include "easel.h"
#include "engine/assets.h"
#include "world/tiled/tilemap.h"

#define SET(side, attributes, image, tiles)                                                        \
    "<tileset firstgid='1' tilewidth='" #side "' tileheight='" #side "' " attributes               \
    "><image " image "/>" tiles "</tileset>"
#define DOTS SET(1, "", "source='four.png'", "")
#define WHOLE SET(2, "", "source='four.png'", "")
#define GRID(width, height, side)                                                                  \
    "width='" #width "' height='" #height "' tilewidth='" #side "' tileheight='" #side "' "
#define LAYER(attributes, cells)                                                                   \
    "<layer " attributes "><data encoding='csv'>" cells "</data></layer>"
#define MAP(x, y, fields) THING("map", x, y, PART("tilemap", "'file': 'map.tmx'" fields), "")

static stage *show_in(void **state, const char *level, const char *attributes, const char *parts) {
    stage *s = *state;
    wf_text map = {0};
    wf_text_format(&map, "<map %s>%s</map>", attributes, parts);
    assert_true(wf_file_replace(file_path(s, "map.tmx"), map.bytes, map.length, &s->error));
    wf_text_free(&map);
    play(state, level);
    unlink(file_path(s, "map.tmx"));
    return s;
}

static stage *show(void **state, const char *attributes, const char *parts) {
    return show_in(state, "'entities': [" MAP(0, 0, "") "]", attributes, parts);
}

static void a_sheet_has_margins_and_a_color_key(void **state) {
    stage *s = show(state, GRID(4, 1, 1),
                    SET(1, "margin='1' spacing='1'", "source='spaced.png' trans='00ff00'", "")
                        LAYER("", "3,3,3,3") LAYER("", "4,2,1,0"));
    assert_frame("YBRB.... ");
}

static void tiles_flip_in_each_of_the_eight_ways(void **state) {
    stage *s = show(state, GRID(4, 2, 2),
                    WHOLE LAYER("", "1,2147483649,1073741825,3221225473,"
                                    "536870913,2684354561,1610612737,3758096385"));
    assert_frame("RGGRBYYB BYYBRGGR RBBRGYYG GYYGRBBR ");
}

static void large_tiles_stand_on_their_cells_and_overlap_in_order(void **state) {
    stage *s = show(state, GRID(2, 2, 1), WHOLE LAYER("", "0,0,1,1"));
    assert_frame("RRG..... BBY..... ");
    show(state, GRID(2, 2, 1) "renderorder='left-down'", WHOLE LAYER("", "0,0,1,1"));
    assert_frame("RGG..... BYY..... ");
}

static void a_collection_has_gaps_and_parts(void **state) {
    stage *s = show(state, GRID(2, 1, 2),
                    "<tileset firstgid='5'><tile id='9'><image source='white.png'/></tile>"
                    "<tile id='2' x='1' width='1' height='2'><image source='four.png'/></tile>"
                    "</tileset>" LAYER("", "14,7"));
    assert_frame("WWG..... WWY..... ");
}

static void a_tileset_may_start_at_zero(void **state) {
    stage *s = show(state, GRID(3, 1, 1),
                    "<tileset firstgid='0' tilewidth='1' tileheight='1'><image source='four.png'/>"
                    "</tileset>" LAYER("", "1,0,3"));
    assert_frame("G.Y..... ");
    wf_tiled_fault fault;
    assert_null(wf_tiled_tile_of(wf_world_map(s->world, "map.tmx", &fault), 0).set);
}

static void a_tile_object_stands_on_its_bottom_left(void **state) {
    stage *s = show(state, GRID(4, 3, 2),
                    WHOLE "<objectgroup><object gid='1' x='1' y='2' width='4' height='2'/>"
                          "<object gid='1' x='6' y='0' rotation='90'/>"
                          "<object gid='1' x='0' y='4' visible='0'/></objectgroup>");
    assert_frame(".RRGG.BR .BBYY.YG ");
}

static void groups_pass_down_offset_tint_and_visibility(void **state) {
    stage *s = show(
        state, GRID(1, 1, 1),
        DOTS "<group offsetx='2' tintcolor='#00ffff'>" LAYER(
            "offsetx='1'",
            "4") "</group><group visible='0'>" LAYER("", "1") "</group>"
                                                              "<imagelayer offsety='1' "
                                                              "repeatx='1'><image "
                                                              "source='four.png'/></imagelayer>");
    assert_frame("...G.... RGRGRGRG BYBYBYBY ");
}

static void chunks_may_be_negative(void **state) {
    stage *s =
        show_in(state, "'entities': [" MAP(18, 2, "") "]", GRID(1, 1, 1) "infinite='1'",
                DOTS LAYER("", "<chunk x='-17' y='-2' width='2' height='2'>1,2,3,4</chunk>"));
    assert_frame(".RG..... .BY..... ");
}

static void rows_interlock_in_each_orientation(void **state) {
    stage *s = show(state, GRID(2, 2, 2) "orientation='isometric'", DOTS LAYER("", "1,2,3,4"));
    assert_frame("........ .R...... B.G..... .Y...... ");
    show(state, GRID(2, 2, 2) "orientation='staggered' staggerindex='even'",
         DOTS LAYER("", "1,2,3,4"));
    assert_frame("........ .R.G.... B.Y..... ");
    show(state,
         "width='2' height='2' tilewidth='4' tileheight='2' orientation='hexagonal' "
         "hexsidelength='2' staggeraxis='x'",
         DOTS LAYER("", "1,2,3,4"));
    assert_frame("........ R....... ...G.... B....... ...Y.... ");
}

static void an_oblique_map_moves_its_rows_and_columns(void **state) {
    stage *s = show(state, GRID(2, 2, 2) "orientation='oblique' skewx='1' skewy='1'",
                    DOTS LAYER("", "1,2,3,4") "<objectgroup><object gid='1' x='4' y='2'/>"
                                              "</objectgroup>");
    assert_frame("........ .R...... ...G.... ..B..R.. ....Y... ");
    show_in(state, "'entities': [" MAP(9, 0, "") "]",
            GRID(2, 2, 2) "orientation='oblique' skewx='-4'", DOTS LAYER("", "1,2,3,4"));
    assert_frame("........ .....R.G ........ .B.Y.... ");
}

static void tiles_animate_by_the_ticks(void **state) {
    stage *s = show(state, GRID(1, 1, 1),
                    SET(1, "", "source='four.png'",
                        "<tile id='0'><animation><frame tileid='1' duration='100'/>"
                        "<frame tileid='2' duration='200'/></animation></tile>") LAYER("", "1"));
    tick(s, 3);
    assert_frame("G....... ");
    tick(s, 12);
    assert_frame("B....... ");
    tick(s, 6);
    assert_frame("G....... ");
}

static void a_frame_of_no_duration_holds(void **state) {
    stage *s =
        show(state, GRID(2, 1, 1),
             SET(1, "", "source='four.png'",
                 "<tile id='0'><animation><frame tileid='1' duration='100'/>"
                 "<frame tileid='2' duration='0'/><frame tileid='3' duration='100'/>"
                 "</animation></tile><tile id='1'><animation><frame tileid='3' duration='0'/>"
                 "<frame tileid='0' duration='100'/></animation></tile>") LAYER("", "1,2"));
    tick(s, 3);
    assert_frame("GY...... ");
    for (int i = 0; i < 20; i++) {
        tick(s, 5);
        assert_frame("BY...... ");
    }
}

// Frames of 125 ms last seven and a half ticks.
static void tile_animations_do_not_drift(void **state) {
    stage *s = show(state, GRID(1, 1, 1),
                    SET(1, "", "source='four.png'",
                        "<tile id='0'><animation><frame tileid='1' duration='125'/>"
                        "<frame tileid='2' duration='125'/></animation></tile>") LAYER("", "1"));
    tick(s, 3);
    for (int round = 0; round < 480; round++) {
        assert_frame("G....... ");
        tick(s, 8);
        assert_frame("B....... ");
        tick(s, 7);
    }
}

static void front_layers_cover_sprites(void **state) {
    stage *s = show_in(state,
                       "'entities': [" THING("it", 1, 1, BLOT("#ffffff", ""), "")
                           AND MAP(0, 0, ", 'front': 'b'") "]",
                       GRID(3, 1, 1), DOTS LAYER("name='a'", "1,1,1") LAYER("name='b'", "0,2,0"));
    assert_frame("WGR..... WW...... ");
}

// The box around the pixels of a sign in which one color outweighs the others.
static wf_box ink_of(void **state, const char *layer, const char *object, const char *text) {
    wf_text parts = {0};
    wf_text_format(&parts, "<objectgroup %s><object %s><text %s</text></object></objectgroup>",
                   layer, object, text);
    write_file(*state, "game.json", "'window': {'width': 200, 'height': 200}");
    stage *s = show(state, GRID(1, 1, 1), parts.bytes);
    wf_text_free(&parts);
    draw(s, 1);
    const wf_image *image = render(s);
    wf_box ink = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            if (color_at(image, x, y) >= 0x900000 && !(color_at(image, x, y) & 0xffff))
                ink = wf_box_union(ink, (wf_box){x, y, x + 1, y + 1});
    return ink;
}

#define SIGN "x='100' y='20' width='80' height='60' "
#define RED "color='#ff0000' "

static void text_is_aligned_and_turned_with_its_box(void **state) {
    wf_box first = ink_of(state, "", SIGN, RED ">HH");
    assert_in_range(first.left, 100, 103);
    assert_in_range(first.top, 22, 26);
    wf_box middle = ink_of(state, "", SIGN, RED "halign='center' valign='center'>HH");
    assert_in_range(wf_box_centre(middle).x, 139, 141);
    assert_in_range(wf_box_centre(middle).y, 48, 52);
    wf_box last = ink_of(state, "", SIGN, RED "halign='right' valign='bottom'>HH");
    assert_in_range(last.right, 177, 180);
    assert_in_range(last.bottom, 74, 78);
    wf_box turned = ink_of(state, "", SIGN "rotation='90'", RED ">HH");
    assert_in_range(turned.right, 94, 98);
    assert_in_range(turned.top, 20, 23);
}

static void text_has_a_size_styles_and_opacity(void **state) {
    wf_box plain = ink_of(state, "", SIGN, RED "pixelsize='40'>HH");
    assert_in_range(wf_box_size(plain).y, 27, 31);
    assert_true(ink_of(state, "", SIGN, RED "pixelsize='40' bold='1'>HH").right > plain.right);
    assert_true(ink_of(state, "", SIGN, RED "pixelsize='40' italic='1'>HH").right > plain.right);
    assert_true(ink_of(state, "", SIGN, RED "pixelsize='40' underline='1'>HH").bottom >
                plain.bottom);
    assert_true(ink_of(state, "", SIGN, RED "pixelsize='40' strikeout='1'>HH").left < plain.left);
    assert_true(wf_box_empty(ink_of(state, "opacity='0.5'", SIGN, RED "pixelsize='40'>HH")));
    assert_true(wf_box_empty(ink_of(state, "", SIGN "visible='0'", RED ">HH")));
}

static void text_wraps_and_shrinks_to_stay_in_its_box(void **state) {
    wf_box wrapped = ink_of(state, "", SIGN, RED "wrap='1'>HHHH HHHH HHHH");
    assert_in_range(wrapped.right, 130, 180);
    assert_in_range(wrapped.bottom, 70, 80);
    wf_box shrunk = ink_of(state, "", "width='80' height='19'", RED "wrap='1'>HHHH HHHH");
    assert_in_range(shrunk.right, 70, 80);
    assert_in_range(shrunk.bottom, 10, 19);
    assert_true(ink_of(state, "", "width='80' height='19'", RED ">HHHH HHHH HHHH").right > 130);
}

static void a_level_with_no_background_takes_its_maps(void **state) {
    const char *map = GRID(1, 1, 1) "backgroundcolor='#0000ff'";
    stage *s = show(state, map, DOTS LAYER("", "1"));
    assert_frame("RBBBBBBB BBBBBBBB BBBBBBBB BBBBBBBB BBBBBBBB BBBBBBBB ");
    show_in(state, "'settings': {'background': '#00000000'}, 'entities': [" MAP(0, 0, "") "]", map,
            DOTS LAYER("", "1"));
    assert_frame("R....... ");
}

static int64_t cells_examined(void **state, int side) {
    wf_text parts = {0}, attributes = {0};
    wf_text_format(&attributes, "width='%d' height='%d' tilewidth='1' tileheight='1'", side, side);
    wf_text_add(&parts, DOTS "<layer><data encoding='csv'>");
    for (int i = 0; i < side * side; i++) wf_text_add(&parts, "1,");
    wf_text_add(&parts, "</data></layer>");
    stage *s = show(state, attributes.bytes, parts.bytes);
    wf_text_free(&parts);
    wf_text_free(&attributes);
    assert_frame("RRRRRRRR RRRRRRRR RRRRRRRR RRRRRRRR RRRRRRRR RRRRRRRR ");
    wf_tiled_fault fault;
    return wf_map_art_get(&wf_engine_assets(((easel *)s)->engine)->gallery,
                          wf_world_map(s->world, "map.tmx", &fault), &fault)
        ->examined;
}

static void what_is_out_of_view_costs_nothing(void **state) {
    int64_t few = cells_examined(state, 20);
    assert_in_range(few, 8 * 6, 10 * 8);
    assert_int_equal(cells_examined(state, 200), few);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EASEL_TEST(a_sheet_has_margins_and_a_color_key),
        EASEL_TEST(tiles_flip_in_each_of_the_eight_ways),
        EASEL_TEST(large_tiles_stand_on_their_cells_and_overlap_in_order),
        EASEL_TEST(a_collection_has_gaps_and_parts),
        EASEL_TEST(a_tileset_may_start_at_zero),
        EASEL_TEST(a_tile_object_stands_on_its_bottom_left),
        EASEL_TEST(groups_pass_down_offset_tint_and_visibility),
        EASEL_TEST(chunks_may_be_negative),
        EASEL_TEST(rows_interlock_in_each_orientation),
        EASEL_TEST(an_oblique_map_moves_its_rows_and_columns),
        EASEL_TEST(tiles_animate_by_the_ticks),
        EASEL_TEST(a_frame_of_no_duration_holds),
        EASEL_TEST(tile_animations_do_not_drift),
        EASEL_TEST(front_layers_cover_sprites),
        EASEL_TEST(text_is_aligned_and_turned_with_its_box),
        EASEL_TEST(text_has_a_size_styles_and_opacity),
        EASEL_TEST(text_wraps_and_shrinks_to_stay_in_its_box),
        EASEL_TEST(a_level_with_no_background_takes_its_maps),
        EASEL_TEST(what_is_out_of_view_costs_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
