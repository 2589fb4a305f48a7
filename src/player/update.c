#include "tools/update/update.h"

#include "player/commands.h"

static const wf_flag from_site_flag = {
    "--from", "URL", .doc = "Where the game is published. Repeat it for other hosts.",
    .repeats = true};
static const wf_flag timeout_flag = {
    "--timeout", "SECONDS", .doc = "Give up on a host that stalls this long. The default is 30.",
    .parse = wf_flag_parse_number};

static int run(const wf_arguments *arguments) {
    const wf_flag_value *from = wf_flag_value_of(arguments, &from_site_flag);
    return wf_update_game(
        &(wf_update_options){.path = arguments->path,
                             .hosts = from->texts,
                             .host_count = from->count,
                             .stall_seconds = wf_flag_optional_number(arguments, &timeout_flag)});
}

const wf_command wf_update_command = {
    .name = "update",
    .first = "GAME",
    .summary = "Bring a game's folder or a packed game up to date.",
    .doc = "URL is an http or https address or a folder, as `weft publish` wrote it. Only what\n"
           "differs is fetched, and until all of it is verified the old game stays as it is.\n"
           "A file of your own, or one that you edited, is never replaced.\n",
    .flags = {&from_site_flag, &timeout_flag},
    .needs = &from_site_flag,
    .run = run,
};
