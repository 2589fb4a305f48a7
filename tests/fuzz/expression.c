// Expressions. The compiler folds one whose operands are constants, and writes Lua for one whose
// operands are variables, more tightly if it knows their ranges. All three must agree.
#include <ctype.h>
#include <string.h>

#include "base/canonical.h"
#include "fuzz.h"

static const fuzz_rule grammar[] = {
    {'i', "$I¦$i $o $i¦($i $o $i)¦($i $o $i)¦-($i)¦~$i¦($b ? $i : $i)¦abs($i)¦min($i, $i)¦"
          "max($i, $i, $i)¦clamp($i, $i, $i)¦$R($f)¦length($s)¦($b $o $i)¦($i $o $f)¦random($i)¦"
          "($l)[$X]¦length($k)¦sum($l)¦index_of($l, $f)¦index_of($s, $s)¦($r).price"},
    {'X', "0¦0¦1¦i & 1¦b¦0.5¦random(2)¦length(l) - 1¦j"},
    {'I', "i¦j¦i¦j¦0¦1¦-1¦7¦32¦65536¦2147483647¦0x7fffffff¦count(\"tag\")"},
    {'o', "+¦-¦*¦/¦%¦<<¦>>¦&¦|¦^"},
    {'R', "floor¦ceil¦round¦sign"},
    {'f', "$F¦$i¦$#¦$f $O $f¦($f $O $f)¦-($f)¦$M($f)¦pow($f, $f)¦lerp($f, $f, $f)¦min($f, $f)¦"
          "clamp($f, $f, $f)¦($b ? $f : $f)¦length($v)¦angle($v)¦distance($p, $e)¦($v).y¦($c).a¦"
          "$e.x¦$e.body.mass¦($s * $f)¦random($f, $f)¦($m)[$s]¦sum($m)"},
    {'F', "f¦g¦f¦g¦0.0¦0.5¦1e300¦time()¦event.value¦axis(\"x\")"},
    {'O', "+¦-¦*¦/¦%"},
    {'M', "abs¦sqrt¦sin¦cos"},
    {'b', "$B¦!$b¦!($a)¦($a && $a)¦($a || $a)¦($i $C $i)¦($f $C $f)¦($s $C $s)¦($v == $v)¦"
          "($a != $a)¦($b ? $b : $b)¦has_tag($e, $s)¦$e.enabled¦($l == $l)¦($k != $k)¦"
          "contains($k, $a)¦[$b, $b][$X]"},
    {'B', "b¦true¦false¦held(\"use\")"},
    {'C', "<¦<=¦>¦>=¦==¦!="},
    {'s', "$S¦($s + $a)¦($a + $s)¦($b ? $s : $a)¦$e.name¦join($L, $s)¦slice($s, $i, $i)¦upper($s)¦"
          "lower($s)¦format(\"{1}{0}\", $a, $a)¦format($s, $a)¦($r).title¦state($e)"},
    {'S', "s¦\"\"¦\"0\"¦\"false\"¦\"-3e2x\"¦\"]]\\n\\\"\\\\é\"¦\"#ff8000\"¦\"hero\"¦event.name"},
    {'v', "v¦vector($f, $f)¦vector($f, $f, $f)¦vector($a)¦($v $O $v)¦($v $O $f)¦($f * $v)¦-($v)¦"
          "($p - $p)¦normalize($v)¦direction($f)¦lerp($v, $v, $f)¦($b ? $v : $p)"},
    {'p', "p¦point($f, $f)¦point($a)¦($p + $v)¦$e.position¦lerp($p, $p, $f)¦world_to_screen($p)¦"
          "($r).at¦[$p, $v][$X]"},
    {'c', "c¦color($f, $f, $f)¦color($s)¦($c $O $c)¦($c $O $f)¦lerp($c, $c, $f)¦($b ? $c : $c)"},
    {'e', "$E¦find($s)¦$e.parent¦($b ? $e : $e)¦[$e, $e][$X]¦{hero: $e}[$s]"},
    {'E', "self¦hero¦e¦initiator¦trigger¦find(\"nobody\")"},
    {'a', "$i¦$i¦$f¦$f¦$b¦$s¦$v¦$p¦$c¦$e¦$k¦event.value[$a]¦{hero: $a, \"0\": $a}[$s]"},
    {'l', "l¦[]¦[$i, $i]¦($l + $l)¦slice($l, $i)¦slice($l, $i, $i)¦piles[$s]¦($b ? $l : $l)"},
    {'m', "m¦{}¦{hero: $f, \"end\": $f}¦($b ? $m : $m)"},
    {'r', "r¦stock[$X]¦(stock + [{price: $i, at: $p, owners: [$e]}])[2]¦($b ? $r : $r)"},
    {'L', "stock¦$l¦[$a]¦[$l, $l]¦keys($m)¦split($s, $s)¦tagged($s)¦($r).owners¦($L + $L)"},
    {'k', "piles¦$l¦$L¦$L¦$m¦$r¦{title: $a}¦event.value"},
    // Paths: to a list, to a map, and to anything.
    {'P', "l¦stock¦piles[$s]¦r.owners¦stock[$X].owners¦$e.hand"},
    {'Q', "m¦piles"},
    {'W', "r¦$P¦$Q¦$P[$X]¦m[$s]¦r.price¦stock[$X].at.x¦v.y¦$e.own¦$e.x¦$e.position.y¦$e.body.mass"},
    {0}};

