// What one node does, as Lua. Its fibers are emit.c's.
#include "graph/writer.h"
#include "model/json.h"

enum { MOST_COPIES = 20, MOST_UNNAMED_SETTINGS = 3, LONGEST_UNNAMED_SETTINGS = 60 };

static const wf_result always_true = {"true", "false"};

static const char *context_of(wf_writer *w, const wf_node *node) {
    return wf_lua_index(w->arena, wf_use_table(w, "at"), node->id);
}

static bool is_restricted(const wf_field *field) {
    return field->choices || field->minimum != field->maximum;
}

static const char *write_setting(wf_writer *w, const wf_node *node, int index) {
    wf_expression *setting = node->settings[index];
    if (node->type->direct) return wf_write_argument(w, setting, node->known);
    const char *code = node->locals ? node->locals[index] : NULL;
    if (!code)
        code = wf_write_expression(w, setting, node->known);
    else if (wf_is_helper(setting, "collection.export"))
        code = wf_arena_format(w->arena, "%s.export(%s)", wf_use_helper(w, "collection"), code);
    bool proven = setting->kind == WF_IS_LITERAL && wf_value_finite(setting->value);
    if (proven || !is_restricted(&node->type->settings.items[index])) return code;
    return wf_arena_format(w->arena, "%s(%s, %d, %s)", wf_use_helper(w, "checked"),
                           context_of(w, node), index + 1, code);
}

static bool reads(const wf_expression *e, const wf_variable *variable) {
    if (!e) return false;
    WF_EACH (operand, &e->operands)
        if (reads(*operand, variable)) return true;
    return e->kind == WF_IS_VARIABLE && e->variable == variable;
}

// Counting and then testing the count is common, and a local is quicker to read than a table.
static bool deserves_copy(const wf_writer *w, const wf_node *node) {
    bool in_local = node->store->scope == WF_SCOPE_SCRIPT && w->locals[node->store->index];
    if (w->trace == WF_DEBUGGABLE || in_local || w->loop || !wf_type_is_basic(node->store->type) ||
        node->form != WF_FORM_EXPRESSION || node->out.count != 1 || w->copy_count == MOST_COPIES ||
        w->in_block || (w->labels_follow && w->indent == 1))
        return false;
    const wf_node *next = node->out.items[0]->to;
    return !next->begins_block && next->form == WF_FORM_EXPRESSION &&
           reads(next->settings[0], node->store);
}

static void write_store(wf_writer *w, const wf_node *node) {
    const char *value = (wf_has_storer(w, node->path) ? wf_write_argument : wf_write_expression)(
        w, node->stored, node->known);
    w->copy = (wf_copy){0};
    if (node->store && deserves_copy(w, node)) {
        w->copy = (wf_copy){node->store, .name = wf_fresh_name(w, "", node->store->name)};
        w->copy_count++;
        wf_write_line(w, "local %s = %s", w->copy.name, value);
        value = w->copy.name;
    }
    wf_write_assignment(w, node->path, value);
}

static void write_store_if_given(wf_writer *w, const wf_node *node) {
    if (node->store) {
        const char *value = wf_write_expression(w, node->stored, node->known);
        wf_write_line(w, "if value ~= nil then %s = %s end", wf_write_variable(w, node->store),
                      value);
        return;
    }
    wf_write_line(w, "if value ~= nil then");
    w->indent++;
    write_store(w, node);
    w->indent--;
    wf_write_line(w, "end");
}

// A node that gives no value leaves its store alone, but no entity is the null entity.
static void write_given_value(wf_writer *w, const wf_node *node) {
    if (node->path)
        (node->path->type.kind == WF_ENTITY ? write_store : write_store_if_given)(w, node);
}

void wf_write_fired_value(wf_writer *w, const wf_node *node) {
    write_store_if_given(w, node);
    if (!node->copies_store) return;
    wf_write_line(w, "%s = %s", wf_lua_index(w->arena, "pass", node->store->name),
                  wf_write_expression(w, node->path, NULL));
}

static wf_result write_expression_node(wf_writer *w, const wf_node *node, int tests) {
    w->uses_value |= node->keeps_value;
    if (node->keeps_value)
        wf_write_line(w, "value = %s", wf_write_expression(w, node->settings[0], node->known));
    if (node->path) write_store(w, node);
    if (!tests && (node->path || !node->truth->impure)) return always_true;
    const char *truth = wf_write_expression(w, node->truth, node->path ? NULL : node->known);
    if (tests != 1 || (w->in_block && !node->path)) {
        w->uses_result = true;
        wf_write_line(w, "ok = %s", truth);
        truth = "ok";
    }
    return (wf_result){
        truth, wf_arena_format(w->arena, wf_is_identifier(truth) ? "not %s" : "not (%s)", truth)};
}

