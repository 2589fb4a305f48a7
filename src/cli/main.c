#include <errno.h>
#include <string.h>

#include "base/archive.h"
#include "cli/command.h"

static int wrong_usage(const wf_command *command, const wf_error *error) {
    fprintf(stderr, "weft: error: %s\n", error->text);
    wf_print_usage(stderr, command);
    return WF_EXIT_USAGE;
}

static const wf_command *find_command(const char *name, wf_error *error) {
    wf_spelling spelling = {.wanted = name};
    for (const wf_command *command = wf_commands; command->name; command++) {
        if (wf_equal(command->name, name)) return command;
        wf_spelling_offer(&spelling, command->name);
    }
    wf_spelling_offer(&spelling, "--help");
    wf_spelling_offer(&spelling, "--version");
    wf_spelling_offer(&spelling, "--licenses");
    wf_fail(error, "unknown %s \"%s\"%s", *name == '-' ? "flag" : "command", name,
            wf_spelling_hint(&spelling));
    return NULL;
}

static bool asks_for_help(char *const *words) {
    for (; *words && !wf_equal(*words, "--"); words++)
        if (wf_is_help_flag(*words)) return true;
    return false;
}

static int run_command(const wf_command *command, char *const *words) {
    wf_arguments arguments;
    wf_error error;
    if (!wf_arguments_parse(command, words, &arguments, &error))
        return wrong_usage(command, &error);
    return command->run(&arguments);
}

// A packed game is `weft run` on itself, or after the word "update", `weft update`.
static int dispatch_packed(const char *self, char *const *words) {
    wf_error unused;
    bool updates = wf_equal(words[0], "update");
    wf_command command = *find_command(updates ? "update" : "run", &unused);
    command.own_path = self;
    if (!asks_for_help(words)) return run_command(&command, words + updates);
    command.summary = updates ? "Bring this game up to date." : "Play this game.";
    if (!updates)
        command.doc = "F11 or Alt-Enter fills the screen. To bring the game up to date, run it\n"
                      "with the words: update --from URL\n"
                      "--licenses prints the notices of the libraries and fonts inside it.\n";
    wf_print_command_help(stdout, &command);
    return WF_EXIT_SUCCESS;
}

static int dispatch(const char *self, char *const *words) {
    if (wf_equal(words[0], "--version")) {
        puts("weft " WF_VERSION);
        return WF_EXIT_SUCCESS;
    }
    if (wf_equal(words[0], "--licenses")) {
        wf_print_licenses(stdout);
        return WF_EXIT_SUCCESS;
    }
    wf_seal seal;
    if (self && wf_seal_read(self, &seal)) return dispatch_packed(self, words);
    if (!words[0]) {
        wf_print_help(stderr);
        return WF_EXIT_USAGE;
    }
    bool help_first = wf_is_help_flag(words[0]) || wf_equal(words[0], "help");
    if (help_first && !words[1]) {
        wf_print_help(stdout);
        return WF_EXIT_SUCCESS;
    }
    wf_error error;
    const wf_command *command = find_command(words[help_first ? 1 : 0], &error);
    if (!command) return wrong_usage(NULL, &error);
    if (help_first || asks_for_help(words)) {
        wf_print_command_help(stdout, command);
        return WF_EXIT_SUCCESS;
    }
    return run_command(command, words + 1);
}

int main(int count, char **words) {
    wf_survive_failed_writes();
    wf_arena arena = {0};
    int status = dispatch(wf_program_path(&arena), count ? words + 1 : words);
    wf_arena_free(&arena);
    errno = 0;
    if (fflush(stdout) == 0 && !ferror(stdout)) return status;
    fprintf(stderr, "weft: error: cannot write to standard output%s%s\n", errno ? ": " : "",
            errno ? strerror(errno) : "");
    return WF_EXIT_FAULT;
}
