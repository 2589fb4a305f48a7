#include "present/presenter.h"

#include "base/platform.h"
#include "engine/inside.h"

static void complain(const wf_presenter *presenter, wf_severity severity, const char *message) {
    wf_report_add(wf_engine_report(presenter->engine), severity, (wf_position){0}, NULL, "%s",
                  message);
}

static wf_owner_state state_of(void *user, wf_entity owner) {
    const wf_simulation *sim = wf_engine_simulation(user);
    for (int i = 0; i < sim->screens.count; i++)
        if (wf_entity_exists(sim->screens.items[i]->world, owner))
            return i < wf_simulation_lowest_running(sim) ? WF_OWNER_PAUSED : WF_OWNER_RUNNING;
    return WF_OWNER_GONE;
}

// A game that has no sounds leaves the device alone.
static void open_audio_if_wanted(wf_presenter *presenter) {
    wf_sound_files *files = &wf_engine_assets(presenter->engine)->sounds;
    if (presenter->tried_audio || (!files->checked.entries.count && !presenter->cues.count)) return;
    presenter->tried_audio = true;
    wf_error error, warning;
    presenter->audio = wf_audio_open(files, &error);
    if (presenter->audio) return;
    wf_fail(&warning, "%s, so the game plays in silence", error.text);
    complain(presenter, WF_WARNING, warning.text);
}

// Only a file that is chosen during play gets this far: the others were checked with their level.
static void complain_of_cue(const wf_simulation *sim, const wf_cue *cue, const wf_error *error) {
    wf_position place = {0};
    wf_error about = {""};
    WF_EACH (screen, &sim->screens) {
        if (!wf_entity_exists((*screen)->world, cue->owner)) continue;
        place = (wf_position){(*screen)->level, 1, 1};
        about = wf_entity_mention((*screen)->world, cue->owner);
    }
    wf_report_add(sim->frontend->report, WF_ERROR, place, place.file ? about.text : NULL, "%s",
                  error->text);
}

void wf_presenter_play_cues(wf_presenter *presenter) {
    const wf_simulation *sim = wf_engine_simulation(presenter->engine);
    open_audio_if_wanted(presenter);
    if (presenter->audio) {
        wf_error error;
        WF_EACH (cue, &presenter->cues)
            if (!wf_audio_cue(presenter->audio, cue, &error)) complain_of_cue(sim, cue, &error);
        wf_audio_update(presenter->audio, state_of, presenter->engine);
    }
    presenter->cues.count = 0;
}

void wf_presenter_open(wf_presenter *presenter, wf_engine *engine, wf_window *window) {
    wf_devices *devices = wf_devices_open(window, wf_engine_game(engine)->dead_zone);
    *presenter =
        (wf_presenter){.room = window ? wf_window_whole(window) : (wf_box){0},
                       .tried_audio = !window,
                       .engine = engine,
                       .window = window,
                       .devices = devices,
                       .controller = {.input = wf_engine_input(engine), .devices = devices}};
    wf_engine_keep_cues(engine, &presenter->cues);
    wf_presenter_play_cues(presenter);
}

void wf_presenter_close(wf_presenter *presenter) {
    wf_engine_keep_cues(presenter->engine, NULL);
    WF_FREE(&presenter->cues);
    wf_audio_close(presenter->audio);
    wf_devices_close(presenter->devices);
    wf_canvas_free(&presenter->canvas);
}

wf_box wf_presenter_area(const wf_presenter *presenter) {
    const wf_game *game = wf_engine_game(presenter->engine);
    return wf_letterbox(presenter->room, game->window_width, game->window_height,
                        game->integer_scale);
}

static bool take_own_key(wf_presenter *presenter, const wf_device_event *key) {
    bool fills_screen = key->control == WF_KEY_F11 || (key->control == WF_KEY_ENTER && key->alt);
    if (key->kind != WF_DEVICE_KEY || !key->down || (!fills_screen && key->control != WF_KEY_F3))
        return false;
    presenter->controller.muted[key->control] = true;
    if (key->repeats) return true;
    if (!fills_screen)
        presenter->debug = !presenter->debug;
    else if (presenter->window)
        wf_window_set_fullscreen(presenter->window, !wf_window_fullscreen(presenter->window));
    return true;
}

void wf_presenter_take(wf_presenter *presenter, const wf_device_event *event) {
    if (!take_own_key(presenter, event))
        wf_controller_feed(&presenter->controller, event, wf_presenter_area(presenter));
}

// Whether a key or a button has come up that no tick has yet seen go down.
static bool ends_tap(const wf_input *input, const wf_device_event *event) {
    if ((event->kind != WF_DEVICE_KEY && event->kind != WF_DEVICE_BUTTON) || event->down)
        return false;
    WF_EACH (gesture, &input->next_gestures)
        if (event->control == WF_MOUSE_LEFT && gesture->kind == WF_GESTURE_DOWN) return true;
    WF_EACH (action, &input->actions)
        if (wf_strength_holds(action->next_press) && !wf_strength_holds(action->next_strength))
            return true;
    return false;
}

