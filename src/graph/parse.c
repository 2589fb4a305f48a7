// An expression's text into a tree, with C's precedence. It stops at the first fault.
#include <ctype.h>
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "graph/expression.h"

// The later passes recurse along a chain such as a + b + c, which is not nested to its writer.
enum { LONGEST_CHAIN = 2000 };

typedef struct parser {
    const wf_expression_context *context;
    wf_arena *arena;
    const char *at, *stopped_at; // The second is where the fault is.
    int depth;
    wf_expression *fault;
} parser;

typedef struct infix {
    const char *symbol;
    int precedence;
    wf_expression_kind kind;
    wf_operator op;
} infix;

// A longer symbol comes before its prefix.
static const infix infixes[] = {
    {"||", 1, WF_IS_OR, 0},
    {"&&", 2, WF_IS_AND, 0},
    {"|", 3, WF_IS_BINARY, WF_BIT_OR},
    {"^", 4, WF_IS_BINARY, WF_BIT_XOR},
    {"&", 5, WF_IS_BINARY, WF_BIT_AND},
    {"==", 6, WF_IS_BINARY, WF_EQUAL},
    {"!=", 6, WF_IS_BINARY, WF_NOT_EQUAL},
    {"<<", 8, WF_IS_BINARY, WF_SHIFT_LEFT},
    {">>", 8, WF_IS_BINARY, WF_SHIFT_RIGHT},
    {"<=", 7, WF_IS_BINARY, WF_LESS_EQUAL},
    {">=", 7, WF_IS_BINARY, WF_GREATER_EQUAL},
    {"<", 7, WF_IS_BINARY, WF_LESS},
    {">", 7, WF_IS_BINARY, WF_GREATER},
    {"+", 9, WF_IS_BINARY, WF_ADD},
    {"-", 9, WF_IS_BINARY, WF_SUBTRACT},
    {"*", 10, WF_IS_BINARY, WF_MULTIPLY},
    {"/", 10, WF_IS_BINARY, WF_DIVIDE},
    {"%", 10, WF_IS_BINARY, WF_REMAINDER},
};

static int offset_of(const parser *p) { return (int)(p->at - p->context->text); }

static wf_expression *fail(parser *p, const char *message) {
    if (!p->fault) p->stopped_at = p->at;
    if (!p->fault) p->fault = wf_expression_fault(p->context, offset_of(p), "%s", message);
    p->at += strlen(p->at);
    return p->fault;
}

static bool is_word_character(char c) { return isalnum((unsigned char)c) || c == '_'; }

static wf_expression *fail_expecting(parser *p, const char *wanted) {
    static const struct {
        const char *written, *advice;
    } habits[] = {{"=", "compare with ==, or set a variable with \"store\""},
                  {"~=", "write != for \"not equal\""},
                  {"and ", "write && for \"and\""},
                  {"or ", "write || for \"or\""},
                  {"..", "join strings with +"},
                  {"\u00A0", "this is a no-break space, so type a plain one"},
                  {"\u201C", "text goes between straight quotes"}};
    const char *advice = NULL;
    for (int i = 0; i < WF_COUNT(habits); i++)
        if (wf_starts_with(p->at, habits[i].written)) advice = habits[i].advice;
    return fail(p, wf_arena_format(p->arena, "syntax error in expression: expected %s%s%s%s",
                                   wanted, *p->at ? "" : ", but it ends here", advice ? "; " : "",
                                   advice ? advice : ""));
}

static char peek(parser *p) {
    while (isspace((unsigned char)*p->at)) p->at++;
    return *p->at;
}

static bool accept(parser *p, char c) {
    if (peek(p) != c) return false;
    p->at++;
    return true;
}

static wf_expression *node_at(parser *p, int offset, wf_expression_kind kind, wf_expression *first,
                              wf_expression *second) {
    wf_expression *expression =
        wf_expression_new(p->arena, kind, wf_type_of(WF_NONE), first, second, NULL);
    expression->offset = offset;
    if (expression->height <= LONGEST_CHAIN) return expression;
    return fail(p, wf_arena_format(
                       p->arena,
                       "this expression is too deep: it passes the limit of %d operators in a row",
                       LONGEST_CHAIN));
}

static wf_expression *parse_number(parser *p) {
    char *end = NULL;
    double number = strtod(p->at, &end);
    size_t length = (size_t)(end - p->at);
    bool hexadecimal = length > 2 && tolower((unsigned char)p->at[1]) == 'x';
    bool whole = strcspn(p->at, hexadecimal ? ".pP" : ".eE") >= length;
    if (is_word_character(*end) || *end == '.' || !isfinite(number) || (hexadecimal && !whole))
        return fail(p, "syntax error in expression: malformed number");
    if (whole && number > UINT32_MAX)
        return fail(p, "this integer does not fit in 32 bits; add \".0\" to make it a float");
    p->at = end;
    return wf_expression_literal(p->arena, whole ? WF_INTEGER_VALUE(wf_wrap((int64_t)number))
                                                 : WF_FLOAT_VALUE(number));
}

