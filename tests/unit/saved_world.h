// Several worlds of one game in a temporary folder, to save one and read it into another.
#pragma once

#include "level_fixture.h"
#include "model/json.h"
#include "world/save/travellers.h"

typedef struct room {
    wf_world *world;
    wf_level *level;
    wf_save_numbers numbers; // Of what was last written or read.
} room;

static inline room open_room(fixture *f, const char *path) {
    room r = {wf_world_new_sibling(f->world),
              .level = wf_level_read(f->world, &f->documents, path)};
    assert_non_null(r.level);
    return r;
}

static inline room spawn_room(fixture *f, const char *path) {
    room r = open_room(f, path);
    assert_string_equal(wf_text_string(&f->report.kept), "");
    assert_true(wf_world_spawn_level(r.world, r.level, &f->error));
    wf_documents_close(&f->documents);
    wf_world_events(r.world)->count = 0;
    return r;
}

static inline void close_room(room *r) {
    wf_world_free(r->world);
    wf_level_free(r->level);
    wf_save_numbers_free(&r->numbers);
}

// The text is the fixture's.
static inline const char *save_room(fixture *f, room *r) {
    wf_text_clear(&f->text);
    wf_save_numbers_free(&r->numbers);
    wf_world_number(&r->numbers, r->world);
    wf_world_write(r->world, &r->numbers, &(wf_json_writer){.text = &f->text});
    return wf_text_string(&f->text);
}

static inline wf_document *parse_save(fixture *f, const char *json) {
    wf_text text = {0};
    wf_text_add(&text, json);
    wf_document *save = wf_document_parse_foreign("save.json", &text, &(wf_position){0}, &f->error);
    if (!save) fail_msg("%s", f->error.text);
    return save;
}

static inline bool try_read_room(fixture *f, const char *path, const wf_document *save, room *r) {
    *r = open_room(f, path);
    wf_level_add_guests(r->level, save->root);
    bool is_read = wf_world_read(r->world, r->level, &(wf_site){&f->report, save, NULL}, save->root,
                                 &r->numbers);
    wf_documents_close(&f->documents);
    return is_read;
}

static inline room read_room(fixture *f, const char *path, const char *json) {
    wf_document *save = parse_save(f, json);
    room r;
    if (!try_read_room(f, path, save, &r)) fail_msg("%s", wf_text_string(&f->report.kept));
    wf_document_free(save);
    return r;
}

// Arguments that are left out take their defaults.
static inline wf_value call_on(wf_world *world, wf_entity entity, const char *component,
                               const char *name, const wf_value given[8]) {
    const wf_component *owner = wf_world_component(world, component);
    const wf_function *function = wf_schema_function(&owner->schema, name, NULL);
    wf_value arguments[8], value = {0};
    for (int i = 0; i < function->parameters.count; i++)
        arguments[i] = given[i].kind ? given[i] : wf_field_initial(&function->parameters.items[i]);
    if (wf_entity_data(world, entity, owner))
        function->call(world, entity, arguments, &value, &(wf_error){0});
    return value;
}

#define CALL(world, entity, component, name, ...)                                                  \
    call_on(world, entity, component, name, (wf_value[8]){__VA_ARGS__})
#define N(value) WF_FLOAT_VALUE(value)
#define TEXT(value) WF_STRING_VALUE(value)

static inline void put(wf_world *world, wf_entity entity, const char *component, const char *field,
                       wf_value value) {
    const wf_component *owner = wf_world_component(world, component);
    wf_error error;
    if (!wf_entity_add(world, entity, owner, &(wf_assignment){field_of(owner, field), value}, 1,
                       &error))
        fail_msg("%s", error.text);
}

// Removes the destroyed, as the engine does at the end of a tick.
static inline void drain_events(wf_world *world) {
    wf_events *events = wf_world_events(world);
    WF_EACH (event, events)
        if (event->kind == WF_EVENT_DESTROY) wf_entity_remove(world, event->target);
    events->count = 0;
}
