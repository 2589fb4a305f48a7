// Setting components' fields, through the functions of api/l_setters.c.
#include <string.h>

#include "graph/writer.h"

enum { MOST_FIELDS = 8 }; // Each takes up to four of Lua's registers.

static bool is_numeric(wf_type type) {
    return type.kind == WF_BOOLEAN || type.kind == WF_INTEGER || type.kind == WF_FLOAT ||
           wf_part_count(type.kind);
}

// A path, an entity or a collection needs converting on its way in.
static bool is_plain_value(const wf_expression *value) {
    return is_numeric(value->type) ||
           (value->type.kind == WF_STRING && !wf_names_path(value->names) &&
            !wf_names_path(value->type.names));
}

bool wf_has_setter(const wf_writer *w, const wf_node *node) {
    if (w->trace == WF_DEBUGGABLE || !wf_is_built_in(node, "change_settings")) return false;
    if (node->target && node->is_entry) return false;
    int count = 0;
    WF_EACH (component, &node->settings[0]->operands) {
        if (!(*component)->operands.count) return false;
        WF_EACH (value, &(*component)->operands)
            if (!is_plain_value(*value) || ++count > MOST_FIELDS) return false;
    }
    return count > 0;
}

static bool is_increment(const wf_expression *value) { return wf_is_helper(value, "increment"); }

static const char *path_for(wf_writer *w, const char *path, bool adds) {
    return wf_lua_string(w->arena, wf_arena_format(w->arena, "%s%s", path, adds ? " +=" : ""));
}

// `self.x + step`, as a value for `self.x`, becomes an increment of `step`, which needs no read.
static wf_expression *as_increment(wf_arena *arena, wf_expression *value,
                                   const wf_expression *field) {
    bool is_sum = value->kind == WF_IS_BINARY && value->op <= WF_SUBTRACT;
    if (!is_sum || value->type.kind != WF_FLOAT || field->type.kind != WF_FLOAT || field->impure ||
        !wf_same_expression(value->operands.items[0], field))
        return value;
    wf_expression *amount = value->operands.items[1];
    if (amount->kind == WF_IS_LITERAL) {
        double number = wf_value_number(amount->value);
        amount =
            wf_expression_literal(arena, WF_FLOAT_VALUE(value->op == WF_ADD ? number : -number));
    } else if (value->op == WF_SUBTRACT) {
        if (amount->type.kind != WF_FLOAT) // An integer has no -0.
            amount = wf_expression_new(arena, WF_IS_CONVERT, value->type, amount, NULL);
        amount = wf_expression_new(arena, WF_IS_NEGATE, value->type, amount, NULL);
    }
    wf_expression *increment = wf_expression_helper(arena, "increment", value->type, amount, NULL);
    increment->key = value->key;
    return increment;
}

void wf_find_increments(wf_writer *w, wf_node *node) {
    if (node->form == WF_FORM_EXPRESSION && node->path && wf_has_storer(w, node->path))
        node->stored = as_increment(w->arena, node->stored, node->path);
    // A name as the target may mean several entities.
    if (node->target || !wf_has_setter(w, node)) return;
    wf_expression *self = wf_expression_local(w->arena, "self", wf_type_of(WF_ENTITY));
    WF_EACH (component, &node->settings[0]->operands)
        WF_EACH (value, &(*component)->operands) {
            const char *path = wf_arena_format(w->arena, "%s.%s", (*component)->key, (*value)->key);
            *value = as_increment(w->arena, *value,
                                  wf_expression_field(w->arena, self, path, (*value)->type));
        }
}

const char *wf_write_setter(wf_writer *w, const wf_node *node) {
    wf_text paths = {0};
    WF_EACH (component, &node->settings[0]->operands)
        WF_EACH (value, &(*component)->operands) {
            const char *path = wf_arena_format(w->arena, "%s.%s", (*component)->key, (*value)->key);
            wf_text_format(&paths, "%s%s", paths.length ? ", " : "",
                           path_for(w, path, is_increment(*value)));
        }
    const wf_expression *changes = node->settings[0], *first = changes->operands.items[0];
    bool is_one = changes->operands.count == 1 && first->operands.count == 1;
    return wf_write_accessor(w,
                             is_one && is_increment(first->operands.items[0]) ? "add_to_" : "set_",
                             is_one ? first->operands.items[0]->key : node->id, "setter",
                             wf_text_finish(&paths, w->arena));
}

const char *wf_write_setter_values(wf_writer *w, const wf_node *node) {
    wf_text values = {0};
    WF_EACH (component, &node->settings[0]->operands)
        WF_EACH (value, &(*component)->operands) {
            const char *code = wf_write_argument(w, *value, node->known);
            wf_text_format(&values, "%s%s", values.length ? ", " : "", code);
        }
    return wf_text_finish(&values, w->arena);
}

bool wf_has_storer(const wf_writer *w, const wf_expression *path) {
    return w->trace != WF_DEBUGGABLE && path->kind == WF_IS_FIELD && is_numeric(path->type) &&
           !wf_equal(path->name, "enabled");
}

const char *wf_write_storer(wf_writer *w, const wf_expression *path) {
    const char *dot = strchr(path->name, '.');
    bool adds = path == w->node->path && is_increment(w->node->stored);
    return wf_write_accessor(w, adds ? "add_to_" : "store_", dot ? dot + 1 : path->name, "storer",
                             path_for(w, path->name, adds));
}
