// A game's id, which its saves and its updates go by whatever its title becomes.
#pragma once

#include "base/memory.h"
#include "base/text.h"

enum { WF_MAX_GAME_ID_BYTES = 64 };

const char *wf_game_id_new(wf_arena *arena);  // No other game has it.
bool wf_game_id_is_generated(const char *id); // As opposed to typed by an author.
