#include "cli/ship/hosts.h"

#include <errno.h>
#include <string.h>

#include "base/platform.h"

void wf_hosts_add(wf_hosts *hosts, const char *place) {
    const char *slash = strrchr(place, '/');
    size_t length = wf_equal(slash, "/" WF_MANIFEST_NAME) ? (size_t)(slash - place) : strlen(place);
    while (length && place[length - 1] == '/') length--;
    place = wf_arena_slice(hosts->arena, place, length);
    if (wf_strings_find(&hosts->places, place) < 0) WF_PUSH_IN(hosts->arena, &hosts->places, place);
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

static bool fetch(wf_hosts *hosts, const char *address, size_t limit, wf_text *body,
                  wf_error *error) {
    if (!wf_has_scheme(address)) return read_local(address, limit, body, error);
    if (!hosts->http) hosts->http = wf_http_open(error);
    wf_request request = {address, limit, hosts->stall_seconds, &hosts->progress};
    return hosts->http && wf_http_get(hosts->http, &request, body, error);
}

static const char *first_address(wf_hosts *hosts, const char *path) {
    return wf_arena_format(hosts->arena, "%s/%s", hosts->places.items[0], path);
}

// It is an error only when no host is left to try.
static void pass_over_first(wf_hosts *hosts, int tried, const char *what, const char *why) {
    const char **places = hosts->places.items, *failed = places[0];
    int others = hosts->places.count - 1;
    memmove((void *)places, (void *)(places + 1), (size_t)others * sizeof *places);
    places[others] = failed;
    wf_progress_hide(&hosts->progress);
    wf_report_add(hosts->report, tried < others ? WF_WARNING : WF_ERROR, (wf_position){0}, NULL,
                  "cannot get \"%s\" from %s: %s", what, failed, why);
}

// What came from the web may send a player elsewhere on the web, but not to their own files.
static void add_mirrors(wf_hosts *hosts, const wf_manifest *manifest) {
    bool is_remote = wf_has_scheme(hosts->places.items[0]);
    WF_EACH (mirror, &manifest->mirrors) {
        if (wf_is_web_address(*mirror) || (!is_remote && !wf_has_scheme(*mirror)))
            wf_hosts_add(hosts, *mirror);
        else
            wf_report_add(hosts->report, WF_WARNING, (wf_position){0}, NULL,
                          "the mirror \"%s\" is ignored, since it is not an http or https address",
                          *mirror);
    }
}

static bool try_manifest(wf_hosts *hosts, int tried, wf_manifest *manifest) {
    const char *address = first_address(hosts, WF_MANIFEST_NAME);
    wf_text body = {0};
    wf_report faults = {0};
    wf_error error;
    bool arrived = fetch(hosts, address, WF_MAX_MANIFEST_BYTES, &body, &error);
    bool sound = arrived && wf_manifest_parse(manifest, hosts->arena, address, &body, &faults);
    if (!sound && tried == hosts->places.count - 1) wf_report_append(hosts->report, &faults);
    if (!sound)
        pass_over_first(hosts, tried, WF_MANIFEST_NAME,
                        arrived ? "it is not a manifest that this Weft can use" : error.text);
    wf_report_free(&faults);
    wf_text_free(&body);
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

bool wf_hosts_get_file(wf_hosts *hosts, const wf_manifest_file *file, wf_text *contents) {
    const char *path = wf_site_path(hosts->arena, file);
    wf_text body = {0};
    bool sound = false;
    for (int tried = 0; tried < hosts->places.count && !sound; tried++) {
        wf_error error;
        wf_progress_show(&hosts->progress, 0);
        sound = fetch(hosts, first_address(hosts, path), wf_site_size_limit(file), &body, &error) &&
                wf_site_expand(file, body.bytes, body.length, contents, &error);
        if (!sound) pass_over_first(hosts, tried, file->path, error.text);
    }
    if (sound) hosts->progress.done += file->compressed_size;
    wf_text_free(&body);
    return sound;
}

void wf_hosts_close(wf_hosts *hosts) {
    wf_progress_hide(&hosts->progress);
    wf_http_close(hosts->http);
}
