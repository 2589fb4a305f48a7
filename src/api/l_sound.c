// Sounds, music and volumes. What scripts can read of them is kept here, not in the mixer.
#include <math.h>

#include "api/entities.h"
#include "api/modules.h"
#include "api/paths.h"

static const char *const buses[] = {"master", "sound", "music", NULL};

// A number that is worked out from a distance or a speed may well stray, so it is clamped.
static double check_within(lua_State *L, int index, const char *name, double initial, double least,
                           double most) {
    wf_field field = {name, .type.kind = WF_FLOAT, .initial = WF_FLOAT_VALUE(initial)};
    return fmax(least, fmin(most, wf_check_field(L, index, &field).number));
}

static double check_volume(lua_State *L, int index) {
    return check_within(L, index, "volume", 1, 0, 1);
}

static double check_fade(lua_State *L, int index) {
    return check_within(L, index, "fade", 0, 0, 3600);
}

// `starts` is the file, if the cue begins to play one.
static int send_cue(const wf_simulation *sim, wf_cue cue, const char *starts) {
    wf_frontend_add(sim->frontend, (wf_record){WF_RECORD_SOUND, .text = starts, .cue = cue});
    return 0;
}

// weft.play_sound(file [, volume [, pitch [, pan [, loop [, fade]]]]])
static int l_play_sound(lua_State *L) {
    wf_simulation *sim = wf_simulation_of(L);
    lua_settop(L, 6);
    wf_cue cue = {WF_CUE_PLAY_SOUND, .file = wf_check_file(L, 1), .loop = lua_toboolean(L, 5),
                  .owner = wf_running_entity(L)};
    cue.volume = check_volume(L, 2);
    cue.pitch = check_within(L, 3, "pitch", 1, 0.125, 8);
    cue.pan = check_within(L, 4, "pan", 0, -1, 1);
    cue.fade_seconds = check_fade(L, 6);
    return send_cue(sim, cue, cue.file);
}

// weft.stop_sound([file [, fade]])
static int l_stop_sound(lua_State *L) {
    lua_settop(L, 2);
    const char *file = *luaL_optstring(L, 1, "") ? wf_check_file(L, 1) : NULL;
    return send_cue(wf_simulation_of(L),
                    (wf_cue){WF_CUE_STOP_SOUND, file, .fade_seconds = check_fade(L, 2)}, NULL);
}

// weft.play_music(file [, volume [, loop [, fade]]])
static int l_play_music(lua_State *L) {
    wf_simulation *sim = wf_simulation_of(L);
    lua_settop(L, 4);
    wf_cue cue = {WF_CUE_PLAY_MUSIC, .file = wf_check_file(L, 1),
                  .loop = lua_isnil(L, 3) || lua_toboolean(L, 3), .owner = wf_running_entity(L)};
    cue.volume = check_volume(L, 2);
    cue.fade_seconds = check_fade(L, 4);
    bool starts = !cue.loop || sim->sound.music != cue.file;
    sim->sound.music = cue.loop ? cue.file : NULL;
    sim->sound.music_volume = cue.volume;
    return send_cue(sim, cue, starts ? cue.file : NULL);
}

// weft.stop_music([fade])
static int l_stop_music(lua_State *L) {
    wf_simulation *sim = wf_simulation_of(L);
    lua_settop(L, 1);
    wf_cue cue = {WF_CUE_STOP_MUSIC, .fade_seconds = check_fade(L, 1)};
    sim->sound.music = NULL;
    return send_cue(sim, cue, NULL);
}

// The sounds that loop belong to the game that is being left.
void wf_restore_music(wf_simulation *sim, const char *file, double volume) {
    send_cue(sim, (wf_cue){.kind = WF_CUE_STOP_SOUND}, NULL);
    wf_cue cue = {file ? WF_CUE_PLAY_MUSIC : WF_CUE_STOP_MUSIC, file, .loop = true,
                  .volume = fmax(0, fmin(1, volume))};
    send_cue(sim, cue, file != sim->sound.music ? file : NULL);
    sim->sound.music = file;
    sim->sound.music_volume = cue.volume;
}

static int l_music(lua_State *L) {
    wf_push_path(L, wf_calling_file(L), wf_simulation_of(L)->sound.music);
    return 1;
}

static wf_bus check_bus(lua_State *L, int index) {
    static const wf_field field = {"bus", .type.kind = WF_STRING, .choices = buses};
    return lua_isnoneornil(L, index)
               ? WF_BUS_MASTER
               : (wf_bus)wf_choice_index(buses, wf_check_field(L, index, &field).string);
}

// weft.set_volume(volume [, bus [, fade]])
static int l_set_volume(lua_State *L) {
    wf_simulation *sim = wf_simulation_of(L);
    lua_settop(L, 3);
    wf_cue cue = {WF_CUE_SET_VOLUME, .volume = check_volume(L, 1)};
    cue.bus = check_bus(L, 2);
    cue.fade_seconds = check_fade(L, 3);
    sim->sound.volumes[cue.bus] = cue.volume;
    return send_cue(sim, cue, NULL);
}

static int l_volume(lua_State *L) {
    lua_pushnumber(L, wf_simulation_of(L)->sound.volumes[check_bus(L, 1)]);
    return 1;
}

void wf_open_sound(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"play_sound", l_play_sound}, {"stop_sound", l_stop_sound},
        {"play_music", l_play_music}, {"stop_music", l_stop_music},
        {"music", l_music},           {"set_volume", l_set_volume},
        {"volume", l_volume},         {NULL, NULL},
    };
    for (int bus = 0; bus < WF_BUS_COUNT; bus++) wf_simulation_of(L)->sound.volumes[bus] = 1;
    luaL_setfuncs(L, functions, 0);
}
