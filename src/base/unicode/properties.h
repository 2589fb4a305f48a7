// What Unicode's database says of each character, under the names that its annexes use.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// clang-format off
typedef enum wf_bidi_class {
    WF_BIDI_L, WF_BIDI_R, WF_BIDI_AL, WF_BIDI_EN, WF_BIDI_ES, WF_BIDI_ET, WF_BIDI_AN, WF_BIDI_CS,
    WF_BIDI_NSM, WF_BIDI_BN, WF_BIDI_B, WF_BIDI_S, WF_BIDI_WS, WF_BIDI_ON, WF_BIDI_LRE, WF_BIDI_LRO,
    WF_BIDI_RLE, WF_BIDI_RLO, WF_BIDI_PDF, WF_BIDI_LRI, WF_BIDI_RLI, WF_BIDI_FSI, WF_BIDI_PDI
} wf_bidi_class;

// After rule LB1. WIDE_OP is an OP of East Asian width.
typedef enum wf_line_class {
    WF_LB_AL, WF_LB_B2, WF_LB_BA, WF_LB_BB, WF_LB_BK, WF_LB_CB, WF_LB_CL, WF_LB_CM,
    WF_LB_CP, WF_LB_CR, WF_LB_EB, WF_LB_EM, WF_LB_EX, WF_LB_GL, WF_LB_H2, WF_LB_H3,
    WF_LB_HL, WF_LB_HY, WF_LB_ID, WF_LB_IN, WF_LB_IS, WF_LB_JL, WF_LB_JT, WF_LB_JV,
    WF_LB_LF, WF_LB_NL, WF_LB_NS, WF_LB_NU, WF_LB_OP, WF_LB_WIDE_OP, WF_LB_PO,
    WF_LB_PR, WF_LB_QU, WF_LB_RI, WF_LB_SP, WF_LB_SY, WF_LB_WJ, WF_LB_ZW, WF_LB_ZWJ
} wf_line_class;

typedef enum wf_grapheme_class {
    WF_GRAPHEME_OTHER, WF_GRAPHEME_CR, WF_GRAPHEME_LF, WF_GRAPHEME_CONTROL, WF_GRAPHEME_EXTEND,
    WF_GRAPHEME_ZWJ, WF_GRAPHEME_REGIONAL_INDICATOR, WF_GRAPHEME_PREPEND, WF_GRAPHEME_SPACINGMARK,
    WF_GRAPHEME_L, WF_GRAPHEME_V, WF_GRAPHEME_T, WF_GRAPHEME_LV, WF_GRAPHEME_LVT,
    WF_GRAPHEME_PICTOGRAPHIC
} wf_grapheme_class;
// clang-format on

// Whether a class is among those of a set, such as WF_CLASS(WF_BIDI_R) | WF_CLASS(WF_BIDI_AL).
#define WF_CLASS(class) ((uint64_t)1 << (class))
static inline bool wf_is_among(unsigned class, uint64_t set) { return set >> class & 1; }

typedef struct wf_character_kind {
    uint8_t bidi, line, grapheme;
    bool ignorable; // It is not drawn, even by a font that lacks it.
} wf_character_kind;

typedef struct wf_bracket {
    uint32_t code, closing; // `closing` is the same for the two of a pair.
    bool opens;
} wf_bracket;

wf_character_kind wf_kind_of_character(uint32_t code);
const wf_bracket *wf_bracket_of(uint32_t code); // NULL for any other character.

// The build makes these with scripts/unicode_tables.lua. They are in the order of their characters.
// A range is its first character, shifted past a byte that holds the index of its kind.
extern const wf_character_kind wf_character_kinds[];
extern const uint32_t wf_character_ranges[];
extern const wf_bracket wf_brackets[];
extern const int wf_character_range_count, wf_bracket_count;
