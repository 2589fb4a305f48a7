// Exported sprite sheets. One that loads is played in a level, with a sprite for each of its clips.
#include <string.h>

#include "fuzz.h"
#include "model/sheet.h"

enum { MOST_SPRITES = 8 };

static void add_sprite(cJSON *entities, const char *path, const char *clip) {
    cJSON *entity = cJSON_CreateObject(),
          *components = cJSON_AddObjectToObject(entity, "components"),
          *sprite = cJSON_AddObjectToObject(components, "sprite");
    cJSON_AddStringToObject(sprite, "sheet", path);
    cJSON_AddStringToObject(sprite, "animation", clip);
    cJSON_AddNumberToObject(sprite, "speed", 20);
    if (!*clip) cJSON_AddObjectToObject(components, "animator");
    cJSON_AddItemToArray(entities, entity);
}

static void play(fuzzer *f, const wf_sheet *sheet, const wf_text *input) {
    // An engine remembers each sheet by its name.
    const char *path = wf_arena_format(&f->scratch, "played-%d.json", f->engine_uses);
    fuzz_write(f, path, input);
    cJSON *level = cJSON_Parse("{\"format\": 1, \"settings\": {\"y_sort\": true}}"),
          *entities = cJSON_AddArrayToObject(level, "entities");
    add_sprite(entities, path, "");
    for (int i = 0; i < sheet->clips.entries.count && i < MOST_SPRITES; i++)
        add_sprite(entities, path, sheet->clips.entries.items[i].key);
    char *text = cJSON_PrintUnformatted(level);
    wf_map_set(&f->unsaved, "levels/fuzzed.json", wf_arena_copy(&f->scratch, text));
    cJSON_free(text);
    cJSON_Delete(level);
    fuzz_play(f, "levels/fuzzed.json", wf_text_string(input));
}

static bool run(fuzzer *f, const wf_text *input) {
    wf_text copy = {0};
    wf_error error;
    wf_text_add_bytes(&copy, wf_text_string(input), input->length);
    const wf_sheet *sheet = wf_sheet_read(&f->scratch, "fuzzed.json", &copy, &error);
    if (!sheet && !wf_starts_with(error.text, "fuzzed.json:"))
        fuzz_fail("a refusal must give its place", error.text);
    if (sheet) play(f, sheet, input);
    return sheet != NULL;
}

static bool mutate(fuzzer *f, wf_text *input) {
    return fuzz_mutate_json(f, input, fuzz_json_change);
}

const fuzz_target sheet_target = {
    .name = "sheet",
    .words = "frames frame filename rotated spriteSourceSize sourceSize duration pivot anchor meta "
             "image frameTags from to direction forward reverse pingpong pingpong_reverse repeat "
             "slices keys bounds animations x y w h art.png grey.png .. run_01.png idle walk_left",
    .run = run,
    .mutate = mutate};
