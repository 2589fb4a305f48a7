// Logo programs. The turtle is written in Lua, so a hook tells libFuzzer which lines ran.
#include <string.h>

#include "engine/inside.h"
#include "fuzz.h"

// libFuzzer finds this by its section, and treats it as it does the compiler's counters.
__attribute__((used, section("__libfuzzer_extra_counters"))) static uint8_t line_counts[4096];

static void count_line(lua_State *L, lua_Debug *frame) {
    lua_getinfo(L, "S", frame);
    size_t index = (frame->srclen * 401 + (size_t)frame->currentline) % sizeof line_counts;
    if (line_counts[index] < UINT8_MAX) line_counts[index]++;
}

static const char harness[] =
    "local program = ...\n"
    "local drawing, message, problem = require('weft.turtle').run(program,\n"
    "  { steps = #program % 16 == 0 and 12000 or 500, seed = 1, mirror = #program % 2 == 0,\n"
    "    values = { a = 3, b = -0.5 } })\n"
    "if not drawing then\n"
    "  local _, breaks = program:gsub('\\n', '')\n"
    "  assert(problem.line >= 1 and problem.line <= breaks + 1, message)\n"
    "  assert(problem.column >= 1 and problem.column <= #program + 1, message)\n"
    "  assert(utf8.len(message), 'the message is not UTF-8')\n"
    "  return false\n"
    "end\n"
    "assert(drawing.angle >= 0 and drawing.angle <= 360, 'the angle is out of range')\n"
    "for _, point in ipairs(drawing.path) do\n"
    "  assert(math.abs(point.x) <= 1e9 and math.abs(point.y) <= 1e9, 'a point is out of range')\n"
    "end\n"
    "for _, stroke in ipairs(drawing.strokes) do\n"
    "  assert(#stroke.points >= (stroke.closed and 3 or 2), 'a stroke is too short')\n"
    "end\n"
    "return true\n";

static bool run(fuzzer *f, const wf_text *input) {
    wf_sandbox *sandbox = wf_engine_simulation(fuzz_engine(f))->sandbox;
    lua_State *L = wf_sandbox_lua(sandbox);
    int status = luaL_loadstring(L, harness);
    lua_pushlstring(L, wf_text_string(input), input->length);
    lua_sethook(L, count_line, LUA_MASKLINE, 0);
    if (status == LUA_OK) status = wf_sandbox_call(sandbox, L, 1, 1, 0);
    lua_sethook(L, NULL, 0, 0);
    if (status != LUA_OK)
        fuzz_fail("a program must give a drawing or a fault", lua_tostring(L, -1));
    bool accepted = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return accepted;
}

static const fuzz_rule grammar[] = {
    {'p', "$s¦$s¦$s $s¦to f :a :b $l end f $n $n¦to g :a $l output $n end fd g $n¦"
          "to h $l end h"},
    {'l', "$s¦$s $l¦$s\n$l"},
    {'s', "fd 5¦$C $n¦$C $n¦$W¦setxy $n $n¦repeat $n [$l]¦if $n [$l]¦ifelse $n [$l] [$l]¦"
          "if $n [$l] [$l]¦make \"a $n¦make \"b $n"},
    {'C', "fd¦bk¦rt¦lt¦seth"},
    {'W', "pu¦pd¦pen up¦pen down¦home¦stop¦; note\n"},
    {'n', "$N¦$n $o $n¦($n $o $n)¦($n)¦- $n¦$F $n¦$n*$n*$n*$n"},
    {'N', "0¦1¦4¦90¦.5¦-3¦:a¦:b¦xcor¦heading¦repcount¦999999999¦0.000000000000000000001¦"
          "99999999999999999999999999999999999999999999999999999999999999999999999999999999"},
    {'o', "+¦-¦*¦/¦%¦<¦>¦<=¦>=¦=¦<>"},
    {'F', "random¦sin¦cos¦sqrt¦abs¦round"},
    {0}};

// Inserts statements at a space, or starts over with them.
static bool mutate(fuzzer *f, wf_text *input) {
    if (fuzz_one_in(f, 2)) return false;
    if (fuzz_one_in(f, 4)) wf_text_clear(input);
    size_t at = (size_t)fuzz_below(f, (int)input->length + 1);
    at += strcspn(wf_text_string(input) + at, "\n[]");
    const char *text =
        wf_arena_format(&f->scratch, " %s ", fuzz_derive(f, grammar, 'p', 2 + fuzz_below(f, 5)));
    fuzz_splice(input, at, 0, text, strlen(text));
    return true;
}

const fuzz_target logo_target = {
    .name = "logo",
    .words =
        "to end repeat if ifelse stop output make pen up down repcount fd rt setxy home random "
        "f g h :a :b \"a [ ] ( ) - + * / % = <> ; \n \r é \xFF ((((((((((((((((((((((((((",
    .run = run,
    .mutate = mutate};
