// Saving and loading the game's variables, in the user's data folder.
#include <ctype.h>
#include <string.h>

#include "api/entities.h"
#include "api/modules.h"
#include "base/canonical.h"
#include "base/json.h"
#include "base/limits.h"

// Every other byte becomes %XX, so that no name leaves its folder and no two share a file.
static const char *file_name(wf_arena *arena, const char *name) {
    wf_text text = {0};
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        wf_text_format(&text, isalnum(*at) || *at >= 0x80 || strchr(" _-", *at) ? "%c" : "%%%02X",
                       *at);
    return wf_text_finish(&text, arena);
}

static const char *saves_folder(const wf_host *host, wf_arena *arena, wf_error *error) {
    const char *data = wf_user_data_folder(arena), *game = host->game.title;
    if (!data) wf_fail(error, "there is no folder for saves; set HOME or XDG_DATA_HOME");
    return data ? wf_arena_format(arena, "%s/weft/%s", data, file_name(arena, game)) : NULL;
}

static void write_string(wf_text *text, const char *string) {
    if (string)
        wf_json_write_string(string, text);
    else
        wf_text_add(text, "null");
}

// cJSON would round the numbers.
static void write_value(const wf_host *host, wf_text *text, wf_value value) {
    int parts = wf_type_parts(value.type);
    if (value.type == WF_STRING)
        write_string(text, value.string);
    else if (value.type == WF_ENTITY)
        write_string(text, wf_entity_name(host->world, value.entity));
    else if (value.type == WF_FLOAT)
        wf_text_format(text, "%.17g", value.number);
    else if (!parts)
        wf_value_write(value, text);
    for (int i = 0; i < parts; i++)
        wf_text_format(text, "%s%.17g%s", i ? ", " : "[", value.parts[i],
                       i == parts - 1 ? "]" : "");
}

// Pushes the set of the names that an argument lists, or nil if it lists none.
static void push_chosen(lua_State *L, int argument) {
    const wf_map *variables = &wf_host_of(L)->game_variables.variables;
    if (!lua_isnoneornil(L, argument)) luaL_checktype(L, argument, LUA_TTABLE);
    lua_Integer count = lua_istable(L, argument) ? (lua_Integer)lua_rawlen(L, argument) : 0;
    if (count)
        lua_newtable(L);
    else
        lua_pushnil(L);
    for (lua_Integer i = 1; i <= count; i++) {
        luaL_argcheck(L, lua_rawgeti(L, argument, i) == LUA_TSTRING, argument, "names expected");
        if (!wf_map_get(variables, lua_tostring(L, -1)))
            luaL_error(L, "cannot save \"%s\": game.json has no such variable",
                       lua_tostring(L, -1));
        lua_pushboolean(L, true);
        lua_rawset(L, -3);
    }
}

static bool is_chosen(lua_State *L, int chosen, const char *name) {
    if (lua_isnil(L, chosen)) return true;
    bool found = lua_getfield(L, chosen, name) != LUA_TNIL;
    lua_pop(L, 1);
    return found;
}

static void write_variables(lua_State *L, int chosen, wf_text *text) {
    const wf_host *host = wf_host_of(L);
    const char *separator = "";
    wf_text_format(text, "{\n  \"format\": %d,\n  \"variables\": {", WF_FORMAT);
    lua_rawgeti(L, LUA_REGISTRYINDEX, host->game_variables.table);
    WF_EACH (entry, &host->game_variables.variables.entries) {
        if (!is_chosen(L, chosen, entry->key)) continue;
        wf_value value = {0};
        lua_getfield(L, -1, entry->key);
        wf_to_value(L, -1, &value);
        if (value.type == WF_NONE) value = wf_value_zero(WF_ENTITY);
        wf_text_format(text, "%s\n    \"%s\": ", separator, entry->key);
        separator = ",";
        write_value(host, text, value);
        lua_pop(L, 1);
    }
    wf_text_add(text, "\n  }\n}\n");
}

// A color is saved as it is, even where arithmetic has taken it beyond what a level may hold.
static bool read_value(const wf_site *site, const cJSON *item, wf_type type, wf_arena *arena,
                       wf_value *value) {
    if (type != WF_COLOR || cJSON_GetArraySize(item) != 4)
        return wf_json_value(site, item, type, arena, value);
    *value = wf_value_zero(WF_COLOR);
    bool valid = true;
    for (int i = 0; i < 4; i++) {
        wf_value part;
        valid &= wf_json_value(site, cJSON_GetArrayItem(item, i), WF_FLOAT, arena, &part);
        value->parts[i] = part.number;
    }
    return valid;
}

typedef struct save {
    wf_arena arena;
    wf_report report;
    wf_value *values; // By variable. WF_NONE where the file has none.
    wf_error error;
} save;

