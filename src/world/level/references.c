// What names mean in a level that is not yet spawned.
#include <string.h>

#include "model/json.h"
#include "world/core/lookup.h"
#include "world/level/blueprint.h"

// A hint weighs each entity's name, so a huge level with many faults gives only its first ones.
enum { MOST_NAMES_WEIGHED = 5000000 };

void wf_level_offer_entities(const wf_level *level, const wf_include_scope *scope,
                             wf_spelling *spelling) {
    wf_level_store *store = level->store;
    if (!wf_level_spelling(level, spelling) || store->names_weighed > MOST_NAMES_WEIGHED) return;
    store->names_weighed += store->named.entries.count;
    size_t prefix_length = scope ? strlen(scope->prefix) : 0;
    WF_EACH (entry, &store->named.entries) {
        const wf_named *named = entry->value;
        bool inside = prefix_length && wf_include_scope_contains(scope, named->scope);
        wf_spelling_offer(spelling, entry->key + (inside ? prefix_length : 0));
    }
}

static const wf_reference *find_link(const wf_blueprint *blueprint, const char *name) {
    WF_EACH (link, &blueprint->makeup->links)
        if (wf_equal(link->link, name)) return link;
    return NULL;
}

static wf_blueprint *find_member(const wf_blueprint *blueprint, const char *name) {
    const wf_map *names = blueprint->makeup->member_names;
    return names ? wf_map_get(names, name) : NULL;
}

static void offer_local_names(const wf_blueprint *blueprint, wf_spelling *spelling) {
    WF_EACH (link, &blueprint->makeup->links) wf_spelling_offer(spelling, link->link);
    WF_EACH (member, &blueprint->makeup->members)
        if ((*member)->name) wf_spelling_offer(spelling, (*member)->name);
}

static bool has_parent(const wf_blueprint *blueprint) {
    return blueprint->owner || blueprint->makeup->parent_name;
}

void wf_blueprint_links(const wf_blueprint *blueprint, wf_strings *names) {
    const char *last = NULL;
    WF_EACH (link, &blueprint->makeup->links) {
        if (link->link != last) WF_PUSH(names, link->link);
        last = link->link;
    }
}

void wf_blueprint_named_templates(const wf_level *level, const wf_blueprint *blueprint,
                                  wf_blueprints *found) {
    WF_EACH (reference, &blueprint->makeup->fields) {
        if (reference->field->names != WF_NAME_TEMPLATE) continue;
        wf_blueprint *template = wf_level_template(level, blueprint, reference->name, NULL);
        if (template) WF_PUSH(found, template);
    }
}

// An entity as it would be spawned: its blueprint, within those that hold it as a child.
typedef struct placing {
    const struct placing *owner;
    const wf_blueprint *blueprint;
    const wf_include_scope *scope;
    bool has_parent;
} placing;

typedef struct cursor {
    const wf_level_store *store;
    const char *name;
    const wf_include_scope *scope;
    const wf_blueprint *at;
    const placing *place; // Of `at`. If NULL, a child's owner is the blueprint that lists it.
    const wf_reference *link;
    wf_blueprint *found;
} cursor;

static bool step_to_link(void *user) {
    cursor *c = user;
    return (c->link = find_link(c->at, c->name)) != NULL;
}

static bool step_to_child(void *user) {
    cursor *c = user;
    return (c->found = find_member(c->at, c->name)) != NULL;
}

static bool step_to_owner(void *user) {
    cursor *c = user;
    if (c->place ? !c->place->owner : !c->at->owner) return false;
    if (c->place) c->place = c->place->owner;
    c->at = c->place ? c->place->blueprint : c->at->owner;
    return true;
}

static bool step_to_entity(void *user) {
    cursor *c = user;
    const wf_named *named = wf_include_scope_find(c->scope, &c->store->named, c->name);
    c->found = named ? named->blueprint : NULL;
    return named != NULL;
}

