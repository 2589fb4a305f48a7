// Collide and slide. The body's outline is cast along its move, relative to each wall's own, up to
// the first that it would sink into. That wall becomes a plane that the rest of the move must keep
// to, and the cast goes on. So no speed or size can skip a wall, and a free move costs one cast.
//
// Casts cannot turn. Whatever turns does so in slices, each too small to get past anything, and the
// overlap that a slice makes is a plane that pushes.
//
// When no move satisfies every plane, other bodies give way first, and then the body's own turn.
// Failing that it is crushed: the walls that close on it go on through it, and only keep it from
// going further in.
#include "world/physics/slide.h"

#include "world/physics/planes.h"

// All are below Chipmunk's slop, so that it does not push the two apart.
#define RESTING_DEPTH 0.05
#define WALKER_DEPTH 0.09
#define LANDING_DEPTH 0.09 // Enough that a crate that lands nearly flat does so on both corners.
#define LONGEST_SLICE 4.0  // In pixels, at the tip of what turns.
#define FINEST_SLICE 0.5   // The same for the body itself, whose turn may have to end on a corner.
#define GATHERING_MARGIN 2.0
#define ROUNDING 1e-7
enum { MAX_SLICES = 256, MAX_CASTS = 32 };

static wf_slide slide_at_depth(wf_collider *collider, wf_pose from, wf_pose to, double depth) {
    return (wf_slide){collider,         from, to, {0, 1}, depth, fmin(RESTING_DEPTH, depth * 0.6),
                      .floor_cosine = 2};
}

wf_slide wf_slide_for_walker(wf_collider *collider, wf_pose from, wf_pose to) {
    wf_slide slide =
        slide_at_depth(collider, from, to, fmin(WALKER_DEPTH, collider->half_width / 4));
    slide.expelled = slide.turns_at_once = true;
    return slide;
}

wf_slide wf_slide_for_body(wf_collider *collider, wf_pose from, wf_pose to) {
    wf_slide slide = slide_at_depth(collider, from, to, wf_collider_allowed_depth(collider));
    slide.resting_depth = fmin(LANDING_DEPTH, slide.allowed_depth * 0.6);
    return slide;
}

// Times go from 0 to 1 over the whole slide, and rates are per that.
typedef struct progress {
    wf_slide *slide;
    wf_physics *physics;
    int first; // Of its obstacles.
    cpBB gathered;
    cpVect pivot, centre; // Its centre of gravity: from its entity, and in the world.
    double angle, angle_before_slice, turn_rate;
    cpVect desired_rate, rate;
    double now, slice_end;
    double lifted; // How far walls have moved it while it turns.
    bool deflected;
} progress;

#define EACH_OBSTACLE(o, p)                                                                        \
    for (wf_obstacle *o = (p)->physics->obstacles.items + (p)->first;                              \
         (o) < (p)->physics->obstacles.items + (p)->physics->obstacles.count; (o)++)

static wf_pose own_pose(const progress *p) {
    return (wf_pose){wf_pose_place((wf_pose){p->centre, p->angle}, cpvneg(p->pivot)), p->angle};
}

static wf_pose other_pose(const progress *p, const wf_obstacle *o) {
    return (wf_pose){wf_pose_between(o->from, o->to, p->now).position,
                     wf_pose_between(o->from, o->to, p->slice_end).angle};
}

static cpVect rate_of(const wf_obstacle *o) { return cpvsub(o->to.position, o->from.position); }

static void gather_within(progress *p, cpBB bounds) {
    if (cpBBContainsBB(p->gathered, bounds)) return;
    p->gathered = wf_bb_widened(cpBBMerge(p->gathered, bounds), GATHERING_MARGIN);
    wf_obstacles_gather(p->slide, p->first, p->gathered);
}

static void gather_for(progress *p, cpVect move) {
    wf_pose from = own_pose(p), to = {cpvadd(from.position, move), from.angle};
    gather_within(p, wf_sweep_bounds((wf_sweep){&p->slide->collider->whole.outline, from, to}));
}

