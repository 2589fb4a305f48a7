#include "level_fixture.h"

static wf_blueprint *template(const fixture *f, const char *name) {
    wf_blueprint *found = wf_level_template(f->level, NULL, name, NULL);
    assert_non_null(found);
    return found;
}

static void entities_override_field_by_field(void **state) {
    fixture *f = *state;
    declare_note(f);
    write_json(f, "templates/base.json",
               "'tags': ['a'], 'components': {'note': {'text': 'base', 'size': 1}}");
    spawn_level(f, "'templates': {'big': {'extends': 'base', 'components': {'note': {'size': 9}}}},"
                   "'entities': [{'name': 'plain', 'template': 'base', 'enabled': false},"
                   " {'name': 'e', 'template': 'big', 'tags': ['a', 'b'], 'components':"
                   "  {'note': {'mood': 'angry', 'about': 'plain', 'shape': [[1, 2]]}}}]");
    wf_entity entity = named(f, "e");
    assert_string_equal(get(f, entity, "note", "text").string, "base");
    assert_string_equal(get(f, entity, "note", "mood").string, "angry");
    assert_int_equal(get(f, entity, "note", "size").integer, 9);
    assert_true(get(f, entity, "note", "shape").points.items[0].y == 2);
    assert_same(get(f, entity, "note", "about").entity, named(f, "plain"));
    assert_int_equal(get(f, named(f, "plain"), "note", "size").integer, 1);
    assert_false(wf_entity_enabled(f->world, named(f, "plain")));
    assert_string_equal(wf_entity_template(f->world, entity), "big");
    assert_int_equal(wf_world_count(f->world, "a"), 2);
}

static void a_script_replaces_the_one_of_its_name(void **state) {
    fixture *f = *state;
    read_level(f, "'templates': {'b': {'extends': 'a', 'values': {'v': 2},"
                  "  'scripts': [{'name': 'one', 'doc': 'new'}, {}]},"
                  " 'a': {'values': {'v': 1}, 'scripts': [{'name': 'one'}, {'name': 'two'}]}},"
                  "'entities': [{'template': 'b'}]");
    const wf_blueprint *b = template(f, "b");
    assert_int_equal(b->scripts.count, 3);
    assert_non_null(cJSON_GetObjectItem(b->scripts.items[0].json, "doc"));
    assert_true(b->values.count == 2 && b->values.items[1].json->child->valuedouble == 2);
    assert_int_equal(f->level->entities.items[0]->scripts.count, 0);
}

static void children_have_local_names(void **state) {
    fixture *f = *state;
    spawn_level(
        f, "'templates': {'room': {'children': {"
           "  'knob': {'parent': 'door', 'components': {'transform': {'x': 1}}},"
           "  'door': {'components': {'transform': {'x': 10}}},"
           "  'switch': {'links': {'opens': 'door', 'lights': 'lamp', 'in': 'parent'}}},"
           "  'links': {'lamp': null}}},"
           "'entities': [{'name': 'door'}, {'name': 'lamp1'}, {'name': 'a', 'template': 'room',"
           " 'links': {'lamp': 'lamp1'}, 'components': {'transform': {'x': 100}}}]");
    wf_entity a = named(f, "a"), door = resolved(f, a, "door"), lever = resolved(f, a, "switch");
    assert_stands(f, resolved(f, lever, "knob"), 111, 0);
    assert_same(resolved(f, lever, "opens"), door);
    assert_same(resolved(f, lever, "lights"), named(f, "lamp1"));
    assert_same(resolved(f, lever, "in"), a);

    wf_entity others[] = {spawn(f, (wf_spawn_desc){.template = template(f, "room")}),
                          wf_world_clone(f->world, a, a, &f->error)};
    for (int i = 0; i < WF_COUNT(others); i++) {
        wf_entity opened = resolved(f, resolved(f, others[i], "switch"), "opens");
        assert_same(wf_entity_parent(f->world, opened), others[i]);
    }
    wf_entity_destroy(f->world, door, a);
    assert_int_equal(resolved(f, lever, "door").generation, 0);
}

