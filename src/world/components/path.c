#include "world/components/components.h"

static const wf_field fields[] = {
    {WF_MEMBER(wf_path, points, WF_POINTS), WF_WITHIN(WF_MAX_COORDINATE),
     .doc = "Its corners in order, measured from the entity."},
};

const wf_component wf_path_component = {
    .schema = {.name = "path",
               .doc = "A route for `follow_path`, for this entity or for others.",
               .fields = WF_FIELD_LIST(fields)},
    .size = sizeof(wf_path),
};
