// A display that shows nothing, for a group of tests. SDL_VIDEODRIVER can name a real one.
#pragma once

#include <stdlib.h>

#include "media/window.h"

static inline int open_display(void **state) {
    (void)state;
    wf_error error;
    setenv("SDL_VIDEODRIVER", "dummy", false);
    setenv("DBUS_SESSION_BUS_ADDRESS", "none:", true); // Leaves the desktop of the user alone.
    setenv("DBUS_SYSTEM_BUS_ADDRESS", "none:", true);
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", true);
    return wf_display_open(&error) ? 0 : -1;
}

static inline int close_display(void **state) {
    (void)state;
    wf_display_close();
    return 0;
}
