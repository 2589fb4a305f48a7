#include "tools/ship/identity.h"

#include <string.h>

#include "base/archive.h"
#include "base/canonical.h"
#include "base/files.h"
#include "model/json.h"
#include "tools/update/lone_game.h"
#include "world/core/game_id.h"

// The keys go in after "format" and in its style, so that the rest stays as its author wrote it.
static void write_with_id(const wf_game *game, const char *id, wf_text *text) {
    const wf_document *document = game->site.document;
    const char *old = document ? document->text.bytes : "{\n  \"format\": 1\n}\n";
    const cJSON *format = document ? wf_json_member(document->root, "format") : NULL;
    const char *key = format ? old + format->valueint : strchr(old, '"'), *gap = key;
    while (strchr(" \t\r\n", gap[-1])) gap--;
    const char *end = key + strcspn(key, ",}");
    while (strchr(" \t\r\n", end[-1])) end--;

    wf_text_add_bytes(text, old, (size_t)(end - old));
    wf_text_format(text, ",%.*s\"id\": \"%s\"", (int)(key - gap), gap, id);
    if (!document || !cJSON_GetObjectItemCaseSensitive(document->root, "former_title")) {
        wf_text_format(text, ",%.*s\"former_title\": ", (int)(key - gap), gap);
        wf_json_write_string(game->title, text);
    }
    wf_text_add(text, end);
}

static const char *add_id(wf_project *project, const wf_game *game) {
    const char *id = wf_game_id_new(&project->arena);
    const char *file = wf_arena_format(&project->arena, "%s/game.json", project->root);
    wf_text text = {0};
    wf_error error;
    write_with_id(game, id, &text);
    bool written = wf_file_replace(file, text.bytes, text.length, &error);
    wf_text_free(&text);
    if (written)
        printf(
            "added the id \"%s\" to game.json. Saves and updates go by it, so keep that change\n",
            id);
    else
        wf_report_add(&project->report, WF_ERROR, (wf_position){0}, NULL,
                      "the game needs an \"id\", for its saves and updates: %s", error.text);
    return written ? id : NULL;
}

const char *wf_project_require_id(wf_project *project) {
    wf_lone_game lone;
    const wf_game *game = wf_lone_game_read(&lone, project->root, NULL);
    const char *id = wf_arena_copy_or_null(&project->arena, game->id);
    if (!id && !wf_archive_holds(project->root)) id = add_id(project, game);
    wf_lone_game_free(&lone);
    return id;
}

void wf_write_with_new_id(const char *sample, wf_text *text) {
    wf_arena arena = {0};
    cJSON *root = cJSON_Parse(sample);
    cJSON_DeleteItemFromObjectCaseSensitive(root, "id");
    cJSON_DeleteItemFromObjectCaseSensitive(root, "former_title");
    cJSON_AddStringToObject(root, "id", wf_game_id_new(&arena));
    wf_json_write(root, text, NULL);
    cJSON_Delete(root);
    wf_arena_free(&arena);
}
