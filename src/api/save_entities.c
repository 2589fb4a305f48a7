#include "api/save_entities.h"

#include "api/game_variables.h"
#include "model/records.h"

// What is known of a handle that a variable holds.
typedef struct entity_name {
    const char *name; // Interned, while its level is not open. Otherwise NULL.
    bool loaded;      // It came from a save, and so means whichever entity has that name.
} entity_name;

typedef struct visit {
    wf_simulation *sim;
    const wf_variable *variable;
    void (*act)(struct visit *v, wf_value *entity);
    const wf_screen *screen;
    const wf_map *before; // What was known before a screen opened.
    wf_map stand_ins;     // By name.
    void *user;
    int index; // Of the entity, among those of its variable.
    wf_arena scratch;
    bool replaced;
} visit;

static void visit_entities(visit *v, wf_type type, wf_value *value) {
    if (type.kind == WF_ENTITY) {
        v->act(v, value);
        v->index++;
    }
    if (!wf_is_collection(type.kind) || !wf_type_contains(type, WF_ENTITY)) return;
    for (int i = 0; i < wf_contents(*value).count; i++)
        visit_entities(v, wf_item_type(type, i), &value->collection->items[i]);
}

static const char *key_of(const visit *v, wf_entity entity, wf_arena *arena) {
    return wf_arena_format(arena, "%s %x %x", v->variable->name, entity.index, entity.generation);
}

static entity_name recall(visit *v, const wf_map *known, wf_entity entity) {
    const entity_name *found = wf_map_get(known, key_of(v, entity, &v->scratch));
    return found ? *found : (entity_name){0};
}

static void note(visit *v, wf_entity entity, entity_name name) {
    wf_entity_names *names = &v->sim->saves.entity_names;
    entity_name *noted = wf_map_get(&names->known, key_of(v, entity, &v->scratch));
    if (!noted) {
        noted = WF_NEW(&names->arena, entity_name, 1);
        wf_map_set(&names->known, key_of(v, entity, &names->arena), noted);
    }
    *noted = name;
}

// A menu may save what lives on a screen beneath it.
static void to_name(visit *v, wf_value *value) {
    wf_entity entity = value->entity;
    const char *name = recall(v, &v->sim->saves.entity_names.known, entity).name;
    WF_EACH (screen, &v->sim->screens) {
        if (!wf_entity_alive((*screen)->world, entity)) continue;
        name = wf_entity_name((*screen)->world, entity);
        if (!name)
            wf_report_add(v->sim->report, WF_WARNING, v->variable->position, NULL,
                          "%s\"%s\" is saved as null, since a save knows entities by name and it "
                          "holds %s",
                          v->variable->type.kind == WF_ENTITY ? "" : "part of ", v->variable->name,
                          wf_entity_mention((*screen)->world, entity).text);
    }
    *value = name ? WF_STRING_VALUE(name) : wf_value_zero(wf_type_of(WF_ENTITY));
}

static wf_entity new_stand_in(const visit *v) {
    wf_entity entity = WF_STALE_ENTITY;
    entity.generation += ++v->sim->saves.entity_names.stand_ins;
    return entity;
}

// Items move about in a collection, so there an entity whose level is closed is not null, but a
// handle of its own that no entity has. To a script, that is an entity that is gone.
static wf_entity stand_in(visit *v, const char *name) {
    if (v->variable->type.kind == WF_ENTITY) return (wf_entity){0};
    wf_entity *entity = wf_map_get(&v->stand_ins, name);
    if (entity) return *entity;
    entity = WF_NEW(&v->scratch, wf_entity, 1);
    *entity = new_stand_in(v);
    wf_map_set(&v->stand_ins, name, entity);
    return *entity;
}

static void to_entity(visit *v, wf_value *value) {
    wf_simulation *sim = v->sim;
    const char *name = value->kind == WF_STRING ? value->string : NULL;
    wf_entity entity = name ? wf_world_find(sim->world, name) : (wf_entity){0};
    for (int i = sim->screens.count - 1; name && i >= 0 && !entity.generation; i--)
        entity = wf_world_find(sim->screens.items[i]->world, name);
    bool is_absent = name && !entity.generation;
    if (is_absent) entity = stand_in(v, name);
    note(v, entity, (entity_name){is_absent ? wf_intern(&sim->names, name) : NULL, name != NULL});
    *value = WF_ENTITY_VALUE(entity);
}

static void visit_value(visit v, wf_value *value) {
    v.stand_ins.arena = &v.scratch;
    visit_entities(&v, v.variable->type, value);
    wf_arena_free(&v.scratch);
}

void wf_entities_to_names(wf_simulation *sim, const wf_variable *variable, wf_value *value) {
    visit_value((visit){sim, variable, .act = to_name}, value);
}

void wf_names_to_entities(wf_simulation *sim, const wf_variable *variable, wf_value *value) {
    visit_value((visit){sim, variable, .act = to_entity}, value);
}

