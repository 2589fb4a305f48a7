// A save lists each variable's value, and under "unchanged" those that play has left at their
// default, which a later version of the game is free to change. Saving merges into what the slot
// holds, and a file that would lose something unread by that is first kept aside.
#include "api/saves.h"

#include <string.h>

#include "api/convert.h"
#include "api/save_values.h"
#include "api/simulation.h"
#include "base/canonical.h"
#include "base/limits.h"
#include "model/json.h"

// What a slot holds.
typedef struct save {
    const char *path;
    bool exists;
    wf_document *document; // NULL if it does not exist, or cannot be used.
    const char *fault;     // In the latter case: "is damaged", or the like.
    cJSON *variables;
    bool lists_unchanged;
    wf_map unchanged; // A set of names.
} save;

static const wf_variable *variable_at(const wf_simulation *sim, int index) {
    return sim->game_variables.variables.entries.items[index].value;
}

static int variable_count(const wf_simulation *sim) {
    return sim->game_variables.variables.entries.count;
}

static wf_variable_history *history_of(wf_simulation *sim, const wf_variable *variable) {
    wf_map *histories = &sim->saves.histories;
    if (!wf_map_get(histories, variable->name))
        wf_map_set(histories, variable->name, WF_NEW(histories->arena, wf_variable_history, 1));
    return wf_map_get(histories, variable->name);
}

static void read_contents(save *s, wf_arena *arena, wf_report *faults) {
    wf_site site = {faults, s->document, NULL};
    const cJSON *root = s->document->root, *names = wf_json_array(&site, root, "unchanged");
    s->variables = (cJSON *)wf_json_object(&site, root, "variables");
    s->lists_unchanged = names != NULL;
    wf_strings unchanged = wf_json_strings(&site, names, arena);
    WF_EACH (name, &unchanged) wf_map_set(&s->unchanged, *name, *name);
}

static bool is_newer(const char *text) {
    cJSON *root = cJSON_Parse(text);
    bool newer = cJSON_GetNumberValue(wf_json_member(root, "format")) > WF_FORMAT;
    cJSON_Delete(root);
    return newer;
}

// Warns of a save that cannot be used. Free the result's document.
static save open_save(wf_simulation *sim, const char *slot, wf_arena *arena) {
    wf_text text = {0};
    wf_error unreadable;
    save s = {.exists = wf_save_slot_read(sim, slot, &text, &unreadable),
              .unchanged = {.arena = arena}};
    s.path = wf_save_slot_path(sim, slot, arena);
    const char *seen = s.exists ? wf_arena_copy(arena, wf_text_string(&text)) : NULL;
    wf_report faults = {0};
    if (*unreadable.text)
        wf_report_add(&faults, WF_ERROR, (wf_position){.file = s.path}, NULL, "%s",
                      unreadable.text);
    else if (s.exists && (s.document = wf_document_parse(s.path, &text, &faults)))
        read_contents(&s, arena, &faults);
    if (faults.errors) {
        bool newer = is_newer(seen);
        s.fault = newer ? "is from a newer Weft" : "is damaged";
        const char *first = wf_text_string(&faults.kept);
        wf_report_add(sim->report, WF_WARNING, (wf_position){0}, NULL, "the save \"%s\" %s: %.*s",
                      slot, s.fault, (int)strcspn(first, "\n"), first);
        wf_document_free(s.document);
        s = (save){s.path, true, .fault = s.fault};
        // A recording holds only text, and any damaged save does what an empty one does.
        if (!newer) seen = "";
    }
    wf_save_slot_observe(sim, slot, seen);
    wf_report_free(&faults);
    wf_text_free(&text);
    return s;
}

wf_value wf_game_variable_value(const wf_simulation *sim, lua_State *L,
                                const wf_variable *variable) {
    wf_value value = {0};
    lua_rawgeti(L, LUA_REGISTRYINDEX, sim->game_variables.table);
    lua_getfield(L, -1, variable->name);
    wf_to_value(L, -1, &value);
    lua_pop(L, 2);
    if (variable->type.kind == WF_FLOAT) return WF_FLOAT_VALUE(wf_value_number(value));
    return value.kind == WF_NONE ? wf_value_zero(wf_type_of(WF_ENTITY)) : value;
}