const char *fuzz_expression(fuzzer *f, wf_type_kind type) {
    const char *letter = type <= WF_ENTITY   ? &"abifscvpe"[type]
                         : type == WF_LIST   ? "L"
                         : type == WF_MAP    ? "m"
                         : type == WF_RECORD ? "r"
                                             : "a";
    return fuzz_derive(f, grammar, *letter, 1 + fuzz_below(f, 4));
}

const char *fuzz_path(fuzzer *f, wf_type_kind type) {
    return fuzz_derive(f, grammar, type == WF_LIST ? 'P' : type == WF_MAP ? 'Q' : 'W', 2);
}

// These are game/game.json's variables too.
static const struct {
    char name;
    const char *type, *value, *constant, *of;
} operands[] = {{'l', "list", "[3, -1, 2147483647]", "[3, -1, 2147483647]", "integer"},
                {'m', "map", "{\"hero\": 0.5, \"0\": 2}", "{hero: 0.5, \"0\": 2}", "float"},
                {'b', "boolean", "true", "true", NULL},
                {'i', "integer", "-7", "(-7)", NULL},
                {'j', "integer", "2147483647", "(2147483647)", NULL},
                {'f', "float", "2.5", "(2.5)", NULL},
                {'g', "float", "-4", "(-4.0)", NULL},
                {'s', "string", "\"12 é\"", "(\"12 é\")", NULL},
                {'c', "color", "[1, 0.5, 0, 1]", "color(1, 0.5, 0, 1)", NULL},
                {'v', "vector", "[3, -4]", "vector(3, -4)", NULL},
                {'p', "point", "[1, 2, 3]", "point(1, 2, 3)", NULL}};

static size_t token_length(const char *text) {
    size_t length = 1;
    if (*text == '"' || *text == '\'') {
        while (text[length] && text[length] != *text)
            length += text[length] == '\\' && text[length + 1] ? 2 : 1;
        return length + (text[length] != '\0');
    }
    if (isalnum((unsigned char)*text) || *text == '_')
        while (isalnum((unsigned char)text[length]) || text[length] == '_') length++;
    return length;
}

