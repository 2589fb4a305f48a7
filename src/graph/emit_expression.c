// A typed expression into Lua.
#include <math.h>
#include <string.h>

#include "graph/collections.h"
#include "graph/writer.h"

// Lua's parser and registers give out near 200 levels, so deeper code moves into a function.
enum { DEEPEST = 40 };

typedef struct code {
    const char *text;
    wf_binding_power binding;
    int depth;
    bool branches; // It ends in `and` or `or`.
} code;

static code write(wf_writer *w, const wf_expression *e);

static code atom(const char *text) { return (code){text, WF_BINDS_ATOM, 0, false}; }

static int deeper(code a, code b) { return (a.depth > b.depth ? a.depth : b.depth) + 2; }

static const char *bound(wf_writer *w, code c, wf_binding_power binding) {
    return c.binding >= binding ? c.text : wf_arena_format(w->arena, "(%s)", c.text);
}

static code infix(wf_writer *w, code left, const char *symbol, code right,
                  wf_binding_power binding) {
    // Joining strings is associative, so neither side of `..` needs parentheses for another.
    wf_binding_power tighter = binding == WF_BINDS_CONCAT ? binding : binding + 1;
    const char *text = wf_arena_format(
        w->arena, "%s %s %s", bound(w, left, binding == WF_BINDS_COMPARE ? tighter : binding),
        symbol, bound(w, right, tighter));
    return (code){text, binding, deeper(left, right), binding <= WF_BINDS_AND};
}

static code prefix(wf_writer *w, const char *symbol, code operand) {
    // Two minus signs in a row would open a comment.
    return (code){wf_arena_format(w->arena, "%s%s", symbol, bound(w, operand, WF_BINDS_ATOM)),
                  WF_BINDS_UNARY, operand.depth + 2, operand.branches};
}

static code apply(wf_writer *w, const char *function, const code *arguments, int count) {
    wf_text text = {0};
    int depth = 0;
    wf_text_format(&text, "%s(", function);
    for (int i = 0; i < count; i++) {
        wf_text_format(&text, "%s%s", i ? ", " : "", arguments[i].text);
        if (arguments[i].depth + i > depth) depth = arguments[i].depth + i;
    }
    wf_text_add(&text, ")");
    return (code){wf_text_finish(&text, w->arena), WF_BINDS_ATOM, depth + 2, false};
}

static code call(wf_writer *w, const char *helper, const code *arguments, int count) {
    wf_use_helper(w, wf_arena_slice(w->arena, helper, strcspn(helper, ".")));
    return apply(w, helper, arguments, count);
}

static code integer(wf_writer *w, int64_t number) {
    return (code){wf_arena_format(w->arena, "%lld", (long long)number),
                  number < 0 ? WF_BINDS_UNARY : WF_BINDS_ATOM, 0, false};
}

static code real(wf_writer *w, double number) {
    if (isnan(number)) return atom("(0 / 0)");
    if (isinf(number)) return atom(number > 0 ? "(1 / 0)" : "(-1 / 0)");
    const char *text = wf_arena_format(w->arena, "%.15g", number);
    if (strtod(text, NULL) != number) text = wf_arena_format(w->arena, "%.17g", number);
    if (!strpbrk(text, ".e")) text = wf_arena_format(w->arena, "%s.0", text);
    return (code){text, signbit(number) ? WF_BINDS_UNARY : WF_BINDS_ATOM, 0, false};
}

// Built once, when the script loads.
static code constant(wf_writer *w, const char *text) {
    return atom(w->in_constant ? text : wf_write_constant(w, text));
}

static code points(wf_writer *w, wf_points list) {
    wf_text text = {0};
    wf_text_add(&text, "{");
    for (int i = 0; i < list.count; i++) {
        code parts[] = {real(w, list.items[i].x), real(w, list.items[i].y)};
        wf_text_format(&text, "%s %s", i ? "," : "", call(w, "point", parts, 2).text);
    }
    wf_text_add(&text, " }");
    return constant(w, wf_text_finish(&text, w->arena));
}

