// The declarations that a mention means.
#include "editor/mention_search.h"
#include "model/json.h"

bool wf_is_editable(const wf_document *document) { return document && !document->places; }

void wf_add_declaration(const wf_search *s, wf_resolved_mention *to, wf_excerpt declaration) {
    if (wf_is_editable(declaration.document)) WF_PUSH_IN(s->arena, &to->declarations, declaration);
}

static void add_variables_in(const wf_search *s, wf_resolved_mention *to, wf_excerpt array) {
    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, array.json)
        if (wf_equal(wf_json_text(json, "name"), to->written.name))
            wf_add_declaration(s, to, (wf_excerpt){array.document, json});
}

static void add_script_variables(const wf_search *s, wf_resolved_mention *to,
                                 const wf_script *script) {
    add_variables_in(s, to, wf_variables_of_script(script));
    add_variables_in(s, to, wf_settings_of_script(script));
}

static void add_own_variables(const wf_search *s, wf_resolved_mention *to,
                              const wf_script_owner *of) {
    WF_EACH (script, &of->scripts) {
        const wf_variable *variable = wf_map_get(wf_script_variables(*script), to->written.name);
        if (variable && variable->scope != WF_SCOPE_SCRIPT)
            add_variables_in(s, to, wf_variables_of_script(*script));
    }
}

// An entity has its template's variables, and a template's scripts may find those of its entities.
// NULL stands for any entity.
static void add_variables_of(const wf_search *s, wf_resolved_mention *to,
                             const wf_blueprint *entity) {
    if (entity) add_own_variables(s, to, entity->scripting);
    if (entity && !entity->is_template) {
        if (entity->base) add_own_variables(s, to, entity->base->scripting);
        return;
    }
    const wf_owned_variables *owned = wf_map_get(&s->level->owned, to->written.name);
    if (!owned) return;
    WF_EACH (each, owned)
        if (!entity || (each->owner && !each->owner->is_template && each->owner->base == entity))
            add_variables_in(s, to, each->array);
}

static void resolve_variable(const wf_search *s, wf_resolved_mention *to) {
    switch (to->written.variable->scope) {
    case WF_SCOPE_SCRIPT: add_script_variables(s, to, s->script); break;
    case WF_SCOPE_DATA:
        wf_add_declaration(
            s, to,
            (wf_excerpt){s->game_array.document,
                         wf_json_member(wf_search_game_member(s, "data"), to->written.name)});
        break;
    case WF_SCOPE_GAME: add_variables_in(s, to, s->game_array); break;
    case WF_SCOPE_LEVEL:
        WF_EACH (array, &s->level->level->variables) add_variables_in(s, to, *array);
        break;
    default:
        if (s->owner->blueprint)
            add_variables_of(s, to, s->owner->blueprint);
        else
            add_own_variables(s, to, s->owner);
    }
}

static void resolve_entity(const wf_search *s, wf_resolved_mention *to,
                           const wf_searched_level *level, const wf_blueprint *from) {
    if (wf_equal(to->written.name, "self")) return; // It is nobody's name.
    wf_mention_kind kind = to->written.kind;
    wf_blueprints found = {0};
    if (level && wf_level_resolve(level->level, from, kind, to->written.name, &found))
        to->means = WF_DECLARED_LINK;
    WF_EACH (entity, &found)
        if (to->means != WF_DECLARED_LINK && (kind != WF_MENTIONS_ENTITY_CHILD || (*entity)->owner))
            wf_add_declaration(s, to, (*entity)->source);
    WF_FREE(&found);
}

static void add_states_in(const wf_search *s, wf_resolved_mention *to, const wf_script *script) {
    const cJSON *node = NULL;
    cJSON_ArrayForEach (node, wf_json_member(wf_script_json(script), "nodes"))
        if (wf_equal(cJSON_GetStringValue(wf_state_name_in(s, node)), to->written.name))
            wf_add_declaration(s, to, (wf_excerpt){wf_script_site(script)->document, node});
}

// As with variables, a template stands for its entities too, and NULL for any entity.
static void add_states_of(const wf_search *s, wf_resolved_mention *to, const wf_blueprint *entity) {
    WF_EACH (each, &s->level->owners) {
        const wf_blueprint *other = (*each)->blueprint;
        if (!entity || other == entity || (!entity->is_template && entity->base == other) ||
            (!other->is_template && other->base == entity))
            WF_EACH (script, &(*each)->scripts) add_states_in(s, to, *script);
    }
}

