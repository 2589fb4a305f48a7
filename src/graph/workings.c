// Choosing a node's workings, writing them, and keeping them for later nodes while they hold.
#include "graph/workings.h"

#include <string.h>

#include "graph/collections.h"

// Lua allows a function 200 locals. The others are variables, flags, copies and those of loops.
enum { MOST_LOCALS = 170, OTHER_LOCALS = 60, MOST_VARIABLES = 80, MOST_WORKINGS = 40 };
enum { TALLEST = 24, MOST_TERMS = 200 }; // A larger expression is left as it is.

static bool is_alive_test(const wf_expression *e) {
    return e->kind == WF_IS_CONVERT && e->type.kind == WF_BOOLEAN &&
           e->operands.items[0]->type.kind == WF_ENTITY;
}

bool wf_can_be_read(const wf_expression *e) {
    wf_type_kind kind = e->type.kind;
    bool is_numeric =
        kind == WF_BOOLEAN || kind == WF_INTEGER || kind == WF_FLOAT || wf_part_count(kind);
    if (e->impure) return false;
    if (wf_is_entity_variable(e))
        return (is_numeric || kind == WF_STRING || kind == WF_ENTITY) &&
               e->operands.items[2]->kind == WF_IS_LITERAL;
    return is_alive_test(e) || (e->kind == WF_IS_FIELD && is_numeric);
}

// With `exactly`, only under a name at this address.
static bool has_name(const wf_working *working, const char *name, bool exactly) {
    for (int i = 0; i < working->count; i++)
        if (exactly ? working->names[i] == name : wf_equal(working->names[i], name)) return true;
    return false;
}

static const wf_working *working_named(const wf_workings *all, const char *name, bool exactly) {
    WF_EACH (added, &all->added)
        if (has_name(*added, name, exactly)) return *added;
    const wf_working *known = all->known;
    while (known && !has_name(known, name, exactly)) known = known->earlier;
    return known;
}

// Each node may use the names of the one before, so that they stay short.
static const char *choose_name(const wf_workings *all, const char *stem) {
    for (int number = 1;; number++) {
        const char *wanted =
                       number == 1 ? stem : wf_arena_format(all->arena, "%s_%d", stem, number),
                   *name = wf_map_get(&all->w->working_names, wanted);
        if (!name)
            wf_map_set(&all->w->working_names, wanted, name = wf_fresh_name(all->w, "", wanted));
        if (!working_named(all, name, false)) return wf_arena_copy(all->arena, name);
    }
}

static bool is_found_by_name(const wf_expression *entity) {
    return wf_is_helper(entity, "find") && entity->operands.items[1]->kind == WF_IS_LITERAL;
}

static const char *entity_word(const wf_expression *entity) {
    if (is_found_by_name(entity) || wf_is_entity_variable(entity))
        return entity->operands.items[1]->value.string;
    if (entity->kind == WF_IS_VARIABLE) return entity->variable->name;
    const char *dot = entity->name ? strchr(entity->name, '.') : NULL;
    return dot ? dot + 1 : entity->name && entity->kind != WF_IS_CONVERT ? entity->name : "entity";
}

static const char *read_word(wf_arena *arena, const wf_expression *read) {
    const char *owner = entity_word(read->operands.items[0]),
               *member = is_alive_test(read)         ? "alive"
                         : read->kind != WF_IS_FIELD ? read->operands.items[1]->value.string
                         : wf_starts_with(read->name, "transform.") ? strchr(read->name, '.') + 1
                                                                    : read->name;
    return wf_equal(member, "position") ? wf_arena_format(arena, "%.14s_at", owner)
                                        : wf_arena_format(arena, "%.14s_%.20s", owner, member);
}

static bool reads_variable(const wf_workings *all, const wf_expression *e) {
    WF_EACH (operand, &e->operands)
        if (reads_variable(all, *operand)) return true;
    const wf_working *working = e->kind == WF_IS_LOCAL ? working_named(all, e->name, true) : NULL;
    return working ? working->reads_variable
                   : e->kind == WF_IS_VARIABLE || wf_is_entity_variable(e);
}

