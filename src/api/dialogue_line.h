// A line of dialogue, on its way from a script to the box.
#pragma once

#include "api/screen.h"

typedef struct wf_dialogue_line {
    wf_screen *from; // NULL: there is no line.
    wf_entity asker;
    const char *text, *speaker, *portrait;
    bool translates_text, translates_speaker;
    wf_strings options; // An empty one is not offered.
    wf_arena arena;     // Holds the texts.
} wf_dialogue_line;

static inline void wf_dialogue_line_clear(wf_dialogue_line *line) {
    wf_arena_free(&line->arena);
    *line = (wf_dialogue_line){0};
}
