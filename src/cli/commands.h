// The commands of weft. Each is declared in a file of its own, with the flags that only it takes.
// Parsing, help, the manual page and completion derive from that.
#pragma once

#include "engine/project.h"
#include "player/commands.h"
#include "player/outputs.h"

extern const wf_command wf_new_command, wf_run_command, wf_test_command, wf_scenario_command,
    wf_explore_command, wf_strings_command, wf_check_command, wf_compile_command, wf_render_command,
    wf_edit_command, wf_fmt_command, wf_graph_command, wf_reference_command, wf_schema_command,
    wf_pack_command, wf_publish_command;
extern const wf_command *const wf_commands[]; // In the order of --help. Ends with NULL.

extern const wf_flag wf_output_flag, wf_key_flag;
extern const wf_output_kind wf_trace_output;
wf_flag_parser wf_flag_parse_choice; // Its number is the index of its value among the choices.

void wf_write_manual(wf_text *text); // A manual page, in roff.
void wf_write_bash_completion(wf_text *text);
void wf_write_zsh_completion(wf_text *text);
void wf_write_fish_completion(wf_text *text);
