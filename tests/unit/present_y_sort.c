// What is in front, in a level that sorts by y.
#include "easel.h"

#define SORTED "'settings': {'y_sort': true}, "
#define RED(fields) BLOT("#ff0000", fields)
#define GREEN(fields) BLOT("#00ff00", fields)
#define BLUE(fields) BLOT("#0000ff", fields)

static void the_lowest_feet_are_in_front(void **state) {
    stage *s = play(state, SORTED ENTITIES(THING("a", 1, 2, RED(", 'height': 4"), "")
                                               AND THING("b", 2, 2, GREEN(""), "")));
    assert_frame("RR...... RRG..... RRG..... RR...... ");
    set(s, "b", "transform.y", N(3)); // Level, so the later one.
    assert_frame("RR...... RR...... RGG..... RGG..... ");
    set(s, "a", "sprite.sort_offset", N(0.5));
    assert_frame("RR...... RR...... RRG..... RRG..... ");
    set(s, "b", "sprite.layer", I(1));
    assert_frame("RR...... RR...... RGG..... RGG..... ");
}

static void children_stand_where_their_parent_does(void **state) {
    stage *s =
        play(state,
             SORTED ENTITIES(
                 THING("room", 0, 0, "", "") AND THING("hero", 1, 3, RED(""), ", 'parent': 'room'")
                     AND THING("sword", 1, -1, BLUE(""), ", 'parent': 'hero'")
                         AND THING("tree", 3, 1.5, GREEN(", 'height': 3"), ", 'parent': 'room'")));
    assert_frame("..GG.... .BBG.... RBBG.... RR...... ");
    set(s, "sword", "sprite.sort_offset", N(-9));
    assert_frame("..GG.... .BBG.... RRBG.... RR...... ");
    set(s, "hero", "sprite.visible", NO);
    assert_frame("..GG.... .BBG.... .BBG.... ");
    set(s, "tree", "sprite.sort_offset", N(2));
    assert_frame("..GG.... .BGG.... .BGG.... ");
}

static void the_objects_of_a_map_sort_and_its_cells_stay_behind(void **state) {
    write_file(*state, "map.json",
               "'type': 'map', 'orientation': 'orthogonal', 'width': 1, 'height': 2, "
               "'tilewidth': 2, 'tileheight': 2, 'tilesets': [{'firstgid': 1, 'name': 'white', "
               "'image': 'white.png', 'imagewidth': 2, 'imageheight': 2, 'tilewidth': 2, "
               "'tileheight': 2, 'tilecount': 1, 'columns': 1}], 'layers': ["
               "{'type': 'tilelayer', 'name': 'ground', 'width': 1, 'height': 2, 'data': [0, 1], "
               "'tintcolor': '#0000ff'}, {'type': 'objectgroup', 'name': 'trees', 'objects': ["
               "{'id': 1, 'gid': 1, 'x': 2, 'y': 2, 'width': 2, 'height': 2},"
               "{'id': 2, 'gid': 1, 'x': 4, 'y': 4, 'width': 2, 'height': 2},"
               "{'id': 3, 'gid': 1, 'x': 6, 'y': 4, 'width': 2, 'height': 2, 'properties': "
               "[{'name': 'sort_offset', 'type': 'float', 'value': -1.5}]}]}]");
    stage *s = play(state, SORTED ENTITIES(THING("hero", 4, 2, RED(", 'width': 8"), "") AND THING(
                               "map", 0, 0, PART("tilemap", "'file': 'map.json'"), "")));
    assert_frame("..WW.... RRRRRRRR RRRRWWRR BB..WWWW ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EASEL_TEST(the_lowest_feet_are_in_front),
        EASEL_TEST(children_stand_where_their_parent_does),
        EASEL_TEST(the_objects_of_a_map_sort_and_its_cells_stay_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
