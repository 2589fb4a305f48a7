// What a driver holds between ticks, as plain Lua tables that name scripts and nodes and not their
// numbers. Another driver can take that up, with other programs: after a save is loaded, when an
// entity travels, and when a script is edited. docs/saves.md shows the form.
#pragma once

#include "base/map.h"
#include "driver/outlet.h"
#include "driver/task.h"

// What the driver cannot do by itself. None may raise an error.
typedef struct wf_porter {
    void *user;
    void (*push_value)(lua_State *L, wf_value value);
    wf_value (*to_value)(lua_State *L, int index); // It lasts until the next call.
    // These two act on the top of the stack.
    bool (*is_initial)(lua_State *L, wf_entity self, const wf_variable *variable);
    bool (*convert)(lua_State *L, wf_type type);
    void (*push_initial)(lua_State *L, wf_entity self, const wf_variable *variable);
    bool (*exists)(void *user, wf_entity entity, bool living);
    wf_program *(*graph)(void *user, wf_entity owner, const char *file); // May give NULL.
    void (*stop_motion)(void *user, wf_motion motion);
    // Tells of something that a changed game cannot take as it was.
    void (*note)(void *user, wf_entity entity, const char *script, const char *message);
    wf_find_targets *find_targets; // For a start that was not there.
    bool arrives;                  // The entities have left behind those that they listened to.
    // Adds to the description of an entity. May be NULL.
    void (*describe_variables)(void *user, wf_entity entity, wf_outlet *out);
} wf_porter;

// Gives `entities`, a list with a table for each: its `entity`, and whatever its scripts hold. With
// `only_outdated`, it has just the runs that a reload has outdated.
void wf_driver_describe_actors(wf_driver *driver, const wf_porter *porter,
                               const wf_targets *entities, bool only_outdated, wf_outlet *out);
// Adds the clock and the queued events to an open table. With `targets`, only the events for those.
void wf_driver_describe_events(wf_driver *driver, const wf_porter *porter,
                               const wf_targets *targets, wf_outlet *out);

// Adds to `names` the entries that the array on top of the stack needs, by wf_entry_name.
void wf_note_entries(lua_State *L, wf_map *names, wf_arena *arena);

// These pop what the two above give, which may be damaged in any way. The entities are attached,
// and are in the order of their spawning. `ticks_on` is how far this clock is ahead of the other.
void wf_driver_restore_actors(wf_driver *driver, const wf_porter *porter,
                              const wf_targets *entities, int64_t ticks_on);
void wf_driver_restore_events(wf_driver *driver, const wf_porter *porter, bool with_clock);

// Ends an entity's runs with no cleaning up, since they go on elsewhere. A node that cannot resume
// does clean up.
void wf_driver_hand_over(wf_driver *driver, wf_entity entity, bool only_outdated);