// `act` finds the target, watches it while the node waits, lends it a `progress`, and checks the
// case that it ends with.
static bool needs_act(const wf_node *node) {
    const wf_node_type *type = node->type;
    if (type->direct) return node->target;
    if (type->waits && (type->on_load == WF_RESUMES || type->on_load == WF_RESTARTS)) return true;
    return node->target || type->target || type->cases.count || (type->waits && type->inputs.count);
}

// Ends a call. Each argument is that of a setting, or NULL. One more may follow, for the first
// setting as a path. In a long call each gets a line, with its setting's name.
static void write_arguments(wf_writer *w, const char *start, const wf_fields *fields,
                            const char *const *arguments) {
    wf_text line = {0};
    int last = -1;
    for (int i = 0; i <= fields->count; i++) {
        if (arguments[i]) wf_text_format(&line, ", %s", arguments[i]);
        if (arguments[i]) last = i;
    }
    if (fields->count <= MOST_UNNAMED_SETTINGS && line.length <= LONGEST_UNNAMED_SETTINGS) {
        wf_write_line(w, "%s%s)", start, wf_text_string(&line));
    } else {
        wf_write_line(w, "%s,", start);
        w->indent++;
        for (int i = 0; i <= last; i++)
            if (arguments[i])
                wf_write_line(
                    w, "%s%s -- %s", arguments[i], i == last ? ")" : ",",
                    wf_lua_comment(w->arena, fields->items[i < fields->count ? i : 0].name));
        w->indent--;
    }
    wf_text_free(&line);
}

static wf_result write_call(wf_writer *w, const wf_node *node, int tests) {
    bool in_block = wf_write_kept_settings(w, (wf_node *)node);
    wf_text call = {0};
    const char *direct = node->type->direct;
    bool sets = wf_has_setter(w, node);
    const char *run = sets     ? wf_write_setter(w, node)
                      : direct ? wf_lua_index(w->arena, wf_use_helper(w, "direct"), direct)
                               : wf_lua_index(w->arena, wf_use_table(w, "node"), node->type->name);
    const char *name = node->target ? wf_entity_name_in(node->target) : NULL;
    const char *target = name           ? wf_lua_string(w->arena, name)
                         : node->target ? wf_write_expression(w, node->target, NULL)
                                        : "self";
    // A restored run has the targets that it had, which only `act` knows.
    bool aims = (direct || sets) && node->target && !node->is_entry && w->trace != WF_DEBUGGABLE;
    if (aims)
        wf_text_format(&call, "%s(%s, self, ", wf_use_helper(w, "aim"), run);
    else if (needs_act(node))
        wf_text_format(&call, "%s(%s, ", wf_use_helper(w, "act"), run);
    else
        wf_text_format(&call, "%s(", run);
    if (!aims && (needs_act(node) || !(direct || sets)))
        wf_text_format(&call, "%s, ", context_of(w, node));
    wf_text_add(&call, target);
    const wf_fields *fields = &node->type->settings;
    bool has_path = fields->count && wf_field_is_path(fields->items);
    const char **arguments = WF_NEW(w->arena, const char *, fields->count + 1);
    for (int i = has_path; i < fields->count; i++)
        arguments[i] = sets ? wf_write_setter_values(w, node) : write_setting(w, node, i);
    bool adds = wf_is_built_in(node, "add_item");
    wf_addition addition =
        adds ? wf_begin_addition(w, node->settings[0],
                                 wf_json_member(wf_json_member(node->json, "settings"), "at"))
             : (wf_addition){0};
    if (has_path)
        arguments[fields->count] = wf_arena_format(
            w->arena, "%s, %s", adds ? addition.owned : wf_write_owned(w, node->settings[0]),
            wf_write_path_name(w, node->settings[0]));
    w->uses_result |= tests || node->path;
    w->uses_value |= node->path != NULL;
    const char *results = node->path ? "ok, value = " : tests ? "ok = " : "";
    write_arguments(w, wf_arena_format(w->arena, "%s%s", results, call.bytes), fields, arguments);
    wf_text_free(&call);
    wf_end_addition(w, &addition);
    w->indent -= in_block;
    if (in_block) wf_write_line(w, "end");
    if (node->is_entry)
        wf_write_line(w, "if resumed then resumed = %s() end", wf_use_helper(w, "end_replay"));
    write_given_value(w, node);
    return (wf_result){"ok ~= false", "ok == false"};
}

