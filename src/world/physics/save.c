// Bodies in a save: what their fields and transforms do not tell, and the order of the lists that a
// step goes through. It is read over colliders that were just made from those fields, in a game
// that may have changed, so each part applies only while it still fits.
#include <limits.h>

#include "world/core/transfer.h"
#include "world/physics/internal.h"

// A pose that is further than this from where its entity now stands has been moved by the designer.
#define SAME_PLACE 1e-3
#define FARTHEST (4 * WF_MAX_COORDINATE)

// A body is its entity's number. A terrain is an array of that.
wf_collider *wf_collider_transfer_name(wf_transfer *t, const char *key, wf_collider *collider) {
    wf_world *world = t->context->world;
    bool is_terrain =
        wf_transfer_reads(t)
            ? cJSON_IsArray(t->is_array ? t->next : cJSON_GetObjectItemCaseSensitive(t->json, key))
            : collider && wf_is_terrain(collider);
    wf_entity entity = collider ? collider->entity : (wf_entity){0};
    if (is_terrain) {
        wf_transfer wrapper = wf_transfer_array(t, key);
        wf_transfer_entity(&wrapper, NULL, &entity);
        wf_transfer_end(&wrapper);
    } else {
        wf_transfer_entity(t, key, &entity);
    }
    if (collider) return collider;
    if (is_terrain) return wf_terrain_of(wf_world_physics(world), entity);
    const wf_body *body = wf_entity_body(world, entity);
    return body ? body->collider : NULL;
}

static cpVect middle_of(const wf_piece *piece) {
    cpVect sum = cpvzero;
    for (int i = 0; i < piece->outline.count; i++) sum = cpvadd(sum, piece->outline.corners[i]);
    return cpvmult(sum, 1.0 / piece->outline.count);
}

typedef struct piece_search {
    cpVect middle;
    uint64_t id;
    const wf_piece *found;
} piece_search;

static void offer_by_middle(void *piece, void *user) {
    piece_search *search = user;
    if (cpveql(middle_of(piece), search->middle)) search->found = piece;
}

static void offer_by_id(const wf_piece *piece, void *user) {
    piece_search *search = user;
    if (piece->id == search->id) search->found = piece;
}

// One of a compound's is known by where it lies in that, which no change to the others affects.
const wf_piece *wf_piece_transfer_name(wf_transfer *t, const char *key, const wf_piece *piece) {
    wf_transfer name = wf_transfer_array(t, key);
    const wf_collider *collider =
        wf_collider_transfer_name(&name, NULL, piece ? piece->collider : NULL);
    piece_search search = {.middle = piece ? middle_of(piece) : cpvzero, .found = piece};
    if (collider && collider->compound) WF_TRANSFER_NUMBERS(&name, NULL, &search.middle, FARTHEST);
    wf_transfer_end(&name);
    if (piece || !collider) return piece;
    if (!collider->compound) return &collider->whole;
    wf_tree_query(&collider->compound->tree, cpBBNewForCircle(search.middle, 0), offer_by_middle,
                  &search);
    return search.found;
}

// Of a wall that is against the collider.
static const wf_piece *piece_with_id(const wf_collider *collider, uint64_t id) {
    piece_search search = {.id = id};
    cpBB bounds = wf_bb_widened(wf_sweep_bounds(wf_collider_sweep(collider)), WF_WALL_LOOKOUT);
    if (id) wf_walls_query(collider->physics, bounds, offer_by_id, &search);
    return search.found;
}

static void transfer_wall(wf_transfer *t, const char *key, const wf_collider *own, uint64_t *id) {
    const wf_piece *piece = wf_transfer_reads(t) ? NULL : piece_with_id(own, *id);
    if (!wf_transfer_has(t, key, piece != NULL)) return;
    piece = wf_piece_transfer_name(t, key, piece);
    *id = piece ? piece->id : 0;
}

static void transfer_crushes(wf_transfer *t, wf_collider *collider) {
    wf_transfer all = wf_transfer_array(t, "crushes");
    for (int i = 0; wf_transfer_more(&all, i, collider->crushes.count); i++) {
        if (i == collider->crushes.count) WF_PUSH(&collider->crushes, (wf_crush){0});
        wf_transfer crush = wf_transfer_object(&all, NULL);
        transfer_wall(&crush, "wall", collider, &collider->crushes.items[i].piece);
        WF_TRANSFER_NUMBERS(&crush, "normal", &collider->crushes.items[i].normal, 2);
        wf_transfer_end(&crush);
    }
    wf_transfer_end(&all);
}

