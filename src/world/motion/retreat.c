// Motions away from something. Whatever body the entity has, they slide it along walls.
#include "world/motion/internal.h"

// A knockback that falls this far short of its distance was stopped by a wall.
#define SHORTFALL 1.0
// One that flees is cornered once walls leave it less than this share of its stride.
#define CORNERED 0.05

static wf_xy scaled(wf_xy vector, double factor) {
    return (wf_xy){vector.x * factor, vector.y * factor};
}

static double length_of(wf_xy vector) { return hypot(vector.x, vector.y); }

// Of length 1. One that falls can only go left or right, and one that is right there goes left.
static wf_xy away_from(const wf_world *world, wf_entity entity, wf_xy place) {
    wf_xy at = wf_motion_position(world, entity), gap = {at.x - place.x, at.y - place.y};
    const wf_body *body = wf_body_to_steer(world, entity);
    if (body && wf_body_falls(body)) gap.y = 0;
    return length_of(gap) > 0 ? scaled(gap, 1 / length_of(gap)) : (wf_xy){-1, 0};
}

static wf_xy try_move(const wf_world *world, const wf_motion_record *motion, wf_xy move) {
    const wf_body *body = wf_entity_body(world, motion->entity);
    return body ? wf_body_try_move(body, move) : move;
}

static void go(wf_world *world, wf_motion_record *motion, wf_xy move) {
    wf_body *body = wf_body_to_steer(world, motion->entity);
    if (body) {
        wf_body_steer(body, move);
        return;
    }
    wf_xy at = wf_motion_position(world, motion->entity), made = try_move(world, motion, move);
    wf_motion_set_world_position(world, motion->entity, motion->transform,
                                 (wf_xy){at.x + made.x, at.y + made.y});
    wf_motion_moved(world, motion);
}

static double knocked_by(const wf_motion_record *motion, int64_t tick) {
    return motion->knockback.distance *
           wf_ease(motion->easing, (double)tick / (double)motion->ticks);
}

static wf_motion_state step_knockback(wf_world *world, wf_motion_record *motion) {
    double stride = knocked_by(motion, motion->tick) - knocked_by(motion, motion->tick - 1);
    wf_xy move = scaled(motion->knockback.way, stride), made = try_move(world, motion, move);
    const wf_body *body = wf_body_to_steer(world, motion->entity);
    // A floor that slopes is no wall to what falls.
    if (!(body && wf_body_falls(body) && made.x * move.x > CORNERED * stride * stride))
        motion->knockback.lost += hypot(move.x - made.x, move.y - made.y);
    go(world, motion, move);
    if (motion->tick < motion->ticks) return WF_MOTION_RUNNING;
    motion->hit_wall = motion->knockback.lost > SHORTFALL;
    return motion->hit_wall ? WF_MOTION_STOPPED : WF_MOTION_ARRIVED;
}

static bool transfer_knockback(wf_transfer *t, wf_motion_record *motion) {
    WF_TRANSFER_NUMBERS(t, "way", &motion->knockback.way, 2);
    wf_transfer_number(t, "distance", &motion->knockback.distance, -WF_MAX_MOTION_NUMBER,
                       WF_MAX_MOTION_NUMBER);
    wf_transfer_number(t, "lost", &motion->knockback.lost, 0, WF_MAX_MOTION_NUMBER);
    return motion->ticks > 0;
}

const wf_motion_kind wf_knockback_motion = {"knockback", step_knockback, wf_motion_halt_body,
                                            transfer_knockback};

bool wf_knockback(void *world, wf_entity entity, const wf_value *arguments, wf_value *value,
                  wf_error *error) {
    wf_xy from;
    if (!wf_entity_alive(world, entity) || !wf_place_position(world, arguments[0], &from))
        return wf_motion_skip(world, entity, WF_MOTION_STOPPED, value, error);
    wf_motion_record *motion =
        wf_motion_begin(world, entity, &wf_knockback_motion, WF_MOVES, NULL, value, error);
    if (!motion) return false;
    motion->ticks = wf_seconds_to_ticks(arguments[2].number);
    motion->easing = wf_choice_index(wf_easings, "ease_out");
    motion->knockback.way = away_from(world, entity, from);
    motion->knockback.distance = arguments[1].number;
    return true;
}

// Straight away if it can, else at full speed along the wall. Head on, either side will do.
static bool find_escape(const wf_world *world, const wf_motion_record *motion, wf_xy away,
                        double stride, wf_xy *move) {
    const wf_body *body = wf_body_to_steer(world, motion->entity);
    *move = scaled(away, stride);
    wf_xy made = try_move(world, motion, *move);
    if (body && wf_body_falls(body)) return made.x * away.x > CORNERED * stride;
    if (length_of(made) > stride * (1 - CORNERED)) return true;
    // The first try may have spent its length in getting up to the wall.
    wf_xy further = try_move(world, motion, scaled(away, 2 * stride + 1));
    wf_xy along = {further.x - made.x, further.y - made.y};
    bool head_on = length_of(along) < CORNERED * stride;
    if (length_of(made) > CORNERED * stride && head_on) return true;
    wf_xy ways[] = {head_on ? (wf_xy){-away.y, away.x} : scaled(along, 1 / length_of(along)),
                    {away.y, -away.x}};
    for (int i = 0; i < (head_on ? 2 : 1); i++) {
        *move = scaled(ways[i], stride);
        made = try_move(world, motion, *move);
        bool gains = made.x * away.x + made.y * away.y > -CORNERED * stride;
        if (gains && length_of(made) > CORNERED * stride) return true;
    }
    return false;
}

static wf_motion_state step_flee(wf_world *world, wf_motion_record *motion) {
    wf_xy at = wf_motion_position(world, motion->entity), danger, move;
    if (!wf_place_position(world, motion->pursuit.target, &danger)) return WF_MOTION_STOPPED;
    if (hypot(at.x - danger.x, at.y - danger.y) >= motion->pursuit.distance)
        return WF_MOTION_ARRIVED;
    motion->hit_wall = !find_escape(world, motion, away_from(world, motion->entity, danger),
                                    motion->pursuit.speed / WF_TICKS_PER_SECOND, &move);
    if (motion->hit_wall) return WF_MOTION_STOPPED;
    go(world, motion, move);
    return WF_MOTION_RUNNING;
}

const wf_motion_kind wf_flee_motion = {"flee", step_flee, wf_motion_halt_body, wf_pursuit_transfer};

bool wf_flee(void *world, wf_entity entity, const wf_value *arguments, wf_value *value,
             wf_error *error) {
    if (!wf_entity_alive(world, entity) || !wf_place_position(world, arguments[0], &(wf_xy){0}))
        return wf_motion_skip(world, entity, WF_MOTION_STOPPED, value, error);
    wf_motion_record *motion =
        wf_motion_begin(world, entity, &wf_flee_motion, WF_MOVES, NULL, value, error);
    if (!motion) return false;
    motion->pursuit.target = arguments[0];
    motion->pursuit.speed = arguments[1].number;
    motion->pursuit.distance = arguments[2].number;
    return true;
}
