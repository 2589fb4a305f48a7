// A driver's runs into tables.
#include "driver/portable_parts.h"

const char *const wf_standing_names[] = {"node", "time", "event", "motion", "graph", "targets",
                                         "pass", "fire", "loop",  "pause",  NULL};
const char *const wf_start_kind_names[] = {"event", "state", "exit", NULL};

typedef struct describer {
    wf_driver *driver;
    lua_State *L;
    const wf_porter *porter;
    int tasks; // On the stack: each task's table, by its address.
    bool only_outdated;
} describer;

static void set_text(lua_State *L, const char *key, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, key);
}

static void set_number(lua_State *L, const char *key, int64_t number) {
    lua_pushinteger(L, number);
    lua_setfield(L, -2, key);
}

static void set_if(lua_State *L, const char *key, bool flag) {
    if (!flag) return;
    lua_pushboolean(L, true);
    lua_setfield(L, -2, key);
}

static void set_handle(lua_State *L, const char *key, wf_handle handle, int tag) {
    if (!handle.generation) return;
    wf_push_handle(L, handle, tag);
    lua_setfield(L, -2, key);
}

static void append(lua_State *L) { lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1); }

// Pops a table into a field of the one beneath, unless it is empty.
static void set_table(lua_State *L, const char *key) {
    lua_pushnil(L);
    if (lua_next(L, -2)) {
        lua_pop(L, 2);
        lua_setfield(L, -2, key);
    } else {
        lua_pop(L, 1);
    }
}

// Pops a value into a table, where nil would leave no trace.
static void set_even_nil(lua_State *L, int table, const char *key) {
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        lua_pushboolean(L, false);
    }
    lua_setfield(L, table, key);
}

const char *wf_push_script_key(lua_State *L, const wf_actor *actor, const wf_program *program) {
    int namesakes = 0, i = 0;
    for (const wf_program *last = NULL; i < actor->instance_count;
         last = actor->instances[i++].program) {
        const wf_program *other = actor->instances[i].program;
        if (other == program) break;
        namesakes += other != last && wf_equal(other->plan->about, program->plan->about);
    }
    if (i == actor->instance_count) return lua_pushstring(L, program->plan->file);
    return namesakes ? lua_pushfstring(L, "%s #%d", program->plan->about, namesakes + 1)
                     : lua_pushstring(L, program->plan->about);
}

static void set_script(lua_State *L, const wf_actor *actor, const wf_program *program) {
    wf_push_script_key(L, actor, program);
    lua_setfield(L, -2, "script");
}

static void set_start(lua_State *L, const wf_script_instance *instance) {
    const wf_plan *plan = instance->program->plan;
    const wf_start *start = &plan->starts.items[instance->start];
    set_script(L, instance->actor, instance->program);
    if (start->kind != WF_HEARS_EVENT)
        set_text(L, wf_start_kind_names[start->kind], start->state);
    else if (start->node)
        set_text(L, "start", plan->nodes.items[start->node].id);
}

static void set_cause(const describer *d, const wf_cause *cause, const wf_xy *pointer) {
    lua_State *L = d->L;
    set_text(L, "event", cause->name);
    set_handle(L, "initiator", cause->initiator, WF_TAG_ENTITY);
    set_handle(L, "trigger", cause->trigger, WF_TAG_ENTITY);
    if (cause->value) {
        d->porter->push_value(L, *cause->value);
        lua_setfield(L, -2, "value");
    }
    if (!pointer) return;
    d->porter->push_value(L, WF_POINT_VALUE(pointer->x, pointer->y));
    lua_setfield(L, -2, "pointer");
}

// The generated function's frame, if the thread has one.
static bool find_generated(lua_State *thread, lua_Debug *frame) {
    return thread && lua_status(thread) == LUA_YIELD && lua_checkstack(thread, 2) &&
           lua_getstack(thread, wf_outermost_level(thread), frame) &&
           lua_getinfo(thread, "S", frame) && wf_equal(frame->source, WF_CHUNK_NAME);
}

