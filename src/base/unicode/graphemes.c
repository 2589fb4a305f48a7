#include "base/unicode/graphemes.h"

#include "base/utf8.h"

#define A(class) WF_CLASS(WF_GRAPHEME_##class)

static bool joins(const wf_grapheme_walk *walk, wf_grapheme_class next) {
    if (walk->last == WF_GRAPHEME_CR && next == WF_GRAPHEME_LF) return true;
    if ((WF_CLASS(walk->last) | WF_CLASS(next)) & (A(CR) | A(LF) | A(CONTROL))) return false;
    if (wf_is_among(next, A(EXTEND) | A(ZWJ) | A(SPACINGMARK))) return true;
    switch (walk->last) {
    case WF_GRAPHEME_L: return wf_is_among(next, A(L) | A(V) | A(LV) | A(LVT));
    case WF_GRAPHEME_LV:
    case WF_GRAPHEME_V: return wf_is_among(next, A(V) | A(T));
    case WF_GRAPHEME_LVT:
    case WF_GRAPHEME_T: return next == WF_GRAPHEME_T;
    case WF_GRAPHEME_PREPEND: return true;
    case WF_GRAPHEME_ZWJ: return walk->in_picture && next == WF_GRAPHEME_PICTOGRAPHIC;
    default: return walk->in_flag && next == WF_GRAPHEME_REGIONAL_INDICATOR;
    }
}

bool wf_grapheme_begins(wf_grapheme_walk *walk, wf_grapheme_class next) {
    bool begins = !walk->begun || !joins(walk, next);
    bool extends = walk->last != WF_GRAPHEME_ZWJ && wf_is_among(next, A(EXTEND) | A(ZWJ));
    *walk = (wf_grapheme_walk){true, next,
                               next == WF_GRAPHEME_PICTOGRAPHIC || (walk->in_picture && extends),
                               next == WF_GRAPHEME_REGIONAL_INDICATOR && !walk->in_flag};
    return begins;
}

static bool step(wf_grapheme_walk *walk, const char **at) {
    return wf_grapheme_begins(walk, wf_kind_of_character(wf_utf8_next(at)).grapheme);
}

size_t wf_grapheme_before(const char *text, size_t index) {
    wf_grapheme_walk walk = {0};
    size_t found = 0;
    for (const char *at = text; *at && (size_t)(at - text) < index;) {
        size_t here = (size_t)(at - text);
        if (step(&walk, &at)) found = here;
    }
    return found;
}

size_t wf_grapheme_after(const char *text, size_t index) {
    wf_grapheme_walk walk = {0};
    for (const char *at = text;;) {
        size_t here = (size_t)(at - text);
        if (!*at || (step(&walk, &at) && here > index)) return here;
    }
}
