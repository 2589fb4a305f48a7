// The body of one function: its blocks, and the fibers between its nodes.
#include "graph/writer.h"

enum { MOST_FLAG_LOCALS = 30, MOST_ADJACENT_LABELS = 50 };

typedef struct flow {
    wf_writer *w;
    const wf_unit *unit;
    const wf_node *next; // The block that follows the one being written. NULL: the function's end.
    const char *end;     // In a loop's body, the label at the end of a pass.
} flow;

static void write_tree(const flow *f, const wf_node *node);

static bool under_flags(const flow *f) { return f->unit->shape == WF_SHAPE_FLAGS; }

const char *wf_label_of(wf_writer *w, wf_node *node) {
    if (!node->label) node->label = wf_fresh_name(w, "", node->id);
    return node->label;
}

// NULL if the fiber is always followed.
static const char *condition_of(wf_writer *w, const wf_fiber *fiber, wf_result result) {
    switch (fiber->condition) {
    case WF_WHEN_TRUE: return result.is_true;
    case WF_WHEN_FALSE: return result.is_false;
    case WF_ON_CASE:
        return wf_arena_format(w->arena, "ok == %s", wf_lua_string(w->arena, fiber->output));
    case WF_ON_START:
        return wf_has_several_starts(w->script)
                   ? wf_arena_format(w->arena, "start == %d", fiber->start)
                   : NULL;
    default: return NULL;
    }
}

static bool leaves_strand(const wf_fiber *fiber) {
    return fiber->from->unit->shape == WF_SHAPE_STRAND && fiber->to->function;
}

static void write_trace(wf_writer *w, const wf_fiber *fiber) {
    if (fiber->traced) wf_write_report(w, "followed", fiber->traced - 1);
}

static const char *name_fiber(wf_writer *w, const wf_fiber *fiber) {
    const char *name = wf_fresh_name(w, "",
                                     wf_arena_format(w->arena, "%.18s_to_%s",
                                                     fiber->from->type ? fiber->from->id : "start",
                                                     fiber->to->id));
    WF_PUSH_IN(w->arena, &w->fibers, wf_arena_format(w->arena, "%s = %d", name, fiber->index));
    return name;
}

// Follows a fiber and carries on: a side input, a flag, or a word to the driver.
static void write_signal(wf_writer *w, const wf_fiber *fiber, const char *condition) {
    if (fiber->traced && condition) {
        wf_write_line(w, "if %s then", condition);
        w->indent++;
        write_signal(w, fiber, NULL);
        w->indent--;
        wf_write_line(w, "end");
        return;
    }
    write_trace(w, fiber);
    const char *statement = NULL;
    if (fiber->input) {
        const char *context = wf_lua_index(w->arena, wf_use_table(w, "at"), fiber->to->id);
        statement = wf_arena_format(w->arena, "%s(%s, %s)", wf_use_helper(w, "side_input"), context,
                                    wf_lua_string(w->arena, fiber->input));
    } else if (leaves_strand(fiber)) {
        statement = wf_arena_format(w->arena, "%s(fiber.%s)", wf_use_helper(w, "reach"),
                                    name_fiber(w, fiber));
    } else if (!fiber->to->certain) {
        statement = wf_arena_format(w->arena, "%s = true", fiber->to->label);
    }
    if (statement && condition)
        wf_write_line(w, "if %s then %s end", condition, statement);
    else if (statement)
        wf_write_line(w, "%s", statement);
}

static void write_signals(wf_writer *w, const wf_fibers *fibers, wf_result result) {
    WF_EACH (fiber, fibers)
        if ((*fiber)->condition != WF_ON_OUTPUT)
            write_signal(w, *fiber, condition_of(w, *fiber, result));
}

void wf_write_output(wf_writer *w, const wf_node *node, const char *name) {
    const wf_fibers *lists[] = {&node->side_out, &node->out};
    for (int i = 0; i < 2; i++)
        WF_EACH (fiber, lists[i])
            if (wf_equal((*fiber)->output, name)) write_signal(w, *fiber, NULL);
}

static bool falls_off_the_end(const flow *f) { return under_flags(f) || !f->next; }

