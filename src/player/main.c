// A packed game is this program with a zip of the game at its end.
#include <string.h>

#include "base/archive.h"
#include "player/commands.h"

extern const wf_embedded_file
    wf_player_notice_files[]; // The one that scripts/notices.cmake writes.

static int play(const wf_arguments *arguments) { return wf_play_as_flagged(arguments, NULL, NULL); }

static const wf_command play_command = {
    .name = "run",
    .summary = "Play this game.",
    .doc = "F11 or Alt-Enter fills the screen. To bring the game up to date, run it\n"
           "with the words: update --from URL\n"
           "--licenses prints the notices of the libraries inside it.\n",
    .flags = {WF_PLAY_FLAGS, &wf_force_flag},
    .run = play,
};

// The first of the words that only `weft run` takes, or NULL.
static const wf_flag *flag_for_weft(char *const *words) {
    static const wf_flag *const flags[] = {&wf_watch_flag, &wf_profile_flag, &wf_trace_flag};
    for (; *words; words++)
        for (int i = 0; i < WF_COUNT(flags); i++)
            if (wf_starts_with(*words, flags[i]->name) &&
                strcspn(*words, "=") == strlen(flags[i]->name))
                return flags[i];
    return NULL;
}

static int run_own_game(wf_arena *arena, char *const *words) {
    const char *self = wf_program_path(arena);
    wf_seal seal;
    if (!self || !wf_seal_read(self, &seal)) {
        fputs(
            "weft: error: there is no game at the end of this file, as after `strip` or a download "
            "that was cut short; get a new copy\n",
            stderr);
        return WF_EXIT_FAULT;
    }
    const char *name = strrchr(self, '/') + 1;
    bool updates = wf_equal(words[0], "update");
    const wf_flag *refused = updates ? NULL : flag_for_weft(words);
    if (refused) {
        fprintf(stderr, "weft: error: a packed game does not take %s; give that to `weft run %s`\n",
                refused->name, self);
        return WF_EXIT_USAGE;
    }
    wf_command command = updates ? wf_update_command : play_command;
    command.own_path = self;
    command.invocation = updates ? wf_arena_format(arena, "%s update", name) : name;
    if (updates) command.summary = "Bring this game up to date.";
    return wf_command_run(&command, words + updates);
}

static int dispatch(char *const *words) {
    wf_arena arena = {0};
    int status = run_own_game(&arena, words);
    wf_arena_free(&arena);
    return status;
}

int main(int count, char **words) {
    (void)count;
    return wf_command_line_main(words, wf_player_notice_files, dispatch);
}
