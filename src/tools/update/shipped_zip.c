#include <string.h>
#include <zip.h>

#include "tools/update/shipped_files.h"
#include "tools/update/staging.h"

// `place` is for fseek from the end.
static bool write_at_end(const char *path, long place, const char *bytes, size_t length) {
    FILE *file = fopen(path, "r+b");
    bool whole =
        file && fseek(file, place, SEEK_END) == 0 && fwrite(bytes, 1, length, file) == length;
    return file && fclose(file) == 0 && whole;
}

static bool write_engine(const wf_pack_desc *desc, wf_error *error) {
    return write_at_end(desc->file, 0, desc->engine, desc->seal.engine_bytes) ||
           wf_cannot(error, "write", desc->file);
}

static bool add_entry(zipFile zip, const char *path, const wf_text *contents, int level) {
    enum { MADE_ON_UNIX = 3 << 8 | 20, NAME_IS_UTF8 = 1 << 11, MEMORY_LEVEL = 8 };
    const zip_fileinfo info = {.tmz_date = {.tm_mday = 1, .tm_year = 1980},
                               .external_fa = 0100644UL << 16};
    return zipOpenNewFileInZip4_64(zip, path, &info, NULL, 0, NULL, 0, NULL, level ? Z_DEFLATED : 0,
                                   level, false, -MAX_WBITS, MEMORY_LEVEL, Z_DEFAULT_STRATEGY, NULL,
                                   0, MADE_ON_UNIX, NAME_IS_UTF8, false) == ZIP_OK &&
           zipWriteInFileInZip(zip, wf_text_string(contents), (unsigned)contents->length) ==
               ZIP_OK &&
           zipCloseFileInZip(zip) == ZIP_OK;
}

static bool write_zip(const wf_shipped_files *files, const wf_pack_desc *desc, const char *comment,
                      wf_error *error) {
    zipFile zip = zipOpen64(desc->file, APPEND_STATUS_CREATEAFTER);
    if (!zip) return wf_cannot(error, "write", desc->file);
    wf_text contents = {0};
    bool whole = true;
    WF_EACH (file, files) {
        if (!whole || (desc->without_tests && wf_is_test_path(file->path))) continue;
        whole = wf_shipped_file_read(file, &contents, error) &&
                (add_entry(zip, file->path, &contents, desc->uncompressed ? 0 : 9) ||
                 wf_cannot(error, "write", desc->file));
    }
    wf_text_free(&contents);
    bool closed = zipClose(zip, comment) == ZIP_OK;
    return whole && (closed || wf_cannot(error, "write", desc->file));
}

// The seal has the size of the whole, which is known only once a seal of the same length is there.
static bool finish_seal(wf_pack_desc *desc, wf_arena *arena, wf_error *error) {
    desc->seal.total_bytes = wf_path_status_of(desc->file).size;
    const char *text = wf_seal_text(arena, &desc->seal);
    return write_at_end(desc->file, -(long)strlen(text), text, strlen(text)) ||
           wf_cannot(error, "write", desc->file);
}

bool wf_shipped_files_pack(const wf_shipped_files *files, wf_pack_desc desc, wf_error *error) {
    bool is_executable = desc.seal.engine_bytes > 0;
    if (!wf_file_create(desc.file, desc.model, is_executable))
        return wf_cannot(error, "write", desc.file);
    wf_arena arena = {0};
    bool whole = (!is_executable || write_engine(&desc, error)) &&
                 write_zip(files, &desc, wf_seal_text(&arena, &desc.seal), error) &&
                 finish_seal(&desc, &arena, error);
    wf_arena_free(&arena);
    return whole;
}
