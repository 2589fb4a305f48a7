#include "tools/ship/publish.h"

#include "cli/commands.h"

static const wf_flag mirror_flag = {"--mirror", "URL",
                                    .doc = "Another host of the same files. It may be repeated.",
                                    .repeats = true};

static int run(const wf_arguments *arguments) {
    const wf_flag_value *mirrors = wf_flag_value_of(arguments, &mirror_flag);
    return wf_publish(&(wf_publish_options){.path = arguments->path,
                                            .folder = arguments->second,
                                            .key_file = wf_flag_text(arguments, &wf_key_flag),
                                            .mirrors = mirrors->texts,
                                            .mirror_count = mirrors->count});
}

const wf_command wf_publish_command = {
    .name = "publish",
    .second = "DIR",
    .summary = "Check a game, and write it as files for a static web host.",
    .doc = "`weft update` fetches from there. DIR may hold an earlier version. Upload\n"
           "manifest.json last. It is signed with a key that is kept outside the game.\n",
    .flags = {&mirror_flag, &wf_key_flag},
    .run = run,
};
