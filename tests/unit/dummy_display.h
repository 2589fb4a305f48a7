// A display that shows nothing, for a group of tests. SDL_VIDEODRIVER can name a real one.
#pragma once

#ifdef WF_SANITIZE
#include <sanitizer/lsan_interface.h>
#endif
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

// SDL has OpenGL here with no display, and Mesa stands in for a GPU.
static inline int open_opengl(void **state) {
    setenv("SDL_VIDEODRIVER", "offscreen", true);
    setenv("SDL_RENDER_DRIVER", "opengl", true);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", true);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
#ifdef WF_SANITIZE
    __lsan_do_leak_check(); // In place of the one at the end, which would find Mesa's leaks.
#endif
    return open_display(state);
}

static inline int close_display(void **state) {
    (void)state;
    wf_display_close();
    return 0;
}
