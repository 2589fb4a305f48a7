#include "base/formatted_number.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/csv.h"

enum { LONGEST = 400 }; // A double written out in full is shorter.

// What stands before and after the digits.
typedef struct affixes {
    int signs, currencies, percents, opened, closed;
    bool is_negative;
} affixes;

static bool is_digit(char c) { return isdigit((unsigned char)c); }

static bool take(const char **at, const char *word) {
    if (!wf_starts_with(*at, word)) return false;
    *at += strlen(word);
    return true;
}

static bool take_currency(const char **at) {
    static const char *const symbols[] = {
        "$",  "€",  "£",  "¥",   "￥", "₹",  "₽", "₩",   "₺",   "₴",   "₪",   "₫",  "฿",
        "R$", "zł", "Kč", "kr.", "kr", "Ft", "CHF", "EUR", "USD", "GBP", "US$", "元", "円"};
    for (int i = 0; i < WF_COUNT(symbols); i++)
        if (take(at, symbols[i])) return true;
    return false;
}

static void take_affixes(const char **at, affixes *found, bool leading) {
    while (**at && !is_digit(**at)) {
        if (wf_space_length(*at)) {
            *at += wf_space_length(*at);
        } else if (leading && (take(at, "-") || take(at, "\u2212"))) {
            found->signs++;
            found->is_negative = true;
        } else if (leading && take(at, "+")) {
            found->signs++;
        } else if (take(at, leading ? "(" : ")")) {
            ++*(leading ? &found->opened : &found->closed);
        } else if (take(at, "%")) {
            found->percents++;
        } else if (take_currency(at)) {
            found->currencies++;
        } else {
            return;
        }
    }
}

// Copies digits and the marks among them. A space or an apostrophe between digits becomes '_'.
static bool take_digits(const char **at, char *digits) {
    for (int length = 0; length < LONGEST; length++) {
        const char *next = *at + wf_space_length(*at);
        if (next == *at && !take(&next, "'")) take(&next, "\u2019");
        if (next > *at && **at != '\n' && is_digit(*next)) {
            digits[length] = '_';
            *at = next;
        } else if (is_digit(**at) || **at == '.' || **at == ',') {
            digits[length] = *(*at)++;
        } else {
            digits[length] = '\0';
            return strpbrk(digits, "0123456789") != NULL;
        }
    }
    return false;
}

// Whether the first `length` bytes are digits in groups of three, or of two before the last one as
// in India, with `mark` between them.
static bool is_grouped(const char *digits, size_t length, char mark) {
    size_t at = strspn(digits, "0123456789"), group = at;
    if (!group || group > 3 || *digits == '0') return false;
    for (; at < length; at += group + 1) {
        group = strspn(digits + at + 1, "0123456789");
        if (digits[at] != mark || (group != 3 && (group != 2 || mark != ','))) return false;
    }
    return group == 3;
}

// `point` is where the decimals begin, or NULL. A percentage shifts the exponent, so that 7% is the
// very number that 0.07 is.
static double value_of(const char *digits, const char *point, long exponent) {
    char plain[LONGEST + 32];
    int length = 0;
    for (const char *at = digits; *at; at++) {
        if (is_digit(*at)) plain[length++] = *at;
        exponent -= point && at > point;
    }
    snprintf(plain + length, sizeof plain - (size_t)length, "e%ld", exponent);
    return strtod(plain, NULL);
}

static char other_mark(char mark) { return (char)(mark == '.' ? ',' : mark == ',' ? '.' : 0); }

static bool read_digits(const char *digits, long exponent, bool is_scientific,
                        wf_formatted_number *number) {
    const char *first = strpbrk(digits, ".,_"), *last = first;
    for (const char *at = first; at; at = strpbrk(at + 1, ".,_")) last = at;
    bool is_whole = !first || (!is_scientific && is_grouped(digits, strlen(digits), *first));
    bool has_decimals =
        first && *last != '_' &&
        (first == last || (*first != *last && is_grouped(digits, (size_t)(last - digits), *first)));
    number->value = value_of(digits, has_decimals ? last : NULL, exponent);
    if (is_whole && has_decimals) {
        number->ambiguous_mark = *last;
        number->grouped_value = value_of(digits, NULL, exponent);
    } else if (first) {
        number->decimal_mark = (char)(has_decimals ? *last : other_mark(*first));
    }
    return is_whole || has_decimals;
}

static bool take_exponent(const char **at, long *exponent) {
    enum { BEYOND_ANY_DOUBLE = 9999 };
    if (**at != 'e' && **at != 'E') return false;
    const char *sign = *at + 1;
    if (!is_digit(sign[*sign == '+' || *sign == '-'])) return false;
    char *end = NULL;
    *exponent =
        (long)fmax(-BEYOND_ANY_DOUBLE, fmin((double)strtol(sign, &end, 10), BEYOND_ANY_DOUBLE));
    *at = end;
    return true;
}

bool wf_formatted_number_read(const char *text, wf_formatted_number *number) {
    *number = (wf_formatted_number){0};
    affixes found = {0};
    char digits[LONGEST];
    long exponent = 0;
    take_affixes(&text, &found, true);
    // The accounting format shows zero as "$ -".
    if (!*text) return found.currencies == 1 && found.is_negative;
    if (!take_digits(&text, digits)) return false;
    bool is_scientific = take_exponent(&text, &exponent);
    take_affixes(&text, &found, false);
    if (*text || found.opened != found.closed || found.signs + found.opened > 1 ||
        found.currencies + found.percents > 1 ||
        !read_digits(digits, exponent - 2L * found.percents, is_scientific, number))
        return false;
    number->is_percentage = found.percents;
    if (found.is_negative || found.opened) {
        number->value = 0 - number->value; // Unlike a minus sign, this keeps "-0.00" plain zero.
        number->grouped_value = -number->grouped_value;
    }
    return isfinite(number->value) && isfinite(number->grouped_value);
}