// The local that is a loop's `store`, if the loop's values can go there as they are. Or NULL.
static const char *plain_store(const wf_writer *w, const wf_node *loop) {
    bool as_it_is = loop->store && loop->stored->kind == WF_IS_LOCAL &&
                    wf_type_is_basic(loop->store->type) && loop->store->scope == WF_SCOPE_SCRIPT;
    return as_it_is ? w->locals[loop->store->index] : NULL;
}

static void write_for(wf_writer *w, const wf_node *node, bool counts, const char *range) {
    const char *local = plain_store(w, node), *value = local ? local : "value";
    wf_write_line(w, "for %s = %s do", counts ? value : "index", range);
    w->indent++;
    if (node->path && !counts) wf_write_line(w, "%s = items[index]", value);
    if (node->path && !local) write_store(w, node);
    wf_write_body(w, node);
    if (node->body->to->unit->spends_loop_budget) wf_write_spending(w, node, "1");
    w->indent--;
    wf_write_line(w, "end");
}

static bool only_appends(const wf_node *node, const wf_variable *list) {
    for (int i = node->form == WF_FORM_APPEND; i < node->type->settings.count; i++)
        if (reads(node->settings[i], list)) return false;
    return !reads(node->path, list) && !reads(node->target, list);
}

// A list in a local, to which a loop does nothing but append. Or NULL.
static const wf_variable *list_being_filled(const wf_writer *w, const wf_node *loop) {
    const wf_node *head = loop->body->to;
    wf_node *const *body = &w->script->live.items[head->order];
    int count = head->tree_last - head->tree_first + 1;
    const wf_variable *list = NULL;
    for (int i = 0; i < count && !list; i++)
        if (body[i]->form == WF_FORM_APPEND) list = body[i]->settings[0]->variable;
    if (!list || list->scope != WF_SCOPE_SCRIPT || !w->locals[list->index] ||
        reads(loop->path, list))
        return NULL;
    for (int i = 0; i < count; i++)
        if (!only_appends(body[i], list)) return NULL;
    return list;
}

// With no loop inside it, it makes as many passes at a stretch as the budget allows.
static void write_stretches(wf_writer *w, const wf_node *node, bool counts, const char *total) {
    wf_write_line(w, "local last = 0");
    wf_write_line(w, "while last < %s do", total);
    w->indent++;
    wf_write_line(w, "local first = last + 1");
    wf_write_line(w, "last = first + loop_budget < %s and first + loop_budget or %s", total, total);
    w->filled = list_being_filled(w, node);
    const char *list = w->filled ? w->locals[w->filled->index] : NULL;
    if (list) {
        wf_write_owned(w, wf_expression_variable(w->arena, w->filled));
        wf_write_line(w, "local filled, room = %s.count, %s.__limit", list, list);
    }
    write_for(w, node, counts, "first, last");
    if (list) wf_write_line(w, "%s.count = filled", list);
    w->filled = NULL;
    wf_write_spending(w, node, "(last - first + 1)");
    w->indent--;
    wf_write_line(w, "end");
}

static wf_result write_loop(wf_writer *w, const wf_node *node) {
    enum { TIMES = 0, ITEMS = 2 }; // As `repeat` and `for_each` declare them.
    bool counts = wf_is_built_in(node, "repeat");
    const char *source =
        wf_write_expression(w, node->settings[counts ? TIMES : ITEMS], node->known);
    const char *total = counts ? "times" : "items.count";
    wf_write_line(w, "do");
    w->indent++;
    wf_write_line(w, counts ? "local times = %s" : "local items = %s", source);
    if (node->body->to->unit->spends_loop_budget)
        write_for(w, node, counts, wf_arena_format(w->arena, "1, %s", total));
    else
        write_stretches(w, node, counts, total);
    w->uses_value = true;
    if (!counts) wf_write_line(w, "ok = items.count > 0");
    if (node->path)
        wf_write_line(w,
                      counts ? "value = times > 0 and times or 0" : "value = items[items.count]");
    w->indent--;
    wf_write_line(w, "end");
    write_given_value(w, node);
    return counts ? always_true : (wf_result){"ok", "not ok"};
}