// Or the text's end.
static const char *closing_quote(const char *opening) {
    const char *end = opening + 1;
    while (*end && *end != *opening) end += *end == '\\' && end[1] ? 2 : 1;
    return end;
}

static wf_expression *parse_string(parser *p) {
    static const char escapes[] = "nrt\\\"'", meanings[] = "\n\r\t\\\"'";
    const char *start = p->at, *end = closing_quote(start);
    if (!*end) return fail(p, "syntax error in expression: this string has no closing quote");
    char *text = wf_arena_allocate(p->arena, (size_t)(end - p->at)), *next = text;
    for (p->at++; p->at < end; p->at++) {
        const char *escape = *p->at == '\\' ? strchr(escapes, p->at[1]) : NULL;
        if (*p->at == '\\' && !escape)
            return fail(p, "syntax error in expression: unknown escape; write a backslash as \\\\");
        *next++ = *(escape ? &meanings[escape - escapes] : p->at);
        if (escape) p->at++;
    }
    p->at++;
    wf_expression *literal = wf_expression_text(p->arena, text);
    literal->length = (int)(p->at - start);
    return literal;
}

static const char *parse_word(parser *p) {
    const char *start = p->at;
    while (is_word_character(*p->at)) p->at++;
    return wf_arena_slice(p->arena, start, (size_t)(p->at - start));
}

static wf_expression *parse_choice(parser *p);

static wf_expression *nested(parser *p, wf_expression *(*parse)(parser *)) {
    if (p->depth == WF_MAX_EXPRESSION_DEPTH)
        return fail(p, wf_arena_format(p->arena,
                                       "this expression is nested deeper than the limit of %d",
                                       WF_MAX_EXPRESSION_DEPTH));
    p->depth++;
    wf_expression *expression = parse(p);
    p->depth--;
    return expression;
}

static wf_expression *parse_name_or_call(parser *p) {
    wf_expression *expression = wf_expression_new(p->arena, WF_IS_NAME, wf_type_of(WF_NONE), NULL);
    expression->name = parse_word(p);
    if (!accept(p, '(')) return expression;
    expression->kind = WF_IS_CALL;
    if (accept(p, ')')) return expression;
    do wf_expression_add(p->arena, expression, nested(p, parse_choice));
    while (accept(p, ','));
    return accept(p, ')') ? expression : fail_expecting(p, "\",\" or \")\"");
}

static const char *parse_key(parser *p, wf_expression *map, wf_map *seen) {
    bool quoted = peek(p) == '"' || peek(p) == '\'';
    const char *start = p->at, *key = "";
    if (quoted || is_word_character(*p->at)) {
        const wf_expression *text = quoted ? parse_string(p) : NULL;
        key = !text ? parse_word(p) : text->kind == WF_IS_LITERAL ? text->value.string : "";
    } else {
        fail_expecting(p, "a key");
    }
    if (!p->fault && wf_map_get(seen, key)) {
        p->at = start;
        fail(p, "this key is written twice");
    }
    wf_map_set(seen, key, key);
    WF_PUSH_IN(p->arena, &map->written_keys,
               (wf_mention){WF_MENTIONS_FIELD, quoted ? WF_AS_QUOTED : WF_AS_WORD, key,
                            .item = p->context->item, .offset = (int)(start - p->context->text),
                            .length = (int)(p->at - start)});
    if (!accept(p, ':')) fail_expecting(p, "\":\"");
    return key;
}

// [1, 2] or {herb: 2}
static wf_expression *parse_collection(parser *p) {
    bool is_list = *p->at++ == '[';
    char closing = is_list ? ']' : '}';
    wf_expression *collection =
        wf_expression_new(p->arena, WF_IS_COLLECTION, wf_type_of(is_list ? WF_LIST : WF_MAP), NULL);
    if (accept(p, closing)) return collection;
    wf_map keys = {.arena = p->arena};
    do {
        const char *key = is_list ? NULL : parse_key(p, collection, &keys);
        wf_expression *item = nested(p, parse_choice);
        item->key = key;
        wf_expression_add(p->arena, collection, item);
    } while (accept(p, ',') && peek(p) != closing);
    return accept(p, closing) ? collection
                              : fail_expecting(p, is_list ? "\",\" or \"]\"" : "\",\" or \"}\"");
}