static code literal(wf_writer *w, wf_value value) {
    code parts[4] = {0};
    for (int i = 0; i < wf_part_count(value.kind); i++) parts[i] = real(w, value.parts[i]);
    if (value.written) { // It keeps what tells it from a list.
        const char *numbers = apply(w, "", parts, value.written).text;
        code table =
            atom(wf_arena_format(w->arena, "{ %.*s }", (int)strlen(numbers) - 2, numbers + 1));
        return constant(w, call(w, "to_any", &table, 1).text);
    }
    switch (value.kind) {
    case WF_BOOLEAN: return atom(value.boolean ? "true" : "false");
    case WF_INTEGER: return integer(w, value.integer);
    case WF_FLOAT: return real(w, value.number);
    case WF_STRING: return atom(wf_lua_string(w->arena, value.string));
    case WF_POINTS: return points(w, value.points);
    case WF_COLOR:
    case WF_VECTOR:
    case WF_POINT:
        return constant(
            w,
            call(w, wf_type_name(wf_type_of(value.kind)), parts, wf_part_count(value.kind)).text);
    default: return atom("nil");
    }
}

static bool is_integer_literal(const wf_expression *e) {
    return e->kind == WF_IS_LITERAL && e->type.kind == WF_INTEGER;
}

// The value itself: an integer that may have left 32 bits is brought back.
static code exact(wf_writer *w, const wf_expression *e) {
    if (e->type.kind != WF_INTEGER || wf_interval_fits(e->interval)) return write(w, e);
    if (!w->is_hot) return call(w, "wrap", (code[]){write(w, e)}, 1);
    w->wraps_in_place = true;
    code half = atom("SIGN_BIT"), shifted;
    if (e->kind == WF_IS_BINARY && e->op <= WF_SUBTRACT &&
        is_integer_literal(e->operands.items[1])) {
        // Lua folds the two constants into one.
        code offset = infix(w, half, wf_operator_symbols[e->op], write(w, e->operands.items[1]),
                            WF_BINDS_ADD);
        shifted = infix(w, write(w, e->operands.items[0]), "+", offset, WF_BINDS_ADD);
    } else {
        shifted = infix(w, write(w, e), "+", half, WF_BINDS_ADD);
    }
    return infix(w, infix(w, shifted, "&", atom("LOW_32"), WF_BINDS_BIT_AND), "-", half,
                 WF_BINDS_ADD);
}

static wf_interval range_of(const wf_expression *e) { return wf_interval_wrapped(e->interval); }

// Lua floors where C truncates, which is the same when neither side is negative.
static code division(wf_writer *w, const wf_expression *e, bool only_zero_matters) {
    const wf_expression *left = e->operands.items[0], *right = e->operands.items[1];
    const char *symbol = e->op == WF_DIVIDE ? "//" : "%";
    code a = exact(w, left), b = exact(w, right);
    if (range_of(right).low > 0 && (range_of(left).low >= 0 || only_zero_matters))
        return infix(w, a, symbol, b, WF_BINDS_MULTIPLY);
    if (range_of(right).low <= 0 || left->kind != WF_IS_VARIABLE || right->operands.count)
        return call(w, e->op == WF_DIVIDE ? "div" : "mod", (code[]){a, b}, 2);
    code plain = infix(w, infix(w, a, ">=", atom("0"), WF_BINDS_COMPARE), "and",
                       infix(w, a, symbol, b, WF_BINDS_MULTIPLY), WF_BINDS_AND);
    return infix(w, plain, "or",
                 prefix(w, "-", infix(w, prefix(w, "-", a), symbol, b, WF_BINDS_MULTIPLY)),
                 WF_BINDS_OR);
}

// Lua 5.4.4 miscompiles a bitwise operator beside `and` or `or` in a large function.
static code settled(wf_writer *w, code c) {
    return c.branches ? infix(w, c, "+", atom("0"), WF_BINDS_ADD) : c;
}