static void transfer_touch(wf_transfer *all, wf_touch *touch) {
    wf_transfer t = wf_transfer_array(all, NULL);
    wf_transfer_count(&t, NULL, &touch->serial);
    WF_TRANSFER_NUMBERS(&t, NULL, &touch->normal, 2);
    wf_transfer_end(&t);
}

static void transfer_touches(wf_transfer *t, wf_collider *collider) {
    wf_physics *physics = collider->physics;
    wf_transfer all = wf_transfer_array(t, "touches");
    wf_touch **end = &collider->touches;
    for (; *end; end = &(*end)->next)
        if (!wf_transfer_reads(t) && (*end)->step == physics->step) transfer_touch(&all, *end);
    for (; all.next; end = &(*end)->next) {
        *end = wf_pool_take(&physics->touches);
        (*end)->step = physics->step;
        transfer_touch(&all, *end);
    }
    wf_transfer_end(&all);
}

// Most of Chipmunk's body follows from the pose and the fields, so only what differs is written.
static void transfer_vector(wf_transfer *t, const char *key, cpVect *vector, cpVect usual) {
    if (wf_transfer_has(t, key, !cpveql(*vector, usual)))
        WF_TRANSFER_NUMBERS(t, key, vector, FARTHEST);
}

static void transfer_scalar(wf_transfer *t, const char *key, double *number, double usual) {
    if (wf_transfer_has(t, key, *number != usual))
        wf_transfer_number(t, key, number, -FARTHEST, FARTHEST);
}

static bool follows_from_transform(const wf_collider *collider) {
    wf_transform at = wf_entity_world_transform(collider->physics->world, collider->entity);
    wf_pose pose = {cpv(at.x, at.y), at.angle};
    return wf_pose_equal(collider->pose, pose) && wf_pose_equal(collider->from, pose) &&
           cpveql(collider->body.p, pose.position) && collider->body.a == wf_radians(pose.angle);
}

static bool transfer_pose(wf_transfer *t, wf_collider *collider) {
    wf_pose pose = collider->pose;
    if (!wf_transfer_has(t, "pose", collider->mobile && !follows_from_transform(collider)))
        return true;
    WF_TRANSFER_NUMBERS(t, "pose", &pose, WF_MAX_COORDINATE);
    if (!cpvnear(pose.position, collider->pose.position, SAME_PLACE) ||
        fabs(pose.angle - collider->pose.angle) > SAME_PLACE)
        return false;
    cpBody *body = &collider->body;
    if (wf_transfer_reads(t)) {
        collider->from = collider->pose = pose;
        wf_collider_set_pose(collider, pose);
    }
    transfer_vector(t, "from", &collider->from.position, pose.position);
    transfer_scalar(t, "from_angle", &collider->from.angle, pose.angle);
    transfer_vector(t, "centre", &body->p, pose.position);
    transfer_scalar(t, "radians", &body->a, wf_radians(pose.angle));
    if (!wf_transfer_reads(t)) return true;
    cpBodySetAngle(body, body->a); // It brings the body's transform up to date.
    wf_collider_reindex(collider);
    wf_collider_index(collider);
    return true;
}

static void transfer_dynamics(wf_transfer *t, wf_collider *collider) {
    cpBody *body = &collider->body;
    const wf_body *fields = collider->fields;
    transfer_vector(t, "velocity", &body->v, cpv(fields->vx, fields->vy));
    transfer_scalar(t, "spin", &body->w, wf_radians(fields->spin));
    WF_TRANSFER_NUMBERS(t, "bias", &body->v_bias, FARTHEST);
    wf_transfer_number(t, "spin_bias", &body->w_bias, -FARTHEST, FARTHEST);
    wf_transfer_boolean(t, "heavy", &collider->heavy);
    wf_transfer_boolean(t, "pushed", &collider->pushed);
    wf_transfer_boolean(t, "sunk", &collider->sunk);
    wf_transfer_boolean(t, "wall_comes", &collider->wall_comes);
    if (wf_transfer_has(t, "time_limit", collider->time_limit != 1))
        wf_transfer_number(t, "time_limit", &collider->time_limit, 0, 1);
    wf_transfer_int(t, "falls_owed", &collider->falls_owed, 0, WF_PILE_SUBSTEPS);
    wf_transfer_int(t, "still_ticks", &collider->still_ticks, -1, INT_MAX);
}

