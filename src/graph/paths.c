// A path is an expression that names a place: `deck`, `bag["herb"]`, `worn.price` or `hero.gold`.
#include <string.h>

#include "graph/collections.h"

bool wf_is_entity_variable(const wf_expression *expression) {
    return wf_is_helper(expression, "var");
}

const char *wf_path_name(wf_arena *arena, const wf_expression *path) {
    if (path->kind == WF_IS_VARIABLE) return path->variable->name;
    if (wf_is_helper(path, "var_beneath")) return path->operands.items[0]->value.string;
    if (wf_is_helper(path, "find_beneath")) return wf_entity_name_beneath(path);
    if (wf_is_helper(path, "event_value")) return "event.value";
    wf_expression *const *operands = path->operands.items;
    if (wf_is_entity_variable(path)) {
        const char *owner = wf_owner_name(operands[0]);
        if (!owner) owner = wf_path_name(arena, operands[0]);
        return wf_arena_format(arena, "%s%s%s", owner ? owner : "", owner ? "." : "",
                               operands[1]->value.string);
    }
    const char *owner = path->kind == WF_IS_PART || path->kind == WF_IS_INDEX
                            ? wf_path_name(arena, operands[0])
                            : NULL;
    if (!owner) return NULL;
    if (path->kind == WF_IS_PART) return wf_arena_format(arena, "%s.%s", owner, path->name);
    if (operands[1]->kind != WF_IS_LITERAL) return wf_arena_format(arena, "%s[...]", owner);
    return operands[1]->type.kind == WF_STRING
               ? wf_arena_format(arena, "%s['%.40s']", owner, operands[1]->value.string)
               : wf_arena_format(arena, "%s[%d]", owner, operands[1]->value.integer);
}

static bool is_writable_field(const wf_expression_context *context, const wf_expression *field) {
    if (!strchr(field->name, '.')) return !wf_equal(field->name, "name");
    return !wf_check_named(context, field->offset, WF_NAME_FIELD, field->name)->read_only;
}

static bool is_collection_field(const wf_expression *path) {
    return path->kind == WF_IS_FIELD && wf_is_collection(path->type.kind);
}

// NULL if it can be stored in.
static const char *obstacle(const wf_expression_context *context, const wf_expression *path) {
    if (wf_is_entity_variable(path)) return NULL;
    if (wf_is_helper(path, "collection.lookup") || wf_is_helper(path, "collection.member") ||
        wf_is_helper(path, "part_of"))
        return "its type is known only in play, as when entities declare one name with two types";
    switch (path->kind) {
    case WF_IS_VARIABLE:
        return path->variable->scope == WF_SCOPE_DATA
                   ? "a table can only be read; copy it into a variable first"
                   : NULL;
    case WF_IS_FIELD: return is_writable_field(context, path) ? NULL : "it can only be read";
    case WF_IS_PART:
        if (path->operands.items[0]->type.element) break; // It is a length.
        return obstacle(context, path->operands.items[0]);
    case WF_IS_INDEX:
        if (is_collection_field(path->operands.items[0])) return WF_SET_WHOLE;
        return obstacle(context, path->operands.items[0]);
    default: break;
    }
    return "it must be a variable, or a path such as bag[\"herb\"], worn.price or hero.gold";
}

static wf_expression *read_name(const wf_expression_context *context, const char *name) {
    const wf_variable *variable = wf_find_variable(context, name);
    if (variable) {
        wf_note_mention(
            context, (wf_mention){WF_MENTIONS_VARIABLE, WF_AS_VALUE, name, .variable = variable});
        return wf_expression_variable(context->arena, variable);
    }
    if (wf_ask_beneath(context, (wf_question){.name = name}).is_variable)
        return wf_refuse_beneath(context, name);
    wf_spelling spelling = {.wanted = name};
    wf_offer_variables(context, &spelling, wf_type_of(WF_ANY));
    return wf_expression_fault(context, 0, "unknown variable \"%s\"%s", name,
                               wf_spelling_hint(&spelling));
}

wf_expression *wf_read_path(wf_expression_context context) {
    const char *text = cJSON_GetStringValue(context.item);
    context.before_run = false;
    context.is_stored_in = true;
    wf_expression *path =
        text && !strpbrk(text, ".[") ? read_name(&context, text) : wf_read_formula(context);
    if (wf_lies_beneath(path)) return wf_refuse_beneath(&context, text ? text : "this");
    const char *cause = path->kind == WF_IS_FAULTY ? NULL : obstacle(&context, path);
    if (!cause) return path;
    return wf_expression_fault(&context, 0, "\"%s\" cannot be changed: %s", text ? text : "this",
                               cause);
}
