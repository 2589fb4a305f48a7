// Recordings. One that is read can be written and read again, and a recording made of its replay
// replays without diverging.
#include <string.h>

#include "engine/replay/recorder.h"
#include "fuzz.h"

#define LEVEL "levels/taped.json"

enum { MOST_TICKS = 8 };

static void write_recording(const wf_recording *recording, wf_text *text) {
    wf_recording_write_head(recording, text);
    WF_EACH (entry, &recording->entries) wf_recording_entry_write(entry, text);
}

static void read_own(const wf_text *text, wf_recording *recording) {
    wf_report report = {0};
    if (!wf_recording_parse(recording, "written", text->bytes, text->length, &report))
        fuzz_fail(wf_text_string(&report.kept), text->bytes);
    wf_report_free(&report);
}

static void check_writing(const wf_recording *recording) {
    wf_text once = {0}, twice = {0};
    wf_recording again;
    write_recording(recording, &once);
    read_own(&once, &again);
    write_recording(&again, &twice);
    if (!wf_equal(once.bytes, twice.bytes))
        fuzz_fail("a recording must read back as it was written", once.bytes);
    wf_recording_free(&again);
    wf_text_free(&once);
    wf_text_free(&twice);
}

static bool knows_the_actions(const wf_recording *recording, const wf_input *input) {
    WF_EACH (entry, &recording->entries)
        if (entry->verb <= WF_DO_PRESS && !wf_input_has(input, entry->name, NULL)) return false;
    return true;
}

// Writes a recording of the replay to `copy`. Gives whether it went as its source did.
static bool replay(fuzzer *f, const wf_recording *source, wf_text *copy) {
    fuzz_drop_engine(f);
    f->trace = WF_DEBUGGABLE;
    wf_recording sink = {.level = LEVEL};
    wf_recorder recorder = {.engine = fuzz_engine(f), .source = source, .sink = &sink};
    if (!knows_the_actions(source, wf_engine_input(recorder.engine))) return false;
    wf_recorder_start(&recorder);
    if (!wf_engine_load(recorder.engine, LEVEL))
        fuzz_fail("cannot start", wf_text_string(&f->report.kept));
    for (int tick = 0; tick < MOST_TICKS; tick++) {
        wf_recorder_begin_tick(&recorder);
        wf_engine_tick(recorder.engine);
        wf_recorder_end_tick(&recorder);
    }
    wf_recorder_compare_trail(&recorder);
    write_recording(&sink, copy);
    wf_recorder_write_ending(&recorder, copy);
    bool agreed = !recorder.divergence.entry;
    fuzz_drop_engine(f);
    wf_recorder_free(&recorder);
    wf_recording_free(&sink);
    return agreed;
}

static void check_replaying(fuzzer *f, const wf_recording *source) {
    wf_text copy = {0}, second_copy = {0};
    wf_recording again = {0};
    replay(f, source, &copy);
    if (copy.length) read_own(&copy, &again);
    if (copy.length && !replay(f, &again, &second_copy))
        fuzz_fail("a recording must replay without diverging", copy.bytes);
    wf_recording_free(&again);
    wf_text_free(&copy);
    wf_text_free(&second_copy);
}

static bool is_seed(const fuzzer *f, const wf_text *input) {
    WF_EACH (seed, &f->seeds)
        if (wf_equal(seed->bytes, input->bytes)) return true;
    return false;
}

static bool run(fuzzer *f, const wf_text *input) {
    wf_recording recording;
    wf_report report = {0};
    bool accepted =
        wf_recording_parse(&recording, "fuzzed", wf_text_string(input), input->length, &report);
    if (accepted == (report.errors > 0))
        fuzz_fail("a refusal, and nothing else, must give an error", wf_text_string(&report.kept));
    // Another release's hashes are skipped, and so cannot be written.
    if (accepted && wf_recording_comparable(&recording)) check_writing(&recording);
    // Replaying takes two new engines, which is a hundred times the rest.
    if (accepted && (input->length % 8 == 0 || is_seed(f, input))) check_replaying(f, &recording);
    wf_recording_free(&recording);
    wf_report_free(&report);
    return accepted;
}

static const fuzz_rule grammar[] = {
    {'t',
     "hold_pointer¦release_pointer¦hold $a¦hold $a $s¦press $a¦press $a $s¦release $a¦"
     "move_pointer $# $#¦move_pointer $x $x¦scroll $#¦type $w¦key $k¦set_save slot¦"
     "set_save slot $j¦set game $n $w¦set $c $n $w entity $e $m¦set script i $# entity hero $m"},
    {'a', "use¦left¦right¦up¦down"},
    {'s', "0¦0.25¦0.5¦1"},
    {'x', "5¦20¦45¦70¦100¦130"},
    {'k', "backspace¦delete¦left¦right¦home¦end¦enter¦tab¦shift_tab"},
    {'c', "script¦controller¦object¦level"},
    {'n', "b¦i¦f¦s¦c¦v¦p¦e¦own¦push"},
    {'e', "hero¦other¦null¦\"thing (2)\""},
    {'m', "¦node $#¦node 2¦branch $# node 1¦screen $#"},
    {'w',
     "$#¦true¦hero¦\"\"¦\"($#, $#)\"¦\"#ff8000\"¦\"é中\\n\\t\\u007f\"¦\xFF¦\"\\ud83d\\ude00\""},
    {'j', "\"{\\\"format\\\": 1, \\\"variables\\\": {\\\"$n\\\": $J}}\""},
    {'J', "$#¦null¦true¦[$#, $#]¦[]¦{}¦\\\"hero\\\""},
    {0}};

// Adds an entry before a line that has a tick, and gives it the same one.
static bool mutate(fuzzer *f, wf_text *input) {
    const char *text = wf_text_string(input);
    const char *line = strchr(text + fuzz_below(f, (int)input->length), '\n');
    int digits = line ? (int)strspn(++line, "0123456789") : 0;
    if (!digits || fuzz_one_in(f, 3)) return false;
    const char *entry =
        wf_arena_format(&f->scratch, "%.*s %s\n", digits, line, fuzz_derive(f, grammar, 't', 4));
    fuzz_splice(input, (size_t)(line - text), 0, entry, strlen(entry));
    return true;
}

const fuzz_target replay_target = {
    .name = "replay",
    .words = "engine level seed file hold release press move_pointer scroll type key set_save set "
             "hash end script object game entity screen branch node use hero # \" \\ \\u0000 . .. "
             "nan 0x1p4 \r \t \xEF\xBB\xBF \xFF\xFE 18446744073709551615",
    .run = run,
    .mutate = mutate};
