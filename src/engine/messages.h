// The texts of a game that can be translated.
#pragma once

#include "engine/engine.h"

// Appends them as a gettext template. It checks these levels to find them, as WF_CHECK_GAME does.
void wf_engine_write_messages(wf_engine *engine, const wf_strings *levels, wf_text *template);

// For the engine's own use, once a check has gathered the names.
struct wf_game_names;
void wf_write_messages(struct wf_game_names *game, wf_text *template);
