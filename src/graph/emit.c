// The last pass: a script as one Lua chunk, which returns its functions in order.
#include <string.h>

#include "graph/writer.h"

// Lua allows 200 locals and 255 registers, which flags, arguments and temporaries share.
enum { MOST_VARIABLE_LOCALS = 80 };

// A function whose parameters are not known until all of them are written.
typedef struct function {
    const char *title, *name;
    const wf_node *node;
    const char *last_parameter; // After those that all the functions have.
    wf_lines body;
} function;

typedef struct chunk {
    wf_writer w;
    WF_ARRAY(function) functions;
    wf_lines body;
} chunk;

static void begin_function(chunk *c, const wf_node *node) {
    c->w.lines = &c->body;
    c->w.node = node;
    c->w.indent = 1;
    c->w.pass = node->pass;
    c->w.uses_result = c->w.uses_value = c->w.uses_item = c->w.uses_slot = false;
    c->w.part_count = c->w.copy_count = c->w.spares_taken = c->w.workings_in_scope = 0;
}

// Gives the function's number.
static int end_function(chunk *c, const wf_node *node, const char *title, const char *name) {
    wf_writer *w = &c->w;
    w->copy = (wf_copy){0};
    bool takes_start = !c->functions.count && wf_has_several_starts(w->script);
    function done = {title, name, .node = node, .last_parameter = takes_start ? ", start" : ""};
    w->lines = &done.body;
    w->node = node;
    if (w->uses_result || w->uses_value)
        wf_write_line(w, w->uses_value ? "local ok, value" : "local ok");
    if (w->uses_item) wf_write_line(w, "local item");
    if (w->uses_slot) wf_write_line(w, "local slot");
    if (w->part_count) wf_write_line(w, "local part = {}");
    wf_lines_move(&done.body, &c->body);
    WF_PUSH_IN(w->arena, &c->functions, done);
    w->lines = NULL;
    return c->functions.count;
}

// Script variables are locals where one function has them to itself.
static void write_variables(wf_writer *w) {
    const wf_script *script = w->script;
    bool is_shared = w->trace == WF_DEBUGGABLE || script->root.unit->shape == WF_SHAPE_STRAND;
    int locals = is_shared ? MOST_VARIABLE_LOCALS : 0;
    WF_EACH (entry, &script->variables.entries) {
        const wf_variable *variable = entry->value;
        if (variable->scope != WF_SCOPE_SCRIPT) continue;
        bool local = locals++ < MOST_VARIABLE_LOCALS;
        if (local) w->locals[variable->index] = wf_fresh_name(w, "", variable->name);
        const char *initial = wf_write_expression(w, script->initial_values[variable->index], NULL);
        const char *name = wf_write_variable(w, variable),
                   *going_on = wf_going_on(script->root.unit);
        w->local_count += local;
        if (going_on && !local)
            wf_write_line(w, "if not %s then %s = %s end", going_on, name, initial);
        else
            wf_write_line(w, "%s%s = %s", local ? "local " : "", name, initial);
    }
}

static const char *title_of(wf_writer *w, const char *what, const wf_node *node) {
    return wf_arena_format(w->arena, "%s %s", what,
                           node->type ? wf_lua_comment(w->arena, node->id) : "the script");
}

static void write_units(chunk *c) {
    WF_EACH (unit, &c->w.script->units) {
        const wf_node *head = (*unit)->blocks.items[0];
        begin_function(c, head);
        if (!head->type) write_variables(&c->w);
        wf_write_unit(&c->w, *unit);
        end_function(c, head, title_of(&c->w, head->type ? "The strand from" : "A run of", head),
                     head->type ? wf_fresh_name(&c->w, "from_", head->id) : "run");
        function *done = &c->functions.items[c->functions.count - 1];
        done->last_parameter = wf_arena_format(c->w.arena, "%s%s", done->last_parameter,
                                               wf_entry_parameters(&c->w, *unit));
    }
}

static void write_outputs(chunk *c, const wf_node *node, wf_plan_node *planned) {
    WF_EACH (output, &planned->wired) {
        if (wf_strings_find(&node->type->outputs, output->name) < 0) continue;
        begin_function(c, node);
        c->w.pass = node;
        c->w.uses_pass |= node->copies_store;
        if (node->path) wf_write_fired_value(&c->w, node);
        wf_write_output(&c->w, node, output->name);
        const char *what = wf_arena_format(c->w.arena, "The output %s of",
                                           wf_lua_string(c->w.arena, output->name));
        const char *name = wf_arena_format(c->w.arena, "%s_%s", node->id, output->name);
        output->function =
            end_function(c, node, title_of(&c->w, what, node), wf_fresh_name(&c->w, "on_", name));
        if (node->path) c->functions.items[output->function - 1].last_parameter = ", value";
    }
}

static int write_filter(chunk *c, const wf_entrance *entry) {
    begin_function(c, entry->node);
    if (entry->filter->formula) wf_write_formula(&c->w, "if", entry->filter->formula);
    wf_write_line(&c->w, "return %s", wf_write_formula_value(&c->w, entry->filter));
    return end_function(
        c, entry->node, title_of(&c->w, "Whether an event starts", entry->node),
        wf_fresh_name(&c->w, "may_start_", entry->node->type ? entry->node->id : "run"));
}

static void write_imports(wf_writer *w, wf_strings *names, const char *from) {
    enum { PER_LINE = 3 };
    wf_strings_sort(names);
    for (int first = 0; first < names->count; first += PER_LINE) {
        wf_text locals = {0}, sources = {0};
        for (int i = first; i < first + PER_LINE && i < names->count; i++) {
            wf_text_format(&locals, "%s%s", i > first ? ", " : "", names->items[i]);
            wf_text_format(&sources, "%s%s.%s", i > first ? ", " : "", from, names->items[i]);
        }
        wf_write_line(w, "local %s = %s", wf_text_finish(&locals, w->arena),
                      wf_text_finish(&sources, w->arena));
    }
}

