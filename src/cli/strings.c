#include "cli/commands.h"
#include "engine/messages.h"

static const wf_output_kind template_output = {"a template that Weft wrote",
                                               "msgid \"\"\nmsgstr \"\"\n\"MIME-Version: 1.0",
                                               .follows = "\"X-Generator: Weft\\n\""};

static int run(const wf_arguments *arguments) {
    const wf_output_file outputs[] = {{&wf_output_flag, &template_output}};
    if (!wf_outputs_are_allowed(arguments, outputs, WF_COUNT(outputs))) return WF_EXIT_FAULT;
    wf_project project;
    if (!wf_project_open(&project, arguments->path)) return wf_project_close(&project);
    wf_engine *engine = wf_project_engine(&project, (wf_engine_desc){0});
    wf_strings levels = wf_project_chosen_levels(&project, wf_engine_game(engine));
    wf_text template = {0};
    wf_engine_write_messages(engine, &levels, &template);
    if (!project.report.errors)
        wf_project_output(&project, wf_flag_text(arguments, &wf_output_flag), &template);
    wf_text_free(&template);
    wf_engine_free(engine);
    return wf_project_close(&project);
}

const wf_command wf_strings_command = {
    .name = "strings",
    .summary = "Print the game's texts, as a template for translators.",
    .doc = "It is a .pot file of gettext. A translation of it goes in locale/LANGUAGE.po.\n",
    .flags = {&wf_output_flag, &wf_force_flag},
    .run = run,
};
