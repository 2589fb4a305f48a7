// Knowing a blueprint or a script again, when its level is compiled anew for a reload.
#include "engine/stage.h"

void wf_give_key(wf_builder *builder, wf_linked_blueprint *linked) {
    wf_arena *scratch = builder->scratch;
    const wf_blueprint *blueprint = linked->blueprint;
    const char *description =
        wf_arena_format(scratch, "%s\n%s\n%s", builder->home ? builder->home : "",
                        blueprint->source.document->path, blueprint->about);
    int *count = wf_map_get(&builder->namesakes, description);
    if (!count) count = WF_NEW(scratch, int, 1);
    wf_map_set(&builder->namesakes, description, count);
    linked->key =
        wf_intern(&builder->sim->names, wf_arena_format(scratch, "%s\n%d", description, ++*count));
    wf_map_set(&builder->stage->blueprints, linked->key, linked);
}

// All that decides what a script does. Where its nodes stand, in the file or on the canvas, does
// not count. A node that has been declared again has another address.
static const char *fingerprint(const wf_builder *builder, const wf_plan *plan, const wf_text *lua) {
    wf_text text = {0};
    wf_text_format(&text, "%s%d", lua->bytes, builder->linked->shared_scripts->shared);
    WF_EACH (start, &plan->starts) {
        wf_text_format(&text, "\n%d %d %d %s", start->node, (int)start->retrigger,
                       (int)start->target_kind, start->target ? start->target : "");
        if (start->state) wf_text_format(&text, "\n %d in %s", (int)start->kind, start->state);
        WF_EACH (event, &start->events) wf_text_format(&text, "\n on %s", *event);
    }
    WF_EACH (node, &plan->nodes)
        wf_text_format(&text, "\n%s %p", node->id, (const void *)node->type);
    WF_EACH (fiber, &plan->fibers) wf_text_format(&text, "\n%d>%d", fiber->from, fiber->to);
    WF_EACH (variable, &plan->variables)
        wf_text_format(&text, "\n%s", wf_type_phrase(variable->type).text);
    return wf_text_finish(&text, &builder->stage->arena);
}

wf_compiled *wf_note_compiled(wf_builder *builder, const wf_plan *plan, const wf_text *lua) {
    wf_stage *stage = builder->stage;
    const char *key = wf_arena_format(&stage->arena, "%s\n%s", builder->linked->key, plan->about);
    while (wf_map_get(&stage->compiled, key)) key = wf_arena_format(&stage->arena, "%s\n", key);
    wf_compiled *compiled = WF_NEW(&stage->arena, wf_compiled, 1);
    *compiled = (wf_compiled){.plan = plan, .fingerprint = fingerprint(builder, plan, lua)};
    wf_map_set(&stage->compiled, key, compiled);
    const wf_stage *previous = builder->desc.previous;
    const wf_compiled *old = previous ? wf_map_get(&previous->compiled, key) : NULL;
    if (old && wf_equal(old->fingerprint, compiled->fingerprint)) compiled->program = old->program;
    return compiled;
}
