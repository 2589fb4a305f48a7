// A saved world in a changed game, its bodies at rest, and entities that travel.
#include "saved_world.h"
#include "world/motion/motions.h"
#include "world/physics/physics.h"

static room begin(fixture *f, const char *level) {
    write_json(f, "level.json", level);
    return spawn_room(f, "level.json");
}

// With NULL, the game stays as it is.
static void load_into(fixture *f, room *r, const char *changed) {
    save_room(f, r);
    close_room(r);
    if (changed) write_json(f, "level.json", changed);
    *r = read_room(f, "level.json", f->text.bytes);
}

static wf_entity the(const room *r, const char *name) { return wf_world_find(r->world, name); }

static wf_value value_of(const room *r, wf_entity entity, const char *component,
                         const char *field) {
    const wf_component *owner = wf_world_component(r->world, component);
    return wf_entity_get(r->world, entity, owner, field_of(owner, field));
}

#define assert_field(r, entity, component, field, expected)                                        \
    assert_float_equal(wf_value_number(value_of(r, entity, component, field)), expected, 1e-6)

static wf_entity meant(fixture *f, const room *r, wf_entity from, const char *name) {
    f->found.count = 0;
    wf_entity_resolve(r->world, from, name, &f->found);
    return f->found.count ? f->found.items[0] : (wf_entity){0};
}

static void step(const room *r, int ticks) {
    while (ticks--) wf_world_step(r->world);
}

static const char *events_of(fixture *f, const room *r) {
    wf_text_clear(&f->text);
    WF_EACH (event, wf_world_events(r->world)) {
        const char *target = wf_entity_name(r->world, event->target);
        wf_text_format(&f->text, "%s%s %s", f->text.length ? ", " : "",
                       event->name ? event->name : "motion", target ? target : "-");
    }
    drain_events(r->world);
    return wf_text_string(&f->text);
}

static void what_play_left_alone_takes_its_new_value(void **state) {
    fixture *f = *state;
    room r = begin(
        f,
        "'settings': {'gravity': [0, 5]}, 'entities': [{'name': 'a'}, {'name': 'b'},"
        "{'name': 'hero', 'tags': ['old', 'shed'], 'links': {'kept': 'a', 'set': 'a', 'cut': 'a'},"
        " 'components': {'transform': {'x': 1, 'y': 2}, 'health': {'current': 3},"
        " 'mover': {'speed': 10}, 'path': {}, 'shape': {}, 'camera': {'follow': 'a'}}}]");
    wf_entity hero = the(&r, "hero");
    put(r.world, hero, "transform", "x", N(50));
    put(r.world, hero, "mover", "speed", N(11));
    put(r.world, hero, "lifetime", "seconds", N(9));
    wf_entity_remove_component(r.world, hero, wf_world_component(r.world, "path"));
    wf_entity_tag(r.world, hero, "won", true);
    wf_entity_tag(r.world, hero, "shed", false);
    wf_entity_link(r.world, hero, "set", &hero, 1);
    load_into(
        f, &r,
        "'settings': {'gravity': [0, 7]}, 'entities': ["
        "{'name': 'hero', 'tags': ['new', 'shed'], 'links': {'kept': 'b', 'set': 'b', 'more': 'c'},"
        " 'components': {'transform': {'x': 8, 'y': 9}, 'health': {'current': 5}, 'line': {},"
        " 'mover': {'speed': 20, 'acceleration': 4}, 'path': {}, 'camera': {'follow': 'b'}}},"
        "{'name': 'c', 'parent': 'hero'}, {'name': 'b'}]");
    hero = the(&r, "hero");
    assert_string_equal(events_of(f, &r), "spawn c");
    assert_string_equal(wf_text_string(&f->report.kept), "");
    assert_field(&r, hero, "transform", "x", 50);
    assert_field(&r, hero, "transform", "y", 9);
    assert_field(&r, hero, "health", "current", 5);
    assert_field(&r, hero, "health", "max", 5);
    assert_field(&r, hero, "mover", "speed", 11);
    assert_field(&r, hero, "mover", "acceleration", 4);
    assert_field(&r, hero, "lifetime", "seconds", 9);
    assert_null(wf_entity_data(r.world, hero, wf_world_component(r.world, "path")));
    assert_null(wf_entity_data(r.world, hero, wf_world_component(r.world, "shape")));
    assert_non_null(wf_entity_data(r.world, hero, wf_world_component(r.world, "line")));
    assert_true(wf_entity_has_tag(r.world, hero, "won") && wf_entity_has_tag(r.world, hero, "new"));
    assert_false(wf_entity_has_tag(r.world, hero, "old") ||
                 wf_entity_has_tag(r.world, hero, "shed"));
    assert_same(meant(f, &r, hero, "kept"), the(&r, "b"));
    assert_same(meant(f, &r, hero, "set"), hero);
    assert_same(meant(f, &r, hero, "more"), the(&r, "c"));
    assert_same(value_of(&r, hero, "camera", "follow").entity, the(&r, "b"));
    assert_same(wf_entity_parent(r.world, the(&r, "c")), hero);
    assert_false(the(&r, "a").generation || meant(f, &r, hero, "cut").generation);
    assert_float_equal(wf_physics_gravity(wf_world_physics(r.world)).y, 7, 0);
    close_room(&r);
}

