#include <string.h>

#include "base/command_line.h"

enum { FLAG_WIDTH = 24, LINE_WIDTH = 100 };

const char wf_about_path[] = "PATH is a game folder or a level file.\n";

static int print_flag(FILE *stream, const wf_flag *flag) {
    return fprintf(stream, "%s%s%s", flag->name, flag->value ? " " : "",
                   flag->value ? flag->value : "");
}

void wf_write_synopsis(const wf_command *command, wf_text *text) {
    if (!command->own_path)
        wf_text_format(text, command->path_is_optional ? "[%s]" : "%s",
                       command->first ? command->first : "PATH");
    if (command->second) wf_text_format(text, " %s", command->second);
    WF_EACH_FLAG (flag, command)
        wf_text_format(text, *flag == command->needs ? " %s%s%s" : " [%s%s%s]", (*flag)->name,
                       (*flag)->value ? " " : "", (*flag)->value ? (*flag)->value : "");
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

void wf_print_synopsis(FILE *stream, const wf_command *command, int margin) {
    wf_text words = {0};
    wf_write_synopsis(command, &words);
    if (!command->own_path)
        print_wrapped(stream, margin + fprintf(stream, "weft %s ", command->name),
                      wf_text_string(&words));
    else
        fprintf(stream, "%s%s\n", command->invocation, wf_text_string(&words));
    wf_text_free(&words);
}

void wf_print_usage(FILE *stream, const wf_command *command) {
    fputs("usage: ", stream);
    wf_print_synopsis(stream, command, (int)strlen("usage: "));
}

void wf_print_command_help(FILE *stream, const wf_command *command) {
    wf_print_usage(stream, command);
    fprintf(stream, "\n%s\n%s%s", command->summary,
            command->first || command->own_path ? "" : wf_about_path, command->doc);
    const char *gap = "\n";
    WF_EACH_FLAG (flag, command) {
        fprintf(stream, "%s  ", gap);
        int width = print_flag(stream, *flag);
        fprintf(stream, "%*s%s\n", FLAG_WIDTH - width, "", (*flag)->doc);
        gap = "";
    }
}
