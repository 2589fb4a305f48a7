// Commands and their flags, declared once for both parsing and help.
#pragma once

#include <stdint.h>

#include "base/embedded.h"
#include "base/report.h"

typedef struct wf_flag wf_flag;
// Checks a flag's value, and gives the number that it stands for.
typedef bool wf_flag_parser(const wf_flag *flag, const char *text, uint64_t *number,
                            wf_error *error);

struct wf_flag {
    const char *name;
    const char *value; // What help calls its value. NULL: it takes none.
    const char *doc;
    wf_flag_parser *parse;      // NULL: any text will do.
    const char *const *choices; // For completion, and for `parse`. Ends with NULL. May be NULL.
    bool repeats;               // It may be given several times, and each counts.
};

wf_flag_parser wf_flag_parse_number; // A whole number from 0.
wf_flag_parser wf_flag_parse_count;  // One from 1 to a million.

enum { WF_MAX_FLAGS = 24, WF_MAX_REPEATS = 16 };

typedef struct wf_flag_value {
    const char *text; // NULL: the flag was not given.
    uint64_t number;
    const char *texts[WF_MAX_REPEATS]; // Of one that repeats.
    int count;
} wf_flag_value;

typedef struct wf_command wf_command;

typedef struct wf_arguments {
    const wf_command *command;
    const char *path;                   // NULL only if the command allows that.
    const char *second;                 // Of a command that takes one.
    wf_flag_value values[WF_MAX_FLAGS]; // As the command lists its flags.
} wf_arguments;

struct wf_command {
    const char *name, *summary;
    const char *doc;    // Whole lines, for `weft COMMAND --help`.
    const char *first;  // What help calls its first word. NULL: PATH, a game or a level.
    const char *second; // Likewise. NULL: it takes none.
    const wf_flag *flags[WF_MAX_FLAGS + 1]; // Ends with NULL.
    const wf_flag *needs;                   // One of them that is not optional, or NULL.
    bool path_is_optional;
    // In a packed game: the executable, which stands for the first word, and what is typed before
    // the flags.
    const char *own_path, *invocation;
    int (*run)(const wf_arguments *arguments); // Gives the exit status.
};

#define WF_EACH_FLAG(flag, command)                                                                \
    for (const wf_flag *const *flag = (command)->flags; *flag; flag++)

// A flag that the command does not take is one that was not given.
const wf_flag_value *wf_flag_value_of(const wf_arguments *arguments, const wf_flag *flag);
bool wf_flag_is_given(const wf_arguments *arguments, const wf_flag *flag);
const char *wf_flag_text(const wf_arguments *arguments, const wf_flag *flag); // Or NULL.
uint64_t wf_flag_number(const wf_arguments *arguments, const wf_flag *flag);  // Or 0.
const uint64_t *wf_flag_optional_number(const wf_arguments *arguments, const wf_flag *flag);

bool wf_is_help_flag(const char *word);
// Runs it, or prints its help. `words` follow its name, and end with NULL. Gives the exit status.
int wf_command_run(const wf_command *command, char *const *words);
// A program's main. It answers --version and --licenses, leaves other words to `dispatch`, and
// fails if standard output could not be written.
int wf_command_line_main(char *const *words, const wf_embedded_file *notices,
                         int (*dispatch)(char *const *words));

// command_help.c

extern const char wf_about_path[];
void wf_write_synopsis(const wf_command *command, wf_text *text); // What follows its name.
void wf_print_synopsis(FILE *stream, const wf_command *command, int margin);
void wf_print_usage(FILE *stream, const wf_command *command);
void wf_print_command_help(FILE *stream, const wf_command *command);
