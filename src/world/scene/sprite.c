#include "world/scene/looks.h"

const char *const wf_blend_names[] = {"normal", "add", NULL};

static const wf_field fields[] = {
    {WF_MEMBER(wf_sprite, image, WF_STRING), .names = WF_NAME_IMAGE, .doc = "The picture's file."},
    {WF_MEMBER(wf_sprite, tint, WF_COLOR), WF_DEFAULT_WHITE,
     .doc = "Multiplies the picture's colors."},
    WF_LOOK_FIELDS(wf_sprite),
};

const wf_component wf_sprite_component = {
    .schema = {.name = "sprite",
               .doc = "A picture centred on the entity.",
               .fields = WF_FIELD_LIST(fields)},
    .size = sizeof(wf_sprite),
    .drawn = true,
};