static void write_end(const flow *f) {
    if (falls_off_the_end(f)) return;
    if (f->unit->loop) {
        wf_write_line(f->w, "goto %s", f->end);
        return;
    }
    if (f->unit->spends_loop_budget)
        wf_write_line(f->w, "%s(loop_budget)", wf_use_helper(f->w, "return_loop_budget"));
    wf_write_line(f->w, f->w->indent > 1 ? "return" : "do return end");
    f->w->has_jumped = true;
}

// To the driver, a run that pauses anywhere inside an inline loop is at that loop.
void wf_write_spending(wf_writer *w, const wf_node *node, const char *passes) {
    // In this order, Lua joins the test and a `goto` after it into one jump.
    wf_write_line(w, "loop_budget = loop_budget - %s", passes ? passes : "1");
    wf_write_line(w, "if loop_budget < 0 then loop_budget = %s(%d%s) - 1 end",
                  wf_use_helper(w, "take_loop_budget"), (w->loop ? w->loop : node)->order,
                  passes    ? ", true"
                  : w->loop ? wf_arena_format(w->arena, ", %d", node->order)
                            : "");
}

static void write_jump(const flow *f, const wf_fiber *fiber) {
    wf_writer *w = f->w;
    if (under_flags(f) || leaves_strand(fiber)) {
        write_signal(w, fiber, NULL);
        write_end(f);
        return;
    }
    write_trace(w, fiber);
    if (fiber->looping && wf_spends_loop_budget(fiber)) wf_write_spending(w, fiber->to, NULL);
    if (fiber->to == f->next) return;
    wf_write_line(w, "goto %s", wf_label_of(w, fiber->to));
    w->has_jumped = true;
}

static void write_arm(const flow *f, const wf_fiber *fiber) {
    wf_copy copy = f->w->copy;
    int workings = f->w->workings_in_scope;
    f->w->indent++;
    if (fiber->to->begins_block) {
        write_jump(f, fiber);
    } else {
        write_trace(f->w, fiber);
        write_tree(f, fiber->to);
    }
    f->w->indent--;
    f->w->node = fiber->from;
    f->w->copy = copy;
    f->w->workings_in_scope = workings;
}

// Fibers of which at most one is live.
static void write_choice(const flow *f, const wf_node *node, wf_result result) {
    wf_writer *w = f->w;
    const wf_fiber *when[WF_ON_START + 1] = {0};
    WF_EACH (fiber, &node->out) when[(*fiber)->condition] = *fiber;
    const wf_fiber *otherwise = when[WF_WHEN_TRUE] ? when[WF_WHEN_FALSE] : NULL;
    const char *keyword = "if";
    bool all_jump = true;
    WF_EACH (fiber, &node->out) {
        if (*fiber == otherwise) continue;
        wf_write_line(w, "%s %s then", keyword, condition_of(w, *fiber, result));
        write_arm(f, *fiber);
        all_jump &= w->has_jumped;
        keyword = "elseif";
    }
    if (otherwise || !falls_off_the_end(f)) wf_write_line(w, "else");
    if (otherwise) write_arm(f, otherwise);
    w->indent++;
    if (!otherwise) write_end(f);
    w->indent--;
    all_jump &= w->has_jumped && (otherwise || !falls_off_the_end(f));
    wf_write_line(w, "end");
    w->has_jumped = all_jump;
}

static int count_tests(const wf_fibers *fibers) {
    int tests = 0;
    WF_EACH (fiber, fibers)
        tests += (*fiber)->condition != WF_ALWAYS && (*fiber)->condition != WF_ON_OUTPUT;
    return tests;
}

// A fiber to a node that runs in any case needs no code, but its condition may draw a number.
static bool skips_a_test(const wf_node *node) {
    WF_EACH (fiber, &node->out)
        if ((*fiber)->condition != WF_ALWAYS && !leaves_strand(*fiber) && (*fiber)->to->certain)
            return true;
    return false;
}

// A result is tested in place only when nothing can run between the node and its one test.
static int tests_of(const wf_node *node) {
    int tests = count_tests(&node->out), side_tests = count_tests(&node->side_out);
    if (tests + side_tests && node->side_out.count) return 2;
    if (node->forks && node->form == WF_FORM_EXPRESSION && node->truth->impure &&
        skips_a_test(node))
        return 2;
    return node->forks ? tests : tests > 0;
}

