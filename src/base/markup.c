#include "base/markup.h"

#include "base/utf8.h"

static bool xml_allows(uint32_t code) {
    return code >= ' ' && (code < 0x7F || code > 0x9F) &&
           (code < WF_REPLACEMENT_CHARACTER || code > 0xFFFF);
}

void wf_markup_add(wf_text *markup, const char *text) {
    static const char *const entities[] = {['\t'] = "&#9;", ['\n'] = "&#10;", ['"'] = "&quot;",
                                           ['&'] = "&amp;", ['<'] = "&lt;",   ['>'] = "&gt;"};
    while (*text) {
        const char *start = text;
        uint32_t code = wf_utf8_next(&text);
        if (code < WF_COUNT(entities) && entities[code])
            wf_text_add(markup, entities[code]);
        else if (xml_allows(code))
            wf_text_add_bytes(markup, start, (size_t)(text - start));
        else
            wf_text_add(markup, "\uFFFD");
    }
}

void wf_markup_add_json(wf_text *json, const char *text) {
    wf_text_add(json, "\"");
    while (*text) {
        uint32_t code = wf_utf8_next(&text);
        char bytes[4];
        if (code == '"' || code == '\\') wf_text_add(json, "\\");
        if (code < ' ')
            wf_text_format(json, "\\u%04x", code);
        else
            wf_text_add_bytes(json, bytes, wf_utf8_write(code, bytes));
    }
    wf_text_add(json, "\"");
}
