// The join rule. A join may start once no node upstream of its missing fibers is busy, short of
// its fork. Until then it is parked on one busy node, and tested again when that one falls idle.
#include "driver/internal.h"

static const wf_plan *plan_of(const wf_task *task) { return task->run->program->plan; }

bool *wf_marks_of(const wf_task *task) {
    return (bool *)&task->frame->slots[plan_of(task)->regions.items[task->frame->region].slots];
}

// The head of a region has no slot in it: it is upstream of none of its joins.
static wf_node_slot *slot_of(const wf_task *task, int node) {
    const wf_plan_node *planned = &plan_of(task)->nodes.items[node];
    return task->frame && planned->region == task->frame->region
               ? &task->frame->slots[planned->slot]
               : NULL;
}

void wf_leave_frame(wf_task *task) {
    wf_frame *frame = task->frame;
    if (frame && !--frame->users) wf_pool_give(&task->run->program->frames[frame->region], frame);
    task->frame = NULL;
}

void wf_enter_frame(wf_task *task) {
    int opens = plan_of(task)->nodes.items[task->node].opens;
    if (opens == WF_SAME_FRAME) return;
    wf_leave_frame(task);
    if (opens == WF_NO_FRAME) return;
    task->frame = wf_pool_take(&task->run->program->frames[opens]);
    task->frame->region = opens;
    task->frame->users = 1;
}

void wf_occupy(wf_task *task) {
    wf_node_slot *slot = slot_of(task, task->node);
    if (slot) slot->busy++;
    task->counted = slot != NULL;
}

void wf_unpark(wf_task *join) {
    if (join->parked_behind) join->run->run_extras->parked_behind--;
    join->parked_behind = false;
    wf_list_remove(&join->queue);
}

static void forget_live_fibers(const wf_task *join) {
    const wf_plan *plan = plan_of(join);
    const wf_plan_node *node = &plan->nodes.items[join->node];
    for (int i = 0; node->is_join && i < node->fiber_count; i++) {
        int mark = plan->fibers.items[node->first_fiber + i].mark;
        if (mark >= 0) wf_marks_of(join)[mark] = false;
    }
}

void wf_vacate(wf_driver *driver, wf_task *task) {
    wf_node_slot *slot = slot_of(task, task->node);
    if (!slot) return;
    slot->busy -= task->counted;
    task->counted = false;
    if (slot->waiting == task) {
        slot->waiting = NULL;
        forget_live_fibers(task);
    }
    if (slot->busy || slot->waiting || !slot->parked.next) return;
    WF_EACH_LINK (link, &slot->parked) {
        wf_task *join = WF_OWNER(link, wf_task, queue);
        wf_unpark(join);
        wf_make_ready(driver, join);
    }
}

static inline wf_task *follow(wf_driver *driver, const wf_task *from, const wf_plan_fiber *fiber) {
    wf_task *task = wf_new_task(driver, from->run, from->frame, fiber->to);
    if (from->task_extras) wf_join_pass(driver, task, wf_pass_of(from));
    return task;
}

void wf_arrive_by(wf_driver *driver, const wf_task *from, const wf_plan_fiber *fiber) {
    if (fiber->looping) {
        wf_task *task = follow(driver, from, fiber);
        task->state = WF_DEFERRED;
        wf_occupy(task);
        wf_list_append(&wf_run_extras_of(driver, from->run)->loops, &task->queue);
        return;
    }
    // Passes that meet at a node which has not started yet merge, unless it heads a closed branch.
    wf_node_slot *slot = slot_of(from, fiber->to);
    const wf_plan_node *to = &plan_of(from)->nodes.items[fiber->to];
    if (slot->waiting && !to->is_join && to->opens != WF_SAME_FRAME) {
        wf_task *task = follow(driver, from, fiber);
        wf_occupy(task);
        wf_make_ready(driver, task);
        return;
    }
    if (!slot->waiting) slot->waiting = follow(driver, from, fiber);
    if (fiber->mark >= 0) wf_marks_of(from)[fiber->mark] = true;
    wf_unpark(slot->waiting);
    if (!slot->waiting->heap_place) wf_make_ready(driver, slot->waiting);
}

