#include "cli/commands.h"

#include "model/schema.h"

const wf_command *const wf_commands[] = {
    &wf_new_command,      &wf_run_command,     &wf_test_command,
    &wf_scenario_command, &wf_explore_command, &wf_check_command,
    &wf_compile_command,  &wf_render_command,  &wf_edit_command,
    &wf_fmt_command,      &wf_graph_command,   &wf_reference_command,
    &wf_schema_command,   &wf_strings_command, &wf_pack_command,
    &wf_publish_command,  &wf_update_command,  NULL};

const wf_flag wf_output_flag = {"-o", "FILE", .doc = "Write the result to this file."};
const wf_flag wf_key_flag = {"--key", "FILE",
                             .doc = "Use this secret key, not the one kept for the game."};

const wf_output_kind wf_trace_output = {"a trace that Weft wrote",
                                        "{\"displayTimeUnit\":", .follows = "\"version\":\"weft "};

bool wf_flag_parse_choice(const wf_flag *flag, const char *text, uint64_t *number,
                          wf_error *error) {
    *number = (uint64_t)wf_choice_index(flag->choices, text);
    return wf_field_accepts(&(wf_field){.name = flag->name, .choices = flag->choices},
                            WF_STRING_VALUE(text), error);
}
