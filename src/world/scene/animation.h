// What sprites, their animations and animators ask of each other.
#pragma once

#include "world/scene/internal.h"
#include "world/scene/looks.h"

#define WF_USUAL_FPS 10

// animation.c
wf_clips wf_sprite_clips(const wf_sprite *sprite);
// Takes up its fields and its sheet as they are now. A clip that is new to it starts.
void wf_sprite_settle(wf_world *world, wf_sprite *sprite);
// The same, and it animates from now on if it has anything to play.
void wf_sprite_run(wf_world *world, wf_sprite *sprite);
void wf_sprite_rewind(wf_sprite *sprite);
bool wf_sprite_seek(wf_sprite *sprite); // To where its clip shows `frame`. False if it never does.

// sprite.c
// For an animator: plays a clip that the sprite has, or if `still` shows its first frame.
void wf_sprite_choose(wf_world *world, wf_entity entity, const char *name, bool still);

// animator.c
// For a script: the clip for an action, by the way that the entity's animator faces; the sprite is
// flipped to suit. NULL if it has no animator or no such clip.
const char *wf_animator_direct(wf_world *world, wf_entity entity, const char *action);
