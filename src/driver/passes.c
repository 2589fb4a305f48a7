// A pass is the tasks that follow from one firing of an output. The driver keeps track of one only
// if it has a copy of a variable, or if its node waits for it to end.
#include "driver/internal.h"

wf_pass *wf_pass_of(const wf_task *task) {
    return task->task_extras ? task->task_extras->pass : NULL;
}

int wf_pass_table(const wf_pass *pass) {
    while (pass && pass->table == LUA_NOREF) pass = pass->outer;
    return pass ? pass->table : LUA_NOREF;
}

void wf_release_pass(wf_driver *driver, wf_run *run, wf_pass *pass) {
    while (pass && !--pass->users) {
        wf_task *firer = pass->firer;
        if (firer) {
            wf_stop_waiting(driver, firer);
            firer->state = WF_DEFERRED;
            wf_list_append(&wf_run_extras_of(driver, run)->fires, &firer->queue);
        }
        luaL_unref(driver->L, LUA_REGISTRYINDEX, pass->table);
        wf_pass *outer = pass->outer;
        wf_pool_give(&driver->passes, pass);
        pass = outer;
    }
}

static bool is_within(const wf_plan *plan, int node, const wf_pass *pass) {
    do node = plan->nodes.items[node].pass;
    while (node && node != pass->node);
    return node;
}

void wf_join_pass(wf_driver *driver, wf_task *task, wf_pass *pass) {
    while (pass && !is_within(task->run->program->plan, task->node, pass)) pass = pass->outer;
    wf_pass *before = wf_pass_of(task);
    if (pass == before) return;
    if (pass) pass->users++;
    wf_task_extras_of(driver, task)->pass = pass;
    wf_release_pass(driver, task->run, before);
}

wf_pass *wf_begin_pass(wf_driver *driver, lua_State *L, wf_task *firer) {
    wf_join_pass(driver, firer, wf_pass_of(firer));
    int table = LUA_NOREF;
    if (firer->run->program->plan->nodes.items[firer->node].copied) {
        lua_createtable(L, 0, 2);
        lua_rawgeti(L, LUA_REGISTRYINDEX, wf_pass_table(wf_pass_of(firer)));
        lua_rawseti(L, -2, 0);
        table = luaL_ref(L, LUA_REGISTRYINDEX);
    }
    wf_pass *pass = wf_pool_take(&driver->passes);
    *pass = (wf_pass){1, firer->node, table, .outer = wf_pass_of(firer)};
    return wf_task_extras_of(driver, firer)->pass = pass;
}

bool wf_pass_is_abandoned(const wf_pass *pass) {
    while (pass && !pass->abandoned) pass = pass->outer;
    return pass;
}