const wf_working *wf_working_for(wf_workings *all, wf_working_kind kind, wf_expression *source,
                                 const char *name) {
    for (const wf_working *known = all->known; known; known = known->earlier)
        if (known->kind == kind && wf_same_expression(known->source, source)) return known;
    WF_EACH (added, &all->added)
        if ((*added)->kind == kind && wf_same_expression((*added)->source, source)) return *added;
    wf_working *working = WF_NEW(all->arena, wf_working, 1);
    *working =
        (wf_working){.kind = kind, .source = source, .reads_variable = reads_variable(all, source)};
    WF_PUSH_IN(all->arena, &all->added, working);
    bool is_field = kind == WF_HOLDS_READ && source->kind == WF_IS_FIELD;
    int parts = kind == WF_HOLDS_PARTS || is_field ? wf_part_count(source->type.kind) : 0;
    if (is_field && wf_equal(source->name, "position")) parts = 2;
    if (!name) name = read_word(all->arena, source);
    const char *letters = source->type.kind == WF_COLOR ? "rgba" : "xyz";
    for (int i = 0; i == 0 || i < parts; i++) {
        working->names[i] = choose_name(
            all, parts ? wf_arena_format(all->arena, "%.34s_%c", name, letters[i]) : name);
        working->count++;
    }
    return working;
}

// Gives how many more locals that takes.
static int mark_used(const wf_workings *all, const wf_expression *e) {
    int locals = 0;
    WF_EACH (operand, &e->operands) locals += mark_used(all, *operand);
    if (e->kind != WF_IS_LOCAL) return locals;
    WF_EACH (added, &all->added) {
        if ((*added)->is_used || !has_name(*added, e->name, true)) continue;
        (*added)->is_used = true;
        return (*added)->count + mark_used(all, (*added)->source);
    }
    return 0;
}

static void add_listed(wf_text *list, const char *item) {
    wf_text_format(list, "%s%s", list->length ? ", " : "", item);
}

static void add_names(wf_text *list, const wf_working *working) {
    for (int i = 0; i < working->count; i++) add_listed(list, working->names[i]);
}

static const char *reader_entry(wf_writer *w, const wf_expression *read) {
    if (!wf_is_entity_variable(read))
        return wf_lua_string(w->arena, is_alive_test(read) ? "alive" : read->name);
    const char *name = wf_write_expression(w, read->operands.items[1], NULL);
    return wf_arena_format(w->arena, "{ %s, %s }", name,
                           wf_write_expression(w, read->operands.items[2], NULL));
}

// The call of a reader, as it is put together. See api/l_readers.c.
typedef struct reading {
    wf_expressions arguments;
    wf_text tables, results;
} reading;

// The reads of one entity, from the first of them on. It takes them out of the list.
static void add_entity(wf_writer *w, reading *r, const wf_working **reads, int count) {
    wf_expression *entity = reads[0]->source->operands.items[0],
                  *argument = is_found_by_name(entity) ? entity->operands.items[0] : entity;
    int from = 0;
    while (from < r->arguments.count && !wf_same_expression(r->arguments.items[from], argument))
        from++;
    if (from == r->arguments.count) WF_PUSH_IN(w->arena, &r->arguments, argument);
    wf_text table = {0};
    if (from) add_listed(&table, wf_arena_format(w->arena, "from = %d", from + 1));
    if (argument != entity)
        add_listed(&table,
                   wf_arena_format(w->arena, "find = %s",
                                   wf_write_expression(w, entity->operands.items[1], NULL)));
    for (int i = 0; i < count; i++) {
        if (!reads[i] || !wf_same_expression(reads[i]->source->operands.items[0], entity)) continue;
        add_listed(&table, reader_entry(w, reads[i]->source));
        add_names(&r->results, reads[i]);
        reads[i] = NULL;
    }
    add_listed(&r->tables, wf_arena_format(w->arena, "{ %s }", wf_text_finish(&table, w->arena)));
}

