// Adding to the flow of names all that is not a script: game.json, entities, tables and Lua.
#include <ctype.h>
#include <string.h>

#include "api/handlers.h"
#include "base/lua_text.h"
#include "base/packages.h"
#include "engine/typos.h"
#include "model/json.h"
#include "model/records.h"
#include "world/scene/looks.h"
#include "world/scene/scene.h"
#include "world/widgets/widget.h"

static wf_arena *arena_of(wf_game_names *game) { return &game->flow.strings.arena; }

static void write_unreported(wf_name_flow *flow, wf_holder *holder, const char *text,
                             wf_text_part part) {
    if (*text) wf_flow_write(flow, holder, (wf_written_text){text, part, .exempt = true});
}

static const char *skip_space(const char *at) { return at + strspn(at, " \t\r\n"); }

// "hit_" .. x and ("hit_%s"):format(x) each give the start of a name.
static void add_lua_string(wf_game_names *game, char *string, bool follows_join,
                           const char *after) {
    wf_name_flow *flow = &game->flow;
    wf_flow_note(flow, &game->lua_words, string);
    write_unreported(flow, &flow->lua, string, WF_WHOLE_TEXT);
    if (follows_join) write_unreported(flow, &flow->lua, string, WF_TEXT_END);
    char *placeholder = strchr(string, '%');
    if (placeholder) *placeholder = '\0';
    if (placeholder || wf_starts_with(skip_space(after), ".."))
        write_unreported(flow, &flow->lua, string, WF_TEXT_START);
}

static wf_holder *holder_of_message(wf_name_flow *flow, const char *text) {
    wf_holder *holder = wf_holder_new(flow);
    write_unreported(flow, holder, text ? text : "", WF_WHOLE_TEXT);
    return holder;
}

// `after` is where a plural may follow.
static void add_lua_message(wf_game_names *game, wf_position position, const char *text,
                            const char *after) {
    wf_name_use use = {WF_NAME_MESSAGE, holder_of_message(&game->flow, text), .position = position};
    if (after && *skip_space(after) == ',') {
        after = skip_space(skip_space(after) + 1);
        use.plural = holder_of_message(&game->flow, wf_lua_take_string(arena_of(game), &after));
    }
    if (!wf_is_in_folder(position.file, "tests/")) wf_flow_use(&game->flow, use);
}

// Gives the modules that it requires.
static wf_strings scan_lua(wf_game_names *game, const char *file, const char *at) {
    wf_position position = {file, 1, 1};
    const char *counted = at;
    wf_arena *arena = arena_of(game);
    wf_strings modules = {0};
    const char *before = ""; // The last word or `..`, if only spaces and brackets have come since.
    while (*(at += strspn(at, " \t\r\n("))) {
        const char *start = at;
        char *string = wf_lua_take_string(arena, &at);
        if (string && wf_equal(before, "require")) WF_PUSH_IN(arena, &modules, string);
        if (string && (wf_equal(before, "tr") || wf_equal(before, "tr_n"))) {
            for (; counted < start; counted++) position.line += *counted == '\n';
            add_lua_message(game, position, string, wf_equal(before, "tr_n") ? at : NULL);
        }
        if (string) {
            add_lua_string(game, string, wf_equal(before, ".."), at);
            before = "";
        } else if (!wf_lua_skip_comment(arena, &at)) {
            while (isalnum((unsigned char)*at) || *at == '_') at++;
            if (at == start) at += wf_starts_with(at, "..") ? 2 : 1;
            before = wf_arena_slice(arena, start, (size_t)(at - start));
            wf_map_set(&game->lua_words, before, before);
        }
    }
    return modules;
}

