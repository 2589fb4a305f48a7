// The language that the game is played in, and its texts in that.
#include "api/entities.h"
#include "api/modules.h"
#include "model/text_tags.h"
#include "world/widgets/widget.h"

void wf_show_language(const wf_simulation *sim) {
    const wf_screens *lists[] = {&sim->screens, &sim->remembered};
    wf_world_set_translation(sim->world, sim->translation);
    for (int i = 0; i < WF_COUNT(lists); i++)
        WF_EACH (screen, lists[i]) wf_world_measure_labels((*screen)->world);
}

bool wf_set_language(wf_simulation *sim, const char *language, wf_error *error) {
    if (!*language) language = sim->game.language;
    const wf_translation *translation = wf_translations_get(sim->translations, language);
    *error = translation->fault;
    if (*error->text || (!translation->exists && !wf_equal(language, sim->game.language)))
        return false;
    sim->language = wf_intern(&sim->names, language);
    sim->translation = translation;
    wf_show_language(sim);
    return true;
}

static int l_set_language(lua_State *L) {
    wf_error error;
    bool found = wf_set_language(wf_simulation_of(L), luaL_checkstring(L, 1), &error);
    if (*error.text) luaL_error(L, "the language cannot be used: %s", error.text);
    return wf_return_boolean(L, found);
}

static int l_language(lua_State *L) {
    lua_pushstring(L, wf_simulation_of(L)->language);
    return 1;
}

static int l_tr(lua_State *L) {
    const char *text = luaL_checkstring(L, 1),
               *translated = wf_translate(wf_simulation_of(L)->translation, text);
    lua_settop(L, 1);
    if (translated != text) lua_pushstring(L, translated);
    return 1;
}

static uint64_t count_at(lua_State *L, int index) {
    lua_Integer n = luaL_checkinteger(L, index);
    return n < 0 ? -(uint64_t)n : (uint64_t)n;
}

static int fill_in_count(lua_State *L, const char *form) {
    luaL_gsub(L, form, "{0}", lua_pushfstring(L, "%I", lua_tointeger(L, 3)));
    return 1;
}

static int l_tr_n(lua_State *L) {
    const char *one = luaL_checkstring(L, 1), *many = luaL_checkstring(L, 2);
    return fill_in_count(
        L, wf_translate_plural(wf_simulation_of(L)->translation, one, many, count_at(L, 3)));
}

static const char *push_changed(lua_State *L, const char *text, void (*change)(char *)) {
    if (!wf_has_tags(text)) return lua_pushstring(L, text);
    wf_text *copy = &wf_simulation_of(L)->scratch.text;
    wf_text_clear(copy);
    wf_text_add(copy, text);
    change(copy->bytes);
    return lua_pushstring(L, copy->bytes);
}

static int l_markup(lua_State *L) {
    push_changed(L, luaL_checkstring(L, 1), wf_mark_tags);
    return 1;
}

// The next two are tr() and tr_n() in a text for players. A translation is the game's own, and so
// is a table's cell. Any other text keeps the marks that it came with.
static int l_tr_marked(lua_State *L) {
    const wf_simulation *sim = wf_simulation_of(L);
    const char *text = push_changed(L, luaL_checkstring(L, 1), wf_unmark_tags),
               *translated = wf_translate(sim->translation, text);
    if (translated != text || wf_map_get(&sim->tagged_cells, text))
        push_changed(L, translated, wf_mark_tags);
    else
        lua_pushvalue(L, 1);
    return 1;
}

static int l_tr_n_marked(lua_State *L) {
    const wf_simulation *sim = wf_simulation_of(L);
    const char *one = luaL_checkstring(L, 1), *many = luaL_checkstring(L, 2);
    uint64_t count = count_at(L, 3);
    const char *form =
        wf_translate_plural(sim->translation, push_changed(L, one, wf_unmark_tags), many, count);
    if (form == lua_tostring(L, -1)) form = one;
    bool is_own = (form != one && form != many) || wf_map_get(&sim->tagged_cells, form);
    return fill_in_count(L, is_own ? push_changed(L, form, wf_mark_tags) : form);
}

// weft.translate_text(entity): its widget's text is a constant, though a script has set it.
static int l_translate_text(lua_State *L) {
    wf_entity entity = wf_check_entity(L, 1);
    wf_entity_mark_text(wf_simulation_of(L)->world, entity);
    wf_entity_translate_text(wf_simulation_of(L)->world, entity);
    return 0;
}

void wf_open_language_queries(lua_State *L) {
    static const luaL_Reg functions[] = {{"tr", l_tr},
                                         {"tr_n", l_tr_n},
                                         {"language", l_language},
                                         {"markup", l_markup},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}

void wf_open_marked_translation(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"tr_marked", l_tr_marked}, {"tr_n_marked", l_tr_n_marked}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}

void wf_open_language(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"set_language", l_set_language}, {"translate_text", l_translate_text}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    wf_open_language_queries(L);
}
