// A save lists each variable's value, and under "unchanged" those that play has left at their
// default, which a later version of the game is free to change. Saving merges into what the slot
// holds, and a file that would lose something unread by that is first kept aside.
#include "api/saves.h"

#include <string.h>

#include "api/game_variables.h"
#include "api/save_files.h"
#include "api/save_values.h"
#include "api/simulation.h"
#include "base/canonical.h"
#include "base/limits.h"
#include "base/utf8.h"
#include "model/json.h"
#include "world/core/bindings.h"

// What a slot holds.
typedef struct save {
    const char *path;
    bool exists;
    wf_document *document; // NULL if it does not exist, or cannot be used.
    const char *fault;     // In the latter case: "is damaged", or the like.
    cJSON *variables;
    const char *state; // Its other half, as JSON. May be NULL.
    bool lists_unchanged;
    wf_map unchanged; // A set of names.
} save;

wf_variable_history *wf_history_of(wf_simulation *sim, const wf_variable *variable) {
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

// A state is written as the last line but one, so that it need not be parsed to be kept.
static const char STATE_BEGINS[] = ",\n  \"state\": ", STATE_ENDS[] = "\n}\n";

static const char *cut_state(wf_text *text, wf_arena *arena) {
    const char *begins = strstr(wf_text_string(text), STATE_BEGINS);
    const char *state = begins ? begins + strlen(STATE_BEGINS) : NULL,
               *ends = state ? strchr(state, '\n') : NULL;
    if (!ends || !wf_equal(ends, STATE_ENDS) || ends[-1] != '}') return NULL;
    state = wf_arena_slice(arena, state, (size_t)(ends - state));
    text->length = (size_t)(begins - text->bytes);
    wf_text_add(text, STATE_ENDS);
    return state;
}

static void add_state(wf_text *text, const char *state) {
    while (strchr("\n} ", text->bytes[text->length - 1]) && text->bytes[--text->length] != '}')
        continue;
    while (strchr("\n ", text->bytes[text->length - 1])) text->length--;
    wf_text_add(text, STATE_BEGINS);
    wf_text_add(text, state);
    wf_text_add(text, STATE_ENDS);
}

// Warns of a save that cannot be used. Free the result's document.
static save open_save(wf_simulation *sim, const char *slot, bool with_state, wf_arena *arena) {
    wf_text text = {0};
    wf_error unreadable;
    save s = {.exists = wf_save_slot_read(sim, slot, &text, &unreadable),
              .unchanged = {.arena = arena}};
    s.path = wf_save_slot_path(sim, slot, arena);
    const char *seen = s.exists ? wf_arena_copy(arena, wf_text_string(&text)) : NULL;
    if (!with_state) s.state = cut_state(&text, arena);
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
        wf_report_add(sim->report, WF_WARNING, (wf_position){0}, NULL, "%s %s: %.*s",
                      wf_save_phrase(slot).text, s.fault, (int)strcspn(first, "\n"), first);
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

// Gives the value as a save has it, with entities by name.
static wf_value note_any_change(wf_simulation *sim, const wf_variable *variable, wf_arena *arena) {
    wf_value value = wf_game_variable_value(sim, variable, arena);
    wf_entities_to_names(sim, variable, &value);
    wf_history_of(sim, variable)->changed |= !wf_value_identical(value, variable->initial);
    return value;
}

// False if it is too large.
static bool add_value(wf_simulation *sim, const wf_variable *variable, cJSON *variables,
                      cJSON *unchanged, wf_error *error) {
    wf_arena arena = {0};
    wf_value value = note_any_change(sim, variable, &arena);
    cJSON_AddItemToObject(variables, variable->name, wf_saved_value_write(value));
    if (!wf_history_of(sim, variable)->changed)
        cJSON_AddItemToArray(unchanged, cJSON_CreateString(variable->name));
    wf_arena_free(&arena);
    return value.kind != WF_NONE ||
           wf_fail(error, "\"%s\" is larger than the limit of %d items and bytes of text",
                   variable->name, WF_MAX_SAVED_ITEMS);
}

static wf_map by_name(const wf_chosen_variables *chosen, wf_arena *arena) {
    wf_map variables = {.arena = arena};
    WF_EACH (variable, chosen) wf_map_set(&variables, (*variable)->name, *variable);
    return variables;
}

// Carries over what is not being saved. False if a value is replaced that could not all be loaded.
static bool add_the_rest(const save *old, const wf_chosen_variables *chosen, cJSON *variables,
                         cJSON *unchanged, wf_arena *arena) {
    wf_map replaced = by_name(chosen, arena);
    bool nothing_lost = true;
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, old->variables) {
        const wf_variable *variable = wf_map_get(&replaced, item->string);
        bool was_unchanged = wf_map_get(&old->unchanged, item->string);
        wf_saved_value read;
        if (variable) {
            nothing_lost &=
                was_unchanged ||
                (wf_saved_value_read(item, variable->type, arena, &read) && !read.is_partial);
            continue;
        }
        cJSON_AddItemToObject(variables, item->string, cJSON_Duplicate(item, true));
        if (was_unchanged) cJSON_AddItemToArray(unchanged, cJSON_CreateString(item->string));
    }
    return nothing_lost;
}

// Another process may have changed them, so those in the file stay unless this one has too.
static void add_bindings(const wf_simulation *sim, const save *old, cJSON *root) {
    const cJSON *stored = old->document ? wf_json_member(old->document->root, "bindings") : NULL;
    cJSON *bindings = cJSON_IsObject(stored) ? cJSON_Duplicate(stored, true) : cJSON_CreateObject();
    if (sim->saves.bindings_changed) wf_bindings_write(&sim->input, bindings);
    if (bindings->child)
        cJSON_AddItemToObject(root, "bindings", bindings);
    else
        cJSON_Delete(bindings);
}

// With a NULL `state`, the slot keeps the one that it has.
static bool write_slot(wf_simulation *sim, const char *slot, const wf_chosen_variables *chosen,
                       const char *state, wf_error *error) {
    wf_arena arena = {0};
    save old = open_save(sim, slot, false, &arena);
    if (old.document) wf_json_keep_digits(old.document->root, old.document->text.bytes);
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "format", WF_FORMAT);
    cJSON *variables = cJSON_AddObjectToObject(root, "variables");
    cJSON *unchanged = cJSON_AddArrayToObject(root, "unchanged");
    bool fits = true;
    WF_EACH (variable, chosen)
        fits = fits && add_value(sim, *variable, variables, unchanged, error);
    if (!fits) wf_save_warn_unwritten(sim->report, slot, error);
    bool keep_old = !add_the_rest(&old, chosen, variables, unchanged, &arena) || old.fault;

    if (wf_equal(slot, WF_KEPT_SLOT)) add_bindings(sim, &old, root);

    wf_text text = {0};
    const cJSON *parsed = old.document ? wf_json_member(old.document->root, "state") : NULL;
    if (parsed && !state) cJSON_AddItemToObject(root, "state", cJSON_Duplicate(parsed, true));
    wf_json_write(root, &text, NULL);
    if (state || old.state) add_state(&text, state ? state : old.state);
    bool saved = fits && wf_save_slot_write(sim, slot, &text, keep_old, error);
    wf_text_free(&text);
    cJSON_Delete(root);
    wf_document_free(old.document);
    wf_arena_free(&arena);
    return saved;
}

