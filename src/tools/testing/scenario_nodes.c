// Which nodes have run in a scenario, and on which entities.
#include <string.h>

#include "tools/diagram/pictures.h"
#include "tools/testing/scenario.h"

typedef struct runs {
    const char *id, *script, *file, *owner;
    const char *entity; // Empty if it has no name, as is `script`.
    int64_t count;
} runs;

// The last two may be NULL, for any.
typedef struct query {
    const char *id, *script, *entity;
} query;

static int64_t *runs_counter(wf_trial *trial, const wf_step *step) {
    const wf_plan *plan = step->plan;
    const char *entity = wf_entity_name(wf_engine_simulation(trial->engine)->world, step->entity);
    runs these = {step->node->id,       plan->name ? plan->name : "",
                  plan->file,           plan->owner ? plan->owner : "",
                  entity ? entity : "", 0};
    const char *parts[] = {step->node->key, plan->about, these.owner, these.entity};
    wf_text_clear(&trial->key);
    for (int i = 0; i < WF_COUNT(parts); i++) wf_text_add(&trial->key, parts[i]);
    runs *known = wf_map_get(&trial->runs, trial->key.bytes);
    if (!known) {
        wf_arena *arena = &trial->arena;
        known = WF_NEW(arena, runs, 1);
        *known = (runs){wf_arena_copy(arena, these.id),     wf_arena_copy(arena, these.script),
                        wf_arena_copy(arena, these.file),   wf_arena_copy(arena, these.owner),
                        wf_arena_copy(arena, these.entity), 0};
        wf_map_set(&trial->runs, wf_arena_copy(arena, trial->key.bytes), known);
    }
    return &known->count;
}

void wf_trial_observe(void *user, const wf_step *step) {
    wf_trial *trial = user;
    const void *item = step->node ? (const void *)step->node : step->fiber;
    wf_recent_step *recent = &trial->recent[(uintptr_t)item / 8 % WF_COUNT(trial->recent)];
    int64_t tick = wf_engine_ticks(trial->engine);
    if (recent->item != item || recent->tick != tick || !wf_same(recent->entity, step->entity))
        *recent = (wf_recent_step){
            item, step->entity, tick,
            wf_tally_add(&trial->tally, step->node ? step->node->key : step->fiber->key, 0),
            step->node ? runs_counter(trial, step) : NULL};
    ++*recent->total;
    if (recent->runs) ++*recent->runs;
    if (step->node && step->state && wf_equal(step->node->type->name, "go_to_state"))
        wf_tally_add_in_state(&trial->tally, step->node->key, step->state);
    if (trial->desc.profile) wf_profile_step(trial->desc.profile, step);
}

// Whether an owner, such as `template "coin"`, has this name.
static bool is_named(const char *owner, const char *name) {
    const char *quote = owner ? strchr(owner, '"') : NULL;
    size_t length = strlen(name);
    return quote && strncmp(quote + 1, name, length) == 0 && quote[length + 1] == '"';
}

static bool is_script(const query *q, const char *name, const char *file) {
    return !q->script || wf_equal(q->script, name) || wf_equal(q->script, file);
}

static bool is_entity(const query *q, const runs *these) {
    return !q->entity || wf_equal(q->entity, these->entity) || is_named(these->owner, q->entity);
}

// An engine of its own reads them, so that the one in play is not disturbed.
static void read_scripts(void *user) {
    wf_trial *trial = user;
    wf_project project = {.root = trial->desc.project->root};
    wf_engine *engine = wf_project_engine(&project, (wf_engine_desc){0});
    wf_strings files = wf_project_levels(&project, wf_engine_game(engine));
    if (trial->level && wf_strings_find(&files, trial->level) < 0)
        WF_PUSH_IN(&project.arena, &files, trial->level);
    trial->scripts = wf_engine_diagrams(
        engine, &(wf_picture_desc){files, true, .skips_layout = true}, &trial->arena);
    wf_engine_free(engine);
    wf_project_close(&project);
}

static bool knows_entity(const wf_trial *trial, const query *q) {
    if (!q->entity) return true;
    WF_EACH (script, &trial->scripts)
        if (is_named(script->owner, q->entity)) return true;
    WF_EACH (entry, &trial->runs.entries)
        if (is_entity(q, entry->value)) return true;
    WF_EACH (screen, &wf_engine_simulation(trial->engine)->screens)
        if (wf_entity_alive((*screen)->world, wf_world_find((*screen)->world, q->entity)))
            return true;
    return false;
}

// A misspelt name would make t:not_ran pass for ever. NULL if the game has all that is named.
static const char *find_mistake(wf_trial *trial, lua_State *L, const query *q) {
    if (!trial->scripts.count) wf_sandbox_exempt(read_scripts, trial);
    if (!knows_entity(trial, q))
        return lua_pushfstring(L, "no entity or template is named \"%s\"", q->entity);
    wf_spelling script_name = {.wanted = q->script ? q->script : ""}, id = {.wanted = q->id};
    bool has_script = !q->script;
    WF_EACH (script, &trial->scripts) {
        if (script->name) wf_spelling_offer(&script_name, script->name);
        if (!is_script(q, script->name, script->file)) continue;
        has_script = true;
        WF_EACH (box, &script->boxes) {
            if (wf_equal(box->id, q->id)) return NULL;
            wf_spelling_offer(&id, box->id);
        }
    }
    if (!has_script)
        return lua_pushfstring(L, "no script is named \"%s\"%s", q->script,
                               wf_spelling_hint(&script_name));
    return lua_pushfstring(L, "no node%s has the id \"%s\"%s", q->script ? " of that script" : "",
                           q->id, wf_spelling_hint(&id));
}

// times_ran(id, script, entity) gives a count, and what is wrong with the question, if anything.
int wf_trial_times_ran(lua_State *L) {
    wf_trial *trial = lua_touserdata(L, lua_upvalueindex(1));
    query q = {luaL_checkstring(L, 1), luaL_optstring(L, 2, NULL), luaL_optstring(L, 3, NULL)};
    int64_t count = 0;
    WF_EACH (entry, &trial->runs.entries) {
        const runs *these = entry->value;
        if (wf_equal(these->id, q.id) && is_script(&q, these->script, these->file) &&
            is_entity(&q, these))
            count += these->count;
    }
    const char *mistake = count ? NULL : find_mistake(trial, L, &q);
    lua_pushinteger(L, count);
    lua_pushstring(L, mistake);
    return 2;
}
