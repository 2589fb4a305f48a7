// The life of the Chipmunk space, and queries of it.

#include "base/random.h"
#include "world/physics/slide.h"
#include "world/physics/space.h"

// Chipmunk's tree of shapes is as deep as the number that are added in a row, and shallow when
// they come in no order. Up to this many are not worth mixing.
enum { FEW_SHAPES = 64 };

static void reset(wf_physics *physics, wf_world *world) {
    *physics = (wf_physics){.world = world,
                            .hooks = physics->hooks,
                            .colliders = {.size = sizeof(wf_collider)},
                            .shapes = {.size = sizeof(wf_shape_storage)},
                            .touches = {.size = sizeof(wf_touch)},
                            .sensors = {WF_EMPTY_TREE, WF_EMPTY_TREE},
                            .walls = WF_EMPTY_TREE,
                            .fast_bodies = WF_EMPTY_TREE};
    wf_link *lists[] = {&physics->moving,  &physics->driven,  &physics->sliding,  &physics->stirred,
                        &physics->waiting, &physics->retired, &physics->terrains, &physics->shoved};
    for (int i = 0; i < WF_COUNT(lists); i++) wf_list_init(lists[i]);
}

wf_physics *wf_physics_new(wf_world *world, const wf_physics_hooks *hooks) {
    wf_physics *physics = wf_allocate(sizeof *physics);
    reset(physics, world);
    physics->hooks = *hooks;
    return physics;
}

// The space goes as a whole, because Chipmunk searches all its bodies to remove one.
void wf_physics_clear(wf_physics *physics) {
    if (physics->space) wf_sleep_wake_all(physics->space); // Waking frees a sleeper's contacts.
    cpSpaceFree(physics->space);
    WF_EACH_LINK (link, &physics->retired)
        wf_collider_release(WF_OWNER(link, wf_collider, pending));
    wf_groups_free(&physics->groups);
    wf_pool_free(&physics->colliders);
    wf_pool_free(&physics->shapes);
    wf_pool_free(&physics->touches);
    for (int i = 0; i < WF_COUNT(physics->sensors); i++) wf_tree_free(&physics->sensors[i]);
    wf_tree_free(&physics->walls);
    wf_tree_free(&physics->fast_bodies);
    WF_FREE(&physics->meetings);
    WF_FREE(&physics->neighbours);
    WF_FREE(&physics->new_overlaps);
    WF_FREE(&physics->changed);
    WF_FREE(&physics->visitors);
    WF_FREE(&physics->hits);
    WF_FREE(&physics->obstacles);
    WF_FREE(&physics->scratch);
    WF_FREE(&physics->arriving);
    reset(physics, physics->world);
}

void wf_physics_free(wf_physics *physics) {
    if (!physics) return;
    wf_physics_clear(physics);
    wf_free(physics);
}

void wf_physics_open(wf_physics *physics) {
    if (physics->space) return;
    physics->space = wf_space_new();
    physics->enter_name = wf_intern(wf_world_names(physics->world), "enter");
    physics->exit_name = wf_intern(wf_world_names(physics->world), "exit");
    wf_physics_set_gravity(physics, physics->gravity);
    wf_groups_build(&physics->groups, wf_world_game(physics->world));
    wf_contacts_install(physics);
    wf_sleep_enable(physics->space);
}

void wf_physics_set_gravity(wf_physics *physics, wf_xy gravity) {
    cpVect pull = wf_bounded_vector(cpv(gravity.x, gravity.y), WF_MAX_SPEED);
    physics->gravity = (wf_xy){pull.x, pull.y};
    if (!physics->space) return;
    wf_sleep_wake_all(physics->space);
    cpSpaceSetGravity(physics->space, pull);
}

wf_xy wf_physics_gravity(const wf_physics *physics) { return physics->gravity; }

static void release(wf_collider *collider) {
    wf_collider_release(collider);
    wf_pool_give(&collider->physics->colliders, collider);
}

static void drop_outsiders(cpArray *bodies) {
    int kept = 0;
    for (int i = 0; i < bodies->num; i++)
        if (cpBodyGetSpace(bodies->arr[i])) bodies->arr[kept++] = bodies->arr[i];
    bodies->num = kept;
}

// Chipmunk searches all its bodies to remove one, so past the first few they go in one pass.
static void remove_retired(wf_physics *physics) {
    int count = 0;
    wf_link leaving;
    wf_list_init(&leaving);
    WF_EACH_LINK (link, &physics->retired) {
        wf_collider *collider = WF_OWNER(link, wf_collider, pending);
        wf_list_remove(link);
        wf_collider_drop_shape(collider);
        if (collider->compound) wf_compound_empty(collider->compound);
        if (cpBodyGetSpace(&collider->body) && ++count > FEW_SHAPES) {
            cpBodyActivate(&collider->body);
            collider->body.space = NULL;
            wf_list_append(&leaving, link);
            continue;
        }
        if (cpBodyGetSpace(&collider->body)) cpSpaceRemoveBody(physics->space, &collider->body);
        release(collider);
    }
    if (wf_list_empty(&leaving)) return;
    drop_outsiders(physics->space->staticBodies);
    drop_outsiders(physics->space->dynamicBodies);
    WF_EACH_LINK (link, &leaving) release(WF_OWNER(link, wf_collider, pending));
}

// In rounds, each a random choice of twice as many as the last. That keeps the tree shallow,
// while neighbours still follow each other and find their branch in the cache.
static void add_arriving(wf_physics *physics) {
    int rounds = 0;
    while (physics->arriving.count >> rounds > FEW_SHAPES) rounds++;
    for (int round = rounds; round >= 0; round--) {
        wf_random random = {0};
        WF_EACH (shape, &physics->arriving)
            if (__builtin_ctzll(wf_random_bits(&random) | UINT64_C(1) << rounds) == round)
                cpSpaceAddShape(physics->space, *shape);
    }
}