static void visit(wf_driver *driver, int node) {
    if (driver->visits.items[node] == driver->walk) return;
    driver->visits.items[node] = driver->walk;
    WF_PUSH(&driver->pending, node);
}

typedef bool slot_test(const wf_node_slot *slot);

// The first node upstream of a join's fibers whose slot passes the test, or 0.
static int find_upstream(wf_driver *driver, const wf_task *join, bool live_too, slot_test *test) {
    const wf_plan *plan = plan_of(join);
    const wf_plan_node *node = &plan->nodes.items[join->node];
    const bool *marks = wf_marks_of(join);
    driver->visits.items[join->node] = driver->visits.items[node->fork] = ++driver->walk;
    driver->pending.count = 0;
    for (int i = 0; i < node->fiber_count; i++) {
        const wf_plan_fiber *fiber = &plan->fibers.items[node->first_fiber + i];
        if (fiber->looping || (marks[fiber->mark] && !live_too)) continue;
        for (visit(driver, fiber->from); driver->pending.count;) {
            int at = driver->pending.items[--driver->pending.count];
            const wf_node_slot *slot = slot_of(join, at);
            if (!slot) continue;
            if (test(slot)) return at;
            const wf_plan_node *above = &plan->nodes.items[at];
            for (int j = 0; j < above->fiber_count; j++)
                visit(driver, plan->fibers.items[above->first_fiber + j].from);
        }
    }
    return 0;
}

static bool is_busy(const wf_node_slot *slot) { return slot->busy || slot->waiting; }

bool wf_park_if_blocked(wf_driver *driver, wf_task *join) {
    int blocker = find_upstream(driver, join, false, is_busy);
    if (!blocker) return false;
    wf_node_slot *slot = slot_of(join, blocker);
    if (!slot->parked.next) wf_list_init(&slot->parked);
    wf_list_append(&slot->parked, &join->queue);
    join->parked_behind = blocker > join->node;
    if (join->parked_behind) wf_run_extras_of(driver, join->run)->parked_behind++;
    return true;
}

static bool is_never(const wf_node_slot *slot) {
    (void)slot;
    return false;
}

void wf_cancel_rivals(wf_driver *driver, const wf_task *first) {
    if (!find_upstream(driver, first, true, is_busy)) return;
    find_upstream(driver, first, true, is_never); // Visits them all.
    int fork = plan_of(first)->nodes.items[first->node].fork;
    WF_EACH_LINK (link, &first->run->tasks) {
        wf_task *task = WF_OWNER(link, wf_task, in_run);
        bool between = driver->visits.items[task->node] == driver->walk && task->node != fork &&
                       task->node != first->node;
        // A node that waits for a pass comes before the tasks of that pass, and takes them along.
        if ((between && task->frame == first->frame) || wf_pass_is_abandoned(wf_pass_of(task)))
            wf_free_task(driver, task);
    }
}

static bool is_held(const wf_node_slot *slot) {
    return slot->busy || (slot->waiting && slot->waiting->held);
}

// A join is held if it waits, however indirectly, for something that is not a join.
wf_task *wf_find_deadlock(wf_driver *driver, const wf_run *run) {
    WF_EACH_LINK (link, &run->tasks) WF_OWNER(link, wf_task, in_run)->held = false;
    wf_task *lowest = NULL;
    for (bool changed = true; changed;) {
        changed = false;
        lowest = NULL;
        WF_EACH_LINK (link, &run->tasks) {
            wf_task *join = WF_OWNER(link, wf_task, in_run);
            if (join->state != WF_WAITING || join->held) continue;
            join->held = find_upstream(driver, join, false, is_held) != 0;
            changed |= join->held;
            if (!join->held && (!lowest || join->node < lowest->node)) lowest = join;
        }
    }
    return lowest;
}
