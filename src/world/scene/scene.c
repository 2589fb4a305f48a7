// Figures' lifetimes, and where each stands between two ticks.
#include "model/sheet.h"
#include "world/core/store.h"
#include "world/scene/internal.h"

wf_scenery *wf_scenery_new(wf_world *world) {
    wf_scenery *scenery = wf_allocate(sizeof *scenery);
    scenery->world = world;
    scenery->figures.size = sizeof(wf_figure);
    wf_list_init(&scenery->members);
    wf_list_init(&scenery->unmeasured);
    wf_list_init(&scenery->everywhere);
    wf_list_init(&scenery->roaming);
    wf_list_init(&scenery->animated);
    wf_list_init(&scenery->animators);
    wf_list_init(&scenery->emitters);
    wf_list_init(&scenery->clouds);
    wf_list_init(&scenery->spare_clouds);
    wf_list_init(&scenery->cameras);
    for (int i = 0; i < WF_PLANES; i++) scenery->planes[i].tree = WF_EMPTY_TREE;
    scenery->planes[0].parallax = (wf_xy){1, 1};
    return scenery;
}

void wf_scenery_free(wf_scenery *scenery) {
    for (int i = 0; i < WF_PLANES; i++) wf_tree_free(&scenery->planes[i].tree);
    wf_pool_free(&scenery->figures);
    WF_FREE(&scenery->seen);
    WF_FREE(&scenery->sorting);
    for (int i = 0; i < WF_COUNT(scenery->footings); i++) WF_FREE(&scenery->footings[i]);
    WF_FREE(&scenery->pieces);
    WF_FREE(&scenery->frame_events);
    WF_FREE(&scenery->touching);
    wf_free(scenery);
}

void wf_scenery_clear(wf_world *world) {
    wf_particles_clear(world->scenery);
    wf_world_disarrange(world);
    world->scenery->pointer = (wf_pointer_state){0};
    world->scenery->knows_level_bounds = world->scenery->settled = false;
}

void wf_scenery_step(wf_world *world) {
    world->scenery->tick++;
    wf_sprites_step(world);
    wf_particles_step(world->scenery);
}

void wf_scene_end_tick(wf_world *world) {
    if (!world->scenery->settled) world->scenery->knows_level_bounds = false;
    world->scenery->settled = true;
    wf_animators_end_tick(world);
    wf_cameras_end_tick(world);
    wf_particles_end_tick(world);
}

wf_scenery *wf_scenery_of(const wf_world *world) { return world->scenery; }

void wf_scene_set_measurer(wf_world *world, wf_measurer *measure, void *user) {
    world->scenery->measure = measure;
    world->scenery->user = user;
}

void wf_world_set_sheets(wf_world *eldest, wf_sheets *sheets) { eldest->sheets = sheets; }

const wf_sheet *wf_world_sheet(const wf_world *world, const char *path, wf_error *error) {
    if (world->eldest->sheets) return wf_sheets_get(world->eldest->sheets, path, error);
    wf_fail(error, "this world reads no sheets");
    return NULL;
}

static void disarrange(const wf_scenery *scenery, const wf_figure *changed) {
    if (changed->stand_in) wf_world_disarrange(scenery->world);
}

static void forget_level_bounds(wf_scenery *scenery, const wf_figure *changed) {
    if (changed->component == &wf_tilemap_component) scenery->knows_level_bounds = false;
}

wf_figure *wf_figure_new(wf_world *world, wf_entity entity, const wf_component *component,
                         void *data) {
    wf_figure *figure = wf_pool_take(&world->scenery->figures);
    figure->component = component;
    figure->data = data;
    figure->entity = entity;
    figure->order = wf_entity_serial(world, entity) << 24 |
                    (uint64_t)wf_world_component_id(world, component) << 16;
    // What stands on a map is in front of it, whichever was spawned first.
    if (component != &wf_tilemap_component) figure->order |= UINT64_C(1) << 63;
    figure->from = figure->now = wf_entity_world_transform(world, entity);
    wf_list_append(&world->scenery->members, &figure->member);
    wf_figure_changed(world->scenery, figure);
    return figure;
}

void wf_figure_free(wf_scenery *scenery, wf_figure *figure) {
    forget_level_bounds(scenery, figure);
    wf_figure_unindex(figure);
    wf_list_remove(&figure->member);
    WF_FREE(&figure->triangles);
    disarrange(scenery, figure);
    wf_free(figure->stand_in);
    wf_pool_give(&scenery->figures, figure);
}

void wf_figure_changed(wf_scenery *scenery, wf_figure *figure) {
    forget_level_bounds(scenery, figure);
    disarrange(scenery, figure);
    figure->complained = false;
    wf_list_remove(&figure->waiting);
    wf_list_append(&scenery->unmeasured, &figure->waiting);
}

// Only what jumped is cut short, so that a figure which is aimed on each tick still glides.
static void skip_to(wf_figure *figure, const wf_transform *to) {
    wf_transform *from = &figure->from;
    if (to->x != figure->now.x || to->y != figure->now.y) {
        from->x = to->x;
        from->y = to->y;
    }
    if (to->angle != figure->now.angle) from->angle = to->angle;
    if (to->scale_x != figure->now.scale_x) from->scale_x = to->scale_x;
    if (to->scale_y != figure->now.scale_y) from->scale_y = to->scale_y;
}

void wf_figure_moved(wf_world *world, wf_figure *figure, bool jumped) {
    wf_scenery *scenery = world->scenery;
    wf_transform to = wf_entity_world_transform(world, figure->entity);
    if (figure->travelled != scenery->tick) figure->from = figure->now;
    if (jumped) skip_to(figure, &to);
    figure->travelled = scenery->tick;
    figure->now = to;
    disarrange(scenery, figure);
    forget_level_bounds(scenery, figure);
    if (figure->leaf) wf_figure_reindex(scenery, figure);
}

wf_xy wf_figure_step(const wf_world *world, const wf_figure *figure) {
    if (figure->travelled != world->scenery->tick) return (wf_xy){0};
    return (wf_xy){figure->now.x - figure->from.x, figure->now.y - figure->from.y};
}

wf_affine wf_figure_place(const wf_world *world, const wf_figure *figure, double blend) {
    const wf_transform *a = &figure->from, *b = &figure->now;
    if (blend >= 1 || figure->travelled != world->scenery->tick) return wf_transform_map(b);
    return wf_transform_map(&(wf_transform){wf_mix(a->x, b->x, blend), wf_mix(a->y, b->y, blend),
                                            wf_mix_angle(a->angle, b->angle, blend),
                                            wf_mix(a->scale_x, b->scale_x, blend),
                                            wf_mix(a->scale_y, b->scale_y, blend)});
}

bool wf_figure_is_in_panel(const wf_world *world, const wf_figure *figure) {
    if (wf_list_empty(&world->widgets) || figure->component->stays_in_world) return false;
    const wf_slot *slot = wf_slot_of(world, figure->entity);
    while (slot && (slot = wf_slot_parent(slot)))
        for (const wf_instance *each = slot->instances; each; each = each->next)
            if (each->kind->component->panel) return true;
    return false;
}
