// The components that are drawn, as data.
#pragma once

#include "base/list.h"
#include "world/components/components.h"

#define WF_DEFAULT_WHITE .initial = {.type = WF_COLOR, .parts = {1, 1, 1, 1}}

// What they all have. It is the member `look` of each.
typedef struct wf_look {
    int32_t layer;
    bool visible;
    int blend; // As a wf_blend.
    double parallax, parallax_x, parallax_y;
} wf_look;

extern const char *const wf_blend_names[];

#define WF_LOOK_FIELD(owner, member, value_type)                                                   \
    .name = #member, .type = (value_type), .offset = offsetof(owner, look.member)
// clang-format off
#define WF_LOOK_FIELDS(owner)                                                                      \
    {WF_LOOK_FIELD(owner, layer, WF_INTEGER), .doc = "Higher layers are in front."},               \
    {WF_LOOK_FIELD(owner, visible, WF_BOOLEAN), WF_DEFAULT_TRUE, .doc = "Whether it is shown."},   \
    {WF_LOOK_FIELD(owner, blend, WF_STRING), .choices = wf_blend_names,                            \
     .doc = "`add` brightens what is behind it, as fire and light do."},                           \
    {WF_LOOK_FIELD(owner, parallax, WF_FLOAT), WF_DEFAULT(1), WF_WITHIN(1000),                     \
     .doc = "How fast it scrolls: 1 with the world, less for what is far, 0 not at all."},         \
    {WF_LOOK_FIELD(owner, parallax_x, WF_FLOAT), WF_DEFAULT(1), WF_WITHIN(1000),                   \
     .doc = "Multiplies `parallax` from side to side."},                                           \
    {WF_LOOK_FIELD(owner, parallax_y, WF_FLOAT), WF_DEFAULT(1), WF_WITHIN(1000),                   \
     .doc = "Multiplies `parallax` up and down."}
// clang-format on

typedef struct wf_sprite {
    const char *image;
    wf_look look;
    double tint[4], offset_x, offset_y;
    bool flip_x, flip_y, repeat_x, repeat_y, smooth;
    int32_t frame_width, frame_height, margin, spacing, frame, first_frame, last_frame;
    double fps;
    bool loop, playing;

    double progress; // Through the frame, in sixtieths.
    wf_link animated;
} wf_sprite;