static void add_lua(wf_game_names *game, const char *root) {
    static const char *const folders[] = {"nodes", "lib", "tests"};
    wf_arena *arena = arena_of(game);
    wf_map files = {.arena = arena};
    for (int i = 0; i < WF_COUNT(folders); i++) {
        wf_strings paths = wf_game_files(arena, root, folders[i], ".lua");
        WF_EACH (path, &paths) wf_map_set(&files, *path, *path);
    }
    for (int i = 0; i < files.entries.count; i++) {
        const char *file = files.entries.items[i].key;
        wf_text text = {0};
        wf_error unreported; // Loading it reports that.
        wf_file_read(root, file, &text, &unreported);
        wf_strings modules = scan_lua(game, file, wf_text_string(&text));
        wf_text_free(&text);
        WF_EACH (module, &modules) {
            const char *path = wf_path_clean(
                arena, wf_handed_path(arena, root, file, wf_lua_module_file(arena, *module)),
                &unreported);
            if (path) wf_map_set(&files, path, path);
        }
    }
}

static void add_handler(void *user, const wf_schema *component, const char *event,
                        wf_position position) {
    wf_name_flow *flow = user;
    wf_holder *holder = wf_holder_new(flow);
    const char *about = wf_arena_format(&flow->strings.arena, "component \"%s\"", component->name);
    wf_flow_write(flow, holder, (wf_written_text){event, .place = {position, .about = about}});
    wf_flow_use(flow, (wf_name_use){WF_NAME_EVENT, .holder = holder});
}

// A table's own reader reports its cells.
static void add_cells(wf_name_flow *flow, wf_holder *holder, wf_value value, wf_type type) {
    if (value.kind == WF_STRING) write_unreported(flow, holder, value.string, WF_WHOLE_TEXT);
    if (!wf_is_collection(value.kind)) return;
    wf_collection contents = wf_contents(value);
    for (int i = 0; i < contents.count; i++) {
        if (type.record) holder = wf_holder_of_field(flow, type, &type.record->fields.items[i]);
        if (type.kind == WF_MAP) wf_flow_note(flow, &flow->written, contents.keys[i]);
        add_cells(flow, holder, contents.items[i], wf_item_type(type, i));
    }
}

static void add_records(wf_name_flow *flow, const wf_site *site, const wf_map *records) {
    WF_EACH (entry, &records->entries) {
        wf_type type = {WF_RECORD, .record = entry->value};
        const cJSON *json = NULL, *declarations = wf_json_member(site->document->root, "records");
        cJSON_ArrayForEach (json, wf_json_member(declarations, entry->key)) {
            const wf_field *field =
                wf_fields_find(type.record->fields, wf_json_text(json, "name"), NULL);
            if (field)
                wf_flow_write_json(flow, wf_holder_of_field(flow, type, field), site,
                                   wf_json_member(json, "value"), field->type,
                                   (wf_written_text){.is_default = true});
        }
    }
}

void wf_game_names_start(wf_game_names *game, const wf_simulation *sim, wf_documents *documents) {
    wf_map empty = {.arena = arena_of(game)};
    *game =
        (wf_game_names){.templates = empty, .lua_words = empty, .clips = empty, .sheets = empty};
    wf_name_flow *flow = &game->flow;
    wf_name_flow_init(flow);
    add_lua(game, sim->root);
    wf_handlers_visit(sim, add_handler, flow);
    WF_EACH (entry, &sim->data.variables.entries) {
        const wf_variable *table = entry->value;
        add_cells(flow, wf_holder_of_variable(flow, table), table->initial, table->type);
    }
    // The engine has reported the faults of game.json.
    wf_report unheard = {0};
    wf_documents own = {documents->root, documents->names, &unheard, .unsaved = documents->unsaved};
    wf_site site = {&unheard, wf_documents_open(&own, "game.json", NULL, NULL), NULL};
    if (site.document) {
        wf_flow_declare(flow, &site, wf_json_member(site.document->root, "variables"),
                        &sim->game_variables.variables);
        add_records(flow, &site, &sim->game.records);
    }
    wf_documents_close(&own);
    wf_report_free(&unheard);
}

static void add_clip_name(wf_game_names *game, const char *name) {
    wf_flow_note(&game->flow, &game->clips, name);
    wf_flow_note(&game->flow, &game->clips,
                 wf_arena_slice(arena_of(game), name, wf_clip_action_length(name)));
}