static wf_entity entity_in(const wf_simulation *sim, const wf_variable *variable) {
    return wf_game_variable_value(sim, wf_sandbox_lua(sim->sandbox), variable).entity;
}

// The entity's name, or the null entity. A menu may save what lives on a screen beneath it.
static wf_value name_to_save(wf_simulation *sim, const wf_variable *variable, wf_entity entity) {
    const wf_variable_history *history = history_of(sim, variable);
    const char *name = wf_same(history->entity, entity) ? history->name : NULL;
    WF_EACH (screen, &sim->screens) {
        if (!wf_entity_alive((*screen)->world, entity)) continue;
        name = wf_entity_name((*screen)->world, entity);
        if (!name)
            wf_report_add(sim->report, WF_WARNING, variable->position, NULL,
                          "\"%s\" is saved as null, since a save knows entities by name and it "
                          "holds %s",
                          variable->name, wf_entity_mention((*screen)->world, entity).text);
    }
    return name ? WF_STRING_VALUE(name) : wf_value_zero(wf_type_of(WF_ENTITY));
}

static void add_value(wf_simulation *sim, const wf_variable *variable, wf_value value,
                      cJSON *variables, cJSON *unchanged) {
    if (variable->type.kind == WF_ENTITY) value = name_to_save(sim, variable, value.entity);
    bool *changed = &history_of(sim, variable)->changed;
    *changed |= !wf_value_identical(value, variable->initial);
    cJSON_AddItemToObject(variables, variable->name, wf_saved_value_write(value));
    if (!*changed) cJSON_AddItemToArray(unchanged, cJSON_CreateString(variable->name));
}

// Carries over what is not being saved. False if a value is replaced that could not be loaded.
static bool add_the_rest(const wf_simulation *sim, const save *old, const wf_value *values,
                         cJSON *variables, cJSON *unchanged, wf_arena *arena) {
    bool nothing_lost = true;
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, old->variables) {
        const wf_variable *variable = wf_map_get(&sim->game_variables.variables, item->string);
        bool was_unchanged = wf_map_get(&old->unchanged, item->string);
        if (variable && values[variable->index].kind != WF_NONE) {
            nothing_lost &=
                was_unchanged || wf_saved_value_read(item, variable->type, arena, &(wf_value){0});
            continue;
        }
        cJSON_AddItemToObject(variables, item->string, cJSON_Duplicate(item, true));
        if (was_unchanged) cJSON_AddItemToArray(unchanged, cJSON_CreateString(item->string));
    }
    return nothing_lost;
}

bool wf_save_variables(wf_simulation *sim, const char *slot, const wf_value *values,
                       wf_error *error) {
    wf_arena arena = {0};
    save old = open_save(sim, slot, &arena);
    if (old.document) wf_json_keep_digits(old.document->root, old.document->text.bytes);
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "format", WF_FORMAT);
    cJSON *variables = cJSON_AddObjectToObject(root, "variables");
    cJSON *unchanged = cJSON_AddArrayToObject(root, "unchanged");
    for (int i = 0; i < variable_count(sim); i++)
        if (values[i].kind != WF_NONE)
            add_value(sim, variable_at(sim, i), values[i], variables, unchanged);
    bool keep_old = !add_the_rest(sim, &old, values, variables, unchanged, &arena) || old.fault;

    wf_text text = {0};
    wf_json_write(root, &text, NULL);
    bool saved = wf_save_slot_write(sim, slot, &text, keep_old, error);
    wf_text_free(&text);
    cJSON_Delete(root);
    wf_document_free(old.document);
    wf_arena_free(&arena);
    return saved;
}

static wf_value entity_named(wf_simulation *sim, wf_variable_history *history, const char *name) {
    wf_entity entity = wf_world_find(sim->world, name);
    for (int i = sim->screens.count - 1; i >= 0 && !entity.generation; i--)
        entity = wf_world_find(sim->screens.items[i]->world, name);
    history->entity = entity;
    history->name = entity.generation ? NULL : wf_intern(&sim->names, name);
    history->loaded = true;
    return WF_ENTITY_VALUE(entity);
}

