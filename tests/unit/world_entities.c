#include <math.h>

#include "base/limits.h"
#include "level_fixture.h"
#include "world/core/store.h"

static wf_entity bare(fixture *f) { return spawn(f, (wf_spawn_desc){0}); }

static void discard(fixture *f, wf_entity entity) {
    wf_entity_destroy(f->world, entity, (wf_entity){0});
    wf_entity_remove(f->world, entity);
}

static void stale_handles_reach_nothing(void **state) {
    fixture *f = *state;
    wf_entity old = spawn(f, (wf_spawn_desc){.name = "a", .position = &(wf_xy){3, 4}});
    wf_entity_tag(f->world, old, "enemy", true);
    wf_entity_destroy(f->world, old, (wf_entity){0});
    assert_true(wf_entity_exists(f->world, old) && !wf_entity_alive(f->world, old));
    assert_true(wf_entity_has_tag(f->world, old, "enemy"));
    assert_int_equal(wf_world_count(f->world, "enemy") + wf_world_count(f->world, NULL), 0);
    assert_int_equal(wf_world_find(f->world, "a").generation, 0);
    assert_stands(f, old, 3, 4);

    wf_entity_remove(f->world, old);
    wf_entity fresh = spawn(f, (wf_spawn_desc){.name = "a"});
    assert_int_equal(fresh.index, old.index);
    assert_true(set(f, old, "transform", "x", WF_FLOAT_VALUE(9)));
    wf_entity_destroy(f->world, old, (wf_entity){0});
    assert_same(named(f, "a"), fresh);
    assert_stands(f, fresh, 0, 0);
    wf_world_clear(f->world);
    bare(f);
    assert_false(wf_entity_exists(f->world, fresh));
}

static void memory_is_small_and_reused(void **state) {
    fixture *f = *state;
    assert_in_range(sizeof(wf_slot), 0, 128);
    for (int i = 0; i < 1000; i++) {
        wf_entity entity = bare(f);
        set(f, entity, "sprite", "image", WF_STRING_VALUE("shot.png"));
        discard(f, entity);
    }
    assert_int_equal(f->world->slot_count, 1);
    wf_world_events(f->world)->count = 0;
    assert_true(wf_world_idle(f->world));
}

static void spawning_stops_at_the_limit(void **state) {
    fixture *f = *state;
    wf_entity last = {0};
    for (int i = 0; i < WF_MAX_ENTITIES; i++, wf_world_events(f->world)->count = 0) last = bare(f);
    assert_int_equal(wf_world_spawn(f->world, &(wf_spawn_desc){0}, &f->error).generation, 0);
    assert_holds(f->error.text, "1000000");
    assert_int_equal(wf_world_clone(f->world, last, last, &f->error).generation, 0);
}

static void fields_are_set_together_or_not_at_all(void **state) {
    fixture *f = *state;
    declare_note(f);
    const wf_component *note = wf_world_component(f->world, "note");
    wf_entity entity = bare(f);
    assert_true(set(f, entity, "note", "text", WF_STRING_VALUE("first")));
    wf_assignment both[] = {{field_of(note, "text"), WF_STRING_VALUE("second")},
                            {field_of(note, "size"), WF_INTEGER_VALUE(11)}};
    assert_false(wf_entity_set(f->world, entity, note, both, 2, &f->error));
    assert_true(set(f, entity, "note", "text", get(f, entity, "note", "text")));
    assert_string_equal(get(f, entity, "note", "text").string, "first");
    assert_false(set(f, entity, "note", "mood", WF_STRING_VALUE("clam")));
    assert_false(set(f, entity, "transform", "x", WF_FLOAT_VALUE(NAN)));
    assert_false(set(f, entity, "transform", "x", WF_FLOAT_VALUE(1e300)));
    assert_true(wf_entity_remove_component(f->world, entity, note));
    assert_string_equal(get(f, entity, "note", "text").string, "");
}

static void a_game_may_replace_only_some_components(void **state) {
    fixture *f = *state;
    assert_null(wf_world_declare(f->world, &(wf_schema){.name = "sprite"}, &f->error));
    const wf_component *own =
        wf_world_declare(f->world, &(wf_schema){.name = "tilemap"}, &f->error);
    assert_ptr_equal(wf_world_component(f->world, "tilemap"), own);
    assert_null(wf_world_declare(f->world, &(wf_schema){.name = "tilemap"}, &f->error));
    wf_entity entity = bare(f);
    assert_true(wf_entity_add(f->world, entity, own, NULL, 0, &f->error));
    assert_null(wf_entity_data(f->world, entity, &wf_tilemap_component));
}