static wf_expression *parse_primary(parser *p) {
    if (accept(p, '(')) {
        wf_expression *inner = nested(p, parse_choice);
        return accept(p, ')') ? inner : fail_expecting(p, "\")\"");
    }
    int offset = offset_of(p);
    wf_expression *expression = NULL;
    if (isdigit((unsigned char)p->at[*p->at == '.']))
        expression = parse_number(p);
    else if (*p->at == '"' || *p->at == '\'')
        expression = parse_string(p);
    else if (*p->at == '[' || *p->at == '{')
        expression = parse_collection(p);
    else
        expression =
            is_word_character(*p->at) ? parse_name_or_call(p) : fail_expecting(p, "a value");
    expression->offset = offset;
    return expression;
}

static wf_expression *parse_members(parser *p) {
    wf_expression *expression = parse_primary(p);
    while (peek(p) == '[' || (peek(p) == '.' && p->at[1] != '.')) {
        int offset = offset_of(p);
        if (*p->at++ == '[') {
            expression = node_at(p, offset, WF_IS_INDEX, expression, nested(p, parse_choice));
            if (!accept(p, ']')) fail_expecting(p, "\"]\"");
            continue;
        }
        if (!is_word_character(peek(p))) {
            fail_expecting(p, "a name after the dot");
            break;
        }
        expression = node_at(p, offset_of(p), WF_IS_MEMBER, expression, NULL);
        expression->name = parse_word(p);
    }
    return expression;
}

static wf_expression *parse_unary(parser *p) {
    char symbol = peek(p);
    if (!symbol || !strchr("-!~+", symbol)) return parse_members(p);
    int offset = offset_of(p);
    p->at++;
    wf_expression *operand = nested(p, parse_unary);
    if (symbol == '-' || symbol == '!')
        return node_at(p, offset, symbol == '-' ? WF_IS_NEGATE : WF_IS_NOT, operand, NULL);
    // ~x is x ^ -1, and +x is x * 1.
    wf_expression *other =
        wf_expression_literal(p->arena, WF_INTEGER_VALUE(symbol == '~' ? -1 : 1));
    wf_expression *expression = node_at(p, offset, WF_IS_BINARY, operand, other);
    expression->op = symbol == '~' ? WF_BIT_XOR : WF_MULTIPLY;
    return expression;
}

static const infix *next_infix(parser *p) {
    char first = peek(p);
    for (int i = 0; i < WF_COUNT(infixes); i++)
        if (first == infixes[i].symbol[0] && wf_starts_with(p->at, infixes[i].symbol))
            return &infixes[i];
    return NULL;
}

static wf_expression *parse_binary(parser *p, int weakest) {
    wf_expression *left = parse_unary(p);
    for (const infix *next = NULL; (next = next_infix(p)) && next->precedence >= weakest;) {
        int offset = offset_of(p);
        p->at += strlen(next->symbol);
        left = node_at(p, offset, next->kind, left, parse_binary(p, next->precedence + 1));
        left->op = next->op;
    }
    return left;
}

static wf_expression *parse_choice(parser *p) {
    wf_expression *condition = parse_binary(p, 1);
    int offset = offset_of(p);
    if (!accept(p, '?')) return condition;
    wf_expression *choice = node_at(p, offset, WF_IS_CHOICE, condition, nested(p, parse_choice));
    if (!accept(p, ':')) return fail_expecting(p, "\":\"");
    wf_expression_add(p->arena, choice, nested(p, parse_choice));
    return choice;
}

wf_expression *wf_expression_parse(const wf_expression_context *context) {
    parser p = {.context = context, .arena = context->arena, .at = context->text};
    wf_expression *expression = parse_choice(&p);
    if (peek(&p)) fail_expecting(&p, "an operator");
    return p.fault ? p.fault : expression;
}

// A term with a fault inside is passed over by its first token, so that the rest is tried again.
static wf_expression *parse_term(parser *p) {
    const char *start = p->at;
    wf_expression *term = parse_members(p);
    if (p->fault) p->at = p->stopped_at;
    p->fault = NULL;
    if (term->kind != WF_IS_FAULTY) return term;
    p->at = start;
    if (!*parse_word(p)) p->at = closing_quote(start);
    if (*p->at) p->at++; // The quote, or the call's bracket.
    return term;
}

wf_expressions wf_expression_parse_terms(const wf_expression_context *context) {
    parser p = {.context = context, .arena = context->arena, .at = context->text};
    wf_expressions terms = {0};
    for (char next = 0; (next = peek(&p));) {
        bool is_digit = isdigit((unsigned char)next);
        if (!is_digit && (is_word_character(next) || next == '"' || next == '\''))
            WF_PUSH_IN(p.arena, &terms, parse_term(&p));
        else if (is_digit || (*p.at++ == '.' && !accept(&p, '.')))
            parse_word(&p); // A number, or a member of something that was passed over.
    }
    return terms;
}
