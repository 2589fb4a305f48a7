// What the files of media share about SDL. Nothing outside src/media includes this.
#pragma once

#include <SDL.h>

#include "base/platform.h"
#include "media/window.h"

// The watchdog's timer must reach only the thread that runs Lua, so hold it around whatever may
// make SDL or a driver start one.
static inline bool wf_sdl_start(uint32_t subsystem) {
    bool held = wf_cpu_timer_hold(true);
    bool started = SDL_InitSubSystem(subsystem) == 0;
    wf_cpu_timer_hold(held);
    return started;
}

SDL_Window *wf_window_handle(const wf_window *window);
SDL_Renderer *wf_window_renderer(const wf_window *window);
// The image's texture, made or brought up to date. NULL if the renderer cannot hold it.
SDL_Texture *wf_window_texture(wf_window *window, wf_image *image, bool smooth);
