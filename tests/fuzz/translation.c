// gettext's .po files. Each text of one that loads can be looked up, and written and read again.
#include <string.h>

#include "fuzz.h"
#include "model/translation.h"

static void check_writing(fuzzer *f, const char *text) {
    wf_text written = {0};
    wf_report report = {0};
    wf_po_write_string(&written, "msgid", "x");
    wf_po_write_string(&written, "msgstr", text);
    wf_po_entries again = wf_po_read(&f->scratch, "written.po", &written, &report);
    if (again.count != 1 || !wf_equal(again.items[0].forms.items[0], text))
        fuzz_fail("a text must read back as it was written", written.bytes);
    wf_report_free(&report);
    wf_text_free(&written);
}

static bool run(fuzzer *f, const wf_text *input) {
    wf_translation translation = {0};
    wf_report report = {0};
    wf_translation_add(&translation, "fuzzed.po", input, &report);
    bool accepted = !report.errors;
    if (!accepted && !wf_starts_with(report.kept.bytes, "fuzzed.po:"))
        fuzz_fail("a refusal must give its place", report.kept.bytes);
    WF_EACH (entry, &translation.messages.entries) {
        check_writing(f, entry->key);
        check_writing(f, wf_translate_plural(&translation, entry->key, "many", input->length % 30));
    }
    wf_arena_free(&translation.arena);
    wf_report_free(&report);
    return accepted;
}

const fuzz_target translation_target = {
    .name = "translation",
    .words =
        "msgid msgid_plural msgstr msgstr[0] msgstr[3] msgctxt #, #~ fuzzy \" \\ \\x \\0 \\377 "
        "{0} {7} n ( ) ? : ! / % || <= ; UTF-16 SHIFT_JIS CHARSET \r \xEF\xBB\xBF \xFF",
    .run = run};
