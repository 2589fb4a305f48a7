// What lua/test/scenario.lua needs from C. It checks its users' arguments before they get here.
#include "tools/testing/scenario.h"

#include "api/paths.h"
#include "base/limits.h"
#include "driver/sandbox.h"
#include "tools/testing/snapshot_check.h"

// A day of play. The watchdog does not count ticks against a scenario, so this is what ends one
// that steps for ever.
enum { MOST_TICKS = 24 * 60 * 60 * WF_TICKS_PER_SECOND };

static wf_trial *trial_of(lua_State *L) { return lua_touserdata(L, lua_upvalueindex(1)); }

// The failure is on record, so catching this error changes nothing.
static int raise_failure(lua_State *L) {
    lua_pushstring(L, trial_of(L)->failure);
    return lua_error(L);
}

static int fail(lua_State *L, const char *message) {
    wf_trial_fail(trial_of(L), L, message);
    return raise_failure(L);
}

static int l_fail(lua_State *L) { return fail(L, luaL_checkstring(L, 1)); }

// declare(name, level, seed)
static int l_declare(lua_State *L) {
    wf_trial *trial = trial_of(L);
    if (trial->playing) return fail(L, "a scenario cannot be declared inside another");
    const char *name = luaL_checkstring(L, 1),
               *level = lua_isnoneornil(L, 2) ? NULL : wf_check_path(L, 2);
    int depth = 0;
    const char *place = wf_trial_caller(trial, L, &depth);
    wf_scenario scenario = {
        .name = wf_arena_copy(&trial->arena, name),
        .level = level ? wf_arena_copy(&trial->arena, level) : NULL,
        .seed = (uint64_t)luaL_optinteger(L, 3, 0),
        .place = place ? place : trial->place,
    };
    WF_PUSH(&trial->scenarios, scenario);
    return 0;
}

// path(written) gives it from the game's folder.
static int l_path(lua_State *L) {
    lua_settop(L, 1);
    wf_check_path(L, 1);
    return 1;
}

typedef struct steps {
    wf_trial *trial;
    lua_Integer left;
    wf_text difference; // Between the two runs of a tick.
} steps;

static void run_steps(void *user) {
    steps *work = user;
    wf_trial *trial = work->trial;
    while (work->left-- > 0 && !trial->ended && !trial->report.errors && !work->difference.length)
        trial->ended = trial->desc.checks_snapshots
                           ? !wf_tick_twice(trial->engine, &work->difference)
                           : !wf_engine_tick(trial->engine);
}

// step(ticks) gives false once the game has quit.
static int l_step(lua_State *L) {
    wf_trial *trial = trial_of(L);
    steps work = {trial, .left = luaL_checkinteger(L, 1)};
    if (trial->failure) return raise_failure(L);
    if (trial->ticking) return fail(L, "a scenario cannot step from inside a tick");
    if (work.left > MOST_TICKS - wf_engine_ticks(trial->engine))
        return fail(L, lua_pushfstring(L, "a scenario may run at most %d ticks", MOST_TICKS));
    trial->ticking = true;
    wf_sandbox_exempt(run_steps, &work);
    trial->ticking = false;
    wf_trial_fail_on_errors(trial, L, "a script failed");
    if (work.difference.length) wf_trial_fail(trial, L, work.difference.bytes);
    wf_text_free(&work.difference);
    if (trial->failure) return raise_failure(L);
    lua_pushboolean(L, !trial->ended);
    return 1;
}

static int l_ticks(lua_State *L) {
    lua_pushinteger(L, wf_engine_ticks(trial_of(L)->engine));
    return 1;
}

// Gives the text and tick of the record at a position, or nothing past the end.
static int push_record(lua_State *L, const wf_output_lines *records) {
    lua_Integer position = luaL_checkinteger(L, 1);
    if (position < 1 || position > records->count) return 0;
    lua_pushstring(L, records->items[position - 1].text);
    lua_pushinteger(L, records->items[position - 1].tick);
    return 2;
}

static int l_log(lua_State *L) { return push_record(L, &trial_of(L)->log); }

static int l_sound(lua_State *L) { return push_record(L, &trial_of(L)->sounds); }