static double tip_rate(const progress *p) {
    return wf_radians(fabs(p->turn_rate)) * p->slide->collider->reach;
}

// Chipmunk gives a bounce only to a body that ends the step on what it hit.
static void stop_at(progress *p, const wf_obstacle *o) {
    p->desired_rate = rate_of(o);
    p->turn_rate = 0;
}

static void note_contact(progress *p, const wf_obstacle *o) {
    double approach = -cpvdot(cpvsub(p->rate, rate_of(o)), o->push.normal) + tip_rate(p);
    if (p->slide->impact > 0 && !o->touched && approach >= p->slide->impact) stop_at(p, o);
}

static void measure(progress *p, wf_obstacle *o) {
    wf_obstacle_measure(p->slide, o, own_pose(p), other_pose(p, o));
}

static void touch(progress *p, wf_obstacle *o) {
    measure(p, o);
    o->touching = !o->ignored;
    if (o->touching) note_contact(p, o);
}

static void find_overlaps(progress *p) {
    gather_for(p, cpvzero);
    EACH_OBSTACLE(o, p) {
        if (o->ignored || o->crushing) continue;
        if (o->touching) {
            measure(p, o);
            o->touching = !o->ignored && o->push.depth > 0;
        } else if (wf_pieces_depth((wf_placed_piece){o->own, own_pose(p)},
                                   (wf_placed_piece){o->other, other_pose(p, o)},
                                   &(cpVect){0}) > o->allowed_depth) {
            touch(p, o);
        }
    }
}

static wf_plane plane_of(const progress *p, const wf_obstacle *o) {
    if (o->crushing) return (wf_plane){.normal = o->push.normal};
    double advance = cpvdot(rate_of(o), o->push.normal) * (p->slice_end - p->now);
    double wanted = advance + o->push.depth - o->resting_depth;
    return (wf_plane){o->push.normal,
                      fmin(advance + fmax(o->push.depth - o->allowed_depth, 0), wanted), wanted};
}

static bool try_planes(progress *p, cpVect *move) {
    wf_planes planes;
    planes.count = 0;
    EACH_OBSTACLE(o, p)
    if (o->touching) wf_planes_add(&planes, plane_of(p, o));
    return wf_planes_solve(&planes, cpvmult(p->desired_rate, p->slice_end - p->now),
                           p->slide->floor_cosine, move);
}

static bool make_bodies_give_way(progress *p) {
    bool any = false;
    EACH_OBSTACLE(o, p) {
        if (!o->touching || !o->gives_way) continue;
        o->touching = false;
        any = o->ignored = true;
    }
    return any;
}

static bool undo_turn(progress *p) {
    if (p->angle == p->angle_before_slice) return false;
    p->angle = p->angle_before_slice;
    p->turn_rate = 0;
    p->slide->turn_refused = true;
    find_overlaps(p);
    return true;
}

static bool pushes(const progress *p, const wf_obstacle *o) {
    return o->touching && plane_of(p, o).least > ROUNDING;
}

// A one-way platform crushes nothing: it goes by.
static void let_through(wf_obstacle *o) {
    o->ignored = wf_piece_is_one_way(o->other);
    o->touching = o->crushing = !o->ignored;
}

// The two that face each other most squarely are the jaws. A lift that the body only rides is not.
static bool crush(progress *p) {
    wf_obstacle *jaws[2] = {0};
    double least = INFINITY;
    EACH_OBSTACLE(a, p) {
        if (!pushes(p, a)) continue;
        EACH_OBSTACLE(b, p) {
            double facing = b->touching ? cpvdot(a->push.normal, b->push.normal) : INFINITY;
            if (!(facing < least)) continue;
            least = facing;
            jaws[0] = a;
            jaws[1] = b;
        }
    }
    if (!jaws[0]) return false;
    if (wf_piece_is_one_way(jaws[1]->other) && !pushes(p, jaws[1])) {
        let_through(jaws[0]);
        return true;
    }
    for (int i = 0; i < 2; i++)
        if (pushes(p, jaws[i])) let_through(jaws[i]);
    return true;
}

