#include "world/world.h"

#include "world/components/components.h"
#include "world/core/store.h"
#include "world/motion/motions.h"
#include "world/physics/physics.h"
#include "world/scene/internal.h"
#include "world/tiled/tilemap.h"

static const wf_system_hooks system_hooks = {
    .stop_motions = wf_motions_stop_entity,
    .new_figure = wf_figure_new,
    .free_figure = wf_figure_free,
    .figure_changed = wf_figure_changed,
    .figure_moved = wf_figure_moved,
    .tell_cameras = wf_cameras_notice,
};

static const wf_physics_hooks physics_hooks = {
    .host = &wf_trigger_component,
    .visit = wf_trigger_visit,
    .recall = wf_trigger_recall,
    .hitter = &wf_damage_component,
    .can_hurt = wf_damage_can_hurt,
    .hit = wf_damage_touch,
};

static wf_world *new_world(wf_names *names, const wf_game *game) {
    static const wf_input no_input;
    wf_world *world = wf_allocate(sizeof *world);
    *world = (wf_world){.names = names,
                        .game = game,
                        .input = &no_input,
                        .systems = system_hooks,
                        .map_importer = &wf_tiled_importer};
    world->eldest = world;
    world->heap = wf_heap_current();
    world->relations.size = sizeof(wf_relations);
    wf_list_init(&world->living_slots);
    wf_list_init(&world->free_slots);
    wf_list_init(&world->ticking);
    wf_list_init(&world->widgets);
    for (const wf_component *const *component = wf_built_in_components; *component; component++)
        wf_kinds_add(world, *component);
    world->physics = wf_physics_new(world, &physics_hooks);
    world->motions = wf_motions_new(world);
    world->scenery = wf_scenery_new(world);
    world->cameras = &world->scenery->cameras;
    return world;
}

wf_world *wf_world_new(wf_names *names, const wf_game *game) {
    wf_world *world = new_world(names, game);
    wf_heap_use(NULL);
    world->maps = wf_allocate(sizeof *world->maps);
    wf_heap_use(world->heap);
    return world;
}

wf_world *wf_world_new_sibling(wf_world *eldest) {
    wf_world *world = new_world(eldest->names, eldest->game);
    for (int i = world->all_kinds.count; i < eldest->all_kinds.count; i++)
        wf_kinds_add(world, eldest->all_kinds.items[i]->component);
    world->eldest = eldest;
    world->input = eldest->input;
    return world;
}

void wf_world_clear(wf_world *world) {
    wf_slots_clear(world);
    wf_motions_clear(world->motions);
    wf_physics_clear(world->physics);
    wf_scenery_clear(world);
    wf_map_free(&world->named);
    wf_names_changed(world);
    wf_map_free(&world->tags);
    world->nearest_index = NULL;
    wf_arena_free(&world->level_arena);
    world->events.count = 0;
    world->level = world->spawned_level = NULL;
}

void wf_world_free(wf_world *world) {
    if (!world) return;
    wf_world_clear(world);
    wf_motions_free(world->motions);
    wf_physics_free(world->physics);
    wf_scenery_free(world->scenery);
    wf_kinds_free(world);
    if (world->maps) wf_tiled_maps_free(world->maps);
    wf_free(world->maps);
    WF_EACH (chunk, &world->chunks) wf_free(*chunk);
    WF_FREE(&world->chunks);
    WF_FREE(&world->events);
    WF_FREE(&world->retired);
    WF_FREE(&world->work);
    WF_FREE(&world->births);
    WF_FREE(&world->resolved);
    wf_pool_free(&world->relations);
    wf_pool_free(&world->taggings);
    wf_free(world);
}

// Instances pass from one list to another, so a hook may stop any of them. One that it starts joins
// the world's list, emptied meanwhile, and so waits for the next pass.
static void run_tick_hooks(wf_world *world, bool before) {
    wf_link waiting, done;
    wf_list_init(&waiting);
    wf_list_init(&done);
    wf_list_splice(&waiting, &world->ticking);
    while (!wf_list_empty(&waiting)) {
        wf_instance *instance = WF_OWNER(waiting.next, wf_instance, ticking);
        wf_list_remove(&instance->ticking);
        wf_list_append(&done, &instance->ticking);
        const wf_component *component = instance->kind->component;
        void (*hook)(wf_world *, wf_entity, void *) =
            before ? component->before_physics : component->after_physics;
        if (hook) hook(world, instance->entity, instance->data);
    }
    wf_list_splice(&done, &world->ticking);
    wf_list_splice(&world->ticking, &done);
}

void wf_world_step(wf_world *world) {
    wf_hooks_begin(world);
    wf_scenery_step(world);
    run_tick_hooks(world, true);
    wf_motions_step(world->motions);
    wf_physics_step(world->physics);
    wf_motions_settle(world->motions);
    run_tick_hooks(world, false);
    wf_hooks_end(world);
}

bool wf_world_idle(const wf_world *world) {
    return wf_list_empty(&world->ticking) && !world->events.count &&
           wf_motions_idle(world->motions) && wf_physics_idle(world->physics);
}
