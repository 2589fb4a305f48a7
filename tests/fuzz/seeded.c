// The targets without libFuzzer: every seed and finding, then mutations that are the same each
// time.
#include "fuzz.h"

// So that the input is there to read after a crash, which leaves the folder.
static bool run_kept(fuzzer *f, const wf_text *input) {
    fuzz_write(f, "last-input", input);
    return fuzz_run(f, input);
}

// Each mutation builds on the last one that was accepted, for a while.
static int run_mutations(fuzzer *f, long count) {
    enum { GENERATIONS = 10 };
    int accepted = 0;
    wf_text parent = {0};
    for (long i = 0; i < count; i++) {
        const wf_text *from = i % GENERATIONS ? &parent : &FUZZ_ANY(f, f->seeds);
        fuzz_splice(&parent, 0, parent.length, wf_text_string(from), from->length);
        wf_text child = {0};
        wf_text_add_bytes(&child, wf_text_string(&parent), parent.length);
        fuzz_mutate(f, &child);
        if (run_kept(f, &child)) {
            accepted++;
            fuzz_splice(&parent, 0, parent.length, wf_text_string(&child), child.length);
        }
        wf_text_free(&child);
    }
    wf_text_free(&parent);
    return accepted;
}

int main(int count, char **arguments) {
    if (count < 3 || count > 4) {
        fputs("usage: fuzz_seeded TARGET MUTATIONS [SEED]\n", stderr);
        return 2;
    }
    fuzzer f;
    fuzz_open(&f, arguments[1]);
    fprintf(stderr, "fuzz: after a failure, the input is in %s/last-input\n", f.root);
    f.random.state = count > 3 ? strtoull(arguments[3], NULL, 10) : 0;
    int accepted = 0;
    WF_EACH (seed, &f.seeds) accepted += run_kept(&f, seed);
    printf("accepted %d of %d seeds\n", accepted, f.seeds.count);
    long mutations = strtol(arguments[2], NULL, 10);
    printf("accepted %d of %ld mutations\n", run_mutations(&f, mutations), mutations);
    fuzz_close(&f);
    return 0;
}