#define COIN(x) "{'tags': ['coin'], 'components': {'health': {}, 'transform': {'x': " #x "}}}"

// Each coin as its place and its health.
static const char *coins(fixture *f, const room *r) {
    f->found.count = 0;
    wf_world_tagged(r->world, "coin", &f->found);
    wf_text_clear(&f->text);
    WF_EACH (coin, &f->found)
        wf_text_format(&f->text, "%g:%g ", wf_entity_world_transform(r->world, *coin).x,
                       value_of(r, *coin, "health", "current").number);
    return wf_text_string(&f->text);
}

static void unnamed_entities_are_known_again(void **state) {
    fixture *f = *state;
    room r = begin(f, "'entities': [" COIN(1) "," COIN(2) "," COIN(3) "," COIN(4) "]");
    coins(f, &r);
    wf_entity_destroy(r.world, f->found.items[1], (wf_entity){0});
    put(r.world, f->found.items[2], "health", "current", N(3));
    put(r.world, f->found.items[3], "health", "current", N(4));
    drain_events(r.world);
    load_into(f, &r, "'entities': [" COIN(9) "," COIN(4) "," COIN(2) "," COIN(3) "," COIN(1) "]");
    assert_string_equal(coins(f, &r), "1:100 3:3 4:4 9:100 ");
    load_into(f, &r, "'entities': [" COIN(9) "," COIN(44) "," COIN(2) "," COIN(3) "," COIN(1) "]");
    assert_string_equal(coins(f, &r), "1:100 3:3 44:4 9:100 ");
    load_into(f, &r, "'entities': [" COIN(44) "," COIN(2) "]");
    assert_string_equal(coins(f, &r), "44:4 ");
    close_room(&r);
}

static void write_map(fixture *f, const char *cells, const char *objects) {
    wf_text map = {0};
    wf_text_format(
        &map,
        "'type': 'map', 'orientation': 'orthogonal', 'width': 2, 'height': 1, 'tilewidth': 8,"
        "'tileheight': 8, 'tilesets': [{'firstgid': 1, 'name': 't', 'tilewidth': 8,"
        "'tileheight': 8, 'tilecount': 3, 'columns': 3, 'tiles': [{'id': 0}, {'id': 1}, {'id': "
        "2}]}],"
        "'layers': [{'type': 'objectgroup', 'name': 'things', 'objects': [%s]},"
        "{'type': 'tilelayer', 'name': 'ground', 'width': 2, 'height': 1, 'data': [%s]}]",
        objects, cells);
    write_json(f, "map.tmj", map.bytes);
    wf_text_free(&map);
    // The first world keeps the maps that have been read.
    wf_world_free(f->world);
    f->world = wf_world_new(&f->names, &f->game);
}

#define OBJECT(id, x) "{'id': " #id ", 'type': 'coin', 'point': true, 'x': " #x ", 'y': 0}"

