// What the files of media share about SDL. Nothing outside src/media includes this.
#pragma once

#include <SDL.h>
#include <signal.h>

#include "media/window.h"

// A thread inherits the signals that its maker blocks. The watchdog's timer must reach only the
// thread that runs Lua, so call these around whatever may make SDL or a driver start one.
static inline sigset_t wf_hold_timer_signal(void) {
    sigset_t timer, before;
    sigemptyset(&timer);
    sigaddset(&timer, SIGPROF);
    pthread_sigmask(SIG_BLOCK, &timer, &before);
    return before;
}

static inline void wf_restore_signals(const sigset_t *before) {
    pthread_sigmask(SIG_SETMASK, before, NULL);
}

static inline bool wf_sdl_start(uint32_t subsystem) {
    sigset_t before = wf_hold_timer_signal();
    bool started = SDL_InitSubSystem(subsystem) == 0;
    wf_restore_signals(&before);
    return started;
}

SDL_Window *wf_window_handle(const wf_window *window);
SDL_Renderer *wf_window_renderer(const wf_window *window);
// The image's texture, made or brought up to date. NULL if the renderer cannot hold it.
SDL_Texture *wf_window_texture(wf_window *window, wf_image *image, bool smooth);
