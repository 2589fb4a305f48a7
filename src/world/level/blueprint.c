// Reads one template, child or entity, after the template that it is based on.
#include "world/level/blueprint.h"

#include "base/limits.h"
#include "model/json.h"
#include "world/core/store.h"

#define SHARED_KEYS                                                                                \
    "components", "scripts", "values", "tags", "links", "children", "enabled", "travels", "doc",   \
        "comment"

static const char *const entity_keys[] = {"name", "template", "parent", SHARED_KEYS, NULL};
// The first is for a template that has a file to itself.
static const char *const template_keys[] = {"format", "extends", SHARED_KEYS, NULL};

typedef struct reading {
    wf_level *level;
    wf_blueprint *blueprint;
    wf_makeup *makeup;
    wf_arena *arena;
    wf_site site;
    const cJSON *json;
} reading;

wf_blueprint *wf_blueprint_new(wf_arena *arena, wf_excerpt source, const wf_include_scope *scope) {
    wf_blueprint *blueprint = WF_NEW(arena, wf_blueprint, 1);
    blueprint->source = source;
    blueprint->in_level_file = scope->file != NULL;
    blueprint->makeup = WF_NEW(arena, wf_makeup, 1);
    blueprint->makeup->scope = scope;
    return blueprint;
}

static const char *intern(const reading *state, const char *text) {
    return wf_intern(state->level->store->world->names, text);
}

static void refuse_cycle(const reading *state, const cJSON *item, const wf_blueprint *base) {
    wf_text chain = {0};
    WF_EACH (link, &state->level->store->chain)
        if ((*link)->is_template && (chain.length || *link == base))
            wf_text_format(&chain, "%s -> ", (*link)->name);
    wf_fault(&state->site, item, "the templates form a cycle: %s%s", wf_text_string(&chain),
             base->name);
    wf_text_free(&chain);
}

static bool too_deep(const reading *state, const cJSON *item, int height) {
    if (state->level->store->chain.count + height <= WF_MAX_TEMPLATE_DEPTH) return false;
    wf_fault(&state->site, item, "templates extend or hold each other past the limit of %d deep",
             WF_MAX_TEMPLATE_DEPTH);
    return true;
}

static wf_blueprint *read_base(const reading *state) {
    const char *key = wf_blueprint_base_key(state->blueprint);
    const char *name = wf_json_string(&state->site, state->json, key);
    if (!name) return NULL;
    const cJSON *item = wf_json_member(state->json, key);
    wf_spelling spelling = {.wanted = name};
    wf_blueprint *base = wf_include_scope_template(state->level, state->makeup->scope, name,
                                                   wf_level_spelling(state->level, &spelling));
    state->blueprint->incomplete = !base;
    if (!base) {
        if (wf_map_get(&state->level->store->broken_templates, name)) return NULL;
        wf_fault(&state->site, item, "unknown template \"%s\"%s", name,
                 wf_spelling_hint(&spelling));
        return NULL;
    }
    if (base->makeup->state == WF_READING) {
        refuse_cycle(state, item, base);
        return NULL;
    }
    if (too_deep(state, item, base->makeup->height)) return NULL;
    wf_blueprint_read(state->level, base, &state->level->store->arena);
    return base;
}

static void inherit(const reading *state, wf_blueprint *base) {
    wf_makeup *makeup = state->makeup;
    const wf_makeup *from = base->makeup;
    state->blueprint->base = base;
    makeup->parts = from->parts;
    makeup->fields = from->fields;
    makeup->links = from->links;
    makeup->tags = from->tags;
    makeup->members = from->members;
    makeup->member_names = from->member_names;
    makeup->disabled = from->disabled;
    makeup->size = from->size;
    makeup->height = from->height + 1;
}

static const char *script_name(const cJSON *script) { return wf_json_text(script, "name"); }

static void read_scripts(const reading *state) {
    wf_blueprint *blueprint = state->blueprint;
    wf_map inherited = {0};
    if (blueprint->is_template && blueprint->base) {
        WF_EACH (script, &blueprint->base->scripts)
            WF_PUSH_IN(state->arena, &blueprint->scripts, *script);
        WF_EACH (script, &blueprint->base->scripts)
            if (script_name(script->json))
                wf_map_set(&inherited, script_name(script->json), script);
    }
    const cJSON *scripts = wf_json_array(&state->site, state->json, "scripts"), *script = NULL;
    cJSON_ArrayForEach (script, scripts) {
        if (!wf_json_expect_object(&state->site, script, "a script")) continue;
        wf_excerpt own = {state->site.document, script};
        const char *name = script_name(script);
        const wf_excerpt *replaced = name ? wf_map_get(&inherited, name) : NULL;
        if (replaced) {
            blueprint->scripts.items[replaced - blueprint->base->scripts.items] = own;
            wf_map_set(&inherited, name, NULL);
        } else {
            WF_PUSH_IN(state->arena, &blueprint->scripts, own);
        }
    }
    wf_map_free(&inherited);
}

