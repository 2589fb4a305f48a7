// One test file, loaded into an engine of its own: to list its scenarios, or to play one of them.
// lua/test/scenario.lua is the other half.
#pragma once

#include "cli/coverage.h"

typedef struct wf_scenario {
    const char *name;
    const char *level; // NULL: the game's first.
    uint64_t seed;
    const char *place; // Where it is declared, as "tests/door.lua:3".
} wf_scenario;

// A line of the log, or a sound.
typedef struct wf_record {
    int64_t tick;
    const char *text;
} wf_record;

typedef WF_ARRAY(wf_record) wf_records;

typedef struct wf_trial {
    wf_arena arena;
    wf_report report; // Keeps its text.
    wf_engine *engine;
    WF_ARRAY(wf_scenario) scenarios;
    wf_records log, sounds;
    wf_tally tally;
    const char *failure; // The first, with its place. It may have several lines.
    const char *place;   // For a failure that has none of its own.
    int player;          // In the registry: the function that plays a scenario.
    bool playing, ticking, ended;
} wf_trial;

// False if the file does not load. Close the trial either way, and do not move it.
bool wf_trial_open(wf_trial *trial, const char *root, const char *file, uint64_t seed);
bool wf_trial_play(wf_trial *trial, int index, const char *level);
void wf_trial_close(wf_trial *trial);

// Fails the trial, unless it has failed already, at the test's line on `thread`, which may be NULL.
void wf_trial_fail(wf_trial *trial, lua_State *thread, const char *message);
// Fails it if its report holds an error. `what` introduces that.
void wf_trial_fail_on_errors(wf_trial *trial, lua_State *thread, const char *what);
// The innermost line of the game's own Lua at or outside `*level`, which it advances. Or NULL.
const char *wf_trial_caller(wf_trial *trial, lua_State *thread, int *level);
void wf_trial_push_bindings(wf_trial *trial, lua_State *L);
extern const luaL_Reg wf_trial_pointer_bindings[]; // More of them. The upvalue is the trial.
