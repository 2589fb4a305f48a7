// Turns a body's fields and scale into an outline, a Chipmunk shape and a mass.
#include <string.h>

#include "base/polygon.h"
#include "world/physics/internal.h"

#include <chipmunk/chipmunk_unsafe.h>

bool wf_polygon_validate(wf_points points, wf_error *error) {
    if (points.count < 3 || points.count > WF_MAX_BODY_POINTS)
        return wf_fail(error, "a polygon needs from 3 to %d \"points\", not %d", WF_MAX_BODY_POINTS,
                       points.count);
    cpVect corners[WF_MAX_BODY_POINTS];
    for (int i = 0; i < points.count; i++) corners[i] = cpv(points.items[i].x, points.items[i].y);
    return wf_convex_wrap(&(wf_convex){corners, points.count, 0}) ||
           wf_fail(error, "a polygon's \"points\" must enclose an area, and not lie on a line");
}

static double scaled_size(double size, double scale) {
    return cpfclamp(size * fabs(scale), WF_MIN_SIZE, WF_MAX_SIZE);
}

static wf_convex box_outline(double width, double height, cpVect *corners) {
    corners[0] = cpv(width / 2, -height / 2);
    corners[1] = cpv(width / 2, height / 2);
    corners[2] = cpv(-width / 2, height / 2);
    corners[3] = cpv(-width / 2, -height / 2);
    return (wf_convex){corners, 4, 0};
}

static wf_convex polygon_outline(wf_points points, cpVect scale, cpVect *corners) {
    for (int i = 0; i < points.count; i++)
        corners[i] = wf_bounded_vector(
            cpv(points.items[i].x * scale.x, points.items[i].y * scale.y), WF_MAX_SIZE);
    wf_convex outline = {corners, points.count, 0};
    return wf_convex_wrap(&outline) ? outline : box_outline(WF_MIN_SIZE, WF_MIN_SIZE, corners);
}

// Of a polygon, this is its convex hull.
static wf_convex outline_of(const wf_body *fields, cpVect scale, cpVect *corners) {
    if (fields->shape == WF_POLYGON) return polygon_outline(fields->points, scale, corners);
    if (fields->shape == WF_BOX)
        return box_outline(scaled_size(fields->width, scale.x),
                           scaled_size(fields->height, scale.y), corners);
    corners[0] = cpvzero;
    return (wf_convex){corners, 1, scaled_size(fields->radius, fmax(fabs(scale.x), fabs(scale.y)))};
}

static void keep_outline(wf_collider *collider, wf_convex outline) {
    size_t size = (size_t)outline.count * sizeof(cpVect);
    cpVect *corners = collider->whole.outline.corners;
    if (outline.count != collider->whole.outline.count) {
        if (corners != collider->box) wf_free(corners);
        corners = size <= sizeof collider->box ? collider->box : wf_allocate(size);
    }
    outline.corners = memcpy(corners, outline.corners, size);
    collider->whole.outline = outline;
    collider->whole.half_width = wf_convex_half_width(&outline);
}

// How a body's area is spread about its entity.
typedef struct spread {
    double area, half_width;
    cpVect first_moment;
    double second_moment;
} spread;

static void add_to_spread(const wf_piece *piece, void *user) {
    spread *all = user;
    const wf_convex *shape = &piece->outline;
    bool round = shape->count == 1;
    double area =
        round ? cpAreaForCircle(0, shape->radius) : cpAreaForPoly(shape->count, shape->corners, 0);
    all->area += area;
    all->half_width = fmax(all->half_width, piece->half_width);
    if (piece->collider->fields->shape == WF_POLYGON)
        all->first_moment = cpvadd(all->first_moment,
                                   cpvmult(cpCentroidForPoly(shape->count, shape->corners), area));
    all->second_moment += round ? cpMomentForCircle(area, 0, shape->radius, cpvzero)
                                : cpMomentForPoly(area, shape->count, shape->corners, cpvzero, 0);
}

static void set_mass(wf_collider *collider) {
    spread all = {0};
    wf_collider_all_pieces(collider, add_to_spread, &all);
    cpVect centre = cpvzero;
    if (collider->type == WF_DYNAMIC) {
        centre = wf_bounded_vector(cpvmult(all.first_moment, 1 / all.area), WF_MAX_SIZE);
        // A speck with no inertia to speak of would make joints unsolvable.
        double moment =
            collider->fields->mass * fmax(all.second_moment / all.area - cpvlengthsq(centre), 1);
        cpBodySetMass(&collider->body, collider->fields->mass);
        cpBodySetMoment(&collider->body, collider->fields->fixed_rotation ? INFINITY : moment);
    }
    cpBodySetCenterOfGravity(&collider->body, centre);
    const wf_convex *outline = &collider->whole.outline;
    collider->half_width = all.half_width;
    collider->reach = 0;
    for (int i = 0; i < outline->count; i++)
        collider->reach = fmax(collider->reach, cpvdist(outline->corners[i], centre));
}

