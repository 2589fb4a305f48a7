// What the editor's bindings share.
#pragma once

#include "editor/editor.h"
#include "editor/native.h"
#include "engine/engine.h"

struct wf_editor {
    const char *root;
    lua_State *L;
    wf_gui *gui;
    int faults;
    wf_map unsaved; // The text of each open document, by path. Both are on the heap.
    // Checks the documents, and knows the game's nodes and components.
    wf_engine *engine;
    wf_report report;
    wf_window *window;          // May be NULL.
    struct wf_session *session; // NULL unless a game is being played.
    double present_seconds;
};

static inline wf_editor *wf_editor_of(lua_State *L) { return *(wf_editor **)lua_getextraspace(L); }

// Each gives its module, as a loader for `require`.
int wf_open_editor_game(lua_State *L);
int wf_open_editor_catalogue(lua_State *L);
int wf_open_editor_diagram(lua_State *L);
int wf_open_editor_play(lua_State *L);
int wf_open_editor_preview(lua_State *L);
int wf_open_editor_tests(lua_State *L);
