// The manual page, from the same tables as --help.
#include "cli/commands.h"

static void add_escaped(wf_text *text, const char *words) {
    for (const char *at = words; *at; at++) {
        bool starts_line = at == words || at[-1] == '\n';
        if (starts_line && (*at == '.' || *at == '\'')) wf_text_add(text, "\\&");
        if (*at == '-' || *at == '\\')
            wf_text_add(text, *at == '-' ? "\\-" : "\\e");
        else
            wf_text_add_bytes(text, at, 1);
    }
}

// A bold name, what follows it, and its help.
static void add_entry(wf_text *text, const char *name, const char *more, const char *doc) {
    wf_text_add(text, ".TP\n\\fB");
    add_escaped(text, name);
    wf_text_add(text, more ? "\\fR " : "\\fR");
    add_escaped(text, more ? more : "");
    wf_text_add(text, "\n");
    add_escaped(text, doc);
    wf_text_add(text, "\n");
}

static void add_command(wf_text *text, const wf_command *command) {
    wf_text synopsis = {0};
    wf_write_synopsis(command, &synopsis);
    add_entry(text, command->name, wf_text_string(&synopsis), command->summary);
    wf_text_free(&synopsis);
    add_escaped(text, command->doc);
    wf_text_add(text, ".RS\n");
    WF_EACH_FLAG (flag, command) add_entry(text, (*flag)->name, (*flag)->value, (*flag)->doc);
    wf_text_add(text, ".RE\n");
}

void wf_write_manual(wf_text *text) {
    wf_text_add(text, ".TH WEFT 1 \"\" \"weft " WF_VERSION "\"\n.ad l\n.nh\n"
                      ".SH NAME\nweft \\- a 2D game engine whose scripts are graphs\n"
                      ".SH SYNOPSIS\n\\fBweft\\fR COMMAND PATH [FLAGS]\n.br\n"
                      "\\fBweft\\fR [COMMAND] \\fB\\-\\-help\\fR\n.br\n"
                      "\\fBweft \\-\\-version\\fR\n.br\n"
                      "\\fBweft \\-\\-licenses\\fR\n"
                      ".SH DESCRIPTION\nPATH is a game folder or a level file.\n"
                      "Results go to standard output, and diagnostics to standard error.\n"
                      ".SH COMMANDS\n");
    for (const wf_command *const *command = wf_commands; *command; command++)
        add_command(text, *command);
    wf_text_add(text, ".SH EXIT STATUS\n");
    add_entry(text, "0", NULL, "Success.");
    add_entry(text, "1", NULL, "A fault in the game, a script error or a failed scenario.");
    add_entry(text, "2", NULL, "Wrong usage.");
    wf_text_add(text, ".SH SEE ALSO\nThe manual in share/doc/weft, which begins at README.md.\n");
}
