#include "model/clip.h"

#include <ctype.h>
#include <string.h>

#include "base/limits.h"
#include "base/platform.h"
#include "model/records.h"
#include "model/sheet.h"

enum { FIRST_FRAME, LAST_FRAME, FRAMES, FPS, LOOP, PINGPONG, EVENTS, FIELD_COUNT };

#define UNSET                                                                                      \
    { .kind = WF_INTEGER, .integer = -1 }
#define YES                                                                                        \
    { .kind = WF_BOOLEAN, .boolean = true }

static const wf_type string = {.kind = WF_STRING};

static const wf_field fields[FIELD_COUNT] = {
    {"first_frame", "Where it starts. -1: at 0, if it has a `last_frame`.", .type.kind = WF_INTEGER,
     .initial = UNSET, .minimum = -1, .maximum = WF_MAX_FRAME},
    {"last_frame", "Where it ends. Below the first, it plays backwards. -1: at the first.",
     .type.kind = WF_INTEGER, .initial = UNSET, .minimum = -1, .maximum = WF_MAX_FRAME},
    {"frames", "In place of those two: each frame's number, or its name in the sheet.",
     .type = {WF_LIST, .element = &string}},
    {"fps", "Frames a second. 0: as the sheet times them, or else the sprite's `fps`.",
     .type.kind = WF_FLOAT, .maximum = WF_MAX_FPS},
    {"loop", "False: it plays once, and stays at its last frame.", .type.kind = WF_BOOLEAN,
     .initial = YES},
    {"pingpong", "Whether it plays there and back.", .type.kind = WF_BOOLEAN},
    {"events", "What the entity's scripts are sent, by the frame's place in the clip, from 0.",
     .type = {WF_MAP, .element = &string}},
};

static const char *const keys[FIELD_COUNT] = {"first_frame", "last_frame", "frames", "fps",
                                              "loop",        "pingpong",   "events"};
static const wf_value usual[FIELD_COUNT] = {
    UNSET,           UNSET, {.kind = WF_LIST}, {.kind = WF_FLOAT}, YES, {.kind = WF_BOOLEAN},
    {.kind = WF_MAP}};
static const wf_collection zero = {(wf_value *)usual, FIELD_COUNT, (const char **)keys};

// The dot keeps its name apart from any of a game's.
const wf_record_type wf_clip_record = {"sprite.clip",
                                       WF_FIELD_LIST(fields),
                                       {WF_RECORD, .collection = &zero},
                                       .depth = 2,
                                       .kinds = 1 << WF_BOOLEAN | 1 << WF_INTEGER | 1 << WF_FLOAT |
                                                1 << WF_STRING | 1 << WF_LIST | 1 << WF_MAP};

int64_t wf_clip_steps(const wf_clip *clip, bool loops) {
    int64_t length = wf_clip_length(clip);
    if (!clip->pingpong || length == 1) return length * (loops || !clip->passes ? 1 : clip->passes);
    return loops ? 2 * (length - 1) : (length - 1) * (clip->passes ? clip->passes : 2) + 1;
}

int32_t wf_clip_place(const wf_clip *clip, int64_t step) {
    int64_t period = wf_clip_steps(clip, true);
    step %= period;
    return (int32_t)(step < wf_clip_length(clip) ? step : period - step);
}

// -1 unless it is a whole number, written plainly.
static int64_t number_in(const char *key) {
    size_t digits = strspn(key, "0123456789");
    return digits && digits < 11 && !key[digits] && (*key != '0' || digits == 1)
               ? strtoll(key, NULL, 10)
               : -1;
}

const char *wf_clip_event(const wf_clip *clip, int32_t place) {
    for (int i = 0; i < clip->events.count; i++)
        if (number_in(clip->events.keys[i]) == place) return clip->events.items[i].string;
    return NULL;
}

static bool has_range(const wf_value *written) {
    return written[FIRST_FRAME].integer >= 0 || written[LAST_FRAME].integer >= 0;
}