static int l_said(lua_State *L) { return push_record(L, &trial_of(L)->said); }

static const char *check_input(lua_State *L, const char *what,
                               bool (*has)(const wf_input *, const char *, wf_spelling *)) {
    wf_spelling spelling = {.wanted = luaL_checkstring(L, 1)};
    if (!has(&wf_simulation_of(L)->input, spelling.wanted, &spelling))
        fail(L, lua_pushfstring(L, "unknown %s \"%s\"%s", what, spelling.wanted,
                                wf_spelling_hint(&spelling)));
    return spelling.wanted;
}

static int l_set_action(lua_State *L) {
    const char *action = check_input(L, "action", wf_input_has);
    wf_input_set_strength(&wf_simulation_of(L)->input, action, luaL_checknumber(L, 2));
    return 0;
}

static int l_press(lua_State *L) {
    const char *action = check_input(L, "action", wf_input_has);
    wf_input_press_with(&wf_simulation_of(L)->input, action, luaL_checknumber(L, 2));
    return 0;
}

static int l_set_axis(lua_State *L) {
    const char *axis = check_input(L, "axis", wf_input_has_axis);
    wf_input_set_axis(&wf_simulation_of(L)->input, axis, luaL_checknumber(L, 2));
    return 0;
}

static const wf_binding *check_binding(lua_State *L) {
    wf_error error;
    const wf_binding *binding = wf_binding_find(luaL_checkstring(L, 1), &error);
    if (!binding) fail(L, error.text);
    return binding;
}

static int l_strike(lua_State *L) {
    wf_input_strike(&wf_simulation_of(L)->input, check_binding(L));
    return 0;
}

static int l_label_key(lua_State *L) {
    wf_input_label_key(&wf_simulation_of(L)->input, check_binding(L), luaL_checkstring(L, 2));
    return 0;
}

static int l_use_device(lua_State *L) {
    wf_input_use_device(&wf_simulation_of(L)->input,
                        (wf_device)luaL_checkoption(L, 1, NULL, wf_device_names));
    return 0;
}

// hint(name, known...) gives `; did you mean "..."?`, or "".
static int l_hint(lua_State *L) {
    wf_spelling spelling = {.wanted = luaL_checkstring(L, 1)};
    for (int i = 2; i <= lua_gettop(L); i++) wf_spelling_offer(&spelling, luaL_checkstring(L, i));
    lua_pushstring(L, wf_spelling_hint(&spelling));
    return 1;
}

// A test's Lua is the simulation's, but what its bindings keep is not. They see all that the test
// has caused so far.
static int l_outside(lua_State *L) {
    wf_heap *inner = wf_heap_use(NULL);
    wf_engine_deliver(trial_of(L)->engine);
    int results = lua_tocfunction(L, lua_upvalueindex(2))(L);
    wf_heap_use(inner);
    return results;
}

static void set_bindings(wf_trial *trial, lua_State *L, const luaL_Reg *bindings) {
    for (; bindings->name; bindings++) {
        lua_pushlightuserdata(L, trial);
        lua_pushcfunction(L, bindings->func);
        lua_pushcclosure(L, l_outside, 2);
        lua_setfield(L, -2, bindings->name);
    }
}

void wf_trial_push_bindings(wf_trial *trial, lua_State *L) {
    static const luaL_Reg bindings[] = {
        {"fail", l_fail},
        {"declare", l_declare},
        {"step", l_step},
        {"ticks", l_ticks},
        {"log", l_log},
        {"sound", l_sound},
        {"said", l_said},
        {"path", l_path},
        {"set_action", l_set_action},
        {"press", l_press},
        {"set_axis", l_set_axis},
        {"strike", l_strike},
        {"label_key", l_label_key},
        {"use_device", l_use_device},
        {"hint", l_hint},
        {"times_ran", wf_trial_times_ran},
        {"screenshot", wf_trial_screenshot},
        {0},
    };
    lua_newtable(L);
    set_bindings(trial, L, bindings);
    set_bindings(trial, L, wf_trial_state_bindings);
    set_bindings(trial, L, wf_trial_pointer_bindings);
}
