#include "engine/data.h"

#include "api/collections.h"
#include "engine/stage.h"
#include "model/json.h"
#include "model/text_tags.h"

void wf_data_load(wf_simulation *sim, const wf_site *site, const wf_documents *documents,
                  wf_arena *rows) {
    const cJSON *data = site->document ? wf_json_member(site->document->root, "data") : NULL;
    sim->data.variables = (wf_map){.arena = &sim->arena};
    WF_EACH (table, &sim->game.tables) {
        const char *name = table->variable.name;
        if (wf_map_get(&sim->game_variables.variables, name))
            wf_report_add(sim->report, WF_ERROR, table->variable.position, NULL,
                          "table \"%s\" has the name of a variable; rename one of them", name);
        else if (wf_check_variable_name(site, wf_json_member(data, name), name))
            wf_map_set(&sim->data.variables, name, &table->variable);
        wf_heap *outer = wf_heap_use(NULL);
        wf_table_load(table, documents, rows);
        wf_heap_use(outer);
    }
}

void wf_data_check_namesake(const wf_simulation *sim, const wf_variable *variable) {
    if (wf_map_get(&sim->data.variables, variable->name))
        wf_report_add(sim->report, WF_ERROR, variable->position, NULL,
                      "variable \"%s\" has the name of a table; rename one of them",
                      variable->name);
}

static void note_tagged_cells(wf_map *cells, wf_value value) {
    if (value.kind == WF_STRING && wf_has_tags(value.string))
        wf_map_set(cells, value.string, cells);
    wf_collection contents = wf_is_collection(value.kind) ? wf_contents(value) : (wf_collection){0};
    for (int i = 0; i < contents.count; i++) note_tagged_cells(cells, contents.items[i]);
}

void wf_data_give_to_scripts(wf_simulation *sim) {
    sim->tagged_cells = (wf_map){.arena = &sim->arena};
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    lua_gc(L, LUA_GCSTOP); // It would find nothing here, and spoil the count.
    size_t before = wf_sandbox_bytes(sim->sandbox);
    lua_rawgeti(L, LUA_REGISTRYINDEX, sim->data.table);
    WF_EACH (entry, &sim->data.variables.entries) {
        const wf_variable *table = entry->value;
        if (!wf_is_collection(table->type.kind)) continue;
        wf_push_collection(L, (wf_entity){0}, table->type, table->initial);
        note_tagged_cells(&sim->tagged_cells, table->initial);
        wf_share(L, -1);
        lua_setfield(L, -2, table->name);
    }
    lua_pop(L, 1);
    sim->data_bytes = wf_sandbox_bytes(sim->sandbox) - before;
    lua_gc(L, LUA_GCRESTART);
}

void wf_data_check_names(wf_simulation *sim, wf_documents *documents, wf_strings *levels) {
    wf_arena scratch = {0};
    wf_builder builder = {
        {.documents = documents, .destinations = levels}, sim, .scratch = &scratch};
    WF_EACH (table, &sim->game.tables)
        WF_EACH (cell, &table->names) {
            wf_error error;
            if (cell->kind != WF_NAME_TEMPLATE && !wf_report_full(sim->report) &&
                !wf_knows_name(&builder, cell->kind, cell->name, &error))
                wf_report_add(sim->report, WF_ERROR, cell->position, cell->about, "%s", error.text);
        }
    wf_arena_free(&scratch);
}

wf_missing_templates wf_data_templates(const wf_simulation *sim) {
    wf_missing_templates all = {0};
    WF_EACH (table, &sim->game.tables)
        WF_EACH (cell, &table->names)
            if (cell->kind == WF_NAME_TEMPLATE)
                WF_PUSH(&all, (wf_missing_template){cell, {.wanted = cell->name}});
    return all;
}

void wf_data_find_templates(wf_simulation *sim, const wf_level *level,
                            wf_missing_templates *missing) {
    int left = 0;
    WF_EACH (template, missing) {
        wf_spelling *spelling = &template->spelling;
        if (wf_level_template(level, NULL, spelling->wanted, spelling)) continue;
        if (spelling->best) spelling->best = wf_intern(&sim->names, spelling->best);
        missing->items[left++] = *template;
    }
    missing->count = left;
}

void wf_data_report_templates(const wf_simulation *sim, const wf_missing_templates *missing) {
    WF_EACH (template, missing)
        wf_report_add(sim->report, WF_ERROR, template->cell->position, template->cell->about,
                      "unknown template \"%s\"%s", template->cell->name,
                      wf_spelling_hint(&template->spelling));
}
