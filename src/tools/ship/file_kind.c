#include "tools/ship/file_kind.h"

#include <ctype.h>
#include <string.h>

#include "base/packages.h"
#include "base/platform.h"
#include "model/json.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static bool is_among(const char *word, size_t length, const char *const *words) {
    for (; *words; words++)
        if (strlen(*words) == length && wf_compare_caseless_n(word, *words, length) == 0)
            return true;
    return false;
}

static bool has_ending(const char *name, const char *const *endings) {
    const char *dot = strrchr(name, '.');
    return dot && is_among(dot + 1, strlen(dot + 1), endings);
}

static bool has_word(const char *name, const char *const *words) {
    for (size_t length = 0; *name; name += length ? length : 1) {
        for (length = 0; isalpha((unsigned char)name[length]);) length++;
        if (is_among(name, length, words)) return true;
    }
    return false;
}

// As README.md, COPYING.LESSER and LICENSE-2.0 are, and README.md~ and license.key are not.
static bool is_prose(const char *name) {
    const char *dot = strrchr(name, '.');
    if (strpbrk(name, "~#") ||
        has_word(name, WORDS("key", "keys", "serial", "serials", "password", "passwords", "token",
                             "tokens", "credentials", "secret", "secrets", "deploy", "private",
                             "internal", "old", "bak")))
        return false;
    return !dot || !dot[1 + strspn(dot + 1, "0123456789")] ||
           has_ending(name, WORDS("txt", "md", "markdown", "rst", "adoc", "html", "htm", "pdf",
                                  "rtf", "lesser", "lib", "mit", "bsd", "gpl", "lgpl", "apache",
                                  "cc0", "ofl", "zlib"));
}

static wf_file_kind prose_kind(const char *path, const char *name) {
    if (!is_prose(name)) return WF_FILE_OTHER;
    const char *own = path + wf_package_length(path);
    if (has_word(name, WORDS("license", "licence", "licenses", "licences", "unlicense", "ofl")) ||
        is_among(name, strcspn(name, ".-_"),
                 WORDS("copying", "copyright", "credits", "authors", "contributors", "notice",
                       "notices", "attribution", "attributions")) ||
        is_among(own, strcspn(own, "/"), WORDS("licenses", "licences")))
        return WF_FILE_LICENCE;
    return is_among(name, strcspn(name, ".-_"), WORDS("readme")) ? WF_FILE_README : WF_FILE_OTHER;
}

static bool has_member(const cJSON *object, const char *const *keys) {
    for (; *keys; keys++)
        if (wf_json_member(object, *keys)) return true;
    return false;
}

// Weft's reports, saves and manifests have a "format" too, but none of these keys.
wf_file_kind wf_json_file_kind(const cJSON *root) {
    if (!cJSON_IsObject(root)) return WF_FILE_OTHER;
    if (wf_json_member(root, "format") &&
        has_member(root, WORDS("entities", "includes", "templates", "settings", "nodes")))
        return WF_FILE_DOCUMENT;
    bool is_tiled =
        has_member(root, WORDS("tiledversion", "tilewidth")) ||
        (wf_equal(wf_json_text(root, "type"), "template") && wf_json_member(root, "object"));
    bool is_sheet =
        wf_json_member(root, "frames") && wf_json_text(wf_json_member(root, "meta"), "image");
    return is_tiled || is_sheet ? WF_FILE_IMPORT : WF_FILE_OTHER;
}

static wf_file_kind json_kind(const char *root, const char *path, const char *name) {
    const char *own = path + wf_package_length(path);
    if (wf_equal(path, "game.json") ||
        is_among(own, (size_t)(name - own), WORDS("levels/", "templates/", "graphs/")))
        return WF_FILE_DOCUMENT;
    wf_text text = {0};
    wf_error ignored;
    wf_file_read(root, path, &text, &ignored);
    cJSON *json = cJSON_Parse(wf_text_string(&text));
    wf_file_kind kind = wf_json_file_kind(json);
    cJSON_Delete(json);
    wf_text_free(&text);
    return kind;
}

wf_file_kind wf_file_kind_of(const char *root, const char *path) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    if (has_ending(name, WORDS("png", "jpg", "jpeg", "bmp", "gif", "tga", "wav", "ogg", "oga",
                               "opus", "flac", "mp3", "ttf", "otf", "ttc", "3ds")))
        return WF_FILE_MEDIA;
    if (has_ending(name, WORDS("tmx", "tsx", "tx", "tmj", "tsj", "tj", "fnt")))
        return WF_FILE_IMPORT;
    if (wf_is_in_folder(path, "locale/") && has_ending(name, WORDS("po"))) return WF_FILE_MEDIA;
    if (has_ending(name, WORDS("lua"))) return WF_FILE_LUA;
    return has_ending(name, WORDS("json")) ? json_kind(root, path, name) : prose_kind(path, name);
}