static wf_lookup_result look_up(cursor *c, bool own_links) {
    static const wf_lookup_steps steps = {step_to_link, step_to_child, step_to_owner,
                                          step_to_entity};
    if (c->at) return wf_look_up(&steps, c, c->name, own_links);
    return step_to_entity(c) ? WF_FOUND_ENTITY : WF_FOUND_NOTHING;
}

static cursor cursor_at(const wf_level *level, const wf_blueprint *from, const char *name) {
    return (cursor){level->store, name, from ? from->makeup->scope : NULL, .at = from};
}

static bool is_known(wf_lookup_result result, bool has_a_parent) {
    return result == WF_FOUND_PARENT ? has_a_parent : result != WF_FOUND_NOTHING;
}

static void visit(wf_level_store *store, const wf_blueprint *blueprint) {
    if (!blueprint || blueprint->makeup->visit == store->visits) return;
    blueprint->makeup->visit = store->visits;
    WF_PUSH(&store->work, (wf_blueprint *)blueprint);
}

// `work` is to list what an entity made from `from` may be or belong to. It grows as each is
// passed.
static void begin_uses(wf_level_store *store, const wf_blueprint *from) {
    store->visits++;
    store->work.count = 0;
    visit(store, from);
}

static void pass_use(wf_level_store *store, const wf_blueprint *use, bool reaches_owner) {
    if (reaches_owner) visit(store, use->owner);
    WF_EACH (user, &use->makeup->users) visit(store, *user);
}

bool wf_level_knows(const wf_level *level, const wf_blueprint *from, const char *name,
                    wf_spelling *spelling) {
    wf_level_store *store = level->store;
    if (!from && wf_map_get(&store->named, name)) return true;
    begin_uses(store, from);
    for (int i = 0; i < store->work.count; i++) {
        const wf_blueprint *use = store->work.items[i];
        cursor c = cursor_at(level, use, name);
        if (is_known(look_up(&c, true), has_parent(use))) return true;
        pass_use(store, use, true);
    }
    if (!spelling) return false;
    WF_EACH (use, &store->work) offer_local_names(*use, spelling);
    wf_level_offer_entities(level, from ? from->makeup->scope : NULL, spelling);
    return false;
}

// The references of one link lie together.
static bool link_goes_on(const cursor *c, const wf_reference *reference) {
    const wf_references *links = &c->at->makeup->links;
    return reference < links->items + links->count && reference->link == c->link->link;
}

const wf_blueprint *wf_level_lookup(const wf_level *level, const wf_blueprint *from,
                                    const char *name) {
    cursor c = cursor_at(level, from, name);
    wf_lookup_result result = look_up(&c, true);
    if (from && result == WF_FOUND_LINK && c.at == from) {
        if (link_goes_on(&c, c.link + 1) || !c.link->name || from->is_template) return NULL;
        c.name = name = c.link->name;
        result = look_up(&c, false);
    }
    if (result != WF_FOUND_ENTITY) return NULL;
    // A template's names may mean something else wherever it is used.
    for (const wf_blueprint *at = from; at; at = at->owner)
        WF_EACH (user, &at->makeup->users)
            if ((*user)->is_template || (*user)->owner ||
                wf_level_lookup(level, *user, name) != wf_level_lookup(level, NULL, name))
                return NULL;
    return c.found;
}

// False for a link that leads only to its namesake, since the name then means what it would anyway.
static bool follow_link(const wf_level *level, const cursor *at_link, wf_blueprints *found) {
    bool is_own_name = false;
    for (const wf_reference *each = at_link->link; link_goes_on(at_link, each); each++) {
        is_own_name |= !wf_equal(each->name, each->link);
        cursor target = cursor_at(level, at_link->at, each->name);
        if (each->name) look_up(&target, false);
        if (target.found) WF_PUSH(found, target.found);
    }
    return is_own_name;
}

static bool is_based_on(const wf_blueprint *blueprint, const wf_blueprint *base) {
    while (blueprint && blueprint != base) blueprint = blueprint->base;
    return blueprint != NULL;
}

