#include "cli/command.h"

static const char *const formats[] = {"nodes", "components", "types", "manual",
                                      "bash",  "zsh",        "fish",  NULL};
static const char *const games[] = {"starter", "door",    "shmup", "starmaze",
                                    "recipes", "gallery", NULL};

const wf_flag wf_flags[WF_FLAG_COUNT] = {
    [WF_FLAG_LEVEL] = {"--level", "FILE", .doc = "Start at this level of the game."},
    [WF_FLAG_HEADLESS] = {"--headless", NULL, .doc = "Run with no window, as fast as possible."},
    [WF_FLAG_TICKS] = {"--ticks", "N", .is_number = true,
                       .doc = "Run ticks 0 to N-1. There are 60 to a second."},
    [WF_FLAG_SEED] = {"--seed", "N", .is_number = true,
                      .doc = "Seed the random numbers. Headless, the default is 0."},
    [WF_FLAG_SCREENSHOT] = {"--screenshot", "FILE", .doc = "Save the last frame as a PNG."},
    [WF_FLAG_DEBUG] = {"--debug", NULL, .doc = "Start with the debug overlay on, as F3 does."},
    [WF_FLAG_WATCH] = {"--watch", NULL,
                       .doc = "Reload scripts, nodes and images as they are saved."},
    [WF_FLAG_RECORD] = {"--record", "FILE",
                        .doc = "Write a recording of the game as it is played."},
    [WF_FLAG_REPLAY] = {"--replay", "FILE",
                        .doc = "Take the level, seed and input from a recording."},
    [WF_FLAG_FILTER] = {"--filter", "TEXT", .doc = "Run the scenarios whose names contain this."},
    [WF_FLAG_LIST] = {"--list", NULL, .doc = "Print the scenarios, and run none."},
    [WF_FLAG_SEEDS] = {"--seeds", "N", .is_count = true,
                       .doc = "Run each scenario with N seeds, from its own up."},
    [WF_FLAG_JOBS] = {"--jobs", "N", .is_count = true, .doc = "Run this many scenarios at once."},
    [WF_FLAG_TEST_TIMEOUT] = {"--timeout", "SECONDS", .is_count = true,
                              .doc = "Fail a scenario that takes longer. The default is 300."},
    [WF_FLAG_UPDATE_SCREENSHOTS] = {"--update-screenshots", NULL,
                                    .doc =
                                        "Write the reference pictures that are missing or differ."},
    [WF_FLAG_JUNIT] = {"--junit", "FILE", .doc = "Write the results as JUnit XML."},
    [WF_FLAG_JSON] = {"--json", "FILE", .doc = "Write the results and the coverage as JSON."},
    [WF_FLAG_PROFILE] = {"--profile", NULL, .doc = "Print time and counts by script and node."},
    [WF_FLAG_TRACE] = {"--trace", "FILE", .doc = "Write a timeline in Chrome's trace format."},
    [WF_FLAG_COVERAGE] = {"--coverage", NULL,
                          .doc = "List the nodes and fibers that no scenario reached."},
    [WF_FLAG_LCOV] = {"--lcov", "FILE", .doc = "Write the coverage in lcov's format."},
    [WF_FLAG_HTML] = {"--html", "FILE", .doc = "Write a page of the graphs, colored by coverage."},
    [WF_FLAG_MIN_COVERAGE] = {"--min-coverage", "PERCENT", .is_percent = true,
                              .doc = "Fail if fewer of the nodes or fibers were reached."},
    [WF_FLAG_ENTITY] = {"--entity", "NAME", .doc = "Draw the scripts of this entity or template."},
    [WF_FLAG_SCRIPT] = {"--script", "NAME", .doc = "Draw the scripts of this name."},
    [WF_FLAG_FORMAT] = {"--format", "KIND",
                        .doc = "nodes (the default), components, types, manual, bash, zsh or fish.",
                        .choices = formats},
    [WF_FLAG_CHECK] = {"--check", NULL,
                       .doc = "Change nothing, and exit 1 if a file would change."},
    [WF_FLAG_FROM_GAME] = {"--from", "GAME",
                           .doc =
                               "starter (the default), door, shmup, starmaze, recipes or gallery.",
                           .choices = games},
    [WF_FLAG_INTO] = {"-o", "DIR", .doc = "Write into this folder, not the game's .weft."},
    [WF_FLAG_MIRROR] = {"--mirror", "URL", .repeats = true,
                        .doc = "Another host of the same files. It may be repeated."},
    [WF_FLAG_FROM_SITE] = {"--from", "URL", .repeats = true,
                           .doc = "Where the game is published. Repeat it for other hosts."},
    [WF_FLAG_TIMEOUT] = {"--timeout", "SECONDS", .is_number = true,
                         .doc = "Give up on a host that stalls this long. The default is 30."},
    [WF_FLAG_KEY] = {"--key", "FILE", .doc = "Use this secret key, not the one kept for the game."},
    [WF_FLAG_OUTPUT] = {"-o", "FILE", .doc = "Write the result to this file."},
    [WF_FLAG_FORCE] = {"--force", NULL, .doc = "Let an output replace a file of another kind."},
};

