// Reads a sheet's JSON. Aseprite took its form from TexturePacker, so one reader does for both.
#include <ctype.h>
#include <string.h>

#include "base/files.h"
#include "base/limits.h"
#include "base/platform.h"
#include "model/json.h"
#include "model/sheet.h"

enum { MOST_REPEATS = 65535, MOST_MILLISECONDS = 100000000, MOST_PIVOT = 1000 };

typedef struct reader {
    wf_arena *arena;
    const wf_document *document;
    wf_sheet *sheet;
    wf_error *error;
    const char *noun, *name; // Of the frame or clip that is being read.
} reader;

static bool refuse(const reader *r, const cJSON *item, const char *format, ...) WF_PRINTF(3);

static bool refuse(const reader *r, const cJSON *item, const char *format, ...) {
    wf_position at = wf_document_position(r->document, item);
    wf_text cause = {0};
    va_list arguments;
    va_start(arguments, format);
    if (r->name) wf_text_format(&cause, "%s \"%.60s\": ", r->noun, r->name);
    wf_text_vformat(&cause, format, arguments);
    va_end(arguments);
    wf_fail(r->error, "%s:%d:%d: %s", at.file, at.line, at.column, wf_text_string(&cause));
    wf_text_free(&cause);
    return false;
}

// Aseprite writes some numbers as strings.
static bool read_number(const reader *r, const cJSON *object, const char *key, double least,
                        double most, double *number) {
    const cJSON *item = wf_json_member(object, key);
    wf_value value;
    if (!item) return refuse(r, object, "\"%s\" is missing", key);
    if (wf_json_try_value(item, wf_type_of(WF_FLOAT), r->arena, &value) ||
        !(value.number >= least && value.number <= most))
        return refuse(r, item, "\"%s\" must be a number from %.14g to %.14g", key, least, most);
    *number = value.number;
    return true;
}

static bool read_optional(const reader *r, const cJSON *object, const char *key, double most,
                          double *number) {
    return !wf_json_member(object, key) || read_number(r, object, key, 0, most, number);
}

// `keys` has a letter for each of the two. An absent object leaves the pair as it is.
static bool read_pair(const reader *r, const cJSON *object, const char *keys, double least,
                      double most, wf_xy *pair) {
    return !object || (read_number(r, object, (char[]){keys[0], 0}, least, most, &pair->x) &&
                       read_number(r, object, (char[]){keys[1], 0}, least, most, &pair->y));
}

static bool read_frame(reader *r, const cJSON *json, wf_sheet_frame *frame) {
    static const double SIDE = WF_MAX_IMAGE_SIDE;
    const char *name = json->string ? json->string : wf_json_text(json, "filename");
    r->name = frame->name = name ? wf_arena_copy(r->arena, name)
                                 : wf_arena_format(r->arena, "%d", r->sheet->frames.count);
    const cJSON *place = wf_json_member(json, "frame"), *pivot = wf_json_member(json, "anchor");
    if (!pivot) pivot = wf_json_member(json, "pivot");
    wf_xy corner = {0}, kept = {0}, share = {0.5, 0.5};
    if (!place) return refuse(r, json, "\"frame\" is missing, which says where it lies");
    if (!read_pair(r, place, "xy", 0, SIDE, &corner) || !read_pair(r, place, "wh", 0, SIDE, &kept))
        return false;
    frame->size = kept;
    if (!read_pair(r, wf_json_member(json, "sourceSize"), "wh", 0, SIDE, &frame->size) ||
        !read_pair(r, wf_json_member(json, "spriteSourceSize"), "xy", -SIDE, SIDE, &frame->trim) ||
        !read_pair(r, pivot, "xy", -MOST_PIVOT, MOST_PIVOT, &share) ||
        !read_optional(r, json, "duration", MOST_MILLISECONDS, &frame->milliseconds))
        return false;
    frame->rotated = cJSON_IsTrue(wf_json_member(json, "rotated"));
    if (frame->rotated) kept = (wf_xy){kept.y, kept.x};
    frame->part = (wf_box){corner.x, corner.y, corner.x + kept.x, corner.y + kept.y};
    frame->pivot = (wf_xy){share.x * frame->size.x, share.y * frame->size.y};
    return true;
}

// Without an ending such as ".png". The "2" of "run.2" is none.
static const char *stem_of(wf_arena *arena, const char *name) {
    const char *dot = strrchr(name, '.'), *end = dot;
    while (end && isalpha((unsigned char)*++end)) continue;
    return end && !*end && dot > name ? wf_arena_slice(arena, name, (size_t)(dot - name)) : name;
}

static void add_first(wf_map *map, const char *key, const void *value) {
    if (!wf_map_get(map, key)) wf_map_set(map, key, value);
}

