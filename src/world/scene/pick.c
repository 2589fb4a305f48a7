#include "world/scene/pick.h"

#include "world/core/store.h"
#include "world/core/transfer.h"
#include "world/scene/camera.h"
#include "world/scene/internal.h"
#include "world/scene/looks.h"

enum { LINE_REACH = 3 }; // A thin line can be hit from this far, in its own pixels.
enum { AIMS_ACROSS = 9 };

wf_pointer_state *wf_world_pointer(const wf_world *world) { return &world->scenery->pointer; }

void wf_pointer_hash(const wf_world *world, wf_hash *hash) {
    const wf_pointer_state *self = wf_world_pointer(world);
    if (self->hovered.generation) wf_hash_handle(hash, self->hovered);
    if (!self->pressed.generation) return;
    wf_hash_handle(hash, self->pressed);
    wf_hash_handle(hash, self->dragged);
    wf_hash_handle(hash, self->sightline.camera);
    WF_HASH_NUMBERS(hash, self->pressed_at.x, self->pressed_at.y, self->grip.x, self->grip.y);
}

void wf_pointer_transfer(wf_world *world, wf_transfer *t) {
    wf_pointer_state *self = wf_world_pointer(world);
    wf_transfer own = wf_transfer_object(t, "pointer");
    wf_transfer_entity(&own, "hovered", &self->hovered);
    wf_transfer_entity(&own, "pressed", &self->pressed);
    wf_transfer_entity(&own, "dragged", &self->dragged);
    wf_transfer_entity(&own, "camera", &self->sightline.camera);
    WF_TRANSFER_NUMBERS(&own, "parallax", &self->sightline.parallax, WF_MAX_SCALE);
    WF_TRANSFER_NUMBERS(&own, "pressed_at", &self->pressed_at, WF_MAX_COORDINATE);
    WF_TRANSFER_NUMBERS(&own, "grip", &self->grip, WF_MAX_COORDINATE);
    wf_transfer_boolean(&own, "in_window", &self->sightline.in_window);
    wf_transfer_boolean(&own, "lifts", &self->lifts);
    wf_transfer_end(&own);
}

bool wf_entity_is_within(const wf_world *world, wf_entity entity, wf_entity tree) {
    while (entity.generation && !wf_same(entity, tree)) entity = wf_entity_parent(world, entity);
    return entity.generation != 0;
}

void wf_scene_lift(wf_world *world) {
    wf_scenery *scenery = world->scenery;
    wf_sightings *lifted = &scenery->sorting;
    int kept = 0;
    lifted->count = 0; // It has room for them all.
    WF_EACH (sighting, &scenery->seen)
        if (wf_entity_is_within(world, sighting->figure->entity, scenery->pointer.dragged))
            lifted->items[lifted->count++] = *sighting;
        else
            scenery->seen.items[kept++] = *sighting;
    WF_EACH (sighting, lifted) scenery->seen.items[kept++] = *sighting;
}

static bool encloses(wf_points polygon, wf_xy at) {
    bool inside = false;
    for (int i = 0, j = polygon.count - 1; i < polygon.count; j = i++) {
        wf_xy a = polygon.items[i], b = polygon.items[j];
        if ((a.y > at.y) != (b.y > at.y) && at.x < wf_mix(a.x, b.x, (at.y - a.y) / (b.y - a.y)))
            inside = !inside;
    }
    return inside;
}

static bool is_on_line(const wf_line *line, wf_xy at) {
    for (int i = !line->closed; i < line->points.count; i++) {
        wf_xy a = line->points.items[(i ? i : line->points.count) - 1], b = line->points.items[i],
              along = {b.x - a.x, b.y - a.y};
        double share = ((at.x - a.x) * along.x + (at.y - a.y) * along.y) /
                       fmax(along.x * along.x + along.y * along.y, 1e-12);
        wf_xy nearest = wf_mix_points(a, b, fmax(0, fmin(share, 1)));
        if (hypot(at.x - nearest.x, at.y - nearest.y) <= fmax(line->width / 2, LINE_REACH))
            return true;
    }
    return false;
}

