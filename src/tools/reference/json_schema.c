#include "tools/reference/json_schema.h"

#include <math.h>
#include <string.h>

#include "base/files.h"
#include "model/clip.h"
#include "model/records.h"
#include "tools/carried.h"
#include "tools/reference/reference.h"

static cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static cJSON *reference_to(const char *definition) {
    wf_text path = {0};
    wf_text_format(&path, "#/definitions/%s", definition);
    cJSON *reference = cJSON_CreateObject();
    cJSON_AddStringToObject(reference, "$ref", path.bytes);
    wf_text_free(&path);
    return reference;
}

static cJSON *append_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

static void describe(cJSON *schema, const char *doc) {
    if (doc && *doc) cJSON_AddStringToObject(schema, "description", doc);
}

static cJSON *type_schema(wf_type type) {
    if (!wf_is_collection(type.kind)) return reference_to(wf_type_name(wf_type_of(type.kind)));
    if (type.record) {
        wf_text name = {0};
        wf_text_format(&name, "records/definitions/%s", type.record->name);
        cJSON *reference = reference_to(name.bytes);
        wf_text_free(&name);
        return reference;
    }
    cJSON *schema = cJSON_CreateObject();
    cJSON_AddStringToObject(schema, "type", type.kind == WF_LIST ? "array" : "object");
    cJSON *item =
        cJSON_AddObjectToObject(schema, type.kind == WF_LIST ? "items" : "additionalProperties");
    cJSON *forms = cJSON_AddArrayToObject(item, "anyOf");
    cJSON_AddItemToArray(forms, type_schema(wf_item_type(type, 0)));
    // A number does for a string, as among a clip's frames.
    if (wf_item_type(type, 0).kind == WF_STRING)
        cJSON_AddItemToArray(forms, reference_to("integer"));
    cJSON_AddItemToArray(forms, reference_to("expr"));
    return schema;
}

static cJSON *constant_schema(const wf_field *field) {
    bool has_range = field->minimum != field->maximum &&
                     (field->type.kind == WF_INTEGER || field->type.kind == WF_FLOAT);
    if (field->setting) return reference_to(wf_field_base_name(field));
    if (!field->choices && !has_range) return type_schema(field->type);
    cJSON *schema = cJSON_CreateObject();
    if (field->choices) {
        cJSON *choices = cJSON_AddArrayToObject(schema, "enum");
        for (int i = 0; field->choices[i]; i++)
            cJSON_AddItemToArray(choices, cJSON_CreateString(field->choices[i]));
        return schema;
    }
    cJSON_AddStringToObject(schema, "type", field->type.kind == WF_INTEGER ? "integer" : "number");
    if (isfinite(field->minimum)) cJSON_AddNumberToObject(schema, "minimum", field->minimum);
    if (isfinite(field->maximum)) cJSON_AddNumberToObject(schema, "maximum", field->maximum);
    return schema;
}

static void add_fields(cJSON *properties, wf_fields fields, bool may_be_computed) {
    WF_EACH (field, &fields) {
        if (field->read_only) continue;
        cJSON *schema = cJSON_AddObjectToObject(properties, field->name);
        describe(schema, field->doc);
        wf_text initial = {0};
        if (wf_write_default(field, &initial))
            cJSON_AddItemToObject(schema, "default", cJSON_Parse(wf_text_string(&initial)));
        wf_text_free(&initial);
        cJSON *forms = cJSON_AddArrayToObject(schema, "anyOf");
        if (field->binding != WF_ALWAYS_BOUND) cJSON_AddItemToArray(forms, constant_schema(field));
        if (may_be_computed && field->binding != WF_NEVER_BOUND)
            cJSON_AddItemToArray(forms, reference_to("expr"));
    }
}

// An object that takes no keys but those added to what this gives.
static cJSON *add_record(cJSON *parent, const char *key, const char *doc) {
    cJSON *schema = cJSON_AddObjectToObject(parent, key);
    describe(schema, doc);
    cJSON_AddStringToObject(schema, "type", "object");
    cJSON_AddFalseToObject(schema, "additionalProperties");
    return cJSON_AddObjectToObject(schema, "properties");
}

static void add_components(cJSON *definitions, const wf_schemas *schemas) {
    cJSON *components = add_record(definitions, "components", NULL);
    WF_EACH (schema, schemas)
        add_fields(add_record(components, (*schema)->name, (*schema)->doc), (*schema)->fields,
                   true);
}

static void add_types(cJSON *definitions, const wf_map *records) {
    cJSON *names = member(member(definitions, "type_name"), "enum");
    for (wf_type_kind kind = WF_BOOLEAN; kind <= WF_ENTITY; kind++)
        cJSON_AddItemToArray(names, cJSON_CreateString(wf_type_name(wf_type_of(kind))));
    for (wf_name_kind kind = WF_NAME_ACTION; kind < WF_NAME_KIND_COUNT; kind++)
        if (wf_variable_type_named(records, &(wf_spelling){.wanted = wf_name_kind_name(kind)})
                .names)
            cJSON_AddItemToArray(names, cJSON_CreateString(wf_name_kind_name(kind)));
    cJSON *values =
        cJSON_AddObjectToObject(cJSON_AddObjectToObject(definitions, "records"), "definitions");
    cJSON_AddItemToArray(names, cJSON_CreateString(wf_clip_record.name));
    add_fields(add_record(values, wf_clip_record.name, NULL), wf_clip_record.fields, true);
    WF_EACH (entry, &records->entries) {
        const wf_record_type *record = entry->value;
        cJSON_AddItemToArray(names, cJSON_CreateString(record->name));
        add_fields(add_record(values, record->name, NULL), record->fields, true);
    }
}

