// Chipmunk's contacts in a save. It keeps an *arbiter* for each two shapes that touch or lately
// did. That says whether their next touch is a new one, whether one is passing through the other,
// and with what impulses to start solving them. Chipmunk has no way to put one back, so this does
// what its step would: it collides the shapes, and enters the arbiter in the space's table and
// lists. The order in which a step then finds the pairs cannot be kept, so a pile may settle
// differently.
#include "world/core/transfer.h"
#include "world/physics/internal.h"

#include <chipmunk/chipmunk_private.h>

enum { OLDEST = 100 }; // Substeps. An arbiter outlasts a few only while its bodies cannot move.

// With the ids of its shapes at hand, since sorting would otherwise miss the cache for each.
typedef struct listed_arbiter {
    uint64_t ids;
    const cpArbiter *arbiter;
} listed_arbiter;

typedef WF_ARRAY(listed_arbiter) arbiters;

// An arbiter, but for its shapes.
typedef struct contact {
    bool presses; // It is in its bodies' lists.
    bool has_met, is_first, is_ignored, has_parted;
    int age;
    double impulses[CP_MAX_CONTACTS_PER_ARBITER][2];
    bool has_normal;
    cpVect normal;
} contact;

static void transfer_contact(wf_transfer *t, contact *c) {
    bool is_slack = !c->presses, is_unmet = !c->has_met;
    wf_transfer_boolean(t, "slack", &is_slack);
    wf_transfer_boolean(t, "unmet", &is_unmet);
    wf_transfer_boolean(t, "first", &c->is_first);
    wf_transfer_boolean(t, "ignored", &c->is_ignored);
    wf_transfer_boolean(t, "parted", &c->has_parted);
    wf_transfer_int(t, "age", &c->age, 0, OLDEST);
    WF_TRANSFER_NUMBERS(t, "impulses", &c->impulses, WF_MAX_IMPULSE);
    c->has_normal = wf_transfer_has(t, "normal", c->has_normal);
    if (c->has_normal) WF_TRANSFER_NUMBERS(t, "normal", &c->normal, 1.001);
    c->presses = !is_slack;
    c->has_met = !is_unmet;
}

static wf_collider *collider_of(const cpBody *body) { return body->userData; }

static bool is_retired(const cpArbiter *arbiter) {
    return !collider_of(arbiter->body_a)->fields || !collider_of(arbiter->body_b)->fields;
}

static void write_arbiter(wf_transfer *all, const cpSpace *space, const cpArbiter *arbiter) {
    cpTimestamp age = space->stamp - arbiter->stamp;
    contact c = {.presses = arbiter->thread_a.prev || arbiter->body_a->arbiterList == arbiter,
                 .has_met = arbiter->data != NULL,
                 .is_first = arbiter->state == CP_ARBITER_STATE_FIRST_COLLISION,
                 .is_ignored = arbiter->state == CP_ARBITER_STATE_IGNORE,
                 .has_parted = arbiter->state == CP_ARBITER_STATE_CACHED,
                 .age = age > OLDEST ? OLDEST : (int)age,
                 .normal = arbiter->n};
    // Between two loose bodies it is the one that colliding them gives.
    const wf_collider *a = collider_of(arbiter->body_a), *b = collider_of(arbiter->body_b);
    c.has_normal =
        c.presses && (a->compound || b->compound || a->type != WF_DYNAMIC || b->type != WF_DYNAMIC);
    // The contacts of one that has long been slack may be in a buffer that has been used again.
    for (int i = 0; (c.presses || age < space->collisionPersistence) && i < arbiter->count; i++) {
        c.impulses[i][0] = arbiter->contacts[i].jnAcc;
        c.impulses[i][1] = arbiter->contacts[i].jtAcc;
    }
    wf_transfer t = wf_transfer_object(all, NULL);
    wf_piece_transfer_name(&t, "a", wf_piece_of(arbiter->a));
    wf_piece_transfer_name(&t, "b", wf_piece_of(arbiter->b));
    transfer_contact(&t, &c);
    wf_transfer_end(&t);
}

static void note_arbiter(void *item, void *found) {
    const cpArbiter *arbiter = item;
    uint64_t ids = (uint64_t)arbiter->a->hashid << 32 | (uint32_t)arbiter->b->hashid;
    if (!is_retired(arbiter)) WF_PUSH((arbiters *)found, (listed_arbiter){ids, arbiter});
}

static int compare_arbiters(const void *first, const void *second) {
    const listed_arbiter *p = first, *q = second;
    return (p->ids > q->ids) - (p->ids < q->ids);
}

// Those of a sleeping pile are not in the table, whose order is that of addresses.
static void write_arbiters(wf_transfer *all, cpSpace *space) {
    arbiters found = {0};
    cpHashSetEach(space->cachedArbiters, note_arbiter, &found);
    for (int i = 0; i < space->sleepingComponents->num; i++)
        for (cpBody *body = space->sleepingComponents->arr[i]; body; body = body->sleeping.next)
            for (cpArbiter *each = body->arbiterList; each; each = cpArbiterNext(each, body))
                if (each->body_a == body || cpBodyGetType(each->body_a) == CP_BODY_TYPE_STATIC)
                    note_arbiter(each, &found);
    if (found.count > 1)
        qsort(found.items, (size_t)found.count, sizeof *found.items, compare_arbiters);
    WF_EACH (each, &found) write_arbiter(all, space, each->arbiter);
    WF_FREE(&found);
}

