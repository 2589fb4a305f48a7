// Coroutines, calling generated functions on them, and finding the node that one stopped in.
#include <string.h>

#include "driver/handles.h"
#include "driver/internal.h"

wf_thread wf_take_thread(wf_driver *driver) {
    if (driver->spare_threads.count)
        return driver->spare_threads.items[--driver->spare_threads.count];
    lua_State *state = lua_newthread(driver->L);
    return (wf_thread){state, luaL_ref(driver->L, LUA_REGISTRYINDEX)};
}

typedef struct parameters {
    wf_entity self;
    int variables, table, pass; // Registry references.
} parameters;

static inline int push_function(lua_State *L, const wf_script_instance *instance,
                                const wf_program *program, int function, parameters given) {
    const wf_plan *plan = program->plan;
    bool takes_start = plan->takes_start && function == 1;
    lua_rawgeti(L, LUA_REGISTRYINDEX, program->functions[function]);
    wf_push_handle(L, given.self, WF_TAG_ENTITY);
    if (plan->takes_controller) lua_rawgeti(L, LUA_REGISTRYINDEX, given.variables);
    if (plan->takes_table) lua_rawgeti(L, LUA_REGISTRYINDEX, given.table);
    if (plan->takes_pass) lua_rawgeti(L, LUA_REGISTRYINDEX, given.pass);
    if (takes_start) lua_pushinteger(L, program == instance->program ? instance->start : 0);
    return 1 + plan->takes_controller + plan->takes_table + plan->takes_pass + takes_start;
}

int wf_push_function(lua_State *L, const wf_script_instance *instance, const wf_program *program,
                     int function) {
    const wf_actor *actor = instance->actor;
    return push_function(L, instance, program, function,
                         (parameters){actor->entity, actor->variables, LUA_NOREF, LUA_NOREF});
}

int wf_push_task_function(const wf_driver *driver, lua_State *L, const wf_task *task,
                          int function) {
    const wf_run *run = task->run;
    const wf_actor *actor = run->instance->actor;
    parameters given = {actor->entity, actor->variables, run->table, LUA_NOREF};
    if (run->program->plan->takes_pass) given.pass = wf_pass_table(wf_pass_of(task));
    if (run->depth && run->run_extras->self.generation) {
        given.self = run->run_extras->self;
        given.variables = wf_driver_variables(driver, given.self);
    }
    return push_function(L, run->instance, run->program, function, given);
}

// lua_getstack walks the stack, which may be a million calls deep.
int wf_outermost_level(lua_State *thread) {
    lua_Debug frame;
    int known = -1, beyond = 1;
    for (; lua_getstack(thread, beyond, &frame); beyond *= 2) known = beyond;
    while (beyond - known > 1) {
        int middle = (known + beyond) / 2;
        *(lua_getstack(thread, middle, &frame) ? &known : &beyond) = middle;
    }
    return known;
}

int wf_node_on(lua_State *thread, const wf_plan *plan, int fallback) {
    int outermost = wf_outermost_level(thread);
    lua_Debug frame;
    // In a batch, the generated function is called by another.
    for (int level = outermost; level >= 0 && level >= outermost - 1; level--) {
        lua_getstack(thread, level, &frame);
        lua_getinfo(thread, "Sl", &frame);
        int line = frame.currentline;
        if (strcmp(frame.source, WF_CHUNK_NAME) == 0 && line > 0 && line <= plan->line_nodes.count)
            return plan->line_nodes.items[line - 1];
    }
    return fallback;
}

void wf_complain(wf_driver *driver, wf_severity severity, const wf_run *run, int node,
                 const char *message) {
    driver->desc.complain(
        driver->desc.user, severity,
        (wf_node_location){run->instance->actor->entity, run->program->plan, node}, message);
}

const char *wf_error_message(lua_State *L) {
    return lua_isstring(L, -1) ? lua_tostring(L, -1)
                               : "an error was raised with no text for its message";
}
