// A `wait_until` looks at its condition on each tick, from a timer of one tick. If it reads only
// variables, and none has changed, it *dozes*: when its turn comes it is moved on to the next tick,
// just where it would have put itself, but is not woken. So it keeps its place among the other
// waits, and saves, hashes and the debugger see no difference. Neighbours that doze form a *row*,
// which moves as one.
#include "driver/internal.h"
#include "driver/watched.h"

// A longer row is quicker to move, and slower to break up for one member.
enum { LONGEST_ROW = 16 };
// Beginning to watch costs several looks, so a crowd takes some ticks over it.
enum { NEW_DOZES_PER_TICK = 1000 };
enum { LONGEST_UNREST = 31 }; // In ticks.

typedef struct wf_doze {
    wf_task *head; // Of its row, or NULL.
    // Of a row, in its head.
    wf_task *last;
    int length;
    int64_t deadline; // The earliest.

    // While its variables change on every tick, watching them costs more than it saves.
    int64_t began;
    int unrest, looks_left;

    int count;
    wf_watcher watchers[];
} wf_doze;

static wf_doze *doze_of(const wf_task *task) { return task->task_extras->doze; }

static wf_task *task_at(wf_link *link) { return WF_OWNER(link, wf_task, queue); }

static void break_up(wf_task *head) {
    wf_task *task = head;
    for (int left = doze_of(head)->length; left--; task = task_at(task->queue.next))
        doze_of(task)->head = NULL;
}

void wf_stir(wf_task *task) {
    if (!task->dozing) return;
    task->dozing = false;
    if (doze_of(task)->head) break_up(doze_of(task)->head);
}

static void stir(void *task) { wf_stir(task); }

void wf_end_doze(wf_driver *driver, wf_task *task) {
    wf_doze *doze = task->task_extras ? doze_of(task) : NULL;
    if (!doze) return;
    // The main stack may be in use, by a scenario or by the node that is ending this task.
    lua_checkstack(driver->L, LUA_MINSTACK);
    for (int i = 0; i < doze->count; i++) wf_watcher_close(driver->L, &doze->watchers[i]);
    wf_free(doze);
    task->task_extras->doze = NULL;
}

void wf_task_end_doze(wf_driver *driver) { wf_end_doze(driver, driver->task); }

static bool push_upvalue(lua_State *L, int function, const char *wanted) {
    const char *name = NULL;
    for (int i = 1; (name = lua_getupvalue(L, function, i)); i++, lua_pop(L, 1))
        if (wf_equal(name, wanted)) return true;
    return false;
}

// The tables of variables are those that the condition's function holds. The table of a pass has
// the one around it at 0.
static bool push_table_of(lua_State *L, int condition, const wf_plan_read *read) {
    if (!push_upvalue(L, condition, read->table)) return false;
    for (int i = 0; i < read->passes_out && lua_istable(L, -1); i++) {
        lua_rawgeti(L, -1, 0);
        lua_remove(L, -2);
    }
    return lua_istable(L, -1);
}

static wf_doze *new_doze(wf_driver *driver, lua_State *L, int condition, const wf_plan_node *node) {
    wf_task *task = driver->task;
    wf_doze *doze = wf_task_extras_of(driver, task)->doze =
        wf_allocate(sizeof *doze + sizeof(wf_watcher) * (size_t)node->reads.count);
    doze->began = INT64_MIN;
    int top = lua_gettop(L);
    WF_EACH (read, &node->reads) {
        wf_watcher *watcher = &doze->watchers[doze->count];
        if (!push_table_of(L, condition, read) || !wf_watcher_open(L, watcher, read->name)) break;
        watcher->user = task;
        doze->count++;
        lua_settop(L, top);
    }
    lua_settop(L, top);
    return doze;
}

static bool is_restless(wf_doze *doze, int64_t now) {
    if (doze->began == now - 1) {
        doze->looks_left = doze->unrest;
        if (doze->unrest < LONGEST_UNREST) doze->unrest = 2 * doze->unrest + 1;
    } else if (doze->began != INT64_MIN) {
        doze->unrest = 0;
    }
    doze->began = doze->looks_left ? INT64_MIN : now;
    if (!doze->looks_left) return false;
    doze->looks_left--;
    return true;
}

void wf_task_doze(wf_driver *driver, lua_State *L, int condition) {
    wf_task *task = driver->task;
    const wf_run *run = task->run;
    const wf_plan_node *node = &run->program->plan->nodes.items[task->node];
    // In a run that is out of loop budget, each look also lets the loop go on.
    if (!node->reads_only_variables || (run->run_extras && run->run_extras->paused)) return;
    wf_doze *doze = task->task_extras ? doze_of(task) : NULL;
    if (!doze && driver->new_dozes++ >= NEW_DOZES_PER_TICK) return;
    if (!doze) doze = new_doze(driver, L, condition, node);
    if (doze->count < node->reads.count || is_restless(doze, driver->now)) return;
    wf_look_at_stores(L, driver->stored, stir);
    for (int i = 0; i < doze->count; i++) wf_watcher_arm(L, &doze->watchers[i]);
    task->dozing = true;
}

static void move_to_end(wf_link *list, wf_link *first, wf_link *last) {
    first->previous->next = last->next;
    last->next->previous = first->previous;
    first->previous = list->previous;
    last->next = list;
    list->previous->next = first;
    list->previous = last;
}

// The row that ends a list, if it has room for so many more. Gives its head.
static wf_task *row_with_room(wf_link *list, int more) {
    if (wf_list_empty(list) || !task_at(list->previous)->dozing) return NULL;
    wf_task *head = doze_of(task_at(list->previous))->head;
    return head && doze_of(head)->length + more <= LONGEST_ROW ? head : NULL;
}

static bool move_row(wf_driver *driver, wf_task *head, wf_link *next_tick) {
    const wf_doze *row = doze_of(head);
    if (row->deadline <= driver->now || row->length > driver->budget ||
        row_with_room(next_tick, row->length))
        return false;
    driver->budget -= row->length;
    move_to_end(next_tick, &head->queue, &row->last->queue);
    return true;
}

static bool move_alone(wf_driver *driver, wf_task *task, wf_link *next_tick) {
    int64_t deadline = task->task_extras->deadline ? task->task_extras->deadline : INT64_MAX;
    if (deadline <= driver->now) return false;
    wf_task *head = row_with_room(next_tick, 1);
    wf_doze *row = doze_of(head ? head : task);
    doze_of(task)->head = head ? head : task;
    row->last = task;
    row->length = head ? row->length + 1 : 1;
    if (!head || deadline < row->deadline) row->deadline = deadline;
    driver->budget--;
    move_to_end(next_tick, &task->queue, &task->queue);
    return true;
}

bool wf_pass_over(wf_driver *driver, wf_task *task) {
    if (!wf_list_empty(driver->stored)) {
        lua_checkstack(driver->L, LUA_MINSTACK);
        wf_look_at_stores(driver->L, driver->stored, stir);
        if (!task->dozing) return false;
    }
    wf_link *next_tick = &driver->wheel[(driver->now + 1) & (WF_WHEEL_SLOTS - 1)];
    if (doze_of(task)->head) {
        if (move_row(driver, task, next_tick)) return true;
        break_up(task);
    }
    return move_alone(driver, task, next_tick);
}
