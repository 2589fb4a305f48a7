#include "tools/ship/serials.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

#include "base/files.h"
#include "base/platform.h"

// Each later line is a digest and its serial. The serials only rise.
static const char HEADING[] = "weft-serials 1\n";

static uint64_t milliseconds_now(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

uint64_t wf_serial_assign(wf_arena *arena, wf_serial_request request, wf_report *report) {
    wf_mapping file = request.file ? wf_file_map(request.file) : (wf_mapping){0};
    const char *text = file.bytes ? wf_arena_slice(arena, file.bytes, file.size) : HEADING;
    wf_file_unmap(file);
    bool is_readable = wf_starts_with(text, HEADING);
    uint64_t known = 0, newest = 0;
    for (const char *line = text; is_readable && (line = strchr(line, '\n')) && *++line;) {
        uint64_t serial = strtoull(line + strcspn(line, " \n"), NULL, 10);
        if (serial > newest) newest = serial;
        if (wf_starts_with(line, request.digest)) known = serial;
    }
    if (known && known >= request.least && (known == newest || !request.must_be_newest))
        return known;

    uint64_t serial = milliseconds_now();
    if (serial <= newest) serial = newest + 1;
    if (serial < request.least) serial = request.least;
    if (!request.file) return serial;
    wf_error error;
    text = wf_arena_format(arena, "%s%s %" PRIu64 "\n", text, request.digest, serial);
    if (!is_readable) wf_fail(&error, "\"%s\" is damaged, or newer than this Weft", request.file);
    if (!is_readable || !wf_file_replace(request.file, text, strlen(text), &error))
        wf_report_add(report, WF_WARNING, (wf_position){0}, NULL,
                      "this version's serial goes by the clock alone: %s", error.text);
    return serial;
}
