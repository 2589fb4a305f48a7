// The targets under libFuzzer: fuzz_guided --TARGET CORPUS_OR_FILE [libFuzzer's flags]
#include <string.h>
#include <sys/stat.h>

#include "base/files.h"
#include "fuzz.h"

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const char *bytes, size_t length);
size_t LLVMFuzzerCustomMutator(char *bytes, size_t length, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(char *bytes, size_t length, size_t room);

static fuzzer the_fuzzer; // libFuzzer's callbacks take no pointer of ours.

static void close_fuzzer(void) { fuzz_close(&the_fuzzer); }

static void sow(fuzzer *f, const char *corpus) {
    for (int i = 0; i < f->seeds.count; i++) {
        const char *path = wf_arena_format(&f->scratch, "%s/seed-%d", corpus, i);
        wf_error error;
        if (!wf_file_replace(path, f->seeds.items[i].bytes, f->seeds.items[i].length, &error))
            fuzz_fail("cannot start", error.text);
    }
}

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    if (*count < 3) fuzz_fail("usage:", "fuzz_guided --TARGET CORPUS_OR_FILE [FLAGS]");
    const char *target = (*arguments)[1], *corpus = (*arguments)[2];
    fuzz_open(&the_fuzzer, target + strspn(target, "-"));
    atexit(close_fuzzer);
    struct stat status;
    if (stat(corpus, &status) == 0 && S_ISDIR(status.st_mode)) sow(&the_fuzzer, corpus);
    return 0;
}

int LLVMFuzzerTestOneInput(const char *bytes, size_t length) {
    wf_text input = {0};
    wf_text_add_bytes(&input, bytes, length);
    fuzz_run(&the_fuzzer, &input);
    wf_text_free(&input);
    return 0;
}

size_t LLVMFuzzerCustomMutator(char *bytes, size_t length, size_t room, unsigned seed) {
    fuzzer *f = &the_fuzzer;
    f->random = (wf_random){seed};
    if (fuzz_one_in(f, f->target->mutate ? 8 : 2)) return LLVMFuzzerMutate(bytes, length, room);
    wf_text input = {0};
    wf_text_add_bytes(&input, bytes, length);
    fuzz_mutate(f, &input);
    if (input.length <= room) {
        length = input.length;
        memcpy(bytes, wf_text_string(&input), length);
    }
    wf_text_free(&input);
    return length;
}