// Pushes the innermost local of this name, if there is one.
static bool push_local(lua_State *L, lua_State *thread, lua_Debug *frame, const char *wanted) {
    int found = 0;
    const char *name = NULL;
    for (int i = 1; (name = lua_getlocal(thread, frame, i)); i++, lua_pop(thread, 1))
        if (wf_equal(name, wanted)) found = i;
    if (!found) return false;
    lua_getlocal(thread, frame, found);
    lua_xmove(thread, L, 1);
    return true;
}

// What a task that has not been taken up yet was given. Otherwise nil.
static int push_resumed(lua_State *L, const wf_task *task, const char *key) {
    if (!task->task_extras || !task->task_extras->resumed) {
        lua_pushnil(L);
        return LUA_TNIL;
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, task->task_extras->resumed);
    int type = lua_getfield(L, -1, key);
    lua_remove(L, -2);
    return type;
}

static const wf_task *first_at_a_node(const wf_run *run) {
    WF_EACH_LINK (link, &run->tasks) {
        const wf_task *task = WF_OWNER(link, wf_task, in_run);
        if (task->thread || task->node) return task;
    }
    return NULL;
}

static bool push_variable(lua_State *L, const wf_task *task, int index) {
    const wf_plan *plan = task->run->program->plan;
    const char *name = plan->variables.items[index].name, *local = plan->locals.items[index];
    lua_Debug frame;
    if (local && find_generated(task->thread, &frame))
        return push_local(L, task->thread, &frame, local);
    int holder = local ? push_resumed(L, task, "variables")
                       : lua_rawgeti(L, LUA_REGISTRYINDEX, task->run->table);
    if (holder == LUA_TTABLE) lua_getfield(L, -1, name);
    lua_remove(L, holder == LUA_TTABLE ? -2 : -1);
    return holder == LUA_TTABLE;
}

static void set_variables(const describer *d, const wf_run *run, wf_entity self) {
    lua_State *L = d->L;
    const wf_task *task = first_at_a_node(run);
    const wf_plan *plan = run->program->plan;
    if (!task || !plan->variables.count) return;
    lua_newtable(L);
    int table = lua_gettop(L);
    for (int i = 0; i < plan->variables.count; i++, lua_settop(L, table)) {
        const wf_variable *variable = &plan->variables.items[i];
        if (!push_variable(L, task, i)) continue;
        // Only the low bits of a counter are right.
        if (variable->type.kind == WF_INTEGER) lua_pushinteger(L, wf_wrap(lua_tointeger(L, -1)));
        if (!d->porter->is_initial(L, self, variable)) set_even_nil(L, table, variable->name);
    }
    set_table(L, "variables");
}

static void set_settings(lua_State *L, const wf_task *task, const wf_plan_node *node) {
    lua_Debug frame;
    if (!node->settings.count) return;
    lua_newtable(L);
    int table = lua_gettop(L);
    bool running = find_generated(task->thread, &frame);
    WF_EACH (setting, &node->settings) {
        bool found = running ? push_local(L, task->thread, &frame, setting->local)
                             : push_resumed(L, task, "settings") == LUA_TTABLE &&
                                   lua_getfield(L, -1, setting->name) == LUA_TTABLE &&
                                   lua_rawgeti(L, -1, 1) >= LUA_TNIL;
        // Of any type, no value differs from false. With none saved, it is worked out again.
        if (found && (setting->type.kind != WF_ANY || !lua_isnil(L, -1)))
            set_even_nil(L, table, setting->name);
        lua_settop(L, table);
    }
    set_table(L, "settings");
}

// The number of a frame or a pass within its run, from 1. `known` is a table on the stack.
static int number_of(lua_State *L, int known, const void *address, bool *is_new) {
    int number = lua_rawgetp(L, known, address) == LUA_TNIL ? 0 : (int)lua_tointeger(L, -1);
    lua_pop(L, 1);
    *is_new = !number;
    if (number) return number;
    lua_pushboolean(L, true);
    lua_rawseti(L, known, number = (int)lua_rawlen(L, known) + 1);
    lua_pushinteger(L, number);
    lua_rawsetp(L, known, address);
    return number;
}

