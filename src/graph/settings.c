// A node's settings, each into a typed expression.
#include <string.h>

#include "base/json.h"
#include "graph/script.h"

// What an earlier setting names, such as a template or a field, shapes a later one: the `values`
// are that template's variables, and an `any` value has that field's type.
typedef struct context {
    wf_node *node;
    wf_name_kind kind;
    const char *name;
    const wf_field *field;
} context;

static const cJSON *formula_in(const cJSON *item) { return wf_json_member(item, "expr"); }

wf_expression *wf_read_formula(wf_scene scene) {
    if (formula_in(scene.item)) {
        wf_json_check_keys(scene.site, scene.item, (const char *const[]){"expr", NULL});
        scene.item = formula_in(scene.item);
    }
    scene.text = cJSON_GetStringValue(scene.item);
    if (scene.text) return wf_expression_type(&scene, wf_expression_parse(&scene));
    wf_value value;
    if (wf_json_value(scene.site, scene.item, WF_ANY, scene.arena, &value))
        return wf_expression_literal(scene.arena, value);
    return wf_expression_new(scene.arena, WF_IS_FAULTY, WF_ANY, NULL);
}

static wf_expression *new_table(const wf_scene *scene) {
    return wf_expression_new(scene->arena, WF_IS_TABLE, WF_ANY, NULL);
}

static void add_entry(const wf_scene *scene, wf_expression *table, const char *key,
                      wf_expression *value) {
    value->key = key;
    wf_expression_add(scene->arena, table, value);
}

static wf_expression *from_value(const wf_scene *scene, const wf_field *field, wf_value value) {
    bool is_name = value.type == WF_STRING && (field->type == WF_ENTITY || field->type == WF_PLACE);
    return is_name ? wf_resolve_entity(scene, value.string, "entity")
                   : wf_expression_literal(scene->arena, value);
}

// One value of a declared type: a literal, or {"expr": ...}.
static wf_expression *read_value(wf_scene scene, const cJSON *item, const wf_field *field) {
    scene.item = item;
    const char *what = wf_arena_format(scene.arena, "for \"%s\"", field->name);
    wf_value value;
    wf_expression *expression = NULL;
    if (formula_in(item))
        expression = wf_expression_convert(&scene, wf_read_formula(scene), field->type, what);
    else if (cJSON_IsObject(item))
        return wf_expression_fault(
            &scene, 0, "\"%s\" must be %s, or an expression written {\"expr\": \"...\"}",
            field->name, wf_type_phrase(field->type));
    else if (wf_json_value(scene.site, item, field->type, scene.arena, &value))
        expression = from_value(&scene, field, value);
    else
        return wf_expression_new(scene.arena, WF_IS_FAULTY, WF_ANY, NULL);
    if (expression->kind != WF_IS_LITERAL) return expression;

    wf_error error;
    value = expression->value;
    // An expression that is not finite is its run's error, even when it could be folded.
    if (wf_value_finite(value) && !wf_field_accepts(field, value, &error))
        return wf_expression_fault(&scene, 0, "%s", error.text);
    if (value.type == WF_STRING && (*value.string || field->required))
        wf_check_named(&scene, 0, field->names, value.string);
    return expression;
}

// An object whose keys are among `fields`.
static wf_expression *read_declared(wf_scene scene, const cJSON *object, wf_fields fields,
                                    const char *owner, const char *noun) {
    wf_expression *table = new_table(&scene);
    for (const cJSON *item = object->child; item; item = item->next) {
        wf_spelling spelling = {.wanted = item->string};
        const wf_field *field = wf_fields_find(fields, item->string, &spelling);
        if (!field)
            wf_fault(scene.site, item, "\"%s\" has no %s \"%s\"%s", owner, noun, item->string,
                     wf_spelling_hint(&spelling));
        else if (field->read_only)
            wf_fault(scene.site, item, "\"%s.%s\" can only be read", owner, field->name);
        else
            add_entry(&scene, table, field->name, read_value(scene, item, field));
    }
    return table;
}