static void write_wait(wf_writer *w, const wf_node *node) {
    // A restored run has done its waiting by the time that it comes here.
    if (node->is_entry) wf_write_line(w, "if not resumed then");
    w->indent += node->is_entry;
    const char *seconds = wf_write_expression(w, node->settings[0], node->known);
    // In a strand, joins need to know where it sleeps.
    const char *where =
        node->unit->shape == WF_SHAPE_STRAND ? wf_arena_format(w->arena, ", %d", node->order) : "";
    if (node->sleeps)
        wf_write_line(w, "if %s(%s%s) then return end", wf_use_helper(w, "sleep"), seconds, where);
    else
        wf_write_line(w, "%s(%s%s)", wf_use_helper(w, "wait"), seconds, where);
    w->indent -= node->is_entry;
    if (node->is_entry) wf_write_line(w, "end");
    if (node->is_entry) wf_write_line(w, "resumed = nil");
    if (node->sleeps) wf_write_line(w, "::%s::", node->waking_label);
}

// A plain script has no run that could tell whose report this is. `script[0]` is its program.
void wf_write_report(wf_writer *w, const char *helper, int index) {
    wf_write_line(w, "%s(script[0], self, %d)", wf_use_helper(w, helper), index);
}

void wf_write_formula(wf_writer *w, const char *name, const char *formula) {
    wf_write_line(w, "--   %s%s%s", wf_lua_comment(w->arena, name), *name ? " = " : "",
                  wf_lua_comment(w->arena, formula));
}

// Those of one setting, which may hold several.
static void write_formulas(wf_writer *w, const char *name, const cJSON *item) {
    const char *formula = wf_json_text(item, "expr");
    if (wf_starts_with(name, "components.")) name += sizeof "components";
    if (formula) wf_write_formula(w, name, formula);
    for (const cJSON *part = formula ? NULL : item->child; part; part = part->next)
        if (part->child)
            write_formulas(
                w, part->string ? wf_arena_format(w->arena, "%s.%s", name, part->string) : name,
                part);
}

// What the designer wrote, above what it has become.
static void write_comment(wf_writer *w, const wf_node *node) {
    wf_write_line(w, "-- %s: %s", wf_lua_comment(w->arena, node->id),
                  wf_lua_comment(w->arena, node->type->name));
    const char *store = wf_json_text(node->json, "store");
    WF_EACH (field, &node->type->settings) {
        const cJSON *item = wf_json_member(wf_json_member(node->json, "settings"), field->name);
        const char *name = node->form != WF_FORM_EXPRESSION ? field->name : store ? store : "";
        bool is_formula =
            field->setting == WF_SETTING_EXPRESSION || field->setting == WF_SETTING_CONDITION;
        if (is_formula && cJSON_IsString(item))
            wf_write_formula(w, name, item->valuestring);
        else if (item)
            write_formulas(w, name, item);
    }
}

static wf_result write_statement(wf_writer *w, const wf_node *node, int tests) {
    if (node->form != WF_FORM_EXPRESSION) w->copy = (wf_copy){0};
    switch (node->form) {
    case WF_FORM_CALL: return write_call(w, node, tests);
    case WF_FORM_EXPRESSION: return write_expression_node(w, node, tests);
    case WF_FORM_LOG:
        wf_write_line(w, "%s(%s)", wf_use_helper(w, "log"), write_setting(w, node, 0));
        break;
    case WF_FORM_LOOP: return write_loop(w, node);
    case WF_FORM_APPEND: wf_write_append(w, node->settings[0], node->settings[1]); break;
    case WF_FORM_WAIT: write_wait(w, node); break;
    default:
        if (node->path) write_store(w, node);
    }
    return always_true;
}

wf_result wf_write_node(wf_writer *w, const wf_node *node, int tests) {
    w->node = node;
    w->spares_taken = 0;
    if (!node->type) return always_true;
    write_comment(w, node);
    if (w->trace && node->form != WF_FORM_STATE_EXIT) wf_write_report(w, "ran", node->order);
    if (node->unit->spends_loop_budget && wf_may_suspend(node))
        wf_write_line(w, "loop_budget = %s(loop_budget)", wf_use_helper(w, "return_loop_budget"));
    const struct wf_working *workings = wf_begin_workings(w, (wf_node *)node, tests);
    wf_result result = write_statement(w, node, tests);
    wf_end_workings(w, node, workings);
    return result;
}