static const char *with_constants(fuzzer *f, const char *expression) {
    wf_text text = {0};
    bool is_member = false;
    for (size_t length = 0; *expression; expression += length) {
        length = token_length(expression);
        const char *token = wf_arena_slice(&f->scratch, expression, length);
        for (int i = 0; i < WF_COUNT(operands); i++)
            if (length == 1 && !is_member && *expression == operands[i].name)
                token = operands[i].constant;
        wf_text_add(&text, token);
        if (!isspace((unsigned char)*token)) is_member = *token == '.';
    }
    return wf_text_finish(&text, &f->scratch);
}

// NULL if it is refused, or fails as it runs.
static const char *value_of(fuzzer *f, const char *expression, bool with_script_variables) {
    wf_text text = {0};
    wf_text_add(&text, "{\"format\": 1, \"entities\": [{\"name\": \"hero\", \"tags\": [\"tag\"], "
                       "\"scripts\": [{\"on\": [\"spawn\"], \"variables\": [");
    for (int i = 0; with_script_variables && i < WF_COUNT(operands); i++) {
        wf_text_format(&text, "%s{\"name\": \"%c\", \"type\": \"%s\", \"value\": %s", i ? "," : "",
                       operands[i].name, operands[i].type, operands[i].value);
        wf_text_format(&text, operands[i].of ? ", \"of\": \"%s\"}" : "}", operands[i].of);
    }
    wf_text_add(&text, "], \"nodes\": [{\"id\": \"show\", \"type\": \"log\", "
                       "\"settings\": {\"message\": {\"expr\": ");
    wf_json_write_string(expression, &text);
    wf_text_add(&text, "}}}]}]}]}");
    const char *level = wf_text_finish(&text, &f->scratch);
    wf_map_set(&f->unsaved, "levels/fuzzed.json", level);
    bool ran = fuzz_play(f, "levels/fuzzed.json", level) && !f->report.errors;
    return ran ? wf_arena_copy(&f->scratch, wf_text_string(&f->log)) : NULL;
}

static bool run(fuzzer *f, const wf_text *input) {
    const char *expression = wf_text_string(input), *plain = value_of(f, expression, false);
    if (!plain) return false;
    const char *ranged = value_of(f, expression, true);
    const char *folded = value_of(f, with_constants(f, expression), false);
    if (!wf_equal(plain, ranged) || (folded && !wf_equal(plain, folded)))
        fuzz_fail("an expression must have one value",
                  wf_arena_format(&f->scratch,
                                  "%s\nOf game variables: %sOf script variables: %s"
                                  "Of constants: %s",
                                  expression, plain, ranged ? ranged : "none\n",
                                  folded ? folded : "none\n"));
    return true;
}

// Puts a new expression in place of one token, or of all.
static bool mutate(fuzzer *f, wf_text *input) {
    if (fuzz_one_in(f, 4)) return false;
    const char *text = wf_text_string(input);
    size_t at = 0, length = input->length, aim = (size_t)fuzz_below(f, (int)strlen(text));
    wf_type_kind type = WF_ANY;
    if (*text && !fuzz_one_in(f, 3)) {
        while (length = token_length(text + at),
               text[at + length] && (at < aim || !isalnum((unsigned char)text[at])))
            at += length;
        type = isdigit((unsigned char)text[at]) ? WF_INTEGER : WF_ANY;
        for (int i = 0; i < WF_COUNT(operands); i++)
            if (text[at] == operands[i].name) type = wf_type_named(operands[i].type).kind;
    }
    const char *fresh = fuzz_expression(f, type);
    fuzz_splice(input, at, length, fresh, strlen(fresh));
    return true;
}

const fuzz_target expression_target = {
    .name = "expression",
    .words = "b i j f g s c v p e self hero event null true + - * / % << >> & | ^ ~ ! && || ? : == "
             "!= < <= ( ) , . \" ' \\ \\u .x .r .name .value .health.current 0x 1e abs min max "
             "clamp floor round pow lerp length vector point color count find random end nil "
             "l m r stock piles [ ] { } .price contains index_of keys sum slice join split format",
    .run = run,
    .mutate = mutate};
