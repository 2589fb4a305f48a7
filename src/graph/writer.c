#include "graph/writer.h"

#include <ctype.h>
#include <string.h>

#include "graph/wrapping.h"

static const char *const keywords[] = {"and",   "break", "do",       "else",  "elseif", "end",
                                       "false", "for",   "function", "goto",  "if",     "in",
                                       "local", "nil",   "not",      "or",    "repeat", "return",
                                       "then",  "true",  "until",    "while", NULL};

// Every name that generated code may use for itself, but for the pure functions.
static const char *const own_names[] = {"_ENV",
                                        "script",
                                        "runtime",
                                        "self",
                                        "my",
                                        "run",
                                        "start",
                                        "ok",
                                        "value",
                                        "loop_budget",
                                        "part",
                                        "flag",
                                        "fiber",
                                        "wrap",
                                        "SIGN_BIT",
                                        "LOW_32",
                                        "constant",
                                        "aim",
                                        "reader",
                                        "setter",
                                        "storer",
                                        "variable_storer",
                                        "float",
                                        "integer",
                                        "square_root",
                                        "parts",
                                        "node",
                                        "at",
                                        "shared",
                                        "level",
                                        "game",
                                        "act",
                                        "alive",
                                        "argument",
                                        "axis",
                                        "calculate",
                                        "checked",
                                        "choose",
                                        "count",
                                        "count_linked",
                                        "div",
                                        "event_name",
                                        "event_value",
                                        "field",
                                        "find",
                                        "followed",
                                        "fmod",
                                        "has_tag",
                                        "held",
                                        "initiator",
                                        "limit",
                                        "log",
                                        "mod",
                                        "owner_with",
                                        "part_of",
                                        "ran",
                                        "random",
                                        "reach",
                                        "return_loop_budget",
                                        "side_input",
                                        "take_loop_budget",
                                        "time",
                                        "trigger",
                                        "var",
                                        "wait",
                                        "sleep",
                                        "woken",
                                        "kept",
                                        "direct",
                                        "call_own",
                                        "path_from",
                                        "into",
                                        "spare",
                                        "spares",
                                        "pointer",
                                        "world_pointer",
                                        "screen_to_world",
                                        "world_to_screen",
                                        "collection",
                                        "text",
                                        "types",
                                        "data",
                                        "pass",
                                        "item",
                                        "items",
                                        "index",
                                        "times",
                                        "first",
                                        "filled",
                                        "resumed",
                                        "entry",
                                        "end_replay",
                                        "has_save",
                                        "tr",
                                        "tr_n",
                                        "tr_marked",
                                        "tr_n_marked",
                                        "markup",
                                        "language",
                                        "binding_name",
                                        "input_device",
                                        "room",
                                        "last",
                                        "slot",
                                        "state",
                                        "set_var",
                                        "set_field",
                                        "with_part",
                                        "var_beneath",
                                        "find_beneath",
                                        NULL};

void wf_write_line(wf_writer *w, const char *format, ...) {
    wf_text_clear(&w->line);
    w->has_jumped = false;
    va_list arguments;
    va_start(arguments, format);
    if (*format != '\n') wf_text_vformat(&w->line, format, arguments);
    va_end(arguments);
    int parts =
        wf_add_wrapped_line(&w->lines->text, w->indent, wf_text_string(&w->line), w->line.length);
    while (parts--) WF_PUSH(&w->lines->nodes, w->node ? w->node->order : 0);
}

static void write_at_load(wf_writer *w, const char *line) {
    for (int parts = wf_add_wrapped_line(&w->constants.text, 0, line, strlen(line)); parts--;)
        WF_PUSH(&w->constants.nodes, 0);
}

const char *wf_write_constant(wf_writer *w, const char *value) {
    const char *name = wf_arena_format(w->arena, "constant[%d]", ++w->constant_count);
    write_at_load(w, wf_arena_format(w->arena, "%s = %s", name, value));
    return name;
}

const char *wf_write_accessor(wf_writer *w, const char *prefix, const char *wanted,
                              const char *maker, const char *arguments) {
    enum { MOST_LOCALS = 40 }; // The chunk may have 200, with those for the runtime.
    const char *call = wf_arena_format(w->arena, "%s(%s)", wf_use_helper(w, maker), arguments),
               *name = wf_map_get(&w->accessors, call);
    if (name) return name;
    if (w->accessors.entries.count < MOST_LOCALS) {
        name = wf_fresh_name(w, prefix, wanted);
        write_at_load(w, wf_arena_format(w->arena, "local %s = %s", name, call));
    } else {
        name = wf_write_constant(w, call);
    }
    wf_map_set(&w->accessors, call, name);
    return name;
}

