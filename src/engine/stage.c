// Compiling a level's scripts: first those that it uses, then the templates that only Lua or a
// computed name could spawn.
#include "engine/stage.h"

#include <string.h>

#include "engine/widgets/bindings.h"
#include "engine/widgets/tweak_name.h"

static int new_table(const wf_host *host) {
    lua_State *L = wf_sandbox_lua(host->sandbox);
    lua_newtable(L);
    return luaL_ref(L, LUA_REGISTRYINDEX);
}

// Each chunk is a block, so that the whole listing is Lua too.
static void list_chunk(wf_text *listing, const char *chunk) {
    wf_text_add(listing, listing->length ? "\ndo\n" : "do\n");
    for (size_t length = 0; *chunk; chunk += length) {
        length = strcspn(chunk, "\n") + 1;
        if (length > 1) wf_text_add(listing, "  ");
        wf_text_add_bytes(listing, chunk, length);
    }
    wf_text_add(listing, "end\n");
}

wf_program *wf_compile_script(wf_builder *builder, wf_script *script) {
    wf_catalogue catalogue = wf_catalogue_of(builder);
    wf_text lua = {0};
    wf_error error;
    const wf_plan *plan = wf_script_compile(script, &catalogue, &builder->stage->arena, &lua);
    wf_compiled *compiled =
        plan && builder->role->key ? wf_note_compiled(builder, plan, &lua) : NULL;
    wf_program *program = compiled ? compiled->program : NULL;
    if (plan && !program)
        program =
            wf_host_load_script(builder->host, plan, &lua, builder->role->cast->shared, &error);
    if (compiled) compiled->program = program;
    const wf_site *site = wf_script_site(script);
    if (plan && !program)
        wf_report_add(
            site->report, WF_ERROR,
            (wf_position){plan->file, plan->nodes.items[0].line, plan->nodes.items[0].column},
            site->about, "the script is beyond a limit of Lua; split it: %s", error.text);
    if (program && builder->desc.lua) list_chunk(builder->desc.lua, lua.bytes);
    wf_text_free(&lua);
    return program;
}

static void inherit(wf_builder *builder, wf_cast *cast, const wf_cast *base) {
    cast->shared = base->shared;
    cast->fault = base->fault;
    WF_EACH (program, &base->programs)
        WF_PUSH_IN(&builder->stage->arena, &cast->programs, *program);
    WF_EACH (entry, &base->graphs.entries) wf_map_set(&cast->graphs, entry->key, entry->value);
}

static bool needs_shared_table(const wf_role *role) {
    WF_EACH (entry, &role->cast->variables.entries)
        if (((const wf_variable *)entry->value)->scope == WF_SCOPE_OBJECT) return true;
    // An entity's own scripts may add Object variables to its template's.
    return role->blueprint && role->blueprint->is_template;
}

static void give_shared_table(const wf_builder *builder, const wf_role *role) {
    wf_stage *stage = builder->stage;
    const wf_stage *previous = builder->desc.previous;
    const wf_cast *old = previous ? wf_map_get(&previous->shared, role->key) : NULL;
    role->cast->shared = old ? old->shared : new_table(builder->host);
    if (!old) WF_PUSH_IN(&stage->arena, &stage->references, role->cast->shared);
    if (role->key) wf_map_set(&stage->shared, role->key, role->cast);
}

static void compile_role(wf_builder *builder, wf_role *role) {
    if (role->compiled) return;
    role->compiled = true;
    wf_blueprint *blueprint = role->blueprint;
    wf_role *base =
        blueprint && blueprint->base && !blueprint->is_template ? blueprint->base->scripting : NULL;
    if (base) compile_role(builder, base);
    if (blueprint) wf_read_presets(builder, role);
    if (!role->cast || (base && role->cast == base->cast)) return;

    wf_arena *arena = &builder->stage->arena;
    if (base) inherit(builder, role->cast, base->cast);
    if (!base && needs_shared_table(role)) give_shared_table(builder, role);
    builder->role = role;
    if (blueprint) wf_compile_bindings(builder, role, base ? base->cast : NULL);
    WF_EACH (script, &role->scripts) {
        wf_program *program = wf_compile_script(builder, *script);
        if (program) WF_PUSH_IN(arena, &role->cast->programs, program);
    }
    WF_EACH (called, &role->called)
        if (called->script)
            wf_map_set(&role->cast->graphs, wf_arena_copy(arena, called->written),
                       wf_compile_script(builder, called->script));
}

