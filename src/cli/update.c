#include "tools/update/update.h"

#include "cli/command.h"

int wf_command_update(const wf_arguments *arguments) {
    const wf_flag_value *from = &arguments->flags[WF_FLAG_FROM_SITE],
                        *timeout = &arguments->flags[WF_FLAG_TIMEOUT];
    return wf_update_game(
        &(wf_update_options){.path = arguments->path,
                             .hosts = from->texts,
                             .host_count = from->count,
                             .stall_seconds = timeout->text ? &timeout->number : NULL});
}
