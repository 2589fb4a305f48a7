#include "base/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/limits.h"

static bool leaves_game(const char *path, wf_error *error) {
    return wf_fail(error, "the path \"%s\" leaves the game's folder; move the file inside", path);
}

const char *wf_path_clean(wf_arena *arena, const char *path, wf_error *error) {
    char *clean = wf_arena_allocate(arena, strlen(path) + 1);
    size_t length = 0;
    bool inside = path[0] != '/' && path[0] != '\\' && !(path[0] && path[1] == ':');
    for (const char *part = path; inside && *part;) {
        size_t size = strcspn(part, "/\\");
        if (size == 2 && part[0] == '.' && part[1] == '.') {
            inside = length > 0;
            while (length && clean[--length] != '/') continue;
        } else if (size > 1 || (size == 1 && part[0] != '.')) {
            if (length) clean[length++] = '/';
            memcpy(clean + length, part, size);
            length += size;
        }
        part += size + (part[size] != '\0');
    }
    clean[length] = '\0';
    if (!inside) leaves_game(path, error);
    return inside ? clean : NULL;
}

static const char *real_path(wf_arena *arena, const char *path) {
    char *resolved = realpath(path, NULL);
    const char *copy = resolved ? wf_arena_copy(arena, resolved) : NULL;
    free(resolved);
    return copy;
}

