#include "present/play.h"

#include "base/platform.h"
#include "present/pace.h"
#include "present/player.h"

// When ticks take longer than they stand for, the game slows down and is still drawn.
static const double MOST_SECONDS_OF_TICKS = 0.05;
// With vsync, the display sets the pace. The sleep is for when it does not, as when hidden.
static const double SHORTEST_SYNCED_FRAME = 0.8;

static const double SECONDS_BETWEEN_LOOKS = 0.2;

typedef struct loop {
    wf_play *play;
    wf_player player;
    uint64_t ticks_left;
    bool failed;
} loop;

// False when it is time to stop.
static bool run_ticks(loop *l, int due) {
    double deadline = wf_clock_seconds() + MOST_SECONDS_OF_TICKS;
    if (due == 0 && !wf_player_poll(&l->player, due)) return false;
    for (; due > 0 && l->ticks_left; due--) {
        if (!wf_player_poll(&l->player, due)) return false;
        l->ticks_left--;
        wf_play_begin_tick(l->play);
        bool goes_on = wf_player_tick(&l->player);
        wf_play_end_tick(l->play);
        if (!goes_on) {
            l->failed = !wf_engine_host(l->player.engine)->quitting;
            return false;
        }
        if (wf_clock_seconds() > deadline) break;
    }
    return fflush(stdout) == 0 && l->ticks_left;
}

// Gives the seconds that the present took.
static double show(wf_player *player, double blend) {
    if (!wf_window_visible(player->window)) return 0;
    player->room = wf_window_whole(player->window);
    wf_window_clear(player->window, (wf_rgba){0, 0, 0, 255});
    wf_player_draw(player, blend);
    double start = wf_clock_seconds();
    wf_window_present(player->window);
    return wf_clock_seconds() - start;
}

void wf_play_watch(wf_play *play) {
    if (!play->reloader || wf_clock_seconds() < play->next_look) return;
    fflush(stdout);
    if (wf_reloader_notices(play->reloader))
        fputs(wf_reload(play->reloader)
                  ? "weft: note: reloaded\n"
                  : "weft: note: the game goes on with what it had; mend the file and save again\n",
              stderr);
    play->next_look = wf_clock_seconds() + SECONDS_BETWEEN_LOOKS;
}

void wf_play_begin_tick(wf_play *play) {
    if (play->recordings) wf_recorder_begin_tick(&play->recordings->recorder);
}

void wf_play_end_tick(wf_play *play) {
    if (!play->recordings) return;
    wf_recorder_end_tick(&play->recordings->recorder);
    wf_recording_files_follow(play->recordings);
}

static void run_frames(loop *l) {
    wf_player *player = &l->player;
    wf_pace pace = {0};
    double start = wf_clock_seconds();
    // Nothing is drawn before tick 0, on which scripts set the scene.
    for (int due = 1; run_ticks(l, due);) {
        double present = show(player, pace.phase), period = wf_window_frame_seconds(player->window);
        wf_clock_sleep_until(
            start + period * (wf_window_has_vsync(player->window) ? SHORTEST_SYNCED_FRAME : 1));
        wf_play_watch(l->play);
        double elapsed = wf_clock_seconds() - start;
        start += elapsed;
        wf_player_end_frame(player, elapsed, present);
        due = wf_pace_advance(&pace, elapsed, period);
    }
}

bool wf_play_in_window(wf_engine *engine, wf_play *play) {
    const wf_host *host = wf_engine_host(engine);
    const wf_game *game = &host->game;
    wf_error error;
    wf_window *window = wf_window_open(
        &(wf_window_desc){game->title, game->window_width * game->window_scale,
                          game->window_height * game->window_scale, game->fullscreen},
        &error);
    if (!window) {
        wf_report_add(host->report, WF_ERROR, (wf_position){0}, NULL, "%s", error.text);
        return false;
    }
    loop l = {.play = play, .ticks_left = play->ticks};
    wf_player_open(&l.player, engine, window);
    l.player.debug = play->debug;
    l.player.controller.deaf = play->recordings && play->recordings->replayed;
    run_frames(&l);
    play->debug = l.player.debug;
    play->times = l.player.times;
    wf_player_close(&l.player);
    wf_window_close(window);
    return !l.failed;
}