// Every other handle of the new game is a new one.
void wf_entity_names_forget(wf_simulation *sim, const wf_variable *variable) {
    wf_value none = wf_value_zero(variable->type);
    if (variable->type.kind == WF_ENTITY) wf_names_to_entities(sim, variable, &none);
}

static void visit_variables(visit v) {
    WF_EACH (entry, &v.sim->game_variables.variables.entries) {
        v.variable = entry->value;
        if (!wf_type_contains(v.variable->type, WF_ENTITY)) continue;
        wf_value value = wf_game_variable_value(v.sim, v.variable, &v.scratch);
        v.replaced = false;
        v.index = 0;
        visit_entities(&v, v.variable->type, &value);
        if (v.replaced) wf_game_variable_set(v.sim, v.variable, value);
        wf_arena_free(&v.scratch);
    }
}

// A kept variable means the same in this session as it will when it has been loaded in the next.
static void leave(visit *v, wf_value *value) {
    if (!wf_entity_alive(v->screen->world, value->entity)) return;
    const char *name = wf_entity_name(v->screen->world, value->entity);
    bool loaded = recall(v, &v->sim->saves.entity_names.known, value->entity).loaded;
    note(v, value->entity,
         (entity_name){name ? wf_intern(&v->sim->names, name) : NULL, loaded || v->variable->keep});
}

void wf_saves_before_closing(wf_simulation *sim, const wf_screen *screen) {
    visit_variables((visit){sim, .act = leave, .screen = screen});
}

static void arrive(visit *v, wf_value *value) {
    entity_name known = recall(v, v->before, value->entity);
    wf_entity namesake =
        known.loaded && known.name ? wf_world_find(v->screen->world, known.name) : (wf_entity){0};
    if (namesake.generation) {
        value->entity = namesake;
        known.name = NULL;
        v->replaced = true;
    }
    if (known.loaded || known.name) note(v, value->entity, known);
}

// What no variable holds any more is forgotten here.
void wf_saves_after_opening(wf_simulation *sim, const wf_screen *screen) {
    wf_entity_names before = sim->saves.entity_names;
    sim->saves.entity_names = (wf_entity_names){.stand_ins = before.stand_ins};
    visit_variables((visit){sim, .act = arrive, .screen = screen, .before = &before.known});
    wf_entity_names_free(&before);
}

static const char *handle_key(wf_arena *arena, wf_entity entity) {
    return wf_arena_format(arena, "%x %x", entity.index, entity.generation);
}

static void follow(visit *v, wf_value *value) {
    const wf_entity *moved = wf_map_get(v->user, handle_key(&v->scratch, value->entity));
    if (!moved) return;
    value->entity = *moved;
    v->replaced = true;
}

void wf_saves_after_travel(wf_simulation *sim, const wf_entities *before,
                           const wf_entities *after) {
    wf_arena arena = {0};
    wf_map moved = {.arena = &arena};
    for (int i = 0; i < before->count && i < after->count; i++)
        if (before->items[i].generation && after->items[i].generation)
            wf_map_set(&moved, handle_key(&arena, before->items[i]), &after->items[i]);
    visit_variables((visit){sim, .act = follow, .user = &moved});
    wf_arena_free(&arena);
}

static const char *place_key(visit *v) {
    return wf_arena_format(&v->scratch, "%s %d", v->variable->name, v->index);
}

static void write_name(visit *v, wf_value *value) {
    entity_name known = recall(v, &v->sim->saves.entity_names.known, value->entity);
    if (v->variable->keep || (!known.name && !known.loaded)) return;
    wf_write_begin_object(wf_write_key(v->user, place_key(v)));
    if (known.name) wf_write_string(wf_write_key(v->user, "name"), known.name);
    if (known.loaded) wf_write_boolean(wf_write_key(v->user, "loaded"), true);
    wf_write_end_object(v->user);
}

void wf_entity_names_write(wf_simulation *sim, wf_json_writer *writer) {
    wf_write_begin_object(writer);
    visit_variables((visit){sim, .act = write_name, .user = writer});
    wf_write_end_object(writer);
}

// All that are gone come back as one handle, so each that has a name needs a stand-in.
static void read_name(visit *v, wf_value *value) {
    const cJSON *json = wf_map_get(v->user, place_key(v));
    if (!json || v->variable->keep) return;
    const char *name = wf_json_text(json, "name");
    if (name && wf_same(value->entity, WF_STALE_ENTITY)) {
        value->entity = new_stand_in(v);
        v->replaced = true;
    }
    note(v, value->entity,
         (entity_name){name ? wf_intern(&v->sim->names, name) : NULL,
                       cJSON_IsTrue(wf_json_member(json, "loaded"))});
}

void wf_entity_names_read(wf_simulation *sim, const cJSON *json) {
    wf_map places = {0};
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, json)
        if (item->string) wf_map_set(&places, item->string, item);
    visit_variables((visit){sim, .act = read_name, .user = &places});
    wf_map_free(&places);
}

void wf_entity_names_free(wf_entity_names *names) {
    wf_map_free(&names->known);
    wf_arena_free(&names->arena);
}