static void write_reads(const wf_workings *all, const wf_interval *known) {
    wf_writer *w = all->w;
    const wf_working **reads = WF_NEW(w->arena, const wf_working *, all->added.count);
    int count = 0;
    WF_EACH (added, &all->added)
        if ((*added)->is_used && (*added)->kind == WF_HOLDS_READ) reads[count++] = *added;
    if (!count) return;
    reading r = {0};
    for (int i = 0; i < count; i++)
        if (reads[i]) add_entity(w, &r, reads + i, count - i);
    wf_text arguments = {0};
    WF_EACH (argument, &r.arguments)
        add_listed(&arguments, wf_write_expression(w, *argument, known));
    const char *reader = wf_write_accessor(w, "read_", w->node->type ? w->node->id : "entities",
                                           "reader", wf_text_finish(&r.tables, w->arena));
    wf_write_line(w, "local %s = %s(%s)", wf_text_finish(&r.results, w->arena), reader,
                  wf_text_finish(&arguments, w->arena));
}

static void write_workings(const wf_workings *all, const wf_interval *known) {
    wf_writer *w = all->w;
    write_reads(all, known);
    WF_EACH (added, &all->added) {
        wf_working *working = *added;
        if (!working->is_used) continue;
        working->earlier = w->copy.workings;
        w->copy.workings = working;
        if (working->kind == WF_HOLDS_READ) continue;
        wf_expression *value = working->kind == WF_HOLDS_NUMBER
                                   ? working->source
                                   : wf_expression_helper(w->arena, "parts", wf_type_of(WF_FLOAT),
                                                          working->source, NULL);
        const char *code = wf_write_expression(w, value, known);
        wf_text names = {0};
        add_names(&names, working);
        wf_write_line(w, "local %s = %s", wf_text_finish(&names, w->arena), code);
    }
}

// A game's function may change anything. The first name that is taken from the level beneath
// changes where entities are read.
static bool may_change_reads(const wf_expression *e) {
    if (!e) return false;
    WF_EACH (operand, &e->operands)
        if (may_change_reads(*operand)) return true;
    return wf_is_helper(e, "call_own") || wf_is_helper(e, "find_beneath") ||
           wf_is_helper(e, "var_beneath");
}

static bool disturbs(const wf_node *node) {
    for (int i = 0; i < node->type->settings.count; i++)
        if (may_change_reads(node->settings[i])) return true;
    return may_change_reads(node->target) || may_change_reads(node->path);
}

static int count_terms(const wf_expression *e) {
    int terms = 1;
    WF_EACH (operand, &e->operands) terms += count_terms(*operand);
    return terms;
}

static int room_for_locals(const wf_writer *w) {
    int variables = w->script->variables.entries.count;
    return MOST_LOCALS - OTHER_LOCALS - (variables < MOST_VARIABLES ? variables : MOST_VARIABLES) -
           (w->loop ? 4 * w->indent : 0) - w->workings_in_scope;
}

// Those that stay in scope must leave room for more.
static bool may_stay_in_scope(const wf_writer *w, int locals) {
    return w->workings_in_scope + locals <= MOST_WORKINGS && locals <= room_for_locals(w) / 2;
}

// A `goto` cannot jump past a local.
static bool lies_before_label(const wf_writer *w) {
    return w->indent == w->block_indent &&
           (w->node->unit->loop ? w->node->unit->blocks.count > 1 : w->labels_follow);
}

// Rewrites expressions that are evaluated together, and gives how many locals they then need.
static int rewrite_all(wf_workings *all, wf_expression **expressions, int count, bool are_planar) {
    wf_expression **rewritten = WF_NEW(all->arena, wf_expression *, count);
    int locals = 0, terms = 0;
    for (int i = 0; i < count; i++)
        terms += expressions[i]->height > TALLEST ? MOST_TERMS + 1 : count_terms(expressions[i]);
    if (terms > MOST_TERMS) return 0;
    for (int i = 0; i < count; i++) {
        rewritten[i] = wf_with_workings(all, expressions[i], are_planar);
        locals += mark_used(all, rewritten[i]);
    }
    if (locals > MOST_WORKINGS || locals > room_for_locals(all->w)) return 0;
    for (int i = 0; i < count; i++) expressions[i] = rewritten[i];
    return locals;
}

