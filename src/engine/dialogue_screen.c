// Opening the dialogue box for a line, and keeping it between two.
#include "engine/dialogue.h"
#include "world/widgets/dialogue.h"

static const char *box_level(const wf_game *game) {
    return game->dialogue ? game->dialogue : WF_BUILT_IN_LEVEL;
}

void wf_drop_resting_box(wf_engine *engine) {
    wf_simulation *sim = &engine->sim;
    wf_screen *box = sim->resting_box;
    if (!box) return;
    sim->resting_box = NULL;
    wf_screen_give(engine, box);
    if (sim->screens.count) wf_simulation_enter(sim, sim->screens.items[sim->screens.count - 1]);
}

void wf_rest_dialogue_box(wf_engine *engine) {
    wf_simulation *sim = &engine->sim;
    wf_drop_resting_box(engine);
    sim->resting_box = sim->screens.items[--sim->screens.count];
    sim->resting_since = sim->ticks;
    wf_saves_before_closing(sim, sim->resting_box);
    wf_pause_screen(&sim->input, sim->resting_box);
}

void wf_dialogue_before_closing(wf_engine *engine, const wf_screen *screen) {
    wf_simulation *sim = &engine->sim;
    if (sim->line.from == screen) wf_dialogue_line_clear(&sim->line);
    if (sim->resting_box && sim->resting_box->beneath == screen) wf_drop_resting_box(engine);
}

static bool is_running(const wf_simulation *sim, const wf_screen *screen) {
    for (int i = wf_simulation_lowest_running(sim); i < sim->screens.count; i++)
        if (sim->screens.items[i] == screen) return true;
    return false;
}

// A game of release 0.1 may have a component of its own by a name that the box needs.
static bool has_components(wf_simulation *sim, const wf_world *world) {
    const wf_component *needed[] = {&wf_dialogue_component, &wf_image_component};
    for (int i = 0; i < (sim->game.dialogue ? 1 : WF_COUNT(needed)); i++) {
        const char *name = needed[i]->schema.name;
        if (wf_world_component(world, name) == needed[i]) continue;
        wf_report_add(sim->report, WF_ERROR, (wf_position){box_level(&sim->game), 1, 1}, NULL,
                      "the dialogue box needs Weft's component \"%s\", and the game has one of "
                      "that name; rename the game's to use say and choose",
                      name);
        return false;
    }
    return true;
}

// NULL if its level has faults.
static wf_screen *open_box(wf_engine *engine, wf_screen *beneath) {
    wf_simulation *sim = &engine->sim;
    wf_screen *box = sim->resting_box;
    if (box && box->beneath == beneath) {
        sim->resting_box = NULL;
        WF_PUSH(&sim->screens, box);
        return box;
    }
    wf_drop_resting_box(engine);
    if (!has_components(sim, beneath->world)) return NULL;
    box = wf_push_modal_screen(engine, box_level(&sim->game), beneath);
    if (box) box->is_dialogue_box = box->forgotten = true;
    return box;
}

static void show_pending_line(wf_engine *engine) {
    wf_simulation *sim = &engine->sim;
    const wf_dialogue_line *line = &sim->line;
    wf_screen *box = open_box(engine, line->from);
    // With no box the game could only stand still, as with any other level that does not load.
    sim->quitting |= !box;
    if (!box) return;
    box->openers.count = 0;
    WF_PUSH(&box->openers, line->asker);
    wf_simulation_enter(sim, box);
    wf_error error;
    if (wf_show_line(sim, line, &error)) return;
    wf_report_add(sim->report, WF_ERROR, (wf_position){box->level, 1, 1}, NULL,
                  "the dialogue box cannot show a line: %s", error.text);
    sim->quitting = true;
}

void wf_dialogue_end_tick(wf_engine *engine) {
    wf_simulation *sim = &engine->sim;
    // If a menu has opened over it meanwhile, the script asks again when that closes.
    if (sim->line.from && is_running(sim, sim->line.from)) show_pending_line(engine);
    wf_dialogue_line_clear(&sim->line);
    if (sim->resting_since != sim->ticks) wf_drop_resting_box(engine);
}
