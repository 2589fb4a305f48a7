#include "cli/ship/manifest.h"

#include <math.h>
#include <sha2.h>
#include <string.h>
#include <zstd.h>

#include "base/canonical.h"
#include "base/files.h"
#include "base/json.h"
#include "base/limits.h"
#include "cli/ship/cargo.h"
#include "cli/ship/draft.h"

static int compare_paths(const void *a, const void *b) {
    return strcmp(((const wf_manifest_file *)a)->path, ((const wf_manifest_file *)b)->path);
}

const wf_manifest_file *wf_manifest_find(const wf_manifest *manifest, const char *path) {
    if (!manifest->files.count) return NULL;
    return bsearch(&(wf_manifest_file){.path = path}, manifest->files.items,
                   (size_t)manifest->files.count, sizeof(wf_manifest_file), compare_paths);
}

static size_t read_size(const wf_site *site, const cJSON *item, const char *key, size_t limit) {
    const cJSON *member = wf_json_member(item, key);
    double size = cJSON_GetNumberValue(member);
    if (size >= 0 && size <= (double)limit && size == floor(size)) return (size_t)size;
    wf_fault(site, member ? member : item, "\"%s\" must be a whole number from 0 to %zu", key,
             limit);
    return 0;
}

static void read_file(wf_manifest *manifest, wf_arena *arena, const wf_site *site,
                      const cJSON *item) {
    if (!wf_json_expect_object(site, item, "a file")) return;
    const char *path = wf_json_required_string(site, item, "path");
    const char *hash = wf_json_required_string(site, item, "sha256");
    if (!path || !hash) return;
    const char *fault = wf_cargo_path_fault(path);
    if (fault) wf_fault(site, wf_json_member(item, "path"), "the path \"%s\" %s", path, fault);
    size_t digits = strspn(hash, "0123456789abcdef");
    if (hash[digits] || digits != SHA256_DIGEST_STRING_LENGTH - 1)
        wf_fault(site, wf_json_member(item, "sha256"), "\"sha256\" must be 64 digits from 0 to f");
    wf_manifest_file file = {.path = wf_arena_copy(arena, path),
                             .sha256 = wf_arena_copy(arena, hash),
                             .size = read_size(site, item, "size", WF_MAX_FILE_BYTES),
                             .was_found = cJSON_IsTrue(wf_json_member(item, "found"))};
    file.compressed_size =
        read_size(site, item, "compressed_size", ZSTD_compressBound(WF_MAX_FILE_BYTES));
    WF_PUSH_IN(arena, &manifest->files, file);
}

static void check_clashes(const wf_manifest *manifest, wf_arena *arena, const wf_site *site,
                          const cJSON *files) {
    WF_EACH (file, &manifest->files) {
        if (file > manifest->files.items && wf_equal(file[-1].path, file->path))
            wf_fault(site, files, "\"%s\" is listed twice", file->path);
        for (const char *above = file->path; *(above = wf_path_above(arena, above));)
            if (wf_manifest_find(manifest, above))
                wf_fault(site, files, "\"%s\" is both a file and a folder", above);
    }
}

static void read_manifest(wf_manifest *manifest, wf_arena *arena, const wf_site *site) {
    const cJSON *root = site->document->root, *item = NULL;
    const char *version = wf_json_required_string(site, root, "weft");
    manifest->version = wf_arena_copy(arena, version ? version : "");
    const cJSON *listed = wf_json_member(root, "mirrors");
    wf_strings mirrors = wf_json_strings(site, listed, arena);
    if (mirrors.count > WF_MAX_MIRRORS)
        wf_fault(site, listed, "there are more mirrors than the limit of %d", WF_MAX_MIRRORS);
    WF_EACH (mirror, &mirrors) WF_PUSH_IN(arena, &manifest->mirrors, wf_arena_copy(arena, *mirror));

    const cJSON *files = wf_json_array(site, root, "files");
    int count = cJSON_GetArraySize(files);
    if (count < 1 || count > WF_MAX_MANIFEST_FILES) {
        wf_fault(site, files ? files : root, "\"files\" must list from 1 to %d files",
                 WF_MAX_MANIFEST_FILES);
        return;
    }
    cJSON_ArrayForEach (item, files) read_file(manifest, arena, site, item);
    if (manifest->files.count)
        qsort(manifest->files.items, (size_t)manifest->files.count, sizeof(wf_manifest_file),
              compare_paths);
    check_clashes(manifest, arena, site, files);
}

