#include "editor/checkpoints.h"

#include <string.h>

enum { MOST_LOG_BYTES = 16 << 20, MOST_DIAGNOSTICS = 400, WHILE_LOADING = -1 };

static int64_t last_tick(const wf_checkpoints *checkpoints) {
    return checkpoints->all.items[checkpoints->all.count - 1].tick;
}

static size_t size_of(const wf_record *line) { return sizeof *line + line->length; }

// Gives the bytes that they held.
static size_t remove_records(wf_kept_records *records, int first, int count) {
    size_t bytes = 0;
    for (int i = first; i < first + count; i++) {
        bytes += size_of(&records->items[i]);
        wf_free((void *)records->items[i].text);
    }
    records->count -= count;
    for (int i = first; count && i < records->count; i++)
        records->items[i] = records->items[i + count];
    return bytes;
}

static int count_before(const wf_kept_records *records, int64_t tick) {
    int count = records->count;
    while (count && records->items[count - 1].tick >= tick) count--;
    return count;
}

static size_t remove_from_tick(wf_kept_records *records, int64_t tick) {
    int first = count_before(records, tick);
    return remove_records(records, first, records->count - first);
}

static void forget_output_from(wf_checkpoints *checkpoints, int64_t tick) {
    checkpoints->log_bytes -= remove_from_tick(&checkpoints->log, tick);
    remove_from_tick(&checkpoints->diagnostics, tick);
}

void wf_checkpoints_clear(wf_checkpoints *checkpoints) {
    WF_EACH (each, &checkpoints->all) wf_snapshot_free(each->snapshot);
    forget_output_from(checkpoints, WHILE_LOADING);
    WF_FREE(&checkpoints->all);
    WF_FREE(&checkpoints->log);
    WF_FREE(&checkpoints->diagnostics);
    wf_recording_free(&checkpoints->recording);
}

static bool is_new_diagnostic(const wf_kept_records *diagnostics, const wf_record *record) {
    if (record->kind != WF_RECORD_DIAGNOSTIC || record->line.kind > WF_LINE_WARNING ||
        diagnostics->count == MOST_DIAGNOSTICS)
        return false;
    WF_EACH (known, diagnostics)
        if (wf_equal(known->text, record->text)) return false;
    return true;
}

// A tick before the last checkpoint is being played again, and its output is known.
void wf_checkpoints_hear(wf_checkpoints *checkpoints, const wf_record *record) {
    bool is_log = record->kind == WF_RECORD_LOG;
    if (checkpoints->all.count && record->tick < last_tick(checkpoints)) return;
    if (!is_log && !is_new_diagnostic(&checkpoints->diagnostics, record)) return;
    wf_record kept = *record;
    kept.text = kept.line.text = wf_duplicate(record->text);
    if (!checkpoints->all.count) kept.tick = WHILE_LOADING;
    wf_kept_records *records = is_log ? &checkpoints->log : &checkpoints->diagnostics;
    WF_PUSH(records, kept);
    if (is_log) checkpoints->log_bytes += size_of(&kept);
    if (checkpoints->log_bytes > MOST_LOG_BYTES)
        checkpoints->log_bytes -= remove_records(&checkpoints->log, 0, checkpoints->log.count / 2);
}

// Removes the one whose neighbours are closest together. The first and the last stay.
static void thin_out(wf_checkpoints *checkpoints) {
    wf_checkpoint *all = checkpoints->all.items;
    int count = --checkpoints->all.count, chosen = 1;
    for (int i = 2; i < count; i++)
        if (all[i + 1].tick - all[i - 1].tick < all[chosen + 1].tick - all[chosen - 1].tick)
            chosen = i;
    wf_snapshot_free(all[chosen].snapshot);
    memmove(&all[chosen], &all[chosen + 1], (size_t)(count - chosen) * sizeof *all);
}

// Input that came during a stop in the last tick is in no entry yet, and would be given twice.
static bool is_due(const wf_checkpoints *checkpoints, wf_engine *engine) {
    int64_t now = wf_engine_ticks(engine);
    return now % WF_TICKS_PER_SECOND == 0 && now > last_tick(checkpoints) &&
           !wf_engine_is_over(engine) && !wf_input_pending(wf_engine_input(engine));
}

void wf_checkpoints_update(wf_checkpoints *checkpoints, const wf_recorder *recorder) {
    wf_engine *engine = recorder->engine;
    if (checkpoints->all.count) {
        if (!is_due(checkpoints, engine)) return;
        const wf_recording *past = recorder->sink;
        for (int i = wf_recording_count_before(past, last_tick(checkpoints));
             i < past->entries.count; i++)
            wf_recording_add(&checkpoints->recording, past->entries.items[i]);
    }
    WF_PUSH(&checkpoints->all, (wf_checkpoint){wf_engine_ticks(engine), wf_snapshot_take(engine),
                                               recorder->divergence});
    while (checkpoints->all.count > 2 && wf_snapshots_size(engine) > checkpoints->most_bytes)
        thin_out(checkpoints);
}

int wf_checkpoints_restore(wf_checkpoints *checkpoints, wf_recorder *recorder, int64_t tick) {
    const wf_checkpoint *chosen = &checkpoints->all.items[checkpoints->all.count - 1];
    while (chosen->tick > tick) chosen--;
    wf_snapshot_restore(recorder->engine, chosen->snapshot);
    wf_recorder_resume(recorder, chosen->divergence);

    wf_recording *past = recorder->sink;
    const wf_recording *known = &checkpoints->recording;
    for (int i = 0, count = wf_recording_count_before(known, chosen->tick); i < count; i++)
        wf_recording_add(past, known->entries.items[i]);

    forget_output_from(checkpoints, last_tick(checkpoints));
    wf_report *report = wf_engine_report(recorder->engine);
    wf_report_forget(report);
    wf_text_clear(&report->kept);
    WF_EACH (diagnostic, &checkpoints->diagnostics)
        if (diagnostic->tick < chosen->tick) wf_report_take(report, diagnostic->line);
    return count_before(&checkpoints->log, chosen->tick);
}

void wf_checkpoints_drop_future(wf_checkpoints *checkpoints, int64_t tick) {
    if (!checkpoints->all.count) return;
    while (last_tick(checkpoints) > tick)
        wf_snapshot_free(checkpoints->all.items[--checkpoints->all.count].snapshot);
    WF_EACH (each, &checkpoints->all) each->divergence = (wf_divergence){0};
    wf_recording *recording = &checkpoints->recording;
    recording->entries.count = wf_recording_count_before(recording, last_tick(checkpoints));
    forget_output_from(checkpoints, tick);
}
