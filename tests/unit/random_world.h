// Levels of random solids, for the property tests of physics. The measuring here shares no code
// with the engine's.
#pragma once

#include "base/random.h"
#include "stage.h"

enum { MOST_POINTS = 12, MOST_SOLIDS = 64 };

// A polygon about its entity, or with no points a circle.
typedef struct solid {
    wf_entity entity;
    wf_xy points[MOST_POINTS];
    int count;
    double radius;
} solid;

static inline int seeds(int usual) {
    const char *asked = getenv("WEFT_TEST_SEEDS");
    return asked ? (int)strtol(asked, NULL, 10) : usual;
}

static inline double between(wf_random *random, double low, double high) {
    return low + (high - low) * (double)(wf_random_bits(random) >> 11) / 0x1p53;
}

// Each size is as likely as twice that size.
static inline double sized(wf_random *random, double low, double high) {
    return exp(between(random, log(low), log(high)));
}

static inline bool chance(wf_random *random, double share) { return between(random, 0, 1) < share; }

static inline wf_xy turned(wf_xy point, double degrees) {
    double angle = degrees * M_PI / 180;
    return (wf_xy){point.x * cos(angle) - point.y * sin(angle),
                   point.x * sin(angle) + point.y * cos(angle)};
}

static inline solid box_of(double width, double height) {
    double x = width / 2, y = height / 2;
    return (solid){.points = {{-x, -y}, {x, -y}, {x, y}, {-x, y}}, .count = 4};
}

// A box, a circle, or a star that may be concave, within `reach` of its entity.
static inline solid random_solid(wf_random *random, double reach) {
    if (chance(random, 0.25)) return (solid){.radius = reach};
    if (chance(random, 0.5))
        return box_of(reach * sized(random, 0.2, 1.4), reach * sized(random, 0.2, 1.4));
    solid star = {.count = (int)between(random, 3, MOST_POINTS)};
    for (int i = 0; i < star.count; i++)
        star.points[i] =
            turned((wf_xy){reach * between(random, 0.4, 1), 0}, 360.0 * i / star.count);
    return star;
}

static inline void put(stage *s, wf_entity entity, const char *path, wf_value value) {
    if (!wf_entity_add(s->world, entity, component_of(s, path),
                       &(wf_assignment){field_of(s, path), value}, 1, &s->error))
        fail_msg("%s", s->error.text);
}

static inline solid add_solid(stage *s, solid shape, const char *type, wf_xy at, double angle) {
    shape.entity =
        wf_world_spawn(s->world, &(wf_spawn_desc){.position = &at, .angle = &angle}, &s->error);
    put(s, shape.entity, "body.type", TEXT(type));
    if (shape.count)
        put(s, shape.entity, "body.points",
            (wf_value){.kind = WF_POINTS, .points = {shape.points, shape.count}});
    else
        put(s, shape.entity, "body.radius", N(shape.radius));
    put(s, shape.entity, "body.shape", TEXT(shape.count ? "polygon" : "circle"));
    return shape;
}

static inline wf_xy place_of(stage *s, const solid *shape) {
    wf_transform at = wf_entity_world_transform(s->world, shape->entity);
    return (wf_xy){at.x, at.y};
}

static inline wf_xy corner_of(stage *s, const solid *shape, int index) {
    wf_transform at = wf_entity_world_transform(s->world, shape->entity);
    wf_xy arm = shape->count ? turned(shape->points[index], at.angle) : (wf_xy){0};
    return (wf_xy){at.x + arm.x, at.y + arm.y};
}

// Negative outside it.
static inline double depth_of_point(stage *s, const solid *shape, wf_xy point) {
    wf_transform at = wf_entity_world_transform(s->world, shape->entity);
    wf_xy p = turned((wf_xy){point.x - at.x, point.y - at.y}, -at.angle);
    if (!shape->count) return shape->radius - hypot(p.x, p.y);
    double nearest = INFINITY;
    bool inside = false;
    for (int i = 0; i < shape->count; i++) {
        wf_xy a = shape->points[i], b = shape->points[(i + 1) % shape->count];
        wf_xy side = {b.x - a.x, b.y - a.y}, from = {p.x - a.x, p.y - a.y};
        double along = (from.x * side.x + from.y * side.y) / (side.x * side.x + side.y * side.y);
        along = fmin(fmax(along, 0), 1);
        nearest = fmin(nearest, hypot(from.x - side.x * along, from.y - side.y * along));
        if ((a.y > p.y) != (b.y > p.y) && from.x < side.x * from.y / side.y) inside = !inside;
    }
    return inside ? nearest : -nearest;
}

// How far a corner or the rim of one reaches into the other.
static inline double overlap_of(stage *s, const solid *a, const solid *b) {
    double deepest = -INFINITY;
    for (int side = 0; side < 2; side++) {
        const solid *own = side ? a : b, *other = side ? b : a;
        for (int i = 0; i < (own->count ? own->count : 1); i++)
            deepest = fmax(deepest, depth_of_point(s, other, corner_of(s, own, i)) + own->radius);
    }
    return deepest;
}

// A regular polygon of walls, whose inner faces are `radius` from the origin.
typedef struct room {
    int sides;
    double radius, angle;
} room;

static inline void add_room(stage *s, wf_random *random, room shape, const char *type) {
    double length = 2.5 * shape.radius * tan(M_PI / shape.sides);
    for (int i = 0; i < shape.sides; i++) {
        double thickness = sized(random, 0.1, 40), angle = shape.angle + 360.0 * i / shape.sides;
        add_solid(s, box_of(thickness, length), type,
                  turned((wf_xy){shape.radius + thickness / 2, 0}, angle), angle);
    }
}

// How far it reaches past the room's inner faces.
static inline double escape_from(stage *s, room shape, const solid *body) {
    double furthest = -INFINITY;
    for (int side = 0; side < shape.sides; side++)
        for (int i = 0; i < (body->count ? body->count : 1); i++)
            furthest =
                fmax(furthest,
                     turned(corner_of(s, body, i), -shape.angle - 360.0 * side / shape.sides).x);
    return furthest + body->radius - shape.radius;
}

static inline void start_again(stage *s, double gravity) {
    wf_world_clear(s->world);
    wf_physics_set_gravity(wf_world_physics(s->world), (wf_xy){0, gravity});
}

static inline bool was_crushed(stage *s, wf_entity entity) {
    bool found = false;
    WF_EACH (event, wf_world_events(s->world))
        found |= wf_equal(event->name, "crushed") && wf_same(event->target, entity);
    return found;
}
