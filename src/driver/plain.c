// Plain scripts never wait and use no ctx, so they need no run. Those that listen to `tick` are
// called in batches by a loop in Lua, which is quicker than calling each from C.
#include "driver/internal.h"

// A batch is one entry for the watchdog, so it must stay far shorter than a hang.
enum { LARGEST_BATCH = 256 };

// Each loop looks up no more than its batch needs. The last gives how many filters passed.
enum { ONE_SCRIPT = 1, ONE_SCRIPT_WITH_VARIABLES, SEVERAL_SCRIPTS, SOME_FILTERS };

#define LOOP "function(scripts, selves, variables, filters, first, last)\n"
static const char loops_source[] =
    "return {" LOOP "  local script = scripts[first]\n"
    "  for place = first, last do script(selves[place]) end\n"
    "end," LOOP "  local script = scripts[first]\n"
    "  for place = first, last do script(selves[place], variables[place]) end\n"
    "end," LOOP "  for place = first, last do scripts[place](selves[place], variables[place]) end\n"
    "end," LOOP "  local passed = 0\n"
    "  for place = first, last do\n"
    "    local filter, self, my = filters[place], selves[place], variables[place]\n"
    "    if not filter then\n"
    "      scripts[place](self, my)\n"
    "    elseif filter(self, my) then\n"
    "      passed = passed + 1\n"
    "      scripts[place](self, my)\n"
    "    end\n"
    "  end\n"
    "  return passed\n"
    "end }";

void wf_roster_open(wf_driver *driver) {
    lua_State *L = driver->L;
    luaL_loadbuffer(L, loops_source, sizeof loops_source - 1, WF_ENGINE_CHUNK "batch");
    lua_call(L, 0, 1);
    driver->roster.functions = luaL_ref(L, LUA_REGISTRYINDEX);
    for (int i = 0; i < WF_COUNT(driver->roster.columns); i++) {
        lua_newtable(L);
        driver->roster.columns[i] = luaL_ref(L, LUA_REGISTRYINDEX);
    }
}

static int push_columns(lua_State *L, const wf_roster *roster) {
    for (int i = 0; i < WF_COUNT(roster->columns); i++)
        lua_rawgeti(L, LUA_REGISTRYINDEX, roster->columns[i]);
    return WF_COUNT(roster->columns);
}

// Pops as many values as there are columns, which lie just beneath them.
static void set_row(lua_State *L, int columns, int place) {
    for (int i = 0; i < columns; i++) lua_rawseti(L, -columns - 1, place);
}

static int filter_of(const wf_script_instance *instance) {
    return instance->program->plan->starts.items[instance->start].filter;
}

// Lua reads false from an array more quickly than nil.
static void push_row(lua_State *L, const wf_script_instance *instance) {
    if (wf_push_function(L, instance, instance->program, 1) == 1) lua_pushboolean(L, false);
    int top = lua_gettop(L);
    if (filter_of(instance))
        wf_push_function(L, instance, instance->program, filter_of(instance));
    else
        lua_pushboolean(L, false);
    lua_settop(L, top + 1);
}

static int loop_for(const wf_script_instance *instance, const wf_script_instance *head) {
    if (filter_of(instance)) return SOME_FILTERS;
    if (instance->program != head->program) return SEVERAL_SCRIPTS;
    return instance->program->plan->takes_controller ? ONE_SCRIPT_WITH_VARIABLES : ONE_SCRIPT;
}

void wf_roster_update(wf_driver *driver) {
    wf_roster *roster = &driver->roster;
    if (!roster->stale) return;
    lua_State *L = driver->L;
    int base = lua_gettop(L), columns = push_columns(L, roster), before = roster->members.count;
    roster->members.count = roster->loops.count = 0;
    wf_listener *head = NULL;
    WF_EACH_LINK (link, &driver->broadcasts[WF_ON_TICK]) {
        wf_listener *listener = WF_OWNER(link, wf_listener, on_broadcast);
        const wf_script_instance *instance = listener->instance;
        if (!instance || !instance->batched) {
            head = NULL;
            continue;
        }
        WF_PUSH(&roster->members, listener);
        listener->place = roster->members.count;
        if (!head || listener->place - head->place == LARGEST_BATCH) head = listener;
        head->last_place = listener->place;
        WF_PUSH(&roster->loops, 0);
        int *loop = &roster->loops.items[head->place - 1],
            needed = loop_for(instance, head->instance);
        if (needed > *loop) *loop = needed;
        push_row(L, instance);
        set_row(L, columns, listener->place);
    }
    for (int place = roster->members.count + 1; place <= before; place++) {
        lua_settop(L, base + 2 * columns);
        set_row(L, columns, place);
    }
    lua_settop(L, base);
    roster->stale = false;
}

// Gives the thread back, unless it failed.
static bool resume(wf_driver *driver, wf_thread thread, int arguments) {
    int results = 0;
    int status = wf_sandbox_resume(driver->desc.sandbox, thread.state, arguments, &results);
    wf_tell_switch(driver, false);
    if (status != LUA_OK) return false;
    // A script that passes its filter has taken two steps.
    if (results) driver->budget -= (int)lua_tointeger(thread.state, -1);
    lua_pop(thread.state, results);
    WF_PUSH(&driver->spare_threads, thread);
    return true;
}

static void report(wf_driver *driver, wf_thread thread, const wf_script_instance *instance) {
    const wf_plan *plan = instance->program->plan;
    wf_node_location location = {instance->actor->entity, plan, wf_node_on(thread.state, plan, 0)};
    driver->desc.complain(driver->desc.user, WF_ERROR, location, wf_error_message(thread.state));
    luaL_unref(driver->L, LUA_REGISTRYINDEX, thread.reference);
}

void wf_run_plain(wf_driver *driver, const wf_script_instance *instance) {
    wf_thread thread = wf_take_thread(driver);
    driver->budget--;
    int arguments = wf_push_function(thread.state, instance, instance->program, 1);
    if (!resume(driver, thread, arguments)) report(driver, thread, instance);
}

// How far the loop of a failed batch had come.
static int place_reached(lua_State *thread, int first) {
    lua_Debug loop;
    if (!lua_checkstack(thread, 1) || !lua_getstack(thread, wf_outermost_level(thread), &loop))
        return first;
    const char *name = NULL;
    for (int i = 1; (name = lua_getlocal(thread, &loop, i)); i++) {
        int value = (int)lua_tointeger(thread, -1);
        lua_pop(thread, 1);
        if (wf_equal(name, "place")) return value;
    }
    return first;
}

wf_link *wf_run_batch(wf_driver *driver, const wf_listener *head) {
    const wf_roster *roster = &driver->roster;
    for (int first = head->place, last = head->last_place; first <= last; first++) {
        wf_thread thread = wf_take_thread(driver);
        lua_rawgeti(thread.state, LUA_REGISTRYINDEX, roster->functions);
        lua_rawgeti(thread.state, -1, roster->loops.items[head->place - 1]);
        lua_remove(thread.state, -2);
        int columns = push_columns(thread.state, roster);
        lua_pushinteger(thread.state, first);
        lua_pushinteger(thread.state, last);
        if (resume(driver, thread, columns + 2)) break;
        first = place_reached(thread.state, first);
        report(driver, thread, roster->members.items[first - 1]->instance);
    }
    driver->budget -= head->last_place - head->place + 1;
    return roster->members.items[head->last_place - 1]->on_broadcast.next;
}
