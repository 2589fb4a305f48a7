#include "world/physics/convex.h"

// Overlaps shallower than this are rounding.
#define TOUCH 1e-7
// A turning shape is swept in slices, each of which moves its tip by about a pixel.
enum { MAX_SLICES = 128 };

double wf_convex_reach(const wf_convex *shape) {
    double squared = 0;
    for (int i = 0; i < shape->count; i++) squared = fmax(squared, cpvlengthsq(shape->corners[i]));
    return sqrt(squared);
}

bool wf_convex_wrap(wf_convex *shape) {
    if (shape->count < 3) return false;
    shape->count = cpConvexHull(shape->count, shape->corners, shape->corners, NULL, 1e-4);
    double perimeter = 0;
    for (int i = 0; i < shape->count; i++)
        perimeter += cpvdist(shape->corners[i], shape->corners[(i + 1) % shape->count]);
    double area = cpAreaForPoly(shape->count, shape->corners, 0);
    return shape->count >= 3 && area > perimeter * WF_MIN_SIZE / 8;
}

wf_convex wf_convex_place(const wf_convex *shape, wf_pose pose, cpVect *corners) {
    cpVect turn = pose.angle == 0 ? cpv(1, 0) : cpvforangle(wf_radians(pose.angle));
    for (int i = 0; i < shape->count; i++)
        corners[i] = cpvadd(pose.position, cpvrotate(shape->corners[i], turn));
    return (wf_convex){corners, shape->count, shape->radius};
}

wf_range wf_convex_project(const wf_convex *shape, cpVect axis) {
    wf_range result = {INFINITY, -INFINITY};
    for (int i = 0; i < shape->count; i++) {
        double along = cpvdot(shape->corners[i], axis);
        result = (wf_range){cpfmin(result.low, along), cpfmax(result.high, along)};
    }
    return (wf_range){result.low - shape->radius, result.high + shape->radius};
}

// Two convex shapes are apart exactly when their shadows on one of these axes are.
typedef struct axes {
    cpVect items[WF_MAX_PUSHES / 2];
    int count;
} axes;

static void add_axis(axes *list, cpVect direction) {
    double length = cpvlength(direction);
    if (length > 1e-12) list->items[list->count++] = cpvmult(direction, 1 / length);
}

static void add_edges(axes *list, const wf_convex *shape) {
    for (int i = 0; i < shape->count; i++)
        add_axis(list, cpvperp(cpvsub(shape->corners[(i + 1) % shape->count], shape->corners[i])));
}

// Only a circle needs these, so one of the shapes has a single corner.
static void add_corner_pairs(axes *list, const wf_convex *a, const wf_convex *b, cpVect shift) {
    if (a->count > 1 && b->count > 1) return;
    for (int i = 0; i < a->count; i++)
        for (int j = 0; j < b->count; j++)
            add_axis(list, cpvsub(cpvadd(a->corners[i], shift), b->corners[j]));
}

static void find_axes(axes *list, const wf_convex *a, const wf_convex *b) {
    list->count = 0;
    add_edges(list, a);
    add_edges(list, b);
    add_corner_pairs(list, a, b, cpvzero);
    if (!list->count) add_axis(list, cpv(0, -1)); // Circles with one centre.
}

double wf_convex_depth(const wf_convex *a, const wf_convex *b, cpVect *normal) {
    axes list;
    find_axes(&list, a, b);
    double least = INFINITY;
    *normal = cpv(0, -1);
    for (int i = 0; i < list.count && least > 0; i++) {
        wf_range p = wf_convex_project(a, list.items[i]), q = wf_convex_project(b, list.items[i]);
        double forward = q.high - p.low, backward = p.high - q.low;
        if (cpfmin(forward, backward) >= least) continue;
        least = cpfmin(forward, backward);
        *normal = forward <= backward ? list.items[i] : cpvneg(list.items[i]);
    }
    return least;
}

int wf_convex_pushes(const wf_convex *a, const wf_convex *b, wf_push *pushes) {
    axes list;
    find_axes(&list, a, b);
    for (int i = 0; i < list.count; i++) {
        wf_range p = wf_convex_project(a, list.items[i]), q = wf_convex_project(b, list.items[i]);
        *pushes++ = (wf_push){list.items[i], q.high - p.low};
        *pushes++ = (wf_push){cpvneg(list.items[i]), p.high - q.low};
    }
    return 2 * list.count;
}

double wf_convex_half_width(const wf_convex *shape) {
    axes list;
    list.count = 0;
    add_edges(&list, shape);
    double least = list.count ? INFINITY : shape->radius;
    for (int i = 0; i < list.count; i++) {
        wf_range width = wf_convex_project(shape, list.items[i]);
        least = fmin(least, (width.high - width.low) / 2);
    }
    return least;
}