static cpShape *shape_of(const wf_piece *piece) {
    if (!piece || piece->collider->sensor) return NULL;
    return piece->collider->compound ? &WF_OWNER(piece, wf_slab, piece)->shape.shape
                                     : piece->collider->shape;
}

static void thread(cpArbiter *arbiter, cpBody *body) {
    cpArbiter *next = body->arbiterList;
    cpArbiterThreadForBody(arbiter, body)->next = next;
    if (next) cpArbiterThreadForBody(next, body)->prev = arbiter;
    body->arbiterList = arbiter;
}

static void take_contacts(cpSpace *space, cpArbiter *arbiter, const contact *c) {
    // One that has parted hands its impulses on to a circle's next contact, whose hash is 0.
    if (!arbiter->count && c->has_parted)
        arbiter->contacts[arbiter->count++] = (struct cpContact){0};
    cpSpacePushContacts(space, arbiter->count);
    for (int i = 0; i < arbiter->count; i++) {
        arbiter->contacts[i].jnAcc = c->impulses[i][0];
        arbiter->contacts[i].jtAcc = c->impulses[i][1];
    }
    if (c->has_normal) arbiter->n = c->normal;
}

// False if the shapes were pressed together, and now do not touch.
static bool add_arbiter(wf_physics *physics, cpShape *a, cpShape *b, const contact *c) {
    cpSpace *space = physics->space;
    const cpShape *pair[] = {a, b};
    cpHashValue hash = CP_HASH_PAIR((cpHashValue)a, (cpHashValue)b);
    if (a->body == b->body || cpHashSetFind(space->cachedArbiters, hash, (void *)pair)) return true;
    cpArbiter *arbiter = cpArbiterInit(wf_allocate(sizeof *arbiter), a, b);
    cpArrayPush(space->allocatedBuffers, arbiter);
    cpHashSetInsert(space->cachedArbiters, hash, (void *)pair, NULL, arbiter);
    struct cpCollisionInfo info = cpCollide(a, b, 0, cpContactBufferGetArray(space));
    cpArbiterUpdate(arbiter, &info, space);
    take_contacts(space, arbiter, c);
    arbiter->data = c->has_met ? physics : NULL;
    arbiter->stamp = space->stamp - (cpTimestamp)c->age;
    arbiter->state = c->is_ignored   ? CP_ARBITER_STATE_IGNORE
                     : c->has_parted ? CP_ARBITER_STATE_CACHED
                     : c->is_first   ? CP_ARBITER_STATE_FIRST_COLLISION
                                     : CP_ARBITER_STATE_NORMAL;
    const wf_collider *first = a->userData, *second = b->userData;
    if (!c->presses || (first->type != WF_DYNAMIC && second->type != WF_DYNAMIC)) return true;
    cpArrayPush(space->arbiters, arbiter);
    thread(arbiter, arbiter->body_a);
    thread(arbiter, arbiter->body_b);
    return info.count > 0;
}

// Each body that has lost something that it pressed on gets the present `searches` as its `search`.
static void read_arbiters(wf_transfer *all, wf_physics *physics) {
    physics->space->stamp = OLDEST;
    cpSpacePushFreshContactBuffer(physics->space);
    while (all->next) {
        wf_transfer t = wf_transfer_object(all, NULL);
        cpShape *a = shape_of(wf_piece_transfer_name(&t, "a", NULL)),
                *b = shape_of(wf_piece_transfer_name(&t, "b", NULL));
        contact c = {0};
        transfer_contact(&t, &c);
        if ((a && b && add_arbiter(physics, a, b, &c)) || !c.presses) continue;
        if (a) collider_of(a->body)->search = physics->searches;
        if (b) collider_of(b->body)->search = physics->searches;
    }
}

// The next step would wake one that lies on a body that has just been removed.
static bool sleeps_on(const cpBody *root) {
    for (cpBody *body = (cpBody *)root; body; body = body->sleeping.next) {
        if (!collider_of(body)->fields) return false;
        for (cpArbiter *each = body->arbiterList; each; each = cpArbiterNext(each, body))
            if (is_retired(each)) return false;
    }
    return true;
}

static void write_piles(wf_transfer *all, const cpSpace *space) {
    for (int i = 0; i < space->sleepingComponents->num; i++) {
        const cpBody *root = space->sleepingComponents->arr[i];
        if (!sleeps_on(root)) continue;
        wf_transfer pile = wf_transfer_array(all, NULL);
        for (const cpBody *body = root; body; body = body->sleeping.next)
            wf_collider_transfer_name(&pile, NULL, collider_of(body));
        wf_transfer_end(&pile);
    }
}