static void a_map_is_known_by_ids_and_layers(void **state) {
    fixture *f = *state;
    write_map(f, "1, 1", OBJECT(1, 10) "," OBJECT(2, 20));
    room r = begin(
        f, "'templates': {'coin': " COIN(
               0) "},"
                  "'entities': [{'name': 'map', 'components': {'tilemap': {'file': 'map.tmj'}}}]");
    coins(f, &r);
    wf_entity_destroy(r.world, f->found.items[0], (wf_entity){0});
    CALL(r.world, the(&r, "map"), "tilemap", "set_tile", WF_POINT_VALUE(4, 4), WF_INTEGER_VALUE(2));
    drain_events(r.world);
    save_room(f, &r);
    close_room(&r);
    write_map(f, "3, 3", OBJECT(3, 10) "," OBJECT(2, 25) "," OBJECT(1, 20));
    r = read_room(f, "level.json", f->text.bytes);
    assert_string_equal(coins(f, &r), "25:100 10:100 ");
    assert_int_equal(
        CALL(r.world, the(&r, "map"), "tilemap", "tile_at", WF_POINT_VALUE(4, 4)).integer, 2);
    assert_int_equal(
        CALL(r.world, the(&r, "map"), "tilemap", "tile_at", WF_POINT_VALUE(12, 4)).integer, 3);
    close_room(&r);
}

static wf_entity make(fixture *f, const room *r, const char *template, const char *name) {
    return wf_world_spawn(
        r->world,
        &(wf_spawn_desc){wf_world_template(r->world, (wf_entity){0}, template, &f->error),
                         .name = name},
        &f->error);
}

static void templates_gain_and_lose(void **state) {
    fixture *f = *state;
    room r = begin(
        f, "'templates': {'bat': {}, 'cart': {'children': {'lid': {}, 'wheel': {}, 'flag': {}}}}");
    wf_entity cart = make(f, &r, "cart", "cart"), bat = make(f, &r, "bat", "bat"),
              rider = make(f, &r, "cart", "rider");
    wf_entity_destroy(r.world, meant(f, &r, cart, "lid"), cart);
    put(r.world, bat, "transform", "x", N(30));
    wf_entity_set_parent(r.world, rider, bat, &f->error);
    wf_motion flight = CALL(r.world, bat, "transform", "spin", N(5)).entity;
    drain_events(r.world);
    save_room(f, &r);
    int number = wf_motion_number(&r.numbers, r.world, flight);
    load_into(f, &r,
              "'templates': {'cart': {'children': {'horn': {'parent': 'wheel'}, 'lid': {}, "
              "'wheel': {}}}}");
    assert_reported(f, "no longer has the template \"bat\"");
    assert_string_equal(events_of(f, &r), "motion -, spawn horn, spawn horn");
    assert_int_equal(
        wf_motion_status(wf_world_motions(r.world), wf_numbered_motion(&r.numbers, number)),
        WF_MOTION_STOPPED);
    cart = the(&r, "cart");
    assert_false(meant(f, &r, cart, "lid").generation || meant(f, &r, cart, "flag").generation);
    assert_same(wf_entity_parent(r.world, meant(f, &r, cart, "horn")), meant(f, &r, cart, "wheel"));
    assert_field(&r, the(&r, "rider"), "transform", "x", 0);
    assert_int_equal(wf_world_count(r.world, NULL), 7);
    close_room(&r);
}

static void declare_stats(fixture *f, wf_type_kind first, wf_type_kind second, int count) {
    wf_world_free(f->world);
    f->world = wf_world_new(&f->names, &f->game);
    const wf_field fields[] = {{.name = "a", .type.kind = first},
                               {.name = "b", .type.kind = second},
                               {.name = "c", .type.kind = WF_FLOAT}};
    assert_non_null(wf_world_declare(
        f->world, &(wf_schema){.name = "stats", .fields = {fields, count}}, &f->error));
}

static void a_field_of_another_type_is_converted_or_noted(void **state) {
    fixture *f = *state;
    declare_stats(f, WF_FLOAT, WF_STRING, 3);
    room r = begin(f, "'entities': [{'name': 'hero', 'components': {'stats': {}}}]");
    put(r.world, the(&r, "hero"), "stats", "a", N(2.5));
    put(r.world, the(&r, "hero"), "stats", "b", TEXT("sword"));
    put(r.world, the(&r, "hero"), "stats", "c", N(1));
    save_room(f, &r);
    close_room(&r);
    declare_stats(f, WF_INTEGER, WF_FLOAT, 2);
    r = read_room(f, "level.json", f->text.bytes);
    assert_field(&r, the(&r, "hero"), "stats", "a", 2);
    assert_reported(f, "entity \"hero\": the saved \"stats.b\" is left out: it must be");
    assert_reported(f, "no longer has the saved field \"c\"");
    assert_int_equal(f->report.errors, 0);
    close_room(&r);
}