static void write_tree(const flow *f, const wf_node *node) {
    for (;;) {
        wf_result result = wf_write_node(f->w, node, tests_of(node));
        write_signals(f->w, &node->side_out, result);
        if (node->side_out.count) f->w->copy = (wf_copy){0};
        if (node->forks || !node->out.count) {
            write_signals(f->w, &node->out, result);
            write_end(f);
            return;
        }
        const wf_fiber *only = node->out.items[0];
        if (condition_of(f->w, only, result)) {
            write_choice(f, node, result);
            return;
        }
        if (only->to->begins_block) {
            write_jump(f, only);
            return;
        }
        write_trace(f->w, only);
        node = only->to;
    }
}

static void declare_flags(wf_writer *w, const wf_unit *unit) {
    int count = 0;
    WF_EACH (each, &unit->blocks) {
        wf_node *block = *each;
        if (block->certain) continue;
        if (count == MOST_FLAG_LOCALS) wf_write_line(w, "local flag = {}");
        if (count++ >= MOST_FLAG_LOCALS) {
            block->label = wf_arena_format(w->arena, "flag[%d]", count - MOST_FLAG_LOCALS);
        } else {
            block->label = wf_fresh_name(w, "reached_", block->id);
            wf_write_line(w, "local %s = false", block->label);
        }
    }
}

static void write_flagged(const flow *f, const wf_node *block) {
    if (!block->certain) wf_write_line(f->w, "if %s then", block->label);
    f->w->indent += !block->certain;
    write_tree(f, block);
    f->w->indent -= !block->certain;
    if (!block->certain) wf_write_line(f->w, "end");
}

static void write_labelled(const flow *f, wf_node *block) {
    bool looped_to = f->unit->shape == WF_SHAPE_GOTO && block->in.count > block->forward_count;
    if (block->label || looped_to) {
        wf_write_line(f->w, "::%s::", wf_label_of(f->w, block));
        // Lua's parser recurses over labels that have no statement between them.
        if (++f->w->labels_written % MOST_ADJACENT_LABELS == 0) wf_write_line(f->w, "do end");
    }
    write_tree(f, block);
}

static void write_blocks(flow f) {
    wf_writer *w = f.w;
    const wf_nodes *blocks = &f.unit->blocks;
    int outer_indent = w->block_indent;
    w->block_indent = w->indent;
    for (int i = 0; i < blocks->count; i++) {
        int workings = w->workings_in_scope;
        bool is_last = i + 1 == blocks->count;
        f.next = is_last ? NULL : blocks->items[i + 1];
        w->labels_follow = !is_last && !under_flags(&f);
        w->copy = (wf_copy){0};
        if (under_flags(&f))
            write_flagged(&f, blocks->items[i]);
        else
            write_labelled(&f, blocks->items[i]);
        if (w->indent == w->block_indent) continue;
        w->indent--; // Workings have begun a `do`.
        wf_write_line(w, "end");
        w->workings_in_scope = workings;
    }
    w->block_indent = outer_indent;
}

void wf_write_body(wf_writer *w, const wf_node *loop) {
    const wf_node *outer = w->loop;
    bool labels_follow = w->labels_follow;
    flow f = {w, .unit = loop->body->to->unit};
    if (f.unit->blocks.count > 1) f.end = wf_fresh_name(w, "next_", loop->id);
    if (!outer) w->loop = loop;
    write_trace(w, loop->body);
    write_blocks(f);
    w->node = loop;
    if (f.end) wf_write_line(w, "::%s::", f.end);
    w->loop = outer;
    w->labels_follow = labels_follow;
    w->copy = (wf_copy){0};
}

void wf_write_unit(wf_writer *w, const wf_unit *unit) {
    flow f = {w, .unit = unit};
    if (unit->spends_loop_budget) wf_write_line(w, "local loop_budget = 0");
    wf_write_entries(w, unit);
    if (under_flags(&f)) declare_flags(w, unit);
    write_blocks(f);
    if (unit->spends_loop_budget && !w->has_jumped)
        wf_write_line(w, "%s(loop_budget)", wf_use_helper(w, "return_loop_budget"));
}
