#include "tools/update/hosts.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#include "base/platform.h"

void wf_hosts_add(wf_hosts *hosts, const char *place) {
    const char *query = place + (wf_has_scheme(place) ? strcspn(place, "?#") : strlen(place));
    char *base = wf_arena_slice(hosts->arena, place, (size_t)(query - place));
    const char *slash = strrchr(base, '/');
    size_t length = wf_equal(slash, "/" WF_MANIFEST_NAME) ? (size_t)(slash - base) : strlen(base);
    while (length && base[length - 1] == '/') length--;
    base[length] = '\0';
    query = wf_arena_slice(hosts->arena, query, strcspn(query, "#"));
    WF_EACH (known, &hosts->places)
        if (wf_equal(known->base, base) && wf_equal(known->query, query)) return;
    WF_PUSH_IN(hosts->arena, &hosts->places, (wf_host_address){base, query});
}

static bool read_local(const char *path, size_t limit, wf_text *body, wf_error *error) {
    errno = 0;
    wf_mapping file = wf_file_map(path);
    if (!file.bytes)
        return wf_fail(error, "%s",
                       errno && errno != EINVAL ? strerror(errno) : "it is empty, or not a file");
    wf_text_clear(body);
    if (file.size <= limit) wf_text_add_bytes(body, file.bytes, file.size);
    wf_file_unmap(file);
    return file.size <= limit || wf_fail(error, "it is over the limit of %zu bytes", limit);
}

// Hosts label zstd files with an encoding that they do not have, and gzip them without being asked.
// So the bytes decide, and not the label.
static bool undo_gzip(wf_text *body, size_t limit, wf_error *error) {
    enum { WITH_GZIP_HEADER = 16 };
    if (!wf_starts_with(wf_text_string(body), "\x1f\x8b")) return true;
    z_stream stream = {.next_in = (const Bytef *)body->bytes, .avail_in = (uInt)body->length};
    wf_text plain = {0};
    int status = inflateInit2(&stream, MAX_WBITS + WITH_GZIP_HEADER);
    while (status == Z_OK && plain.length <= limit) {
        char block[65536];
        stream.next_out = (Bytef *)block;
        stream.avail_out = sizeof block;
        status = inflate(&stream, Z_NO_FLUSH);
        wf_text_add_bytes(&plain, block, sizeof block - stream.avail_out);
    }
    inflateEnd(&stream);
    wf_text_free(body);
    *body = plain;
    if (plain.length > limit) return wf_fail(error, "it is over the limit of %zu bytes", limit);
    return status == Z_STREAM_END || wf_fail(error, "its gzip encoding is damaged");
}

typedef struct download {
    wf_host_address from;
    const char *path;
    size_t limit;
    bool past_cache;
    wf_response response;
} download;

// Many caches take no orders from a client, but none has an answer for an address that is new.
static const char *address_of(wf_hosts *hosts, const download *d) {
    const char *address =
        wf_arena_format(hosts->arena, "%s/%s%s", d->from.base, d->path, d->from.query);
    if (!d->past_cache) return address;
    uint64_t unique = 0;
    wf_entropy(&unique, sizeof unique);
    return wf_arena_format(hosts->arena, "%s%cweft=%" PRIx64, address, *d->from.query ? '&' : '?',
                           unique);
}

static bool fetch(wf_hosts *hosts, download *d, wf_text *body, wf_error *error) {
    const char *address = address_of(hosts, d);
    if (!wf_has_scheme(address)) return read_local(address, d->limit, body, error);
    if (!hosts->http) hosts->http = wf_http_open(error);
    bool is_manifest = wf_equal(d->path, WF_MANIFEST_NAME);
    wf_request request = {address,
                          d->limit,
                          hosts->stall_seconds,
                          &hosts->progress,
                          .is_text = is_manifest,
                          .revalidate = is_manifest || d->past_cache};
    return hosts->http && wf_http_get(hosts->http, &request, &d->response, body, error) &&
           undo_gzip(body, d->limit, error);
}

// After a failure: whether it was an answer of the kind that a cache keeps.
static bool may_be_stale(const download *d) {
    long status = d->response.status;
    return status == 200 || status == 403 || status == 404 || status == 410;
}

static void pass_over_first(wf_hosts *hosts, int tried, const char *what, const char *why) {
    wf_host_address *places = hosts->places.items, failed = places[0];
    int others = hosts->places.count - 1;
    memmove(places, places + 1, (size_t)others * sizeof *places);
    places[others] = failed;
    wf_progress_hide(&hosts->progress);
    const char *message =
        wf_arena_format(hosts->arena, "cannot get \"%s\" from %s: %s", what, failed.base, why);
    if (tried < others)
        wf_report_add(hosts->report, WF_WARNING, (wf_position){0}, NULL, "%s", message);
    else
        hosts->failure = message;
}

