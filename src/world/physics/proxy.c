#include "world/physics/proxy.h"

// How far inside its nearest side a polygon's entity is.
static double inner_radius(const wf_convex *polygon) {
    double least = INFINITY;
    for (int i = 0; i < polygon->count; i++) {
        cpVect corner = polygon->corners[i], next = polygon->corners[(i + 1) % polygon->count];
        least = cpfmin(least, cpvcross(corner, next) / cpvdist(corner, next));
    }
    return least > 0 ? least : -INFINITY;
}

static void measure(wf_proxy *proxy, const wf_collider *collider) {
    const wf_convex *outline = &collider->whole.outline;
    if (collider->compound) {
        proxy->inner = -INFINITY;
        proxy->margin = INFINITY;
        return;
    }
    double reach = wf_convex_reach(outline), angle = collider->pose.angle;
    proxy->radius = reach + outline->radius;
    proxy->margin = 1e-4 + 1e-7 * proxy->radius;
    proxy->swing = wf_radians(fabs(wf_turn_between(collider->from, collider->pose))) * reach;
    proxy->is_box = collider->fields->shape == WF_BOX;
    proxy->is_exact = collider->fields->shape != WF_POLYGON;
    if (proxy->is_box) {
        proxy->axis = angle == 0 ? cpv(1, 0) : cpvforangle(wf_radians(angle));
        proxy->half = cpv(fabs(outline->corners[0].x), fabs(outline->corners[0].y));
    }
    double inner = proxy->is_exact ? collider->whole.half_width : inner_radius(outline);
    proxy->inner = inner - proxy->margin;
}

wf_proxy wf_proxy_of(wf_collider *collider) {
    bool is_fresh = collider->sensor || collider->stirred.next;
    wf_proxy proxy = {.collider = collider,
                      .rank = collider->rank,
                      .swept =
                          is_fresh ? collider->swept : wf_sweep_bounds(wf_collider_sweep(collider)),
                      .centre = collider->pose.position,
                      .travel = cpvsub(collider->pose.position, collider->from.position),
                      .group = collider->group,
                      .mobile = collider->mobile,
                      .is_stirred_sensor = collider->sensor && collider->stirred.next};
    measure(&proxy, collider);
    for (wf_entity at = collider->entity; at.generation;
         at = wf_entity_parent(collider->physics->world, at)) {
        proxy.root = at.index;
        proxy.depth++;
    }
    return proxy;
}

// How far apart two are along a direction from the first to the second. Negative if they overlap.
typedef struct gap {
    double width;
    cpVect way;
} gap;

static double extent(const wf_proxy *box, cpVect way) {
    return box->half.x * fabs(cpvdot(box->axis, way)) +
           box->half.y * fabs(cpvcross(box->axis, way));
}

static gap between_boxes(const wf_proxy *a, const wf_proxy *b, cpVect offset) {
    const cpVect ways[] = {a->axis, cpvperp(a->axis), b->axis, cpvperp(b->axis)};
    gap widest = {-INFINITY, cpvzero};
    for (int i = 0, count = cpveql(a->axis, b->axis) ? 2 : 4; i < count; i++) {
        double along = cpvdot(offset, ways[i]);
        double width = fabs(along) - extent(a, ways[i]) - extent(b, ways[i]);
        if (width > widest.width) widest = (gap){width, cpvmult(ways[i], copysign(1, along))};
    }
    return widest;
}

// `offset` leads from the nearest point of one to the centre of the other.
static gap to_circle(cpVect offset, double radius) {
    double length = cpvlength(offset);
    return (gap){length - radius, length > 1e-9 ? cpvmult(offset, 1 / length) : cpvzero};
}

static gap gap_between(const wf_proxy *a, const wf_proxy *b) {
    cpVect offset = cpvsub(b->centre, a->centre);
    if (!a->is_box) return to_circle(offset, a->radius + b->radius);
    if (b->is_box) return between_boxes(a, b, offset);
    cpVect own = cpvunrotate(offset, a->axis);
    cpVect nearest = {cpfclamp(own.x, -a->half.x, a->half.x),
                      cpfclamp(own.y, -a->half.y, a->half.y)};
    return to_circle(cpvrotate(cpvsub(own, nearest), a->axis), b->radius);
}

wf_proxy_verdict wf_proxies_compare_outlines(const wf_proxy *a, const wf_proxy *b) {
    if (b->is_box && !a->is_box) return wf_proxies_compare_outlines(b, a);
    gap found = gap_between(a, b);
    double margin = a->margin + b->margin;
    if (found.width < -margin && a->is_exact && b->is_exact) return WF_INSIDE;
    if (found.width <= margin) return WF_UNSURE;
    double opened = cpfmax(cpvdot(cpvsub(b->travel, a->travel), found.way), 0);
    return found.width - opened - a->swing - b->swing > margin ? WF_CLEAR : WF_OUTSIDE;
}
