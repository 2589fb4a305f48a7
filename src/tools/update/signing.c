// A key's file is one line: "weft-secret-key 1 " and the seed from which both halves derive.
#include "tools/update/signing.h"

#include <errno.h>
#include <sodium.h>
#include <string.h>

#include "base/files.h"
#include "base/platform.h"
#include "tools/update/staging.h"

#define MARK "weft-secret-key "

enum { KEY_FORMAT = 1 };

static void start_library(void) {
    if (sodium_init() < 0) abort(); // Only if it cannot take its own lock.
}

static bool from_hex(const char *hex, size_t digits, unsigned char *bytes, size_t count) {
    return digits == 2 * count && sodium_hex2bin(bytes, count, hex, digits, NULL, NULL, NULL) == 0;
}

// What follows the mark in `line`, which gets the start of the file. NULL if there is no mark.
static const char *read_marked(const char *file, char *line, size_t size) {
    FILE *stream = fopen(file, "rb");
    if (!stream) return NULL;
    line[fread(line, 1, size - 1, stream)] = '\0';
    fclose(stream);
    errno = 0;
    const char *start = line + strspn(line, "\xEF\xBB\xBF \t\r\n");
    return wf_starts_with(start, MARK) ? start + strlen(MARK) : NULL;
}

bool wf_is_key_file(const char *file) {
    char line[64];
    return read_marked(file, line, sizeof line) != NULL;
}

bool wf_key_read(wf_key *key, const char *file, wf_error *error) {
    char line[256], *hex = NULL;
    const char *rest = read_marked(file, line, sizeof line);
    if (!rest && errno) return wf_cannot(error, "read the key", file);
    long format = rest ? strtol(rest, &hex, 10) : 0;
    if (format > KEY_FORMAT)
        return wf_fail(error, "the key \"%s\" is newer than this Weft; update Weft", file);
    unsigned char seed[crypto_sign_SEEDBYTES], public_key[crypto_sign_PUBLICKEYBYTES];
    if (format != KEY_FORMAT || *hex != ' ' ||
        !from_hex(hex + 1, strcspn(hex + 1, " \t\r\n"), seed, sizeof seed))
        return wf_fail(error, "\"%s\" is not a key as Weft wrote it; restore it from a copy", file);
    start_library();
    crypto_sign_seed_keypair(public_key, key->secret, seed);
    sodium_bin2hex(key->public_key, sizeof key->public_key, public_key, sizeof public_key);
    return true;
}

bool wf_key_make(const char *file, wf_error *error) {
    unsigned char seed[crypto_sign_SEEDBYTES];
    char hex[2 * sizeof seed + 1];
    wf_entropy(seed, sizeof seed);
    wf_arena arena = {0};
    const char *line = wf_arena_format(&arena, MARK "%d %s\n", KEY_FORMAT,
                                       sodium_bin2hex(hex, sizeof hex, seed, sizeof seed));
    bool made = (wf_folder_make(wf_path_above(&arena, file)) && wf_file_write_secret(file, line)) ||
                errno == EEXIST || wf_cannot(error, "write the key", file);
    wf_arena_free(&arena);
    return made;
}

const char *wf_sign(wf_arena *arena, const wf_key *key, const wf_text *message) {
    unsigned char signature[crypto_sign_BYTES];
    crypto_sign_detached(signature, NULL, (const unsigned char *)message->bytes, message->length,
                         key->secret);
    return sodium_bin2hex(wf_arena_allocate(arena, WF_SIGNATURE_DIGITS + 1),
                          WF_SIGNATURE_DIGITS + 1, signature, sizeof signature);
}

bool wf_signature_fits(const char *signature, const char *public_key, const wf_text *message) {
    unsigned char signature_bytes[crypto_sign_BYTES], key_bytes[crypto_sign_PUBLICKEYBYTES];
    start_library();
    return from_hex(signature, strlen(signature), signature_bytes, sizeof signature_bytes) &&
           from_hex(public_key, strlen(public_key), key_bytes, sizeof key_bytes) &&
           crypto_sign_verify_detached(signature_bytes, (const unsigned char *)message->bytes,
                                       message->length, key_bytes) == 0;
}
