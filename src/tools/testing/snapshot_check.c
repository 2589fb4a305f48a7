#include "tools/testing/snapshot_check.h"

#include <inttypes.h>
#include <string.h>

#include "engine/inside.h"
#include "engine/replay/state_hash.h"
#include "engine/snapshot.h"

enum { MOST_SHOWN = 300 };

// What one run of a tick did.
typedef struct outcome {
    wf_observer observer; // These two are told of it as well.
    wf_record_listener listener;
    wf_text deeds; // A phrase for each step and record, each ending with a zero byte.
    wf_state_hash hash;
    bool goes_on;
} outcome;

static void note_step(void *user, const wf_step *step) {
    outcome *run = user;
    if (step->node) {
        wf_text_format(&run->deeds, "ran node \"%s\" of %s (%s:%d) on entity %u", step->node->id,
                       step->plan->about, step->plan->file, step->node->line, step->entity.index);
        wf_text_add_bytes(&run->deeds, "", 1);
    }
    if (run->observer.tell) run->observer.tell(run->observer.user, step);
}

static void note_record(void *user, const wf_record *record) {
    static const char *const verbs[] = {
        [WF_RECORD_LOG] = "logged",   [WF_RECORD_PRINT] = "printed",
        [WF_RECORD_SOUND] = "played", [WF_RECORD_LINE] = "said",
        [WF_RECORD_SAVE] = "saved",   [WF_RECORD_DIAGNOSTIC] = "reported"};
    outcome *run = user;
    wf_text_format(&run->deeds, "%s \"%s\"", verbs[record->kind], record->text ? record->text : "");
    wf_text_add_bytes(&run->deeds, "", 1);
    if (run->listener.tell) run->listener.tell(run->listener.user, record);
}

static void run_tick(wf_engine *engine, outcome *run) {
    wf_engine_observe(engine, (wf_observer){note_step, run});
    wf_engine_listen(engine, (wf_record_listener){note_record, run});
    run->goes_on = wf_engine_tick(engine);
    run->hash = wf_engine_hash(engine);
}

static void run_unseen(wf_engine *engine, wf_frontend *frontend, outcome *run) {
    wf_report unread = {0}, *report = frontend->report;
    wf_stopwatch stopwatch = frontend->stopwatch;
    frontend->report = &unread;
    frontend->stopwatch = (wf_stopwatch){0};
    frontend->is_muted = true;
    run_tick(engine, run);
    frontend->is_muted = false;
    frontend->stopwatch = stopwatch;
    frontend->report = report;
    wf_report_free(&unread);
}

// The phrase that starts at this offset.
static const char *deed_at(const outcome *run, size_t offset) {
    return offset < run->deeds.length ? run->deeds.bytes + offset : "did no more";
}

static void compare_deeds(const outcome *first, const outcome *second, wf_text *difference) {
    for (size_t at = 0; at < first->deeds.length || at < second->deeds.length;) {
        const char *before = deed_at(first, at), *after = deed_at(second, at);
        if (!wf_equal(before, after)) {
            wf_text_format(difference, "\nfirst it %.*s\nthen it %.*s", MOST_SHOWN, before,
                           MOST_SHOWN, after);
            return;
        }
        at += strlen(before) + 1;
    }
}

static void compare(const outcome *first, const outcome *second, int64_t tick, wf_text *text) {
    wf_text found = {0};
    compare_deeds(first, second, &found);
    for (int i = 0, named = 0; i < WF_STATE_PARTS; i++)
        if (first->hash.parts[i] != second->hash.parts[i])
            wf_text_format(&found, "%s %s",
                           named++ ? "," : "\nwhat differs after it:", wf_state_part_names[i]);
    if (found.length)
        wf_text_format(text,
                       "tick %" PRId64 " went another way when it ran again from a snapshot%s",
                       tick, found.bytes);
    wf_text_free(&found);
}

bool wf_tick_twice(wf_engine *engine, wf_text *difference) {
    wf_frontend *frontend = wf_engine_simulation(engine)->frontend;
    outcome first = {0}, second = {frontend->observer, .listener = frontend->listener};
    int64_t tick = wf_engine_ticks(engine);
    wf_snapshot *snapshot = wf_snapshot_take(engine);
    run_unseen(engine, frontend, &first);
    wf_snapshot_restore(engine, snapshot);
    wf_snapshot_free(snapshot);
    run_tick(engine, &second);
    wf_engine_observe(engine, second.observer);
    wf_engine_listen(engine, second.listener);
    compare(&first, &second, tick, difference);
    wf_text_free(&first.deeds);
    wf_text_free(&second.deeds);
    return second.goes_on;
}