// What the tasks of one run share, on the stack.
typedef struct run_tables {
    int tasks, passes, frame_numbers, pass_numbers;
} run_tables;

static int describe_pass(const describer *d, const run_tables *t, const wf_plan *plan,
                         const wf_pass *pass) {
    lua_State *L = d->L;
    if (!pass) return 0;
    int outer = describe_pass(d, t, plan, pass->outer);
    bool is_new = false;
    int number = number_of(L, t->pass_numbers, pass, &is_new);
    if (!is_new) return number;
    const wf_plan_node *node = &plan->nodes.items[pass->node];
    lua_newtable(L);
    set_text(L, "node", node->id);
    if (outer) set_number(L, "outer", outer);
    if (pass->table != LUA_NOREF) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, pass->table);
        lua_getfield(L, -1, node->copied);
        set_even_nil(L, lua_absindex(L, -3), "value");
        lua_pop(L, 1);
    }
    lua_rawseti(L, t->passes, number);
    return number;
}

// Pushes the table of a task, or of what stands for a part of one.
static void push_task(const describer *d, const run_tables *t, const wf_task *task, int node,
                      wf_standing standing) {
    lua_State *L = d->L;
    const wf_plan *plan = task->run->program->plan;
    int pass = describe_pass(d, t, plan, wf_pass_of(task));
    bool is_new = false;
    lua_createtable(L, 0, 8);
    lua_pushvalue(L, -1);
    lua_rawseti(L, t->tasks, (lua_Integer)lua_rawlen(L, t->tasks) + 1);
    if (node) set_text(L, "node", plan->nodes.items[node].id);
    if (node) set_text(L, "type", plan->nodes.items[node].type->name);
    set_text(L, "wait", wf_standing_names[standing]);
    if (pass) set_number(L, "pass", pass);
    if (task->frame && task->frame->region)
        set_number(L, "frame", number_of(L, t->frame_numbers, task->frame, &is_new));
}

// Pops the task's table. Most tasks have one, which is noted as it is; more make a list.
static void note_task(const describer *d, const wf_task *task) {
    lua_State *L = d->L;
    int top = lua_gettop(L);
    if (lua_rawgetp(L, d->tasks, task) == LUA_TNIL) {
        lua_pushvalue(L, top);
        lua_rawsetp(L, d->tasks, task);
    } else {
        if (!lua_rawlen(L, -1)) {
            lua_newtable(L);
            lua_insert(L, -2);
            append(L);
            lua_pushvalue(L, -1);
            lua_rawsetp(L, d->tasks, task);
        }
        lua_pushvalue(L, top);
        append(L);
    }
    lua_settop(L, top - 1);
}

// An inline loop stands as the driver would have it, had the loop fired each pass.
static int describe_loops(const describer *d, const run_tables *t, const wf_task *task, int loop,
                          lua_Debug *frame) {
    lua_State *L = d->L, *thread = task->thread;
    const wf_plan_node *node = &task->run->program->plan->nodes.items[loop];
    int at = node->loop ? describe_loops(d, t, task, node->loop, frame) : 1;
    push_task(d, t, task, loop, WF_STANDS_IN_FIRE);
    const char *name = NULL;
    while ((name = lua_getlocal(thread, frame, at++)) && !wf_equal(name, "times") &&
           !wf_equal(name, "items"))
        lua_pop(thread, 1);
    lua_newtable(L);
    lua_xmove(thread, L, 1);
    lua_setfield(L, -2, name);
    lua_setfield(L, -2, "settings");
    // The next local is `last`, or else Lua's own count of the `for`.
    lua_newtable(L);
    lua_getlocal(thread, frame, at++);
    lua_xmove(thread, L, 1);
    lua_setfield(L, -2, "index");
    lua_setfield(L, -2, "progress");
    note_task(d, task);
    return at;
}