static code shift_count(wf_writer *w, const wf_expression *e) {
    if (is_integer_literal(e)) return integer(w, e->value.integer & 31);
    code count = settled(w, write(w, e));
    return e->interval.low >= 0 && e->interval.high <= 31
               ? count
               : infix(w, count, "&", atom("31"), WF_BINDS_BIT_AND);
}

static code integer_binary(wf_writer *w, const wf_expression *e) {
    const wf_expression *left = e->operands.items[0], *right = e->operands.items[1];
    if (e->op == WF_DIVIDE || e->op == WF_REMAINDER) return division(w, e, false);
    code a = e->op == WF_SHIFT_RIGHT ? exact(w, left) : write(w, left);
    if (e->op == WF_SHIFT_LEFT)
        return infix(w, settled(w, a), "<<", shift_count(w, right), WF_BINDS_SHIFT);
    if (e->op == WF_SHIFT_RIGHT) // Lua's own would shift zeros in.
        return infix(w, a, "//", infix(w, atom("1"), "<<", shift_count(w, right), WF_BINDS_SHIFT),
                     WF_BINDS_MULTIPLY);
    code b = write(w, right);
    if (e->op <= WF_MULTIPLY)
        return infix(w, a, wf_operator_symbols[e->op], b,
                     e->op == WF_MULTIPLY ? WF_BINDS_MULTIPLY : WF_BINDS_ADD);
    wf_binding_power binding = e->op == WF_BIT_AND  ? WF_BINDS_BIT_AND
                               : e->op == WF_BIT_OR ? WF_BINDS_BIT_OR
                                                    : WF_BINDS_BIT_XOR;
    return infix(w, settled(w, a), e->op == WF_BIT_XOR ? "~" : wf_operator_symbols[e->op],
                 settled(w, b), binding);
}

static code tested_against_zero(wf_writer *w, const wf_expression *e) {
    return e->kind == WF_IS_BINARY && e->op == WF_REMAINDER ? division(w, e, true) : exact(w, e);
}

// `..` turns an integer into the right text by itself.
static code joined(wf_writer *w, const wf_expression *e) {
    return exact(w, e->kind == WF_IS_CONVERT && e->operands.items[0]->type.kind == WF_INTEGER
                        ? e->operands.items[0]
                        : e);
}

static code binary(wf_writer *w, const wf_expression *e) {
    const wf_expression *left = e->operands.items[0], *right = e->operands.items[1];
    if (e->type.kind == WF_INTEGER) return integer_binary(w, e);
    if (e->type.kind == WF_STRING) {
        code first = joined(w, left);
        return infix(w, first, "..", joined(w, right), WF_BINDS_CONCAT);
    }
    bool against_zero = e->op >= WF_EQUAL && is_integer_literal(right) && right->value.integer == 0;
    code a = against_zero ? tested_against_zero(w, left) : exact(w, left);
    wf_binding_power binding = wf_is_comparison(e->op) ? WF_BINDS_COMPARE
                               : e->op <= WF_SUBTRACT  ? WF_BINDS_ADD
                                                       : WF_BINDS_MULTIPLY;
    return infix(w, a, e->op == WF_NOT_EQUAL ? "~=" : wf_operator_symbols[e->op], exact(w, right),
                 binding);
}

static code either(wf_writer *w, code condition, code yes, code no) {
    return infix(w, infix(w, condition, "and", yes, WF_BINDS_AND), "or", no, WF_BINDS_OR);
}

static code boxed(wf_writer *w, code c) {
    return (code){wf_arena_format(w->arena, "{ %s }", c.text), WF_BINDS_ATOM, c.depth + 2, false};
}

