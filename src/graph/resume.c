// Letting a run go on in another coroutine than the one it began in: after a save is loaded, in
// another level, or in a script that has been edited.
//
// Any script can be saved, since its variables and the settings of a waiting node are in locals
// that the plan names. To go on, a function needs an *entry*: a label at the node, and a jump to it
// when the function is given `resumed`. Only the nodes at which a run is known to stand get one.
//
// A long `wait` goes on in another coroutine too, so that it holds none meanwhile. Its function
// returns, and is later given that node as `woken`, and the values of its locals as `kept`.
#include <math.h>

#include "graph/writer.h"

void wf_mark_named_entries(wf_script *script, const wf_map *resumed) {
    WF_EACH (node, &script->live)
        (*node)->is_entry =
            resumed && (*node)->type && (*node)->form != WF_FORM_STATE_EXIT &&
            wf_map_get(resumed, wf_entry_name(script->arena, script->label, (*node)->id));
}

void wf_mark_every_entry(wf_script *script) {
    // A closed branch has the numbers that follow its head's.
    int end_of_loop = 0;
    WF_EACH (each, &script->live) {
        wf_node *node = *each;
        const wf_node *above = node->dominator;
        if (above && above->body && above->body->to == node && node->order >= end_of_loop)
            end_of_loop = node->order + node->tree_last - node->tree_first + 1;
        node->is_entry |= node->order >= end_of_loop &&
                          (wf_may_suspend(node) || node->in.count > node->forward_count);
    }
}

bool wf_has_entries(const wf_script *script) {
    WF_EACH (node, &script->live)
        if ((*node)->is_entry) return true;
    return false;
}

bool wf_may_wait_long(const wf_node *node) {
    if (node->form != WF_FORM_WAIT) return false;
    if (node->settings[0]->kind != WF_IS_LITERAL) return true;
    double seconds = wf_value_number(node->settings[0]->value);
    return isfinite(seconds) && wf_seconds_to_ticks(seconds) >= WF_LONG_WAIT;
}

static bool is_fixed(const wf_expression *e) {
    if (e->kind == WF_IS_CONDITION || e->kind == WF_IS_LOCAL) return true;
    WF_EACH (operand, &e->operands)
        if (!is_fixed(*operand)) return false;
    return e->kind == WF_IS_LITERAL || e->kind == WF_IS_TABLE || e->kind == WF_IS_COLLECTION;
}

wf_expression *wf_kept_setting(const wf_node *node, int index) {
    const wf_node_type *type = node->type;
    bool goes_on =
        type->on_load == WF_RESUMES || (type->on_load == WF_NEEDS_NOTHING && !type->instant);
    if (!type->waits || !(goes_on || type->graph)) return NULL;
    wf_expression *setting = node->settings[index];
    // The node may change its own copy of a collection.
    if (wf_is_helper(setting, "collection.export")) setting = setting->operands.items[0];
    return is_fixed(setting) ? NULL : setting;
}

bool wf_write_kept_settings(wf_writer *w, wf_node *node) {
    bool any = false;
    for (int i = 0; i < node->type->settings.count; i++) {
        wf_expression *setting = wf_kept_setting(node, i);
        if (!setting) continue;
        if (!any) {
            node->locals = WF_NEW(w->arena, const char *, node->type->settings.count);
            wf_write_line(w, "do");
            w->indent++;
        }
        any = true;
        const char *name = node->type->settings.items[i].name,
                   *local = node->locals[i] = wf_fresh_name(w, "", name),
                   *value = wf_write_expression(w, setting, node->known);
        if (!node->is_entry) {
            wf_write_line(w, "local %s = %s", local, value);
            continue;
        }
        wf_write_line(w, "local %s = resumed and %s", local,
                      wf_lua_index(w->arena, "resumed.settings", name));
        wf_write_line(w, "if %s then %s = %s[1] else %s = %s end", local, local, local, local,
                      value);
    }
    return any;
}

