#include "tools/diagram/pictures.h"

#include <string.h>

#include "base/packages.h"
#include "engine/inside.h"
#include "model/json.h"
#include "world/level/level.h"

typedef struct gallery {
    const wf_simulation *sim;
    const wf_picture_desc *desc;
    wf_arena *arena, scratch;
    wf_documents *documents;
    wf_diagrams diagrams;
    wf_map seen;       // Of blueprints, scripts and graph files.
    wf_level *level;   // The one being walked.
    wf_blueprints due; // Of that level, in the order that they are drawn.
    wf_strings calls, destinations;
    wf_spelling owner, script;
    bool owner_found;
} gallery;

// A document is read once, so a piece of JSON stands for the same thing in every level.
static bool first_sight(gallery *g, const char *as, const cJSON *json) {
    char key[64];
    snprintf(key, sizeof key, "%s %p", as, (const void *)json);
    if (wf_map_get(&g->seen, key)) return false;
    wf_map_set(&g->seen, wf_arena_copy(&g->scratch, key), json);
    return true;
}

static bool matches(wf_spelling *wanted, const char *name) {
    if (!wanted->wanted || wf_equal(wanted->wanted, name)) return true;
    if (name) wf_spelling_offer(wanted, name);
    return false;
}

static void want(gallery *g, wf_blueprint *blueprint) {
    if (!blueprint || blueprint->scripting) return;
    blueprint->scripting = g; // Nothing is compiled for this level, so the slot is free as a mark.
    WF_PUSH_IN(&g->scratch, &g->due, blueprint);
}

static void add_paths(gallery *g, const wf_script *script, wf_name_kind kind, wf_strings *paths) {
    wf_json_items items = wf_script_mentions(script, &g->sim->node_types, kind);
    const char *from = wf_script_site(script)->document->path;
    WF_EACH (item, &items)
        WF_PUSH_IN(&g->scratch, paths, wf_written_path(&g->scratch, from, (*item)->valuestring));
}

static void draw(gallery *g, wf_script *script, const char *name, const wf_blueprint *owner) {
    const wf_map *types = &g->sim->node_types;
    wf_json_items templates = wf_script_mentions(script, types, WF_NAME_TEMPLATE);
    add_paths(g, script, WF_NAME_GRAPH, &g->calls);
    wf_strings graph_nodes = wf_script_graph_nodes(script, types);
    WF_EACH (file, &graph_nodes) WF_PUSH_IN(&g->scratch, &g->calls, *file);
    add_paths(g, script, WF_NAME_LEVEL, &g->destinations);
    if (owner && !g->desc->owner)
        WF_EACH (item, &templates)
            want(g, wf_level_template(g->level, owner, (*item)->valuestring, NULL));
    if (!matches(&g->script, name)) return;
    wf_diagram diagram = wf_diagram_of(script, types, g->arena);
    if (g->desc->gives_pointers) diagram.pointer = wf_script_pointer(script, g->arena);
    if (!g->desc->skips_layout) wf_diagram_lay_out(&diagram, g->arena);
    WF_PUSH_IN(g->arena, &g->diagrams, diagram);
}

// A reference that changes nothing looks like every other one to the same file.
static const cJSON *identity_of(gallery *g, const wf_site *site, const cJSON *json) {
    const cJSON *path = wf_json_member(json, "graph");
    const wf_document *file = cJSON_IsString(path)
                                  ? wf_documents_open(g->documents, path->valuestring, site, path)
                                  : NULL;
    if (!file) return json;
    first_sight(g, "file", file->root);
    return cJSON_GetArraySize(json) == 1 ? file->root : json;
}

static void draw_scripts(gallery *g, const wf_blueprint *owner) {
    for (int i = 0; i < owner->scripts.count; i++) {
        wf_excerpt source = owner->scripts.items[i];
        wf_site site = {g->sim->report, source.document, owner->about};
        if (!first_sight(g, "script", identity_of(g, &site, source.json))) continue;
        wf_script *script = wf_script_read(&site, source.json, i + 1, g->documents, &g->scratch);
        if (script) draw(g, script, wf_script_name(script), owner);
    }
}

static void draw_blueprint(gallery *g, wf_blueprint *blueprint) {
    wf_blueprint *base = blueprint->base;
    WF_EACH (child, &blueprint->children) want(g, *child);
    if (g->desc->owner) {
        want(g, base);
        if (!matches(&g->owner, blueprint->name)) return;
        g->owner_found = true;
        if (base && !blueprint->is_template) draw_scripts(g, base);
    } else {
        wf_blueprints named = {0};
        wf_blueprint_named_templates(g->level, blueprint, &named);
        WF_EACH (template, &named) want(g, *template);
        WF_FREE(&named);
        // An inherited script goes by the name of the template that wrote it.
        if (base && first_sight(g, "base", base->source.json)) draw_blueprint(g, base);
    }
    draw_scripts(g, blueprint);
}