static code choice(wf_writer *w, const wf_expression *e) {
    code parts[3];
    for (int i = 0; i < 3; i++)
        parts[i] = e->type.kind == WF_INTEGER ? write(w, e->operands.items[i])
                                              : exact(w, e->operands.items[i]);
    // `and` and `or` cannot carry false or nil.
    if (e->type.kind != WF_BOOLEAN && e->type.kind != WF_ENTITY && e->type.kind != WF_ANY)
        return either(w, parts[0], parts[1], parts[2]);
    if (!e->impure) return call(w, "choose", parts, 3);
    code box = either(w, parts[0], boxed(w, parts[1]), boxed(w, parts[2]));
    return (code){wf_arena_format(w->arena, "(%s)[1]", box.text), WF_BINDS_ATOM, box.depth + 2,
                  false};
}

static code condition(wf_writer *w, const wf_expression *e) {
    code c = exact(w, e->operands.items[0]);
    return (code){
        wf_arena_format(w->arena, "function(%s) return %s end", e->name ? e->name : "", c.text),
        WF_BINDS_OR, c.depth + 4, false};
}

static code type_of(wf_writer *w, wf_type type) {
    wf_text name = {0};
    wf_type_write(type, &name);
    return atom(wf_lua_index(w->arena, wf_use_helper(w, "types"), wf_text_finish(&name, w->arena)));
}

// What an error in play calls the value: the name that `what` has in quotes.
static code subject_of(wf_writer *w, const char *what) {
    const char *quote = what ? strchr(what, '"') : NULL;
    return atom(wf_lua_string(
        w->arena, quote ? wf_arena_slice(w->arena, quote + 1, strlen(quote) - 2) : "value"));
}

static code conversion(wf_writer *w, const wf_expression *e) {
    const wf_expression *operand = e->operands.items[0];
    wf_type from = operand->type, to = e->type;
    if (to.kind == WF_BOOLEAN && (from.kind == WF_INTEGER || from.kind == WF_FLOAT))
        return infix(w, tested_against_zero(w, operand), "~=", atom("0"), WF_BINDS_COMPARE);
    code c = exact(w, operand);
    if (wf_is_collection(to.kind))
        return call(w, "collection.convert", (code[]){c, type_of(w, to), subject_of(w, e->name)},
                    3);
    if (from.kind == WF_BOOLEAN && to.kind == WF_INTEGER) return either(w, c, atom("1"), atom("0"));
    if (from.kind == WF_INTEGER && to.kind == WF_FLOAT)
        return infix(w, c, "+", atom("0.0"), WF_BINDS_ADD);
    if (from.kind == WF_ENTITY && to.kind == WF_BOOLEAN) return call(w, "alive", &c, 1);
    return call(w, wf_arena_format(w->arena, "to_%s", wf_type_name(wf_type_of(to.kind))), &c, 1);
}

static bool is_constant(const wf_expression *e) {
    WF_EACH (operand, &e->operands)
        if (!is_constant(*operand)) return false;
    return e->kind == WF_IS_LITERAL || e->kind == WF_IS_TABLE || e->kind == WF_IS_COLLECTION;
}

// A table cannot hold nil, so false stands for the null entity.
static code table_entry(wf_writer *w, const wf_expression *e, bool in_collection) {
    code entry = exact(w, e);
    bool may_be_nil = e->type.kind == WF_ENTITY ||
                      (in_collection && (e->type.kind == WF_ANY || e->type.kind == WF_NONE));
    if (!may_be_nil) return entry;
    return e->kind == WF_IS_LITERAL ? atom("false")
                                    : infix(w, entry, "or", atom("false"), WF_BINDS_OR);
}

static code braces(wf_writer *w, const wf_expression *e) {
    wf_text text = {0};
    int depth = 0;
    WF_EACH (each, &e->operands) {
        code entry = table_entry(w, *each, e->kind == WF_IS_COLLECTION);
        if (text.length) wf_text_add(&text, ", ");
        if ((*each)->key) wf_text_format(&text, "%s = ", wf_lua_key(w->arena, (*each)->key));
        wf_text_add(&text, entry.text);
        if (entry.depth > depth) depth = entry.depth;
    }
    // Lua keeps up to 50 items of an array in registers.
    if (e->type.kind == WF_LIST) depth += e->operands.count < 50 ? e->operands.count : 50;
    code whole = boxed(w, (code){.text = wf_text_finish(&text, w->arena), .depth = depth});
    return e->operands.count ? whole : atom("{}");
}

