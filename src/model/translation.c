#include "model/translation.h"

#include <string.h>

#include "base/packages.h"
#include "model/plural.h"

#define USUAL_FORMULA "n != 1"

typedef struct message {
    wf_strings forms;
    const char *formula; // That of its file. NULL unless it has plurals.
} message;

const char *wf_translate(const wf_translation *translation, const char *text) {
    const message *found = translation ? wf_map_get(&translation->messages, text) : NULL;
    return found && *found->forms.items[0] ? found->forms.items[0] : text;
}

const char *wf_translate_plural(const wf_translation *translation, const char *one,
                                const char *many, uint64_t n) {
    const message *found = translation ? wf_map_get(&translation->messages, one) : NULL;
    uint64_t form = n != 1;
    if (found && found->formula) wf_plural_form(found->formula, n, &form);
    if (found && form < (uint64_t)found->forms.count && *found->forms.items[form])
        return found->forms.items[form];
    return n == 1 ? one : many;
}

typedef struct plurals {
    const char *formula;
    long count;
} plurals;

// What follows `name=` in the header, or NULL.
static const char *setting_of(wf_arena *arena, const char *line, const char *name) {
    for (const char *at = line; (at = strstr(at, name)); at++) {
        const char *equals = at + strlen(name) + strspn(at + strlen(name), " ");
        if (*equals == '=') return wf_arena_slice(arena, equals + 1, strcspn(equals + 1, ";\n"));
    }
    return NULL;
}

static plurals read_plurals(wf_arena *arena, const wf_po_entry *header, wf_report *report) {
    plurals usual = {USUAL_FORMULA, 2};
    const char *line = header->forms.items[0];
    while (*line && wf_compare_caseless_n(line, "Plural-Forms:", strlen("Plural-Forms:")) != 0)
        line++;
    const char *count = setting_of(arena, line, "nplurals"),
               *formula = setting_of(arena, line, "plural");
    if (!*line || wf_equal(formula, "EXPRESSION")) return usual; // As a template has it.
    plurals own = {formula, count ? strtol(count, NULL, 10) : 0};
    uint64_t form = 0;
    if (own.count < 1 || !formula || !wf_plural_form(formula, 0, &form)) {
        wf_report_add(report, WF_ERROR, header->position, NULL,
                      "the header's Plural-Forms cannot be read; it should be like \"nplurals=2; "
                      "plural=(n != 1);\"");
        return usual;
    }
    for (int n = 0; n <= 200; n++)
        if (wf_plural_form(formula, (uint64_t)n, &form) && form >= (uint64_t)own.count) {
            wf_report_add(report, WF_ERROR, header->position, NULL,
                          "the header's Plural-Forms picks no form among its %ld for n = %d",
                          own.count, n);
            break;
        }
    return own;
}

// A place such as {2} that the translation has and the text lacks, which format() would refuse.
static const char *stray_place(wf_arena *arena, const wf_po_entry *entry) {
    WF_EACH (form, &entry->forms)
        for (const char *at = *form; (at = strchr(at, '{')); at++) {
            size_t digits = strspn(at + 1, "0123456789");
            if (!digits || at[digits + 1] != '}') continue;
            const char *place = wf_arena_slice(arena, at, digits + 2);
            if (!strstr(entry->text, place) &&
                !(entry->plural && (wf_equal(place, "{0}") || strstr(entry->plural, place))))
                return place;
        }
    return NULL;
}

static bool is_usable(wf_arena *arena, const wf_po_entry *entry, plurals rule, wf_report *report) {
    if (entry->is_fuzzy) return false;
    const char *place = stray_place(arena, entry);
    if (place)
        wf_report_add(report, WF_WARNING, entry->position, NULL,
                      "this translation is not used: it has %s, and the text has not", place);
    if (entry->plural && entry->forms.count != rule.count && *entry->forms.items[0])
        wf_report_add(report, WF_WARNING, entry->position, NULL,
                      "this has %d plural forms, and the header's Plural-Forms has %ld",
                      entry->forms.count, rule.count);
    return !place;
}

