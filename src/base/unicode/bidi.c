// Comments name the annex's rules.
#include "base/unicode/bidi.h"

#include <string.h>

#include "base/memory.h"

#define A(class) WF_CLASS(WF_BIDI_##class)
#define INITIATOR (A(LRI) | A(RLI) | A(FSI))
#define ISOLATE (INITIATOR | A(PDI))
#define EMBEDDING (A(LRE) | A(LRO) | A(RLE) | A(RLO))
#define REMOVED (EMBEDDING | A(PDF) | A(BN)) // X9
#define NEUTRAL (A(B) | A(S) | A(WS) | A(ON) | ISOLATE)
enum { DEEPEST = 125, MOST_OPEN_BRACKETS = 63, NONE = -1 };

typedef struct character {
    uint32_t code;
    uint8_t written, class; // Its class at first, and as the rules change it.
    uint8_t embedding, level;
    uint8_t first_strong; // Inside the isolate that it begins: L, R, or else ON.
    bool taken;           // Into a sequence.
    int partner;          // Of an initiator, its PDI; of a bracket, the place of the closing one.
} character;

// An isolating run sequence, and the directions on either side of it.
typedef struct sequence {
    character **items;
    int count;
    uint8_t start, end, own;
} sequence;

static uint8_t direction_of(int level) { return level & 1 ? WF_BIDI_R : WF_BIDI_L; }

static int higher(int a, int b) { return a > b ? a : b; }

// BD9, and P2 for the paragraph and each isolate. Gives the paragraph's first strong direction.
static uint8_t match_isolates(character *all, int count) {
    uint8_t outermost = WF_BIDI_ON;
    int open = NONE; // Until it is closed, an initiator's partner is the one around it.
    for (int i = 0; i < count; i++) {
        uint8_t *first = open == NONE ? &outermost : &all[open].first_strong;
        if (wf_is_among(all[i].class, A(L) | A(R) | A(AL)) && *first == WF_BIDI_ON)
            *first = all[i].class == WF_BIDI_L ? WF_BIDI_L : WF_BIDI_R;
        if (wf_is_among(all[i].class, INITIATOR)) {
            all[i].partner = open;
            open = i;
        } else if (all[i].class == WF_BIDI_PDI && open != NONE) {
            character *initiator = &all[open];
            open = initiator->partner;
            initiator->partner = i;
        }
    }
    while (open != NONE) {
        character *unmatched = &all[open];
        open = unmatched->partner;
        unmatched->partner = NONE;
    }
    return outermost;
}

typedef struct embeddings {
    struct {
        uint8_t level, override; // ON overrides nothing.
        bool isolate;
    } stack[DEEPEST + 2];
    int top, isolates, excess_isolates, excess_embeddings;
} embeddings;

static void open_embedding(embeddings *e, const character *c) { // X2 to X5c
    bool isolate = wf_is_among(c->written, INITIATOR);
    bool from_right = wf_is_among(c->written, A(RLE) | A(RLO) | A(RLI)) ||
                      (c->written == WF_BIDI_FSI && c->first_strong == WF_BIDI_R);
    int now = e->stack[e->top].level, level = from_right ? (now + 1) | 1 : (now + 2) & ~1;
    if (level > DEEPEST || e->excess_isolates || e->excess_embeddings) {
        e->excess_embeddings += !isolate && !e->excess_isolates;
        e->excess_isolates += isolate;
        return;
    }
    e->isolates += isolate;
    e->stack[++e->top].level = (uint8_t)level;
    e->stack[e->top].override =
        wf_is_among(c->written, A(LRO) | A(RLO)) ? direction_of(level) : WF_BIDI_ON;
    e->stack[e->top].isolate = isolate;
}

static void close_embedding(embeddings *e, bool isolate) { // X6a, X7
    if (e->excess_isolates) {
        e->excess_isolates -= isolate;
    } else if (isolate && e->isolates) {
        e->excess_embeddings = 0;
        while (e->top && !e->stack[e->top--].isolate) continue;
        e->isolates--;
    } else if (!isolate && e->excess_embeddings) {
        e->excess_embeddings--;
    } else if (!isolate && e->top && !e->stack[e->top].isolate) {
        e->top--;
    }
}

