// A game in a temporary folder, with a world to spawn its levels in.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <ftw.h>
#include <string.h>

#include "base/files.h"
#include "world/core/game.h"
#include "world/level/spawn.h"
#include "world/world.h"

typedef struct fixture {
    char root[64];
    wf_names names;
    wf_report report;
    wf_documents documents;
    wf_game game;
    wf_world *world;
    wf_level *level;
    wf_entities found;
    wf_text text;
    wf_error error;
} fixture;

static inline int set_up(void **state) {
    fixture *f = *state = wf_allocate(sizeof *f);
    snprintf(f->root, sizeof f->root, "/tmp/weft-test-XXXXXX");
    f->documents = (wf_documents){.root = f->root, .names = &f->names, .report = &f->report};
    f->world = wf_world_new(&f->names, &f->game);
    return mkdtemp(f->root) ? 0 : -1;
}

static inline int remove_entry(const char *path, const struct stat *status, int type,
                               struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

static inline int tear_down(void **state) {
    fixture *f = *state;
    int result = nftw(f->root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    wf_world_free(f->world);
    wf_level_free(f->level);
    wf_game_free(&f->game);
    wf_documents_close(&f->documents);
    wf_report_free(&f->report);
    wf_names_free(&f->names);
    WF_FREE(&f->found);
    wf_text_free(&f->text);
    wf_free(f);
    return result;
}

#define FIXTURE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

// Writes a JSON file with these members, in which ' stands for ".
static inline void write_json(fixture *f, const char *path, const char *members) {
    wf_arena arena = {0};
    char *text = wf_arena_format(&arena, "{'format': 1%s\n%s}", *members ? "," : "", members);
    for (char *at = text; (at = strchr(at, '\''));) *at = '"';
    assert_true(wf_file_replace(wf_arena_format(&arena, "%s/%s", f->root, path), text, strlen(text),
                                &f->error));
    wf_arena_free(&arena);
}

static inline void read_game(fixture *f, const char *members) {
    write_json(f, "game.json", members);
    wf_game_read(&f->game, &f->documents);
}

static inline void read_level(fixture *f, const char *members) {
    write_json(f, "level.json", members);
    f->level = wf_level_read(f->world, &f->documents, "level.json");
    assert_non_null(f->level);
}

// Leaves only what the engine keeps while it plays.
static inline void spawn_level(fixture *f, const char *members) {
    read_level(f, members);
    assert_string_equal(wf_text_string(&f->report.kept), "");
    assert_true(wf_world_spawn_level(f->world, f->level, &f->error));
    wf_level_drop_entities(f->level);
    wf_documents_close(&f->documents);
}

static inline void assert_holds(const char *text, const char *part) {
    if (!strstr(text, part)) fail_msg("expected `%s` in:\n%s", part, text);
}

static inline void assert_reported(const fixture *f, const char *part) {
    assert_holds(wf_text_string(&f->report.kept), part);
}

static inline void assert_same(wf_entity a, wf_entity b) { assert_true(wf_same(a, b)); }

static inline wf_entity named(const fixture *f, const char *name) {
    wf_entity entity = wf_world_find(f->world, name);
    assert_true(wf_entity_alive(f->world, entity));
    return entity;
}

// The one entity that a name means, or null.
static inline wf_entity resolved(fixture *f, wf_entity from, const char *name) {
    f->found.count = 0;
    wf_entity_resolve(f->world, from, name, &f->found);
    assert_in_range(f->found.count, 0, 1);
    return f->found.count ? f->found.items[0] : (wf_entity){0};
}

static inline wf_entity spawn(fixture *f, wf_spawn_desc desc) {
    wf_entity entity = wf_world_spawn(f->world, &desc, &f->error);
    assert_true(wf_entity_alive(f->world, entity));
    return entity;
}

static inline const wf_field *field_of(const wf_component *component, const char *name) {
    const wf_field *field = wf_fields_find(component->schema.fields, name, NULL);
    assert_non_null(field);
    return field;
}

static inline wf_value get(const fixture *f, wf_entity entity, const char *component,
                           const char *field) {
    const wf_component *found = wf_world_component(f->world, component);
    return wf_entity_get(f->world, entity, found, field_of(found, field));
}

// Adds the component if need be.
static inline bool set(fixture *f, wf_entity entity, const char *component, const char *field,
                       wf_value value) {
    const wf_component *found = wf_world_component(f->world, component);
    return wf_entity_add(f->world, entity, found, &(wf_assignment){field_of(found, field), value},
                         1, &f->error);
}

static inline void assert_stands(const fixture *f, wf_entity entity, double x, double y) {
    wf_transform transform = wf_entity_world_transform(f->world, entity);
    assert_float_equal(transform.x, x, 1e-6);
    assert_float_equal(transform.y, y, 1e-6);
}

// Declares `note`, with a field of each kind that needs care.
static inline void declare_note(fixture *f) {
    static const char *const moods[] = {"calm", "angry", NULL};
    static const wf_field fields[] = {
        {.name = "text", .type.kind = WF_STRING},
        {.name = "mood", .type.kind = WF_STRING, .choices = moods},
        {.name = "size", .type.kind = WF_INTEGER, .maximum = 10},
        {.name = "about", .type.kind = WF_ENTITY},
        {.name = "shape", .type.kind = WF_POINTS},
        {.name = "makes", .type.kind = WF_STRING, .names = WF_NAME_TEMPLATE},
        {.name = "key", .type.kind = WF_STRING, .names = WF_NAME_ACTION},
        {.name = "side", .type.kind = WF_STRING, .names = WF_NAME_GROUP},
    };
    wf_schema schema = {.name = "note", .fields = WF_FIELD_LIST(fields)};
    assert_non_null(wf_world_declare(f->world, &schema, &f->error));
}
