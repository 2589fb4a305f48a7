// Motions that change an entity's angle.
#include "world/motion/internal.h"

static wf_motion_state step_turn(wf_world *world, wf_motion_record *motion) {
    motion->transform->angle = wf_tween_part(motion, 0);
    wf_motion_moved(world, motion);
    return wf_motion_progress(motion);
}

const wf_motion_kind wf_turn_motion = {"turn", step_turn, NULL, wf_tween_transfer};

// `timing` is the speed, the seconds and the easing.
static bool begin_turn(wf_world *world, wf_entity entity, double from, double to,
                       const wf_value *timing, bool through_walls, wf_value *value,
                       wf_error *error) {
    int64_t ticks = 0;
    if (!wf_motion_duration(fabs(to - from), timing[0].number, timing[1].number, &ticks, error))
        return false;
    wf_motion_record *motion =
        wf_motion_begin(world, entity, &wf_turn_motion, WF_TURNS, NULL, value, error);
    if (!motion) return false;
    motion->ticks = ticks;
    motion->easing = wf_choice_index(wf_easings, timing[2].string);
    motion->through_walls = through_walls;
    motion->tween.from[0] = from;
    motion->tween.to[0] = to;
    return true;
}

static double angle_of(const wf_world *world, wf_entity entity) {
    return ((const wf_transform *)wf_entity_data(world, entity, &wf_transform_component))->angle;
}

bool wf_rotate_to(void *world, wf_entity entity, const wf_value *arguments, wf_value *value,
                  wf_error *error) {
    if (!wf_entity_alive(world, entity))
        return wf_motion_skip(world, entity, WF_MOTION_STOPPED, value, error);
    double from = angle_of(world, entity), to = arguments[0].number;
    if (arguments[4].boolean) from = to - remainder(to - from, 360);
    return begin_turn(world, entity, from, to, arguments + 1, arguments[5].boolean, value, error);
}

bool wf_rotate_by(void *world, wf_entity entity, const wf_value *arguments, wf_value *value,
                  wf_error *error) {
    if (!wf_entity_alive(world, entity))
        return wf_motion_skip(world, entity, WF_MOTION_STOPPED, value, error);
    double from = angle_of(world, entity);
    return begin_turn(world, entity, from,
                      wf_bounded(from + arguments[0].number, WF_MAX_COORDINATE), arguments + 1,
                      arguments[4].boolean, value, error);
}

static wf_motion_state step_spin(wf_world *world, wf_motion_record *motion) {
    double angle = motion->transform->angle + motion->pursuit.speed / WF_TICKS_PER_SECOND;
    motion->transform->angle = fabs(angle) > WF_MAX_COORDINATE ? fmod(angle, 360) : angle;
    wf_motion_moved(world, motion);
    return wf_motion_progress(motion);
}

const wf_motion_kind wf_spin_motion = {"spin", step_spin, NULL, wf_pursuit_transfer};

bool wf_spin(void *world, wf_entity entity, const wf_value *arguments, wf_value *value,
             wf_error *error) {
    if (!wf_entity_alive(world, entity))
        return wf_motion_skip(world, entity, WF_MOTION_STOPPED, value, error);
    wf_motion_record *motion =
        wf_motion_begin(world, entity, &wf_spin_motion, WF_TURNS, NULL, value, error);
    if (!motion) return false;
    motion->through_walls = arguments[2].boolean;
    motion->pursuit.speed = arguments[0].number;
    motion->ticks = arguments[1].number > 0 ? wf_seconds_to_ticks(arguments[1].number) : 0;
    return true;
}

// Turns by at most `limit` degrees. True if the entity then faces the point.
static bool turn_towards(wf_world *world, wf_entity entity, wf_transform *transform, wf_xy point,
                         double limit) {
    wf_transform at = wf_entity_world_transform(world, entity);
    if (point.x == at.x && point.y == at.y) return true;
    double wanted = wf_bounded(wf_degrees(atan2(point.y - at.y, point.x - at.x)), 180);
    double gap = wf_bounded(remainder(wanted - at.angle, 360), 180);
    bool faces = fabs(gap) <= limit + 1e-9;
    wf_motion_set_world_angle(world, entity, transform,
                              faces ? wanted : at.angle + copysign(limit, gap));
    return faces;
}

static wf_motion_state step_aim(wf_world *world, wf_motion_record *motion) {
    wf_xy point;
    if (!wf_place_position(world, motion->pursuit.target, &point)) return WF_MOTION_STOPPED;
    bool faces = turn_towards(world, motion->entity, motion->transform, point,
                              wf_speed_change(motion->pursuit.speed));
    wf_motion_moved(world, motion);
    return faces && !motion->pursuit.track ? WF_MOTION_ARRIVED : WF_MOTION_RUNNING;
}

const wf_motion_kind wf_aim_motion = {"aim", step_aim, NULL, wf_pursuit_transfer};

bool wf_point_at(void *world, wf_entity entity, const wf_value *arguments, wf_value *value,
                 wf_error *error) {
    wf_xy point;
    if (!wf_entity_alive(world, entity) || !wf_place_position(world, arguments[0], &point))
        return wf_motion_skip(world, entity, WF_MOTION_STOPPED, value, error);
    double speed = arguments[1].number;
    bool track = arguments[2].boolean;
    if (speed == 0) {
        wf_motions_interrupt(world, entity, WF_TURNS, NULL);
        turn_towards(world, entity, wf_entity_data(world, entity, &wf_transform_component), point,
                     INFINITY);
        wf_entity_moved(world, entity, true);
        if (!track) return wf_motion_skip(world, entity, WF_MOTION_ARRIVED, value, error);
    }
    wf_motion_record *motion =
        wf_motion_begin(world, entity, &wf_aim_motion, WF_TURNS, NULL, value, error);
    if (!motion) return false;
    motion->pursuit.target = arguments[0];
    motion->pursuit.speed = speed;
    motion->pursuit.track = track;
    motion->through_walls = arguments[3].boolean;
    return true;
}