static cpVect without_part_into(cpVect vector, cpVect normal) {
    return cpvsub(vector, cpvmult(normal, fmin(cpvdot(vector, normal), 0)));
}

static void spend_velocity(wf_slide *slide, const wf_obstacle *o) {
    cpVect normal = o->push.normal;
    if (wf_is_floor(normal, slide->floor_cosine)) {
        slide->velocity.y = fmin(slide->velocity.y, 0);
        return;
    }
    // It keeps its speed against another body, which is how it pushes one.
    if (o->gives_way && !(slide->floor_cosine <= 1 && normal.y > 0.5)) return;
    if (wf_is_too_steep(normal, slide->floor_cosine, slide->velocity.x))
        normal = cpv(copysign(1, normal.x), 0);
    slide->velocity = without_part_into(slide->velocity, normal);
}

static cpVect choose_move(progress *p) {
    cpVect move = cpvzero;
    while (!try_planes(p, &move) && (make_bodies_give_way(p) || undo_turn(p) || crush(p))) continue;
    if (p->slice_end > p->now) p->rate = cpvmult(move, 1 / (p->slice_end - p->now));
    EACH_OBSTACLE(o, p) {
        if (!o->touching) continue;
        p->deflected = o->was_in_the_way = true;
        if (p->slide->expelled) spend_velocity(p->slide, o);
    }
    return move;
}

// The share of the move that is free, and what ends it. One that is touching has its plane.
static double cast(const progress *p, cpVect move, wf_obstacle **hit) {
    double first = 1, left = p->slice_end - p->now;
    *hit = NULL;
    EACH_OBSTACLE(o, p) {
        if (o->ignored || o->touching) continue;
        cpVect own_corners[WF_MAX_CORNERS], other_corners[WF_MAX_CORNERS];
        wf_convex a = wf_convex_place(&o->own->outline, own_pose(p), own_corners);
        wf_convex b = wf_convex_place(&o->other->outline, other_pose(p, o), other_corners);
        double time =
            wf_convex_cast(&a, cpvsub(move, cpvmult(rate_of(o), left)), &b, o->allowed_depth);
        if (!(time < first)) continue;
        first = time;
        *hit = o;
    }
    return first;
}

// A turn that brings another corner down on a wall ends there, like any other impact. Were it to go
// on, lifting the body as it went, a crate would roll off like a wheel.
static void note_lift(progress *p, cpVect desired, cpVect made) {
    if (p->slide->impact == 0 || tip_rate(p) < p->slide->impact || p->slide->turns_at_once) return;
    p->lifted += cpvdist(desired, made);
    if (p->lifted < p->slide->allowed_depth / 2) return;
    EACH_OBSTACLE(o, p)
    if (o->touching) stop_at(p, o);
}

static void run_slice(progress *p) {
    cpVect start = p->centre, desired = cpvmult(p->desired_rate, p->slice_end - p->now);
    for (int casts = 0; casts < MAX_CASTS; casts++) {
        find_overlaps(p);
        cpVect move = choose_move(p);
        gather_for(p, move);
        wf_obstacle *hit = NULL;
        double share = cast(p, move, &hit);
        p->centre = cpvadd(p->centre, cpvmult(move, share));
        if (!hit) break;
        p->now += (p->slice_end - p->now) * share;
        touch(p, hit);
    }
    p->now = p->slice_end;
    note_lift(p, desired, cpvsub(p->centre, start));
}

