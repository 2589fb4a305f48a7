// A wall that pushes a row of bodies with a character or mover in it. A slide knows only the walls
// that its own body meets, and Chipmunk cannot move a walker, so the row is moved here as one,
// before either has its turn. Where it can go no further, the wall goes on into the first of the
// row, and the walkers that are caught are crushed.
#include "world/physics/slide.h"

#define GRAZE 0.35      // Bodies that overlap by less, as one on top of another does, slip past.
#define ROW_DEPTH 0.05  // How deep in each other those of a row are left.
#define SQUARELY 0.5    // The least cosine between the row's way and a push that is passed on.
#define RAMP_COSINE 0.7 // A loose body is pushed up a slope as steep as this.
#define FAST_LIFT 4.0   // Pixels a tick.

typedef struct member {
    wf_collider *collider;
    double slack; // How far the wall goes before this one has to move.
    int behind;   // The member that pushes it, or -1.
    bool searched;
} member;

typedef struct row {
    const wf_piece *wall;
    cpVect way;
    double distance;
    WF_ARRAY(member) members;
    int current;         // The member whose way is being searched,
    const wf_piece *own; // and its piece.
} row;

static bool can_be_shoved(const wf_collider *collider) {
    return collider->slides ? !collider->sensor : wf_is_free(collider);
}

static bool can_push(const wf_collider *a, const wf_collider *b) {
    return can_be_shoved(b) && !wf_same(a->entity, b->entity) && wf_colliders_interact(a, b) &&
           !wf_colliders_joined(a, b);
}

// Whether `pusher` runs into `body` along a move. If so, gives the share of the move that is free,
// and the push that the body then gets.
static bool runs_into(wf_placed_piece pusher, cpVect move, wf_placed_piece body, double depth,
                      double *share, wf_push *push) {
    cpVect pusher_corners[WF_MAX_CORNERS], body_corners[WF_MAX_CORNERS];
    wf_convex a = wf_piece_place(pusher, pusher_corners), b = wf_piece_place(body, body_corners);
    *share = wf_convex_cast(&a, move, &b, depth);
    if (*share > 1) return false;
    pusher.pose.position = cpvadd(pusher.pose.position, cpvmult(move, *share));
    push->depth = wf_pieces_depth(body, pusher, &push->normal);
    return true;
}

static void join(row *r, member joining) {
    WF_EACH (known, &r->members) {
        if (known->collider != joining.collider) continue;
        if (joining.slack < known->slack && !known->searched) *known = joining;
        return;
    }
    WF_PUSH(&r->members, joining);
}

static cpVect lookahead(const row *r) {
    return cpvmult(r->way, r->distance - r->members.items[r->current].slack + GRAZE);
}

static void offer_ahead(cpShape *shape, void *user) {
    row *r = user;
    const wf_piece *piece = wf_piece_of(shape);
    const wf_collider *own = r->own->collider;
    wf_collider *other = piece->collider;
    double share = 0;
    wf_push push;
    if (!can_push(own, other) || wf_piece_is_one_way(piece) || wf_piece_is_one_way(r->own) ||
        !runs_into((wf_placed_piece){r->own, own->pose}, lookahead(r),
                   (wf_placed_piece){piece, other->pose}, GRAZE, &share, &push))
        return;
    double facing = cpvdot(push.normal, r->way);
    if (facing < SQUARELY) return;
    double gap = share * cpvlength(lookahead(r)) - (push.depth - ROW_DEPTH) / facing;
    double slack = r->members.items[r->current].slack + gap;
    if (slack < r->distance) join(r, (member){other, slack, .behind = r->current});
}

static void search_ahead(const wf_piece *own, void *user) {
    row *r = user;
    wf_pose from = own->collider->pose, to = {cpvadd(from.position, lookahead(r)), from.angle};
    r->own = own;
    cpSpaceBBQuery(own->collider->physics->space,
                   wf_sweep_bounds((wf_sweep){&own->outline, from, to}), wf_groups_query_filter(),
                   offer_ahead, r);
}

// Nearest first, so that each is searched from once. False if there is no walker to push.
static bool gather(row *r) {
    bool has_walker = false;
    for (int done = 0; done < r->members.count; done++) {
        member *next = NULL;
        WF_EACH (m, &r->members)
            if (!m->searched && (!next || m->slack < next->slack)) next = m;
        if (!next) break;
        next->searched = true;
        has_walker |= next->collider->slides;
        r->current = (int)(next - r->members.items);
        wf_collider_all_pieces(next->collider, search_ahead, r);
    }
    return has_walker && r->members.count > 1;
}

