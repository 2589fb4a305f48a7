// A task in a long `wait` holds no coroutine. Its function returns, and is called again when the
// wait ends, with the node to go on after and the Script variables that it had in locals.
#include "driver/internal.h"

// The function that called `sleep` declares them in the plan's order, before any other of their
// names. Gives the registry reference of an array of them.
static int keep_locals(lua_State *L, wf_program *program) {
    const wf_plan *plan = program->plan;
    lua_Debug frame;
    lua_getstack(L, 1, &frame);
    wf_integers *spare = &program->spare_kept;
    if (spare->count)
        lua_rawgeti(L, LUA_REGISTRYINDEX, spare->items[spare->count - 1]);
    else
        lua_createtable(L, plan->local_count, 0);
    const char *name = NULL;
    for (int i = 1, kept = 0; kept < plan->local_count && (name = lua_getlocal(L, &frame, i)); i++)
        if (wf_equal(name, plan->locals.items[kept]))
            lua_rawseti(L, -2, ++kept);
        else
            lua_pop(L, 1);
    if (!spare->count) return luaL_ref(L, LUA_REGISTRYINDEX);
    lua_pop(L, 1);
    return spare->items[--spare->count];
}

// A graph that is lent to another entity may outlast that one's variables, which its coroutine
// would keep.
static bool can_be_called_again(const wf_run *run) {
    return !run->program->plan->takes_controller ||
           wf_same(wf_run_self(run), run->instance->actor->entity);
}

bool wf_task_sleep_long(wf_driver *driver, lua_State *L, int node, int64_t ticks) {
    wf_task *task = driver->task;
    wf_program *program = task->run->program;
    bool returns = can_be_called_again(task->run);
    if (returns && program->plan->local_count) task->kept = keep_locals(L, program);
    task->asleep = returns;
    wf_task_sleep_at(driver, node ? node : wf_node_on(L, program->plan, 0), ticks);
    return returns;
}

void wf_rouse(wf_driver *driver, wf_task *task) {
    const wf_plan_node *node = &task->run->program->plan->nodes.items[task->node];
    lua_State *thread = task->thread;
    int arguments = wf_push_task_function(driver, thread, task, node->wakes_in);
    if (node->wakes_past_resumed) lua_pushnil(thread);
    lua_pushinteger(thread, task->node);
    if (task->kept) lua_rawgeti(thread, LUA_REGISTRYINDEX, task->kept);
    task->arguments = (uint8_t)(arguments + node->wakes_past_resumed + 1 + (task->kept != 0));
    // The function reads it before anything else can run.
    if (task->kept) WF_PUSH(&task->run->program->spare_kept, task->kept);
    task->kept = 0;
    task->asleep = false;
    wf_tell_switch(driver, true);
}