// The node that a paused function is looping back to, or 0 if it is between two passes.
static int loop_target(lua_State *thread) {
    lua_Debug call;
    lua_getstack(thread, 0, &call);
    int count = lua_gettop(thread);
    if (!lua_getlocal(thread, &call, 2)) lua_getlocal(thread, &call, 1);
    int node = (int)lua_tointeger(thread, -1);
    lua_settop(thread, count);
    return node;
}

static bool is_paused_function(const wf_task *task, lua_Debug *frame) {
    lua_Debug call;
    return task->state == WF_DEFERRED && find_generated(task->thread, frame) &&
           lua_getstack(task->thread, 0, &call) && lua_getinfo(task->thread, "n", &call) &&
           wf_equal(call.name, "take_loop_budget");
}

static bool is_in_list(const wf_link *list, const wf_task *task) {
    const wf_link *link = task->queue.next;
    while (link && link != list && link != &task->queue) link = link->next;
    return link == list;
}

static wf_standing standing_of(const wf_task *task) {
    const wf_task_extras *extras = task->task_extras;
    const wf_run_extras *run_extras = task->run->run_extras;
    if (task->state == WF_PAUSING) return WF_STANDS_IN_PAUSE;
    if (task->state == WF_DEFERRED && run_extras && is_in_list(&run_extras->loops, task))
        return WF_STANDS_IN_LOOP;
    if (task->state == WF_WAITING || (extras && extras->starts_afresh)) return WF_STANDS_AT_NODE;
    if (extras && extras->callee) return WF_STANDS_IN_GRAPH;
    if (extras && extras->helpers) return WF_STANDS_IN_TARGETS;
    if (extras && extras->awaited) return WF_STANDS_IN_PASS;
    if (extras && extras->listener)
        return extras->listener->name ? WF_STANDS_IN_EVENT : WF_STANDS_IN_MOTION;
    return task->state == WF_DEFERRED ? WF_STANDS_IN_FIRE : WF_STANDS_IN_TIME;
}

static void set_arrivals(lua_State *L, const wf_task *join) {
    const wf_plan *plan = join->run->program->plan;
    const wf_plan_node *node = &plan->nodes.items[join->node];
    lua_newtable(L);
    for (int i = 0; i < node->fiber_count; i++) {
        const wf_plan_fiber *fiber = &plan->fibers.items[node->first_fiber + i];
        if (fiber->mark < 0 || !wf_marks_of(join)[fiber->mark]) continue;
        lua_pushfstring(L, "%s", plan->nodes.items[fiber->from].id);
        append(L);
    }
    set_table(L, "arrived");
}

static void push_run(const describer *d, const wf_run *run);

static void set_extras(const describer *d, const run_tables *t, const wf_task *task,
                       wf_standing standing) {
    lua_State *L = d->L;
    const wf_task_extras *extras = task->task_extras;
    set_if(L, "helper", extras->leader);
    set_handle(L, "target", extras->target, WF_TAG_ENTITY);
    if (extras->deadline) set_number(L, "deadline", extras->deadline - d->driver->now);
    if (standing == WF_STANDS_IN_EVENT) set_text(L, "event", extras->listener->name);
    if (standing == WF_STANDS_IN_MOTION)
        set_handle(L, "motion", extras->listener->motion, WF_TAG_MOTION);
    if (extras->awaited)
        set_number(L, "awaited", describe_pass(d, t, task->run->program->plan, extras->awaited));
    if (extras->progress) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, extras->progress);
        set_table(L, "progress");
    }
    if (standing != WF_STANDS_IN_GRAPH) return;
    push_run(d, extras->callee);
    lua_setfield(L, -2, "run");
}