void wf_game_names_add_sheet(wf_game_names *game, const wf_world *world, const char *path) {
    if (!*path || wf_map_get(&game->sheets, path)) return;
    wf_flow_note(&game->flow, &game->sheets, path);
    const wf_sheet *sheet = wf_world_sheet(world, path, &(wf_error){0});
    if (!sheet) return;
    WF_EACH (entry, &sheet->clips.entries) add_clip_name(game, entry->key);
    WF_EACH (entry, &sheet->named.entries) add_clip_name(game, entry->key);
}

static void add_sprite(wf_game_names *game, const wf_site *site, const wf_world *world,
                       const wf_blueprint *blueprint) {
    const wf_sprite *sprite = wf_blueprint_data(blueprint, &wf_sprite_component);
    if (!sprite) return;
    wf_game_names_add_sheet(game, world, sprite->sheet);
    const cJSON *own =
                    wf_json_member(wf_json_member(blueprint->source.json, "components"), "sprite"),
                *clip = NULL;
    cJSON_ArrayForEach (clip, wf_json_member(own, "animations")) {
        if (clip->string) add_clip_name(game, clip->string);
        const cJSON *event = NULL;
        cJSON_ArrayForEach (event, wf_json_member(clip, "events"))
            wf_flow_use(&game->flow,
                        (wf_name_use){WF_NAME_SENT_EVENT,
                                      .holder = wf_holder_of_names(&game->flow, site, event)});
    }
}

// The level's reader looks up the other kinds of name.
static void add_components(wf_name_flow *flow, const wf_site *site, const wf_world *world,
                           const wf_linked_blueprint *linked) {
    const cJSON *object = NULL, *json = linked->blueprint->source.json;
    cJSON_ArrayForEach (object, wf_json_member(json, "components")) {
        const wf_component *component =
            object->string ? wf_world_component(world, object->string) : NULL;
        if (!component) continue;
        WF_EACH (field, &component->schema.fields) {
            const cJSON *item = wf_json_member(object, field->name);
            if (cJSON_IsString(item) && component == &wf_text_field_component &&
                wf_equal(field->name, "text"))
                WF_PUSH_IN(&flow->strings.arena, &flow->shown,
                           (wf_name_use){.holder = holder_of_message(flow, item->valuestring),
                                         .position = wf_document_position(site->document, item)});
            else if (cJSON_IsString(item) && field->translated)
                wf_flow_use(
                    flow, (wf_name_use){WF_NAME_MESSAGE, holder_of_message(flow, item->valuestring),
                                        .position = wf_document_position(site->document, item)});
            else if (item && wf_is_given_in_play(field->names))
                wf_flow_use(flow, (wf_name_use){field->names, wf_holder_of_names(flow, site, item),
                                                .doubtful = !linked->used});
            else if (!field->names && component->schema.position.file)
                wf_flow_write_json(flow, &flow->lua, site, item, field->type,
                                   (wf_written_text){.exempt = true});
        }
    }
}

// A variable that several scripts of an entity declare is one.
static void join_declarations(wf_name_flow *flow, const wf_map *declared, const wf_map *merged) {
    WF_EACH (entry, &declared->entries) {
        const wf_variable *variable = entry->value, *same = wf_map_get(merged, entry->key);
        if (!same || variable->scope == WF_SCOPE_SCRIPT || !wf_type_holds_text(variable->type))
            continue;
        wf_holder *holder = wf_holder_of_variable(flow, variable);
        wf_flow_copy(flow, holder, wf_holder_of_variable(flow, same));
        wf_flow_copy(flow, wf_holder_of_variable(flow, same), holder);
        if (holder->is_shown) continue;
        holder->is_shown = true;
        wf_flow_may_copy(flow, holder, wf_holder_of_reads(flow, variable->name));
        wf_flow_may_copy(flow, wf_holder_of_stores(flow, variable->name), holder);
    }
}

