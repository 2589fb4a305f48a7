// Storing in a path, and making a collection on one fit to change. api/collections.h has the rule.
#include "graph/collections.h"
#include "graph/writer.h"

static const char *collection_function(wf_writer *w, const char *name) {
    return wf_lua_index(w->arena, wf_use_helper(w, "collection"), name);
}

static const char *operand(wf_writer *w, const wf_expression *path, int index) {
    return wf_write_expression(w, path->operands.items[index], w->node->known);
}

const char *wf_write_path_name(wf_writer *w, const wf_expression *path) {
    const char *name = wf_path_name(w->arena, path);
    return name ? wf_lua_string(w->arena, name) : "nil";
}

static const char *in_local(wf_writer *w, const char *word, const char *code) {
    if (wf_is_identifier(code)) return code;
    const char *name = wf_fresh_name(w, "", word);
    wf_write_line(w, "local %s = %s", name, code);
    return name;
}

// With `later`, a missing key is not added yet, and that gets the line that adds it.
static const char *write_owned(wf_writer *w, const wf_expression *path, bool adds_key,
                               wf_strings *later) {
    if (path->kind == WF_IS_VARIABLE) {
        const char *variable = wf_write_variable(w, path->variable);
        wf_write_line(w, "if %s.__limit <= 0 then %s = %s(%s) end", variable, variable,
                      collection_function(w, "unshare"), variable);
        return variable;
    }
    const wf_expression *owner = path->operands.items[0];
    if (wf_is_entity_variable(path))
        return wf_arena_format(w->arena, "%s(%s(%s, %s, %s), %s)", collection_function(w, "own"),
                               collection_function(w, "holder"), operand(w, path, 0),
                               operand(w, path, 1), operand(w, path, 2), operand(w, path, 1));
    const char *owned = write_owned(w, owner, adds_key, later),
               *name = wf_write_path_name(w, owner);
    if (path->kind == WF_IS_PART)
        return wf_arena_format(w->arena, "%s(%s, %s)", collection_function(w, "own"), owned,
                               wf_lua_string(w->arena, path->name));
    if (owner->type.kind == WF_LIST)
        return wf_arena_format(w->arena, "%s(%s, %s, %s)", collection_function(w, "own_item"),
                               owned, operand(w, path, 1), name);
    if (later) owned = in_local(w, "map", owned);
    const char *key = later ? in_local(w, "key", operand(w, path, 1)) : operand(w, path, 1);
    const char *entry = wf_arena_format(
        w->arena, "%s(%s, %s, %s, %s, %s)", collection_function(w, "own_entry"), owned, key,
        operand(w, path, 2), adds_key && !later ? "true" : "false", name);
    if (!later) return entry;
    entry = in_local(w, "entry", entry);
    WF_PUSH_IN(w->arena, later,
               wf_arena_format(w->arena, "%s(%s, %s, %s, %s)", collection_function(w, "put"), owned,
                               key, entry, name));
    return entry;
}

const char *wf_write_owned(wf_writer *w, const wf_expression *path) {
    return write_owned(w, path, false, NULL);
}

// Whether something may fail after a map on the path has been given a key.
static bool fails_after_key(const wf_expression *path, bool may_fail) {
    for (; path->kind == WF_IS_INDEX || path->kind == WF_IS_PART; path = path->operands.items[0]) {
        if (path->kind == WF_IS_PART) continue;
        if (may_fail && path->operands.items[0]->type.kind == WF_MAP) return true;
        may_fail |=
            path->operands.items[0]->type.kind == WF_LIST || path->operands.items[1]->impure;
    }
    return false;
}

wf_addition wf_begin_addition(wf_writer *w, const wf_expression *path, bool may_fail) {
    wf_addition addition = {0};
    bool waits = fails_after_key(path, may_fail);
    if (waits) wf_write_line(w, "do");
    w->indent += waits;
    addition.owned = write_owned(w, path, true, waits ? &addition.last_lines : NULL);
    return addition;
}

void wf_end_addition(wf_writer *w, const wf_addition *addition) {
    if (!addition->last_lines.count) return;
    for (int i = addition->last_lines.count - 1; i >= 0; i--)
        wf_write_line(w, "%s", addition->last_lines.items[i]);
    w->indent--;
    wf_write_line(w, "end");
}

// A table cannot hold nil.
static const char *as_item(wf_writer *w, wf_type type, const char *value) {
    if (type.kind != WF_ENTITY) return value;
    return wf_arena_format(w->arena, wf_is_identifier(value) ? "%s or false" : "(%s) or false",
                           value);
}

// The way to a collection may add a key to a map, which the value must not see.
static const char *worked_out_first(wf_writer *w, const wf_expression *owner, const char *value) {
    if (owner->kind == WF_IS_VARIABLE || wf_is_identifier(value)) return value;
    w->uses_item = true;
    wf_write_line(w, "item = %s", value);
    return "item";
}

