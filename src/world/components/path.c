#include "world/components/components.h"
#include "world/core/transfer.h"

static const wf_field fields[] = {
    {WF_MEMBER(wf_path, points, WF_POINTS), WF_WITHIN(WF_MAX_COORDINATE),
     .doc = "Its corners in order, measured from the entity."},
};

static void transfer(wf_transfer *t, void *data) {
    wf_path *self = data;
    if (!wf_transfer_has(t, "anchor", self->anchored)) return;
    self->anchored = true;
    WF_TRANSFER_NUMBERS(t, "anchor", &self->anchor, WF_MAX_COORDINATE);
}

const wf_component wf_path_component = {
    .schema = {.name = "path",
               .doc = "A route for `follow_path`, for this entity or for others.",
               .fields = WF_FIELD_LIST(fields)},
    .size = sizeof(wf_path),
    .transfer = transfer,
};
