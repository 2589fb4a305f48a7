// Finds the levels that open each screen, from the scripts that each level can come to run. Their
// faults are reported when they are checked themselves.
#include <string.h>

#include "base/packages.h"
#include "engine/beneath.h"
#include "model/json.h"

static wf_surveyed_level *find(const wf_level_survey *survey, const char *path) {
    WF_EACH (level, &survey->levels)
        if (wf_equal((*level)->outline.path, path)) return *level;
    return NULL;
}

// NULL if the path is none of the game's.
static wf_surveyed_level *add(wf_level_survey *survey, const char *path) {
    wf_error unreported;
    path = wf_path_clean(&survey->arena, path, &unreported);
    wf_surveyed_level *level = path ? find(survey, path) : NULL;
    if (level || !path) return level;
    level = WF_NEW(&survey->arena, wf_surveyed_level, 1);
    level->outline.path = wf_arena_copy(&survey->arena, path);
    WF_PUSH_IN(&survey->arena, &survey->levels, level);
    return level;
}

static void note_opening(const wf_builder *builder, wf_surveyed_level *from,
                         const wf_script *script, const cJSON *node) {
    wf_level_survey *survey = builder->desc.survey;
    const char *name = wf_json_text(node, "type");
    const wf_node_type *type = name ? wf_map_get(&builder->sim->node_types, name) : NULL;
    bool pushes = wf_equal(name, "push_screen"), replaces = wf_equal(name, "replace_screen");
    if (!type || !type->built_in) return;
    const char *box = builder->sim->game.dialogue;
    if (box && (wf_equal(name, "say") || wf_equal(name, "choose")))
        WF_PUSH_IN(&survey->arena, &add(survey, box)->pushers, from);
    if (!(pushes || replaces || wf_equal(name, "change_level"))) return;
    const char *written = wf_json_text(wf_json_member(node, "settings"), "level");
    survey->opens_unknown |= !written && (pushes || replaces);
    if (!written) return;
    wf_surveyed_level *to = add(
        survey, wf_written_path(builder->scratch, wf_script_site(script)->document->path, written));
    if (!to) return;
    if (pushes)
        WF_PUSH_IN(&survey->arena, &to->pushers, from);
    else if (replaces)
        WF_PUSH_IN(&survey->arena, &to->replacers, from);
    else
        to->is_entered = true;
}

static void read_script(wf_builder *builder, wf_surveyed_level *level, const wf_blueprint *owner,
                        const wf_script *script) {
    const cJSON *node = NULL, *nodes = wf_json_member(wf_script_json(script), "nodes");
    cJSON_ArrayForEach (node, nodes) note_opening(builder, level, script, node);
    wf_json_items names = wf_script_mentions(script, &builder->sim->node_types, WF_NAME_TEMPLATE);
    WF_EACH (name, &names) {
        wf_blueprint *template =
            wf_level_template(builder->stage->level, owner, (*name)->valuestring, NULL);
        if (template) wf_want_blueprint(builder, template);
    }
}

static void read_used_scripts(wf_builder *builder, wf_surveyed_level *level) {
    WF_EACH (entity, &builder->stage->level->entities) wf_want_blueprint(builder, *entity);
    for (int i = 0; i < builder->wanted.count; i++) {
        const wf_linked_blueprint *linked = builder->wanted.items[i];
        wf_want_what_comes_with(builder, linked->blueprint);
        wf_strings tags = wf_blueprint_tags(linked->blueprint);
        WF_EACH (tag, &tags)
            wf_map_set(&level->outline.tags, wf_intern(&builder->sim->names, *tag), level);
        WF_EACH (script, &linked->scripts) read_script(builder, level, linked->blueprint, *script);
        WF_EACH (called, &linked->called)
            if (called->script) read_script(builder, level, linked->blueprint, called->script);
    }
}

static void read_level(const wf_builder *asker, wf_documents *documents, wf_surveyed_level *level) {
    wf_simulation *sim = asker->sim;
    wf_stage stage = {.level = wf_level_read(sim->world, documents, level->outline.path)};
    if (!stage.level) return;
    wf_stage_desc desc = {sim, documents, level->outline.path, .survey = asker->desc.survey};
    wf_builder builder = wf_new_builder(&stage, &desc, &stage.arena);
    wf_declare_level(&builder);
    level->outline = wf_outline_of(&builder, &desc.survey->arena);
    level->outline.variables.arena = level->outline.tags.arena = &desc.survey->arena;
    wf_read_level_variables(&builder, &level->outline.variables);
    read_used_scripts(&builder, level);
    wf_level_free(stage.level);
    wf_arena_free(&stage.arena);
}

static bool lua_opens_screens(const char *root, wf_arena *arena) {
    wf_strings files = wf_game_files(arena, root, "nodes", ".lua");
    bool opens = false;
    WF_EACH (file, &files) {
        wf_text text = {0};
        wf_error unreported;
        if (wf_file_read(root, *file, &text, &unreported))
            opens |= strstr(wf_text_string(&text), "push_screen") ||
                     strstr(wf_text_string(&text), "replace_screen");
        wf_text_free(&text);
    }
    return opens;
}

static void add_all_levels(wf_level_survey *survey, const wf_documents *documents,
                           const char *first) {
    wf_strings all = wf_documents_in(documents, "levels", &survey->arena);
    if (!all.count && !first) all = wf_folder_list(&survey->arena, documents->root, "", ".json");
    wf_strings outermost = wf_outermost_levels(documents, &all, first);
    WF_EACH (path, &outermost)
        if (!wf_equal(*path, "game.json")) add(survey, *path);
    WF_FREE(&outermost);
    wf_surveyed_level *entered = first ? add(survey, first) : NULL;
    if (entered) entered->is_entered = true;
}

static void take(const wf_builder *builder) {
    wf_level_survey *survey = builder->desc.survey;
    wf_simulation *sim = builder->sim;
    const wf_documents *given = builder->desc.documents;
    wf_report unheard = {0}, *report = sim->report;
    wf_documents documents = {given->root, given->names, &unheard, .records = given->records,
                              .unsaved = given->unsaved};
    sim->report = &unheard;
    survey->taken = true;
    survey->opens_unknown = lua_opens_screens(sim->root, &survey->arena);
    add_all_levels(survey, &documents, sim->game.level);
    for (int i = 0; i < survey->levels.count; i++) {
        read_level(builder, &documents, survey->levels.items[i]);
        wf_documents_close(&documents);
    }
    sim->report = report;
    wf_report_free(&unheard);
}

wf_surveyed_level *wf_survey_level(const wf_builder *builder, const char *path) {
    if (!builder->desc.survey->taken) take(builder);
    return find(builder->desc.survey, path);
}

void wf_level_survey_free(wf_level_survey *survey) { wf_arena_free(&survey->arena); }