static const char *stem_of(gallery *g, const char *path) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    return wf_arena_slice(&g->scratch, name, strcspn(name, "."));
}

// With no `path`, it has only the game's templates, or only the one named.
static void draw_level(gallery *g, const char *path, const char *template_name) {
    g->level = wf_level_read(g->sim->world, g->documents, path);
    if (!g->level) return;
    g->due.count = 0;
    bool all = !template_name && (g->desc->whole_game || g->desc->owner);
    WF_EACH (entity, &g->level->entities) want(g, *entity);
    WF_EACH (template, &g->level->templates)
        if (all || (*template)->in_level_file || wf_equal((*template)->name, template_name))
            want(g, *template);
    for (int i = 0; i < g->due.count; i++) draw_blueprint(g, g->due.items[i]);
    if (g->owner.best) g->owner.best = wf_arena_copy(&g->scratch, g->owner.best);
    wf_level_free(g->level);
}

static void draw_graph(gallery *g, const wf_document *file) {
    if (!file || !first_sight(g, "file", file->root)) return;
    wf_site site = {g->sim->report, file, NULL};
    const char *name = wf_json_text(file->root, "name");
    wf_script *script = wf_json_member(file->root, "on")
                            ? wf_script_read(&(wf_site){site.report, file, file->path}, file->root,
                                             1, g->documents, &g->scratch)
                            : wf_script_read_called(&site, &g->scratch);
    if (script) draw(g, script, name ? name : stem_of(g, file->path), NULL);
}

static void draw_file(gallery *g, const char *path) {
    const wf_document *file = wf_documents_open(g->documents, path, NULL, NULL);
    if (!file) return;
    if (wf_is_in_folder(path, "graphs/") || wf_json_member(file->root, "nodes"))
        draw_graph(g, file);
    else if (wf_is_in_folder(path, "templates/"))
        draw_level(g, NULL, stem_of(g, path));
    else
        draw_level(g, path, NULL);
}

static void draw_destination(gallery *g, const char *path) {
    wf_error error;
    if (!wf_documents_have(g->documents, path, &error)) return;
    path = wf_path_clean(&g->scratch, path, &error);
    if (wf_strings_find(&g->desc->files, path) >= 0) return;
    const wf_document *file = wf_documents_open(g->documents, path, NULL, NULL);
    if (file && first_sight(g, "level", file->root)) draw_level(g, file->path, NULL);
}

static void draw_mentioned(gallery *g) {
    for (int call = 0, level = 0;;) {
        if (call < g->calls.count)
            draw_graph(g, wf_documents_open(g->documents, g->calls.items[call++], NULL, NULL));
        else if (g->desc->whole_game && level < g->destinations.count)
            draw_destination(g, g->destinations.items[level++]);
        else
            return;
    }
}

static void report_no_match(gallery *g) {
    const wf_picture_desc *desc = g->desc;
    if (desc->owner && !g->owner_found)
        wf_report_add(g->sim->report, WF_ERROR, (wf_position){0}, NULL,
                      "no entity or template is named \"%s\"%s", desc->owner,
                      wf_spelling_hint(&g->owner));
    else if (desc->script && !g->diagrams.count)
        wf_report_add(g->sim->report, WF_ERROR, (wf_position){0}, NULL,
                      "no script is named \"%s\"%s", desc->script, wf_spelling_hint(&g->script));
}

wf_diagrams wf_engine_diagrams(wf_engine *engine, const wf_picture_desc *desc, wf_arena *arena) {
    const wf_simulation *sim = wf_engine_simulation(engine);
    gallery g = {.sim = sim,
                 .desc = desc,
                 .arena = arena,
                 .documents = wf_engine_documents(engine),
                 .owner.wanted = desc->owner,
                 .script.wanted = desc->script};
    g.seen.arena = &g.scratch;
    wf_strings files = wf_outermost_levels(g.documents, &desc->files, sim->game.level);
    WF_EACH (path, &files) draw_file(&g, *path);
    WF_FREE(&files);
    if (desc->whole_game && !desc->files.count) draw_level(&g, NULL, NULL);
    wf_strings graphs = desc->whole_game && !desc->owner
                            ? wf_game_files(&g.scratch, sim->root, "graphs", ".json")
                            : (wf_strings){0};
    WF_EACH (path, &graphs) draw_file(&g, *path);
    WF_EACH (entry, &sim->node_types.entries) {
        const wf_node_type *type = entry->value;
        if (type->graph && desc->whole_game && !desc->owner) draw_file(&g, type->graph);
    }
    draw_mentioned(&g);
    report_no_match(&g);
    wf_documents_close(g.documents);
    wf_arena_free(&g.scratch);
    wf_engine_deliver(engine);
    return g.diagrams;
}
