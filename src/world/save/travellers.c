// Who travels, what a level needs in order to take them, and making room for them.
#include "world/save/internal.h"

#include "base/files.h"

static bool travels(const wf_slot *slot) { return slot->blueprint && slot->blueprint->travels; }

wf_slots wf_travelling_slots(wf_world *world) {
    wf_slots found = {0};
    if (!world->spawned_level || world->spawned_level->store->has_dropped_entities) return found;
    WF_EACH_LINK (link, &world->living_slots) {
        wf_slot *root = WF_OWNER(link, wf_slot, order);
        if (!travels(root) || root->marked) continue;
        int first = world->work.count;
        WF_PUSH(&world->work, root);
        for (int i = first; i < world->work.count; i++) {
            wf_slot *slot = world->work.items[i];
            if (slot->marked) continue;
            slot->marked = true;
            WF_PUSH(&found, slot);
            wf_slot_push_children(world, slot);
        }
        world->work.count = first;
    }
    WF_EACH (slot, &found) (*slot)->marked = false;
    return found;
}

bool wf_world_has_travellers(wf_world *world) {
    wf_slots slots = wf_travelling_slots(world);
    bool any = slots.count > 0;
    WF_FREE(&slots);
    return any;
}

static void add_home(wf_level *level, const char *path) {
    wf_level_store *store = level->store;
    WF_EACH (home, &level->homes)
        if (wf_equal((*home)->path, path)) return;
    if (!wf_documents_have(store->documents, path, &(wf_error){0})) return;
    wf_level *home = wf_level_read(store->world, store->documents, path);
    if (!home) return;
    // Walks over blueprints number their visits, and may now come upon the home's.
    store->visits += home->store->visits;
    store->has_travellers = true;
    WF_PUSH_IN(&store->arena, &level->homes, home);
}

void wf_level_add_guests(wf_level *level, const cJSON *json) {
    wf_transfer_context context = {0};
    wf_transfer t = wf_transfer_begin(&context, json);
    const char *last = level->path;
    for (wf_transfer all = wf_transfer_array(&t, "origins"); all.next;) {
        wf_transfer origin = wf_transfer_object(&all, NULL);
        const char *home = wf_take_string(&origin, "home");
        if (home && !wf_equal(home, last) && !wf_equal(home, level->path))
            add_home(level, last = home);
    }
    wf_origins origins = level->homes.count ? wf_origins_read(&t, level) : (wf_origins){0};
    WF_EACH (origin, &origins.all) {
        wf_blueprint *guest = origin->blueprint;
        if (!guest || guest->owner || guest->level == level || guest->makeup->is_guest) continue;
        guest->makeup->is_guest = true;
        WF_PUSH_IN(&level->store->arena, &level->guests, guest);
    }
    wf_arena_free(&context.scratch);
}

static bool is_about_marked(const wf_world *world, const wf_event *event) {
    const wf_slot *target = wf_slot_of(world, event->target);
    return target && target->marked;
}

static void drop_events_of_marked(wf_world *world) {
    int kept = 0;
    WF_EACH (event, &world->events)
        if (!is_about_marked(world, event)) world->events.items[kept++] = *event;
    world->events.count = kept;
}

void wf_slots_vacate(wf_world *world, const wf_slots *slots) {
    WF_EACH (each, slots) {
        wf_slot *slot = *each;
        world->systems.stop_motions(world->motions, slot->handle);
        wf_slot_free_instances(world, slot);
        wf_slot_free_tags(world, slot);
        if (slot->relations) slot->relations->ties.count = 0;
        if (slot->relations) slot->relations->owner = (wf_entity){0};
        slot->scripting = NULL;
        slot->name = slot->template = NULL;
        slot->disabled = false;
    }
    WF_EACH (slot, slots) (*slot)->marked = true;
    drop_events_of_marked(world);
    WF_EACH (slot, slots) (*slot)->marked = false;
}