static double cast_by_axes(const wf_convex *a, cpVect travel, const wf_convex *b, double depth) {
    axes list;
    find_axes(&list, a, b);
    wf_range time = {0, 1};
    for (int i = 0; i < list.count; i++) {
        wf_range p = wf_convex_project(a, list.items[i]), q = wf_convex_project(b, list.items[i]);
        double near = q.low - p.high + depth, far = q.high - p.low - depth;
        double speed = cpvdot(travel, list.items[i]);
        if (speed == 0) {
            if (near >= 0 || far <= 0) return INFINITY;
            continue;
        }
        time.low = cpfmax(time.low, (speed > 0 ? near : far) / speed);
        time.high = cpfmin(time.high, (speed > 0 ? far : near) / speed);
        if (time.low >= time.high) return INFINITY;
    }
    return time.low;
}

// When a moving point first comes within `radius` of a shape's corners and sides.
static double cast_point(cpVect from, cpVect travel, const wf_convex *shape, double radius) {
    double first = INFINITY, squared = cpvlengthsq(travel);
    for (int i = 0; i < shape->count; i++) {
        cpVect offset = cpvsub(from, shape->corners[i]);
        double closing = -cpvdot(offset, travel), aside = cpvcross(offset, travel);
        double room = squared * radius * radius - aside * aside;
        if (closing > 0 && room > 0) first = fmin(first, fmax(closing - sqrt(room), 0) / squared);
        if (shape->count == 1) break;

        cpVect side = cpvsub(shape->corners[(i + 1) % shape->count], shape->corners[i]);
        cpVect out = cpvnormalize(cpvrperp(side));
        double height = cpvdot(offset, out), speed = -cpvdot(travel, out);
        if (height < 0 || speed <= 0) continue;
        double time = fmax(height - radius, 0) / speed;
        double along = cpvdot(cpvadd(offset, cpvmult(travel, time)), side);
        if (along >= 0 && along <= cpvlengthsq(side)) first = fmin(first, time);
    }
    return first <= 1 ? first : INFINITY;
}

double wf_convex_cast(const wf_convex *a, cpVect travel, const wf_convex *b, double depth) {
    double radius = a->radius + b->radius - depth;
    if (radius <= 0) return cast_by_axes(a, travel, b, depth);
    if (wf_convex_depth(a, b, &(cpVect){0}) > depth) return 0;
    return a->count == 1 ? cast_point(a->corners[0], travel, b, radius)
                         : cast_point(b->corners[0], cpvneg(travel), a, radius);
}

double wf_turn_between(wf_pose from, wf_pose to) {
    return to.angle == from.angle ? 0 : remainder(to.angle - from.angle, 360);
}

wf_pose wf_pose_between(wf_pose from, wf_pose to, double time) {
    if (time == 1 || wf_pose_equal(from, to)) return to;
    return (wf_pose){cpvlerp(from.position, to.position, time),
                     from.angle + wf_turn_between(from, to) * time};
}

static double tip_travel(wf_sweep sweep) {
    double turn = wf_turn_between(sweep.from, sweep.to);
    return turn == 0 ? 0 : wf_radians(fabs(turn)) * wf_convex_reach(sweep.shape);
}

static inline cpBB bounds_at(const wf_convex *shape, wf_pose pose) {
    cpVect turn = pose.angle == 0 ? cpv(1, 0) : cpvforangle(wf_radians(pose.angle));
    cpBB bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < shape->count; i++)
        bounds = cpBBExpand(bounds, cpvadd(pose.position, cpvrotate(shape->corners[i], turn)));
    return wf_bb_widened(bounds, shape->radius);
}

cpBB wf_sweep_bounds(wf_sweep sweep) {
    if (tip_travel(sweep) == 0)
        return cpBBMerge(bounds_at(sweep.shape, sweep.from), bounds_at(sweep.shape, sweep.to));
    double radius = wf_convex_reach(sweep.shape) + sweep.shape->radius;
    return cpBBMerge(cpBBNewForCircle(sweep.from.position, radius),
                     cpBBNewForCircle(sweep.to.position, radius));
}

bool wf_sweeps_end_overlapping(wf_sweep a, wf_sweep b) {
    cpVect a_corners[WF_MAX_CORNERS], b_corners[WF_MAX_CORNERS], normal;
    wf_convex p = wf_convex_place(a.shape, a.to, a_corners);
    wf_convex q = wf_convex_place(b.shape, b.to, b_corners);
    // Half of what a sweep needs, so that what has just left is never swept back in by rounding.
    return wf_convex_depth(&p, &q, &normal) > TOUCH / 2;
}

double wf_sweeps_meet(wf_sweep a, wf_sweep b) {
    int slices = (int)cpfclamp(ceil(tip_travel(a) + tip_travel(b)), 1, MAX_SLICES);
    cpVect travel =
        cpvsub(cpvsub(a.to.position, a.from.position), cpvsub(b.to.position, b.from.position));
    for (int i = 0; i < slices; i++) {
        cpVect a_corners[WF_MAX_CORNERS], b_corners[WF_MAX_CORNERS];
        wf_convex p =
            wf_convex_place(a.shape, wf_pose_between(a.from, a.to, (double)i / slices), a_corners);
        wf_convex q =
            wf_convex_place(b.shape, wf_pose_between(b.from, b.to, (double)i / slices), b_corners);
        double time = wf_convex_cast(&p, cpvmult(travel, 1.0 / slices), &q, TOUCH);
        if (time <= 1) return (i + time) / slices;
    }
    return INFINITY;
}