// Where the other walls let it go.
static wf_pose pushed(const row *r, wf_collider *collider, wf_pose from, double distance) {
    wf_pose to = {cpvadd(from.position, cpvmult(r->way, distance)), from.angle};
    wf_slide slide = wf_slide_for_body(collider, from, to);
    slide.time = (wf_range){1, 1};
    slide.trial = true;
    slide.floor_cosine = RAMP_COSINE;
    uint64_t held_by = collider->shove.held_by;
    collider->shove.held_by = r->wall->id;
    wf_slide_run(&slide);
    collider->shove.held_by = held_by;
    return slide.end;
}

// How far the wall can go before this member is stuck. A slanted wall only turns it aside.
static double room_of(const row *r, const member *m) {
    wf_pose from = m->collider->pose, end = pushed(r, m->collider, from, r->distance - m->slack);
    double room = m->slack + cpvdot(cpvsub(end.position, from.position), r->way);
    if (room > r->distance - ROW_DEPTH) return INFINITY;
    cpVect further = cpvsub(pushed(r, m->collider, end, 4).position, end.position);
    return cpvdot(further, r->way) < 1 ? room : INFINITY;
}

static bool leads_through_walker(const row *r, int last) {
    for (int i = last; i >= 0; i = r->members.items[i].behind)
        if (r->members.items[i].collider->slides) return true;
    return false;
}

// A lift carries its riders anyway. But Chipmunk would set the bodies off a tick late.
static void lift(const row *r, const member *m) {
    if (m->collider->slides) return;
    cpBody *body = &m->collider->body;
    double lack = (r->distance - fmax(m->slack, 0)) * WF_TICKS_PER_SECOND - cpvdot(body->v, r->way);
    if (lack > GRAZE * WF_TICKS_PER_SECOND)
        cpBodySetVelocity(body, cpvadd(body->v, cpvmult(r->way, lack)));
}

static void advance(const row *r, const member *m, double distance) {
    wf_collider *collider = m->collider;
    if (m->slack > fmax(distance, 0) + GRAZE) return;
    wf_enlist(&collider->physics->shoved, &collider->shoved);
    collider->shove.wall = r->wall->id;
    collider->shove.way = r->way;
    if (!collider->slides) {
        // It may only fall besides, since it has no friction to keep it from drifting out.
        cpBody *body = &collider->body;
        cpVect down = cpvnormalize(cpSpaceGetGravity(collider->physics->space));
        cpVect fall = cpvmult(down, collider->fields->gravity ? cpvdot(body->v, down) : 0);
        cpBodySetVelocity(body, cpvsub(fall, cpvproject(fall, r->way)));
        body->v_bias = cpvsub(body->v_bias, cpvproject(body->v_bias, r->way));
        body->w = body->w_bias = 0;
    }
    if (distance <= m->slack) return;
    wf_pose end = pushed(r, collider, collider->pose, distance - m->slack);
    if (collider->slides)
        collider->shove.moved =
            cpvadd(collider->shove.moved, cpvsub(end.position, collider->pose.position));
    wf_collider_move_entity(collider, end);
}

// The wall goes on into those from the first to `last`. Any others are left for it to push.
static void catch_row(const row *r, int last) {
    wf_placed_piece wall = {r->wall, r->wall->collider->pose};
    WF_EACH (m, &r->members) m->collider->shove.wall = 0;
    for (int i = last; i >= 0; i = r->members.items[i].behind) {
        wf_collider *collider = r->members.items[i].collider;
        bool reached = !i || wf_depth_along((wf_placed_piece){&collider->whole, collider->pose},
                                            wall, r->way) > 0;
        wf_enlist(&collider->physics->shoved, &collider->shoved);
        collider->shove.wall = r->wall->id;
        collider->shove.stuck = true;
        if (reached) collider->shove.held_by = r->wall->id;
        if (wf_piece_is_one_way(r->wall) || !(reached || collider->slides)) continue;
        wf_collider_tell_crushed(collider, r->wall->collider);
        collider->caught_until = collider->physics->step + 2;
        if (reached && !wf_collider_crush_by(collider, r->wall))
            WF_PUSH(&collider->crushes, (wf_crush){r->wall->id, r->way});
    }
}

// A lift's riders need its grip, unless it goes straight up, and at speed they would lag behind.
static bool is_ridden(const row *r) {
    const wf_collider *wall = r->wall->collider;
    return -r->way.y > SQUARELY &&
           (r->distance < FAST_LIFT || wall->from.position.x != wall->pose.position.x);
}

// A loose body keeps ahead of the row by itself, as on a platform that goes the same way.
static bool outruns(const row *r, const member *m) {
    double own = cpvdot(m->collider->body.v, r->way) * WF_TICK_SECONDS;
    return !m->collider->slides && own > r->distance - m->slack + GRAZE;
}

static void shove(row *r) {
    double least = r->distance;
    int last = -1;
    for (int i = 0; i < r->members.count; i++) {
        double room = leads_through_walker(r, i) ? room_of(r, &r->members.items[i]) : INFINITY;
        if (room >= least) continue;
        least = room;
        last = i;
    }
    WF_EACH (m, &r->members)
        if (last < 0 && is_ridden(r))
            lift(r, m);
        else if (last >= 0 || !outruns(r, m))
            advance(r, m, least);
    if (last >= 0) catch_row(r, last);
}