// Warns of a value that does not fit, and gives WF_NONE if play had set it.
static wf_value load_value(wf_simulation *sim, const save *s, const cJSON *item,
                           const wf_variable *variable, wf_arena *arena) {
    bool unchanged = wf_map_get(&s->unchanged, variable->name);
    wf_value value;
    bool fits = wf_saved_value_read(item, variable->type, arena, &value);
    if (!fits)
        wf_warn(&(wf_site){sim->report, s->document, NULL}, item,
                "\"%s\" %s: the game has it as %s, and the saved value is not one", variable->name,
                unchanged ? "takes its starting value" : "is not loaded",
                wf_type_phrase(variable->type).text);
    if (unchanged)
        value = variable->initial;
    else if (!fits)
        return (wf_value){.kind = WF_NONE};
    wf_variable_history *history = history_of(sim, variable);
    *history = (wf_variable_history){.changed = s->lists_unchanged && !unchanged};
    bool names_entity = variable->type.kind == WF_ENTITY && value.kind == WF_STRING;
    return names_entity ? entity_named(sim, history, value.string) : value;
}

bool wf_load_variables(wf_simulation *sim, const char *slot, wf_value *values, wf_arena *arena,
                       wf_error *error) {
    save s = open_save(sim, slot, arena);
    *error = (wf_error){0};
    if (s.fault) wf_fail(error, "the save \"%s\" %s", slot, s.fault);
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, s.variables) {
        const wf_variable *variable = wf_map_get(&sim->game_variables.variables, item->string);
        if (variable) values[variable->index] = load_value(sim, &s, item, variable, arena);
    }
    wf_document_free(s.document);
    return s.exists && !s.fault;
}

void wf_saves_begin_game(wf_simulation *sim) {
    WF_EACH (entry, &sim->saves.histories.entries)
        *(wf_variable_history *)entry->value = (wf_variable_history){0};
}

// An entity's default is a name, so those are compared only as they are saved.
void wf_saves_end_tick(wf_simulation *sim) {
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    for (int i = 0; i < variable_count(sim); i++) {
        const wf_variable *variable = variable_at(sim, i);
        if (variable->type.kind != WF_ENTITY &&
            !wf_value_identical(wf_game_variable_value(sim, L, variable), variable->initial))
            history_of(sim, variable)->changed = true;
    }
}

void wf_saves_before_closing(wf_simulation *sim, const wf_screen *screen) {
    for (int i = 0; i < variable_count(sim); i++) {
        if (variable_at(sim, i)->type.kind != WF_ENTITY) continue;
        wf_entity entity = entity_in(sim, variable_at(sim, i));
        if (!wf_entity_alive(screen->world, entity)) continue;
        wf_variable_history *history = history_of(sim, variable_at(sim, i));
        const char *name = wf_entity_name(screen->world, entity);
        history->loaded &= wf_same(history->entity, entity);
        history->entity = entity;
        history->name = name ? wf_intern(&sim->names, name) : NULL;
    }
}

void wf_saves_after_opening(wf_simulation *sim, const wf_screen *screen) {
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    for (int i = 0; i < variable_count(sim); i++) {
        const wf_variable *variable = variable_at(sim, i);
        wf_variable_history *history = wf_map_get(&sim->saves.histories, variable->name);
        if (variable->type.kind != WF_ENTITY || !history || !history->loaded || !history->name)
            continue;
        wf_entity entity = wf_world_find(screen->world, history->name);
        if (!entity.generation || !wf_same(history->entity, entity_in(sim, variable))) continue;
        history->entity = entity;
        history->name = NULL;
        lua_rawgeti(L, LUA_REGISTRYINDEX, sim->game_variables.table);
        wf_push_entity(L, entity);
        lua_setfield(L, -2, variable->name);
        lua_pop(L, 1);
    }
}