static code table(wf_writer *w, const wf_expression *e) {
    return is_constant(e) ? constant(w, braces(w, e).text) : braces(w, e);
}

static code new_collection(wf_writer *w, const wf_expression *e) {
    code arguments[3] = {type_of(w, e->type), braces(w, e)};
    wf_text keys = {0};
    if (e->type.kind == WF_MAP)
        WF_EACH (each, &e->operands)
            wf_text_format(&keys, "%s%s", keys.length ? ", " : "",
                           wf_lua_string(w->arena, (*each)->key));
    arguments[2] = keys.length ? boxed(w, atom(wf_text_finish(&keys, w->arena))) : atom("{}");
    return call(w, "collection.new", arguments, e->type.kind == WF_MAP ? 3 : 2);
}

// The items of a constant are written into it, unless that would be too deep for Lua.
static code collection(wf_writer *w, const wf_expression *e) {
    enum { DEEPEST_CONSTANT = 3 };
    if (w->in_constant || !is_constant(e)) return new_collection(w, e);
    w->in_constant = e->height <= DEEPEST_CONSTANT;
    code made = new_collection(w, e);
    w->in_constant = false;
    return constant(w, call(w, "collection.share", &made, 1).text);
}

static code member(wf_writer *w, code owner, const char *name) {
    return (code){wf_lua_index(w->arena, bound(w, owner, WF_BINDS_ATOM), name), WF_BINDS_ATOM,
                  owner.depth + 1, false};
}

static code subscript(wf_writer *w, code owner, code key) {
    return (code){wf_arena_format(w->arena, "%s[%s]", bound(w, owner, WF_BINDS_ATOM), key.text),
                  WF_BINDS_ATOM, deeper(owner, key), false};
}

static code from_collection(wf_writer *w, const wf_expression *e, code item) {
    return e->type.kind == WF_ENTITY ? infix(w, item, "or", atom("nil"), WF_BINDS_OR) : item;
}

static bool is_cheap(const wf_expression *e) {
    WF_EACH (operand, &e->operands)
        if (!is_cheap(*operand)) return false;
    return e->height < 3 && !e->impure && e->kind != WF_IS_HELPER && e->kind != WF_IS_COLLECTION;
}

// Where it can, it reads the item itself, and calls only to tell of an index outside the list.
static code list_item(wf_writer *w, const wf_expression *e) {
    const wf_expression *list = e->operands.items[0], *index = e->operands.items[1];
    code arguments[3] = {write(w, list)};
    arguments[1] = exact(w, index);
    arguments[2] = atom(wf_write_path_name(w, list));
    bool may_be_false =
        e->type.kind == WF_BOOLEAN || e->type.kind == WF_ENTITY || e->type.kind == WF_ANY;
    if (may_be_false || !is_cheap(list) || !is_cheap(index))
        return from_collection(w, e, call(w, "collection.item", arguments, 3));
    code position = is_integer_literal(index)
                        ? integer(w, (int64_t)index->value.integer + 1)
                        : infix(w, arguments[1], "+", atom("1"), WF_BINDS_ADD);
    return infix(w, subscript(w, arguments[0], position), "or",
                 call(w, "collection.outside", arguments, 3), WF_BINDS_OR);
}

static code map_item(wf_writer *w, const wf_expression *e) {
    code values = member(w, write(w, e->operands.items[0]), "values");
    code item = subscript(w, values, write(w, e->operands.items[1]));
    return e->type.kind == WF_ANY
               ? item
               : infix(w, item, "or", write(w, e->operands.items[2]), WF_BINDS_OR);
}

