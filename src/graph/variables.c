// Reading declarations of variables.
#include "base/limits.h"
#include "graph/graph.h"
#include "model/json.h"
#include "model/records.h"

static const char *const scope_names[] = {"script", "controller", "object", NULL};

bool wf_check_variable_name(const wf_site *site, const cJSON *item, const char *name) {
    static const char *const taken[] = {"self",  "initiator", "trigger", "true",
                                        "false", "null",      NULL};
    if (!wf_is_identifier(name))
        wf_fault(site, item,
                 "\"%s\" cannot name a variable: use letters, digits and _, and no digit first",
                 name);
    else if (wf_choice_index(taken, name) >= 0)
        wf_fault(site, item,
                 "a variable cannot be named \"%s\", which has a meaning of its own; rename it",
                 name);
    else
        return true;
    return false;
}

// A variable with no type takes its value's. One whose type is unknown fits anywhere.
static wf_type read_type(const wf_site *site, const cJSON *json, wf_arena *arena) {
    const cJSON *given = wf_json_member(json, "value");
    if (wf_json_member(json, "type") || wf_json_member(json, "of"))
        return wf_type_read(site, json, arena);
    wf_value value = WF_INTEGER_VALUE(0);
    return wf_type_of(!given || wf_json_value(site, given, wf_type_of(WF_ANY), arena, &value)
                          ? value.kind
                          : WF_ANY);
}

static bool read_variable(const wf_site *site, const cJSON *json, wf_arena *arena,
                          wf_variable *variable) {
    static const char *const keys[] = {"name", "type", "of", "scope", "value", "keep", "doc", NULL};
    if (!wf_json_expect_object(site, json, "a variable")) return false;
    wf_json_check_keys(site, json, keys);
    const char *name = wf_json_required_string(site, json, "name");
    if (!name || !wf_check_variable_name(site, wf_json_member(json, "name"), name)) return false;

    wf_site inner = *site;
    inner.about = wf_arena_format(arena, "%s%svariable \"%s\"", site->about ? site->about : "",
                                  site->about ? ", " : "", name);
    variable->name = name;
    variable->position = wf_document_position(site->document, json);
    variable->type = read_type(&inner, json, arena);
    if (variable->scope == WF_SCOPE_SCRIPT)
        variable->scope =
            (wf_scope)wf_json_choice(&inner, json, "scope", scope_names, WF_SCOPE_SCRIPT);
    else if (wf_json_member(json, "scope"))
        wf_warn(&inner, wf_json_member(json, "scope"),
                "\"scope\" means nothing here: every script shares this variable");
    const cJSON *value = wf_json_member(json, "value"), *keep = wf_json_member(json, "keep");
    wf_value flag;
    variable->keep =
        keep && wf_json_value(&inner, keep, wf_type_of(WF_BOOLEAN), arena, &flag) && flag.boolean;
    if (variable->keep && variable->scope != WF_SCOPE_GAME)
        wf_fault(&inner, keep, "only a variable of game.json can be kept; declare it there");
    variable->initial = wf_value_zero(variable->type);
    variable->has_initial = value && variable->type.kind != WF_ANY &&
                            wf_json_value(&inner, value, variable->type, arena, &variable->initial);
    return true;
}

static const char *disagreement(const wf_variable *a, const wf_variable *b) {
    if (!wf_type_equal(a->type, b->type)) return "type";
    if (a->scope != b->scope) return "scope";
    return a->has_initial && b->has_initial && !wf_value_identical(a->initial, b->initial) ? "value"
                                                                                           : NULL;
}

void wf_variables_merge(const wf_site *site, const wf_variable *variable, wf_arena *arena,
                        wf_map *variables) {
    const wf_variable *first = wf_map_get(variables, variable->name);
    const char *difference = first ? disagreement(first, variable) : NULL;
    if (difference)
        wf_report_add(
            site->report, WF_ERROR, variable->position, site->about,
            "variable \"%s\" has another %s at %s:%d; the declarations of one variable must agree",
            variable->name, difference, first->position.file, first->position.line);
    if (first && (difference || first->has_initial || !variable->has_initial)) return;
    wf_variable *copy = WF_NEW(arena, wf_variable, 1);
    *copy = *variable;
    copy->name = wf_arena_copy(arena, variable->name);
    copy->type = wf_type_copy(arena, variable->type);
    copy->initial = wf_value_copy(arena, variable->initial);
    copy->index = first ? first->index : variables->entries.count;
    wf_map_set(variables, copy->name, copy);
}

void wf_variables_read(const wf_site *site, const cJSON *array, wf_scope scope, wf_arena *arena,
                       wf_map *variables) {
    wf_map here = {0};
    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, array) {
        wf_variable variable = {.scope = scope};
        if (!read_variable(site, json, arena, &variable)) continue;
        if (wf_map_get(&here, variable.name))
            wf_fault(site, json, "duplicate variable \"%s\": it is declared twice", variable.name);
        else
            wf_variables_merge(site, &variable, arena, variables);
        wf_map_set(&here, variable.name, json);
    }
    wf_map_free(&here);
}