// Sets the way and distance that the row's wall pushes a piece in this tick. False if it does not.
static bool measure_push(row *r, const wf_piece *piece) {
    const wf_collider *wall = r->wall->collider, *own = piece->collider;
    wf_placed_piece body = {piece, own->pose}, start = {r->wall, wall->from},
                    end = {r->wall, wall->pose};
    const wf_crush *crush = wf_collider_crush_by(own, r->wall);
    wf_push push;
    double share = 0;
    if (crush && wf_pieces_depth(body, start, &push.normal) > 0) {
        push.normal = crush->normal;
    } else {
        start.pose.angle = wall->pose.angle;
        if (!runs_into(start, cpvsub(wall->pose.position, wall->from.position), body, ROW_DEPTH,
                       &share, &push) ||
            push.depth > own->half_width ||
            wf_depth_along(body, end, push.normal) <=
                wf_depth_along(body, (wf_placed_piece){r->wall, wall->from}, push.normal) + 1e-6 ||
            !wf_push_is_real(
                (wf_placed_piece){r->wall, wf_pose_between(wall->from, wall->pose, share)}, body,
                push.normal))
            return false;
    }
    if (wf_piece_is_one_way(r->wall) && !wf_collider_presses_on(own, wall)) return false;
    r->way = push.normal;
    r->distance = wf_depth_along(body, end, push.normal) - ROW_DEPTH;
    return r->distance > 0;
}

typedef struct pressing {
    const wf_piece *wall, *body;
    double distance;
} pressing;

typedef struct pressings {
    const wf_piece *body;
    WF_ARRAY(pressing) found;
} pressings;

static void offer_wall(const wf_piece *piece, void *user) {
    pressings *p = user;
    const wf_collider *wall = piece->collider, *own = p->body->collider;
    if (!wf_is_wall(wall)) return;
    row r = {.wall = piece};
    if ((!wf_pose_equal(wall->from, wall->pose) || wf_collider_crush_by(own, piece)) &&
        can_push(wall, own) && measure_push(&r, p->body))
        WF_PUSH(&p->found, (pressing){piece, p->body, r.distance});
}

// A fast wall has several of a row in its way, and pushes the first of them furthest.
static int compare_pressings(const void *first, const void *second) {
    const pressing *a = first, *b = second;
    if (a->distance != b->distance) return a->distance > b->distance ? -1 : 1;
    if (a->body != b->body) return a->body->id < b->body->id ? -1 : 1;
    return (a->wall->id > b->wall->id) - (a->wall->id < b->wall->id);
}

static void find_walls(const wf_piece *piece, void *user) {
    const wf_collider *own = piece->collider;
    ((pressings *)user)->body = piece;
    wf_walls_query(own->physics, wf_sweep_bounds((wf_sweep){&piece->outline, own->pose, own->pose}),
                   offer_wall, user);
}

static void note_body(cpShape *shape, void *user) {
    wf_collider *collider = shape->userData;
    if (can_be_shoved(collider)) WF_PUSH((wf_colliders *)user, collider);
}

void wf_physics_shove(wf_physics *physics) {
    wf_colliders bodies = {0};
    // A wall that has stopped inside a body still holds it.
    WF_EACH_LINK (link, &physics->shoved) {
        wf_collider *collider = WF_OWNER(link, wf_collider, shoved);
        if (collider->shove.held_by && can_be_shoved(collider)) WF_PUSH(&bodies, collider);
        collider->shove = (wf_shove){0};
        wf_list_remove(link);
    }
    if (!wf_list_empty(&physics->sliding)) {
        wf_walls_find_near_bodies(physics);
        WF_EACH (wall, &physics->scratch)
            if (!wf_pose_equal((*wall)->from, (*wall)->pose))
                cpSpaceBBQuery(physics->space, (*wall)->swept, wf_groups_query_filter(), note_body,
                               &bodies);
    }
    wf_colliders_sort(&bodies);
    pressings all = {0};
    WF_EACH (body, &bodies) wf_collider_all_pieces(*body, find_walls, &all);
    if (all.found.count > 1)
        qsort(all.found.items, (size_t)all.found.count, sizeof(pressing), compare_pressings);
    row r = {0};
    WF_EACH (p, &all.found) {
        r.wall = p->wall;
        r.members.count = 0;
        if (p->body->collider->shove.wall == p->wall->id || !measure_push(&r, p->body)) continue;
        WF_PUSH(&r.members, (member){p->body->collider, .behind = -1});
        if (gather(&r)) shove(&r);
    }
    WF_FREE(&r.members);
    WF_FREE(&all.found);
    WF_FREE(&bodies);
}
