#include "engine/play/tape.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "base/utf8.h"
#include "engine/play/inspect.h"

// A state larger than this is hashed only once a second, so that recording keeps the game's pace.
enum { MOST_WORDS_EACH_TICK = 100000 };

static wf_host *host_of(const wf_tape *tape) { return wf_engine_host(tape->engine); }

static int64_t now(const wf_tape *tape) { return wf_engine_ticks(tape->engine); }

static void record(wf_tape *tape, wf_take take) {
    if (take.verb != WF_DO_HASH) take.tick = now(tape);
    if (tape->sink) wf_recording_add(tape->sink, take);
    if (tape->stream) wf_take_write(&take, &tape->lines);
}

// Once the system has the lines, no end of this process can lose them.
static void flush(wf_tape *tape) {
    if (tape->lines.length && !tape->write_error &&
        (fputs(tape->lines.bytes, tape->stream) < 0 || fflush(tape->stream) != 0))
        tape->write_error = errno;
    wf_text_clear(&tape->lines);
}

static void record_save(void *user, const char *slot, const char *text) {
    record(user, (wf_take){.verb = WF_DO_SET_SAVE, .name = slot, .text = text});
    flush(user);
}

void wf_tape_start(wf_tape *tape) {
    wf_host *host = host_of(tape);
    WF_EACH (action, &host->input.actions) WF_PUSH(&tape->strengths, 0);
    host->saves.slots.observer = (wf_save_observer){record_save, tape};
    if (!tape->source) return;
    WF_EACH (take, &tape->source->takes) {
        tape->source_has_trails |= take->verb == WF_DO_HASH && take->text;
        if (take->verb != WF_DO_SET || !take->meddling.node || host->observer.user == tape)
            continue;
        tape->other = host->observer;
        host->observer = (wf_observer){wf_tape_observe, tape};
    }
}

void wf_tape_free(wf_tape *tape) {
    WF_FREE(&tape->strengths);
    wf_text_free(&tape->lines);
}

static void record_strength(wf_tape *tape, const wf_action_state *action, double strength) {
    double *recorded = &tape->strengths.items[action - host_of(tape)->input.actions.items];
    if (strength == *recorded) return;
    *recorded = strength;
    record(tape, (wf_take){.verb = strength > 0 ? WF_DO_HOLD : WF_DO_RELEASE,
                           .name = action->name,
                           .amount = strength});
}

// Whether an action goes down, and straight up again.
static bool is_tap(const wf_gesture *gesture, const wf_gesture *end) {
    return gesture + 1 < end && gesture[1].kind == WF_GESTURE_ACTION &&
           gesture[1].action == gesture->action && gesture[1].strength == 0;
}

static void record_tap(wf_tape *tape, const wf_gesture *down) {
    tape->strengths.items[down->action - host_of(tape)->input.actions.items] = 0;
    record(tape,
           (wf_take){.verb = WF_DO_PRESS, .name = down->action->name, .amount = down->strength});
}

static wf_take take_of(const wf_gesture *gesture) {
    switch (gesture->kind) {
    case WF_GESTURE_MOVE: return (wf_take){.verb = WF_DO_MOVE_POINTER, .at = gesture->at};
    case WF_GESTURE_DOWN: return (wf_take){.verb = WF_DO_HOLD_POINTER};
    case WF_GESTURE_UP: return (wf_take){.verb = WF_DO_RELEASE_POINTER};
    case WF_GESTURE_SCROLL: return (wf_take){.verb = WF_DO_SCROLL, .amount = gesture->notches};
    default: return (wf_take){.verb = WF_DO_KEY, .name = wf_edit_names[gesture->edit]};
    }
}

// In the order in which it happened, which is what gives each press its place.
static void record_input(wf_tape *tape) {
    const wf_input *input = &host_of(tape)->input;
    const wf_gestures *gestures = &input->next_gestures;
    for (int i = 0; i < gestures->count; i++) {
        const wf_gesture *gesture = &gestures->items[i];
        if (gesture->kind == WF_GESTURE_TYPE) {
            char typed[5] = "";
            wf_utf8_write(gesture->character, typed);
            record(tape, (wf_take){.verb = WF_DO_TYPE, .text = typed});
        } else if (gesture->kind != WF_GESTURE_ACTION) {
            record(tape, take_of(gesture));
        } else if (is_tap(gesture, gestures->items + gestures->count)) {
            record_tap(tape, gesture);
            i++;
        } else {
            record_strength(tape, gesture->action, gesture->strength);
        }
    }
    WF_EACH (action, &input->actions) record_strength(tape, action, action->next_strength);
}

