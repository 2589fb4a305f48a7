// A variable's value as text that a designer can edit: ["ace", "two"] or {herb: 2}.
#pragma once

#include "engine/inside.h"

// Its name, else its template's with a number that tells it apart.
void wf_write_entity(const wf_screen *screen, wf_entity entity, wf_text *text);
// The value on top of the stack. A long collection is cut short, which gives false.
bool wf_write_lua_value(lua_State *L, const wf_screen *screen, wf_type type, wf_text *text);
// Takes text as that gives it. A color may also be "#rrggbb", and a plain word needs no quotes.
bool wf_read_value(const wf_screen *screen, wf_type type, const char *text, wf_arena *arena,
                   wf_value *value);

// A path is a variable's name and then steps, as in bag["herb"], deck[0] or worn.price.
typedef struct wf_path_step {
    const char *key; // NULL in a list.
    int index;
} wf_path_step;

void wf_write_path_step(wf_type collection, wf_path_step step, wf_text *path);
bool wf_read_path_step(const char **path, wf_arena *arena, wf_path_step *step); // Moves it on.
