// Requests to change the level, or the stack of screens.
#include "api/entities.h"
#include "api/modules.h"
#include "api/paths.h"
#include "base/limits.h"
#include "world/save/travellers.h"

static const char *const transitions[] = {"none",     "fade",       "slide_left", "slide_right",
                                          "slide_up", "slide_down", NULL};

static wf_simulation *simulation_of(lua_State *L) {
    wf_simulation *sim = wf_simulation_of(L);
    if (!sim->screens.count) luaL_error(L, "no level has loaded yet");
    if (!sim->at_rest) return sim;
    wf_simulation_follow(L);
    wf_screen *top = sim->screens.items[wf_simulation_lowest_running(sim)];
    if (top->is_dialogue_box) wf_simulation_enter(sim, top);
    return sim;
}

// A transition's name, and its seconds after it.
static wf_transition check_transition(lua_State *L, int index) {
    static const wf_field seconds = {.name = "seconds", .type.kind = WF_FLOAT};
    wf_transition_kind kind = (wf_transition_kind)luaL_checkoption(L, index, "none", transitions);
    double length =
        lua_isnoneornil(L, index + 1) ? 0.4 : wf_check_field(L, index + 1, &seconds).number;
    return (wf_transition){length > 0 ? kind : WF_CUT, wf_seconds_to_ticks(length)};
}

static const char *optional_name(lua_State *L, int index) {
    const char *name = luaL_optstring(L, index, "");
    return *name ? wf_intern(&wf_simulation_of(L)->names, name) : NULL;
}

// The last change of level in a tick wins, and a screen closes only once.
static int request(wf_simulation *sim, wf_change change) {
    WF_EACH (earlier, &sim->changes) {
        bool same = change.kind == WF_CHANGE_LEVEL
                        ? earlier->kind == WF_CHANGE_LEVEL
                        : change.screen && earlier->screen == change.screen;
        if (!same) continue;
        wf_value_release(&earlier->value);
        *earlier = change;
        return 0;
    }
    WF_PUSH(&sim->changes, change);
    return 0;
}

static int l_level(lua_State *L) {
    wf_push_path(L, wf_calling_file(L),
                 wf_simulation_of(L)->screens.count ? simulation_of(L)->screen->level : NULL);
    return 1;
}

static int l_screens(lua_State *L) {
    const wf_screens *screens = &wf_simulation_of(L)->screens;
    lua_createtable(L, screens->count, 0);
    for (int i = 0; i < screens->count; i++) {
        wf_push_path(L, wf_calling_file(L), screens->items[i]->level);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

// weft.change_level(path [, arrival [, traveller [, transition [, seconds]]]])
static int l_change_level(lua_State *L) {
    if (optional_name(L, 2) && !optional_name(L, 3) &&
        !wf_world_has_travellers(simulation_of(L)->screens.items[0]->world))
        luaL_error(L, "whoever arrives has no name, and nobody travels; say who it is with "
                      "\"traveller\"");
    return request(simulation_of(L), (wf_change){.kind = WF_CHANGE_LEVEL,
                                                 .level = wf_check_file(L, 1),
                                                 .arrival = optional_name(L, 2),
                                                 .traveller = optional_name(L, 3),
                                                 .transition = check_transition(L, 4)});
}

// weft.restart([transition [, seconds]])
static int l_restart(lua_State *L) {
    wf_simulation *sim = simulation_of(L);
    return request(sim, (wf_change){.kind = WF_CHANGE_LEVEL,
                                    .level = sim->screens.items[0]->level,
                                    .restarts = true,
                                    .transition = check_transition(L, 1)});
}

// weft.new_game([transition [, seconds]])
static int l_new_game(lua_State *L) {
    wf_simulation *sim = simulation_of(L);
    return request(sim, (wf_change){.kind = WF_CHANGE_LEVEL,
                                    .level = sim->game.level ? sim->game.level : sim->first_level,
                                    .new_game = true,
                                    .transition = check_transition(L, 1)});
}

// This tick's push of a modal level, unless a later change closes that screen again.
static wf_change *pending_push(const wf_simulation *sim, const char *level) {
    wf_change *found = NULL;
    WF_EACH (change, &sim->changes) {
        if (change->kind != WF_PUSH_SCREEN)
            found = NULL;
        else if (change->modal && change->level == level)
            found = change;
    }
    return found;
}

static wf_change *add_push(lua_State *L, wf_simulation *sim, wf_change push) {
    int count = sim->screens.count;
    WF_EACH (change, &sim->changes) count += change->kind == WF_PUSH_SCREEN;
    if (count >= WF_MAX_SCREENS)
        luaL_error(L, "the stack has reached the limit of %d screens", WF_MAX_SCREENS);
    WF_PUSH(&sim->changes, push);
    return &sim->changes.items[sim->changes.count - 1];
}

// weft.push_screen(path [, modal [, transition [, seconds]]])
static int l_push_screen(lua_State *L) {
    wf_simulation *sim = simulation_of(L);
    wf_change wanted = {.kind = WF_PUSH_SCREEN,
                        .level = wf_check_file(L, 1),
                        .modal = lua_isnoneornil(L, 2) || lua_toboolean(L, 2),
                        .transition = check_transition(L, 3)};
    while (sim->screens.items[wanted.beneath] != sim->screen &&
           wanted.beneath < sim->screens.count - 1)
        wanted.beneath++;
    wf_change *push = wanted.modal ? pending_push(sim, wanted.level) : NULL;
    if (!push) push = add_push(L, sim, wanted);
    wf_entity self = wf_running_entity(L);
    WF_EACH (opener, &push->openers)
        if (wf_same(*opener, self)) return 0;
    WF_PUSH(&push->openers, self);
    return 0;
}

// weft.pop_screen([value [, transition [, seconds]]]). The bottom screen closes the top one.
static int l_pop_screen(lua_State *L) {
    wf_simulation *sim = simulation_of(L);
    lua_settop(L, 3);
    wf_change change = {.kind = WF_POP_SCREEN, .screen = sim->screen};
    if (change.screen == sim->screens.items[0])
        change.screen = sim->screens.items[sim->screens.count - 1];
    change.transition = check_transition(L, 2);
    wf_value value = wf_check_event_value(L, 1);
    if (sim->screens.count > 1) {
        change.value = wf_value_retain(value);
        request(sim, change);
    }
    lua_pushboolean(L, sim->screens.count > 1);
    return 1;
}

// weft.replace_screen(path [, transition [, seconds]])
static int l_replace_screen(lua_State *L) {
    wf_simulation *sim = simulation_of(L);
    return request(sim, (wf_change){.kind = WF_REPLACE_SCREEN,
                                    .screen = sim->screen,
                                    .level = wf_check_file(L, 1),
                                    .transition = check_transition(L, 2)});
}

void wf_open_screens(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"level", l_level},
        {"screens", l_screens},
        {"change_level", l_change_level},
        {"restart", l_restart},
        {"new_game", l_new_game},
        {"push_screen", l_push_screen},
        {"pop_screen", l_pop_screen},
        {"replace_screen", l_replace_screen},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