#define FLOOR(y)                                                                                   \
    "{'name': 'floor', 'components': {'transform': {'y': " #y                                      \
    "}, 'body': {'type': 'static', 'width': 300}}}"
#define CRATE(name, y)                                                                             \
    "{'name': '" #name "', 'components': {'transform': {'y': " #y "}, 'body': {}}}"
#define PILE(y)                                                                                    \
    "'settings': {'gravity': [0, 600]}, 'entities': [" FLOOR(y) "," CRATE(a, -32) "," CRATE(       \
        b, -64) "," CRATE(c, -96) "]"

static void a_pile_meets_nothing_again_and_sleeps_on(void **state) {
    fixture *f = *state;
    room r = begin(f, PILE(0));
    step(&r, 20);
    drain_events(r.world);
    load_into(f, &r, NULL);
    step(&r, 300);
    assert_string_equal(events_of(f, &r), "");
    assert_true(wf_world_idle(r.world));
    load_into(f, &r, NULL);
    assert_true(wf_world_idle(r.world));
    CALL(r.world, the(&r, "a"), "body", "impulse", WF_VECTOR_VALUE(2, 0));
    step(&r, 300);
    assert_string_equal(events_of(f, &r), "");
    assert_true(wf_world_idle(r.world));
    load_into(f, &r, PILE(50));
    step(&r, 120);
    assert_float_equal(wf_entity_world_transform(r.world, the(&r, "c")).y, -46, 1);
    close_room(&r);
}

#define PRESS                                                                                      \
    "'entities': [" FLOOR(0) "," CRATE(                                                            \
        crate,                                                                                     \
        -32) ",{'name': 'press', 'components': {"                                                  \
             "'transform': {'y': -70}, 'body': {'type': 'kinematic', 'width': 200, 'vy': 30}}}]"

static void what_is_crushed_is_told_once(void **state) {
    fixture *f = *state;
    room r = begin(f, PRESS);
    step(&r, 30);
    assert_holds(events_of(f, &r), "crushed crate");
    load_into(f, &r, NULL);
    step(&r, 10);
    assert_string_equal(events_of(f, &r), "");
    close_room(&r);
}

#define PLATE                                                                                      \
    "{'name': 'door'}, {'name': 'plate', 'links': {'opens': 'door'}, 'components': {"              \
    "'body': {'type': 'static', 'sensor': true}, 'trigger': {}}}"

static void a_visitor_that_the_game_has_lost_leaves(void **state) {
    fixture *f = *state;
    room r = begin(f, "'entities': [" PLATE "," CRATE(crate, 0) "]");
    step(&r, 2);
    assert_string_equal(events_of(f, &r), "enter plate, activate door");
    load_into(f, &r, "'entities': [" PLATE "]");
    assert_string_equal(events_of(f, &r), "exit plate, deactivate door");
    close_room(&r);
}

static void count_displaced(void *count, wf_entity entity, bool is_replaced) {
    (void)entity, (void)is_replaced;
    ++*(int *)count;
}

// Gives how many entities made way. A room with no world is opened first.
static int travel(fixture *f, room *from, room *to, const char *path) {
    wf_save_numbers numbers = {0};
    wf_text_clear(&f->text);
    wf_travellers_number(&numbers, from->world);
    wf_travellers_write(from->world, &numbers, &(wf_json_writer){.text = &f->text});
    wf_save_numbers_free(&numbers);
    wf_document *save = parse_save(f, f->text.bytes);
    int displaced = 0;
    wf_arrival_desc desc = {&(wf_site){&f->report, save, NULL},
                            save->root,
                            &numbers,
                            to->world != NULL,
                            count_displaced,
                            &displaced};
    if (!desc.is_return) *to = open_room(f, path);
    wf_level_add_guests(to->level, save->root);
    assert_true(desc.is_return || wf_world_spawn_level(to->world, to->level, &f->error));
    assert_true(wf_travellers_read(to->world, &desc));
    assert_string_equal(wf_text_string(&f->report.kept), "");
    wf_save_numbers_free(&numbers);
    wf_document_free(save);
    wf_documents_close(&f->documents);
    return displaced;
}

