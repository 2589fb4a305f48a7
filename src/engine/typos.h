// Finding misspelt names across a whole game: events, tags and actions that nothing gives, and
// paths and other names that reach a setting through variables.
#pragma once

#include "engine/data.h"
#include "engine/stage.h"
#include "model/name_flow.h"

// All that `check` gathers from the game's files.
typedef struct wf_game_names {
    wf_name_flow flow;
    wf_map templates;              // The names of those of every level.
    wf_map lua_words;              // The names and strings in the game's Lua.
    wf_missing_templates in_cells; // Those that tables name, and no level has had so far.
    int walks;
    wf_map clips, sheets; // The names that sprites can play, and the sheets that gave some.
} wf_game_names;

// game_names.c
void wf_game_names_start(wf_game_names *game, const wf_simulation *sim, wf_documents *documents);
void wf_game_names_add_sheet(wf_game_names *game, const wf_world *world, const char *path);
void wf_game_names_add_stage(wf_game_names *game, const wf_builder *builder);
// The file that a text means where it is written, or else where it is used. NULL if there is none.
const char *wf_file_meant(wf_arena *arena, const wf_documents *documents, const wf_name_use *use,
                          const wf_written_text *text);
// The levels that variables lead to. They last as long as `game`.
wf_strings wf_game_names_levels(wf_game_names *game, const wf_documents *documents);

// typos.c. The simulation must be in a screen.
void wf_report_typos(wf_game_names *game, const wf_simulation *sim, const wf_documents *documents,
                     wf_report *report);
