#include "world/widgets/repeater.h"

#include "world/core/store.h"
#include "world/core/transfer.h"
#include "world/level/spawn.h"

enum { UNMATCHED = -1 };

// Which of the old copies each new item takes.
typedef struct matching {
    const wf_repeated *old;
    const uint64_t *marks;
    int old_count, count;
    int *source; // By item.
    bool *taken; // By old copy.
} matching;

static void pair(matching *m, int item, int old) {
    m->source[item] = old;
    m->taken[old] = true;
}

static bool pair_if_alike(matching *m, int item, int old) {
    if (item < 0 || old < 0 || item >= m->count || old >= m->old_count ||
        m->source[item] != UNMATCHED || m->taken[old] || m->marks[item] != m->old[old].mark)
        return false;
    pair(m, item, old);
    return true;
}

// Of several items that are alike, this keeps those that have not moved.
static void match_in_place(matching *m) {
    for (int i = 0; pair_if_alike(m, i, i);) i++;
    for (int i = 1; pair_if_alike(m, m->count - i, m->old_count - i);) i++;
    for (int i = 0; m->count == m->old_count && i < m->count; i++) pair_if_alike(m, i, i);
}

typedef struct marked {
    uint64_t mark;
    int index;
} marked;

static int compare_marked(const void *first, const void *second) {
    const marked *a = first, *b = second;
    return a->mark != b->mark ? (a->mark > b->mark) - (a->mark < b->mark) : a->index - b->index;
}

static void match_moved(matching *m, wf_arena *scratch) {
    marked *items = WF_NEW(scratch, marked, m->count + 1),
           *old = WF_NEW(scratch, marked, m->old_count + 1);
    size_t item_count = 0, old_count = 0;
    for (int i = 0; i < m->count; i++)
        if (m->source[i] == UNMATCHED) items[item_count++] = (marked){m->marks[i], i};
    for (int i = 0; i < m->old_count; i++)
        if (!m->taken[i]) old[old_count++] = (marked){m->old[i].mark, i};
    qsort(items, item_count, sizeof *items, compare_marked);
    qsort(old, old_count, sizeof *old, compare_marked);
    for (size_t i = 0, j = 0; i < item_count && j < old_count;) {
        if (items[i].mark == old[j].mark)
            pair(m, items[i++].index, old[j++].index);
        else if (items[i].mark < old[j].mark)
            i++;
        else
            j++;
    }
}

// A new item that stands where an old one has gone is that one, changed.
static void match_changed(matching *m) {
    for (int i = 0, next = 0; i < m->count; i++) {
        if (m->source[i] == UNMATCHED && next < m->old_count && !m->taken[next]) pair(m, i, next);
        if (m->source[i] != UNMATCHED) next = m->source[i] + 1;
    }
}

// A clone of a repeater comes with clones of its copies.
static void adopt_clones(wf_world *world, wf_entity entity, wf_repeater *self) {
    wf_entities children = {0};
    wf_entity_children(world, entity, &children);
    WF_EACH (child, &children) {
        const wf_relations *relations = wf_slot_of(world, *child)->relations;
        if (relations->rank) WF_PUSH(&self->copies, (wf_repeated){*child, 0});
    }
    WF_FREE(&children);
}

static bool is_in_own_copy(const wf_world *world, wf_entity entity, const wf_blueprint *template) {
    for (const wf_slot *slot = wf_slot_of(world, entity); slot; slot = wf_slot_parent(slot))
        if (wf_equal(slot->template, template->name)) return true;
    return false;
}

static wf_blueprint *template_of(wf_world *world, wf_entity entity, const wf_repeater *self,
                                 wf_error *error) {
    wf_blueprint *template = wf_world_template(world, entity, self->template, error);
    if (!template || !is_in_own_copy(world, entity, template)) return template;
    wf_fail(error, "the template \"%.100s\" would repeat inside itself", self->template);
    return NULL;
}

