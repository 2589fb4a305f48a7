#include "media/devices.h"

#include "media/sdl.h"

_Static_assert((int)WF_KEY_RIGHT_SUPER == SDL_SCANCODE_RGUI, "scancodes are USB usage codes");
_Static_assert(WF_MOUSE_FORWARD - WF_MOUSE_LEFT == SDL_BUTTON_X2 - SDL_BUTTON_LEFT,
               "in SDL's order");
_Static_assert(WF_DPAD_RIGHT - WF_PAD_A == SDL_CONTROLLER_BUTTON_DPAD_RIGHT, "in SDL's order");

typedef struct gamepad {
    SDL_GameController *handle;
    SDL_JoystickID id;
    bool buttons[SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1];
    double axes[SDL_CONTROLLER_AXIS_MAX]; // From -1 to 1.
} gamepad;

struct wf_devices {
    wf_window *window;
    double dead_zone;
    bool has_gamepads;   // SDL's subsystem started.
    bool down[WF_PAD_A]; // Keys and the mouse's buttons.
    WF_ARRAY(gamepad) gamepads;
};

static gamepad *find_gamepad(const wf_devices *devices, SDL_JoystickID id) {
    WF_EACH (pad, &devices->gamepads)
        if (pad->id == id) return pad;
    return NULL;
}

static void plug(wf_devices *devices, int index) {
    SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(index);
    if (find_gamepad(devices, id)) return;
    bool held = wf_cpu_timer_hold(true);
    SDL_GameController *handle = SDL_GameControllerOpen(index);
    wf_cpu_timer_hold(held);
    if (handle) WF_PUSH(&devices->gamepads, (gamepad){.handle = handle, .id = id});
}

static void unplug(wf_devices *devices, SDL_JoystickID id) {
    gamepad *pad = find_gamepad(devices, id);
    if (!pad) return;
    SDL_GameControllerClose(pad->handle);
    *pad = devices->gamepads.items[--devices->gamepads.count];
}

wf_devices *wf_devices_open(wf_window *window, double dead_zone) {
    wf_devices *devices = wf_allocate(sizeof *devices);
    // "pad:a" is the bottom button, whatever is printed on it.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    *devices = (wf_devices){window, dead_zone,
                            .has_gamepads = window && wf_sdl_start(SDL_INIT_GAMECONTROLLER)};
    for (int i = 0; devices->has_gamepads && i < SDL_NumJoysticks(); i++) plug(devices, i);
    return devices;
}

void wf_devices_close(wf_devices *devices) {
    WF_EACH (pad, &devices->gamepads) SDL_GameControllerClose(pad->handle);
    WF_FREE(&devices->gamepads);
    if (devices->has_gamepads) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    wf_free(devices);
}

static wf_device_event read_key(wf_devices *devices, const SDL_KeyboardEvent *key) {
    if (key->keysym.scancode < SDL_SCANCODE_A || key->keysym.scancode > SDL_SCANCODE_RGUI)
        return (wf_device_event){0};
    wf_control control = (wf_control)key->keysym.scancode;
    devices->down[control] = key->type == SDL_KEYDOWN;
    return (wf_device_event){WF_DEVICE_KEY,
                             control,
                             .down = devices->down[control],
                             .repeats = key->repeat,
                             .alt = key->keysym.mod & KMOD_ALT,
                             .shift = key->keysym.mod & KMOD_SHIFT};
}

static wf_xy real_place(const wf_devices *devices, int x, int y) {
    double density = devices->window ? wf_window_density(devices->window) : 1;
    return (wf_xy){x * density, y * density};
}

static wf_device_event read_button(wf_devices *devices, const SDL_MouseButtonEvent *button) {
    if (button->button < SDL_BUTTON_LEFT || button->button > SDL_BUTTON_X2)
        return (wf_device_event){0};
    wf_control control = (wf_control)(WF_MOUSE_LEFT + button->button - SDL_BUTTON_LEFT);
    devices->down[control] = button->type == SDL_MOUSEBUTTONDOWN;
    return (wf_device_event){WF_DEVICE_BUTTON, control, .down = devices->down[control],
                             .at = real_place(devices, button->x, button->y)};
}