static void tags_keep_the_order_of_spawning(void **state) {
    fixture *f = *state;
    wf_entity entities[] = {bare(f), bare(f), bare(f)};
    for (int i = 5; i >= 0; i--) wf_entity_tag(f->world, entities[i % 3], "t", true);
    wf_entity_tag(f->world, entities[1], "t", false);
    wf_world_tagged(f->world, "t", &f->found);
    assert_int_equal(f->found.count, 2);
    assert_same(f->found.items[0], entities[0]);
    assert_same(f->found.items[1], entities[2]);
}

static void links_give_the_living_once(void **state) {
    fixture *f = *state;
    wf_entity from = bare(f), to[] = {bare(f), bare(f)};
    wf_entity_link(f->world, from, "both", to, 2);
    wf_entity_link(f->world, from, "one", to, 1);
    wf_entity_link(f->world, from, "one", to + 1, 1);
    wf_entity_all_linked(f->world, from, &f->found);
    assert_int_equal(f->found.count, 2);
    discard(f, to[0]);
    assert_same(resolved(f, from, "both"), to[1]);
    assert_same(resolved(f, from, "one"), to[1]);
}

static void a_new_parent_moves_nothing(void **state) {
    fixture *f = *state;
    wf_entity top = spawn(f, (wf_spawn_desc){.position = &(wf_xy){100, 0}, .angle = &(double){90}});
    set(f, top, "transform", "scale_x", WF_FLOAT_VALUE(2));
    wf_entity middle = spawn(f, (wf_spawn_desc){.parent = top, .angle = &(double){30}});
    set(f, middle, "transform", "x", WF_FLOAT_VALUE(10));
    assert_stands(f, middle, 100, 20);
    wf_entity low = spawn(f, (wf_spawn_desc){.position = &(wf_xy){7, 8}});
    assert_true(wf_entity_set_parent(f->world, low, middle, &f->error));
    assert_stands(f, low, 7, 8);
    assert_false(wf_entity_set_parent(f->world, top, low, &f->error));
    assert_false(wf_entity_set_parent(f->world, low, low, &f->error));
}

static void a_long_chain_of_parents_needs_no_stack(void **state) {
    fixture *f = *state;
    wf_entity root = bare(f), last = root;
    for (int i = 0; i < 100000; i++) last = spawn(f, (wf_spawn_desc){.parent = last});
    set(f, root, "transform", "x", WF_FLOAT_VALUE(5));
    assert_stands(f, last, 5, 0);
    wf_entity_enable(f->world, root, false);
    assert_false(wf_entity_enabled(f->world, last));
    wf_entity_destroy(f->world, root, root);
    assert_int_equal(wf_world_count(f->world, NULL), 0);
}

static void a_clone_points_into_itself(void **state) {
    fixture *f = *state;
    declare_note(f);
    wf_entity outside = bare(f), root = spawn(f, (wf_spawn_desc){.name = "root"});
    wf_entity child = spawn(f, (wf_spawn_desc){.parent = root});
    wf_entity_link(f->world, root, "inner", &child, 1);
    wf_entity_link(f->world, root, "outer", &outside, 1);
    wf_entity_tag(f->world, child, "t", true);
    set(f, child, "note", "about", WF_ENTITY_VALUE(root));
    set(f, child, "note", "text", WF_STRING_VALUE("kept"));
    wf_entity clone = wf_world_clone(f->world, root, outside, &f->error);
    discard(f, root);
    wf_entity_remove(f->world, child);
    wf_entity copy = resolved(f, clone, "inner");
    assert_null(wf_entity_name(f->world, clone));
    assert_same(wf_entity_parent(f->world, copy), clone);
    assert_same(resolved(f, clone, "outer"), outside);
    assert_same(get(f, copy, "note", "about").entity, clone);
    assert_string_equal(get(f, copy, "note", "text").string, "kept");
    assert_int_equal(wf_world_count(f->world, "t"), 1);
}

// A component that raises an event from each hook, and misbehaves on request.
typedef struct probe {
    wf_entity victim;
    bool breeds;
} probe;