static bool read_frames(reader *r, const cJSON *root) {
    wf_sheet *sheet = r->sheet;
    const cJSON *all = wf_json_member(root, "frames");
    if (!all)
        return refuse(r, root,
                      "this is no sprite sheet, since it has no \"frames\"; export it from "
                      "Aseprite or TexturePacker as JSON, hash or array");
    int count = cJSON_GetArraySize(all);
    if (!count) return refuse(r, all, "\"frames\" must be an object or an array, and not empty");
    if (count > WF_MAX_SHEET_FRAMES)
        return refuse(r, all, "a sheet has a limit of %d frames", WF_MAX_SHEET_FRAMES);
    sheet->frames.items = WF_NEW(r->arena, wf_sheet_frame, count);
    r->noun = "frame";
    for (const cJSON *json = all->child; json; json = json->next, sheet->frames.count++)
        if (!read_frame(r, json, &sheet->frames.items[sheet->frames.count])) return false;
    WF_EACH (frame, &sheet->frames) {
        add_first(&sheet->named, frame->name, frame);
        sheet->reach = (wf_xy){fmax(sheet->reach.x, frame->part.right),
                               fmax(sheet->reach.y, frame->part.bottom)};
    }
    WF_EACH (frame, &sheet->frames) add_first(&sheet->named, stem_of(r->arena, frame->name), frame);
    r->name = NULL;
    return true;
}

static bool read_image(const reader *r, const cJSON *root) {
    const cJSON *meta = wf_json_member(root, "meta"), *item = wf_json_member(meta, "image");
    const char *name = cJSON_GetStringValue(item),
               *folder = wf_path_above(r->arena, r->sheet->path);
    if (!name || !*name)
        return refuse(r, meta ? meta : root, "\"meta\" has no \"image\", which names the picture");
    // Older Aseprites write where the picture was on the artist's machine.
    if (wf_path_is_absolute(name))
        for (const char *at = name; *at; at++)
            if (*at == '/' || *at == '\\') name = at + 1;
    wf_error why;
    r->sheet->image = wf_path_clean(
        r->arena, *folder ? wf_arena_format(r->arena, "%s/%s", folder, name) : name, &why);
    return r->sheet->image || refuse(r, item, "%s", why.text);
}

// Aseprite has no pivots but those of slices. Each key holds from its frame on.
static bool read_pivot_slice(reader *r, const cJSON *slice) {
    static const double SIDE = WF_MAX_IMAGE_SIDE;
    r->noun = "slice";
    r->name = wf_json_text(slice, "name");
    if (!r->name || wf_compare_caseless(r->name, "pivot") != 0) return true;
    int end = r->sheet->frames.count;
    const cJSON *keys = wf_json_member(slice, "keys"), *key = keys ? keys->child : NULL;
    for (key = key ? key->prev : NULL; key; key = key == keys->child ? NULL : key->prev) {
        const cJSON *bounds = wf_json_member(key, "bounds");
        wf_xy corner = {0}, size = {0};
        double first = 0;
        if (!read_optional(r, key, "frame", WF_MAX_SHEET_FRAMES, &first) ||
            !read_pair(r, bounds, "xy", -SIDE, SIDE, &corner) ||
            !read_pair(r, bounds, "wh", 0, SIDE, &size))
            return false;
        wf_xy pivot = {size.x / 2, size.y / 2};
        if (!read_pair(r, wf_json_member(key, "pivot"), "xy", -SIDE, SIDE, &pivot)) return false;
        while (end > (int)first)
            r->sheet->frames.items[--end].pivot = (wf_xy){corner.x + pivot.x, corner.y + pivot.y};
    }
    return true;
}

static wf_clip *add_clip(const reader *r, const char *name) {
    wf_clip *clip = WF_NEW(r->arena, wf_clip, 1);
    add_first(&r->sheet->clips, wf_arena_copy(r->arena, name), clip);
    return clip;
}

static bool read_tag(reader *r, const cJSON *tag) {
    static const char *const ways[] = {"forward", "reverse", "pingpong", "pingpong_reverse", NULL};
    r->noun = "tag";
    r->name = wf_json_text(tag, "name");
    if (!r->name) return refuse(r, tag, "a tag needs a \"name\"");
    double from = 0, to = 0, repeat = 0, last = r->sheet->frames.count - 1;
    if (!read_number(r, tag, "from", 0, last, &from) ||
        !read_number(r, tag, "to", from, last, &to) ||
        !read_optional(r, tag, "repeat", MOST_REPEATS, &repeat))
        return false;
    const char *direction = wf_json_text(tag, "direction");
    int way = direction ? wf_choice_index(ways, direction) : 0;
    wf_error why;
    if (way < 0 && !wf_field_accepts(&(wf_field){.name = "direction", .choices = ways},
                                     WF_STRING_VALUE(direction), &why))
        return refuse(r, wf_json_member(tag, "direction"), "%s", why.text);
    wf_clip *clip = add_clip(r, r->name);
    clip->first = (int32_t)(way % 2 ? to : from);
    clip->last = (int32_t)(way % 2 ? from : to);
    clip->pingpong = way >= 2;
    clip->passes = (int)repeat;
    return true;
}