static bool has_frames(const wf_value *written) {
    return has_range(written) || wf_contents(written[FRAMES]).count;
}

static bool read_written(wf_clips clips, int index, wf_clip *clip) {
    const wf_value *written = clips.written.items[index].collection->items;
    const char *name = clips.written.keys[index];
    if (has_frames(written)) {
        *clip = (wf_clip){.frames = wf_contents(written[FRAMES])};
        clip->first = written[FIRST_FRAME].integer < 0 ? 0 : written[FIRST_FRAME].integer;
        clip->last = written[LAST_FRAME].integer < 0 ? clip->first : written[LAST_FRAME].integer;
    } else if (!clips.sheet || !wf_sheet_clip(clips.sheet, name, clip)) {
        return false;
    }
    clip->fps = written[FPS].number;
    clip->pingpong |= written[PINGPONG].boolean;
    clip->events = wf_contents(written[EVENTS]);
    if (!written[LOOP].boolean && !clip->passes) clip->passes = clip->pingpong ? 2 : 1;
    return true;
}

bool wf_clips_find(wf_clips clips, const char *name, wf_clip *clip) {
    for (int i = 0; i < clips.written.count; i++)
        if (wf_equal(clips.written.keys[i], name)) return read_written(clips, i, clip);
    return clips.sheet && wf_sheet_clip(clips.sheet, name, clip);
}

int32_t wf_clips_frame(wf_clips clips, const wf_clip *clip, int32_t place) {
    if (!clip->frames.count) return clip->first + (clip->last < clip->first ? -place : place);
    wf_value frame = clip->frames.items[place];
    if (frame.kind != WF_STRING) return frame.integer;
    int64_t number = number_in(frame.string);
    if (number < 0 && clips.sheet) number = wf_sheet_frame_number(clips.sheet, frame.string);
    return number < 0 || number > WF_MAX_FRAME ? 0 : (int32_t)number;
}

static const char *past_separators(const char *at) { return at + strspn(at, "_- ./"); }

// What follows the word, or NULL if the name does not start with it.
static const char *after(const char *name, const char *word) {
    for (; name && *(word = past_separators(word)); name++, word++) {
        name = past_separators(name);
        if (tolower((unsigned char)*name) != tolower((unsigned char)*word)) return NULL;
    }
    return name;
}

bool wf_clip_is_like(const char *name, const char *word, const char *ending) {
    return wf_equal(after(after(name, word), ending), "");
}

const char *wf_clips_like(wf_clips clips, const char *word, const char *ending) {
    wf_clip clip;
    for (int i = 0; i < clips.written.count; i++)
        if (wf_clip_is_like(clips.written.keys[i], word, ending) && read_written(clips, i, &clip))
            return clips.written.keys[i];
    if (!clips.sheet) return NULL;
    WF_EACH (entry, &clips.sheet->clips.entries)
        if (wf_clip_is_like(entry->key, word, ending)) return entry->key;
    WF_EACH (entry, &clips.sheet->named.entries)
        if (wf_clip_is_like(entry->key, word, ending)) return entry->key;
    return NULL;
}

size_t wf_clip_action_length(const char *name) {
    static const char *const directions[] = {"down", "up", "left", "right", "side"};
    size_t length = strlen(name);
    for (int i = 0; i < WF_COUNT(directions); i++) {
        size_t own = strlen(directions[i]), end = length - own;
        if (length <= own || wf_compare_caseless(name + end, directions[i]) != 0) continue;
        while (end && past_separators(name + end - 1) != name + end - 1) end--;
        return end;
    }
    return 0;
}

bool wf_clip_names_direction(const char *name) {
    size_t length = wf_clip_action_length(name);
    return length && !islower((unsigned char)name[length]);
}

bool wf_clips_exist(wf_clips clips) {
    for (int i = 0; i < clips.written.count; i++)
        if (has_frames(clips.written.items[i].collection->items)) return true;
    return clips.sheet != NULL;
}

