// Turns a body's fields and scale into an outline, a Chipmunk shape and a mass.
#include <string.h>

#include "world/physics/internal.h"

#include <chipmunk/chipmunk_unsafe.h>

bool wf_polygon_validate(wf_points points, wf_error *error) {
    if (points.count < 3 || points.count > WF_MAX_CORNERS)
        return wf_fail(error, "a polygon needs from 3 to %d \"points\", not %d", WF_MAX_CORNERS,
                       points.count);
    cpVect corners[WF_MAX_CORNERS];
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
    cpVect *corners = collider->outline.corners;
    if (outline.count != collider->outline.count) {
        if (corners != collider->box) free(corners);
        corners = size <= sizeof collider->box ? collider->box : wf_allocate(size);
    }
    outline.corners = memcpy(corners, outline.corners, size);
    collider->outline = outline;
}

static void set_mass(wf_collider *collider) {
    const wf_convex *outline = &collider->outline;
    cpVect centre = cpvzero;
    if (collider->type == WF_DYNAMIC) {
        if (collider->fields->shape == WF_POLYGON)
            centre = cpCentroidForPoly(outline->count, outline->corners);
        centre = wf_bounded_vector(centre, WF_MAX_SIZE);
        double spread = outline->count == 1 ? cpMomentForCircle(1, 0, outline->radius, cpvzero)
                                            : cpMomentForPoly(1, outline->count, outline->corners,
                                                              cpvneg(centre), 0);
        // A speck with no inertia to speak of would make joints unsolvable.
        double moment = collider->fields->mass * fmax(spread, 1);
        cpBodySetMass(&collider->body, collider->fields->mass);
        cpBodySetMoment(&collider->body, collider->fields->fixed_rotation ? INFINITY : moment);
    }
    cpBodySetCenterOfGravity(&collider->body, centre);
}

// An existing shape is changed in place, so that what it touches does not touch it anew.
static void fit_shape(wf_collider *collider) {
    wf_physics *physics = collider->physics;
    const wf_convex *outline = &collider->outline;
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
    cpShapeSetCollisionType(shape, collider->terrain ? WF_SLAB_SHAPE : WF_PLAIN_SHAPE);
    cpShapeSetFilter(shape, collider->physics->groups.rules[collider->group].filter);
}

void wf_collider_shape(wf_collider *collider) {
    if (collider->terrain) {
        wf_collider_set_pose(collider, collider->pose);
        return;
    }
    cpVect corners[WF_MAX_CORNERS];
    wf_convex outline = outline_of(collider->fields, collider->scale, corners);
    if (collider->sensor || (outline.count == 1) != (collider->outline.count == 1))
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
    if (collider->terrain) cpSpaceReindexShapesForBody(collider->physics->space, &collider->body);
    if (collider->shape && cpShapeGetSpace(collider->shape))
        cpSpaceReindexShape(collider->physics->space, collider->shape);
}