static bool read_animation(reader *r, const cJSON *names) {
    r->noun = "animation";
    r->name = names->string;
    if (!names->string || !cJSON_IsArray(names) || !names->child)
        return refuse(r, names, "\"animations\" must map each name to an array of frames' names");
    wf_collection *frames = &add_clip(r, r->name)->frames;
    frames->items = WF_NEW(r->arena, wf_value, cJSON_GetArraySize(names));
    for (const cJSON *item = names->child; item; item = item->next) {
        wf_spelling name = {.wanted = cJSON_GetStringValue(item)};
        if (!name.wanted) return refuse(r, item, "each frame must be given by its name");
        int number = wf_sheet_frame_number(r->sheet, name.wanted);
        if (number < 0) {
            WF_EACH (frame, &r->sheet->frames) wf_spelling_offer(&name, frame->name);
            return refuse(r, item, "unknown frame \"%.60s\"%s", name.wanted,
                          wf_spelling_hint(&name));
        }
        frames->items[frames->count++] = WF_INTEGER_VALUE(number);
    }
    return true;
}

static bool read_each(reader *r, const cJSON *all, bool (*read)(reader *r, const cJSON *item)) {
    for (const cJSON *item = all ? all->child : NULL; item; item = item->next)
        if (!read(r, item)) return false;
    return true;
}

typedef struct numbered {
    const char *series;
    double number;
    int frame;
} numbered;

// As "run_01", "run 2", "run/3" and "run (4)" are. False if it ends in no number.
static bool split_number(wf_arena *arena, const char *name, numbered *split) {
    size_t end = strlen(name);
    if (end && name[end - 1] == ')') end--;
    size_t start = end;
    while (start && isdigit((unsigned char)name[start - 1])) start--;
    if (start == end) return false;
    split->number = strtod(name + start, NULL);
    while (start && strchr("_-. /(", name[start - 1])) start--;
    split->series = wf_arena_slice(arena, name, start);
    return start > 0;
}

static int compare_numbered(const void *first, const void *second) {
    const numbered *a = first, *b = second;
    int by_series = strcmp(a->series, b->series);
    if (by_series) return by_series;
    return a->number != b->number ? (a->number < b->number ? -1 : 1) : a->frame - b->frame;
}

static void make_clips_of_series(const reader *r) {
    const wf_sheet *sheet = r->sheet;
    wf_arena scratch = {0};
    numbered *all = WF_NEW(&scratch, numbered, sheet->frames.count);
    int count = 0;
    for (int i = 0; i < sheet->frames.count; i++)
        if (split_number(&scratch, stem_of(&scratch, sheet->frames.items[i].name), &all[count]))
            all[count++].frame = i;
    qsort(all, (size_t)count, sizeof *all, compare_numbered);
    wf_value *frames = WF_NEW(r->arena, wf_value, count);
    for (int first = 0, end = 0; first < count; first = end) {
        for (; end < count && wf_equal(all[end].series, all[first].series); end++)
            frames[end] = WF_INTEGER_VALUE(all[end].frame);
        // Beside "herb2", the name "herb" means the frame that has it.
        if (!wf_map_get(&sheet->named, all[first].series))
            add_clip(r, all[first].series)->frames =
                (wf_collection){.items = frames + first, .count = end - first};
    }
    wf_arena_free(&scratch);
}

const wf_sheet *wf_sheet_read(wf_arena *arena, const char *path, wf_text *text, wf_error *error) {
    wf_position place;
    wf_error why;
    wf_document *document = wf_document_parse_foreign(path, text, &place, &why);
    if (!document) {
        wf_fail(error, "%s:%d:%d: %s", path, place.line, place.column, why.text);
        return NULL;
    }
    wf_sheet *sheet = WF_NEW(arena, wf_sheet, 1);
    *sheet = (wf_sheet){wf_arena_copy(arena, path), .named.arena = arena, .clips.arena = arena};
    reader r = {arena, document, sheet, .error = error};
    const cJSON *root = document->root, *meta = wf_json_member(root, "meta");
    bool sound = read_frames(&r, root) && read_image(&r, root) &&
                 read_each(&r, wf_json_member(meta, "slices"), read_pivot_slice) &&
                 read_each(&r, wf_json_member(meta, "frameTags"), read_tag) &&
                 read_each(&r, wf_json_member(root, "animations"), read_animation);
    if (sound && !sheet->clips.entries.count) make_clips_of_series(&r);
    wf_document_free(document);
    return sound ? sheet : NULL;
}