static void resolve_member_of(const wf_search *s, wf_resolved_mention *to,
                              const wf_blueprint *entity) {
    if (to->written.kind == WF_MENTIONS_STATE)
        add_states_of(s, to, entity);
    else if (to->written.kind != WF_MENTIONS_ENTITY_CHILD)
        add_variables_of(s, to, entity);
    else if (entity)
        resolve_entity(s, to, s->level, entity);
    else
        WF_EACH (each, &s->level->owners)
            if ((*each)->blueprint->owner && wf_equal((*each)->blueprint->name, to->written.name))
                wf_add_declaration(s, to, (*each)->blueprint->source);
}

static void resolve_member(const wf_search *s, wf_resolved_mention *to) {
    const wf_level *level = s->level->level;
    const wf_blueprint *from = s->owner->blueprint;
    const char *within = to->written.within;
    wf_blueprints entities = {0};
    wf_blueprint *template = NULL;
    if (within && to->written.kind != WF_MENTIONS_TEMPLATE_VARIABLE)
        wf_level_resolve(level, from, WF_MENTIONS_ENTITY, within, &entities);
    else if (within && (template = wf_level_template(level, from, within, NULL)))
        WF_PUSH(&entities, template);
    WF_EACH (entity, &entities) resolve_member_of(s, to, *entity);
    to->is_guess = !entities.count;
    if (to->is_guess) resolve_member_of(s, to, NULL);
    WF_FREE(&entities);
}

static void resolve_state(const wf_search *s, wf_resolved_mention *to) {
    to->means = WF_DECLARED_STATE;
    if (wf_equal(to->written.within, "self") &&
        wf_script_states(s->script, s->desc->node_types).count)
        add_states_in(s, to, s->script);
    else
        resolve_member(s, to);
}

static void resolve_field(const wf_search *s, wf_resolved_mention *to) {
    const cJSON *fields = NULL;
    to->means = WF_DECLARED_FIELD;
    to->is_guess = !to->written.within;
    cJSON_ArrayForEach (fields, wf_search_game_member(s, "records"))
        if (to->is_guess || wf_equal(fields->string, to->written.within))
            add_variables_in(s, to, (wf_excerpt){s->game_array.document, fields});
}

static void resolve_here(const wf_search *s, wf_resolved_mention *to) {
    const wf_mention *written = &to->written;
    const wf_blueprint *from = s->owner->blueprint;
    switch (written->kind) {
    case WF_MENTIONS_VARIABLE: resolve_variable(s, to); break;
    case WF_MENTIONS_ENTITY_VARIABLE:
    case WF_MENTIONS_TEMPLATE_VARIABLE: resolve_member(s, to); break;
    case WF_MENTIONS_GRAPH_VARIABLE: {
        const wf_script *called = wf_map_get(&s->owner->called, written->within);
        if (called) add_script_variables(s, to, called);
        break;
    }
    case WF_MENTIONS_FIELD: resolve_field(s, to); break;
    case WF_MENTIONS_STATE: resolve_state(s, to); break;
    case WF_MENTIONS_TEMPLATE: {
        const wf_blueprint *template =
            wf_level_template(s->level->level, from, written->name, NULL);
        to->means = WF_DECLARED_TEMPLATE;
        if (template) wf_add_declaration(s, to, template->source);
        break;
    }
    default:
        to->means = WF_DECLARED_ENTITY;
        if (written->kind == WF_MENTIONS_ENTITY_CHILD)
            resolve_member(s, to);
        else if (written->kind == WF_MENTIONS_LEVEL_ENTITY)
            resolve_entity(s, to, wf_search_level_at(s, written->within), NULL);
        else
            resolve_entity(s, to, s->level, from);
    }
}

void wf_resolve_mention(const wf_search *s, wf_resolved_mention *to) {
    wf_resolved_mention here = {to->written, .means = to->means};
    resolve_here(s, &here);
    bool is_found = here.means == WF_DECLARED_LINK || (here.declarations.count && !here.is_guess);
    WF_EACH (declaration, &here.declarations) wf_add_declaration(s, to, *declaration);
    to->is_guess = here.is_guess && (to->is_guess || !s->is_beneath);
    to->means = here.means;
    if (is_found || to->written.form < WF_AS_WORD || wf_equal(to->written.within, "self")) return;
    s->level->is_asked = true;
    WF_EACH (lower, &s->level->beneath) {
        wf_search below = *s;
        below.level = *lower;
        below.owner = wf_search_new_owner(s, NULL);
        below.is_beneath = true;
        if (!(*lower)->is_asked) wf_resolve_mention(&below, to);
    }
    s->level->is_asked = false;
}
