// The ways in which a node reaches beyond its run: calling a graph, being made of one, answering a
// caller, stopping a script and changing its state.
#include "api/collections.h"
#include "api/context.h"
#include "api/entities.h"
#include "api/modules.h"

static wf_driver *driver_of(lua_State *L) { return wf_simulation_of(L)->driver; }

static const wf_shared_scripts *scripts_of(lua_State *L, wf_entity entity) {
    return wf_entity_scripting(wf_lua_world(L), entity);
}

// A graph is compiled for the entity whose script it is in, and may be run on another.
static void check_variables(lua_State *L, const wf_plan *plan, wf_entity self) {
    const wf_shared_scripts *shared_scripts = scripts_of(L, self);
    WF_EACH (needed, &plan->controller_variables) {
        const wf_variable *own =
            shared_scripts ? wf_map_get(&shared_scripts->variables, needed->name) : NULL;
        if (!own || own->scope != WF_SCOPE_CONTROLLER || !wf_type_equal(own->type, needed->type))
            luaL_error(
                L, "%s needs its target to have the Controller variable \"%s\", %s, and %s has not",
                plan->about, needed->name, wf_type_phrase(needed->type).text,
                wf_entity_mention(wf_lua_world(L), self).text);
    }
}

static wf_program *check_graph(lua_State *L, const char *path, wf_entity self) {
    wf_entity owner = wf_task_owner(driver_of(L));
    wf_program *program = wf_map_get(&scripts_of(L, owner)->graphs, path);
    if (!program)
        luaL_error(L, "graph \"%s\" is not loaded; name it in a setting of type \"graph\"", path);
    if (!wf_same(self, owner)) check_variables(L, wf_program_plan(program), self);
    return program;
}

enum { CALL_ARGUMENTS = 2 }; // What stays on the stack while the graph runs.

static int returned(lua_State *L, int status, lua_KContext unused) {
    (void)status, (void)unused;
    wf_raise_if_interrupted(L);
    if (lua_gettop(L) == CALL_ARGUMENTS) return wf_return_boolean(L, true);
    wf_hand_to_node(L);
    return 2;
}

// Pops the table of the nodes' states.
static void resume_call(lua_State *L, wf_entity target) {
    wf_task_resume_call(driver_of(L), L, target);
    lua_pop(L, 1);
    wf_is_replayed(L, WF_ASKS_GRAPH, CALL_ARGUMENTS, returned);
}

static int l_call(lua_State *L) {
    wf_check_waiting(L, 1, "call a graph");
    const char *path = luaL_checkstring(L, 2);
    if (!lua_isnoneornil(L, 3)) luaL_checktype(L, 3, LUA_TTABLE);
    wf_program *program = check_graph(L, path, wf_running_entity(L));
    if (wf_task_replaying(driver_of(L))) {
        wf_task_push_states(driver_of(L), L);
        resume_call(L, (wf_entity){0});
    }
    lua_settop(L, CALL_ARGUMENTS + 1);
    wf_task_call(driver_of(L), L, program);
    return lua_yieldk(L, 0, 0, returned);
}

int wf_l_run_graph(lua_State *L) {
    const wf_node_type *type = wf_check_waiting(L, 1, "call a graph")->type;
    wf_entity target = wf_to_handle(L, 2);
    wf_program *program = check_graph(L, type->graph, target);
    if (wf_task_replaying(driver_of(L))) {
        wf_push_node_state(L);
        resume_call(L, target);
    }
    lua_createtable(L, 0, type->settings.count);
    for (int i = 0; i < type->settings.count; i++) {
        // A table cannot hold nil, which would leave the variable with its default.
        if (lua_isnil(L, CALL_ARGUMENTS + 1 + i) && type->settings.items[i].type.kind == WF_ENTITY)
            lua_pushboolean(L, false);
        else
            lua_pushvalue(L, CALL_ARGUMENTS + 1 + i);
        lua_setfield(L, -2, type->settings.items[i].name);
    }
    lua_insert(L, CALL_ARGUMENTS + 1);
    lua_settop(L, CALL_ARGUMENTS + 1);
    wf_push_node_state(L);
    wf_task_call_as_node(driver_of(L), L, program, target);
    return lua_yieldk(L, 0, 0, returned);
}

// ctx:finish([result [, value [, case]]])
static int l_finish(lua_State *L) {
    wf_check_can_yield(L, 1, "finish");
    wf_is_replayed(L, WF_ASKS_END, 0, NULL);
    lua_settop(L, 4);
    if (*luaL_optstring(L, 4, "") == '\0') {
        lua_pushboolean(L, lua_isnil(L, 2) || lua_toboolean(L, 2));
        lua_replace(L, 4);
    }
    lua_pushvalue(L, 3);
    wf_task_finish(driver_of(L), L);
    return lua_yield(L, 0);
}

static int l_fire_caller(lua_State *L) {
    wf_check_waiting(L, 1, "fire");
    wf_is_replayed(L, WF_ASKS_TURN, 0, NULL);
    const char *output = luaL_checkstring(L, 2);
    lua_settop(L, 3);
    const wf_node_type *caller = wf_task_caller(driver_of(L));
    if (!caller || !caller->graph) return 0; // A `call` node has no outputs.
    wf_check_output(L, caller, output);
    if (caller->value.kind == WF_ENTITY && lua_isnil(L, 3)) { // Nil would leave the store alone.
        lua_pushboolean(L, false);
        lua_replace(L, 3);
    }
    wf_task_fire_caller(driver_of(L), L, output);
    return lua_yield(L, 0);
}

static int l_stop_script(lua_State *L) {
    wf_check_can_yield(L, 1, "stop a script");
    wf_is_replayed(L, WF_ASKS_END, 0, NULL);
    wf_entity entity = wf_check_entity(L, 2);
    wf_task_stop(driver_of(L), entity, luaL_optstring(L, 3, NULL));
    return lua_yield(L, 0);
}

static int l_go_to_state(lua_State *L) {
    wf_check_waiting(L, 1, "change state");
    wf_is_replayed(L, WF_ASKS_TURN, 0, NULL);
    wf_entity entity = wf_check_entity(L, 2);
    const char *name = wf_check_name(L, 3);
    if (!wf_task_go_to_state(driver_of(L), L, entity, name))
        return luaL_error(L, "%s has no script with a state \"%s\"",
                          wf_entity_mention(wf_lua_world(L), entity).text, name);
    return lua_yield(L, 0);
}

const luaL_Reg wf_calling_methods[] = {{"call", l_call},
                                       {"finish", l_finish},
                                       {"fire_caller", l_fire_caller},
                                       {"stop_script", l_stop_script},
                                       {"go_to_state", l_go_to_state},
                                       {NULL, NULL}};
