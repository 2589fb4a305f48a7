#include "cli/command.h"

const wf_flag wf_flags[WF_FLAG_COUNT] = {
    [WF_FLAG_LEVEL] = {"--level", "FILE", false, "Start at this level of the game."},
    [WF_FLAG_HEADLESS] = {"--headless", NULL, false, "Run with no window, as fast as possible."},
    [WF_FLAG_TICKS] = {"--ticks", "N", true, "Run ticks 0 to N-1. There are 60 to a second."},
    [WF_FLAG_SEED] = {"--seed", "N", true, "Seed the random numbers. Headless, the default is 0."},
    [WF_FLAG_FILTER] = {"--filter", "TEXT", false, "Run the scenarios whose names contain this."},
};

const wf_command wf_commands[] = {
    {
        .name = "run",
        .summary = "Play a game or a level.",
        .doc = "Each `log` prints \"[tick] message\". Headless and without --ticks, the run\n"
               "ends when the game quits or nothing more can happen.\n",
        .takes =
            {
                [WF_FLAG_LEVEL] = true,
                [WF_FLAG_HEADLESS] = true,
                [WF_FLAG_TICKS] = true,
                [WF_FLAG_SEED] = true,
            },
        .run = wf_command_run,
    },
    {
        .name = "test",
        .summary = "Run a game's scenarios.",
        .doc = "Scenarios are in the game's tests/*.lua. PATH may also be one of those files.\n"
               "The last line is \"N passed, N failed\".\n",
        .takes = {[WF_FLAG_FILTER] = true},
        .run = wf_command_test,
    },
    {
        .name = "check",
        .summary = "Report every fault that can be found without running.",
        .doc = "Of a folder, it checks every level, template, graph, node and test.\n"
               "It prints nothing when all is well.\n",
        .run = wf_command_check,
    },
    {
        .name = "compile",
        .summary = "Print the Lua that the scripts become.",
        .doc = "Of a folder, it compiles every level.\n",
        .run = wf_command_compile,
    },
    {0},
};
