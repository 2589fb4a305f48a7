// The `transform` component.
#include "world/motion/motions.h"

#define TRANSFORM_FIELD(member, limit, default_value, help)                                        \
    {                                                                                              \
        .name = #member, .doc = (help), .type.kind = WF_FLOAT,                                     \
        .initial = {.kind = WF_FLOAT, .number = (default_value)}, .minimum = -(limit),             \
        .maximum = (limit), .offset = offsetof(wf_transform, member)                               \
    }

static const wf_field transform_fields[] = {
    TRANSFORM_FIELD(x, WF_MAX_COORDINATE, 0, "Pixels to the right of the parent or the origin."),
    TRANSFORM_FIELD(y, WF_MAX_COORDINATE, 0, "Pixels below the parent or the origin."),
    TRANSFORM_FIELD(angle, WF_MAX_COORDINATE, 0, "Degrees clockwise."),
    TRANSFORM_FIELD(scale_x, WF_MAX_SCALE, 1, "Horizontal scale. A negative one mirrors."),
    TRANSFORM_FIELD(scale_y, WF_MAX_SCALE, 1, "Vertical scale. A negative one mirrors."),
};

const wf_component wf_transform_component = {
    .schema = {.name = "transform",
               .doc = "Where an entity is, relative to its parent. Every entity has one.",
               .fields = WF_FIELD_LIST(transform_fields),
               .functions = wf_transform_functions,
               .function_count = WF_TRANSFORM_FUNCTION_COUNT},
    .size = sizeof(wf_transform),
};
