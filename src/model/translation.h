// A game's texts in its other languages, from locale/LANGUAGE.po.
#pragma once

#include "model/po.h"

typedef struct wf_translation {
    wf_arena arena;
    wf_map messages; // By the text as it is written.
    bool exists;     // The game, or a package, has a file for it.
    wf_error fault;  // The first, if it has any. Then it has no messages.
} wf_translation;

// Each of these takes a NULL translation, and gives the text itself if that has nothing for it.
const char *wf_translate(const wf_translation *translation, const char *text);
const char *wf_translate_plural(const wf_translation *translation, const char *one,
                                const char *many, uint64_t n);

// Adds the entries of one file, in place of any for the same texts. `path` must outlast it.
void wf_translation_add(wf_translation *translation, const char *path, const wf_text *bytes,
                        wf_report *report);

// All that have been asked for. They are content, and never move. Start with {.root = root}.
typedef struct wf_translations {
    const char *root;
    wf_names languages;
    wf_map loaded;
} wf_translations;

const wf_translation *wf_translations_get(wf_translations *all, const char *language);
void wf_translations_reload(wf_translations *all,
                            wf_report *report); // A faulty one stays as it was.
void wf_translations_free(wf_translations *all);

wf_strings wf_game_languages(wf_arena *arena, const char *root); // Those that have a file.
void wf_translations_check(const char *root, wf_report *report);