static bool may_sleep(wf_collider *member) {
    cpBody *body = &member->body;
    for (cpArbiter *each = body->arbiterList; each; each = cpArbiterNext(each, body)) {
        cpBody *other = each->body_a == body ? each->body_b : each->body_a;
        if (cpBodyGetType(other) != CP_BODY_TYPE_STATIC &&
            collider_of(other)->search != member->search)
            return false;
    }
    wf_xy pull = wf_body_gravity(member->fields);
    return body->arbiterList || (pull.x == 0 && pull.y == 0);
}

// It sleeps again only if it is whole, and lies on just what it did.
static void read_pile(wf_transfer *pile, wf_physics *physics, uint64_t unsupported) {
    wf_colliders *members = &physics->scratch;
    members->count = 0;
    physics->searches++;
    while (pile->next) {
        wf_collider *member = wf_collider_transfer_name(pile, NULL, NULL);
        if (!member || member->type != WF_DYNAMIC || member->search >= unsupported) return;
        member->search = physics->searches;
        WF_PUSH(members, member);
    }
    WF_EACH (member, members)
        if (!may_sleep(*member)) return;
    // Each joins the pile just after its first.
    for (int i = 0; i < members->count; i++)
        cpBodySleepWithGroup(&members->items[i ? members->count - i : 0]->body,
                             i ? &members->items[0]->body : NULL);
}

static void drop_sleeping_arbiters(cpArray *all) {
    int kept = 0;
    for (int i = 0; i < all->num; i++) {
        const cpArbiter *arbiter = all->arr[i];
        if (!cpBodyIsSleeping(arbiter->body_a) && !cpBodyIsSleeping(arbiter->body_b))
            all->arr[kept++] = all->arr[i];
    }
    all->num = kept;
}

// Chipmunk searches its arrays for each body that falls asleep, so they are hidden from it.
static void read_piles(wf_transfer *all, wf_physics *physics) {
    cpSpace *space = physics->space;
    int bodies = space->dynamicBodies->num, pairs = space->arbiters->num;
    space->dynamicBodies->num = space->arbiters->num = 0;
    for (uint64_t unsupported = physics->searches; all->next;) {
        wf_transfer pile = wf_transfer_array(all, NULL);
        read_pile(&pile, physics, unsupported);
    }
    space->dynamicBodies->num = bodies;
    space->arbiters->num = pairs;
    drop_sleeping_arbiters(space->arbiters);
}

// Those that the save does not list as awake come after those that it does.
static void read_awake(wf_transfer *all, wf_physics *physics) {
    cpArray *bodies = physics->space->dynamicBodies;
    wf_colliders *awake = &physics->scratch;
    awake->count = 0;
    while (all->next) {
        wf_transfer t = wf_transfer_array(all, NULL);
        wf_collider *collider = wf_collider_transfer_name(&t, NULL, NULL);
        if (!collider || !collider->mobile || !cpBodyGetSpace(&collider->body)) continue;
        WF_PUSH(awake, collider);
        if (t.next && collider->type == WF_DYNAMIC)
            wf_transfer_number(&t, NULL, &collider->body.sleeping.idleTime, 0, 1);
    }
    for (int i = 0; i < bodies->num; i++) WF_PUSH(awake, collider_of(bodies->arr[i]));
    bodies->num = 0;
    physics->searches++;
    WF_EACH (collider, awake) {
        if ((*collider)->search != physics->searches && !cpBodyIsSleeping(&(*collider)->body))
            cpArrayPush(bodies, &(*collider)->body);
        (*collider)->search = physics->searches;
    }
}

static void write_awake(wf_transfer *all, const cpSpace *space) {
    for (int i = 0; i < space->dynamicBodies->num; i++) {
        cpBody *body = space->dynamicBodies->arr[i];
        if (!collider_of(body)->fields) continue;
        wf_transfer t = wf_transfer_array(all, NULL);
        wf_collider_transfer_name(&t, NULL, collider_of(body));
        if (collider_of(body)->type == WF_DYNAMIC && body->sleeping.idleTime > 0)
            wf_transfer_number(&t, NULL, &body->sleeping.idleTime, 0, 1);
        wf_transfer_end(&t);
    }
}

void wf_contacts_transfer(wf_physics *physics, wf_transfer *t) {
    bool reads = wf_transfer_reads(t);
    wf_xy gravity = physics->gravity;
    WF_TRANSFER_NUMBERS(t, "gravity", &gravity, WF_MAX_SPEED);
    if (reads) physics->searches++;

    wf_transfer contacts = wf_transfer_array(t, "contacts");
    if (reads) read_arbiters(&contacts, physics);
    if (!reads) write_arbiters(&contacts, physics->space);
    wf_transfer_end(&contacts);

    wf_transfer piles = wf_transfer_array(t, "asleep");
    if (reads && gravity.x == physics->gravity.x && gravity.y == physics->gravity.y)
        read_piles(&piles, physics);
    if (!reads) write_piles(&piles, physics->space);
    wf_transfer_end(&piles);

    wf_transfer awake = wf_transfer_array(t, "awake");
    if (reads) read_awake(&awake, physics);
    if (!reads) write_awake(&awake, physics->space);
    wf_transfer_end(&awake);
}