bool wf_save_variables(wf_simulation *sim, const char *slot, const wf_chosen_variables *chosen,
                       wf_error *error) {
    return write_slot(sim, slot, chosen, NULL, error);
}

bool wf_save_state(wf_simulation *sim, const char *slot, const wf_text *state, wf_error *error) {
    return write_slot(sim, slot, &(wf_chosen_variables){0}, state->bytes, error);
}

static bool is_of_this_game(const wf_game *game, const char *name) {
    return name && (wf_equal(name, game->id) || wf_equal(name, game->title) ||
                    wf_equal(name, game->former_title));
}

wf_document *wf_open_state(wf_simulation *sim, const char *slot, wf_error *error) {
    wf_arena arena = {0};
    save s = open_save(sim, slot, true, &arena);
    const cJSON *state = s.document ? wf_json_member(s.document->root, "state") : NULL;
    *error = (wf_error){0};
    if (s.fault) wf_fail(error, "%s %s", wf_save_phrase(slot).text, s.fault);
    if (state && !is_of_this_game(&sim->game, wf_json_text(state, "game"))) {
        wf_fail(error, "%s is %s", wf_save_phrase(slot).text,
                wf_json_text(state, "game") ? "from another game" : "damaged");
        wf_report_add(sim->report, WF_WARNING, (wf_position){s.path, 1, 1}, NULL, "%s",
                      error->text);
        state = NULL;
    }
    if (state) s.document->path = wf_intern(&sim->names, s.path);
    if (!state) wf_document_free(s.document);
    wf_arena_free(&arena);
    return state ? s.document : NULL;
}

// An expression may ask on every tick, so a save that has been found is not read again. An empty
// slot is, since another process may fill it.
bool wf_save_slot_exists(wf_simulation *sim, const char *slot) {
    if (wf_map_get(&sim->saves.slots, slot)) return true;
    wf_text text = {0};
    wf_error unreadable;
    if (wf_save_slot_read(sim, slot, &text, &unreadable)) {
        const char *seen = wf_utf8_is_valid(wf_text_string(&text)) ? wf_text_string(&text) : "";
        wf_save_slot_observe(sim, slot, seen);
        wf_save_slot_set(sim, slot, seen);
    }
    wf_text_free(&text);
    return wf_map_get(&sim->saves.slots, slot);
}

