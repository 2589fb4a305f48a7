#include "engine/library.h"

#include <string.h>

#include "api/modules.h"
#include "base/embedded.h"
#include "base/packages.h"

// The chunk, or why it did not load, is on the stack.
static void run_chunk(wf_simulation *sim, const char *path, bool loaded) {
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    int arguments = loaded && sim->declaring_built_ins ? 2 : 0;
    if (arguments) {
        lua_getfield(L, LUA_REGISTRYINDEX, WF_COLLECTION_FUNCTIONS);
        wf_push_dialogue_functions(L);
    }
    if (!loaded || wf_sandbox_call(sim->sandbox, L, arguments, 0, 0) != LUA_OK) {
        wf_report_lua_error(sim->report, path,
                            lua_isstring(L, -1) ? lua_tostring(L, -1)
                                                : "an error was raised with no text");
        lua_pop(L, 1);
    }
}

// A node may need a component that a later file declares.
static void check_targets(const wf_simulation *sim) {
    WF_EACH (entry, &sim->node_types.entries) {
        const wf_node_type *type = entry->value;
        wf_spelling spelling = {.wanted = type->target};
        if (type->target && !wf_schemas_find(wf_world_schemas(sim->world), type->target, &spelling))
            wf_report_add(sim->report, WF_ERROR, type->position, NULL,
                          "node \"%s\": its \"target\" is unknown component \"%s\"%s", type->name,
                          type->target, wf_spelling_hint(&spelling));
    }
}

void wf_load_library(wf_simulation *sim, const wf_documents *documents) {
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    sim->declaring = sim->declaring_built_ins = true;
    for (const wf_embedded_file *file = wf_embedded_files; file->path; file++)
        if (wf_starts_with(file->path, "nodes/"))
            run_chunk(sim, file->path, wf_sandbox_load_embedded(L, wf_embedded_files, file->path));
    sim->declaring_built_ins = false;
    wf_strings paths =
        sim->root ? wf_game_files(&sim->arena, sim->root, "nodes", ".lua") : (wf_strings){0};
    WF_EACH (path, &paths) run_chunk(sim, *path, wf_sandbox_load_file(sim->sandbox, L, *path));
    sim->declaring = false;
    wf_load_graph_nodes(sim, documents);
    check_targets(sim);
}

void wf_reload_library(wf_simulation *sim, const wf_documents *documents, const wf_strings *paths) {
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    sim->declaring = sim->redeclaring = true;
    WF_EACH (path, paths) run_chunk(sim, *path, wf_sandbox_load_file(sim->sandbox, L, *path));
    sim->declaring = sim->redeclaring = false;
    wf_load_graph_nodes(sim, documents);
    check_targets(sim);
}
