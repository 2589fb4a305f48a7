// Coroutines, calling generated functions on them, and finding the node that one stopped in.
#include <string.h>

#include "driver/internal.h"

// A batch is one entry for the watchdog, so it must stay far shorter than a hang.
enum { LARGEST_BATCH = 256 };

wf_thread wf_take_thread(wf_driver *driver) {
    if (driver->spare_threads.count)
        return driver->spare_threads.items[--driver->spare_threads.count];
    lua_State *state = lua_newthread(driver->L);
    return (wf_thread){state, luaL_ref(driver->L, LUA_REGISTRYINDEX)};
}

int wf_push_function(lua_State *L, const wf_instance *instance, const wf_program *program,
                     int table, int function) {
    const wf_plan *plan = program->plan;
    bool takes_start = plan->takes_start && function == 1;
    lua_rawgeti(L, LUA_REGISTRYINDEX, program->functions[function]);
    lua_pushlightuserdata(L, wf_handle_pack(instance->actor->entity, WF_TAG_ENTITY));
    if (plan->takes_controller) lua_rawgeti(L, LUA_REGISTRYINDEX, instance->actor->variables);
    if (plan->takes_table) lua_rawgeti(L, LUA_REGISTRYINDEX, table);
    if (takes_start) lua_pushinteger(L, program == instance->program ? instance->start : 0);
    return 1 + plan->takes_controller + plan->takes_table + takes_start;
}

// lua_getstack walks the stack, which may be a million calls deep.
static int outermost_level(lua_State *thread) {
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
    int outermost = outermost_level(thread);
    lua_Debug frame;
    // In a batch, the generated function is called by one in C.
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
    driver->desc.complain(driver->desc.user, severity,
                          (wf_culprit){run->instance->actor->entity, run->program->plan, node},
                          message);
}

const char *wf_error_message(lua_State *L) {
    return lua_isstring(L, -1) ? lua_tostring(L, -1)
                               : "an error was raised with no text for its message";
}

static int call_plain_batch(lua_State *L) {
    enum { DRIVER = 1, END, FUNCTION };
    wf_driver *driver = lua_touserdata(L, DRIVER);
    const wf_link *end = lua_touserdata(L, END);
    const wf_program *program = NULL;
    bool takes_controller = false, takes_start = false;
    int count = 0;
    for (wf_link *link = driver->next_plain; link != end && count < LARGEST_BATCH; count++) {
        const wf_listener *listener = WF_OWNER(link, wf_listener, on_broadcast);
        if (!wf_is_plain(listener)) break;
        const wf_instance *instance = listener->instance;
        // Neighbours often come from one template.
        if (instance->program != program) {
            program = instance->program;
            takes_controller = program->plan->takes_controller;
            takes_start = program->plan->takes_start;
            lua_settop(L, END);
            lua_rawgeti(L, LUA_REGISTRYINDEX, program->functions[1]);
        }
        lua_pushvalue(L, FUNCTION);
        lua_pushlightuserdata(L, wf_handle_pack(instance->actor->entity, WF_TAG_ENTITY));
        if (takes_controller) lua_rawgeti(L, LUA_REGISTRYINDEX, instance->actor->variables);
        if (takes_start) lua_pushinteger(L, instance->start);
        lua_call(L, 1 + takes_controller + takes_start, 0);
        link = driver->next_plain = link->next;
    }
    driver->budget -= count;
    return 0;
}

// Gives the thread back, unless it failed.
static bool resume_plain(wf_driver *driver, wf_thread thread, int arguments) {
    int results = 0;
    if (wf_sandbox_resume(driver->desc.sandbox, thread.state, arguments, &results) != LUA_OK)
        return false;
    WF_PUSH(&driver->spare_threads, thread);
    return true;
}

static void report_plain(wf_driver *driver, wf_thread thread, const wf_instance *instance) {
    const wf_plan *plan = instance->program->plan;
    wf_culprit culprit = {instance->actor->entity, plan, wf_node_on(thread.state, plan, 0)};
    driver->desc.complain(driver->desc.user, WF_ERROR, culprit, wf_error_message(thread.state));
    luaL_unref(driver->L, LUA_REGISTRYINDEX, thread.reference);
}

bool wf_is_plain(const wf_listener *listener) {
    return listener->instance && listener->instance->plain;
}

void wf_run_plain(wf_driver *driver, const wf_instance *instance) {
    wf_thread thread = wf_take_thread(driver);
    driver->budget--;
    if (!resume_plain(driver, thread,
                      wf_push_function(thread.state, instance, instance->program, LUA_NOREF, 1)))
        report_plain(driver, thread, instance);
}

wf_link *wf_run_plain_batch(wf_driver *driver, wf_link *first, const wf_link *end) {
    wf_thread thread = wf_take_thread(driver);
    driver->next_plain = first;
    lua_pushcfunction(thread.state, call_plain_batch);
    lua_pushlightuserdata(thread.state, driver);
    lua_pushlightuserdata(thread.state, (void *)end);
    if (resume_plain(driver, thread, 2)) return driver->next_plain;
    const wf_listener *failed = WF_OWNER(driver->next_plain, wf_listener, on_broadcast);
    if (driver->next_plain == end || !wf_is_plain(failed)) {
        // The watchdog or the memory cap struck between two scripts, which is no one's fault.
        luaL_unref(driver->L, LUA_REGISTRYINDEX, thread.reference);
        return driver->next_plain;
    }
    report_plain(driver, thread, failed->instance);
    return driver->next_plain->next;
}
