#include "tools/ship/references.h"

#include <string.h>

#include "base/lua_text.h"
#include "base/packages.h"
#include "base/xml.h"
#include "media/font_bmfont.h"
#include "model/text_tags.h"

typedef struct search {
    wf_arena *arena;
    const char *root, *file;
    const char *folder; // That names start from.
    wf_strings paths;
} search;

static void add(search *s, const char *name) {
    enum { LONGEST_PATH = 1024 };
    if (!name || !*name || strlen(name) > LONGEST_PATH) return;
    size_t sheet = wf_sheet_path_length(name);
    if (sheet) name = wf_arena_slice(s->arena, name, sheet);
    wf_error ignored;
    const char *path =
        wf_path_clean(s->arena,
                      *s->folder ? wf_arena_format(s->arena, "%s/%s", s->folder, name)
                                 : wf_handed_path(s->arena, s->root, s->file, name),
                      &ignored);
    if (path) WF_PUSH_IN(s->arena, &s->paths, path);
}

// They are named from the top of the game, in any text.
static void search_icons(search *s, const char *text) {
    for (; (text = strchr(text, '[')); text++) {
        wf_text_tag tag = {0};
        wf_error ignored;
        if (wf_tag_begins(text) && wf_tag_read(text, &tag, &ignored) && tag.kind == WF_TAG_ICON)
            add(s, tag.icon);
    }
}

// Lua, or an expression, which quotes its strings in the same way.
static void search_code(search *s, const char *at) {
    while (*at) {
        bool is_module = wf_starts_with(at, "require");
        if (is_module) at += strlen("require") + strspn(at + strlen("require"), " (");
        char *string = wf_lua_take_string(s->arena, &at);
        if (string && is_module) {
            add(s, wf_lua_module_file(s->arena, string));
        } else if (string) {
            add(s, string);
            search_icons(s, string);
        } else if (*at && !wf_lua_skip_comment(s->arena, &at)) {
            at++;
        }
    }
}

static bool is_for_people(const char *key) {
    static const char *const keys[] = {"doc",  "comment", "title", "former_title",
                                       "name", "message", "text",  "$schema"};
    for (int i = 0; i < WF_COUNT(keys); i++)
        if (wf_equal(key, keys[i])) return true;
    return false;
}

static void search_json(search *s, const cJSON *parent) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, parent) {
        search_json(s, item);
        if (!cJSON_IsString(item)) continue;
        if (!wf_equal(item->string, "doc") && !wf_equal(item->string, "comment"))
            search_icons(s, item->valuestring);
        if (is_for_people(item->string)) continue;
        add(s, item->valuestring);
        search_code(s, item->valuestring);
    }
}

// Tiled's "editorsettings" say where the map was last exported to.
static void search_xml(search *s, const wf_xml *element) {
    for (; element; element = element->next) {
        if (wf_equal(element->name, "editorsettings")) continue;
        for (const char *const *pair = element->attributes; *pair; pair += 2)
            if (!is_for_people(pair[0])) add(s, pair[1]);
        search_xml(s, element->children);
    }
}

// A map's paths start at its own folder, but a property that is plain text may be the game's.
static void search_import(search *s, const char *path, const wf_text *text, const cJSON *json) {
    wf_bmfont font = {0};
    wf_position place;
    wf_error ignored;
    const wf_xml *xml = wf_xml_detect(wf_text_string(text), text->length)
                            ? wf_xml_parse(&font.arena, text->bytes, text->length, &place, &ignored)
                            : NULL;
    bool is_map = xml && (wf_equal(xml->name, "map") || wf_equal(xml->name, "tileset") ||
                          wf_equal(xml->name, "template"));
    for (int pass = 0; pass < 2; pass++) {
        s->folder = pass ? wf_path_above(s->arena, path) : "";
        search_json(s, json);
        if (is_map) search_xml(s, xml);
    }
    if (!json && !is_map && text->length && wf_bmfont_read(&font, text, path, &ignored))
        WF_EACH (page, &font.pages) add(s, *page);
    wf_arena_free(&font.arena);
}

wf_strings wf_file_references(wf_arena *arena, const char *root, const char *path,
                              wf_file_kind kind) {
    search s = {.arena = arena, .root = root, .file = path, .folder = ""};
    wf_text text = {0};
    wf_error ignored;
    wf_file_read(root, path, &text, &ignored);
    cJSON *json = cJSON_Parse(wf_text_string(&text));
    if (kind == WF_FILE_OTHER) kind = json ? wf_json_file_kind(json) : WF_FILE_IMPORT;
    if (wf_equal(path, "game.json")) cJSON_DeleteItemFromObjectCaseSensitive(json, "ship");
    cJSON_DeleteItemFromObjectCaseSensitive(json, "editorsettings");
    if (kind == WF_FILE_LUA) search_code(&s, wf_text_string(&text));
    if (kind == WF_FILE_DOCUMENT) search_json(&s, json);
    if (kind == WF_FILE_IMPORT) search_import(&s, path, &text, json);
    cJSON_Delete(json);
    wf_text_free(&text);
    return s.paths;
}

static void search_value(search *s, wf_value value) {
    if (value.kind == WF_STRING) add(s, value.string);
    wf_collection contents = wf_is_collection(value.kind) ? wf_contents(value) : (wf_collection){0};
    for (int i = 0; i < contents.count; i++) {
        if (contents.items[i].kind == WF_STRING) search_icons(s, contents.items[i].string);
        if (value.kind != WF_RECORD || !is_for_people(contents.keys[i]))
            search_value(s, contents.items[i]);
    }
}

wf_strings wf_table_references(wf_arena *arena, const char *root, wf_table table) {
    search s = {.arena = arena, .root = root, .file = table.file, .folder = ""};
    wf_report unheard = {0};
    wf_table_load(&table, &(wf_documents){.root = root, .report = &unheard}, arena);
    search_value(&s, table.variable.initial);
    wf_report_free(&unheard);
    return s.paths;
}
