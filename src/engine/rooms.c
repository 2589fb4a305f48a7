#include "engine/rooms.h"

#include <stdlib.h>

static int index_in(const wf_screens *screens, const wf_screen *screen) {
    for (int i = 0; i < screens->count; i++)
        if (screens->items[i] == screen) return i;
    return -1;
}

static wf_screen *take_out(wf_screens *screens, int index) {
    wf_screen *taken = screens->items[index];
    for (screens->count--; index < screens->count; index++)
        screens->items[index] = screens->items[index + 1];
    return taken;
}

bool wf_is_in_use(const wf_simulation *sim, const wf_screen *screen) {
    return index_in(&sim->screens, screen) >= 0 || index_in(&sim->remembered, screen) >= 0;
}

// One that reads the level beneath it has been compiled for that very one.
bool wf_remember_screen(wf_engine *engine, wf_screen *screen) {
    wf_simulation *sim = &engine->sim;
    if (!screen->stage->level->remember || screen->forgotten || screen->reads_beneath) return false;
    WF_EACH (other, &sim->remembered) (*other)->forgotten |= (*other)->level == screen->level;
    wf_pause_screen(&sim->input, screen);
    screen->beneath = NULL;
    screen->stage->beneath = NULL;
    screen->openers.count = 0;
    WF_PUSH(&sim->remembered, screen);
    return true;
}

static int compare_indexes(const void *a, const void *b) {
    return (int)((const wf_entity *)a)->index - (int)((const wf_entity *)b)->index;
}

wf_screen *wf_recall_screen(wf_engine *engine, const char *level) {
    wf_simulation *sim = &engine->sim;
    int index = 0;
    while (index < sim->remembered.count && !wf_equal(sim->remembered.items[index]->level, level))
        index++;
    if (index == sim->remembered.count) return NULL;
    wf_screen *screen = take_out(&sim->remembered, index);
    wf_simulation_enter(sim, screen);
    wf_entities living = {0};
    wf_world_tagged(screen->world, NULL, &living);
    const char *resume = wf_intern(&sim->names, "resume");
    // One that a changed game has added is still to get its `spawn`.
    wf_screen_before_cycle(sim);
    wf_targets unspawned = wf_driver_awaiting_spawn(screen->driver);
    if (unspawned.count)
        qsort(unspawned.items, (size_t)unspawned.count, sizeof(wf_entity), compare_indexes);
    WF_EACH (entity, &living)
        if (!unspawned.count || !bsearch(entity, unspawned.items, (size_t)unspawned.count,
                                         sizeof(wf_entity), compare_indexes))
            wf_driver_post(screen->driver, (wf_event){.name = resume, .target = *entity});
    WF_FREE(&unspawned);
    WF_FREE(&living);
    return screen;
}

void wf_forget_all_screens(wf_simulation *sim) {
    WF_EACH (screen, &sim->screens) (*screen)->forgotten = true;
    WF_EACH (screen, &sim->remembered) (*screen)->forgotten = true;
}

void wf_drop_forgotten_screens(wf_engine *engine) {
    wf_screens *remembered = &engine->sim.remembered;
    for (int i = remembered->count - 1; i >= 0; i--) {
        if (!remembered->items[i]->forgotten) continue;
        wf_screen *screen = take_out(remembered, i);
        // A transition that still draws it closes it as it ends.
        if (index_in(&engine->active_transition.leaving, screen) < 0)
            wf_screen_give(engine, screen);
    }
}
