// The tables of game.json, in a running game and in `check`.
#pragma once

#include "api/simulation.h"

// Reads the files of the game's tables, and makes them known to the compiler. Their rows are
// content, and go to `rows`. `site` is game.json, whose variables must have been read.
void wf_data_load(wf_simulation *sim, const wf_site *site, const wf_documents *documents,
                  wf_arena *rows);
void wf_data_give_to_scripts(wf_simulation *sim); // In place of any rows that they had.
void wf_data_check_namesake(const wf_simulation *sim, const wf_variable *variable);

// Reports the cells that name a file or an action which the game lacks. `levels`, if given, gets
// each level that a cell names, once.
void wf_data_check_names(wf_simulation *sim, wf_documents *documents, wf_strings *levels);

typedef struct wf_missing_template {
    const wf_cell_name *cell;
    wf_spelling spelling;
} wf_missing_template;

// A template may be one level's own, so a cell is at fault only if no level has the one it names.
typedef WF_ARRAY(wf_missing_template) wf_missing_templates;

wf_missing_templates wf_data_templates(const wf_simulation *sim); // All that cells name.
void wf_data_find_templates(wf_simulation *sim, const wf_level *level,
                            wf_missing_templates *missing); // Drops those that the level has.
void wf_data_report_templates(const wf_simulation *sim, const wf_missing_templates *missing);