// Takes the text. A variable that the game no longer has is passed over.
static bool parse(const wf_host *host, const char *file, wf_text *text, save *s) {
    const wf_map *variables = &host->game_variables.variables;
    s->values = WF_NEW(&s->arena, wf_value, variables->entries.count);
    wf_document *document = wf_document_parse(file, text, &s->report);
    wf_site site = {&s->report, document, NULL};
    const cJSON *saved = document ? wf_json_object(&site, document->root, "variables") : NULL,
                *item = NULL;
    cJSON_ArrayForEach (item, saved) {
        const wf_variable *variable = wf_map_get(variables, item->string);
        if (variable)
            read_value(&site, item, variable->type, &s->arena, &s->values[variable->index]);
    }
    wf_document_free(document);
    const char *faults = wf_text_string(&s->report.kept);
    return !s->report.errors || wf_fail(&s->error, "%.*s", (int)strcspn(faults, "\n"), faults);
}

void wf_host_keep_save(wf_host *host, const char *slot, const char *text) {
    free(wf_map_get(&host->saves, slot));
    wf_map_set(&host->saves, wf_intern(&host->names, slot), text ? wf_duplicate(text) : NULL);
}

// Reading the text back first means that no save is written which could not be loaded.
static bool store(wf_host *host, const char *slot, save *s) {
    const char *file = wf_arena_format(&s->arena, "%s.json", file_name(&s->arena, slot));
    wf_text copy = {0};
    wf_text_add(&copy, host->scratch.bytes);
    if (!parse(host, file, &copy, s)) return false;
    if (!host->saves_in_memory) {
        const char *folder = saves_folder(host, &s->arena, &s->error);
        if (!folder || !wf_file_replace(wf_arena_format(&s->arena, "%s/%s", folder, file),
                                        host->scratch.bytes, host->scratch.length, &s->error))
            return false;
    }
    wf_host_keep_save(host, slot, host->scratch.bytes);
    return true;
}

static void note_save(wf_host *host, const char *slot, const char *text) {
    if (wf_equal(wf_map_get(&host->saves, slot), text)) return;
    wf_host_keep_save(host, slot, text);
    host->save_observer.tell(host->save_observer.user, slot, text);
}

// Leaves the error empty if there is simply no such save.
static bool fetch(wf_host *host, const char *slot, save *s) {
    const char *file = wf_arena_format(&s->arena, "%s.json", file_name(&s->arena, slot));
    wf_text text = {0};
    wf_error absent;
    const char *kept = host->saves_in_memory ? wf_map_get(&host->saves, slot) : NULL;
    const char *folder = host->saves_in_memory ? NULL : saves_folder(host, &s->arena, &absent);
    if (kept) wf_text_add(&text, kept);
    bool found = kept || (folder && wf_file_check(folder, file, &absent) &&
                          wf_file_read(folder, file, &text, &s->error));
    if (host->save_observer.tell) note_save(host, slot, found ? wf_text_string(&text) : NULL);
    found = found && parse(host, folder ? wf_arena_format(&s->arena, "%s/%s", folder, file) : file,
                           &text, s);
    wf_text_free(&text);
    return found;
}

// Gives true; or false, and why unless there is nothing to tell.
static int conclude(lua_State *L, bool success, save *s) {
    wf_arena_free(&s->arena);
    wf_report_free(&s->report);
    lua_pushboolean(L, success);
    lua_pushstring(L, success || !s->error.text[0] ? NULL : s->error.text);
    return 2;
}

static const char *check_slot(lua_State *L) {
    const char *slot = luaL_optstring(L, 1, "save");
    if (!*slot || strlen(slot) > 64) luaL_error(L, "a slot's name must have from 1 to 64 bytes");
    return slot;
}

static int l_save_game(lua_State *L) {
    wf_host *host = wf_host_of(L);
    const char *slot = check_slot(L);
    push_chosen(L, 2);
    wf_text_clear(&host->scratch);
    write_variables(L, lua_gettop(L), &host->scratch);
    save s = {0};
    return conclude(L, store(host, slot, &s), &s);
}

static int assign(lua_State *L) {
    const wf_host *host = wf_host_of(L);
    const save *s = lua_touserdata(L, 1);
    lua_rawgeti(L, LUA_REGISTRYINDEX, host->game_variables.table);
    WF_EACH (entry, &host->game_variables.variables.entries) {
        const wf_variable *variable = entry->value;
        if (s->values[variable->index].type == WF_NONE) continue;
        wf_push_declared(L, (wf_entity){0}, variable->type, s->values[variable->index]);
        lua_setfield(L, -2, variable->name);
    }
    return 0;
}

static int l_load_game(lua_State *L) {
    const char *slot = check_slot(L);
    save s = {0};
    bool loaded = fetch(wf_host_of(L), slot, &s);
    lua_pushcfunction(L, assign);
    lua_pushlightuserdata(L, &s);
    if (loaded && lua_pcall(L, 1, 0, 0) != LUA_OK) loaded = wf_fail(&s.error, "not enough memory");
    return conclude(L, loaded, &s);
}

void wf_open_saves(lua_State *L) {
    luaL_setfuncs(
        L, (const luaL_Reg[]){{"save_game", l_save_game}, {"load_game", l_load_game}, {NULL, NULL}},
        0);
}
