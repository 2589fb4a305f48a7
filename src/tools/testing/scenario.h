// One test file, loaded into an engine of its own: to list its scenarios, or to play one of them.
// lua/test/scenario.lua is the other half.
#pragma once

#include "engine/inside.h"
#include "tools/coverage/coverage.h"
#include "tools/profile/profile.h"

typedef struct wf_scenario {
    const char *name;
    const char *level; // NULL: the game's first.
    uint64_t seed;
    const char *place; // Where it is declared, as "tests/door.lua:3".
} wf_scenario;

// A line of the log or of dialogue, or a sound.
typedef struct wf_output_line {
    int64_t tick;
    const char *text;
} wf_output_line;

typedef WF_ARRAY(wf_output_line) wf_output_lines;

// When references are updated, one seed writes them, and the others pass them over.
typedef enum wf_screenshots { WF_COMPARE, WF_UPDATE, WF_PASS_OVER } wf_screenshots;

typedef struct wf_trial_desc {
    const wf_project *project;
    const char *file;
    uint64_t seed;
    wf_screenshots screenshots;
    bool checks_snapshots;
    wf_profile *profile; // May be NULL.
} wf_trial_desc;

// The counters of a node or a fiber, kept at hand for a tight loop. Scripts outlive a tick.
typedef struct wf_recent_step {
    const void *item;
    wf_entity entity;
    int64_t tick, *total, *runs;
} wf_recent_step;

typedef struct wf_trial {
    wf_trial_desc desc;
    wf_arena arena;
    wf_report report; // Keeps its text.
    wf_engine *engine;
    WF_ARRAY(wf_scenario) scenarios;
    wf_output_lines log, sounds, said;
    wf_text hash;
    wf_tally tally;
    wf_map runs; // These four are scenario_nodes.c's.
    wf_recent_step recent[61];
    wf_text key;
    wf_diagrams scripts;
    int index; // Of the scenario that is played, and its level.
    const char *level;
    const char *failure; // The first, with its place. It may have several lines.
    const char *place;   // For a failure that has none of its own.
    int player;          // In the registry: the function that plays a scenario.
    bool playing, ticking, ended;
} wf_trial;

// False if the file does not load. Close the trial either way, and do not move it.
bool wf_trial_open(wf_trial *trial, const wf_trial_desc *desc);
bool wf_trial_play(wf_trial *trial, int index, const char *level);
void wf_trial_close(wf_trial *trial);

// Fails the trial, unless it has failed already, at the test's line on `thread`, which may be NULL.
void wf_trial_fail(wf_trial *trial, lua_State *thread, const char *message);
// Fails it if its report holds an error. `what` introduces that.
void wf_trial_fail_on_errors(wf_trial *trial, lua_State *thread, const char *what);
// The innermost line of the game's own Lua at or outside `*level`, which it advances. Or NULL.
const char *wf_trial_caller(wf_trial *trial, lua_State *thread, int *level);
void wf_trial_push_bindings(wf_trial *trial, lua_State *L);
extern const luaL_Reg wf_trial_pointer_bindings[]; // More of them. The first upvalue is the trial.
extern const luaL_Reg wf_trial_state_bindings[];
int wf_trial_times_ran(lua_State *L);
int wf_trial_screenshot(lua_State *L);
void wf_trial_observe(void *user, const wf_step *step); // The user is the trial.

// Removes the pictures that an earlier run's failures left in the game.
void wf_forget_failed_screenshots(const char *root);