static void store_item(wf_writer *w, const wf_expression *path, const char *value) {
    const wf_expression *owner = path->operands.items[0];
    value = as_item(w, path->type, worked_out_first(w, owner, value));
    bool may_fail = path->kind == WF_IS_INDEX &&
                    (owner->type.kind == WF_LIST || path->operands.items[1]->impure);
    wf_addition addition = wf_begin_addition(w, owner, may_fail);
    const char *owned = addition.owned, *name = wf_write_path_name(w, owner);
    if (path->kind == WF_IS_PART) {
        wf_write_line(w, "%s = %s", wf_lua_index(w->arena, owned, path->name), value);
    } else if (owner->type.kind == WF_LIST && owner->kind == WF_IS_VARIABLE) {
        w->uses_slot = true;
        wf_write_line(w, "slot = (%s) + 1", operand(w, path, 1));
        wf_write_line(w, "if %s[slot] == nil then %s(%s, slot - 1, %s) end", owned,
                      collection_function(w, "outside"), owned, name);
        wf_write_line(w, "%s[slot] = %s", owned, value);
    } else {
        wf_write_line(w, "%s(%s, %s, %s, %s)",
                      collection_function(w, owner->type.kind == WF_LIST ? "set_item" : "put"),
                      owned, operand(w, path, 1), value, name);
    }
    wf_end_addition(w, &addition);
}

// The indexes and keys on a path, and its entity, that may come out differently a second time.
static void find_unsteady(wf_writer *w, const wf_expression *path, wf_expressions *found) {
    if (path->kind == WF_IS_VARIABLE) return;
    wf_expression *const *operands = path->operands.items;
    bool of_entity = path->kind == WF_IS_FIELD || wf_is_entity_variable(path);
    if (!of_entity) find_unsteady(w, operands[0], found);
    wf_expression *step = of_entity ? operands[0] : path->kind == WF_IS_INDEX ? operands[1] : NULL;
    if (step && step->impure) WF_PUSH_IN(w->arena, found, step);
}

// It reads the vector, point or color, and stores another there.
static void store_part(wf_writer *w, const wf_expression *path, const char *value) {
    wf_expressions steps = {0};
    find_unsteady(w, path, &steps);
    if (steps.count) wf_write_line(w, "do");
    w->indent += steps.count > 0;
    WF_EACH (step, &steps) {
        const char *code = wf_write_expression(w, *step, w->node->known);
        (*step)->held = wf_fresh_name(w, "", "step");
        wf_write_line(w, "local %s = %s", (*step)->held, code);
    }
    wf_write_assignment(w, path->operands.items[0],
                        wf_arena_format(w->arena, "%s(%s, %s, %s)", wf_use_helper(w, "with_part"),
                                        operand(w, path, 0), wf_lua_string(w->arena, path->name),
                                        value));
    WF_EACH (step, &steps) (*step)->held = NULL;
    w->indent -= steps.count > 0;
    if (steps.count) wf_write_line(w, "end");
}

void wf_write_assignment(wf_writer *w, const wf_expression *path, const char *value) {
    if (path->kind == WF_IS_VARIABLE) {
        wf_write_line(w, "%s = %s", wf_write_variable(w, path->variable), value);
    } else if (wf_is_entity_variable(path) && w->trace != WF_DEBUGGABLE &&
               (path->type.kind == WF_BOOLEAN || path->type.kind == WF_INTEGER ||
                path->type.kind == WF_FLOAT) &&
               !wf_lies_beneath(path)) {
        const char *storer = wf_write_accessor(w, "store_", path->operands.items[1]->value.string,
                                               "variable_storer", operand(w, path, 1));
        wf_write_line(w, "%s(%s, %s)", storer, operand(w, path, 0), value);
    } else if (wf_is_entity_variable(path)) {
        wf_write_line(w, "%s(%s, %s, %s)", wf_use_helper(w, "set_var"), operand(w, path, 0),
                      operand(w, path, 1), value);
    } else if (wf_has_storer(w, path)) {
        wf_write_line(w, "%s(%s, %s)", wf_write_storer(w, path), operand(w, path, 0), value);
    } else if (path->kind == WF_IS_FIELD) {
        wf_write_line(w, "%s(%s, %s, %s)", wf_use_helper(w, "set_field"), operand(w, path, 0),
                      wf_lua_string(w->arena, path->name), value);
    } else if (wf_part_count(path->operands.items[0]->type.kind)) {
        store_part(w, path, value);
    } else {
        store_item(w, path, value);
    }
}

void wf_write_append(wf_writer *w, const wf_expression *list, wf_expression *item) {
    const char *variable = wf_write_variable(w, list->variable);
    const char *value = as_item(w, item->type, wf_write_expression(w, item, w->node->known));
    if (list->variable == w->filled) {
        wf_write_line(w, "filled = filled + 1");
        wf_write_line(w, "if filled > room then %s(%s) end",
                      collection_function(w, "refuse_growth"), wf_write_path_name(w, list));
        wf_write_line(w, "%s[filled] = %s", variable, value);
        return;
    }
    w->uses_slot = true;
    wf_write_line(w, "slot = %s.count + 1", variable);
    wf_write_line(w, "if slot > %s.__limit then %s = %s(%s, %s) end", variable, variable,
                  collection_function(w, "with_room"), variable, wf_write_path_name(w, list));
    wf_write_line(w, "%s[slot] = %s", variable, value);
    wf_write_line(w, "%s.count = slot", variable);
}