static void embed(character *all, int count, int base) {
    embeddings e = {.stack = {{(uint8_t)base, WF_BIDI_ON, false}}};
    for (character *c = all; c < all + count; c++) {
        if (wf_is_among(c->written, A(PDF) | A(PDI)))
            close_embedding(&e, c->written == WF_BIDI_PDI);
        if (c->written == WF_BIDI_B) e = (embeddings){.stack = {e.stack[0]}}; // X8
        c->embedding = e.stack[e.top].level;
        if (e.stack[e.top].override != WF_BIDI_ON) c->class = e.stack[e.top].override;
        if (wf_is_among(c->written, EMBEDDING | INITIATOR)) open_embedding(&e, c);
    }
}

static uint8_t class_at(const sequence *s, int index) {
    return index < 0 ? s->start : index < s->count ? s->items[index]->class : s->end;
}

// The end of the stretch from `first` on whose classes are all in the set.
static int end_of(const sequence *s, int first, uint64_t set) {
    while (first < s->count && wf_is_among(s->items[first]->class, set)) first++;
    return first;
}

static void fill(const sequence *s, int first, int end, uint8_t class) {
    for (; first < end; first++) s->items[first]->class = class;
}

static void resolve_marks_and_arabic(const sequence *s) { // W1 to W3
    uint8_t strong = s->start, last = s->start;
    for (int i = 0; i < s->count; i++) {
        uint8_t *class = &s->items[i]->class;
        if (*class == WF_BIDI_NSM) *class = wf_is_among(last, ISOLATE) ? WF_BIDI_ON : last;
        last = *class;
        if (wf_is_among(*class, A(L) | A(R) | A(AL))) strong = *class;
        if (*class == WF_BIDI_EN && strong == WF_BIDI_AL) *class = WF_BIDI_AN;
        if (*class == WF_BIDI_AL) *class = WF_BIDI_R;
    }
}

static void resolve_numbers(const sequence *s) {
    for (int i = 0; i < s->count; i++) { // W4
        uint8_t before = class_at(s, i - 1);
        uint64_t separators = before == WF_BIDI_EN   ? A(ES) | A(CS)
                              : before == WF_BIDI_AN ? A(CS)
                                                     : 0;
        if (wf_is_among(class_at(s, i), separators) && class_at(s, i + 1) == before)
            s->items[i]->class = before;
    }
    for (int i = 0, end = 0; i < s->count; i = end + 1) { // W5
        end = end_of(s, i, A(ET));
        if (class_at(s, i - 1) == WF_BIDI_EN || class_at(s, end) == WF_BIDI_EN)
            fill(s, i, end, WF_BIDI_EN);
    }
    uint8_t strong = s->start;
    for (int i = 0; i < s->count; i++) { // W6, W7
        uint8_t *class = &s->items[i]->class;
        if (wf_is_among(*class, A(ES) | A(ET) | A(CS))) *class = WF_BIDI_ON;
        if (wf_is_among(*class, A(L) | A(R))) strong = *class;
        if (*class == WF_BIDI_EN && strong == WF_BIDI_L) *class = WF_BIDI_L;
    }
}

// From rule N0 on, numbers count as running from the right. ON for a neutral.
static uint8_t strong_at(const sequence *s, int index) {
    uint8_t class = class_at(s, index);
    return class == WF_BIDI_L ? WF_BIDI_L : wf_is_among(class, NEUTRAL) ? WF_BIDI_ON : WF_BIDI_R;
}

static void pair_brackets(const sequence *s) { // BD16
    struct {
        uint32_t closing;
        character *character;
    } open[MOST_OPEN_BRACKETS];
    int depth = 0;
    for (int i = 0; i < s->count; i++) s->items[i]->partner = NONE;
    for (int i = 0; i < s->count; i++) {
        const wf_bracket *bracket =
            s->items[i]->class == WF_BIDI_ON ? wf_bracket_of(s->items[i]->code) : NULL;
        if (!bracket) continue;
        if (bracket->opens && depth == MOST_OPEN_BRACKETS) return;
        if (bracket->opens) {
            open[depth].closing = bracket->closing;
            open[depth++].character = s->items[i];
            continue;
        }
        int match = depth - 1;
        while (match >= 0 && open[match].closing != bracket->closing) match--;
        if (match < 0) continue;
        open[match].character->partner = i;
        depth = match;
    }
}

static void set_bracket(const sequence *s, int index, uint8_t class) {
    do s->items[index++]->class = class;
    while (index < s->count && s->items[index]->written == WF_BIDI_NSM);
}

