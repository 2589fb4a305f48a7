// A world's motions in a save, and the events that it has yet to give out.
#include "world/motion/internal.h"
#include "world/save/internal.h"
#include "world/scene/internal.h"

static const wf_motion_kind *const kinds[] = {
    &wf_move_to_motion,  &wf_move_by_motion, &wf_swing_motion, &wf_chase_motion,
    &wf_turn_motion,     &wf_spin_motion,    &wf_aim_motion,   &wf_knockback_motion,
    &wf_flee_motion,     &wf_path_motion,    &wf_field_motion, &wf_transform_motion,
    &wf_animation_motion};

void wf_motions_number(wf_save_numbers *numbers, const wf_world *world, bool is_whole) {
    wf_number_range *range = wf_number_range_begin(&numbers->motions, world);
    wf_motion_records motions = {0};
    wf_motions_list(world->motions, &motions);
    WF_EACH (motion, &motions)
        if (is_whole || wf_entity_number(numbers, (*motion)->entity))
            wf_number_range_add(range, (*motion)->handle);
    WF_FREE(&motions);
}

void wf_motions_write(wf_transfer *t) {
    const wf_world *world = t->context->world;
    wf_motion_records motions = {0};
    wf_motions_list(world->motions, &motions);
    int first_resting = motions.count - wf_motions_resting(world->motions);
    wf_transfer all = wf_transfer_array(t, "motions");
    for (int i = 0; i < motions.count; i++) {
        wf_motion_record *motion = motions.items[i];
        if (!wf_motion_number(t->context->numbers, world, motion->handle)) continue;
        wf_transfer saved = wf_transfer_object(&all, NULL);
        if (motion->state == WF_MOTION_RUNNING) wf_put_string(&saved, "kind", motion->kind->name);
        wf_put_flag(&saved, "resting", i >= first_resting);
        wf_motion_transfer(&saved, motion);
        wf_transfer_end(&saved);
    }
    wf_transfer_end(&all);
    WF_FREE(&motions);
}

// One that cannot go on is stopped, so that what waits for it does.
static wf_motion read_motion(wf_transfer *saved) {
    wf_world *world = saved->context->world;
    const char *kind = wf_take_string(saved, "kind");
    wf_motion_record motion = {0};
    for (int i = 0; i < WF_COUNT(kinds); i++)
        if (wf_equal(kinds[i]->name, kind)) motion.kind = kinds[i];
    if (kind && !motion.kind) wf_transfer_damaged(saved);
    bool goes_on = wf_motion_transfer(saved, &motion) && wf_entity_alive(world, motion.entity);
    if (goes_on || !motion.kind)
        return wf_motion_restore(world, &motion, wf_take_flag(saved, "resting"));
    WF_FREE(&motion.route);
    wf_value handle = {0};
    wf_motion_skip(world, motion.entity, WF_MOTION_STOPPED, &handle, &(wf_error){0});
    return handle.entity;
}

void wf_motions_read(wf_transfer *t, wf_number_range *range) {
    for (wf_transfer all = wf_transfer_array(t, "motions"); all.next;) {
        wf_transfer saved = wf_transfer_object(&all, NULL);
        wf_motion motion = read_motion(&saved);
        WF_PUSH(&range->handles, motion);
    }
}

static void transfer_value(wf_transfer *t, wf_value *value) {
    bool is_integer = value->kind == WF_INTEGER, is_point = value->kind == WF_POINT;
    wf_transfer_value(t, "value", value);
    wf_transfer_boolean(t, "integer", &is_integer);
    wf_transfer_boolean(t, "point", &is_point);
    if (is_integer && value->kind == WF_FLOAT) *value = WF_INTEGER_VALUE(wf_value_integer(*value));
    if (is_point && value->kind == WF_VECTOR) value->kind = WF_POINT;
    if (value->kind == WF_POINTS) wf_transfer_damaged(t);
}

static void transfer_event(wf_transfer *all, wf_event *event) {
    const wf_transfer_context *context = all->context;
    wf_transfer t = wf_transfer_object(all, NULL);
    int kind = (int)event->kind;
    wf_transfer_int(&t, "kind", &kind, WF_EVENT_PLAIN, WF_EVENT_STARTED);
    event->kind = (wf_event_kind)kind;
    wf_transfer_string(&t, "name", &event->name);
    wf_transfer_entity(&t, "target", &event->target);
    wf_transfer_entity(&t, "initiator", &event->initiator);
    if (kind != WF_EVENT_MOTION)
        wf_transfer_entity(&t, "trigger", &event->trigger);
    else if (wf_transfer_reads(&t))
        event->trigger = wf_numbered_motion(context->numbers, wf_take_index(&t, "motion"));
    else
        wf_put_index(&t, "motion",
                     wf_motion_number(context->numbers, context->world, event->trigger));
    transfer_value(&t, &event->value);
    wf_transfer_boolean(&t, "has_pointer", &event->has_pointer);
    WF_TRANSFER_NUMBERS(&t, "pointer", &event->pointer, WF_MAX_COORDINATE);
    if (!event->name && kind != WF_EVENT_MOTION && kind != WF_EVENT_STARTED)
        wf_transfer_damaged(&t);
    wf_transfer_end(&t);
}

void wf_events_transfer(wf_transfer *t) {
    wf_world *world = t->context->world;
    wf_transfer all = wf_transfer_array(t, "events");
    if (!wf_transfer_reads(t))
        WF_EACH (event, &world->events) transfer_event(&all, event);
    while (all.next) {
        wf_event event = {0};
        transfer_event(&all, &event);
        wf_world_raise(world, event);
    }
    wf_transfer_end(&all);
}