static void read_values(const reading *state) {
    wf_blueprint *blueprint = state->blueprint;
    if (blueprint->is_template && blueprint->base)
        WF_EACH (values, &blueprint->base->values)
            WF_PUSH_IN(state->arena, &blueprint->values, *values);
    const cJSON *own = wf_json_object(&state->site, state->json, "values");
    if (own) WF_PUSH_IN(state->arena, &blueprint->values, (wf_excerpt){state->site.document, own});
}

static void read_tags(const reading *state) {
    const cJSON *own = wf_json_member(state->json, "tags");
    if (!own) return;
    wf_strings tags = wf_json_strings(&state->site, own, state->arena);
    WF_EACH (tag, &state->makeup->tags) WF_PUSH_IN(state->arena, &tags, *tag);
    state->makeup->tags = tags;
}

static bool read_flag(const reading *state, const char *key, bool inherited) {
    const cJSON *item = wf_json_member(state->json, key);
    wf_value value;
    return item && wf_json_value(&state->site, item, wf_type_of(WF_BOOLEAN), state->arena, &value)
               ? value.boolean
               : inherited;
}

static void check_local_name(const reading *state, const cJSON *item, const char *what,
                             const char *name) {
    static const char *const reserved[] = {"self", "initiator", "trigger", NULL};
    if (wf_choice_index(reserved, name) >= 0)
        wf_fault(&state->site, item,
                 "a %s cannot be named \"%s\", which is already a target; rename it", what, name);
}

static void read_link(const reading *state, const cJSON *link, wf_references *links) {
    check_local_name(state, link, "link", link->string);
    wf_reference reference = {.link = intern(state, link->string),
                              .source = {state->site.document, link}};
    int first = links->count;
    bool many = cJSON_IsArray(link);
    for (const cJSON *one = many ? link->child : link; one; one = many ? one->next : NULL) {
        wf_reference target = reference;
        target.source.json = one;
        if (cJSON_IsString(one)) {
            target.name = wf_arena_copy(state->arena, one->valuestring);
            WF_PUSH_IN(state->arena, links, target);
        } else if (!cJSON_IsNull(one)) {
            wf_fault(&state->site, one,
                     "link \"%s\" must be an entity's name, an array of names, or null",
                     link->string);
        }
    }
    if (links->count == first) WF_PUSH_IN(state->arena, links, reference);
}

static void read_links(const reading *state) {
    const cJSON *own = wf_json_object(&state->site, state->json, "links");
    if (!own) return;
    wf_references links = {0};
    WF_EACH (link, &state->makeup->links)
        if (!cJSON_GetObjectItemCaseSensitive(own, link->link))
            WF_PUSH_IN(state->arena, &links, *link);
    for (const cJSON *link = own->child; link; link = link->next) read_link(state, link, &links);
    state->makeup->links = links;
}

static wf_blueprint *read_child(const reading *state, const cJSON *json) {
    wf_blueprint *child = wf_blueprint_new(state->arena, (wf_excerpt){state->site.document, json},
                                           state->makeup->scope);
    const char *name = json->string ? json->string : wf_json_string(&state->site, json, "name");
    child->owner = state->blueprint;
    child->name = name ? intern(state, name) : NULL;
    child->about =
        name ? wf_arena_format(state->arena, "%.200s, child \"%.200s\"", state->site.about, name)
             : wf_arena_format(state->arena, "%.200s, unnamed child", state->site.about);
    if (name) check_local_name(state, json, "child", name);
    wf_blueprint_read(state->level, child, state->arena);
    return child;
}

// A child replaces the inherited one of its name.
static void merge_children(const reading *state, const wf_blueprints *own) {
    wf_makeup *makeup = state->makeup;
    wf_map *names = WF_NEW(state->arena, wf_map, 1);
    names->arena = state->arena;
    WF_EACH (child, own) {
        if (!(*child)->name) continue;
        if (wf_map_get(names, (*child)->name))
            wf_fault(&state->site, (*child)->source.json, "two children are named \"%s\"",
                     (*child)->name);
        wf_map_set(names, (*child)->name, *child);
    }
    wf_blueprints members = {0};
    WF_EACH (child, &makeup->members) {
        if ((*child)->name && wf_map_get(names, (*child)->name)) continue;
        if ((*child)->name) wf_map_set(names, (*child)->name, *child);
        WF_PUSH_IN(state->arena, &members, *child);
    }
    WF_EACH (child, own) WF_PUSH_IN(state->arena, &members, *child);
    makeup->members = members;
    makeup->member_names = names;
}

static void measure_members(wf_makeup *makeup) {
    makeup->size = 1;
    WF_EACH (child, &makeup->members) {
        const wf_makeup *member = (*child)->makeup;
        makeup->size += member->size;
        if (makeup->size > WF_MAX_ENTITIES) makeup->size = WF_MAX_ENTITIES + 1;
        if (member->height >= makeup->height) makeup->height = member->height + 1;
    }
}

