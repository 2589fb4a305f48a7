#include <string.h>

#include "cli/command.h"

enum { FLAG_WIDTH = 24, LINE_WIDTH = 100 };

static const char ABOUT_PATH[] = "PATH is a game folder or a level file.\n";

static int print_flag(FILE *stream, const wf_flag *flag) {
    return fprintf(stream, "%s%s%s", flag->name, flag->value ? " " : "",
                   flag->value ? flag->value : "");
}

void wf_write_synopsis(const wf_command *command, wf_text *text) {
    if (!command->own_path)
        wf_text_format(text, command->path_is_optional ? "[%s]" : "%s",
                       command->first ? command->first : "PATH");
    if (command->second) wf_text_format(text, " %s", command->second);
    for (int id = 0; id < WF_FLAG_COUNT; id++) {
        const wf_flag *flag = &wf_flags[id];
        if (command->takes[id])
            wf_text_format(text, command->needs[id] ? " %s%s%s" : " [%s%s%s]", flag->name,
                           flag->value ? " " : "", flag->value ? flag->value : "");
    }
}

// Breaks lines between flags.
static void print_wrapped(FILE *stream, int indent, const char *words) {
    while ((int)strlen(words) > LINE_WIDTH - indent) {
        int length = LINE_WIDTH - indent;
        while (length && !wf_starts_with(words + length, " [")) length--;
        if (!length) break;
        fprintf(stream, "%.*s\n%*s", length, words, indent, "");
        words += length + 1;
    }
    fprintf(stream, "%s\n", words);
}

static void print_synopsis(FILE *stream, const wf_command *command, int margin) {
    wf_text words = {0};
    wf_write_synopsis(command, &words);
    if (!command->own_path)
        print_wrapped(stream, margin + fprintf(stream, "weft %s ", command->name),
                      wf_text_string(&words));
    else
        fprintf(stream, "%s%s%s\n", strrchr(command->own_path, '/') + 1,
                command->run == wf_command_update ? " update" : "", wf_text_string(&words));
    wf_text_free(&words);
}

void wf_print_usage(FILE *stream, const wf_command *command) {
    fputs("usage: ", stream);
    if (command)
        print_synopsis(stream, command, (int)strlen("usage: "));
    else
        fputs("weft COMMAND PATH [FLAGS], or weft --help\n", stream);
}

void wf_print_help(FILE *stream) {
    fputs("Weft is a 2D game engine whose scripts are graphs.\n\n"
          "usage: weft COMMAND PATH [FLAGS]\n\n",
          stream);
    for (const wf_command *command = wf_commands; command->name; command++) {
        fputs("  ", stream);
        print_synopsis(stream, command, 2);
        fprintf(stream, "      %s\n", command->summary);
    }
    fputs("  weft COMMAND --help\n      Explain a command and its flags.\n"
          "  weft --version\n      Print the version.\n"
          "  weft --licenses\n      Print the notices of the libraries and fonts inside Weft.\n\n",
          stream);
    fputs(ABOUT_PATH, stream);
    fputs("Exit status: 0 success; 1 a fault in the game, a script error or a failed\n"
          "scenario; 2 wrong usage.\n",
          stream);
}

void wf_print_command_help(FILE *stream, const wf_command *command) {
    wf_print_usage(stream, command);
    fprintf(stream, "\n%s\n%s%s", command->summary,
            command->first || command->own_path ? "" : ABOUT_PATH, command->doc);
    const char *gap = "\n";
    for (int id = 0; id < WF_FLAG_COUNT; id++) {
        if (!command->takes[id]) continue;
        fprintf(stream, "%s  ", gap);
        int width = print_flag(stream, &wf_flags[id]);
        fprintf(stream, "%*s%s\n", FLAG_WIDTH - width, "", wf_flags[id].doc);
        gap = "";
    }
}