static void describe_task(const describer *d, const run_tables *t, const wf_task *task) {
    lua_State *L = d->L;
    const wf_plan *plan = task->run->program->plan;
    int node = task->thread ? wf_node_on(task->thread, plan, task->node) : task->node;
    lua_Debug frame;
    wf_standing standing = standing_of(task);
    if (is_paused_function(task, &frame)) {
        int target = loop_target(task->thread),
            loop = target ? plan->nodes.items[target].loop : node;
        if (loop) describe_loops(d, t, task, loop, &frame);
        if (!target) return;
        push_task(d, t, task, target, WF_STANDS_IN_LOOP);
        note_task(d, task);
        return;
    }
    push_task(d, t, task, standing == WF_STANDS_IN_PAUSE ? 0 : node, standing);
    set_if(L, "interrupted", task->interrupted);
    set_if(L, "failed", task->helper_failed);
    if (task->state == WF_WAITING && plan->nodes.items[node].is_join) set_arrivals(L, task);
    set_settings(L, task, &plan->nodes.items[node]);
    if (task->task_extras) set_extras(d, t, task, standing);
    note_task(d, task);
}

// Sets a field in the tables of a task, if it has been described.
static void tell_task(const describer *d, const wf_task *task, const char *key, int64_t number) {
    int top = lua_gettop(d->L);
    if (lua_rawgetp(d->L, d->tasks, task) == LUA_TTABLE) {
        if (!lua_rawlen(d->L, -1)) set_number(d->L, key, number);
        for (int i = 1; lua_rawgeti(d->L, top + 1, i) == LUA_TTABLE; i++, lua_pop(d->L, 1))
            set_number(d->L, key, number);
    }
    lua_settop(d->L, top);
}

static void tell_order(const describer *d, const wf_link *list, int64_t *order) {
    WF_EACH_LINK (link, list) tell_task(d, WF_OWNER(link, wf_task, queue), "order", ++*order);
}

static void push_run(const describer *d, const wf_run *run) {
    lua_State *L = d->L;
    const wf_run_extras *extras = run->run_extras;
    wf_entity self =
        run->depth && extras->self.generation ? extras->self : run->instance->actor->entity;
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    lua_createtable(L, 0, 4);
    int table = lua_gettop(L);
    if (run->depth) {
        set_text(L, "graph", run->program->plan->file);
        set_text(L, "script", run->program->plan->about);
        set_handle(L, "self", extras->self, WF_TAG_ENTITY);
    } else {
        set_start(L, run->instance);
        set_cause(d, &run->cause, extras && extras->has_pointer ? &extras->pointer : NULL);
        set_if(L, "queued", run->queued);
        set_if(L, "warned", extras && extras->warned);
    }
    set_variables(d, run, self);
    run_tables t = {table + 1, table + 2, table + 3, table + 4};
    bool plain = run->task_count == 1 && !run->program->plan->regions.count;
    for (int i = 0; i < (plain ? 1 : 4); i++) lua_newtable(L);
    WF_EACH_LINK (link, &run->tasks) describe_task(d, &t, WF_OWNER(link, wf_task, in_run));
    int64_t order = 0;
    if (extras) tell_order(d, &extras->loops, &order);
    if (extras) tell_order(d, &extras->fires, &order);
    if (!plain) {
        lua_pop(L, 2);
        lua_insert(L, -2);
        lua_setfield(L, table, "tasks");
        set_table(L, "passes");
    } else {
        lua_setfield(L, table, "tasks");
    }
}

static const wf_program *program_numbered(const wf_driver *driver, int number) {
    int low = 0, high = driver->programs.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (driver->programs.items[middle]->number < number)
            low = middle + 1;
        else
            high = middle;
    }
    bool found = low < driver->programs.count && driver->programs.items[low]->number == number;
    return found ? driver->programs.items[low] : NULL;
}