static void resolve_brackets(const sequence *s) { // N0
    pair_brackets(s);
    uint8_t before = s->start;
    for (int i = 0; i < s->count; i++) {
        int closing = s->items[i]->partner;
        uint64_t inside = 0;
        for (int k = i + 1; k < closing; k++) inside |= WF_CLASS(strong_at(s, k));
        if (inside & (A(L) | A(R))) {
            uint8_t class = wf_is_among(s->own, inside) ? s->own : before;
            set_bracket(s, i, class);
            set_bracket(s, closing, class);
        }
        if (strong_at(s, i) != WF_BIDI_ON) before = strong_at(s, i);
    }
}

static void resolve(const sequence *s) {
    resolve_marks_and_arabic(s);
    resolve_numbers(s);
    resolve_brackets(s);
    for (int i = 0, end = 0; i < s->count; i = end + 1) { // N1, N2
        end = end_of(s, i, NEUTRAL);
        fill(s, i, end, strong_at(s, i - 1) == strong_at(s, end) ? strong_at(s, end) : s->own);
    }
    for (int i = 0; i < s->count; i++) { // I1, I2
        character *c = s->items[i];
        bool is_even_number = s->own == WF_BIDI_L && wf_is_among(c->class, A(EN) | A(AN));
        c->level = (uint8_t)(c->embedding + (is_even_number ? 2 : c->class != s->own));
    }
}

// X10: gathers the sequence that begins at `first`, and gives the level that follows it.
static int gather(sequence *s, character *all, int count, int first, int base) {
    s->count = 0;
    for (int i = first; i < count; i++) {
        character *c = &all[i];
        if (wf_is_among(c->written, REMOVED)) continue;
        if (c->embedding != all[first].embedding) {
            const character *last = s->items[s->count - 1];
            if (!wf_is_among(last->written, INITIATOR)) return c->embedding;
            if (last->partner == NONE) return base;
            c = &all[i = last->partner];
        }
        c->taken = true;
        s->items[s->count++] = c;
    }
    return base;
}

int wf_bidi_levels(const uint32_t *codes, int count, int base, uint8_t *levels) {
    uint64_t classes = 0;
    for (int i = 0; i < count; i++) classes |= WF_CLASS(wf_kind_of_character(codes[i]).bidi);
    if (base != 1 && !(classes & (A(R) | A(AL) | A(AN) | EMBEDDING | INITIATOR))) {
        memset(levels, 0, (size_t)count);
        return 0;
    }
    character *all = wf_allocate((size_t)(count + 1) * sizeof *all);
    sequence s = {.items = wf_allocate((size_t)(count + 1) * sizeof(character *))};
    for (int i = 0; i < count; i++) {
        uint8_t class = wf_kind_of_character(codes[i]).bidi;
        all[i] = (character){codes[i], class, class, .first_strong = WF_BIDI_ON, .partner = NONE};
    }
    uint8_t first_strong = match_isolates(all, count);
    if (base == WF_LEVEL_OF_TEXT) base = first_strong == WF_BIDI_R;
    embed(all, count, base);
    for (int i = 0, before = base; i < count; i++) {
        if (wf_is_among(all[i].written, REMOVED)) {
            levels[i] = i ? levels[i - 1] : (uint8_t)base;
            continue;
        }
        int own = all[i].embedding;
        if (!all[i].taken) {
            s.end = direction_of(higher(own, gather(&s, all, count, i, base)));
            s.start = direction_of(higher(own, before));
            s.own = direction_of(own);
            resolve(&s);
        }
        before = own;
        levels[i] = all[i].level;
    }
    wf_free(s.items);
    wf_free(all);
    return base;
}

void wf_bidi_end_line(const uint32_t *codes, int count, int base, uint8_t *levels) { // L1
    bool trailing = true;
    for (int i = count - 1; i >= 0; i--) {
        uint8_t class = wf_kind_of_character(codes[i]).bidi;
        trailing = wf_is_among(class, A(B) | A(S)) ||
                   (trailing && wf_is_among(class, A(WS) | ISOLATE | REMOVED));
        if (trailing) levels[i] = (uint8_t)base;
    }
}

void wf_bidi_order(const uint8_t *levels, int count, int *order) { // L2
    int highest = 0;
    for (int i = 0; i < count; i++) {
        order[i] = i;
        highest = higher(highest, levels[i]);
    }
    for (int level = highest; level > 0; level--)
        for (int first = 0, end = 0; first < count; first = end + 1) {
            for (end = first; end < count && levels[order[end]] >= level;) end++;
            for (int a = first, b = end - 1; a < b; a++, b--) {
                int kept = order[a];
                order[a] = order[b];
                order[b] = kept;
            }
        }
}