static void add_node_types(cJSON *node, const wf_map *node_types) {
    cJSON *type = cJSON_AddObjectToObject(member(node, "properties"), "type");
    cJSON *names = cJSON_AddArrayToObject(type, "anyOf");
    cJSON *rules = cJSON_AddArrayToObject(node, "allOf");
    WF_EACH (entry, &node_types->entries) {
        const wf_node_type *declared = entry->value;
        cJSON *name = append_object(names), *rule = append_object(rules);
        cJSON_AddStringToObject(name, "const", declared->name);
        describe(name, declared->doc);
        cJSON *test = cJSON_AddObjectToObject(cJSON_AddObjectToObject(rule, "if"), "properties");
        cJSON_AddStringToObject(cJSON_AddObjectToObject(test, "type"), "const", declared->name);
        cJSON *then = cJSON_AddObjectToObject(cJSON_AddObjectToObject(rule, "then"), "properties");
        add_fields(add_record(then, "settings", NULL), declared->settings, true);
    }
}

// Draft 7 cannot extend a closed object, so these are put together here.
static void close_objects(cJSON *definitions) {
    static const char *const closed[] = {
        "variable", "node",  "fiber", "section",  "script", "game",         "placed",
        "include",  "level", "group", "template", "table",  "node_setting", "node_declaration"};
    cJSON *blueprint = cJSON_DetachItemFromObject(definitions, "blueprint");
    for (int i = 0; i < WF_COUNT(closed); i++) {
        cJSON *schema = member(definitions, closed[i]), *properties = member(schema, "properties");
        cJSON_AddFalseToObject(schema, "additionalProperties");
        cJSON_AddItemToObject(properties, "doc", reference_to("text"));
        cJSON_AddItemToObject(properties, "comment", reference_to("text"));
        if (!wf_equal(closed[i], "placed") && !wf_equal(closed[i], "template")) continue;
        const cJSON *shared = NULL;
        cJSON_ArrayForEach (shared, member(blueprint, "properties"))
            cJSON_AddItemToObject(properties, shared->string, cJSON_Duplicate(shared, true));
    }
    cJSON_Delete(blueprint);
}

static cJSON *definitions_for(const wf_engine *engine) {
    cJSON *definitions = cJSON_Parse(wf_carried("src/tools/reference/schema_frame.json")->bytes);
    close_objects(definitions);
    add_types(definitions, &wf_engine_game(engine)->records);
    add_components(definitions, wf_engine_components(engine));
    add_node_types(member(definitions, "node"), wf_engine_node_types(engine));
    cJSON *game = member(member(definitions, "game"), "properties");
    add_fields(game, wf_game_fields, false);
    add_fields(add_record(game, "window", NULL), wf_game_window_fields, false);
    return definitions;
}

static cJSON *schema_of_file(const cJSON *definitions, const char *definition) {
    cJSON *schema = cJSON_Duplicate(member(definitions, definition), true);
    cJSON *properties = member(schema, "properties");
    cJSON_AddStringToObject(schema, "$schema", "http://json-schema.org/draft-07/schema#");
    cJSON_AddItemToObject(properties, "$schema", reference_to("string"));
    cJSON_AddItemToObject(properties, "format", reference_to("format"));
    if (wf_equal(definition, "script"))
        cJSON_AddItemToObject(properties, "node", reference_to("node_declaration"));
    cJSON_AddItemToObject(schema, "required",
                          cJSON_CreateStringArray((const char *[]){"format"}, 1));
    cJSON_AddItemToObject(schema, "definitions", cJSON_Duplicate(definitions, true));
    return schema;
}

void wf_write_json_schemas(wf_project *project, const wf_engine *engine, const char *folder) {
    static const struct {
        const char *name, *definition;
    } kinds[] = {
        {"game", "game"}, {"level", "level"}, {"template", "template"}, {"graph", "script"}};
    cJSON *definitions = definitions_for(engine);
    for (int i = 0; i < WF_COUNT(kinds) && !project->report.errors; i++) {
        cJSON *schema = schema_of_file(definitions, kinds[i].definition);
        char *text = cJSON_PrintUnformatted(schema);
        const char *file =
            wf_arena_format(&project->arena, "%s/%s.schema.json", folder, kinds[i].name);
        wf_error error;
        if (!wf_file_replace(file, text, strlen(text), &error))
            wf_project_fault(project, error.text);
        cJSON_free(text);
        cJSON_Delete(schema);
    }
    cJSON_Delete(definitions);
}