static void warn_of_misfits(const wf_simulation *sim, const save *s, const wf_variable *variable,
                            const wf_saved_value *read, const char *outcome) {
    wf_site site = {sim->report, s->document, NULL};
    if (outcome)
        wf_warn(&site, read->misfit,
                "\"%s\" %s: the game has it as %s, and the saved value is not one", variable->name,
                outcome, wf_type_phrase(variable->type).text);
    else if (read->field)
        wf_warn(&site, read->misfit,
                "the field \"%s\" in \"%s\" takes its starting value: the game has it as %s, and "
                "the saved value is not one",
                read->field->name, variable->name, wf_type_phrase(read->field->type).text);
}

static void load_value(wf_simulation *sim, const save *s, const cJSON *item,
                       const wf_variable *variable, wf_arena *arena) {
    bool unchanged = wf_map_get(&s->unchanged, variable->name);
    wf_saved_value read;
    bool fits = wf_saved_value_read(item, variable->type, arena, &read);
    warn_of_misfits(sim, s, variable, &read,
                    fits        ? NULL
                    : unchanged ? "takes its starting value"
                                : "is not loaded");
    if (!fits && !unchanged) return;
    wf_value value = unchanged ? variable->initial : read.value;
    // Parts of it may be the game's own defaults, which must keep their names.
    if (wf_type_contains(variable->type, WF_ENTITY)) value = wf_value_copy(arena, value);
    wf_names_to_entities(sim, variable, &value);
    wf_game_variable_set(sim, variable, value);
    wf_history_of(sim, variable)->watch = WF_NOT_NOTED;
    wf_history_of(sim, variable)->changed = s->lists_unchanged && !unchanged;
}

// A slot has a kept variable only from before the game gave it "keep". That value is the player's
// too, so it is taken, but only for as long as they have no other.
static bool takes_from_slot(wf_simulation *sim, const save *s, const wf_variable *variable,
                            wf_arena *arena) {
    if (!variable->keep) return true;
    if (wf_map_get(&s->unchanged, variable->name)) return false;
    note_any_change(sim, variable, arena);
    return !wf_history_of(sim, variable)->changed;
}

bool wf_load_variables(wf_simulation *sim, const char *slot, const wf_chosen_variables *chosen,
                       wf_error *error) {
    wf_arena arena = {0};
    save s = open_save(sim, slot, false, &arena);
    wf_map wanted = by_name(chosen, &arena);
    *error = (wf_error){0};
    if (s.fault) wf_fail(error, "%s %s", wf_save_phrase(slot).text, s.fault);
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, s.variables) {
        const wf_variable *variable = wf_map_get(&wanted, item->string);
        if (variable &&
            (wf_equal(slot, WF_KEPT_SLOT) || takes_from_slot(sim, &s, variable, &arena)))
            load_value(sim, &s, item, variable, &arena);
    }
    if (s.document && wf_equal(slot, WF_KEPT_SLOT) && !sim->saves.bindings_loaded)
        wf_bindings_read(&sim->input, &(wf_site){sim->report, s.document, NULL},
                         wf_json_member(s.document->root, "bindings"));
    bool has_only_state = s.state && !cJSON_GetArraySize(s.variables);
    wf_document_free(s.document);
    wf_arena_free(&arena);
    return s.exists && !s.fault && !has_only_state;
}

void wf_saves_begin_game(wf_simulation *sim) {
    WF_EACH (entry, &sim->game_variables.variables.entries) {
        const wf_variable *variable = entry->value;
        wf_variable_history *history = wf_history_of(sim, variable);
        if (variable->keep && history->kept_as) continue;
        *history = (wf_variable_history){0};
        wf_game_variable_set(sim, variable, variable->initial);
        wf_entity_names_forget(sim, variable);
    }
}

static void look_for_change(wf_simulation *sim, const wf_variable *variable) {
    static const char notes[] = "weft starting values";
    wf_variable_history *history = wf_history_of(sim, variable);
    if (history->changed || history->watch == WF_TOUCHED ||
        (history->watch == WF_NOTED && wf_game_variable_is_as_noted(sim, variable, notes)))
        return;
    history->changed = wf_game_variable_has_grown(sim, variable);
    if (history->changed) return;
    wf_arena arena = {0};
    note_any_change(sim, variable, &arena);
    wf_arena_free(&arena);
    if (history->changed || !wf_is_collection(variable->type.kind)) return;
    if (history->watch == WF_NOT_NOTED) wf_game_variable_note(sim, variable, notes);
    history->watch = history->watch == WF_NOT_NOTED ? WF_NOTED : WF_TOUCHED;
}

// An entity's default is a name, so those are compared only as they are saved.
void wf_saves_end_tick(wf_simulation *sim) {
    WF_EACH (entry, &sim->game_variables.variables.entries) {
        const wf_variable *variable = entry->value;
        if (!wf_type_contains(variable->type, WF_ENTITY)) look_for_change(sim, variable);
    }
}