// What follows `folder` and a slash in `path`, or NULL.
static const char *path_below(const char *folder, const char *path) {
    size_t length = wf_equal(folder, "/") ? 0 : strlen(folder);
    return strncmp(folder, path, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

static char *parent_of(wf_arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return wf_arena_slice(arena, path, slash ? (size_t)(slash - path) + (slash == path) : 0);
}

// The folder that there is, if this one's name differs from it only by letter case.
static const char *folder_in_any_case(wf_arena *arena, const char *root, const char *folder) {
    const char *found = "";
    for (size_t length = 0; folder[length];) {
        length += 1 + strcspn(folder + length + 1, "/");
        wf_strings entries = wf_folder_list(arena, root, found, "");
        const char *wanted = wf_arena_slice(arena, folder, length);
        found = NULL;
        WF_EACH (entry, &entries)
            if (strcasecmp(*entry, wanted) == 0 && !wf_equal(found, wanted)) found = *entry;
        if (!found) return folder;
    }
    return found;
}

static void explain_missing(wf_arena *arena, const char *root, const char *path, wf_error *error) {
    const char *folder = folder_in_any_case(arena, root, parent_of(arena, path));
    wf_strings siblings = wf_folder_list(arena, root, folder, "");
    wf_spelling spelling = {.wanted = path};
    wf_spelling_offer_all(&spelling, &siblings);
    WF_EACH (sibling, &siblings)
        if (strcasecmp(*sibling, path) == 0) spelling.best = *sibling;
    bool wrong_case = spelling.best && strcasecmp(spelling.best, path) == 0;
    wf_fail(error, "there is no file \"%s\"%s%s", path, wrong_case ? " (letter case matters)" : "",
            wf_spelling_hint(&spelling));
}

// The file's place on this machine, with links followed, or NULL.
static const char *find_file(wf_arena *arena, const char *root, const char *path, wf_error *error) {
    const char *clean = wf_path_clean(arena, path, error);
    if (!clean) return NULL;
    const char *real = real_path(arena, wf_arena_format(arena, "%s/%s", root, clean));
    const char *real_root = real_path(arena, root);
    struct stat status;
    if (!real || !real_root || stat(real, &status) != 0)
        explain_missing(arena, root, clean, error);
    else if (!S_ISREG(status.st_mode))
        wf_fail(error, "\"%s\" is not a file", path);
    else if (!path_below(real_root, real))
        leaves_game(path, error);
    else
        return real;
    return NULL;
}

bool wf_file_check(const char *root, const char *path, wf_error *error) {
    wf_arena arena = {0};
    bool found = find_file(&arena, root, path, error) != NULL;
    wf_arena_free(&arena);
    return found;
}

static bool read_all(const char *real, const char *path, wf_text *contents, wf_error *error) {
    struct stat status;
    if (stat(real, &status) == 0 && status.st_size > WF_MAX_FILE_BYTES)
        return wf_fail(error, "\"%s\" is larger than the limit of %d MB for a file", path,
                       WF_MAX_FILE_BYTES >> 20);
    FILE *file = fopen(real, "rb");
    char block[65536];
    for (size_t size = 0; file && (size = fread(block, 1, sizeof block, file));)
        wf_text_add_bytes(contents, block, size);
    bool whole = file && !ferror(file);
    if (!whole) wf_fail(error, "cannot read \"%s\": %s", path, strerror(errno));
    if (file) fclose(file);
    return whole;
}

bool wf_file_read(const char *root, const char *path, wf_text *contents, wf_error *error) {
    wf_arena arena = {0};
    const char *real = find_file(&arena, root, path, error);
    bool whole = real && read_all(real, path, contents, error);
    wf_arena_free(&arena);
    return whole;
}

wf_strings wf_folder_list(wf_arena *arena, const char *root, const char *folder,
                          const char *suffix) {
    wf_strings paths = {0};
    DIR *listing = opendir(wf_arena_format(arena, "%s/%s", root, folder));
    if (!listing) return paths;
    for (const struct dirent *entry = NULL; (entry = readdir(listing));) {
        const char *name = entry->d_name;
        size_t length = strlen(name), ending = strlen(suffix);
        if (name[0] == '.' || length < ending || strcasecmp(name + length - ending, suffix) != 0)
            continue;
        WF_PUSH_IN(arena, &paths,
                   wf_arena_format(arena, "%s%s%s", folder, *folder ? "/" : "", name));
    }
    closedir(listing);
    wf_strings_sort(&paths);
    return paths;
}

bool wf_game_locate(wf_arena *arena, const char *path, const char **root, const char **file,
                    wf_error *error) {
    const char *real = real_path(arena, path);
    struct stat status;
    if (!real || stat(real, &status) != 0)
        return wf_fail(error, "cannot open \"%s\": %s", path, strerror(errno));
    *root = real;
    *file = NULL;
    if (S_ISDIR(status.st_mode)) return true;
    *root = parent_of(arena, real);
    for (const char *folder = *root;; folder = parent_of(arena, folder)) {
        bool found = access(wf_arena_format(arena, "%s/game.json", folder), F_OK) == 0;
        if (found) *root = folder;
        if (found || wf_equal(folder, "/")) break;
    }
    *file = path_below(*root, real);
    if (wf_equal(*file, "game.json")) *file = NULL;
    return true;
}

static void make_parent_folders(wf_arena *arena, const char *path) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
        mkdir(wf_arena_slice(arena, path, (size_t)(slash - path)), 0777);
}

// As /dev/stdout is, when standard output has been sent to a file.
static bool is_standard_output(const struct stat *file) {
    struct stat output;
    return fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == file->st_dev &&
           output.st_ino == file->st_ino;
}

static bool append(const char *path, const char *bytes, size_t length, wf_error *error) {
    FILE *file = fopen(path, "ab");
    bool whole = file && fwrite(bytes, 1, length, file) == length;
    if (file && fclose(file) != 0) whole = false;
    return whole || wf_fail(error, "cannot write \"%s\": %s", path, strerror(errno));
}

bool wf_file_replace(const char *path, const char *bytes, size_t length, wf_error *error) {
    wf_arena arena = {0};
    struct stat old;
    bool exists = stat(path, &old) == 0;
    // A pipe, a device or a link to nothing has no contents to keep, and must stay what it is.
    if (exists ? !S_ISREG(old.st_mode) || is_standard_output(&old) : lstat(path, &old) == 0)
        return append(path, bytes, length, error);
    // A link stays a link, and the file keeps its permissions.
    const char *real = exists ? real_path(&arena, path) : NULL;
    if (!real) real = path;
    make_parent_folders(&arena, real);
    const char *draft = wf_arena_format(&arena, "%s.%ld.tmp", real, (long)getpid());
    FILE *file = fopen(draft, "wb");
    if (file && exists) fchmod(fileno(file), old.st_mode & 0777);
    bool whole = file && fwrite(bytes, 1, length, file) == length && fflush(file) == 0 &&
                 fsync(fileno(file)) == 0;
    if (file && fclose(file) != 0) whole = false;
    whole = whole && rename(draft, real) == 0;
    if (!whole) {
        wf_fail(error, "cannot write \"%s\": %s", path, strerror(errno));
        remove(draft);
    }
    wf_arena_free(&arena);
    return whole;
}

const char *wf_user_data_folder(wf_arena *arena) {
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (data && *data == '/') return data;
    return home && *home ? wf_arena_format(arena, "%s/.local/share", home) : NULL;
}

int wf_stream_silence(FILE *stream) {
    fflush(stream);
    int saved = dup(fileno(stream));
    int sink = saved < 0 ? -1 : open("/dev/null", O_WRONLY);
    if (sink < 0) return saved;
    dup2(sink, fileno(stream));
    close(sink);
    return saved;
}

void wf_stream_restore(FILE *stream, int saved) {
    fflush(stream);
    if (saved < 0) return;
    dup2(saved, fileno(stream));
    close(saved);
}

int64_t wf_file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return 0;
    uint64_t nanoseconds =
        (uint64_t)status.st_mtim.tv_sec * 1000000000 + (uint64_t)status.st_mtim.tv_nsec;
    return (int64_t)((nanoseconds ^ (uint64_t)status.st_size << 40 ^ status.st_ino << 20) | 1);
}

static void add_tree(wf_arena *arena, const char *root, const char *folder, int depth,
                     wf_strings *paths) {
    enum { DEEPEST = 16 }; // A link may lead back up.
    DIR *listing = opendir(wf_arena_format(arena, "%s/%s", root, folder));
    for (struct dirent *entry = NULL; listing && (entry = readdir(listing));) {
        const char *path =
            wf_arena_format(arena, "%s%s%s", folder, *folder ? "/" : "", entry->d_name);
        struct stat status;
        if (entry->d_name[0] == '.' ||
            stat(wf_arena_format(arena, "%s/%s", root, path), &status) != 0)
            continue;
        if (S_ISREG(status.st_mode)) WF_PUSH_IN(arena, paths, path);
        if (S_ISDIR(status.st_mode) && depth < DEEPEST)
            add_tree(arena, root, path, depth + 1, paths);
    }
    if (listing) closedir(listing);
}

wf_strings wf_folder_tree(wf_arena *arena, const char *root, const char *folder) {
    wf_strings paths = {0};
    add_tree(arena, root, folder, 0, &paths);
    wf_strings_sort(&paths);
    return paths;
}