void wf_want_role(wf_builder *builder, wf_blueprint *blueprint) {
    wf_role *role = blueprint->scripting;
    if (role->used) return;
    role->used = true;
    WF_PUSH_IN(builder->scratch, &builder->wanted, role);
}

static void want_what_comes_with(wf_builder *builder, const wf_blueprint *blueprint) {
    wf_blueprints named = {0};
    wf_blueprint_named_templates(builder->stage->level, blueprint, &named);
    WF_EACH (template, &named) wf_want_role(builder, *template);
    WF_FREE(&named);
    if (blueprint->base && !blueprint->is_template) wf_want_role(builder, blueprint->base);
    WF_EACH (child, &blueprint->children) wf_want_role(builder, *child);
}

static wf_verdict *verdict_on(const wf_builder *builder, const char *path) {
    wf_map *verdicts = builder->desc.verdicts;
    if (verdicts && !wf_map_get(verdicts, path))
        wf_map_set(verdicts, wf_intern(&builder->host->names, path),
                   wf_allocate(sizeof(wf_verdict)));
    return verdicts ? wf_map_get(verdicts, path) : NULL;
}

// Sites point at the host's report, so a trial swaps what is in it.
static wf_report begin_trial(const wf_builder *builder) {
    wf_report real = *builder->host->report;
    *builder->host->report = (wf_report){0};
    return real;
}

static void end_trial(const wf_builder *builder, wf_report real, const char *path, wf_cast *cast) {
    wf_report trial = *builder->host->report;
    *builder->host->report = real;
    const char *first = strstr(wf_text_string(&trial.kept), ": error: ");
    while (first && first > trial.kept.bytes && first[-1] != '\n') first--;
    if (first) cast->fault = wf_arena_slice(&builder->stage->arena, first, strcspn(first, "\n"));
    wf_verdict *verdict = verdict_on(builder, path);
    bool better = verdict && (!verdict->tried || trial.errors < verdict->best.errors);
    wf_report_free(better ? &verdict->best : &trial);
    if (better) *verdict = (wf_verdict){verdict->used, true, trial};
}

static void compile_with_children(wf_builder *builder, wf_blueprint *blueprint) {
    wf_role *role = blueprint->scripting;
    if (role->compiled) return;
    compile_role(builder, role);
    WF_EACH (child, &blueprint->children) compile_with_children(builder, *child);
}

// A template from templates/ may be meant for another level, with that level's variables.
static void try_template(wf_builder *builder, wf_blueprint *template) {
    wf_role *role = template->scripting;
    wf_verdict *verdict = verdict_on(builder, template->source.document->path);
    if (verdict && role->used) verdict->used = true;
    if (role->compiled) return;
    wf_report real = begin_trial(builder);
    compile_with_children(builder, template);
    end_trial(builder, real, template->source.document->path, role->cast);
}

static void try_graph(wf_builder *builder, const char *path) {
    wf_documents *documents = builder->desc.documents;
    verdict_on(builder, path)->used |= wf_map_get(&documents->open, path) != NULL;
    if (verdict_on(builder, path)->used) return;
    wf_report real = begin_trial(builder);
    wf_role *role = WF_NEW(builder->scratch, wf_role, 1);
    role->cast = wf_new_cast(builder);
    wf_site site = {builder->host->report, wf_documents_open(documents, path, NULL, NULL), NULL};
    if (site.document) wf_add_script(builder, role, wf_script_read_called(&site, builder->scratch));
    compile_role(builder, role);
    end_trial(builder, real, path, role->cast);
}

// As a target, its name would hide the entity's. Starting as that very entity cannot mislead.
static void check_entity_variables(const wf_builder *builder, const wf_map *variables) {
    WF_EACH (entry, &variables->entries) {
        const wf_variable *variable = entry->value;
        bool itself = variable->initial.type == WF_STRING &&
                      wf_equal(variable->initial.string, variable->name);
        if (variable->type == WF_ENTITY && !itself &&
            wf_level_knows(builder->stage->level, NULL, variable->name, NULL))
            wf_report_add(
                builder->host->report, WF_ERROR, variable->position, NULL,
                "entity variable \"%s\" has the name of an entity in %s; rename one of them",
                variable->name, builder->desc.path);
    }
}

