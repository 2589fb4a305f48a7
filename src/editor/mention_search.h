// What the three parts of the search for mentions share: mention_levels.c reads the levels,
// mentions.c goes through them, and mention_meanings.c finds the declarations.
#pragma once

#include "editor/mentions.h"

// A blueprint's own scripts, and the graphs that they call. It is that blueprint's `scripting`.
typedef struct wf_script_owner {
    const wf_blueprint *blueprint; // NULL for a graph file that nothing uses.
    WF_ARRAY(wf_script *) scripts;
    wf_map variables; // Controller and Object, with its template's.
    wf_map called;    // Of wf_script, by the path as it is written.
} wf_script_owner;

typedef struct wf_owned_variable {
    const wf_blueprint *owner;
    wf_excerpt array; // The "variables" that declare it.
} wf_owned_variable;

typedef WF_ARRAY(wf_owned_variable) wf_owned_variables;

typedef struct wf_searched_level {
    wf_level *level;
    wf_map variables, all_variables; // As in wf_catalogue.
    wf_map owned;                    // Of wf_owned_variables, by name.
    WF_ARRAY(wf_script_owner *) owners;
    WF_ARRAY(struct wf_searched_level *) beneath; // Those that open it as a screen.
    wf_map outer_variables; // The tables, and the variables of the levels beneath.
    bool is_asked;          // Screens may open each other in a ring.
} wf_searched_level;

typedef struct wf_search {
    const wf_mentions_desc *desc;
    wf_arena *arena;
    wf_excerpt game_array;
    wf_map game_variables, tables, used_graphs;
    wf_map levels; // Of wf_searched_level, by path.
    wf_resolved_mentions found;
    // Where it is.
    wf_searched_level *level;
    const wf_script_owner *owner;
    const wf_script *script;
    bool is_beneath; // `level` is not the script's, but one beneath that.
} wf_search;

wf_site wf_search_site(const wf_search *s, const wf_document *document);
const wf_document *wf_search_open(const wf_search *s, const char *path);
wf_excerpt wf_variables_in(const wf_document *document, const cJSON *holder);
// An object of game.json, or NULL.
const cJSON *wf_search_game_member(const wf_search *s, const char *key);
wf_excerpt wf_variables_of_script(const wf_script *script);
// Of the node that it is. They are its variables too.
wf_excerpt wf_settings_of_script(const wf_script *script);
// The "name" of a `state` node, or NULL.
const cJSON *wf_state_name_in(const wf_search *s, const cJSON *node);
wf_searched_level *wf_search_level_at(const wf_search *s, const char *path);
// A map's objects are in no document that could be edited.
bool wf_is_editable(const wf_document *document);

void wf_search_add_called(wf_search *s, wf_script_owner *to, const char *path);
void wf_search_add_all_called(wf_search *s, wf_script_owner *to);
wf_script_owner *wf_search_new_owner(const wf_search *s, const wf_blueprint *blueprint);
void wf_search_add_level(wf_search *s, const char *path);
void wf_search_stack_levels(const wf_search *s);

void wf_add_declaration(const wf_search *s, wf_resolved_mention *to, wf_excerpt declaration);
// What a screen's expression does not find in the screen, it means in the levels beneath.
void wf_resolve_mention(const wf_search *s, wf_resolved_mention *to);