bool wf_clips_refuse(wf_clips clips, const char *unknown, wf_error *error) {
    wf_spelling spelling = {.wanted = unknown};
    for (int i = 0; i < clips.written.count; i++)
        if (!wf_equal(clips.written.keys[i], unknown))
            wf_spelling_offer(&spelling, clips.written.keys[i]);
    if (clips.sheet) wf_sheet_offer_names(clips.sheet, &spelling);
    return wf_fail(error, "unknown animation \"%.60s\"%s", unknown,
                   spelling.best || wf_clips_exist(clips)
                       ? wf_spelling_hint(&spelling)
                       : "; give the sprite a \"sheet\" or \"animations\"");
}

static bool check_number(const wf_sheet *sheet, int64_t number, wf_error *error) {
    if (number > WF_MAX_FRAME) return wf_fail(error, "a frame has a limit of %d", WF_MAX_FRAME);
    return !sheet || number < sheet->frames.count ||
           wf_fail(error, "%s has no frame %d; its last is %d", sheet->path, (int)number,
                   sheet->frames.count - 1);
}

static bool check_frame(const wf_sheet *sheet, const char *frame, wf_error *error) {
    if (number_in(frame) >= 0) return check_number(sheet, number_in(frame), error);
    if (sheet && wf_sheet_frame_number(sheet, frame) >= 0) return true;
    if (!frame[strspn(frame, "0123456789.+-e")])
        return wf_fail(error, "each of \"frames\" must be a name or a whole number, not \"%.60s\"",
                       frame);
    if (!sheet) return true;
    wf_spelling spelling = {.wanted = frame};
    WF_EACH (entry, &sheet->named.entries) wf_spelling_offer(&spelling, entry->key);
    return wf_fail(error, "%s has no frame \"%.60s\"%s", sheet->path, frame,
                   wf_spelling_hint(&spelling));
}

static bool check_written(wf_clips clips, int index, wf_error *error) {
    const wf_value *written = clips.written.items[index].collection->items;
    for (int i = 0; i < FIELD_COUNT; i++)
        if (!wf_field_accepts(&fields[i], written[i], error)) return false;
    if (has_range(written) && wf_contents(written[FRAMES]).count)
        return wf_fail(error, "give either \"frames\", or \"first_frame\" and \"last_frame\"");
    wf_clip clip;
    if (!read_written(clips, index, &clip)) {
        if (!clips.sheet) return true;
        wf_spelling spelling = {.wanted = clips.written.keys[index]};
        wf_sheet_offer_names(clips.sheet, &spelling);
        return wf_fail(error, "it gives no frames, and %s has no clip of that name%s",
                       clips.sheet->path, wf_spelling_hint(&spelling));
    }
    WF_EACH (frame, &clip.frames)
        if (frame->kind == WF_STRING && !check_frame(clips.sheet, frame->string, error))
            return false;
    if (!check_number(clips.sheet, clip.first > clip.last ? clip.first : clip.last, error))
        return false;
    for (int i = 0; i < clip.events.count; i++) {
        int64_t place = number_in(clip.events.keys[i]);
        if (place < 0 || place >= wf_clip_length(&clip))
            return wf_fail(
                error, "an event is at \"%.60s\", but the places in this clip count from 0 to %d",
                clip.events.keys[i], wf_clip_length(&clip) - 1);
        if (!*clip.events.items[i].string) return wf_fail(error, "an event needs a name");
    }
    return true;
}

bool wf_clips_check(wf_clips clips, wf_error *error) {
    if (clips.written.count > WF_MAX_CLIPS)
        return wf_fail(error, "a sprite has a limit of %d \"animations\"", WF_MAX_CLIPS);
    wf_error why;
    for (int i = 0; i < clips.written.count; i++)
        if (!check_written(clips, i, &why))
            return wf_fail(error, "animation \"%.60s\": %s", clips.written.keys[i], why.text);
    return true;
}
