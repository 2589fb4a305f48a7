#include "cli/command.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#include "model/schema.h"

bool wf_is_help_flag(const char *word) { return wf_equal(word, "--help") || wf_equal(word, "-h"); }

// -1 if the command has no such flag.
static int find_flag(const wf_command *command, const char *name, wf_error *error) {
    wf_spelling spelling = {.wanted = name};
    for (int id = 0; id < WF_FLAG_COUNT; id++) {
        if (!command->takes[id]) continue;
        if (wf_equal(wf_flags[id].name, name)) return id;
        wf_spelling_offer(&spelling, wf_flags[id].name);
    }
    wf_spelling_offer(&spelling, "--help");
    wf_fail(error, "unknown flag \"%s\" for \"%s\"%s", name, command->name,
            wf_spelling_hint(&spelling));
    return -1;
}

static bool parse_number(const wf_flag *flag, const char *text, uint64_t *number, wf_error *error) {
    if (!*text || text[strspn(text, "0123456789")])
        return wf_fail(error, "%s needs a whole number from 0, not \"%s\"", flag->name, text);
    errno = 0;
    *number = strtoull(text, NULL, 10);
    return errno == 0 || wf_fail(error, "%s %s is too large", flag->name, text);
}

static bool parse_count(const wf_flag *flag, const char *text, uint64_t *number, wf_error *error) {
    enum { MOST = 1000000 };
    return (parse_number(flag, text, number, error) && *number >= 1 && *number <= MOST) ||
           wf_fail(error, "%s needs a whole number from 1 to %d, not \"%s\"", flag->name, MOST,
                   text);
}

static bool parse_percent(const wf_flag *flag, const char *text, uint64_t *number,
                          wf_error *error) {
    char *end = NULL;
    double percent = strtod(text, &end);
    if (end == text || end != text + strspn(text, "0123456789.") || end[*end == '%'] ||
        percent > 100)
        return wf_fail(error, "%s needs a number from 0 to 100, not \"%s\"", flag->name, text);
    *number = (uint64_t)llround(percent * 100);
    return true;
}

static bool parse_choice(const wf_flag *flag, const char *text, uint64_t *number, wf_error *error) {
    *number = (uint64_t)wf_choice_index(flag->choices, text);
    return wf_field_accepts(&(wf_field){.name = flag->name, .choices = flag->choices},
                            WF_STRING_VALUE(text), error);
}

// Gives how many words it used, or 0.
static int parse_flag(const wf_command *command, char *const *words, wf_arguments *arguments,
                      wf_error *error) {
    char name[128];
    const char *equals = strchr(words[0], '=');
    snprintf(name, sizeof name, "%.*s", (int)strcspn(words[0], "="), words[0]);
    int id = find_flag(command, name, error);
    if (id < 0) return 0;

    const wf_flag *flag = &wf_flags[id];
    if (!flag->value) {
        arguments->flags[id].text = "";
        return equals ? wf_fail(error, "%s takes no value", name) : 1;
    }
    const char *text = equals ? equals + 1 : words[1];
    if (!text || (!equals && wf_starts_with(text, "--")))
        return wf_fail(error, "%s needs a value: %s %s", name, name, flag->value);
    wf_flag_value *value = &arguments->flags[id];
    if (value->count == WF_MAX_REPEATS)
        return wf_fail(error, "%s may be given %d times at most", name, WF_MAX_REPEATS);
    if (flag->repeats) value->texts[value->count++] = text;
    value->text = text;
    if (flag->is_number && !parse_number(flag, text, &arguments->flags[id].number, error)) return 0;
    if (flag->is_count && !parse_count(flag, text, &arguments->flags[id].number, error)) return 0;
    if (flag->is_percent && !parse_percent(flag, text, &arguments->flags[id].number, error))
        return 0;
    if (flag->choices && !parse_choice(flag, text, &arguments->flags[id].number, error)) return 0;
    return equals ? 1 : 2;
}

static bool take_operand(const wf_command *command, const char *word, wf_arguments *arguments,
                         wf_error *error) {
    if (!arguments->path)
        arguments->path = word;
    else if (command->own_path)
        return wf_fail(error, "a packed game takes only flags, and \"%s\" is not one", word);
    else if (command->second && !arguments->second)
        arguments->second = word;
    else if (command->second)
        return wf_fail(error, "\"%s\" takes nothing after its %s, but \"%s\" follows",
                       command->name, command->second, word);
    else
        return wf_fail(error, "\"%s\" takes one %s, but \"%s\" is a second", command->name,
                       command->first ? command->first : "PATH", word);
    return true;
}

bool wf_arguments_parse(const wf_command *command, char *const *words, wf_arguments *arguments,
                        wf_error *error) {
    *arguments = (wf_arguments){.path = command->own_path};
    bool flags_ended = false;
    for (int used = 1; *words; words += used) {
        used = 1;
        if (!flags_ended && wf_equal(*words, "--"))
            flags_ended = true;
        else if (!flags_ended && **words == '-')
            used = parse_flag(command, words, arguments, error);
        else
            used = take_operand(command, *words, arguments, error);
        if (!used) return false;
    }
    for (int id = 0; id < WF_FLAG_COUNT && arguments->path; id++)
        if (command->needs[id] && !arguments->flags[id].text)
            return wf_fail(error, "\"%s\" needs %s %s", command->name, wf_flags[id].name,
                           wf_flags[id].value);
    if (!arguments->path && !command->path_is_optional)
        return wf_fail(error, "\"%s\" needs a %s", command->name,
                       command->first ? command->first : "PATH: a game folder or a level file");
    return !command->second || arguments->second ||
           wf_fail(error, "\"%s\" needs a %s too", command->name, command->second);
}
