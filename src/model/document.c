#include "model/document.h"

#include <string.h>

#include "base/canonical.h"
#include "base/json_scan.h"
#include "base/limits.h"
#include "base/packages.h"
#include "base/platform.h"

static void find_lines(wf_document *document) {
    const char *text = wf_text_string(&document->text);
    WF_PUSH(&document->line_starts, 0);
    for (const char *at = text; (at = strpbrk(at, "\r\n")); at++)
        if (at[0] == '\n' || at[1] != '\n') WF_PUSH(&document->line_starts, (int)(at - text) + 1);
}

static wf_position position_at(const wf_document *document, int offset) {
    int low = 0, high = document->line_starts.count;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        *(document->line_starts.items[middle] <= offset ? &low : &high) = middle;
    }
    // Counting characters on a file of one huge line would be quadratic, so those count bytes.
    enum { LONGEST_COUNTED_LINE = 1000 };
    int start = document->line_starts.items[low], column = offset - start + 1;
    for (int i = start; offset - start < LONGEST_COUNTED_LINE && i < offset; i++)
        column -= ((unsigned char)document->text.bytes[i] & 0xC0) == 0x80;
    return (wf_position){document->path, low + 1, column};
}

wf_position wf_document_key_position(const wf_document *document, const cJSON *member) {
    if (document->places) return document->places[member->valueint];
    return position_at(document, member->valueint);
}

wf_position wf_document_position(const wf_document *document, const cJSON *item) {
    if (!item) item = document->root;
    if (document->places) return document->places[item->valueint];
    return position_at(document, wf_json_value_offset(document->text.bytes, item));
}

static void drop_byte_order_mark(wf_text *text) {
    if (!wf_starts_with(wf_text_string(text), "\xEF\xBB\xBF")) return;
    text->length -= 3;
    memmove(text->bytes, text->bytes + 3, text->length + 1);
}

static void report_scan_fault(void *user, int offset, const char *message) {
    const wf_site *site = user;
    wf_report_add(site->report, WF_ERROR, position_at(site->document, offset), NULL, "%s", message);
}

static bool check_format(const wf_site *site, const cJSON *root) {
    const cJSON *format = cJSON_GetObjectItem(root, "format");
    double version =
        cJSON_IsString(format) ? strtod(format->valuestring, NULL) : cJSON_GetNumberValue(format);
    if (!cJSON_IsObject(root))
        wf_fault(site, root, "the file must hold a JSON object, such as { \"format\": %d }",
                 WF_FORMAT);
    else if (!format)
        wf_fault(site, root, "\"format\" is missing; add \"format\": %d", WF_FORMAT);
    else if (!wf_equal(format->string, "format"))
        wf_fault(site, format, "the key \"%s\" must be in lower case: \"format\"", format->string);
    else if (version > WF_FORMAT)
        wf_fault(site, format,
                 "format %g is newer than this Weft, which reads format %d; update Weft", version,
                 WF_FORMAT);
    else if (version != WF_FORMAT)
        wf_fault(site, format, "\"format\" must be %d", WF_FORMAT);
    else
        return true;
    return false;
}

static wf_document *new_document(const char *path, wf_text *text) {
    wf_document *document = wf_allocate(sizeof *document);
    *document = (wf_document){.path = path, .text = *text};
    *text = (wf_text){0};
    drop_byte_order_mark(&document->text);
    find_lines(document);
    document->root = cJSON_ParseWithOpts(wf_text_string(&document->text), NULL, true);
    return document;
}

static bool scan(const wf_document *document, wf_json_fault *fault, void *user) {
    return wf_json_scan(wf_text_string(&document->text), document->text.length, document->root,
                        fault, user);
}

wf_document *wf_document_parse(const char *path, wf_text *text, wf_report *report) {
    wf_document *document = new_document(path, text);
    wf_site site = {.report = report, .document = document};
    if (scan(document, report_scan_fault, &site) && check_format(&site, document->root)) {
        wf_json_settle(document->root);
        return document;
    }
    wf_document_free(document);
    return NULL;
}

typedef struct kept_fault {
    int offset;
    wf_error *error;
} kept_fault;

