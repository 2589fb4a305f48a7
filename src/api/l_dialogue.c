// What `say` and `choose` ask of the dialogue box. It shows a line at the end of the tick.
#include "api/entities.h"
#include "api/modules.h"

// Between two lines of a talk, the box is kept for the run that goes straight on.
static bool is_taken(const wf_simulation *sim, bool has_queued) {
    if (sim->line.from || (has_queued && sim->resting_box)) return true;
    for (int i = wf_simulation_lowest_running(sim); i < sim->screens.count; i++)
        if (sim->screens.items[i]->is_dialogue_box) return true;
    return false;
}

static const char *copy_field(lua_State *L, const char *key, wf_arena *arena) {
    lua_getfield(L, 1, key);
    return wf_arena_copy(arena, luaL_optstring(L, -1, ""));
}

static bool flag_field(lua_State *L, const char *key) {
    lua_getfield(L, 1, key);
    return lua_toboolean(L, -1);
}

// show_line(line, has_queued) gives false while the box has another.
static int l_show_line(lua_State *L) {
    wf_simulation *sim = wf_simulation_of(L);
    if (is_taken(sim, lua_toboolean(L, 2))) return wf_return_boolean(L, false);
    wf_dialogue_line *line = &sim->line;
    wf_dialogue_line_clear(line);
    line->text = copy_field(L, "text", &line->arena);
    line->speaker = copy_field(L, "speaker", &line->arena);
    line->portrait = copy_field(L, "portrait", &line->arena);
    line->translates_text = flag_field(L, "translates_text");
    line->translates_speaker = flag_field(L, "translates_speaker");
    bool asks = lua_getfield(L, 1, "options") == LUA_TTABLE;
    for (int i = 1; asks && lua_rawgeti(L, -1, i) == LUA_TSTRING; i++, lua_pop(L, 1))
        WF_PUSH_IN(&line->arena, &line->options, wf_arena_copy(&line->arena, lua_tostring(L, -1)));
    line->asker = wf_running_entity(L);
    line->from = sim->screen;
    return wf_return_boolean(L, true);
}

// withdraw_line(entity), if it has not been shown yet.
static int l_withdraw_line(lua_State *L) {
    wf_dialogue_line *line = &wf_simulation_of(L)->line;
    if (wf_same(line->asker, wf_check_entity(L, 1))) wf_dialogue_line_clear(line);
    return 0;
}

void wf_push_dialogue_functions(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"show_line", l_show_line}, {"withdraw_line", l_withdraw_line}, {NULL, NULL}};
    luaL_newlib(L, functions);
}