bool wf_tape_meddle(wf_tape *tape, wf_take take, wf_error *error) {
    take.meddling.node = tape->ticking ? tape->nodes : 0;
    if (!wf_set_meddled(host_of(tape), &take, error)) return false;
    record(tape, take);
    return true;
}

static void replay_meddling(wf_tape *tape, const wf_take *take) {
    wf_error error;
    if (take->verb == WF_DO_SET && take->meddling.node == tape->nodes &&
        !wf_tape_meddle(tape, *take, &error))
        wf_report_add(host_of(tape)->report, WF_WARNING, (wf_position){0}, NULL,
                      "a variable that was set by hand at tick %" PRId64 " cannot be set again: %s",
                      take->tick, error.text);
}

static void replay(wf_tape *tape, const wf_take *take) {
    wf_input *input = &host_of(tape)->input;
    switch (take->verb) {
    case WF_DO_HOLD:
    case WF_DO_RELEASE: wf_input_set_strength(input, take->name, take->amount); break;
    case WF_DO_PRESS: wf_input_press_with(input, take->name, take->amount); break;
    case WF_DO_MOVE_POINTER: wf_input_point(input, take->at); break;
    case WF_DO_HOLD_POINTER: wf_input_set_pointer_down(input, true); break;
    case WF_DO_RELEASE_POINTER: wf_input_set_pointer_down(input, false); break;
    case WF_DO_SCROLL: wf_input_scroll(input, take->amount); break;
    case WF_DO_TYPE: wf_input_type(input, take->text); break;
    case WF_DO_KEY:
        wf_input_edit(input, (wf_edit)wf_choice_index(wf_edit_names, take->name));
        break;
    case WF_DO_SET_SAVE:
        wf_save_slot_set(&host_of(tape)->saves.slots, take->name, take->text);
        record(tape, *take);
        break;
    default: replay_meddling(tape, take);
    }
}

void wf_tape_begin_tick(wf_tape *tape) {
    const wf_recording *source = tape->source;
    tape->nodes = 0;
    for (tape->first = tape->next; source && tape->next < source->takes.count &&
                                   source->takes.items[tape->next].tick <= now(tape);)
        replay(tape, &source->takes.items[tape->next++]);
    record_input(tape);
    flush(tape);
    tape->ticking = true;
}

void wf_tape_observe(void *user, const wf_step *step) {
    wf_tape *tape = user;
    if (tape->other.tell) tape->other.tell(tape->other.user, step);
    if (!step->node || !tape->ticking) return;
    tape->nodes++;
    for (int i = tape->first; tape->source && i < tape->next; i++)
        replay_meddling(tape, &tape->source->takes.items[i]);
}

static void write_mark(const wf_state_hash *hash, char *mark) {
    uint64_t bits = 0, base = strlen(WF_MARK_DIGITS);
    for (int i = 0; i < WF_STATE_PARTS; i++) bits = wf_hash_pair(bits, hash->parts[i]);
    for (int i = 0; i < WF_MARK_LENGTH; i++, bits /= base) mark[i] = WF_MARK_DIGITS[bits % base];
}

// Narrows `first` to `last`, by the marks that both trails have. True if one of those differs.
static bool narrow(const wf_tape *tape, wf_divergence *found) {
    const char *recorded = found->take->text;
    int64_t tick = found->take->tick / WF_TICKS_PER_SECOND * WF_TICKS_PER_SECOND;
    for (int at = 0; recorded && recorded[at] && tape->trail[at]; at += WF_MARK_LENGTH, tick++) {
        if (tick < found->first || recorded[at] == WF_NO_MARK || tape->trail[at] == WF_NO_MARK)
            continue;
        if (strncmp(recorded + at, tape->trail + at, WF_MARK_LENGTH) != 0) {
            found->last = tick;
            return true;
        }
        if (tick < found->last) found->first = tick + 1;
    }
    return false;
}

static bool is_compared(const wf_tape *tape) {
    return tape->source && !tape->divergence.take && wf_recording_comparable(tape->source);
}

