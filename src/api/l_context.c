#include <math.h>

#include "api/collections.h"
#include "api/context.h"
#include "api/entities.h"
#include "api/modules.h"
#include "api/tables.h"
#include "world/motion/motions.h"

static const char interruption[] = "the node was interrupted";

static wf_driver *driver_of(lua_State *L) { return wf_simulation_of(L)->driver; }

void wf_push_context(lua_State *L, wf_context context) {
    *(wf_context *)wf_push_userdata(L, sizeof context, wf_simulation_of(L)->context_metatable) =
        context;
}

const wf_plan_node *wf_check_context(lua_State *L, int index) {
    const wf_context *context = wf_test_userdata(L, index, wf_simulation_of(L)->context_metatable);
    const wf_program *program = wf_task_program(driver_of(L));
    if (context && program && wf_program_number(program) == context->program)
        return &wf_program_plan(program)->nodes.items[context->node];
    luaL_error(L, context ? "this ctx belongs to a node that is not running"
                          : "call a method of ctx with a colon, as in ctx:wait(1)");
    __builtin_unreachable();
}

static int node_of(lua_State *L, int index) {
    return ((const wf_context *)lua_touserdata(L, index))->node;
}

bool wf_is_interruption(lua_State *L, int index) {
    return lua_type(L, index) == LUA_TSTRING && wf_equal(lua_tostring(L, index), interruption);
}

void wf_raise_if_interrupted(lua_State *L) {
    if (!wf_task_interrupted(driver_of(L))) return;
    lua_pushstring(L, interruption);
    lua_error(L);
}

const wf_plan_node *wf_check_can_yield(lua_State *L, int index, const char *verb) {
    const wf_plan_node *node = wf_check_context(L, index);
    const char *obstacle = wf_task_arrive(driver_of(L), L, node_of(L, index));
    if (obstacle) luaL_error(L, "a node cannot %s %s", verb, obstacle);
    return node;
}

const wf_plan_node *wf_check_waiting(lua_State *L, int index, const char *verb) {
    const wf_plan_node *node = wf_check_can_yield(L, index, verb);
    if (!node->type->waits)
        luaL_error(L, "to %s, node \"%s\" must be declared with waits = true", verb,
                   node->type->name);
    wf_raise_if_interrupted(L);
    return node;
}

void wf_hand_to_node(lua_State *L) {
    if (!lua_istable(L, -1)) return;
    const wf_node_type *type = wf_check_context(L, 1)->type;
    if (!type->built_in && !type->graph) wf_export(L);
}

int64_t wf_check_ticks(lua_State *L, int index) {
    double seconds = luaL_checknumber(L, index);
    if (!isfinite(seconds)) luaL_error(L, "the number of seconds to wait must be finite");
    return wf_seconds_to_ticks(seconds);
}

static int64_t optional_timeout(lua_State *L, int index) {
    return luaL_optnumber(L, index, 0) == 0 ? 0 : wf_check_ticks(L, index);
}

static int ask_again(lua_State *L, int status, lua_KContext unused) {
    (void)status, (void)unused;
    lua_Debug call;
    lua_getstack(L, 0, &call);
    lua_getinfo(L, "f", &call);
    lua_CFunction itself = lua_tocfunction(L, -1);
    lua_pop(L, 1);
    return itself(L);
}

bool wf_is_replayed(lua_State *L, wf_task_request request, int kept, lua_KFunction goes_on) {
    if (!wf_task_replaying(driver_of(L))) return false;
    wf_replay replay = wf_task_replay(driver_of(L), request);
    if (replay == WF_REPLAY_ASKS_AGAIN) lua_yieldk(L, 0, 0, ask_again);
    if (replay == WF_REPLAY_SKIPS) return true;
    lua_settop(L, kept);
    return lua_yieldk(L, 0, 0, goes_on);
}

static int resumed(lua_State *L, int status, lua_KContext unused) {
    (void)status, (void)unused;
    wf_raise_if_interrupted(L);
    return wf_return_boolean(L, true);
}

static int l_wait(lua_State *L) {
    wf_check_waiting(L, 1, "wait");
    if (wf_is_replayed(L, WF_ASKS_TIME, 0, resumed)) return wf_return_boolean(L, true);
    wf_task_sleep(driver_of(L), wf_check_ticks(L, 2));
    return lua_yieldk(L, 0, 0, resumed);
}

