#include "driver/turns.h"

#include <lauxlib.h>

#include "driver/handles.h"

static uint64_t key_of(const wf_task *task) { return (uintptr_t)task / sizeof(void *); }

// It lasts until the next is added.
static wf_turn *turn_for(wf_turns *turns, const wf_task *task) {
    int index = wf_index_get(&turns->by_task, key_of(task));
    if (index < 0 || !turns->all.count) {
        index = turns->all.count;
        wf_index_set(&turns->by_task, key_of(task), index);
        WF_PUSH(&turns->all, (wf_turn){0});
    }
    return &turns->all.items[index];
}

wf_turn wf_turn_of(const wf_turns *turns, const wf_task *task) {
    int index = wf_index_get(&turns->by_task, key_of(task));
    return index < 0 ? (wf_turn){0} : turns->all.items[index];
}

void wf_turns_add_queue(wf_turns *turns, const wf_link *queue, int64_t *order) {
    WF_EACH_LINK (link, queue) turn_for(turns, WF_OWNER(link, wf_task, queue))->order = ++*order;
}

static void add_timer(wf_turn *turn, int64_t ticks, int64_t *order) {
    *turn = (wf_turn){true, ticks, .order = ++*order};
}

static int compare_timers(const void *a, const void *b) {
    const wf_priority_queue_entry *first = a, *second = b;
    return (first->serial > second->serial) - (first->serial < second->serial);
}

static void add_timers(wf_turns *turns, const wf_driver *driver) {
    int64_t order = 0;
    wf_priority_queue far = {0};
    WF_EACH (timer, &driver->far_timers.entries) WF_PUSH(&far.entries, *timer);
    if (far.entries.count)
        qsort(far.entries.items, (size_t)far.entries.count, sizeof *far.entries.items,
              compare_timers);
    WF_EACH (timer, &far.entries)
        add_timer(turn_for(turns, timer->task), timer->key - driver->now, &order);
    WF_FREE(&far.entries);
    for (int ticks = -1; ticks < WF_WHEEL_SLOTS; ticks++) {
        const wf_link *list =
            ticks < 0 ? &driver->due : &driver->wheel[(driver->now + ticks) & (WF_WHEEL_SLOTS - 1)];
        WF_EACH_LINK (link, list)
            add_timer(turn_for(turns, WF_OWNER(link, wf_task, queue)), ticks, &order);
    }
}

static void add_listening_instance(lua_State *L, const wf_script_instance *instance, wf_entity to) {
    if (instance->program->plan->starts.items[instance->start].target_kind == WF_TARGET_SELF)
        return;
    if (lua_rawgetp(L, -1, instance) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, -3, instance);
    }
    wf_push_handle(L, to, WF_TAG_ENTITY);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    lua_pop(L, 1);
}

static void add_listeners(wf_turns *turns, lua_State *L, const wf_actor *actor) {
    int place = 0;
    WF_EACH_LINK (link, &actor->listeners) {
        const wf_listener *listener = WF_OWNER(link, wf_listener, on_target);
        wf_turn *turn = listener->task ? turn_for(turns, listener->task) : NULL;
        place++;
        if (!turn) {
            add_listening_instance(L, listener->instance, actor->entity);
        } else if (listener == listener->task->task_extras->watch) {
            turn->watch_place = place;
        } else {
            turn->place = place;
            turn->from = actor->entity;
        }
    }
}

wf_turns wf_turns_gather(const wf_driver *driver) {
    wf_turns turns = {0};
    add_timers(&turns, driver);
    lua_newtable(driver->L);
    WF_EACH (actor, &driver->actors)
        if (*actor) add_listeners(&turns, driver->L, *actor);
    for (int i = 0; i < WF_BROADCAST_COUNT; i++) {
        int place = 0;
        WF_EACH_LINK (link, &driver->broadcasts[i]) {
            const wf_task *task = WF_OWNER(link, wf_listener, on_broadcast)->task;
            place++;
            if (task) turn_for(&turns, task)->broadcast_place = place;
        }
    }
    return turns;
}

void wf_turns_free(wf_turns *turns) {
    wf_index_free(&turns->by_task);
    WF_FREE(&turns->all);
}