static bool takes_planar_values(const wf_node *node) {
    if (node->form == WF_FORM_EXPRESSION)
        return !node->keeps_value && node->path && node->path->kind == WF_IS_FIELD &&
               wf_equal(node->path->name, "position");
    const char *direct = node->type->direct;
    return direct && (wf_starts_with(direct, "transform.") || wf_starts_with(direct, "body."));
}

// What the node's statement evaluates before it does anything. Gives how many.
static int find_operands(wf_node *node, int tests, wf_expression ***found) {
    const wf_fields *fields = &node->type->settings;
    *found = node->settings;
    if (node->form == WF_FORM_EXPRESSION) {
        if (!node->keeps_value) *found = node->path ? &node->stored : &node->truth;
        return tests || node->path;
    }
    // A path is walked before the other settings are read.
    bool is_simple = !(fields->count && wf_field_is_path(fields->items));
    return is_simple && (node->form == WF_FORM_CALL || node->form == WF_FORM_LOG) ? fields->count
                                                                                  : 0;
}

// A condition that a node tests again and again has workings of its own, in its function.
static void write_condition(wf_writer *w, wf_expression *condition) {
    wf_workings all = {.w = w, .arena = w->arena};
    wf_expression *truth = condition->operands.items[0];
    if (!rewrite_all(&all, &truth, 1, false)) return;
    if (!w->in_block) wf_write_line(w, "do");
    w->indent += !w->in_block;
    w->in_block = true;
    w->copy = (wf_copy){0};
    condition->held = wf_fresh_name(w, "holds_", w->node->id);
    wf_write_line(w, "local function %s()", condition->held);
    w->indent++;
    write_workings(&all, NULL);
    wf_write_line(w, "return %s", wf_write_expression(w, truth, NULL));
    w->indent--;
    wf_write_line(w, "end");
}

const wf_working *wf_begin_workings(wf_writer *w, wf_node *node, int tests) {
    if (w->trace == WF_DEBUGGABLE || disturbs(node)) return NULL;
    // The other settings of a node that waits are saved with its run.
    if (node->form == WF_FORM_CALL && node->type->waits) {
        for (int i = 0; i < node->type->settings.count; i++)
            if (node->type->settings.items[i].setting == WF_SETTING_CONDITION)
                write_condition(w, node->settings[i]);
        return NULL;
    }
    wf_find_increments(w, node);
    wf_workings all = {w, w->arena, .known = w->copy.workings};
    wf_expression **operands = NULL;
    int count = find_operands(node, tests, &operands),
        locals = rewrite_all(&all, operands, count, takes_planar_values(node));
    if (!locals) return all.known;
    w->in_block = !may_stay_in_scope(w, locals);
    if (w->in_block || lies_before_label(w)) {
        wf_write_line(w, "do");
        w->indent++;
    }
    w->workings_in_scope += w->in_block ? 0 : locals;
    write_workings(&all, node->known);
    return w->in_block ? all.known : w->copy.workings;
}

static const wf_working *without_variables(wf_arena *arena, const wf_working *last) {
    if (!last) return NULL;
    const wf_working *earlier = without_variables(arena, last->earlier);
    if (last->reads_variable) return earlier;
    if (earlier == last->earlier) return last;
    wf_working *kept = WF_NEW(arena, wf_working, 1);
    *kept = *last;
    kept->earlier = earlier;
    return kept;
}

void wf_end_workings(wf_writer *w, const wf_node *node, const wf_working *in_scope) {
    w->indent -= w->in_block;
    if (w->in_block) wf_write_line(w, "end");
    w->in_block = false;
    bool only_computes =
        node->form == WF_FORM_EXPRESSION || node->form == WF_FORM_NULL || node->form == WF_FORM_LOG;
    w->copy.workings = !only_computes || (node->path && !node->store) ? NULL
                       : node->path ? without_variables(w->arena, in_scope)
                                    : in_scope;
}

const char *wf_write_formula_value(wf_writer *w, wf_expression *formula) {
    wf_workings all = {.w = w, .arena = w->arena};
    if (w->trace != WF_DEBUGGABLE && !may_change_reads(formula) &&
        rewrite_all(&all, &formula, 1, false))
        write_workings(&all, NULL);
    return wf_write_expression(w, formula, NULL);
}
