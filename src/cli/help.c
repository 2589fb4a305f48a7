#include "cli/command.h"

enum { FLAG_WIDTH = 24 };

static const char ABOUT_PATH[] = "PATH is a game folder or a level file.\n";

static int print_flag(FILE *stream, const wf_flag *flag) {
    return fprintf(stream, "%s%s%s", flag->name, flag->value ? " " : "",
                   flag->value ? flag->value : "");
}

static void print_synopsis(FILE *stream, const wf_command *command) {
    fprintf(stream, "weft %s %s", command->name, command->path_is_optional ? "[PATH]" : "PATH");
    for (int id = 0; id < WF_FLAG_COUNT; id++) {
        if (!command->takes[id]) continue;
        fputs(command->needs[id] ? " " : " [", stream);
        print_flag(stream, &wf_flags[id]);
        fputs(command->needs[id] ? "" : "]", stream);
    }
    fputs("\n", stream);
}

void wf_print_usage(FILE *stream, const wf_command *command) {
    fputs("usage: ", stream);
    if (command)
        print_synopsis(stream, command);
    else
        fputs("weft COMMAND PATH [FLAGS], or weft --help\n", stream);
}

void wf_print_help(FILE *stream) {
    fputs("Weft is a 2D game engine whose scripts are graphs.\n\n"
          "usage: weft COMMAND PATH [FLAGS]\n\n",
          stream);
    for (const wf_command *command = wf_commands; command->name; command++) {
        fputs("  ", stream);
        print_synopsis(stream, command);
        fprintf(stream, "      %s\n", command->summary);
    }
    fputs("  weft COMMAND --help\n      Explain a command and its flags.\n"
          "  weft --version\n      Print the version.\n\n",
          stream);
    fputs(ABOUT_PATH, stream);
    fputs("Exit status: 0 success; 1 a fault in the game, a script error or a failed\n"
          "scenario; 2 wrong usage.\n",
          stream);
}

void wf_print_command_help(FILE *stream, const wf_command *command) {
    wf_print_usage(stream, command);
    fprintf(stream, "\n%s\n%s%s", command->summary, ABOUT_PATH, command->doc);
    const char *gap = "\n";
    for (int id = 0; id < WF_FLAG_COUNT; id++) {
        if (!command->takes[id]) continue;
        fprintf(stream, "%s  ", gap);
        int width = print_flag(stream, &wf_flags[id]);
        fprintf(stream, "%*s%s\n", FLAG_WIDTH - width, "", wf_flags[id].doc);
        gap = "";
    }
}
