// The levels and templates of games/ and tests/cases/, each made into an input that stands alone.
#include <string.h>

#include "base/files.h"
#include "fuzz.h"

enum { LONGEST_SEED = 12000 };

static cJSON *read_json(fuzzer *f, const char *game, const char *path) {
    wf_text text = {0};
    wf_error error;
    bool may_exist = wf_path_clean(&f->scratch, path, &error) && !strchr(path, ' ');
    cJSON *root = may_exist && wf_file_read(game, path, &text, &error)
                      ? cJSON_Parse(wf_text_string(&text))
                      : NULL;
    wf_text_free(&text);
    return root;
}

static const char *stand_in_for(const char *key, const char *path, bool is_included) {
    if (wf_equal(key, "group")) return "wall";
    if (wf_equal(key, "action")) return "use";
    static const char *const assets[] = {"art.png", "beep.wav", "map.tmx", "font.fnt"};
    for (int i = 0; i < WF_COUNT(assets); i++)
        if (wf_equal(strrchr(path, '.'), strrchr(assets[i], '.'))) return assets[i];
    return !is_included && strncmp(path, "levels/", 7) == 0 ? "levels/other.json" : NULL;
}

// Adds each file that `item` names to `files`, but for assets and other levels.
static void bundle(fuzzer *f, const char *game, cJSON *item, bool is_included, cJSON *files) {
    is_included = is_included || wf_equal(item->string, "includes");
    for (cJSON *child = item->child; child; child = child->next)
        if (child != files) bundle(f, game, child, is_included, files);
    if (!cJSON_IsString(item)) return;
    const char *name = item->valuestring, *stand_in = stand_in_for(item->string, name, is_included);
    if (stand_in) {
        cJSON_SetValuestring(item, stand_in);
        return;
    }
    static const char *const template_keys[] = {"template", "extends", NULL};
    if (item->string && wf_choice_index(template_keys, item->string) >= 0)
        name = wf_arena_format(&f->scratch, "templates/%s.json", name);
    if (!wf_equal(strrchr(name, '.'), ".json") || cJSON_HasObjectItem(files, name)) return;
    cJSON *file = read_json(f, game, name);
    if (!file) return;
    cJSON_AddItemToObject(files, name, file);
    bundle(f, game, file, false, files);
}

static void add_level(fuzzer *f, const char *game, cJSON *level) {
    cJSON *files = cJSON_AddObjectToObject(level, "files"), *own = read_json(f, game, "game.json");
    if (!files) fuzz_fail("a game has a level that is not JSON", game);
    // An input with a game.json of its own needs an engine of its own, which is slow.
    cJSON *variables = cJSON_GetObjectItem(level, "variables");
    if (!variables) variables = cJSON_AddArrayToObject(level, "variables");
    for (cJSON *variable = NULL;
         (variable = cJSON_DetachItemFromArray(cJSON_GetObjectItem(own, "variables"), 0));)
        cJSON_AddItemToArray(variables, variable);
    cJSON_Delete(own);
    bundle(f, game, level, false, files);
    char *text = cJSON_PrintUnformatted(level);
    if (strlen(text) <= LONGEST_SEED) fuzz_add_seed(f, text, strlen(text));
    cJSON_free(text);
    cJSON_Delete(level);
}

static void add_game(fuzzer *f, const char *game) {
    wf_strings levels = wf_folder_list(&f->scratch, game, "levels", ".json");
    WF_EACH (path, &levels) add_level(f, game, read_json(f, game, *path));
    wf_strings templates = wf_folder_list(&f->scratch, game, "templates", ".json");
    WF_EACH (path, &templates) {
        const char *name = strchr(*path, '/') + 1;
        add_level(
            f, game,
            cJSON_Parse(wf_arena_format(
                &f->scratch,
                "{\"format\": 1, \"entities\": [{\"name\": \"hero\", \"template\": \"%.*s\"}]}",
                (int)strcspn(name, "."), name)));
    }
}

void fuzz_find_levels(fuzzer *f) {
    static const char *const folders[] = {"games", "tests/cases"};
    for (int i = 0; i < WF_COUNT(folders); i++) {
        wf_strings games = wf_folder_list(&f->scratch, ".", folders[i], "");
        WF_EACH (game, &games) add_game(f, *game);
    }
}
