#include "model/text_tags.h"

#include <math.h>
#include <string.h>

static const char *const starts[] = {
    [WF_TAG_COLOR] = "color=", [WF_TAG_END_OF_COLOR] = "/color]", [WF_TAG_ICON] = "icon="};
static const char brackets[] = {'[', WF_TAG_MARK, '\0'};

// -1 if none begins here.
static int kind_at(const char *at) {
    if (*at != '[' && *at != WF_TAG_MARK) return -1;
    for (int kind = 0; kind < WF_COUNT(starts); kind++)
        if (wf_starts_with(at + 1, starts[kind])) return kind;
    return -1;
}

bool wf_tag_begins(const char *at) { return kind_at(at) >= 0; }

// "(1, 0.8, 0, 1)", which is what a color becomes when an expression joins it to a text.
static bool read_parts(const char *at, wf_value *color) {
    for (int i = 0; i < 4; i++) {
        char *end = NULL;
        if (*at++ != (i ? ',' : '(')) return false;
        color->parts[i] = fmax(0, fmin(strtod(at, &end), 1));
        if (end == at) return false;
        at = end;
    }
    return wf_equal(at, ")");
}

bool wf_tag_read(const char *at, wf_text_tag *tag, wf_error *error) {
    static const char ends[] = {']', '[', '\n', WF_TAG_MARK, '\0'};
    int kind = kind_at(at);
    if (kind < 0) return wf_fail(error, "no tag begins here");
    size_t start = 1 + strlen(starts[kind]);
    *tag = (wf_text_tag){.kind = (unsigned)kind};
    if (kind == WF_TAG_END_OF_COLOR) return (tag->length = start);
    size_t length = strcspn(at + start, ends);
    if (at[start + length] != ']') return wf_fail(error, "a tag [%s has no ]", starts[kind]);
    tag->length = start + length + 1;
    if (!length) return wf_fail(error, "the tag [%s] is empty", starts[kind]);
    if (length >= sizeof tag->icon)
        return wf_fail(error, "a tag [%s is past the limit of %zu bytes", starts[kind],
                       sizeof tag->icon - 1);
    memcpy(tag->icon, at + start, length);
    if (kind == WF_TAG_ICON) return true;
    wf_value color;
    if (!wf_color_parse(tag->icon, &color) && !read_parts(tag->icon, &color))
        return wf_fail(error, "in the tag [color=%s], write the color as #rrggbb or #rrggbbaa",
                       tag->icon);
    memcpy(tag->color, color.parts, sizeof tag->color);
    return true;
}

bool wf_has_tags(const char *text) {
    for (; (text = strpbrk(text, brackets)); text++)
        if (wf_tag_begins(text)) return true;
    return false;
}

bool wf_has_unmarked_tags(const char *text) {
    for (; (text = strchr(text, '[')); text++)
        if (wf_tag_begins(text)) return true;
    return false;
}

static void begin_tags_with(char *text, char first) {
    for (; (text = strpbrk(text, brackets)); text++)
        if (wf_tag_begins(text)) *text = first;
}

void wf_mark_tags(char *text) { begin_tags_with(text, WF_TAG_MARK); }

void wf_unmark_tags(char *text) { begin_tags_with(text, '['); }

void wf_text_add_untagged(wf_text *words, const char *text, bool all_tags) {
    while (*text) {
        wf_text_tag tag = {0};
        wf_error unused;
        if ((all_tags || *text == WF_TAG_MARK) && wf_tag_begins(text) &&
            wf_tag_read(text, &tag, &unused))
            text += tag.length;
        else
            wf_text_add_bytes(words, text++, 1);
    }
}