// `at` is in its entity's coordinates.
static bool covers(const wf_figure *figure, wf_xy at) {
    wf_box bounds = figure->extent.bounds;
    const wf_shape *shape = figure->component == &wf_shape_component ? figure->data : NULL;
    const wf_sprite *sprite = figure->component == &wf_sprite_component ? figure->data : NULL;
    if (figure->component == &wf_line_component) return is_on_line(figure->data, at);
    if (shape && shape->type == WF_POLYGON) return encloses(shape->points, at);
    if (shape && shape->type == WF_CIRCLE) return hypot(at.x, at.y) <= bounds.right;
    if (sprite && sprite->repeat_x && sprite->width == 0) at.x = bounds.left;
    if (sprite && sprite->repeat_y && sprite->height == 0) at.y = bounds.top;
    return figure->component != &wf_particles_component && wf_box_holds(bounds, at);
}

// One camera's view, or that of a level with none.
typedef struct view {
    const wf_camera *camera;
    wf_box viewport;
    wf_xy scroll;
} view;

static view view_of(wf_world *world, const wf_camera *camera) {
    if (!camera)
        return (view){NULL, {0, 0, world->game->window_width, world->game->window_height}, {0, 0}};
    wf_shot shot = wf_camera_shot(world, camera, 1);
    wf_xy size = wf_box_size(shot.viewport);
    return (view){camera, shot.viewport, {shot.centre.x - size.x / 2, shot.centre.y - size.y / 2}};
}

static wf_xy to_world(wf_world *world, const view *v, wf_xy parallax, wf_xy at) {
    wf_xy shift = wf_parallax_shift(parallax, v->scroll);
    if (v->camera) at = wf_camera_to_world(world, v->camera, at);
    return (wf_xy){at.x - shift.x, at.y - shift.y};
}

static bool draws_something(const wf_slot *slot) {
    for (const wf_instance *each = slot->instances; each; each = each->next)
        if (each->figure) return true;
    return false;
}

static wf_entity pick_body(wf_world *world, wf_xy point, wf_taker *take, void *user) {
    wf_entities found = {0};
    wf_entity taken = {0};
    wf_physics_overlap(world->physics, point, 0, &found);
    for (int i = found.count - 1; i >= 0 && !taken.generation; i--)
        if (!draws_something(wf_slot_of(world, found.items[i]))) taken = take(user, found.items[i]);
    WF_FREE(&found);
    return taken;
}

static wf_pick pick_in(wf_world *world, const view *v, wf_xy at, wf_taker *take, void *user) {
    wf_pick pick = {.sightline = {v->camera ? v->camera->entity : (wf_entity){0}, {1, 1}, false}};
    wf_xy point = to_world(world, v, pick.sightline.parallax, at);
    wf_sightings *seen =
        wf_scene_look(world, wf_box_grown(wf_box_between(point, point), LINE_REACH), v->scroll);
    wf_scene_sort(world);
    for (int i = seen->count - 1; i >= 0; i--) {
        const wf_figure *figure = seen->items[i].figure;
        int32_t layer = seen->items[i].layer;
        wf_affine to_figure;
        if ((v->camera && (layer < v->camera->min_layer || layer > v->camera->max_layer)) ||
            wf_figure_is_in_panel(world, figure) ||
            !wf_affine_invert(wf_transform_map(&figure->now), &to_figure) ||
            !covers(figure,
                    wf_affine_apply(to_figure, to_world(world, v, figure->extent.parallax, at))))
            continue;
        pick.entity = take(user, figure->entity);
        if (!pick.entity.generation) continue;
        pick.sightline.parallax = figure->extent.parallax;
        return pick;
    }
    pick.entity = pick_body(world, point, take, user);
    return pick;
}