bool wf_repeater_match(wf_world *world, wf_entity entity, const uint64_t *marks, int count,
                       bool by_key, wf_error *error) {
    wf_repeater *self = wf_entity_data(world, entity, &wf_repeater_component);
    if (!self->has_begun) adopt_clones(world, entity, self);
    self->has_begun = true;
    bool wants = count && *self->template;
    wf_blueprint *template = wants ? template_of(world, entity, self, error) : NULL;
    wf_arena scratch = {0};
    wf_repeated *old = WF_NEW(&scratch, wf_repeated, self->copies.count + 1);
    matching m = {old,
                  marks,
                  0,
                  template ? count : 0,
                  WF_NEW(&scratch, int, count + 1),
                  WF_NEW(&scratch, bool, self->copies.count + 1)};
    wf_entities before = {0}, now = {0};
    WF_EACH (copy, &self->copies) {
        WF_PUSH_IN(&scratch, &before, copy->entity);
        wf_slot *slot = wf_slot_of(world, copy->entity);
        if (!slot || !slot->alive) continue;
        wf_relations *relations = wf_slot_relations(world, slot);
        if (!relations->rank) wf_world_disarrange(world); // It has come from a save.
        relations->rank = 0;
        if (template && wf_equal(slot->template, template->name)) old[m.old_count++] = *copy;
    }
    for (int i = 0; i < m.count; i++) m.source[i] = UNMATCHED;
    match_in_place(&m);
    match_moved(&m, &scratch);
    if (!by_key) match_changed(&m);

    self->copies.count = 0;
    for (int i = 0; i < m.count; i++) {
        wf_entity copy =
            m.source[i] != UNMATCHED
                ? old[m.source[i]].entity
                : wf_world_spawn(world,
                                 &(wf_spawn_desc){template, .initiator = entity, .parent = entity},
                                 error);
        if (!copy.generation) break;
        if (m.source[i] != i) wf_world_disarrange(world);
        wf_slot_relations(world, wf_slot_of(world, copy))->rank = i + 1;
        WF_PUSH(&self->copies, (wf_repeated){copy, marks[i]});
        WF_PUSH_IN(&scratch, &now, copy);
    }
    self->count = now.count;
    wf_copies_pass_focus(world, before, now);
    WF_EACH (copy, &before)
        if (wf_entity_alive(world, *copy) && !wf_slot_of(world, *copy)->relations->rank)
            wf_entity_destroy(world, *copy, entity);
    wf_arena_free(&scratch);
    return !wants || now.count == count;
}

void wf_repeater_forget(wf_repeater *repeater) {
    wf_value_release(&repeater->followed);
    repeater->followed = (wf_value){0};
}

bool wf_repeater_is_whole(const wf_world *world, const wf_repeater *repeater) {
    WF_EACH (copy, &repeater->copies) {
        const wf_slot *slot = wf_slot_of(world, copy->entity);
        if (!slot || !slot->alive) return false;
    }
    return true;
}

#define FIELD(member, value_type) WF_MEMBER(wf_repeater, member, value_type)

static const wf_field fields[] = {
    {FIELD(template, WF_STRING), .names = WF_NAME_TEMPLATE, .binding = WF_NEVER_BOUND,
     .doc = "What to copy. Its Controller variables `item`, `index` and `key` are filled in."},
    {FIELD(items, WF_STRING), .binding = WF_ALWAYS_BOUND,
     .doc = "The list or map to follow, as in `{\"expr\": \"bag\"}`."},
    {FIELD(count, WF_INTEGER), .read_only = true, .doc = "How many copies it has."},
};

static void release(void *data) {
    wf_repeater *self = data;
    wf_value_release(&self->followed);
    WF_FREE(&self->copies);
}

static void changed(wf_world *world, wf_entity entity, void *data, uint64_t written) {
    (void)world, (void)entity, (void)written;
    wf_repeater_forget(data);
}

static void hash_state(const void *data, wf_hash *hash) {
    const wf_repeater *self = data;
    wf_hash_add(hash, self->has_begun);
    WF_EACH (copy, &self->copies) wf_hash_handle(hash, copy->entity);
}

static void transfer(wf_transfer *t, void *data) {
    wf_repeater *self = data;
    wf_transfer_boolean(t, "has_begun", &self->has_begun);
    wf_transfer all = wf_transfer_array(t, "copies");
    for (int i = 0; wf_transfer_more(&all, i, self->copies.count); i++) {
        if (i == self->copies.count) WF_PUSH(&self->copies, (wf_repeated){0});
        wf_transfer_entity(&all, NULL, &self->copies.items[i].entity);
        wf_transfer_bits(&all, NULL, &self->copies.items[i].mark);
    }
    wf_transfer_end(&all);
    self->count = self->copies.count;
}

const wf_component wf_repeater_component = {
    .schema = {"repeater",
               "Keeps a copy of a template, as its child, for each item of a list or a map.",
               WF_FIELD_LIST(fields), .yields = true},
    .size = sizeof(wf_repeater),
    .changed = changed,
    .release = release,
    .hash = hash_state,
    .transfer = transfer,
};