void wf_lines_move(wf_lines *to, wf_lines *from) {
    wf_text_add_bytes(&to->text, wf_text_string(&from->text), from->text.length);
    WF_EACH (node, &from->nodes) WF_PUSH(&to->nodes, *node);
    wf_text_free(&from->text);
    WF_FREE(&from->nodes);
}

static const char *escaped(wf_arena *arena, const char *text, const char *quote) {
    wf_text out = {0};
    wf_text_add(&out, quote);
    for (const char *at = text; *at; at++) {
        if (*at == '\n')
            wf_text_add(&out, "\\n");
        else if (iscntrl((unsigned char)*at))
            wf_text_format(&out, "\\%03d", *at);
        else if (*quote && (*at == '"' || *at == '\\'))
            wf_text_format(&out, "\\%c", *at);
        else
            wf_text_add_bytes(&out, at, 1);
    }
    wf_text_add(&out, quote);
    return wf_text_finish(&out, arena);
}

const char *wf_lua_string(wf_arena *arena, const char *text) { return escaped(arena, text, "\""); }

const char *wf_lua_comment(wf_arena *arena, const char *text) {
    return wf_is_identifier(text) ? text : escaped(arena, text, "");
}

static bool is_plain_name(const char *name) {
    return wf_is_identifier(name) && wf_choice_index(keywords, name) < 0;
}

const char *wf_lua_key(wf_arena *arena, const char *key) {
    return is_plain_name(key) ? key : wf_arena_format(arena, "[%s]", wf_lua_string(arena, key));
}

const char *wf_lua_index(wf_arena *arena, const char *table, const char *key) {
    const char *index = wf_lua_key(arena, key);
    return wf_arena_format(arena, "%s%s%s", table, *index == '[' ? "" : ".", index);
}

static bool is_reserved(const char *name) {
    if (wf_find_pure_function(name)) return true;
    bool converts = wf_starts_with(name, "to_") && wf_type_named(name + 3).kind != WF_NONE;
    return converts || !is_plain_name(name) || wf_choice_index(own_names, name) >= 0;
}

const char *wf_fresh_name(wf_writer *w, const char *prefix, const char *wanted) {
    char *stem = wf_arena_format(w->arena, "%s%s%.40s", prefix,
                                 isdigit((unsigned char)*wanted) ? "_" : "", wanted);
    for (char *at = stem; *at; at++)
        if (!isalnum((unsigned char)*at)) *at = '_';
    const char *name = is_reserved(stem) ? wf_arena_format(w->arena, "%s_", stem) : stem;
    for (int number = w->taken.entries.count; wf_map_get(&w->taken, name); number++)
        name = wf_arena_format(w->arena, "%s_%d", stem, number);
    wf_map_set(&w->taken, name, name);
    return name;
}

static const char *use(wf_writer *w, wf_strings *used, const char *name) {
    if (wf_strings_find(used, name) < 0) WF_PUSH_IN(w->arena, used, name);
    return name;
}

const char *wf_use_helper(wf_writer *w, const char *name) { return use(w, &w->helpers, name); }

const char *wf_use_table(wf_writer *w, const char *name) { return use(w, &w->tables, name); }

// The table of the pass that has a copy of the variable, or NULL. Each has the one around it at 0.
static const char *pass_with(wf_writer *w, const wf_variable *variable) {
    const char *table = "pass";
    bool visible = false;
    for (const wf_node *pass = w->pass; pass; pass = pass->pass) {
        visible |= pass == w->node->pass;
        if (!pass->copies_store) continue;
        if (visible && pass->store == variable) return table;
        table = wf_arena_format(w->arena, "%s[0]", table);
    }
    return NULL;
}

static void use_controller(wf_writer *w, const wf_variable *variable) {
    w->uses_controller = true;
    WF_EACH (used, &w->controller_variables)
        if (*used == variable) return;
    WF_PUSH_IN(w->arena, &w->controller_variables, variable);
}

const char *const wf_variable_tables[] = {"run", "my", "shared", "level", "game", "data"};

const char *wf_write_variable(wf_writer *w, const wf_variable *variable) {
    const char *pass = pass_with(w, variable);
    if (pass) return wf_lua_index(w->arena, pass, variable->name);
    if (variable->scope == WF_SCOPE_SCRIPT && w->locals[variable->index])
        return w->locals[variable->index];
    w->uses_table |= variable->scope == WF_SCOPE_SCRIPT;
    if (variable->scope == WF_SCOPE_CONTROLLER) use_controller(w, variable);
    if (variable->scope > WF_SCOPE_CONTROLLER) wf_use_table(w, wf_variable_tables[variable->scope]);
    return wf_lua_index(w->arena, wf_variable_tables[variable->scope], variable->name);
}