// As point(x, y) does.
static bool lists_its_parts(const wf_expression *e) {
    if (e->kind != WF_IS_HELPER || !wf_part_count(e->type.kind) ||
        !wf_equal(e->name, wf_type_name(e->type)))
        return false;
    WF_EACH (operand, &e->operands)
        if ((*operand)->type.kind != WF_INTEGER && (*operand)->type.kind != WF_FLOAT) return false;
    return true;
}

// The entity of a name that is written out, by a reader that remembers where it found that.
static code named_entity(wf_writer *w, const wf_expression *e) {
    const char *name = e->operands.items[1]->value.string,
               *table = wf_arena_format(w->arena, "{ find = %s, \"entity\" }",
                                        wf_lua_string(w->arena, name));
    code from = write(w, e->operands.items[0]);
    return apply(w, wf_write_accessor(w, "find_", name, "reader", table), &from, 1);
}

static code helper(wf_writer *w, const wf_expression *e) {
    bool is_quick = w->trace != WF_DEBUGGABLE;
    if (is_quick && wf_is_helper(e, "find") && e->operands.items[1]->kind == WF_IS_LITERAL)
        return named_entity(w, e);
    code *arguments = WF_NEW(w->arena, code, e->operands.count);
    for (int i = 0; i < e->operands.count; i++) arguments[i] = exact(w, e->operands.items[i]);
    const char *name =
        is_quick && lists_its_parts(e) ? wf_arena_format(w->arena, "float.%s", e->name) : e->name;
    return call(w, name, arguments, e->operands.count);
}

static bool fits_spare(const wf_expression *e) { return e->brief && wf_part_count(e->type.kind); }

static code take_spare(wf_writer *w) {
    wf_use_helper(w, "spares");
    if (++w->spares_taken > w->spare_count) w->spare_count = w->spares_taken;
    return atom(wf_arena_format(w->arena, "spare[%d]", w->spares_taken));
}

static code field(wf_writer *w, const wf_expression *e) {
    code arguments[2] = {write(w, e->operands.items[0])};
    if (fits_spare(e)) arguments[1] = take_spare(w);
    return apply(w, wf_lua_index(w->arena, wf_use_helper(w, "field"), e->name), arguments,
                 fits_spare(e) ? 2 : 1);
}

static bool changes_only_type(const wf_expression *e) {
    return e->kind == WF_IS_CONVERT && wf_part_count(e->operands.items[0]->type.kind) &&
           (wf_part_count(e->type.kind) || e->type.kind == WF_PLACE);
}

// The function of `into` that works the value out, or NULL.
static const char *spare_filler(const wf_expression *e) {
    if (!fits_spare(e)) return NULL;
    if (e->kind == WF_IS_BINARY) return wf_arithmetic_names[e->op];
    if (changes_only_type(e)) return wf_type_name(e->type);
    return e->kind == WF_IS_HELPER && wf_find_pure_function(e->name) ? e->name : NULL;
}

static code into_spare(wf_writer *w, const wf_expression *e, const char *filler) {
    code *arguments = WF_NEW(w->arena, code, e->operands.count + 1);
    arguments[0] = take_spare(w);
    for (int i = 0; i < e->operands.count; i++) arguments[i + 1] = exact(w, e->operands.items[i]);
    return apply(w, wf_lua_index(w->arena, wf_use_helper(w, "into"), filler), arguments,
                 e->operands.count + 1);
}

