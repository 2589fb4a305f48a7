// The blueprints that a save names, and finding them again in a game that may have changed.
#include <inttypes.h>

#include "world/save/internal.h"

static void add_tree(wf_blueprints *listed, wf_blueprint *blueprint) {
    if (blueprint->makeup->save_index) return;
    WF_EACH (member, &blueprint->makeup->members) add_tree(listed, *member);
    WF_PUSH(listed, blueprint);
    blueprint->makeup->save_index = listed->count;
}

void wf_origins_add(wf_blueprints *listed, wf_blueprint *blueprint) {
    while (blueprint->owner && !blueprint->makeup->save_index) blueprint = blueprint->owner;
    add_tree(listed, blueprint);
}

void wf_origins_forget(wf_blueprints *listed) {
    WF_EACH (blueprint, listed) (*blueprint)->makeup->save_index = 0;
    WF_FREE(listed);
}

static void transfer_marks(wf_transfer *t, uint64_t *marks, int count) {
    wf_transfer array = wf_transfer_array(t, "marks");
    for (int i = 0; i < count; i++) wf_transfer_bits(&array, NULL, &marks[i]);
    wf_transfer_end(&array);
}

static void write_origin(wf_transfer *t, const wf_blueprint *blueprint, const wf_level *own) {
    const wf_makeup *makeup = blueprint->makeup;
    const wf_level_file *file = makeup->scope->file;
    wf_put_string(t, blueprint->is_template ? "template" : "name", blueprint->name);
    wf_put_flag(t, "child", blueprint->owner != NULL);
    if (blueprint->is_template && file) wf_put_string(t, "file", file->path);
    if (!blueprint->owner && file && !(own && wf_equal(own->path, blueprint->level->path)))
        wf_put_string(t, "home", blueprint->level->path);
    uint64_t marks[WF_MARKS];
    if (makeup->content_mark) {
        wf_blueprint_marks(blueprint, marks);
        transfer_marks(t, marks, makeup->kind_mark ? WF_MARKS : 1);
    }
    wf_transfer children = wf_transfer_array(t, "children");
    WF_EACH (member, &makeup->members) wf_put_index(&children, NULL, (*member)->makeup->save_index);
    wf_transfer_end(&children);
}

void wf_origins_write(wf_transfer *t, const wf_blueprints *listed, const wf_level *own) {
    wf_transfer all = wf_transfer_array(t, "origins");
    WF_EACH (blueprint, listed) {
        wf_transfer origin = wf_transfer_object(&all, NULL);
        write_origin(&origin, *blueprint, own);
        wf_transfer_end(&origin);
    }
    wf_transfer_end(&all);
}

static wf_saved_origin read_origin(wf_transfer *t, int earlier, const wf_level *level) {
    wf_saved_origin origin = {.kind = WF_ORIGIN_TEMPLATE, .name = wf_take_string(t, "template")};
    if (!origin.name) {
        origin.kind = wf_take_flag(t, "child") ? WF_ORIGIN_CHILD : WF_ORIGIN_PLACED;
        origin.name = wf_take_string(t, "name");
    }
    origin.file = wf_take_string(t, "file");
    origin.home = wf_take_string(t, "home");
    if (wf_equal(origin.home, level->path)) origin.home = NULL;
    transfer_marks(t, origin.marks, WF_MARKS);
    for (wf_transfer children = wf_transfer_array(t, "children"); children.next;) {
        int child = wf_take_index(&children, NULL);
        if (child < 1 || child > earlier)
            wf_transfer_damaged(t);
        else
            WF_PUSH_IN(&t->context->scratch, &origin.children, child - 1);
    }
    return origin;
}

// Pairs some origins with some blueprints: by name, and then by each mark in turn.
typedef struct matching {
    wf_arena *arena;
    wf_saved_origin *origins;
    const wf_integers *wanted;
    const wf_blueprints *offered;
    bool *is_found, *is_taken; // By index in those two.
    int left;                  // Of the wanted.
} matching;

// The offered that have one key, in order.
typedef struct queue {
    wf_integers indexes;
    int next;
} queue;

static const char *key_of(matching *m, const char *name, const uint64_t *marks, int mark) {
    if (mark < 0) return name;
    return marks[mark] ? wf_arena_format(m->arena, "%" PRIx64, marks[mark]) : NULL;
}

static void match_by(matching *m, int mark) {
    wf_map queues = {.arena = m->arena};
    for (int i = 0; i < m->offered->count; i++) {
        uint64_t marks[WF_MARKS] = {0};
        if (m->is_taken[i]) continue;
        if (mark >= 0) wf_blueprint_marks(m->offered->items[i], marks);
        const char *key = key_of(m, m->offered->items[i]->name, marks, mark);
        if (!key) continue;
        queue *same = wf_map_get(&queues, key);
        if (!same) wf_map_set(&queues, key, same = WF_NEW(m->arena, queue, 1));
        WF_PUSH_IN(m->arena, &same->indexes, i);
    }
    for (int i = 0; i < m->wanted->count; i++) {
        wf_saved_origin *origin = &m->origins[m->wanted->items[i]];
        const char *key = m->is_found[i] ? NULL : key_of(m, origin->name, origin->marks, mark);
        queue *same = key ? wf_map_get(&queues, key) : NULL;
        if (!same || same->next == same->indexes.count) continue;
        int taken = same->indexes.items[same->next++];
        // Templates share the children that they inherit.
        if (!origin->blueprint) origin->blueprint = m->offered->items[taken];
        m->is_found[i] = m->is_taken[taken] = true;
        m->left--;
    }
}

