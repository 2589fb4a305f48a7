#include "tools/ship/pack.h"

#include "cli/commands.h"

extern const wf_player_image wf_carried_player; // scripts/carry_player.cmake writes it.

static int run(const wf_arguments *arguments) {
    return wf_pack(&(wf_pack_options){.path = arguments->path,
                                      .player = &wf_carried_player,
                                      .output = wf_flag_text(arguments, &wf_output_flag),
                                      .key_file = wf_flag_text(arguments, &wf_key_flag),
                                      .force = wf_flag_is_given(arguments, &wf_force_flag)});
}

const wf_command wf_pack_command = {
    .name = "pack",
    .summary = "Check a game, and make it one executable or a zip.",
    .doc = "The executable plays, replays and updates the game. If FILE ends in .zip, it is\n"
           "the game alone, which other commands take as their PATH.\n",
    .flags = {&wf_output_flag, &wf_key_flag, &wf_force_flag},
    .needs = &wf_output_flag,
    .run = run,
};
