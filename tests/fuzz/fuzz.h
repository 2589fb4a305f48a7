// Fuzz targets, and what they share. docs/development.md says how to run them.
#pragma once

#include <cJSON.h>

#include "base/random.h"
#include "engine/engine.h"

typedef struct fuzzer fuzzer;
typedef WF_ARRAY(cJSON *) json_items;

typedef struct fuzz_target {
    const char *name;
    const char *words; // Its dictionary, between spaces.
    // Aborts on a finding. Gives whether Weft accepted the input.
    bool (*run)(fuzzer *f, const wf_text *input);
    // Changes an input by its structure, or gives false. May be NULL.
    bool (*mutate)(fuzzer *f, wf_text *input);
    void (*find_seeds)(fuzzer *f); // Beyond those in seeds/ and findings/. May be NULL.
} fuzz_target;

extern const fuzz_target level_target, expression_target, tiled_target, font_target, logo_target,
    replay_target, table_target, save_target, translation_target, markup_target, sheet_target,
    model_target;

struct fuzzer {
    const fuzz_target *target;
    const char *root; // A temporary copy of game/, which no input can leave.
    wf_arena arena;
    wf_arena scratch; // Lasts for one run or mutation.
    wf_random random;
    WF_ARRAY(wf_text) seeds;
    json_items documents; // The seeds that are JSON, parsed.
    wf_engine *engine;
    int engine_uses;
    wf_tracing trace; // For the next engine.
    wf_report report;
    wf_text log;    // What the level that was last played logged.
    wf_map unsaved; // The engine's.
};

// fuzzer.c

void fuzz_open(fuzzer *f, const char *target); // From the top of the repository.
void fuzz_close(fuzzer *f);
bool fuzz_run(fuzzer *f, const wf_text *input);
void fuzz_add_seed(fuzzer *f, const char *bytes, size_t length);
void fuzz_write(fuzzer *f, const char *path, const wf_text *contents); // Into the game.
_Noreturn void fuzz_fail(const char *broken_rule, const char *details);
// Starting an engine costs more than most inputs do, so one serves several, with an empty report.
wf_engine *fuzz_engine(fuzzer *f);
void fuzz_drop_engine(fuzzer *f);
void fuzz_draw(wf_canvas *canvas); // Into pixels, and frees it.

// mutate.c

int fuzz_below(fuzzer *f, int limit);
static inline bool fuzz_one_in(fuzzer *f, int chances) { return fuzz_below(f, chances) == 0; }
#define FUZZ_ANY(f, array) ((array).items[fuzz_below(f, (array).count)])
const char *fuzz_word(fuzzer *f, const char *words); // One of those between spaces.
const char *fuzz_number(fuzzer *f);                  // Often one at the edge of some range.
void fuzz_splice(wf_text *text, size_t at, size_t removed, const char *bytes, size_t length);
void fuzz_mutate_text(fuzzer *f, wf_text *input);
void fuzz_mutate(fuzzer *f, wf_text *input);

// A rule's alternatives stand between "¦", the first of them ending the recursion. In them, "$x" is
// the rule of that letter, and "$#" a number. A grammar ends with {0}.
typedef struct fuzz_rule {
    char letter;
    const char *alternatives;
} fuzz_rule;

const char *fuzz_derive(fuzzer *f, const fuzz_rule *grammar, char letter, int depth);

// mutate_json.c

// An item of these types, at any depth, that has this key or is in an array that has. Or NULL.
cJSON *fuzz_json_find(fuzzer *f, cJSON *root, const char *key, int type);
void fuzz_json_set(cJSON *object, const char *key, cJSON *value);
void fuzz_json_change(fuzzer *f, cJSON *root);
// Parses, applies `change` and prints. False if the input is not a JSON object.
bool fuzz_mutate_json(fuzzer *f, wf_text *input, void (*change)(fuzzer *f, cJSON *root));

// play.c

void fuzz_listen(fuzzer *f, wf_engine *engine); // Empties `log`, which then gets what is logged.
bool fuzz_play_on(wf_engine *engine);           // A few ticks, and a picture. False if it ended.
// Checks a level, and plays it for a few ticks if it has no faults. `text` is the input.
bool fuzz_play(fuzzer *f, const char *level, const char *text);

// expression.c

const char *fuzz_expression(fuzzer *f, wf_type_kind type); // Of the variables in game/game.json.
const char *fuzz_path(fuzzer *f, wf_type_kind type);       // To a list, a map, or else anything.

// level_seeds.c and level_changes.c

void fuzz_find_levels(fuzzer *f);
void fuzz_change_level(fuzzer *f, cJSON *level);