wf_pick wf_scene_pick(wf_world *world, wf_xy at, wf_taker *take, void *user) {
    wf_link *cameras = wf_world_cameras(world);
    view v = view_of(world, NULL);
    wf_pick pick = {.sightline.parallax = {1, 1}};
    if (!wf_box_holds(v.viewport, at)) return pick;
    if (wf_list_empty(cameras)) return pick_in(world, &v, at, take, user);
    for (wf_link *link = cameras->previous; link != cameras; link = link->previous) {
        v = view_of(world, WF_OWNER(link, wf_camera, link));
        if (!wf_box_holds(v.viewport, at)) continue;
        pick = pick_in(world, &v, at, take, user);
        if (pick.entity.generation || v.camera->background[3] >= 1) break;
    }
    return pick;
}

wf_xy wf_sightline_point(wf_world *world, wf_sightline sightline, wf_xy at) {
    if (sightline.in_window) return at;
    view chosen = view_of(world, wf_main_camera(world));
    bool is_shown = false;
    WF_EACH_LINK (link, wf_world_cameras(world)) {
        view v = view_of(world, WF_OWNER(link, wf_camera, link));
        bool is_own = wf_same(v.camera->entity, sightline.camera),
             shows = wf_box_holds(v.viewport, at);
        if (shows || (is_own && !is_shown)) chosen = v;
        is_shown |= shows;
        if (shows && is_own) break;
    }
    return to_world(world, &chosen, sightline.parallax, at);
}

static void add_aims(wf_world *world, const view *v, wf_affine place, const wf_extent *extent,
                     wf_aims *aims) {
    wf_xy shift = wf_parallax_shift(extent->parallax, v->scroll);
    wf_box box = extent->bounds;
    for (int i = 0, count = AIMS_ACROSS * AIMS_ACROSS; i < count; i++) {
        div_t cell = div((i + count / 2) % count, AIMS_ACROSS);
        wf_xy at = wf_affine_apply(
            place, (wf_xy){wf_mix(box.left, box.right, (cell.rem + 0.5) / AIMS_ACROSS),
                           wf_mix(box.top, box.bottom, (cell.quot + 0.5) / AIMS_ACROSS)});
        at = (wf_xy){at.x + shift.x, at.y + shift.y};
        if (v->camera) at = wf_camera_to_screen(world, v->camera, at);
        if (wf_box_holds(v->viewport, at)) WF_PUSH(aims, at);
    }
}

static void add_slot_aims(wf_world *world, const view *v, const wf_slot *slot, wf_aims *aims) {
    wf_transform at = wf_entity_world_transform(world, slot->handle);
    const wf_body *body = wf_entity_body(world, slot->handle);
    wf_extent extent = {.bounds = body ? wf_body_bounds(body) : (wf_box){0}, .parallax = {1, 1}};
    if (body && !draws_something(slot)) add_aims(world, v, wf_transform_map(&at), &extent, aims);
    for (const wf_instance *each = slot->instances; each; each = each->next)
        if (each->figure && !wf_figure_is_in_panel(world, each->figure) &&
            wf_figure_measure(world, each->figure, &extent))
            add_aims(world, v, wf_transform_map(&at), &extent, aims);
}

void wf_scene_aims(wf_world *world, wf_entity entity, wf_aims *aims) {
    wf_slot *root = wf_slot_of(world, entity);
    if (!root || !root->alive) return;
    int first = world->work.count;
    wf_slot_push_tree(world, root);
    wf_link *cameras = wf_world_cameras(world), *link = cameras->next;
    do {
        view v = view_of(world, link == cameras ? NULL : WF_OWNER(link, wf_camera, link));
        for (int i = first; i < world->work.count; i++)
            add_slot_aims(world, &v, world->work.items[i], aims);
    } while ((link = link->next) != cameras);
    world->work.count = first;
}
