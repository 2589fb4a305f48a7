#include "graph/wrapping.h"

#include <ctype.h>
#include <string.h>

enum { WIDTH = 120, DEEPEST_INDENT = 24, HANGING_INDENT = 2, SHORTEST_PART = 24 };

typedef enum context { IN_CODE, IN_STRING, IN_COMMENT } context;

typedef struct place {
    size_t at;
    context context;
    int depth; // Of brackets.
} place;

// Steps over a character, or a whole escape.
static void advance(const char *line, place *p) {
    char c = line[p->at++];
    if (p->context == IN_STRING && c == '\\') {
        p->at += isdigit((unsigned char)line[p->at]) ? 3 : 1;
    } else if (p->context != IN_COMMENT && c == '"') {
        p->context = p->context == IN_STRING ? IN_CODE : IN_STRING;
    } else if (p->context == IN_CODE) {
        p->depth += (strchr("([{", c) != NULL) - (strchr(")]}", c) != NULL);
        if (c == '-' && line[p->at] == '-') p->context = IN_COMMENT;
    }
}

// How bad it is for a part to begin here. Negative: it cannot.
static int cost_of_break(const char *line, place p) {
    enum { PER_BRACKET = 3, BETWEEN_WORDS = 1000, IN_A_WORD = 2000 };
    const char *next = line + p.at;
    bool after_space = next[-1] == ' ';
    if (*next == ' ' || ((unsigned char)*next & 0xC0) == 0x80) return -1;
    if (p.context != IN_CODE) return after_space ? BETWEEN_WORDS : IN_A_WORD;
    if (!after_space) return -1;
    bool is_logical = wf_starts_with(next, "and ") || wf_starts_with(next, "or ");
    return PER_BRACKET * p.depth + (next[-2] == ',' || wf_starts_with(next, "-- ") ? 0
                                    : is_logical                                   ? 1
                                                                                   : 8);
}

// Where the part after this one begins: the end of the line, if the rest fits or cannot be broken.
static place find_break(const char *line, size_t length, place from, size_t room) {
    place best = {length, IN_CODE, 0};
    int least = -1;
    if (length - from.at <= room) return best;
    for (place p = from; p.at < length && (least < 0 || p.at - from.at <= room);
         advance(line, &p)) {
        int cost = p.at - from.at < SHORTEST_PART ? -1 : cost_of_break(line, p);
        if (cost < 0 || (least >= 0 && cost > least)) continue;
        best = p;
        least = cost;
    }
    return best;
}

int wf_add_wrapped_line(wf_text *lua, int indent, const char *line, size_t length) {
    place from = {0, IN_CODE, 0};
    if (indent > DEEPEST_INDENT) indent = DEEPEST_INDENT;
    for (int parts = 1;; parts++) {
        int own = !length ? 0 : parts == 1 || *line == '-' ? indent : indent + HANGING_INDENT;
        for (int i = 0; i < own; i++) wf_text_add_bytes(lua, "  ", 2);
        if (from.context == IN_COMMENT) wf_text_add(lua, "--     ");
        place next = find_break(line, length, from, (size_t)(WIDTH - 2 * own));
        size_t end = next.at;
        while (next.context != IN_STRING && end > from.at && line[end - 1] == ' ') end--;
        wf_text_add_bytes(lua, line + from.at, end - from.at);
        // `\z` skips the line break and the indentation after it.
        wf_text_add(lua, next.context == IN_STRING ? "\\z\n" : "\n");
        if (next.at == length) return parts;
        from = next;
    }
}