static void includes_nest_and_keep_their_names(void **state) {
    fixture *f = *state;
    write_json(f, "car.json", "'entities': [{'name': 'car', 'links': {'calls': 'button'}}]");
    write_json(f, "lift.json",
               "'templates': {'t': {'tags': 'inner'}},"
               "'includes': [{'level': 'car.json', 'prefix': 'in_', 'y': 5}],"
               "'entities': [{'name': 'button', 'template': 't', 'links': {'who': 'hero'}},"
               " {'name': 'light', 'parent': 'button'}]");
    spawn_level(f, "'templates': {'t': {}},"
                   "'entities': [{'name': 'hero'}, {'name': 'button'}, {'name': 'east_hero'}],"
                   "'includes': [{'level': 'lift.json', 'prefix': 'east_', 'x': 640},"
                   " {'level': 'lift.json', 'prefix': 'west_'}]");
    wf_entity car = named(f, "east_in_car"), button = named(f, "east_button");
    assert_stands(f, car, 640, 5);
    assert_stands(f, named(f, "east_light"), 640, 0);
    assert_same(resolved(f, car, "calls"), button);
    assert_same(resolved(f, button, "who"), named(f, "hero"));
    assert_same(resolved(f, spawn(f, (wf_spawn_desc){.initiator = button}), "in_car"), car);
    assert_int_equal(wf_world_count(f->world, "inner"), 2);
    wf_entity_destroy(f->world, button, car);
    assert_int_equal(resolved(f, car, "button").generation, 0);
}

static void a_template_knows_what_its_uses_give(void **state) {
    fixture *f = *state;
    read_level(f, "'templates': {'door': {'children': [{'name': 'zone'}]}}, 'entities': ["
                  "{'template': 'door'}, {'template': 'door', 'links': {'lamp': 'lamp1'}},"
                  "{'name': 'lamp1'}]");
    const wf_blueprint *door = template(f, "door");
    wf_blueprint **placed = f->level->entities.items;
    wf_spelling spelling = {.wanted = "lmap"};
    assert_true(wf_level_knows(f->level, door, "lamp", NULL));
    assert_true(wf_level_knows(f->level, door->children.items[0], "lamp", NULL));
    assert_true(wf_level_knows(f->level, placed[0], "zone", NULL));
    assert_false(wf_level_knows(f->level, placed[0], "lamp", NULL));
    assert_false(wf_level_knows(f->level, NULL, "zone", NULL));
    assert_false(wf_level_knows(f->level, door, "lmap", &spelling));
    assert_string_equal(spelling.best, "lamp");
    assert_ptr_equal(wf_level_lookup(f->level, placed[1], "lamp"), placed[2]);
    assert_ptr_equal(wf_level_lookup(f->level, door, "lamp1"), placed[2]);
    assert_null(wf_level_lookup(f->level, door, "lamp"));
}

static void a_game_template_is_at_fault_only_where_used(void **state) {
    fixture *f = *state;
    declare_note(f);
    write_json(f, "templates/unused.json", "'links': {'to': 'absent1'}");
    write_json(f, "templates/placed.json", "'links': {'to': 'absent2'}");
    write_json(f, "templates/made.json", "'links': {'to': 'absent3'}");
    read_level(f, "'entities': [{'name': 'e', 'template': 'placed'},"
                  " {'template': 'placed', 'links': {'to': 'e'}},"
                  " {'components': {'note': {'makes': 'made'}}}]");
    assert_reported(f, "placed.json:2:17: error: entity \"e\": link \"to\": unknown entity");
    assert_reported(f, "absent3");
    assert_int_equal(f->report.errors, 2);
    wf_level_check_spawn(f->level, NULL, template(f, "unused"));
    assert_reported(f, "absent1");
}

static void every_fault_is_reported(void **state) {
    static const char *const expected[] = {
        "error: entity \"a\": unknown template \"dor\"; did you mean \"door\"?",
        "error: entity \"a\": unknown component \"sprit\"; did you mean \"sprite\"?",
        "warning: entity \"a\": unknown key \"tasg\"; did you mean \"tags\"?",
        "unknown field \"txet\"; did you mean \"text\"?",
        "\"size\" must be from 0 to 10, not 11",
        "\"x\" must be a number",
        "unknown action \"jmup\"; did you mean \"jump\"?",
        "no group \"enemi\", so it hits everything; did you mean \"enemy\"?",
        "field \"about\": unknown entity \"lmap\"; did you mean \"lamp\"?",
        "unknown template \"nothing\"",
        "warning: entity \"lamp\", component \"sprite\": there is no file \"lamp.png\"",
        "error: entity \"lamp\", component \"tilemap\": there is no file \"map.tmj\"",
        "leaves the game's folder",
        "duplicate name",
        "a link cannot be named \"self\"",
        "link \"lamp\" has the name of an entity",
        "link \"odd\" must be an entity's name",
        "unknown parent \"nobody\"",
        "an entity must be an object",
    };
    fixture *f = *state;
    declare_note(f);
    read_game(f, "'groups': {'enemy': {}}");
    read_level(
        f, "'templates': {'door': {'components': {'note': {'side': 'scenery'}}}}, 'entities': ["
           "{'name': 'a', 'template': 'dor', 'tasg': [], 'parent': 'nobody',"
           " 'links': {'self': 'a', 'lamp': 'a', 'odd': 3, 'a': 'a'},"
           " 'components': {'sprit': {}, 'transform': {'x': []}, 'note': {'txet': 1,"
           "  'size': 11, 'key': 'jmup', 'side': 'enemi', 'about': 'lmap', 'makes': 'nothing'}}},"
           "{'name': 'lamp', 'components': {'sprite': {'image': 'lamp.png'},"
           " 'tilemap': {'file': 'map.tmj'}}},"
           "{'name': 'lamp', 'components': {'sprite': {'image': '../out.png'}}}, 7]");
    for (int i = 0; i < WF_COUNT(expected); i++) assert_reported(f, expected[i]);
    assert_int_equal(f->report.errors + f->report.warnings, WF_COUNT(expected));
}