static room begin_journey(fixture *f) {
    write_json(f, "cave.json",
               "'entities': [{'name': 'hero', 'children': {'hat': {}, 'cape': {}}},"
               "{'name': 'bat', 'links': {'prey': 'hero'}}, {'name': 'eye', 'parent': 'hero'}]");
    write_json(f, "hall.json", "'entities': [{'name': 'king'}]");
    return begin(
        f, "'templates': {'arrow': {}, 'pet': {'travels': true}}, 'entities': ["
           "{'name': 'boat', 'links': {'crew': 'hero'}, 'components': {'transform': {'x': 100}}},"
           "{'name': 'hero', 'travels': true, 'parent': 'boat', 'links': {'ride': 'boat'},"
           " 'components': {'health': {'max': 9}, 'body': {}}, 'children': {'hat': {}}}]");
}

static void a_traveller_takes_its_namesakes_place(void **state) {
    fixture *f = *state;
    room yard = begin_journey(f), cave = {0};
    CALL(yard.world, the(&yard, "hero"), "health", "damage", N(4));
    CALL(yard.world, make(f, &yard, "pet", "dog"), "transform", "rotate_by", N(90), N(60));
    make(f, &yard, "arrow", "arrow");
    assert_int_equal(travel(f, &yard, &cave, "cave.json"), 3);
    close_room(&yard);
    assert_string_equal(events_of(f, &cave), "spawn bat, spawn eye");
    for (int loads = 0; loads < 2; loads++) {
        wf_entity hero = the(&cave, "hero");
        assert_field(&cave, hero, "health", "current", 5);
        assert_field(&cave, hero, "transform", "x", 100);
        assert_same(meant(f, &cave, the(&cave, "bat"), "prey"), hero);
        assert_same(wf_entity_parent(cave.world, the(&cave, "eye")), hero);
        assert_same(wf_entity_parent(cave.world, meant(f, &cave, hero, "hat")), hero);
        assert_false(meant(f, &cave, hero, "ride").generation);
        assert_non_null(wf_world_template(cave.world, hero, "arrow", &f->error));
        assert_int_equal(wf_world_count(cave.world, NULL), 5);
        save_room(f, &cave);
        close_room(&cave);
        cave = read_room(f, "cave.json", f->text.bytes);
    }
    step(&cave, 30);
    assert_field(&cave, the(&cave, "dog"), "transform", "angle", 30);
    assert_int_equal(cave.level->guests.count, 2);
    close_room(&cave);
}

static void a_traveller_returns_to_its_handle(void **state) {
    fixture *f = *state;
    room yard = begin_journey(f), hall = {0}, cave = {0};
    wf_entity hero = the(&yard, "hero"), dog = make(f, &yard, "pet", "dog");
    drain_events(yard.world);
    travel(f, &yard, &hall, "hall.json");
    CALL(hall.world, the(&hall, "hero"), "health", "damage", N(2));
    wf_entity_destroy(hall.world, the(&hall, "dog"), (wf_entity){0});
    travel(f, &hall, &cave, "cave.json");
    close_room(&hall);
    travel(f, &cave, &yard, NULL);
    close_room(&cave);
    assert_string_equal(events_of(f, &yard), "");
    assert_field(&yard, hero, "health", "current", 7);
    assert_false(wf_entity_exists(yard.world, dog));
    assert_same(meant(f, &yard, the(&yard, "boat"), "crew"), hero);
    load_into(f, &yard, NULL);
    assert_float_equal(wf_entity_world_transform(yard.world, the(&yard, "hero")).x, 100, 0);
    assert_same(wf_entity_parent(yard.world, the(&yard, "eye")), the(&yard, "hero"));
    close_room(&yard);
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(what_play_left_alone_takes_its_new_value),
                                       FIXTURE_TEST(unnamed_entities_are_known_again),
                                       FIXTURE_TEST(a_map_is_known_by_ids_and_layers),
                                       FIXTURE_TEST(templates_gain_and_lose),
                                       FIXTURE_TEST(a_field_of_another_type_is_converted_or_noted),
                                       FIXTURE_TEST(a_pile_meets_nothing_again_and_sleeps_on),
                                       FIXTURE_TEST(what_is_crushed_is_told_once),
                                       FIXTURE_TEST(a_visitor_that_the_game_has_lost_leaves),
                                       FIXTURE_TEST(a_traveller_takes_its_namesakes_place),
                                       FIXTURE_TEST(a_traveller_returns_to_its_handle)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
