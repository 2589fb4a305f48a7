// Finding what is wrong in the texts that players read: characters that no font has, bad tags and
// icons that do not load.
#pragma once

#include "engine/assets.h"
#include "engine/typos.h"

// Once a check has gathered the names, and has loaded the fonts and maps that they name.
void wf_report_text_faults(wf_game_names *game, wf_assets *assets, bool with_translations,
                           wf_report *report);