static int poll(lua_State *L, int status, lua_KContext unused) {
    int64_t deadline = wf_task_deadline(driver_of(L));
    if (status == LUA_YIELD && wf_task_interrupted(driver_of(L))) {
        wf_task_end_doze(driver_of(L));
        wf_raise_if_interrupted(L);
    }
    lua_pushvalue(L, 2);
    lua_call(L, 0, 1);
    bool met = lua_toboolean(L, -1);
    lua_pop(L, 1);
    if (met || (deadline && wf_driver_now(driver_of(L)) >= deadline)) {
        wf_task_end_doze(driver_of(L));
        return wf_return_boolean(L, met);
    }
    // One that is met on the next tick is not worth watching for.
    if (status == LUA_YIELD) wf_task_doze(driver_of(L), L, 2);
    wf_task_sleep(driver_of(L), 1);
    return lua_yieldk(L, 0, unused, poll);
}

static int l_wait_until(lua_State *L) {
    wf_check_waiting(L, 1, "wait");
    luaL_checktype(L, 2, LUA_TFUNCTION);
    int64_t timeout = optional_timeout(L, 3);
    if (wf_is_replayed(L, WF_ASKS_TIME, 2, poll)) return wf_return_boolean(L, true);
    wf_task_set_deadline(driver_of(L), timeout ? wf_driver_now(driver_of(L)) + timeout : 0);
    return poll(L, LUA_OK, 0);
}

static int heard_event(lua_State *L, int status, lua_KContext unused) {
    (void)status, (void)unused;
    const wf_event *event = wf_task_heard(driver_of(L));
    if (!event) wf_raise_if_interrupted(L);
    if (!event) return wf_return_boolean(L, false);
    if (event->kind == WF_EVENT_MOTION) return wf_return_boolean(L, event->value.boolean);
    lua_pushboolean(L, true);
    wf_push_value(L, event->value);
    wf_hand_to_node(L);
    wf_push_entity(L, event->initiator);
    return 3;
}

static bool can_listen_to(lua_State *L, wf_entity entity) {
    return wf_entity_alive(wf_lua_world(L), entity) || wf_same(entity, wf_running_entity(L));
}

static int l_wait_event(lua_State *L) {
    wf_check_waiting(L, 1, "wait");
    // A changed game may have renamed the event, and will then never send the old one.
    if (wf_task_replaying(driver_of(L)) &&
        wf_task_awaits_other_event(driver_of(L), lua_tostring(L, 3))) {
        wf_task_end_replay(driver_of(L));
        return lua_yieldk(L, 0, 0, ask_again);
    }
    wf_is_replayed(L, WF_ASKS_EVENT, 1, heard_event);
    wf_entity entity = wf_check_value(L, 2, wf_type_of(WF_ENTITY), "entity").entity;
    const char *name = wf_intern(&wf_simulation_of(L)->names, wf_check_name(L, 3));
    int64_t timeout = optional_timeout(L, 4);
    if (!can_listen_to(L, entity)) return wf_return_boolean(L, false);
    wf_task_listen(driver_of(L), entity, name, (wf_motion){0}, timeout);
    return lua_yieldk(L, 0, 0, heard_event);
}

static int l_wait_motion(lua_State *L) {
    wf_check_waiting(L, 1, "wait");
    wf_is_replayed(L, WF_ASKS_MOTION, 1, heard_event);
    if (lua_isnoneornil(L, 2)) return wf_return_boolean(L, false);
    if (!wf_is_handle(L, 2, WF_TAG_MOTION)) return luaL_typeerror(L, 2, "motion");
    struct wf_motions *motions = wf_world_motions(wf_lua_world(L));
    wf_motion motion = wf_to_handle(L, 2);
    wf_motion_state state = wf_motion_status(motions, motion);
    if (state != WF_MOTION_RUNNING) return wf_return_boolean(L, state == WF_MOTION_ARRIVED);
    wf_task_listen(driver_of(L), wf_motion_entity(motions, motion), NULL, motion, 0);
    return lua_yieldk(L, 0, 0, heard_event);
}

void wf_check_output(lua_State *L, const wf_node_type *type, const char *name) {
    if (wf_strings_find(&type->outputs, name) >= 0) return;
    wf_spelling spelling = {.wanted = name};
    wf_spelling_offer_all(&spelling, &type->outputs);
    wf_raise_unknown(L, "output", &spelling);
}

