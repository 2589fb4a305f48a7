// The numbers in comments are those of the annex's rules, as of Unicode 15.0.
#include "base/unicode/line_breaks.h"

#define A(class) WF_CLASS(WF_LB_##class)
#define ANY UINT64_MAX
#define LETTER (A(AL) | A(HL))
#define MARK (A(CM) | A(ZWJ))
#define OPENING (A(OP) | A(WIDE_OP))
#define AFFIX (A(PR) | A(PO))
#define PICTURE (A(ID) | A(EB) | A(EM))
#define HANGUL (A(JL) | A(JV) | A(JT) | A(H2) | A(H3))

// What has come so far, each as a set of one class. A mark counts as the character that bears it.
typedef struct history {
    uint64_t last, before_last, before_spaces;
    bool joiner;  // The very last was one.
    bool in_flag; // An odd number of regional indicators came last.
    bool in_number, number_closed;
} history;

// From rule 21 on, the pairs that stay together whatever is around them.
static const struct {
    uint64_t last, next;
} bonds[] = {
    {ANY, A(BA) | A(HY) | A(NS) | A(IN)}, // 21, 22
    {A(BB), ANY},
    {A(SY), A(HL)},
    {LETTER | A(NU), LETTER | A(NU) | A(OP)}, // 23, 28, 30
    {A(PR), PICTURE | HANGUL},                // 23a, 27
    {PICTURE | HANGUL, A(PO)},
    {AFFIX, LETTER}, // 24
    {LETTER, AFFIX},
    {AFFIX | A(HY), A(NU)},                 // 25
    {A(JL), A(JL) | A(JV) | A(H2) | A(H3)}, // 26
    {A(JV) | A(H2), A(JV) | A(JT)},
    {A(JT) | A(H3), A(JT)},
    {A(IS), LETTER},         // 29
    {A(CP), LETTER | A(NU)}, // 30
    {A(EB), A(EM)},          // 30b
};

static uint64_t class_of(uint32_t code) { return WF_CLASS(wf_kind_of_character(code).line); }

static bool digit_follows(const uint32_t *at, const uint32_t *end) {
    while (++at < end && class_of(*at) & MARK) continue;
    return at < end && class_of(*at) == A(NU);
}

static bool holds_across_spaces(const history *h, uint64_t next) {
    return next & (A(WJ) | A(CL) | A(CP) | A(EX) | A(IS) | A(SY)) ||  // 11, 13
           (next == A(GL) && !(h->last & (A(SP) | A(BA) | A(HY)))) || // 12a
           h->before_spaces & OPENING ||                              // 14
           (h->before_spaces == A(QU) && next & OPENING) ||           // 15
           (h->before_spaces & (A(CL) | A(CP)) && next == A(NS)) ||   // 16
           (h->before_spaces == A(B2) && next == A(B2));              // 17
}

static bool is_bound(const history *h, uint64_t next, const uint32_t *at, const uint32_t *end) {
    for (unsigned i = 0; i < sizeof bonds / sizeof *bonds; i++)
        if (h->last & bonds[i].last && next & bonds[i].next) return true;
    return (h->before_last == A(HL) && h->last & (A(HY) | A(BA))) ||        // 21a
           (h->last & AFFIX && next & OPENING && digit_follows(at, end)) || // 25
           (h->in_number && next == A(NU)) ||
           ((h->in_number || h->number_closed) && next & AFFIX) ||
           (h->in_flag && next == A(RI)); // 30a
}

static wf_break break_before(const history *h, uint64_t next, const uint32_t *at,
                             const uint32_t *end) {
    const uint64_t hard = A(BK) | A(CR) | A(LF) | A(NL);
    if (!h->last || (h->last == A(CR) && next == A(LF))) return WF_NO_BREAK;
    if (h->last & hard) return WF_MUST_BREAK;
    if (next & (hard | A(SP) | A(ZW))) return WF_NO_BREAK;
    if (h->before_spaces == A(ZW)) return WF_MAY_BREAK;
    if (h->joiner || h->last & (A(WJ) | A(GL)) || holds_across_spaces(h, next)) return WF_NO_BREAK;
    if (h->last == A(SP)) return WF_MAY_BREAK;
    if ((h->last | next) & A(QU)) return WF_NO_BREAK;
    if ((h->last | next) & A(CB)) return WF_MAY_BREAK;
    return is_bound(h, next, at, end) ? WF_NO_BREAK : WF_MAY_BREAK;
}

void wf_find_line_breaks(const uint32_t *codes, int count, uint8_t *breaks) {
    const uint64_t bears_none = A(BK) | A(CR) | A(LF) | A(NL) | A(SP) | A(ZW);
    history h = {0};
    for (int i = 0; i < count; i++) {
        uint64_t own = class_of(codes[i]), next = own & MARK ? A(AL) : own;
        if (own & MARK && h.last & ~bears_none) { // 9
            breaks[i] = WF_NO_BREAK;
            h.joiner = own == A(ZWJ);
            continue;
        }
        breaks[i] = (uint8_t)break_before(&h, next, &codes[i], &codes[count]);
        h = (history){.last = next,
                      .before_last = h.last,
                      .before_spaces = next == A(SP) ? h.before_spaces : next,
                      .joiner = own == A(ZWJ),
                      .in_flag = next == A(RI) && !h.in_flag,
                      .in_number = next == A(NU) || (h.in_number && next & (A(SY) | A(IS))),
                      .number_closed = h.in_number && next & (A(CL) | A(CP))};
    }
}