// Gives the offered that no origin took.
static wf_blueprints match(wf_arena *arena, wf_origins *origins, const wf_integers *wanted,
                           const wf_blueprints *offered) {
    wf_blueprints spare = {0};
    if (!offered->count) return spare;
    wf_arena own = {0};
    matching m = {&own,
                  origins->all.items,
                  wanted,
                  offered,
                  WF_NEW(&own, bool, wanted->count),
                  WF_NEW(&own, bool, offered->count),
                  wanted->count};
    for (int mark = -1; mark < WF_MARKS && m.left; mark++) match_by(&m, mark);
    for (int i = 0; i < offered->count; i++)
        if (!m.is_taken[i]) WF_PUSH_IN(arena, &spare, offered->items[i]);
    wf_arena_free(&own);
    return spare;
}

static wf_blueprints match_placed(wf_arena *arena, wf_origins *origins, const char *home,
                                  const wf_level *level) {
    wf_integers wanted = {0};
    for (int i = 0; i < origins->all.count; i++)
        if (origins->all.items[i].kind == WF_ORIGIN_PLACED &&
            wf_equal(origins->all.items[i].home, home))
            WF_PUSH_IN(arena, &wanted, i);
    return match(arena, origins, &wanted, &level->entities);
}

// A traveller whose home no longer has it is the namesake whose place it took, or that has been
// moved here since.
static void match_homeless(wf_origins *origins, const wf_level *level) {
    WF_EACH (origin, &origins->all) {
        if (origin->kind != WF_ORIGIN_PLACED || !origin->home || !origin->name || origin->blueprint)
            continue;
        WF_EACH (entity, &level->entities)
            if (wf_equal((*entity)->name, origin->name)) origin->blueprint = *entity;
        int kept = 0;
        WF_EACH (entity, &origins->new_entities)
            if (*entity != origin->blueprint) origins->new_entities.items[kept++] = *entity;
        origins->new_entities.count = kept;
    }
}

static wf_blueprint *template_in_file(const wf_level *level, const wf_saved_origin *origin) {
    const wf_level_file *file =
        origin->file ? wf_map_get(&level->store->files, origin->file) : NULL;
    if (!origin->file) return wf_map_get(&level->store->game_templates, origin->name);
    return file ? wf_map_get(&file->templates, origin->name) : NULL;
}

// It may have been moved to another file.
static wf_blueprint *find_template(const wf_level *level, const wf_saved_origin *origin) {
    const wf_level *home = level;
    WF_EACH (other, &level->homes)
        if (wf_equal((*other)->path, origin->home)) home = *other;
    wf_blueprint *found = template_in_file(level, origin);
    if (!found) found = template_in_file(home, origin);
    return found ? found : wf_include_scope_template(home, NULL, origin->name, NULL);
}

wf_origins wf_origins_read(wf_transfer *t, wf_level *level) {
    wf_arena *arena = &t->context->scratch;
    wf_origins origins = {0};
    for (wf_transfer all = wf_transfer_array(t, "origins"); all.next;) {
        wf_transfer saved = wf_transfer_object(&all, NULL);
        wf_saved_origin origin = read_origin(&saved, origins.all.count, level);
        WF_PUSH_IN(arena, &origins.all, origin);
    }
    origins.new_entities = match_placed(arena, &origins, NULL, level);
    WF_EACH (home, &level->homes) match_placed(arena, &origins, (*home)->path, *home);
    match_homeless(&origins, level);
    for (int i = origins.all.count - 1; i >= 0; i--) {
        wf_saved_origin *origin = &origins.all.items[i];
        if (origin->kind == WF_ORIGIN_TEMPLATE) origin->blueprint = find_template(level, origin);
        if (origin->blueprint)
            origin->new_children =
                match(arena, &origins, &origin->children, &origin->blueprint->makeup->members);
    }
    return origins;
}

void wf_scope_write(wf_transfer *t, const wf_include_scope *scope) {
    if (!scope || !scope->file || wf_equal(scope->file->path, t->context->world->level->path))
        return;
    wf_transfer include = wf_transfer_object(t, "include");
    wf_put_index(&include, "number", scope->first);
    wf_put_string(&include, "level", scope->file->path);
    wf_put_string(&include, "prefix", scope->prefix);
    wf_transfer_end(&include);
}

static bool is_use_of(const wf_include_scope *scope, const char *path, const char *prefix) {
    return scope->file && wf_equal(scope->file->path, path) && wf_equal(scope->prefix, prefix);
}

static const wf_include_scope *find_scope(wf_transfer *include, const wf_level *level) {
    int number = wf_take_index(include, "number");
    const char *path = wf_take_string(include, "level"),
               *prefix = wf_take_string(include, "prefix");
    wf_include_scope *const *scopes = level->store->scopes.items;
    int count = path ? level->store->scopes.count : 0;
    if (number < count && is_use_of(scopes[number], path, prefix)) return scopes[number];
    for (int i = 0; i < count; i++)
        if (is_use_of(scopes[i], path, prefix)) return scopes[i];
    return NULL;
}

const wf_include_scope *wf_scope_read(wf_transfer *t, const wf_level *level,
                                      const wf_blueprint *blueprint) {
    wf_transfer include = wf_transfer_object(t, "include");
    const wf_level *own = blueprint ? blueprint->level : level;
    const wf_include_scope *found = find_scope(&include, level);
    WF_EACH (home, &level->homes)
        if (!found) found = find_scope(&include, *home);
    return found ? found : own->store->scopes.items[0];
}
