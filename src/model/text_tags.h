// The markup in text that players read: [color=#ffcc00], [/color] and [icon=coin.png].
//
// A tag counts only where the game wrote it. A text that is put together in play has the `[` of
// each such tag turned into a *mark*, which nobody can type, and its other brackets stay text.
#pragma once

#include "base/report.h"
#include "model/value.h"

enum { WF_TAG_MARK = '\x01' };

typedef struct wf_text_tag {
    enum { WF_TAG_COLOR, WF_TAG_END_OF_COLOR, WF_TAG_ICON } kind;
    size_t length; // With its brackets.
    double color[4];
    char icon[256];
} wf_text_tag;

bool wf_tag_begins(const char *at); // As a known one does, with a bracket or a mark.
// For one that begins at `at`. False if it is bad, and so stays text. Its `length` is then 0 if it
// has no end.
bool wf_tag_read(const char *at, wf_text_tag *tag, wf_error *error);

bool wf_has_tags(const char *text); // Marked or not.
bool wf_has_unmarked_tags(const char *text);
void wf_mark_tags(char *text);
void wf_unmark_tags(char *text);
// Leaves out each good tag that is marked, and with `all_tags` the others too.
void wf_text_add_untagged(wf_text *words, const char *text, bool all_tags);