// The last is the one that stops the scan. Those before it are repeated keys.
static void keep_scan_fault(void *user, int offset, const char *message) {
    kept_fault *kept = user;
    kept->offset = offset;
    wf_fail(kept->error, "%s", message);
}

wf_document *wf_document_parse_foreign(const char *path, wf_text *text, wf_position *place,
                                       wf_error *error) {
    wf_document *document = new_document(path, text);
    kept_fault kept = {.error = error};
    if (scan(document, keep_scan_fault, &kept)) return document;
    *place = position_at(document, kept.offset);
    wf_document_free(document);
    return NULL;
}

void wf_document_free(wf_document *document) {
    if (!document) return;
    cJSON_Delete(document->root);
    wf_text_free(&document->text);
    WF_FREE(&document->line_starts);
    wf_free(document->places);
    wf_free(document);
}

// NULL if it is to be read from its file.
static const char *text_in_memory(const wf_documents *documents, const char *path) {
    if (wf_equal(path, WF_BUILT_IN_LEVEL)) return documents->built_in;
    return documents->unsaved ? wf_map_get(documents->unsaved, path) : NULL;
}

bool wf_documents_have(const wf_documents *documents, const char *path, wf_error *error) {
    return text_in_memory(documents, path) || wf_file_check(documents->root, path, error);
}

wf_strings wf_documents_in(const wf_documents *documents, const char *folder, wf_arena *arena) {
    wf_strings paths = wf_game_files(arena, documents->root, folder, ".json");
    if (!documents->unsaved) return paths;
    WF_EACH (entry, &documents->unsaved->entries) {
        const char *own = entry->key + wf_package_length(entry->key), *slash = strrchr(own, '/');
        bool is_inside =
            slash && wf_equal(wf_arena_slice(arena, own, (size_t)(slash - own)), folder);
        const char *ending = strrchr(entry->key, '.');
        bool is_json = ending && wf_compare_caseless(ending, ".json") == 0;
        if (is_inside && is_json && entry->value && wf_strings_find(&paths, entry->key) < 0)
            WF_PUSH_IN(arena, &paths, entry->key);
    }
    return paths;
}

const wf_document *wf_documents_open(wf_documents *documents, const char *path,
                                     const wf_site *asker, const cJSON *item) {
    wf_arena arena = {0};
    wf_error error;
    const char *from = asker && asker->document ? asker->document->path : NULL;
    const char *clean = wf_path_clean(&arena, wf_written_path(&arena, from, path), &error);
    if (clean) path = wf_intern(documents->names, clean);
    wf_arena_free(&arena);
    wf_document *document = wf_map_get(&documents->open, path);
    if (document) return document;

    wf_text text = {0};
    const char *unsaved = text_in_memory(documents, path);
    if (unsaved) wf_text_add(&text, unsaved);
    if (unsaved || (clean && wf_file_read(documents->root, path, &text, &error)))
        document = wf_document_parse(path, &text, documents->report);
    else if (asker)
        wf_fault(asker, item, "%s", error.text);
    else
        wf_report_add(documents->report, WF_ERROR, (wf_position){path, 1, 1}, NULL, "%s",
                      error.text);
    wf_text_free(&text);
    if (!document) return NULL;
    document->records = documents->records;
    wf_map_set(&documents->open, path, document);
    return document;
}

void wf_documents_close(wf_documents *documents) {
    WF_EACH (entry, &documents->open.entries) wf_document_free(entry->value);
    wf_map_free(&documents->open);
    WF_EACH (document, &documents->drafted) wf_document_free(*document);
    WF_FREE(&documents->drafted);
}

// A graph that declares a node is compiled for each entity that uses it.
void wf_site_report(const wf_site *site, wf_severity severity, const cJSON *item,
                    const char *format, va_list arguments) {
    bool is_node = cJSON_GetObjectItemCaseSensitive(site->document->root, "node");
    (is_node ? wf_report_vadd_once : wf_report_vadd)(site->report, severity,
                                                     wf_document_position(site->document, item),
                                                     site->about, format, arguments);
}

void wf_fault(const wf_site *site, const cJSON *item, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    wf_site_report(site, WF_ERROR, item, format, arguments);
    va_end(arguments);
}

void wf_warn(const wf_site *site, const cJSON *item, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    wf_site_report(site, WF_WARNING, item, format, arguments);
    va_end(arguments);
}
