// weft scenario. A hand on a mouse leaves a line for each tick, so the input is made plainer in
// whichever ways leave its outcome as it is.
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "cli/command.h"
#include "cli/outputs.h"
#include "cli/transcript.h"
#include "graph/quoting.h"

typedef void simplifier(wf_recording *recording);

static void remove_marked(wf_recording *recording) {
    int count = 0;
    WF_EACH (take, &recording->takes)
        if (take->verb != WF_DO_HASH) recording->takes.items[count++] = *take;
    recording->takes.count = count;
}

static void mark_for_removal(wf_take *take) { take->verb = WF_DO_HASH; }

// The pointer goes straight to where its button or its wheel is used.
static void drop_travel(wf_recording *recording) {
    wf_recording plain = {0};
    const wf_take *move = NULL;
    WF_EACH (take, &recording->takes) {
        bool uses = take->verb >= WF_DO_HOLD_POINTER && take->verb <= WF_DO_SCROLL;
        if (uses && move)
            WF_PUSH(&plain.takes, (wf_take){take->tick, .verb = move->verb, .at = move->at});
        if (uses) move = NULL;
        if (take->verb == WF_DO_MOVE_POINTER)
            move = take;
        else
            WF_PUSH(&plain.takes, *take);
    }
    WF_FREE(&recording->takes);
    recording->takes = plain.takes;
}

static void round_pointer(wf_recording *recording) {
    WF_EACH (take, &recording->takes)
        if (take->verb == WF_DO_MOVE_POINTER)
            take->at = (wf_xy){round(take->at.x), round(take->at.y)};
}

// A button that goes down and up in one place does both on the later tick.
static void join_clicks(wf_recording *recording) {
    wf_take *takes = recording->takes.items;
    for (int i = 2; i < recording->takes.count; i++)
        if (takes[i].verb == WF_DO_RELEASE_POINTER && takes[i - 1].verb == WF_DO_HOLD_POINTER &&
            takes[i - 2].verb == WF_DO_MOVE_POINTER)
            takes[i - 2].tick = takes[i - 1].tick = takes[i].tick;
}

static void join_typing(wf_recording *recording) {
    wf_take *takes = recording->takes.items;
    for (int i = recording->takes.count - 1; i > 0; i--)
        if (takes[i].verb == WF_DO_TYPE && takes[i - 1].verb == WF_DO_TYPE)
            takes[i - 1].tick = takes[i].tick;
}

// Devices give text and keys whether or not a widget is there to take them.
static void drop_typing(wf_recording *recording) {
    WF_EACH (take, &recording->takes)
        if (take->verb == WF_DO_TYPE) mark_for_removal(take);
}

static void drop_keys(wf_recording *recording) {
    WF_EACH (take, &recording->takes)
        if (take->verb == WF_DO_KEY) mark_for_removal(take);
}

// Keeps the change if the game then comes out the same.
static void try_simpler(const char *root, wf_recording *recording, wf_transcript *best,
                        simplifier *simplify) {
    wf_recording other = {
        .level = recording->level, .seed = recording->seed, .ticks = recording->ticks};
    WF_EACH (take, &recording->takes) WF_PUSH(&other.takes, *take);
    simplify(&other);
    remove_marked(&other);
    wf_transcript tried = wf_transcribe(root, &other);
    bool same = !tried.refused && tried.report.errors == best->report.errors &&
                wf_equal(wf_text_string(&tried.outcome), wf_text_string(&best->outcome));
    wf_transcript_free(same ? best : &tried);
    free(same ? recording->takes.items : other.takes.items);
    if (!same) return;
    *best = tried;
    recording->takes = other.takes;
}

