// Ed25519 keys and signatures, each written in hexadecimal.
#pragma once

#include "base/report.h"

enum { WF_KEY_DIGITS = 64, WF_SIGNATURE_DIGITS = 128 };

typedef struct wf_key {
    unsigned char secret[64];
    char public_key[WF_KEY_DIGITS + 1];
} wf_key;

bool wf_key_read(wf_key *key, const char *file, wf_error *error);
// Writes a new one that only this user can read, unless another process has just done so.
bool wf_key_make(const char *file, wf_error *error);
bool wf_is_key_file(const char *file);

const char *wf_sign(wf_arena *arena, const wf_key *key, const wf_text *message);
bool wf_signature_fits(const char *signature, const char *public_key, const wf_text *message);