static void write_table(wf_writer *w, const char *before, const wf_strings *entries) {
    wf_text text = {0};
    WF_EACH (entry, entries) wf_text_format(&text, "%s%s", text.length ? ", " : "", *entry);
    wf_write_line(w, "%s { %s }", before, wf_text_finish(&text, w->arena));
}

static void write_header(wf_writer *w) {
    const wf_site *site = &w->script->site;
    // A chunk is known by this line, so it is never wrapped.
    wf_text_format(&w->lines->text, "-- %s: %s\n", wf_lua_comment(w->arena, site->document->path),
                   wf_lua_comment(w->arena, site->about));
    WF_PUSH(&w->lines->nodes, 0);
    wf_write_line(w, w->helpers.count ? "local script, runtime = ..." : "local script = ...");
    write_imports(w, &w->tables, "script");
    write_imports(w, &w->helpers, "runtime");
    if (w->wraps_in_place) {
        wf_write_line(w,
                      "-- (n + SIGN_BIT & LOW_32) - SIGN_BIT wraps n to 32 bits, without a call.");
        wf_write_line(w, "local SIGN_BIT <const> = 1 << 31");
        wf_write_line(w, "local LOW_32 <const> = (1 << 32) - 1");
    }
    if (w->fibers.count) write_table(w, "local fiber =", &w->fibers);
    if (w->spare_count) wf_write_line(w, "local spare = spares(%d)", w->spare_count);
    if (w->constant_count) wf_write_line(w, "local constant = {}");
    wf_lines_move(w->lines, &w->constants);
}

static void write_function(wf_writer *w, function *f) {
    w->node = f->node;
    wf_write_line(w, "\n");
    wf_write_line(w, "-- %s.", f->title);
    wf_write_line(w, "function script.%s(self%s%s%s%s)", f->name, w->uses_controller ? ", my" : "",
                  w->uses_table ? ", run" : "", w->uses_pass ? ", pass" : "", f->last_parameter);
    wf_lines_move(w->lines, &f->body);
    wf_write_line(w, "end");
}

static bool is_plain(const wf_writer *w) {
    static const char *const about_the_run[] = {
        "argument",  "event_name", "event_value", "initiator", "reach", "take_loop_budget",
        "to_entity", "to_place",   "trigger",     "wait",      "sleep", NULL};
    WF_EACH (helper, &w->helpers)
        if (wf_choice_index(about_the_run, *helper) >= 0) return false;
    return w->trace != WF_DEBUGGABLE && !w->script->first_state && !wf_has_entries(w->script) &&
           wf_strings_find(&w->tables, "at") < 0 && !w->uses_table;
}

static bool is_hot(const wf_script *script) {
    WF_EACH (entry, &script->entries)
        if (wf_strings_find(&entry->start.events, "tick") >= 0) return true;
    WF_EACH (node, &script->live)
        if ((*node)->form == WF_FORM_LOOP || (*node)->in.count > (*node)->forward_count)
            return true;
    return false;
}

void wf_emit(wf_script *script, wf_tracing trace, wf_plan *plan, wf_arena *plan_arena,
             wf_text *lua) {
    chunk c = {.w = {.script = script,
                     .arena = script->arena,
                     .trace = trace,
                     .is_hot = is_hot(script),
                     .taken = {.arena = script->arena},
                     .accessors = {.arena = script->arena},
                     .working_names = {.arena = script->arena}}};
    wf_writer *w = &c.w;
    w->locals = WF_NEW(w->arena, const char *, script->variables.entries.count);
    write_units(&c);
    WF_EACH (node, &script->live) write_outputs(&c, *node, &plan->nodes.items[(*node)->order]);
    for (int i = 0; i < script->entries.count; i++)
        if (script->entries.items[i].filter)
            plan->starts.items[i].filter = write_filter(&c, &script->entries.items[i]);

    wf_lines all = {0};
    w->lines = &all;
    w->node = NULL;
    w->indent = 0;
    write_header(w);
    wf_strings names = {0};
    WF_EACH (f, &c.functions) {
        write_function(w, f);
        WF_PUSH_IN(w->arena, &names, wf_arena_format(w->arena, "script.%s", f->name));
    }
    w->node = NULL;
    wf_write_line(w, "\n");
    write_table(w, "return", &names);
    wf_text_free(&w->line);

    wf_plan_locals(w, plan, plan_arena);
    wf_plan_conditions(w, plan, plan_arena);
    plan->function_count = c.functions.count;
    plan->takes_controller = w->uses_controller;
    plan->takes_table = w->uses_table;
    plan->takes_pass = w->uses_pass;
    if (script->called)
        WF_EACH (used, &w->controller_variables)
            WF_PUSH_IN(plan_arena, &plan->controller_variables,
                       (wf_variable){.name = wf_arena_copy(plan_arena, (*used)->name),
                                     .type = wf_type_copy(plan_arena, (*used)->type)});
    plan->takes_start = wf_has_several_starts(script);
    plan->plain = is_plain(w);
    plan->line_nodes.items = WF_NEW(plan_arena, int, all.nodes.count);
    WF_EACH (node, &all.nodes) plan->line_nodes.items[plan->line_nodes.count++] = *node;
    wf_text_add(lua, wf_text_string(&all.text));
    wf_text_free(&all.text);
    WF_FREE(&all.nodes);
}
