// How written text reaches the places that take it as a name, across a whole game.
//
// A *holder* is anything that holds text: a variable, a record's field, or the value of one
// expression. A list or a map is one holder for all its items. Each has the texts that are written
// into it, and the holders that are copied into it. A *use* says that a holder's text names
// something, such as a level or an event. The order in which things happen is not kept.
#pragma once

#include "model/document.h"
#include "model/variable.h"

typedef struct wf_text_place {
    wf_position position;
    const char *about;
    const char *formula; // The expression that it is a part of, or NULL.
    int offset;          // In that.
} wf_text_place;

typedef enum wf_text_part { WF_WHOLE_TEXT, WF_TEXT_START, WF_TEXT_END } wf_text_part;

typedef struct wf_written_text {
    const char *text;
    wf_text_part part; // 'hit_' + x writes only a start.
    wf_text_place place;
    int owner;       // The same for the values of one entity, or of one node. Otherwise 0.
    bool is_default; // It may only stand in until something else is stored.
    bool exempt;     // It is not to be reported.
} wf_written_text;

typedef struct wf_holder {
    const char *name;   // NULL for an expression's value.
    wf_name_kind names; // What its type says that it holds.
    WF_ARRAY(wf_written_text) texts;
    // Those of the second kind are matched by name alone, so their texts may never come here.
    WF_ARRAY(struct wf_holder *) inputs, possible_inputs;
    bool computed; // It may also get text that nothing foretells.
    bool is_shown; // To the scripts of other entities.
    int visit;     // The last walk that came by.
} wf_holder;

typedef WF_ARRAY(wf_holder *) wf_holders;

typedef struct wf_name_use {
    wf_name_kind kind;
    wf_holder *holder;
    wf_holder *level; // Of an arrival.
    wf_position position;
    bool of_event;     // An action that `event.value` is compared with.
    bool doubtful;     // It may never happen, or the text may be no such name.
    wf_holder *plural; // Of a message that has one.
} wf_name_use;

typedef struct wf_name_flow {
    wf_names strings; // Its arena holds all the rest.
    wf_map holders;
    WF_ARRAY(wf_name_use) uses;
    WF_ARRAY(wf_name_use) shown; // Texts that players read, though they are not translated.
    wf_map written;              // Every text that some holder may get.
    wf_map compared;             // The texts that a script tests for, as in `to != 'none'`.
    wf_holder lua; // What is handed to the game's own Lua, which may do anything with it.
    wf_holder event_values;
    int owners;
    bool exempting; // What is added now is only there to explain the rest.
} wf_name_flow;

void wf_name_flow_init(wf_name_flow *flow);
void wf_name_flow_free(wf_name_flow *flow);

bool wf_type_holds_text(wf_type type); // Not counting the fields of records.

wf_holder *wf_holder_new(wf_name_flow *flow);
// Of a string, or an array of them. `json` may be NULL.
wf_holder *wf_holder_of_names(wf_name_flow *flow, const wf_site *site, const cJSON *json);
// One for each declaration, however often its file is read.
wf_holder *wf_holder_of_variable(wf_name_flow *flow, const wf_variable *variable);
wf_holder *wf_holder_of_field(wf_name_flow *flow, wf_type record, const wf_field *field);
// What scripts read from, or store in, the Controller variables of this name on other entities.
wf_holder *wf_holder_of_reads(wf_name_flow *flow, const char *variable);
wf_holder *wf_holder_of_stores(wf_name_flow *flow, const char *variable);

void wf_flow_copy(wf_name_flow *flow, wf_holder *from, wf_holder *to);
void wf_flow_may_copy(wf_name_flow *flow, wf_holder *from, wf_holder *to);
void wf_flow_write(wf_name_flow *flow, wf_holder *holder, wf_written_text text); // Copies strings.
// Each text in a JSON value of this type, which may be NULL. `like` gives the rest of each.
void wf_flow_write_json(wf_name_flow *flow, wf_holder *holder, const wf_site *site,
                        const cJSON *json, wf_type type, wf_written_text like);
// The starting values in an array of declarations, which `variables` was read from.
void wf_flow_declare(wf_name_flow *flow, const wf_site *site, const cJSON *array,
                     const wf_map *variables);
void wf_flow_use(wf_name_flow *flow, wf_name_use use);
void wf_flow_note(wf_name_flow *flow, wf_map *set, const char *text); // Adds a copy to a set.

// Visits each text that can reach the holder, but for those of holders that a walk with the same
// `visit` has been to. False if the holder may get others too.
typedef struct wf_flow_walk {
    int visit;
    bool follows_possible;
    void (*on_text)(void *user, const wf_holder *holder, const wf_written_text *text);
    void *user;
} wf_flow_walk;

bool wf_flow_visit(wf_holder *holder, const wf_flow_walk *walk);