static void read_level_variables(const wf_builder *builder) {
    wf_host *host = builder->host;
    wf_map *variables = &host->screen->variables.variables;
    WF_EACH (array, &builder->stage->level->variables)
        wf_variables_read(&(wf_site){host->report, array->document, NULL}, array->json,
                          WF_SCOPE_LEVEL, &builder->stage->arena, variables);
    WF_EACH (entry, &variables->entries) {
        const wf_variable *variable = entry->value;
        wf_spelling spelling = {
            .wanted = variable->initial.type == WF_STRING ? variable->initial.string : ""};
        if (wf_map_get(&host->game_variables.variables, variable->name))
            wf_report_add(
                host->report, WF_ERROR, variable->position, NULL,
                "variable \"%s\" is also one of game.json's; remove or rename one of them",
                variable->name);
        if (variable->type == WF_ENTITY && variable->initial.type == WF_STRING &&
            !wf_level_knows(builder->stage->level, NULL, spelling.wanted, &spelling))
            wf_report_add(host->report, WF_ERROR, variable->position, NULL,
                          "variable \"%s\" starts as unknown entity \"%s\"%s", variable->name,
                          spelling.wanted, wf_spelling_hint(&spelling));
    }
}

static void compile_used(wf_builder *builder) {
    WF_EACH (entity, &builder->stage->level->entities) wf_want_role(builder, *entity);
    for (int next = 0, expanded = 0; next < builder->wanted.count; next++) {
        for (; expanded < builder->wanted.count; expanded++)
            want_what_comes_with(builder, builder->wanted.items[expanded]->blueprint);
        compile_role(builder, builder->wanted.items[next]);
    }
}

void wf_stage_build(wf_stage *stage, const wf_stage_desc *desc, wf_arena *scratch) {
    wf_host *host = desc->host;
    *stage = (wf_stage){.level = wf_level_read(host->world, desc->documents, desc->path)};
    int table = desc->previous ? host->screen->variables.table : new_table(host);
    host->screen->variables = (wf_globals){{.arena = &stage->arena}, table};
    if (!desc->previous) WF_PUSH_IN(&stage->arena, &stage->references, table);
    stage->compiled.arena = stage->shared.arena = &stage->arena;
    stage->roles.arena = scratch;
    if (!stage->level) return;
    wf_builder builder = {.desc = *desc,
                          .host = host,
                          .stage = stage,
                          .scratch = scratch,
                          .all_variables = {.arena = scratch},
                          .script_names = {.arena = scratch},
                          .namesakes = {.arena = scratch},
                          .link_names = {.arena = scratch}};
    read_level_variables(&builder);
    check_entity_variables(&builder, &host->screen->variables.variables);
    check_entity_variables(&builder, &host->game_variables.variables);
    WF_EACH (template, &stage->level->templates) wf_declare_role(&builder, *template);
    WF_EACH (entity, &stage->level->entities) wf_declare_role(&builder, *entity);
    compile_used(&builder);
    WF_EACH (template, &stage->level->templates)
        if ((*template)->in_level_file) compile_with_children(&builder, *template);
    WF_EACH (template, &stage->level->templates)
        if (!(*template)->in_level_file) try_template(&builder, *template);
    WF_EACH (role, &builder.roles) {
        if (!(*role)->used) continue;
        wf_check_links(&builder, *role);
        wf_check_use(&builder, *role);
        wf_check_tweakables(&builder, (*role)->blueprint);
    }
    wf_strings graphs =
        desc->verdicts ? wf_folder_list(scratch, host->root, "graphs", ".json") : (wf_strings){0};
    WF_EACH (path, &graphs) try_graph(&builder, *path);
}

void wf_stage_free(wf_stage *stage, wf_host *host) {
    // The older go first, since their templates have become those of the newer.
    if (stage->old) wf_stage_free(stage->old, host);
    free(stage->old);
    WF_FREE(&stage->origins);
    WF_EACH (reference, &stage->references)
        luaL_unref(wf_sandbox_lua(host->sandbox), LUA_REGISTRYINDEX, *reference);
    if (stage->level) wf_level_free(stage->level);
    wf_arena_free(&stage->arena);
    *stage = (wf_stage){0};
    host->screen->variables = (wf_globals){.table = LUA_NOREF};
}