bool wf_level_resolve(const wf_level *level, const wf_blueprint *from, wf_mention_kind kind,
                      const char *name, wf_blueprints *found) {
    wf_level_store *store = level->store;
    bool is_parent = kind == WF_MENTIONS_PARENT, is_link = false;
    // A parent is an entity of the level, or of a child another child.
    if (!from || (is_parent && !from->owner)) {
        cursor c = cursor_at(level, from, name);
        if (step_to_entity(&c)) WF_PUSH(found, c.found);
        return false;
    }
    if (is_parent) from = from->owner;
    begin_uses(store, from);
    for (int i = 0; i < store->work.count; i++) {
        const wf_blueprint *use = store->work.items[i];
        cursor c = cursor_at(level, use, name);
        bool skips_links = (is_parent || kind == WF_MENTIONS_LINK_TARGET) && is_based_on(use, from);
        wf_lookup_result result = look_up(&c, !skips_links);
        // What the level's names mean to a template is up to those who use it.
        bool is_outside =
            result != WF_FOUND_LINK && result != WF_FOUND_CHILD && result != WF_FOUND_SELF;
        if (result == WF_FOUND_SELF) c.found = (wf_blueprint *)from;
        if (result == WF_FOUND_LINK) is_link |= follow_link(level, &c, found);
        if (c.found && !(is_outside && c.at->makeup->users.count)) WF_PUSH(found, c.found);
        if (result != WF_FOUND_SELF) pass_use(store, use, is_outside || c.at != use);
    }
    return is_link;
}

typedef struct checking {
    wf_level *level;
    wf_blueprints spawned; // The templates that fields name, in the scope of the same index.
    WF_ARRAY(const wf_include_scope *) scopes;
} checking;

static bool knows(const wf_level *level, const placing *place, const char *name, bool own_links) {
    cursor c = {level->store, name, place->scope, place->blueprint, .place = place};
    return is_known(look_up(&c, own_links), place->has_parent);
}

bool wf_level_spawn_knows(const wf_level *level, const wf_blueprint *template, const char *name) {
    WF_EACH (user, &template->makeup->users) {
        placing place = {NULL, template, (*user)->makeup->scope, true};
        if (!(*user)->source.json && !knows(level, &place, name, true)) return false;
    }
    return true;
}

static wf_site site_of(const wf_level *level, const placing *place, const wf_reference *reference) {
    wf_site site = wf_blueprint_site(level, place->blueprint);
    site.document = reference->source.document;
    return site;
}

static void check_entity(const wf_level *level, const placing *place,
                         const wf_reference *reference) {
    if (!reference->name || knows(level, place, reference->name, reference->field != NULL)) return;
    wf_spelling spelling = {.wanted = reference->name};
    for (const placing *at = place; at && wf_level_spelling(level, &spelling); at = at->owner)
        offer_local_names(at->blueprint, &spelling);
    // A link is no target for itself.
    if (wf_equal(spelling.best, reference->name)) spelling.best = NULL;
    wf_level_offer_entities(level, place->scope, &spelling);
    wf_site site = site_of(level, place, reference);
    wf_fault(&site, reference->source.json, "%s \"%s\": unknown entity \"%s\"%s",
             reference->field ? "field" : "link",
             reference->field ? reference->field->name : reference->link, reference->name,
             wf_spelling_hint(&spelling));
}

// A link to the very entity whose name it takes is the one case that cannot mislead.
static void check_link_name(const wf_level *level, const placing *place, const wf_reference *link) {
    if (wf_equal(link->link, link->name)) return;
    if (!find_member(place->blueprint, link->link) &&
        !wf_include_scope_find(place->scope, &level->store->named, link->link))
        return;
    wf_site site = site_of(level, place, link);
    wf_fault(&site, link->source.json, "link \"%s\" has the name of an entity; rename one of them",
             link->link);
}