// An inherited child may be under a sibling that this blueprint replaces, so each is found anew.
static void find_members_parents(const reading *state) {
    const wf_map *names = state->makeup->member_names;
    WF_EACH (child, &state->makeup->members) {
        wf_makeup *member = (*child)->makeup;
        member->parent = member->parent_name ? wf_map_get(names, member->parent_name) : NULL;
        if (member->parent || !member->parent_name) continue;
        wf_spelling spelling = {.wanted = member->parent_name};
        if (wf_level_spelling(state->level, &spelling))
            WF_EACH (entry, &names->entries) wf_spelling_offer(&spelling, entry->key);
        wf_site site = wf_blueprint_site(state->level, *child);
        wf_fault(&site, wf_json_member((*child)->source.json, "parent"),
                 "unknown parent \"%s\": it must be another of these children%s",
                 member->parent_name, wf_spelling_hint(&spelling));
        member->parent_name = NULL;
    }
    wf_blueprints_check_parents(state->level, &state->makeup->members);
}

static void read_children(const reading *state) {
    const cJSON *children = wf_json_member(state->json, "children");
    if (!cJSON_IsObject(children)) children = wf_json_array(&state->site, state->json, "children");
    if (!children || !children->child || too_deep(state, children, 0)) return;
    wf_blueprints own = {0};
    for (const cJSON *json = children->child; json; json = json->next)
        if (wf_json_expect_object(&state->site, json, "a child"))
            WF_PUSH_IN(state->arena, &own, read_child(state, json));
    for (int i = 0; i < own.count; i++) own.items[i]->child_number = i + 1;
    state->blueprint->children = own;
    merge_children(state, &own);
    measure_members(state->makeup);
    find_members_parents(state);
    if (state->makeup->size > WF_MAX_ENTITIES)
        wf_fault(&state->site, children, "too many entities: the limit is 1000000");
}

void wf_template_add_user(wf_level *level, wf_blueprint *template, wf_blueprint *user) {
    const wf_makeup *own = user->makeup;
    wf_makeup *used = template->makeup;
    bool plain = !user->is_template && !user->owner && !own->parent_name &&
                 !wf_json_member(user->source.json, "links") && !user->children.count;
    if (plain && used->last_plain_use == own->scope) return;
    if (plain) used->last_plain_use = own->scope;
    WF_PUSH_IN(&level->store->entity_arena, &used->users, user);
}

static void check_keys(const reading *state) {
    bool whole_file = state->json == state->site.document->root;
    wf_json_check_keys(&state->site, state->json,
                       state->blueprint->is_template ? template_keys + !whole_file : entity_keys);
}

void wf_blueprint_read(wf_level *level, wf_blueprint *blueprint, wf_arena *arena) {
    wf_makeup *makeup = blueprint->makeup;
    if (makeup->state != WF_UNREAD) return;
    reading state = {level,
                     blueprint,
                     makeup,
                     arena,
                     wf_blueprint_site(level, blueprint),
                     blueprint->source.json};
    blueprint->level = level;
    makeup->state = WF_READING;
    makeup->size = makeup->height = 1;
    WF_PUSH(&level->store->chain, blueprint);

    check_keys(&state);
    wf_blueprint *base = read_base(&state);
    if (base) inherit(&state, base);
    wf_blueprint_read_parts(level, blueprint, arena);
    read_scripts(&state);
    read_values(&state);
    read_tags(&state);
    makeup->disabled = !read_flag(&state, "enabled", !makeup->disabled);
    blueprint->travels = read_flag(&state, "travels", base && base->travels);
    level->store->has_travellers |= blueprint->travels;
    read_links(&state);
    read_children(&state);
    if (blueprint->is_template) {
        blueprint->children = makeup->members;
    } else {
        const char *parent = wf_json_string(&state.site, state.json, "parent");
        makeup->parent_name = parent ? wf_arena_copy(arena, parent) : NULL;
        wf_blueprint_take_marks(blueprint);
    }
    if (base) wf_template_add_user(level, base, blueprint);

    level->store->chain.count--;
    makeup->state = WF_READ;
}

static void refuse_parents(wf_level *level, wf_blueprint *first) {
    wf_text chain = {0};
    for (const wf_blueprint *at = first; at != first || !chain.length; at = at->makeup->parent)
        wf_text_format(&chain, "%s -> ", at->name);
    wf_site site = wf_blueprint_site(level, first);
    wf_fault(&site, wf_json_member(first->source.json, "parent"), "the parents form a cycle: %s%s",
             wf_text_string(&chain), first->name);
    wf_text_free(&chain);
    first->makeup->parent = NULL;
    first->makeup->parent_name = NULL;
}

// Each climb stops where any earlier one has been, and has found a cycle if that was itself.
void wf_blueprints_check_parents(wf_level *level, const wf_blueprints *blueprints) {
    int before = level->store->visits;
    WF_EACH (start, blueprints) {
        if (!(*start)->makeup->parent) continue;
        int climb = ++level->store->visits;
        wf_blueprint *at = *start;
        for (; at && at->makeup->visit <= before; at = at->makeup->parent)
            at->makeup->visit = climb;
        if (at && at->makeup->visit == climb) refuse_parents(level, at);
    }
}
