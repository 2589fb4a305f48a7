#include "model/plural.h"

#include <string.h>

#include "base/text.h"

enum { DEEPEST = 100 };

typedef struct reader {
    const char *at;
    uint64_t n;
    int depth;
    bool failed;
} reader;

// One that begins another comes after it.
static const struct {
    const char *symbol;
    int precedence;
} operators[] = {{"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<=", 4}, {">=", 4}, {"<", 4},
                 {">", 4},  {"+", 5},  {"-", 5},  {"*", 6},  {"/", 6},  {"%", 6}};

static bool take(reader *r, const char *symbol) {
    r->at += strspn(r->at, " \t");
    if (!wf_starts_with(r->at, symbol)) return false;
    r->at += strlen(symbol);
    return true;
}

static uint64_t apply(const char *symbol, uint64_t a, uint64_t b) {
    switch (*symbol) {
    case '|': return a || b;
    case '&': return a && b;
    case '=': return a == b;
    case '!': return a != b;
    case '<': return symbol[1] ? a <= b : a < b;
    case '>': return symbol[1] ? a >= b : a > b;
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    case '/': return b ? a / b : 0;
    default: return b ? a % b : 0;
    }
}

static uint64_t read_choice(reader *r);

static uint64_t read_operand(reader *r) {
    int negations = 0;
    while (take(r, "!")) negations++;
    uint64_t value = 0;
    if (take(r, "n")) {
        value = r->n;
    } else if (take(r, "(")) {
        value = read_choice(r);
        r->failed |= !take(r, ")");
    } else {
        r->failed |= *r->at < '0' || *r->at > '9';
        while (*r->at >= '0' && *r->at <= '9') value = value * 10 + (uint64_t)(*r->at++ - '0');
    }
    for (; negations; negations--) value = !value;
    return value;
}

static uint64_t read_operations(reader *r, int least) {
    uint64_t value = read_operand(r);
    for (int i = 0; i < WF_COUNT(operators) && !r->failed; i++) {
        if (operators[i].precedence < least || !take(r, operators[i].symbol)) continue;
        value = apply(operators[i].symbol, value, read_operations(r, operators[i].precedence + 1));
        i = -1;
    }
    return value;
}

static uint64_t read_choice(reader *r) {
    r->failed |= ++r->depth > DEEPEST;
    uint64_t value = r->failed ? 0 : read_operations(r, 1);
    if (!r->failed && take(r, "?")) {
        uint64_t if_so = read_choice(r);
        r->failed |= !take(r, ":");
        uint64_t if_not = read_choice(r);
        value = value ? if_so : if_not;
    }
    r->depth--;
    return value;
}

bool wf_plural_form(const char *formula, uint64_t n, uint64_t *form) {
    reader r = {formula, n, .depth = 0};
    *form = read_choice(&r);
    return !r.failed && take(&r, "") && !*r.at;
}