static code write_kind(wf_writer *w, const wf_expression *e) {
    const char *filler = spare_filler(e);
    if (filler) return into_spare(w, e, filler);
    wf_expression *const *operands = e->operands.items;
    code first;
    switch (e->kind) {
    case WF_IS_VARIABLE:
        return atom(e->variable == w->copy.variable ? w->copy.name
                                                    : wf_write_variable(w, e->variable));
    case WF_IS_LOCAL: return atom(e->name);
    case WF_IS_NEGATE: return prefix(w, "-", write(w, operands[0]));
    case WF_IS_NOT: return prefix(w, "not ", write(w, operands[0]));
    case WF_IS_BINARY: return binary(w, e);
    case WF_IS_AND:
    case WF_IS_OR:
        first = write(w, operands[0]);
        return infix(w, first, e->kind == WF_IS_AND ? "and" : "or", write(w, operands[1]),
                     e->kind == WF_IS_AND ? WF_BINDS_AND : WF_BINDS_OR);
    case WF_IS_CHOICE: return choice(w, e);
    case WF_IS_HELPER: return helper(w, e);
    case WF_IS_FIELD: return field(w, e);
    case WF_IS_PART: return from_collection(w, e, member(w, write(w, operands[0]), e->name));
    case WF_IS_INDEX: return (operands[0]->type.kind == WF_LIST ? list_item : map_item)(w, e);
    case WF_IS_COLLECTION: return collection(w, e);
    case WF_IS_CONVERT: return conversion(w, e);
    case WF_IS_CONDITION: return condition(w, e);
    case WF_IS_TABLE: return table(w, e);
    default: return literal(w, e->value);
    }
}

// Whether it may give a collection that something else has too.
static bool is_borrowed(const wf_expression *e) {
    if (!wf_is_collection(e->type.kind) && e->type.kind != WF_ANY) return false;
    return e->kind == WF_IS_VARIABLE || e->kind == WF_IS_INDEX || e->kind == WF_IS_PART ||
           e->kind == WF_IS_LOCAL || wf_is_entity_variable(e) || wf_is_helper(e, "var_beneath") ||
           wf_is_helper(e, "collection.lookup") || wf_is_helper(e, "collection.member");
}

static code write(wf_writer *w, const wf_expression *e) {
    if (e->held) return atom(e->held);
    code c = write_kind(w, e);
    if (!e->brief && is_borrowed(e)) c = call(w, "collection.share", &c, 1);
    if (c.depth <= DEEPEST || w->in_constant) return c;
    // A function rather than a temporary, so that a short circuit still skips it.
    wf_write_line(w, "part[%d] = function() return %s end", ++w->part_count, c.text);
    return atom(wf_arena_format(w->arena, "part[%d]()", w->part_count));
}

// A table or a collection keeps its entries, and a choice or an export may hand one on. All else
// makes a new value of its operands, or shares what it gives.
static void mark_brief(wf_expression *e, bool brief) {
    e->brief = brief;
    bool hands_on =
        e->kind == WF_IS_CHOICE || (wf_is_helper(e, "collection.export") && e->type.kind == WF_ANY);
    WF_EACH (operand, &e->operands)
        mark_brief(*operand,
                   hands_on ? brief : e->kind != WF_IS_TABLE && e->kind != WF_IS_COLLECTION);
}

const char *wf_write_argument(wf_writer *w, wf_expression *expression, const wf_interval *known) {
    wf_expression *e = changes_only_type(expression) ? expression->operands.items[0] : expression;
    if (wf_is_helper(e, "increment")) e = e->operands.items[0];
    mark_brief(e, true);
    wf_expression_measure(e, known);
    if (!lists_its_parts(e)) return exact(w, e).text;
    wf_text numbers = {0};
    for (int i = 0; i < wf_part_count(e->type.kind); i++) {
        code part = i < e->operands.count ? exact(w, e->operands.items[i])
                                          : real(w, e->type.kind == WF_COLOR ? 1 : 0);
        wf_text_format(&numbers, "%s%s", i ? ", " : "", part.text);
    }
    return wf_text_finish(&numbers, w->arena);
}

const char *wf_write_expression(wf_writer *w, wf_expression *expression, const wf_interval *known) {
    mark_brief(expression, false);
    wf_expression_measure(expression, known);
    bool stays_loose = expression->loose && expression->kind != WF_IS_VARIABLE;
    return (stays_loose ? write(w, expression) : exact(w, expression)).text;
}