static void merged_components_are_validated(void **state) {
    fixture *f = *state;
    read_level(f, "'templates': {'t': {'components': {'body': {'points': [[0, 0], [1, 1]]}}}},"
                  "'entities': [{'name': 'e', 'template': 't',"
                  " 'components': {'body': {'shape': 'polygon'}}}]");
    assert_reported(f, "error: entity \"e\", component \"body\"");
    assert_int_equal(f->report.errors, 1);
}

static void cycles_are_refused_with_their_chain(void **state) {
    fixture *f = *state;
    write_json(f, "other.json", "'includes': [{'level': './level.json'}]");
    read_level(f, "'includes': [{'level': 'other.json'}],"
                  "'templates': {'a': {'extends': 'b'}, 'b': {'extends': 'a'},"
                  " 'c': {'children': [{'template': 'c'}]},"
                  " 'd': {'children': {'k': {'parent': 'k'}}}},"
                  "'entities': [{'parent': 'p'}, {'name': 'p', 'parent': 'q'},"
                  " {'name': 'q', 'parent': 'p'}]");
    assert_reported(f, "cycle: level.json -> other.json -> level.json");
    assert_reported(f, "cycle: a -> b -> a");
    assert_reported(f, "cycle: c -> c");
    assert_reported(f, "cycle: k -> k");
    assert_reported(f, "cycle: p -> q -> p");
    assert_int_equal(f->report.errors, 5);
}

static void an_include_bomb_is_refused(void **state) {
    fixture *f = *state;
    char path[32];
    write_json(f, "30.json", "");
    for (int i = 0; i < 30; i++) {
        wf_text_clear(&f->text);
        wf_text_format(&f->text, "'includes': [{'level': '%d.json'}, {'level': '%d.json'}]", i + 1,
                       i + 1);
        snprintf(path, sizeof path, "%d.json", i);
        write_json(f, path, f->text.bytes);
    }
    read_level(f, "'includes': [{'level': '0.json'}]");
    assert_reported(f, "too many includes: the limit is 10000");
}

static void a_bomb_of_children_is_refused(void **state) {
    fixture *f = *state;
    wf_text_add(&f->text, "'entities': [{'template': 't0'}], 'templates': {");
    for (int i = 0; i < 60; i++)
        wf_text_format(&f->text, "'t%d': {'children': [{'template': 't%d'}, {'template': 't%d'}]},",
                       i, i + 1, i + 1);
    wf_text_add(&f->text, "'t60': {}}");
    read_level(f, f->text.bytes);
    assert_reported(f, "too many entities: the limit is 1000000");
}

static void a_deep_chain_of_templates_is_refused(void **state) {
    fixture *f = *state;
    wf_text_add(&f->text, "'templates': {");
    for (int i = 0; i < 20000; i++)
        wf_text_format(&f->text, "'t%d': {'extends': 't%d'},", i, i + 1);
    wf_text_add(&f->text, "'t20000': {}}");
    read_level(f, f->text.bytes);
    assert_reported(f, "past the limit of 1000 deep");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(entities_override_field_by_field),
        FIXTURE_TEST(a_script_replaces_the_one_of_its_name),
        FIXTURE_TEST(children_have_local_names),
        FIXTURE_TEST(includes_nest_and_keep_their_names),
        FIXTURE_TEST(a_template_knows_what_its_uses_give),
        FIXTURE_TEST(a_game_template_is_at_fault_only_where_used),
        FIXTURE_TEST(every_fault_is_reported),
        FIXTURE_TEST(merged_components_are_validated),
        FIXTURE_TEST(cycles_are_refused_with_their_chain),
        FIXTURE_TEST(an_include_bomb_is_refused),
        FIXTURE_TEST(a_bomb_of_children_is_refused),
        FIXTURE_TEST(a_deep_chain_of_templates_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