const wf_command wf_commands[] = {
    {
        .name = "new",
        .first = "DIR",
        .summary = "Start a game in a new or empty folder.",
        .doc = "It can be played and tested as it is, and is set up for a text editor.\n",
        .takes = {[WF_FLAG_FROM_GAME] = true},
        .run = wf_command_new,
    },
    {
        .name = "run",
        .summary = "Play a game or a level.",
        .doc = "Each `log` prints \"[tick] message\". Headless and without --ticks, the run\n"
               "ends when the game quits or nothing more can happen. In a window, F11 or\n"
               "Alt+Enter fills the screen.\n",
        .takes =
            {
                [WF_FLAG_LEVEL] = true,
                [WF_FLAG_HEADLESS] = true,
                [WF_FLAG_TICKS] = true,
                [WF_FLAG_SEED] = true,
                [WF_FLAG_SCREENSHOT] = true,
                [WF_FLAG_DEBUG] = true,
                [WF_FLAG_WATCH] = true,
                [WF_FLAG_PROFILE] = true,
                [WF_FLAG_TRACE] = true,
                [WF_FLAG_RECORD] = true,
                [WF_FLAG_REPLAY] = true,
                [WF_FLAG_FORCE] = true,
            },
        .run = wf_command_run,
    },
    {
        .name = "test",
        .summary = "Run a game's scenarios.",
        .doc = "Scenarios are in the game's tests/*.lua. PATH may also be one of those files.\n"
               "The last line is \"N passed, N failed\".\n",
        .takes =
            {
                [WF_FLAG_SEED] = true,
                [WF_FLAG_FILTER] = true,
                [WF_FLAG_LIST] = true,
                [WF_FLAG_SEEDS] = true,
                [WF_FLAG_JOBS] = true,
                [WF_FLAG_TEST_TIMEOUT] = true,
                [WF_FLAG_UPDATE_SCREENSHOTS] = true,
                [WF_FLAG_JUNIT] = true,
                [WF_FLAG_JSON] = true,
                [WF_FLAG_PROFILE] = true,
                [WF_FLAG_TRACE] = true,
                [WF_FLAG_COVERAGE] = true,
                [WF_FLAG_LCOV] = true,
                [WF_FLAG_HTML] = true,
                [WF_FLAG_MIN_COVERAGE] = true,
                [WF_FLAG_FORCE] = true,
            },
        .run = wf_command_test,
    },
    {
        .name = "scenario",
        .summary = "Turn a recording into a scenario.",
        .doc = "The scenario gives the recorded input, and checks what is logged on the way and\n"
               "how things stand at the end. Put it in the game's tests/ folder.\n",
        .takes = {[WF_FLAG_REPLAY] = true, [WF_FLAG_OUTPUT] = true, [WF_FLAG_FORCE] = true},
        .needs = {[WF_FLAG_REPLAY] = true},
        .run = wf_command_scenario,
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
    {
        .name = "render",
        .summary = "Draw a whole level or a Tiled map as a PNG picture.",
        .doc = "PATH may also be a Tiled map, in a game or not. The picture is at 1:1, with no\n"
               "camera or widgets, and transparent where nothing is drawn.\n",
        .takes = {[WF_FLAG_OUTPUT] = true, [WF_FLAG_FORCE] = true},
        .needs = {[WF_FLAG_OUTPUT] = true},
        .run = wf_command_render,
    },
    {
        .name = "edit",
        .summary = "Open the editor.",
        .doc = "PATH may also be a template or a graph file, or an empty folder. With --ticks or\n"
               "--screenshot it ends after that many frames, and needs no display.\n",
        .takes = {[WF_FLAG_TICKS] = true, [WF_FLAG_SCREENSHOT] = true, [WF_FLAG_FORCE] = true},
        .run = wf_command_edit,
    },
    {
        .name = "fmt",
        .summary = "Rewrite the JSON files as canonical text.",
        .doc =
            "Of a folder, it takes game.json and every level, template and graph. It prints the\n"
            "name of each file that changes, and leaves a broken one as it is.\n",
        .takes = {[WF_FLAG_CHECK] = true},
        .run = wf_command_fmt,
    },
    {
        .name = "graph",
        .summary = "Draw the scripts as an SVG picture.",
        .doc = "PATH may also be a template or a graph file. Nodes with no \"at\" are laid out\n"
               "automatically. A script with faults is still drawn.\n",
        .takes = {[WF_FLAG_ENTITY] = true,
                  [WF_FLAG_SCRIPT] = true,
                  [WF_FLAG_OUTPUT] = true,
                  [WF_FLAG_FORCE] = true},
        .run = wf_command_graph,
    },
    {
        .name = "reference",
        .summary = "Print the reference of nodes or components.",
        .doc = "With a PATH, it also covers what that game declares. Nodes and components come as\n"
               "Markdown; types are the components' definitions for the Lua language server.\n"
               "The other kinds are weft's own manual page, and its completion for a shell.\n",
        .takes = {[WF_FLAG_FORMAT] = true, [WF_FLAG_OUTPUT] = true, [WF_FLAG_FORCE] = true},
        .path_is_optional = true,
        .run = wf_command_reference,
    },
    {
        .name = "schema",
        .summary = "Write the JSON Schemas and Lua definitions of a game.",
        .doc = "They give a text editor completion, the game's own nodes and components included.\n"
               "With no PATH, it takes the current folder, or with -o no game at all.\n",
        .takes = {[WF_FLAG_INTO] = true, [WF_FLAG_FORCE] = true},
        .path_is_optional = true,
        .run = wf_command_schema,
    },
    {
        .name = "pack",
        .summary = "Check a game, and make it one executable or a zip.",
        .doc =
            "The executable takes the flags of `weft run`. If FILE ends in .zip, it is the game\n"
            "alone, which other commands take as their PATH.\n",
        .takes = {[WF_FLAG_OUTPUT] = true, [WF_FLAG_KEY] = true, [WF_FLAG_FORCE] = true},
        .needs = {[WF_FLAG_OUTPUT] = true},
        .run = wf_command_pack,
    },
    {
        .name = "publish",
        .second = "DIR",
        .summary = "Check a game, and write it as files for a static web host.",
        .doc = "`weft update` fetches from there. DIR may hold an earlier version. Upload\n"
               "manifest.json last. It is signed with a key that is kept outside the game.\n",
        .takes = {[WF_FLAG_MIRROR] = true, [WF_FLAG_KEY] = true},
        .run = wf_command_publish,
    },
    {
        .name = "update",
        .first = "GAME",
        .summary = "Bring a game's folder or a packed game up to date.",
        .doc =
            "URL is an http or https address or a folder, as `weft publish` wrote it. Only what\n"
            "differs is fetched, and until all of it is verified the old game stays as it is.\n"
            "A file of your own, or one that you edited, is never replaced.\n",
        .takes = {[WF_FLAG_FROM_SITE] = true, [WF_FLAG_TIMEOUT] = true},
        .needs = {[WF_FLAG_FROM_SITE] = true},
        .run = wf_command_update,
    },
    {0},
};