bool wf_manifest_parse(wf_manifest *manifest, wf_arena *arena, const char *name, wf_text *text,
                       wf_report *report) {
    *manifest = (wf_manifest){0};
    int errors = report->errors;
    wf_document *document = wf_document_parse(name, text, report);
    if (!document) return false;
    read_manifest(manifest, arena, &(wf_site){report, document, NULL});
    wf_document_free(document);
    return report->errors == errors;
}

void wf_manifest_write(const wf_manifest *manifest, wf_text *text) {
    wf_text_format(text, "{\n  \"format\": %d,\n  \"weft\": ", WF_FORMAT);
    wf_json_write_string(manifest->version, text);
    wf_text_add(text, ",\n  \"mirrors\": [");
    WF_EACH (mirror, &manifest->mirrors) {
        if (mirror > manifest->mirrors.items) wf_text_add(text, ", ");
        wf_json_write_string(*mirror, text);
    }
    wf_text_add(text, "],\n  \"files\": [");
    WF_EACH (file, &manifest->files) {
        wf_text_format(text, "%s\n    { \"path\": ", file > manifest->files.items ? "," : "");
        wf_json_write_string(file->path, text);
        wf_text_format(text, ", \"size\": %zu, \"compressed_size\": %zu, \"sha256\": \"%s\"%s }",
                       file->size, file->compressed_size, file->sha256,
                       file->was_found ? ", \"found\": true" : "");
    }
    wf_text_add(text, "\n  ]\n}\n");
}

bool wf_manifest_detect(const char *root, const char *path) {
    wf_text text = {0};
    wf_error ignored;
    cJSON *json =
        wf_file_read(root, path, &text, &ignored) ? cJSON_Parse(wf_text_string(&text)) : NULL;
    bool is_one = wf_json_member(json, "format") && wf_json_member(json, "weft");
    cJSON_Delete(json);
    wf_text_free(&text);
    return is_one;
}

const char *wf_sha256(wf_arena *arena, const wf_text *contents) {
    return SHA256Data((const uint8_t *)wf_text_string(contents), contents->length,
                      wf_arena_allocate(arena, SHA256_DIGEST_STRING_LENGTH));
}

const char *wf_site_path(wf_arena *arena, const wf_manifest_file *file) {
    return wf_arena_format(arena, "files/%s.zst", file->sha256);
}

size_t wf_site_size_limit(const wf_manifest_file *file) { return ZSTD_compressBound(file->size); }

void wf_site_compress(const wf_text *contents, wf_text *compressed) {
    enum { LEVEL = 12 };
    size_t room = ZSTD_compressBound(contents->length);
    char *block = wf_allocate(room);
    size_t length = ZSTD_compress(block, room, wf_text_string(contents), contents->length, LEVEL);
    if (ZSTD_isError(length)) abort(); // With that much room, only memory can run out.
    wf_text_clear(compressed);
    wf_text_add_bytes(compressed, block, length);
    free(block);
}

bool wf_site_expand(const wf_manifest_file *file, const char *compressed, size_t length,
                    wf_text *contents, wf_error *error) {
    char *block = wf_allocate(file->size + 1);
    bool fits = ZSTD_decompress(block, file->size, compressed, length) == file->size;
    wf_text_clear(contents);
    if (fits) wf_text_add_bytes(contents, block, file->size);
    free(block);
    if (!fits)
        return wf_fail(error, "it does not unpack to the %zu bytes that the manifest gives",
                       file->size);
    wf_arena arena = {0};
    bool matches = wf_equal(wf_sha256(&arena, contents), file->sha256);
    wf_arena_free(&arena);
    return matches || wf_fail(error, "its SHA-256 hash is not the one that the manifest gives");
}