static const wf_component probe_component;

static void tell(wf_world *world, wf_entity entity, const char *name) {
    wf_world_raise(world, (wf_event){.name = name, .target = entity});
}

static void probe_start(wf_world *world, wf_entity entity, void *data) {
    (void)data;
    tell(world, entity, "start");
}

static void probe_stop(wf_world *world, wf_entity entity, void *data) {
    (void)data;
    tell(world, entity, "stop");
}

static void probe_moved(wf_world *world, wf_entity entity, void *data, bool jumped) {
    (void)data;
    tell(world, entity, jumped ? "jump" : "travel");
}

static void probe_tick(wf_world *world, wf_entity entity, void *data) {
    const probe *self = data;
    wf_error error;
    tell(world, entity, "tick");
    if (!self->breeds) return;
    wf_entity_remove_component(world, entity, &probe_component);
    wf_entity_destroy(world, self->victim, entity);
    wf_override added = {.component = &probe_component};
    wf_world_spawn(world, &(wf_spawn_desc){.overrides = &added, .override_count = 1}, &error);
}

static const wf_component probe_component = {.schema.name = "probe",
                                             .size = sizeof(probe),
                                             .start = probe_start,
                                             .stop = probe_stop,
                                             .moved = probe_moved,
                                             .before_physics = probe_tick};

static wf_entity spawn_probe(fixture *f, wf_entity parent) {
    wf_override added = {.component = &probe_component};
    return spawn(f, (wf_spawn_desc){.parent = parent, .overrides = &added, .override_count = 1});
}

// Each event since the last call, with its target's serial.
static const char *take_events(fixture *f) {
    wf_text_clear(&f->text);
    WF_EACH (event, wf_world_events(f->world))
        wf_text_format(&f->text, "%s%d ", event->name,
                       (int)wf_entity_serial(f->world, event->target));
    wf_world_events(f->world)->count = 0;
    return wf_text_string(&f->text);
}

static void hooks_follow_the_tree(void **state) {
    fixture *f = *state;
    wf_kinds_add(f->world, &probe_component);
    wf_entity parent = spawn_probe(f, (wf_entity){0}), child = spawn_probe(f, parent);
    assert_string_equal(take_events(f), "spawn1 start1 spawn2 start2 ");
    assert_false(wf_world_idle(f->world));
    set(f, parent, "transform", "y", WF_FLOAT_VALUE(1));
    assert_string_equal(take_events(f), "jump1 jump2 ");
    wf_entity_enable(f->world, parent, false);
    wf_entity_enable(f->world, child, false);
    wf_world_step(f->world);
    wf_entity_enable(f->world, parent, true);
    assert_string_equal(take_events(f), "stop1 stop2 start1 ");
    wf_entity_destroy(f->world, parent, child);
    assert_string_equal(take_events(f), "stop1 destroy1 destroy2 ");
}

static void hooks_may_change_the_world(void **state) {
    fixture *f = *state;
    wf_kinds_add(f->world, &probe_component);
    wf_entity first = spawn_probe(f, (wf_entity){0}), second = spawn_probe(f, (wf_entity){0});
    spawn_probe(f, (wf_entity){0});
    *(probe *)wf_entity_data(f->world, first, &probe_component) = (probe){second, true};
    take_events(f);
    wf_world_step(f->world);
    assert_string_equal(take_events(f), "tick1 stop1 stop2 destroy2 spawn4 start4 tick3 ");
    wf_world_step(f->world);
    assert_string_equal(take_events(f), "tick3 tick4 ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(stale_handles_reach_nothing),
        FIXTURE_TEST(memory_is_small_and_reused),
        FIXTURE_TEST(spawning_stops_at_the_limit),
        FIXTURE_TEST(fields_are_set_together_or_not_at_all),
        FIXTURE_TEST(a_game_may_replace_only_some_components),
        FIXTURE_TEST(tags_keep_the_order_of_spawning),
        FIXTURE_TEST(links_give_the_living_once),
        FIXTURE_TEST(a_new_parent_moves_nothing),
        FIXTURE_TEST(a_long_chain_of_parents_needs_no_stack),
        FIXTURE_TEST(a_clone_points_into_itself),
        FIXTURE_TEST(hooks_follow_the_tree),
        FIXTURE_TEST(hooks_may_change_the_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