// Replaces a table of nodes' states with one by script and then by node.
static void describe_memory(const describer *d, const wf_actor *actor) {
    lua_State *L = d->L;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    int states = lua_gettop(L), scripts = states + 1;
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, states); lua_settop(L, scripts + 1)) {
        const wf_context *context = lua_touserdata(L, -2);
        const wf_program *program = context ? program_numbered(d->driver, context->program) : NULL;
        if (!program || !lua_istable(L, -1)) continue;
        const wf_plan_node *node = &program->plan->nodes.items[context->node];
        if (node->type->graph) describe_memory(d, actor);
        luaL_getsubtable(L, scripts, wf_push_script_key(L, actor, program));
        lua_pushvalue(L, scripts + 2);
        set_table(L, node->id);
    }
    lua_replace(L, states);
}

static void set_machines(lua_State *L, const wf_actor *actor) {
    if (!actor->machines) return;
    lua_newtable(L);
    for (const wf_machine *machine = actor->machines; machine; machine = machine->next) {
        lua_newtable(L);
        set_script(L, actor, machine->program);
        set_text(L, "state", machine->state);
        if (machine->named != machine->state) set_text(L, "before", machine->named);
        set_if(L, "started", machine->started);
        set_if(L, "begun", machine->begun);
        set_if(L, "warned", machine->warned);
        append(L);
    }
    lua_setfield(L, -2, "states");
}

// Whom each `event` node listens to was fixed at the spawn. The entities are added later.
static void set_listening(const describer *d, const wf_actor *actor) {
    lua_State *L = d->L;
    int table = lua_gettop(L);
    for (int i = 0; i < actor->instance_count; i++, lua_settop(L, table)) {
        const wf_script_instance *instance = &actor->instances[i];
        const wf_start *start = &instance->program->plan->starts.items[instance->start];
        if (start->target_kind == WF_TARGET_SELF || !instance->bound) continue;
        luaL_getsubtable(L, table, "listens");
        lua_newtable(L);
        set_start(L, instance);
        set_text(L, "target", start->target);
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, d->tasks, instance);
        lua_setfield(L, -2, "to");
        append(L);
    }
}

static void describe_actor(const describer *d, const wf_actor *actor) {
    lua_State *L = d->L;
    int table = lua_gettop(L);
    if (actor->clock) set_number(L, "clock", actor->clock);
    if (actor->states != LUA_NOREF) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, actor->states);
        describe_memory(d, actor);
        set_table(L, "memory");
    }
    set_machines(L, actor);
    set_listening(d, actor);
    for (int i = 0; i < actor->instance_count; i++)
        WF_EACH_LINK (link, &actor->instances[i].runs) {
            const wf_run *run = WF_OWNER(link, wf_run, in_instance);
            if (d->only_outdated && !wf_run_is_outdated(run)) continue;
            luaL_getsubtable(L, table, "runs");
            push_run(d, run);
            append(L);
            lua_pop(L, 1);
        }
}

static int compare_timers(const void *a, const void *b) {
    const wf_priority_queue_entry *first = a, *second = b;
    return (first->serial > second->serial) - (first->serial < second->serial);
}

// A task does not know when it is due, so this goes through the timers instead.
static void tell_of_timers(const describer *d) {
    const wf_driver *driver = d->driver;
    int64_t order = 0;
    wf_priority_queue far = {0};
    WF_EACH (timer, &driver->far_timers.entries) WF_PUSH(&far.entries, *timer);
    if (far.entries.count)
        qsort(far.entries.items, (size_t)far.entries.count, sizeof *far.entries.items,
              compare_timers);
    WF_EACH (timer, &far.entries) {
        tell_task(d, timer->task, "ticks", timer->key - driver->now);
        tell_task(d, timer->task, "order", ++order);
    }
    WF_FREE(&far.entries);
    for (int ticks = -1; ticks < WF_WHEEL_SLOTS; ticks++) {
        const wf_link *list =
            ticks < 0 ? &driver->due : &driver->wheel[(driver->now + ticks) & (WF_WHEEL_SLOTS - 1)];
        WF_EACH_LINK (link, list) tell_task(d, WF_OWNER(link, wf_task, queue), "ticks", ticks);
        tell_order(d, list, &order);
    }
}