static void note_spawn(checking *state, wf_blueprint *template, const wf_include_scope *scope) {
    wf_makeup *makeup = template->makeup;
    if (makeup->last_plain_use != scope) {
        wf_arena *arena = &state->level->store->entity_arena;
        wf_template_add_user(state->level, template,
                             wf_blueprint_new(arena, (wf_excerpt){0}, scope));
    }
    if (makeup->checked) return;
    makeup->checked = true;
    WF_PUSH(&state->spawned, template);
    WF_PUSH(&state->scopes, scope);
}

static void check_template(checking *state, const placing *place, const wf_reference *reference) {
    wf_spelling spelling = {.wanted = reference->name};
    wf_blueprint *template = wf_include_scope_template(state->level, place->scope, reference->name,
                                                       wf_level_spelling(state->level, &spelling));
    wf_site site = site_of(state->level, place, reference);
    if (template)
        note_spawn(state, template, place->scope);
    else
        wf_fault(&site, reference->source.json, "unknown template \"%s\"%s", reference->name,
                 wf_spelling_hint(&spelling));
}

// A child that one placing holds many times over is checked at the first.
static void check_placing(checking *state, const placing *place) {
    wf_makeup *makeup = place->blueprint->makeup;
    if (makeup->visit == state->level->store->visits) return;
    makeup->visit = state->level->store->visits;
    WF_EACH (link, &makeup->links) {
        check_link_name(state->level, place, link);
        check_entity(state->level, place, link);
    }
    WF_EACH (reference, &makeup->fields) {
        if (reference->field->type.kind == WF_ENTITY)
            check_entity(state->level, place, reference);
        else
            check_template(state, place, reference);
    }
    WF_EACH (member, &makeup->members)
        check_placing(state, &(placing){place, *member, place->scope, true});
}

static void check_root(checking *state, const wf_blueprint *root, const wf_include_scope *scope) {
    state->level->store->visits++;
    // A script may spawn a template under a parent.
    check_placing(state, &(placing){NULL, root, scope, root->is_template || has_parent(root)});
}

static void check_scripts_within(const wf_level *level, const placing *owner,
                                 const wf_blueprint *root, wf_names_used *names_used) {
    WF_EACH (member, &owner->blueprint->makeup->members) {
        if ((*member)->makeup->visit == level->store->visits) continue;
        (*member)->makeup->visit = level->store->visits;
        placing place = {owner, *member, owner->scope, true};
        const wf_blueprint *holders[] = {*member, (*member)->base};
        for (int i = 0; i < WF_COUNT(holders) && holders[i]; i++)
            WF_EACH (name, names_used(holders[i])) {
                if (knows(level, &place, *name, true)) continue;
                wf_site site = wf_blueprint_site(level, root);
                wf_fault(&site, root->source.json,
                         "the scripts of %s use \"%s\", which means nothing here; add it to "
                         "\"links\", as null if it may be absent",
                         (*member)->about, *name);
            }
        check_scripts_within(level, &place, root, names_used);
    }
}

void wf_level_check_children(const wf_level *level, const wf_blueprint *entity,
                             wf_names_used *names_used) {
    level->store->visits++;
    placing place = {NULL, entity, entity->makeup->scope, has_parent(entity)};
    check_scripts_within(level, &place, entity, names_used);
}

static void check_spawned(checking *state) {
    for (int i = 0; i < state->spawned.count; i++)
        check_root(state, state->spawned.items[i], state->scopes.items[i]);
    WF_FREE(&state->spawned);
    WF_FREE(&state->scopes);
}

void wf_level_check_references(wf_level *level) {
    checking state = {.level = level};
    WF_EACH (entity, &level->entities) check_root(&state, *entity, (*entity)->makeup->scope);
    WF_EACH (template, &level->templates)
        if ((*template)->in_level_file && !(*template)->makeup->users.count)
            note_spawn(&state, *template, (*template)->makeup->scope);
    check_spawned(&state);
}

void wf_level_check_spawn(wf_level *level, const wf_blueprint *from, wf_blueprint *template) {
    checking state = {.level = level};
    bool placed = from && from->in_level_file;
    note_spawn(&state, template, placed ? from->makeup->scope : level->store->scopes.items[0]);
    check_spawned(&state);
}