static void drop_compound(wf_collider *collider) {
    if (!collider->compound) return;
    wf_compound_empty(collider->compound);
    wf_compound_free(collider->compound);
    wf_list_remove(&collider->pending);
    collider->compound = NULL;
}

// False if the body is one convex piece. A polygon that crosses itself has no inside, and counts as
// its hull.
static bool split(wf_collider *collider, wf_convex hull) {
    wf_points points = collider->fields->points;
    if (collider->fields->shape != WF_POLYGON) return false;
    wf_xy around[WF_MAX_BODY_POINTS], corners[WF_MAX_CORNERS];
    if (wf_polygon_is_convex(points) || wf_polygon_crosses_itself(points)) {
        if (hull.count <= WF_MAX_CORNERS) return false;
        for (int i = 0; i < hull.count; i++)
            around[i] = (wf_xy){hull.corners[i].x / collider->scale.x,
                                hull.corners[i].y / collider->scale.y};
        points = (wf_points){around, hull.count};
    }
    wf_collider_drop_shape(collider);
    wf_compound_begin(collider);
    wf_integers indices = {0};
    wf_polygon_split(points, WF_MAX_CORNERS, &indices);
    int count = 0;
    WF_EACH (index, &indices) {
        if (*index >= 0) {
            corners[count++] = points.items[*index];
            continue;
        }
        wf_compound_add(collider->compound, 0, (wf_points){corners, count}, false);
        count = 0;
    }
    WF_FREE(&indices);
    if (!collider->compound->tree.root) drop_compound(collider);
    return collider->compound != NULL;
}

// An existing shape is changed in place, so that what it touches does not touch it anew.
static void fit_shape(wf_collider *collider) {
    wf_physics *physics = collider->physics;
    const wf_convex *outline = &collider->whole.outline;
    if (collider->shape) {
        if (outline->count == 1)
            cpCircleShapeSetRadius(collider->shape, outline->radius);
        else
            cpPolyShapeSetVertsRaw(collider->shape, outline->count, outline->corners);
        return;
    }
    wf_shape_storage *storage = wf_pool_take(&physics->shapes);
    if (outline->count == 1)
        cpCircleShapeInit(&storage->circle, &collider->body, outline->radius, cpvzero);
    else
        cpPolyShapeInitRaw(&storage->polygon, &collider->body, outline->count, outline->corners, 0);
    collider->shape = (cpShape *)storage;
    cpShapeSetUserData(collider->shape, collider);
    wf_enlist(&physics->waiting, &collider->pending);
}

void wf_collider_set_surface(const wf_collider *collider, cpShape *shape) {
    const wf_body *fields = collider->fields;
    cpShapeSetFriction(shape, fields->friction);
    cpShapeSetElasticity(shape, fields->bounce);
    cpShapeSetFilter(shape, collider->physics->groups.rules[collider->group].filter);
}

void wf_collider_shape(wf_collider *collider) {
    if (wf_is_terrain(collider)) {
        wf_collider_set_pose(collider, collider->pose);
        return;
    }
    cpVect corners[WF_MAX_BODY_POINTS];
    wf_convex outline = outline_of(collider->fields, collider->scale, corners);
    drop_compound(collider);
    if (split(collider, outline)) {
        wf_compound_finish(collider->compound);
        set_mass(collider);
        wf_collider_set_pose(collider, collider->pose);
        return;
    }
    if (outline.count > WF_MAX_CORNERS) outline = box_outline(WF_MIN_SIZE, WF_MIN_SIZE, corners);
    if (collider->sensor || (outline.count == 1) != (collider->whole.outline.count == 1))
        wf_collider_drop_shape(collider);
    keep_outline(collider, outline);
    set_mass(collider);
    wf_collider_set_pose(collider, collider->pose);
    if (collider->sensor) return;
    fit_shape(collider);
    wf_collider_set_surface(collider, collider->shape);
    wf_collider_reindex(collider);
}

void wf_collider_drop_shape(wf_collider *collider) {
    if (!collider->shape) return;
    if (cpShapeGetSpace(collider->shape))
        cpSpaceRemoveShape(collider->physics->space, collider->shape);
    wf_list_remove(&collider->pending);
    cpShapeDestroy(collider->shape);
    wf_pool_give(&collider->physics->shapes, collider->shape);
    collider->shape = NULL;
}

void wf_collider_reindex(wf_collider *collider) {
    if (collider->compound) cpSpaceReindexShapesForBody(collider->physics->space, &collider->body);
    if (collider->shape && cpShapeGetSpace(collider->shape))
        cpSpaceReindexShape(collider->physics->space, collider->shape);
}