static wf_expression *read_fields(wf_scene scene, const cJSON *object) {
    wf_expression *table = new_table(&scene);
    for (const cJSON *item = object->child; item; item = item->next) {
        scene.item = item;
        wf_check_named(&scene, 0, WF_NAME_COMPONENT, item->string);
        const wf_schema *component =
            wf_schemas_find(scene.catalogue->components, item->string, NULL);
        if (component && wf_json_expect_object(scene.site, item, "a component's fields"))
            add_entry(&scene, table, component->name,
                      read_declared(scene, item, component->fields, component->name, "field"));
    }
    return table;
}

// The variables that can be given to a template's entity, or to a called graph.
static wf_fields variables_as_fields(const wf_scene *scene, const wf_map *variables,
                                     wf_scope scope) {
    wf_field *fields = WF_NEW(scene->arena, wf_field, variables->entries.count);
    int count = 0;
    WF_EACH (entry, &variables->entries) {
        const wf_variable *variable = entry->value;
        if (variable->scope == scope)
            fields[count++] = (wf_field){.name = variable->name, .type = variable->type};
    }
    return (wf_fields){fields, count};
}

static wf_expression *read_values(wf_scene scene, const cJSON *object, const context *c) {
    const wf_catalogue *catalogue = scene.catalogue;
    wf_error unused;
    const wf_function *function =
        c->kind == WF_NAME_FUNCTION ? wf_find_function(&scene, c->name, &unused) : NULL;
    if (function) return read_declared(scene, object, function->parameters, c->name, "parameter");
    const wf_schema *component =
        c->kind == WF_NAME_COMPONENT ? wf_schemas_find(catalogue->components, c->name, NULL) : NULL;
    if (component) return read_declared(scene, object, component->fields, c->name, "field");
    const wf_map *variables =
        c->name ? catalogue->variables_of(catalogue->user, c->kind, c->name) : NULL;
    if (variables) {
        bool called = c->kind == WF_NAME_GRAPH;
        wf_fields fields =
            variables_as_fields(&scene, variables, called ? WF_SCOPE_SCRIPT : WF_SCOPE_CONTROLLER);
        return read_declared(scene, object, fields, c->name,
                             called ? "Script variable" : "Controller variable");
    }
    wf_expression *table = new_table(&scene);
    for (const cJSON *item = object->child; item; item = item->next)
        add_entry(&scene, table, item->string,
                  read_value(scene, item, &(wf_field){.name = item->string, .type = WF_ANY}));
    return table;
}

static wf_expression *as_condition(const wf_scene *scene, wf_expression *formula) {
    wf_expression *truth = wf_expression_convert(scene, formula, WF_BOOLEAN, "for a condition");
    return wf_expression_new(scene->arena, WF_IS_CONVERT, WF_CONDITION, truth, NULL);
}

static wf_expression *default_of(wf_scene scene, const wf_field *field) {
    if (field->type == WF_FIELDS || field->type == WF_VALUES) return new_table(&scene);
    wf_value value = wf_field_initial(field);
    if (field->type != WF_EXPRESSION && field->type != WF_CONDITION)
        return from_value(&scene, field, value);
    scene.text = value.type == WF_STRING ? value.string : "false";
    wf_expression *formula = wf_expression_type(&scene, wf_expression_parse(&scene));
    return field->type == WF_CONDITION ? as_condition(&scene, formula) : formula;
}

static wf_field narrowed(const wf_scene *scene, const wf_field *field, const context *c) {
    wf_field result = *field;
    const wf_variable *variable =
        c->kind == WF_NAME_VARIABLE ? wf_map_get(scene->catalogue->all_variables, c->name) : NULL;
    if (field->type == WF_ANY && variable) result.type = variable->type;
    if (field->type == WF_ANY && c->field) result = *c->field;
    result.name = field->name;
    return result;
}

