// Completion for shells, from the same tables as --help.
#include <string.h>

#include "cli/commands.h"

static bool takes_file(const wf_flag *flag) {
    return wf_equal(flag->value, "FILE") || wf_equal(flag->value, "DIR");
}

static void add_choices(wf_text *text, const wf_flag *flag) {
    for (int i = 0; flag->choices[i]; i++) wf_text_format(text, i ? " %s" : "%s", flag->choices[i]);
}

// For between single quotes. `special` gets a backslash.
static void add_quoted(wf_text *text, const char *words, const char *special) {
    for (const char *at = words; *at; at++) {
        if (strchr(special, *at)) wf_text_add(text, "\\");
        if (*at == '\'')
            wf_text_add(text, "'\\''");
        else
            wf_text_add_bytes(text, at, 1);
    }
}

static void add_bash_command(wf_text *text, const wf_command *command) {
    WF_EACH_FLAG (flag, command) {
        if (!(*flag)->choices) continue;
        wf_text_format(text, "    '%s %s '*) words='", command->name, (*flag)->name);
        add_choices(text, *flag);
        wf_text_add(text, "' ;;\n");
    }
    wf_text_format(text, "    '%s '*' -'*) words='--help", command->name);
    WF_EACH_FLAG (flag, command) wf_text_format(text, " %s", (*flag)->name);
    wf_text_add(text, "' ;;\n");
}

void wf_write_bash_completion(wf_text *text) {
    wf_text_add(text, "_weft() {\n  local words=\n  case \"${COMP_WORDS[1]} $3 $2\" in\n");
    for (const wf_command *const *command = wf_commands; *command; command++)
        add_bash_command(text, *command);
    wf_text_add(text, "  esac\n  ((COMP_CWORD == 1)) && words='--help --version --licenses");
    for (const wf_command *const *command = wf_commands; *command; command++)
        wf_text_format(text, " %s", (*command)->name);
    wf_text_add(text, "'\n  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}\n"
                      "complete -o default -F _weft weft\n");
}

static void add_zsh_flag(wf_text *text, const wf_flag *flag) {
    wf_text_format(text, " \\\n    '%s[", flag->name);
    add_quoted(text, flag->doc, "[]");
    wf_text_add(text, "]");
    if (flag->value) wf_text_format(text, ":%s:%s", flag->value, takes_file(flag) ? "_files" : "");
    if (flag->choices) {
        wf_text_add(text, "(");
        add_choices(text, flag);
        wf_text_add(text, ")");
    }
    wf_text_add(text, "'");
}

void wf_write_zsh_completion(wf_text *text) {
    wf_text_add(text, "#compdef weft\nlocal -a commands=(\n");
    for (const wf_command *const *command = wf_commands; *command; command++) {
        wf_text_format(text, "  '%s:", (*command)->name);
        add_quoted(text, (*command)->summary, "");
        wf_text_add(text, "'\n");
    }
    wf_text_add(text, ")\nif ((CURRENT == 2)); then\n  _describe command commands\n  return\nfi\n"
                      "shift words\n((CURRENT--))\ncase $words[1] in\n");
    for (const wf_command *const *command = wf_commands; *command; command++) {
        wf_text_format(text, "  %s) _arguments '*:path:_files'", (*command)->name);
        WF_EACH_FLAG (flag, *command) add_zsh_flag(text, *flag);
        wf_text_add(text, " ;;\n");
    }
    wf_text_add(text, "esac\n");
}

static void add_fish_flag(wf_text *text, const wf_command *command, const wf_flag *flag) {
    size_t dashes = strspn(flag->name, "-");
    wf_text_format(text, "complete -c weft -n '__fish_seen_subcommand_from %s' -%c %s",
                   command->name, dashes == 1 ? 's' : 'l', flag->name + dashes);
    if (flag->value) wf_text_add(text, takes_file(flag) ? " -r" : " -x");
    if (flag->choices) {
        wf_text_add(text, " -a '");
        add_choices(text, flag);
        wf_text_add(text, "'");
    }
    wf_text_add(text, " -d '");
    add_quoted(text, flag->doc, "\\");
    wf_text_add(text, "'\n");
}

void wf_write_fish_completion(wf_text *text) {
    for (const wf_command *const *command = wf_commands; *command; command++) {
        wf_text_format(text, "complete -c weft -n __fish_use_subcommand -f -a %s -d '",
                       (*command)->name);
        add_quoted(text, (*command)->summary, "\\");
        wf_text_add(text, "'\n");
        WF_EACH_FLAG (flag, *command) add_fish_flag(text, *command, *flag);
    }
}
