// Moving a body by its velocity, so that physics has the last word.
#include "world/motion/internal.h"

wf_body *wf_body_to_steer(const wf_world *world, wf_entity entity) {
    wf_body *body = wf_entity_body(world, entity);
    if (!body || body->sensor || body->type == WF_STATIC) return NULL;
    return wf_body_simulated(body) || wf_entity_data(world, entity, &wf_character_component) ||
                   wf_entity_data(world, entity, &wf_mover_component)
               ? body
               : NULL;
}

bool wf_body_falls(const wf_body *body) { return wf_body_gravity(body).y != 0; }

void wf_body_steer(wf_body *body, wf_xy move) {
    wf_body_set_velocity(body,
                         (wf_xy){move.x * WF_TICKS_PER_SECOND,
                                 wf_body_falls(body) ? body->vy : move.y * WF_TICKS_PER_SECOND});
}

void wf_motion_halt_body(wf_world *world, wf_motion_record *motion) {
    wf_body *body = wf_body_to_steer(world, motion->entity);
    if (body) wf_body_steer(body, (wf_xy){0});
}
