// Loading Lua files: the game's own, and those built into the engine.
#include "driver/sandbox_parts.h"

#include <string.h>

#include "base/embedded.h"
#include "base/packages.h"

enum { LOADED = 1, LOADING }; // Upvalues: modules by path, and the paths now being loaded.

static const char ENGINE_PREFIX[] = "weft.", LIBRARY_FOLDER[] = "lib/";

// Replaces the chunk's name, on top of the stack, with the chunk or a message.
static bool load_text(lua_State *L, const char *bytes, size_t length) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    size_t skipped = wf_starts_with(bytes, byte_order_mark) ? strlen(byte_order_mark) : 0;
    const char *name = lua_tostring(L, -1);
    int status = luaL_loadbufferx(L, bytes + skipped, length - skipped, name, "t");
    lua_remove(L, -2);
    return status == LUA_OK;
}

bool wf_sandbox_load_file(wf_sandbox *sandbox, lua_State *L, const char *path) {
    wf_error error;
    wf_text_clear(&sandbox->source);
    if (!wf_file_read(sandbox->desc.root, path, &sandbox->source, &error)) {
        lua_pushstring(L, error.text);
        return false;
    }
    const char *source = wf_text_string(&sandbox->source);
    if (wf_starts_with(source, "\xFF\xFE") || wf_starts_with(source, "\xFE\xFF")) {
        lua_pushfstring(L, "%s:1: the file is UTF-16; save it as UTF-8", path);
        return false;
    }
    lua_pushfstring(L, "@%s", path);
    return load_text(L, source, sandbox->source.length);
}

bool wf_sandbox_load_embedded(lua_State *L, const wf_embedded_file *files, const char *path) {
    const wf_embedded_file *file = files;
    while (file->path && !wf_equal(file->path, path)) file++;
    if (!file->path) {
        lua_pushfstring(L, "the engine has no file \"%s\"", path);
        return false;
    }
    lua_pushfstring(L, WF_ENGINE_CHUNK "%s", path);
    return load_text(L, file->bytes, file->length);
}

const char *wf_calling_file(lua_State *L) {
    lua_Debug frame;
    for (int level = 1; lua_getstack(L, level, &frame) && lua_getinfo(L, "S", &frame); level++)
        if (*frame.what != 'C' && !wf_is_engine_chunk(frame.source))
            return *frame.source == '@' ? frame.source + 1 : NULL;
    return NULL;
}

static const char *engine_module_path(wf_arena *arena, const char *name, wf_error *error) {
    wf_spelling spelling = {.wanted = name};
    for (const wf_embedded_file *file = wf_embedded_files; file->path; file++) {
        if (!wf_starts_with(file->path, LIBRARY_FOLDER)) continue;
        char *known =
            wf_arena_format(arena, "%s%s", ENGINE_PREFIX, file->path + strlen(LIBRARY_FOLDER));
        known[strlen(known) - strlen(".lua")] = '\0';
        for (char *slash = known; (slash = strchr(slash, '/'));) *slash = '.';
        if (wf_equal(known, name)) return file->path;
        wf_spelling_offer(&spelling, known);
    }
    wf_fail(error, "the engine has no such library%s", wf_spelling_hint(&spelling));
    return NULL;
}

// A name with a slash is a path already; in any other, dots stand for slashes.
static const char *game_module_path(lua_State *L, const char *name, wf_error *error) {
    wf_sandbox *sandbox = wf_sandbox_of(L);
    wf_arena *arena = &sandbox->paths;
    char *path = wf_arena_copy(arena, name);
    if (!strpbrk(name, "/\\"))
        for (char *dot = path; (dot = strchr(dot, '.'));) *dot = '/';
    return wf_path_clean(arena,
                         wf_handed_path(arena, sandbox->desc.root, wf_calling_file(L),
                                        wf_arena_format(arena, "%s.lua", path)),
                         error);
}

// In what follows, index 1 is the module's name and index 2 its key among the loaded.

static void refuse_cycle(lua_State *L) {
    lua_Integer depth = (lua_Integer)lua_rawlen(L, lua_upvalueindex(LOADING));
    for (lua_Integer first = 1; first <= depth; first++) {
        lua_rawgeti(L, lua_upvalueindex(LOADING), first);
        if (lua_rawequal(L, -1, 2)) {
            for (lua_Integer i = first + 1; i <= depth; i++) {
                lua_pushliteral(L, " > ");
                lua_rawgeti(L, lua_upvalueindex(LOADING), i);
                lua_concat(L, 3);
            }
            luaL_error(L, "files require each other in a cycle: %s > %s", lua_tostring(L, -1),
                       lua_tostring(L, 2));
        }
        lua_pop(L, 1);
    }
}

// Replaces the chunk on top of the stack with its module.
static void run_module(lua_State *L) {
    lua_Integer depth = (lua_Integer)lua_rawlen(L, lua_upvalueindex(LOADING)) + 1;
    lua_pushvalue(L, 2);
    lua_rawseti(L, lua_upvalueindex(LOADING), depth);
    lua_pushvalue(L, 1);
    int status = lua_pcall(L, 1, 1, 0);
    lua_pushnil(L);
    lua_rawseti(L, lua_upvalueindex(LOADING), depth);
    if (status != LUA_OK) lua_error(L);
    if (lua_isnil(L, -1)) lua_pushboolean(L, true);
    lua_pushvalue(L, 2);
    lua_pushvalue(L, -2);
    lua_rawset(L, lua_upvalueindex(LOADED));
}

static int l_require(lua_State *L) {
    wf_sandbox *sandbox = wf_sandbox_of(L);
    const char *name = luaL_checkstring(L, 1);
    lua_settop(L, 1);
    wf_arena_free(&sandbox->paths);
    wf_error error;
    bool built_in = wf_starts_with(name, ENGINE_PREFIX);
    const char *path = built_in ? engine_module_path(&sandbox->paths, name, &error)
                                : game_module_path(L, name, &error);
    if (!path) return luaL_error(L, "cannot require \"%s\": %s", name, error.text);

    lua_pushstring(L, built_in ? name : path);
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(LOADED)) != LUA_TNIL) return 1;
    refuse_cycle(L);
    if (!(built_in ? wf_sandbox_load_embedded(L, wf_embedded_files, path)
                   : wf_sandbox_load_file(sandbox, L, path)))
        return luaL_error(L, "cannot require \"%s\": %s", name, lua_tostring(L, -1));
    run_module(L);
    return 1;
}

void wf_sandbox_open_require(lua_State *L) {
    lua_newtable(L);
    lua_newtable(L);
    lua_pushcclosure(L, l_require, 2);
    lua_setglobal(L, "require");
}
