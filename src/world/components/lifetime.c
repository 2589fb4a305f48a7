#include "world/components/components.h"
#include "world/core/transfer.h"

typedef struct lifetime {
    double seconds;
    int64_t ticks;
} lifetime;

static const wf_field fields[] = {
    {WF_MEMBER(lifetime, seconds, WF_FLOAT), WF_DEFAULT(1), .maximum = WF_MAX_SECONDS,
     .doc = "How long the entity lasts. Setting it starts the count again."},
};

static void changed(wf_world *world, wf_entity entity, void *data, uint64_t changed_fields) {
    (void)world, (void)entity, (void)changed_fields;
    ((lifetime *)data)->ticks = 0;
}

static void after_physics(wf_world *world, wf_entity entity, void *data) {
    lifetime *self = data;
    if (++self->ticks >= wf_seconds_to_ticks(self->seconds))
        wf_entity_destroy(world, entity, (wf_entity){0});
}

static void hash_state(const void *data, wf_hash *hash) {
    const lifetime *self = data;
    wf_hash_add(hash, self->ticks);
}

static void transfer(wf_transfer *t, void *data) {
    wf_transfer_ticks(t, "ticks", &((lifetime *)data)->ticks);
}

const wf_component wf_lifetime_component = {
    .schema = {.name = "lifetime",
               .doc = "Destroys the entity after a time.",
               .fields = WF_FIELD_LIST(fields)},
    .size = sizeof(lifetime),
    .hash = hash_state,
    .transfer = transfer,
    .changed = changed,
    .after_physics = after_physics,
};
