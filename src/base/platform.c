#define _GNU_SOURCE
#include "base/platform.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <link.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

wf_path_kind wf_path_kind_of(const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0) return WF_PATH_NONE;
    if (S_ISREG(status.st_mode)) return WF_PATH_FILE;
    return S_ISDIR(status.st_mode) ? WF_PATH_FOLDER : WF_PATH_OTHER;
}

const char *wf_path_real(wf_arena *arena, const char *path) {
    char *resolved = realpath(path, NULL);
    const char *copy = resolved ? wf_arena_copy(arena, resolved) : NULL;
    free(resolved);
    return copy;
}

bool wf_file_sync(const char *path) {
    int file = open(path, O_RDONLY);
    bool synced = file >= 0 && fsync(file) == 0;
    if (file >= 0) close(file);
    return synced;
}

static int sync_folder(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)walk;
    if (type == FTW_D) wf_file_sync(path);
    return 0;
}

enum { OPEN_FOLDERS = 16, WALK_IN_PLACE = FTW_PHYS | FTW_MOUNT };

bool wf_path_exchange(const char *a, const char *b) {
    nftw(a, sync_folder, OPEN_FOLDERS, WALK_IN_PLACE);
    return renameat2(AT_FDCWD, a, AT_FDCWD, b, RENAME_EXCHANGE) == 0;
}

bool wf_file_create(const char *path, const char *model, bool executable) {
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL, executable ? 0777 : 0666);
    if (file < 0) return false;
    struct stat status;
    if (model && stat(model, &status) == 0) {
        mode_t mode = status.st_mode & 0777;
        fchmod(file, executable && !(mode & 0100) ? mode | (mode & 0444) >> 2 : mode);
    }
    return close(file) == 0;
}

static bool copy_file(const char *from, const char *to) {
    FILE *source = fopen(from, "rb");
    FILE *copy = source && wf_file_create(to, from, false) ? fopen(to, "wb") : NULL;
    bool whole = copy != NULL;
    char block[65536];
    for (size_t size = 0; whole && (size = fread(block, 1, sizeof block, source));)
        whole = fwrite(block, 1, size, copy) == size;
    whole = whole && !ferror(source);
    if (copy && fclose(copy) != 0) whole = false;
    if (source) fclose(source);
    return whole && wf_file_sync(to);
}

bool wf_file_link(const char *from, const char *to) {
    if (linkat(AT_FDCWD, from, AT_FDCWD, to, 0) == 0) return true;
    return errno != EEXIST && wf_path_kind_of(from) == WF_PATH_FILE && copy_file(from, to);
}

wf_mapping wf_file_map(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return (wf_mapping){0};
    int file = open(path, O_RDONLY);
    if (file < 0) return (wf_mapping){0};
    void *bytes = fstat(file, &status) == 0
                      ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0)
                      : MAP_FAILED;
    close(file);
    return bytes == MAP_FAILED ? (wf_mapping){0} : (wf_mapping){bytes, (size_t)status.st_size};
}

void wf_file_unmap(wf_mapping mapping) {
    if (mapping.bytes) munmap((void *)mapping.bytes, mapping.size);
}

static bool list_names(wf_arena *arena, const char *folder, wf_strings *names) {
    DIR *listing = opendir(folder);
    if (!listing) return false;
    for (const struct dirent *entry = NULL; (entry = readdir(listing));)
        if (!wf_equal(entry->d_name, ".") && !wf_equal(entry->d_name, ".."))
            WF_PUSH_IN(arena, names, wf_arena_copy(arena, entry->d_name));
    closedir(listing);
    return true;
}

wf_strings wf_folder_names(wf_arena *arena, const char *folder) {
    wf_strings names = {0};
    list_names(arena, folder, &names);
    return names;
}

bool wf_folder_make(const char *folder) {
    char *above = wf_duplicate(folder);
    for (char *slash = strchr(above, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(above, 0777);
        *slash = '/';
    }
    free(above);
    struct stat status;
    return mkdir(folder, 0777) == 0 ||
           (errno == EEXIST && stat(folder, &status) == 0 && S_ISDIR(status.st_mode));
}

bool wf_folder_mirror(const char *from, const char *to) {
    struct stat original, made;
    if (lstat(from, &original) != 0) return false;
    if (!S_ISDIR(original.st_mode)) return wf_file_link(from, to);
    if (mkdir(to, 0700) != 0 || lstat(to, &made) != 0) return false;
    if (made.st_dev != original.st_dev) {
        errno = EXDEV;
        return false;
    }
    chmod(to, (original.st_mode & 07777) | 0700);
    wf_arena arena = {0};
    wf_strings names = {0};
    bool whole = list_names(&arena, from, &names);
    WF_EACH (name, &names)
        whole = whole && wf_folder_mirror(wf_arena_format(&arena, "%s/%s", from, *name),
                                          wf_arena_format(&arena, "%s/%s", to, *name));
    wf_arena_free(&arena);
    return whole;
}

bool wf_folder_remove_if_empty(const char *folder) { return rmdir(folder) == 0; }

static int remove_one(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

void wf_folder_remove(const char *folder) {
    nftw(folder, remove_one, OPEN_FOLDERS, WALK_IN_PLACE | FTW_DEPTH);
}

int wf_folder_lock(const char *folder) {
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
    if (lock < 0) return -1;
    // Whoever held it last may have removed it.
    struct stat held, named;
    if (flock(lock, LOCK_EX | LOCK_NB) == 0 && fstat(lock, &held) == 0 &&
        lstat(folder, &named) == 0 && held.st_ino == named.st_ino)
        return lock;
    close(lock);
    errno = EBUSY;
    return -1;
}

void wf_folder_unlock(int lock) { close(lock); }

const char *wf_program_path(wf_arena *arena) { return wf_path_real(arena, "/proc/self/exe"); }

wf_strings wf_program_libraries(wf_arena *arena) {
    wf_strings names = {0};
    struct link_map *program = NULL;
    void *self = dlopen(NULL, RTLD_LAZY);
    if (!self || dlinfo(self, RTLD_DI_LINKMAP, &program) != 0) return names;
    ElfW(Addr) table = 0;
    for (const ElfW(Dyn) *entry = program->l_ld; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_STRTAB) table = entry->d_un.d_ptr;
    if (table < program->l_addr) table += program->l_addr; // Not every loader relocates it.
    const char *strings = (const char *)table;             // NOLINT(performance-no-int-to-ptr)
    for (const ElfW(Dyn) *entry = program->l_ld; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_NEEDED) WF_PUSH_IN(arena, &names, strings + entry->d_un.d_val);
    return names;
}

void *wf_shared_library_open(const char *name) { return dlopen(name, RTLD_LAZY | RTLD_LOCAL); }

wf_library_function wf_shared_library_find(void *library, const char *name) {
    return (wf_library_function)dlsym(library, name);
}

bool wf_stream_is_terminal(FILE *stream) {
    return isatty(fileno(stream)) && !wf_equal(getenv("TERM"), "dumb");
}
