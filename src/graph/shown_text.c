// Marking the tags that an expression writes into a text for players. See model/text_tags.h.
//
// Only what is surely the game's own is marked: a string that is written out, a table's cell and a
// translation. Whatever comes from a variable, a field or an event may have been typed.
#include "graph/script.h"
#include "model/text_tags.h"

bool wf_shows_operand(const wf_expression *e, int index) {
    if (e->kind == WF_IS_CHOICE) return index > 0;
    if (e->kind == WF_IS_BINARY) return e->op == WF_ADD && e->type.kind == WF_STRING;
    if (wf_is_helper(e, "calculate"))
        return index != 1 && wf_equal(e->operands.items[1]->value.string, "+");
    return e->kind == WF_IS_CONVERT || (e->kind == WF_IS_COLLECTION && e->type.kind == WF_LIST) ||
           wf_is_helper(e, "text.format") || wf_is_helper(e, "text.join") ||
           wf_is_helper(e, "collection.concatenate") || wf_is_helper(e, "collection.export") ||
           wf_is_helper(e, "limit") || wf_is_helper(e, "markup") || wf_is_helper(e, "tr") ||
           wf_is_helper(e, "tr_n");
}

// An item of a map or a list that a script holds may be anything, but a table never changes.
static bool is_cell(const wf_expression *e) {
    while (e->kind == WF_IS_INDEX || e->kind == WF_IS_PART) e = e->operands.items[0];
    return e->kind == WF_IS_VARIABLE && e->variable->scope == WF_SCOPE_DATA;
}

static void mark(wf_arena *arena, wf_expression *e) {
    for (int i = 0; i < e->operands.count; i++)
        if (wf_shows_operand(e, i)) mark(arena, e->operands.items[i]);
    if (wf_is_helper(e, "tr")) e->name = "tr_marked";
    if (wf_is_helper(e, "tr_n")) e->name = "tr_n_marked";
    if (e->kind == WF_IS_LITERAL && e->value.kind == WF_STRING && wf_has_tags(e->value.string)) {
        char *marked = wf_arena_copy(arena, e->value.string);
        wf_mark_tags(marked);
        e->value.string = marked;
    } else if (e->type.kind == WF_STRING && is_cell(e)) {
        wf_expression *cell = WF_NEW(arena, wf_expression, 1);
        *cell = *e;
        *e = *wf_expression_helper(arena, "markup", cell->type, cell, NULL);
        e->key = cell->key;
    }
}

static void search(wf_arena *arena, wf_expression *e) {
    if (e && e->is_shown)
        mark(arena, e);
    else if (e && e->kind == WF_IS_TABLE)
        WF_EACH (operand, &e->operands) search(arena, *operand);
}

void wf_mark_shown_text(wf_script *script) {
    if (script->formula_is_shown) search(script->arena, script->entries.items[0].filter);
    WF_EACH (node, &script->nodes)
        for (int i = 0; (*node)->settings && i < (*node)->type->settings.count; i++)
            search(script->arena, (*node)->settings[i]);
}
