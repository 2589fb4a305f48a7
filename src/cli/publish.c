#include "tools/ship/publish.h"

#include "cli/command.h"

int wf_command_publish(const wf_arguments *arguments) {
    const wf_flag_value *mirrors = &arguments->flags[WF_FLAG_MIRROR];
    return wf_publish(&(wf_publish_options){.path = arguments->path,
                                            .folder = arguments->second,
                                            .key_file = arguments->flags[WF_FLAG_KEY].text,
                                            .mirrors = mirrors->texts,
                                            .mirror_count = mirrors->count});
}
