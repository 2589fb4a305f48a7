#include "api/frontend.h"

#include <string.h>

#include "api/save_files.h"

// Only a script that runs away asks for more in one tick.
enum { MOST_SOUNDS = 1024, MOST_CUES = 4096, MOST_WAITING_BYTES = 32 << 20 };

static void add_diagnostic(void *user, wf_report_line line) {
    wf_frontend_add(user, (wf_record){WF_RECORD_DIAGNOSTIC, .text = line.text, .line = line});
}

void wf_frontend_init(wf_frontend *frontend, wf_report *report, const int64_t *tick) {
    *frontend = (wf_frontend){
        .pending = {.forward = add_diagnostic, .user = frontend}, .tick = tick, .report = report};
}

void wf_frontend_free(wf_frontend *frontend) {
    WF_FREE(&frontend->records);
    wf_arena_free(&frontend->arena);
    wf_report_free(&frontend->pending);
}

static void pass_on_cue(wf_cues *cues, wf_cue cue) {
    if (cues && cues->count < (cue.kind == WF_CUE_PLAY_SOUND ? MOST_SOUNDS : MOST_CUES))
        WF_PUSH(cues, cue);
}

static void act_on(const wf_frontend *frontend, const wf_record *record) {
    switch (record->kind) {
    case WF_RECORD_LOG:
    case WF_RECORD_LINE: break;
    case WF_RECORD_PRINT:
        fflush(stdout); // Standard output carries only results, but the two stay in order.
        fwrite(record->text, 1, record->length, stderr);
        break;
    case WF_RECORD_SOUND: pass_on_cue(frontend->cues, record->cue); break;
    case WF_RECORD_SAVE:
        if (frontend->saved_game)
            wf_save_file_write(frontend->saved_game, record, frontend->report);
        break;
    case WF_RECORD_DIAGNOSTIC: wf_report_take(frontend->report, record->line); break;
    }
}

static void act_on_records(wf_frontend *frontend) {
    WF_EACH (record, &frontend->records) {
        if (!frontend->is_muted) act_on(frontend, record);
        if (frontend->listener.tell) frontend->listener.tell(frontend->listener.user, record);
    }
    frontend->records.count = 0;
    wf_arena_free(&frontend->arena);
}

void wf_frontend_add(wf_frontend *frontend, wf_record record) {
    wf_heap *outer = wf_heap_use(NULL);
    record.tick = *frontend->tick;
    if (record.text && !record.length) record.length = strlen(record.text);
    if (record.text) record.text = wf_arena_slice(&frontend->arena, record.text, record.length);
    if (record.kind == WF_RECORD_DIAGNOSTIC) record.line.text = record.text;
    WF_PUSH(&frontend->records, record);
    // Two things cannot wait. `print` is for finding out where a script is stuck, and a flood could
    // otherwise only be lost or use up the memory.
    size_t waiting = frontend->arena.total + (size_t)frontend->records.count * sizeof record;
    if (record.kind == WF_RECORD_PRINT || waiting > MOST_WAITING_BYTES) act_on_records(frontend);
    wf_heap_use(outer);
}

bool wf_frontend_is_saving(const wf_frontend *frontend, const char *slot) {
    WF_EACH (record, &frontend->records)
        if (record->kind == WF_RECORD_SAVE && wf_equal(record->save.slot, slot)) return true;
    return false;
}

static void add_count(int *total, int counted, int *delivered) {
    int fresh = counted - *delivered;
    *total = *total > INT32_MAX - fresh ? INT32_MAX : *total + fresh;
    *delivered = counted;
}

void wf_frontend_deliver(wf_frontend *frontend) {
    wf_heap *outer = wf_heap_use(NULL);
    act_on_records(frontend);
    wf_report *pending = &frontend->pending;
    add_count(&frontend->report->errors, pending->errors, &frontend->delivered_errors);
    add_count(&frontend->report->warnings, pending->warnings, &frontend->delivered_warnings);
    wf_report_forget(pending);
    wf_heap_use(outer);
}

void wf_frontend_step(const wf_frontend *frontend, const wf_step *step) {
    if (!frontend->observer.tell) return;
    wf_heap *outer = wf_heap_use(NULL);
    frontend->observer.tell(frontend->observer.user, step);
    wf_heap_use(outer);
}

void wf_frontend_moment(const wf_frontend *frontend, wf_moment moment, const wf_step *step) {
    if (!frontend->stopwatch.tell) return;
    wf_heap *outer = wf_heap_use(NULL);
    frontend->stopwatch.tell(frontend->stopwatch.user, moment, step);
    wf_heap_use(outer);
}
