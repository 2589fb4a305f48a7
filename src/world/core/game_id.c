#include "world/core/game_id.h"

#include <string.h>

#include "base/platform.h"

#define PREFIX "weft-"

const char *wf_game_id_new(wf_arena *arena) {
    unsigned char bytes[12];
    wf_entropy(bytes, sizeof bytes);
    wf_text id = {0};
    wf_text_add(&id, PREFIX);
    for (int i = 0; i < WF_COUNT(bytes); i++) wf_text_format(&id, "%02x", bytes[i]);
    return wf_text_finish(&id, arena);
}

bool wf_game_id_is_generated(const char *id) {
    size_t start = sizeof PREFIX - 1;
    return wf_starts_with(id, PREFIX) && strspn(id + start, "0123456789abcdef") == 24 &&
           !id[start + 24];
}
