// The transitions between a script's states: each `go_to_state`, from each state whose runs reach
// it.
#include <string.h>

#include "graph/script.h"
#include "model/json.h"
#include "tools/diagram/diagram.h"

static const char *setting_of(const wf_node *node, const char *name) {
    const char *text = wf_json_text(wf_json_member(node->json, "settings"), name);
    return text && *text ? text : NULL;
}

// NULL if the node changes another entity's state, or works the name out in play.
static const char *destination_of(const wf_node *node) {
    const char *target = wf_json_text(node->json, "target");
    bool is_own = !target || wf_equal(target, "self");
    return is_own && wf_equal(node->type_name, "go_to_state") ? setting_of(node, "name") : NULL;
}

static void add(wf_diagram *diagram, const char *from, const char *to, int box, wf_arena *arena) {
    wf_state_change *found = NULL;
    WF_EACH (each, &diagram->transitions)
        if (wf_equal(each->from, from) && wf_equal(each->to, to)) found = each;
    if (!found) {
        WF_PUSH_IN(arena, &diagram->transitions,
                   (wf_state_change){
                       wf_arena_copy_or_null(arena, from), wf_arena_copy(arena, to),
                       .title = wf_arena_format(arena, "%s -> %s", from ? from : "any", to)});
        found = &diagram->transitions.items[diagram->transitions.count - 1];
    }
    WF_EACH (known, &found->boxes)
        if (*known == box) return;
    WF_PUSH_IN(arena, &found->boxes, box);
}

// Of a state's own fibers, it follows either those of its exit or the others.
static void follow(wf_diagram *diagram, const wf_script *script, int start, bool by_exit,
                   const char *state, wf_arena *arena) {
    bool *seen = wf_allocate(sizeof *seen * (size_t)diagram->boxes.count);
    bool is_state = wf_equal(script->nodes.items[start]->type_name, "state");
    wf_integers due = {0};
    WF_PUSH(&due, start);
    for (int i = 0; i < due.count; i++) {
        const wf_node *node = script->nodes.items[due.items[i]];
        const char *to = destination_of(node);
        if (to) add(diagram, state, to, due.items[i], arena);
        if (to && state) continue; // That ends the run.
        WF_EACH (fiber, &node->out) {
            int next = wf_box_number(script, (*fiber)->to);
            if (seen[next] || (is_state && !i && ((*fiber)->output != NULL) != by_exit)) continue;
            seen[next] = true;
            WF_PUSH(&due, next);
        }
    }
    WF_FREE(&due);
    wf_free(seen);
}

static int compare(const void *left, const void *right) {
    return strcmp(((const wf_state_change *)left)->title, ((const wf_state_change *)right)->title);
}

void wf_find_transitions(wf_diagram *diagram, const wf_script *script, wf_arena *arena) {
    bool has_states = false;
    WF_EACH (node, &script->nodes) has_states |= wf_equal((*node)->type_name, "state");
    for (int i = 0; i < diagram->boxes.count && has_states; i++) {
        if (diagram->boxes.items[i].kind != WF_BOX_ROOT) continue;
        const wf_node *node = script->nodes.items[i];
        bool is_state = wf_equal(node->type_name, "state"),
             is_event = wf_equal(node->type_name, "event");
        const char *state = is_state   ? setting_of(node, "name")
                            : is_event ? setting_of(node, "state")
                                       : NULL;
        follow(diagram, script, i, false, state, arena);
        if (is_state) follow(diagram, script, i, true, NULL, arena);
    }
    if (diagram->transitions.count)
        qsort(diagram->transitions.items, (size_t)diagram->transitions.count,
              sizeof *diagram->transitions.items, compare);
}
