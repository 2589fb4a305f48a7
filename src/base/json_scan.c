#include "base/json_scan.h"

#include <ctype.h>
#include <string.h>

#include "base/report.h"
#include "base/utf8.h"

typedef struct scanner {
    const char *text, *at, *end;
    int depth;
    wf_json_fault *fault;
    void *user;
} scanner;

static bool fail(const scanner *s, const char *at, const char *message) {
    s->fault(s->user, (int)(at - s->text), message);
    return false;
}

static bool fail_expecting(const scanner *s, const char *wanted) {
    const char *at = s->at;
    wf_error error;
    if (at == s->end)
        wf_fail(&error, "invalid JSON: the file ends where %s should come", wanted);
    else if (*at == '#' || (at[0] == '/' && (at[1] == '/' || at[1] == '*')))
        wf_fail(&error, "invalid JSON: a comment is not allowed; remove it");
    else if (*at == '\'' || wf_starts_with(at, "\u201C") || wf_starts_with(at, "\u201D"))
        wf_fail(&error, "invalid JSON: text goes between straight double quotes");
    else if (wf_starts_with(at, "\u00A0"))
        wf_fail(&error, "invalid JSON: a no-break space; use a plain space");
    else if (wf_starts_with(at, "NaN") || wf_starts_with(at + (*at == '-'), "Infinity"))
        wf_fail(&error, "invalid JSON: a number must be finite");
    else if (wf_starts_with(at, "```"))
        wf_fail(&error, "invalid JSON: a Markdown fence; remove this line");
    else if (wf_starts_with(at, "<<<<<<<"))
        wf_fail(&error, "invalid JSON: a merge conflict has not been resolved");
    else
        wf_fail(&error, "invalid JSON: expected %s", wanted);
    return fail(s, at, error.text);
}

static const char *skip_space(const char *at) {
    while (*at && (unsigned char)*at <= ' ') at++;
    return at;
}

// The code of a \uXXXX escape, or -1.
static long unicode_escape(const char *at) {
    char digits[5] = {0};
    if (at[0] != '\\' || at[1] != 'u') return -1;
    for (int i = 0; i < 4; i++) {
        if (!isxdigit((unsigned char)at[2 + i])) return -1;
        digits[i] = at[2 + i];
    }
    return strtol(digits, NULL, 16);
}

static bool scan_escape(scanner *s) {
    long code = unicode_escape(s->at);
    if (code == 0) return fail(s, s->at, "invalid JSON: text cannot hold \\u0000");
    bool pair = code >> 10 == 0x36 && unicode_escape(s->at + 6) >> 10 == 0x37;
    if (code >> 11 == 0x1B && !pair)
        return fail(s, s->at, "invalid JSON: this \\u escape is half of a surrogate pair");
    if (code < 0 && (!s->at[1] || !strchr("\"\\/bfnrt", s->at[1])))
        return fail(s, s->at,
                    "invalid JSON: unknown escape; write a backslash as \\\\, or use / in a path");
    s->at += pair ? 12 : code > 0 ? 6 : 2;
    return true;
}

static bool scan_string(scanner *s) {
    const char *start = s->at++;
    while (*s->at != '"') {
        int length = wf_utf8_sequence_length(s->at);
        if (!*s->at || *s->at == '\n' || *s->at == '\r')
            return fail(s, start, "invalid JSON: this text has no closing quote on its line");
        if (!length) return fail(s, s->at, "this character is not UTF-8; save the file as UTF-8");
        if (*s->at != '\\')
            s->at += length;
        else if (!scan_escape(s))
            return false;
    }
    s->at++;
    return true;
}

static bool scan_word(scanner *s) {
    static const char *const words[] = {"true", "false", "null"};
    for (int i = 0; i < WF_COUNT(words); i++) {
        if (!wf_starts_with(s->at, words[i])) continue;
        s->at += strlen(words[i]);
        return true;
    }
    if (!isdigit((unsigned char)s->at[*s->at == '-'])) return fail_expecting(s, "a value");
    s->at += strspn(s->at, "+-.0123456789eE");
    return true;
}