// ctx:fire(output [, value [, wait]])
static int l_fire(lua_State *L) {
    const wf_node_type *type = wf_check_waiting(L, 1, "fire")->type;
    const char *output = luaL_checkstring(L, 2);
    wf_check_output(L, type, output);
    if (wf_is_replayed(L, WF_ASKS_FIRE, 0, resumed)) return 0;
    bool waits = lua_toboolean(L, 4);
    lua_settop(L, 3);
    return wf_task_fire(driver_of(L), L, output, waits) ? lua_yieldk(L, 0, 0, resumed) : 0;
}

static int l_wired(lua_State *L) {
    const wf_plan_node *node = wf_check_context(L, 1);
    const char *name = luaL_checkstring(L, 2);
    WF_EACH (wired, &node->wired)
        if (wf_equal(wired->name, name)) return wf_return_boolean(L, true);
    return wf_return_boolean(L, false);
}

static int l_log(lua_State *L) {
    wf_check_context(L, 1);
    wf_simulation_log(L, 2);
    return 0;
}

static int l_interrupt(lua_State *L) {
    wf_check_context(L, 1);
    wf_task_interrupt(driver_of(L), node_of(L, 1));
    return 0;
}

void wf_push_node_state(lua_State *L) {
    wf_task_push_states(driver_of(L), L);
    lua_pushvalue(L, 1);
    if (lua_rawget(L, -2) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, 1);
        lua_pushvalue(L, -2);
        lua_rawset(L, -4);
    }
    lua_remove(L, -2);
}

enum { SELF, INITIATOR, TRIGGER, STATE, PROGRESS, EVENT_NAME, EVENT_VALUE, PROPERTY_COUNT };

// The upvalue maps a key to a method, or to one of the properties above.
static int l_index(lua_State *L) {
    lua_settop(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNUMBER) return 1;
    const wf_node_type *type = wf_check_context(L, 1)->type;
    const wf_cause *cause = wf_task_cause(driver_of(L));
    switch (lua_tointeger(L, -1)) {
    case SELF: wf_push_entity(L, wf_running_entity(L)); break;
    case INITIATOR: wf_push_entity(L, cause->initiator); break;
    case TRIGGER: wf_push_entity(L, cause->trigger); break;
    case STATE: wf_push_node_state(L); break;
    case PROGRESS:
        if (type->waits && (type->on_load == WF_RESUMES || type->on_load == WF_RESTARTS))
            wf_task_push_progress(driver_of(L), L);
        else
            lua_newtable(L);
        break;
    case EVENT_NAME: lua_pushstring(L, cause->name); break;
    default:
        wf_push_value(L, cause->value ? *cause->value : (wf_value){.kind = WF_NONE});
        wf_hand_to_node(L);
    }
    return 1;
}

static int l_is_constant(lua_State *L) {
    const wf_plan_node *node = wf_check_context(L, 1);
    const wf_field *field = wf_fields_find(node->type->settings, luaL_checkstring(L, 2), NULL);
    if (!field || !field->translated)
        return luaL_error(L, "node \"%s\" has no setting \"%s\" with translated = true",
                          node->type->name, lua_tostring(L, 2));
    lua_pushboolean(L, (int)(node->messages >> (field - node->type->settings.items) & 1));
    return 1;
}

static int l_newindex(lua_State *L) {
    return luaL_error(L, "ctx cannot be changed; keep what a node remembers in ctx.state");
}

static int l_tostring(lua_State *L) {
    lua_pushliteral(L, "ctx");
    return 1;
}

void wf_open_context(lua_State *L) {
    static const char *const properties[PROPERTY_COUNT] = {
        "self", "initiator", "trigger", "state", "progress", "event_name", "event_value"};
    static const luaL_Reg methods[] = {{"log", l_log},
                                       {"wait", l_wait},
                                       {"wait_until", l_wait_until},
                                       {"wait_event", l_wait_event},
                                       {"wait_motion", l_wait_motion},
                                       {"fire", l_fire},
                                       {"wired", l_wired},
                                       {"is_constant", l_is_constant},
                                       {"interrupt", l_interrupt},
                                       {NULL, NULL}};
    wf_simulation_of(L)->context_metatable = wf_new_metatable(L, "weft.Context");
    luaL_newlib(L, methods);
    luaL_setfuncs(L, wf_calling_methods, 0);
    for (int i = 0; i < PROPERTY_COUNT; i++) {
        wf_set_integer(L, properties[i], i);
    }
    luaL_setfuncs(L,
                  (const luaL_Reg[]){{"__index", l_index},
                                     {"__newindex", l_newindex},
                                     {"__tostring", l_tostring},
                                     {NULL, NULL}},
                  1);
    wf_set_flag(L, "__metatable", false);
    lua_pop(L, 1);
}