// Of the values for one variable, only the strongest counts.
static void add_values(wf_name_flow *flow, const wf_builder *builder,
                       const wf_linked_blueprint *linked) {
    const wf_blueprint *blueprint = linked->blueprint;
    wf_written_text like = {.owner = ++flow->owners, .is_default = blueprint->is_template};
    wf_map set = {.arena = builder->scratch};
    for (int i = blueprint->values.count - 1; i >= 0; i--) {
        wf_excerpt values = blueprint->values.items[i];
        wf_site site = {builder->sim->report, values.document, blueprint->about};
        for (const cJSON *item = values.json->child; item; item = item->next) {
            const wf_variable *variable =
                wf_map_get(&linked->shared_scripts->variables, item->string);
            if (!variable || wf_map_get(&set, item->string) ||
                (variable->type.kind != WF_STRING && !wf_is_collection(variable->type.kind)))
                continue;
            wf_map_set(&set, item->string, item);
            wf_flow_write_json(flow, wf_holder_of_variable(flow, variable), &site, item,
                               variable->type, like);
        }
    }
}

static void add_blueprint(wf_game_names *game, const wf_builder *builder,
                          const wf_linked_blueprint *linked) {
    wf_name_flow *flow = &game->flow;
    const wf_blueprint *blueprint = linked->blueprint;
    wf_site site = {builder->sim->report, blueprint->source.document, blueprint->about};
    const cJSON *tags = wf_json_member(blueprint->source.json, "tags");
    if (tags)
        wf_flow_use(flow, (wf_name_use){WF_NAME_GIVEN_TAG,
                                        .holder = wf_holder_of_names(flow, &site, tags)});
    add_components(flow, &site, builder->sim->world, linked);
    add_sprite(game, &site, builder->sim->world, blueprint);
    if (!linked->shared_scripts) return;
    const wf_map *variables = &linked->shared_scripts->variables;
    const wf_linked_blueprint *base = blueprint->base ? blueprint->base->scripting : NULL;
    if (base && base->shared_scripts && base->shared_scripts != linked->shared_scripts)
        join_declarations(flow, &base->shared_scripts->variables, variables);
    WF_EACH (script, &linked->scripts)
        join_declarations(flow, wf_script_variables(*script), variables);
    WF_EACH (called, &linked->called)
        if (called->script) join_declarations(flow, wf_script_variables(called->script), variables);
    add_values(flow, builder, linked);
}

void wf_game_names_add_stage(wf_game_names *game, const wf_builder *builder) {
    wf_name_flow *flow = &game->flow;
    const wf_level *level = builder->stage->level;
    WF_EACH (array, &level->variables)
        wf_flow_declare(flow, &(wf_site){builder->sim->report, array->document, NULL}, array->json,
                        &builder->sim->screen->variables.variables);
    WF_EACH (template, &level->templates) wf_flow_note(flow, &game->templates, (*template)->name);
    wf_data_find_templates(builder->sim, level, &game->in_cells);
    WF_EACH (linked, &builder->blueprints) add_blueprint(game, builder, *linked);
}

typedef struct level_search {
    wf_arena *arena;
    const wf_documents *documents;
    const wf_name_use *use;
    wf_strings found;
} level_search;

static void add_level(void *user, const wf_holder *holder, const wf_written_text *text) {
    (void)holder;
    level_search *search = user;
    const char *path = wf_file_meant(search->arena, search->documents, search->use, text);
    if (path) WF_PUSH_IN(search->arena, &search->found, path);
}

const char *wf_file_meant(wf_arena *arena, const wf_documents *documents, const wf_name_use *use,
                          const wf_written_text *text) {
    const char *files[] = {text->place.position.file, use->position.file, NULL};
    for (int i = 0; i < WF_COUNT(files) && *text->text && !text->part; i++) {
        wf_error unused;
        const char *path = wf_written_path(arena, files[i], text->text);
        if (wf_documents_have(documents, path, &unused)) return wf_path_clean(arena, path, &unused);
    }
    return NULL;
}

wf_strings wf_game_names_levels(wf_game_names *game, const wf_documents *documents) {
    level_search search = {arena_of(game), .documents = documents};
    wf_flow_walk walk = {++game->walks, false, add_level, &search};
    WF_EACH (use, &game->flow.uses) {
        search.use = use;
        if (use->kind == WF_NAME_LEVEL) wf_flow_visit(use->holder, &walk);
    }
    return search.found;
}