static void report_repeated_keys(const scanner *s, const cJSON *object) {
    enum { FEW = 8 }; // Below this, comparing each pair beats a map.
    bool few = cJSON_GetArraySize(object) < FEW;
    wf_map seen = {0};
    for (const cJSON *member = object->child; member; member = member->next) {
        const cJSON *first = few ? cJSON_GetObjectItemCaseSensitive(object, member->string)
                                 : wf_map_get(&seen, member->string);
        if (!first) wf_map_set(&seen, member->string, member);
        if (!first || first == member) continue;
        wf_error error;
        wf_fail(&error, "duplicate key \"%s\"; keep one of the two", member->string);
        fail(s, s->text + member->valueint, error.text);
    }
    wf_map_free(&seen);
}

static bool scan_value(scanner *s, cJSON *item);

static bool scan_key(scanner *s) {
    if (*s->at != '"') return fail_expecting(s, "a key in double quotes");
    if (!scan_string(s)) return false;
    s->at = skip_space(s->at);
    if (*s->at != ':') return fail_expecting(s, "\":\"");
    s->at = skip_space(s->at + 1);
    return true;
}

static bool scan_container(scanner *s, cJSON *container) {
    bool object = *s->at == '{';
    char closer = object ? '}' : ']';
    if (++s->depth > CJSON_NESTING_LIMIT)
        return fail(s, s->at, "invalid JSON: nested deeper than the limit of 1000");
    s->at = skip_space(s->at + 1);
    for (cJSON *item = container ? container->child : NULL; *s->at != closer;
         item = item ? item->next : NULL) {
        if (item) item->valueint = (int)(s->at - s->text);
        if ((object && !scan_key(s)) || !scan_value(s, item)) return false;
        const char *comma = s->at = skip_space(s->at);
        if (*comma == closer) break;
        if (*comma != ',') return fail_expecting(s, object ? "\",\" or \"}\"" : "\",\" or \"]\"");
        s->at = skip_space(comma + 1);
        if (*s->at == closer) return fail(s, comma, "invalid JSON: a trailing comma; remove it");
    }
    s->at++;
    s->depth--;
    if (object && container) report_repeated_keys(s, container);
    return true;
}

static bool scan_value(scanner *s, cJSON *item) {
    if (*s->at == '{' || *s->at == '[') return scan_container(s, item);
    return *s->at == '"' ? scan_string(s) : scan_word(s);
}

bool wf_json_scan(const char *text, size_t length, cJSON *root, wf_json_fault *fault, void *user) {
    scanner s = {
        .text = text, .at = skip_space(text), .end = text + length, .fault = fault, .user = user};
    bool wide_mark = wf_starts_with(text, "\xFF\xFE") || wf_starts_with(text, "\xFE\xFF");
    if (wide_mark || (length >= 2 && !text[0] != !text[1]))
        return fail(&s, text, "the file is UTF-16; save it as UTF-8");
    if (s.at == s.end) return fail(&s, text, "invalid JSON: the file is empty");
    if (root) root->valueint = (int)(s.at - text);
    if (!scan_value(&s, root)) return false;
    s.at = skip_space(s.at);
    if (s.at != s.end) return fail_expecting(&s, "the end of the file");
    if (root) return true;
    // Only a malformed number gets past the scan and not past cJSON.
    const char *stop = text;
    cJSON_Delete(cJSON_ParseWithOpts(text, &stop, true));
    return fail(&s, stop, "invalid JSON: a malformed number");
}

int wf_json_value_offset(const char *text, const cJSON *item) {
    const char *at = text + item->valueint;
    if (!item->string) return item->valueint;
    for (at++; *at != '"'; at++) at += *at == '\\';
    return (int)(skip_space(skip_space(at + 1) + 1) - text);
}