static wf_device_event read_gamepad(wf_devices *devices, const SDL_Event *raw) {
    gamepad *pad = NULL;
    if (raw->type == SDL_CONTROLLERDEVICEADDED) {
        plug(devices, raw->cdevice.which);
    } else if (raw->type == SDL_CONTROLLERDEVICEREMOVED) {
        unplug(devices, raw->cdevice.which);
    } else if (raw->type == SDL_CONTROLLERAXISMOTION) {
        pad = find_gamepad(devices, raw->caxis.which);
        if (pad && raw->caxis.axis < WF_COUNT(pad->axes))
            pad->axes[raw->caxis.axis] = fmax(-1, raw->caxis.value / (double)SDL_JOYSTICK_AXIS_MAX);
    } else {
        pad = find_gamepad(devices, raw->cbutton.which);
        if (pad && raw->cbutton.button < WF_COUNT(pad->buttons))
            pad->buttons[raw->cbutton.button] = raw->type == SDL_CONTROLLERBUTTONDOWN;
    }
    return (wf_device_event){WF_DEVICE_PAD, .down = raw->type == SDL_CONTROLLERBUTTONDOWN};
}

wf_device_event wf_devices_read(wf_devices *devices, const wf_raw_event *raw) {
    switch (raw->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: return read_key(devices, &raw->key);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: return read_button(devices, &raw->button);
    case SDL_MOUSEMOTION:
        return (wf_device_event){WF_DEVICE_POINTER,
                                 .at = real_place(devices, raw->motion.x, raw->motion.y)};
    case SDL_MOUSEWHEEL:
        return (wf_device_event){WF_DEVICE_WHEEL, .notches = raw->wheel.preciseY,
                                 .steps = raw->wheel.y};
    case SDL_TEXTINPUT: return (wf_device_event){WF_DEVICE_TEXT, .text = raw->text.text};
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
    case SDL_CONTROLLERAXISMOTION:
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: return read_gamepad(devices, raw);
    case SDL_KEYMAPCHANGED: return (wf_device_event){.kind = WF_DEVICE_LAYOUT};
    case SDL_WINDOWEVENT:
        if (raw->window.event == SDL_WINDOWEVENT_FOCUS_GAINED)
            return (wf_device_event){.kind = WF_DEVICE_LAYOUT};
        if (raw->window.event != SDL_WINDOWEVENT_FOCUS_LOST) break;
        memset(devices->down, 0, sizeof devices->down);
        return (wf_device_event){.kind = WF_DEVICE_BLUR};
    case SDL_QUIT: return (wf_device_event){.kind = WF_DEVICE_QUIT};
    default: break;
    }
    return (wf_device_event){0};
}

// The travel outside the dead zone is stretched, so that strength still starts from nothing.
static double past_dead_zone(double travel, double dead_zone) {
    return travel > dead_zone ? fmin(1, (travel - dead_zone) / (1 - dead_zone)) : 0;
}

// `direction` is left, right, up or down, from 0. The dead zone is round, and so keeps the angle.
static double stick_strength(const double stick[2], int direction, double dead_zone) {
    double along = direction % 2 ? stick[direction / 2] : -stick[direction / 2];
    double travel = hypot(stick[0], stick[1]);
    return along > 0 ? along / travel * past_dead_zone(travel, dead_zone) : 0;
}

static double gamepad_strength(const gamepad *pad, wf_control control, double dead_zone) {
    if (control >= WF_LEFT_TRIGGER)
        return past_dead_zone(
            pad->axes[SDL_CONTROLLER_AXIS_TRIGGERLEFT + control - WF_LEFT_TRIGGER], dead_zone);
    if (control < WF_LEFT_STICK_LEFT) return pad->buttons[control - WF_PAD_A];
    int first_axis =
        control < WF_RIGHT_STICK_LEFT ? SDL_CONTROLLER_AXIS_LEFTX : SDL_CONTROLLER_AXIS_RIGHTX;
    return stick_strength(&pad->axes[first_axis], (int)(control - WF_LEFT_STICK_LEFT) % 4,
                          dead_zone);
}

double wf_devices_strength(const wf_devices *devices, wf_control control) {
    if (control < WF_PAD_A) return devices->down[control];
    double strength = 0;
    WF_EACH (pad, &devices->gamepads)
        strength = fmax(strength, gamepad_strength(pad, control, devices->dead_zone));
    return strength;
}

const char *wf_devices_key_letter(const wf_devices *devices, wf_control key) {
    enum { LAST_LATIN = 0x24F };
    SDL_Keycode code = devices->window ? SDL_GetKeyFromScancode((SDL_Scancode)key) : 0;
    return code > ' ' && code <= LAST_LATIN ? SDL_GetKeyName(code) : "";
}
