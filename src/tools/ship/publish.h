// Writing a game as files for a static web host.
#pragma once

typedef struct wf_publish_options {
    const char *path, *folder;
    const char *key_file; // NULL: the key that is kept for the game.
    const char *const *mirrors;
    int mirror_count;
} wf_publish_options;

int wf_publish(const wf_publish_options *options); // Gives the exit status.
