#include "cli/commands.h"

extern const wf_embedded_file wf_notice_files[]; // The one that scripts/notices.cmake writes.

static void print_help(FILE *stream) {
    fputs("Weft is a 2D game engine whose scripts are graphs.\n\n"
          "usage: weft COMMAND PATH [FLAGS]\n\n",
          stream);
    for (const wf_command *const *command = wf_commands; *command; command++) {
        fputs("  ", stream);
        wf_print_synopsis(stream, *command, 2);
        fprintf(stream, "      %s\n", (*command)->summary);
    }
    fputs("  weft COMMAND --help\n      Explain a command and its flags.\n"
          "  weft --version\n      Print the version.\n"
          "  weft --licenses\n      Print the notices of the libraries and fonts inside Weft.\n\n",
          stream);
    fputs(wf_about_path, stream);
    fputs("Exit status: 0 success; 1 a fault in the game, a script error or a failed\n"
          "scenario; 2 wrong usage.\n",
          stream);
}

static const wf_command *find_command(const char *name, wf_error *error) {
    wf_spelling spelling = {.wanted = name};
    for (const wf_command *const *command = wf_commands; *command; command++) {
        if (wf_equal((*command)->name, name)) return *command;
        wf_spelling_offer(&spelling, (*command)->name);
    }
    wf_spelling_offer(&spelling, "--help");
    wf_spelling_offer(&spelling, "--version");
    wf_spelling_offer(&spelling, "--licenses");
    wf_fail(error, "unknown %s \"%s\"%s", *name == '-' ? "flag" : "command", name,
            wf_spelling_hint(&spelling));
    return NULL;
}

static int dispatch(char *const *words) {
    if (!words[0]) {
        print_help(stderr);
        return WF_EXIT_USAGE;
    }
    bool help_first = wf_is_help_flag(words[0]) || wf_equal(words[0], "help");
    if (help_first && !words[1]) {
        print_help(stdout);
        return WF_EXIT_SUCCESS;
    }
    wf_error error;
    const wf_command *command = find_command(words[help_first ? 1 : 0], &error);
    if (!command) {
        fprintf(stderr, "weft: error: %s\nusage: weft COMMAND PATH [FLAGS], or weft --help\n",
                error.text);
        return WF_EXIT_USAGE;
    }
    if (!help_first) return wf_command_run(command, words + 1);
    wf_print_command_help(stdout, command);
    return WF_EXIT_SUCCESS;
}

int main(int count, char **words) {
    (void)count;
    return wf_command_line_main(words, wf_notice_files, dispatch);
}
