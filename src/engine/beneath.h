// What a screen may read of the levels beneath it.
#pragma once

#include "engine/stage.h"

// Which levels open which, found by reading all of a game's. {0} has read nothing yet.
typedef struct wf_level_survey {
    bool taken;
    WF_ARRAY(struct surveyed_level *) levels;
    bool opens_unknown; // Some level is opened by Lua, or by a path that is worked out in play.
    wf_arena arena;
} wf_level_survey;

typedef struct surveyed_level {
    wf_level_outline outline;
    WF_ARRAY(struct surveyed_level *) pushers, replacers; // Those that open it in each way.
    bool is_entered;                                      // As the first, or by change_level.
    bool visited;
} wf_surveyed_level;

// level_survey.c. Takes the survey, if that has not been done. NULL if it has no such level.
wf_surveyed_level *wf_survey_level(const wf_builder *builder, const char *path);
void wf_level_survey_free(wf_level_survey *survey);

// beneath.c. The builder has declared its blueprints.
wf_level_outline wf_outline_of(const wf_builder *builder, wf_arena *arena);
bool wf_has_state_beneath(wf_builder *builder, wf_spelling *spelling);
wf_name_beneath wf_find_beneath(void *builder, const wf_question *question);
