#include "world/physics/outlines.h"

#include "world/core/store.h"
#include "world/physics/internal.h"

typedef struct survey {
    wf_box within;
    wf_outline_visitor *visit;
    const void *user;
} survey;

static void offer(const survey *s, wf_outline outline) {
    if (wf_boxes_overlap(wf_box_grown(wf_points_bounds(outline.corners), outline.radius + 1),
                         s->within))
        s->visit(s->user, &outline);
}

static void offer_piece(const wf_piece *piece, void *user) {
    static const wf_outline_kind kinds[] = {[WF_DYNAMIC] = WF_OUTLINE_DYNAMIC,
                                            [WF_KINEMATIC] = WF_OUTLINE_KINEMATIC,
                                            [WF_STATIC] = WF_OUTLINE_STATIC};
    const wf_collider *collider = piece->collider;
    cpVect placed[WF_MAX_CORNERS];
    wf_xy corners[WF_MAX_CORNERS];
    wf_convex shape = wf_convex_place(&piece->outline, collider->pose, placed);
    for (int i = 0; i < shape.count; i++) corners[i] = (wf_xy){placed[i].x, placed[i].y};
    offer(user, (wf_outline){collider->sensor ? WF_OUTLINE_SENSOR : kinds[collider->fields->type],
                             {corners, shape.count},
                             shape.radius,
                             collider->pose.angle});
}

static void offer_collider(survey *s, const wf_collider *collider) {
    wf_collider_pieces(collider, collider->pose, collider->pose, wf_to_bb(s->within), offer_piece,
                       s);
}

void wf_world_outlines(wf_world *world, wf_box within, wf_outline_visitor *visit,
                       const void *user) {
    survey s = {within, visit, user};
    WF_EACH_LINK (link, &wf_world_physics(world)->terrains)
        offer_collider(&s, WF_OWNER(link, wf_compound, terrain)->collider);
    WF_EACH_LINK (link, &world->living_slots) {
        wf_entity entity = WF_OWNER(link, wf_slot, order)->handle;
        const wf_body *body = wf_entity_body(world, entity);
        if (!body) continue;
        offer_collider(&s, body->collider);
        wf_xy ends[2];
        if (wf_joint_ends(world, entity, ends))
            offer(&s, (wf_outline){.kind = WF_OUTLINE_JOINT, .corners = {ends, 2}});
    }
}