static void transfer_collider(wf_transfer *t, wf_collider *collider) {
    bool has_travelled = collider->mobile && collider->type == WF_STATIC;
    wf_transfer_boolean(t, "has_travelled", &has_travelled);
    if (has_travelled && !collider->mobile) {
        collider->mobile = true;
        wf_collider_configure(collider);
    }
    wf_sensor_transfer(collider, t);
    transfer_touches(t, collider);
    if (!transfer_pose(t, collider)) return;
    if (collider->type == WF_DYNAMIC) transfer_dynamics(t, collider);
    WF_TRANSFER_NUMBERS(t, "carried", &collider->carried, FARTHEST);
    wf_transfer_number(t, "max_slope", &collider->max_slope, -1, 90);
    wf_transfer_entity(t, "ground", &collider->ground);
    if (wf_transfer_has(t, "caught_until", collider->caught_until > collider->physics->step))
        wf_transfer_count(t, "caught_until", &collider->caught_until);
    transfer_crushes(t, collider);
    transfer_wall(t, "held_by", collider, &collider->shove.held_by);
    WF_TRANSFER_NUMBERS(t, "shoved", &collider->shove.moved, FARTHEST);
}

static void write_collider(wf_transfer *all, wf_collider *collider) {
    if (!collider->mobile && !collider->touches && !collider->fields->occupants) return;
    wf_transfer t = wf_transfer_object(all, NULL);
    wf_collider_transfer_name(&t, "body", collider);
    transfer_collider(&t, collider);
    wf_transfer_end(&t);
}

static void transfer_colliders(wf_transfer *t, wf_physics *physics) {
    wf_transfer all = wf_transfer_array(t, "bodies");
    while (all.next) {
        wf_transfer saved = wf_transfer_object(&all, NULL);
        wf_collider *collider = wf_collider_transfer_name(&saved, "body", NULL);
        if (collider) transfer_collider(&saved, collider);
    }
    if (wf_transfer_reads(t)) return;
    wf_entities living = {0};
    wf_world_tagged(physics->world, NULL, &living);
    WF_EACH (entity, &living) {
        const wf_body *body = wf_entity_body(physics->world, *entity);
        wf_collider *terrain = wf_entity_data(physics->world, *entity, &wf_tilemap_component)
                                   ? wf_terrain_of(physics, *entity)
                                   : NULL;
        if (body) write_collider(&all, body->collider);
        if (terrain) write_collider(&all, terrain);
    }
    WF_FREE(&living);
    wf_transfer_end(&all);
}

// `offset` is that of the list's link in a collider. With `only_orders`, the fields have already
// said who is in it.
static void transfer_list(wf_transfer *t, const char *key, wf_link *list, size_t offset,
                          bool only_orders) {
    wf_transfer all = wf_transfer_array(t, key);
    if (!wf_transfer_reads(t))
        WF_EACH_LINK (link, list)
            wf_collider_transfer_name(&all, NULL, (wf_collider *)(void *)((char *)link - offset));
    while (all.next) {
        char *collider = (char *)wf_collider_transfer_name(&all, NULL, NULL);
        wf_link *link = collider ? (wf_link *)(void *)(collider + offset) : NULL;
        if (!link || (only_orders && !link->next)) continue;
        wf_list_remove(link);
        wf_list_append(list, link);
    }
    wf_transfer_end(&all);
}

// A new collider counts as stirred, and a stirred wall wakes what sleeps near it. Sensors stay so,
// to find what the changed game has put into them or taken out.
static void calm_solids(wf_physics *physics) {
    WF_EACH_LINK (link, &physics->stirred)
        if (!WF_OWNER(link, wf_collider, stirred)->sensor) wf_list_remove(link);
}

void wf_physics_transfer(wf_physics *physics, wf_transfer *t) {
    if (!physics->space) return;
    if (wf_transfer_reads(t)) wf_physics_flush(physics);
    wf_transfer_count(t, "step", &physics->step);
    wf_transfer_count(t, "piled_until", &physics->piled_until);
    wf_transfer_number(t, "last_substep", &physics->space->curr_dt, 0, WF_TICK_SECONDS);
    if (physics->space->curr_dt > 0)
        physics->space->curr_dt = fmax(physics->space->curr_dt, WF_TICK_SECONDS / WF_PILE_SUBSTEPS);
    transfer_colliders(t, physics);
    if (wf_transfer_reads(t)) calm_solids(physics);
    transfer_list(t, "moving", &physics->moving, offsetof(wf_collider, moving), true);
    transfer_list(t, "driven", &physics->driven, offsetof(wf_collider, driven), false);
    transfer_list(t, "shoved", &physics->shoved, offsetof(wf_collider, shoved), false);
    transfer_list(t, "stirred", &physics->stirred, offsetof(wf_collider, stirred), false);
    wf_contacts_transfer(physics, t);
}
