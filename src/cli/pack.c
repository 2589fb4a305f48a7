#include "tools/ship/pack.h"

#include "cli/command.h"

int wf_command_pack(const wf_arguments *arguments) {
    const wf_flag_value *flags = arguments->flags;
    return wf_pack(&(wf_pack_options){.path = arguments->path,
                                      .output = flags[WF_FLAG_OUTPUT].text,
                                      .key_file = flags[WF_FLAG_KEY].text,
                                      .force = flags[WF_FLAG_FORCE].text != NULL});
}
