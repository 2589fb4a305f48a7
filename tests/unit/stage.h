// A level to test physics and motions in. Its JSON is written with ' for ".
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "world/components/components.h"
#include "world/core/input.h"
#include "world/level/spawn.h"
#include "world/motion/motions.h"
#include "world/world.h"

typedef struct stage {
    char root[32];
    wf_names names;
    wf_report report;
    wf_documents documents;
    wf_game game;
    wf_input input;
    wf_world *world;
    wf_level *level;
    wf_text log;
    wf_error error;
} stage;

#define STAGE_TEST(test) cmocka_unit_test_setup_teardown(test, make_stage, free_stage)

#define assert_near(actual, expected, margin)                                                      \
    do {                                                                                           \
        double found_ = (actual);                                                                  \
        if (!(fabs(found_ - (expected)) <= (margin)))                                              \
            fail_msg("%s is %.17g, not %.17g", #actual, found_, (double)(expected));               \
    } while (0)
#define assert_exactly(actual, expected) assert_near(actual, expected, 0)

static inline const char *file_path(stage *s, const char *name) {
    wf_text_clear(&s->log);
    wf_text_format(&s->log, "%s/%s", s->root, name);
    return wf_text_string(&s->log);
}

static inline void write_file(stage *s, const char *name, const char *members) {
    wf_text text = {0};
    wf_text_format(&text, "{'format': 1, %s}", members);
    for (size_t i = 0; i < text.length; i++)
        if (text.bytes[i] == '\'') text.bytes[i] = '"';
    assert_true(wf_file_replace(file_path(s, name), text.bytes, text.length, &s->error));
    wf_text_free(&text);
}

static inline int make_stage(void **state) {
    stage *s = *state = wf_allocate(sizeof *s);
    *s = (stage){.root = "/tmp/weft-stage-XXXXXX"};
    return !mkdtemp(s->root);
}

static inline int free_stage(void **state) {
    stage *s = *state;
    unlink(file_path(s, "game.json"));
    unlink(file_path(s, "level.json"));
    rmdir(s->root);
    wf_world_free(s->world);
    wf_level_free(s->level);
    wf_input_free(&s->input);
    wf_game_free(&s->game);
    wf_documents_close(&s->documents);
    wf_report_free(&s->report);
    wf_names_free(&s->names);
    wf_text_free(&s->log);
    wf_free(s);
    return 0;
}

static inline stage *load(void **state, const char *level) {
    stage *s = *state;
    write_file(s, "level.json", level);
    s->documents = (wf_documents){.root = s->root, .names = &s->names, .report = &s->report};
    wf_game_read(&s->game, &s->documents);
    wf_input_init(&s->input, &s->game, &s->names);
    s->world = wf_world_new(&s->names, &s->game);
    wf_world_set_input(s->world, &s->input);
    s->level = wf_level_read(s->world, &s->documents, "level.json");
    assert_string_equal(wf_text_string(&s->report.kept), "");
    assert_true(wf_world_spawn_level(s->world, s->level, &s->error));
    wf_world_events(s->world)->count = 0;
    return s;
}

static inline void step(stage *s, int ticks) {
    wf_events ignored = {0};
    for (int i = 0; i < ticks; i++) {
        wf_input_tick(&s->input, &ignored);
        wf_world_step(s->world);
        wf_events_spread(wf_world_events(s->world), 0);
    }
    WF_FREE(&ignored);
}

static inline wf_entity the(stage *s, const char *name) {
    wf_entity entity = wf_world_find(s->world, name);
    if (!entity.generation) fail_msg("there is no \"%s\"", name);
    return entity;
}

static inline bool lives(stage *s, const char *name) {
    return wf_world_find(s->world, name).generation != 0;
}

static inline void destroy(stage *s, const char *name) {
    wf_entity_destroy(s->world, the(s, name), (wf_entity){0});
}

static inline wf_transform at(stage *s, const char *name) {
    return wf_entity_world_transform(s->world, the(s, name));
}

// The component of "body.vx".
static inline const wf_component *component_of(stage *s, const char *path) {
    char name[32] = {0};
    return wf_world_component(s->world, memcpy(name, path, strcspn(path, ".")));
}

static inline const wf_field *field_of(stage *s, const char *path) {
    return wf_fields_find(component_of(s, path)->schema.fields, strchr(path, '.') + 1, NULL);
}

static inline wf_value get(stage *s, const char *name, const char *path) {
    return wf_entity_get(s->world, the(s, name), component_of(s, path), field_of(s, path));
}

static inline double number(stage *s, const char *name, const char *path) {
    return wf_value_number(get(s, name, path));
}

static inline bool try_set(stage *s, wf_entity entity, const char *path, wf_value value) {
    return wf_entity_set(s->world, entity, component_of(s, path),
                         &(wf_assignment){field_of(s, path), value}, 1, &s->error);
}

static inline void set(stage *s, const char *name, const char *path, wf_value value) {
    if (!try_set(s, the(s, name), path, value)) fail_msg("%s", s->error.text);
}

#define N(value) WF_FLOAT_VALUE(value)
#define TEXT(value) WF_STRING_VALUE(value)
#define YES WF_BOOLEAN_VALUE(true)
#define NO WF_BOOLEAN_VALUE(false)
#define USUAL ((wf_value){.kind = WF_NONE})
#define WHO(name) WF_ENTITY_VALUE(the(s, name))

enum { MOST_ARGUMENTS = 8 };
#define ARGUMENTS(...) ((wf_value[MOST_ARGUMENTS]){__VA_ARGS__})

// Arguments that are USUAL or left out take their defaults.
static inline bool try_call(stage *s, wf_entity entity, const char *path, wf_value *arguments,
                            wf_value *value) {
    const wf_function *function =
        wf_schema_function(&component_of(s, path)->schema, strchr(path, '.') + 1, NULL);
    for (int i = 0; i < function->parameters.count; i++) {
        const wf_field *parameter = &function->parameters.items[i];
        if (arguments[i].kind == WF_NONE) arguments[i] = wf_field_initial(parameter);
        if (!wf_field_accepts(parameter, arguments[i], &s->error)) return false;
    }
    return function->call(s->world, entity, arguments, value, &s->error);
}

static inline wf_value call_with(stage *s, const char *name, const char *path,
                                 wf_value *arguments) {
    wf_value value = {0};
    if (!try_call(s, the(s, name), path, arguments, &value)) fail_msg("%s", s->error.text);
    return value;
}

#define CALL(name, path, ...) call_with(s, name, path, ARGUMENTS(__VA_ARGS__))

static inline const char *label(stage *s, wf_entity entity) {
    const char *name = wf_entity_name(s->world, entity);
    return name ? name : "-";
}

// Takes the events so far, as "enter zone<hero, exit zone<hero". `only` is NULL or names to keep.
static inline const char *events(stage *s, const char *only) {
    wf_events *raised = wf_world_events(s->world);
    wf_text_clear(&s->log);
    WF_EACH (event, raised) {
        const char *name = event->kind != WF_EVENT_MOTION ? event->name
                           : event->value.boolean         ? "arrived"
                                                          : "stopped";
        if (only && !strstr(only, name)) continue;
        wf_text_format(&s->log, "%s%s %s", s->log.length ? ", " : "", name,
                       label(s, event->target));
        if (event->initiator.generation) wf_text_format(&s->log, "<%s", label(s, event->initiator));
    }
    raised->count = 0;
    return wf_text_string(&s->log);
}

#define assert_events(expected) assert_string_equal(events(s, NULL), expected)

// Pieces of levels.
#define GRAVITY "'settings': {'gravity': [0, 900]}, "
#define ENTITIES(...) "'entities': [" __VA_ARGS__ "]"
#define THING(name, x, y, components, more)                                                        \
    "{'name': '" name "', 'components': {'transform': {'x': " #x ", 'y': " #y "}" components       \
    "}" more "}"
#define BODY(fields) ", 'body': {" fields "}"
#define STATIC "'type': 'static', "
#define KINEMATIC "'type': 'kinematic', "
#define SENSOR "'sensor': true, "
#define BOX(width, height) "'width': " #width ", 'height': " #height
// Its top is at y = 0.
#define FLOOR THING("floor", 0, 50, BODY(STATIC BOX(4000, 100)), "")
