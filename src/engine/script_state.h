// The scripts of one screen, as a Lua table: their variables, runs and events. It holds only the
// variables that play has changed, so that a changed game gives the others their new values.
#pragma once

#include "base/index.h"
#include "driver/portable.h"
#include "engine/stage.h"

// All of these act on the screen that the simulation has entered.
typedef struct wf_porting {
    wf_simulation *sim;
    const char *file; // Where notes of a changed game are said to be. NULL: there are none.
    wf_porter porter;
    // While it describes.
    bool of_travellers;
    wf_index described; // The shared scripts whose variables have been.
} wf_porting;

void wf_porting_init(wf_porting *porting, wf_simulation *sim, const char *file);

// With `travellers`, only what goes along with those entities.
void wf_describe_scripts(wf_porting *porting, const wf_entities *travellers, wf_outlet *out);
// Pops that, as a table. The entities are there already, with their scripts and starting variables.
void wf_restore_scripts(wf_porting *porting, const wf_entities *travellers);

// Gives, and pops, a table of a level's or the game's variables. Kept ones are left out.
void wf_describe_globals(const wf_porting *porting, const wf_globals *globals, const char *key,
                         wf_outlet *out);
void wf_restore_globals(const wf_porting *porting, const wf_globals *globals);
