// Commands and their flags. The tables in commands.c drive both parsing and --help.
#pragma once

#include <stdint.h>

#include "engine/project.h"

typedef enum wf_flag_id {
    WF_FLAG_LEVEL,
    WF_FLAG_HEADLESS,
    WF_FLAG_TICKS,
    WF_FLAG_SEED,
    WF_FLAG_SCREENSHOT,
    WF_FLAG_DEBUG,
    WF_FLAG_WATCH,
    WF_FLAG_RECORD,
    WF_FLAG_REPLAY,
    WF_FLAG_FILTER,
    WF_FLAG_LIST,
    WF_FLAG_SEEDS,
    WF_FLAG_JOBS,
    WF_FLAG_TEST_TIMEOUT,
    WF_FLAG_UPDATE_SCREENSHOTS,
    WF_FLAG_JUNIT,
    WF_FLAG_JSON,
    WF_FLAG_COVERAGE,
    WF_FLAG_LCOV,
    WF_FLAG_HTML,
    WF_FLAG_MIN_COVERAGE,
    WF_FLAG_PROFILE,
    WF_FLAG_TRACE,
    WF_FLAG_ENTITY,
    WF_FLAG_SCRIPT,
    WF_FLAG_FORMAT,
    WF_FLAG_OUTPUT,
    WF_FLAG_CHECK,
    WF_FLAG_FROM_GAME,
    WF_FLAG_INTO,
    WF_FLAG_MIRROR,
    WF_FLAG_FROM_SITE,
    WF_FLAG_TIMEOUT,
    WF_FLAG_KEY,
    WF_FLAG_FORCE,
    WF_FLAG_COUNT
} wf_flag_id;

// The choices of --format.
enum {
    WF_REFERENCE_NODES,
    WF_REFERENCE_COMPONENTS,
    WF_REFERENCE_TYPES,
    WF_REFERENCE_MANUAL,
    WF_REFERENCE_BASH,
    WF_REFERENCE_ZSH,
    WF_REFERENCE_FISH
};

typedef struct wf_flag {
    const char *name;
    const char *value; // What help calls its value. NULL: it takes none.
    bool is_number;    // A whole number from 0.
    bool is_count;     // One from 1 to a million.
    bool is_percent;   // From 0 to 100. Its number is in hundredths.
    bool repeats;      // It may be given several times, and each counts.
    const char *doc;
    const char *const *choices; // If given, its number is the index of its value among these.
} wf_flag;

enum { WF_MAX_REPEATS = 16 };

typedef struct wf_flag_value {
    const char *text; // NULL: the flag was not given.
    uint64_t number;
    const char *texts[WF_MAX_REPEATS]; // Of one that repeats.
    int count;
} wf_flag_value;

typedef struct wf_arguments {
    const char *path;   // NULL only if the command allows that.
    const char *second; // Of a command that takes one.
    wf_flag_value flags[WF_FLAG_COUNT];
} wf_arguments;

typedef struct wf_command {
    const char *name, *summary;
    const char *doc;    // Whole lines, for `weft COMMAND --help`.
    const char *first;  // What help calls its first word. NULL: PATH, a game or a level.
    const char *second; // Likewise. NULL: it takes none.
    bool takes[WF_FLAG_COUNT];
    bool needs[WF_FLAG_COUNT]; // Those of them that are not optional.
    bool path_is_optional;
    const char *own_path; // In a packed game, the executable, which stands for the first word.
    int (*run)(const wf_arguments *arguments); // Gives the exit status.
} wf_command;

extern const wf_flag wf_flags[WF_FLAG_COUNT];
extern const wf_command wf_commands[]; // Ends with a NULL name.

// `words` follow the command's name, and end with NULL.
bool wf_arguments_parse(const wf_command *command, char *const *words, wf_arguments *arguments,
                        wf_error *error);
bool wf_is_help_flag(const char *word);

void wf_write_synopsis(const wf_command *command, wf_text *text); // What follows its name.
void wf_write_manual(wf_text *text);                              // A manual page, in roff.
void wf_write_bash_completion(wf_text *text);
void wf_write_zsh_completion(wf_text *text);
void wf_write_fish_completion(wf_text *text);
void wf_print_help(FILE *stream);
void wf_print_licenses(FILE *stream);
void wf_print_usage(FILE *stream, const wf_command *command);
void wf_print_command_help(FILE *stream, const wf_command *command);

int wf_command_run(const wf_arguments *arguments);
int wf_command_test(const wf_arguments *arguments);
int wf_command_scenario(const wf_arguments *arguments);
int wf_command_check(const wf_arguments *arguments);
int wf_command_compile(const wf_arguments *arguments);
int wf_command_render(const wf_arguments *arguments);
int wf_command_edit(const wf_arguments *arguments);
int wf_command_fmt(const wf_arguments *arguments);
int wf_command_graph(const wf_arguments *arguments);
int wf_command_reference(const wf_arguments *arguments);
int wf_command_new(const wf_arguments *arguments);
int wf_command_schema(const wf_arguments *arguments);
int wf_command_pack(const wf_arguments *arguments);
int wf_command_publish(const wf_arguments *arguments);
int wf_command_update(const wf_arguments *arguments);