void wf_translation_add(wf_translation *translation, const char *path, const wf_text *bytes,
                        wf_report *report) {
    wf_arena *arena = translation->messages.arena = &translation->arena;
    wf_po_entries entries = wf_po_read(arena, path, bytes, report);
    plurals rule = {USUAL_FORMULA, 2};
    WF_EACH (entry, &entries)
        if (!entry->context && !*entry->text) rule = read_plurals(arena, entry, report);
    wf_map seen = {0};
    WF_EACH (entry, &entries) {
        if (entry->context || !*entry->text) continue; // No text of a game has a context.
        const wf_po_entry *earlier = wf_map_get(&seen, entry->text);
        if (earlier)
            wf_report_add(report, WF_ERROR, entry->position, NULL,
                          "line %d has this msgid too; keep one of them", earlier->position.line);
        wf_map_set(&seen, entry->text, entry);
        if (!is_usable(arena, entry, rule, report)) continue;
        message *added = WF_NEW(arena, message, 1);
        *added = (message){entry->forms, entry->plural ? rule.formula : NULL};
        if (*entry->forms.items[0] || !wf_map_get(&translation->messages, entry->text))
            wf_map_set(&translation->messages, entry->text, added);
    }
    wf_map_free(&seen);
}

static const char *language_of(wf_arena *arena, const char *path) {
    const char *name = strrchr(path, '/') + 1;
    return wf_arena_slice(arena, name, strlen(name) - strlen(".po"));
}

wf_strings wf_game_languages(wf_arena *arena, const char *root) {
    wf_strings paths = wf_game_files(arena, root, "locale", ".po"), languages = {0};
    WF_EACH (path, &paths)
        if (wf_strings_find(&languages, language_of(arena, *path)) < 0)
            WF_PUSH_IN(arena, &languages, language_of(arena, *path));
    return languages;
}

// The game's own file comes last, and so wins over a package's.
static void load(wf_translation *translation, const char *root, const char *language,
                 wf_report *report) {
    wf_strings paths = wf_game_files(&translation->arena, root, "locale", ".po");
    WF_EACH (path, &paths) {
        if (!wf_equal(language_of(&translation->arena, *path), language)) continue;
        wf_text bytes = {0};
        wf_error error;
        translation->exists = true;
        if (wf_file_read(root, *path, &bytes, &error))
            wf_translation_add(translation, *path, &bytes, report);
        else
            wf_report_add(report, WF_ERROR, (wf_position){*path, 1, 1}, NULL, "%s", error.text);
        wf_text_free(&bytes);
    }
}

static void keep_first_error(void *user, wf_report_line line) {
    wf_error *fault = user;
    if (line.kind == WF_LINE_ERROR && !*fault->text)
        wf_fail(fault, "%.*s", (int)strcspn(line.text, "\n"), line.text);
}

const wf_translation *wf_translations_get(wf_translations *all, const char *language) {
    wf_translation *translation = wf_map_get(&all->loaded, language);
    if (translation) return translation;
    wf_heap *outer = wf_heap_use(NULL); // Content is no part of a simulation.
    translation = wf_allocate(sizeof *translation);
    wf_report report = {.forward = keep_first_error, .user = &translation->fault};
    if (all->root) load(translation, all->root, language, &report);
    if (report.errors) translation->messages = (wf_map){0};
    wf_report_free(&report);
    wf_map_set(&all->loaded, wf_intern(&all->languages, language), translation);
    wf_heap_use(outer);
    return translation;
}

void wf_translations_reload(wf_translations *all, wf_report *report) {
    WF_EACH (entry, &all->loaded.entries) {
        wf_translation *kept = entry->value, fresh = {0};
        int errors = report->errors;
        load(&fresh, all->root, entry->key, report);
        wf_arena_free(report->errors == errors ? &kept->arena : &fresh.arena);
        if (report->errors == errors) *kept = fresh;
    }
}

void wf_translations_free(wf_translations *all) {
    WF_EACH (entry, &all->loaded.entries) {
        wf_arena_free(&((wf_translation *)entry->value)->arena);
        wf_free(entry->value);
    }
    wf_map_free(&all->loaded);
    wf_names_free(&all->languages);
}

void wf_translations_check(const char *root, wf_report *report) {
    wf_arena arena = {0};
    wf_strings languages = wf_game_languages(&arena, root);
    WF_EACH (language, &languages) {
        wf_translation translation = {0};
        load(&translation, root, *language, report);
        wf_arena_free(&translation.arena);
    }
    wf_arena_free(&arena);
}