static void write_scenario(wf_taping *taping, const wf_text *body, const char *file) {
    wf_arena *arena = &taping->project->arena;
    const char *slash = strrchr(taping->replayed, '/'),
               *name = slash ? slash + 1 : taping->replayed;
    const char *dot = strrchr(name, '.');
    wf_text text = {0};
    wf_text_format(&text, "local start = { level = %s, seed = %" PRIu64 " }\n\n",
                   wf_lua_string(arena, taping->source.level), taping->source.seed);
    wf_text_format(&text, "weft.scenario(%s, start, function(t)\n%send)\n",
                   wf_lua_string(arena, dot && dot > name
                                            ? wf_arena_slice(arena, name, (size_t)(dot - name))
                                            : name),
                   body->bytes);
    wf_output_sign_scenario(&text);
    wf_project_output(taping->project, file, &text);
    wf_text_free(&text);
}

static bool can_be_written(wf_taping *taping, const wf_transcript *transcript) {
    wf_report *report = &taping->project->report;
    if (transcript->refused)
        wf_report_add(report, WF_ERROR,
                      (wf_position){taping->replayed, transcript->refused->line, 1}, NULL,
                      "a scenario cannot set this variable: it reaches those of the game, the "
                      "level and named entities, between ticks; delete the line");
    else if (taping->source.seed > INT64_MAX)
        wf_project_fault(taping->project, "the recording's seed is too large for a scenario");
    return !report->errors;
}

static void convert(wf_taping *taping, const char *file) {
    static simplifier *const simplifiers[] = {drop_typing,   drop_keys,   drop_travel,
                                              round_pointer, join_clicks, join_typing};
    wf_project *project = taping->project;
    wf_transcript best = wf_transcribe(project->root, &taping->source);
    if (can_be_written(taping, &best)) {
        remove_marked(&taping->source);
        for (int i = 0; i < WF_COUNT(simplifiers); i++)
            try_simpler(project->root, &taping->source, &best, simplifiers[i]);
        write_scenario(taping, &best.body, file);
    }
    if (best.report.errors) {
        wf_report_append(&project->report, &best.report);
        wf_project_fault(project, "the scenario will fail until the error above is mended");
    }
    wf_transcript_free(&best);
}

// A scenario of a replay that diverges would check something that the player never saw.
static void warn_of_divergence(wf_taping *taping, wf_engine *engine) {
    wf_tape *tape = &taping->tape;
    wf_report *report = wf_engine_host(engine)->report, real = *report;
    *report = (wf_report){0}; // The errors of scripts are told after the scenario is written.
    for (bool goes_on = true; goes_on && wf_engine_ticks(engine) < taping->source.ticks;) {
        wf_tape_begin_tick(tape);
        goes_on = wf_engine_tick(engine) && !tape->divergence.take;
        wf_tape_end_tick(tape);
    }
    wf_report_free(report);
    *report = real;
    wf_tape_compare_trail(tape);
    if (!tape->divergence.take) return;
    wf_text where = {0};
    wf_divergence_write(&tape->divergence, &where);
    wf_report_add(report, WF_WARNING,
                  (wf_position){taping->replayed, tape->divergence.take->line, 1}, NULL,
                  "the scenario checks the game as it is now, which diverges %s", where.bytes);
    wf_text_free(&where);
}

static bool fits_the_game(wf_taping *taping) {
    const wf_recording *source = &taping->source;
    wf_engine *engine =
        wf_project_engine(taping->project, wf_taping_desc(taping, (wf_engine_desc){0}));
    bool fits = wf_engine_load(engine, source->level) && !taping->project->report.errors &&
                wf_taping_start(taping, engine, source->level, source->seed);
    if (fits) warn_of_divergence(taping, engine);
    wf_engine_free(engine);
    return fits;
}

int wf_command_scenario(const wf_arguments *arguments) {
    if (!wf_outputs_are_allowed(arguments, WF_OUTPUT_SCENARIO)) return WF_EXIT_FAULT;
    wf_project project;
    wf_taping taping = {&project, .replayed = arguments->flags[WF_FLAG_REPLAY].text};
    if (wf_project_open(&project, arguments->path) && wf_taping_read(&taping) &&
        fits_the_game(&taping))
        convert(&taping, arguments->flags[WF_FLAG_OUTPUT].text);
    wf_taping_free(&taping);
    return wf_project_close(&project);
}