// After so many ticks in a row, the rest of a flood of taps is taken at once.
enum { MOST_TAPPED_TICKS = 30 };

bool wf_presenter_poll(wf_presenter *presenter, int ticks_due) {
    for (const wf_raw_event *raw;
         !presenter->tapped && (raw = wf_window_poll(presenter->window));) {
        presenter->room = wf_window_whole(presenter->window);
        wf_device_event event = wf_devices_read(presenter->devices, raw);
        wf_presenter_take(presenter, &event);
        if (event.kind == WF_DEVICE_QUIT) return false;
        presenter->tapped = presenter->tapped_ticks < MOST_TAPPED_TICKS &&
                            ends_tap(presenter->controller.input, &event);
        if (ticks_due > 1 && event.down && !event.repeats) break;
    }
    return true;
}

void wf_presenter_direct_typing(const wf_presenter *presenter) {
    const wf_input *input = presenter->controller.input;
    wf_box area = wf_presenter_area(presenter), field = input->typing_field;
    double scale = (area.right - area.left) / input->game->window_width;
    field = (wf_box){area.left + field.left * scale, area.top + field.top * scale,
                     area.left + field.right * scale, area.top + field.bottom * scale};
    wf_window_set_text_field(presenter->window, wf_input_typing(input) ? &field : NULL);
}

static wf_owner_state all_paused(void *user, wf_entity owner) {
    return state_of(user, owner) == WF_OWNER_GONE ? WF_OWNER_GONE : WF_OWNER_PAUSED;
}

void wf_presenter_hold_sounds(wf_presenter *presenter) {
    if (presenter->audio) wf_audio_update(presenter->audio, all_paused, presenter->engine);
}

void wf_presenter_reset_sounds(wf_presenter *presenter) {
    const wf_simulation *sim = wf_engine_simulation(presenter->engine);
    const double *volumes = sim->sound.volumes;
    const char *music = sim->sound.music;
    wf_cues *cues = &presenter->cues;
    cues->count = 0;
    if (!presenter->audio) return;
    WF_PUSH(cues, (wf_cue){.kind = WF_CUE_STOP_SOUND});
    WF_PUSH(cues, (wf_cue){music ? WF_CUE_PLAY_MUSIC : WF_CUE_STOP_MUSIC, music, .loop = true,
                           .volume = sim->sound.music_volume});
    for (int bus = 0; bus < WF_BUS_COUNT; bus++)
        WF_PUSH(cues, (wf_cue){WF_CUE_SET_VOLUME, .volume = volumes[bus], .bus = (wf_bus)bus});
    wf_presenter_play_cues(presenter);
}

bool wf_presenter_tick(wf_presenter *presenter) {
    double start = wf_clock_seconds();
    bool goes_on = wf_engine_simulate(presenter->engine, &presenter->spent.physics);
    wf_engine_deliver(presenter->engine);
    wf_presenter_play_cues(presenter);
    if (presenter->window) wf_presenter_direct_typing(presenter);
    presenter->tapped_ticks = presenter->tapped ? presenter->tapped_ticks + 1 : 0;
    presenter->tapped = false;
    presenter->spent.ticks += wf_clock_seconds() - start;
    return goes_on;
}

void wf_presenter_compose(wf_presenter *presenter, double blend) {
    const wf_game *game = wf_engine_game(presenter->engine);
    wf_canvas *canvas = &presenter->canvas;
    wf_box area = wf_presenter_area(presenter);
    double start = wf_clock_seconds();
    wf_canvas_begin(canvas, game->window_width, game->window_height);
    canvas->density = (area.right - area.left) / canvas->width;
    if (presenter->debug)
        wf_engine_draw_debug(presenter->engine, canvas, blend, &presenter->times);
    else
        wf_engine_draw(presenter->engine, canvas, blend);
    presenter->spent.draw += wf_clock_seconds() - start;
}

void wf_presenter_draw(wf_presenter *presenter, double blend) {
    wf_presenter_compose(presenter, blend);
    double listed = wf_clock_seconds();
    wf_error error;
    if (!wf_window_draw(presenter->window, &presenter->canvas, wf_presenter_area(presenter),
                        &error))
        complain(presenter, WF_WARNING, error.text);
    presenter->spent.present += wf_clock_seconds() - listed;
}

void wf_presenter_end_frame(wf_presenter *presenter, double frame_seconds, double present_seconds) {
    static const double SETTLING_SECONDS = 0.5;
    wf_frame_times *times = &presenter->times, *spent = &presenter->spent;
    double share = times->frame > 0 ? fmin(1, frame_seconds / SETTLING_SECONDS) : 1;
    times->frame += (frame_seconds - times->frame) * share;
    times->ticks += (spent->ticks - times->ticks) * share;
    times->physics += (spent->physics - times->physics) * share;
    times->draw += (spent->draw - times->draw) * share;
    times->present += (spent->present + present_seconds - times->present) * share;
    *spent = (wf_frame_times){0};
}
