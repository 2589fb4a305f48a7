// What the name of a tweakable means: "score", "hero.x", "hero.lives" or "hero.sprite.tint".
#pragma once

#include "world/widgets/widget.h"

typedef struct wf_tweak_name {
    char entity[WF_MAX_TWEAK_NAME]; // Empty for a variable of a level or of the game.
    const char *member;             // The last word, inside the tweak.
    const wf_component *component;  // NULL for a variable.
    const wf_field *field;          // NULL if the component has no such field.
} wf_tweak_name;

wf_tweak_name wf_tweak_name_of(const wf_world *world, const wf_tweak *tweak);
int wf_tweak_rows(wf_type type); // 0 for one that cannot be tweaked.