const char *wf_entry_parameters(const wf_writer *w, const wf_unit *unit) {
    return wf_arena_format(w->arena, "%s%s%s", unit->has_entries ? ", resumed" : "",
                           unit->sleep_count ? ", woken" : "",
                           unit->sleep_count && w->local_count ? ", kept" : "");
}

const char *wf_going_on(const wf_unit *unit) {
    if (!unit->sleep_count) return unit->has_entries ? "resumed" : NULL;
    return unit->has_entries ? "(resumed or woken)" : "woken";
}

static void write_wakings(wf_writer *w, const wf_unit *unit) {
    wf_write_line(w, "if woken then");
    w->indent++;
    int kept = 0, left = unit->sleep_count;
    WF_EACH (entry, &w->script->variables.entries) {
        const wf_variable *variable = entry->value;
        if (variable->scope == WF_SCOPE_SCRIPT && w->locals[variable->index])
            wf_write_line(w, "%s = kept[%d]", w->locals[variable->index], ++kept);
    }
    WF_EACH (each, &unit->blocks) {
        wf_node *block = *each;
        if (!block->sleeps) continue;
        block->waking_label = wf_fresh_name(w, "after_", block->id);
        if (--left)
            wf_write_line(w, "if woken == %d then goto %s end", block->order, block->waking_label);
        else
            wf_write_line(w, "goto %s", block->waking_label);
    }
    w->indent--;
    wf_write_line(w, "end");
}

void wf_write_entries(wf_writer *w, const wf_unit *unit) {
    if (unit->sleep_count) write_wakings(w, unit);
    if (!unit->has_entries) return;
    wf_write_line(w, "if resumed then");
    w->indent++;
    WF_EACH (entry, &w->script->variables.entries) {
        const wf_variable *variable = entry->value;
        if (variable->scope == WF_SCOPE_SCRIPT && w->locals[variable->index])
            wf_write_line(w, "%s = %s", w->locals[variable->index],
                          wf_lua_index(w->arena, "resumed.variables", variable->name));
    }
    wf_write_line(w, "local entry = resumed.node");
    wf_write_line(w, "if not resumed.settings then resumed = nil end");
    WF_EACH (block, &unit->blocks)
        if ((*block)->is_entry)
            wf_write_line(w, "if entry == %d then goto %s end", (*block)->order,
                          wf_label_of(w, *block));
    w->indent--;
    wf_write_line(w, "end");
}

void wf_plan_locals(const wf_writer *w, wf_plan *plan, wf_arena *arena) {
    const wf_script *script = w->script;
    plan->local_count = w->local_count;
    WF_EACH (entry, &script->variables.entries) {
        const wf_variable *variable = entry->value;
        if (variable->scope != WF_SCOPE_SCRIPT) continue;
        WF_PUSH_IN(arena, &plan->variables,
                   (wf_variable){wf_arena_copy(arena, variable->name),
                                 wf_type_copy(arena, variable->type),
                                 .initial = wf_value_copy(arena, variable->initial)});
        WF_PUSH_IN(arena, &plan->locals, wf_arena_copy_or_null(arena, w->locals[variable->index]));
    }
    WF_EACH (each, &script->live) {
        const wf_node *node = *each;
        wf_plan_node *planned = &plan->nodes.items[node->order];
        for (int i = 0; node->type && i < node->type->settings.count; i++) {
            const wf_expression *setting = wf_kept_setting(node, i);
            if (!setting || !node->locals) continue;
            wf_type type = setting->kind == WF_IS_TABLE ? wf_type_of(WF_NONE) : setting->type;
            WF_PUSH_IN(arena, &planned->settings,
                       (wf_kept_local){node->type->settings.items[i].name,
                                       wf_arena_copy(arena, node->locals[i]),
                                       wf_type_copy(arena, type)});
        }
    }
}