// A hurried replay takes the marks that it did not work out from a source that it agrees with.
static void compare(wf_tape *tape, const wf_take *take, const wf_state_hash *hash) {
    wf_divergence found = {take, tape->agreed, take->tick, 0};
    for (int i = 0; i < WF_STATE_PARTS; i++)
        found.parts |= (unsigned)(hash->parts[i] != take->hash.parts[i]) << i;
    if (narrow(tape, &found) || found.parts) {
        tape->divergence = found;
        return;
    }
    tape->agreed = take->tick + 1;
    for (int at = 0; take->text && take->text[at] && tape->trail[at]; at++)
        if (tape->trail[at] == WF_NO_MARK) tape->trail[at] = take->text[at];
}

static const wf_take *hash_of_this_tick(const wf_tape *tape) {
    for (int i = tape->first; is_compared(tape) && i < tape->next; i++)
        if (tape->source->takes.items[i].verb == WF_DO_HASH) return &tape->source->takes.items[i];
    return NULL;
}

static wf_take hash_take(const wf_tape *tape, wf_state_hash hash) {
    bool has_marks = tape->trail[strspn(tape->trail, ".")];
    return (wf_take){now(tape) - 1, .verb = WF_DO_HASH, .text = has_marks ? tape->trail : NULL,
                     .hash = hash};
}

void wf_tape_end_tick(wf_tape *tape) {
    tape->ticking = false;
    if (!now(tape)) return;
    const wf_take *recorded = hash_of_this_tick(tape);
    bool records = tape->sink || tape->stream, second_ends = now(tape) % WF_TICKS_PER_SECOND == 0;
    bool marks = (records || (is_compared(tape) && tape->source_has_trails)) && !tape->costly &&
                 now(tape) > tape->hurry_until;
    char *mark = &tape->trail[(now(tape) - 1) % WF_TICKS_PER_SECOND * WF_MARK_LENGTH];
    memset(mark, WF_NO_MARK, WF_MARK_LENGTH);
    mark[WF_MARK_LENGTH] = '\0';
    if (!marks && !recorded && !(records && second_ends)) return;
    wf_state_hash hash = wf_engine_hash(tape->engine);
    tape->costly = hash.words > MOST_WORDS_EACH_TICK;
    if (marks) write_mark(&hash, mark);
    if (recorded) compare(tape, recorded, &hash);
    if (second_ends) record(tape, hash_take(tape, hash));
    flush(tape);
}

bool wf_tape_has_more(const wf_tape *tape) {
    return tape->source &&
           (now(tape) < tape->source->ticks || tape->next < tape->source->takes.count);
}

void wf_tape_compare_trail(wf_tape *tape) {
    for (int i = tape->next; is_compared(tape) && i < tape->source->takes.count; i++) {
        const wf_take *take = &tape->source->takes.items[i];
        if (take->verb != WF_DO_HASH) continue;
        wf_divergence found = {take, tape->agreed, now(tape) - 1, 0};
        if (take->tick / WF_TICKS_PER_SECOND == found.last / WF_TICKS_PER_SECOND &&
            narrow(tape, &found))
            tape->divergence = found;
        return;
    }
}

// A tick that is stopped halfway counts, but has no hash.
void wf_tape_write_ending(wf_tape *tape, wf_text *text) {
    if (!tape->ticking && now(tape) % WF_TICKS_PER_SECOND) {
        wf_take last = hash_take(tape, wf_engine_hash(tape->engine));
        wf_take_write(&last, text);
    }
    wf_take_write(&(wf_take){now(tape) + tape->ticking, .verb = WF_DO_END}, text);
}

void wf_divergence_write(const wf_divergence *divergence, wf_text *text) {
    if (divergence->first >= divergence->last)
        wf_text_format(text, "at tick %" PRId64, divergence->last);
    else
        wf_text_format(text, "between ticks %" PRId64 " and %" PRId64, divergence->first,
                       divergence->last);
    if (!divergence->parts) return;
    wf_text_format(text, "; what differs after tick %" PRId64, divergence->take->tick);
    for (int i = 0, named = 0; i < WF_STATE_PARTS; i++)
        if (divergence->parts >> i & 1)
            wf_text_format(text, "%s %s", named++ ? "," : ":", wf_state_part_names[i]);
}
