#include "cli/taping.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "base/files.h"
#include "base/platform.h"

static void tell(const wf_taping *taping, wf_severity severity, int line, const char *format, ...)
    WF_PRINTF(4);

static void tell(const wf_taping *taping, wf_severity severity, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    wf_report_vadd(&taping->project->report, severity, (wf_position){taping->replayed, line, 1},
                   NULL, format, arguments);
    va_end(arguments);
}

bool wf_taping_read(wf_taping *taping) {
    const wf_recording *source = &taping->source;
    wf_project *project = taping->project;
    if (!taping->replayed) return true;
    if (!wf_recording_read(&taping->source, taping->replayed, &project->report)) return false;
    wf_error error;
    if (!wf_file_check(project->root, source->level, &error)) {
        tell(taping, WF_ERROR, 1, "the recording may be of another game: %s", error.text);
        return false;
    }
    wf_text changed = {0};
    if (wf_recording_changed_files(source, project->root, &changed))
        tell(taping, WF_WARNING, 1, "the game's files have changed since this was recorded: %s",
             changed.bytes);
    wf_text_free(&changed);
    if (!wf_recording_comparable(source))
        tell(taping, WF_WARNING, 1,
             "Weft %s recorded this, so Weft " WF_VERSION " replays it without comparing its "
             "hashes; add --record FILE to make a copy with new ones",
             source->engine);
    if (!source->finished)
        tell(taping, WF_WARNING, 1,
             "the recording has no end, as after a crash; the replay goes on to tick %" PRId64,
             source->ticks - 1);
    return true;
}

// A replay of input alone runs the Lua that plain play does.
static bool looks_at_variables(const wf_taping *taping) {
    WF_EACH (take, &taping->source.takes)
        if (take->verb == WF_DO_HASH || take->verb == WF_DO_SET) return true;
    return taping->recorded != NULL;
}

wf_engine_desc wf_taping_desc(const wf_taping *taping, wf_engine_desc desc) {
    if (looks_at_variables(taping)) desc.trace = WF_DEBUGGABLE;
    if (taping->replayed) desc.saves_on_disk = false;
    if (taping->replayed) desc.seed = taping->source.seed;
    return desc;
}

static bool knows_the_actions(const wf_taping *taping, const wf_input *input) {
    WF_EACH (take, &taping->source.takes) {
        wf_spelling spelling = {.wanted = take->name};
        if (take->verb > WF_DO_PRESS || wf_input_has(input, take->name, &spelling)) continue;
        tell(taping, WF_ERROR, take->line, "the game has no action \"%s\"%s", take->name,
             wf_spelling_hint(&spelling));
        return false;
    }
    return true;
}

static bool fail_to_write(const wf_taping *taping, int number, wf_error *error) {
    return wf_fail(error, "cannot write \"%s\": %s", taping->recorded, strerror(number));
}

// A recording is written as the game goes, so the disk may fill long after it has replaced another.
static void set_older_aside(wf_taping *taping) {
    wf_arena *arena = &taping->project->arena;
    const char *real = wf_path_real(arena, taping->recorded);
    if (!real || !wf_path_status_of(real).size || wf_path_is_standard_output(real)) return;
    const char *name = strrchr(real, '/') + 1;
    const char *aside = wf_arena_format(arena, "%.*s.%s.weft-old", (int)(name - real), real, name);
    remove(aside);
    taping->real_path = real;
    if (wf_file_link(real, aside))
        taping->older = aside;
    else
        remove(aside);
}

// The head takes the place of an older recording whole or not at all. A pipe is only written to.
static bool open_stream(wf_taping *taping, const wf_text *head, wf_error *error) {
    const char *path = taping->recorded;
    wf_path_kind kind = wf_path_status_of(path).kind;
    bool special = kind != WF_PATH_NONE && kind != WF_PATH_FILE;
    if (taping->replayed && wf_paths_are_one(taping->replayed, path))
        return wf_fail(error, "\"%s\" is being replayed; record to another file", path);
    if (!special) set_older_aside(taping);
    if (!special && !wf_file_replace(path, head->bytes, head->length, error)) return false;
    taping->tape.stream = fopen(path, "ab");
    if (taping->tape.stream && special) fputs(head->bytes, taping->tape.stream);
    return taping->tape.stream || fail_to_write(taping, errno, error);
}

static bool start_recording(wf_taping *taping, const char *level, uint64_t seed) {
    wf_recording start = {.level = level, .seed = seed};
    wf_text head = {0};
    wf_error error;
    wf_recording_note_files(&start, taping->project->root);
    wf_recording_write_head(&start, &head);
    bool opened = open_stream(taping, &head, &error);
    if (!opened) wf_project_fault(taping->project, error.text);
    wf_text_free(&head);
    wf_recording_free(&start);
    return opened;
}

bool wf_taping_start(wf_taping *taping, wf_engine *engine, const char *level, uint64_t seed) {
    taping->tape = (wf_tape){.engine = engine, .source = taping->replayed ? &taping->source : NULL};
    if (!knows_the_actions(taping, &wf_engine_host(engine)->input) ||
        (taping->recorded && !start_recording(taping, level, seed)))
        return false;
    wf_tape_start(&taping->tape);
    return true;
}

void wf_taping_follow(wf_taping *taping) {
    wf_tape *tape = &taping->tape;
    wf_error error;
    if (tape->write_error) {
        fail_to_write(taping, tape->write_error, &error);
        wf_project_fault(taping->project, error.text);
        if (tape->stream) fclose(tape->stream);
        tape->stream = NULL;
        tape->write_error = 0;
        if (taping->older) rename(taping->older, taping->real_path);
        taping->failed = true;
    }
    if (!tape->divergence.take || taping->told) return;
    wf_text where = {0};
    wf_divergence_write(&tape->divergence, &where);
    tell(taping, WF_ERROR, tape->divergence.take->line, "the replay diverges %s", where.bytes);
    wf_text_free(&where);
    taping->told = taping->failed = true;
}

// The line of the first take that the game has not lived to see, or 0.
static int line_not_reached(const wf_tape *tape) {
    const wf_recording *source = tape->source;
    const wf_host *host = wf_engine_host(tape->engine);
    if (!source || (!host->quitting && host->screens.count)) return 0;
    if (tape->next < source->takes.count) return source->takes.items[tape->next].line;
    return source->finished && host->ticks < source->ticks;
}

void wf_taping_stop(wf_taping *taping) {
    wf_tape *tape = &taping->tape;
    if (tape->stream) {
        wf_tape_write_ending(tape, &tape->lines);
        if (fputs(tape->lines.bytes, tape->stream) < 0) tape->write_error = errno;
        if (fclose(tape->stream) != 0) tape->write_error = errno;
        tape->stream = NULL;
    }
    wf_tape_compare_trail(tape);
    wf_taping_follow(taping);
    if (line_not_reached(tape)) {
        tell(taping, WF_ERROR, line_not_reached(tape),
             "the replay diverges from the recording, which goes on: the game ended on tick "
             "%" PRId64,
             wf_engine_ticks(tape->engine) - 1);
        taping->failed = true;
    }
}

void wf_taping_free(wf_taping *taping) {
    if (taping->older) remove(taping->older);
    wf_tape_free(&taping->tape);
    wf_recording_free(&taping->source);
}