static void tell_of_listener(const describer *d, const wf_listener *listener, wf_entity to,
                             int place) {
    lua_State *L = d->L;
    const wf_task *task = listener->task;
    int top = lua_gettop(L);
    if (lua_rawgetp(L, d->tasks, task ? (const void *)task : listener->instance) != LUA_TTABLE) {
        lua_settop(L, top);
        return;
    }
    if (!task) {
        wf_push_handle(L, to, WF_TAG_ENTITY);
        append(L);
    } else if (listener == task->task_extras->watch) {
        tell_task(d, task, "watch_place", place);
    } else {
        tell_task(d, task, "place", place);
        if (lua_rawlen(L, -1)) lua_rawgeti(L, -1, 1);
        set_handle(L, "from", to, WF_TAG_ENTITY);
    }
    lua_settop(L, top);
}

static void tell_of_listeners(const describer *d) {
    WF_EACH (actor, &d->driver->actors) {
        int place = 0;
        if (!*actor) continue;
        WF_EACH_LINK (link, &(*actor)->listeners)
            tell_of_listener(d, WF_OWNER(link, wf_listener, on_target), (*actor)->entity, place++);
    }
    for (int i = 0; i < WF_BROADCAST_COUNT; i++) {
        int place = 0;
        WF_EACH_LINK (link, &d->driver->broadcasts[i]) {
            const wf_task *task = WF_OWNER(link, wf_listener, on_broadcast)->task;
            if (task) tell_task(d, task, "broadcast_place", place);
            place++;
        }
    }
}

void wf_driver_describe_actors(wf_driver *driver, const wf_porter *porter,
                               const wf_targets *entities, bool only_outdated) {
    lua_State *L = driver->L;
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    lua_createtable(L, entities->count, 0);
    lua_createtable(L, 0, entities->count);
    describer d = {driver, L, porter, lua_gettop(L), only_outdated};
    for (int i = 0; i < entities->count; i++) {
        const wf_actor *actor = wf_find_actor(driver, entities->items[i]);
        lua_createtable(L, 0, actor ? 4 : 1);
        set_handle(L, "entity", entities->items[i], WF_TAG_ENTITY);
        if (actor) describe_actor(&d, actor);
        lua_rawseti(L, d.tasks - 1, i + 1);
    }
    tell_of_timers(&d);
    tell_of_listeners(&d);
    lua_pop(L, 1);
}

static bool is_among(const wf_targets *targets, wf_entity entity) {
    WF_EACH (target, targets)
        if (wf_same(*target, entity)) return true;
    return false;
}

static void describe_event(const describer *d, const wf_event *event, const wf_targets *targets) {
    lua_State *L = d->L;
    if (targets && !is_among(targets, event->target)) return;
    bool of_motion = event->kind == WF_EVENT_MOTION;
    wf_cause cause = {event->name, event->initiator, of_motion ? (wf_entity){0} : event->trigger,
                      event->value.kind != WF_NONE ? &event->value : NULL};
    lua_newtable(L);
    set_text(L, "kind", wf_event_kind_names[event->kind]);
    set_handle(L, "target", event->target, WF_TAG_ENTITY);
    if (of_motion) set_handle(L, "motion", event->trigger, WF_TAG_MOTION);
    set_cause(d, &cause, event->has_pointer ? &event->pointer : NULL);
    append(L);
}

void wf_driver_describe_events(wf_driver *driver, const wf_porter *porter,
                               const wf_targets *targets) {
    lua_State *L = driver->L;
    describer d = {driver, L, .porter = porter};
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_newtable(L);
    set_number(L, "tick", driver->now);
    set_if(L, "behind", driver->behind);
    lua_newtable(L);
    for (int i = driver->delivered; i < driver->front.count; i++)
        describe_event(&d, &driver->front.items[i], targets);
    WF_EACH (event, &driver->back) describe_event(&d, event, targets);
    set_table(L, "events");
}
