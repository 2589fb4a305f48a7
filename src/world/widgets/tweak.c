// The list of what a menu of tweakables changes.
#include <string.h>

#include "world/widgets/widget.h"

static void skip_blanks(const char **at) { *at += strspn(*at, " \t\r"); }

static bool read_word(const char **at, const char *word) {
    skip_blanks(at);
    if (!wf_starts_with(*at, word)) return false;
    *at += strlen(word);
    return true;
}

static bool read_number(const char **at, double *number) {
    char *end = NULL;
    skip_blanks(at);
    *number = strtod(*at, &end);
    if (end == *at || !(fabs(*number) <= WF_MAX_COORDINATE)) return false;
    *at = end - (end[-1] == '.' && end[0] == '.');
    return true;
}

static bool read_range(const char **at, wf_tweak *tweak) {
    skip_blanks(at);
    if (strchr(",\n", **at)) return true;
    if (!read_number(at, &tweak->min) || !read_word(at, "..") || !read_number(at, &tweak->max) ||
        tweak->min >= tweak->max)
        return false;
    if (read_word(at, "step") && (!read_number(at, &tweak->step) || tweak->step <= 0)) return false;
    skip_blanks(at);
    return strchr(",\n", **at) != NULL;
}

bool wf_tweak_read(const char **at, wf_tweak *tweak, wf_error *error) {
    const char *start = *at + strspn(*at, " \t\r\n,");
    size_t length = strcspn(start, " \t\r\n,");
    *tweak = (wf_tweak){0};
    *at = start + length;
    if (!length) return false;
    if (length >= WF_MAX_TWEAK_NAME)
        return wf_fail(error, "a name in \"values\" is past the limit of %d bytes",
                       WF_MAX_TWEAK_NAME - 1);
    memcpy(tweak->name, start, length);
    return read_range(at, tweak) ||
           wf_fail(error,
                   "cannot read \"%.*s\" in \"values\"; write a name, then if you like a rising "
                   "range and a step, as in \"speed 0..500 step 10, tint\"",
                   (int)fmin((double)strcspn(start, ",\n"), 200), start);
}