static wf_expression *read_setting(wf_scene scene, const wf_field *field, const context *c) {
    const cJSON *item = scene.item;
    if (field->type == WF_EXPRESSION) return wf_read_formula(scene);
    if (field->type == WF_CONDITION) return as_condition(&scene, wf_read_formula(scene));
    if (field->type == WF_FIELDS || field->type == WF_VALUES) {
        if (!cJSON_IsObject(item))
            return wf_expression_fault(&scene, 0, "\"%s\" must be %s", field->name,
                                       wf_type_phrase(field->type));
        return field->type == WF_FIELDS ? read_fields(scene, item) : read_values(scene, item, c);
    }
    if (field->names == WF_NAME_GRAPH && !cJSON_IsString(item))
        return wf_expression_fault(
            &scene, 0, "\"%s\" must be the path of a graph file, written out", field->name);
    wf_field exact = narrowed(&scene, field, c);
    return read_value(scene, item, &exact);
}

static void note_name(const wf_scene *scene, const wf_field *field, const wf_expression *setting,
                      context *c) {
    if (!field->names || setting->kind != WF_IS_LITERAL || !*setting->value.string) return;
    if (field->names == WF_NAME_ARRIVAL) {
        const char *name = setting->value.string;
        if (c->kind == WF_NAME_LEVEL &&
            scene->catalogue->lacks(scene->catalogue->user, c->name, field->names, name))
            wf_expression_fault(scene, 0, "level \"%s\" has no entity \"%s\"", c->name, name);
        return;
    }
    *c = (context){c->node, field->names, setting->value.string, NULL};
    if (c->kind == WF_NAME_FIELD) c->field = wf_check_named(scene, 0, c->kind, c->name);
    if (c->field && c->field->read_only)
        wf_expression_fault(scene, 0, "\"%s\" can only be read", c->name);
    const char *target = c->node->target ? wf_entity_name_in(c->node->target) : NULL;
    if (c->kind == WF_NAME_VARIABLE && target &&
        wf_map_get(scene->catalogue->all_variables, c->name) &&
        scene->catalogue->lacks(scene->catalogue->user, target, c->kind, c->name))
        wf_expression_fault(scene, 0, "\"%s\" has no Controller variable \"%s\"", target, c->name);
}

static void warn_of_unknown_settings(const wf_node *node, const cJSON *settings) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, settings) {
        wf_spelling spelling = {.wanted = item->string};
        if (!wf_fields_find(node->type->settings, item->string, &spelling))
            wf_json_unknown_key(&node->site, item, "setting", &spelling);
    }
}

void wf_check_settings(wf_script *script, const wf_catalogue *catalogue, wf_node *node) {
    const cJSON *settings = wf_json_object(&node->site, node->json, "settings");
    warn_of_unknown_settings(node, settings);
    wf_fields fields = node->type->settings;
    node->settings = WF_NEW(script->arena, wf_expression *, fields.count);
    context c = {.node = node};
    for (int i = 0; i < fields.count; i++) {
        const wf_field *field = &fields.items[i];
        const cJSON *item = cJSON_GetObjectItemCaseSensitive(settings, field->name);
        if (cJSON_IsNull(item) && field->type != WF_ENTITY && field->type != WF_PLACE) item = NULL;
        wf_scene scene = {script,
                          catalogue,
                          script->arena,
                          &node->site,
                          item ? item : node->json,
                          NULL,
                          node->form == WF_FORM_EVENT};
        if (!item && field->required)
            node->settings[i] = wf_expression_fault(
                &scene, 0, "setting \"%s\" is missing, and a \"%s\" node needs it", field->name,
                node->type->name);
        else
            node->settings[i] = item ? read_setting(scene, field, &c) : default_of(scene, field);
        note_name(&scene, field, node->settings[i], &c);
    }
}