// What came from the web may send a player elsewhere on the web, but not to their own files.
static void add_mirrors(wf_hosts *hosts, const wf_manifest *manifest) {
    bool is_remote = wf_has_scheme(hosts->origin.base);
    WF_EACH (mirror, &manifest->mirrors) {
        if (wf_is_web_address(*mirror) || (!is_remote && !wf_has_scheme(*mirror)))
            wf_hosts_add(hosts, *mirror);
        else
            wf_report_add(hosts->report, WF_WARNING, (wf_position){0}, NULL,
                          "the mirror \"%s\" is ignored, since it is not an http or https address",
                          *mirror);
    }
}

static download manifest_from(wf_host_address host, bool past_cache) {
    return (download){host, WF_MANIFEST_NAME, WF_MAX_MANIFEST_BYTES, .past_cache = past_cache};
}

static bool fetch_manifest(wf_hosts *hosts, download *d, wf_manifest *manifest, wf_report *faults,
                           wf_error *error) {
    const char *name = wf_arena_format(hosts->arena, "%s/%s", d->from.base, d->path);
    wf_text body = {0};
    bool sound = fetch(hosts, d, &body, error) &&
                 (wf_manifest_parse(manifest, hosts->arena, name, &body, faults) ||
                  wf_fail(error, "it is not a manifest that this Weft can use")) &&
                 hosts->accepts(hosts->user, manifest, error);
    wf_text_free(&body);
    return sound;
}

// Some hosts refuse an address with more in it, so a failure here says nothing.
static bool fetch_past_cache(wf_hosts *hosts, uint64_t least_serial, wf_manifest *manifest) {
    download d = manifest_from(hosts->origin, true);
    wf_manifest fresh;
    wf_report unheard = {0};
    wf_error ignored;
    bool will_do =
        fetch_manifest(hosts, &d, &fresh, &unheard, &ignored) && fresh.serial >= least_serial;
    wf_report_free(&unheard);
    if (will_do) *manifest = fresh;
    return will_do;
}

static bool try_manifest(wf_hosts *hosts, int tried, wf_manifest *manifest) {
    hosts->origin = hosts->places.items[0];
    download d = manifest_from(hosts->origin, false);
    wf_report faults = {0};
    wf_error error;
    bool sound = fetch_manifest(hosts, &d, manifest, &faults, &error);
    if (sound ? d.response.may_be_cached : may_be_stale(&d))
        sound = fetch_past_cache(hosts, sound ? manifest->serial : 0, manifest) || sound;
    if (!sound && tried == hosts->places.count - 1) wf_report_append(hosts->report, &faults);
    if (!sound) pass_over_first(hosts, tried, WF_MANIFEST_NAME, error.text);
    wf_report_free(&faults);
    return sound;
}

bool wf_hosts_get_manifest(wf_hosts *hosts, wf_manifest *manifest) {
    for (int tried = 0; tried < hosts->places.count; tried++) {
        if (!try_manifest(hosts, tried, manifest)) continue;
        add_mirrors(hosts, manifest);
        return true;
    }
    return false;
}

bool wf_hosts_renew_manifest(wf_hosts *hosts, wf_manifest *manifest) {
    if (!wf_has_scheme(hosts->origin.base) ||
        !fetch_past_cache(hosts, manifest->serial + 1, manifest))
        return false;
    hosts->failure = NULL;
    add_mirrors(hosts, manifest);
    return true;
}

static bool fetch_file(wf_hosts *hosts, download *d, const wf_manifest_file *file,
                       wf_text *contents, wf_error *error) {
    wf_text body = {0};
    wf_progress_show(&hosts->progress, 0);
    bool sound = fetch(hosts, d, &body, error) &&
                 wf_site_expand(file, body.bytes, body.length, contents, error);
    wf_text_free(&body);
    return sound;
}

bool wf_hosts_get_file(wf_hosts *hosts, const wf_manifest_file *file, wf_text *contents) {
    bool sound = false;
    for (int tried = 0; tried < hosts->places.count && !sound; tried++) {
        download d = {hosts->places.items[0], wf_site_path(hosts->arena, file),
                      .limit = wf_site_size_limit(file)};
        wf_error error, ignored;
        sound = fetch_file(hosts, &d, file, contents, &error);
        d.past_cache = !sound && may_be_stale(&d);
        if (d.past_cache) sound = fetch_file(hosts, &d, file, contents, &ignored);
        if (!sound) pass_over_first(hosts, tried, file->path, error.text);
    }
    if (sound) hosts->progress.done += file->compressed_size;
    return sound;
}

void wf_hosts_close(wf_hosts *hosts) {
    wf_progress_hide(&hosts->progress);
    wf_http_close(hosts->http);
}
