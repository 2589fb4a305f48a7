// Which variables a `wait_until` reads, if its condition depends on nothing else. The driver then
// looks at it again only when one of them has changed.
#include "graph/writer.h"

// What is worked out from an entity, such as its truth or its text, may change with the world.
static bool may_hold_entity(wf_type type) {
    return wf_type_contains(type, WF_ENTITY) || wf_type_contains(type, WF_ANY) ||
           type.kind == WF_PLACE;
}

static bool is_among(const wf_expression *e, const char *const *names) {
    return e->kind == WF_IS_HELPER && wf_choice_index(names, e->name) >= 0;
}

static bool follows_from_operands(const wf_expression *e) {
    static const char *const pure[] = {"fmod",
                                       "limit",
                                       "collection.concatenate",
                                       "collection.contains",
                                       "collection.equal",
                                       "collection.index_of",
                                       "collection.join",
                                       "collection.keys",
                                       "collection.slice",
                                       "collection.split",
                                       "collection.sum",
                                       "text.format",
                                       "text.lower",
                                       "text.upper",
                                       NULL};
    switch (e->kind) {
    case WF_IS_LITERAL:
    case WF_IS_VARIABLE:
    case WF_IS_NEGATE:
    case WF_IS_NOT:
    case WF_IS_BINARY:
    case WF_IS_AND:
    case WF_IS_OR:
    case WF_IS_CHOICE:
    case WF_IS_INDEX:
    case WF_IS_COLLECTION:
    case WF_IS_PART: return true;
    case WF_IS_LOCAL: return wf_equal(e->name, "self");
    case WF_IS_HELPER:
    case WF_IS_CONVERT:
        WF_EACH (operand, &e->operands)
            if (may_hold_entity((*operand)->type)) return false;
        return !may_hold_entity(e->type) &&
               (e->kind == WF_IS_CONVERT || is_among(e, pure) || wf_find_pure_function(e->name));
    default: return false;
    }
}

// The copy that a pass has, as wf_write_variable finds it in the node's function.
static bool find_in_pass(const wf_node *node, const wf_variable *variable, wf_plan_read *read) {
    bool visible = false;
    int passes_out = 0;
    for (const wf_node *pass = node->unit->blocks.items[0]->pass; pass; pass = pass->pass) {
        visible |= pass == node->pass;
        if (visible && pass->copies_store && pass->store == variable) {
            read->passes_out = passes_out;
            return true;
        }
        passes_out += pass->copies_store;
    }
    return false;
}

static void add_read(const wf_writer *w, const wf_node *node, const wf_variable *variable,
                     wf_plan_node *planned, wf_arena *arena) {
    // Nothing can change a local while its function waits.
    if (variable->scope == WF_SCOPE_SCRIPT && w->locals[variable->index]) return;
    wf_plan_read read = {wf_variable_tables[variable->scope], variable->name, 0};
    if (find_in_pass(node, variable, &read)) read.table = "pass";
    WF_EACH (known, &planned->reads)
        if (wf_equal(known->name, read.name) && wf_equal(known->table, read.table)) return;
    read.name = wf_arena_copy(arena, read.name);
    WF_PUSH_IN(arena, &planned->reads, read);
}

static bool add_reads(const wf_writer *w, const wf_node *node, const wf_expression *e,
                      wf_plan_node *planned, wf_arena *arena) {
    if (e->kind == WF_IS_VARIABLE) add_read(w, node, e->variable, planned, arena);
    WF_EACH (operand, &e->operands)
        if (!add_reads(w, node, *operand, planned, arena)) return false;
    return follows_from_operands(e);
}

void wf_plan_conditions(const wf_writer *w, wf_plan *plan, wf_arena *arena) {
    WF_EACH (node, &w->script->live) {
        if (!wf_is_built_in(*node, "wait_until")) continue;
        const wf_expression *condition = (*node)->settings[0];
        wf_plan_node *planned = &plan->nodes.items[(*node)->order];
        planned->reads_only_variables =
            condition->kind == WF_IS_CONDITION &&
            add_reads(w, *node, condition->operands.items[0], planned, arena);
    }
}