static void take_waiting_shapes(wf_collider *collider) {
    wf_physics *physics = collider->physics;
    wf_list_remove(&collider->pending);
    if (!collider->compound) {
        WF_PUSH(&physics->arriving, collider->shape);
        return;
    }
    WF_EACH_LINK (link, &collider->compound->waiting) {
        wf_list_remove(link);
        WF_PUSH(&physics->arriving, &WF_OWNER(link, wf_slab, waiting)->shape.shape);
    }
}

void wf_physics_flush(wf_physics *physics) {
    wf_overlaps_tidy(physics);
    remove_retired(physics);
    physics->arriving.count = 0;
    WF_EACH_LINK (link, &physics->waiting)
        take_waiting_shapes(WF_OWNER(link, wf_collider, pending));
    add_arriving(physics);
}

static int compare_ranks(const void *a, const void *b) {
    uint64_t p = (*(wf_collider *const *)a)->rank, q = (*(wf_collider *const *)b)->rank;
    return (p > q) - (p < q);
}

void wf_colliders_sort_by_rank(wf_colliders *colliders) {
    if (colliders->count > 1)
        qsort(colliders->items, (size_t)colliders->count, sizeof(wf_collider *), compare_ranks);
}

void wf_colliders_sort(wf_colliders *colliders) {
    if (colliders->count < 2) return;
    wf_colliders_sort_by_rank(colliders);
    int kept = 1;
    for (int i = 1; i < colliders->count; i++)
        if (colliders->items[i]->serial != colliders->items[kept - 1]->serial)
            colliders->items[kept++] = colliders->items[i];
    colliders->count = kept;
}

static cpVect point_of(wf_xy point) {
    return wf_bounded_vector(cpv(point.x, point.y), 2 * WF_MAX_COORDINATE);
}

typedef struct ray_search {
    wf_entity ignored[2];
    const wf_collider *nearest;
    wf_ray_hit hit;
} ray_search;

static bool is_seam(const cpShape *shape, cpVect point, cpVect normal) {
    const wf_collider *collider = cpShapeGetUserData(shape);
    cpVect outside = cpvadd(point, cpvmult(normal, WF_MIN_SIZE));
    return wf_compound_covers(collider->compound, wf_piece_of(shape),
                              wf_pose_unplace(collider->pose, outside));
}

static void offer_to_ray(cpShape *shape, cpVect point, cpVect normal, cpFloat fraction,
                         void *user) {
    ray_search *ray = user;
    const wf_collider *collider = cpShapeGetUserData(shape);
    if (wf_same(collider->entity, ray->ignored[0]) || wf_same(collider->entity, ray->ignored[1]))
        return;
    // A ray that strikes the very end of a seam has hit the outline there, in another piece.
    if (collider->compound && fraction > 0 && is_seam(shape, point, normal)) fraction += 1e-12;
    if (ray->nearest && (fraction == ray->hit.fraction ? collider->serial > ray->nearest->serial
                                                       : fraction > ray->hit.fraction))
        return;
    ray->nearest = collider;
    ray->hit = (wf_ray_hit){collider->entity,
                            {point.x, point.y},
                            {wf_bounded(normal.x, 1), wf_bounded(normal.y, 1)},
                            fraction};
}

bool wf_physics_ray_cast(wf_physics *physics, wf_xy from, wf_xy to, wf_entity ignored,
                         wf_entity also_ignored, wf_ray_hit *hit) {
    if (!physics->space) return false;
    wf_physics_flush(physics);
    ray_search ray = {.ignored = {ignored, also_ignored}};
    cpSpaceSegmentQuery(physics->space, point_of(from), point_of(to), 0, wf_groups_query_filter(),
                        offer_to_ray, &ray);
    if (!ray.nearest) return false;
    // Chipmunk leaves the point at the ray's end when the ray starts inside a shape.
    if (ray.hit.fraction == 0) ray.hit.point = from;
    *hit = ray.hit;
    return true;
}

static void offer_piece_to_circle(const wf_piece *piece, void *circle) {
    wf_collider *collider = piece->collider;
    cpVect corners[WF_MAX_CORNERS], normal;
    wf_convex outline = wf_convex_place(&piece->outline, collider->pose, corners);
    if (wf_convex_depth(circle, &outline, &normal) > 0)
        WF_PUSH(&collider->physics->scratch, collider);
}

static void offer_to_circle(void *sensor, void *circle) {
    wf_collider_all_pieces(sensor, offer_piece_to_circle, circle);
}

static void offer_shape_to_circle(cpShape *shape, void *circle) {
    offer_piece_to_circle(wf_piece_of(shape), circle);
}

void wf_physics_overlap(wf_physics *physics, wf_xy centre, double radius, wf_entities *found) {
    if (!physics->space || !(radius >= 0)) return;
    wf_physics_flush(physics);
    cpVect point = point_of(centre);
    wf_convex circle = {&point, 1, fmin(radius, 8 * WF_MAX_COORDINATE)};
    cpBB bounds = cpBBNewForCircle(point, circle.radius);
    physics->scratch.count = 0;
    cpSpaceBBQuery(physics->space, bounds, wf_groups_query_filter(), offer_shape_to_circle,
                   &circle);
    for (int i = 0; i < WF_COUNT(physics->sensors); i++)
        wf_tree_query(&physics->sensors[i], bounds, offer_to_circle, &circle);
    wf_colliders_sort(&physics->scratch);
    WF_EACH (collider, &physics->scratch) WF_PUSH(found, (*collider)->entity);
}
