// The `run` of a built-in node that starts a motion and waits for it. It does what `see_through` in
// lua/lib/function_node.lua does, but the task holds the motion, in place of a `progress` table and
// a to-be-closed variable. So it must be the last thing that its node does.
#include "api/context.h"
#include "api/entities.h"
#include "api/modules.h"
#include "base/limits.h"
#include "world/motion/motions.h"

enum { CONTEXT = 1, TARGET, FIRST_SETTING };

typedef struct callee {
    const wf_component *component;
    const wf_function *function;
} callee;

static wf_driver *driver_of(lua_State *L) { return wf_simulation_of(L)->driver; }

static void push_method(lua_State *L, const char *name) {
    lua_getfield(L, CONTEXT, name);
    lua_pushvalue(L, CONTEXT);
}

static int end_node(lua_State *L, bool arrived) {
    wf_task_end_progress(driver_of(L), L);
    return wf_return_boolean(L, arrived);
}

static int method_ended(lua_State *L, int status, lua_KContext unused) {
    (void)status, (void)unused;
    return end_node(L, lua_toboolean(L, -1));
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
    lua_callk(L, 2, 1, 0, method_ended);
    return method_ended(L, status, unused);
}

static int go_by_methods(lua_State *L) {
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

static int motion_ended(lua_State *L, int status, lua_KContext unused) {
    (void)status, (void)unused;
    const wf_event *event = wf_task_heard(driver_of(L));
    if (!event) wf_raise_if_interrupted(L);
    if (!event) return end_node(L, false);
    wf_task_hold_motion(driver_of(L), (wf_motion){0}); // There is nothing left to stop.
    return wf_return_boolean(L, event->value.boolean);
}

// The null handle if it cannot start.
static wf_motion start(lua_State *L, int first, const callee *called, wf_entity target) {
    wf_world *world = wf_lua_world(L);
    wf_value arguments[WF_MAX_SETTINGS], value = {.kind = WF_MOTION};
    wf_error error;
    wf_check_arguments(L, first, called->function, arguments);
    if (wf_entity_data(world, target, called->component) &&
        !called->function->call(world, target, arguments, &value, &error))
        wf_raise(L, &error);
    return value.entity;
}

// What is rare takes the ctx as the first value on the stack.
static lua_State *from_context(lua_State *L, int context) {
    if (context != CONTEXT) lua_remove(L, 1);
    return L;
}

// `context` is where the ctx is, which has been checked. The target and the settings follow it.
static int run(lua_State *L, int context, const callee *called, wf_entity target) {
    wf_driver *driver = driver_of(L);
    wf_motion motion = {0};
    bool was_saved = take_saved_motion(L, &motion);
    int first = context + FIRST_SETTING - CONTEXT;
    if (!was_saved && wf_misses_aim(L, first, called->function)) return wf_return_boolean(L, false);
    if (!was_saved) motion = start(L, first, called, target);
    wf_motion_state state = wf_motion_status(wf_world_motions(wf_lua_world(L)), motion);
    if (!was_saved && (!motion.generation || state == WF_MOTION_STOPPED))
        return fail_to_start(from_context(L, context));
    wf_task_hold_motion(driver, motion);
    int node = ((const wf_context *)lua_touserdata(L, context))->node;
    // The methods of ctx know how to take up a wait that was under way, and how to refuse one.
    if (was_saved || wf_task_replaying(driver) || wf_task_interrupted(driver) ||
        wf_task_arrive(driver, L, node))
        return go_by_methods(from_context(L, context));
    lua_pushnil(L);
    if (wf_task_fire(driver, L, "began", false))
        return lua_yieldk(from_context(L, context), 0, 0, wait_by_method);
    if (state != WF_MOTION_RUNNING) return end_node(L, true);
    wf_task_listen(driver, target, NULL, motion, 0);
    return lua_yieldk(L, 0, 0, motion_ended);
}

static int l_run(lua_State *L) {
    wf_check_context(L, CONTEXT);
    return run(L, CONTEXT, lua_touserdata(L, lua_upvalueindex(1)), wf_to_handle(L, TARGET));
}

void wf_push_motion_run(lua_State *L, const wf_component *component, const wf_function *function) {
    *(callee *)lua_newuserdatauv(L, sizeof(callee), 0) = (callee){component, function};
    lua_pushcclosure(L, l_run, 1);
}

bool wf_is_motion_run(lua_State *L, int index) { return lua_tocfunction(L, index) == l_run; }

int wf_act_by_motion(lua_State *L, wf_entity target) {
    lua_getupvalue(L, 1, 1);
    const callee *called = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return run(L, CONTEXT + 1, called, target);
}
