#include "engine/library.h"

#include <string.h>

#include "base/embedded.h"

// The chunk, or why it did not load, is on the stack.
static void run_chunk(wf_host *host, const char *path, bool loaded) {
    lua_State *L = wf_sandbox_lua(host->sandbox);
    if (!loaded || wf_sandbox_call(host->sandbox, L, 0, 0, 0) != LUA_OK) {
        wf_report_lua_error(host->report, path,
                            lua_isstring(L, -1) ? lua_tostring(L, -1)
                                                : "an error was raised with no text");
        lua_pop(L, 1);
    }
}

// A node may need a component that a later file declares.
static void check_targets(const wf_host *host) {
    WF_EACH (entry, &host->node_types.entries) {
        const wf_node_type *type = entry->value;
        wf_spelling spelling = {.wanted = type->target};
        if (type->target &&
            !wf_schemas_find(wf_world_schemas(host->world), type->target, &spelling))
            wf_report_add(host->report, WF_ERROR, type->position, NULL,
                          "node \"%s\": its \"target\" is unknown component \"%s\"%s", type->name,
                          type->target, wf_spelling_hint(&spelling));
    }
}

void wf_load_library(wf_host *host) {
    lua_State *L = wf_sandbox_lua(host->sandbox);
    host->declaring = host->declaring_built_ins = true;
    for (const wf_embedded_file *file = wf_embedded_files; file->path; file++)
        if (wf_starts_with(file->path, "nodes/"))
            run_chunk(host, file->path, wf_sandbox_load_embedded(L, wf_embedded_files, file->path));
    host->declaring_built_ins = false;
    wf_strings paths =
        host->root ? wf_folder_list(&host->arena, host->root, "nodes", ".lua") : (wf_strings){0};
    WF_EACH (path, &paths) run_chunk(host, *path, wf_sandbox_load_file(host->sandbox, L, *path));
    host->declaring = false;
    check_targets(host);
}

void wf_reload_library(wf_host *host, const wf_strings *paths) {
    lua_State *L = wf_sandbox_lua(host->sandbox);
    host->declaring = host->redeclaring = true;
    WF_EACH (path, paths) run_chunk(host, *path, wf_sandbox_load_file(host->sandbox, L, *path));
    host->declaring = host->redeclaring = false;
    check_targets(host);
}
