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