static int count_slices(progress *p) {
    const wf_collider *own = p->slide->collider;
    double longest = fmin(own->half_width / 2, LONGEST_SLICE), thinnest = INFINITY, others = 0;
    bool any = false;
    EACH_OBSTACLE(o, p) {
        any |= !o->ignored;
        thinnest = fmin(thinnest, o->own->half_width + o->other->half_width);
        double turn = wf_radians(fabs(wf_turn_between(o->from, o->to)));
        if (turn == 0 || o->ignored) continue;
        double furthest = cpvdist(p->centre, o->from.position) + own->reach + own->half_width +
                          cpvdist(p->desired_rate, rate_of(o));
        others = fmax(others, turn * fmin(furthest, wf_convex_reach(&o->other->outline)));
    }
    if (!any) return 1;
    // It cannot be followed through a faster turn than this, so it does not make one.
    double tip = p->slide->turns_at_once ? 0 : tip_rate(p);
    if (tip > MAX_SLICES * longest) {
        p->turn_rate *= MAX_SLICES * longest / tip;
        p->deflected = true;
    }
    return (int)cpfclamp(
        ceil(fmax((tip + others) / fmin(longest, thinnest / 2), tip / FINEST_SLICE)), 1,
        MAX_SLICES);
}

static void remember_crushes(const progress *p) {
    wf_collider *own = p->slide->collider;
    int count = 0;
    EACH_OBSTACLE(o, p) {
        if (!o->crushing) continue;
        if (!count) wf_collider_tell_crushed(own, o->other->collider);
        own->crushes.count = count++;
        WF_PUSH(&own->crushes, (wf_crush){o->other->id, o->push.normal});
    }
    own->crushes.count = count;
}

// Chipmunk will see to the velocity of a dynamic body, but for a wall that it has slid right off.
static void conclude(progress *p) {
    wf_slide *slide = p->slide;
    EACH_OBSTACLE(o, p) {
        if (!o->was_in_the_way || o->ignored) continue;
        if (o->touching && !o->crushing) measure(p, o);
        bool touches = o->touching && o->push.depth > 0;
        if (!slide->expelled && (!touches || o->crushing)) spend_velocity(slide, o);
        // Feeling for a floor, it may come to rest just off the piece that it met, on the next.
        bool stands =
            touches || (slide->trial && o->touching && o->push.depth > -2 * slide->allowed_depth);
        if (stands && !slide->ground && slide->velocity.y >= 0 &&
            wf_is_floor(o->push.normal, slide->floor_cosine))
            slide->ground = o->other->collider;
    }
    slide->end = p->deflected || slide->turn_refused ? own_pose(p) : slide->to;
    if (!slide->turn_refused && slide->turns_at_once) slide->end.angle = slide->to.angle;
    if (!slide->trial) remember_crushes(p);
}

void wf_slide_run(wf_slide *slide) {
    wf_collider *own = slide->collider;
    cpVect pivot = slide->turns_at_once ? cpvzero : own->body.cog;
    cpVect centre = wf_pose_place(slide->from, pivot),
           move = cpvsub(wf_pose_place(slide->to, pivot), centre);
    progress p = {slide,
                  own->physics,
                  own->physics->obstacles.count,
                  cpBBNewForCircle(centre, 0),
                  .pivot = pivot,
                  .centre = centre,
                  .angle = slide->from.angle,
                  .turn_rate = slide->to.angle - slide->from.angle,
                  .desired_rate = move,
                  .rate = move};
    // With room for one obstacle there is an array to walk.
    WF_PUSH(&p.physics->obstacles, (wf_obstacle){0});
    p.physics->obstacles.count--;
    gather_within(&p, wf_sweep_bounds((wf_sweep){&own->whole.outline, slide->from, slide->to}));
    int slices = count_slices(&p);
    for (int slice = 1; slice <= slices; slice++) {
        p.slice_end = (double)slice / slices;
        p.angle_before_slice = p.angle;
        if (!slide->turns_at_once)
            p.angle += p.turn_rate / slices;
        else if (slice == 1)
            p.angle = slide->to.angle;
        run_slice(&p);
    }
    conclude(&p);
    p.physics->obstacles.count = p.first;
}
