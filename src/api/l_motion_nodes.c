// The `run` of a built-in node that starts a motion and waits for it. It does what `see_through` in
// lua/lib/function_node.lua does, but the task holds the motion, in place of a `progress` table and
// a to-be-closed variable. So it must be the last thing that its node does.
#include "api/context.h"
#include "api/entities.h"
#include "api/modules.h"
#include "base/limits.h"
#include "world/motion/motions.h"

enum { CONTEXT = 1, TARGET, FIRST_SETTING };
enum { FUNCTION = 1, COMPONENT }; // Upvalues.

static wf_driver *driver_of(lua_State *L) { return wf_simulation_of(L)->driver; }

static void push_method(lua_State *L, const char *name) {
    lua_getfield(L, CONTEXT, name);
    lua_pushvalue(L, CONTEXT);
}

static int give_top(lua_State *L, int status, lua_KContext unused) {
    (void)L, (void)status, (void)unused;
    return 1;
}

static int give_false(lua_State *L, int status, lua_KContext unused) {
    (void)status, (void)unused;
    return wf_return_boolean(L, false);
}

// A destroyed entity's motions fail at once, so a loop that they pace would spin for the rest of
// the tick. On its second pass, the node waits to be cancelled instead.
static int fail_to_start(lua_State *L) {
    if (wf_entity_alive(wf_lua_world(L), wf_running_entity(L))) return wf_return_boolean(L, false);
    wf_push_node_state(L);
    bool has_failed = lua_getfield(L, -1, "failed_while_destroyed") != LUA_TNIL;
    lua_pushboolean(L, true);
    lua_setfield(L, -3, "failed_while_destroyed");
    if (has_failed) {
        push_method(L, "wait");
        lua_pushinteger(L, 0);
        lua_callk(L, 2, 0, 0, give_false);
    }
    return wf_return_boolean(L, false);
}

static int wait_by_method(lua_State *L, int status, lua_KContext unused) {
    push_method(L, "wait_motion");
    wf_push_handle(L, wf_task_motion(driver_of(L)), WF_TAG_MOTION);
    lua_callk(L, 2, 1, 0, give_top);
    return give_top(L, status, unused);
}

// The methods of ctx know how to take up a wait that was under way.
static int replay(lua_State *L) {
    push_method(L, "fire");
    lua_pushliteral(L, "began");
    lua_callk(L, 2, 0, 0, wait_by_method);
    return wait_by_method(L, LUA_OK, 0);
}

// What a save has kept. False if the node had not begun.
static bool take_saved_motion(lua_State *L, wf_motion *motion) {
    if (!wf_task_has_progress(driver_of(L))) return false;
    wf_task_push_progress(driver_of(L), L);
    lua_getfield(L, -1, "motion");
    bool found = lua_toboolean(L, -1);
    if (found && !wf_is_handle(L, -1, WF_TAG_MOTION))
        luaL_error(L, "the saved \"motion\" of this node is not a motion");
    if (found) *motion = wf_to_handle(L, -1);
    lua_pop(L, 2);
    wf_task_end_progress(driver_of(L), L);
    return found;
}

// The null handle if it cannot start.
static wf_motion start(lua_State *L, const wf_function *function) {
    wf_world *world = wf_lua_world(L);
    wf_entity target = wf_to_handle(L, TARGET);
    wf_value arguments[WF_MAX_SETTINGS], value = {.kind = WF_MOTION};
    wf_error error;
    wf_check_arguments(L, FIRST_SETTING, function, arguments);
    if (wf_entity_data(world, target, lua_touserdata(L, lua_upvalueindex(COMPONENT))) &&
        !function->call(world, target, arguments, &value, &error))
        wf_raise(L, &error);
    return value.entity;
}

static int l_run(lua_State *L) {
    wf_driver *driver = driver_of(L);
    wf_motion motion = {0};
    if (!take_saved_motion(L, &motion)) {
        const wf_function *function = lua_touserdata(L, lua_upvalueindex(FUNCTION));
        if (wf_misses_aim(L, FIRST_SETTING, function)) return wf_return_boolean(L, false);
        motion = start(L, function);
        if (!motion.generation ||
            wf_motion_status(wf_world_motions(wf_lua_world(L)), motion) == WF_MOTION_STOPPED)
            return fail_to_start(L);
    }
    wf_task_hold_motion(driver, motion);
    if (wf_task_replaying(driver)) return replay(L);
    wf_check_waiting(L, CONTEXT, "fire");
    lua_pushnil(L);
    if (wf_task_fire(driver, L, "began", false)) return lua_yieldk(L, 0, 0, wait_by_method);
    return wf_await_motion(L, motion);
}

void wf_push_motion_run(lua_State *L, const wf_component *component, const wf_function *function) {
    lua_pushlightuserdata(L, (void *)function);
    lua_pushlightuserdata(L, (void *)component);
    lua_pushcclosure(L, l_run, COMPONENT);
}
